//! The casting so far: its track, its log, and at the end its summary.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::track::{timeline, track};
use super::{CastScreen, InPlay, ending, fallen, prompt, stakes};
use crate::library::journal::Entry;
use crate::report::format::text::{cut, pad, wrap};
use crate::report::play::casting::{self, LogLine, Logged};
use crate::report::play::narration::Said;
use crate::report::players::Audience;
use crate::rules::casting::Awaiting;
use crate::rules::casting::Casting;
use crate::rules::core::skill;
use crate::rules::core::time::span;
use crate::rules::core::words::{capital, listing, only_if};
use crate::rules::pricing::Method;
use crate::tui::state::context::Context;
use crate::tui::widgets::input::{Click, Hotspot};
use crate::tui::widgets::surface::{ACCENT, BAD, GOOD, QUIET, STRONG, Surface, lines_of, padded};

pub fn view(screen: &CastScreen, cx: &Context, surface: &mut Surface, area: Rect) {
    let Some(entry) = screen.shown(cx) else {
        let inside = padded(surface.panel(area, "Nothing is under way here"));
        let how = if cx.design.is_none() {
            "Press / to find something in the library, and c to begin it."
        } else {
            "Press c to begin what is open."
        };
        let elsewhere = screen.open_elsewhere;
        let note = format!(
            "Another window has {elsewhere} under way. Close it, and come back here to take over."
        );
        return surface.lines(
            inside,
            [
                "",
                how,
                "Press N to set up an enemy's ritual, or P to show the players a page.",
                "",
                &only_if(elsewhere > 0, note),
            ]
            .map(Line::from),
        );
    };
    let others = cx.open.iter().any(|other| other.id != entry.id);
    let [strip, area] = Layout::vertical([Length(others.into()), Fill(1)]).areas(area);
    draw_strip(cx, entry, surface, strip);
    let [area, side] = Layout::horizontal([
        Length(if area.width < 130 {
            area.width
        } else {
            area.width * 3 / 5
        }),
        Fill(1),
    ])
    .areas(area);
    if !side.is_empty() {
        surface.page_panel(side, "", &screen.pages.stat_block);
    }
    match screen.in_play(cx) {
        Some(now) if now.awaiting != Awaiting::Nothing => {
            under_way(screen, cx, surface, area, &now)
        }
        _ => ending::view(screen, cx, surface, area, entry),
    }
}

/// Every casting that is under way, how far it has got, and when it is next due.
fn draw_strip(cx: &Context, shown: &Entry, surface: &mut Surface, area: Rect) {
    let (open, width) = (cx.open, usize::from(area.width));
    let each = (width / open.len().max(1)).max(24);
    let shown_at = open.iter().position(|entry| entry.id == shown.id);
    let mut line = Line::default();
    for (at, entry) in open
        .iter()
        .enumerate()
        .skip((shown_at.unwrap_or(0) + 1).saturating_sub(width / each))
    {
        let state = cx.castings.get(&entry.id);
        let score = cx
            .audience
            .gm_only(state.and_then(|state| state.progress.score()));
        let score = score
            .map(|(passed, needed)| format!(" {passed}/{needed}"))
            .unwrap_or_default();
        let state = match state.and_then(|state| state.wait(cx.now())) {
            Some(..=0) => format!("{score} DUE"),
            Some(wait) => format!("{score}, {}", span(wait)),
            None => score,
        };
        let name = entry
            .activity
            .castings()
            .first()
            .map_or("Owed", |casting| &casting.design.name);
        let text = format!("{}{state}", cut(name, each.saturating_sub(state.len() + 2)));
        let place = Rect {
            x: area.x + line.width() as u16,
            width: text.width() as u16 + 2,
            ..area
        };
        let steps = at as isize - shown_at.unwrap_or(0) as isize;
        surface.hotspots.push(Hotspot {
            place,
            click: Click::Sideways(steps),
        });
        line.push_span(if Some(at) == shown_at {
            Span::styled(format!("[{text}]"), STRONG)
        } else {
            Span::styled(format!(" {text} "), QUIET)
        });
    }
    surface.put(area, 0, line);
}

