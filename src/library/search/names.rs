//! Search as you type, for rituals, spells and suggestions alike.

use std::collections::HashMap;

use super::meaning::{self, Match, Meanings};
use crate::library::search::folded;
use crate::rules::core::words::listing;
use crate::rules::design::ritual::Ritual;
use crate::rules::spell::Spell;
use crate::rules::spell::catalogue::Catalogue;

const LONGEST_QUERY: usize = 100;
/// With this many matches by name or school, no more are looked for by purpose.
const PLENTY: usize = 20;
/// A shorter stem begins too many other words.
const SHORTEST_STEM: usize = 4;
/// How many bytes of a ritual's description are searched.
const DESCRIPTION_READ: usize = 2000;
/// The letters that a query needs to be forgiven one typo, two and three.
const FORGIVEN_FROM: [usize; 3] = [4, 7, 9];

/// Names, and other words that each can be found by, folded once.
#[derive(Debug, Default)]
pub struct Index {
    names: Vec<String>,
    everything: Vec<String>,
    words: Vec<IndexedWord>,
    /// What each is for. It is empty for a plain list of names.
    meanings: Meanings,
}

/// One distinct word, with what rules most words out at a glance. A library uses the same few over and over.
#[derive(Clone, Debug)]
struct IndexedWord {
    text: String,
    letters: u32,
    opening: u32,
    /// Each entry that has it, and where in that entry it starts.
    places: Vec<(u32, u32)>,
}

