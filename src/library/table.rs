//! The state of play, read without the rituals and without writing or claiming anything.

use super::fs::scan;
use super::journal::Entry;
use super::toml::document;
use super::{FileError, Folder};
use crate::library::journal::sight::Sight;
use crate::rules::house::HouseRules;
use crate::rules::party::Party;

/// A campaign as it stands, for those who only look on.
#[derive(Default)]
pub struct Table {
    pub party: Party,
    pub rules: HouseRules,
    /// The unfinished entries, whoever has them, with the last to be touched last.
    pub open: Vec<Entry>,
    /// The newest finished casting that the players know of.
    pub last: Option<Entry>,
}

/// So many of the newest entries are searched.
const RECENT: usize = 200;

impl Table {
    /// An entry that vanishes or doesn't read is left out, since its owner may be moving it.
    pub fn read(folder: &Folder) -> Result<Self, FileError> {
        let mut paths = scan::files(&folder.open_journal(), "json", 1);
        paths.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        let (mut party, mut finished) = (
            document::open::<Party>(&folder.party())?.1,
            scan::files(&folder.journal(), "json", 1),
        );
        finished.sort_by(|a, b| b.cmp(a));
        // Reading a whole entry takes a thousand times longer than looking for a word in it.
        let holding = |is_wanted: fn(&str) -> bool| {
            let paths = finished.iter().take(RECENT).filter(move |path| {
                std::fs::read_to_string(path).is_ok_and(|text| is_wanted(&text))
            });
            paths.filter_map(|path| Entry::read(path).ok())
        };
        if party
            .characters
            .iter()
            .flat_map(|sheet| &sheet.conditions)
            .any(|own| own.hidden.is_none() && !own.from.is_empty())
        {
            holding(|text| !text.contains("\"players\":"))
                .for_each(|old| old.hide_what_it_left(&mut party));
        }
        let is_known = |entry: &Entry| {
            !entry.activity.castings().is_empty() && entry.sight(&party) != Sight::Nothing
        };
        Ok(Self {
            last: holding(|text| text.contains("\"steps\":")).find(is_known),
            party,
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
