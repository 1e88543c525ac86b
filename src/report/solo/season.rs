//! A season in words: how it stands, a day's errand, and the epilogue.

use crate::report::format::{Page, Piece};
use crate::rules::core::time::Moment;
use crate::rules::core::words::{count, join, listing, sentence};
use crate::rules::party::Party;
use crate::rules::party::need::Thread;
use crate::rules::party::season::{Caller, Season};
use crate::rules::solo::errand::{Errand, ErrandGoal};
use crate::rules::solo::standing::CLUES_TO_KNOW;

/// "The Salt Bishop's ritual is complete on day 34".
pub fn countdown(season: &Season, now: Moment) -> String {
    match season.ends().day() - now.day() {
        ..=0 => "tonight".into(),
        1 => "tomorrow".into(),
        days => format!("in {days} days"),
    }
}

/// What the season's choices have made of the confrontation so far.
pub fn standing(season: &Season, party: &Party) -> String {
    format!(
        "With {} and {}, the DC is {} for now. Each clue takes 1 off, and every second trouble adds 1.",
        count(season.clues_found as i64, "clue"),
        count(season.troubles(party) as i64, "trouble"),
        match season.resistance(party) {
            0 => "as usual".into(),
            more @ 1.. => format!("{more} higher"),
            less => format!("{} lower", -less),
        }
    )
}

pub fn page(season: &Season, party: &Party) -> Page {
    let mut page = Page::default();
    page.text(&season.opening);
    page.add(Piece::Gap);
    page.text(format!(
        "On day {} you get one casting to stop it. {}",
        season.ends().day(),
        standing(season, party)
    ));
    if let Some(missing @ 1..) = CLUES_TO_KNOW.checked_sub(season.clues_found) {
        page.text(format!(
            "With {} you will know what it takes, and can prepare.",
            count(missing as i64, "more clue")
        ));
    }
    page.add(Piece::Gap);
    page.append(memory(season));
    page
}

/// Who remembers what, and the clues so far, the newest first.
pub fn memory(season: &Season) -> Page {
    let mut page = Page::default();
    page.fact("Helped", names(season.those(true)));
    page.fact("Let down", names(season.those(false)));
    page.0.extend(
        season
            .clues
            .iter()
            .take(season.clues_found)
            .rev()
            .cloned()
            .map(Piece::Bullet),
    );
    page
}

fn names(callers: Vec<&Caller>) -> String {
    join(callers.iter().map(|caller| &caller.name))
}

pub fn errand(errand: &Errand) -> String {
    let who = &errand.who;
    let (deed, in_vain) = match &errand.goal {
        ErrandGoal::FollowThread { text, .. } => (
            format!("{who} gives the day to an old trouble. {}", sentence(text)),
            "By dark it is no nearer mended.",
        ),
        ErrandGoal::SeekClue { adversary } => (
            format!("{who} spends the day asking after {adversary}."),
            "Nobody who knows anything will say it.",
        ),
        ErrandGoal::OtherWay { name, .. } => (
            format!("{who} spends the day looking for a way to help {name} without a ritual."),
            "None turns up.",
        ),
    };
    listing(
        [deed.as_str(), if errand.went_well { "" } else { in_vain }],
        " ",
    )
}

/// What the season leaves behind. The confrontation has been told already.
pub fn epilogue(season: &Season, was_won: bool, threads: &[Thread]) -> String {
    let (helped, let_down) = (season.those(true), season.those(false));
    let who = |caller: &Caller| {
        if caller.who.is_empty() {
            caller.name.clone()
        } else {
            format!("{}, {},", caller.name, caller.who)
        }
    };
    let mut sentences = vec![format!(
        "So the season ends, and {} {}.",
        season.adversary(),
        if was_won { "is beaten" } else { "has won" }
    )];
    sentences.push(match (helped.len(), let_down.len()) {
        (0, 0) => "Nobody's trouble was taken up in all that time.".into(),
        (helped, 0) => {
            format!("Of the {helped} who came to the door, not one was sent away empty.")
        }
        (0, let_down) => format!("Of the {let_down} who came to the door, not one was helped."),
        (helped, let_down) => format!(
            "Of the {} who came to the door, {helped} had what they came for.",
            helped + let_down
        ),
    });
    if let [first, ..] = helped[..] {
        sentences.push(format!(
            "{} {}",
            who(first),
            if was_won {
                "was one of them, and tells the story to anyone who will stand still."
            } else {
                "was one of them, and will hear no word against the house."
            }
        ));
    }
    if let [_, .., last] = helped[..] {
        sentences.push(format!(
            "{} {}",
            who(last),
            if was_won {
                "leaves something on the step every market day."
            } else {
                "comes by to see that the fire is lit."
            }
        ));
    }
    if let [.., last] = let_down[..] {
        sentences.push(format!(
            "{} {}",
            who(last),
            if was_won {
                "stays home from the feast."
            } else {
                "says that it was no more than anyone should have expected."
            }
        ));
    }
    if let [.., last] = threads {
        sentences.push(format!(
            "One thing is never put right. {}",
            sentence(&last.text)
        ));
    }
    sentences.join(" ")
}
