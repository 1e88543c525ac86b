//! The files that the app touches besides the library's own: imports, handouts, settings and drafts.

use std::path::{Path, PathBuf};

use crate::library::drafts::Draft;
use crate::library::fs::disk;
use crate::library::import::file::{self, Contents};
use crate::library::import::pasted::Told;
use crate::library::import::spell_list::{self, is_ritual_file};
use crate::library::state_dir::{Settings, StateDir};
use crate::library::vault::Vault;
use crate::library::{Change, FileError, Incoming, Library, OnNamesake};
use crate::report::errors::brief;
use crate::report::players::Audience;
use crate::report::ritual::vault;
use crate::rules::core::name;
use crate::rules::core::words::count;
use crate::rules::design::context::Rituals;
use crate::rules::design::ritual::Ritual;
use crate::tui::dialogs::{import, paste};
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::model::Model;
use crate::tui::state::question::Question;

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
    pub fn store(&mut self, model: &Model) -> Result<(), FileError> {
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
    write(
        &disk::free_path(&library.folder.handouts(), name, ending),
        text,
    )
}

pub fn write(path: &Path, text: &str) -> Effect {
    match disk::write(path, text.as_bytes()) {
        Ok(()) => Effect::say(format!("Wrote {}", path.display())),
        Err(error) => Effect::complain(error),
    }
}

pub fn export_set(library: &Library, name: &str, names: &[String]) -> Effect {
    let rituals: Vec<&Ritual> = names
        .iter()
        .filter_map(|name| library.shelf.named(name))
        .collect();
    let place = |name: &str| library.folder.handouts().join(disk::slug(name));
    let folder = place(&name::numbered(name, |name| disk::exists(&place(name))));
    match library.export_set(&rituals, &folder) {
        Ok(files) => Effect::say(format!(
            "Wrote {} in {}",
            count(files.len() as i64, "ritual"),
            folder.display()
        )),
        Err(why) => Effect::complain(why),
    }
}

pub fn export_vault(library: &Library, names: &[String], audience: Audience) -> Effect {
    let folder = library.folder.handouts().join("vault");
    let rituals: Vec<&Ritual> = names
        .iter()
        .filter_map(|name| library.shelf.named(name))
        .collect();
    let exported = Vault::open(&folder).and_then(|own| {
        let notes = vault::notes(&rituals, &own, audience, library.context());
        own.write(&notes)
    });
    exported.map_or_else(Effect::complain, |exported| {
        Effect::say(vault::outcome(&exported, &folder))
    })
}

pub fn export_journal(model: &Model, audience: Audience) -> Effect {
    let campaign = model.library.folder.campaign.as_deref();
    let text = audience.journal(&model.library, model.entries());
    export(
        &model.library,
        &format!(
            "journal {} {}",
            campaign.unwrap_or_default(),
            if audience.is_gm() { "" } else { "players" }
        ),
        "md",
        &text,
    )
}

pub fn export_chronicle(model: &Model) -> Effect {
    let name = format!(
        "chronicle {}",
        model.library.folder.campaign.as_deref().unwrap_or_default()
    );
    let text = Audience::Gm
        .chronicle(&model.library, model.entries())
        .to_markdown(1);
    export(&model.library, &name, "md", &text)
}

pub fn import(model: &Model, typed: &str) -> Effect {
    let path = typed_path(typed);
    if path.is_dir() {
        return model.library.read_set(&path).map_or_else(
            |why| Effect::complain(format!("Not imported. {}", brief(&why))),
            |set| Effect::open(Dialog::Set(set)),
        );
    }
    if !path.is_file() {
        let why =
            "There is no such file. Most terminals type a file's path if you drop it on them.";
        return Effect::all([
            Effect::ask(Question::ImportPath(typed.into())),
            Effect::complain(why),
        ]);
    }
    if is_ritual_file(&path) {
        return Effect::write(
            "import",
            Change::ImportRitual {
                incoming: Incoming::File(path),
                on_namesake: OnNamesake::Ask,
            },
            FollowUp::Show,
        );
    }
    let contents = disk::read_bytes(&path, spell_list::LIMIT).and_then(|bytes| {
        file::contents(
            &path,
            &bytes,
            encoding_rs::UTF_8,
            Told::Nothing,
            &model.library.spells,
        )
    });
    let list = match contents {
        Ok(Contents::Spells(list)) => list,
        Ok(Contents::Text { text, .. }) => return paste::read(&text),
        Err(error) => return Effect::complain(format!("Not imported. {}", brief(&error))),
    };
    if let Some(why) = list.why_empty() {
        return Effect::complain(format!("Not imported: {why}"));
    }
    import::preview(&list, &model.library.repriced_by(&list.added), &path)
}

/// Words as a shell would part them. On Windows a backslash is part of a path, and escapes nothing.
pub fn shell_split(line: &str, is_windows: bool) -> Result<Vec<String>, shell_words::ParseError> {
    if is_windows {
        return shell_words::split(&line.replace('\\', "\\\\").replace('\'', "\0"))
            .map(|words| words.iter().map(|word| word.replace('\0', "'")).collect());
    }
    shell_words::split(line)
}

/// A path as it is typed, or as a terminal quotes a file that is dropped on it.
fn typed_path(typed: &str) -> PathBuf {
    let unquoted = match shell_split(typed, cfg!(windows)).as_deref() {
        Ok([only]) if !disk::exists(typed.as_ref()) => only.clone(),
        _ => typed.to_owned(),
    };
    match (unquoted.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(source)) => source.join(rest),
        _ => unquoted.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::shell_split;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let line = r#""C:\Program Files\O'Neil\ed.exe" --wait \\server\share\x"#;
        assert_eq!(
            shell_split(line, true).unwrap(),
            [
                r"C:\Program Files\O'Neil\ed.exe",
                "--wait",
                r"\\server\share\x"
            ]
        );
        assert_eq!(
            shell_split(r"my\ editor -w", false).unwrap(),
            ["my editor", "-w"]
        );
    }
}
