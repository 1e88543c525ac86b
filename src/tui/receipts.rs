//! What the app does when a change to the library has been made, or refused.

use std::path::Path;

use super::app::App;
use super::dialogs::menu::Menu;
use super::effect::{AfterSave, Effect, Errand, Outward, Then};
use super::history::{Reversal, Step, Way};
use super::screens::{Screen, cast, library};
use crate::library::{Change, Edit, Fault, Home, OnClash, OnNamesake, Receipt, Refusal};
use crate::report::Block;
use crate::report::sheet::harm_words;
use crate::rules::name;

/// "party.toml, line 3: ...", for one line of the screen.
pub fn brief(fault: &Fault) -> String {
    let line = fault.place.as_ref().map(|place| format!(", line {}", place.line)).unwrap_or_default();
    format!("{}{line}: {}", fault.file_name(), fault.cause)
}

impl App {
    pub(super) fn committed(&mut self, errand: Errand, result: Result<Receipt, Refusal>) {
        match result {
            Ok(receipt) => {
                match &errand.change {
                    Change::Party { .. } => self.unsaved_party = None,
                    Change::Keep(entry) | Change::Settle { entry, .. } => {
                        self.unsaved_castings.retain(|id| *id != entry.id);
                    }
                    _ => {}
                }
                if !self.has_refused_writes() {
                    self.not_saved = None;
                }
                self.made(errand, receipt);
            }
            Err(Refusal::Fault(fault)) => self.carry_on_unsaved(errand, &fault),
            Err(refusal) => self.ask_about(errand, refusal),
        }
        self.refresh();
    }

    fn made(&mut self, Errand { change, mark, then }: Errand, receipt: Receipt) {
        cast::follow(self, &change, &receipt);
        if let Some(mark) = mark {
            if let Some(id) = change.entry_id() {
                // Another screen's steps would put back an entry that has since moved on.
                let others = Screen::ALL.into_iter().filter(|screen| *screen != mark.screen);
                others.for_each(|screen| self.history(screen).forget(id));
            }
            let back = mark.back.or_else(|| self.reversal(&change, &receipt));
            let step = back.map(|back| Step { what: mark.what, reversal: Reversal::Commit(Box::new(back)) });
            self.history(mark.screen).record(mark.way, step);
        }
        match (then, receipt) {
            (_, Receipt::AlreadyThere(name)) => self.say(format!("{name} is already in the library.")),
            (Then::Adopt(after), Receipt::Saved(path)) => self.adopt(&path, after),
            (Then::Enlist(name), _) => super::dialogs::sheet::enlist(self, name),
            (Then::Again(until), _) => cast::again(self, until),
            (Then::Say(message), receipt) => {
                if let Receipt::Saved(path) = receipt {
                    library::highlight(self, &path);
                }
                self.say(message);
            }
            (Then::Show, Receipt::Saved(path) | Receipt::Replaced { path, .. }) => {
                library::highlight(self, &path);
                self.say_saved(&path);
            }
            _ => {}
        }
    }

    /// The change that undoes one whose result had to be seen first.
    fn reversal(&self, change: &Change, receipt: &Receipt) -> Option<Change> {
        Some(match (change, receipt) {
            (_, Receipt::Trashed { from, to }) => Change::Restore { from: to.clone(), to: from.clone() },
            (Change::Ritual { home: Home::File(_) | Home::Starter, edit, .. }, Receipt::Saved(path)) => {
                let base = self.library.shelf.at(path)?.ritual.design.clone();
                let edit = Box::new(Edit { base, edited: edit.base.clone() });
                Change::Ritual { home: Home::File(path.clone()), edit, on_clash: OnClash::Ask }
            }
            (_, Receipt::Saved(path)) => Change::Trash(path.clone()),
            (_, Receipt::Replaced { path, old }) => Change::Swap { path: path.clone(), with: old.clone() },
            (Change::Settle { .. }, Receipt::Entry(entry)) => {
                Change::TakeBack { id: entry.id.clone(), force: false }
            }
            (_, Receipt::Entry(entry)) => Change::Settle { entry: entry.clone(), waive: false },
            _ => return None,
        })
    }

    fn say_saved(&mut self, path: &Path) {
        let name = self.library.shelf.at(path).map_or("it", |item| item.ritual.name());
        let file = path.file_name().unwrap_or_default();
        self.say(format!("Saved {name} as {}", file.display()));
    }

