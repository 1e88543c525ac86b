//! The skill checks that a casting takes: who rolls them, in what order, and at what odds.

use super::ledger::Ledger;
use crate::rules::core::odds::{self, Odds, Order};
use crate::rules::house::HouseRules;
use crate::rules::party::circle::Circle;

/// The DC, and the skill checks to be made against it.
#[derive(Clone, Debug, PartialEq)]
pub struct Checks {
    pub ledger: Ledger,
    pub seconds_per_check: i64,
    pub sequence: Sequence,
    pub tasks: Vec<Task>,
}

/// Which check may be tried when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sequence {
    Free(Order),
    /// The first `fixed` successes follow the tasks' order; after that any task will do.
    Woven {
        fixed: i32,
    },
}

/// The successes needed in one skill.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub skill: String,
    pub successes: i32,
    /// For each member who may roll, the leader first. Empty with no leader.
    pub bonuses: Vec<i32>,
    /// The member who rolls by default.
    pub roller: usize,
    /// Nobody lists the skill.
    pub untrained: bool,
}

impl Task {
    pub fn bonus(&self) -> Option<i32> {
        self.bonuses.get(self.roller).copied()
    }

    /// The best among those whose sheet lists the skill rolls; on a tie, the first.
    pub fn assign(skill: &str, successes: i32, circle: &Circle, rules: &HouseRules) -> Self {
        let (mut bonuses, mut best) = (Vec::with_capacity(1 + circle.helpers.len()), None);
        for (i, member) in circle.rollers().enumerate() {
            let bonus = circle.bonus(member, skill, &rules.harm);
            if bonus.listed && best.is_none_or(|best: usize| bonus.value > bonuses[best]) {
                best = Some(i);
            }
            bonuses.push(bonus.value);
        }
        let untrained = best.is_none() && !bonuses.is_empty();
        Self {
            skill: skill.to_owned(),
            successes,
            roller: best.unwrap_or(0),
            untrained,
            bonuses,
        }
    }
}

impl Checks {
    pub fn dc(&self) -> i32 {
        self.ledger.total()
    }

    pub fn successes(&self) -> i32 {
        self.tasks.iter().map(|task| task.successes).sum()
    }

    pub fn seconds_at_best(&self) -> i64 {
        self.seconds_per_check * i64::from(self.successes())
    }

    pub fn seconds_on_average(&self, odds: Odds) -> i64 {
        (self.seconds_per_check as f64 * odds.expected_checks).round() as i64
    }

    pub fn order(&self) -> Order {
        match self.sequence {
            Sequence::Free(order) => order,
            Sequence::Woven { .. } => Order::Listed,
        }
    }

    /// The task of each success still needed, in listed order, given the passes in each task so far.
    pub fn remaining(&self, passed: &[i32]) -> Vec<usize> {
        let passed_in = |task: usize| passed.get(task).copied().unwrap_or(0);
        match self.sequence {
            Sequence::Free(_) => {
                let left =
                    |(i, task): (usize, &Task)| (passed_in(i)..task.successes).map(move |_| i);
                self.tasks.iter().enumerate().flat_map(left).collect()
            }
            Sequence::Woven { fixed } => {
                let better = better(&self.tasks);
                let done = passed.iter().sum();
                (done..self.successes())
                    .map(|n| if n < fixed { n as usize } else { better })
                    .collect()
            }
        }
    }

    pub fn chance(&self, task: usize, dc: i32) -> f64 {
        self.tasks
            .get(task)
            .and_then(Task::bonus)
            .map_or(0.0, |bonus| odds::chance(bonus, dc))
    }

    /// `None` with no leader.
    pub fn odds_at(&self, dc: i32) -> Option<Odds> {
        self.tasks.first()?.bonus()?;
        let chances: Vec<f64> = self
            .remaining(&[])
            .into_iter()
            .map(|task| self.chance(task, dc))
            .collect();
        Some(odds::odds(&chances, self.order(), false))
    }

    /// The odds for a leader with one bonus on every check.
    pub fn odds_with(&self, bonus: i32) -> Odds {
        odds::odds(
            &vec![odds::chance(bonus, self.dc()); self.successes() as usize],
            Order::Listed,
            false,
        )
    }

    /// The least such bonus that reaches a chance of success.
    pub fn bonus_for(&self, chance: f64) -> i32 {
        let sure = self.dc() - 1;
        (sure - 19..sure)
            .find(|bonus| self.odds_with(*bonus).reach(chance))
            .unwrap_or(sure)
    }
}

/// The task with the better bonus; on a tie, understanding.
pub fn better(tasks: &[Task]) -> usize {
    usize::from(
        matches!(tasks, [understanding, shaping] if shaping.bonus() > understanding.bonus()),
    )
}
