//! Turns what the user does into events. All of a casting's dice are rolled here.

mod onward;
mod trouble;

use crate::rules::casting::enemy::Prop;
use crate::rules::casting::referee::Referee;
use crate::rules::casting::{
    Attempt, Awaiting, CastError, Casting, Check, Complication, Event, Origin, Outcome, Progress,
    Ruling, RulingKind,
};
use crate::rules::consequence::line::{Recipient, RollLine};
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::dice::{Purpose, Roller};
use crate::rules::core::roll::{Roll, Throw};
use crate::rules::core::skill::CONCENTRATION;
use crate::rules::core::time::{MINUTE, Moment};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::TollRoll;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::lineup::Lineup;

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
    /// Rolls the checks that have fallen due by then.
    RollUntil(Moment),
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
    /// `is_rolling` says that the next check is theirs, which calls for Concentration.
    Hurt {
        member: usize,
        damage: i32,
        is_rolling: bool,
    },
    /// Lets a member off the Concentration check that is due.
    Waive,
    /// Takes so many out of the crowd.
    CutDown(i32),
    Spoil(Prop),
    Regroup(Box<Lineup>),
    Choose(usize),
    DrawAgain(RulingKind),
    /// Each count gives another complication.
    DrawAnotherComplication(usize),
    Rule(Box<Ruling>),
    Complicate(Complication),
    Rewrite(String),
    /// Rolls or types one line of what lands.
    Land(RollLine, Throw),
    Skip(RollLine),
    /// Leaves one person out of what lands, or puts them back.
    Spare(usize),
    Catch(Box<Recipient>),
    /// A member gives a point of Con for the next check.
    Bleed(usize),
    /// Shows the players the ending.
    Tell,
}

/// A casting while one step is being added to it.
pub struct Play<'a> {
    pub now: Progress,
    ritual: Ritual,
    seed: u64,
    is_enemys: bool,
    kept_modifier: i32,
    context: RulesContext<'a>,
    events: Vec<Event>,
}

impl<'a> Play<'a> {
    pub fn resume(casting: &Casting, context: RulesContext<'a>) -> Result<Self, CastError> {
        Ok(Self {
            now: casting.progress(),
            ritual: casting.ritual_in(context.spells)?,
            seed: casting.seed,
            kept_modifier: casting.kept_modifier,
            is_enemys: casting.enemy.is_some(),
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
                let answer = self.rolls()?.throw(slot, throw, self.seed)?;
                self.push(Event::Landed(slot, answer));
            }
            Move::Skip(slot) => self.push(Event::Landed(slot, self.rolls()?.skipping(slot))),
            Move::Spare(person) => {
                for (line, result) in self.rolls()?.sparing(person) {
                    self.push(Event::Landed(line, result));
                }
            }
            Move::Catch(bystander) => self.push(Event::Caught(bystander)),
            Move::RollUntil(clock) => {
                while self.now.awaiting() == Awaiting::Check
                    && self.now.due().is_some_and(|due| due <= clock)
                {
                    self.roll(None, Throw::Dice)?;
                }
            }
            Move::Advance(minutes) => self.advance(minutes)?,
            Move::Wait => {}
            Move::Bleed(member) => {
                let bonus = self
                    .now
                    .blood_bonus(member, party, self.context.rules)
                    .ok_or(CastError::CheckNotOpen)?;
                self.push(Event::Bled { member, bonus });
            }
            Move::Tell => self.push(Event::Told),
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
            Move::Hurt {
                member,
                damage,
                is_rolling,
            } => self.hurt(member, damage, is_rolling)?,
            Move::Waive => self.push(Event::Waived),
            Move::CutDown(fallen) => self.cut_down(fallen, party)?,
            Move::Spoil(prop) => self.spoil(prop)?,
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

    pub(in crate::rules::casting) fn into_events(self) -> Vec<Event> {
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

    /// Notes how those whom it can reach stand, once it has ended.
    pub(in crate::rules::casting) fn take_stock(&mut self, party: &Party) {
        let (plan, end) = (&self.now.plan, self.now.now().max(party.clock));
        let sheets = plan
            .targets
            .iter()
            .map(|who| &who.sheet)
            .chain(plan.members.iter().map(|who| &who.sheet));
        let caster_level = plan.price.levels(self.ritual.level).caster.unwrap_or(1);
        let as_they_stand = |sheet: &Character| {
            let mut sheet = sheet.clone();
            sheet.lapse(end);
            sheet.as_target(&self.ritual, caster_level, end, self.context)
        };
        let people: Vec<_> = sheets
            .flatten()
            .filter_map(|id| party.get(id))
            .map(as_they_stand)
            .collect();
        if matches!(self.now.outcome, Some(Outcome::Success | Outcome::Backlash))
            && !people.is_empty()
        {
            self.push(Event::Stood(people));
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

    fn rolls(&self) -> Result<&ConsequenceRolls, CastError> {
        self.now
            .consequence_rolls
            .as_ref()
            .ok_or(CastError::NothingToRoll)
    }

    /// Rolls every line of the consequence that is left, with these faces for its saves while they last.
    pub fn land_the_rest(&mut self, faces: &[i32]) -> Result<(), CastError> {
        let Some(mut rolls) = self.now.consequence_rolls.clone() else {
            return Ok(());
        };
        for (slot, answer) in
            rolls.roll_rest(self.seed, &mut faces.iter().map(|face| Throw::Face(*face)))?
        {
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
            Awaiting::Concentration { .. } if self.now.plan.price.checks().is_some() => {
                let check = self.check(attempt.unwrap_or_default(), throw)?;
                self.push(Event::Check(check));
            }
            Awaiting::Check | Awaiting::Concentration { .. } => {
                let check = self.check(
                    attempt.unwrap_or(
                        self.now
                            .suggestion()
                            .unwrap_or_default()
                            .with_bonus(self.kept_modifier),
                    ),
                    throw,
                )?;
                self.push(Event::Check(check));
                if self.now.awaiting() == Awaiting::Check {
                    self.risk_complication(self.now.checks);
                }
            }
            Awaiting::Toll {
                roll: TollRoll { dice, .. },
                ..
            } => {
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
        // A player adds up a total without the conditions that are hidden from them.
        let unseen = self.now.plan.unseen_in(
            (self.now.awaiting() == Awaiting::Check).then_some(attempt.task),
            member,
        );
        let throw = match throw {
            Throw::Total(total) | Throw::Face(total @ 21..) => {
                Throw::Total(total.saturating_add(unseen))
            }
            throw => throw,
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
            && complication.mark() != self.now.last_complication
        {
            self.push(Event::Complication(complication));
        }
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
