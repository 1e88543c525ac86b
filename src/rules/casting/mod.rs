//! A casting is its list of events, dice results included, and its state is a fold over them.
//!
//! It stores its priced plan and every result, so a replay never prices or rolls.

pub mod charge;
pub mod drawing;
pub mod enemy;
mod error;
mod event;
mod next_check;
mod plan;
mod play;
mod progress;
pub mod referee;
pub mod series;
mod shares;
mod spell_effect;

pub use error::{CastError, Halt, MAX_CASTINGS};
pub use event::{Check, Complication, Event, Origin, Outcome, Ruling, RulingKind, Victim};
pub use next_check::Attempt;
pub use plan::{Caster, Novelty, Plan};
pub use play::{Move, Play};
pub use progress::{Awaiting, Distraction, Progress};
pub use shares::Share;

use crate::rules::consequence::Consequence;
use crate::rules::core::time::Moment;
use crate::rules::design::Design;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::lineup::Lineup;
use crate::rules::spell::catalogue::Catalogue;
use series::Until;

words! {
    /// How much of a casting the players' window shows: all, the dice without their results, or nothing.
    /// A casting from before there was a window counts as secret.
    #[derive(Default)]
    Exposure { Open = "open", #[default] Secret = "secret", Hidden = "hidden", Revealed = "revealed" }
}

/// A check that was undone, and how many steps stood before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Undone {
    pub after_steps: usize,
    pub check: Check,
}

/// One casting, from its plan to its last event.
#[derive(Clone, Debug, PartialEq)]
pub struct Casting {
    /// As it was when the casting began, with its spell's facts written out.
    pub design: Design,
    /// The spell's line as a sentence, unless the ritual has words of its own for a success.
    pub spell_line: String,
    /// What a success does to each target, with all that the design paid for.
    pub does: Option<Consequence>,
    pub seed: u64,
    pub began: Moment,
    /// Checks fall due as the campaign's clock moves, and don't move it themselves.
    pub on_clock: bool,
    /// What it does, and its gold and XP, go on the sheets with the toll.
    pub applies: bool,
    /// It ran beside a casting off the clock, which will put their shared time on it.
    pub shares_time: bool,
    pub exposure: Exposure,
    /// Whose it is, if the GM set it up as an enemy's.
    pub enemy: Option<String>,
    /// Kept on show until it ends.
    pub undone: Vec<Undone>,
    /// What is left of the run that it stopped.
    pub rest_of_run: Option<Until>,
    /// The GM's own choice for the next check.
    pub chosen: Option<Attempt>,
    /// The GM's modifier on every check.
    pub kept_modifier: i32,
    pub plan: Plan,
    /// The events of each thing that the user did. Undo drops the last.
    pub steps: Vec<Vec<Event>>,
}

impl Casting {
    pub fn begin(
        ritual: &Ritual,
        lineup: &Lineup,
        party: &Party,
        seed: u64,
        context: RulesContext,
    ) -> Result<Self, CastError> {
        let mut plan = Plan::draw(ritual, lineup, party, context)?;
        let mut does = plan.reach.does.take();
        if let Some(does) = &mut does
            && lineup.targets_fit
        {
            does.change_tiers(&|tier| {
                tier.only
                    .iter_mut()
                    .for_each(|only| (only.gm, only.helpless) = Default::default())
            });
        }
        if let Some(job) = lineup.commission.as_ref().filter(|job| job.is_sure) {
            // The story says what a success does to its own subject, so there is nothing to roll for them.
            if job.is_met && lineup.targets.len() == 1 {
                does = None;
            }
            does.iter_mut()
                .for_each(|does| does.change_tiers(&|tier| tier.save = None));
        }
        Ok(Self {
            design: ritual.standalone(),
            spell_line: match &ritual.design.success {
                Some(own) if !own.text.is_empty() => String::new(),
                _ => ritual.spell.sentence(),
            },
            does,
            seed,
            began: party.clock,
            on_clock: false,
            enemy: None,
            applies: true,
            shares_time: false,
            undone: Vec::new(),
            rest_of_run: None,
            chosen: None,
            kept_modifier: 0,
            exposure: if plan
                .members
                .first()
                .and_then(|leader| leader.sheet_in(party))
                .is_some_and(|leader| leader.npc)
            {
                Exposure::Hidden
            } else {
                Exposure::Open
            },
            plan,
            steps: Vec::new(),
        })
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.steps.iter().flatten()
    }

