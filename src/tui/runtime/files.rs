//! The files that the app touches besides the library's own: imports, handouts, settings and drafts.

use std::path::PathBuf;

use crate::library::Incoming;
use crate::library::drafts::Draft;
use crate::library::fs::disk;
use crate::library::fs::scan::has_ending;
use crate::library::import::pasted;
use crate::library::import::spell_list::{is_table, spell_list};
use crate::library::state_dir::{Settings, StateDir};
use crate::library::{Change, Fault, Library, OnNamesake};
use crate::report::faults::brief;
use crate::report::imported;
use crate::tui::dialogs::import::ask_for_path;
use crate::tui::dialogs::pager::Pager;
use crate::tui::dialogs::paste;
use crate::tui::state::context::Model;
use crate::tui::state::effect::{Effect, FollowUp};

/// The settings and unsaved designs, as they were last stored.
pub struct SavedState {
    folder: StateDir,
    pub settings: Settings,
    pub drafts: Vec<Draft>,
}

impl SavedState {
    pub fn load(mut folder: StateDir) -> Self {
        Self {
            settings: folder.settings(),
            drafts: folder.drafts(),
            folder,
        }
    }

    /// Writes what has changed.
    pub fn store(&mut self, model: &Model) -> Result<(), Fault> {
        let mut stored = Ok(());
        if !model
            .designs
            .unsaved()
            .map(|open| &open.draft)
            .eq(&self.drafts)
        {
            self.drafts = model
                .designs
                .unsaved()
                .map(|open| open.draft.clone())
                .collect();
            stored = self.folder.store_drafts(&self.drafts);
        }
        if model.settings != self.settings {
            stored = stored.and(self.folder.store_settings(&self.settings, &model.settings));
            self.settings = model.settings.clone();
        }
        stored
    }
}

pub fn export(library: &Library, name: &str, ending: &str, text: &str) -> Effect {
    let path = disk::free_path(&library.folder.handouts(), name, ending);
    match disk::write(&path, text.as_bytes()) {
        Ok(()) => Effect::say(format!("Wrote {}", path.display())),
        Err(fault) => Effect::complain(fault),
    }
}

pub fn import(model: &mut Model, typed: &str) -> Effect {
    let path = typed_path(typed);
    if !path.is_file() {
        let why =
            "There is no such file. Most terminals type a file's path if you drop it on them.";
        return Effect::all([ask_for_path(typed), Effect::complain(why)]);
    }
    if has_ending(&path, "toml") {
        return Effect::step(
            "import",
            Change::ImportRitual {
                incoming: Incoming::File(path),
                on_namesake: OnNamesake::Ask,
            },
            FollowUp::Show,
        );
    }
    let list = match spell_list(&path, encoding_rs::UTF_8, &model.library.spells) {
        Ok(list) => list,
        Err(_)
            if !is_table(&path)
                && let Ok(text) = disk::read(&path, pasted::LIMIT) =>
        {
            return paste::read(&model.context(), &text.body);
        }
        Err(fault) => return Effect::complain(format!("Not imported. {}", brief(&fault))),
    };
    match Change::adding(&list, &path).map(|change| model.library.commit(change)) {
        Some(Err(refusal)) => Effect::complain(format!("Not imported. {refusal}")),
        _ => Effect::open(Pager::new("Import", imported(&list))),
    }
}

/// A path as it is typed, or as a terminal quotes a file that is dropped on it.
fn typed_path(typed: &str) -> PathBuf {
    let unquoted = match shell_words::split(typed).as_deref() {
        Ok([only]) if !disk::exists(typed.as_ref()) => only.clone(),
        _ => typed.to_owned(),
    };
    match (unquoted.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => unquoted.into(),
    }
}
