//! The tuner's answers in words.

use crate::report::{gold, percent};
use crate::rules::advice::search::Setting;
use crate::rules::advice::stretch::Stretch;
use crate::rules::advice::tuner::Advice;
use crate::rules::core::words::{Word, count, join, listing, only_if, thousands};
use crate::rules::design::Timing;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::numbers::CastingPrices;
use crate::rules::modifiers::{Reach, manner};
use crate::rules::party::circle::Circle;
use crate::rules::pricing::{Price, danger};

/// "500 gp of materials, 4 helpers, 2 points of toll".
pub fn levers(tuning: &Setting, prices: &CastingPrices) -> String {
    let timing = match tuning.timing {
        Timing::Any => "",
        Timing::Rare => "a rare time",
        Timing::VeryRare => "a very rare time",
    };
    let parts = [
        only_if(
            tuning.materials_gp > 0,
            format!("{} of materials", gold(tuning.materials_gp)),
        ),
        only_if(
            tuning.focus_gp > 0,
            format!("a {} focus", gold(tuning.focus_gp)),
        ),
        only_if(tuning.helpers > 0, count(tuning.helpers, "helper")),
        format!("{} of toll", count(tuning.toll_points, "point")),
        only_if(
            tuning.hour_per_check,
            manner::slow_checks(prices.slow_check_seconds).to_lowercase(),
        ),
        timing.into(),
    ];
    listing(parts, ", ")
}

/// The toll that choosing this would set, and what it would do to the crowd.
pub fn toll(
    tuning: &Setting,
    ritual: &Ritual,
    circle: &Circle,
    context: RulesContext,
) -> (String, Option<String>) {
    let (toll, crowd) = (
        tuning.toll(circle, &ritual.prices(context.rules).toll, context.rules),
        tuning.crowd(circle),
    );
    let dropped = danger::crowd_dropped(crowd, &toll, &context.rules.harm);
    (
        toll.words(),
        (dropped > 0).then(|| {
            format!(
                "That toll would drop about {} of the crowd of {}.",
                thousands(dropped),
                thousands(crowd)
            )
        }),
    )
}

/// Why there is no option to list.
pub fn obstacle(advice: &Advice, prices: &CastingPrices) -> Option<String> {
    match advice {
        Advice::Options(_) => None,
        Advice::PrintedDc => Some(
            "A ritual with printed DCs can't be tuned within limits. The suggestions for today still apply.".into(),
        ),
        Advice::NoLeader => {
            Some("The odds depend on who leads. Choose a leader, or give a bonus.".into())
        }
        Advice::OutOfReach { best, caps } => {
            let best = match best {
                Some(best) => format!(
                    "Nothing reaches those odds. The best is {}, with {}.",
                    percent(best.success),
                    levers(best, prices)
                ),
                None => "Nothing fits within the caps and the limits on helpers.".into(),
            };
            Some(match caps.len() {
                0 => format!("{best} No one cap is in the way."),
                1 => format!(
                    "{best} The cap on {} is in the way.",
                    join(caps.iter().map(|cap| cap.word()))
                ),
                _ => {
                    format!(
                        "{best} The caps on {} are in the way.",
                        join(caps.iter().map(|cap| cap.word()))
                    )
                }
            })
        }
    }
}

/// "15 hours, for 3 spell damage each".
pub fn stretched(
    stretch: Stretch,
    ritual: &Ritual,
    circle: &Circle,
    context: RulesContext,
) -> String {
    let (price, effects) = (Price::of(ritual, circle, context), &ritual.design.effects);
    let most = match stretch {
        Stretch::Duration => Reach::of(ritual, price.caster_level, context.rules).duration,
        Stretch::Area => format!("×{}", effects.extra_area + 1),
        Stretch::Targets => format!("{} more", effects.extra_targets),
    };
    format!("{most}, for {} spell damage each", price.ledger().total())
}

pub const NO_STRETCH: &str =
    "Even the plain spell costs more than that. Add assistants, or raise the limit.";
