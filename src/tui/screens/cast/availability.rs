//! Which of the Cast screen's keys work at each point of a casting.

use super::{CastScreen, InPlay, fallen};
use crate::library::journal::Status;
use crate::rules::casting::{Awaiting, Distraction};
use crate::tui::keys::CAST;
use crate::tui::state::context::Context;
use crate::tui::widgets::input::{Action, Availability};

pub fn availability(screen: &CastScreen, cx: &Context, action: Action) -> Availability {
    let is_ours = CAST.bindings.iter().any(|binding| binding.action == action);
    match (
        screen.in_play(cx),
        screen.shown(cx).map(|entry| entry.status),
        action,
    ) {
        _ if screen.own_die.is_typing() => Availability::Yes,
        (Some(now), ..) => availability_in_play(screen, cx, &now, action),
        (_, Some(Status::Owed), Action::Accept) => Availability::called("try to settle it"),
        (_, Some(Status::Owed), Action::ThrowAway)
        | (_, Some(Status::Settled), Action::Copy | Action::Read) => Availability::Yes,
        (.., Action::Bystander | Action::New) => Availability::No,
        (_, Some(Status::Settled), Action::Again | Action::Series) => Availability::Yes,
        (_, Some(_), Action::Up | Action::Down | Action::Read) => Availability::Quiet,
        (.., Action::Left | Action::Right) => availability_anyway(screen, cx, action),
        _ => Availability::when(!is_ours),
    }
}

fn availability_in_play(
    screen: &CastScreen,
    cx: &Context,
    now: &InPlay,
    action: Action,
) -> Availability {
    use Awaiting::*;
    if let Some(availability) = fallen::availability(now, action) {
        return availability;
    }
    if now.awaiting == Nothing
        && let Some(availability) = at_the_end(screen, now, action)
    {
        return availability;
    }
    let (going_on, price) = (now.progress.outcome.is_none(), &now.progress.plan.price);
    let d20 = matches!(now.awaiting, Check | Concentration { .. }) && now.wait.is_none();
    let channeling = going_on && price.channel().is_some() && !matches!(now.awaiting, Choice(_));
    let ruling = now.progress.backlash.is_some() || now.progress.surprise.is_some();
    // In secret mode the footer must not show that a skill is done with.
    let choices = match price.checks() {
        Some(checks) if cx.is_secret() => checks.tasks.len(),
        _ => now.progress.open_tasks().len(),
    };
    match (action, &now.awaiting) {
        (Action::Roll, Time) if now.wait.is_none() => {
            Availability::called(if now.casting.on_clock {
                "finish"
            } else {
                "a minute"
            })
        }
        (Action::Roll, _) if now.wait.is_some() && now.is_a_race() => Availability::Quiet,
        (Action::Roll | Action::Digits, awaiting) => {
            Availability::when(d20 || matches!(awaiting, Toll { .. } | Effect(_)))
        }
        (Action::Skip, _) => Availability::No,
        (Action::CutDown, _) => Availability::when(
            now.is_a_race() && !now.can_be_waived() && now.progress.plan.crowd > 0,
        ),
        (Action::Spoil, _) => Availability::when(!super::enemy::props(now).is_empty()),
        (Action::Bystander | Action::New, _) => Availability::No,
        (Action::Copy, _) if now.casting.steps.is_empty() => Availability::No,
        (Action::Copy, _) => Availability::Quiet,
        (Action::Read, _) => Availability::Quiet,
        (Action::Hurt, _) => Availability::when(going_on),
        (Action::Reveal, _) if now.can_be_told(cx) => Availability::called("tell them"),
        (Action::Reveal, _) if now.entry.sight(cx.party).is_revealed() => Availability::Quiet,

        (Action::Accept, Choice(_)) => Availability::called("choose"),
        (Action::Accept, _) if now.wait.is_some() => Availability::called(if now.is_a_race() {
            "wait"
        } else {
            "wait for it"
        }),
        (Action::Accept, _) if d20 && now.is_a_race() => Availability::Quiet,
        (Action::Accept | Action::Again | Action::Series, awaiting) => {
            Availability::when(*awaiting == Nothing)
        }
        // They would show the GM's list of outcomes.
        (Action::Pick | Action::Rewrite, _) if cx.is_secret() => Availability::No,
        (Action::Redraw | Action::Pick | Action::Rewrite, Choice(_)) => Availability::Yes,
        (Action::Redraw | Action::Pick | Action::Rewrite, Nothing) => Availability::when(ruling),
        (Action::Redraw | Action::Pick | Action::Rewrite, _) => Availability::No,
        (Action::Round | Action::Minute | Action::TenMinutes, _) if now.has_check_due() => {
            Availability::Quiet
        }
        (Action::Round | Action::Minute | Action::TenMinutes, _) if now.can_be_waived() => {
            Availability::No
        }
        (Action::Round, _) => Availability::when(going_on && now.casting.on_clock),
        (Action::Minute, Time) if !now.casting.on_clock => Availability::Quiet,
        (Action::Minute | Action::TenMinutes, _) => {
            Availability::when(channeling || (going_on && now.casting.on_clock))
        }
        (Action::Up, Check) if choices > 1 && d20 => Availability::Yes,
        (Action::Up, Choice(_)) => Availability::called("move"),
        (Action::Up | Action::Down, _) => Availability::Quiet,
        (Action::Who, awaiting) => {
            let several = price
                .checks()
                .is_some_and(|checks| checks.tasks.iter().any(|task| task.rollers().count() > 1));
            Availability::when(*awaiting == Check && several && d20)
        }
        (Action::ToEnd, awaiting) => Availability::when(!matches!(awaiting, Nothing | Choice(_))),
        (Action::Distract, _) if channeling => {
            Availability::called(if now.progress.distraction == Distraction::None {
                "a storm"
            } else {
                "calm"
            })
        }
        (Action::Distract | Action::Disrupt, _) => Availability::when(channeling),
        (Action::Interrupt, _) if going_on && now.progress.plan.pausing().is_some() => {
            Availability::called("pause")
        }
        (Action::Interrupt, _) if channeling => Availability::called("stop"),
        (Action::Interrupt, _) => Availability::when(going_on),
        (Action::Bleed, _) => Availability::when(
            now.progress
                .blood_bonus(now.attempt.member, cx.party, cx.house)
                .is_some(),
        ),
        (Action::KeepModifier, _) => {
            Availability::when(now.attempt.situational != now.casting.kept_modifier)
        }
        (Action::Raise | Action::Lower | Action::Pass | Action::Miss, _) => Availability::when(d20),
        (Action::Regroup, awaiting) => Availability::when(*awaiting == Check),
        (Action::Search | Action::NextScreen, _) if going_on => Availability::Quiet,
        _ => availability_anyway(screen, cx, action),
    }
}

