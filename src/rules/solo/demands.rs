//! Holds a ritual to a need in a solo game: it must reach as far as the story asks, and be done in time.

use super::discounts;
use crate::rules::advice::suits;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::time::{MINUTE, Moment, span};
use crate::rules::core::words::{Word, count, only_if, thousands};
use crate::rules::design::Timing;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::house::calendar::Occasion;
use crate::rules::modifiers::Reach;
use crate::rules::party::need::{Demands, Need};
use crate::rules::pricing::Price;
use crate::rules::pricing::review::Case;
use crate::rules::spell::ladder::Duration;
use crate::rules::spell::{aim, measure};

words! {
/// The four things that a need can ask for.
Measure { Range = "range", Duration = "duration", Area = "area", Targets = "targets" } }

impl Measure {
    pub fn demanded(self, demands: &Demands) -> Option<i64> {
        match self {
            Self::Range => demands.range,
            Self::Duration => demands.duration,
            Self::Area => demands.area,
            Self::Targets => demands.targets,
        }
    }

    fn topic(self) -> Topic {
        match self {
            Self::Range => Topic::Range,
            Self::Duration => Topic::Duration,
            Self::Area => Topic::Area,
            Self::Targets => Topic::Targets,
        }
    }

    /// "300 ft. away", "for 8 h", "40 ft. around", "6 targets".
    pub fn words(self, amount: i64) -> String {
        let distance = if amount >= 5280 && amount % 5280 == 0 {
            count(amount / 5280, "mile")
        } else {
            format!("{} ft.", thousands(amount))
        };
        match self {
            Self::Range => format!("{distance} away"),
            Self::Duration => format!("for {}", span(amount.saturating_mul(MINUTE))),
            Self::Area => format!("{distance} around"),
            Self::Targets => count(amount, "target"),
        }
    }

    /// What a ritual comes to, in the units of a need's demands.
    pub fn of(self, ritual: &Ritual, price: &Price, rules: &HouseRules) -> i64 {
        let (spell, effects) = (&ritual.spell, &ritual.design.effects);
        let level = price.levels(ritual.level).caster.unwrap_or(1);
        match self {
            Self::Range => match effects.range.or(spell.range_rung()) {
                Some(rung) => rules.spell.feet(rung, level).unwrap_or(0).into(),
                None => measure::feet(&spell.range, level),
            },
            Self::Duration
                if effects.duration.or(spell.duration_rung()) >= Some(Duration::Permanent) =>
            {
                i64::MAX
            }
            Self::Duration => {
                Reach::of(ritual, price.caster_level, rules)
                    .seconds
                    .unwrap_or(0)
                    / MINUTE
            }
            Self::Area if !spell.has_area() => 0,
            Self::Area => {
                // A cone has no size of its own, and is as long as its range.
                let own = measure::radius(
                    if spell.area.is_empty() {
                        &spell.effect
                    } else {
                        &spell.area
                    },
                    level,
                )
                .unwrap_or_else(|| measure::feet(&spell.range, level).min(120) / 2);
                (own as f64 * 2_f64.powi(effects.area) * f64::from(effects.extra_area + 1)) as i64
            }
            // As many as can stand in it.
            Self::Targets if spell.target.is_empty() && spell.has_area() => {
                (Self::Area.of(ritual, price, rules) / 5)
                    .saturating_pow(2)
                    .saturating_mul(3)
                    .max(1)
            }
            Self::Targets => {
                let line = if spell.target.is_empty() {
                    &spell.effect
                } else {
                    &spell.target
                };
                // Several, with no number, is one for each caster level.
                let own = aim::most(line, Some(level)).unwrap_or(if line.is_empty() {
                    1
                } else {
                    level.into()
                });
                own.max(if effects.multiple_targets {
                    level.into()
                } else {
                    1
                }) + i64::from(effects.extra_targets)
            }
        }
    }
}

/// One thing that a need asks for, and whether a ritual gives it.
pub struct Demand {
    pub measure: Measure,
    pub amount: i64,
    pub is_met: bool,
}

