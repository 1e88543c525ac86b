//! With no GM to judge a design, each of its discounts must cost something in the story.

use super::demands::{Measure, suitable_skills};
use crate::rules::consequence::disease::Disease;
use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::words::{Word, listing, only_if};
use crate::rules::core::{name, skill};
use crate::rules::design::{Adjustment, Design};

use crate::rules::party::need::Need;
use crate::rules::pricing::danger::{Threat, threat_to_crowd};
use crate::rules::pricing::review::Case;
use crate::rules::spell::ladder::Duration;
use crate::rules::systems::profile::Part;

/// The helpers that it takes to make a target helpless.
pub(super) const HANDS_TO_HOLD: i32 = 4;

/// The discounts that would cost nothing here.
pub(super) fn unearned(need: &Need, case: &Case) -> Vec<(Topic, String)> {
    let (ritual, rules) = (case.ritual, case.context.rules);
    let Design {
        effects,
        limitations: limits,
        casting,
        adjustments,
        ..
    } = &ritual.design;
    let lowest = case
        .context
        .spells
        .named(&ritual.spell.name)
        .and_then(|spell| spell.level_choices().first().copied())
        .unwrap_or(0);
    let is_shortened = effects
        .duration
        .zip(ritual.spell.duration_rung())
        .is_some_and(|(to, own)| to < own);
    let is_nearer = effects
        .range
        .zip(ritual.spell.range_rung())
        .is_some_and(|(to, own)| to < own);
    let is_instant = ritual.spell.duration_rung() == Some(Duration::Instantaneous);
    let is_limited = !limits.limited_target.is_empty();
    let instead = only_if(
        !need.traits.is_empty(),
        format!(" A limit to {} would.", listing(&need.traits, " or ")),
    );
    let traits = format!(
        "It works only on {}, which won't do here.{instead}",
        limits.limited_target
    );
    let is_a_ruling = |own: &Adjustment| {
        own.dc < 0
            && !rules
                .modifiers
                .iter()
                .any(|modifier| name::same(&modifier.label, &own.label))
    };
    let listed = case.context.spells.named(&ritual.spell.name);
    let is_retyped = listed.is_some_and(|own| {
        [
            (&own.range, &ritual.spell.range),
            (&own.duration, &ritual.spell.duration),
            (&own.area, &ritual.spell.area),
            (&own.target, &ritual.spell.target),
            (&own.effect, &ritual.spell.effect),
            (&own.save, &ritual.spell.save),
            (&own.school, &ritual.spell.school),
        ]
        .iter()
        .any(|(own, typed)| own != typed)
    });
    let is_own_design = case
        .circle
        .commission
        .as_ref()
        .is_some_and(|job| job.is_new_design);
    let suitable = if is_own_design && ritual.system().has(Part::Skills) {
        suitable_skills(need, ritual, case.context)
    } else {
        Vec::new()
    };
    let unsuitable = ritual.skill_names().find(|skill| {
        !suitable.is_empty() && !suitable.iter().any(|own| name::same_skill(own, skill))
    });
    // An effect of one's own has whatever reach is typed, so it pays a level for each demand.
    let demanded = Measure::ALL
        .iter()
        .filter(|measure| measure.demanded(&need.demands).is_some())
        .count();
    let own_level = (need.own_level + demanded as i32).min(MAX_LEVEL);
    let disease = &ritual.design.toll.disease;
    let is_harmless = Disease::named(disease, &rules.diseases).is_none()
        || case
            .circle
            .leader_sheet()
            .is_some_and(|own| name::listed(&own.harm.diseases, disease));
    let faults = [
        (
            is_own_design
                && threat_to_crowd(ritual, case.circle, case.price, &rules.harm)
                    == Some(Threat::WillKill),
            Topic::Helpers,
            "Nobody will be hired for a toll that is sure to kill them.".into(),
        ),
        (
            is_own_design && !disease.is_empty() && is_harmless,
            Topic::Disease,
            "A disease counts only if the rules know it, and you don't have it already.".into(),
        ),
        (
            is_own_design && listed.is_none() && ritual.level < own_level,
            Topic::Level,
            format!("An effect of your own must be of level {own_level} to do this."),
        ),
        (
            is_own_design && (ritual.is_printed() || !ritual.system().can_be_invented()),
            Topic::Printed,
            "What comes out of a book can't be made up in a season.".into(),
        ),
        (
            is_retyped && is_own_design,
            Topic::Spell,
            format!(
                "{} must keep its own facts. Use the Effects rows.",
                ritual.spell.name
            ),
        ),
        (
            unsuitable.is_some(),
            Topic::Rarity,
            format!(
                "{} does not suit it. Try {}.",
                unsuitable.unwrap_or_default(),
                listing(suitable.iter().take(3), " or ")
            ),
        ),
        (
            ritual.level < lowest,
            Topic::Level,
            format!("{} is of level {lowest} at the least.", ritual.spell.name),
        ),
        (
            is_shortened && (need.demands.duration.is_none() || is_instant),
            Topic::Duration,
            "It must last as long as the plain spell does.".into(),
        ),
        (
            is_own_design && is_nearer && need.demands.range.is_none(),
            Topic::Range,
            "It must reach as far as the plain spell does.".into(),
        ),
        (
            effects.area < 0 && need.demands.area.is_none(),
            Topic::Area,
            "It must be as wide as the plain spell is.".into(),
        ),
        (
            limits.helpless_target && !need.helpless,
            Topic::Helpless,
            "This story has no target who can be made helpless.".into(),
        ),
        (
            limits.helpless_target && is_own_design && case.circle.helper_count() < HANDS_TO_HOLD,
            Topic::Helpless,
            format!("It takes {HANDS_TO_HOLD} helpers to hold the target down."),
        ),
        (
            is_limited && !name::listed(&need.traits, &limits.limited_target),
            Topic::LimitedTarget,
            traits,
        ),
        (
            is_limited
                && limits
                    .limited_target_dc
                    .is_some_and(|dc| dc < ritual.prices(rules).limitations.limited_target),
            Topic::LimitedTarget,
            "A limited target is worth no more than usual.".into(),
        ),
        (
            casting
                .skills
                .iter()
                .any(|own| own.rarity() > skill::usual_rarity(&own.name)),
            Topic::Rarity,
            "You can't count a skill as rarer than it usually is.".into(),
        ),
        (
            adjustments.iter().any(is_a_ruling),
            Topic::Printed,
            "There is no GM here to lower the DC.".into(),
        ),
    ];
    faults
        .into_iter()
        .filter(|fault| fault.0)
        .map(|(_, topic, words)| (topic, words))
        .collect()
}
