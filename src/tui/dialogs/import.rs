//! Shows what a spell list would do before it is added.

use std::path::Path;

use crate::library::Change;
use crate::library::diff::Repriced;
use crate::library::import::spell_list::SpellList;
use crate::report;
use crate::rules::core::words::count;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::{Effect, FollowUp};

pub fn preview(list: &SpellList, repriced: &[Repriced], source: &Path) -> Effect {
    let page = report::spell_import::imported(list, repriced, "Would add");
    let Some(change) = Change::adding(list, source) else {
        return Effect::read("Import", page);
    };
    let spells = count(list.added.len() as i64, "spell");
    let menu = || {
        let add = Effect::write(
            "import",
            change.clone(),
            FollowUp::Say(format!("Added {spells}.")),
        );
        Menu::showing("Import", page.clone()).answer('y', &format!("Add the {spells}"), add)
    };
    let read = Effect::all([Effect::open(menu()), Effect::read("Import", page.clone())]);
    Effect::open(menu().answer('b', "Read all of this first", read).answer(
        'n',
        "Add nothing",
        Effect::None,
    ))
}
