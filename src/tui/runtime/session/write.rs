//! Writes a change to the library, and puts its reversal in a history.

use std::path::{Path, PathBuf};

use super::Session;
use crate::library::drafts::CircleSetup;
use crate::library::fs::error::FileError;
use crate::library::journal::{Entry, Status};
use crate::library::toml::document::Edit;
use crate::library::{Change, CommitError, Committed, OnClash};
use crate::report::errors::brief;
use crate::rules::core::name;
use crate::tui::dialogs::solo::door;
use crate::tui::dialogs::{commit_errors, conflicts, downtime};
use crate::tui::runtime::reversal;
use crate::tui::screens::cast;
use crate::tui::state::designs::Reversal;
use crate::tui::state::effect::{
    AfterSave, CastEffect, DesignEffect, Effect, FollowUp, Highlight, TerminalEffect, UndoNote,
    Write,
};
use crate::tui::state::history::{Direction, Scope, Step};
use crate::tui::state::screen::Screen;

impl Session {
    /// Gives what is to follow.
    pub(super) fn write(&mut self, asked: Write) -> Effect {
        // A toll must find the characters that the disk refused earlier.
        if matches!(asked.change, Change::Settle { .. }) {
            self.apply(self.unwritten.party_again());
        }
        let back = reversal::known_before(&self.model, &asked.change);
        let write = self.with_what_is_waiting(asked.clone());
        match self.model.library.commit(write.change.clone()) {
            Ok(committed) => {
                self.unwritten.cross_off(&write.change);
                self.written(write, back, committed)
            }
            Err(refused) => {
                // It may be about a change that the watcher has not reported yet.
                self.model.library.reload();
                match refused {
                    CommitError::FileError(error) => self.carry_on_unwritten(write, back, &error),
                    CommitError::DoneElsewhere => {
                        self.give_up(&write);
                        Effect::complain(refused)
                    }
                    _ => commit_errors::ask(&self.model, asked, &refused),
                }
            }
        }
    }

    /// Adds to a change whatever it would otherwise overwrite.
    fn with_what_is_waiting(&self, mut write: Write) -> Write {
        let (library, Some(undo)) = (&self.model.library, &write.undo) else {
            return write;
        };
        match (&mut write.change, &self.unwritten.party) {
            (Change::Party { edit, .. }, Some(waiting)) => {
                **edit = Edit {
                    base: waiting.base.clone(),
                    edited: edit.over(&library.party).0,
                };
            }
            (Change::Keep(entry), _) => {
                let held = library
                    .open
                    .iter()
                    .find(|held| held.id == entry.id)
                    .and_then(Entry::casting);
                if let Some((casting, held)) = entry.casting_mut().zip(held) {
                    casting.note_undone(held);
                    // Undoing a roll must not show the players what was hidden since.
                    if undo.direction != Direction::Do {
                        casting.exposure = held.exposure;
                    }
                }
            }
            _ => {}
        }
        write
    }

    fn written(&mut self, write: Write, back: Option<Change>, committed: Committed) -> Effect {
        let Write { change, undo, then } = write;
        self.model.castings.follow(&self.model.library.open);
        self.window
            .screens
            .cast
            .follow(&self.model.context(), &change, &committed);
        let is_undo = undo
            .as_ref()
            .is_some_and(|undo| undo.direction == Direction::Undo);
        let news = match &committed {
            _ if is_undo
                && let Some(Change::Keep(undone)) = &back
                && matches!(change, Change::Discard(_)) =>
            {
                self.back_to_the_circle(undone)
            }
            Committed::Entry(entry, _) if !is_undo && entry.status == Status::Settled => {
                let cx = self.model.context();
                Effect::all([
                    downtime::news(&cx, entry),
                    cast::offer_to_go_on(entry, &then),
                    door::news(&cx, entry),
                ])
            }
            _ => Effect::None,
        };
        if let Some(UndoNote { what, direction }) = undo {
            let back =
                back.or_else(|| reversal::known_after(&self.model.library, &change, &committed));
            let step = back.map(|back| Step {
                what,
                reversal: Reversal::Write(Box::new(back)),
            });
            self.histories
                .record(Scope::of(&change), direction, self.keystroke, step);
        }
        Effect::all([self.follow_up(then, committed), news])
    }

