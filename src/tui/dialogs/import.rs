//! Asks which file to import, and shows what a spell list would do before it is added.

use std::path::Path;

use super::menu::Menu;
use super::pager::Pager;
use super::prompt::Prompt;
use crate::library::Change;
use crate::library::diff::Repriced;
use crate::library::fs::scan;
use crate::library::import::spell_list::SpellList;
use crate::report;
use crate::rules::core::words::count;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::widgets::rows::needed;

pub fn ask_for_path(typed: &str) -> Effect {
    let prompt = Prompt::new("Import", typed, |_, path| needed(path).map(Effect::Import));
    Effect::open(prompt.completing(scan::completed).explained(
        "A file's path. A book's ritual or a stat block can also just be pasted on the list.",
    ))
}

pub fn preview(list: &SpellList, repriced: &[Repriced], source: &Path) -> Effect {
    let page = report::spell_import::imported(list, repriced, "Would add");
    let Some(change) = Change::adding(list, source) else {
        return Effect::open(Pager::new("Import", page));
    };
    let spells = count(list.added.len() as i64, "spell");
    let menu = || {
        let add = Effect::step(
            "import",
            change.clone(),
            FollowUp::Say(format!("Added {spells}.")),
        );
        Menu::showing("Import", page.clone()).answer('y', &format!("Add the {spells}"), add)
    };
    let read = Effect::all([
        Effect::open(menu()),
        Effect::open(Pager::new("Import", page.clone())),
    ]);
    Effect::open(menu().answer('b', "Read all of this first", read).answer(
        'n',
        "Add nothing",
        Effect::None,
    ))
}
