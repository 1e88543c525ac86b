//! Turns what the user does into events. All of a casting's dice are rolled here.

use super::referee::Referee;
use super::{
    Attempt, Awaiting, CastError, Casting, Check, Complication, Distraction, Event, Origin,
    Outcome, Plan, Progress, Ruling, RulingKind,
};
use crate::rules::consequence::landing::{Landing, Slot};
use crate::rules::core::dice::{Purpose, Roller};
use crate::rules::core::roll::{Roll, Throw};
use crate::rules::core::skill::CONCENTRATION;
use crate::rules::core::time::{MINUTE, Moment};
use crate::rules::core::words::count;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::tables::Cost;
use crate::rules::party::Party;
use crate::rules::party::circle::Lineup;
use crate::rules::pricing::Method;

/// A channeled ritual risks a complication once in each stretch of this length, halfway through.
const STRETCH: i64 = 10 * MINUTE;

/// Where the indexes start of rolls that have no place of their own in the casting.
const ASIDE: usize = 1 << 30;

/// One thing that the user does in a casting.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    /// Makes whichever roll is waiting.
    Roll(Attempt, Throw),
    RollToEnd,
    /// Lets so many minutes of a channeled ritual pass.
    Advance(i64),
    /// Nothing more than catching up with the clock.
    Wait,
    Stop(&'static str),
    /// The leader is down, and nobody takes their place.
    LeaderFalls,
    /// Breaks off for so many rounds.
    Pause(i32),
    ToggleDistraction,
    Disrupt {
        member: usize,
        dc: i32,
    },
    Hurt {
        member: usize,
        damage: i32,
    },
    Regroup(Lineup),
    Choose(usize),
    DrawAgain(RulingKind),
    /// Each count gives another complication.
    DrawAnotherComplication(usize),
    Rule(Box<Ruling>),
    Complicate(Complication),
    Rewrite(String),
    /// Rolls or types one line of what lands.
    Land(Slot, Throw),
    Skip(Slot),
}

/// A casting while one step is being added to it.
pub struct Play<'a> {
    pub now: Progress,
    ritual: Ritual,
    seed: u64,
    context: RulesContext<'a>,
    events: Vec<Event>,
}

impl<'a> Play<'a> {
    pub fn resume(casting: &Casting, context: RulesContext<'a>) -> Result<Self, CastError> {
        Ok(Self {
            now: casting.progress(),
            ritual: casting.ritual()?,
            seed: casting.seed,
            context,
            events: Vec::new(),
        })
    }

    pub fn make(&mut self, chosen: Move, party: &Party) -> Result<(), CastError> {
        match chosen {
            Move::Roll(attempt, throw) => self.roll(Some(attempt), throw)?,
            Move::RollToEnd => {
                // The first press stops at the consequences, so that players can still roll their own.
                let had_ended = self.now.awaiting() == Awaiting::Nothing;
                self.roll_to_end()?;
                if had_ended {
                    self.land_the_rest(&[])?;
                }
            }
            Move::Land(slot, throw) => {
                let answer = self.landing()?.throw(slot, throw, self.seed)?;
                self.push(Event::Landed(slot, answer));
            }
            Move::Skip(slot) => self.push(Event::Landed(slot, self.landing()?.skipping(slot))),
            Move::Advance(minutes) => self.advance(minutes)?,
            Move::Wait => {}
            Move::Stop(reason) => self.stop(reason)?,
            Move::LeaderFalls => {
                let reason = format!("{} fell", self.now.plan.name_of(0));
                if self.now.plan.fails_without_anyone() {
                    self.push(Event::Failed { reason });
                } else {
                    self.stop(&reason)?;
                }
            }
            Move::Pause(rounds) => self.pause(rounds)?,
            Move::ToggleDistraction => self.toggle_distraction()?,
            Move::Disrupt { member, dc } => self.disrupt(member, dc)?,
            Move::Hurt { member, damage } => self.hurt(member, damage)?,
            Move::Regroup(lineup) => self.regroup(&lineup, party)?,
            Move::Choose(choice) => self.choose(choice, party)?,
            Move::DrawAgain(kind) => self.draw(kind),
            Move::DrawAnotherComplication(count) => self.redraw_complication(count),
            Move::Rule(ruling) => self.rule(*ruling),
            Move::Complicate(complication) => self.set_complication(complication),
            Move::Rewrite(text) => self.rewrite(&text),
        }
        Ok(())
    }

    pub(super) fn into_events(self) -> Vec<Event> {
        self.events
    }

