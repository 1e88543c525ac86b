//! Holds a ritual and its circle against the rules. Nothing found here ever changes a number.

use super::character::Character;
use super::circle::Circle;
use super::finding::{Findings, Problem, Warning};
use super::ladder::Duration;
use super::ledger::Topic;
use super::odds::Odds;
use super::price::{Price, Reach};
use super::ritual::Ritual;
use super::standing::Standing;
use super::system::System;
use super::time::{Moment, span};
use super::toll::Fate;
use super::{Lore, channeled, count, danger, join, name, skill, weaving};

/// All that there is to say about a ritual in the hands of a circle.
pub struct Assessment {
    pub price: Price,
    pub odds: Option<Odds>,
    pub reach: Reach,
    pub findings: Findings,
}

impl Assessment {
    pub fn of(ritual: &Ritual, circle: &Circle, lore: Lore) -> Self {
        let price = Price::of(ritual, circle, lore);
        let mut found = Findings::default();
        if ritual.system() == System::Channeled {
            channeled::review(ritual, circle, price.standing, lore.rules, &mut found);
        } else {
            sums(ritual, lore, &mut found);
            discounts(ritual, lore, &mut found);
            mundane_toll(ritual, &mut found);
            helpers(ritual, circle, &mut found);
            leader(ritual, circle, &price, lore, &mut found);
        }
        if ritual.system() == System::Weaving {
            weaving::review(ritual, circle, price.standing, lore.rules, &mut found);
        }
        variant(ritual, lore, &mut found);
        circle.sheets().for_each(|member| fitness(member, lore, &mut found));
        danger::review(ritual, circle, &price, &lore.rules.harm, &mut found);
        Self { odds: price.odds(), reach: price.reach(ritual, lore.rules), price, findings: found }
    }

    /// Also warns if the sky is wrong for it.
    pub fn at(ritual: &Ritual, circle: &Circle, now: Moment, lore: Lore) -> Self {
        let mut assessment = Self::of(ritual, circle, lore);
        if let Some(window) = lore.rules.calendar.next_window(&ritual.design.limitations.when, now)
            && let Some(opens) = window.opens
        {
            let message = format!(
                "It is not the {} until day {}, in {}.",
                window.occasion,
                opens.day(),
                span(opens.since(now))
            );
            assessment.findings.warn(Warning::WrongTime, Topic::Timing, message);
        }
        assessment
    }
}

/// The problems that a printed DC is excused.
fn sums(ritual: &Ritual, lore: Lore, found: &mut Findings) {
    let (design, spell, prices) = (&ritual.design, &ritual.spell, &lore.rules.toll);
    if design.printed_dc.is_some() {
        return;
    }
    if design.toll.points(prices) < prices.least_points {
        let message = format!("It needs at least {} of toll.", count(prices.least_points, "point"));
        found.problem(Problem::NoToll, Topic::Weariness, message);
    }
    for (topic, what, line, off) in [
        (Topic::Range, "range", &spell.range, design.effects.range.is_some() && spell.range_rung().is_none()),
        (
            Topic::Duration,
            "duration",
            &spell.duration,
            design.effects.duration.is_some() && spell.duration_rung().is_none(),
        ),
    ] {
        if off {
            let line = if line.is_empty() { "none given" } else { line };
            let message = format!("Its own {what} ({line}) is on no rung, so the step is priced at 0.");
            found.problem(Problem::OffLadder, topic, message);
        }
    }
    let (listed, due) =
        (ritual.skills().iter().map(|skill| skill.successes).sum::<i32>(), ritual.successes_due());
    if listed != due {
        let message = format!(
            "The skills come to {}, and level {} needs {due}.",
            count(listed, "success"),
            ritual.level
        );
        found.problem(Problem::Successes, Topic::Skills, message);
    }
}

