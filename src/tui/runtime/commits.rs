//! Making a change to the library, and carrying on in memory when the disk refuses it.

use std::path::{Path, PathBuf};

use super::undo;
use crate::library::journal::Status;
use crate::library::{Change, CommitError, Committed, Edit, FileError, Library, OnClash};
use crate::report::errors::brief;
use crate::rules::core::name;
use crate::rules::party::Party;
use crate::tui::dialogs::solo::door;
use crate::tui::dialogs::{commit_errors, conflicts};
use crate::tui::screens::cast::CastScreen;
use crate::tui::state::context::{Context, Model};
use crate::tui::state::effect::{
    AfterSave, CastEffect, CommitRequest, DesignEffect, Effect, FollowUp, Highlight,
    TerminalEffect, UndoNote,
};
use crate::tui::state::history::{Direction, Histories, Place, Reversal, Step};
use crate::tui::state::screen::Screen;

/// Play that the disk has refused, and that is waiting to be written.
#[derive(Default)]
pub struct RefusedWrites {
    /// Why the last write failed, until all that is waiting has been written.
    pub why: Option<String>,
    pub party: Option<Box<Edit<Party>>>,
    /// The ids of castings.
    castings: Vec<String>,
}

impl RefusedWrites {
    pub fn any(&self) -> bool {
        self.party.is_some() || !self.castings.is_empty()
    }

    fn party_again(&self) -> Effect {
        match self.party.clone() {
            Some(edit) => Effect::commit(
                Change::Party {
                    edit,
                    on_clash: OnClash::Ask,
                },
                FollowUp::Nothing,
            ),
            None => Effect::None,
        }
    }

    pub fn try_again(&self, library: &Library) -> Effect {
        let mut effects = vec![self.party_again()];
        for entry in &library.open {
            if entry.status == Status::InPlay && self.castings.contains(&entry.id) {
                effects.push(Effect::commit(
                    Change::Keep(Box::new(entry.clone())),
                    FollowUp::Nothing,
                ));
            }
        }
        Effect::All(effects)
    }

    /// Asks for a change as a step of a history, with whatever is waiting that it depends on.
    pub fn request(
        &self,
        cx: &Context,
        mut change: Change,
        mut undo: UndoNote,
        then: FollowUp,
    ) -> Effect {
        undo.back = undo::reversal_before(cx, &change);
        let mut first = Effect::None;
        match (&mut change, &self.party, &undo.back) {
            // Notes are the Journal screen's, and outlast an undo on the Cast screen.
            (Change::Keep(entry), _, Some(Change::Keep(held))) => {
                entry.notes.clone_from(&held.notes);
                if let Some((casting, replaced)) = entry.casting_mut().zip(held.casting()) {
                    casting.note_undone(replaced);
                    // Undoing a roll must not show the players what was hidden since.
                    if undo.direction != Direction::Do {
                        casting.exposure = replaced.exposure;
                    }
                }
            }
            (Change::Party { edit, .. }, Some(waiting), _) => {
                **edit = Edit {
                    base: waiting.base.clone(),
                    edited: edit.over(&cx.library.party).0,
                };
            }
            // A toll must find the characters that the disk refused earlier.
            (Change::Settle { .. }, Some(_), _) => first = self.party_again(),
            _ => {}
        }
        Effect::all([
            first,
            Effect::Commit(Box::new(CommitRequest {
                change,
                undo: Some(undo),
                then,
            })),
        ])
    }
}

/// The part of the session that a commit touches.
pub struct Committing<'a> {
    pub model: &'a mut Model,
    pub histories: &'a mut Histories,
    pub refused: &'a mut RefusedWrites,
    pub cast: &'a mut CastScreen,
}

