//! Prices a ritual for a circle by its own system, and holds both against the rules.

use super::profile::Strength;
use crate::rules::core::name;
use crate::rules::core::odds::Odds;
use crate::rules::core::rule_note::{Problem, RuleNotes, Topic, Warning};
use crate::rules::core::time::{Moment, span};
use crate::rules::core::words::{join, thousands};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::modifiers::Reach;
use crate::rules::party::Party;
use crate::rules::party::circle::Circle;
use crate::rules::party::health::Health;
use crate::rules::party::lineup::Lineup;
use crate::rules::party::standing::Standing;
use crate::rules::pricing::review::{self, Case};
use crate::rules::pricing::{Method, Price, danger};

impl Price {
    pub fn of(ritual: &Ritual, circle: &Circle, context: RulesContext) -> Self {
        let (system, leader) = (ritual.system().rules(), circle.leader_sheet());
        let standing = match (circle.standing, leader) {
            (Some(ruled), _) => ruled,
            (None, Some(leader)) => system.standing(ritual, leader, context),
            (None, None) => Standing::Mastered,
        };
        let Strength {
            caster_level,
            save_dc,
        } = system.strength(ritual, leader, context.rules);
        let mut method = system.method(ritual, circle, standing, context.rules);
        if let (Some(job), Method::Checks(checks)) = (&circle.commission, &mut method) {
            let prices = ritual.prices(context.rules).toll;
            let excess = job
                .most_toll
                .map_or(0, |most| (ritual.design.toll.points(&prices) - most).max(0));
            for (label, amount) in [
                (format!("Against {}", job.name), job.against),
                ("Bargains that you have made".into(), job.bargained),
                ("Allies in the circle".into(), -job.allies_in(circle)),
                (
                    "Toll beyond what counts".into(),
                    if ritual.is_printed() {
                        0
                    } else {
                        -excess * prices.dc_per_point
                    },
                ),
            ] {
                if amount != 0 {
                    checks.ledger.add(Topic::Adversary, label, amount);
                }
            }
            if let Some(short @ 1..) = checks.least_dc(circle).map(|least| least - checks.dc()) {
                checks
                    .ledger
                    .add(Topic::Adversary, "They match your design", short);
            }
        }
        Self {
            standing,
            caster_level,
            save_dc,
            method,
        }
    }
}

impl Ritual {
    /// Its price with no circle: as mastered, with the helpers that it requires.
    pub fn list_price(&self, context: RulesContext) -> Price {
        Price::of(
            self,
            &Lineup::default().gather_present(self, &Party::default()),
            context,
        )
    }

    /// The DC of its list price, if it has one.
    pub fn list_dc(&self, context: RulesContext) -> Option<i32> {
        self.list_price(context).checks()?.known_dc()
    }
}

/// All that there is to say about a ritual in the hands of a circle.
pub struct Assessment {
    pub price: Price,
    pub odds: Option<Odds>,
    pub reach: Reach,
    pub rule_notes: RuleNotes,
}

impl Assessment {
    pub fn of(ritual: &Ritual, circle: &Circle, context: RulesContext) -> Self {
        let price = Price::of(ritual, circle, context);
        let mut found = RuleNotes::default();
        let case = Case {
            ritual,
            circle,
            price: &price,
            context,
        };
        ritual.system().rules().review(&case, &mut found);
        variant(ritual, context, &mut found);
        review::means(&case, &mut found);
        cheaper_than_spell(ritual, &price, context, &mut found);
        let reach = Reach::of(ritual, price.caster_level, context.rules);
        review::targets(&case, &reach, &mut found);
        for member in circle.sheets() {
            review::fitness(member, context, &mut found);
            if member.health(&context.rules.harm) == Health::Disabled {
                found.warn(
                    Warning::Disabled,
                    Topic::Leader,
                    format!("{} is disabled, at 0 hp.", member.name),
                );
            }
        }
        danger::review(ritual, circle, &price, &context.rules.harm, &mut found);
        Self {
            odds: price.odds(),
            reach,
            price,
            rule_notes: found,
        }
    }

    /// Also warns if the sky is wrong for it, or a target has been dead too long.
    pub fn at(ritual: &Ritual, circle: &Circle, now: Moment, context: RulesContext) -> Self {
        let mut assessment = Self::of(ritual, circle, context);
        let case = Case {
            ritual,
            circle,
            price: &assessment.price,
            context,
        };
        review::time_since_death(&case, now, &mut assessment.rule_notes);
        if let Some(window) = context
            .rules
            .calendar
            .next_window(&ritual.design.limitations.when, now)
            && let Some(opens) = window.opens
        {
            let message = format!(
                "It is not the {} until day {}, in {}.",
                window.occasion,
                opens.day(),
                span(opens.since(now))
            );
            assessment
                .rule_notes
                .warn(Warning::WrongTime, Topic::Timing, message);
        }
        assessment
    }
}

pub fn variant(ritual: &Ritual, context: RulesContext, found: &mut RuleNotes) {
    let parent_name = &ritual.design.variant_of;
    if parent_name.is_empty() {
        return;
    }
    let Some(parent) = context.rituals.named(parent_name) else {
        return found.warn(
            Warning::MissingParent,
            Topic::Variant,
            format!("{parent_name} is not in the library."),
        );
    };
    let (own, inherited) = (&ritual.design.limitations, &parent.design.limitations);
    let worth = |dc: Option<i32>| dc.unwrap_or(context.rules.limitations.limited_target);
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
    if changed.is_empty() && ritual.level != parent.level {
        found.warn(
            Warning::VariantLevel,
            Topic::Variant,
            format!(
                "It is of level {}, and {} is of level {}.",
                ritual.level,
                parent.name(),
                parent.level
            ),
        );
    }
    if !changed.is_empty() {
        found.problem(
            Problem::Variant,
            Topic::Variant,
            format!(
                "A variant keeps the {} of {}.",
                join(changed),
                parent.name()
            ),
        );
    }
}

/// A ritual may bring a spell early, but should not bring it cheap.
fn cheaper_than_spell(
    ritual: &Ritual,
    price: &Price,
    context: RulesContext,
    found: &mut RuleNotes,
) {
    let (Some(spell), Some(_), false) = (
        context.spells.named(&ritual.spell.name),
        price.checks(),
        ritual.is_printed(),
    ) else {
        return;
    };
    let gp = spell
        .component()
        .map(|own| own.gp)
        .filter(|gp| *gp > ritual.design.casting.materials_gp);
    let xp = Some(spell.xp()).filter(|xp| *xp > 0 && ritual.design.toll.xp == 0);
    let costs = gp
        .map(|gp| format!("{} gp", thousands(gp)))
        .into_iter()
        .chain(xp.map(|xp| format!("{} XP", thousands(xp))));
    if gp.or(xp).is_some() {
        found.warn(
            Warning::CheaperThanSpell,
            Topic::Materials,
            format!(
                "This is cheaper than {}, which costs {}.",
                spell.name,
                join(costs)
            ),
        );
    }
}
