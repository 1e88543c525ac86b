//! The door: beginning a solo game, someone knocking, how to answer them, and how it ended.

use crate::library::journal::{Entry, Status};
use crate::report::solo::need;
use crate::rules::core::identity::Identified;
use crate::rules::core::words::capital;
use crate::rules::party::need::Need;
use crate::rules::party::story::DrawKind;
use crate::rules::settlement::activity::{Activity, Downtime};
use crate::rules::solo::answer::{self, Candidate};
use crate::rules::solo::door::{self, NobodyComes};
use crate::rules::solo::scene::{Scene, Visit};
use crate::rules::solo::story_log::{Ending, Happening};
use crate::tui::dialogs::study::StudyDialog;
use crate::tui::state::context::Context;
use crate::tui::state::effect::{DesignEffect, Dialog, Effect, FollowUp, Highlight, Menu};
use crate::tui::state::question::Question;
use crate::tui::state::screen::Screen;

/// No more than this many rituals are offered for a need.
const MOST_ANSWERS: usize = 6;

pub fn knock(cx: &Context) -> Effect {
    let party = cx.party;
    let draw = party.story.next_draw(DrawKind::Needs, cx.ids.seed());
    let next = match door::knock(draw, &party.ritualists(&cx.house.harm), party, cx.rules()) {
        Ok(visit) => admit(cx, visit),
        Err(NobodyComes::NoRitualist) => Effect::ask(Question::RitualistLevel),
        Err(why) => Effect::complain(why),
    };
    Effect::all([Effect::Go(Screen::Solo), next])
}

pub fn admit(cx: &Context, visit: Visit) -> Effect {
    let highlight = Effect::Highlight(Highlight::NewestNeed);
    Effect::all([highlight, cx.record_scene("need", Scene::Visit(visit))])
}

pub fn candidates<'a>(cx: &Context<'a>, need: &Need) -> Vec<Candidate<'a>> {
    let party = cx.party;
    answer::candidates(need, &party.ritualists(&cx.house.harm), party, cx.rules())
}

/// Whether it needs saying who would lead.
pub fn has_several_leaders(cx: &Context) -> bool {
    cx.party.ritualists(&cx.house.harm).len() > 1
}

pub fn part(cx: &Context, need: &Need, ending: Ending) -> Effect {
    let what = if ending == Ending::Met {
        "need met"
    } else {
        "turn away"
    };
    cx.record_scene(
        what,
        Scene::Parting {
            id: need.id(),
            name: need.name.clone(),
            ending,
        },
    )
}

pub fn ask_how(cx: &Context, need: &Need) -> Menu {
    let mut menu = Menu::ask(&need.asker(), format!("It takes {}.", need::demand(need)));
    for candidate in candidates(cx, need).iter().take(MOST_ANSWERS) {
        let (ritual, leader) = (candidate.ritual, candidate.leader.id());
        let Some(item) = cx.shelf.called(ritual.name()).first() else {
            continue;
        };
        let (verb, effect) = if candidate.study_days > 0 {
            ("Study", StudyDialog::open(cx, ritual, Some(leader)))
        } else {
            let steps = [
                DesignEffect::OpenItem(item.clone()),
                DesignEffect::Lead(leader.clone()),
                DesignEffect::AimAt(Box::new(need.clone())),
            ];
            let steps = steps
                .into_iter()
                .map(Effect::Design)
                .chain([Effect::Go(Screen::Circle)]);
            (ritual.system().terms().cast, Effect::All(steps.collect()))
        };
        let prospects = need::prospects(
            candidate,
            need,
            has_several_leaders(cx),
            cx.audience.chances(),
        );
        menu = menu.option(
            &format!("{} {}: {prospects}", capital(verb), ritual.name()),
            effect,
        );
    }
    menu.answer(
        'd',
        "Design one. It must then be learned, and is harder until it is mastered",
        Effect::open(Dialog::DesignForNeed(need.clone())),
    )
    .answer('m', "It is met some other way", part(cx, need, Ending::Met))
    .answer('x', "Turn them away", part(cx, need, Ending::TurnedAway))
}

/// Tells how needs ended, if an entry ended any, or that the one that it was for is still open.
pub fn news(cx: &Context, entry: &Entry) -> Effect {
    let ends_a_need = |happening: &Happening| matches!(happening, Happening::NeedEnded(..));
    match &entry.settlement {
        Some(settlement) if settlement.happenings.iter().any(ends_a_need) => {
            let menu = Menu::showing("How it ended", cx.audience.news(settlement));
            Effect::open(menu.answer(' ', "Go on", Effect::Go(Screen::Solo)))
        }
        _ => {
            let id = entry
                .casting()
                .and_then(|casting| casting.plan.need_id.as_ref());
            match id.and_then(|id| cx.party.need(id)) {
                Some(own) if entry.status == Status::Settled => {
                    let waiting = format!(
                        "{} is still waiting, with {}.",
                        own.name,
                        need::time_left(own, cx.clock())
                    );
                    Effect::open(Menu::ask("Not yet", waiting).answer(
                        ' ',
                        "Go on",
                        Effect::Go(Screen::Solo),
                    ))
                }
                _ => Effect::None,
            }
        }
    }
}

/// Sleeps until morning, when someone new comes.
pub fn end_the_day(cx: &Context) -> Effect {
    let night = Activity::Downtime(Downtime::until_morning(cx.clock(), cx.house), Vec::new());
    Effect::all([cx.record("night", night, FollowUp::Nothing), Effect::Knock])
}