impl Index {
    pub fn new<'a>(entries: impl Iterator<Item = (&'a str, String)>) -> Self {
        let (names, everything): (Vec<_>, Vec<_>) = entries
            .map(|(name, more)| (folded(name), folded(&format!("{name} {more}"))))
            .unzip();
        let mut places: HashMap<&str, Vec<(u32, u32)>> = HashMap::new();
        for (text, entry) in everything.iter().zip(0..) {
            let mut at = 0;
            for word in text.split(is_gap) {
                places.entry(word).or_default().push((entry, at));
                at += word.len() as u32 + 1;
            }
        }
        let word = |(text, places): (&str, _)| IndexedWord {
            text: text.to_owned(),
            letters: letter_set(text.as_bytes()),
            opening: opening(text),
            places,
        };
        let words = places.into_iter().map(word).collect();
        Self {
            names,
            everything,
            words,
            meanings: Meanings::default(),
        }
    }

    /// The places of the entries that match, best first: to the letter or else with typos, and then by purpose.
    /// Skipped letters are forgiven only if nothing else matches.
    pub fn find(&self, query: &str) -> Vec<usize> {
        let query: String = folded(query.trim()).chars().take(LONGEST_QUERY).collect();
        let words: Vec<&str> = query
            .split([' ', ',', '(', ')'])
            .filter(|word| !word.is_empty())
            .collect();
        if words.is_empty() {
            return (0..self.names.len()).collect();
        }
        let mut found = self.to_the_letter(&query, &words);
        let words: Vec<&str> = query
            .split(is_gap)
            .filter(|word| !word.is_empty())
            .collect();
        let mut is_a_name = found
            .first()
            .is_some_and(|first| self.names[*first] == query);
        if found.is_empty() && !words.is_empty() {
            if self.meanings.is_empty() || !self.meanings.knows(&query) {
                found = self.with_typos(&words);
                is_a_name = !found.is_empty() && words.len() == 1;
            } else if let [word] = words[..] {
                found = self.opening_with(&meaning::stem(word));
            }
        }
        if !is_a_name {
            self.add_by_purpose(&query, &mut found);
        }
        if found.is_empty() && !words.is_empty() {
            return self.abbreviated(&words.concat());
        }
        found
    }

    /// The entries that have any of a text's words, or words that stand for them, best first.
    pub fn by_meaning(&self, text: &str) -> Vec<usize> {
        let text: String = folded(text.trim()).chars().take(LONGEST_QUERY).collect();
        self.meanings
            .find(&text, self.names.len(), true)
            .into_iter()
            .filter(|found| found.has_every_word)
            .map(|found| found.entry)
            .collect()
    }

    /// After names that match, only what has every word is worth showing.
    fn add_by_purpose(&self, query: &str, found: &mut Vec<usize>) {
        if self.meanings.is_empty() || found.len() >= PLENTY {
            return;
        }
        let (is_all_there_is, mut is_found) = (found.is_empty(), vec![false; self.names.len()]);
        found.iter().for_each(|entry| is_found[*entry] = true);
        for Match {
            entry,
            has_every_word,
        } in self.meanings.find(query, self.names.len(), is_all_there_is)
        {
            if !is_found[entry] && (has_every_word || is_all_there_is) {
                found.push(entry);
            }
        }
    }

    fn to_the_letter(&self, query: &str, words: &[&str]) -> Vec<usize> {
        let has_all = |text: &str| words.iter().all(|word| text.contains(word));
        let rank = |i: usize| {
            let name = &self.names[i];
            let closeness = if name.starts_with(query) {
                0
            } else if !has_all(name) {
                3
            } else if name
                .match_indices(query)
                .any(|(at, _)| name[..at].ends_with([' ', '(']))
            {
                1
            } else {
                2
            };
            (closeness, name.len(), i)
        };
        let mut found: Vec<_> = (0..self.names.len())
            .filter(|i| has_all(&self.everything[*i]))
            .map(rank)
            .collect();
        found.sort_unstable();
        found.into_iter().map(|rank| rank.2).collect()
    }

    /// The names that begin with a word's stem, as Heal Mount does for "healed", the shortest first.
    fn opening_with(&self, stem: &str) -> Vec<usize> {
        let fits = |i: &usize| stem.len() >= SHORTEST_STEM && self.names[*i].starts_with(stem);
        let mut found: Vec<usize> = (0..self.names.len()).filter(fits).collect();
        found.sort_by_key(|i| self.names[*i].len());
        found
    }

    /// Those that match with the fewest typos.
    fn with_typos(&self, words: &[&str]) -> Vec<usize> {
        let letters = words.concat();
        let most = FORGIVEN_FROM
            .iter()
            .filter(|least| **least <= letters.chars().count())
            .count();
        let with = |typos| match self.mistyped(words, typos) {
            found if found.is_empty() && typos == 1 => self.run_together(&letters),
            found => found,
        };
        (1..=most)
            .map(with)
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    /// For each entry, the fewest typos, up to `most`, with which `typed` begins one of its words, and
    /// where that word starts.
    fn nearest_words(&self, typed: &str, most: usize) -> Vec<Option<(usize, u32)>> {
        // With a typo for every other letter, a word would match anything.
        let most = most.min(typed.chars().count() / 3);
        let ascii: Vec<u8> = typed.bytes().filter(u8::is_ascii).collect();
        let (needed, opening) = (letter_set(&ascii), opening(typed));
        let mut nearest = vec![None; self.names.len()];
        for word in self.words.iter().filter(|word| word.opening & opening != 0) {
            // Each letter that the word lacks costs a typo.
            let least = (needed & !word.letters).count_ones() as usize;
            let Some(typos) = (least..=most).find(|n| opens_with(&word.text, typed, *n)) else {
                continue;
            };
            for &(entry, at) in &word.places {
                let best = &mut nearest[entry as usize];
                *best = Some(best.unwrap_or((typos, at)).min((typos, at)));
            }
        }
        nearest
    }

    /// The entries that have every word, with up to so many typos among them all.
    fn mistyped(&self, words: &[&str], most: usize) -> Vec<usize> {
        // Each entry still in the running, its typos, and where its first and last matches start.
        let mut found: Vec<_> = (0..self.names.len()).map(|i| (i, 0, u32::MAX, 0)).collect();
        for word in words {
            let nearest = self.nearest_words(word, most);
            found.retain_mut(|(i, typos, first, last)| {
                let Some((more, at)) = nearest[*i] else {
                    return false;
                };
                (*typos, *first, *last) = (*typos + more, at.min(*first), at.max(*last));
                *typos <= most
            });
            if found.is_empty() {
                break;
            }
        }
        found.sort_by_key(|(i, _, first, last)| {
            let name = self.names[*i].len();
            (*last as usize >= name, *first > 0, name)
        });
        found.into_iter().map(|found| found.0).collect()
    }

    /// The names that begin with the letters but for one typo, wherever the spaces were put.
    fn run_together(&self, letters: &str) -> Vec<usize> {
        let typed = opening(letters);
        let fits = |i: &usize| {
            opening(&self.names[*i]) & typed != 0 && opens_with(&self.names[*i], letters, 1)
        };
        let mut found: Vec<usize> = (0..self.names.len()).filter(fits).collect();
        found.sort_by_key(|i| self.names[*i].len());
        found
    }

    /// The names that have all the letters in order, as "mgc msl" does, the closest first.
    fn abbreviated(&self, letters: &str) -> Vec<usize> {
        let skipped = |at: usize| Some((skipped_letters(&self.names[at], letters)?, at));
        let mut found: Vec<_> = (0..self.names.len()).filter_map(skipped).collect();
        found.sort_by_key(|(skipped, at)| (*skipped, self.names[*at].len()));
        let fewest = found.first().map_or(0, |best| best.0);
        found.retain(|(skipped, _)| *skipped <= fewest + letters.len() / 2);
        found.into_iter().map(|(_, at)| at).collect()
    }
}

