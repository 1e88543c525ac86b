//! Needs, threads and the oracle's answers, in words.

use super::{catch, epilogue, night, season};
use crate::report::format::{Page, Piece};
use crate::report::{gold, percent};
use crate::rules::core::time::{Moment, span};
use crate::rules::core::words::{Word, capital, count, join, listing, only_if, sentence, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;

use crate::rules::party::need::{Need, Thread};
use crate::rules::pricing::Price;
use crate::rules::settlement::Settlement;
use crate::rules::solo::answer::Candidate;
use crate::rules::solo::demands::{self, Measure};
use crate::rules::solo::draw::DrawKind;
use crate::rules::solo::oracle::Consultation;
use crate::rules::solo::scene::Scene;
use crate::rules::solo::story_log::{Ending, Happening};

/// "a cure for sickness, of level 3 or more".
pub fn demand(need: &Need) -> String {
    let level = only_if(need.level > 0, format!("of level {} or more", need.level));
    listing([need.kind.wanted(), &level], ", ")
}

/// "300 ft. away, for 8 h".
pub fn reach(need: &Need) -> String {
    listing(
        Measure::ALL
            .iter()
            .filter_map(|measure| Some(measure.words(measure.demanded(&need.demands)?))),
        ", ",
    )
}

/// Each demand in words, and whether the ritual meets it.
pub fn checklist(
    need: &Need,
    ritual: &Ritual,
    price: &Price,
    rules: &HouseRules,
) -> Vec<(bool, String)> {
    demands::demands(need, ritual, price, rules)
        .iter()
        .map(|demand| (demand.is_met, demand.measure.words(demand.amount)))
        .collect()
}

/// "120 gp and a clue that teaches Ink Mirror".
pub fn reward(need: &Need) -> String {
    let skill = need
        .favour
        .as_ref()
        .map(|favour| format!("at {} {}", favour.skill, signed(favour.bonus)));
    listing([plain_reward(need), skill.unwrap_or_default()], ", ")
}

/// Without the helper's bonus.
pub fn plain_reward(need: &Need) -> String {
    let mut parts = Vec::new();
    if need.gp > 0 {
        parts.push(gold(need.gp));
    }
    if !need.clue.is_empty() {
        parts.push(format!("the secret of {}", need.clue));
    }
    if need.knows_of_adversary {
        parts.push("a clue to the adversary".into());
    }
    if need.favour.is_some() {
        parts.push("help with one casting".into());
    }
    join(parts)
}

/// "2 days 4 h left".
pub fn time_left(need: &Need, now: Moment) -> String {
    match need.deadline.since(now) {
        ..0 => "overdue".into(),
        left => format!("{} left", span(left)),
    }
}

fn cost(need: &Need) -> String {
    let forfeit = only_if(
        need.forfeit > 0,
        format!("It costs {}.", gold(need.forfeit)),
    );
    listing([need.if_missed(), &forfeit], " ")
}

/// What is wrong, by when, what is offered, and what follows if it is not met.
pub fn page(need: &Need, now: Moment) -> Page {
    let mut page = Page::default();
    page.text(&need.text);
    page.fact("Takes", listing([demand(need), reach(need)], ", "));
    match need.opens {
        Some(opens) => page.fact(
            "On",
            format!("The night of day {}, with one casting only", opens.day()),
        ),
        None => page.fact(
            "By",
            format!("{} ({})", need.deadline, time_left(need, now)),
        ),
    }
    page.fact("Offers", reward(need));
    page.fact(
        "If met",
        only_if(!need.from_thread.is_empty(), "The loose end is tied off."),
    );
    page.fact(
        "Or",
        only_if(
            need.price > 0,
            format!("Pay {} to have it seen to.", gold(need.price)),
        ),
    );
    match need.approach() {
        Some(_) if need.is_undecided() => page.fact("But", "There is a catch."),
        Some(own) => page.fact(
            "Agreed",
            listing([sentence(&own.label), catch::terms(need, own)], " "),
        ),
        None if need.bribe > 0 => page.fact(
            "But",
            format!(
                "The adversary offers {} to have them turned away.",
                gold(need.bribe)
            ),
        ),
        None => {}
    }
    let forfeit = only_if(
        need.forfeit > 0,
        format!(
            "It costs {}, unless you turn them away in time.",
            gold(need.forfeit)
        ),
    );
    page.fact(
        "If not",
        only_if(
            !need.is_the_confrontation(),
            listing([need.if_missed(), &forfeit], " "),
        ),
    );
    page
}

/// Whether a list of rituals gives the chance of each, and says which were missed in study.
#[derive(Clone, Copy, PartialEq)]
pub enum Chances {
    Shown,
    Hidden,
}

/// "84% for Odile, 1 day to learn, in time".
pub fn prospects(candidate: &Candidate, need: &Need, names_leader: bool, odds: Chances) -> String {
    let are_shown = odds == Chances::Shown;
    let odds = only_if(are_shown, percent(candidate.odds()));
    let leader = only_if(names_leader, format!("for {}", candidate.leader.name));
    let gp = candidate.gp();
    let gm_only = |words: Option<String>| only_if(are_shown, words.unwrap_or_default());
    let parts = [
        listing([odds, leader], " "),
        only_if(
            candidate.is_before_the_night && are_shown,
            "before the adversary acts",
        ),
        gm_only(
            candidate
                .save
                .map(|save| format!("and they save {} of the time", percent(save))),
        ),
        only_if(
            !candidate.favours.is_empty(),
            format!("with a favour from {}", join(&candidate.favours)),
        ),
        match candidate.study_days {
            _ if candidate.unlearned.is_some() => "unlearned".into(),
            _ if candidate.needs_clue && are_shown => "its study has failed".into(),
            0 => String::new(),
            days => format!("{} to learn", count(days, "day")),
        },
        candidate
            .waits_for
            .map(|occasion| format!("waits for the {occasion}"))
            .unwrap_or_default(),
        only_if(
            !candidate.health.can_take_part(),
            format!("not while {}", candidate.health),
        ),
        if candidate.is_in_time(need.deadline) || candidate.unlearned.is_some() {
            only_if(!need.is_the_confrontation(), "in time")
        } else {
            "TOO LATE".into()
        },
        only_if(
            gp > 0,
            format!(
                "{}{}",
                gold(gp),
                only_if(candidate.is_too_dear, " (too dear)")
            ),
        ),
        only_if(
            candidate.blood > 0,
            format!("{} in blood", count(candidate.blood as i64, "trouble")),
        ),
        candidate
            .threat
            .map(|threat| format!("the toll {threat} the leader"))
            .unwrap_or_default(),
    ];
    listing(parts, ", ")
}

/// The rituals that could meet it, with their odds and whether they fit the deadline.
pub fn answers(need: &Need, candidates: &[Candidate], names_leader: bool, odds: Chances) -> Page {
    let mut page = Page::default();
    for candidate in candidates {
        let prospects = prospects(candidate, need, names_leader, odds);
        page.add(Piece::Bullet(format!(
            "{}: {prospects}",
            candidate.ritual.name()
        )));
    }
    page
}

pub fn none_would_do(near_miss: Option<(&Ritual, String)>) -> String {
    match near_miss {
        Some((ritual, why)) => format!(
            "{} would not do. {} Press d to design another.",
            ritual.name(),
            sentence(&why)
        ),
        None => "No ritual in the library would do. Press d to design one.".into(),
    }
}

pub fn thread_page(thread: &Thread) -> Page {
    let mut page = Page::default();
    page.text(format!("{}.", capital(&thread.text)));
    page.fact(
        "Since",
        thread
            .since
            .map(|since| since.to_string())
            .unwrap_or_default(),
    );
    page.fact("From", &thread.from);
    page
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
        Happening::Shared(_) => "The ritual would work for anyone, so a copy is left with the town. People think the better of the house for it.".into(),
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
pub fn news(settlement: &Settlement) -> Page {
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
