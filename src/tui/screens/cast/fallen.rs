//! Hurting a member in the middle of a casting, and what follows when one goes down.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::InPlay;
use crate::report::format::text::Tone;
use crate::report::play::sheet;
use crate::rules::casting::{Caster, Move};
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::dice::{Dice, Purpose, Roller};
use crate::rules::core::identity::Identified;
use crate::rules::core::limits::MAX_HP;
use crate::rules::core::words::{capital, join, listing, only_if};
use crate::rules::party::character::Character;
use crate::rules::settlement::activity::Activity;
use crate::tui::dialogs::menu::Menu;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::widgets::input::{Action, Availability};
use crate::tui::widgets::surface::{ACCENT, Surface, padded, toned};

pub(super) fn ask_who_is_hurt(cx: &Context, now: &InPlay) -> Effect {
    let members = &now.progress.plan.members;
    let ask = |member: usize| Effect::open(ask_how_much(member, &members[member]));
    if members.len() == 1 {
        return ask(0);
    }
    let mut menu = Menu::ask("Who is hurt?", "");
    for (at, member) in members.iter().enumerate() {
        let vitals = member
            .sheet_in(&cx.library.party)
            .map(|sheet| sheet::vitals(sheet, &cx.library.rules.harm));
        menu = menu.option(
            &listing([&member.name, &vitals.unwrap_or_default()], ", "),
            ask(at),
        );
    }
    Effect::open(menu)
}

fn ask_how_much(member: usize, caster: &Caster) -> Prompt {
    let caster = caster.clone();
    let prompt = Prompt::new(
        &format!("Damage to {}", caster.name),
        "",
        move |cx, typed| {
            let damage = typed
                .parse::<Dice>()?
                .roll(&mut Roller::new(cx.ids.seed(), Purpose::Consequence, 0))
                .clamp(0, MAX_HP);
            let wound = Effect::play("wound", Move::Hurt { member, damage });
            let Some(sheet) = caster.sheet_in(&cx.library.party) else {
                return Ok(wound);
            };
            let rolls =
                ConsequenceRolls::of_damage(damage, sheet.as_recipient(&cx.library.rules.harm));
            let on_the_sheet = cx.record(
                "wound",
                Activity::HarmOrHealing(Box::new(rolls)),
                FollowUp::Nothing,
            );
            Ok(Effect::Pair(Box::new([wound, on_the_sheet])))
        },
    );
    prompt.explained("A number, or dice such as 1d8+2. It goes on their sheet now.")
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
        return (action == Overlook).then_some(Availability::No);
    }
    Some(match action {
        Accept => Availability::called(plain_course(now)),
        Regroup if !now.progress.plan.needs_everyone() => Availability::called("replace them"),
        Overlook | Interrupt => Availability::Yes,
        Roll | Digits | ToEnd | Pass | Miss | Raise | Lower | Regroup | Minute | TenMinutes
        | Round | Distract | Disrupt => Availability::No,
        _ => return None,
    })
}

pub(super) fn act(now: &InPlay, action: Action) -> Option<Effect> {
    let mut lineup = now.progress.plan.lineup.clone();
    match action {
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
    Some(Effect::play("regroup", Move::Regroup(lineup)))
}

pub(super) fn view(cx: &Context, surface: &mut Surface, area: Rect, now: &InPlay) {
    let state =
        |sheet: &&Character| format!("{} is {}", sheet.name, sheet.health(&cx.library.rules.harm));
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
        (!now.progress.plan.needs_everyone()).then(|| choice("g", "bring in someone else")),
    );
    lines.push(choice("y", "let them go on, against the rules"));
    surface.lines(inside, lines);
}
