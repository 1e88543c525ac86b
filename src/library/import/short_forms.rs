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
        // A lone letter is a unit only after a number, and not in "(D)" or "1d4".
        let is_unit = (text.clone() + before)
            .trim_end()
            .ends_with(|c: char| c.is_ascii_digit())
            && !after.starts_with(|c: char| c.is_ascii_digit());
        let may_be_short = word.len() > 1 || is_unit || word.len() == cell.len();
        let form = forms.iter().find(|(shorts, _)| {
            may_be_short && shorts.iter().any(|short| word.eq_ignore_ascii_case(short))
        });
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
        (&["pers", "prs", "self"], "Personal"),
    ];
    spelled_out(cell, &forms)
}

pub fn duration(cell: &str) -> String {
    let forms: [(&[&str], &str); 10] = [
        (&["r"], "rounds"),
        (&["m"], "minutes"),
        (&["d"], "days"),
        (
            &["perm", "permanently", "forever", "indefinite"],
            "Permanent",
        ),
        (&["inst", "instant", "instantly", "instan"], "Instantaneous"),
        (&["conc"], "Concentration"),
        (&["h"], "hours"),
        (&["wk", "wks"], "weeks"),
        (&["mo", "mos", "mth", "mths"], "months"),
        (&["yr", "yrs"], "years"),
    ];
    let mut line = spelled_out(cell, &forms);
    for (_, units) in forms
        .iter()
        .filter(|form| form.1.starts_with(char::is_lowercase))
    {
        if line != cell
            && let Some(rest) = line.strip_prefix(&format!("1 {units}"))
        {
            line = format!("1 {}{rest}", units.trim_end_matches('s'));
        }
    }
    let lower = line.to_lowercase();
    let before_dispelled = lower.find("dispel").map(|at| &lower[..at]);
    if before_dispelled.is_some_and(|before| {
        ["til", "unless"].iter().any(|word| before.contains(word)) && Duration::of(before).is_none()
    }) {
        return format!("Permanent ({line})");
    }
    line
}

/// "abj", "Necro." or "lang-dep" as the one word of a list that it is short for.
fn in_full(cell: &str, words: &[&str]) -> String {
    let mut fitting = words
        .iter()
        .filter(|word| cell.len() >= 3 && name::is_begun_by(word, cell));
    match (fitting.next(), fitting.next()) {
        (Some(only), None) => (*only).to_owned(),
        _ => capital(cell),
    }
}

pub fn school(cell: &str) -> String {
    in_full(cell, &SCHOOLS)
}

pub fn subschool(cell: &str) -> String {
    let subschools = [
        "Calling",
        "Charm",
        "Compulsion",
        "Creation",
        "Figment",
        "Glamer",
        "Healing",
        "Pattern",
        "Phantasm",
        "Scrying",
        "Shadow",
        "Summoning",
        "Teleportation",
    ];
    in_full(cell, &subschools)
}

/// "acid, elec, or sonic" as three words.
pub fn descriptors(cell: &str) -> Vec<String> {
    let long = [
        "Chaotic",
        "Darkness",
        "Electricity",
        "Language-Dependent",
        "Lawful",
        "Mind-Affecting",
    ];
    let cell = cell
        .replace(" and/or ", ",")
        .replace(" or ", ",")
        .replace(" and ", ",");
    let parts = cell
        .split([',', ';', '/'])
        .map(|part| part.trim_matches([' ', '[', ']']));
    parts
        .filter(|part| !part.is_empty())
        .map(|part| in_full(part, &long))
        .collect()
}
