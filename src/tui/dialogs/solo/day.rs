//! Spending a day in a solo game: on an errand, on study or on sleep, and who can't wait that long.

use super::door;
use crate::report::gold;
use crate::report::solo::season::{closed_errands, troubles};
use crate::rules::core::time::Moment;
use crate::rules::core::words::{join, only_if};
use crate::rules::party::need::Need;
use crate::rules::settlement::activity::Downtime;
use crate::rules::solo::day::TROUBLES_A_LOSS;
use crate::rules::solo::errand::ErrandGoal;

use crate::rules::solo::scene::Scene;
use crate::rules::solo::standing::TROUBLES_A_LETDOWN;
use crate::rules::solo::story_log::Ending;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::{Effect, Highlight};
use crate::tui::state::screen::Screen;

/// The question in place of a second piece of work in one day.
pub fn ask_if_spent(cx: &Context) -> Option<Effect> {
    cx.party.has_worked_today().then(|| {
        let words = "A day holds one casting for a need, one lesson or one errand.";
        let end = Effect::all([Effect::Go(Screen::Solo), end(cx)]);
        Effect::open(
            Menu::ask("Today's work is done", words)
                .answer('z', "End the day", end)
                .answer('n', "Not yet", Effect::None),
        )
    })
}

/// Lets so many seconds go by in an act, after a warning if someone can't wait that long. `is_for` marks those whom the act itself answers.
pub fn spend(cx: &Context, seconds: i64, is_for: impl Fn(&Need) -> bool, act: Effect) -> Effect {
    let mut missed = cx.party.needs_missed_by(cx.clock().plus(seconds));
    missed.retain(|need| !is_for(need));
    if missed.is_empty() {
        return act;
    }
    let names = join(missed.iter().map(|need| &need.name));
    let menu = Menu::ask(
        "Let the day go?",
        format!("By then it will be too late to do anything about {names}."),
    )
    .answer('n', "Not yet", Effect::None);
    Effect::open(
        if cx.party.season().is_none() || missed.iter().any(|need| need.is_the_confrontation()) {
            menu.answer('z', "Go on all the same", act)
        } else {
            let label = format!(
                "Turn them away first, which is {}{} and not {TROUBLES_A_LOSS}",
                troubles(TROUBLES_A_LETDOWN),
                only_if(missed.len() > 1, " each")
            );
            let partings = missed
                .iter()
                .map(|need| door::part(cx, need, Ending::TurnedAway));
            menu.answer('x', &label, Effect::All(partings.chain([act]).collect()))
        },
    )
}

/// Lessons and errands end the day by themselves, so a day that is still whole is not thrown away unasked.
pub fn ask_to_end(cx: &Context) -> Effect {
    let (Some(season), false) = (cx.party.season(), cx.party.has_worked_today()) else {
        return end(cx);
    };
    let menu = Menu::ask("Today is still free", closed_errands(season)).answer(
        'z',
        "Rest until morning",
        end(cx),
    );
    Effect::open(offer_to_prepare(menu, cx).answer('n', "Not yet", Effect::None))
}

/// Sleeps until morning.
fn end(cx: &Context) -> Effect {
    let night = Downtime::until_morning(cx.clock(), cx.house);
    let sleep = Effect::all([
        Effect::Highlight(Highlight::NewestNeed),
        Effect::Pass(night),
    ]);
    spend(cx, night.seconds(&cx.house.harm), |_| false, sleep)
}

/// On the last day, lets the hours go by until the adversary begins.
pub fn wait_for_dusk(cx: &Context, dusk: Moment) -> Effect {
    let seconds = dusk.since(cx.clock());
    let wait = Effect::all([
        Effect::Pass(Downtime::Wait { seconds }),
        Effect::say("Dusk falls. Press Enter to face the night."),
    ]);
    spend(cx, seconds, |_| false, wait)
}

/// "Seek a clue. It takes the day, with a 50% chance", and what that does.
pub fn errand(cx: &Context, goal: ErrandGoal) -> (String, Effect) {
    let words = match &goal {
        ErrandGoal::FollowThread { .. } => "Follow it up".into(),
        ErrandGoal::Approach { label, .. } => label.clone(),
        ErrandGoal::SeekClue { .. } => "Seek a clue".into(),
        ErrandGoal::WinGoodwill | ErrandGoal::GiveAlms { .. } => {
            "Win goodwill, which cancels a trouble now or later".into()
        }
        ErrandGoal::BuyClue { gp, .. } => format!("Buy a clue from an informer, for {}", gold(*gp)),
        ErrandGoal::OtherWay { .. } if cx.party.season().is_some() => format!(
            "Look for another way, for no reward, at a risk of {}",
            troubles(TROUBLES_A_LOSS)
        ),
        ErrandGoal::OtherWay { name, .. } => {
            format!("Look for another way, for no reward, and fail {name} if there is none")
        }
    };
    let chance = only_if(
        goal.percent() < 100,
        format!(", with a {}% chance", goal.percent()),
    );
    let label = format!("{words}. It takes the day{chance}");
    let Some(who) = cx.party.ritualists(&cx.house.harm).first().copied() else {
        return (label, Effect::None);
    };
    let errand = Scene::Errand(goal.clone().attempt(who, cx.party, cx.ids.seed()));
    if !goal.takes_the_day() {
        return (label, cx.record_scene("choice", errand));
    }
    let seconds = Downtime::until_morning(cx.clock(), cx.house).seconds(&cx.house.harm);
    let go = || {
        spend(
            cx,
            seconds,
            |need| goal == ErrandGoal::for_need(need),
            cx.record_scene("errand", errand),
        )
    };
    (label, ask_if_spent(cx).unwrap_or_else(go))
}

pub fn offer_to_prepare(menu: Menu, cx: &Context) -> Menu {
    ErrandGoal::open(cx.party, cx.house)
        .into_iter()
        .fold(menu, |menu, goal| {
            let key = match goal {
                ErrandGoal::SeekClue { .. } => 's',
                ErrandGoal::BuyClue { .. } => 'p',
                _ => 'g',
            };
            let (label, effect) = errand(cx, goal);
            menu.answer(key, &label, effect)
        })
}
