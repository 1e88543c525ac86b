//! Search as you type, for rituals, spells and suggestions alike.

use frizbee::{CaseMatching, Config, Matcher};

use crate::rules::name;

const LONGEST_QUERY: usize = 100;

/// Names, and other words that each can be found by, folded once.
#[derive(Clone, Debug, Default)]
pub struct Index {
    names: Vec<String>,
    everything: Vec<String>,
}

fn folded(text: &str) -> String {
    let mut text = name::fold(text);
    text.retain(|c| c != '\'');
    text
}

impl Index {
    pub fn new<'a>(entries: impl Iterator<Item = (&'a str, String)>) -> Self {
        let (names, everything) =
            entries.map(|(name, more)| (folded(name), folded(&format!("{name} {more}")))).unzip();
        Self { names, everything }
    }

    /// The places of the entries that match, best first. Only if nothing matches to the letter are
    /// skipped letters and then typos forgiven.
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
        if found.is_empty() {
            self.fuzzy(&words.concat())
        } else {
            found.into_iter().map(|rank| rank.2).collect()
        }
    }

    fn fuzzy(&self, query: &str) -> Vec<usize> {
        let typos = (query.chars().count() / 4).min(2) as u16;
        let config = Config { max_typos: Some(typos), casing: CaseMatching::Ignore, ..Config::default() };
        let mut matcher = Matcher::new(query, &config);
        let mut found = matcher.match_list(&self.names);
        if found.is_empty() {
            found = matcher.match_list(&self.everything);
        }
        let best = found.first().map_or(0, |best| u32::from(best.score));
        let close = found.into_iter().take_while(|found| u32::from(found.score) * 10 >= best * 7);
        let mut found: Vec<usize> = close.map(|found| found.index as usize).collect();
        // Alignment scores underrate two swapped letters, the commonest typo.
        let top = found.len().min(40);
        found[..top].sort_by_cached_key(|i| {
            let name: String =
                self.names[*i].chars().filter(char::is_ascii_alphanumeric).take(LONGEST_QUERY).collect();
            let slips = strsim::osa_distance(query, &name[..name.len().min(query.len())]);
            if slips <= typos.into() { (slips, name.len()) } else { (usize::MAX, 0) }
        });
        found
    }
}

impl Index {
    /// Spells by name, school, subschool and descriptor.
    pub fn of_spells(spells: &[crate::rules::spell::Spell]) -> Self {
        Self::new(spells.iter().map(|spell| (spell.name.as_str(), spell.words().join(" "))))
    }
}
