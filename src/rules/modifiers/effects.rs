//! The modifiers that stretch or shrink a spell.

use super::row::{Control, RowFacts};
use super::{Given, Modifier, duration};
use crate::rules::core::limits::MAX_REPEATS;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::words::{count, listing, only_if, thousands};
use crate::rules::design::ritual::Ritual;
use crate::rules::modifiers::row::{Dial, words_of};
use crate::rules::spell::ladder::Range;
use crate::rules::spell::measure::{self, Factor};

pub const EFFECTS: &[Modifier] = &[RANGE, duration::DURATION, AREA, SEVERAL_TARGETS];
pub const CHANNELED: &[Modifier] = &[duration::EXTRA_DURATION, EXTRA_AREA, EXTRA_TARGETS, AURA];

const RANGE: Modifier = Modifier {
    row: RowFacts {
        key: "effects.range",
        topic: Topic::Range,
        label: "Range",
        help: |_| "More is harder, and less is easier.".into(),
        control: Control::Ladder {
            step: |design| &mut design.effects.range,
            rungs: words_of::<Range>,
            own: |ritual| {
                (
                    ritual.own_rungs().0.map(|own| Some(own).get()),
                    &ritual.spell.range,
                )
            },
            line: |design| &mut design.spell.range,
        },
    },
    price: |ritual, prices| {
        let (from, to) = (
            ritual.counted_from().0?,
            ritual.design.effects.range.or(ritual.own_rungs().0)?,
        );
        (from != to).then(|| {
            (
                format!("Range: {from} to {to}"),
                prices.effects.of_range(from, to),
            )
        })
    },
    idle: |_| None,
    shown: |_, reach| reach.range.clone(),
    shape: |reach,
            Given {
                ritual,
                caster_level,
                rules,
            }| {
        let (spell, chosen) = (&ritual.spell, ritual.design.effects.range);
        let rung = chosen.or(spell.range_rung());
        let feet = rung
            .zip(*caster_level)
            .and_then(|(rung, level)| rules.spell.feet(rung, level));
        reach.range = match (rung, feet) {
            (Some(rung), Some(feet)) => format!("{rung}, {} ft.", thousands(feet)),
            (Some(rung), None) if Some(rung) != spell.range_rung() || rung != Range::Touch => {
                rung.to_string()
            }
            _ => measure::worked_out(&spell.range.to_lowercase(), *caster_level),
        };
        reach.is_personal = spell.is_personal() && chosen.is_none();
    },
};

const AREA: Modifier = Modifier {
    row: RowFacts {
        key: "effects.area",
        topic: Topic::Area,
        label: "Area",
        help: |_| "Each step doubles the area, or halves it.".into(),
        control: Control::Count(
            |design| &mut design.effects.area,
            -MAX_REPEATS..=MAX_REPEATS,
        ),
    },
    price: |ritual, prices| {
        let doublings = ritual.design.effects.area;
        (doublings != 0).then(|| {
            (
                format!("Area {}", Factor::of_doublings(doublings)),
                prices.effects.of_area(doublings),
            )
        })
    },
    idle: no_area,
    shown: |ritual, _| match ritual.design.effects.area {
        0 if no_area(ritual).is_some() => "none".into(),
        0 => "as usual".into(),
        1 => "doubled".into(),
        -1 => "halved".into(),
        doublings => Factor::of_doublings(doublings).to_string(),
    },
    shape: |reach, given| {
        reach.area = area(
            given,
            Factor::of_doublings(given.ritual.design.effects.area),
        )
    },
};

const EXTRA_AREA: Modifier = Modifier {
    row: RowFacts {
        key: "effects.extra_area",
        topic: Topic::Area,
        label: "Area",
        help: |_| "Each step adds the spell's own area or radius again.".into(),
        control: Control::Count(|design| &mut design.effects.extra_area, 0..=MAX_REPEATS),
    },
    price: |ritual, prices| {
        let extra = ritual.design.effects.extra_area;
        prices.energy(format!("Area ×{}", extra + 1), extra)
    },
    idle: no_area,
    shown: |ritual, _| format!("×{}", ritual.design.effects.extra_area + 1),
    shape: |reach, given| {
        if let extra @ 1.. = given.ritual.design.effects.extra_area {
            reach.area = area(
                given,
                Factor {
                    times: (extra + 1).into(),
                    over: 1,
                },
            );
        }
    },
};

