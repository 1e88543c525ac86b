//! An approach's terms in words, before they are agreed and when they land.

use super::season::troubles;
use crate::report::gold;
use crate::rules::core::words::{count, join, listing, only_if, sentence};
use crate::rules::house::approach::Approach;
use crate::rules::party::need::Need;
use crate::rules::solo::standing::{TROUBLES_A_LETDOWN, TROUBLES_PER_POINT};

/// What the terms are worth, so that they can be weighed.
pub fn scale() -> String {
    format!(
        "On the last night an ally takes 1 off your DC. An enemy adds 1, and so do every {TROUBLES_PER_POINT} troubles."
    )
}

/// "3 higher".
pub fn higher_or_lower(by: i32) -> String {
    format!("{} {}", by.abs(), if by > 0 { "higher" } else { "lower" })
}

/// "The DC is 3 higher. If it works, you get 2 clues."
pub fn terms(need: &Need, own: &Approach) -> String {
    let gp = need.gp_for(own);
    let brought = own.troubles + i32::from(own.betrays) * TROUBLES_A_LETDOWN as i32;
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
        only_if(!own.thread.is_empty(), "a loose end"),
    ];
    let gains = join(gains.iter().filter(|part| !part.is_empty()));
    let after = [
        only_if(!gains.is_empty(), format!("you get {gains}")),
        only_if(
            brought < 0,
            format!("it cancels {}", troubles(brought.unsigned_abs() as usize)),
        ),
        lasting(own),
    ];
    let after = listing(after, ", and ");
    let words = [
        only_if(own.betrays, "You cast nothing, and take no reward."),
        only_if(gp < 0, format!("You pay {} now.", gold(-gp))),
        only_if(own.takes_the_day, "It takes a day first."),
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

/// What outlasts the need, as a clause.
pub fn lasting(own: &Approach) -> String {
    let parts = [
        only_if(
            !own.ally.is_empty(),
            format!("{} becomes an ally", own.ally),
        ),
        only_if(
            !own.enemy.is_empty(),
            format!("{} becomes an enemy", own.enemy),
        ),
        only_if(
            own.later_dc != 0,
            format!(
                "the DC is {} for every later caller",
                higher_or_lower(own.later_dc)
            ),
        ),
    ];
    listing(parts, ", and ")
}
