//! Turns what the user does into events. All of a casting's dice are rolled here.

use super::{
    Awaiting, Casting, Check, Cost, Distraction, Event, Origin, Outcome, Plan, Progress, Ruling, RulingKind,
};
use crate::rules::circle::Lineup;
use crate::rules::dice::{Dice, Purpose, Roll, Roller, Source, Throw};
use crate::rules::party::Party;
use crate::rules::ritual::Ritual;
use crate::rules::skill::CONCENTRATION;
use crate::rules::solo::Scene;
use crate::rules::time::{MINUTE, Moment};
use crate::rules::{Lore, join};

/// A channeled ritual risks a complication once in each stretch of this length, halfway through.
const STRETCH: i64 = 10 * MINUTE;

/// Where the indexes start of rolls that have no place of their own in the casting.
const ASIDE: usize = 1 << 30;

/// Who tries which task, and with what bonus for this roll alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attempt {
    pub task: usize,
    pub member: usize,
    pub situational: i32,
}

pub struct Play<'a> {
    pub now: Progress,
    ritual: Ritual,
    seed: u64,
    lore: Lore<'a>,
    events: Vec<Event>,
}

impl<'a> Play<'a> {
    pub fn resume(casting: &Casting, lore: Lore<'a>) -> Result<Self, String> {
        Ok(Self {
            now: casting.progress(),
            ritual: casting.ritual()?,
            seed: casting.seed,
            lore,
            events: Vec::new(),
        })
    }

    pub(super) fn into_events(self) -> Vec<Event> {
        self.events
    }

    fn push(&mut self, event: Event) {
        let ended_before = self.now.outcome.is_some();
        self.now.apply(&event);
        self.events.push(event);
        match self.now.outcome.filter(|_| !ended_before) {
            Some(Outcome::Backlash) => self.draw(RulingKind::Backlash),
            Some(Outcome::Success) if self.scene().surprises(self.roller(Purpose::Surprise, ASIDE)) => {
                self.draw(RulingKind::Surprise);
            }
            _ => {}
        }
    }

    fn roller(&self, purpose: Purpose, index: usize) -> Roller {
        Roller::new(self.seed, purpose, index)
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene { ritual: &self.ritual, plan: &self.now.plan, lore: self.lore }
    }

    fn going_on(&self) -> Result<(), String> {
        if self.now.outcome.is_some() { Err("It has already ended.".into()) } else { Ok(()) }
    }

    /// Makes whichever roll is waiting. With no attempt, a check is the suggested one.
    pub fn roll(&mut self, attempt: Option<Attempt>, throw: Throw) -> Result<(), String> {
        match self.now.awaiting() {
            Awaiting::Check | Awaiting::Concentration { .. } => {
                let check = self.check(attempt.or(self.now.suggestion()).unwrap_or_default(), throw)?;
                self.push(Event::Check(check));
                if self.now.awaiting() == Awaiting::Check {
                    self.risk_complication(self.now.checks);
                }
            }
            Awaiting::Toll { dice, .. } => {
                let (damage, source) =
                    sum(&dice, throw, self.roller(Purpose::Toll, self.now.tolls_rolled()))?;
                self.push(Event::TollRolled { damage, source });
            }
            Awaiting::Effect(dice) => {
                let (total, source) = sum(&dice, throw, self.roller(Purpose::Effect, 0))?;
                self.push(Event::EffectRolled { total, source });
            }
            _ => return Err("There is nothing to roll now.".into()),
        }
        Ok(())
    }

    fn check(&self, attempt: Attempt, throw: Throw) -> Result<Check, String> {
        let (bonus, dc) = self.now.stakes(attempt).ok_or("That check can't be made now.")?;
        let task = self.now.plan.price.checks().and_then(|checks| checks.tasks.get(attempt.task));
        let (skill, member) = match (task, self.now.awaiting()) {
            (_, Awaiting::Concentration { member, .. }) => (CONCENTRATION, member),
            (Some(task), _) if self.now.open_tasks().contains(&attempt.task) => {
                (task.skill.as_str(), attempt.member)
            }
            _ => return Err("That check can't be made now.".into()),
        };
        Ok(Check {
            task: attempt.task,
            skill: skill.to_owned(),
            by: self.now.plan.name_of(member),
            situational: attempt.situational.saturating_sub(self.now.penalty),
            roll: Roll::make(throw, bonus, dc, self.roller(Purpose::Check, self.now.checks))?,
        })
    }

