//! Undo and redo. Each screen keeps its own, as the changes that would reverse what was done there.

use super::app::App;
use super::effect::{Effect, Errand, Mark, Then};
use super::screens::{Screen, cast};
use super::work::{Draft, Muster, Work};
use crate::library::{Change, Edit, Home, OnClash};
use crate::rules::design::Design;
use crate::rules::house::HouseRules;
use crate::rules::party::Party;

const LONGEST: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Do,
    Undo,
    Redo,
}

#[derive(Clone)]
pub enum Reversal {
    Commit(Box<Change>),
    /// Only the parts that changed, so that the designer's undo leaves the circle alone, and the reverse.
    Sketch(Option<Box<Design>>, Option<Muster>),
    Revive(Box<Draft>),
}

#[derive(Clone)]
pub struct Step {
    pub what: String,
    pub reversal: Reversal,
}

#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// How many steps stand, those too old to be kept included.
    pub depth: usize,
}

impl History {
    /// A step leaves its list only once its reversal has been made.
    pub fn record(&mut self, way: Way, step: Option<Step>) {
        match way {
            Way::Do => self.undone.clear(),
            Way::Undo => drop(self.done.pop()),
            Way::Redo => drop(self.undone.pop()),
        }
        self.depth = if way == Way::Undo { self.depth.saturating_sub(1) } else { self.depth + 1 };
        let list = if way == Way::Undo { &mut self.undone } else { &mut self.done };
        list.extend(step);
        list.drain(..list.len().saturating_sub(LONGEST));
    }

    /// Drops the steps that are about one journal entry.
    pub fn forget(&mut self, id: &str) {
        for list in [&mut self.done, &mut self.undone] {
            list.retain(
                |step| !matches!(&step.reversal, Reversal::Commit(change) if change.entry_id() == Some(id)),
            );
        }
    }
}

impl App {
    pub(super) fn history(&mut self, screen: Screen) -> &mut History {
        match (screen, self.works.last_mut()) {
            (Screen::Design, Some(work)) => &mut work.design_history,
            (Screen::Circle, Some(work)) => &mut work.circle_history,
            _ => &mut self.histories[screen as usize],
        }
    }

    pub(super) fn own_history(&self) -> &History {
        match (self.screen, self.works.last()) {
            (Screen::Design, Some(work)) => &work.design_history,
            (Screen::Circle, Some(work)) => &work.circle_history,
            (screen, _) => &self.histories[screen as usize],
        }
    }

    /// What an undo or a redo would do now.
    pub(super) fn next_step(&self, way: Way) -> Option<Step> {
        let history = self.own_history();
        match (way, self.screen) {
            // A dialog takes back what was done in it, and nothing behind it.
            (Way::Undo, _) if !self.dialogs.is_empty() && history.depth <= self.depth_at_dialog => None,
            (Way::Undo, Screen::Cast) if cast::is_owed(self) => None,
            // A casting is its own history, which is how undo outlives a restart.
            (Way::Undo, Screen::Cast) => history.done.last().cloned().or_else(|| cast::last_step(self)),
            (Way::Undo, _) => history.done.last().cloned(),
            _ => history.undone.last().cloned(),
        }
    }

    pub(super) fn retrace(&mut self, way: Way) {
        let Some(Step { what, reversal }) = self.next_step(way) else {
            return self.say(if way == Way::Undo {
                "Nothing to undo here."
            } else {
                "Nothing to redo here."
            });
        };
        let said = format!("{}: {what}.", if way == Way::Undo { "Undone" } else { "Redone" });
        match reversal {
            Reversal::Commit(change) => return self.send(self.screen, &what, way, *change, Then::Say(said)),
            Reversal::Revive(draft) => {
                // If it has been edited again since, those edits make way, and can be had back.
                let is_same = |work: &Work| {
                    draft.home != Home::New
                        && (&work.draft.home, &work.draft.base.name) == (&draft.home, &draft.base.name)
                };
                let newer = self.works.extract_if(.., |work| is_same(work)).find(Work::is_changed);
                let step = newer.map(|work| Step { what, reversal: Reversal::Revive(Box::new(work.draft)) });
                self.history(self.screen).record(way, step);
                self.take_up(*draft);
            }
            Reversal::Sketch(design, muster) => {
                let Some(mut sketch) = self.works.last().map(|work| work.draft.sketch.clone()) else {
                    return;
                };
                sketch.design = design.map_or(sketch.design, |design| *design);
                sketch.muster = muster.unwrap_or(sketch.muster);
                self.set_sketch(&what, way, sketch);
            }
        }
        self.say(said);
    }

    /// Makes a change that `u` on this screen takes back.
    pub(super) fn step(&mut self, what: &str, change: Change, then: Then) {
        self.send(self.screen, what, Way::Do, change, then);
    }

    pub(super) fn send(&mut self, screen: Screen, what: &str, way: Way, mut change: Change, then: Then) {
        let held = |id: &str| self.library.open.iter().find(|entry| entry.id == id).cloned().map(Box::new);
        let back = match &mut change {
            Change::Party { edit, .. } => {
                Some(Change::Party { edit: edit.reversed(), on_clash: OnClash::Ask })
            }
            Change::HouseRules { edit, .. } => {
                Some(Change::HouseRules { edit: Box::new(edit.reversed()), on_clash: OnClash::Ask })
            }
            Change::Keep(entry) => Some(match held(&entry.id) {
                Some(held) => {
                    entry.notes.clone_from(&held.notes);
                    Change::Keep(held)
                }
                None => Change::Discard(entry.id.clone()),
            }),
            Change::Discard(id) => held(id).map(Change::Keep),
            Change::Annotate { id, .. } => {
                let entry = self.entries().find(|entry| entry.id == *id);
                entry.map(|entry| Change::Annotate { id: id.clone(), notes: entry.notes.clone() })
            }
            _ => None,
        };
        match (&mut change, &self.unsaved_party) {
            (Change::Party { edit, .. }, Some(waiting)) => {
                *edit = Edit { base: waiting.base.clone(), edited: edit.over(&self.library.party).0 };
            }
            // A toll must find the characters that the disk refused earlier.
            (Change::Settle { .. }, Some(_)) => self.save_party_again(),
            _ => {}
        }
        let mark = Some(Mark { screen, what: what.to_owned(), way, back });
        self.effects.push(Effect::Commit(Box::new(Errand { change, mark, then })));
    }

    /// Makes a change that has no undo.
    pub(super) fn commit(&mut self, change: Change, then: Then) {
        self.effects.push(Effect::Commit(Box::new(Errand { change, mark: None, then })));
    }

    pub(super) fn save_party_again(&mut self) {
        if let Some(edit) = self.unsaved_party.clone() {
            self.commit(Change::Party { edit, on_clash: OnClash::Ask }, Then::Nothing);
        }
    }

    pub(super) fn edit_party(&mut self, what: &str, then: Then, change: impl FnOnce(&mut Party)) {
        let edit = Edit::of(&self.library.party, change);
        if edit.base != edit.edited {
            self.step(what, Change::Party { edit, on_clash: OnClash::Ask }, then);
        }
    }

    pub(super) fn edit_house_rules(&mut self, what: &str, then: Then, change: impl FnOnce(&mut HouseRules)) {
        let edit = Box::new(Edit::of(&self.library.rules, change));
        if edit.base != edit.edited {
            self.step(what, Change::HouseRules { edit, on_clash: OnClash::Ask }, then);
        }
    }
}
