//! The designer's rows for what the spell is stretched to, what limits it, and what it takes.

use crate::library::drafts::WorkingCopy;
use crate::rules::advice::idle;
use crate::rules::core::limits::{MAX_REPEATS, MAX_SMALL};
use crate::rules::core::rule_note::Topic;
use crate::rules::core::time::span;
use crate::rules::core::words::Word;
use crate::rules::design::Timing;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::calendar::Occasion;
use crate::rules::party::need::Need;
use crate::rules::pricing::ledger::area_factor;
use crate::rules::pricing::reach::Reach;
use crate::rules::spell::ladder::{Duration, Range};
use crate::rules::systems::profile::Part;
use crate::tui::screens::design::DesignRows;
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::row::{Lens, Look};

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
                "The {{spell}}'s own is {}. More is harder, and less is easier.",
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
            .help("The rules have no steps from this. Enter lets you say what it counts as.")
        }
    };
    row.topic(topic).on_clear(move |s| *step(s) = None);
}

/// Dims the last row if it would change nothing about this spell.
fn dim_if_idle(rows: &mut DesignRows, ritual: &Ritual, is_set: bool) {
    if let Some(row) = rows.list.last_mut()
        && let Some(topic) = row.topics.first()
    {
        row.idle(idle::why(ritual, *topic), is_set);
    }
}

pub(super) fn effects(rows: &mut DesignRows, ritual: &Ritual, reach: &Reach) {
    let (spell, effects) = (&ritual.spell, &ritual.design.effects);
    // A step is shown as what it comes to: "close, 45 ft." or "10 hours".
    let show = |rows: &mut DesignRows, words: &str| {
        if let Some(row) = rows.list.last_mut()
            && row.look == Look::Choice
            && !words.is_empty()
        {
            row.shown(words.replace(" (D)", ""));
        }
    };
    ladder::<Range>(
        rows,
        ("Range", Topic::Range),
        (&spell.range, ritual.own_rungs().0, effects.range),
        |s| &mut s.design.effects.range,
        |s| &mut s.design.spell.range,
    );
    show(rows, &reach.range);
    ladder::<Duration>(
        rows,
        ("Duration", Topic::Duration),
        (&spell.duration, ritual.own_rungs().1, effects.duration),
        |s| &mut s.design.effects.duration,
        |s| &mut s.design.spell.duration,
    );
    if reach.seconds.is_some() {
        show(rows, &reach.duration);
    }
    dim_if_idle(rows, ritual, effects.duration.is_some());
    let area = match effects.area {
        0 if idle::why(ritual, Topic::Area).is_some() => "none".into(),
        0 => "as usual".into(),
        1 => "doubled".into(),
        -1 => "halved".into(),
        steps => area_factor(steps),
    };
    rows.number("Area", -MAX_REPEATS..=MAX_REPEATS, |s| {
        &mut s.design.effects.area
    })
    .shown(area)
    .topic(Topic::Area)
    .help("Each step doubles the area, or halves it.");
    dim_if_idle(rows, ritual, effects.area != 0);
    rows.tick("Several targets", |s| {
        &mut s.design.effects.multiple_targets
    })
    .topic(Topic::Targets)
    .help("What had one target now has several.");
    dim_if_idle(rows, ritual, effects.multiple_targets);
}

