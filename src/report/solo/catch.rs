//! An approach's terms in words, before they are agreed and when they land.

use super::season::troubles;
use crate::report::gold;
use crate::rules::core::words::{count, join, listing, only_if, sentence};
use crate::rules::house::approach::Approach;
use crate::rules::party::need::Need;
use crate::rules::solo::standing::TROUBLES_A_LETDOWN;

/// "3 higher".
pub fn higher_or_lower(by: i32) -> String {
    format!("{} {}", by.abs(), if by > 0 { "higher" } else { "lower" })
}

/// A betrayal is a letdown too.
fn troubles_brought(own: &Approach) -> i32 {
    own.troubles + i32::from(own.betrays) * TROUBLES_A_LETDOWN as i32
}

/// "The DC is 3 higher. If it works, you get 2 clues."
pub fn terms(need: &Need, own: &Approach) -> String {
    let gp = need.gp_for(own);
    let brought = troubles_brought(own);
    let gains = [
        only_if(
            gp > 0,
            gold(gp)
                + if own.betrays || need.gp == 0 {
                    ""
                } else {
                    " more"
                },
        ),
        only_if(own.clues > 0, count(own.clues, "clue")),
        only_if(brought > 0, troubles(brought.unsigned_abs() as usize)),
    ];
    let gains = join(gains.iter().filter(|part| !part.is_empty()));
    let after = [
        only_if(!gains.is_empty(), format!("you get {gains}")),
        only_if(
            brought < 0,
            format!(
                "it cancels {} now or later",
                troubles(brought.unsigned_abs() as usize)
            ),
        ),
        only_if(
            !own.thread.is_empty(),
            "it leaves a loose end that counts as a trouble",
        ),
    ];
    let lasting = [
        only_if(
            !own.ally.is_empty(),
            format!("{} will be one more ally on the last night", own.ally),
        ),
        only_if(
            !own.enemy.is_empty(),
            format!(
                "{} adds 1 to all six of your adversary's checks on the last night",
                own.enemy
            ),
        ),
        only_if(
            own.later_dc != 0,
            format!(
                "the DC is {} for all other callers this season",
                higher_or_lower(own.later_dc)
            ),
        ),
    ];
    let after = clauses(after.iter().chain(&lasting));
    let is_to_come = need.chosen.is_none();
    let words = [
        only_if(own.betrays, "You cast nothing, and let them down."),
        only_if(gp < 0 && is_to_come, format!("You pay {} now.", gold(-gp))),
        only_if(own.takes_the_day && is_to_come, "It takes a day first."),
        only_if(
            own.dc != 0,
            format!("The DC is {}.", higher_or_lower(own.dc)),
        ),
        match (after.is_empty(), own.betrays) {
            (true, _) => String::new(),
            (_, true) => sentence(&after),
            _ => format!("If it works, {after}."),
        },
    ];
    listing(words, " ")
}

/// "a, b, and c", with a comma even between two, since each may have an "and" of its own.
fn clauses<'a>(all: impl Iterator<Item = &'a String>) -> String {
    let mut all: Vec<&String> = all.filter(|own| !own.is_empty()).collect();
    let last = all.pop().cloned().unwrap_or_default();
    listing([listing(all, ", "), last], ", and ")
}

/// What outlasts the need, as the story tells it.
pub fn aftermath(own: &Approach) -> String {
    let pace = if own.later_dc > 0 {
        "harder"
    } else {
        "more easily"
    };
    let brought = troubles_brought(own);
    let repute = if brought > 0 { "worse" } else { "better" };
    let words = [
        only_if(
            own.troubles != 0 && brought != 0,
            format!("The town thinks the {repute} of the house for it."),
        ),
        only_if(
            !own.ally.is_empty(),
            sentence(&format!("{} will be there on the last night", own.ally)),
        ),
        only_if(
            !own.enemy.is_empty(),
            sentence(&format!("{} goes over to the adversary", own.enemy)),
        ),
        only_if(
            own.later_dc != 0,
            format!("The work will go {pace} for the rest of the season."),
        ),
    ];
    listing(words, " ")
}
