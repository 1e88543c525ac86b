//! Which check a casting should try next, what is at stake on it, and the odds from there.

use super::{Awaiting, Distraction, Progress};
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::odds::{self, Odds, Order};
use crate::rules::core::time::{MINUTE, Moment};
use crate::rules::pricing::Method;
use crate::rules::pricing::checks::{Checks, Sequence};

/// Who tries which task, and with what bonus for this roll alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attempt {
    pub task: usize,
    pub member: usize,
    pub situational: i32,
}

impl Attempt {
    pub fn with_bonus(self, more: i32) -> Self {
        Self {
            situational: (self.situational + more).clamp(-MAX_SMALL, MAX_SMALL),
            ..self
        }
    }
}

impl Progress {
    /// The open task so many places on from this attempt's, round the list.
    pub fn another_task(&self, attempt: Attempt, by: isize) -> Attempt {
        let open = self.open_tasks();
        let at = open
            .iter()
            .position(|task| *task == attempt.task)
            .unwrap_or(0);
        let to = (at as isize + by).rem_euclid(open.len().max(1) as isize);
        let task = open.get(to as usize).copied().unwrap_or(attempt.task);
        Attempt {
            situational: attempt.situational,
            ..self.attempt_at(task)
        }
    }

    /// How long the checks that are left would take with no miss.
    pub fn seconds_to_go(&self) -> i64 {
        self.plan.price.checks().map_or(0, |checks| {
            checks.seconds_per_check * self.checks_left().len() as i64
        })
    }

    /// When it would end with no miss.
    pub fn soonest_end(&self) -> Moment {
        match self.plan.price.channel() {
            Some(channel) => self.began.plus(channel.seconds()),
            None => self.now().plus(self.seconds_to_go()),
        }
    }

    /// The task of each check that is still needed, in listed order.
    pub fn checks_left(&self) -> Vec<usize> {
        let Some(checks) = self.plan.price.checks() else {
            return Vec::new();
        };
        if checks.sequence != Sequence::Majority {
            return checks.remaining(&self.passed);
        }
        let made: Vec<i32> = self
            .passed
            .iter()
            .zip(&self.misses)
            .map(|(passed, missed)| passed + missed)
            .collect();
        checks.remaining(&made)
    }

    /// How many successes a task has and still needs. A weaving's share moves with what is rolled.
    pub fn needed_in(&self, task: usize) -> i32 {
        let made = self.passed.get(task).copied().unwrap_or(0) + self.spent_in(task);
        made + self
            .checks_left()
            .iter()
            .filter(|own| **own == task)
            .count() as i32
    }

    /// The missed checks of a task that can't be tried again.
    pub fn spent_in(&self, task: usize) -> i32 {
        let are_spent = self
            .plan
            .price
            .checks()
            .is_some_and(|checks| checks.sequence == Sequence::Majority);
        if are_spent {
            self.misses.get(task).copied().unwrap_or(0)
        } else {
            0
        }
    }

    /// How many more checks must pass.
    pub fn passes_to_go(&self) -> i32 {
        let needed = self.plan.price.checks().map_or(0, Checks::passes_needed);
        (needed - self.passed.iter().sum::<i32>()).max(0)
    }

    /// Whether a miss now would be the end.
    pub fn is_last_chance(&self) -> bool {
        match self.plan.price.checks().map(|checks| checks.sequence) {
            Some(Sequence::Majority) => self.checks_left().len() as i32 <= self.passes_to_go(),
            _ => self.missed.is_some(),
        }
    }
    /// The tasks that may be tried now.
    pub fn open_tasks(&self) -> Vec<usize> {
        let Some(checks) = self.plan.price.checks() else {
            return Vec::new();
        };
        let mut open = self.checks_left();
        match checks.sequence {
            Sequence::Woven { fixed } if self.passed.iter().sum::<i32>() < fixed => {
                open.truncate(1)
            }
            Sequence::Woven { .. } => open = (0..checks.tasks.len()).collect(),
            Sequence::InOrder => open.truncate(1),
            Sequence::Free(_) | Sequence::Majority => open.dedup(),
        }
        open
    }

    /// The check that the casting's order calls for, by its default roller.
    pub fn suggestion(&self) -> Option<Attempt> {
        let checks = self.plan.price.checks()?;
        let (left, dc) = (self.checks_left(), checks.dc());
        let twentieths = |task: &usize| (checks.chance(*task, dc) * 20.0).round() as i32;
        let task = match (checks.sequence, self.missed) {
            (Sequence::Free(Order::Best), None) => left.into_iter().min_by_key(twentieths),
            (Sequence::Free(Order::Best), Some(_)) => {
                left.into_iter().min_by_key(|task| -twentieths(task))
            }
            (Sequence::Free(Order::Listed), Some(missed)) => Some(missed),
            _ => left.first().copied(),
        }?;
        Some(self.attempt_at(task))
    }

