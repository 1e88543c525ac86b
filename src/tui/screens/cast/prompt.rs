//! The box under the log: what is to be rolled or chosen next.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::{CastScreen, InPlay};
use crate::report::format::text::{Tone, wrap};
use crate::report::percent;
use crate::report::play::casting::{cost_words, outcome_word};
use crate::report::play::narration;
use crate::report::players::Audience;
use crate::rules::casting::{Attempt, Awaiting, Complication};
use crate::rules::core::odds::{Order, face_needed};
use crate::rules::core::time::{MINUTE, rounds, span};
use crate::rules::core::words::{capital, listing, only_if, signed};
use crate::rules::pricing::checks::Sequence;
use crate::rules::solo::blood;
use crate::tui::state::context::Context;
use crate::tui::widgets::figures::odds_style;
use crate::tui::widgets::surface::{ACCENT, QUIET, STRONG, Surface, padded, toned};

pub(super) fn height(now: &InPlay, width: u16) -> u16 {
    match &now.awaiting {
        Awaiting::Choice(own) => {
            (wrap(&own.text, usize::from(width) - 4).len() + own.choices.len() + 3).min(14) as u16
        }
        _ => 6,
    }
}

pub(super) fn view(
    screen: &CastScreen,
    cx: &Context,
    surface: &mut Surface,
    area: Rect,
    now: &InPlay,
) {
    let (audience, progress, system) = (cx.audience, &now.progress, now.casting.design.system);
    if let Awaiting::Choice(complication) = &now.awaiting {
        return choice(screen, cx, surface, area, now, complication);
    }
    let title = audience
        .gm_only(progress.outcome)
        .map_or("Next".into(), |outcome| {
            capital(outcome_word(outcome, system))
        });
    let inside = padded(surface.panel(area, &title));
    let stakes = progress.stakes(now.attempt);
    let needs = audience
        .gm_only(stakes)
        .map(|(bonus, dc)| face_needed(bonus, dc).max(1));
    let (text, mut who) = (inside, who_rolls(now, stakes, audience));
    who.extend(needs.map(|face| Span::styled(format!(", needs {face}"), ACCENT.bold())));
    surface.put(text, 0, who);
    surface.put(
        text,
        1,
        audience
            .gm_only(Some(others(cx, now).unwrap_or_else(|| advice(now))))
            .unwrap_or_default(),
    );
    match (now.wait, &now.awaiting) {
        (Some(wait), awaiting) => {
            let what = if *awaiting == Awaiting::Time {
                "It ends"
            } else {
                "Next check"
            };
            surface.put(
                text,
                2,
                Span::styled(format!("{what} in {}.", due_words(wait)), STRONG),
            );
        }
        (None, Awaiting::Time) => {}
        (None, _) => surface.put(inside, 3, screen.own_die.line(stakes, audience)),
    }
    if audience.is_gm()
        && stakes.is_some()
        && let Some(chance) = progress.chance_from_here(now.attempt)
    {
        let aside = only_if(
            progress.plan.complication_percent > 0,
            ", leaving out complications,",
        );
        let line = Line::from(vec![
            Span::styled(format!(" Success from here{aside} "), QUIET),
            Span::styled(format!("{} ", percent(chance)), odds_style(chance).bold()),
        ]);
        surface.put_right(padded(area), 0, line);
    }
    if audience.is_gm() && progress.is_last_chance() && progress.outcome.is_none() {
        let failure = system.terms().a_failure;
        surface.put(
            padded(area),
            0,
            toned(Tone::Problem, format!("! One more miss is {failure}. ")),
        );
        let stop =
            narration::choice(now.casting, progress).map(|price| format!("i stops: {price}"));
        if now.wait.is_none() {
            surface.put(text, 2, stop.unwrap_or_default());
        }
    }
}

fn who_rolls(now: &InPlay, stakes: Option<(i32, i32)>, audience: Audience) -> Line<'static> {
    let plan = &now.progress.plan;
    let bonus = stakes.map(|(bonus, _)| signed(bonus)).unwrap_or_default();
    let text = match &now.awaiting {
        Awaiting::Check => {
            let task = plan
                .price
                .checks()
                .and_then(|checks| checks.tasks.get(now.attempt.task));
            format!(
                "{}, {} {bonus}",
                plan.name_of(now.attempt.member),
                task.map_or("", |task| task.skill_of(now.attempt.member))
            )
        }
        Awaiting::Concentration { member, .. } => {
            format!("{}, Concentration {bonus}", plan.name_of(*member))
        }
        Awaiting::Toll { who, roll } => {
            format!("The toll: {who} takes {}.", roll.words(&roll.dice))
        }
        Awaiting::Effect(dice) => format!("The effect: {dice}."),
        _ => "Nothing is rolled while all is quiet.".into(),
    };
    let member = if let Awaiting::Concentration { member, .. } = now.awaiting {
        member
    } else {
        now.attempt.member
    };
    let conditions = plan
        .members
        .get(member)
        .into_iter()
        .flat_map(|member| &member.conditions)
        .filter(|own| audience.is_gm() || !own.is_hidden());
    let extra = [
        (
            now.attempt.situational,
            if now.attempt.situational == now.casting.kept_modifier {
                "on every check"
            } else {
                "this roll"
            },
        ),
        (
            -now.progress.penalty,
            if now.progress.fresh_blood > 0 {
                "for blood"
            } else {
                "for the complication"
            },
        ),
    ];
    let conditions = conditions.map(|condition| (condition.on_checks(), condition.name.as_str()));
    let extra = conditions
        .chain(extra)
        .filter(|extra| extra.0 != 0 && stakes.is_some());
    [Span::styled(text, STRONG)]
        .into_iter()
        .chain(extra.map(|(n, why)| format!(" ({} {why})", signed(n)).into()))
        .collect()
}

