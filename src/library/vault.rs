//! A folder of notes that someone else also writes in. Only what was written here, and is unchanged, is replaced.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::FileError;
use super::fs::disk::{self, MIB};
use super::fs::scan;
use super::toml::document;
use crate::rules::core::dice::seed_of;
use crate::rules::core::words::listing;

/// Its name begins with a dot, which Obsidian passes over.
const RECORD: &str = ".ritual-workbench.json";
const LIMIT: u64 = 64 * MIB;

/// A vault, and a mark of each note as it was last written there.
pub struct Vault {
    folder: PathBuf,
    marks: BTreeMap<String, String>,
}

/// What an export did, by file name.
#[derive(Debug, Default, Serialize)]
pub struct Exported {
    pub written: Vec<String>,
    pub unchanged: Vec<String>,
    /// The user changed or made these, so they were left alone.
    pub kept: Vec<String>,
    /// An earlier export wrote these, and this one didn't cover them.
    pub earlier: Vec<String>,
}

fn mark(bytes: &[u8]) -> String {
    format!("{:016x}", seed_of(bytes))
}

impl Vault {
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        let record = folder.join(RECORD);
        let mut marks = BTreeMap::new();
        if disk::exists(&record) {
            marks = serde_json::from_str(&disk::read(&record, LIMIT)?.body).map_err(|error| {
                FileError::new(
                    &record,
                    format!(
                        "it is damaged ({error}). Without it, every note there counts as your own"
                    ),
                )
            })?;
        }
        Ok(Self {
            folder: folder.to_owned(),
            marks,
        })
    }

    /// Whether an earlier export wrote this file, and it is still there.
    pub fn has(&self, file: &str) -> bool {
        self.marks.contains_key(file) && disk::exists(&self.folder.join(file))
    }

    /// Where the notes are that were written here, and have been filed in a subfolder since.
    fn moved_notes(&self) -> HashMap<String, PathBuf> {
        let named = |path: PathBuf| Some((path.file_name()?.to_str()?.to_owned(), path));
        let notes = scan::files(&self.folder, "md", usize::MAX)
            .into_iter()
            .filter_map(named);
        notes
            .filter(|(file, _)| self.marks.contains_key(file) && !self.has(file))
            .collect()
    }

    /// `notes` are file names and their texts.
    pub fn write(mut self, notes: &[(String, String)]) -> Result<Exported, FileError> {
        // Most vaults end up on a disk that ignores letter case.
        let present: HashMap<String, String> = disk::names_in(&self.folder)
            .into_iter()
            .map(|file| (file.to_lowercase(), file))
            .collect();
        let moved = self.moved_notes();
        let covered: HashSet<String> = notes.iter().map(|note| note.0.to_lowercase()).collect();
        let earlier = self
            .marks
            .keys()
            .filter(|file| self.has(file) && !covered.contains(&file.to_lowercase()));
        let mut exported = Exported {
            earlier: earlier.cloned().collect(),
            ..Exported::default()
        };
        let mut due = Vec::new();
        for (file, text) in notes {
            let there = present
                .get(&file.to_lowercase())
                .or(moved.contains_key(file).then_some(file));
            let (file, new) = (there.unwrap_or(file), mark(text.as_bytes()));
            let path = moved
                .get(file)
                .cloned()
                .unwrap_or_else(|| self.folder.join(file));
            let old = there
                .and_then(|_| disk::read_bytes(&path, LIMIT).ok())
                .map(|bytes| mark(&bytes));
            let is_ours = old
                .as_ref()
                .zip(self.marks.get(file))
                .is_some_and(|(old, marks)| marks.contains(old));
            if old.as_ref() == Some(&new) {
                exported.unchanged.push(file.clone());
                self.marks.insert(file.clone(), new);
            } else if there.is_some() && !is_ours {
                exported.kept.push(file.clone());
            } else {
                self.marks
                    .insert(file.clone(), listing([&old.unwrap_or_default(), &new], " "));
                due.push((file, path, text, new));
            }
        }

        // The record has both marks first, so that each note is known for ours however far the writing gets.
        self.save_record()?;
        for (file, path, text, new) in due {
            disk::write(&path, text.as_bytes())?;
            self.marks.insert(file.clone(), new);
            exported.written.push(file.clone());
        }
        self.save_record().map(|()| exported)
    }

    fn save_record(&self) -> Result<(), FileError> {
        disk::write(
            &self.folder.join(RECORD),
            format!("{:#}\n", document::json(&self.marks)).as_bytes(),
        )
    }
}
