//! The door: beginning a solo game, someone knocking, how to answer them, and how it ended.

use super::catch;
use super::day::{errand, offer_to_prepare, wait_for_dusk};
use crate::library::journal::{Entry, Status};
use crate::report::format::Page;
use crate::report::solo::{need, news, night, season as report};
use crate::report::{gold, percent};
use crate::rules::core::identity::Identified;
use crate::rules::core::words::{capital, listing, only_if, sentence, signed};
use crate::rules::party::need::Need;
use crate::rules::settlement::activity::{Activity, Downtime};
use crate::rules::solo::answer::{self, Candidate};
use crate::rules::solo::day::TROUBLES_A_LOSS;
use crate::rules::solo::door::{self, NobodyComes};
use crate::rules::solo::draw::DrawKind;
use crate::rules::solo::errand::ErrandGoal;
use crate::rules::solo::scene::{Scene, Visit};
use crate::rules::solo::standing::TROUBLES_A_LETDOWN;
use crate::rules::solo::story_log::{Ending, Happening};
use crate::rules::solo::{finale, meeting, season};
use crate::rules::spell::gloss::spoken;
use crate::rules::study::Lesson;
use crate::rules::systems::profile::Goal;
use crate::tui::dialogs::study::StudyDialog;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::{Dialog, Menu};
use crate::tui::state::effect::{DesignEffect, Effect, Highlight};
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

/// Begins a season for the ritualist that there is, and brings its first caller.
pub fn begin_season(cx: &Context) -> Effect {
    let seed = cx.party.story.seed.unwrap_or_else(|| cx.ids.seed());
    let leaders = cx.party.ritualists(&cx.house.harm);
    let season = leaders
        .first()
        .and_then(|first| season::next(first, seed, cx.party, cx.rules()));
    Effect::all([
        season.map_or(Effect::None, |own| {
            cx.record_scene("season", Scene::NewSeason(Box::new(own)))
        }),
        if cx.party.needs.is_empty() {
            Effect::Knock
        } else {
            Effect::None
        },
    ])
}

pub fn admit(cx: &Context, visit: Visit) -> Effect {
    let highlight = Effect::Highlight(Highlight::NewestNeed);
    Effect::all([highlight, cx.record_scene("need", Scene::Visit(visit))])
}

pub fn candidates<'a>(cx: &Context<'a>, need: &Need) -> Vec<Candidate<'a>> {
    let (party, plain) = (cx.party, need.without_its_catch());
    let need = if need.is_undecided() { &plain } else { need };
    let mut candidates =
        answer::candidates(need, &party.ritualists(&cx.house.harm), party, cx.rules());
    candidates.retain(|candidate| !candidate.is_hopeless(need));
    candidates
}

/// Whether it needs saying who would lead.
pub fn has_several_leaders(cx: &Context) -> bool {
    cx.party.ritualists(&cx.house.harm).len() > 1
}