pub(super) fn channeled_effects(rows: &mut DesignRows, ritual: &Ritual, reach: &Reach) {
    let (effects, repeats) = (&ritual.design.effects, || 0..=MAX_REPEATS);

    rows.number("Duration", repeats(), |s| {
        &mut s.design.effects.extra_duration
    })
    .shown(match reach.seconds {
        Some(seconds) => span(seconds),
        None => format!("×{}", effects.extra_duration + 1),
    })
    .topic(Topic::Duration)
    .help("Each step adds the spell's own duration again.");
    dim_if_idle(rows, ritual, effects.extra_duration > 0);
    rows.number("Area", repeats(), |s| &mut s.design.effects.extra_area)
        .shown(format!("×{}", effects.extra_area + 1))
        .topic(Topic::Area)
        .help("Each step adds the spell's own area or radius again.");
    dim_if_idle(rows, ritual, effects.extra_area > 0);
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

pub(super) fn limitations(rows: &mut DesignRows, ritual: &Ritual, need: Option<&Need>) {
    let limits = &ritual.design.limitations;
    rows.heading("Limitations");
    let timings = Timing::ALL
        .iter()
        .copied()
        .zip(["any time", "a rare time", "a very rare time"].map(String::from))
        .collect();
    let row = rows.one_of("Timing", &limits.timing, timings, |s, timing| {
        s.design.limitations.set_timing(timing)
    });
    row.on_clear(|s| s.design.limitations.set_timing(Timing::Any))
        .on_text(&limits.when, Kind::Words, |s, when| {
            when.clone_into(&mut s.design.limitations.when);
            Ok(())
        })
        .choose_from(|| Occasion::ALL.iter().map(ToString::to_string).collect())
        .topic(Topic::Timing)
        .help("It is easier if it works only now and then. Enter says just when.");
    if !limits.when.is_empty() {
        row.shown(&limits.when);
    }
    rows.tick("Target must be helpless", |s| {
        &mut s.design.limitations.helpless_target
    })
    .topic(Topic::Helpless)
    .help("An unwilling target has to be bound, asleep or otherwise helpless.");
    dim_if_idle(rows, ritual, limits.helpless_target);
    if let Some(need) = need {
        return limits_of_the_story(rows, ritual, need);
    }
    let label = if limits.limited_target.is_empty() {
        "One kind of target only"
    } else {
        "Only on"
    };
    rows.ticked_text(label, |s| &mut s.design.limitations.limited_target)
        .topic(Topic::LimitedTarget)
        .help("It works on one narrow kind of target, such as blood kin.");
}

/// In a solo game the story says whether a target can be helpless, and what it can be limited to.
fn limits_of_the_story(rows: &mut DesignRows, ritual: &Ritual, need: &Need) {
    let limits = &ritual.design.limitations;
    if !need.helpless
        && let Some(helpless) = rows.list.last_mut()
    {
        helpless.idle(
            Some("This story has no unwilling target to make helpless."),
            limits.helpless_target,
        );
    }
    let mut options = vec![(String::new(), "anyone".to_owned())];
    options.extend(
        need.traits
            .iter()
            .chain(
                [&limits.limited_target]
                    .into_iter()
                    .filter(|own| !own.is_empty() && !need.traits.contains(own)),
            )
            .map(|own| (own.clone(), own.clone())),
    );
    let why_not = (options.len() == 1).then_some("Nothing in this story would limit its target.");
    rows.one_of("Only on", &limits.limited_target, options, |s, target| {
        s.design.limitations.limited_target = target
    })
    .topic(Topic::LimitedTarget)
    .help("It is easier, but will serve only needs that are like this one.")
    .idle(why_not, false);
}

/// What a limited target is worth, and the discounts that the main screen doesn't offer for this spell.
pub(super) fn rare_limitations(rows: &mut DesignRows, ritual: &Ritual, context: RulesContext) {
    let limits = &ritual.design.limitations;
    if ritual.system().has(Part::Limitations)
        && (!limits.limited_target.is_empty() || limits.limited_target_dc.is_some())
    {
        let usual = ritual.prices(context.rules).limitations.limited_target;
        let set = move |s: &mut WorkingCopy, dc| {
            s.design.limitations.limited_target_dc = Some(dc).filter(|dc| *dc != usual)
        };
        rows.counter(
            "Limited target",
            limits.limited_target_dc.unwrap_or(usual),
            -MAX_SMALL..=0,
            set,
        )
        .on_clear(move |s| set(s, usual))
        .secret()
        .help("What it takes off the DC. You may give more for a very narrow target.");
    }
    if !ritual.system().has(Part::Effects) {
        return;
    }
    let is_idle = |topic| idle::why(ritual, topic).is_some();
    let first = rows.list.len();
    if is_idle(Topic::Duration) {
        rows.maybe_word("Duration", |s| &mut s.design.effects.duration)
            .topic(Topic::Duration);
    }
    if is_idle(Topic::Area) {
        rows.number("Area doublings", -MAX_REPEATS..=MAX_REPEATS, |s| {
            &mut s.design.effects.area
        })
        .topic(Topic::Area);
    }
    if is_idle(Topic::Targets) {
        rows.tick("Several targets", |s| {
            &mut s.design.effects.multiple_targets
        })
        .topic(Topic::Targets);
    }
    if is_idle(Topic::Helpless) {
        rows.tick("Target must be helpless", |s| {
            &mut s.design.limitations.helpless_target
        })
        .topic(Topic::Helpless);
    }
    for row in &mut rows.list[first..] {
        row.help("By its stat lines this does nothing for the {spell}. You may rule otherwise.");
    }
}
