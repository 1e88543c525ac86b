//! The library's folder and the built-in data: loading, locating errors, watching, importing and saving.

// These folders import only from those above them here, and the files below from all of them.
pub mod book;
pub mod fs;
pub mod set;
mod set_export;

pub mod toml;

pub mod journal;

pub mod import;

pub mod builtin;
mod bulk;
mod change;
mod commit;
pub mod diff;
pub mod drafts;
pub mod search;
mod settle;
mod shelf;
pub mod state_dir;
mod steps;
pub mod table;
pub mod vault;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use bulk::{BulkAction, Marked};
pub use change::{Change, CommitError, Committed, DesignSource, Incoming, OnClash, OnNamesake};
use fs::disk::{self, Seen};
pub use fs::error::FileError;
use fs::folder;
pub use fs::folder::Folder;
use fs::scan::{self, Cache, Loaded};
use journal::Entry;
use search::names::Index;
pub use shelf::{Item, Shelf};
pub use steps::FileStep;
pub use toml::document::Edit;
use toml::document::{self, Document, SpellFile};
use toml::spells::SpellsRead;

use crate::library::search::query::Search;
use crate::rules::design::context::RulesContext;
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::spell::catalogue::Catalogue;

/// The files that can't be used. Everything else still loads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileErrors {
    pub rituals: Vec<FileError>,
    pub spells: Vec<FileError>,
    pub party: Option<FileError>,
    pub house_rules: Option<FileError>,
    pub conflict_copies: Vec<FileError>,
    pub open: Vec<FileError>,
    pub journal: Vec<FileError>,
}

impl FileErrors {
    pub fn all(&self) -> impl Iterator<Item = &FileError> {
        let lists = [
            &self.rituals,
            &self.spells,
            &self.conflict_copies,
            &self.open,
            &self.journal,
        ];
        self.house_rules
            .iter()
            .chain(&self.party)
            .chain(lists.into_iter().flatten())
    }
}

#[derive(Default)]
struct Caches {
    rituals: Cache<Item>,
    spells: Cache<SpellsRead>,
    journal: Cache<Entry>,
}

/// All that a library's files say, as they were last read.
pub struct Library {
    pub folder: Folder,
    pub shelf: Shelf,
    pub spells: Catalogue,
    pub party: Party,
    pub rules: HouseRules,
    pub campaigns: Vec<String>,
    /// The unfinished entries that this process has.
    pub open: Vec<Entry>,
    /// How many another process had, at the last [`Self::resume`].
    pub open_elsewhere: i64,
    /// The finished entries, oldest first, once [`Self::load_journal`] has read them.
    pub journal: Option<Vec<Arc<Entry>>>,
    pub errors: FileErrors,
    starters: Arc<[Arc<Item>]>,
    spell_index: OnceLock<Index>,
    homebrew: Option<Vec<Arc<SpellsRead>>>,
    claims: HashMap<String, disk::Held>,
    caches: Caches,
}

fn sorted_out<T>(loaded: Vec<Loaded<T>>) -> (Vec<Arc<T>>, Vec<FileError>) {
    let (mut good, mut errors) = (Vec::new(), Vec::new());
    for file in loaded {
        match file {
            Ok(item) => good.push(item),
            Err(error) => errors.push(error),
        }
    }
    (good, errors)
}

impl Library {
    /// Reads the library. It writes nothing, except to undo an act that a crash left half done.
    pub fn open(folder: Folder) -> Self {
        let mut library = Self {
            folder,
            shelf: Shelf::default(),
            spells: Catalogue::default(),
            party: Party::default(),
            rules: HouseRules::default(),
            campaigns: Vec::new(),
            open: Vec::new(),
            open_elsewhere: 0,
            journal: None,
            errors: FileErrors::default(),
            starters: Arc::default(),
            spell_index: OnceLock::new(),
            homebrew: None,
            claims: HashMap::new(),
            caches: Caches::default(),
        };
        library.reload();
        library
    }

