//! The state of a casting: a fold over its events.

use std::collections::VecDeque;

use super::spell_effect::SpellEffect;
use super::{Caster, Casting, Check, Complication, Event, Outcome, Plan, Ruling, RulingKind};
use crate::rules::casting::enemy::Prop;
use crate::rules::casting::event::Victim;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::dice::Dice;
use crate::rules::core::time::{MINUTE, Moment, ROUND};
use crate::rules::design::toll::{Toll, TollRoll};
use crate::rules::pricing::Method;
use crate::rules::pricing::checks::Sequence;

/// Whether a storm or a battle is going on around a channeled ritual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distraction {
    None,
    /// Until so many seconds into the casting.
    Until(i64),
    UntilCalm,
}

/// What the casting needs next.
#[derive(Clone, Debug, PartialEq)]
pub enum Awaiting {
    Check,
    Concentration {
        member: usize,
        dc: i32,
    },
    /// A channeled ritual only needs time to pass.
    Time,
    Choice(Complication),
    Toll {
        who: String,
        roll: TollRoll,
    },
    Effect(Dice),
    Nothing,
}

/// Where a casting's events have brought it.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub plan: Plan,
    pub began: Moment,
    pub seconds: i64,
    /// Checks made so far, which is also the index of the next die.
    pub checks: usize,
    /// Passes in each task.
    pub passed: Vec<i32>,
    /// The task of an outstanding miss.
    pub missed: Option<usize>,
    /// Misses in each task.
    pub misses: Vec<i32>,
    /// Who made the last check.
    pub last_roller: Option<String>,
    /// Rounds of pause in all, and since the last check.
    pub paused: i32,
    pub(super) paused_now: i32,
    /// What has been spoiled, and what each adds to the DC.
    pub spoiled: Vec<(Prop, i32)>,
    /// Taken off the next check by a complication.
    pub penalty: i32,
    /// Whoever gave each point of Con, and how many of those points are for the next check.
    pub blood: Vec<Caster>,
    pub fresh_blood: usize,
    pub distraction: Distraction,
    pub outcome: Option<Outcome>,
    /// The players have been told the ending that stands.
    pub is_told: bool,
    /// Everyone who took part, and the largest that the crowd was.
    pub took_part: Vec<Caster>,
    pub crowd: i32,
    pub effect: Option<i32>,
    pub backlash: Option<Ruling>,
    pub surprise: Option<Ruling>,
    /// What the success or the backlash does, once it has ended in one.
    pub consequence_rolls: Option<ConsequenceRolls>,
    /// The mark of the last complication, in this casting or before it.
    pub last_complication: String,
    /// Rulings made so far, so that rolling again gives a new one.
    pub rulings: usize,
    /// Whose Concentration is next in this minute.
    pub(super) turn: usize,
    pub(super) disruption: Option<(usize, i32)>,
    /// The members and DCs of those that wait behind it.
    pub(super) later_disruptions: VecDeque<(usize, i32)>,
    complication: Option<Complication>,
    spell_effect: SpellEffect,
    pub(super) toll: Toll,
    pub(super) toll_rolls: Vec<i32>,
    effect_dice: Option<Dice>,
}

impl Progress {
    pub fn start(casting: &Casting) -> Self {
        let plan = casting.plan.clone();
        let distraction = plan
            .price
            .channel()
            .map_or(0, |channel| channel.distraction);
        Self {
            began: casting.began,
            seconds: 0,
            checks: 0,
            passed: vec![0; plan.price.checks().map_or(0, |checks| checks.tasks.len())],
            missed: None,
            misses: vec![0; plan.price.checks().map_or(0, |checks| checks.tasks.len())],
            last_roller: None,
            paused: 0,
            spoiled: Vec::new(),
            paused_now: 0,
            penalty: 0,
            blood: Vec::new(),
            fresh_blood: 0,
            distraction: if distraction > 0 {
                Distraction::Until(i64::from(distraction) * MINUTE)
            } else {
                Distraction::None
            },
            outcome: None,
            is_told: false,
            took_part: plan.members.clone(),
            crowd: plan.crowd,
            effect: None,
            backlash: None,
            surprise: None,
            consequence_rolls: None,
            spell_effect: SpellEffect::of(casting),
            rulings: 0,
            last_complication: plan.last_complication.clone(),
            turn: 0,
            disruption: None,
            later_disruptions: VecDeque::new(),
            complication: None,
            toll: casting.design.toll.clone(),
            toll_rolls: Vec::new(),
            effect_dice: casting.design.effect_roll.clone(),
            plan,
        }
    }

