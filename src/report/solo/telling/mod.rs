//! One journal entry as sentences of a story, with no dice or figures.

mod casting;

use super::need;
use crate::library::journal::Entry;
use crate::report::gold;
use crate::report::play::clause::{Clause, sentence_about};
use crate::rules::casting::Outcome;
use crate::rules::core::dice::seed_of;
use crate::rules::core::time::{DAY, span_in_full};
use crate::rules::core::words::{capital, count, join, listing, only_if};
use crate::rules::party::Party;
use crate::rules::party::health::Rest;
use crate::rules::party::need::Need;
use crate::rules::settlement::activity::{Activity, Downtime};
use crate::rules::solo::draw::DrawKind;
use crate::rules::solo::errand::ErrandGoal;
use crate::rules::solo::scene::Scene;
use crate::rules::study::Study;
use crate::rules::systems::profile::Goal;

/// One of some ways to say a thing. An entry always gets the same one.
fn one_of<T: Clone>(ways: &[T], entry: &Entry) -> T {
    ways[seed_of(entry.id.as_bytes()) as usize % ways.len()].clone()
}

fn visit(need: &Need, entry: &Entry) -> String {
    let comes = one_of(
        &[
            "comes to the door",
            "knocks",
            "is waiting on the step",
            "calls",
            "asks to be heard",
        ],
        entry,
    );
    let asker = if need.who.is_empty() {
        need.name.clone()
    } else {
        format!("{},", need.asker())
    };
    let by = match need.deadline.day() - entry.at.day() {
        ..=0 => "today".into(),
        1 => "by tomorrow".into(),
        _ => format!("by day {}", need.deadline.day()),
    };
    let reward = need::plain_reward(need);
    let terms = if reward.is_empty() {
        format!("It must be done {by}.")
    } else {
        let ways = [
            format!("It must be done {by}, for {reward}."),
            format!("The offer is {reward}, if it is done {by}."),
            format!("Help that comes {by} will earn {reward}."),
        ];
        one_of(&ways, entry)
    };
    listing([&format!("{asker} {comes}."), &need.text, &terms], " ")
}

fn study(study: &Study) -> String {
    let end = match (study.roll.passed, study.goal) {
        (true, Goal::Learn) => ", and learns it",
        (true, Goal::Master) => ", and masters it",
        (false, Goal::Learn) => ", and can make nothing of it",
        (false, Goal::Master) => ", but is not yet its master",
    };
    let time = if study.seconds == DAY {
        "a day".into()
    } else {
        span_in_full(study.seconds)
    };
    format!(
        "{} spends {time} over {}{end}.",
        study.student, study.ritual
    )
}

pub fn scene(scene: &Scene, entry: &Entry) -> String {
    match scene {
        Scene::Beginning {
            ritualist,
            gp,
            first,
        } => {
            let known = only_if(
                !ritualist.mastered.is_empty(),
                format!(", knowing {}", join(&ritualist.mastered)),
            );
            let start = format!(
                "{} sets up as a ritualist{known}, with {} put by.",
                ritualist.name,
                gold(*gp)
            );
            listing(
                [start]
                    .into_iter()
                    .chain(first.iter().map(|first| visit(&first.need, entry))),
                "\n\n",
            )
        }
        Scene::Visit(own) => visit(&own.need, entry),
        Scene::NewSeason(season) => season.opening.clone(),
        Scene::Tidings(tidings) => tidings.text.clone(),
        Scene::Stage(stage) => stage.threat.clone(),
        Scene::Errand(errand) => match &errand.goal {
            ErrandGoal::Approach { catch, .. } => {
                listing([catch, &super::season::errand(errand)], " ")
            }
            _ => super::season::errand(errand),
        },
        Scene::Oracle(said) if said.draw.kind == DrawKind::Questions && !said.asked.is_empty() => {
            let question = format!("{}?", capital(said.asked.trim_end_matches('?')));
            listing([&question, &said.answer, &said.twist], " ")
        }
        Scene::Oracle(said) if said.draw.kind == DrawKind::Inspirations => {
            format!("These words come to mind: {}.", said.answer)
        }
        Scene::Oracle(said) => said.twist.clone(),
        Scene::Parting { .. } | Scene::OpenThread(_) | Scene::CloseThread { .. } => String::new(),
    }
}

/// What was done, or nothing where it is only dice.
pub fn deed(entry: &Entry, party: &Party) -> String {
    match &entry.activity {
        Activity::Casting(own) => casting::tell(own, entry, party),
        Activity::Series(series) => {
            let Some(first) = series.castings.first() else {
                return String::new();
            };
            let done = series
                .castings
                .iter()
                .filter(|own| own.progress().outcome == Some(Outcome::Success));
            let (tries, done) = (count(series.castings.len() as i64, "time"), done.count());
            let come = if done == 1 { "comes" } else { "come" };
            format!(
                "{} goes through {} {tries}, and {done} of them {come} off.",
                first.plan.name_of(0),
                first.design.name
            )
        }
        Activity::Study(own) => study(own),
        Activity::Downtime(Downtime::Rest(rest), _) => match rest {
            Rest::Night => String::new(),
            Rest::DaysInBed(1) => "A day is spent in bed.".into(),
            Rest::DaysInBed(days) => format!("{days} days are spent in bed."),
        },
        Activity::HarmOrHealing(rolls) => {
            let names: Vec<&str> = rolls.people.iter().map(|who| who.name.as_str()).collect();
            sentence_about(&names, &[Clause::by_hand(rolls.consequence.mends())])
        }
        Activity::Remark(text) => text.clone(),
        Activity::Found { ritual, .. } => format!("A ritual comes to light: {ritual}."),
        Activity::Scene(own) => scene(own, entry),
        Activity::ByHand(_) | Activity::Downtime(..) => String::new(),
    }
}
