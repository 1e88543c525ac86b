//! Search as you type, for rituals, spells and suggestions alike.

use frizbee::{CaseMatching, Config, Matcher};

use crate::rules::name;

const LONGEST_QUERY: usize = 100;
/// The letters that a query needs to be forgiven one typo, two and three.
const FORGIVEN_FROM: [usize; 3] = [4, 7, 9];

/// Names, and other words that each can be found by, folded once.
#[derive(Clone, Debug, Default)]
pub struct Index {
    names: Vec<String>,
    everything: Vec<String>,
    letters: Vec<u32>,
}

fn folded(text: &str) -> String {
    let mut text = name::fold(text);
    text.retain(|c| c != '\'');
    text
}

impl Index {
    pub fn new<'a>(entries: impl Iterator<Item = (&'a str, String)>) -> Self {
        let (names, everything): (Vec<_>, Vec<_>) =
            entries.map(|(name, more)| (folded(name), folded(&format!("{name} {more}")))).unzip();
        Self { letters: everything.iter().map(|text| letter_set(text)).collect(), names, everything }
    }

    /// The places of the entries that match, best first. Only if nothing matches to the letter are
    /// typos forgiven, and only then skipped letters.
    pub fn find(&self, query: &str) -> Vec<usize> {
        let query: String = folded(query.trim()).chars().take(LONGEST_QUERY).collect();
        let words: Vec<&str> = query.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        if words.is_empty() {
            return (0..self.names.len()).collect();
        }
        let has_all = |text: &str| words.iter().all(|word| text.contains(word));
        let rank = |i: usize| {
            let name = &self.names[i];
            let opens_word = || name.match_indices(&query).any(|(at, _)| name[..at].ends_with(' '));
            let closeness =
                [name.starts_with(&query), opens_word(), has_all(name)].iter().position(|close| *close);
            (closeness.unwrap_or(3), name.len(), i)
        };
        let mut found: Vec<_> =
            (0..self.names.len()).filter(|i| has_all(&self.everything[*i])).map(rank).collect();
        found.sort_unstable();
        if !found.is_empty() {
            return found.into_iter().map(|rank| rank.2).collect();
        }
        let letters = words.concat();
        let most = FORGIVEN_FROM.iter().filter(|least| **least <= letters.chars().count()).count();
        let mistyped = (1..=most).map(|typos| self.mistyped(&words, typos)).find(|found| !found.is_empty());
        mistyped.unwrap_or_else(|| self.abbreviated(&letters))
    }

    /// The entries that have every word, with so many typos among them all.
    fn mistyped(&self, words: &[&str], typos: usize) -> Vec<usize> {
        let has_all = |text: &str| {
            let spend = |left: usize, word: &&str| Some(left - typos_in(text, word, left)?);
            words.iter().try_fold(typos, spend).is_some()
        };
        let whole = words.concat();
        let needed = letter_set(&whole);
        let rank = |i: usize| {
            let name = &self.names[i];
            (!opens_with(name, &whole, typos), !has_all(name), name.len(), i)
        };
        // Each letter that an entry lacks costs a typo, which rules out most entries at a glance.
        let possible = |i: &usize| (needed & !self.letters[*i]).count_ones() as usize <= typos;
        let mut found: Vec<_> = (0..self.names.len())
            .filter(|i| possible(i) && has_all(&self.everything[*i]))
            .map(rank)
            .collect();
        found.sort_unstable();
        found.into_iter().map(|rank| rank.3).collect()
    }

    /// The names that have all the letters in order, as "mgc msl" does.
    fn abbreviated(&self, letters: &str) -> Vec<usize> {
        let config = Config { max_typos: Some(0), casing: CaseMatching::Ignore, ..Config::default() };
        let found = Matcher::new(letters, &config).match_list(&self.names);
        let best = found.first().map_or(0, |best| u32::from(best.score));
        let close = found.into_iter().take_while(|found| u32::from(found.score) * 10 >= best * 8);
        close.map(|found| found.index as usize).collect()
    }
}

/// A bit for each of a to z.
fn letter_set(text: &str) -> u32 {
    text.bytes().filter(u8::is_ascii_lowercase).fold(0, |set, letter| set | 1 << (letter - b'a'))
}

/// The fewest typos, up to `most`, with which `word` begins one of the words of `text`.
fn typos_in(text: &str, word: &str, most: usize) -> Option<usize> {
    if text.contains(word) {
        return Some(0);
    }
    // With a typo for every other letter, a word would match anything.
    let most = most.min(word.chars().count() / 3);
    let (bytes, own) = (text.as_bytes(), word.as_bytes());
    let near = |at: &usize| bytes[*at..].iter().take(2).any(|byte| own.iter().take(2).any(|own| own == byte));
    let starts = || (0..bytes.len()).filter(|at| *at == 0 || is_gap(bytes[at - 1].into())).filter(near);
    (1..=most).find(|typos| starts().any(|at| opens_with(&text[at..], word, *typos)))
}

fn is_gap(c: char) -> bool {
    matches!(c, ' ' | ',' | '-' | '/' | '(')
}

/// Whether `text` begins with `word`, gaps aside. A typo is a letter wrong, added or left out, or two swapped.
fn opens_with(text: &str, word: &str, typos: usize) -> bool {
    fn next(text: &str) -> (Option<char>, &str) {
        let mut chars = text.chars();
        (chars.find(|c| !is_gap(*c)), chars.as_str())
    }
    let ((typed, word_rest), (meant, text_rest)) = (next(word), next(text));
    if typed.is_none() || typed == meant {
        return typed.is_none() || opens_with(text_rest, word_rest, typos);
    }
    let Some(left) = typos.checked_sub(1) else { return false };
    let ((second_typed, word_after), (second_meant, text_after)) = (next(word_rest), next(text_rest));
    (second_typed == meant && second_meant == typed && opens_with(text_after, word_after, left))
        || opens_with(text_rest, word_rest, left)
        || opens_with(text, word_rest, left)
        || opens_with(text_rest, word, left)
}

impl Index {
    /// Spells by name, school, subschool and descriptor.
    pub fn of_spells(spells: &[crate::rules::spell::Spell]) -> Self {
        Self::new(spells.iter().map(|spell| (spell.name.as_str(), spell.words().join(" "))))
    }
}
