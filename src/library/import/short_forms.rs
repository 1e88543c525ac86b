//! The short forms in people's spell lists, written out as the catalogue has them.
//!
//! This is done once, at import. Reading them later would move the DC of rituals that are already saved.

use crate::rules::core::name;
use crate::rules::core::words::capital;
use crate::rules::spell::SCHOOLS;
use crate::rules::spell::ladder::{Duration, Range};

/// A cell with each of these words replaced, whatever its case and with or without a full stop.
fn spelled_out(cell: &str, forms: &[(&[&str], &str)]) -> String {
    let mut text = String::new();
    let mut rest = cell;
    while let Some(start) = rest.find(char::is_alphabetic) {
        let (before, from) = rest.split_at(start);
        let (word, after) = from.split_at(
            from.find(|c: char| !c.is_alphabetic())
                .unwrap_or(from.len()),
        );
        let form = forms
            .iter()
            .find(|(shorts, _)| shorts.iter().any(|short| word.eq_ignore_ascii_case(short)));
        text.extend([before, form.map_or(word, |form| form.1)]);
        rest = if form.is_some() {
            after.strip_prefix('.').unwrap_or(after)
        } else {
            after
        };
    }
    text + rest
}

pub fn range(cell: &str) -> String {
    if Range::of(cell).is_some() {
        return cell.to_owned();
    }
    let letters: String = name::fold(cell)
        .chars()
        .filter(|c| c.is_alphanumeric() || *c == '+')
        .collect();
    let formula = letters.replace("feet", "").replace("ft", "");
    for (start, letter, rung) in [
        ("25+5", "c", "Close"),
        ("100+10", "m", "Medium"),
        ("400+40", "l", "Long"),
    ] {
        if letters == letter {
            return rung.into();
        } else if formula.starts_with(start) {
            return format!("{rung} ({cell})");
        }
    }
    let forms: [(&[&str], &str); 5] = [
        (&["short", "cls", "cl", "sht"], "Close"),
        (&["med", "mdm", "mid"], "Medium"),
        (&["lng", "lg"], "Long"),
        (&["tch", "t"], "Touch"),
        (&["pers", "prs"], "Personal"),
    ];
    spelled_out(cell, &forms)
}

pub fn duration(cell: &str) -> String {
    let forms: [(&[&str], &str); 7] = [
        (&["perm", "permanently", "forever"], "Permanent"),
        (&["inst", "instant", "instantly", "instan"], "Instantaneous"),
        (&["conc"], "Concentration"),
        (&["h"], "hours"),
        (&["wk", "wks"], "weeks"),
        (&["mo", "mos", "mth", "mths"], "months"),
        (&["yr", "yrs"], "years"),
    ];
    let line = spelled_out(cell, &forms);
    let lower = line.to_lowercase();
    let before_dispelled = lower.find("dispel").map(|at| &lower[..at]);
    if before_dispelled.is_some_and(|before| {
        ["til", "unless"].iter().any(|word| before.contains(word)) && Duration::of(before).is_none()
    }) {
        return format!("Permanent ({line})");
    }
    line
}

/// "abj" or "Necro." as the school that it begins.
pub fn school(cell: &str) -> String {
    let short = cell.trim_end_matches('.').to_lowercase();
    let whole = SCHOOLS
        .iter()
        .find(|school| short.len() >= 3 && school.to_lowercase().starts_with(&short));
    whole.map_or(capital(cell), |school| (*school).to_owned())
}

/// "acid, cold, or sonic" as three words.
pub fn descriptors(cell: &str) -> Vec<String> {
    let word = |part: &str| {
        let part = part.trim_matches([' ', '[', ']']);
        let joined = part
            .split_once(' ')
            .filter(|(first, _)| ["or", "and"].contains(&first.to_lowercase().as_str()));
        capital(joined.map_or(part, |(_, word)| word))
    };
    cell.split([',', ';'])
        .map(word)
        .filter(|word| !word.is_empty())
        .collect()
}
