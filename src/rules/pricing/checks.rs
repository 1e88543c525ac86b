//! The skill checks that a casting takes: who rolls them, in what order, and at what odds.

use super::ledger::Ledger;
use crate::rules::core::limits::MAX_PAUSE_DC;
use crate::rules::core::odds::{self, Odds, Order};
use crate::rules::core::rule_note::Topic;
use crate::rules::core::words::count;
use crate::rules::house::HouseRules;
use crate::rules::party::circle::{Assignment, Circle};

/// The DC, and the skill checks to be made against it.
#[derive(Clone, Debug, PartialEq)]
pub struct Checks {
    pub ledger: Ledger,
    pub seconds_per_check: i64,
    pub sequence: Sequence,
    pub tasks: Vec<Task>,
    /// `None` where any break in the casting is the end of it.
    pub pausing: Option<Pausing>,
    /// What someone who is exhausted pays in place of the toll's weariness.
    pub con_when_exhausted: i32,
}

/// What a break in a casting costs, where one is allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pausing {
    pub dc_per_round: i32,
    /// A longer pause fails it, and so does losing a member.
    pub most_rounds: Option<i32>,
}

/// Which check may be tried when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sequence {
    Free(Order),
    /// As they are listed, with a missed check tried again.
    InOrder,
    /// Each is rolled once, and more than half must pass.
    Majority,
    /// The first `fixed` successes follow the tasks' order; after that any task will do.
    Woven {
        fixed: i32,
    },
}

/// The successes needed in one skill.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Task {
    pub skill: String,
    pub successes: i32,
    /// For each member who may roll, the leader first. Empty with no leader.
    pub bonuses: Vec<i32>,
    /// The member who rolls by default.
    pub roller: usize,
    /// Nobody lists the skill.
    pub untrained: bool,
    /// How far its own DC is below the ledger's total.
    pub easier_by: i32,
    /// Its DC was not printed, so it can't be rolled until one is given.
    pub lacks_dc: bool,
    /// Where there is a choice of skills, each member's.
    pub chosen: Vec<String>,
    /// The members who may not roll it.
    pub barred: Vec<usize>,
}

impl Task {
    pub fn skill_of(&self, member: usize) -> &str {
        self.chosen.get(member).unwrap_or(&self.skill)
    }

    /// The members who may roll it.
    pub fn rollers(&self) -> impl Iterator<Item = usize> {
        (0..self.bonuses.len()).filter(|member| !self.barred.contains(member))
    }
    pub fn bonus(&self) -> Option<i32> {
        self.bonuses.get(self.roller).copied()
    }

    pub fn assign(skill: &str, successes: i32, circle: &Circle, rules: &HouseRules) -> Self {
        let Assignment { bonuses, best } = circle.assign(skill, &rules.harm);
        let untrained = best.is_none() && !bonuses.is_empty();
        Self {
            skill: skill.to_owned(),
            successes,
            roller: best.unwrap_or(0),
            untrained,
            bonuses,
            ..Self::default()
        }
    }
}

impl Checks {
    /// The highest, where skills have their own.
    pub fn dc(&self) -> i32 {
        self.ledger.total()
    }

    /// As [`Self::dc`], unless no skill has one.
    pub fn known_dc(&self) -> Option<i32> {
        self.tasks
            .iter()
            .any(|task| !task.lacks_dc)
            .then(|| self.dc())
    }

    pub fn dc_of(&self, task: usize) -> i32 {
        self.dc() - self.tasks.get(task).map_or(0, |task| task.easier_by)
    }

    /// What the die must show for each success, the easiest first.
    pub fn faces_needed(&self) -> Vec<i32> {
        let mut faces = Vec::new();
        for (at, task) in self.tasks.iter().enumerate() {
            faces.extend((0..task.successes).map(|_| self.dc_of(at) - task.bonus().unwrap_or(0)));
        }
        faces.sort_unstable();
        faces
    }

    /// Against an adversary, the DC that no discount goes below.
    pub fn least_dc(&self, circle: &Circle) -> Option<i32> {
        let best = self
            .tasks
            .iter()
            .filter_map(|task| Some(task.bonus()? + task.easier_by))
            .max()?;
        circle.commission.as_ref()?.least_dc(best, circle)
    }

    pub fn lacks_a_dc(&self) -> bool {
        self.tasks.iter().any(|task| task.lacks_dc)
    }

