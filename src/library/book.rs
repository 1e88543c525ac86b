//! A book's file, and the rituals that its chapters call for.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::library::FileError;
use crate::library::fs::disk;
use crate::library::search::query::BadQuery;
use crate::library::toml::document::{self, Document};
use crate::library::toml::shape::Shape;
use crate::rules::core::name;
use crate::rules::core::rule_note::BadValue;
use crate::rules::core::words::{capital, count, join};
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
    /// What you declare to be Open Game Content, under section 8 of the licence.
    pub open_content: String,
    /// What you keep as Product Identity.
    pub product_identity: String,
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

impl Chapter {
    /// What its query finds, and how many starters that leaves out.
    fn find<'a>(&self, library: &'a super::Library) -> Result<(Vec<&'a Ritual>, usize), BadQuery> {
        let found = if self.query.is_empty() {
            Vec::new()
        } else {
            library.search().items(&self.query)?
        };
        let wants_starters = self
            .query
            .to_lowercase()
            .replace(": ", ":")
            .split(' ')
            .any(|word| word.starts_with("is:") && word.contains("starter"));
        let (kept, left): (Vec<_>, Vec<_>) = found
            .into_iter()
            .partition(|item| wants_starters || item.path.is_some());
        Ok((
            kept.into_iter().map(|item| &item.ritual).collect(),
            left.len(),
        ))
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
    /// A first draft, with a chapter for each school. Where a query finds just these rituals, later ones join them.
    pub fn draft_book(&self, title: &str, author: &str, names: &[String]) -> Book {
        let mut items: Vec<_> = names
            .iter()
            .filter_map(|name| self.shelf.called(name).first())
            .collect();
        if items.len() == self.shelf.items().len() && items.iter().any(|item| item.path.is_some()) {
            items.retain(|item| item.path.is_some());
        }
        let tags = items
            .first()
            .map_or(&[][..], |item| &item.ritual.design.tags);
        let mut schools: BTreeMap<String, Vec<&Ritual>> = BTreeMap::new();
        for item in &items {
            schools
                .entry(item.ritual.spell.plain_school())
                .or_default()
                .push(&item.ritual);
        }
        let chapter = |(school, mut rituals): (String, Vec<&Ritual>)| {
            rituals.sort_by_key(|ritual| ritual.level);
            let title = if school.is_empty() {
                "Works of no school".into()
            } else {
                capital(&school)
            };
            let of_school = if school.is_empty() {
                "system:mundane".into()
            } else {
                format!("school:{school}")
            };
            let narrowings = [String::new()]
                .into_iter()
                .chain(tags.iter().map(|tag| format!(" tag:{tag}")));
            let mut by_query = narrowings.map(|more| Chapter {
                title: title.clone(),
                query: format!("is:mine {of_school}{more} sort:level"),
                ..Chapter::default()
            });
            let finds_them = |chapter: &Chapter| {
                chapter.find(self).is_ok_and(|(found, _)| {
                    found.iter().map(|own| own.name()).collect::<HashSet<_>>()
                        == rituals.iter().map(|own| own.name()).collect()
                })
            };
            by_query.find(finds_them).unwrap_or_else(|| Chapter {
                title: title.clone(),
                rituals: rituals
                    .iter()
                    .map(|ritual| ritual.name().to_owned())
                    .collect(),
                ..Chapter::default()
            })
        };
        Book {
            title: title.to_owned(),
            author: author.to_owned(),
            chapters: schools.into_iter().map(chapter).collect(),
            ..Book::default()
        }
    }

    /// A book that is fit to be made. A ritual whose file is broken might belong in it.
    pub fn gather_book(&self, path: &Path) -> Result<Gathered<'_>, FileError> {
        match self.errors.rituals.first() {
            Some(broken) => Err(FileError::new(
                path,
                format!("it was not made, since a ritual can't be read. {broken}"),
            )),
            None => self.gather_chapters(path),
        }
    }

    /// A ritual that two chapters call for stands in the first.
    pub fn gather_chapters(&self, path: &Path) -> Result<Gathered<'_>, FileError> {
        let book: Book = document::parse(path, &disk::read(path, Book::LIMIT)?.body)?;
        let (mut chapters, mut warnings, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for chapter in &book.chapters {
            let fault = |why: String| {
                FileError::new(path, format!("in the chapter \"{}\": {why}", chapter.title))
            };
            let (mut rituals, starters) =
                chapter.find(self).map_err(|why| fault(why.to_string()))?;
            if starters > 0 {
                warnings.push(format!("\"{}\" leaves out {}. To keep starters, add a chapter whose query says is:starter, or list them under `rituals`.", chapter.title, count(starters as i64, "starter")));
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
