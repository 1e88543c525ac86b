//! The casting so far: its track, its log, and at the end its summary.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{InPlay, in_play, is_due, prompt, shown, wait_of};
use crate::library::journal::{Entry, Status};
use crate::report::casting::{self, LogLine, Logged};
use crate::report::layout::{Tone, cut, pad, wrap};
use crate::report::stat_block::{self, Detail};
use crate::report::{Audience, Block, Page, journal, listing, only_if, sheet};
use crate::rules::casting::{Awaiting, Casting, Distraction, Event};
use crate::rules::channeled::Channel;
use crate::rules::finding::Warning;
use crate::rules::ledger::Topic;
use crate::rules::odds::face_needed;
use crate::rules::price::{Checks, Method, Sequence, Task};
use crate::rules::time::{rounds, span};
use crate::rules::{capital, signed, skill};
use crate::tui::app::App;
use crate::tui::widgets::canvas::{
    ACCENT, BAD, Canvas, GOOD, QUIET, STRONG, above, beside, lines_of, padded, toned,
};
use crate::tui::widgets::figures::bar;
use crate::tui::work::{Appraisal, Muster};

pub fn view(app: &App, canvas: &mut Canvas, area: Rect) {
    let Some(entry) = shown(app) else {
        let inside = padded(canvas.panel(area, "Nothing is under way here"));
        let how = if app.works.is_empty() {
            "Press / to find something in the library, and c to begin it."
        } else {
            "Press c to begin what is open."
        };
        let elsewhere = app.library.open_elsewhere;
        let note =
            format!("Another window has {elsewhere} under way. Close it, and come back here to take over.");
        return canvas.lines(inside, ["", how, "", &only_if(elsewhere > 0, note)].map(Line::from));
    };
    let others = app.library.open.iter().any(|other| other.id != entry.id);
    let (strip, area) = above(area, others.into());
    canvas.put(strip, 0, self::strip(app, entry, strip.width.into()));
    let (area, side) = beside(area, if area.width < 130 { area.width } else { area.width * 3 / 5 });
    if !side.is_empty()
        && let Some(page) = entry.deed.castings().last().and_then(|casting| stat_block_of(app, casting))
    {
        canvas.page_panel(side, "", &page);
    }
    match in_play(app) {
        Some(now) if now.awaiting != Awaiting::Nothing => under_way(app, canvas, area, &now),
        _ => ending(app, canvas, area, entry),
    }
}

fn stat_block_of(app: &App, casting: &Casting) -> Option<Page> {
    // With no circle, since the plan on the left is the one that counts.
    let Appraisal { ritual, circle, assessment } =
        Appraisal::of(casting.ritual().ok()?, &Muster::default(), &app.library);
    let players = Audience::Players { with_dc: false };
    let mut page = stat_block::page(&ritual, &circle, &assessment, players, Detail::Screen, app.lore());
    if app.audience().is_gm() {
        page.append(stat_block::ledger(&casting.progress().plan.price));
        page.0.extend((!ritual.design.gm_notes.is_empty()).then(|| Block::Heading("GM notes".into())));
        page.text(&ritual.design.gm_notes);
    }
    Some(page)
}

/// Every casting that is under way, and when each is next due.
fn strip(app: &App, shown: &Entry, width: usize) -> Line<'static> {
    let each = (width / app.library.open.len().max(1)).max(20);
    let at = app.library.open.iter().position(|entry| entry.id == shown.id).unwrap_or(0);
    let tab = |entry: &Entry| {
        let wait = entry.casting().and_then(|c| wait_of(c, &c.progress(), app.library.party.clock));
        let state = if is_due(app, entry) {
            " DUE".into()
        } else {
            wait.map(|wait| format!(" {}", span(wait))).unwrap_or_default()
        };
        let name = entry.deed.castings().first().map_or("Owed", |casting| &casting.design.name);
        let text = format!("{}{state}", cut(name, each.saturating_sub(state.len() + 2)));
        if entry.id == shown.id {
            Span::styled(format!("[{text}]"), STRONG)
        } else {
            Span::styled(format!(" {text} "), QUIET)
        }
    };
    app.library.open.iter().skip((at + 1).saturating_sub(width / each)).map(tab).collect()
}

fn title(casting: &Casting, audience: Audience) -> String {
    let total = match &casting.progress().plan.price.method {
        Method::Checks(checks) => only_if(audience.sees_dc(), format!("DC {}", checks.dc())),
        Method::Channel(channel) => format!("energy {}", channel.energy()),
    };
    listing([cut(&casting.design.name, 44), total, only_if(casting.on_clock, "on the clock")], " · ")
}