    fn risk_complication(&mut self, index: usize) {
        if let Some(complication) = self.scene().complication(self.roller(Purpose::Complication, index)) {
            self.push(Event::Complication(complication));
        }
    }

    /// Lets quiet time pass in a channeled ritual, up to `until` seconds in, or to a complication.
    fn wait(&mut self, until: i64) {
        let Some(end) = self.now.plan.price.channel().map(|channel| channel.seconds().min(until)) else {
            return;
        };
        let risky = |at: &i64| {
            self.scene().complication(self.roller(Purpose::Complication, (at / STRETCH) as usize)).is_some()
        };
        let marks = (self.now.seconds + 1..=end).filter(|at| at % STRETCH == STRETCH / 2);
        let trouble = marks.take_while(|_| self.now.plan.complication_percent > 0).find(risky);
        self.push(Event::Waited { seconds: trouble.unwrap_or(end) - self.now.seconds });
        if let Some(at) = trouble.filter(|_| self.now.outcome.is_none()) {
            self.risk_complication((at / STRETCH) as usize);
        }
    }

    /// Moves a channeled ritual on, rolling any Concentration with the workbench's dice.
    pub fn advance(&mut self, minutes: i64) -> Result<(), String> {
        self.going_on()?;
        let begun = if self.now.is_mid_minute() { MINUTE } else { 0 };
        let until = minutes.saturating_mul(MINUTE).saturating_add(self.now.seconds - begun);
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
    pub fn catch_up(&mut self, clock: Moment) -> Result<(), String> {
        let behind = clock.since(self.now.now()) / MINUTE;
        if behind > 0 && self.now.awaiting() == Awaiting::Time { self.advance(behind) } else { Ok(()) }
    }

    /// Rolls everything with the workbench's dice, stopping only for a choice.
    pub fn roll_to_end(&mut self) -> Result<(), String> {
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
    ) -> Result<(), String> {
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
                        complication.choices.iter().position(|c| !ends(c.price)).unwrap_or(0),
                        party,
                    )?;
                }
                Awaiting::Check | Awaiting::Concentration { .. } => {
                    self.roll(
                        None,
                        faces.get(self.now.checks).map_or(Throw::Dice, |face| Throw::Face(*face)),
                    )?;
                }
                Awaiting::Toll { .. } | Awaiting::Effect(_) => self.roll(None, Throw::Dice)?,
            }
        }
    }

    pub fn stop(&mut self, reason: &str) -> Result<(), String> {
        self.going_on()?;
        self.push(Event::Stopped { reason: reason.to_owned() });
        Ok(())
    }

    /// Starts a large distraction, or ends the one that there is.
    pub fn toggle_distraction(&mut self) -> Result<(), String> {
        self.going_on()?;
        self.push(if self.now.distraction == Distraction::None {
            Event::Distracted { minutes: None }
        } else {
            Event::Calm
        });
        Ok(())
    }

    pub fn disrupt(&mut self, member: usize, dc: i32) -> Result<(), String> {
        self.going_on()?;
        self.push(Event::Disrupted { member, dc });
        Ok(())
    }

    /// Prices the casting again for another circle, from the next check on. A channeled ritual that is
    /// under way takes in nobody, and is lost if anyone leaves.
    pub fn regroup(&mut self, lineup: &Lineup, party: &Party) -> Result<(), String> {
        self.going_on()?;
        let plan = Plan::draw(&self.ritual, lineup, party, self.lore)?;
        let under_way = self.now.seconds > 0 || self.now.checks > 0;
        if under_way && plan.price.channel().is_some() {
            let old = &self.now.plan;
            if plan.crowd < old.crowd || !only_in(old, &plan).is_empty() {
                return self.stop(&regrouping(old, &plan));
            }
            if plan.crowd > old.crowd || !only_in(&plan, old).is_empty() {
                return Err("Nobody can join a channeled ritual once it is under way.".into());
            }
        }
        if plan != self.now.plan {
            self.push(Event::Regrouped { note: regrouping(&self.now.plan, &plan), plan: Box::new(plan) });
        }
        Ok(())
    }

    pub fn choose(&mut self, choice: usize, party: &Party) -> Result<(), String> {
        let Awaiting::Choice(complication) = self.now.awaiting() else {
            return Err("There is nothing to choose.".into());
        };
        let choice = complication.choices.get(choice).ok_or("There is no such choice.")?;
        let numbers = &self.lore.rules.solo;
        self.push(Event::Chose { label: choice.label.clone(), penalty: choice.price.penalty(numbers) });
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
            (Cost::Delay, Some(checks), _) => self.push(Event::Waited { seconds: checks.seconds_per_check }),
            (Cost::Distraction, _, Some(_)) => {
                self.push(Event::Distracted { minutes: Some(numbers.distraction_minutes) })
            }
            (Cost::Disruption, _, Some(channel)) => self.disrupt(0, channel.concentration_dc)?,
            _ => {}
        }
        Ok(())
    }

    /// Draws the waiting complication again.
    pub fn redraw_complication(&mut self, attempt: usize) {
        let mut roller = self.roller(Purpose::Complication, ASIDE + attempt);
        if let Some(complication) = self.scene().draw_complication(&mut roller) {
            self.push(Event::Complication(complication));
        }
    }

    pub fn set_complication(&mut self, complication: super::Complication) {
        self.push(Event::Complication(complication));
    }

    /// Draws a backlash or surprise, other than the one that stands.
    pub fn draw(&mut self, kind: RulingKind) {
        let (purpose, standing) = match kind {
            RulingKind::Backlash => (Purpose::Backlash, &self.now.backlash),
            RulingKind::Surprise => (Purpose::Surprise, &self.now.surprise),
        };
        let ruling = self.scene().draw(kind, standing.as_ref(), self.roller(purpose, self.now.rulings));
        self.rule(ruling);
    }

    pub fn rule(&mut self, ruling: Ruling) {
        self.push(Event::Ruled(ruling));
    }

    /// Puts the user's own words in place of the ruling, or the complication, that stands.
    pub fn rewrite(&mut self, text: &str) {
        if let Awaiting::Choice(complication) = self.now.awaiting() {
            self.set_complication(super::Complication { text: text.to_owned(), ..complication });
        } else if let Some(old) = self.now.backlash.clone().or(self.now.surprise.clone()) {
            self.rule(Ruling { text: text.to_owned(), origin: Origin::User, spell: None, ..old });
        }
    }
}

