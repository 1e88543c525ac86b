//! What a ritual asks of a circle, and what comes of it.

use serde::{Deserialize, Serialize};

use super::channeled::Channel;
use super::circle::Circle;
use super::design::SkillNeed;
use super::house::HouseRules;
use super::ladder::{self, Duration, Range};
use super::ledger::{Ledger, area_factor};
use super::odds::{self, Odds, Order};
use super::ritual::Ritual;
use super::standing::Standing;
use super::system::System;
use super::time::span;
use super::{Lore, count, thousands, weaving};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Price {
    pub standing: Standing,
    pub caster_level: Option<i32>,
    pub save_dc: Option<i32>,
    pub method: Method,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// A ritual, mundane work or weaving.
    Checks(Checks),
    Channel(Channel),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checks {
    pub ledger: Ledger,
    pub seconds_per_check: i64,
    pub sequence: Sequence,
    pub tasks: Vec<Task>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sequence {
    Free(Order),
    /// The first `fixed` successes follow the tasks' order; after that any task will do.
    Woven {
        fixed: i32,
    },
}

/// The successes needed in one skill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
        for (i, member) in circle.members().filter(|_| circle.leader.is_some()).enumerate() {
            let bonus = member.bonus(skill, &rules.harm);
            if bonus.listed && best.is_none_or(|best: usize| bonus.value > bonuses[best]) {
                best = Some(i);
            }
            bonuses.push(bonus.value);
        }
        let untrained = best.is_none() && !bonuses.is_empty();
        Self { skill: skill.to_owned(), successes, roller: best.unwrap_or(0), untrained, bonuses }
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
                let left = |(i, task): (usize, &Task)| (passed_in(i)..task.successes).map(move |_| i);
                self.tasks.iter().enumerate().flat_map(left).collect()
            }
            Sequence::Woven { fixed } => {
                let better = weaving::better(&self.tasks);
                let done = passed.iter().sum();
                (done..self.successes()).map(|n| if n < fixed { n as usize } else { better }).collect()
            }
        }
    }

    pub fn chance(&self, task: usize, dc: i32) -> f64 {
        self.tasks.get(task).and_then(Task::bonus).map_or(0.0, |bonus| odds::chance(bonus, dc))
    }

    /// `None` with no leader.
    pub fn odds_at(&self, dc: i32) -> Option<Odds> {
        self.tasks.first()?.bonus()?;
        let chances: Vec<f64> = self.remaining(&[]).into_iter().map(|task| self.chance(task, dc)).collect();
        Some(odds::odds(&chances, self.order(), false))
    }

    /// The odds for a leader with one bonus on every check.
    pub fn odds_with(&self, bonus: i32) -> Odds {
        odds::odds(&vec![odds::chance(bonus, self.dc()); self.successes() as usize], Order::Listed, false)
    }

    /// The least such bonus that reaches a chance of success.
    pub fn bonus_for(&self, chance: f64) -> i32 {
        let sure = self.dc() - 1;
        (sure - 19..sure).find(|bonus| self.odds_with(*bonus).reach(chance)).unwrap_or(sure)
    }
}

/// What the spell does once it is cast.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    pub range: String,
    pub duration: String,
    pub area: String,
    pub targets: String,
    /// How long it runs, where that can be worked out.
    pub seconds: Option<i64>,
    pub permanent: bool,
}

impl Price {
    pub fn of(ritual: &Ritual, circle: &Circle, lore: Lore) -> Self {
        let (rules, system, level) = (lore.rules, ritual.system(), ritual.level);
        let sheet = circle.leader_sheet();
        let standing = circle.standing.unwrap_or_else(|| match sheet {
            None => Standing::Mastered,
            Some(leader) if system == System::Weaving => weaving::fit(ritual, leader).standing,
            Some(leader) => leader.standing(ritual, lore),
        });
        let modifier = sheet.map(|leader| leader.casting_modifier(&rules.harm));
        let save = |modifier: i32| rules.spell.save_dc + level + modifier;
        let (caster_level, save_dc) = match system {
            System::Mundane => (None, None),
            System::Ritual => (
                Some((rules.spell.caster_level_per_level * level).max(1)),
                Some(save(modifier.unwrap_or(0).max(level / 2))),
            ),
            System::Weaving | System::Channeled => {
                (sheet.map(|leader| leader.present_caster_level(&rules.harm)), modifier.map(save))
            }
        };
        let method = match system {
            System::Channeled => Method::Channel(Channel::of(ritual, circle, rules)),
            _ => Method::Checks(checks(ritual, circle, standing, rules)),
        };
        Self { standing, caster_level, save_dc, method }
    }

    pub fn checks(&self) -> Option<&Checks> {
        match &self.method {
            Method::Checks(checks) => Some(checks),
            Method::Channel(_) => None,
        }
    }

