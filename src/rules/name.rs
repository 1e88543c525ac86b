//! Names match whatever their letter case, spacing, accents or apostrophes.

use unicode_normalization::UnicodeNormalization;

fn is_filler(c: char) -> bool {
    c.is_whitespace() || "'’‘ʼ`´-‐‑–—_,:()".contains(c)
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
    let plain = text.nfd().filter(|c| !is_accent(*c)).map(|c| if "’‘ʼ".contains(c) { '\'' } else { c });
    plain.flat_map(char::to_lowercase).collect()
}

fn letters(text: &str) -> String {
    let mut text = fold(text);
    text.retain(|c| c.is_ascii_alphanumeric() || !is_filler(c));
    text
}

/// What equal names share. A suffix after a comma stands in front: "Teleport, Greater" is "Greater Teleport".
pub fn key(name: &str) -> String {
    match name.rsplit_once(',') {
        Some((stem, suffix)) => letters(suffix) + &letters(stem),
        None => letters(name),
    }
}

/// Whether the first letters alone tell two names apart, which spares most comparisons their allocations.
fn start_apart(a: &str, b: &str) -> bool {
    let plain = |pair: &(u8, u8)| pair.0.is_ascii_alphabetic() && pair.1.is_ascii_alphabetic();
    a.bytes().zip(b.bytes()).take_while(plain).any(|(a, b)| !a.eq_ignore_ascii_case(&b))
}

pub fn same(a: &str, b: &str) -> bool {
    if a.contains(',') || b.contains(',') {
        return key(a) == key(b) || letters(a) == letters(b);
    }
    a == b || (!start_apart(a, b) && letters(a) == letters(b))
}

/// What equal skills share: "Knowledge: planes" is "Knowledge (the planes)".
pub fn skill_key(skill: &str) -> String {
    skill.split([' ', '(', ':']).filter(|word| !word.eq_ignore_ascii_case("the")).map(letters).collect()
}

pub fn same_skill(a: &str, b: &str) -> bool {
    a == b || (!start_apart(a, b) && skill_key(a) == skill_key(b))
}

pub fn listed(list: &[String], name: &str) -> bool {
    list.iter().any(|entry| same(entry, name))
}

pub fn add(list: &mut Vec<String>, name: &str) {
    if !listed(list, name) {
        list.push(name.to_owned());
    }
}

/// The candidate that a misspelt word most likely meant.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = key(word).chars().take(80).collect();
    let likeness = |candidate: &str| {
        let candidate: String = key(candidate).chars().take(80).collect();
        strsim::jaro_winkler(&word, &candidate) + strsim::normalized_damerau_levenshtein(&word, &candidate)
    };
    candidates.into_iter().map(|c| (likeness(c), c)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, c)| c)
}

/// ` The nearest is "x".`, or nothing when there is nothing to offer.
pub fn hint<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, candidates).map(|near| format!(" The nearest is \"{near}\".")).unwrap_or_default()
}

/// `name`, or the first of "name 2", "name 3"... that is free.
pub fn numbered(name: &str, taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|n| format!("{name} {n}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|n| !taken(n)).unwrap_or_default()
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
        assert!(!same("Flesh to Stone", "Stone to Flesh"));
        assert!(!same("🔥", "🌙"));
        assert!(!same_skill("Knowledge (arcana)", "Knowledge (nature)"));
    }
}