/// After a miss: who else could take the check, and what blood would add.
fn others(cx: &Context, now: &InPlay) -> Option<Line<'static>> {
    let (progress, attempt) = (&now.progress, now.attempt);
    if progress.missed.is_none() || now.awaiting != Awaiting::Check {
        return None;
    }
    let other = Attempt {
        member: progress.next_roller(attempt),
        ..attempt
    };
    let instead = if other == attempt {
        None
    } else {
        progress.stakes(other)
    }
    .map(|(bonus, _)| {
        format!(
            "W gives it to {}, who rolls at {}.",
            progress.plan.name_of(other.member),
            signed(bonus)
        )
    });
    let blood = progress
        .blood_bonus(attempt.member, cx.party, cx.house)
        .map(|bonus| {
            let troubles = |more: i32| {
                blood::troubles(
                    &now.casting.design.toll,
                    progress.blood.len() as i32 + more,
                    cx.house,
                )
            };
            let draws_blood = progress
                .plan
                .lineup
                .commission
                .as_ref()
                .is_some_and(|job| job.draws_blood);
            let cost = only_if(
                draws_blood && troubles(1) > troubles(0),
                ", and brings a trouble",
            );
            format!("O gives a point of Con for {}{cost}.", signed(bonus))
        });
    Some(listing(instead.into_iter().chain(blood), " "))
        .filter(|words| !words.is_empty())
        .map(Line::from)
}

/// Why this check is the one suggested.
fn advice(now: &InPlay) -> Line<'static> {
    let (progress, suggested) = (&now.progress, now.progress.suggestion());
    if now.can_be_waived() {
        return Span::styled("A miss interrupts it. Press ! to waive the check.", QUIET).into();
    }
    let (Some(checks), Awaiting::Check) = (progress.plan.price.checks(), &now.awaiting) else {
        return Line::default();
    };
    let passes: i32 = progress.passed.iter().sum();
    let why = match checks.sequence {
        _ if suggested.is_some_and(|own| {
            (own.task, own.member) != (now.attempt.task, now.attempt.member)
        }) =>
        {
            "Your own choice."
        }
        Sequence::Woven { .. } if passes == 0 => "Understanding comes first.",
        Sequence::Woven { fixed } if passes < fixed => "Then comes shaping.",
        Sequence::InOrder => "The book fixes the order.",
        _ if progress.open_tasks().len() < 2 => "",
        Sequence::Majority => "Each is rolled once, in any order.",
        Sequence::Woven { .. } => "Either skill will do now, and this is the better.",
        Sequence::Free(Order::Listed) => "In the order listed.",
        Sequence::Free(Order::Best) if progress.missed.is_some() => {
            "After a miss, the easiest check is the safest."
        }
        Sequence::Free(Order::Best) => "The hardest comes first. Two misses in a row end it.",
    };
    Span::styled(why, QUIET).into()
}

fn choice(
    screen: &CastScreen,
    cx: &Context,
    surface: &mut Surface,
    area: Rect,
    now: &InPlay,
    complication: &Complication,
) {
    let inside = surface.panel(area, "A complication, from the workbench's own tables");
    let text = wrap(&complication.text, padded(inside).width.into());
    let [top, list] = Layout::vertical([
        Length((text.len() as u16 + 1).min(inside.height / 2 + 1)),
        Fill(1),
    ])
    .areas(inside);
    surface.lines(padded(top), text.into_iter().map(Line::from));
    let cost = |at: usize| {
        cost_words(
            complication.choices[at].price,
            &now.progress.plan.price,
            &cx.house.solo,
        )
    };
    screen
        .cursor
        .view(surface, list, complication.choices.len(), |at| {
            vec![
                format!(" {}", complication.choices[at].label).into(),
                Span::styled(format!("  ({})", cost(at)), QUIET),
            ]
            .into()
        });
    if screen.cursor.at < complication.choices.len() {
        surface.hint = Some((
            Tone::Quiet,
            format!("If you choose this, {}.", cost(screen.cursor.at)),
        ));
    }
}

/// In rounds only while a fight could be over by then.
pub fn due_words(wait: i64) -> String {
    if wait < 2 * MINUTE {
        return rounds(wait);
    }
    format!(
        "{}{}",
        only_if(wait % MINUTE != 0, "about "),
        span((wait + MINUTE / 2) / MINUTE * MINUTE)
    )
}
