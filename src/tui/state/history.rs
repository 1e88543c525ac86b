//! Undo and redo, as the changes that would reverse what was done.
//!
//! Play has one history, whichever screen it was done on. The library's files have another, and so has
//! each open design.

use std::collections::BTreeMap;

use crate::library::Change;
use crate::tui::state::designs::{OpenDesigns, Reversal};
use crate::tui::state::open_design::DesignId;
use crate::tui::state::screen::Screen;

const LONGEST: usize = 500;

/// Whether a step is new, or is being undone or redone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Do,
    Undo,
    Redo,
}

/// Which history a step is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// The party, the clock and the journal.
    Campaign,
    Library,
    Design(DesignId),
}

impl Scope {
    pub fn of(change: &Change) -> Self {
        if change.is_play() {
            Self::Campaign
        } else {
            Self::Library
        }
    }
}

/// Something that can be undone, and what the footer calls it.
#[derive(Clone)]
pub struct Step {
    pub what: String,
    pub reversal: Reversal,
}

/// The key that made a step. One undo takes back all that one key did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keystroke {
    /// Counted from the start of the run.
    pub number: u64,
    pub screen: Screen,
}

#[derive(Default)]
struct History {
    done: Vec<(Keystroke, Step)>,
    undone: Vec<(Keystroke, Step)>,
}

/// Every history.
#[derive(Default)]
pub struct Histories(BTreeMap<Scope, History>);

impl Histories {
    /// A step leaves its list only once its reversal has been made.
    pub fn record(
        &mut self,
        scope: Scope,
        direction: Direction,
        by: Keystroke,
        step: Option<Step>,
    ) {
        let History { done, undone } = self.0.entry(scope).or_default();
        let list = match direction {
            Direction::Do => {
                undone.clear();
                done
            }
            Direction::Undo => {
                done.pop();
                undone
            }
            Direction::Redo => {
                undone.pop();
                done
            }
        };
        list.extend(step.map(|step| (by, step)));
        list.drain(..list.len().saturating_sub(LONGEST));
    }

    /// The steps of the last key that an undo or a redo would retrace in one history, oldest first.
    pub fn last_key(&self, scope: Scope, direction: Direction) -> &[(Keystroke, Step)] {
        let Some(history) = self.0.get(&scope) else {
            return &[];
        };
        let list = if direction == Direction::Undo {
            &history.done
        } else {
            &history.undone
        };
        list.chunk_by(|a, b| a.0 == b.0)
            .next_back()
            .unwrap_or_default()
    }

    /// The history that an undo or a redo on this screen reaches: the screen's own, unless something newer
    /// was done on the screen, such as setting the clock. With nothing in those, it is the campaign's.
    pub fn reached_from(
        &self,
        screen: Screen,
        design: Option<DesignId>,
        direction: Direction,
    ) -> Scope {
        let own = match (screen, design) {
            (Screen::Library, _) => Scope::Library,
            (_, Some(id)) if screen.shows_design() => Scope::Design(id),
            _ => Scope::Campaign,
        };
        let mut newest = (0, Scope::Campaign);
        for scope in [own, Scope::Campaign, Scope::Library] {
            if let Some((by, _)) = self.last_key(scope, direction).first()
                && (scope == own || by.screen == screen)
                && by.number > newest.0
            {
                newest = (by.number, scope);
            }
        }
        newest.1
    }

    /// Drops those of designs that are closed, or were read again from their files.
    pub fn prune(&mut self, designs: &OpenDesigns, reloaded: &[DesignId]) {
        self.0.retain(|scope, _| match scope {
            Scope::Design(id) => designs.get(*id).is_some() && !reloaded.contains(id),
            _ => true,
        });
    }
}
