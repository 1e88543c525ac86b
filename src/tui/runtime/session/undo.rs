//! Undo and redo, from whichever screen is showing.

use std::borrow::Cow;

use super::Session;
use crate::tui::state::designs::Reversal;
use crate::tui::state::effect::{Effect, FollowUp, UndoNote, Write};
use crate::tui::state::history::{Direction, Step};
use crate::tui::state::screen::Screen;

impl Session {
    /// The steps that an undo or a redo would retrace now, oldest first.
    pub(super) fn next_steps(&self, direction: Direction) -> Vec<Cow<'_, Step>> {
        let (cx, screen, cast) = (
            self.model.context(),
            self.window.screen,
            &self.window.screens.cast,
        );
        let scope = self
            .histories
            .reached_from(screen, cx.design.map(|open| open.id), direction);
        let steps = self.histories.last_key(scope, direction);
        if direction == Direction::Undo {
            // A dialog takes back what was done in it, and nothing behind it.
            let is_behind = steps
                .first()
                .is_none_or(|(by, _)| by.number < self.dialogs_opened_at);
            if (is_behind && !self.window.dialogs.is_empty())
                || (screen == Screen::Cast && cast.is_owed(&cx))
            {
                return Vec::new();
            }
            if steps.is_empty() && screen == Screen::Cast {
                return Vec::from_iter(cast.last_step(&cx).map(Cow::Owned));
            }
        }
        steps.iter().map(|(_, step)| Cow::Borrowed(step)).collect()
    }

    pub(super) fn retrace(&mut self, direction: Direction) {
        let (verb, done) = if direction == Direction::Undo {
            ("undo", "Undone")
        } else {
            ("redo", "Redone")
        };
        let steps: Vec<Step> = self
            .next_steps(direction)
            .into_iter()
            .map(Cow::into_owned)
            .collect();
        // A key is named after the first thing that it did, and undoing it reversed their order.
        let named_after = if direction == Direction::Undo {
            steps.first()
        } else {
            steps.last()
        };
        let Some(said) = named_after.map(|step| format!("{done}: {}.", step.what)) else {
            return self.apply(Effect::say(format!("There is nothing to {verb}.")));
        };
        let dialogs = self.window.dialogs.len();
        for Step { what, reversal } in steps.into_iter().rev() {
            let effect = self.reverse(UndoNote { what, direction }, reversal, &said);
            self.apply(effect);
            // The rest wait until a question about this one is answered.
            if self.window.dialogs.len() > dialogs {
                break;
            }
        }
    }

    fn reverse(&mut self, undo: UndoNote, reversal: Reversal, said: &str) -> Effect {
        match reversal {
            Reversal::Write(change) => Effect::Write(Box::new(Write {
                change: *change,
                undo: Some(undo),
                then: FollowUp::Say(said.into()),
            })),
            Reversal::Revive(draft) => {
                self.designing().revive(undo.what, undo.direction, *draft);
                self.refresh();
                Effect::say(said)
            }
            Reversal::Design(design, setup) => {
                let Some(mut copy) = self.designing().copy() else {
                    return Effect::None;
                };
                copy.design = design.map_or(copy.design, |design| *design);
                copy.setup = setup.map_or(copy.setup, |setup| *setup);
                Effect::all([
                    Effect::say(said),
                    self.designing().set(&undo.what, undo.direction, copy),
                ])
            }
        }
    }
}
