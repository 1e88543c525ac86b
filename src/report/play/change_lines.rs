//! All that settling a casting will change, as a line for each sheet, the purse and the clock.

use super::changes;
use super::clause::Clause;
use crate::report::gold;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::words::{listing, only_if, thousands};
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::health::Health;

/// One thing that settling changes.
pub struct ChangeLine {
    pub sheet: Option<Identity>,
    pub label: String,
    pub words: String,
}

/// Every difference between the party before a settlement and after it.
pub fn change_lines(before: &Party, after: &Party, numbers: &HarmNumbers) -> Vec<ChangeLine> {
    let mut lines = Vec::new();
    for old in &before.characters {
        let Some(new) = after.get(&old.id()) else {
            continue;
        };
        let clauses = changes::between(old, new, "", after.clock, numbers);
        let (was, is) = (old.present_hp(numbers), new.present_hp(numbers));
        let hp = match was.zip(is) {
            Some((was, is)) if was != is && old.health(numbers) != Health::Dead => {
                format!("{was} → {is} hp")
            }
            _ => String::new(),
        };
        let words = listing(
            [hp].into_iter().chain(clauses.iter().map(Clause::words)),
            "; ",
        );
        let lowered = only_if(
            new.most_hp(numbers) < old.most_hp(numbers) && new.health(numbers) != Health::Dead,
            new.most_hp(numbers)
                .map(|most| format!("has at most {most} hp meanwhile"))
                .unwrap_or_default(),
        );
        let grown = only_if(new.level > old.level, "gains a level");
        let words = listing([words, lowered, grown], "; ");
        if !words.is_empty() {
            lines.push(ChangeLine {
                sheet: Some(old.id()),
                label: old.name.clone(),
                words,
            });
        }
    }
    let mut add = |label: &str, words| {
        lines.push(ChangeLine {
            sheet: None,
            label: label.to_owned(),
            words,
        })
    };
    if let Some((was, is)) = before.gp.zip(after.gp)
        && was != is
    {
        add("Purse", format!("{} → {}", thousands(was), gold(is)));
    }
    if before.clock != after.clock {
        add("Clock", format!("{} → {}", before.clock, after.clock));
    }
    lines
}
