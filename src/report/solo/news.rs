//! What has happened in a story, in words: how needs ended, what a day brought, and the oracle's answers.

use super::need::plain_reward;
use super::{catch, epilogue, night, season};
use crate::report::format::{Page, Piece};
use crate::report::gold;
use crate::rules::core::words::{capital, join, listing, only_if, sentence};
use crate::rules::party::need::{Need, Thread};
use crate::rules::settlement::Settlement;
use crate::rules::solo::draw::DrawKind;
use crate::rules::solo::oracle::Consultation;
use crate::rules::solo::scene::Scene;
use crate::rules::solo::story_log::{Ending, Happening};

fn cost(need: &Need) -> String {
    let forfeit = only_if(
        need.forfeit > 0,
        format!("It costs {}.", gold(need.forfeit)),
    );
    listing([need.if_missed(), &forfeit], " ")
}

/// How a need ended and what landed, as sentences.
pub fn ending(need: &Need, ending: Ending) -> String {
    let (name, reward) = (&need.name, plain_reward(need));
    let bargain = need.bargain(ending).filter(|own| !own.met.is_empty());
    let gp = bargain.map_or(0, |own| need.gp_for(own));
    let sentences = match ending {
        _ if let Some(own) = bargain => [
            own.met.clone(),
            listing(
                [
                    only_if(
                        !own.betrays && !reward.is_empty(),
                        format!("{name} gives {reward}."),
                    ),
                    only_if(gp > 0, format!("The bargain brings in {}.", gold(gp))),
                ],
                " ",
            ),
        ],
        Ending::Met if need.is_the_confrontation() => [need.met.clone(), String::new()],
        Ending::Missed | Ending::TurnedAway if need.is_the_confrontation() => {
            [need.missed.clone(), String::new()]
        }
        Ending::OtherWay if need.is_the_confrontation() => return String::new(),
        Ending::Bought => [
            need.bought.clone(),
            format!("It takes {} to see {name} right.", gold(need.price)),
        ],
        Ending::OtherWay if need.other_way.is_empty() => [
            format!("A neighbor turns out to know what to do for {name}."),
            need.met.clone(),
        ],
        Ending::OtherWay => [need.other_way.clone(), String::new()],
        Ending::Met => [
            if need.met.is_empty() {
                format!("{name} has what was needed.")
            } else {
                need.met.clone()
            },
            only_if(!reward.is_empty(), format!("{name} gives {reward}.")),
        ],
        Ending::Missed => [format!("Nothing more can be done for {name}."), cost(need)],
        // Whoever says no in time is not fined, and the words for a miss would say that they are.
        Ending::TurnedAway => [
            format!(
                "{name} is turned away{}.",
                only_if(
                    need.bribe > 0,
                    format!(", and {} is left on the step", gold(need.bribe))
                )
            ),
            only_if(need.forfeit == 0, need.if_missed()),
        ],
    };
    listing(sentences, " ")
}

/// What is worth telling of some happenings. A thread that only gives way to a worse one is not.
pub fn worth_telling(happenings: &[Happening]) -> impl Iterator<Item = (&Happening, String)> {
    let gives_way = |thread: &Thread| {
        let is_missed = |own: &Happening| matches!(own, Happening::NeedEnded(need, how) if !how.is_help() && thread.answers_to(&need.from_thread));
        happenings.iter().any(is_missed)
    };
    // The last night tells of its own departures, and a loose end is no news once the season is over.
    let is_the_end = happenings
        .iter()
        .any(|own| matches!(own, Happening::Staged(_) | Happening::SeasonEnded { .. }));
    let told = happenings.iter().filter(move |own| match own {
        Happening::ThreadClosed(thread) => !gives_way(thread),
        Happening::Left(_) | Happening::ThreadOpened(_) => !is_the_end,
        _ => true,
    });
    told.map(|own| (own, happening(own)))
        .filter(|own| !own.1.is_empty())
}

