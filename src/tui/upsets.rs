//! An open design whose file is changed, broken or deleted from outside.

use super::app::App;
use super::dialogs::menu::Menu;
use super::effect::{AfterSave, Outward};
use super::history::History;
use super::screens::library::fault_page;
use super::work::Work;
use crate::library::document::json;
use crate::library::{Edit, Fault, Home, Item, Library, OnClash};
use crate::report::layout::cut;
use crate::report::{Block, Page};
use crate::rules::capital;
use crate::rules::design::Design;

#[derive(Clone, Copy, PartialEq)]
pub enum Upset<'a> {
    /// The file's own version, which has changed under unsaved edits.
    Rival(&'a Design),
    Broken(&'a Fault),
}

impl Work {
    fn fault<'a>(&self, library: &'a Library) -> Option<&'a Fault> {
        let Home::File(path) = &self.draft.home else { return None };
        library.faults.rituals.iter().find(|fault| fault.path == *path)
    }

    /// Its file as the library has it now, under a new name if need be.
    pub fn on_shelf<'a>(&self, library: &'a Library) -> Option<&'a Item> {
        let at_home = match &self.draft.home {
            Home::New => return None,
            Home::File(_) if self.fault(library).is_some() => return None,
            Home::File(path) => library.shelf.at(path),
            Home::Starter => None,
        };
        at_home.or_else(|| library.shelf.answering_to(&self.draft.base.name).first()).map(|item| &**item)
    }

    pub fn upset<'a>(&self, library: &'a Library) -> Option<Upset<'a>> {
        let theirs = self.on_shelf(library).map(|item| &item.ritual.design);
        let rival = theirs.filter(|theirs| **theirs != self.draft.base).map(Upset::Rival);
        rival.or_else(|| self.fault(library).map(Upset::Broken))
    }
}

/// "Timing: yours is rare, and the file's is very-rare."
fn both_values(key: &str, mine: &Design, theirs: &Design) -> Block {
    let value = |design| match json(design).pointer(&format!("/{}", key.replace('.', "/"))) {
        Some(value) => cut(&value.to_string(), 60),
        None => "not set".into(),
    };
    let name = capital(&key.rsplit('.').next().unwrap_or(key).replace('_', " "));
    Block::Bullet(format!("{name}: yours is {}, and the file's is {}.", value(mine), value(theirs)))
}

impl App {
    /// The upset to the design that is on screen.
    pub(super) fn upset(&self) -> Option<Upset<'_>> {
        self.works.last().filter(|_| self.screen.shows_work())?.upset(&self.library)
    }

    /// A design with no unsaved changes simply follows its file, and goes when that goes, unless it is on screen.
    pub(super) fn follow_files(&mut self) {
        let library = &self.library;
        let is_gone = |work: &Work| {
            work.draft.home != Home::New && work.on_shelf(library).is_none() && work.fault(library).is_none()
        };
        let orphan = self.works.last_mut().filter(|work| self.screen.shows_work() && is_gone(work));
        let orphaned = orphan.map(|work| work.draft.home = Home::New).is_some();
        self.works.retain_mut(|work| {
            work.draft.sketch.muster.lineup.keep_present(&library.party);
            match work.on_shelf(library) {
                Some(item) if item.ritual.design == work.draft.sketch.design => work.adopt(item),
                Some(item) if !work.is_changed() => {
                    work.adopt(item);
                    work.design_history = History::default();
                }
                Some(item) => work.draft.home = item.home(),
                None => {}
            }
            work.is_unsaved() || !is_gone(work)
        });
        if orphaned {
            self.complain("It has gone from the library. ^S saves it there again.");
        }
    }

    /// No answer loses the file's version, and the only one that drops the user's can be undone.
    pub(super) fn ask_about_upset(&mut self, after: AfterSave) {
        let Some(work) = self.works.last() else { return };
        let edit = Edit { base: work.draft.base.clone(), edited: work.draft.sketch.design.clone() };
        let menu = match work.upset(&self.library) {
            None => return,
            Some(Upset::Broken(fault)) => {
                let path = fault.path.clone();
                let mend = move |app: &mut Self| app.outward(Outward::Editor(path.clone()));
                Menu::showing("Its file can't be read", fault_page(self, fault)).answer(
                    'e',
                    "Mend it in your editor",
                    mend,
                )
            }
            Some(Upset::Rival(theirs)) => {
                let clashes = edit.over(theirs).1;
                let mut page = Page::default();
                page.text(format!("{} was changed outside, under your unsaved edits.", edit.base.name));
                let shown = clashes.iter().filter(|_| !self.settings.secret);
                page.0.extend(shown.map(|key| both_values(key, &edit.edited, theirs)));
                let combine = match clashes.is_empty() {
                    true => "Save both sets of changes in the one file: they don't overlap",
                    false => "Save mine over it. The file's version goes to the trash folder",
                };
                let theirs = theirs.clone();
                let yield_to_file = move |app: &mut Self| {
                    app.works.last_mut().into_iter().for_each(|work| work.draft.base = theirs.clone());
                    app.edit_sketch("reload", |sketch| sketch.design = theirs.clone());
                };
                Menu::showing("Two versions", page)
                    .answer('m', combine, move |app| app.write_work(OnClash::KeepOurs, after))
                    .answer('t', "Take the file's version. Undo brings mine back", yield_to_file)
            }
        };
        self.open(menu.answer('b', "Leave the file as it is, and save mine as a copy", move |app| {
            app.save_as_copy(after)
        }));
    }
}