impl Cost {
    /// What it takes off the next check.
    pub fn penalty(self, numbers: &crate::rules::numbers::SoloNumbers) -> i32 {
        match self {
            Self::Harder => numbers.harder,
            Self::MuchHarder => numbers.much_harder,
            _ => 0,
        }
    }
}

fn sum(dice: &Dice, throw: Throw, mut roller: Roller) -> Result<(i32, Source), String> {
    let range = dice.range();
    match throw {
        Throw::Dice => Ok((dice.roll(&mut roller), Source::Rolled)),
        Throw::Face(total) if range.contains(&total) => Ok((total, Source::Typed)),
        Throw::Total(total @ 0..) => Ok((total, Source::Typed)),
        _ => Err(format!(
            "{dice} comes to {} to {}. Type = first for any other total.",
            range.start(),
            range.end()
        )),
    }
}

/// The names of those in `a` and not in `b`.
fn only_in(a: &Plan, b: &Plan) -> String {
    join(a.members.iter().filter(|m| !b.members.iter().any(|other| other.name == m.name)).map(|m| &m.name))
}

fn regrouping(old: &Plan, new: &Plan) -> String {
    let (left, joined) = (only_in(old, new), only_in(new, old));
    let notes = [
        (!left.is_empty()).then(|| format!("{left} dropped out")),
        (!joined.is_empty()).then(|| format!("{joined} joined")),
        (old.name_of(0) != new.name_of(0)).then(|| format!("{} leads", new.name_of(0))),
        (old.crowd != new.crowd).then(|| format!("The crowd is now {}", new.crowd)),
    ];
    let notes: Vec<String> = notes.into_iter().flatten().collect();
    if notes.is_empty() { "Priced again".into() } else { notes.join(". ") }
}
