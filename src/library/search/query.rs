//! One line of typing that searches, filters and sorts, the same on screen and on the command line.

use std::collections::VecDeque;
use std::sync::OnceLock;

use super::filter::{self, Filter};
use super::plain_query;
use crate::library::Item;
use crate::library::search::names::Index;
use crate::library::shelf::Shelf;
use crate::rules::core::name;
use crate::rules::core::words::{Word, join, listing};
use crate::rules::design::System;
use crate::rules::design::context::RulesContext;
use crate::rules::party::{BadName, Party};
use crate::rules::spell::{SCHOOLS, Spell};

words! {
    /// What a list of rituals can be sorted by.
    SortKey { Name = "name", Level = "level", Dc = "dc", School = "school", System = "system", Cost = "cost", Early = "early" }
}

words! {
    /// The words that may stand before a colon.
    Keyword {
        System = "system", School = "school", Tag = "tag", Skill = "skill",
        Level = "level", Dc = "dc", Cost = "cost", Source = "source", Folder = "folder", Culture = "culture", KnownBy = "known-by", Early = "early", Is = "is", Sort = "sort",
    }
}

/// An order, from the least unless it is reversed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sort {
    pub key: SortKey,
    pub is_reversed: bool,
}

/// A filter or an order that can't be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BadQuery {
    #[error("After {0}: comes a number or a range, such as {0}:3 or {0}:3-5.")]
    Range(Keyword),
    #[error("{}: is no filter. The filters are {}.", .0, join(Keyword::ALL.iter().map(|own| format!("{own}:"))))]
    NoSuchFilter(String),
    #[error("After {0}: comes one of {1}.")]
    Choice(Keyword, String),
    #[error(transparent)]
    Character(#[from] BadName),
    #[error("Spells are filtered by school: and level: alone.")]
    NotForSpells,
}

/// A query, read against a library. A part that can't be used is left out, and named in `error`.
#[derive(Clone, Debug, Default)]
pub struct Query {
    words: String,
    filters: Vec<Filter>,
    pub sort: Option<Sort>,
    pub error: Option<BadQuery>,
}

/// Words, where what is in double quotes is one.
fn tokens(text: &str) -> VecDeque<String> {
    let mut is_quoted = false;
    let parts = text.split(|c: char| {
        is_quoted ^= matches!(c, '"' | '“' | '”');
        c.is_whitespace() && !is_quoted
    });
    parts
        .map(|part| part.replace(['"', '“', '”'], ""))
        .filter(|part| !part.is_empty())
        .collect()
}

/// The values that are typed in full, or else those of which each typed word begins a word.
fn meant(typed: &str, values: &[String]) -> Vec<String> {
    let exact: Vec<String> = values
        .iter()
        .filter(|value| name::same_skill(value, typed))
        .cloned()
        .collect();
    if !exact.is_empty() {
        return exact;
    }
    values
        .iter()
        .filter(|value| name::is_begun_by(value, typed))
        .cloned()
        .collect()
}

/// All that a search looks through.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub shelf: &'a Shelf,
    pub party: &'a Party,
    /// The library's folder.
    pub root: &'a std::path::Path,
    pub context: RulesContext<'a>,
    /// Made at the first search of the spells.
    pub spell_index: &'a OnceLock<Index>,
}

