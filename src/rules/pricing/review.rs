//! Holds a ritual and its circle against the rules. Nothing found here ever changes a number.

use super::Price;
use crate::rules::core::rule_note::{Problem, RuleNotes, Topic, Warning};
use crate::rules::core::skill;
use crate::rules::core::time::Moment;
use crate::rules::core::words::{count, thousands};
use crate::rules::design::Timing;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::character::Character;
use crate::rules::party::circle::{Circle, Member};
use crate::rules::spell::ladder::Duration;

/// A ritual and its circle, priced and ready to be reviewed.
pub struct Case<'a> {
    pub ritual: &'a Ritual,
    pub circle: &'a Circle<'a>,
    pub price: &'a Price,
    pub context: RulesContext<'a>,
}

/// What can be wrong with a design whose DC is a sum. Under a printed DC no row earns anything.
pub fn design(case: &Case, found: &mut RuleNotes) {
    if case.ritual.design.printed_dc.is_none() {
        sums(case.ritual, case.context, found);
        discounts(case.ritual, case.context, found);
    }
}

/// What can be wrong with a circle that rolls skill checks.
pub fn circle(case: &Case, found: &mut RuleNotes) {
    helpers(case.ritual, case.circle, found);
    untrained(case, found);
    other_editions(case, found);
}

fn other_editions(case: &Case, found: &mut RuleNotes) {
    for task in case.price.checks().iter().flat_map(|checks| &checks.tasks) {
        let skill = task.skill_of(task.roller);
        if let Some(roller) = case
            .circle
            .members()
            .nth(task.roller)
            .and_then(Member::sheet)
            && let Some(own) = roller.stand_in_for(skill)
        {
            found.warn(
                Warning::OtherEdition,
                Topic::Skills,
                format!("{} rolls {own} for {skill}.", roller.name),
            );
        }
    }
}
fn sums(ritual: &Ritual, context: RulesContext, found: &mut RuleNotes) {
    let (design, spell, prices) = (&ritual.design, &ritual.spell, &context.rules.toll);

    if design.toll.points(prices) < prices.least_points {
        let message = format!(
            "It needs at least {} of toll.",
            count(prices.least_points, "point")
        );
        found.problem(Problem::NoToll, Topic::Weariness, message);
    }
    for (topic, what, line, off) in [
        (
            Topic::Range,
            "range",
            &spell.range,
            design.effects.range.is_some() && spell.range_rung().is_none(),
        ),
        (
            Topic::Duration,
            "duration",
            &spell.duration,
            design.effects.duration.is_some() && spell.duration_rung().is_none(),
        ),
    ] {
        if off {
            let line = if line.is_empty() { "none given" } else { line };
            let message =
                format!("Its own {what} ({line}) is on no rung, so the step is priced at 0.");
            found.problem(Problem::OffLadder, topic, message);
        }
    }
    let (listed, due) = (
        ritual
            .skills()
            .iter()
            .map(|skill| skill.successes)
            .sum::<i32>(),
        ritual.successes_due(),
    );
    if listed != due {
        let message = format!(
            "The skills come to {}, and level {} needs {due}.",
            count(listed, "success"),
            ritual.level
        );
        found.problem(Problem::Successes, Topic::Skills, message);
    }
}

fn discounts(ritual: &Ritual, context: RulesContext, found: &mut RuleNotes) {
    let (design, spell) = (&ritual.design, &ritual.spell);

    let (effects, limits) = (&design.effects, &design.limitations);
    let shortened = effects.duration.is_some_and(|to| to < Duration::Permanent);
    if shortened && spell.duration_rung() == Some(Duration::Instantaneous) {
        found.warn(
            Warning::FreeDiscount,
            Topic::Duration,
            "Shortening an instantaneous effect gives up nothing.",
        );
    }
    if limits.timing != Timing::Any && limits.when.is_empty() {
        found.warn(
            Warning::NoOccasion,
            Topic::Timing,
            "Say when that is, or it limits nothing.",
        );
    }
    if effects.area < 0 && !spell.has_area() {
        found.warn(
            Warning::FreeDiscount,
            Topic::Area,
            "It has no area to halve.",
        );
    }
    if limits.helpless_target && spell.is_harmless() {
        found.warn(
            Warning::FreeDiscount,
            Topic::Helpless,
            "Nobody resists it, so a helpless target is no limit.",
        );
    }
    match limits.limited_target_dc {
        Some(dc)
            if dc != context.rules.limitations.limited_target
                && limits.limited_target.is_empty() =>
        {
            found.warn(
                Warning::LimitedTarget,
                Topic::LimitedTarget,
                "No limited target is named, so none counts.",
            );
        }
        Some(dc) if dc > context.rules.limitations.limited_target => {
            found.warn(
                Warning::LimitedTarget,
                Topic::LimitedTarget,
                "A limited target is usually worth more.",
            );
        }
        _ => {}
    }
}

