//! How far a casting has got: a line for each skill, or a bar of time.

use ratatui::text::{Line, Span};

use super::InPlay;
use crate::report::format::text::{Tone, pad};
use crate::report::players::Audience;
use crate::rules::casting::{Awaiting, Distraction};
use crate::rules::core::odds::face_needed;
use crate::rules::core::time::span;
use crate::rules::core::words::{count, only_if, signed};
use crate::rules::pricing::channel::Channel;
use crate::rules::pricing::checks::{Checks, Sequence, Task};
use crate::tui::state::context::Context;
use crate::tui::widgets::figures::bar;
use crate::tui::widgets::surface::{ACCENT, GOOD, QUIET, STRONG, toned};

/// A line for each skill: its successes, who rolls it, and the face that they need.
pub(super) fn track(now: &InPlay, checks: &Checks, audience: Audience) -> Vec<Line<'static>> {
    let (progress, open) = (&now.progress, now.progress.open_tasks());
    let most = checks
        .tasks
        .iter()
        .map(|task| task.successes)
        .max()
        .unwrap_or(0)
        .min(12) as usize;
    let line = |(at, task): (usize, &Task)| {
        let is_next = now.awaiting == Awaiting::Check && at == now.attempt.task;
        let member = if is_next {
            now.attempt.member
        } else {
            task.roller
        };
        let (passed, bonus) = (
            progress.passed.get(at).copied().unwrap_or(0),
            task.bonuses.get(member).copied().unwrap_or(0),
        );
        let bonus = match progress.stakes(now.attempt) {
            Some((bonus, _)) if is_next => bonus,
            _ => bonus,
        };
        let (needed, spent) = (progress.needed_in(at), progress.spent_in(at));
        let pips = if !audience.is_gm() {
            String::new()
        } else if needed > 12 {
            format!("{passed} of {needed}")
        } else {
            "●".repeat(passed as usize)
                + &"✗".repeat(spent as usize)
                + &"○".repeat((needed - passed - spent).max(0) as usize)
        };
        let needs = only_if(
            audience.is_gm() && passed + spent < needed.max(i32::from(open.contains(&at))),
            format!("needs {}", face_needed(bonus, checks.dc_of(at)).max(1)),
        );
        let style = if is_next { STRONG } else { Default::default() };
        Line::from(vec![
            Span::styled(
                format!(
                    "{} {} ",
                    if is_next { '▸' } else { ' ' },
                    pad(task.skill_of(member), 24)
                ),
                style,
            ),
            Span::styled(pad(&pips, most.max(4) + 2), GOOD),
            Span::styled(
                format!(
                    "{} {:>4}   ",
                    pad(&progress.plan.name_of(member), 16),
                    signed(bonus)
                ),
                style,
            ),
            Span::styled(needs, QUIET),
        ])
    };
    let mut lines: Vec<Line> = checks.tasks.iter().enumerate().map(line).collect();
    if checks.sequence == Sequence::Majority && progress.outcome.is_none() {
        let to_go = match progress.passes_to_go() {
            _ if !audience.is_gm() => String::new(),
            0 => ", and enough have passed".into(),
            more => format!(", and {more} more must pass"),
        };
        lines.push(Line::styled(
            format!(
                "  {} left{to_go}.",
                count(progress.checks_left().len() as i64, "check")
            ),
            STRONG,
        ));
    }
    lines
}

pub(super) fn timeline(
    cx: &Context,
    now: &InPlay,
    channel: &Channel,
    width: u16,
) -> Vec<Line<'static>> {
    let progress = &now.progress;
    let by_clock = cx.now().since(progress.began).min(channel.seconds());
    let elapsed = if now.casting.on_clock && now.awaiting == Awaiting::Time {
        by_clock.max(progress.seconds)
    } else {
        progress.seconds
    };
    let phase = if elapsed < channel.preparation_seconds {
        "Preparing"
    } else {
        "Channeling"
    };
    let (gone, left) = (
        only_if(elapsed > 0, format!("{} gone, ", span(elapsed))),
        span((channel.seconds() - elapsed).max(0)),
    );
    let distraction = match progress.distraction {
        Distraction::None => Span::styled("All is quiet.", QUIET),
        Distraction::UntilCalm => toned(
            Tone::Warning,
            "! A large distraction: Concentration for all, each minute.".into(),
        ),
        Distraction::Until(end) => toned(
            Tone::Warning,
            format!(
                "! A large distraction, for {} more.",
                span((end - elapsed).max(0))
            ),
        ),
    };
    vec![
        vec![
            Span::styled(phase, STRONG),
            format!(": {gone}{left} to go").into(),
        ]
        .into(),
        bar(
            elapsed as f64 / channel.seconds().max(1) as f64,
            width,
            ACCENT,
        ),
        distraction.into(),
    ]
}
