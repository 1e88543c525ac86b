//! Names match whatever their letter case, spacing, accents or apostrophes.

use unicode_normalization::UnicodeNormalization;

fn is_filler(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\'' | '`' | '-' | '_' | ',' | ':' | '(' | ')')
        || (!c.is_ascii() && "’‘ʼ´‐‑–—".contains(c))
}

/// Only the accents of Latin, Greek and Cyrillic: other scripts' marks tell words apart.
fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&c)
}

/// Lower case without accents, for searching.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let plain = text
        .nfd()
        .filter(|c| !is_accent(*c))
        .map(|c| if "’‘ʼ".contains(c) { '\'' } else { c });
    plain.flat_map(char::to_lowercase).collect()
}

/// What a name is sorted by, so that Œil stands among the O's.
pub fn alphabetical(text: &str) -> String {
    any_ascii::any_ascii(text).to_lowercase()
}

fn letters(text: &str) -> String {
    if text.is_ascii() {
        let mut letters = String::with_capacity(text.len());
        letters.extend(ascii_letters(text).map(char::from));
        return letters;
    }
    let mut text = fold(text);
    text.retain(|c| !is_filler(c));
    text
}

/// As [`letters`] for text that is all ASCII, with nothing allocated.
fn ascii_letters(text: &str) -> impl Iterator<Item = u8> {
    text.bytes()
        .filter(|byte| !is_filler((*byte).into()))
        .map(|byte| byte.to_ascii_lowercase())
}

/// What equal names share. A suffix after a comma stands in front: "Teleport, Greater" is "Greater Teleport".
pub fn key(name: &str) -> String {
    match name.rsplit_once(',') {
        Some((stem, suffix)) => letters(suffix) + &letters(stem),
        None => letters(name),
    }
}

/// Whether the first letters alone tell two names apart, which ends most comparisons early.
fn start_apart(a: &str, b: &str) -> bool {
    let plain = |pair: &(u8, u8)| pair.0.is_ascii_alphabetic() && pair.1.is_ascii_alphabetic();
    a.bytes()
        .zip(b.bytes())
        .take_while(plain)
        .any(|(a, b)| !a.eq_ignore_ascii_case(&b))
}

pub fn same(a: &str, b: &str) -> bool {
    if a == b {
        true
    } else if a.contains(',') || b.contains(',') {
        key(a) == key(b) || letters(a) == letters(b)
    } else if start_apart(a, b) {
        false
    } else if a.is_ascii() && b.is_ascii() {
        ascii_letters(a).eq(ascii_letters(b))
    } else {
        letters(a) == letters(b)
    }
}

fn skill_words(skill: &str) -> impl Iterator<Item = &str> {
    skill
        .split([' ', '(', ':'])
        .filter(|word| !word.eq_ignore_ascii_case("the"))
}

/// What equal skills share: "Knowledge: planes" is "Knowledge (the planes)".
pub fn skill_key(skill: &str) -> String {
    skill_words(skill).map(letters).collect()
}

/// Whether the last letters alone tell two skills apart, as they do most that share a family.
fn end_apart(a: &str, b: &str) -> bool {
    let last = |skill: &str| {
        let stem = skill.strip_suffix(')').unwrap_or(skill).as_bytes();
        let may_be_article = stem
            .last_chunk::<3>()
            .is_some_and(|end| end.eq_ignore_ascii_case(b"the"));
        stem.last()
            .filter(|c| c.is_ascii_alphabetic() && !may_be_article)
            .map(u8::to_ascii_lowercase)
    };
    last(a).zip(last(b)).is_some_and(|(a, b)| a != b)
}

fn same_skill_letters(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return skill_words(a)
            .flat_map(ascii_letters)
            .eq(skill_words(b).flat_map(ascii_letters));
    }
    skill_key(a) == skill_key(b)
}

pub fn same_skill(a: &str, b: &str) -> bool {
    a == b || (!start_apart(a, b) && !end_apart(a, b) && same_skill_letters(a, b))
}

/// Whether each typed word begins some word of a name, as "know rel" does of "Knowledge (religion)".
pub fn is_begun_by(name: &str, typed: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        let text = fold(text).replace('\'', "");
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect()
    };
    let (own, wanted) = (words(name), words(typed));
    !wanted.is_empty()
        && wanted
            .iter()
            .all(|word| own.iter().any(|own| own.starts_with(word.as_str())))
}

pub fn listed(list: &[String], name: &str) -> bool {
    list.iter().any(|entry| same(entry, name))
}

pub fn add(list: &mut Vec<String>, name: &str) {
    if !listed(list, name) {
        list.push(name.to_owned());
    }
}

pub fn remove(list: &mut Vec<String>, name: &str) {
    list.retain(|entry| !same(entry, name));
}

pub fn set_listed(list: &mut Vec<String>, name: &str, listed: bool) {
    remove(list, name);
    if listed {
        list.push(name.to_owned());
    }
}

/// A key cut short, since comparing two for likeness takes the product of their lengths.
fn short_key(name: &str) -> String {
    key(name).chars().take(80).collect()
}

/// Whether one name looks like a slip for another, or like the start or the end of it.
pub fn is_near(typed: &str, name: &str) -> bool {
    let (typed, name) = (short_key(typed), short_key(name));
    let is_part = |part: &str, whole: &str| {
        part.len() >= 3 && (whole.starts_with(part) || whole.ends_with(part))
    };
    is_part(&typed, &name)
        || is_part(&name, &typed)
        || strsim::normalized_damerau_levenshtein(&typed, &name) >= 0.6
}

/// The candidate that a misspelt word most likely meant.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = short_key(word);
    let likeness = |candidate: &str| {
        let candidate = short_key(candidate);
        strsim::jaro_winkler(&word, &candidate)
            + strsim::normalized_damerau_levenshtein(&word, &candidate)
    };
    candidates
        .into_iter()
        .map(|c| (likeness(c), c))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, c)| c)
}

/// ` The nearest is "x".`, or nothing when none is near.
pub fn hint<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let begins_alike =
        |candidate: &str| strsim::jaro_winkler(&short_key(word), &short_key(candidate)) >= 0.85;
    nearest(
        word,
        candidates
            .into_iter()
            .filter(|candidate| is_near(word, candidate) || begins_alike(candidate)),
    )
    .map(|near| format!(" The nearest is \"{near}\"."))
    .unwrap_or_default()
}

/// `name`, or the first of "name 2", "name 3"... that is free.
pub fn numbered(name: &str, taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|n| format!("{name} {n}"));
    std::iter::once(name.to_owned())
        .chain(numbered)
        .find(|n| !taken(n))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_as_people_type_them() {
        assert!(same("Bear’s  ENDURANCE", "bears endurance"));
        assert!(same("Greater Teleport", "Teleport, Greater"));
        assert!(same("Fée's Bargain", "fee's bargain"));
        assert!(same("very rare", "very-rare"));
        assert!(same_skill("Knowledge: planes", "Knowledge (the planes)"));
        assert!(same_skill("Knowledge: planes, the", "knowledge PLANES"));
        assert!(same_skill("Craft (rosé)", "Craft: rose"));
        assert!(!same("Flesh to Stone", "Stone to Flesh"));
        assert!(!same("🔥", "🌙"));
        assert!(!same_skill("Knowledge (arcana)", "Knowledge (nature)"));
    }
}