    fn adopt(&mut self, path: &Path, after: AfterSave) {
        let (Some(work), Some(item)) = (self.works.last_mut(), self.library.shelf.at(path)) else { return };
        work.adopt(item);
        library::highlight(self, path);
        match after {
            AfterSave::Stay => self.say_saved(path),
            AfterSave::Editor => self.outward(Outward::Editor(path.to_owned())),
            AfterSave::Quit => self.save_next_and_quit(),
        }
    }

    /// Play goes on in memory, under a banner.
    fn carry_on_unsaved(&mut self, errand: Errand, fault: &Fault) {
        match &errand.change {
            Change::Party { edit, .. } => {
                self.library.party = edit.edited.clone();
                self.unsaved_party = Some(edit.clone());
            }
            Change::Keep(entry) => name::add(&mut self.unsaved_castings, &entry.id),
            Change::Discard(id) => self.library.open.retain(|entry| entry.id != *id),
            Change::Ritual { .. }
                if fault.place.is_some()
                    && let Then::Adopt(after) = errand.then =>
            {
                return self.ask_about_upset(after);
            }
            Change::ImportRitual { .. } => return self.complain(format!("Not imported. {}", brief(fault))),
            Change::Ritual { .. } | Change::Settle { .. } => {
                self.not_saved = Some(brief(fault));
                return self.complain(format!("Not saved. {fault}"));
            }
            _ => {
                // A step that can't be retraced would stand in the way of all those before it.
                if let Some(mark) = errand.mark.filter(|mark| mark.way != Way::Do) {
                    self.history(mark.screen).record(mark.way, None);
                    return self.complain(format!(
                        "The {} can no longer be retraced. {}",
                        mark.what,
                        brief(fault)
                    ));
                }
                return self.complain(format!("Not done. {fault}"));
            }
        }
        self.not_saved = Some(brief(fault));
        self.made(errand, Receipt::Done);
    }

    fn ask_about(&mut self, errand: Errand, refusal: Refusal) {
        let again = |amend: fn(&mut Change)| {
            let mut errand = errand.clone();
            amend(&mut errand.change);
            move |app: &mut Self| app.effects.push(Effect::Commit(Box::new(errand.clone())))
        };
        let insist = again(|change| match change {
            Change::Ritual { on_clash, .. }
            | Change::Party { on_clash, .. }
            | Change::HouseRules { on_clash, .. } => {
                *on_clash = OnClash::KeepOurs;
            }
            Change::Settle { waive: insisted, .. } | Change::TakeBack { force: insisted, .. } => {
                *insisted = true
            }
            Change::ImportRitual { on_namesake, .. } => *on_namesake = OnNamesake::Replace,
            _ => {}
        });
        let menu = match &refusal {
            Refusal::Clash(fields) => {
                let question = format!("This has also been changed since: {}.", fields.join(", "));
                let menu = Menu::ask("Two versions", question).answer(
                    'm',
                    "Use mine. The file's version goes to the trash folder",
                    insist,
                );
                match errand.then {
                    Then::Adopt(after) => {
                        menu.answer('b', "Save mine as a copy", move |app| app.save_as_copy(after))
                    }
                    _ => menu.answer('t', "Leave the file as it is", move |app| {
                        app.unsaved_party = None;
                        if let Some(mark) = &errand.mark {
                            app.history(mark.screen).record(mark.way, None);
                        }
                    }),
                }
            }
            Refusal::Namesake(_) => {
                let both = again(|change| {
                    if let Change::ImportRitual { on_namesake, .. } = change {
                        *on_namesake = OnNamesake::KeepBoth;
                    }
                });
                Menu::ask("Import", refusal.to_string())
                    .answer('b', "Keep both, and number the new one", both)
                    .answer('r', "Replace it. The old one goes to the trash folder", insist)
            }
            Refusal::Absent(_) => Menu::ask("Owed", refusal.to_string())
                .answer('l', "Leave it owed until they are back", |_| {})
                .answer('w', "Let them off, and charge the others", insist),
            Refusal::Overtaken(changes) => {
                let mut menu = Menu::ask("Take it back?", refusal.to_string());
                for change in changes {
                    let now = self.library.party.named(&change.who).map(|sheet| harm_words(&sheet.harm));
                    let (before, after) = (harm_words(&change.before.harm), harm_words(&change.after.harm));
                    let now = now.unwrap_or("not in the party".into());
                    let story = format!("{} went from {before} to {after}, and is now {now}.", change.who);
                    menu.page.add(Block::Bullet(story));
                }
                menu.answer('y', "Take back only its own part", insist).answer('n', "Leave it", |_| {})
            }
            Refusal::Claimed | Refusal::Fault(_) => return self.complain(refusal.to_string()),
        };
        self.open(menu);
    }
}
