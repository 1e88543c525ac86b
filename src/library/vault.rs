//! A folder of notes that someone else also writes in. Only what was written here, and is unchanged, is replaced.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Fault;
use super::fs::disk::{self, MIB};
use super::toml::document;
use crate::rules::core::dice::seed_of;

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
}

fn mark(bytes: &[u8]) -> String {
    format!("{:016x}", seed_of(bytes))
}

impl Vault {
    pub fn open(folder: &Path) -> Result<Self, Fault> {
        let record = folder.join(RECORD);
        let mut marks = BTreeMap::new();
        if disk::exists(&record) {
            marks = serde_json::from_str(&disk::read(&record, LIMIT)?.body).map_err(|error| {
                Fault::new(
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

    /// `notes` are file names and their texts.
    pub fn write(mut self, notes: &[(String, String)]) -> Result<Exported, Fault> {
        // Most vaults end up on a disk that ignores letter case.
        let present: HashMap<String, String> = disk::names_in(&self.folder)
            .into_iter()
            .map(|file| (file.to_lowercase(), file))
            .collect();
        let mut exported = Exported::default();
        let outcome = notes.iter().try_for_each(|(file, text)| {
            let there = present.get(&file.to_lowercase());
            let (file, new) = (there.unwrap_or(file), mark(text.as_bytes()));
            let path = self.folder.join(file);
            let old = there
                .and_then(|_| disk::read_bytes(&path, LIMIT).ok())
                .map(|bytes| mark(&bytes));
            if old.as_ref() == Some(&new) {
                exported.unchanged.push(file.clone());
            } else if there.is_some() && (old.is_none() || old.as_ref() != self.marks.get(file)) {
                exported.kept.push(file.clone());
                return Ok(());
            } else {
                disk::write(&path, text.as_bytes())?;
                exported.written.push(file.clone());
            }
            self.marks.insert(file.clone(), new);
            Ok(())
        });
        let record = format!("{:#}\n", document::json(&self.marks));
        outcome.and(disk::write(&self.folder.join(RECORD), record.as_bytes()))?;
        Ok(exported)
    }
}