fn happening(happening: &Happening) -> String {
    match happening {
        Happening::NeedEnded(need, how) => ending(need, *how),
        Happening::ThreadOpened(thread) => {
            format!("It leaves a loose end. {}", sentence(&thread.text))
        }
        Happening::ThreadClosed(_) => "One loose end is tied off.".into(),
        Happening::Bled(_) => {
            "A casting that is paid for in blood, or broken off, feeds the adversary. It will mean trouble.".into()
        }
        Happening::GoodwillWon => "The town thinks a little better of the house.".into(),
        Happening::Shared(_) => "The ritual would work for anyone, so a copy is left with the town, and that makes up for one trouble.".into(),
        Happening::Bargained(own) => catch::aftermath(own),
        Happening::Omen(text) => text.clone(),
        Happening::Staged(stage) => night::outcome(stage),
        Happening::Morning(scene) => match &**scene {
            Scene::Visit(visit) => {
                format!("{} comes to the door. {}", visit.need.name, visit.need.text)
            }
            other => headline(other),
        },
        Happening::ClueFound(text) => format!("This much comes to light. {text}"),
        Happening::NeedCame(need) if need.is_the_confrontation() => {
            format!("Now it is plain what must be done. {}", need.text)
        }
        Happening::FriendsCame(names) if names.is_empty() => {
            "Word gets about of what is coming, and nobody offers to help.".into()
        }
        Happening::FriendsCame(names) => format!(
            "Word gets about of what is coming. {} {} not forgotten, and will stand in the circle.",
            capital(&join(names)),
            if names.len() == 1 { "has" } else { "have" }
        ),
        Happening::SeasonEnded {
            season,
            was_won,
            threads,
            ..
        } => epilogue::tell(season, *was_won, threads),
        Happening::LevelGained { name, level, .. } => {
            format!("{name} has learned from it all, and is now of level {level}.")
        }
        Happening::Complicated { .. }
        | Happening::DaySpent(_)
        | Happening::Chose { .. }
        | Happening::Tried(_)
        | Happening::SeasonBegan { .. }
        | Happening::Remembered(_) => String::new(),
        Happening::Left(helper) => format!(
            "{} owes you nothing now, and goes home.",
            capital(&helper.name)
        ),
        Happening::Drew(_)
        | Happening::Told(_)
        | Happening::MarkedSolo(_)
        | Happening::FocusGained { .. }
        | Happening::NeedCame(_)
        | Happening::Joined(_) => String::new(),
    }
}

/// All that an activity did to needs and threads.
pub fn page(settlement: &Settlement) -> Page {
    let mut page = Page::default();
    for (happening, words) in worth_telling(&settlement.happenings) {
        page.add(Piece::Gap);
        page.text(words);
        if let Happening::Staged(stage) = happening {
            page.text(night::swing(stage));
        }
    }
    page
}

/// "Is the bridge watched? (likely) Yes, but…"
pub fn consultation(said: &Consultation) -> String {
    let asked = match said.draw.kind {
        DrawKind::Rolls => format!("{}:", said.asked),
        DrawKind::Inspirations => format!(
            "{}:",
            if said.asked.is_empty() {
                "Inspiration"
            } else {
                &said.asked
            }
        ),
        _ => listing([said.asked.clone(), format!("({})", said.likelihood)], " "),
    };
    let twist = only_if(!said.twist.is_empty(), format!("A twist: {}", said.twist));
    listing([&asked, &said.answer, &twist], " ")
}

pub fn headline(scene: &Scene) -> String {
    match scene {
        Scene::Beginning { ritualist, .. } => format!("{} sets up as a ritualist", ritualist.name),
        Scene::Visit(visit) => format!("{} comes to the door", visit.need.name),
        Scene::NewSeason(season) => format!(
            "Season {} begins, against {}",
            season.number,
            season.adversary()
        ),
        Scene::Tidings(tidings) => tidings.text.clone(),
        Scene::Errand(errand) => season::errand(errand),
        Scene::Stage(stage) => format!("The last night: the {}", stage.act),
        Scene::Parting { name, ending, .. } if ending.is_help() => format!("{name} is helped"),
        Scene::Parting { name, .. } => format!("{name} is turned away"),
        Scene::OpenThread(text) => format!("A thread: {text}"),
        Scene::CloseThread { text, .. } => format!("Closed: {text}"),
        Scene::Oracle(said) => consultation(said),
    }
}
