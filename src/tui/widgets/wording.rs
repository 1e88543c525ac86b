//! Puts a system's own words into the app's text.

use crate::rules::core::words::capital;
use crate::rules::design::System;

/// Fills in a system's own words, so that a mundane work's screens have no word of magic.
pub fn worded(text: &str, system: System) -> String {
    if !text.contains('{') {
        return text.to_owned();
    }
    let terms = system.terms();
    let words = [
        ("ritual", terms.noun),
        ("spell", terms.spell),
        ("cast", terms.cast),
        ("casting", terms.casting),
        ("circle", terms.circle),
        ("helper", terms.helper),
        ("backlash", terms.failure),
    ];
    let lower = text.to_ascii_lowercase();
    words.iter().filter(|(slot, _)| lower.contains(slot)).fold(
        text.to_owned(),
        |text, (slot, word)| {
            text.replace(&format!("{{{slot}}}"), word)
                .replace(&format!("{{{}}}", capital(slot)), &capital(word))
        },
    )
}
