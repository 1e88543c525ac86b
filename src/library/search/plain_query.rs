//! Filters said in plain words: "level 3 to 5 necromancy that Ysolde knows, cheapest first".

use crate::rules::core::name;
use crate::rules::party::Party;

/// The same line with each filter that it says written as a keyword.
pub fn with_keywords(text: &str, party: &Party) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let plain: Vec<String> = words
        .iter()
        .map(|word| name::fold(word.trim_end_matches([',', '.'])))
        .collect();
    let plain: Vec<&str> = plain.iter().map(String::as_str).collect();
    let (mut line, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let (length, said) = filter(&plain[at..], party).unwrap_or((1, words[at].to_owned()));
        line.push(said);
        at += length;
    }
    line.join(" ")
}

/// The filter that some words begin with, and how many of them it takes.
fn filter(words: &[&str], party: &Party) -> Option<(usize, String)> {
    let is_level = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            && word.chars().all(|c| "0123456789-+".contains(c))
    };
    let known_by = |length: usize, who: &[&str]| {
        let sheet = party
            .characters
            .iter()
            .find(|sheet| name::is_begun_by(&sheet.name, &who.join(" ")))?;
        Some((length, format!("known-by:\"{}\"", sheet.name)))
    };
    match words {
        ["level" | "levels", least, "to" | "-", most, ..] if is_level(least) && is_level(most) => {
            Some((4, format!("level:{least}-{most}")))
        }
        ["level" | "levels", level, ..] if is_level(level) => Some((2, format!("level:{level}"))),
        ["known", "by", who, ..] => known_by(3, &[who]),
        ["that" | "which", who, "knows", ..] => known_by(3, &[who]),
        ["that" | "which", first, last, "knows", ..] => known_by(4, &[first, last]),
        [who, "knows", ..] => known_by(2, &[who]),
        [order, "first", ..] => {
            let key = match *order {
                "cheapest" => "cost",
                "dearest" => "-cost",
                "easiest" => "dc",
                "hardest" => "-dc",
                "lowest" => "level",
                "highest" => "-level",
                _ => return None,
            };
            Some((2, format!("sort:{key}")))
        }
        _ => None,
    }
}
