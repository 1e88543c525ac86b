//! Search by purpose: "bring back the dead" finds Raise Dead, by the stems of its words and what they may stand for.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};

use crate::rules::spell::Spell;

/// What a word counts for where it is not the very one that was typed.
const SYNONYM: f32 = 0.6;
const GUESS: f32 = 0.9;
/// An entry with less than this share of the best one's score is left out.
const LEAST_SHARE: f32 = 0.25;

/// What the search knows of English.
struct Lexicon {
    stemmer: Stemmer,
    small_words: HashSet<&'static str>,
    irregular: HashMap<&'static str, &'static str>,
    /// Groups of stems.
    synonyms: Vec<Vec<String>>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon {
        stemmer: Stemmer::create(Algorithm::English),
        small_words: HashSet::new(),
        irregular: HashMap::new(),
        synonyms: Vec::new(),
    };
    for line in include_str!("../data/search-words.txt").lines() {
        match line.split(' ').collect::<Vec<_>>().as_slice() {
            ["#", ..] => {}
            ["-", words @ ..] => lexicon.small_words.extend(words),
            ["=", word, forms @ ..] => lexicon
                .irregular
                .extend(forms.iter().map(|form| (*form, *word))),
            group => {
                let stems = group.iter().map(|word| lexicon.stem(word)).collect();
                lexicon.synonyms.push(stems);
            }
        }
    }
    lexicon
});

impl Lexicon {
    fn stem(&self, word: &str) -> String {
        self.stemmer
            .stem(self.irregular.get(word).unwrap_or(&word))
            .into_owned()
    }

    /// The words of a folded text that say something.
    fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let says_something =
            |word: &&str| (2..=30).contains(&word.len()) && !self.small_words.contains(word);
        text.split(|c: char| !c.is_alphanumeric())
            .filter(says_something)
    }
}

/// What is left of a folded word without its ending.
pub fn stem(word: &str) -> String {
    LEXICON.stem(word)
}

/// The stems in some entries' texts, and how much each says about its entry.
#[derive(Debug, Default)]
pub struct Meanings {
    /// Each word as it is written, and its stem's place.
    words: HashMap<String, usize>,
    stems: HashMap<String, usize>,
    /// For each stem, the entries that have it, in order, and its weight there.
    entries: Vec<Vec<(u32, f32)>>,
    /// For each entry, another whose words count as its own.
    borrows: Vec<Option<usize>>,
}

/// An entry that has some of a query's words.
pub struct Match {
    pub entry: usize,
    pub has_every_word: bool,
}

/// One word of a query: the stems that would do for it, and what each counts for.
type Readings = Vec<(usize, f32)>;

impl Meanings {
    /// Adds the next entry, from its texts and the weight of each.
    pub fn add(&mut self, texts: &[(&str, f32)], borrows: Option<usize>) {
        let entry = self.borrows.len() as u32;
        self.borrows.push(borrows);
        for (text, weight) in texts {
            for word in LEXICON.words(&super::folded(text)) {
                let stem = self.place_of(word);
                match self.entries[stem].last_mut() {
                    // Said again, it counts for a little more.
                    Some((last, sum)) if *last == entry => {
                        *sum = (sum.max(*weight) + sum.min(*weight) / 4.0).min(1.5)
                    }
                    _ => self.entries[stem].push((entry, *weight)),
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.borrows.is_empty()
    }

    fn place_of(&mut self, word: &str) -> usize {
        if let Some(place) = self.words.get(word) {
            return *place;
        }
        let place = *self
            .stems
            .entry(LEXICON.stem(word))
            .or_insert(self.entries.len());
        if place == self.entries.len() {
            self.entries.push(Vec::new());
        }
        self.words.insert(word.to_owned(), place);
        place
    }

    /// Whether every word of a folded query is one that some entry has, so that none looks mistyped.
    pub fn knows(&self, query: &str) -> bool {
        LEXICON
            .words(query)
            .all(|word| self.stems.contains_key(&LEXICON.stem(word)))
    }

    /// A rare stem says more than a common one.
    fn rarity(&self, stem: usize) -> f32 {
        (1.0 + self.borrows.len() as f32 / self.entries[stem].len().max(1) as f32).ln()
    }

    fn readings(&self, word: &str, may_be_unfinished: bool, is_loose: bool) -> Readings {
        let stem = LEXICON.stem(word);
        let own = self.stems.get(&stem).copied();
        let mut readings: Readings = own.map(|own| (own, self.rarity(own))).into_iter().collect();
        let most = own.map_or(f32::MAX, |own| self.rarity(own));
        for group in LEXICON
            .synonyms
            .iter()
            .filter(|group| is_loose && group.contains(&stem))
        {
            let others = group.iter().filter_map(|other| self.stems.get(other));
            readings.extend(others.map(|other| (*other, SYNONYM * self.rarity(*other).min(most))));
        }
        if readings.is_empty() && is_loose {
            let typos = [4, 8].iter().filter(|least| word.len() >= **least).count();
            for (known, stem) in &self.words {
                if known.as_bytes().first() != word.as_bytes().first() {
                    continue;
                }
                let is_near = typos > 0
                    && known.len().abs_diff(word.len()) <= typos
                    && strsim::osa_distance(known, word) <= typos;
                if is_near || (may_be_unfinished && word.len() >= 3 && known.starts_with(word)) {
                    readings.push((*stem, GUESS * self.rarity(*stem)));
                }
            }
        }
        readings
    }

    /// The best matches for a folded query among the first `count` entries, in order. A loose search also tries
    /// synonyms, typos and an unfinished last word.
    pub fn find(&self, query: &str, count: usize, is_loose: bool) -> Vec<Match> {
        let words: Vec<&str> = LEXICON.words(query).collect();
        // Each entry's sum, and how many of the words it has.
        let mut scores = vec![(0.0_f32, 0); count];
        for (at, word) in words.iter().enumerate() {
            let mut best = vec![0.0_f32; self.borrows.len()];
            for (stem, worth) in self.readings(word, at + 1 == words.len(), is_loose) {
                for (entry, weight) in &self.entries[stem] {
                    best[*entry as usize] = best[*entry as usize].max(weight * worth);
                }
            }
            for (entry, (sum, had)) in scores.iter_mut().enumerate() {
                let score = best[entry].max(self.borrows[entry].map_or(0.0, |other| best[other]));
                (*sum, *had) = (*sum + score, *had + usize::from(score > 0.0));
            }
        }
        let score = |(sum, had): (f32, usize)| sum * (had as f32).sqrt();
        let least = LEAST_SHARE * scores.iter().copied().map(score).fold(0.0, f32::max);
        let mut ranked: Vec<(f32, usize)> = scores.iter().copied().map(score).zip(0..).collect();
        ranked.retain(|(score, _)| *score > least);
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let matched = |(_, entry): (f32, usize)| Match {
            entry,
            has_every_word: scores[entry].1 == words.len(),
        };
        ranked.into_iter().map(matched).collect()
    }

    pub fn add_spell(&mut self, spell: &Spell) {
        // The first search words are the most telling.
        let keywords = spell.keywords();
        let (first, rest) = keywords.split_at(
            keywords
                .match_indices(' ')
                .nth(4)
                .map_or(keywords.len(), |(at, _)| at),
        );
        self.add(
            &[
                (&spell.name, 0.8),
                (first, 1.0),
                (rest, 0.85),
                (spell.summary(), 0.7),
            ],
            None,
        );
    }
}