pub fn part(cx: &Context, need: &Need, ending: Ending) -> Effect {
    let what = if ending.is_help() {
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

/// What the adversary does next, and the ways to meet it.
fn ask_the_night(cx: &Context) -> Option<Menu> {
    let (season, stages) = (cx.party.season()?, finale::stages(cx.party, cx.rules()));
    let so_far = only_if(
        season.hold() != 0,
        format!(" · DC {} from their checks", signed(season.hold())),
    );
    let title = format!("The last night, {} of 3{so_far}", season.night.len() + 1);
    let first = stages.first()?;
    let odds = finale::odds_at_stake(cx.party, cx.rules());
    let stakes = night::stakes(
        season,
        first.act,
        cx.audience.gm_only(odds),
        cx.party,
        cx.rules(),
    );
    let menu = Menu::ask(&title, listing([&first.threat, &stakes], "\n\n"));
    Some(stages.into_iter().fold(menu, |menu, stage| {
        menu.option(
            &night::choice(&stage),
            cx.record_scene("stage", Scene::Stage(Box::new(stage))),
        )
    }))
}

pub fn ask_how(cx: &Context, need: &Need) -> Menu {
    if need.is_undecided() {
        return catch::ask(cx, need);
    }
    let season = cx.party.season_decided_by(need);
    if season.is_some_and(|season| season.is_night(cx.clock()))
        && let Some(menu) = ask_the_night(cx)
    {
        return menu;
    }
    let mut menu = Menu::ask(
        &capital(&need.asker()),
        sentence(&format!(
            "It takes {}",
            listing([need::demand(need), need::reach(need)], ", ")
        )) + &only_if(
            cx.party.season().is_some() && !need.is_the_confrontation(),
            format!(
                " A casting takes the day. If it ends in a backlash or time runs out, you get {}.",
                report::troubles(TROUBLES_A_LOSS)
            ),
        ),
    );
    let mut candidates = candidates(cx, need);
    if let Some(dusk) = need
        .opens
        .filter(|dusk| dusk.day() == cx.clock().day() && *dusk > cx.clock())
    {
        menu = menu.answer(
            'f',
            "Wait for dusk, when the adversary begins",
            wait_for_dusk(cx, dusk),
        );
        candidates.clear();
    }
    for candidate in candidates.iter().take(MOST_ANSWERS) {
        let (ritual, leader) = (candidate.ritual, candidate.leader.id());
        let Some(item) = cx.shelf.called(ritual.name()).first() else {
            continue;
        };
        let (verb, effect) = if candidate.study_days > 0 && candidate.unlearned.is_none() {
            ("Study", StudyDialog::open(cx, ritual, Some(leader)))
        } else if need.opens > Some(cx.clock()) {
            continue;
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
    if let Some(best) = candidates
        .iter()
        .find(|own| own.mastered > Some(candidates[0].odds()))
        && let Some(odds) = best.mastered
    {
        let odds = cx
            .audience
            .gm_only(Some(percent(odds)))
            .unwrap_or("better odds".into());
        let chance =
            percent(Lesson::plan(Goal::Master, best.leader, best.ritual, cx.rules()).chance());
        let master = StudyDialog::open(cx, best.ritual, Some(best.leader.id()));
        menu = menu.answer(
            'L',
            &format!(
                "Master {} first{}, for {odds}. It takes the day{}",
                best.ritual.name(),
                only_if(
                    !best.leader.has_a_free_slot(cx.rules()),
                    " in place of another"
                ),
                only_if(
                    cx.audience.is_gm(),
                    format!(", and works {chance} of the time")
                )
            ),
            master,
        );
    }
    let spells = listing(
        meeting::easiest_first(need, cx.rules())
            .iter()
            .take(2)
            .map(|spell| spoken(&spell.name)),
        " or ",
    );
    menu = menu.answer(
        'd',
        &format!("Design a ritual for it, from a spell such as {spells}"),
        Effect::open(Dialog::DesignForNeed(need.clone())),
    );
    if need.is_the_confrontation() {
        return offer_to_prepare(menu, cx);
    }
    offer_no_ritual(menu, cx, need)
}

/// The answers that take no casting.
pub fn offer_no_ritual(mut menu: Menu, cx: &Context, need: &Need) -> Menu {
    if need.price > 0 && cx.party.gp.is_some_and(|gp| gp >= need.price) {
        menu = menu.answer(
            'p',
            &format!(
                "Pay {} to have it seen to, and take no reward or clue",
                gold(need.price)
            ),
            part(cx, need, Ending::Bought),
        );
    }
    let (label, other_way) = if cx.party.is_solo() {
        errand(cx, ErrandGoal::for_need(need))
    } else {
        (
            "It is met some other way".into(),
            part(cx, need, Ending::Met),
        )
    };
    // An errand on the last day would outlast the night.
    if cx
        .party
        .season()
        .is_none_or(|season| season.act_due(cx.clock()).is_none())
    {
        menu = menu.answer('m', &label, other_way);
    }
    menu.answer(
        'x',
        &match cx.party.season() {
            Some(_) => format!(
                "Turn them away{}. They will remember it, which is {}",
                only_if(
                    need.bribe > 0,
                    format!(", and take the adversary's {}", gold(need.bribe))
                ),
                report::troubles(TROUBLES_A_LETDOWN)
            ),
            None => "Turn them away".into(),
        },
        part(cx, need, Ending::TurnedAway),
    )
}

/// Tells how needs ended, if an entry ended any, or that the one that it was for is still open.
pub fn news(cx: &Context, entry: &Entry) -> Effect {
    let is_news = |happening: &Happening| match happening {
        Happening::NeedCame(need) => need.is_the_confrontation(),
        // A caller after a night's sleep is on the screen already.
        Happening::Morning(scene) => !matches!(
            (&**scene, &entry.activity),
            (
                Scene::Visit(_),
                Activity::Downtime(Downtime::Overnight { .. }, _)
            )
        ),
        Happening::ThreadOpened(_) => cx.party.season().is_some() && entry.casting().is_some(),
        own => matches!(
            own,
            Happening::NeedEnded(..)
                | Happening::Staged(_)
                | Happening::Omen(_)
                | Happening::FriendsCame(_)
                | Happening::SeasonEnded { .. }
        ),
    };
    let caller = |happening: &Happening| match happening {
        Happening::Morning(scene) => Some(news::headline(scene)),
        _ => None,
    };
    // A choice that takes no time leads straight on to the casting, or to the design if no ritual would do.
    if let Activity::Scene(Scene::Errand(errand)) = &entry.activity
        && let ErrandGoal::Approach {
            id,
            takes_the_day: false,
            ..
        } = &errand.goal
        && let Some(need) = cx.party.need(id)
    {
        let next = match candidates(cx, need).is_empty() {
            true => Effect::open(Dialog::DesignForNeed(need.clone())),
            false => Effect::open(ask_how(cx, need)),
        };
        return Effect::all([Effect::Go(Screen::Solo), next]);
    }
    let told = match &entry.activity {
        Activity::Scene(Scene::Tidings(tidings)) => tidings.text.clone(),
        Activity::Scene(Scene::Errand(errand)) => report::errand_with_its_roll(errand),
        Activity::Scene(Scene::NewSeason(season)) => report::beginning(season),
        Activity::Study(study) if cx.party.season().is_some() => cx.audience.day_of_study(study),
        _ => String::new(),
    };
    match &entry.settlement {
        Some(settlement) if !told.is_empty() || settlement.happenings.iter().any(is_news) => {
            let mut page = Page::default();
            page.text(told);
            page.append(cx.audience.news(settlement));
            // On the last night, the next question waits under the news.
            let is_a_stage = matches!(entry.activity, Activity::Scene(Scene::Stage(_)));
            let next = cx
                .party
                .needs
                .iter()
                .find(|need| is_a_stage && need.is_the_confrontation());
            Effect::all([
                Effect::Go(Screen::Solo),
                next.map_or(Effect::None, |need| Effect::open(ask_how(cx, need))),
                Effect::open(Dialog::News(page)),
            ])
        }
        Some(settlement)
            if settlement
                .happenings
                .iter()
                .any(|own| caller(own).is_some()) =>
        {
            let all = settlement.happenings.iter().filter_map(caller);
            Effect::say(listing(all.map(|words| sentence(&words)), " "))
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