fn no_area(ritual: &Ritual) -> Option<&'static str> {
    let spell = &ritual.spell;
    // An effect of the user's own has no stat lines to go by.
    let is_described = !spell.target.is_empty() || !spell.effect.is_empty();
    (is_described && !spell.has_area()).then_some("It has no area to make larger or smaller.")
}

fn area(
    Given {
        ritual,
        caster_level,
        ..
    }: &Given,
    factor: Factor,
) -> String {
    let spell = &ritual.spell;
    let line = if spell.area.is_empty() {
        &spell.effect
    } else {
        &spell.area
    };
    measure::scaled(line, *caster_level, factor).unwrap_or_else(|| match line.as_str() {
        "" => format!("{factor} the usual size"),
        line if measure::is_see_text(line) => format!("{factor} the spell's own"),
        line => format!("{} {factor}", measure::worked_out(line, *caster_level)),
    })
}

const SEVERAL_TARGETS: Modifier = Modifier {
    row: RowFacts {
        key: "effects.multiple_targets",
        topic: Topic::Targets,
        label: "Several targets",
        help: |_| "It works on several targets in place of one.".into(),
        control: Control::Tick(|design| &mut design.effects.multiple_targets),
    },
    price: |ritual, prices| {
        let is_paid_for = ritual.design.effects.multiple_targets && !ritual.starts_with_several();
        is_paid_for.then(|| ("Several targets".into(), prices.effects.multiple_targets))
    },
    idle: |ritual| match ritual.starts_with_several() {
        true => Some("An effect of this school has several targets for nothing."),
        false => no_more_targets(ritual),
    },
    shown: |_, _| String::new(),
    shape: |reach,
            Given {
                ritual,
                caster_level,
                ..
            }| {
        reach.targets = measure::worked_out(&ritual.spell.target, *caster_level);
        reach.most_targets = ritual.spell.most_targets(*caster_level);
        if ritual.design.effects.multiple_targets || ritual.starts_with_several() {
            let normally = only_if(
                !reach.targets.is_empty(),
                format!("(normally: {})", reach.targets),
            );
            reach.targets = listing(["several", &normally], " ");
            reach.most_targets = reach
                .most_targets
                .zip(*caster_level)
                .map(|(own, level)| own.max(level.max(2).into()));
        }
    },
};

const EXTRA_TARGETS: Modifier = Modifier {
    row: RowFacts {
        key: "effects.extra_targets",
        topic: Topic::Targets,
        label: "Targets",
        help: |_| "Each step adds one target.".into(),
        control: Control::Count(|design| &mut design.effects.extra_targets, 0..=MAX_REPEATS),
    },
    price: |ritual, prices| {
        let extra = ritual.design.effects.extra_targets;
        prices.energy(count(extra, "more target"), extra)
    },
    idle: no_more_targets,
    shown: |ritual, _| format!("{} more", ritual.design.effects.extra_targets),
    shape: |reach, given| {
        if let extra @ 1.. = given.ritual.design.effects.extra_targets {
            reach.targets = listing([&reach.targets, &count(extra, "more target")], ", and ");
            reach.most_targets = reach.most_targets.map(|own| own + i64::from(extra));
        }
    },
};

fn no_more_targets(ritual: &Ritual) -> Option<&'static str> {
    let spell = &ritual.spell;
    if spell.is_personal() && ritual.design.effects.range.is_none() {
        return Some("It is cast on the leader alone.");
    }
    (spell.target.is_empty() && !spell.area.is_empty())
        .then_some("It already reaches everyone in its area.")
}

const AURA: Modifier = Modifier {
    row: RowFacts {
        key: "effects.aura_reduction",
        topic: Topic::Aura,
        label: "Aura",
        help: |_| {
            "Each step takes a caster level off the aura, so that it is harder to sense.".into()
        },
        control: Control::Count(|design| &mut design.effects.aura_reduction, 0..=MAX_REPEATS),
    },
    price: |ritual, prices| {
        let lower = ritual.design.effects.aura_reduction;
        prices.energy(format!("Aura {lower} lower"), lower)
    },
    idle: |_| None,
    shown: |ritual, _| format!("{} lower", ritual.design.effects.aura_reduction),
    shape: |reach,
            Given {
                ritual,
                caster_level,
                ..
            }| {
        reach.aura =
            caster_level.map(|level| (level - ritual.design.effects.aura_reduction).max(0));
    },
};