    /// Undoing the start of a casting gives its circle and its targets back, if its ritual is still at hand.
    fn back_to_the_circle(&self, undone: &Entry) -> Effect {
        match (undone.casting(), self.model.designs.at_hand()) {
            (Some(casting), Some(open))
                if open.ritual.name() == casting.design.name
                    && self.window.screen == Screen::Cast =>
            {
                let setup = CircleSetup {
                    lineup: casting.plan.lineup.clone(),
                    on_clock: casting.on_clock.then_some(casting.began),
                    ..open.draft.copy.setup.clone()
                };
                Effect::all([
                    Effect::Go(Screen::Circle),
                    Effect::Design(DesignEffect::RestoreSetup(Box::new(setup))),
                ])
            }
            _ => Effect::None,
        }
    }

    fn follow_up(&self, then: FollowUp, committed: Committed) -> Effect {
        let show = |path: &PathBuf| Effect::Highlight(Highlight::File(path.clone()));
        match (then, committed) {
            (_, Committed::AlreadyThere(name)) => {
                Effect::say(format!("{name} is already in the library."))
            }
            (FollowUp::Adopt(after), Committed::Saved(path)) => {
                let next = match after {
                    AfterSave::Stay => self.say_saved(&path),
                    AfterSave::Editor => Effect::Terminal(TerminalEffect::Editor(path.clone())),
                    AfterSave::Quit => Effect::Design(DesignEffect::SaveNextAndQuit),
                };
                Effect::all([show(&path), Effect::Design(DesignEffect::Adopt(path)), next])
            }
            (FollowUp::Enlist(who), _) => Effect::Design(DesignEffect::Enlist(who)),
            (FollowUp::Again(until), _) => Effect::Cast(CastEffect::Repeat(until)),
            (FollowUp::Say(message), Committed::Saved(path)) => {
                Effect::all([show(&path), Effect::say(message)])
            }
            (FollowUp::Say(message), _) => Effect::say(message),
            (FollowUp::Show, Committed::Saved(path)) => {
                Effect::all([show(&path), self.say_saved(&path)])
            }
            (FollowUp::Show, Committed::Files(steps)) => {
                steps.last().map_or(Effect::None, |last| {
                    self.follow_up(FollowUp::Show, Committed::Saved(last.path().to_owned()))
                })
            }
            _ => Effect::None,
        }
    }

    fn say_saved(&self, path: &Path) -> Effect {
        let name = self
            .model
            .library
            .shelf
            .at(path)
            .map_or("it", |item| item.ritual.name());
        Effect::say(format!(
            "Saved {name} as {}",
            path.file_name().unwrap_or_default().display()
        ))
    }

    /// Play goes on in memory, under a banner.
    fn carry_on_unwritten(
        &mut self,
        write: Write,
        back: Option<Change>,
        error: &FileError,
    ) -> Effect {
        let library = &mut self.model.library;
        match (&write.change, &write.then) {
            (Change::Party { edit, .. }, _) => {
                library.party = edit.edited.clone();
                self.unwritten.party = Some(edit.clone());
            }
            // The sheets can take it, though the journal can't.
            (Change::Settle { entry, .. }, _) if entry.activity.is_by_hand() => {
                let edit = Box::new(Edit::of(&library.party, |party| {
                    drop(entry.activity.settle(party, library.context()))
                }));
                return self.write(Write {
                    change: Change::Party {
                        edit,
                        on_clash: OnClash::Ask,
                    },
                    ..write
                });
            }
            (Change::Keep(entry), _) => name::add(&mut self.unwritten.castings, &entry.id),
            (Change::Discard(id), _) => library.open.retain(|entry| entry.id != *id),
            (Change::Ritual { .. }, FollowUp::Adopt(after)) if error.place.is_some() => {
                return conflicts::ask(&self.model, *after);
            }
            (Change::ImportRitual { .. }, _) => {
                return Effect::complain(format!("Not imported. {}", brief(error)));
            }
            (Change::Ritual { .. } | Change::Settle { .. }, _) => {
                self.unwritten.why = Some(brief(error));
                return Effect::complain(format!("Not saved. {error}"));
            }
            _ => {
                return Effect::complain(match self.give_up(&write) {
                    Some(what) => format!(
                        "The {what} can no longer be undone or redone. {}",
                        brief(error)
                    ),
                    None => format!("Not done. {error}"),
                });
            }
        }
        self.unwritten.why = Some(brief(error));
        self.written(write, back, Committed::Done)
    }

    /// Drops a step that can't be retraced, since it would stand in the way of all those before it. Gives its name.
    pub(super) fn give_up(&mut self, write: &Write) -> Option<String> {
        let undo = write
            .undo
            .as_ref()
            .filter(|undo| undo.direction != Direction::Do)?;
        self.histories.record(
            Scope::of(&write.change),
            undo.direction,
            self.keystroke,
            None,
        );
        Some(undo.what.clone())
    }
}
