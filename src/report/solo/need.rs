//! Needs and threads that are open, and the rituals that could meet them, in words.

use super::catch;
use crate::report::format::{Page, Piece};
use crate::report::{gold, percent};
use crate::rules::core::time::{Moment, span};
use crate::rules::core::words::{Word, capital, count, join, listing, only_if, sentence, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;

use crate::rules::party::need::{Need, Thread};
use crate::rules::pricing::Price;
use crate::rules::solo::answer::Candidate;
use crate::rules::solo::demands::{self, Measure};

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
            "with the adversary yet to act",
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
            .map(|occasion| {
                format!(
                    "waits for the {occasion} on day {}",
                    candidate.done_by.day()
                )
            })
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