    pub fn has_several_dcs(&self) -> bool {
        self.tasks
            .iter()
            .any(|task| task.easier_by != 0 || task.lacks_dc)
    }

    /// For a majority, the checks that are rolled.
    pub fn successes(&self) -> i32 {
        self.tasks.iter().map(|task| task.successes).sum()
    }

    /// How many checks must pass.
    pub fn passes_needed(&self) -> i32 {
        match self.sequence {
            Sequence::Majority => self.successes() / 2 + 1,
            _ => self.successes(),
        }
    }

    /// How many misses fail it: in all for a majority, and otherwise in a row.
    pub fn misses_to_fail(&self) -> i32 {
        match self.sequence {
            Sequence::Majority => self.successes() - self.passes_needed() + 1,
            _ => 2,
        }
    }

    pub fn seconds_at_best(&self) -> i64 {
        self.seconds_per_check * i64::from(self.successes())
    }

    /// How long it is likely to take, where misses make that longer than at best.
    pub fn seconds_with_retries(&self, odds: Odds) -> Option<i64> {
        let average = (self.seconds_per_check as f64 * odds.expected_checks).round() as i64;
        (average > self.seconds_at_best()).then_some(average)
    }

    pub fn order(&self) -> Order {
        match self.sequence {
            Sequence::Free(order) => order,
            _ => Order::Listed,
        }
    }

    /// The task of each check still to come, in listed order, given how many are done with in each task.
    pub fn remaining(&self, done: &[i32]) -> Vec<usize> {
        if let Sequence::Woven { fixed } = self.sequence {
            let better = better(&self.tasks);
            let left = done.iter().sum()..self.successes();
            return left
                .map(|n| if n < fixed { n as usize } else { better })
                .collect();
        }
        let done_in = |task: usize| done.get(task).copied().unwrap_or(0);
        let left = |(i, task): (usize, &Task)| (done_in(i)..task.successes).map(move |_| i);
        self.tasks.iter().enumerate().flat_map(left).collect()
    }

    /// The chance of a task's default roller, when the ledger comes to `dc`.
    pub fn chance(&self, task: usize, dc: i32) -> f64 {
        let chance = |task: &Task| Some(odds::chance(task.bonus()?, dc - task.easier_by));
        self.tasks.get(task).and_then(chance).unwrap_or(0.0)
    }

    fn solve(&self, chance: impl Fn(usize) -> f64) -> Odds {
        let chances: Vec<f64> = self.remaining(&[]).into_iter().map(chance).collect();
        match self.sequence {
            Sequence::Majority => odds::majority(&chances, self.successes() - self.passes_needed()),
            _ => odds::odds(&chances, self.order(), false),
        }
    }

    /// `None` with no leader, or a DC missing.
    pub fn odds_at(&self, dc: i32) -> Option<Odds> {
        if self.tasks.first()?.bonus().is_none() || self.lacks_a_dc() {
            return None;
        }
        Some(self.solve(|task| self.chance(task, dc)))
    }

    /// The odds for a leader with one bonus on every check.
    pub fn odds_with(&self, bonus: i32) -> Odds {
        let dc = self.dc();
        self.solve(|task| odds::chance(bonus, dc - self.tasks[task].easier_by))
    }

    /// The least such bonus that reaches a chance of success.
    pub fn bonus_for(&self, chance: f64) -> i32 {
        let sure = self.dc() - 1;
        let spread = self
            .tasks
            .iter()
            .map(|task| task.easier_by)
            .max()
            .unwrap_or(0);
        let bonuses: Vec<i32> = (sure - 19 - spread..sure).collect();
        let short = bonuses.partition_point(|bonus| !self.odds_with(*bonus).reach(chance));
        bonuses.get(short).copied().unwrap_or(sure)
    }

    /// Makes every later check harder for so many rounds of pause.
    pub fn pause(&mut self, rounds: i32) {
        if let Some(pausing) = self.pausing
            && rounds > 0
        {
            self.ledger.add(
                Topic::Unpriced,
                format!("Paused for {}", count(rounds, "round")),
                rounds
                    .saturating_mul(pausing.dc_per_round)
                    .min(MAX_PAUSE_DC),
            );
        }
    }
}

/// The task with the better bonus; on a tie, understanding.
pub fn better(tasks: &[Task]) -> usize {
    usize::from(
        matches!(tasks, [understanding, shaping] if shaping.bonus() > understanding.bonus()),
    )
}