fn availability_anyway(screen: &CastScreen, cx: &Context, action: Action) -> Availability {
    let others = cx
        .open
        .iter()
        .any(|entry| screen.shown(cx).is_some_and(|shown| shown.id != entry.id));
    if matches!(action, Action::Left | Action::Right) {
        Availability::when(others)
    } else {
        Availability::Yes
    }
}

/// `None` for a key that the ending has no use of its own for.
fn at_the_end(screen: &CastScreen, now: &InPlay, action: Action) -> Option<Availability> {
    let is_rolled = now
        .rolls()
        .is_none_or(|rolls| rolls.next_unrolled().is_none());
    let line = screen.highlighted_line(now).zip(now.rolls());
    let needs_roll = line.is_some_and(|(line, rolls)| rolls.needs_roll(line));
    Some(match action {
        Action::Accept if !is_rolled => Availability::called("roll all"),
        Action::Roll | Action::Digits if needs_roll => Availability::Yes,
        Action::Digits if line.is_some() => Availability::Quiet,
        Action::Pass | Action::Miss => {
            Availability::when(line.is_some_and(|(line, rolls)| rolls.stakes(line).is_some()))
        }
        Action::ToEnd if !is_rolled => Availability::Quiet,
        Action::Skip => match screen.skipping(now) {
            Some((_, true)) => Availability::called("put back"),
            Some(_) => Availability::Yes,
            None => Availability::No,
        },
        Action::Bystander => Availability::when(now.progress.reaches_bystanders()),
        Action::Copy | Action::Read => Availability::Yes,
        Action::Again | Action::Search | Action::NextScreen => Availability::Quiet,
        _ => return None,
    })
}
