//! Hurting a member in the middle of a casting, and what follows when one goes down.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::InPlay;
use crate::report::format::text::Tone;
use crate::report::play::sheet;
use crate::rules::casting::Move;
use crate::rules::core::identity::Identified;
use crate::rules::core::words::{capital, join, listing, only_if};
use crate::rules::party::character::Character;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::Effect;
use crate::tui::state::question::Question;
use crate::tui::widgets::input::{Action, Availability};
use crate::tui::widgets::surface::{ACCENT, Surface, padded, toned};

pub(super) fn ask_who_is_hurt(cx: &Context, now: &InPlay) -> Effect {
    let members = &now.progress.plan.members;
    let ask = |member: usize| {
        Effect::ask(Question::Damage {
            member,
            is_rolling: member == now.attempt.member,
            caster: Box::new(members[member].clone()),
        })
    };
    if members.len() == 1 {
        return ask(0);
    }
    let mut menu = Menu::ask("Who is hurt?", "");
    for (at, member) in members.iter().enumerate() {
        let vitals = member
            .sheet_in(cx.party)
            .map(|sheet| sheet::vitals(sheet, &cx.house.harm));
        menu = menu.option(
            &listing([&member.name, &vitals.unwrap_or_default()], ", "),
            ask(at),
        );
    }
    Effect::open(menu)
}

fn leader_is_down(now: &InPlay) -> bool {
    now.fallen
        .iter()
        .any(|sheet| now.progress.plan.lineup.leads(&sheet.id()))
}

/// What Enter does: the rules' own consequence.
fn plain_course(now: &InPlay) -> &'static str {
    match (now.progress.plan.needs_everyone(), leader_is_down(now)) {
        (true, _) => "it is lost",
        (false, true) => "it is interrupted",
        (false, false) => "go on without them",
    }
}

/// `None` for a key that means what it always does.
pub(super) fn availability(now: &InPlay, action: Action) -> Option<Availability> {
    use Action::*;
    if now.fallen.is_empty() {
        return (action == Overlook).then(|| Availability::when(now.can_be_waived()));
    }
    Some(match action {
        Accept => Availability::called(plain_course(now)),
        Regroup if !now.progress.plan.needs_everyone() => Availability::called("replace them"),
        Overlook => Availability::called("let them go on"),
        Interrupt => Availability::Yes,
        Roll | Digits | ToEnd | Pass | Miss | Raise | Lower | Regroup | Minute | TenMinutes
        | Round | Distract | Disrupt => Availability::No,
        _ => return None,
    })
}

pub(super) fn act(now: &InPlay, action: Action) -> Option<Effect> {
    let mut lineup = now.progress.plan.lineup.clone();
    match action {
        Action::Overlook if now.fallen.is_empty() => {
            return Some(Effect::play("waiver", Move::Waive));
        }
        _ if now.fallen.is_empty() => return None,
        Action::Accept if leader_is_down(now) => {
            return Some(Effect::play("stop", Move::LeaderFalls));
        }
        Action::Accept => lineup
            .helpers
            .retain(|helper| !now.fallen.iter().any(|sheet| sheet.is(helper))),
        Action::Overlook => {}
        _ => return None,
    }
    Some(Effect::play("regroup", Move::Regroup(Box::new(lineup))))
}

pub(super) fn view(cx: &Context, surface: &mut Surface, area: Rect, now: &InPlay) {
    let state = |sheet: &&Character| format!("{} is {}", sheet.name, sheet.health(&cx.house.harm));
    let inside = padded(surface.panel(area, "Someone has fallen"));
    let choice = |key: &str, words: &str| {
        Line::from(vec![
            Span::styled(format!("{key:<7}"), ACCENT.bold()),
            capital(words).into(),
        ])
    };
    let mut lines = vec![
        toned(
            Tone::Problem,
            format!("! {}.", join(now.fallen.iter().map(state))),
        )
        .into(),
        choice(
            "enter",
            &format!(
                "{}{}",
                plain_course(now),
                only_if(
                    !now.casting.design.toll.spares_helpers(),
                    ". They still pay the toll"
                )
            ),
        ),
    ];
    lines.extend(
        (!now.progress.plan.needs_everyone()).then(|| choice("J", "bring in someone else")),
    );
    lines.push(choice("!", "let them go on, against the rules"));
    surface.lines(inside, lines);
}
