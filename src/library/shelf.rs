//! The rituals of a library: the user's files, and the starters that they don't hide.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::fs::disk::Seen;
use super::toml::document::{self, Document};
use super::toml::read;
use super::{FileError, builtin};
use crate::library::search::names::Index;
use crate::rules::advice::balance::Balance;
use crate::rules::core::name;
use crate::rules::design::Design;
use crate::rules::design::context::{Rituals, RulesContext};
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::spell::catalogue::Catalogue;

/// A ritual on the shelf, and the file that it is from.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// `None` for a starter.
    pub path: Option<PathBuf>,
    pub ritual: Ritual,
    key: String,
}

impl Item {
    fn new(path: Option<PathBuf>, ritual: Ritual) -> Self {
        let key = name::key(ritual.name());
        Self { path, ritual, key }
    }

    /// A starter is as it was written, whatever spells have been added since.
    pub fn starters(spells: &Catalogue) -> Arc<[Arc<Self>]> {
        let item = |starter: &builtin::Starter| {
            let mut ritual = starter.ritual.clone();
            if spells
                .named(&ritual.spell.name)
                .is_some_and(|spell| spell.origin.is_some())
            {
                ritual.pin_spell();
            }
            Arc::new(Self::new(None, ritual))
        };
        builtin::starters().iter().map(item).collect()
    }

    pub fn read(path: &Path, spells: &Catalogue) -> Result<Self, FileError> {
        Self::read_seen(&Seen::at(path), spells)
    }

    pub(super) fn read_seen(file: &Seen, spells: &Catalogue) -> Result<Self, FileError> {
        Self::parse(file.path, &file.text(Design::LIMIT)?.body, spells)
    }

    pub fn parse(path: &Path, text: &str, spells: &Catalogue) -> Result<Self, FileError> {
        let resolve = |design| {
            Ritual::resolve(design, spells)
                .map_err(|bad_value| read::locate(path, text, &bad_value))
        };
        match document::parse(path, text).and_then(resolve) {
            Ok(ritual) => Ok(Self::new(Some(path.to_owned()), ritual)),
            Err(error) => Err(FileError {
                name: read::own_name(text),
                ..error
            }),
        }
    }
}

/// Every ritual that the library lists, to find by name, path or search.
#[derive(Default)]
pub struct Shelf {
    /// By name, so namesakes stand together.
    items: Vec<Arc<Item>>,
    /// All of them, the hidden ones too.
    starters: Arc<[Arc<Item>]>,
    by_former_name: HashMap<String, usize>,
    by_path: OnceLock<HashMap<PathBuf, usize>>,
    index: OnceLock<Index>,
    facets: OnceLock<Facets>,
    alphabetical: OnceLock<Vec<usize>>,
    dcs: OnceLock<Vec<Option<i32>>>,
    early: OnceLock<Vec<Option<i32>>>,
    /// The rules that it was made under.
    rules: HouseRules,
}

/// The distinct values that a shelf can be filtered by, sorted.
#[derive(Default)]
pub struct Facets {
    pub schools: Vec<String>,
    pub tags: Vec<String>,
    pub skills: Vec<String>,
}

impl Shelf {
    pub fn new(mut items: Vec<Arc<Item>>, starters: &Arc<[Arc<Item>]>, rules: &HouseRules) -> Self {
        let names = items.iter().flat_map(|item| {
            item.ritual
                .design
                .formerly
                .iter()
                .chain([&item.ritual.design.name])
        });
        let hidden: HashSet<String> = names
            .chain(&rules.hidden_starters)
            .map(|name| name::key(name))
            .collect();
        items.extend(
            starters
                .iter()
                .filter(|own| !rules.hide_starters && !hidden.contains(&own.key))
                .cloned(),
        );
        items.sort_by(|a, b| a.key.cmp(&b.key));
        let mut by_former_name = HashMap::new();
        for (at, item) in items.iter().enumerate() {
            by_former_name.extend(
                item.ritual
                    .design
                    .formerly
                    .iter()
                    .map(|name| (name::key(name), at)),
            );
        }
        Self {
            items,
            starters: starters.clone(),
            by_former_name,
            rules: rules.clone(),
            ..Self::default()
        }
    }

    /// In the order of their names.
    pub fn items(&self) -> &[Arc<Item>] {
        &self.items
    }