    pub fn attempt_at(&self, task: usize) -> Attempt {
        let roller = self
            .plan
            .price
            .checks()
            .and_then(|checks| checks.tasks.get(task))
            .map(|task| task.roller);
        Attempt {
            task,
            member: roller.unwrap_or(0),
            situational: 0,
        }
    }

    /// The next member round the circle who may roll this attempt's check.
    pub fn next_roller(&self, attempt: Attempt) -> usize {
        let task = self
            .plan
            .price
            .checks()
            .and_then(|checks| checks.tasks.get(attempt.task));
        task.and_then(|task| task.rollers().find(|member| *member > attempt.member))
            .unwrap_or(0)
    }

    /// The bonus and DC of the d20 roll that is waiting.
    pub fn stakes(&self, attempt: Attempt) -> Option<(i32, i32)> {
        let (bonus, dc) = match (self.awaiting(), &self.plan.price.method) {
            (Awaiting::Check, Method::Checks(checks)) => (
                *checks
                    .tasks
                    .get(attempt.task)?
                    .bonuses
                    .get(attempt.member)?,
                checks.dc_of(attempt.task),
            ),
            (Awaiting::Concentration { member, dc }, Method::Channel(channel)) => {
                (channel.bonus_of(member), dc)
            }
            (Awaiting::Concentration { member, dc }, Method::Checks(_)) => {
                (self.plan.members.get(member)?.concentration, dc)
            }
            _ => return None,
        };
        Some((
            (bonus - self.penalty).saturating_add(attempt.situational),
            dc,
        ))
    }

    /// The chance of success if `attempt` is made next, and the casting's order is followed from there.
    pub fn chance_from_here(&self, attempt: Attempt) -> Option<f64> {
        let p = self
            .stakes(attempt)
            .map(|(bonus, dc)| odds::chance(bonus, dc));
        match &self.plan.price.method {
            Method::Checks(checks) if self.disruption.is_some() => {
                let task = self.suggestion()?.task;
                Some(
                    p? * self
                        .odds_after(checks, task, checks.chance(task, checks.dc()))
                        .success,
                )
            }
            Method::Checks(checks) => Some(self.odds_after(checks, attempt.task, p?).success),
            Method::Channel(channel) => {
                let end = match self.distraction {
                    Distraction::None => 0,
                    Distraction::Until(end) => end.min(channel.seconds()),
                    Distraction::UntilCalm => channel.seconds(),
                };
                let mut minutes = ((end - self.seconds).max(0) / MINUTE) as i32;
                let mut next_turn = self.turn;
                if p.is_some() && self.disruption.is_none() {
                    minutes -= i32::from(self.turn == 0);
                    next_turn += 1;
                }
                let this_minute = if next_turn > 0 {
                    channel.odds_of_minute(next_turn).success
                } else {
                    1.0
                };
                let later: f64 = self
                    .later_disruptions
                    .iter()
                    .map(|(member, dc)| odds::chance(channel.bonus_of(*member), *dc))
                    .product();
                Some(
                    p.unwrap_or(1.0)
                        * later
                        * this_minute
                        * channel.odds_through(minutes.max(0))?.success,
                )
            }
        }
    }

    fn odds_after(&self, checks: &Checks, task: usize, p: f64) -> Odds {
        if checks.sequence == Sequence::Majority {
            let mut left = self.checks_left();
            let spare = left.len() as i32 - self.passes_to_go();
            if let Some(at) = left.iter().position(|own| *own == task) {
                left.remove(at);
            }
            let rest = left
                .into_iter()
                .map(|task| checks.chance(task, checks.dc()));
            return odds::majority(&std::iter::once(p).chain(rest).collect::<Vec<_>>(), spare);
        }
        let solve = |tasks: Vec<usize>, missed| {
            let chances: Vec<f64> = tasks
                .into_iter()
                .map(|task| checks.chance(task, checks.dc()))
                .collect();
            odds::odds(&chances, checks.order(), missed)
        };
        let mut passed = self.passed.clone();
        if let Some(passed) = passed.get_mut(task) {
            *passed += 1;
        }
        let rest = checks.remaining(&passed);
        let on_pass = solve(rest.clone(), false);
        if self.missed.is_some() {
            return on_pass.after_last_chance(p);
        }
        let again = match checks.sequence {
            Sequence::Free(_) => [vec![task], rest].concat(),
            _ => self.checks_left(),
        };
        on_pass.after_check(p, solve(again, true))
    }
}
