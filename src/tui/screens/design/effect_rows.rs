//! The designer's rows for what the spell is stretched to, what limits it, and what it takes.

use crate::library::drafts::WorkingCopy;
use crate::report::format::text::Tone;
use crate::rules::consequence::disease::Disease;
use crate::rules::core::dice::D6s;
use crate::rules::core::limits::{MAX_REPEATS, MAX_SMALL, MAX_XP};
use crate::rules::core::rule_note::Topic;
use crate::rules::core::words::{Word, count, only_if};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::TollAbility;
use crate::rules::house::calendar::Occasion;
use crate::rules::pricing::ledger::area_factor;
use crate::rules::spell::ladder::{Duration, Range};
use crate::rules::systems::profile::Part;
use crate::tui::screens::design::DesignRows;
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::row::Lens;

/// A row that steps along a ladder, or puts the spell's own line on it first.
fn ladder<'a, Rung: Word>(
    rows: &mut DesignRows<'a>,
    (label, topic): (&str, Topic),
    (line, own, chosen): (&str, Option<Rung>, Option<Rung>),
    step: impl Lens<'a, WorkingCopy, Option<Rung>>,
    fact: impl Lens<'a, WorkingCopy, Option<String>>,
) {
    let rungs = || Rung::ALL.iter().map(|rung| rung.word().to_owned());
    let row = match own {
        Some(own) => {
            let options = Rung::ALL.iter().copied().zip(rungs()).collect();
            rows.one_of(label, &chosen.unwrap_or(own), options, move |s, to| {
                *step(s) = Some(to).filter(|to| *to != own)
            })
            .help(format!(
                "The {{spell}}'s own is {}. A step up costs, and a step down saves.",
                own.word()
            ))
        }
        None => {
            let row = rows.phrase(label, "", move |s, rung| {
                *fact(s) = (!rung.is_empty()).then(|| rung.to_owned())
            });
            row.shown(if line.is_empty() {
                "none given".into()
            } else {
                line.to_lowercase()
            })
            .choose_from(move || rungs().collect())
            .help("The rules price no change from this. Enter lets the GM say what it counts as.")
        }
    };
    row.topic(topic).on_clear(move |s| *step(s) = None);
}

fn no_area(ritual: &Ritual, steps: i32) -> String {
    let has_none = ritual.spell.area.is_empty()
        && ritual.spell.effect.is_empty()
        && ritual.system().has(Part::Spell);
    only_if(
        steps != 0 && has_none,
        "The spell lists no area: the GM decides.",
    )
}

pub(super) fn effects(rows: &mut DesignRows, ritual: &Ritual) {
    let (spell, effects) = (&ritual.spell, &ritual.design.effects);
    rows.heading("Effects").topic(Topic::Range);
    ladder::<Range>(
        rows,
        ("Range", Topic::Range),
        (&spell.range, spell.range_rung(), effects.range),
        |s| &mut s.design.effects.range,
        |s| &mut s.design.spell.range,
    );
    ladder::<Duration>(
        rows,
        ("Duration", Topic::Duration),
        (&spell.duration, spell.duration_rung(), effects.duration),
        |s| &mut s.design.effects.duration,
        |s| &mut s.design.spell.duration,
    );
    rows.number("Area", -MAX_REPEATS..=MAX_REPEATS, |s| {
        &mut s.design.effects.area
    })
    .shown(area_factor(effects.area))
    .note(Tone::Quiet, no_area(ritual, effects.area))
    .topic(Topic::Area)
    .help("Each step doubles the area, or halves it.");
    rows.tick("Several targets", |s| {
        &mut s.design.effects.multiple_targets
    })
    .topic(Topic::Targets)
    .help("What had one target now has several.");
}

pub(super) fn channeled_effects(rows: &mut DesignRows, ritual: &Ritual) {
    let (effects, repeats) = (&ritual.design.effects, || 0..=MAX_REPEATS);

    rows.heading("Effects").topic(Topic::Duration);
    rows.number("Duration", repeats(), |s| {
        &mut s.design.effects.extra_duration
    })
    .shown(format!("×{}", effects.extra_duration + 1))
    .topic(Topic::Duration)
    .help("Each step adds the spell's own duration again.");
    rows.number("Area", repeats(), |s| &mut s.design.effects.extra_area)
        .shown(format!("×{}", effects.extra_area + 1))
        .note(Tone::Quiet, no_area(ritual, effects.extra_area))
        .topic(Topic::Area)
        .help("Each step adds the spell's own area or radius again.");
    rows.number("Targets", repeats(), |s| {
        &mut s.design.effects.extra_targets
    })
    .shown(format!("{} more", effects.extra_targets))
    .topic(Topic::Targets)
    .help("Each step adds one target.");
    rows.number("Aura", repeats(), |s| &mut s.design.effects.aura_reduction)
        .shown(format!("{} lower", effects.aura_reduction))
        .topic(Topic::Aura)
        .help("Each step takes a caster level off the aura, so that it is harder to sense.");
}

