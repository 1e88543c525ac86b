//! The tuner for a ritual that costs energy: the most reach for so much spell damage.

use crate::rules::core::limits::MAX_REPEATS;
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::circle::Circle;
use crate::rules::pricing::Price;
use crate::rules::spell::ladder::Duration;

words! {
    /// The effect that energy is spent on.
    Stretch { Duration = "duration", Area = "area", Targets = "targets" }
}

/// For each effect that the spell can use, the channeled ritual with the most of it within a limit of
/// spell damage. The other two effects are cleared, and the aura is left alone.
pub fn stretch(
    ritual: &Ritual,
    circle: &Circle,
    most_damage: i32,
    context: RulesContext,
) -> Vec<(Stretch, Ritual)> {
    let spell = &ritual.spell;
    let unknown = spell.target.is_empty() && spell.area.is_empty() && spell.effect.is_empty();
    let usable = |stretch: &Stretch| match stretch {
        Stretch::Duration => spell
            .duration_rung()
            .is_none_or(|rung| rung < Duration::Permanent),
        Stretch::Area => unknown || spell.has_area(),
        // A ray or a summons has an effect in place of a target line.
        Stretch::Targets => !spell.target.is_empty() || !spell.has_area(),
    };
    let with = |stretch: Stretch, times: i32| {
        let mut ritual = ritual.clone();
        let effects = &mut ritual.design.effects;
        let of = |kind| if kind == stretch { times } else { 0 };
        (
            effects.extra_duration,
            effects.extra_area,
            effects.extra_targets,
        ) = (
            of(Stretch::Duration),
            of(Stretch::Area),
            of(Stretch::Targets),
        );
        ritual
    };
    let affordable =
        |ritual: &Ritual| Price::of(ritual, circle, context).ledger().total() <= most_damage;
    let most = |stretch: Stretch| {
        (0..=MAX_REPEATS)
            .map(|n| with(stretch, n))
            .take_while(affordable)
            .last()
    };
    Stretch::ALL
        .iter()
        .copied()
        .filter(usable)
        .filter_map(|stretch| Some((stretch, most(stretch)?)))
        .collect()
}
