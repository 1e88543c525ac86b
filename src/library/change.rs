//! What can be asked of a library, and what it can answer.

use std::path::{Path, PathBuf};

use super::import::spell_list::SpellList;
use super::journal::Entry;
use super::shelf::Item;
use super::{BulkAction, Edit, FileError, FileStep, Marked};
use crate::library::set::Arrival;
use crate::rules::core::words::join;
use crate::rules::design::Design;
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::settlement::SheetChange;
use crate::rules::spell::Spell;

/// Where a design came from.
#[derive(Clone, Debug, PartialEq)]
pub enum DesignSource {
    New,
    Starter,
    File(PathBuf),
}

impl Item {
    pub fn source(&self) -> DesignSource {
        self.path
            .clone()
            .map_or(DesignSource::Starter, DesignSource::File)
    }
}

/// What to do about a field that was also changed outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnClash {
    Ask,
    /// Ours wins, and the other version is copied to the trash.
    KeepOurs,
}

/// What to do about an import whose name is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnNamesake {
    Ask,
    KeepBoth,
    /// The old one goes to the trash.
    Replace,
}

/// A ritual from outside the library.
#[derive(Clone, Debug, PartialEq)]
pub enum Incoming {
    File(PathBuf),
    Read(Box<Design>),
}

/// One thing to write to a library.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Ritual {
        source: DesignSource,
        edit: Box<Edit<Design>>,
        on_clash: OnClash,
    },
    Several {
        rituals: Vec<Marked>,
        action: BulkAction,
    },
    /// Undoes or redoes a change to several files.
    Files(Vec<FileStep>),
    Party {
        edit: Box<Edit<Party>>,
        on_clash: OnClash,
    },
    HouseRules {
        edit: Box<Edit<HouseRules>>,
        on_clash: OnClash,
    },
    /// Stores a casting that is in play.
    Keep(Box<Entry>),
    Discard(String),
    Settle {
        entry: Box<Entry>,
        waive: bool,
    },
    /// Settles it, or else leaves no trace of it.
    Record(Box<Entry>),
    TakeBack {
        id: String,
        force: bool,
    },
    /// Undoes or redoes a settling or a taking back: the entry stands as given, and the values that were changed are put back.
    Refile {
        entry: Box<Entry>,
        edit: Box<Edit<Party>>,
        on_clash: OnClash,
    },
    Annotate {
        id: String,
        notes: String,
    },
    ImportRitual {
        incoming: Incoming,
        on_namesake: OnNamesake,
    },
    ImportSet(Vec<Arrival>),
    AddSpells {
        source: String,
        spells: Vec<Spell>,
    },
    /// Makes the present campaign's folder.
    StartCampaign,
}

impl Change {
    /// What puts a list's new spells in the library, in a file named after their source.
    pub fn adding(list: &SpellList, source: &Path) -> Option<Self> {
        if list.added.is_empty() {
            return None;
        }
        let source = source
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Some(Self::AddSpells {
            source,
            spells: list.added.clone(),
        })
    }

    pub fn trashing(path: PathBuf) -> Self {
        Self::Several {
            rituals: vec![Marked::File(path)],
            action: BulkAction::Delete,
        }
    }

    pub fn to_ritual(
        source: DesignSource,
        base: Design,
        edited: Design,
        on_clash: OnClash,
    ) -> Self {
        Self::Ritual {
            source,
            edit: Box::new(Edit { base, edited }),
            on_clash,
        }
    }
    /// Whether it changes the party, the clock or the journal, and not the library's own files.
    pub fn is_play(&self) -> bool {
        matches!(
            self,
            Self::Party { .. }
                | Self::Keep(_)
                | Self::Discard(_)
                | Self::Settle { .. }
                | Self::Record(_)
                | Self::TakeBack { .. }
                | Self::Refile { .. }
                | Self::Annotate { .. }
        )
    }
}

/// What a change came to.
#[derive(Clone, Debug, PartialEq)]
pub enum Committed {
    Done,
    Saved(PathBuf),
    /// The very same ritual was there already.
    AlreadyThere(String),
    /// The entry as it now stands, and the change that puts back all that this one did.
    Entry(Box<Entry>, Box<Change>),
    Files(Vec<FileStep>),
}

/// Why a change was not made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CommitError {
    #[error("{0}")]
    FileError(Box<FileError>),
    #[error("{} also changed outside the workbench.", join(.0))]
    Clash(Vec<String>),
    #[error("The library already has a ritual called \"{0}\".")]
    Namesake(String),
    #[error("The toll is still owed: the party has no {}.", join(.0))]
    Absent(Vec<String>),
    #[error("The sheets have changed since.")]
    Overtaken(Vec<SheetChange>),
    #[error("Another copy of the workbench has done that already.")]
    DoneElsewhere,
    #[error("Another copy of the workbench has it open.")]
    Claimed,
}

impl From<FileError> for CommitError {
    fn from(error: FileError) -> Self {
        Self::FileError(Box::new(error))
    }
}