impl Committing<'_> {
    /// Gives what is to follow.
    pub fn commit(&mut self, request: CommitRequest) -> Effect {
        let refused = match self.model.library.commit(request.change.clone()) {
            Ok(committed) => {
                self.no_longer_waiting(&request.change);
                return self.made(request, committed);
            }
            Err(refused) => refused,
        };
        // The refusal may be about a change that the watcher has not reported yet.
        self.model.library.reload();
        match refused {
            CommitError::FileError(error) => self.carry_on_unsaved(request, &error),
            _ => commit_errors::ask(&self.model.context(), request, &refused),
        }
    }

    fn no_longer_waiting(&mut self, change: &Change) {
        match change {
            Change::Party { .. } => self.refused.party = None,
            Change::Keep(entry) | Change::Settle { entry, .. } => {
                self.refused.castings.retain(|id| *id != entry.id)
            }
            _ => {}
        }
        if !self.refused.any() {
            self.refused.why = None;
        }
    }

    fn made(&mut self, request: CommitRequest, committed: Committed) -> Effect {
        let CommitRequest { change, undo, then } = request;
        self.model.castings.follow(&self.model.library.open);
        self.cast.follow(&self.model.context(), &change, &committed);
        let is_undo = undo
            .as_ref()
            .is_some_and(|undo| undo.direction == Direction::Undo);
        let news = match &committed {
            Committed::Entry(entry) if !is_undo => door::news(&self.model.context(), entry),
            _ => Effect::None,
        };
        if let Some(UndoNote {
            place,
            what,
            direction,
            back,
        }) = undo
        {
            if let Some(id) = change.entry_id() {
                self.histories.forget_elsewhere(place, id);
            }
            let back =
                back.or_else(|| undo::reversal_after(&self.model.library, &change, &committed));
            let step = back.map(|back| Step {
                what,
                reversal: Reversal::Commit(Box::new(back)),
            });
            // A casting for a need leads back to the Solo screen, where it is the last thing done.
            let is_for_a_need = matches!(&change, Change::Settle { entry, .. } if entry.casting().is_some_and(|own| !own.plan.need.is_empty()));
            if is_for_a_need && direction == Direction::Do {
                self.histories
                    .at(Place::of(Screen::Solo, &self.model.designs))
                    .record(direction, step.clone());
            }
            self.histories.at(place).record(direction, step);
        }
        Effect::all([self.follow_up(then, committed), news])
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
            (FollowUp::Enlist(name), _) => Effect::Design(DesignEffect::Enlist(name)),
            (FollowUp::Again(until), _) => Effect::Cast(CastEffect::Repeat(until)),
            (FollowUp::Say(message), Committed::Saved(path)) => {
                Effect::all([show(&path), Effect::say(message)])
            }
            (FollowUp::Say(message), _) => Effect::say(message),
            (FollowUp::Show, Committed::Saved(path) | Committed::Replaced { path, .. }) => {
                Effect::all([show(&path), self.say_saved(&path)])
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
    fn carry_on_unsaved(&mut self, request: CommitRequest, error: &FileError) -> Effect {
        match (&request.change, &request.then) {
            (Change::Party { edit, .. }, _) => {
                self.model.library.party = edit.edited.clone();
                self.refused.party = Some(edit.clone());
            }
            (Change::Settle { entry, .. }, _) if entry.activity.is_by_hand() => {
                let library = &self.model.library;
                let edit = Edit::of(&library.party, |party| {
                    drop(entry.activity.settle(party, &library.rules))
                });
                let what = request.undo.map(|undo| undo.what).unwrap_or_default();
                return Effect::step(
                    &what,
                    Change::Party {
                        edit: Box::new(edit),
                        on_clash: OnClash::Ask,
                    },
                    request.then,
                );
            }
            (Change::Keep(entry), _) => name::add(&mut self.refused.castings, &entry.id),
            (Change::Discard(id), _) => self.model.library.open.retain(|entry| entry.id != *id),
            (Change::Ritual { .. }, FollowUp::Adopt(after)) if error.place.is_some() => {
                return conflicts::ask(&self.model.context(), *after);
            }
            (Change::ImportRitual { .. }, _) => {
                return Effect::complain(format!("Not imported. {}", brief(error)));
            }
            (Change::Ritual { .. } | Change::Settle { .. }, _) => {
                self.refused.why = Some(brief(error));
                return Effect::complain(format!("Not saved. {error}"));
            }
            _ => {
                let Some(undo) = request.undo.filter(|undo| undo.direction != Direction::Do) else {
                    return Effect::complain(format!("Not done. {error}"));
                };
                // A step that can't be retraced would stand in the way of all those before it.
                self.histories.at(undo.place).record(undo.direction, None);
                return Effect::complain(format!(
                    "The {} can no longer be retraced. {}",
                    undo.what,
                    brief(error)
                ));
            }
        }
        self.refused.why = Some(brief(error));
        self.made(request, Committed::Done)
    }
}