    /// Catches up with changes made outside. A party or house rules that no longer read stay as they were.
    pub fn reload(&mut self) {
        if disk::exists(&self.folder.unfinished())
            && let Ok(_lock) = disk::lock(&self.folder.lock())
        {
            self.roll_back();
        }
        self.errors.party = document::open(&self.folder.party())
            .map(|(_, party)| self.party = party)
            .err();
        self.errors.house_rules = document::open(&self.folder.house_rules())
            .map(|(_, rules)| self.rules = rules)
            .err();
        self.errors.conflict_copies = self.folder.conflict_copies();
        self.campaigns = self.folder.campaigns();
        self.load_spells();
        self.load_rituals();
        if self.journal.is_some() {
            self.load_journal();
        }
    }

    /// Every file that can't be used, in the journal and the other campaigns too. Writes nothing.
    pub fn audit(&mut self) -> Vec<FileError> {
        self.load_journal();
        let mut errors: Vec<FileError> = self.errors.all().cloned().collect();
        let damaged = |folder: &Path| -> Vec<FileError> {
            scan::files(folder, "json", 1)
                .iter()
                .filter_map(|path| Entry::read(path).err())
                .collect()
        };
        errors.extend(damaged(&self.folder.open_journal()));
        if self.folder.campaign.is_some() {
            return errors;
        }
        for campaign in &self.campaigns {
            let folder = Folder {
                campaign: Some(campaign.clone()),
                ..self.folder.clone()
            };
            errors.extend(document::open::<Party>(&folder.party()).err());
            errors.extend(document::open::<HouseRules>(&folder.house_rules()).err());
            errors.extend(folder.conflict_copies());
            errors.extend(damaged(&folder.journal()));
            errors.extend(damaged(&folder.open_journal()));
        }
        errors
    }

    pub fn context(&self) -> RulesContext<'_> {
        RulesContext {
            rules: &self.rules,
            spells: &self.spells,
            rituals: &self.shelf,
            builtin_tables: builtin::tables,
        }
    }

    pub fn search(&self) -> Search<'_> {
        Search {
            shelf: &self.shelf,
            party: &self.party,
            context: self.context(),
            root: &self.folder.root,
            spell_index: &self.spell_index,
        }
    }

    /// Works out now what a search would otherwise have to wait for.
    pub fn prepare_search(&self) {
        self.shelf.search_index(&self.spells);
        self.shelf.facets();
        self.shelf.dcs(self.context());
    }

    fn load_spells(&mut self) {
        let read = |&Seen { path, .. }: &Seen| {
            folder::not_a_conflict_copy(path)?;
            let origin = path
                .file_stem()
                .map(|stem| stem.to_string_lossy().into_owned());
            let mut file = toml::spells::read(path, &disk::read(path, SpellFile::LIMIT)?.body)?;
            file.spells
                .iter_mut()
                .for_each(|spell| spell.origin.clone_from(&origin));
            Ok(file)
        };
        let (homebrew, errors) = sorted_out(
            self.caches
                .spells
                .load(scan::files(&self.folder.spells(), "toml", 1), read),
        );
        self.errors.spells = errors;
        self.errors.spells.extend(
            homebrew
                .iter()
                .flat_map(|file| file.left_out.iter().cloned()),
        );
        if self.homebrew.as_ref() != Some(&homebrew) {
            self.spells =
                builtin::catalogue(homebrew.iter().flat_map(|file| file.spells.iter().cloned()));
            self.homebrew = Some(homebrew);
            self.spell_index = OnceLock::new();
            // Rituals inherit from their spells.
            self.starters = Item::starters(&self.spells);
            self.caches.rituals = Cache::default();
        }
    }

    fn load_rituals(&mut self) {
        let paths = scan::files(&self.folder.rituals(), "toml", usize::MAX);
        let read = |file: &Seen| {
            folder::not_a_conflict_copy(file.path)
                .and_then(|()| Item::read_seen(file, &self.spells))
        };
        let (items, errors) = sorted_out(self.caches.rituals.load(paths, read));
        let shelf = Shelf::new(items, &self.starters, &self.rules);
        if !self.shelf.is_as_good_as(&shelf) {
            self.shelf = shelf;
        }
        self.errors.rituals = errors;
    }
}