/// How many of a name's characters are passed over to find all the letters in order.
fn skipped_letters(name: &str, letters: &str) -> Option<usize> {
    let mut rest = name.chars();
    letters
        .chars()
        .map(|letter| rest.position(|own| own == letter))
        .sum()
}

/// A bit for each of a to z, which other bytes share.
fn letter_set(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |set, byte| set | 1 << (byte % 32))
}

/// The first two letters. One typo leaves at least one of them.
fn opening(word: &str) -> u32 {
    letter_set(&word.as_bytes()[..word.len().min(2)])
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
    let Some(left) = typos.checked_sub(1) else {
        return false;
    };
    let ((second_typed, word_after), (second_meant, text_after)) =
        (next(word_rest), next(text_rest));
    (second_typed == meant && second_meant == typed && opens_with(text_after, word_after, left))
        || opens_with(text_rest, word_rest, left)
        || opens_with(text, word_rest, left)
        || opens_with(text_rest, word, left)
}

impl Index {
    /// Spells by name, school, subschool and descriptor, and by what they do.
    pub fn of_spells(spells: &[Spell]) -> Self {
        let mut index = Self::new(
            spells
                .iter()
                .map(|spell| (spell.name.as_str(), spell.words().join(" "))),
        );
        spells
            .iter()
            .for_each(|spell| index.meanings.add_spell(spell));
        index
    }

    /// Rituals by name, spell, school, tag and system, and by what they and their spells do.
    pub fn of_rituals(rituals: &[&Ritual], spells: &Catalogue) -> Self {
        let more = |ritual: &Ritual| {
            let (spell, tags) = (&ritual.spell, ritual.design.tags.join(" "));
            let materials = &ritual.design.casting.materials;
            format!(
                "{} {tags} {} {} {} {}",
                spell.name,
                ritual.system(),
                spell.school,
                ritual.design.culture,
                &materials[..materials.floor_char_boundary(DESCRIPTION_READ)]
            )
        };
        let mut index = Self::new(rituals.iter().map(|ritual| (ritual.name(), more(ritual))));
        for Ritual { design, spell, .. } in rituals {
            // The spells follow the rituals, so that each one's words are kept once.
            let borrowed = spells.place_of(&spell.name).map(|at| rituals.len() + at);
            let facts = listing(
                design
                    .tags
                    .iter()
                    .chain(&spell.descriptors)
                    .chain([&spell.name, &spell.school]),
                " ",
            );
            let description =
                &design.description[..design.description.floor_char_boundary(DESCRIPTION_READ)];
            index.meanings.add(
                &[(&design.name, 0.8), (&facts, 0.9), (description, 0.5)],
                borrowed,
            );
        }
        spells
            .all()
            .iter()
            .for_each(|spell| index.meanings.add_spell(spell));
        index
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 4] = ["Cure Light Wounds", "Light", "Daylight", "Fireball"];

    fn found(query: &str) -> Vec<&'static str> {
        Index::new(NAMES.iter().map(|name| (*name, String::new())))
            .find(query)
            .into_iter()
            .map(|at| NAMES[at])
            .collect()
    }

    #[test]
    fn a_whole_name_comes_before_those_that_hold_it() {
        assert_eq!(found("LIGHT")[..2], ["Light", "Cure Light Wounds"]);
    }

    #[test]
    fn typos_and_skipped_letters_are_forgiven() {
        assert_eq!(found("firebal"), ["Fireball"]);
        assert_eq!(found("fierball"), ["Fireball"]);
        assert_eq!(found("clw"), ["Cure Light Wounds"]);
        assert_eq!(found("zzz"), [""; 0]);
    }

    #[test]
    fn a_typo_is_a_letter_wrong_added_left_out_or_swapped() {
        for typed in ["fyre", "firre", "fre", "frie"] {
            assert!(
                opens_with("fireball", typed, 1) && !opens_with("fireball", typed, 0),
                "{typed}"
            );
        }
    }
}