/// Under a printed DC no row earns anything, so there is nothing to warn of.
fn discounts(ritual: &Ritual, lore: Lore, found: &mut Findings) {
    let (design, spell) = (&ritual.design, &ritual.spell);
    if design.printed_dc.is_some() {
        return;
    }
    let (effects, limits) = (&design.effects, &design.limitations);
    let shortened = effects.duration.is_some_and(|to| to < Duration::Permanent);
    if shortened && spell.duration_rung() == Some(Duration::Instantaneous) {
        found.warn(
            Warning::FreeDiscount,
            Topic::Duration,
            "Shortening an instantaneous effect gives up nothing.",
        );
    }
    if effects.area < 0 && !spell.has_area() {
        found.warn(Warning::FreeDiscount, Topic::Area, "It has no area to halve.");
    }
    if limits.helpless_target && spell.is_harmless() {
        found.warn(
            Warning::FreeDiscount,
            Topic::Helpless,
            "Nobody resists it, so a helpless target is no limit.",
        );
    }
    match limits.limited_target_dc {
        Some(dc) if dc != lore.rules.limitations.limited_target && limits.limited_target.is_empty() => {
            found.warn(
                Warning::LimitedTarget,
                Topic::LimitedTarget,
                "No limited target is named, so none counts.",
            );
        }
        Some(dc) if dc > lore.rules.limitations.limited_target => {
            found.warn(
                Warning::LimitedTarget,
                Topic::LimitedTarget,
                "A limited target is usually worth more.",
            );
        }
        _ => {}
    }
}

fn mundane_toll(ritual: &Ritual, found: &mut Findings) {
    let design = &ritual.design;
    if design.system == System::Mundane {
        let harsh = [
            (Topic::NegativeLevels, design.toll.negative_levels > 0),
            (Topic::Fate, design.toll.fate == Some(Fate::Dead)),
        ];
        for (topic, _) in harsh.into_iter().filter(|harsh| harsh.1) {
            found.warn(Warning::MundaneToll, topic, "That toll is more than a mundane work should take.");
        }
    }
}

fn helpers(ritual: &Ritual, circle: &Circle, found: &mut Findings) {
    let (manner, present) = (&ritual.design.casting, circle.helper_count());
    if present < manner.min_helpers {
        let message = format!("It needs {}, and has {present}.", count(manner.min_helpers, "helper"));
        found.problem(Problem::TooFewHelpers, Topic::Helpers, message);
    }
    if let Some(most) = manner.max_helpers.filter(|most| present > *most) {
        let message = format!("It allows {}, and has {present}.", count(most, "helper"));
        found.problem(Problem::TooManyHelpers, Topic::Helpers, message);
    }
}

fn leader(ritual: &Ritual, circle: &Circle, price: &Price, lore: Lore, found: &mut Findings) {
    let Some(leader) = circle.leader_sheet() else { return };
    let who = &leader.name;
    for task in price.checks().iter().flat_map(|checks| &checks.tasks).filter(|task| task.untrained) {
        let with = skill::key_ability(&task.skill).map_or("no bonus", |ability| ability.label());
        found.warn(
            Warning::Untrained,
            Topic::Skills,
            format!("Nobody lists {}: {who} rolls with {with}.", task.skill),
        );
    }
    if ritual.system().lists_skills() && circle.standing.is_none() && price.standing == Standing::Mastered {
        let (used, slots) = (leader.slot_holders(lore).len() as i32, leader.slots(&lore.rules.study));
        if used > slots {
            let message = format!("{who} has mastered {used}, with feats for {}.", count(slots, "slot"));
            found.warn(Warning::Mastery, Topic::Leader, message);
        }
    }
}

pub fn fitness(member: &Character, lore: Lore, found: &mut Findings) {
    let health = member.health(&lore.rules.harm);
    if !health.can_take_part() {
        found.problem(Problem::Unfit, Topic::Leader, format!("{} is {health}.", member.name));
    }
}

pub fn variant(ritual: &Ritual, lore: Lore, found: &mut Findings) {
    let parent_name = &ritual.design.variant_of;
    if parent_name.is_empty() {
        return;
    }
    let Some(parent) = lore.rituals.named(parent_name) else {
        return found.warn(
            Warning::MissingParent,
            Topic::Variant,
            format!("{parent_name} is not in the library."),
        );
    };
    let (own, inherited) = (&ritual.design.limitations, &parent.design.limitations);
    let worth = |dc: Option<i32>| dc.unwrap_or(lore.rules.limitations.limited_target);
    let mut changed = Vec::new();
    let unnamed_differ = ritual.spell.name.is_empty() && ritual.level != parent.level;
    if !name::same(&ritual.spell.name, &parent.spell.name) || unnamed_differ {
        changed.push(ritual.system().terms().spell);
    }
    if !name::same(&own.limited_target, &inherited.limited_target)
        || (!own.limited_target.is_empty()
            && worth(own.limited_target_dc) != worth(inherited.limited_target_dc))
    {
        changed.push("limited target");
    }
    if !changed.is_empty() {
        found.problem(
            Problem::Variant,
            Topic::Variant,
            format!("A variant keeps the {} of {}.", join(changed), parent.name()),
        );
    }
}
