//! The state of play, read without the rituals and without writing or claiming anything.

use super::fs::scan;
use super::journal::Entry;
use super::toml::document;
use super::{FileError, Folder};
use crate::rules::house::HouseRules;
use crate::rules::party::Party;

/// A campaign as it stands, for those who only look on.
#[derive(Default)]
pub struct Table {
    pub party: Party,
    pub rules: HouseRules,
    /// The unfinished entries, whoever has them, with the last to be touched last.
    pub open: Vec<Entry>,
}

impl Table {
    /// An entry that vanishes or doesn't read is left out, since its owner may be moving it.
    pub fn read(folder: &Folder) -> Result<Self, FileError> {
        let mut paths = scan::files(&folder.open_journal(), "json", 1);
        paths.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        Ok(Self {
            party: document::open(&folder.party())?.1,
            rules: document::open(&folder.house_rules())?.1,
            open: paths
                .iter()
                .filter_map(|path| Entry::read(path).ok())
                .collect(),
        })
    }
}

/// The newest finished entries, oldest first.
pub fn recent_entries(folder: &Folder, most: usize) -> Vec<Entry> {
    let mut paths = scan::files(&folder.journal(), "json", 1);
    paths.sort();
    paths[paths.len().saturating_sub(most)..]
        .iter()
        .filter_map(|path| Entry::read(path).ok())
        .collect()
}
