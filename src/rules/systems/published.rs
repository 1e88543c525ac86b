//! What the two systems that come out of books share: nothing is priced, and each skill has its own DC.

use super::profile::{Profile, Tunable};
use crate::rules::consequence::Hits;
use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::core::rule_note::{Problem, RuleNotes, Topic};
use crate::rules::core::time::MINUTE;
use crate::rules::core::words::join;
use crate::rules::design::ritual::{Ritual, Usual};
use crate::rules::design::{Design, SkillNeed};
use crate::rules::house::HouseRules;
use crate::rules::party::circle::Circle;
use crate::rules::pricing::checks::{Checks, Pausing, Sequence, Task};
use crate::rules::pricing::ledger::Ledger;
use crate::rules::pricing::review::{self, Case};

impl Profile {
    pub(super) const PUBLISHED: Self = Self {
        level_help: "It sets the caster level and the save. The checks are as printed.",
        tuning: Tunable::Nothing,
        stop_reasons: &[('a', "Abandoned")],
        inventions: &[],
        ..Self::RITUAL
    };
}

/// Where no level is printed, it is the number of successes.
pub(super) fn usual(design: &Design, hits: Hits) -> Usual {
    let successes: i32 = design
        .casting
        .skills
        .iter()
        .map(|need| need.successes)
        .sum();
    Usual {
        level: Some(successes.min(MAX_LEVEL)),
        leader_pays_alone: true,
        hits,
    }
}

/// Before the leader's modifier.
pub(super) fn save_dc(ritual: &Ritual, rules: &HouseRules) -> i32 {
    ritual
        .design
        .casting
        .save_dc
        .unwrap_or(rules.spell.save_dc + ritual.level)
}

/// The checks as printed. `finish` adds a system's own bonuses to a task, and bars those who may not roll it.
pub(super) fn checks(
    ritual: &Ritual,
    circle: &Circle,
    sequence: Sequence,
    pausing: Pausing,
    rules: &HouseRules,
    finish: impl Fn(&mut Task),
) -> Checks {
    let needs = ritual.skills();
    let highest = needs.iter().filter_map(|need| need.dc).max();
    let mut ledger = Ledger::default();
    if let Some(dc) = highest {
        let differ = needs.iter().any(|need| need.dc != highest);
        ledger.add(
            Topic::Printed,
            if differ {
                "Highest printed DC"
            } else {
                "Printed DC"
            },
            dc,
        );
    }
    ledger.add_adjustments(ritual, rules);
    let task = |need: &SkillNeed| {
        let (mut task, trained) = better_skills(need, circle, rules);
        task.easier_by = highest
            .zip(need.dc)
            .map_or(0, |(highest, own)| highest - own);
        finish(&mut task);
        let best = task
            .rollers()
            .filter(|member| trained[*member])
            .min_by_key(|member| -task.bonuses[*member]);
        task.roller = best.unwrap_or(0);
        task.untrained = best.is_none() && !trained.is_empty();
        task
    };
    let successes: i64 = needs.iter().map(|need| i64::from(need.successes)).sum();
    let printed = ritual
        .design
        .casting
        .minutes
        .map(|minutes| (i64::from(minutes) * MINUTE / successes.max(1)).max(1));
    Checks {
        ledger,
        seconds_per_check: printed.unwrap_or(rules.casting.check_seconds.into()),
        sequence,
        tasks: needs.iter().map(task).collect(),
        pausing: Some(pausing),
    }
}

/// Each member's bonus in whichever of the skills is their best, and whether their sheet lists it.
fn better_skills(need: &SkillNeed, circle: &Circle, rules: &HouseRules) -> (Task, Vec<bool>) {
    let mut task = Task {
        skill: need.label(),
        successes: need.successes,
        lacks_dc: need.dc.is_none(),
        ..Task::default()
    };
    let mut trained = Vec::new();
    for member in circle.rollers() {
        let bonuses = need
            .names()
            .map(|skill| (skill, circle.bonus(member, skill, &rules.harm)));
        if let Some((skill, bonus)) = bonuses.min_by_key(|(_, bonus)| (-bonus.value, !bonus.listed))
        {
            task.bonuses.push(bonus.value);
            task.chosen
                .extend((!need.or.is_empty()).then(|| skill.clone()));
            trained.push(bonus.listed);
        }
    }
    (task, trained)
}

pub(super) fn review(case: &Case, found: &mut RuleNotes) {
    let needs = &case.ritual.design.casting.skills;
    let lacking = join(
        needs
            .iter()
            .filter(|need| need.dc.is_none())
            .map(SkillNeed::label),
    );
    if needs.is_empty() {
        found.problem(
            Problem::NoDc,
            Topic::Skills,
            "It has no skills, and so no DC.",
        );
    } else if !lacking.is_empty() {
        found.problem(
            Problem::NoDc,
            Topic::Skills,
            format!("No DC is given for {lacking}."),
        );
    }
    review::circle(case, found);
}
