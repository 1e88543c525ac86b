//! The modifiers of duration, which decide how long what a spell leaves will last.

use super::row::{Control, RowFacts};
use super::{Given, Modifier, Reach};
use crate::rules::consequence::Consequence;
use crate::rules::core::formula::{Lasting, Levels};
use crate::rules::core::limits::MAX_REPEATS;
use crate::rules::core::name;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::time::span;
use crate::rules::core::words::only_if;
use crate::rules::modifiers::row::{Dial, words_of};
use crate::rules::spell::gloss::SpellTrait;
use crate::rules::spell::ladder::{self, Duration};
use crate::rules::spell::{Spell, measure};

const NOTHING_TO_UNDO: &str =
    "It is over in an instant, and leaves nothing that could come undone.";

pub(super) const DURATION: Modifier = Modifier {
    row: RowFacts {
        key: "effects.duration",
        topic: Topic::Duration,
        label: "Duration",
        help: |_| {
            "More is harder. An instant effect that is cut short comes undone at its end.".into()
        },
        control: Control::Ladder {
            step: |design| &mut design.effects.duration,
            rungs: words_of::<Duration>,
            own: |ritual| {
                (
                    ritual.own_rungs().1.map(|own| Some(own).get()),
                    &ritual.spell.duration,
                )
            },
            line: |design| &mut design.spell.duration,
        },
    },
    price: |ritual, prices| {
        let to = ritual.design.effects.duration.or(ritual.own_rungs().1)?;
        let from = ritual.counted_from().1?;
        let stays_instant = to == Duration::Instantaneous && ritual.spell.is_instantaneous();
        (from != to && !stays_instant).then(|| {
            (
                format!("Duration: {from} to {to}"),
                prices.effects.of_duration(from, to),
            )
        })
    },
    idle: |ritual| {
        let is_made = ritual.spell.has_trait(SpellTrait::Makes)
            || name::same(&ritual.spell.subschool, "creation");
        let can_be_undone = ritual.success().is_some_and(Consequence::can_be_undone);
        (ritual.spell.is_instantaneous() && !is_made && !can_be_undone).then_some(NOTHING_TO_UNDO)
    },
    shown: |_, reach| only_if(reach.seconds.is_some(), &reach.duration),
    shape: |reach,
            Given {
                ritual,
                caster_level,
                ..
            }| {
        let spell = &ritual.spell;
        let stepped = ritual
            .design
            .effects
            .duration
            .filter(|to| spell.duration_rung() != Some(*to));
        let Some(rung) = stepped else {
            reach.seconds = ladder::stated_seconds(&spell.duration, *caster_level);
            reach.duration = words(&spell.duration, reach.seconds);
            reach.permanent = spell.duration_rung() == Some(Duration::Permanent);
            return;
        };
        reach.seconds = caster_level.and_then(|level| rung.seconds(level));
        reach.duration = reach.seconds.map_or(rung.to_string(), span);
        reach.permanent = rung >= Duration::Permanent && !spell.is_instantaneous();
        if !spell.is_instantaneous() {
            retime(reach, spell, |_| rung.lasting());
        } else if let Some(does) = &mut reach.does
            && does.can_be_undone()
            && rung < Duration::Permanent
        {
            borrow(does, rung);
            reach.duration += ", borrowed";
        }
    },
};

pub(super) const EXTRA_DURATION: Modifier = Modifier {
    row: RowFacts {
        key: "effects.extra_duration",
        topic: Topic::Duration,
        label: "Duration",
        help: |_| "Each step adds the spell's own duration again.".into(),
        control: Control::Count(|design| &mut design.effects.extra_duration, 0..=MAX_REPEATS),
    },
    price: |ritual, prices| {
        let extra = ritual.design.effects.extra_duration;
        prices.energy(format!("Duration ×{}", extra + 1), extra)
    },
    idle: |ritual| {
        (ritual.spell.duration_rung() >= Some(Duration::Permanent))
            .then_some("It has no duration to add to.")
    },
    shown: |ritual, reach| {
        reach.seconds.map_or(
            format!("×{}", ritual.design.effects.extra_duration + 1),
            span,
        )
    },
    shape: |reach,
            Given {
                ritual,
                caster_level,
                ..
            }| {
        let (spell, times) = (&ritual.spell, ritual.design.effects.extra_duration + 1);
        if times == 1 || spell.is_instantaneous() {
            return;
        }
        reach.seconds = reach
            .seconds
            .map(|seconds| seconds.saturating_mul(times.into()));
        reach.duration = match reach.seconds {
            Some(_) => words(&spell.duration, reach.seconds),
            None if measure::is_see_text(&spell.duration) => format!("×{times} the spell's own"),
            None => format!("{} ×{times}", reach.duration),
        };
        retime(reach, spell, |own| {
            Some(own.times(times, Levels::of(*caster_level, ritual.level)))
        });
    },
};

/// A stat line, with its length worked out where it can be.
fn words(line: &str, seconds: Option<i64>) -> String {
    let line = line.to_lowercase();
    match seconds.map(span) {
        Some(time) if line.starts_with("concentration") && line.contains('+') => {
            format!("concentration + {time}")
        }
        Some(time) if line.starts_with("concentration") => format!("concentration, up to {time}"),
        Some(time) if line.contains("until") => format!("up to {time}"),
        Some(time) => time,
        None => line.replace("(d)", "(D)"),
    }
}

/// Changes each time that is the spell's own duration. Any other is a rider's, and stays as it is.
fn retime(reach: &mut Reach, spell: &Spell, change: impl Fn(&Lasting) -> Option<Lasting>) {
    // At this level no two ways of growing come to the same.
    const LEVELS: Levels = Levels {
        caster: Some(12),
        spell: 6,
    };
    let stated = ladder::stated_seconds(&spell.duration, LEVELS.caster);
    let Some(does) = &mut reach.does else { return };
    does.change_tiers(&|tier| {
        for time in [&mut tier.lasts, &mut tier.wears_off] {
            if let Some(own) = time
                && (stated.is_none() || own.at(LEVELS).fixed_seconds() == stated)
            {
                *time = change(own);
            }
        }
    });
}

/// Gives an end to all that an instantaneous effect would have left for good.
fn borrow(does: &mut Consequence, rung: Duration) {
    does.borrowed = true;
    does.change_tiers(&|tier| {
        if tier
            .lasts
            .as_ref()
            .is_some_and(|lasts| lasts.length().is_none())
        {
            tier.lasts = rung.lasting();
        }
        if tier.wears_off.is_none() && (tier.weariness.is_some() || tier.negative_levels.is_some())
        {
            tier.wears_off = rung.lasting();
        }
    });
}