impl Search<'_> {
    /// What may follow a keyword.
    fn values_of(&self, keyword: Keyword) -> Vec<String> {
        match keyword {
            Keyword::System => System::ALL.iter().map(System::to_string).collect(),
            Keyword::School => {
                [&self.shelf.facets().schools[..], &SCHOOLS.map(name::fold)].concat()
            }
            Keyword::Tag => self.shelf.facets().tags.clone(),
            Keyword::Skill => self.shelf.facets().skills.clone(),
            Keyword::KnownBy => self
                .party
                .characters
                .iter()
                .map(|sheet| sheet.name.clone())
                .collect(),
            Keyword::Sort => SortKey::ALL.iter().map(SortKey::to_string).collect(),
            Keyword::Is => vec!["mine".into(), "starter".into()],
            Keyword::Level
            | Keyword::Early
            | Keyword::Dc
            | Keyword::Cost
            | Keyword::Source
            | Keyword::Folder
            | Keyword::Culture => Vec::new(),
        }
    }

    pub fn query(&self, text: &str) -> Query {
        let mut line = plain_query::with_keywords(text, self.party);
        // A ritual may be called "Level 3 Ward".
        if line != text && !self.shelf.called(text).is_empty() {
            line = text.to_owned();
        }
        let (mut query, mut tokens, mut words) = (Query::default(), tokens(&line), Vec::new());
        while let Some(token) = tokens.pop_front() {
            let unsigned = token.strip_prefix(['-', '−']);
            let (key, value) = unsigned
                .unwrap_or(&token)
                .split_once(':')
                .unwrap_or_default();
            let Some(keyword) = Keyword::parse(key) else {
                // A ritual's own name may have a colon in it.
                let is_in_a_name = || {
                    self.shelf
                        .items()
                        .iter()
                        .any(|item| name::fold(item.ritual.name()).contains(&name::fold(&token)))
                };
                if !value.is_empty()
                    && key.chars().all(|c| c.is_alphabetic() || c == '-')
                    && !is_in_a_name()
                {
                    query.error = Some(BadQuery::NoSuchFilter(key.to_owned()));
                }
                words.push(token);
                continue;
            };
            // A value may follow a space, and a name of several words needs no quotes.
            let (values, mut value) = (self.values_of(keyword), value.to_owned());
            while let Some(next) = tokens.front() {
                let longer = listing([&value, next], " ");
                let carries_on =
                    |own: &String| name::skill_key(own).starts_with(&name::skill_key(&longer));
                if (!value.is_empty() || next.contains(':')) && !values.iter().any(carries_on) {
                    break;
                }
                value = longer;
                tokens.pop_front();
            }
            if !value.is_empty()
                && let Err(error) =
                    query.add(keyword, unsigned.is_some(), &value, &values, self.party)
            {
                query.error = Some(error);
            }
        }
        Query {
            words: words.join(" "),
            ..query
        }
    }

    /// The places on the shelf of the rituals that match, in order.
    pub fn find_rituals(&self, query: &Query) -> Vec<usize> {
        let mut found: Vec<usize> = if query.words.is_empty() {
            self.shelf.alphabetical().to_vec()
        } else {
            self.shelf
                .search_index(self.context.spells)
                .find(&query.words)
        };
        for filter in &query.filters {
            found.retain(|at| filter.admits(*at, self));
        }
        if let Some(sort) = query.sort {
            self.sort(&mut found, sort);
        }
        found
    }

    /// The order of names settles ties.
    fn sort(&self, found: &mut [usize], Sort { key, is_reversed }: Sort) {
        let facets = if key == SortKey::School {
            Some(self.shelf.facets())
        } else {
            None
        };
        let mut rank = vec![0; self.shelf.items().len()];
        self.shelf
            .alphabetical()
            .iter()
            .zip(0..)
            .for_each(|(at, place)| rank[*at] = place);
        let measure = |at: usize| -> Option<i64> {
            let ritual = &self.shelf.items()[at].ritual;
            let casting = &ritual.design.casting;
            Some(match key {
                SortKey::Early => self.shelf.early(self.context)[at]?.into(),
                SortKey::Name => rank[at],
                SortKey::Level => ritual.level.into(),
                SortKey::Dc => self.shelf.dcs(self.context)[at]?.into(),
                SortKey::School => facets?
                    .schools
                    .iter()
                    .position(|own| name::same(own, &ritual.spell.school))?
                    as i64,
                SortKey::System => System::ALL
                    .iter()
                    .filter(|own| own.word() < ritual.system().word())
                    .count() as i64,
                SortKey::Cost => {
                    (i64::from(casting.materials_gp) << 31) + i64::from(casting.focus_gp)
                }
            })
        };
        // Those that have none come last either way.
        found.sort_by_cached_key(|at| match measure(*at) {
            Some(measure) => (
                false,
                if is_reversed { -measure } else { measure },
                rank[*at],
            ),
            None => (true, 0, rank[*at]),
        });
    }

    /// The places in the catalogue of the spells that match, best first.
    pub fn find_spells(&self, query: &Query) -> Result<Vec<usize>, BadQuery> {
        let spells = self.context.spells.all();
        let mut found: Vec<usize> = if query.words.is_empty() {
            (0..spells.len()).collect()
        } else {
            self.spell_index
                .get_or_init(|| Index::of_spells(spells))
                .find(&query.words)
        };
        for filter in &query.filters {
            filter.admits_spell(&Spell::default())?;
            found.retain(|at| filter.admits_spell(&spells[*at]).unwrap_or(false));
        }
        Ok(found)
    }

    /// The spells that fit all of a description. One word in common is no likeness.
    pub fn spells_like(&self, description: &str) -> Vec<&Spell> {
        let spells = self.context.spells.all();
        self.spell_index
            .get_or_init(|| Index::of_spells(spells))
            .by_meaning(description)
            .into_iter()
            .map(|at| &spells[at])
            .collect()
    }
}

