//! The one place that decides what the players see.
//!
//! Each of the players' outputs is made from a type here that has only what they may know: a handout
//! from a `RitualSeen`, their journal from each `EntrySeen`, and their window from a `PlayersView`.

mod audience;
pub mod casting;
pub mod entry;
pub mod ritual;
pub mod view;

use std::sync::LazyLock;

pub use audience::Audience;
use regex_lite::Regex;

/// Text without the number in "Swim DC 15", however that is written. Markdown's marks are looked through.
fn without_dcs(text: &str) -> String {
    static DC: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"(?i)\b(?:DCs?\b|DC|difficulty\s+class(?:es)?)[\s\xa0:=(]*(?:(?:of|is|up to)\s+)?(\d+(?:\s*[-–/]\s*\d+)*)").ok()
    });
    let is_a_mark = |c: char| "*_\\|`~".contains(c);
    let plain = text.replace(is_a_mark, "");
    let found = DC
        .iter()
        .flat_map(|dc| dc.captures_iter(&plain))
        .filter_map(|found| Some(found.get(1)?.range()));
    let (mut numbers, mut told, mut at) = (found.peekable(), String::new(), 0);
    for c in text.chars() {
        if is_a_mark(c) {
            told.push(c);
            continue;
        }
        numbers.next_if(|number| number.end <= at);
        match numbers.peek() {
            Some(number) if number.start == at => told.push('?'),
            Some(number) if number.start < at => {}
            _ => told.push(c),
        }
        at += c.len_utf8();
    }
    told
}

#[cfg(test)]
mod tests {

    use super::without_dcs;

    #[test]
    fn a_dc_is_hidden_however_it_is_written() {
        let written = "Swim DC 21, DC22 or dc 24. DC: 9, a DC of 15, DCs 12/18, (DC\n30). MDC 4 and 3d6 stay.";
        assert_eq!(
            without_dcs(written),
            "Swim DC ?, DC? or dc ?. DC: ?, a DC of ?, DCs ?, (DC\n?). MDC 4 and 3d6 stay."
        );
        assert_eq!(
            without_dcs("**DC** 18, DC **19**, _DC 2_0, Difficulty Class 21"),
            "**DC** ?, DC **?**, _DC ?_, Difficulty Class ?"
        );
    }
}