    pub fn apply(&mut self, event: &Event) {
        let had_ended = self.outcome.is_some();
        match event {
            Event::Check(check) => self.count(check),
            Event::Regrouped { plan, .. } => {
                let joined = plan
                    .members
                    .iter()
                    .filter(|m| !self.took_part.iter().any(|t| t.sheet == m.sheet));
                self.took_part.extend(joined.cloned().collect::<Vec<_>>());
                self.crowd = self.crowd.max(plan.crowd);
                self.plan = (**plan).clone();
            }
            Event::Stopped { .. } => {
                self.outcome = Some(if self.plan.price.channel().is_some() {
                    Outcome::Lost
                } else {
                    Outcome::Interrupted
                });
            }
            Event::Paused { rounds } => {
                (self.paused, self.paused_now) = (
                    self.paused.saturating_add(*rounds),
                    self.paused_now.saturating_add(*rounds),
                );
                self.seconds = self.seconds.saturating_add(i64::from(*rounds) * ROUND);
                if let Method::Checks(checks) = &mut self.plan.price.method {
                    checks.pause(*rounds);
                }
            }
            Event::Failed { .. } => self.outcome = Some(Outcome::Backlash),
            Event::Waited { seconds } => self.seconds = self.seconds.saturating_add(*seconds),
            Event::Distracted { minutes: None } => self.distraction = Distraction::UntilCalm,
            Event::Distracted {
                minutes: Some(minutes),
            } => {
                self.distraction =
                    Distraction::Until(self.seconds.saturating_add(i64::from(*minutes) * MINUTE));
            }
            Event::Calm => (self.distraction, self.turn) = (Distraction::None, 0),
            Event::AlsoDisrupted { member, dc } => self.later_disruptions.push_back((*member, *dc)),
            Event::Hurt { .. } => {}
            Event::Told => self.is_told = true,
            Event::Waived => self.disruption = self.later_disruptions.pop_front(),
            Event::Spoiled { prop, dc } => {
                self.spoiled.push((*prop, *dc));
                self.plan.spoil(*prop, *dc);
            }
            Event::Disrupted { member, dc } => self.disruption = Some((*member, *dc)),
            Event::Complication(complication) => {
                (self.last_complication, self.complication) =
                    (complication.mark(), Some(complication.clone()))
            }
            Event::Bled { member, bonus } => {
                self.blood.extend(self.plan.members.get(*member).cloned());
                (self.fresh_blood, self.penalty) = (self.fresh_blood + 1, self.penalty - bonus);
            }
            Event::Chose { penalty, .. } => (self.complication, self.penalty) = (None, *penalty),
            Event::TollRolled { damage, .. } => self.toll_rolls.push(*damage),
            Event::EffectRolled { total, .. } => self.effect = Some(*total),
            Event::Ruled(ruling) => {
                self.rulings += 1;
                self.is_told = false;
                match ruling.kind {
                    RulingKind::Backlash => self.take_backlash(ruling),
                    RulingKind::Surprise => self.surprise = Some((**ruling).clone()),
                }
            }
            Event::Stood(people) => {
                self.spell_effect.stood.clone_from(people);
                if let Some(rolls) = &mut self.consequence_rolls {
                    self.spell_effect.bring_up_to_date(rolls);
                }
            }
            Event::Caught(bystander) => {
                if let Some(rolls) = &mut self.consequence_rolls {
                    rolls
                        .others
                        .retain(|other| *other != Victim::Bystander.to_string());
                    rolls.people.push((**bystander).clone());
                }
            }
            Event::Landed(slot, answer) => {
                if let Some(consequence_rolls) = &mut self.consequence_rolls {
                    consequence_rolls.answers.insert(*slot, *answer);
                }
            }
        }
        self.close_minute();
        if !had_ended && self.outcome == Some(Outcome::Success) {
            self.consequence_rolls = self.spell_effect.success(&self.plan, self.seconds);
        }
    }

    /// New words for the same consequence keep its rolls.
    fn take_backlash(&mut self, ruling: &Ruling) {
        if self
            .backlash
            .as_ref()
            .is_none_or(|old| old.does != ruling.does || old.caught != ruling.caught)
        {
            self.consequence_rolls = self.spell_effect.backlash(ruling, &self.plan);
        }
        self.backlash = Some(ruling.clone());
    }

