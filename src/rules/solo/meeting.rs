//! The least that a ritual must be stretched to meet a need's demands.

use super::demands::Measure;
use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::core::odds::{self, Order};
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Design, SpellFacts};
use crate::rules::party::need::Need;
use crate::rules::party::standing::Standing;
use crate::rules::spell::Spell;
use crate::rules::spell::ladder::{Duration, Range};
use crate::rules::systems::profile::Part;

/// A higher level brings a higher caster level, and so more of everything. So many more are tried.
const MOST_LEVELS: i32 = 3;
const MOST_DOUBLINGS: i32 = 8;
/// What exhaustion, a slow pace and a second skill take off a DC, all of which are over by morning.
const FREE_DISCOUNTS: i32 = 4;

/// The ritual with the lowest DC that meets the demands, by adding to this one. `None` if nothing would.
pub fn stretched_for(need: &Need, ritual: &Ritual, context: RulesContext) -> Option<Ritual> {
    let spell = context.spells.named(ritual.spell_name());
    // A new design may as well be of the spell's lowest level, but one that is saved is only added to.
    let least = match spell.is_some() && context.rituals.named(ritual.name()).is_none() {
        true => need.least_level(spell),
        false => need.least_level(spell).max(ritual.level),
    };
    let at_level = |level: i32| {
        let mut ritual = ritual.clone();
        if level != ritual.level {
            ritual.design.set_level(level);
            ritual.level = level;
        }
        Measure::ALL
            .iter()
            .try_for_each(|measure| stretch(&mut ritual, *measure, need, context))?;
        Some(ritual)
    };
    (least..=(least + MOST_LEVELS).min(MAX_LEVEL))
        .filter_map(at_level)
        .min_by_key(|ritual| ritual.list_price(context).ledger().total())
}

fn stretch(
    ritual: &mut Ritual,
    measure: Measure,
    need: &Need,
    context: RulesContext,
) -> Option<()> {
    let Some(amount) = measure.demanded(&need.demands) else {
        return Some(());
    };
    while measure.of(ritual, &ritual.list_price(context), context.rules) < amount {
        if ritual.is_printed() || !ritual.system().has(Part::Effects) {
            return None;
        }
        let (spell, effects) = (&ritual.spell, &mut ritual.design.effects);
        match measure {
            Measure::Range => {
                effects.range =
                    Some(*Range::ALL.get(effects.range.or(spell.range_rung())? as usize + 1)?)
            }
            Measure::Duration => {
                effects.duration = Some(
                    *Duration::ALL.get(effects.duration.or(spell.duration_rung())? as usize + 1)?,
                )
            }
            Measure::Targets if !spell.target.is_empty() || !spell.has_area() => {
                if std::mem::replace(&mut effects.multiple_targets, true) {
                    return None;
                }
            }
            Measure::Area | Measure::Targets
                if effects.area < MOST_DOUBLINGS && spell.has_area() =>
            {
                effects.area += 1
            }
            Measure::Area | Measure::Targets => return None,
        }
    }
    Some(())
}

/// The spells that the story allows.
pub fn spells_for<'a>(need: &Need, context: RulesContext<'a>) -> Vec<&'a Spell> {
    if need.spells.is_empty() {
        return context
            .spells
            .all()
            .iter()
            .filter(|spell| spell.kinds().contains(&need.kind))
            .collect();
    }
    need.spells
        .iter()
        .filter_map(|name| context.spells.named(name))
        .collect()
}

pub fn easiest_first<'a>(need: &Need, context: RulesContext<'a>) -> Vec<&'a Spell> {
    let mut spells = spells_for(need, context);
    spells.sort_by_cached_key(|spell| bare_dc(need, spell, context).unwrap_or(i32::MAX));
    spells
}

/// The DC of a spell that is stretched to meet the need, with no discount and no toll.
pub fn bare_dc(need: &Need, spell: &Spell, context: RulesContext) -> Option<i32> {
    bare(need, spell, context)?.list_dc(context)
}

/// About the best odds that a new design gives for nothing, by bonus and standing: no gold, no blood and no day of mastering.
/// It gives `None` if no spell would do. The designs are priced once, since that is slow.
pub fn free_odds(need: &Need, context: RulesContext) -> impl Fn(i32, Standing) -> Option<f64> {
    let rules = context.rules;
    let narrowed = if need.traits.is_empty() {
        0
    } else {
        rules.limitations.limited_target
    };
    let priced = |spell: &Spell| {
        let ritual = bare(need, spell, context)?;
        Some((
            ritual.list_dc(context)? + narrowed - FREE_DISCOUNTS,
            ritual.successes_due() as usize,
        ))
    };
    let designs: Vec<_> = spells_for(need, context)
        .into_iter()
        .filter_map(priced)
        .collect();
    let (faked, learned) = (rules.dc.faked, rules.dc.learned);
    move |bonus, standing| {
        let unmastered = if standing == Standing::Faked {
            faked
        } else {
            learned
        };
        let odds_of = |(dc, checks): &(i32, usize)| {
            let checks = vec![odds::chance(bonus, dc + unmastered); *checks];
            odds::odds(&checks, Order::Best, false).success
        };
        designs.iter().map(odds_of).reduce(f64::max)
    }
}

fn bare(need: &Need, spell: &Spell, context: RulesContext) -> Option<Ritual> {
    let design = Design {
        spell: SpellFacts::of(spell, spell.level_choices().into_iter().min()?),
        ..Design::default()
    };
    stretched_for(
        need,
        &Ritual::resolve(design, context.spells).ok()?,
        context,
    )
}