fn under_way(screen: &CastScreen, cx: &Context, surface: &mut Surface, area: Rect, now: &InPlay) {
    let audience = cx.audience;
    let [top, bottom] = Layout::vertical([
        Length(area.height.saturating_sub(prompt::height(now, area.width))),
        Fill(1),
    ])
    .areas(area);
    let inside = padded(surface.panel(top, &screen.pages.title));
    let mut lines = match &now.progress.plan.price.method {
        Method::Checks(checks) => track(now, checks, audience),
        Method::Channel(channel) => timeline(cx, now, channel, inside.width),
    };
    if lines.len() > usize::from(inside.height) / 2 + 1 {
        lines.drain(
            ..now
                .attempt
                .task
                .saturating_sub(2)
                .min(lines.len() - usize::from(inside.height) / 2),
        );
        lines.truncate(usize::from(inside.height) / 2);
    }
    lines.push(Line::default());
    // The story takes the room of the stakes as it grows.
    let (narration, is_told) = (&screen.pages.narration, audience.is_gm());
    let next = wrap(
        &only_if(is_told, &narration.next),
        usize::from(inside.width).saturating_sub(8),
    );
    let next: Vec<Line> = next
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(|line| Line::styled(format!("{:8}{line}", ""), ACCENT))
        .collect();
    let spare = usize::from(inside.height)
        .saturating_sub(lines.len() + 1 + (3 * screen.pages.log.len()).min(6) + next.len());
    if now.is_a_race() && audience.is_gm() {
        lines.extend(super::enemy::stakes(
            cx,
            now,
            &screen.pages,
            inside.width,
            spare,
        ));
    } else {
        lines.extend(stakes::lines(cx, now, &screen.pages, inside.width, spare));
    }
    lines.extend((spare > 0).then(Line::default));
    let room = usize::from(inside.height).saturating_sub(lines.len() + next.len());
    let mut said = if is_told { &narration.checks[..] } else { &[] }.iter();
    let with_words = |line: &LogLine| {
        if matches!(line.entry, Logged::Check(_)) {
            said.next()
        } else {
            None
        }
    };
    let log: Vec<_> = screen
        .pages
        .log
        .iter()
        .zip(screen.pages.log.iter().map(with_words))
        .collect();
    lines.extend(log_tail(&log, now.casting, audience, inside.width, room));
    lines.extend(next);
    lines.extend(lines_of(&screen.pages.opening, inside.width));
    surface.lines(inside, lines);
    if now.fallen.is_empty() {
        prompt::view(screen, cx, surface, bottom, now);
    } else {
        fallen::view(cx, surface, bottom, now);
    }
}

/// The last lines of the log, as many as there is room for.
fn log_tail(
    log: &[(&LogLine, Option<&Said>)],
    casting: &Casting,
    audience: Audience,
    width: u16,
    room: usize,
) -> Vec<Line<'static>> {
    let lines_for = |(LogLine { seconds, entry }, said): (&LogLine, Option<&Said>)| {
        let stamp = Span::styled(format!("{:>6}  ", casting::stamp(*seconds, casting)), QUIET);
        match entry {
            Logged::Check(check) if let Some(said) = said.filter(|said| !said.done.is_empty()) => {
                let roll = listing(
                    [
                        skill::short(&check.skill).into(),
                        casting::sum(&check.roll),
                        casting::verdict(&check.roll).into(),
                        casting::remarks(check),
                    ],
                    " ",
                );
                let wrapped = |text: &str, style| {
                    wrap(text, usize::from(width).saturating_sub(8))
                        .into_iter()
                        .map(move |line| Span::styled(line, style))
                };
                let spans = wrapped(&said.done, Default::default()).chain(wrapped(
                    &format!("{}. {}", capital(&roll), said.seen),
                    if check.roll.passed { GOOD } else { BAD },
                ));
                let mut stamp = Some(stamp);
                spans
                    .map(|span| {
                        Line::from(vec![stamp.take().unwrap_or(" ".repeat(8).into()), span])
                    })
                    .collect()
            }
            Logged::Check(check) => vec![Line::from(vec![
                stamp,
                format!(
                    "{} {} ",
                    pad(&check.by, 14),
                    pad(skill::short(&check.skill), 16)
                )
                .into(),
                format!("{:>12}  ", casting::sum(&check.roll)).into(),
                Span::styled(
                    audience.verdict(&check.roll),
                    if check.roll.passed || !audience.is_gm() {
                        GOOD
                    } else {
                        BAD.bold()
                    },
                ),
                Span::styled(format!("  {}", casting::remarks(check)), QUIET),
            ])],
            Logged::Undone(check) => {
                let words = format!(
                    "{} {} {:>12}",
                    pad(&check.by, 14),
                    pad(skill::short(&check.skill), 16),
                    casting::sum(&check.roll)
                );
                vec![Line::from(vec![
                    " ".repeat(8).into(),
                    Span::styled(words, QUIET.crossed_out()),
                    Span::styled("  undone", QUIET),
                ])]
            }
            Logged::Note(note) | Logged::Afterward(note) => {
                let mut stamp = Some(stamp);
                let line = |text: String| {
                    Line::from(vec![
                        stamp.take().unwrap_or(" ".repeat(8).into()),
                        text.into(),
                    ])
                };
                wrap(&audience.told(note), usize::from(width).saturating_sub(8))
                    .into_iter()
                    .map(line)
                    .collect()
            }
        }
    };

    let mut lines: Vec<Line> = log[log.len().saturating_sub(room)..]
        .iter()
        .copied()
        .flat_map(lines_for)
        .collect();
    lines.split_off(lines.len().saturating_sub(room))
}