pub(super) fn limitations(rows: &mut DesignRows, ritual: &Ritual, context: RulesContext) {
    let limits = &ritual.design.limitations;
    rows.heading("Limitations").topic(Topic::Timing);
    rows.word("Timing", |s| &mut s.design.limitations.timing)
        .on_clear(|s| s.design.limitations.timing = Default::default())
        .topic(Topic::Timing)
        .help("Rare is as often as the full moon, and very rare as a solstice.");
    if limits.timing != Default::default() || !limits.when.is_empty() {
        rows.text("  When", |s| &mut s.design.limitations.when)
            .choose_from(|| Occasion::ALL.iter().map(ToString::to_string).collect())
            .help("Any words. The calendar knows the moon, the solstices and the equinoxes.");
    }
    rows.tick("Target must be helpless", |s| {
        &mut s.design.limitations.helpless_target
    })
    .topic(Topic::Helpless)
    .help("An unwilling target has to be bound, asleep or otherwise helpless.");
    let label = if limits.limited_target.is_empty() {
        "Limited target"
    } else {
        "Only on"
    };
    rows.ticked_text(label, |s| &mut s.design.limitations.limited_target)
        .topic(Topic::LimitedTarget)
        .help("It works on one narrow kind of target, such as blood kin.");
    if !limits.limited_target.is_empty() || limits.limited_target_dc.is_some() {
        let usual = context.rules.limitations.limited_target;
        let set = move |s: &mut WorkingCopy, dc| {
            s.design.limitations.limited_target_dc = Some(dc).filter(|dc| *dc != usual)
        };
        rows.counter(
            "  Worth",
            limits.limited_target_dc.unwrap_or(usual),
            -MAX_SMALL..=0,
            set,
        )
        .on_clear(move |s| set(s, usual))
        .secret()
        .help("The GM may give more for a very narrow target.");
    }
    rows.text("Place", |s| &mut s.design.limitations.place)
        .help("Where it must be done. Words only, with no price.");
    rows.text("Option", |s| &mut s.design.limitations.option)
        .help("The one option of the {spell} that this does. Words only.");
}

pub(super) fn toll(rows: &mut DesignRows, ritual: &Ritual, context: RulesContext) {
    let toll = &ritual.design.toll;
    rows.heading("Toll").topic(Topic::Damage);
    let dice = toll.damage.0;
    rows.number("Damage", 0..=MAX_SMALL, |s| &mut s.design.toll.damage.0)
        .stops(
            context.rules.toll.dice_that_count_beside(dice).into(),
            |s| &mut s.design.toll.damage.0,
        )
        .shown(if dice == 0 {
            "none".into()
        } else {
            toll.damage.to_string()
        })
        .on_text(&toll.damage.to_string(), Kind::Number, |s, text| {
            s.design.toll.damage = text
                .parse::<D6s>()
                .or_else(|_| format!("{text}d6").parse())?;
            Ok(())
        })
        .topic(Topic::Damage)
        .help("Everyone rolls their own. Step to the next that counts, or type any number.");
    rows.number("Ability", 0..=MAX_SMALL, |s| {
        &mut s.design.toll.ability_damage
    })
    .shown(if toll.ability_damage == 0 {
        "none".into()
    } else {
        count(toll.ability_damage, "point")
    })
    .topic(Topic::AbilityDamage)
    .help(format!(
        "Ability damage, which heals {} a night.",
        count(context.rules.harm.ability_per_night, "point")
    ));
    if toll.ability_damage > 0 {
        let options = vec![
            (TollAbility::Con, "Con".into()),
            (TollAbility::Casting, "key ability".into()),
        ];
        rows.one_of("  Taken from", &toll.ability, options, |s, ability| {
            s.design.toll.ability = ability
        })
        .help("Con, or the key ability on each member's own sheet.");
    }
    rows.maybe_word("Weariness", |s| &mut s.design.toll.weariness)
        .topic(Topic::Weariness)
        .help("A night's rest ends it. Fatigued twice is exhausted.");
    rows.number("Negative levels", 0..=MAX_SMALL, |s| {
        &mut s.design.toll.negative_levels
    })
    .topic(Topic::NegativeLevels)
    .help(format!(
        "They last {}. As many as a character's level are death.",
        count(context.rules.harm.negative_level_hours, "hour")
    ));
    rows.ticked_text("Disease", |s| &mut s.design.toll.disease)
        .choose_from(Disease::usual_names)
        .topic(Topic::Disease)
        .help("Everyone catches it, with no save, and it runs as the clock moves.");
    rows.maybe_word("Fate", |s| &mut s.design.toll.fate)
        .topic(Topic::Fate)
        .help("Everyone is reduced to -1 hp, or is dead past evading.");
    rows.number("XP", 0..=MAX_XP, |s| &mut s.design.toll.xp)
        .help("Taken from the leader. It is worth no points.");
    rows.text("Other", |s| &mut s.design.toll.other)
        .help("Words to read out, such as a year of life. They are worth no points.");
    if ritual.is_printed() {
        rows.toggle(
            "The leader alone pays",
            ritual.leader_pays_alone,
            |s, alone| {
                let usual = s.design.system.rules().usual(&s.design).leader_pays_alone;
                s.design.toll.leader_only = Some(alone).filter(|alone| *alone != usual);
            },
        )
        .help("Allowed only with a printed DC.");
    }
}
