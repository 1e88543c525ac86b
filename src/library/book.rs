//! A book's file, and the rituals that its chapters call for.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::library::FileError;
use crate::library::fs::disk;
use crate::library::toml::document::{self, Document};
use crate::library::toml::shape::Shape;
use crate::rules::core::name;
use crate::rules::core::rule_note::BadValue;
use crate::rules::core::words::{capital, join};
use crate::rules::design::context::Rituals;
use crate::rules::design::ritual::Ritual;

/// A book of rituals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["title"]))]
pub struct Book {
    #[schemars(length(min = 1))]
    pub title: String,
    pub author: String,
    /// A year, or a whole copyright line.
    pub copyright: String,
    /// Markdown, as in a description.
    pub introduction: String,
    /// Further lines for section 15 of the licence.
    pub notices: Vec<String>,
    #[schemars(length(max = 200))]
    pub chapters: Vec<Chapter>,
}

/// One chapter, with a query or a list of rituals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["title"]))]
pub struct Chapter {
    #[schemars(length(min = 1))]
    pub title: String,
    pub introduction: String,
    /// As in the library's search, such as "tag:ward sort:level".
    pub query: String,
    /// Names, in the order wanted.
    pub rituals: Vec<String>,
}

/// A book, with the rituals of each chapter, and what its author should know.
pub struct Gathered<'a> {
    pub book: Book,
    pub chapters: Vec<Vec<&'a Ritual>>,
    pub warnings: Vec<String>,
}

impl Book {
    /// A first draft, with a chapter for each school.
    pub fn of(title: &str, author: &str, rituals: &[&Ritual]) -> Self {
        let mut schools: BTreeMap<String, Vec<&Ritual>> = BTreeMap::new();
        for ritual in rituals {
            schools
                .entry(ritual.spell.plain_school())
                .or_default()
                .push(ritual);
        }
        let chapter = |(school, mut rituals): (String, Vec<&Ritual>)| {
            rituals.sort_by_key(|ritual| ritual.level);
            Chapter {
                title: if school.is_empty() {
                    "Works of no school".into()
                } else {
                    capital(&school)
                },
                rituals: rituals
                    .iter()
                    .map(|ritual| ritual.name().to_owned())
                    .collect(),
                ..Chapter::default()
            }
        };
        Self {
            title: title.to_owned(),
            author: author.to_owned(),
            chapters: schools.into_iter().map(chapter).collect(),
            ..Self::default()
        }
    }
}

impl Document for Book {
    document::shaped!(1 << 20);

    fn finish(&mut self, _: &serde_json::Value) -> Result<(), BadValue> {
        if self.chapters.is_empty() {
            return Err(BadValue::at(
                "title",
                "a book needs at least one [[chapters]]",
            ));
        }
        match self
            .chapters
            .iter()
            .position(|chapter| chapter.query.is_empty() == chapter.rituals.is_empty())
        {
            Some(at) => Err(BadValue::at(
                format!("chapters.{at}.title"),
                "a chapter takes either a `query` or a list of `rituals`",
            )),
            None => Ok(()),
        }
    }
}

impl super::Library {
    /// A ritual that two chapters call for stands in the first.
    pub fn gather_book(&self, path: &Path) -> Result<Gathered<'_>, FileError> {
        let book: Book = document::parse(path, &disk::read(path, Book::LIMIT)?.body)?;
        let (mut chapters, mut warnings, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for chapter in &book.chapters {
            let fault = |why: String| {
                FileError::new(path, format!("in the chapter \"{}\": {why}", chapter.title))
            };
            let mut rituals = Vec::new();
            if !chapter.query.is_empty() {
                rituals.extend(
                    self.search()
                        .items(&chapter.query)
                        .map_err(|why| fault(why.to_string()))?
                        .into_iter()
                        .map(|item| &item.ritual),
                );
            }
            for wanted in &chapter.rituals {
                let hint = || {
                    name::hint(
                        wanted,
                        self.shelf.items().iter().map(|item| item.ritual.name()),
                    )
                };
                rituals.push(self.shelf.named(wanted).ok_or_else(|| {
                    fault(format!("no ritual is called \"{wanted}\".{}", hint()))
                })?);
            }
            let (fresh, earlier): (Vec<&Ritual>, Vec<&Ritual>) = rituals
                .into_iter()
                .partition(|ritual| seen.insert(std::ptr::from_ref(*ritual)));
            if !earlier.is_empty() {
                warnings.push(format!(
                    "\"{}\" leaves out what is in the book already: {}.",
                    chapter.title,
                    join(earlier.iter().map(|ritual| ritual.name()))
                ));
            }
            if fresh.is_empty() {
                warnings.push(format!("The chapter \"{}\" has no rituals.", chapter.title));
            }
            chapters.push(fresh);
        }
        Ok(Gathered {
            book,
            chapters,
            warnings,
        })
    }
}
