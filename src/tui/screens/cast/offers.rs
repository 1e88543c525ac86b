//! Which of the Cast screen's keys work at each point of a casting.

use super::{CastScreen, InPlay, fallen};
use crate::library::journal::Status;
use crate::report::players;
use crate::rules::casting::{Awaiting, Distraction};
use crate::tui::keys::CAST;
use crate::tui::state::context::Context;
use crate::tui::widgets::input::{Action, Offer};

pub fn offer(screen: &CastScreen, cx: &Context, action: Action) -> Offer {
    let is_ours = CAST.bindings.iter().any(|binding| binding.action == action);
    match (
        screen.in_play(cx),
        screen.shown(cx).map(|entry| entry.status),
        action,
    ) {
        _ if screen.own_die.is_typing() => Offer::Yes,
        (Some(now), ..) => offer_in_play(screen, cx, &now, action),
        (_, Some(Status::Owed), Action::Accept) => Offer::called("try to settle it"),
        (_, Some(Status::Owed), Action::Remove) => Offer::called("forget it"),
        (_, Some(Status::Settled), Action::Again | Action::Series) => Offer::Yes,
        (_, Some(_), Action::Up | Action::Down | Action::Read) => Offer::Quiet,
        (.., Action::Left | Action::Right) => offer_anyway(screen, cx, action),
        _ => Offer::when(!is_ours),
    }
}

fn offer_in_play(screen: &CastScreen, cx: &Context, now: &InPlay, action: Action) -> Offer {
    use Awaiting::*;
    if let Some(offer) = fallen::offer(now, action) {
        return offer;
    }
    if let Some(offer) = now
        .landing()
        .and_then(|landing| screen.landing.offer(landing, action))
    {
        return offer;
    }
    let (going_on, price) = (now.progress.outcome.is_none(), &now.progress.plan.price);
    let d20 = matches!(now.awaiting, Check | Concentration { .. }) && now.wait.is_none();
    let channeling = going_on && price.channel().is_some() && !matches!(now.awaiting, Choice(_));
    let ruling = now.progress.backlash.is_some() || now.progress.surprise.is_some();
    // In secret mode the footer must not show that a skill is done with.
    let choices = match price.checks() {
        Some(checks) if cx.settings.secret => checks.tasks.len(),
        _ => now.progress.open_tasks().len(),
    };
    match (action, &now.awaiting) {
        (Action::Roll, Time) if now.wait.is_none() => Offer::called(if now.casting.on_clock {
            "finish"
        } else {
            "a minute"
        }),
        (Action::Roll | Action::Digits, awaiting) => {
            Offer::when(d20 || matches!(awaiting, Toll { .. } | Effect(_)))
        }
        (Action::Skip, _) => Offer::No,
        (Action::Hurt, _) => Offer::when(going_on),
        (Action::Reveal, _) if players::is_in_the_open(now.casting, &cx.library.party) => {
            Offer::Quiet
        }
        (Action::Accept, Nothing) if now.landing().is_some() => Offer::called("accept all"),
        (Action::Accept, Choice(_)) => Offer::called("choose"),
        (Action::Accept, _) if now.wait.is_some() => Offer::called("wait for it"),
        (Action::Accept | Action::Again | Action::Series, awaiting) => {
            Offer::when(*awaiting == Nothing)
        }
        // They would show the GM's list of outcomes.
        (Action::Pick | Action::Rewrite, _) if cx.settings.secret => Offer::No,
        (Action::Redraw | Action::Pick | Action::Rewrite, Choice(_)) => Offer::Yes,
        (Action::Redraw | Action::Pick | Action::Rewrite, Nothing) => Offer::when(ruling),
        (Action::Redraw | Action::Pick | Action::Rewrite, _) => Offer::No,
        (Action::Round, _) => Offer::when(going_on && now.casting.on_clock),
        (Action::Minute, Time) if !now.casting.on_clock => Offer::Quiet,
        (Action::Minute | Action::TenMinutes, _) => {
            Offer::when(channeling || (going_on && now.casting.on_clock))
        }
        (Action::Up, Check) if choices > 1 && d20 => Offer::Yes,
        (Action::Up, Choice(_)) => Offer::called("move"),
        (Action::Up | Action::Down, _) => Offer::Quiet,
        (Action::Who, awaiting) => {
            let several = price
                .checks()
                .is_some_and(|checks| checks.tasks.iter().any(|task| task.rollers().count() > 1));
            // Quiet, or the key would fall through and start a weaving.
            if *awaiting == Check && several && d20 {
                Offer::Yes
            } else if going_on {
                Offer::Quiet
            } else {
                Offer::No
            }
        }
        (Action::ToEnd, awaiting) => Offer::when(!matches!(awaiting, Nothing | Choice(_))),
        (Action::Distract, _) if channeling && now.progress.distraction != Distraction::None => {
            Offer::called("calm")
        }
        (Action::Distract | Action::Disrupt, _) => Offer::when(channeling),
        (Action::Interrupt, _) if going_on && now.progress.plan.pausing().is_some() => {
            Offer::called("pause")
        }
        (Action::Interrupt, _) if channeling => Offer::called("stop"),
        (Action::Interrupt, _) => Offer::when(going_on),
        (Action::Raise | Action::Lower | Action::Pass | Action::Miss, _) => Offer::when(d20),
        (Action::Regroup, awaiting) => Offer::when(*awaiting == Check),
        (Action::Search | Action::New, _) if going_on => Offer::Quiet,
        _ => offer_anyway(screen, cx, action),
    }
}

fn offer_anyway(screen: &CastScreen, cx: &Context, action: Action) -> Offer {
    let others = cx
        .library
        .open
        .iter()
        .any(|entry| screen.shown(cx).is_some_and(|shown| shown.id != entry.id));
    if matches!(action, Action::Left | Action::Right) {
        Offer::when(others)
    } else {
        Offer::Yes
    }
}
