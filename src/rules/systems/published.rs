//! What the two systems that come out of books share: a DC for each skill as it is printed, or one from the book's tables.

use super::profile::{Profile, Tunable};
use crate::rules::consequence::Hits;
use crate::rules::core::limits::{MAX_LEVEL, MAX_SMALL};
use crate::rules::core::rule_note::{BadValue, Problem, RuleNotes, Topic, Warning};
use crate::rules::core::words::{count, join};
use crate::rules::design::ritual::{Book, Ritual, Usual};
use crate::rules::design::{Design, PricedBy, SkillNeed};
use crate::rules::house::HouseRules;
use crate::rules::house::books::Prices;
use crate::rules::modifiers::effects::EFFECTS;
use crate::rules::modifiers::limitations::LIMITATIONS;
use crate::rules::modifiers::manner::{FOCUS, MATERIALS};
use crate::rules::party::circle::Circle;
use crate::rules::pricing::checks::{Checks, Pausing, Sequence, Task};
use crate::rules::pricing::ledger::Ledger;
use crate::rules::pricing::review::{self, Case};
use crate::rules::systems::profile::Terms;

impl Profile {
    pub(super) const PUBLISHED: Self = Self {
        level_help: "It sets the caster level and the save, and by the tables the number of checks.",
        tuning: Tunable::Levers,
        stop_reasons: &[('a', "Abandoned")],
        inventions: &[],
        ..Self::RITUAL
    };
}

/// Where no level is printed, it is the number of successes.
pub(super) fn usual(design: &Design, hits: Hits, book: Book) -> Usual {
    let successes: i32 = design
        .casting
        .skills
        .iter()
        .map(|need| need.successes)
        .sum();
    Usual {
        level: (design.priced_by == PricedBy::Print).then_some(successes.min(MAX_LEVEL)),
        leader_pays_alone: true,
        hits,
        book: Some(book),
    }
}

pub(super) fn check(design: &Design) -> Result<(), BadValue> {
    if design.priced_by == PricedBy::Tables
        && let Some(at) = design
            .casting
            .skills
            .iter()
            .position(|need| need.dc.is_some())
    {
        return Err(BadValue::at(
            format!("casting.skills.{at}.dc"),
            "with `priced_by = \"tables\"` the tables give the DC: take `dc` out, or price it by \"print\"",
        ));
    }
    super::ritual::check_successes(design)
}

/// The lines that both books price, after each one's own.
pub(super) fn add_shared_lines(
    ledger: &mut Ledger,
    ritual: &Ritual,
    prices: &Prices,
    shared_toll: i32,
) {
    let design = &ritual.design;
    for modifiers in [EFFECTS, LIMITATIONS, &[MATERIALS, FOCUS]] {
        ledger.add_modifiers(modifiers, ritual, prices);
    }
    ledger.add_toll(ritual, &prices.toll);
    if !ritual.leader_pays_alone
        && design.casting.max_helpers != Some(0)
        && design.toll.of_helpers().points(&prices.toll) > 0
    {
        ledger.add(Topic::SharedToll, "The helpers pay a toll too", shared_toll);
    }
}

/// How far the changes since `old` would move a printed ritual's DCs by its book's tables, less how far they have been moved.
pub fn dcs_to_move(old: &Ritual, new: &Ritual, rules: &HouseRules) -> Option<i32> {
    let by_tables = |ritual: &Ritual| {
        Some(
            ritual
                .system()
                .rules()
                .by_its_tables(ritual, rules)?
                .total(),
        )
    };
    let printed = |ritual: &Ritual| {
        ritual
            .design
            .casting
            .skills
            .iter()
            .filter_map(|need| need.dc)
            .max()
    };
    let change = by_tables(new)? - by_tables(old)?;
    let moved = printed(new)? - printed(old)?;
    (old.system() == new.system() && change != 0 && change != moved).then_some(change - moved)
}

impl Design {
    pub fn move_printed_dcs(&mut self, by: i32) {
        for dc in self
            .casting
            .skills
            .iter_mut()
            .filter_map(|need| need.dc.as_mut())
        {
            *dc = (*dc + by).clamp(-MAX_SMALL, MAX_SMALL);
        }
    }

    /// With `Some`, every skill gets that DC as if it were printed. With `None`, the tables price it.
    pub fn print_dc(&mut self, dc: Option<i32>, level: i32) {
        self.priced_by = if dc.is_some() {
            PricedBy::Print
        } else {
            PricedBy::Tables
        };
        self.spell.level = Some(level);
        self.edit_skills(level, |skills| {
            skills
                .iter_mut()
                .for_each(|need| need.dc = dc.map(|dc| dc.clamp(-MAX_SMALL, MAX_SMALL)))
        });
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
    let by_tables = |rules: &HouseRules| {
        ritual
            .system()
            .rules()
            .by_its_tables(ritual, rules)
            .unwrap_or_default()
    };
    let mut ledger = if ritual.has_printed_skills() {
        Ledger::default()
    } else {
        Ledger::under(rules, by_tables)
    };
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
        task.lacks_dc = need.dc.is_none() && ritual.has_printed_skills();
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
    Checks {
        ledger,
        seconds_per_check: ritual.seconds_per_check(&ritual.prices(rules), rules),
        sequence,
        tasks: needs.iter().map(task).collect(),
        pausing: Some(pausing),
        con_when_exhausted: 0,
    }
}

/// Each member's bonus in whichever of the skills is their best, and whether their sheet lists it.
fn better_skills(need: &SkillNeed, circle: &Circle, rules: &HouseRules) -> (Task, Vec<bool>) {
    let mut task = Task {
        skill: need.label(),
        successes: need.successes,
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
    if !case.ritual.has_printed_skills() {
        let (checks, due) = (
            case.ritual
                .skills()
                .iter()
                .map(|need| need.successes)
                .sum::<i32>(),
            case.ritual.successes_due(),
        );
        if checks != due {
            found.warn(
                Warning::AgainstTheBook,
                Topic::Skills,
                format!(
                    "It has {}, and the book asks for {due}: one for each level.",
                    count(checks, "check")
                ),
            );
        }
    } else if needs.is_empty() {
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

impl Terms {
    /// In both books the backlash is what a casting costs, whether or not it fails.
    pub const PUBLISHED: Self = Self {
        toll: "backlash",
        failure: "failure",
        a_failure: "failure",
        ..Self::RITUAL
    };
}