fn helpers(ritual: &Ritual, circle: &Circle, found: &mut RuleNotes) {
    let (manner, present) = (&ritual.design.casting, circle.helper_count());
    if present < manner.min_helpers {
        let message = format!(
            "It needs {}, and has {present}.",
            count(manner.min_helpers, "helper")
        );
        found.problem(Problem::TooFewHelpers, Topic::Helpers, message);
    }
    if let Some(most) = manner.max_helpers.filter(|most| present > *most) {
        let message = format!("It allows {}, and has {present}.", count(most, "helper"));
        found.problem(Problem::TooManyHelpers, Topic::Helpers, message);
    }
}

fn untrained(case: &Case, found: &mut RuleNotes) {
    let (Some(leader), Some(checks)) = (case.circle.leader_sheet(), case.price.checks()) else {
        return;
    };
    for task in checks.tasks.iter().filter(|task| task.untrained) {
        let with =
            skill::key_ability(task.skill_of(0)).map_or("no bonus", |ability| ability.label());
        let message = format!(
            "Nobody lists {}: {} rolls with {with}.",
            task.skill, leader.name
        );
        found.warn(Warning::Untrained, Topic::Skills, message);
    }
}

/// Too little gold or XP, where the party keeps count.
pub fn means(case: &Case, found: &mut RuleNotes) {
    let design = &case.ritual.design;
    if let Some(purse) = case.circle.paying_purse()
        && purse < design.casting.materials_gp
    {
        let (price, purse) = (thousands(design.casting.materials_gp), thousands(purse));
        found.warn(
            Warning::ShortOfGold,
            Topic::Materials,
            format!("The materials cost {price} gp, and the purse has {purse}."),
        );
    }
    if case.circle.lacks_focus() {
        found.warn(
            Warning::NoFocus,
            Topic::Focus,
            format!(
                "The party doesn't own its focus yet, which costs {} gp.",
                thousands(design.casting.focus_gp)
            ),
        );
    }
    if let Some(leader) = case.circle.leader_sheet()
        && let Some(xp) = leader.xp.filter(|xp| *xp < design.toll.xp)
    {
        let message = format!(
            "It costs {} XP, and {} has {}.",
            thousands(design.toll.xp),
            leader.name,
            thousands(xp)
        );
        found.warn(Warning::ShortOfXp, Topic::Leader, message);
    }
}

pub fn fitness(member: &Character, context: RulesContext, found: &mut RuleNotes) {
    if let Some(why) = member.unfit_because(&context.rules.harm) {
        found.problem(
            Problem::Unfit,
            Topic::Leader,
            format!("{} is {why}.", member.name),
        );
    }
}

/// Warns of each target who will have been dead too long by the time that it ends.
pub fn time_since_death(
    ritual: &Ritual,
    circle: &Circle,
    price: &Price,
    now: Moment,
    found: &mut RuleNotes,
) {
    for (name, died) in &circle.dead_targets {
        let does = ritual
            .success()
            .map(|does| does.at(price.levels(ritual.level)));
        if let Some(message) = does.and_then(|does| {
            does.dead_too_long(name, Some(now.since(*died) + price.seconds_at_best()))
        }) {
            found.warn(Warning::DeadTooLong, Topic::Leader, message);
        }
    }
}
