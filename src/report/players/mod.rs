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

/// Text without the number in "Swim DC 15", however that is written.
fn without_dcs(text: &str) -> String {
    static DC: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"(?i)\b(DCs?\b|DC)([\s\xa0:=(]*(?:(?:of|is|up to)\s+)?)\d+(?:\s*[-–/]\s*\d+)*")
            .ok()
    });
    DC.as_ref()
        .map(|dc| dc.replace_all(text, "$1$2?").into_owned())
        .unwrap_or_default()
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
    }
}