fn under_way(app: &App, canvas: &mut Canvas, area: Rect, now: &InPlay) {
    let audience = app.audience();
    let (top, bottom) = above(area, area.height.saturating_sub(prompt::height(now, area.width)));
    let inside = padded(canvas.panel(top, &title(now.casting, audience)));
    let mut lines = match &now.progress.plan.price.method {
        Method::Checks(checks) => track(now, checks, audience),
        Method::Channel(channel) => timeline(app, now, channel, inside.width),
    };
    if lines.len() > usize::from(inside.height) / 2 + 1 {
        lines.drain(..now.attempt.task.saturating_sub(2).min(lines.len() - usize::from(inside.height) / 2));
        lines.truncate(usize::from(inside.height) / 2);
    }
    lines.push(Line::default());
    let room = usize::from(inside.height).saturating_sub(lines.len());
    lines.extend(log_tail(now.casting, audience, inside.width, room));
    if now.casting.steps.is_empty()
        && let Ok(ritual) = now.casting.ritual()
    {
        let appraisal = Appraisal::of(ritual, &Muster::of(&now.progress), &app.library);
        let terms = now.casting.design.system.terms();
        let mut page = Page(vec![Block::Aside(format!("{}.", appraisal.circle.words(terms.helper)))]);
        let dangers = appraisal.assessment.findings.warnings.into_iter();
        let dangers = dangers.filter(|warning| {
            matches!(warning.code, Warning::CouldDrop | Warning::CouldKill)
                || warning.topics.contains(&Topic::Timing)
        });
        page.0.extend(dangers.map(|warning| Block::Warning(warning.message)).chain([Block::Gap]));
        page.text(&now.casting.design.description);
        lines.extend(lines_of(&page, inside.width));
    }
    canvas.lines(inside, lines);
    prompt::view(app, canvas, bottom, now);
}

/// A line for each skill: its successes, who rolls it, and the face that they need.
fn track(now: &InPlay, checks: &Checks, audience: Audience) -> Vec<Line<'static>> {
    let (progress, open) = (&now.progress, now.progress.open_tasks());
    let most = checks.tasks.iter().map(|task| task.successes).max().unwrap_or(0).min(12) as usize;
    let line = |(at, task): (usize, &Task)| {
        let is_next = now.awaiting == Awaiting::Check && at == now.attempt.task;
        let member = if is_next { now.attempt.member } else { task.roller };
        let (passed, bonus) =
            (progress.passed.get(at).copied().unwrap_or(0), task.bonuses.get(member).copied().unwrap_or(0));
        let bonus = progress.stakes(now.attempt).filter(|_| is_next).map_or(bonus, |stakes| stakes.0);
        let needed = match checks.sequence {
            Sequence::Free(_) => task.successes,
            Sequence::Woven { .. } => {
                passed + checks.remaining(&progress.passed).iter().filter(|task| **task == at).count() as i32
            }
        };
        let pips = match () {
            () if !audience.is_gm() => String::new(),
            () if needed > 12 => format!("{passed} of {needed}"),
            () => "●".repeat(passed as usize) + &"○".repeat((needed - passed).max(0) as usize),
        };
        let needs = only_if(
            audience.is_gm() && passed < needed.max(i32::from(open.contains(&at))),
            format!("needs {}", face_needed(bonus, checks.dc()).max(1)),
        );
        let style = if is_next { STRONG } else { Default::default() };
        Line::from(vec![
            Span::styled(format!("{} {} ", if is_next { '▸' } else { ' ' }, pad(&task.skill, 24)), style),
            Span::styled(pad(&pips, most.max(4) + 2), GOOD),
            Span::styled(
                format!("{} {:>4}   ", pad(&progress.plan.name_of(member), 16), signed(bonus)),
                style,
            ),
            Span::styled(needs, QUIET),
        ])
    };
    checks.tasks.iter().enumerate().map(line).collect()
}

fn timeline(app: &App, now: &InPlay, channel: &Channel, width: u16) -> Vec<Line<'static>> {
    let progress = &now.progress;
    let by_clock = app.library.party.clock.since(progress.began).min(channel.seconds());
    let elapsed = if now.casting.on_clock && now.awaiting == Awaiting::Time {
        by_clock.max(progress.seconds)
    } else {
        progress.seconds
    };
    let phase = if elapsed < channel.preparation_seconds { "Preparing" } else { "Channeling" };
    let (gone, left) = (
        only_if(elapsed > 0, format!("{} gone, ", span(elapsed))),
        span((channel.seconds() - elapsed).max(0)),
    );
    let distraction = match progress.distraction {
        Distraction::None => Span::styled("All is quiet.", QUIET),
        Distraction::UntilCalm => {
            toned(Tone::Warning, "! A large distraction: Concentration for all, each minute.".into())
        }
        Distraction::Until(end) => {
            toned(Tone::Warning, format!("! A large distraction, for {} more.", span((end - elapsed).max(0))))
        }
    };
    vec![
        vec![Span::styled(phase, STRONG), format!(": {gone}{left} to go").into()].into(),
        bar(elapsed as f64 / channel.seconds().max(1) as f64, width, ACCENT),
        distraction.into(),
    ]
}

