//! The toll of so many points that a circle can best bear.

use crate::rules::consequence::Weariness;
use crate::rules::core::dice::TollDice;
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::words::Word;
use crate::rules::design::toll::{Toll, TollAbility, TollAbilityDamage};
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::TollPrices;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::health::Health;
use crate::rules::pricing::danger::Risk;

/// Weariness first, since a night cures it; then the mix of damage and ability damage that endangers
/// fewest and heals soonest.
/// It takes nothing off `floor`.
pub fn gentlest_toll(
    points: i32,
    floor: &Toll,
    circle: &Circle,
    prices: &TollPrices,
    rules: &HouseRules,
) -> Toll {
    let points = points
        - Toll {
            weariness: None,
            ..floor.clone()
        }
        .points(prices);
    let commoner = Character::commoner(&rules.harm);
    let mut payers: Vec<&Character> = circle.sheets().collect();
    if circle.crowd > 0 {
        payers.push(&commoner);
    }
    let level = payers.iter().map(|payer| payer.level).min().unwrap_or(3);
    let weariness = [
        (Weariness::Exhausted, prices.exhausted),
        (Weariness::Fatigued, prices.fatigued),
    ];
    let weariness = weariness
        .into_iter()
        .find(|w| (1..=points).contains(&w.1) || Some(w.0) == floor.weariness);
    let left = (points - weariness.map_or(0, |w| w.1)).max(0);
    let mixes = (0..=left).flat_map(|drain| {
        TollAbility::ALL
            .iter()
            .map(move |ability| (drain, *ability))
    });
    let tolls = mixes
        .filter(|(drain, _)| drain * prices.ability_damage <= left)
        .map(|(drain, ability)| Toll {
            weariness: weariness.map(|w| w.0),
            damage: TollDice::d6(
                (floor.damage.d6s()
                    + (left - drain * prices.ability_damage) * prices.dice_per_point)
                    .min(MAX_SMALL),
            ),
            ability_damage: TollAbilityDamage::Points(
                (floor.ability_damage.points() + drain).min(MAX_SMALL),
            ),
            ability: if drain == 0 || floor.ability_damage.points() > 0 {
                floor.ability
            } else {
                ability
            },
            ..floor.clone()
        });
    let severity = |toll: &Toll| {
        let worst: Vec<Health> = payers
            .iter()
            .map(|payer| Risk::of_toll(payer, toll, &rules.harm).at_worst)
            .collect();
        let at_least = |health| worst.iter().filter(|worst| **worst >= health).count();
        let nights = toll
            .ability_damage
            .points()
            .max((toll.damage.average() + level - 1) / level);
        (
            at_least(Health::Dead),
            at_least(Health::Disabled),
            nights,
            toll.damage.d6s(),
        )
    };
    tolls.min_by_key(severity).unwrap_or_default()
}