impl<'a> Search<'a> {
    /// The rituals that a line finds, unless part of it can't be used.
    pub fn items(&self, text: &str) -> Result<Vec<&'a Item>, BadQuery> {
        let mut query = self.query(text);
        query.error.take().map_or(Ok(()), Err)?;
        Ok(self
            .find_rituals(&query)
            .into_iter()
            .map(|at| &*self.shelf.items()[at])
            .collect())
    }
}

impl Query {
    fn add(
        &mut self,
        keyword: Keyword,
        is_negated: bool,
        typed: &str,
        values: &[String],
        party: &Party,
    ) -> Result<(), BadQuery> {
        let choices = || BadQuery::Choice(keyword, values.join(", "));
        let mut filter = Filter {
            keyword,
            is_negated,
            names: meant(typed, values),
            ranges: Vec::new(),
        };
        if filter.names.is_empty() {
            filter.names = typed
                .split(',')
                .flat_map(|part| meant(part, values))
                .collect();
        }
        match keyword {
            Keyword::Sort => {
                let key = filter
                    .names
                    .first()
                    .and_then(|key| SortKey::parse(key))
                    .ok_or_else(choices)?;
                self.sort = Some(Sort {
                    key,
                    is_reversed: typed.starts_with('-') != is_negated,
                });
                return Ok(());
            }
            Keyword::System | Keyword::Is if filter.names.is_empty() => return Err(choices()),
            Keyword::KnownBy if filter.names.is_empty() => {
                filter.names.push(party.find(typed)?.name.clone())
            }
            Keyword::Level | Keyword::Dc | Keyword::Early => {
                filter.ranges = typed
                    .split_terminator(',')
                    .map(|own| filter::range(keyword, own))
                    .collect::<Result<_, _>>()?
            }
            // A comma in a price parts its thousands.
            Keyword::Cost => filter
                .ranges
                .push(filter::range(keyword, &typed.replace(',', ""))?),
            Keyword::Source | Keyword::Folder | Keyword::Culture => {
                filter.names.push(typed.to_owned())
            }
            _ => {}
        }
        // A ritual has only one of each of these, so a second can only mean "or".
        let is_single = matches!(
            keyword,
            Keyword::System
                | Keyword::School
                | Keyword::Level
                | Keyword::Folder
                | Keyword::Culture
                | Keyword::Source
        );
        match self
            .filters
            .iter_mut()
            .find(|own| is_single && (own.keyword, own.is_negated) == (keyword, is_negated))
        {
            Some(earlier) => {
                earlier.names.extend(filter.names);
                earlier.ranges.extend(filter.ranges);
            }
            None => self.filters.push(filter),
        }
        Ok(())
    }
}
