//! The app with its files: carries out every effect that doesn't need the terminal.

use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::app::App;
use super::dialogs::pager::Pager;
use super::effect::{AfterSave, Effect, Outward, Then};
use super::keys::Input;
use super::receipts::brief;
use super::screens::{cast, library};
use super::work::Draft;
use crate::library::desk::{Desk, Settings};
use crate::library::journal::Mint;
use crate::library::{Change, Folder, Library, OnNamesake, disk, has_ending, import};
use crate::report::imported;

pub struct Setup {
    pub folder: Folder,
    /// Where settings and unsaved designs are kept.
    pub state: PathBuf,
    pub mint: Mint,
    pub ascii: bool,
    pub no_colour: bool,
}

pub struct Session {
    pub app: App,
    desk: Desk,
    stored_settings: Settings,
    stored_drafts: Vec<Draft>,
}

fn open(folder: Folder) -> Library {
    let mut library = Library::open(folder);
    library.resume(false);
    library
}

impl Session {
    pub fn start(Setup { mut folder, state, mint, ascii, no_colour }: Setup) -> Self {
        let mut desk = Desk::new(&state, &folder.root);
        let (stored_settings, stored_drafts) =
            (desk.settings(), desk.draft::<Vec<Draft>>().unwrap_or_default());
        let last = stored_settings.campaign.clone().filter(|last| folder.campaigns().contains(last));
        folder.campaign = folder.campaign.or(last);
        let settings = Settings { campaign: folder.campaign.clone(), ..stored_settings.clone() };
        let mut app = App::new(open(folder), settings, mint, stored_drafts.clone());
        (app.force_ascii, app.no_colour) = (ascii, no_colour);
        Self { app, desk, stored_settings, stored_drafts }
    }

    /// Whatever the input changed in the library is on disk when this returns.
    pub fn feed(&mut self, input: &Input) -> Vec<Outward> {
        self.app.update(input);
        let mut outward = Vec::new();
        while !self.app.effects.is_empty() {
            for effect in std::mem::take(&mut self.app.effects) {
                outward.extend(self.carry_out(effect));
            }
        }
        outward
    }

    pub fn draw(&self, buffer: &mut Buffer) -> Option<Position> {
        super::frame::draw(&self.app, buffer)
    }

    /// Catches up with changes made outside.
    pub fn reload(&mut self) {
        let app = &mut self.app;
        let was_upset = app.upset().is_some();
        app.library.reload();
        app.refresh();
        let typing = app
            .works
            .last()
            .is_some_and(|work| work.design_form.is_editing() || work.circle_form.is_editing());
        if app.upset().is_some() && !was_upset && app.dialogs.is_empty() && !typing {
            app.ask_about_upset(AfterSave::Stay);
        }
    }

    pub fn complain(&mut self, message: String) {
        self.app.complain(message);
    }

    /// Stores the settings and unsaved designs, and makes the search index if the library has changed.
    /// It comes after the frame, so as not to delay that.
    pub fn tidy(&mut self) {
        self.app.settings.casting = cast::bookmark(&self.app);
        self.app.library.shelf.index();
        let unsaved = self.app.works.iter().filter(|work| work.is_unsaved());
        let drafts: Vec<Draft> = unsaved.map(|work| work.draft.clone()).collect();
        let mut stored = Ok(());
        if drafts != self.stored_drafts {
            stored = self.desk.store_draft(Some(&drafts).filter(|drafts| !drafts.is_empty()));
            self.stored_drafts = drafts;
        }
        if self.app.settings != self.stored_settings {
            stored = stored.and(self.desk.store_settings(&self.stored_settings, &self.app.settings));
            self.stored_settings = self.app.settings.clone();
        }
        if let Err(fault) = stored {
            self.app.not_saved.get_or_insert_with(|| brief(&fault));
        }
    }

    fn carry_out(&mut self, effect: Effect) -> Option<Outward> {
        let app = &mut self.app;
        match effect {
            Effect::Outward(outward) => return Some(outward),
            Effect::Commit(errand) => {
                let result = app.library.commit(errand.change.clone());
                if result.is_err() {
                    // The refusal may be about a change that the watcher has not reported yet.
                    app.library.reload();
                }
                app.committed(*errand, result);
            }
            Effect::Resume => app.library.resume(false),
            Effect::LoadJournal => {
                app.library.load_journal();
                app.refresh();
            }
            Effect::OpenCampaign(name) => match app.library.folder.in_campaign(name.as_deref()) {
                Ok(folder) if folder == app.library.folder => {}
                Ok(folder) => super::dialogs::campaigns::enter(app, open(folder)),
                Err(why) => app.complain(why),
            },
            Effect::Import(typed) => {
                match typed_path(&typed) {
                    path if path.is_file() => import(app, path),
                    _ => {
                        library::ask_what_to_import(app, &typed);
                        app.complain("There is no such file. Most terminals type a file's path if you drop it on them.");
                    }
                }
            }
            Effect::Export { name, ending, text } => {
                let path = disk::free_path(&app.library.folder.handouts(), &name, ending);
                match disk::write(&path, text.as_bytes()) {
                    Ok(()) => app.say(format!("Wrote {}", path.display())),
                    Err(fault) => app.complain(fault.to_string()),
                }
            }
        }
        None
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

fn import(app: &mut App, path: PathBuf) {
    if has_ending(&path, "toml") {
        return app.step("import", Change::ImportRitual { path, on_namesake: OnNamesake::Ask }, Then::Show);
    }
    let list = match import::spell_list(&path, encoding_rs::UTF_8, &app.library.spells) {
        Ok(list) => list,
        Err(fault) => return app.complain(format!("Not imported. {}", brief(&fault))),
    };
    match list.change(&path).map(|change| app.library.commit(change)) {
        Some(Err(refusal)) => app.complain(format!("Not imported. {refusal}")),
        _ => app.open(Pager::new("Import", imported(&list))),
    }
    app.refresh();
}