pub fn demands(need: &Need, ritual: &Ritual, price: &Price, rules: &HouseRules) -> Vec<Demand> {
    let demand = |&measure: &Measure| {
        let amount = measure.demanded(&need.demands)?;
        Some(Demand {
            measure,
            amount,
            is_met: measure.of(ritual, price, rules) >= amount,
        })
    };
    Measure::ALL.iter().filter_map(demand).collect()
}

/// Why the ritual would not meet the need even if it worked, each with the row that causes it.
pub fn shortfalls(need: &Need, case: &Case, now: Moment) -> Vec<(Topic, String)> {
    let mut found = Vec::new();
    if case.ritual.level < need.level {
        found.push((
            Topic::Level,
            format!("It must be of level {} or more.", need.level),
        ));
    } else if !need.is_answered_by(case.ritual) {
        found.push((
            Topic::Spell,
            format!("{} would not do it.", case.ritual.spell_name()),
        ));
    }
    for Demand {
        measure, amount, ..
    } in demands(need, case.ritual, case.price, case.context.rules)
        .into_iter()
        .filter(|demand| !demand.is_met)
    {
        found.push((
            measure.topic(),
            format!(
                "It must work {}{}.",
                only_if(measure == Measure::Targets, "on "),
                measure.words(amount).trim_end_matches('.')
            ),
        ));
    }
    found.extend(discounts::unearned(need, case));
    found.extend(wrong_time(need, case, now).map(|why| (Topic::Timing, why)));
    let (needs, circle) = (&case.ritual.design.casting, case.circle);
    if circle
        .paying_purse()
        .is_some_and(|purse| purse < needs.materials_gp + circle.wages())
    {
        found.push((
            Topic::Materials,
            "The purse can't pay for the materials and the wages.".into(),
        ));
    }
    if need.is_the_confrontation() && case.price.checks().is_none() {
        found.push((
            Topic::Level,
            "A channeled ritual can't stand against an adversary.".into(),
        ));
    }
    if circle
        .leader_sheet()
        .is_some_and(|leader| leader.owes_favour)
    {
        found.push((
            Topic::Leader,
            "Someone who came to help will not lead.".into(),
        ));
    }
    if circle.crowd > MOST_HIRED {
        found.push((
            Topic::Helpers,
            format!("There are only {MOST_HIRED} people to be hired."),
        ));
    }
    if circle.lacks_focus() {
        found.push((Topic::Focus, "The focus has to be bought first.".into()));
    }
    found
}

/// An effect of one's own goes by the kind that is needed, since its name and tags are anyone's to choose.
pub fn suitable_skills(need: &Need, ritual: &Ritual, context: RulesContext) -> Vec<String> {
    match context.spells.named(&ritual.spell.name) {
        Some(_) => suits::suitable_skills(ritual, context),
        None => suits::skills_for(need.kind, context),
    }
}

/// The soonest that it could be begun for the need, going by the sky.
pub fn soonest(need: &Need, ritual: &Ritual, now: Moment, rules: &HouseRules) -> Moment {
    let from = need.opens.map_or(now, |opens| opens.max(now));
    rules
        .calendar
        .next_window(&ritual.design.limitations.when, from)
        .and_then(|window| window.opens)
        .unwrap_or(from)
}

fn wrong_time(need: &Need, case: &Case, now: Moment) -> Option<String> {
    let limits = &case.ritual.design.limitations;
    let occasions = Occasion::named_in(&limits.when);
    let is_monthly = occasions
        .iter()
        .any(|occasion| matches!(occasion, Occasion::FullMoon | Occasion::NewMoon));
    let begins = soonest(need, case.ritual, now, case.context.rules);
    match limits.timing {
        Timing::Rare | Timing::VeryRare if occasions.is_empty() => {
            Some("A rare time must be one that the calendar knows, such as the full moon.".into())
        }
        Timing::VeryRare if is_monthly => {
            Some("The moon comes round too often to be a very rare time.".into())
        }
        _ if begins.plus(case.price.seconds_at_best()) <= need.deadline => None,
        _ if begins > need.deadline && !occasions.is_empty() => Some(format!(
            "Its time comes on day {}, which is too late.",
            begins.day()
        )),
        _ => Some("It would not be finished in time.".into()),
    }
}

/// The most helpers that can be hired in a solo game.
pub const MOST_HIRED: i32 = 16;