    fn push(&mut self, event: Event) {
        let ended_before = self.now.outcome.is_some();
        self.now.apply(&event);
        self.events.push(event);
        if ended_before {
            return;
        }
        match self.now.outcome {
            Some(Outcome::Backlash) => self.draw(RulingKind::Backlash),
            Some(Outcome::Success)
                if self
                    .referee()
                    .surprises(self.roller(Purpose::Surprise, ASIDE)) =>
            {
                self.draw(RulingKind::Surprise);
            }
            _ => {}
        }
    }

    fn roller(&self, purpose: Purpose, index: usize) -> Roller {
        Roller::new(self.seed, purpose, index)
    }

    pub fn referee(&self) -> Referee<'_> {
        Referee {
            ritual: &self.ritual,
            plan: &self.now.plan,
            last_roller: self.now.last_roller.as_deref(),
            context: self.context,
        }
    }

    fn landing(&self) -> Result<&Landing, CastError> {
        self.now.landing.as_ref().ok_or(CastError::NothingToRoll)
    }

    /// Rolls every line of the consequence that is left, with these faces for its saves while they last.
    pub fn land_the_rest(&mut self, faces: &[i32]) -> Result<(), CastError> {
        let Some(mut landing) = self.now.landing.clone() else {
            return Ok(());
        };
        let known = landing.answers.len();
        landing.roll_rest(self.seed, &mut faces.iter().map(|face| Throw::Face(*face)))?;
        for (slot, answer) in landing.answers.split_off(known) {
            self.push(Event::Landed(slot, answer));
        }
        Ok(())
    }

    fn going_on(&self) -> Result<(), CastError> {
        if self.now.outcome.is_some() {
            Err(CastError::Ended)
        } else {
            Ok(())
        }
    }

    /// Makes whichever roll is waiting. With no attempt, a check is the suggested one.
    pub fn roll(&mut self, attempt: Option<Attempt>, throw: Throw) -> Result<(), CastError> {
        match self.now.awaiting() {
            Awaiting::Check | Awaiting::Concentration { .. } => {
                let check =
                    self.check(attempt.or(self.now.suggestion()).unwrap_or_default(), throw)?;
                self.push(Event::Check(check));
                if self.now.awaiting() == Awaiting::Check {
                    self.risk_complication(self.now.checks);
                }
            }
            Awaiting::Toll { dice, .. } => {
                let (damage, source) =
                    throw.sum(&dice, self.roller(Purpose::Toll, self.now.tolls_rolled()))?;
                self.push(Event::TollRolled { damage, source });
            }
            Awaiting::Effect(dice) => {
                let (total, source) = throw.sum(&dice, self.roller(Purpose::Effect, 0))?;
                self.push(Event::EffectRolled { total, source });
            }
            _ => return Err(CastError::NothingToRoll),
        }
        Ok(())
    }

    fn check(&self, attempt: Attempt, throw: Throw) -> Result<Check, CastError> {
        let (bonus, dc) = self.now.stakes(attempt).ok_or(CastError::CheckNotOpen)?;
        let task = self
            .now
            .plan
            .price
            .checks()
            .and_then(|checks| checks.tasks.get(attempt.task));
        let (skill, member) = match (task, self.now.awaiting()) {
            (_, Awaiting::Concentration { member, .. }) => (CONCENTRATION, member),
            (Some(task), _)
                if self.now.open_tasks().contains(&attempt.task)
                    && !task.barred.contains(&attempt.member) =>
            {
                (task.skill_of(attempt.member), attempt.member)
            }
            _ => return Err(CastError::CheckNotOpen),
        };
        Ok(Check {
            task: attempt.task,
            skill: skill.to_owned(),
            by: self.now.plan.name_of(member),
            situational: attempt.situational.saturating_sub(self.now.penalty),
            roll: Roll::make(
                throw,
                bonus,
                dc,
                self.roller(Purpose::Check, self.now.checks),
            )?,
        })
    }

    fn risk_complication(&mut self, index: usize) {
        if let Some(complication) = self
            .referee()
            .complication(self.roller(Purpose::Complication, index))
        {
            self.push(Event::Complication(complication));
        }
    }

    /// Lets quiet time pass in a channeled ritual, up to `until` seconds in, or to a complication.
    fn wait(&mut self, until: i64) {
        let Some(end) = self
            .now
            .plan
            .price
            .channel()
            .map(|channel| channel.seconds().min(until))
        else {
            return;
        };
        let risky = |at: &i64| {
            self.referee()
                .complication(self.roller(Purpose::Complication, (at / STRETCH) as usize))
                .is_some()
        };
        let mut marks = (self.now.seconds + 1..=end).filter(|at| at % STRETCH == STRETCH / 2);
        let trouble = if self.now.plan.complication_percent > 0 {
            marks.find(risky)
        } else {
            None
        };
        self.push(Event::Waited {
            seconds: trouble.unwrap_or(end) - self.now.seconds,
        });
        if self.now.outcome.is_none()
            && let Some(at) = trouble
        {
            self.risk_complication((at / STRETCH) as usize);
        }
    }

    /// Moves a channeled ritual on, rolling any Concentration with the workbench's dice.
    pub fn advance(&mut self, minutes: i64) -> Result<(), CastError> {
        self.going_on()?;
        let begun = if self.now.is_mid_minute() { MINUTE } else { 0 };
        let until = minutes
            .saturating_mul(MINUTE)
            .saturating_add(self.now.seconds - begun);
        while self.now.seconds < until || self.now.is_mid_minute() {
            match self.now.awaiting() {
                Awaiting::Time => self.wait(until),
                Awaiting::Concentration { .. } => self.roll(None, Throw::Dice)?,
                _ => break,
            }
        }
        Ok(())
    }

    /// Brings a quiet channeled ritual that runs on the clock up to the clock's time.
    pub fn catch_up(&mut self, clock: Moment) -> Result<(), CastError> {
        let behind = clock.since(self.now.now()) / MINUTE;
        if behind > 0 && self.now.awaiting() == Awaiting::Time {
            self.advance(behind)
        } else {
            Ok(())
        }
    }

    /// Rolls everything with the workbench's dice, stopping only for a choice.
    pub fn roll_to_end(&mut self) -> Result<(), CastError> {
        loop {
            match self.now.awaiting() {
                Awaiting::Nothing | Awaiting::Choice(_) => return Ok(()),
                Awaiting::Time => self.wait(i64::MAX),
                _ => self.roll(None, Throw::Dice)?,
            }
        }
    }

    /// Plays to the end with nobody to ask: d20s from `faces` while they last, and at a complication the
    /// first choice that lets the casting go on. A channeled ritual that has fewer checks than
    /// `interrupt_after` is lost once they run out.
    pub fn run(
        &mut self,
        faces: &[i32],
        interrupt_after: Option<usize>,
        party: &Party,
    ) -> Result<(), CastError> {
        loop {
            if self.now.outcome.is_none() && interrupt_after == Some(self.now.checks) {
                self.stop("Interrupted")?;
            }
            match self.now.awaiting() {
                Awaiting::Nothing => return Ok(()),
                Awaiting::Time if interrupt_after.is_some() => self.stop("Interrupted")?,
                Awaiting::Time => self.wait(i64::MAX),
                Awaiting::Choice(complication) => {
                    let ends = |price| matches!(price, Cost::Interrupt | Cost::LoseHelper);
                    self.choose(
                        complication
                            .choices
                            .iter()
                            .position(|c| !ends(c.price))
                            .unwrap_or(0),
                        party,
                    )?;
                }
                Awaiting::Check | Awaiting::Concentration { .. } => {
                    self.roll(
                        None,
                        faces
                            .get(self.now.checks)
                            .map_or(Throw::Dice, |face| Throw::Face(*face)),
                    )?;
                }
                Awaiting::Toll { .. } | Awaiting::Effect(_) => self.roll(None, Throw::Dice)?,
            }
        }
    }

    pub fn stop(&mut self, reason: &str) -> Result<(), CastError> {
        self.going_on()?;
        self.push(Event::Stopped {
            reason: reason.to_owned(),
        });
        Ok(())
    }

    pub fn pause(&mut self, rounds: i32) -> Result<(), CastError> {
        self.going_on()?;
        let pausing = self.now.plan.pausing().ok_or(CastError::NoPausing)?;
        self.push(Event::Paused { rounds });
        if let Some(most) = pausing
            .most_rounds
            .filter(|most| self.now.paused_now > *most)
        {
            self.push(Event::Failed {
                reason: format!("The pause was longer than {}", count(most, "round")),
            });
        }
        Ok(())
    }

    /// Starts a large distraction, or ends the one that there is.
    pub fn toggle_distraction(&mut self) -> Result<(), CastError> {
        self.going_on()?;
        self.push(if self.now.distraction == Distraction::None {
            Event::Distracted { minutes: None }
        } else {
            Event::Calm
        });
        Ok(())
    }

    pub fn disrupt(&mut self, member: usize, dc: i32) -> Result<(), CastError> {
        self.going_on()?;
        self.push(if self.now.disruption.is_some() {
            Event::AlsoDisrupted { member, dc }
        } else {
            Event::Disrupted { member, dc }
        });
        Ok(())
    }

    /// Notes damage from outside, which in a channeled ritual calls for Concentration.
    pub fn hurt(&mut self, member: usize, damage: i32) -> Result<(), CastError> {
        self.going_on()?;
        self.push(Event::Hurt { member, damage });
        match self.now.plan.price.channel() {
            Some(channel) => self.disrupt(member, channel.disruption_dc(damage)),
            None => Ok(()),
        }
    }

    /// Prices the casting again for another circle, from the next check on. A channeled ritual that is
    /// under way takes in nobody, and is lost if anyone leaves.
    pub fn regroup(&mut self, lineup: &Lineup, party: &Party) -> Result<(), CastError> {
        self.going_on()?;
        let mut plan = Plan::draw(&self.ritual, lineup, party, self.context)?;
        if let Method::Checks(checks) = &mut plan.price.method {
            checks.pause(self.now.paused);
        }
        let under_way =
            self.now.seconds > 0 || self.now.checks > 0 || self.now.disruption.is_some();
        let old = &self.now.plan;
        let lost_someone = plan.crowd < old.crowd || !old.lost_in(&plan).is_empty();
        if under_way && lost_someone && old.fails_without_anyone() {
            let reason = old.change_to(&plan);
            self.push(Event::Failed { reason });
            return Ok(());
        }
        if under_way && plan.price.channel().is_some() {
            if lost_someone {
                return self.stop(&old.change_to(&plan));
            }
            if plan.crowd > old.crowd || !plan.lost_in(old).is_empty() {
                return Err(CastError::TooLateToJoin);
            }
        }
        if !plan.plays_like(&self.now.plan) {
            self.push(Event::Regrouped {
                note: self.now.plan.change_to(&plan),
                plan: Box::new(plan),
            });
        }
        Ok(())
    }

    pub fn choose(&mut self, choice: usize, party: &Party) -> Result<(), CastError> {
        let Awaiting::Choice(complication) = self.now.awaiting() else {
            return Err(CastError::NoSuchChoice);
        };
        let choice = complication
            .choices
            .get(choice)
            .ok_or(CastError::NoSuchChoice)?;
        let numbers = &self.context.rules.solo;
        self.push(Event::Chose {
            label: choice.label.clone(),
            penalty: choice.price.penalty(numbers),
        });
        let price = &self.now.plan.price;
        match (choice.price, price.checks(), price.channel()) {
            (Cost::Interrupt, ..) => self.stop(&choice.label)?,
            (Cost::LoseHelper, _, Some(_)) => self.stop("An assistant dropped out")?,
            (Cost::LoseHelper, ..) => {
                let mut lineup = self.now.plan.lineup.clone();
                match self.now.plan.crowd {
                    0 => drop(lineup.helpers.pop()),
                    crowd => lineup.crowd = Some(crowd - 1),
                }
                self.regroup(&lineup, party)?;
            }
            (Cost::Delay, Some(checks), _) => self.push(Event::Waited {
                seconds: checks.seconds_per_check,
            }),
            (Cost::Distraction, _, Some(_)) => self.push(Event::Distracted {
                minutes: Some(numbers.distraction_minutes),
            }),
            (Cost::Disruption, _, Some(channel)) => self.disrupt(0, channel.concentration_dc)?,
            _ => {}
        }
        Ok(())
    }

    /// Draws the waiting complication again.
    pub fn redraw_complication(&mut self, attempt: usize) {
        let mut roller = self.roller(Purpose::Complication, ASIDE + attempt);
        if let Some(complication) = self.referee().draw_complication(&mut roller) {
            self.push(Event::Complication(complication));
        }
    }

    pub fn set_complication(&mut self, complication: Complication) {
        self.push(Event::Complication(complication));
    }

    /// Draws a backlash or surprise, other than the one that stands.
    pub fn draw(&mut self, kind: RulingKind) {
        let (purpose, standing) = match kind {
            RulingKind::Backlash => (Purpose::Backlash, &self.now.backlash),
            RulingKind::Surprise => (Purpose::Surprise, &self.now.surprise),
        };
        let ruling = self.referee().draw(
            kind,
            standing.as_ref(),
            self.roller(purpose, self.now.rulings),
        );
        self.rule(ruling);
    }

    pub fn rule(&mut self, ruling: Ruling) {
        self.push(Event::Ruled(Box::new(ruling)));
    }

    /// Puts the user's own words in place of the ruling, or the complication, that stands.
    pub fn rewrite(&mut self, text: &str) {
        if let Awaiting::Choice(complication) = self.now.awaiting() {
            self.set_complication(Complication {
                text: text.to_owned(),
                ..complication
            });
        } else if let Some(old) = self.now.backlash.clone().or(self.now.surprise.clone()) {
            self.rule(Ruling {
                text: text.to_owned(),
                origin: Origin::User,
                spell: None,
                ..old
            });
        }
    }
}