    /// What a ritual is compared with unless another is named: the starter that it is a copy of, or its parent.
    pub fn original_of(&self, ritual: &Ritual) -> Option<&Ritual> {
        let design = &ritual.design;
        let starter = std::iter::once(&design.name)
            .chain(&design.formerly)
            .find_map(|name| self.starter(name));
        let parent = match design.variant_of.as_str() {
            "" => None,
            parent => self.named(parent).or(self.starter(parent)),
        };
        starter
            .filter(|starter| starter.design != *design)
            .or(parent)
            .or(starter)
    }

    /// Every ritual that has this name now.
    pub fn called(&self, name: &str) -> &[Arc<Item>] {
        let key = name::key(name);
        let rest = &self.items[self.items.partition_point(|item| item.key < key)..];
        &rest[..rest.partition_point(|item| item.key == key)]
    }

    /// As [`Self::called`], or else the ritual that once had the name.
    pub fn answering_to(&self, name: &str) -> &[Arc<Item>] {
        match self.called(name) {
            [] => self
                .by_former_name
                .get(&name::key(name))
                .map_or(&[], |i| &self.items[*i..=*i]),
            items => items,
        }
    }

    /// Every frame with a design open asks this.
    pub fn at(&self, path: &Path) -> Option<&Arc<Item>> {
        let places = || {
            self.items
                .iter()
                .enumerate()
                .filter_map(|(i, item)| Some((item.path.clone()?, i)))
        };
        self.by_path
            .get_or_init(|| places().collect())
            .get(path)
            .map(|i| &self.items[*i])
    }

    /// The files that share their name with another.
    pub fn namesakes(&self) -> impl Iterator<Item = &[Arc<Item>]> {
        self.items
            .chunk_by(|a, b| a.key == b.key)
            .filter(|same| same.len() > 1)
    }

    /// Whether it lists the very same files under the same rules, and so can keep what it has worked out.
    pub fn is_as_good_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.starters, &other.starters)
            && self.items.len() == other.items.len()
            && self
                .items
                .iter()
                .zip(&other.items)
                .all(|(own, other)| Arc::ptr_eq(own, other))
            && self.rules == other.rules
    }

    /// The places of the rituals, as a dictionary would list them.
    pub fn alphabetical(&self) -> &[usize] {
        self.alphabetical.get_or_init(|| {
            let mut places: Vec<usize> = (0..self.items.len()).collect();
            if self.items.iter().any(|item| !item.key.is_ascii()) {
                places.sort_by_cached_key(|at| name::alphabetical(&self.items[*at].key));
            }
            places
        })
    }

    pub fn facets(&self) -> &Facets {
        fn distinct<'a>(values: impl Iterator<Item = &'a str>) -> Vec<String> {
            let values: BTreeSet<&str> = values.filter(|value| !value.is_empty()).collect();
            let mut values: Vec<String> = values.into_iter().map(String::from).collect();
            values.sort_by_cached_key(|value| name::fold(value));
            values
        }
        let rituals = || self.items().iter().map(|item| &item.ritual);
        self.facets.get_or_init(|| Facets {
            schools: distinct(rituals().map(|ritual| ritual.spell.school.as_str())),
            tags: distinct(
                rituals()
                    .flat_map(|ritual| &ritual.design.tags)
                    .map(String::as_str),
            ),
            skills: distinct(rituals().flat_map(Ritual::skill_names)),
        })
    }

    /// Each ritual's DC with no circle.
    pub fn dcs(&self, context: RulesContext) -> &[Option<i32>] {
        self.dcs.get_or_init(|| {
            self.items()
                .iter()
                .map(|item| item.ritual.list_dc(context))
                .collect()
        })
    }

    /// How many levels early each brings its spell.
    pub fn early(&self, context: RulesContext) -> &[Option<i32>] {
        self.early.get_or_init(|| {
            self.items
                .iter()
                .map(|item| Balance::of(&item.ritual, context).early())
                .collect()
        })
    }

    pub fn search_index(&self, spells: &Catalogue) -> &Index {
        self.index
            .get_or_init(|| Index::of_rituals(&self.all(), spells))
    }
}

impl Rituals for Shelf {
    fn starter(&self, name: &str) -> Option<&Ritual> {
        let key = name::key(name);
        self.starters
            .iter()
            .find(|item| item.key == key)
            .map(|item| &item.ritual)
    }
    fn all(&self) -> Vec<&Ritual> {
        self.items().iter().map(|item| &item.ritual).collect()
    }
    fn named(&self, name: &str) -> Option<&Ritual> {
        self.answering_to(name).first().map(|item| &item.ritual)
    }
}
