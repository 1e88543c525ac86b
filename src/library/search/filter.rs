//! The filters of a query, and which rituals each lets through.

use std::ops::RangeInclusive;

use super::query::{BadQuery, Keyword, Search};
use crate::rules::core::name;
use crate::rules::core::words::Word;
use crate::rules::spell::Spell;

/// Something that every ritual shown must satisfy, or with a minus must not. Of the values in one, any will do.
#[derive(Clone, Debug)]
pub(super) struct Filter {
    pub keyword: Keyword,
    pub is_negated: bool,
    pub names: Vec<String>,
    pub ranges: Vec<RangeInclusive<i32>>,
}

/// "3", "3-5", "3-", "-5" or "3+".
pub(super) fn range(keyword: Keyword, typed: &str) -> Result<RangeInclusive<i32>, BadQuery> {
    let typed = typed.replace(['–', '−', '+'], "-").replace("..", "-");
    let (least, most) = typed.split_once('-').unwrap_or((&typed, &typed));
    let number = |text: &str, open: i32| match text.trim().trim_end_matches("gp") {
        "" => Ok(open),
        text => text.parse().map_err(|_| BadQuery::Range(keyword)),
    };
    let (least, most) = (number(least, i32::MIN)?, number(most, i32::MAX)?);
    Ok(least.min(most)..=least.max(most))
}

impl Filter {
    fn has_number(&self, number: i32) -> bool {
        self.ranges.iter().any(|range| range.contains(&number))
    }

    fn has_school(&self, spell: &Spell) -> bool {
        name::listed(&self.names, &spell.school)
            || (spell.school.contains(' ') && name::listed(&self.names, &spell.plain_school()))
    }

    fn is_part_of(&self, text: &str) -> bool {
        let text = name::fold(text);
        self.names.iter().any(|own| text.contains(&name::fold(own)))
    }

    /// `at` is the ritual's place on the shelf.
    pub fn admits(&self, at: usize, search: &Search) -> bool {
        let (item, names) = (&search.shelf.items()[at], &self.names);
        let (ritual, design) = (&item.ritual, &item.ritual.design);
        let matches = match self.keyword {
            Keyword::System => names.iter().any(|system| system == ritual.system().word()),
            Keyword::School => self.has_school(&ritual.spell),
            Keyword::Tag => design.tags.iter().any(|tag| name::listed(names, tag)),
            Keyword::Skill => ritual
                .skill_names()
                .any(|own| names.iter().any(|skill| name::same_skill(skill, own))),
            Keyword::Level => self.has_number(ritual.level),
            Keyword::Early => {
                search.shelf.early(search.context)[at].is_some_and(|early| self.has_number(early))
            }
            Keyword::Is => name::listed(
                names,
                if item.path.is_some() {
                    "mine"
                } else {
                    "starter"
                },
            ),
            Keyword::Dc => {
                search.shelf.dcs(search.context)[at].is_some_and(|dc| self.has_number(dc))
            }
            Keyword::Cost => self.has_number(
                design
                    .casting
                    .materials_gp
                    .saturating_add(design.casting.focus_gp),
            ),
            Keyword::Source => self.is_part_of(&design.source),
            Keyword::Culture => self.is_part_of(&design.culture),
            Keyword::Folder => {
                let inside = item
                    .path
                    .as_deref()
                    .and_then(|path| path.parent()?.strip_prefix(search.root).ok());
                let folders: Vec<_> = inside
                    .into_iter()
                    .flat_map(|folder| folder.iter().skip(1))
                    .map(|own| own.to_string_lossy())
                    .collect();
                let own = name::fold(&format!("/{}/", folders.join("/")));
                names.iter().any(|wanted| {
                    own.contains(&name::fold(&format!(
                        "/{}/",
                        wanted.replace('\\', "/").trim_matches('/')
                    )))
                })
            }
            Keyword::KnownBy => names
                .iter()
                .filter_map(|name| search.party.named(name))
                .any(|sheet| sheet.knows(ritual, search.context)),
            Keyword::Sort => true,
        };
        matches != self.is_negated
    }

    pub fn admits_spell(&self, spell: &Spell) -> Result<bool, BadQuery> {
        let matches = match self.keyword {
            Keyword::School => self.has_school(spell),
            Keyword::Level => self.has_number(spell.usual_level()),
            _ => return Err(BadQuery::NotForSpells),
        };
        Ok(matches != self.is_negated)
    }
}
