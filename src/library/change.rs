//! What can be asked of a library, and what it can answer.

use std::path::PathBuf;

use super::document::Edit;
use super::fault::Fault;
use super::journal::Entry;
use super::shelf::Item;
use crate::rules::deed::SheetChange;
use crate::rules::design::Design;
use crate::rules::house::HouseRules;
use crate::rules::join;
use crate::rules::party::Party;
use crate::rules::spell::Spell;

/// Where a design came from.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Home {
    New,
    Starter,
    File(PathBuf),
}

impl Item {
    pub fn home(&self) -> Home {
        self.path.clone().map_or(Home::Starter, Home::File)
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

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Ritual {
        home: Home,
        edit: Box<Edit<Design>>,
        on_clash: OnClash,
    },
    Trash(PathBuf),
    Restore {
        from: PathBuf,
        to: PathBuf,
    },
    /// Trashes a ritual's file, and puts one from the trash in its place.
    Swap {
        path: PathBuf,
        with: PathBuf,
    },
    Party {
        edit: Edit<Party>,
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
    TakeBack {
        id: String,
        force: bool,
    },
    Annotate {
        id: String,
        notes: String,
    },
    ImportRitual {
        path: PathBuf,
        on_namesake: OnNamesake,
    },
    AddSpells {
        source: String,
        spells: Vec<Spell>,
    },
    /// Makes the present campaign's folder.
    StartCampaign,
}

impl Change {
    /// The id of the journal entry that it moves along.
    pub fn entry_id(&self) -> Option<&str> {
        match self {
            Self::Keep(entry) | Self::Settle { entry, .. } => Some(&entry.id),
            Self::Discard(id) | Self::TakeBack { id, .. } => Some(id),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Receipt {
    Done,
    Saved(PathBuf),
    /// Saved, in place of a file that is now `old` in the trash.
    Replaced {
        path: PathBuf,
        old: PathBuf,
    },
    /// The very same ritual was there already.
    AlreadyThere(String),
    Trashed {
        from: PathBuf,
        to: PathBuf,
    },
    Entry(Box<Entry>),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Fault(Box<Fault>),
    #[error("{} also changed outside the workbench.", join(.0))]
    Clash(Vec<String>),
    #[error("The library already has a ritual called \"{0}\".")]
    Namesake(String),
    #[error("The toll is still owed: the party has no {}.", join(.0))]
    Absent(Vec<String>),
    #[error("The sheets have changed since.")]
    Overtaken(Vec<SheetChange>),
    #[error("Another copy of the workbench has it open.")]
    Claimed,
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::Fault(Box::new(fault))
    }
}
