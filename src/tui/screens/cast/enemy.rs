//! The race against an enemy's ritual: what hangs on it, and what the party can do to it.

use ratatui::text::{Line, Span};

use super::InPlay;
use super::pages::Pages;
use crate::report::format::text::wrap;
use crate::report::play::{enemy, sheet};
use crate::rules::casting::Move;
use crate::rules::casting::enemy::Prop;
use crate::rules::core::words::{Word, capital, count, listing};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::Effect;
use crate::tui::state::question::Question;
use crate::tui::widgets::surface::{QUIET, STRONG};

/// What can still be spoiled.
pub(super) fn props(now: &InPlay) -> Vec<Prop> {
    let is_whole = |prop: &Prop| {
        prop.is_used_in(&now.casting.design)
            && now
                .progress
                .spoiled
                .iter()
                .all(|(spoiled, _)| spoiled != prop)
    };
    Prop::ALL.iter().copied().filter(is_whole).collect()
}

/// An answer that says where the move would leave the enemy.
fn offer(menu: Menu, cx: &Context, now: &InPlay, key: char, label: &str, chosen: Move) -> Menu {
    let after = cx.audience.gm_only(
        now.casting
            .after(chosen.clone(), cx.now(), cx.party, cx.rules())
            .ok(),
    );
    let label = listing(
        [
            label.to_owned(),
            after
                .map(|after| enemy::standing(&after))
                .unwrap_or_default(),
        ],
        ": ",
    );
    menu.answer(key, &label, Effect::play("blow", chosen))
}

pub(super) fn ask_how_many_fall(cx: &Context, now: &InPlay) -> Effect {
    let crowd = now.progress.plan.crowd;
    let mut menu = Menu::ask(
        "How many followers fall?",
        format!(
            "There {} {crowd} now.",
            if crowd == 1 { "is" } else { "are" }
        ),
    );
    menu = menu.answer('n', "Type a number", Effect::ask(Question::FollowersFallen));
    for (key, fallen) in ('1'..='9').zip(1..crowd) {
        menu = offer(
            menu,
            cx,
            now,
            key,
            &count(fallen, "follower"),
            Move::CutDown(fallen),
        );
    }
    if crowd > 7 {
        menu = offer(menu, cx, now, 'h', "Half of them", Move::CutDown(crowd / 2));
    }
    menu = offer(menu, cx, now, 'a', "All of them", Move::CutDown(crowd));
    Effect::open(menu)
}

pub(super) fn ask_what_is_spoiled(cx: &Context, now: &InPlay) -> Effect {
    let mut menu = Menu::ask("What is spoiled?", "");
    for prop in props(now) {
        let key = if prop == Prop::Materials { 'm' } else { 'f' };
        menu = offer(
            menu,
            cx,
            now,
            key,
            &format!("The {prop}"),
            Move::Spoil(prop),
        );
    }
    Effect::open(menu)
}

/// Who they are, how long is left, and the three ways that it can end.
pub(super) fn stakes(
    cx: &Context,
    now: &InPlay,
    pages: &Pages,
    width: u16,
    room: usize,
) -> Vec<Line<'static>> {
    let plan = &now.progress.plan;
    let vitals = plan
        .members
        .first()
        .and_then(|leader| leader.sheet_in(cx.party))
        .map(|leader| sheet::vitals(leader, &cx.house.harm));
    let (stopped, failed) = &pages.if_stopped_or_failed;
    let mut lines = vec![
        Line::from(format!(
            "  {} has {}, and {}.",
            capital(&plan.name_of(0)),
            vitals.unwrap_or("no sheet".into()),
            if plan.crowd == 0 {
                "no followers".into()
            } else {
                count(plan.crowd, "follower")
            }
        )),
        Line::styled(
            format!("  {}", enemy::time_left(now.progress, cx.now())),
            STRONG,
        ),
    ];
    // The log takes their room as it grows, and each goes whole.
    for (label, words) in [
        ("If it works", &pages.promise),
        ("If stopped", stopped),
        ("If it fails", failed),
    ] {
        let (mut label, wrapped) = (
            Some(label),
            wrap(words, usize::from(width).saturating_sub(15)),
        );
        if lines.len() + wrapped.len() > room {
            break;
        }
        for text in wrapped {
            lines.push(Line::from(vec![
                Span::styled(format!("  {:<13}", label.take().unwrap_or_default()), QUIET),
                text.into(),
            ]));
        }
    }
    lines
}