    /// Takes over from a later or earlier state of itself: checks that it lacks were undone, and those that it has back are not.
    pub fn note_undone(&mut self, replaced: &Self) {
        self.undone.clone_from(&replaced.undone);
        let after_steps = self.steps.len();
        for event in replaced.steps.iter().skip(after_steps).flatten() {
            if let Event::Check(check) = event {
                self.undone.push(Undone {
                    after_steps,
                    check: check.clone(),
                });
            }
        }
        let steps = &self.steps;
        self.undone.retain(|old| {
            steps
                .get(old.after_steps)
                .is_none_or(|step| !step.contains(&Event::Check(old.check.clone())))
        });
    }

    /// Whether it is on the clock with nobody of the party's in it, so that it costs them nothing.
    pub fn is_a_strangers(&self) -> bool {
        self.enemy.is_some()
            || (self.on_clock
                && self
                    .plan
                    .members
                    .iter()
                    .all(|member| member.sheet.is_none()))
    }

    /// Whether the party is on the outside of it: it is on the clock, and no player's character leads it.
    pub fn is_an_enemys(&self, party: &Party) -> bool {
        let leader = self
            .progress()
            .plan
            .members
            .first()
            .and_then(|leader| leader.sheet_in(party));
        self.enemy.is_some() || (self.on_clock && leader.is_none_or(|leader| leader.npc))
    }

    pub fn level(&self) -> i32 {
        self.design.spell.level.unwrap_or(0)
    }

    /// The ritual as it was, whatever has become of the catalogue since.
    pub fn ritual(&self) -> Result<Ritual, CastError> {
        Ok(Ritual::resolve(self.design.clone(), &Catalogue::default())?)
    }

    /// The same, with what the catalogue knows of its spell besides, to be priced again.
    pub fn ritual_in(&self, spells: &Catalogue) -> Result<Ritual, CastError> {
        let mut ritual = self.ritual()?;
        let listed = spells.named(&ritual.spell.name);
        ritual.is_own_effect = listed.is_none();
        if let Some(listed) = listed {
            ritual.spell.gloss.clone_from(&listed.gloss);
        }
        Ok(ritual)
    }

    pub fn progress(&self) -> Progress {
        let mut progress = Progress::start(self);
        self.events().for_each(|event| progress.apply(event));
        progress
    }

    /// Makes one move. On the clock, it first catches up with `now`.
    pub fn make(
        &mut self,
        chosen: Move,
        now: Moment,
        party: &Party,
        context: RulesContext,
    ) -> Result<(), CastError> {
        let (on_clock, is_enemys) = (self.on_clock, self.enemy.is_some());
        self.play(context, |play| {
            if on_clock {
                play.catch_up(now)?;
            }
            let had_ended = play.now.outcome.is_some();
            play.make(chosen, party)?;
            if !had_ended {
                play.take_stock(party);
            }
            // Nobody at the table rolls an enemy's toll, so it must not hold up the ending.
            if is_enemys && play.now.outcome.is_some() {
                play.roll_to_end()?;
            }
            Ok(())
        })
    }

    /// Rolls whatever is left, so that it can be settled. `now` is ahead of `clock` while a casting off the clock is under way.
    pub fn finish(
        &mut self,
        clock: Moment,
        now: Moment,
        context: RulesContext,
    ) -> Result<(), CastError> {
        self.play(context, |play| play.land_the_rest(&[]))?;
        self.undone.clear();
        self.shares_time = self.on_clock && now > clock && self.progress().now() <= now;
        Ok(())
    }

    /// Does one thing as one step, or nothing if it fails.
    pub fn play(
        &mut self,
        context: RulesContext,
        act: impl FnOnce(&mut Play) -> Result<(), CastError>,
    ) -> Result<(), CastError> {
        let mut play = Play::resume(self, context)?;
        act(&mut play)?;
        let step = play.into_events();
        if !step.is_empty() {
            if !matches!(step[..], [Event::Bled { .. }]) {
                self.chosen = None;
            }
            self.steps.push(step);
        }
        Ok(())
    }
}
