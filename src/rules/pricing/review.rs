//! Holds a ritual and its circle against the rules. Nothing found here ever changes a number.

use super::Price;
use crate::rules::core::rule_note::{Problem, RuleNotes, Topic, Warning};
use crate::rules::core::skill;
use crate::rules::core::time::Moment;
use crate::rules::core::words::{count, thousands};
use crate::rules::design::Timing;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::modifiers::{self, Reach};
use crate::rules::party::character::Character;
use crate::rules::party::circle::{Circle, Member};
use crate::rules::party::target::Aim;
use crate::rules::spell::gloss::spoken;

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
    let (limits, prices) = (&ritual.design.limitations, context.rules.prices());
    for modifier in modifiers::all() {
        if (modifier.price)(ritual, &prices).is_some_and(|line| line.1 < 0)
            && let Some(why) = (modifier.idle)(ritual)
        {
            found.warn(Warning::FreeDiscount, modifier.row.topic, why);
        }
    }
    if limits.timing != Timing::Any && limits.when.is_empty() {
        found.warn(
            Warning::NoOccasion,
            Topic::Timing,
            "Say when that is, or it limits nothing.",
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

/// More targets than the spell takes in, or anyone but the leader for a personal spell.
pub fn targets(case: &Case, reach: &Reach, found: &mut RuleNotes) {
    let (circle, spell) = (case.circle, spoken(case.ritual.spell_name()));
    let is_the_leader = |own: &Aim| own.sheet.is_some() && own.sheet == circle.leader_sheet();
    let present: i64 = circle.targets.iter().map(|own| own.count).sum();
    if reach.is_personal && !circle.targets.iter().all(is_the_leader) {
        let message = format!("{spell} is personal, so only the leader can be its target.");
        found.problem(Problem::PersonalSpell, Topic::Range, message);
    } else if let Some(most) = reach.most_targets.filter(|most| present > *most) {
        let message = format!("It can have {}, and has {present}.", count(most, "target"));
        found.problem(Problem::TooManyTargets, Topic::Targets, message);
    }
}

/// Warns of each target who will have been dead too long by the time that it ends.
pub fn time_since_death(
    Case {
        ritual,
        circle,
        price,
        ..
    }: &Case,
    now: Moment,
    found: &mut RuleNotes,
) {
    for sheet in circle.targets.iter().filter_map(|own| own.sheet) {
        if let Some((died, does)) = sheet.harm.died.zip(ritual.success())
            && let dead = now.since(died) + price.seconds_at_best()
            && let Some(message) = does
                .at(price.levels(ritual.level))
                .dead_too_long(&sheet.name, Some(dead))
        {
            found.warn(Warning::DeadTooLong, Topic::Leader, message);
        }
    }
}
