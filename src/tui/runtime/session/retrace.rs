//! Undo and redo, on whichever screen is showing.

use std::borrow::Cow;

use super::Session;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::history::{Direction, Reversal, Step};
use crate::tui::state::screen::Screen;

impl Session {
    /// What an undo or a redo would do now.
    pub(super) fn next_step(&self, direction: Direction) -> Option<Cow<'_, Step>> {
        let (history, cast) = (self.histories.get(self.place()), &self.window.screens.cast);
        let own = history
            .and_then(|history| history.next(direction))
            .map(Cow::Borrowed);
        if direction == Direction::Redo {
            return own;
        }
        // A dialog takes back what was done in it, and nothing behind it.
        let depth = history.map_or(0, |history| history.depth);
        if !self.window.dialogs.is_empty() && depth <= self.depth_at_dialog {
            return None;
        }
        let cx = self.model.context();
        match self.window.screen {
            Screen::Cast if cast.is_owed(&cx) => None,
            Screen::Cast => own.or_else(|| cast.last_step(&cx).map(Cow::Owned)),
            _ => own,
        }
    }

    pub(super) fn retrace(&mut self, direction: Direction) -> Effect {
        let (verb, done) = if direction == Direction::Undo {
            ("undo", "Undone")
        } else {
            ("redo", "Redone")
        };
        let Some(Step { what, reversal }) = self.next_step(direction).map(Cow::into_owned) else {
            return Effect::say(format!("Nothing to {verb} here."));
        };
        let said = format!("{done}: {what}.");
        match reversal {
            Reversal::Commit(change) => self.request(what, direction, *change, FollowUp::Say(said)),
            Reversal::Revive(draft) => {
                self.designing().revive(what, direction, *draft);
                self.refresh();
                Effect::say(said)
            }
            Reversal::Design(design, setup) => {
                let Some(mut copy) = self.designing().copy() else {
                    return Effect::None;
                };
                copy.design = design.map_or(copy.design, |design| *design);
                copy.setup = setup.unwrap_or(copy.setup);
                Effect::all([
                    Effect::say(said),
                    self.designing().set(&what, direction, copy),
                ])
            }
        }
    }
}
