//! The GM's say in a casting: backlash, surprises, complications, disruptions and stopping.

use super::InPlay;
use crate::library::Change;
use crate::library::journal::{Entry, Status};
use crate::rules::casting::referee::Referee;
use crate::rules::casting::{Awaiting, Exposure, Move, Plan, Ruling};
use crate::rules::core::dice::{Purpose, Roller};
use crate::rules::core::words::count;
use crate::rules::pricing::channel::Channel;
use crate::rules::pricing::checks::Pausing;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::question::Question;

/// The backlash or surprise that stands.
fn standing_ruling<'a>(now: &InPlay<'a>) -> Option<&'a Ruling> {
    now.progress
        .backlash
        .as_ref()
        .or(now.progress.surprise.as_ref())
}

pub(super) fn redraw(now: &InPlay) -> Effect {
    Effect::play(
        "reroll",
        match standing_ruling(now) {
            Some(ruling) => Move::DrawAgain(ruling.kind),
            None => Move::DrawAnotherComplication(now.casting.steps.len()),
        },
    )
}

pub(super) fn pick(cx: &Context, now: &InPlay) -> Effect {
    let Ok(ritual) = now.casting.ritual() else {
        return Effect::None;
    };
    let referee = Referee {
        ritual: &ritual,
        plan: &now.progress.plan,
        last_roller: now.progress.last_roller.as_deref(),
        context: cx.rules(),
    };
    let roller = Roller::new(now.casting.seed, Purpose::Backlash, now.casting.steps.len());
    let mut menu = Menu::ask("Pick one", "");
    if let Some(old) = standing_ruling(now) {
        for ruling in referee.choices(old.kind, roller) {
            menu = menu.option(
                &ruling.text.clone(),
                Effect::play("pick", Move::Rule(Box::new(ruling))),
            );
        }
    } else {
        for other in referee.complications(roller) {
            menu = menu.option(
                &other.text.clone(),
                Effect::play("pick", Move::Complicate(other)),
            );
        }
    }
    Effect::open(menu)
}

pub(super) fn rewrite(now: &InPlay) -> Effect {
    let text = match &now.awaiting {
        Awaiting::Choice(complication) => &complication.text,
        _ => standing_ruling(now).map_or("", |ruling| &ruling.text),
    };
    Effect::ask(Question::Rewording(text.to_owned()))
}

fn offer_pause(pausing: Pausing) -> Menu {
    let limit = pausing.most_rounds.map(|most| {
        format!(
            " More than {} fail it, and so does losing a member.",
            count(most, "round")
        )
    });

    Menu::ask(
        "Pause",
        format!(
            "Each round adds {} to every later DC.{}",
            pausing.dc_per_round,
            limit.unwrap_or_default()
        ),
    )
    .answer('i', "A round", Effect::play("pause", Move::Pause(1)))
    .answer('r', "Several rounds", Effect::ask(Question::PauseRounds))
}

pub(super) fn interrupt(now: &InPlay) -> Effect {
    let stop = |reason| Effect::play("stop", Move::Stop(reason));
    let reasons = now.casting.design.system.profile().stop_reasons;
    let mut menu = match (now.progress.plan.pausing(), reasons) {
        (Some(pausing), _) => offer_pause(pausing),
        (None, [(_, only)]) => return stop(only),
        (None, _) => Menu::ask(
            "Stop",
            "The ritual is lost, and everyone pays as for the plain spell.",
        ),
    };
    for (key, reason) in reasons {
        menu = menu.answer(*key, reason, stop(reason));
    }
    Effect::open(menu)
}

pub fn ask_about_disruption(plan: &Plan) -> Effect {
    let Some(channel) = plan.price.channel() else {
        return Effect::None;
    };
    let members = plan.members.len() + usize::from(plan.crowd > 0);
    if members == 1 {
        return ask_how_disrupted(channel, 0);
    }
    let mut menu = Menu::ask("Who is disrupted?", "");
    for member in 0..members {
        menu = menu.option(&plan.name_of(member), ask_how_disrupted(channel, member));
    }
    Effect::open(menu)
}

fn ask_how_disrupted(channel: &Channel, member: usize) -> Effect {
    let by_damage = Question::DisruptionDamage {
        member,
        channel: Box::new(channel.clone()),
    };
    Effect::open(
        Menu::ask("Disruption", "It calls for one Concentration check.")
            .answer('d', "By damage taken", Effect::ask(by_damage))
            .answer(
                'c',
                "By a DC that you name",
                Effect::ask(Question::DisruptionDc { member }),
            ),
    )
}

/// Secret mode reaches the players' window too, for every casting that is under way.
pub fn hush(cx: &Context) -> Effect {
    let hushed = |entry: &Entry| {
        let mut entry = entry.clone();
        entry
            .casting_mut()
            .filter(|casting| casting.exposure == Exposure::Open)?
            .exposure = Exposure::Secret;
        Some(Effect::write_for_good(
            Change::Keep(Box::new(entry)),
            FollowUp::Nothing,
        ))
    };
    Effect::All(
        cx.open
            .iter()
            .filter(|entry| entry.status == Status::InPlay)
            .filter_map(hushed)
            .collect(),
    )
}

pub(super) fn reveal(cx: &Context, now: &InPlay) -> Effect {
    let (exposure, said) = if now.entry.sight(cx.party).is_revealed() {
        (Exposure::Hidden, "It is hidden from the players.")
    } else {
        (
            Exposure::Revealed,
            "The players can see it now. Press P for their page.",
        )
    };
    let mut entry = now.entry.clone();
    if let Some(casting) = entry.casting_mut() {
        casting.exposure = exposure;
    }
    Effect::write_for_good(Change::Keep(Box::new(entry)), FollowUp::Say(said.into()))
}