    fn count(&mut self, check: &Check) {
        self.checks += 1;
        // Concentration between two skill checks takes no time, and is no step toward the end.
        if self.plan.price.checks().is_some() && self.disruption.is_some() {
            self.disruption = self.later_disruptions.pop_front();
            self.outcome = (!check.roll.passed).then_some(Outcome::Interrupted);
            return;
        }
        (self.penalty, self.paused_now, self.fresh_blood) = (0, 0, 0);
        self.last_roller = Some(check.by.clone());
        match &self.plan.price.method {
            Method::Checks(checks) => {
                self.seconds = self.seconds.saturating_add(checks.seconds_per_check);
                let was_last_chance = self.is_last_chance();
                let tally = if check.roll.passed {
                    &mut self.passed
                } else {
                    &mut self.misses
                };
                if let Some(count) = tally.get_mut(check.task) {
                    *count += 1;
                }
                self.missed = (!check.roll.passed && checks.sequence != Sequence::Majority)
                    .then_some(check.task);
                self.outcome = if was_last_chance && !check.roll.passed {
                    Some(Outcome::Backlash)
                } else {
                    self.checks_left().is_empty().then_some(Outcome::Success)
                };
            }
            Method::Channel(channel) => {
                if std::mem::replace(&mut self.disruption, self.later_disruptions.pop_front())
                    .is_none()
                {
                    // A minute counts from its first check, so one that fails has still passed.
                    self.seconds += if self.turn == 0 { MINUTE } else { 0 };
                    self.turn = (self.turn + 1) % channel.turns().max(1);
                }
                self.outcome = (!check.roll.passed).then_some(Outcome::Lost);
            }
        }
    }

    /// Ends a distraction, or a channeled ritual, whose time is up.
    fn close_minute(&mut self) {
        let Some(channel) = self.plan.price.channel() else {
            return;
        };
        if self.turn > 0 || self.disruption.is_some() || self.outcome.is_some() {
            return;
        }
        if matches!(self.distraction, Distraction::Until(end) if end <= self.seconds) {
            self.distraction = Distraction::None;
        }
        self.outcome = (self.seconds >= channel.seconds()).then_some(Outcome::Success);
    }

    pub fn now(&self) -> Moment {
        self.began.plus(self.seconds)
    }

    /// The checks that have passed, and those that must. `None` for a channeled ritual.
    pub fn score(&self) -> Option<(i32, i32)> {
        Some((
            self.passed.iter().sum(),
            self.plan.price.checks()?.passes_needed(),
        ))
    }

    pub fn is_mid_minute(&self) -> bool {
        self.turn > 0 || self.disruption.is_some()
    }

    pub fn awaiting(&self) -> Awaiting {
        if let Some(outcome) = self.outcome {
            return match (self.next_toll_roll(), &self.effect_dice) {
                (Some((payer, roll)), _) => Awaiting::Toll {
                    who: payer.name.clone(),
                    roll,
                },
                (_, Some(dice)) if outcome == Outcome::Success && self.effect.is_none() => {
                    Awaiting::Effect(dice.clone())
                }
                _ => Awaiting::Nothing,
            };
        }
        match (&self.complication, &self.plan.price.method, self.disruption) {
            (Some(complication), ..) => Awaiting::Choice(complication.clone()),
            (.., Some((member, dc))) => Awaiting::Concentration { member, dc },
            (_, Method::Checks(_), _) => Awaiting::Check,
            _ if self.distraction == Distraction::None => Awaiting::Time,
            (_, Method::Channel(channel), _) => Awaiting::Concentration {
                member: self.turn,
                dc: channel.concentration_dc,
            },
        }
    }

    /// When the next thing to roll falls due, for a casting on the clock.
    pub fn due(&self) -> Option<Moment> {
        match (self.awaiting(), &self.plan.price.method) {
            (Awaiting::Check, Method::Checks(checks)) => {
                Some(self.now().plus(checks.seconds_per_check))
            }
            (Awaiting::Time, Method::Channel(channel)) => Some(self.began.plus(channel.seconds())),
            (Awaiting::Concentration { .. }, _) if !self.is_mid_minute() => {
                Some(self.now().plus(MINUTE))
            }
            _ => None,
        }
    }

    /// Whether it ended in a backlash that the players must not see.
    pub fn is_a_deceit(&self) -> bool {
        self.backlash
            .as_ref()
            .is_some_and(|ruling| ruling.is_secret)
    }

    /// Whether it ended in a backlash that does something, and reaches beyond the circle.
    pub fn reaches_bystanders(&self) -> bool {
        let mut caught = self.backlash.iter().flat_map(|ruling| &ruling.caught);
        self.consequence_rolls.is_some()
            && caught.any(|victim| matches!(victim, Victim::Bystander | Victim::EveryoneNear))
    }

    /// When a successful casting's effect runs out, if that is known.
    pub fn effect_ends(&self) -> Option<Moment> {
        if self.outcome != Some(Outcome::Success) {
            return None;
        }
        self.plan
            .reach
            .seconds
            .map(|seconds| self.now().plus(seconds))
    }
}
