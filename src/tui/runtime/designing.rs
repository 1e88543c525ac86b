//! Carries out what is asked of the open designs.

use crate::library::drafts::{CircleSetup, Draft, WorkingCopy};
use crate::library::{DesignSource, Item};
use crate::rules::design::Design;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::lineup::Lead;
use crate::tui::dialogs::conflicts;
use crate::tui::state::designs::Reversal;
use crate::tui::state::effect::{AfterSave, DesignEffect, Effect, TerminalEffect};
use crate::tui::state::history::{Direction, Histories, Keystroke, Scope, Step};
use crate::tui::state::model::Model;
use crate::tui::state::open_design::{DesignId, OpenDesign};
use crate::tui::state::screen::Screen;

/// The part of the session that a design effect touches.
pub struct Designing<'a> {
    pub model: &'a mut Model,
    pub histories: &'a mut Histories,
    pub keystroke: Keystroke,
}

impl Designing<'_> {
    /// Gives what is to follow.
    pub fn carry_out(&mut self, effect: DesignEffect) -> Effect {
        let model = &mut *self.model;
        match effect {
            DesignEffect::Set { what, copy } => return self.set(&what, Direction::Do, *copy),
            DesignEffect::OpenItem(item) => self.open_item(&item),
            DesignEffect::OpenNew { design, base } => return self.open_new(*design, *base),
            DesignEffect::OpenFound { request, design } => {
                if let Some((_, last)) = model
                    .designs
                    .last_found
                    .replace((*request, (*design).clone()))
                {
                    model.designs.remove(|open| {
                        open.draft.source == DesignSource::New && open.draft.copy.design == last
                    });
                }
                return self.open_new(*design, Design::default());
            }
            DesignEffect::Resume(id) => model.designs.resume(id),
            DesignEffect::Discard(id) => return self.discard(id),
            DesignEffect::DiscardAll => drop(model.designs.remove(|_| true)),
            DesignEffect::Save(after) => return conflicts::save(model, after),
            DesignEffect::SaveNextAndQuit => {
                let Some(id) = model.designs.unsaved().next_back().map(|open| open.id) else {
                    return Effect::Terminal(TerminalEffect::Quit);
                };
                model.designs.resume(id);
                return Effect::Design(DesignEffect::Save(AfterSave::Quit));
            }
            DesignEffect::Adopt(path) => {
                if let Some((open, item)) = model
                    .designs
                    .at_hand_mut()
                    .zip(model.library.shelf.at(&path))
                {
                    open.adopt(item);
                }
            }
            DesignEffect::YieldTo(theirs) => {
                if let Some(open) = model.designs.at_hand_mut() {
                    open.draft.base = (*theirs).clone();
                }
                let Some(mut copy) = self.copy() else {
                    return Effect::None;
                };
                copy.design = *theirs;
                return self.set("reload", Direction::Do, copy);
            }
            DesignEffect::Lead(name) => {
                return model.context().edit_design("leader", |copy| {
                    copy.setup.lineup.leader = Some(Lead::Named(name))
                });
            }
            DesignEffect::Enlist(name) => self.change_setup(|setup| match setup.lineup.leader {
                Some(Lead::Named(_)) => setup.lineup.helpers.push(name),
                _ => setup.lineup.leader = Some(Lead::Named(name)),
            }),
            DesignEffect::AimAt(need) => {
                let party = self.model.library.party.clone();
                let ritual = self.model.designs.at_hand().map(|open| open.ritual.clone());
                self.change_setup(|setup| {
                    setup.lineup.aim_at(&need);
                    if let Some(ritual) = &ritual {
                        setup.lineup.rally(&need, ritual, &party);
                    }
                })
            }
            DesignEffect::SpendSetup => {
                self.change_setup(|setup| {
                    (setup.lineup, setup.on_clock) = (setup.lineup.lasting(), None)
                });
            }
            DesignEffect::RestoreSetup(restored) => self.change_setup(|setup| *setup = *restored),
        }
        Effect::None
    }

    pub fn copy(&self) -> Option<WorkingCopy> {
        self.model
            .designs
            .at_hand()
            .map(|open| open.draft.copy.clone())
    }

    /// A change to the circle at hand that is no step of any history.
    fn change_setup(&mut self, change: impl FnOnce(&mut CircleSetup)) {
        if let Some(open) = self.model.designs.at_hand_mut() {
            change(&mut open.draft.copy.setup);
        }
    }

    pub fn set(&mut self, what: &str, direction: Direction, copy: WorkingCopy) -> Effect {
        match self.model.designs.set(copy, &self.model.library) {
            Err(bad_value) => return Effect::complain(format!("That can't be: {bad_value}.")),
            Ok(None) if direction == Direction::Do => {}
            Ok(reversal) => self.record(
                direction,
                reversal.map(|reversal| Step {
                    what: what.to_owned(),
                    reversal,
                }),
            ),
        }
        Effect::None
    }

    fn record(&mut self, direction: Direction, step: Option<Step>) {
        if let Some(open) = self.model.designs.at_hand() {
            self.histories
                .record(Scope::Design(open.id), direction, self.keystroke, step);
        }
    }

    fn open_item(&mut self, item: &Item) {
        let already = self
            .model
            .designs
            .iter()
            .find(|open| open.is_of(item))
            .map(|open| open.id);
        match already {
            Some(id) => self.model.designs.resume(id),
            None => self.take_up(item.source(), item.ritual.design.clone(), &item.ritual),
        }
    }

    fn open_new(&mut self, design: Design, base: Design) -> Effect {
        match Ritual::resolve(design, &self.model.library.spells) {
            Ok(ritual) => {
                self.take_up(DesignSource::New, base, &ritual);
                Effect::Go(Screen::Design)
            }
            Err(bad_value) => Effect::complain(bad_value),
        }
    }

    fn take_up(&mut self, source: DesignSource, base: Design, ritual: &Ritual) {
        let setup = self.model.usual_setup(ritual);
        let copy = WorkingCopy {
            design: ritual.design.clone(),
            setup,
        };
        self.model
            .designs
            .take_up(Draft { source, base, copy }, &self.model.library.spells);
    }

    fn discard(&mut self, id: DesignId) -> Effect {
        let Some(open) = self.model.designs.remove(|open| open.id == id) else {
            return Effect::None;
        };
        let said = format!("The unsaved changes to {} are dropped.", open.ritual.name());
        let reversal = Reversal::Revive(Box::new(open.draft));
        self.histories.record(
            Scope::Library,
            Direction::Do,
            self.keystroke,
            Some(Step {
                what: "discard".into(),
                reversal,
            }),
        );
        Effect::say(said)
    }

    /// Opens a discarded design again. If it has been edited since, those edits make way, and can be had back.
    pub fn revive(&mut self, what: String, direction: Direction, draft: Draft) {
        let is_same = |open: &OpenDesign| {
            draft.source != DesignSource::New
                && open.draft.source == draft.source
                && open.draft.base.name == draft.base.name
        };
        let newer = self
            .model
            .designs
            .remove(is_same)
            .filter(OpenDesign::is_changed);
        self.histories.record(
            Scope::Library,
            direction,
            self.keystroke,
            newer.map(|open| Step {
                what,
                reversal: Reversal::Revive(Box::new(open.draft)),
            }),
        );
        self.model
            .designs
            .take_up(draft, &self.model.library.spells);
    }
}