/// The last lines of the log, as many as there is room for.
fn log_tail(casting: &Casting, audience: Audience, width: u16, room: usize) -> Vec<Line<'static>> {
    let lines_for = |LogLine { seconds, entry }: &LogLine| {
        let stamp = Span::styled(format!("{:>6}  ", casting::stamp(*seconds, casting.design.system)), QUIET);
        match entry {
            Logged::Check(check) => vec![Line::from(vec![
                stamp,
                format!("{} {} ", pad(&check.by, 14), pad(skill::short(&check.skill), 16)).into(),
                format!("{:>12}  ", casting::sum(&check.roll)).into(),
                Span::styled(
                    casting::verdict(&check.roll, audience),
                    if check.roll.passed || !audience.is_gm() { GOOD } else { BAD.bold() },
                ),
                Span::styled(format!("  {}", casting::remarks(check)), QUIET),
            ])],
            Logged::Note(note) => {
                let mut stamp = Some(stamp);
                let line = |text: String| {
                    Line::from(vec![stamp.take().unwrap_or(" ".repeat(8).into()), text.into()])
                };
                wrap(note, usize::from(width).saturating_sub(8)).into_iter().map(line).collect()
            }
        }
    };
    let log = casting::log(casting, audience);
    let mut lines: Vec<Line> = log[log.len().saturating_sub(room)..].iter().flat_map(lines_for).collect();
    lines.split_off(lines.len().saturating_sub(room))
}

/// The summary to read aloud, and how the sheets are left.
fn ending(app: &App, canvas: &mut Canvas, area: Rect, entry: &Entry) {
    let (audience, party, numbers) = (app.audience(), &app.library.party, &app.library.rules.harm);
    let (title, mut page) = match entry.casting() {
        Some(casting) => (title(casting, audience), casting::summary(casting, audience)),
        None => {
            let mut page = journal::story(entry, audience);
            page.0.insert(0, Block::Subtitle(entry.at.to_string()));
            (journal::headline(&entry.deed, audience), page)
        }
    };
    let settlement =
        entry.settlement.clone().unwrap_or_else(|| entry.deed.settle(&mut party.clone(), numbers));
    let aftermath = sheet::aftermath(&settlement, party, numbers);
    if !aftermath.0.is_empty() {
        let heading = if entry.status == Status::Settled { "It left them" } else { "It will leave them" };
        // A series is long, and this is what is wanted first.
        let at =
            page.0.iter().position(|block| entry.casting().is_none() && matches!(block, Block::Heading(_)));
        let at = at.unwrap_or(page.0.len());
        page.0.splice(at..at, [Block::Heading(heading.into())].into_iter().chain(aftermath.0));
    }
    let inside = canvas.panel(area, &capital(&title));
    let (width, height) = (padded(inside).width, usize::from(inside.height));
    let summary = lines_of(&page, width);
    let room = height.saturating_sub(summary.len() + 1);
    let mut lines =
        entry.casting().map(|casting| last_checks(casting, audience, width, room)).unwrap_or_default();
    lines.extend((!lines.is_empty()).then(Line::default));
    lines.extend(summary);
    app.stage.cursor.view_scrolled(canvas, inside, lines);
    canvas.hint = Some(match entry.status {
        Status::InPlay if !app.stage.just_played => {
            (Tone::Plain, "It is not on the sheets. Enter settles it, and x throws it away.".into())
        }
        Status::InPlay => (
            Tone::Plain,
            "Enter, or leaving this screen, settles the toll, the clock and the journal.".into(),
        ),
        Status::Owed => (Tone::Problem, "The toll is still owed: it could not be put on the sheets.".into()),
        Status::Settled => (
            Tone::Quiet,
            format!("Settled, {} after it began.", span(settlement.clock_after.since(entry.at).max(0))),
        ),
    });
}

/// The whole log if it fits, and otherwise just the end of the checks: the summary repeats the toll.
fn last_checks(casting: &Casting, audience: Audience, width: u16, room: usize) -> Vec<Line<'static>> {
    let mut checks = casting.clone();
    checks.steps.iter_mut().for_each(|step| {
        step.retain(|e| !matches!(e, Event::TollRolled { .. } | Event::EffectRolled { .. }))
    });
    log_tail(&checks, audience, width, room.max(2))
}

pub fn due_words(wait: i64) -> String {
    listing([rounds(wait), only_if(wait >= 120, format!("({})", span(wait)))], " ")
}