    pub fn channel(&self) -> Option<&Channel> {
        match &self.method {
            Method::Checks(_) => None,
            Method::Channel(channel) => Some(channel),
        }
    }

    pub fn ledger(&self) -> &Ledger {
        match &self.method {
            Method::Checks(checks) => &checks.ledger,
            Method::Channel(channel) => &channel.ledger,
        }
    }

    /// `None` with no leader.
    pub fn odds(&self) -> Option<Odds> {
        match &self.method {
            Method::Checks(checks) => checks.odds_at(checks.dc()),
            Method::Channel(channel) => channel.odds_through(channel.distraction),
        }
    }

    /// The aura's caster level, for a channeled ritual.
    pub fn aura(&self, ritual: &Ritual) -> Option<i32> {
        self.caster_level.map(|level| (level - ritual.design.effects.aura_reduction).max(0))
    }

    pub fn reach(&self, ritual: &Ritual, rules: &HouseRules) -> Reach {
        let (spell, effects) = (&ritual.spell, &ritual.design.effects);
        let stepped = effects.range.filter(|to| spell.range_rung() != Some(*to));
        let rung = stepped.or(spell.range_rung());
        let range = match (rung, rung.zip(self.caster_level).and_then(|(r, cl)| r.feet(cl, &rules.spell))) {
            (Some(rung), Some(feet)) => format!("{rung}, {} ft.", thousands(feet)),
            (Some(rung), None) if stepped.is_some() || rung != Range::Touch => rung.to_string(),
            _ => spell.range.to_lowercase(),
        };
        let (duration, seconds) = self.duration(ritual);
        let factor = match (effects.area, effects.extra_area) {
            (0, 0) => String::new(),
            (0, extra) => format!(" ×{}", extra + 1),
            (doublings, _) => format!(" {}", area_factor(doublings)),
        };
        let area = if spell.area.is_empty() { &spell.effect } else { &spell.area };
        let more = match (effects.multiple_targets, effects.extra_targets) {
            (true, _) => "several".to_owned(),
            (_, 0) => String::new(),
            (_, extra) => count(extra, "more target"),
        };
        let targets = match (spell.target.as_str(), more.as_str()) {
            (only, "") | ("", only) => only.to_owned(),
            (target, more) if effects.multiple_targets => format!("{more} (normally: {target})"),
            (target, more) => format!("{target}, and {more}"),
        };
        let permanent = effects.duration.or(spell.duration_rung()) == Some(Duration::Permanent);
        Reach {
            range,
            duration,
            area: format!("{area}{factor}").trim().to_owned(),
            targets,
            seconds,
            permanent,
        }
    }

    fn duration(&self, ritual: &Ritual) -> (String, Option<i64>) {
        let (spell, effects) = (&ritual.spell, &ritual.design.effects);
        let (line, seconds) = match effects.duration.filter(|to| spell.duration_rung() != Some(*to)) {
            Some(rung) => (rung.to_string(), self.caster_level.and_then(|level| rung.seconds(level))),
            None => {
                (spell.duration.to_lowercase(), ladder::stated_seconds(&spell.duration, self.caster_level))
            }
        };
        let times = effects.extra_duration + 1;
        let seconds = seconds.map(|seconds| seconds.saturating_mul(times.into()));
        let words = match seconds {
            Some(seconds) if line.starts_with("concentration") => {
                let link = if line.contains('+') { " +" } else { ", up to" };
                format!("concentration{link} {}", span(seconds))
            }
            Some(seconds) if line.contains("until") => format!("up to {}", span(seconds)),
            Some(seconds) => span(seconds),
            None if times > 1 => format!("{} ×{times}", line.replace("(d)", "(D)")),
            None => line.replace("(d)", "(D)"),
        };
        (words, seconds)
    }
}

fn checks(ritual: &Ritual, circle: &Circle, standing: Standing, rules: &HouseRules) -> Checks {
    let ledger = Ledger::of_dc(ritual, circle.helper_count(), standing, rules);
    if ritual.system() == System::Weaving {
        let (sequence, tasks) = weaving::tasks(ritual, circle, standing, rules);
        return Checks { ledger, seconds_per_check: rules.weaving.check_seconds.into(), sequence, tasks };
    }
    let assign = |need: &SkillNeed| Task::assign(&need.name, need.successes, circle, rules);
    let slow = ritual.design.casting.hour_per_check;
    Checks {
        ledger,
        seconds_per_check: if slow { rules.casting.slow_check_seconds } else { rules.casting.check_seconds }
            .into(),
        sequence: Sequence::Free(circle.order.unwrap_or(rules.casting.order)),
        tasks: match ritual.design.casting.skills.as_slice() {
            [] => ritual.skills().iter().map(assign).collect(),
            listed => listed.iter().map(assign).collect(),
        },
    }
}
