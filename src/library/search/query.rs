//! One line of typing that searches, filters and sorts, the same on screen and on the command line.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::plain_query;
use crate::library::search::names::Index;
use crate::library::shelf::Shelf;
use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::core::name;
use crate::rules::core::words::{Word, listing};
use crate::rules::design::System;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::{BadName, Party};
use crate::rules::spell::{SCHOOLS, Spell};

words! {
    /// What a list of rituals can be sorted by.
    SortKey { Name = "name", Level = "level", Dc = "dc", School = "school", System = "system", Cost = "cost" }
}

words! {
    /// The words that may stand before a colon.
    Keyword {
        System = "system", School = "school", Tag = "tag", Skill = "skill",
        Level = "level", KnownBy = "known-by", Sort = "sort",
    }
}

/// An order, from the least unless it is reversed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sort {
    pub key: SortKey,
    pub is_reversed: bool,
}

/// Something that every ritual shown must satisfy. Of the values in one, any will do.
#[derive(Clone, Debug, PartialEq)]
enum Filter {
    Systems(Vec<String>),
    Schools(Vec<String>),
    Tags(Vec<String>),
    Skills(Vec<String>),
    Levels(Vec<RangeInclusive<i32>>),
    KnownBy(Vec<String>),
}

/// A filter or an order that can't be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BadQuery {
    #[error("A level looks like level:3 or level:3-5.")]
    Level,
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

/// "3", "3-5", "3-" or "3+".
fn levels(typed: &str) -> Result<RangeInclusive<i32>, BadQuery> {
    let typed = typed.replace(['–', '−', '+'], "-").replace("..", "-");
    let (least, most) = typed.split_once('-').unwrap_or((&typed, &typed));
    let level = |text: &str, open: i32| match text.trim() {
        "" => Ok(open),
        text => text.parse().map_err(|_| BadQuery::Level),
    };
    let (least, most) = (level(least, 0)?, level(most, MAX_LEVEL)?);
    Ok(least.min(most)..=least.max(most))
}

/// All that a search looks through.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub shelf: &'a Shelf,
    pub party: &'a Party,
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
            Keyword::Level => Vec::new(),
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
            let keyed = token
                .split_once(':')
                .and_then(|(key, value)| Some((Keyword::parse(key)?, value)));
            let Some((keyword, value)) = keyed else {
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
                && let Err(error) = query.add(keyword, &value, &values, self.party)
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
        let (items, context) = (self.shelf.items(), self.context);
        let mut found: Vec<usize> = if query.words.is_empty() {
            (0..items.len()).collect()
        } else {
            self.shelf
                .search_index(self.context.spells)
                .find(&query.words)
        };
        for filter in &query.filters {
            found.retain(|at| filter.admits(&items[*at].ritual, self.party, context));
        }
        if let Some(sort) = query.sort {
            self.sort(&mut found, sort);
        }
        found
    }

    /// The shelf is in the order of names, which settles ties.
    fn sort(&self, found: &mut [usize], Sort { key, is_reversed }: Sort) {
        let facets = if key == SortKey::School {
            Some(self.shelf.facets())
        } else {
            None
        };
        let measure = |at: usize| -> Option<i64> {
            let ritual = &self.shelf.items()[at].ritual;
            let casting = &ritual.design.casting;
            Some(match key {
                SortKey::Name => at as i64,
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
            Some(measure) => (false, if is_reversed { -measure } else { measure }, *at),
            None => (true, 0, *at),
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
            match filter {
                Filter::Schools(schools) => found.retain(|at| is_of_school(&spells[*at], schools)),
                Filter::Levels(ranges) => found.retain(|at| {
                    ranges
                        .iter()
                        .any(|range| range.contains(&spells[*at].usual_level()))
                }),
                _ => return Err(BadQuery::NotForSpells),
            }
        }
        Ok(found)
    }

    /// The spells that are nearest to a description, though they have only some of its words.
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

impl Query {
    fn add(
        &mut self,
        keyword: Keyword,
        typed: &str,
        values: &[String],
        party: &Party,
    ) -> Result<(), BadQuery> {
        let choices = || BadQuery::Choice(keyword, values.join(", "));
        let mut chosen = meant(typed, values);
        if chosen.is_empty() {
            chosen = typed
                .split(',')
                .flat_map(|part| meant(part, values))
                .collect();
        }
        let filter = match keyword {
            Keyword::Sort => {
                let key = chosen
                    .first()
                    .and_then(|key| SortKey::parse(key))
                    .ok_or_else(choices)?;
                self.sort = Some(Sort {
                    key,
                    is_reversed: typed.starts_with('-'),
                });
                return Ok(());
            }
            Keyword::System if chosen.is_empty() => return Err(choices()),
            Keyword::System => Filter::Systems(chosen),
            Keyword::KnownBy if chosen.is_empty() => {
                Filter::KnownBy(vec![party.find(typed)?.name.clone()])
            }
            Keyword::KnownBy => Filter::KnownBy(chosen),
            Keyword::School => Filter::Schools(chosen),
            Keyword::Tag => Filter::Tags(chosen),
            Keyword::Skill => Filter::Skills(chosen),
            Keyword::Level => Filter::Levels(
                typed
                    .split_terminator(',')
                    .map(levels)
                    .collect::<Result<_, _>>()?,
            ),
        };
        // A ritual has one system, school and level, so a second of those can only mean "or".
        for earlier in &mut self.filters {
            match (earlier, &filter) {
                (Filter::Systems(own), Filter::Systems(more))
                | (Filter::Schools(own), Filter::Schools(more)) => own.extend_from_slice(more),
                (Filter::Levels(own), Filter::Levels(more)) => own.extend_from_slice(more),
                _ => continue,
            }
            return Ok(());
        }
        self.filters.push(filter);
        Ok(())
    }
}

fn is_of_school(spell: &Spell, schools: &[String]) -> bool {
    name::listed(schools, &spell.school)
        || (spell.school.contains(' ') && name::listed(schools, &spell.plain_school()))
}

impl Filter {
    fn admits(&self, ritual: &Ritual, party: &Party, context: RulesContext) -> bool {
        match self {
            Self::Systems(systems) => systems
                .iter()
                .any(|system| system == ritual.system().word()),
            Self::Schools(schools) => is_of_school(&ritual.spell, schools),
            Self::Tags(tags) => ritual.design.tags.iter().any(|tag| name::listed(tags, tag)),
            Self::Skills(skills) => ritual
                .skill_names()
                .any(|own| skills.iter().any(|skill| name::same_skill(skill, own))),
            Self::Levels(ranges) => ranges.iter().any(|range| range.contains(&ritual.level)),
            Self::KnownBy(names) => names
                .iter()
                .filter_map(|name| party.named(name))
                .any(|sheet| sheet.knows(ritual, context)),
        }
    }
}
