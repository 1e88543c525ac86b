//! The last words of a season.

use crate::rules::core::words::{count, sentence};
use crate::rules::party::need::Thread;
use crate::rules::party::season::{Caller, Season};

/// What the season leaves behind. The confrontation has been told already.
pub fn tell(season: &Season, was_won: bool, threads: &[Thread]) -> String {
    // Whoever was once sent away empty is not counted among the helped.
    let was_let_down = |caller: &&Caller| {
        season
            .callers
            .iter()
            .any(|own| own.name == caller.name && !own.was_helped)
    };
    let mut callers = [season.those(true), season.those(false)].concat();
    callers.retain(|caller| !caller.is_gone);
    let (let_down, helped): (Vec<_>, Vec<_>) = callers.into_iter().partition(was_let_down);
    let who = |caller: &Caller| {
        if caller.who.is_empty() {
            caller.name.clone()
        } else {
            format!("{}, {},", caller.name, caller.who)
        }
    };
    let verdict = match (season.truce(), was_won) {
        (Some(_), _) => "is no enemy",
        (_, true) => "is beaten",
        _ => "has won",
    };
    let mut sentences = vec![format!(
        "So the season ends, and {} {verdict}.",
        season.adversary()
    )];
    let met = season.needs_met() as i64;
    sentences.push(match (met, season.callers.len() as i64 - met) {
        (0, 0) => "Nobody's trouble was taken up in all that time.".into(),
        (met, 0) => format!(
            "The house earned thanks for {}, and nobody was sent away empty.",
            count(met, "need")
        ),
        (0, failed) => format!(
            "The house left {} unmet, and earned nobody's thanks.",
            count(failed, "need")
        ),
        (met, failed) => format!(
            "In all, the house met {}, and left {failed} unmet.",
            count(met, "need")
        ),
    });
    if let [first, ..] = helped[..] {
        sentences.push(format!(
            "{} {}",
            who(first),
            if was_won {
                "was helped, and tells the story to anyone who will stand still."
            } else {
                "will remember that the house tried."
            }
        ));
    }
    if let ([_, .., last], true) = (&helped[..], was_won) {
        sentences.push(format!(
            "{} leaves something on the step every market day.",
            who(last)
        ));
    }
    if let Some(stage) = season.night.iter().find(|stage| stage.abandons) {
        sentences.push(format!(
            "The whole town knows that {} was left in those hands, and that {}",
            stage.hostage,
            if was_won { "this was the price. People thank the ritualist, and keep their children from the door." } else { "it bought nothing. For a long time nobody knocks." }
        ));
    } else if let Some(last) = let_down.last() {
        sentences.push(format!(
            "{} {}",
            who(last),
            if was_won {
                "stays home from the feast."
            } else {
                "had seen it coming."
            }
        ));
    }
    if let Some(enemy) = season.enemies().last() {
        let fate = if was_won {
            "backed the wrong side, and has not forgiven you for that either"
        } else {
            "was on the winning side, for what that is worth"
        };
        sentences.push(sentence(&format!("{enemy} {fate}")));
    }
    if let [.., last] = threads {
        sentences.push(format!(
            "Not everything is put right. {}",
            sentence(&last.text)
        ));
    }
    sentences.join(" ")
}
