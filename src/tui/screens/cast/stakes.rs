//! What hangs on a casting: the circle and its toll, what success does, and the time.

use ratatui::text::{Line, Span};

use super::InPlay;
use super::pages::Pages;
use crate::report::format::text::{cut, pad, wrap};
use crate::report::play::sheet;
use crate::report::ritual::method::time_words;
use crate::rules::casting::Caster;
use crate::rules::core::words::{capital, only_if};
use crate::rules::party::character::Character;
use crate::rules::pricing::danger::Risk;
use crate::tui::state::context::Context;
use crate::tui::widgets::surface::{BAD, QUIET};

/// The lines that fit in `room`. Two members stay longest, since their state is what changes.
pub(super) fn lines(
    cx: &Context,
    now: &InPlay,
    pages: &Pages,
    width: u16,
    room: usize,
) -> Vec<Line<'static>> {
    let fact = |label: &str, text: &str| {
        Line::from(vec![
            Span::styled(format!("  {label:<9}"), QUIET),
            cut(text, usize::from(width).saturating_sub(11)).into(),
        ])
    };
    let toll = match now.progress.plan.price.channel() {
        Some(channel) => format!("{} spell damage", channel.energy()),
        None => now.casting.design.toll.words(),
    };
    let promise = wrap(&pages.promise, usize::from(width).saturating_sub(11));
    let mut facts: Vec<Line> = promise
        .iter()
        .enumerate()
        .take(3)
        .map(|(at, line)| fact(if at == 0 { "Success" } else { "" }, line))
        .collect();
    facts.extend(
        (!toll.is_empty()).then(|| fact(&capital(now.casting.design.system.terms().toll), &toll)),
    );
    if now.progress.plan.price.checks().is_some() {
        let to_go = only_if(
            cx.audience.is_gm() && now.progress.seconds_to_go() > 0,
            format!(
                ", {} to go at best",
                time_words(now.progress.seconds_to_go())
            ),
        );
        let line = fact(
            "Time",
            &format!(
                "{} gone{to_go}",
                if now.progress.seconds == 0 {
                    "none".into()
                } else {
                    time_words(now.progress.seconds)
                }
            ),
        );
        facts.push(line);
    }
    let mut lines = members(cx, now);
    let room_for_members = room.saturating_sub(facts.len()).max(room.min(2));
    if lines.len() > room_for_members && room_for_members > 0 {
        let hidden = lines.split_off(room_for_members - 1).len();
        lines.push(Line::styled(format!("  and {hidden} more"), QUIET));
    }
    lines.truncate(room_for_members);
    if lines.len() + facts.len() > room {
        facts.drain(..promise.len().min(3));
    }
    lines.extend(facts);
    lines.truncate(room);
    lines
}

fn members(cx: &Context, now: &InPlay) -> Vec<Line<'static>> {
    let (plan, numbers) = (&now.progress.plan, &cx.house.harm);
    let toll = &now.casting.design.toll;
    let line = |name: &str, sheet: Option<&Character>, pays: bool, is_out: bool| {
        let toll = if plan.name_of(0) == name {
            toll
        } else {
            toll.of_helpers()
        };
        let threat = match sheet {
            Some(sheet) if pays => Risk::of(sheet, toll, &plan.price, numbers).threat(),
            _ => None,
        };
        let vitals = sheet
            .map(|sheet| sheet::vitals(sheet, numbers))
            .unwrap_or_default();
        Line::from(vec![
            format!("  {} {} ", pad(name, 16), pad(&vitals, 16)).into(),
            Span::styled(
                match (pays, !is_out) {
                    (true, true) => "",
                    (true, false) => "is out, and still pays ",
                    (false, _) => "pays no toll",
                },
                QUIET,
            ),
            Span::styled(
                threat
                    .map(|threat| format!("! toll {threat}"))
                    .unwrap_or_default(),
                BAD.bold(),
            ),
        ])
    };
    let mut lines = Vec::new();
    for member in &now.progress.took_part {
        let is_among = |casters: &[Caster]| casters.iter().any(|own| own.sheet == member.sheet);
        lines.push(line(
            &member.name,
            member.sheet_in(cx.party),
            is_among(now.progress.payers()),
            !is_among(&plan.members),
        ));
    }
    if plan.crowd > 0 {
        lines.push(line(
            &format!("A crowd of {}", plan.crowd),
            None,
            now.progress.crowd_pays(),
            false,
        ));
    }
    lines
}
