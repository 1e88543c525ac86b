//! Undo and redo. Each screen keeps its own, as the changes that would reverse what was done there.

use std::collections::{BTreeMap, BTreeSet};

use super::designs::OpenDesigns;
use super::open_design::DesignId;
use super::screen::Screen;
use crate::library::Change;
use crate::library::drafts::{CircleSetup, Draft};
use crate::rules::design::Design;

const LONGEST: usize = 500;

/// Whether a step is new, or is being undone or redone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Do,
    Undo,
    Redo,
}

/// What takes a step back.
#[derive(Clone)]
pub enum Reversal {
    Commit(Box<Change>),
    /// Only the parts that changed, so that the designer's undo leaves the circle alone, and the reverse.
    Design(Option<Box<Design>>, Option<CircleSetup>),
    /// Opens again a design that was discarded.
    Revive(Box<Draft>),
}

/// Something that can be undone, and what the footer calls it.
#[derive(Clone)]
pub struct Step {
    pub what: String,
    pub reversal: Reversal,
}

/// What can be undone and redone in one place.
#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// How many steps stand, those too old to be kept included.
    pub depth: usize,
    /// The depths at which a step and the one before it are taken back as one.
    joints: BTreeSet<usize>,
}

impl History {
    /// A step leaves its list only once its reversal has been made.
    pub fn record(&mut self, direction: Direction, step: Option<Step>) {
        match direction {
            Direction::Do => {
                self.undone.clear();
                self.joints.retain(|depth| *depth <= self.depth);
            }
            Direction::Undo => drop(self.done.pop()),
            Direction::Redo => drop(self.undone.pop()),
        }
        self.depth = if direction == Direction::Undo {
            self.depth.saturating_sub(1)
        } else {
            self.depth + 1
        };
        let list = if direction == Direction::Undo {
            &mut self.undone
        } else {
            &mut self.done
        };
        list.extend(step);
        list.drain(..list.len().saturating_sub(LONGEST));
    }

    pub fn next(&self, direction: Direction) -> Option<&Step> {
        if direction == Direction::Undo {
            self.done.last()
        } else {
            self.undone.last()
        }
    }

    pub fn join_last_two(&mut self) {
        self.joints.insert(self.depth);
    }

    /// Whether the next step in that direction is half of a pair.
    pub fn goes_on(&self, direction: Direction) -> bool {
        self.joints.contains(&if direction == Direction::Undo {
            self.depth
        } else {
            self.depth + 2
        })
    }

    fn forget(&mut self, id: &str) {
        let steps = self.done.len() + self.undone.len();
        for list in [&mut self.done, &mut self.undone] {
            list.retain(
                |step| !matches!(&step.reversal, Reversal::Commit(change) if change.entry_id() == Some(id)),
            );
        }
        if self.done.len() + self.undone.len() < steps {
            self.joints.clear();
        }
    }
}

/// Whose history it is: a screen's, and on the two that show a design, that design's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    screen: Screen,
    design: Option<DesignId>,
}

impl Place {
    pub fn of(screen: Screen, designs: &OpenDesigns) -> Self {
        let design = if screen.shows_design() {
            designs.at_hand()
        } else {
            None
        };
        Self {
            screen,
            design: design.map(|open| open.id),
        }
    }
}

/// Every place's history.
#[derive(Default)]
pub struct Histories(BTreeMap<Place, History>);

impl Histories {
    pub fn at(&mut self, place: Place) -> &mut History {
        self.0.entry(place).or_default()
    }

    pub fn get(&self, place: Place) -> Option<&History> {
        self.0.get(&place)
    }

    /// Another place's steps about a journal entry would put back one that has since moved on.
    pub fn forget_elsewhere(&mut self, here: Place, id: &str) {
        for (place, history) in &mut self.0 {
            if *place != here {
                history.forget(id);
            }
        }
    }

    /// Drops those of designs that are closed, and the designer's for those that were read again.
    pub fn prune(&mut self, designs: &OpenDesigns, reloaded: &[DesignId]) {
        self.0.retain(|place, _| {
            let is_stale = |id| place.screen == Screen::Design && reloaded.contains(&id);
            place
                .design
                .is_none_or(|id| designs.get(id).is_some() && !is_stale(id))
        });
    }
}
