//! The journal's files: one versioned JSON file an entry.

pub mod ids;
pub mod sight;
pub(super) mod stored;
pub mod versions;

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::library::fs::disk::{self, MIB};
use crate::library::fs::error::FileError;
use crate::library::fs::folder;
use crate::library::toml::document;
use crate::rules::casting::Casting;
use crate::rules::core::identity::Identity;
use crate::rules::core::limits::{MAX_CROWD, MAX_GP, MAX_MINUTES, MAX_SUCCESSES};
use crate::rules::core::time::{DAY, MAX_DAY, Moment};
use crate::rules::party::Party;
use crate::rules::settlement::Settlement;
use crate::rules::settlement::activity::Activity;
use stored::Stored;
use stored::activity::StoredEntry;
use versions::JOURNAL;

const LIMIT: u64 = 64 * MIB;

words! {
    /// How far an entry has got. What is owed is finished, and party.toml knows whether it is on the sheets.
    Status { InPlay = "in_play", Owed = "owed", Settled = "settled" }
}

/// One thing that happened, or is still under way.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Sorts by real time, and names the file.
    pub id: String,
    pub at: Moment,
    pub status: Status,
    /// The user's own.
    pub notes: String,
    pub activity: Activity,
    pub settlement: Option<Settlement>,
    /// Who the players' characters were. Entries from before version 4 don't say.
    pub players: Option<Vec<Identity>>,
}

impl Entry {
    pub fn new(id: String, at: Moment, activity: Activity) -> Self {
        Self {
            id,
            at,
            status: Status::InPlay,
            notes: String::new(),
            activity,
            settlement: None,
            players: None,
        }
    }

    /// When the run of the workbench that made it began, in milliseconds of real time.
    pub fn sitting(&self) -> u64 {
        self.id
            .split('-')
            .next()
            .and_then(|millis| millis.parse().ok())
            .unwrap_or(0)
    }

    /// Whether it is finished, and not yet on these sheets.
    pub fn is_owed(&self, party: &Party) -> bool {
        self.status == Status::Owed && !party.settled.contains(&self.id)
    }

    pub fn casting(&self) -> Option<&Casting> {
        match &self.activity {
            Activity::Casting(casting) => Some(casting),
            _ => None,
        }
    }

    pub fn casting_mut(&mut self) -> Option<&mut Casting> {
        match &mut self.activity {
            Activity::Casting(casting) => Some(casting),
            _ => None,
        }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = disk::read(path, LIMIT)?.body;
        let damaged = |error: serde_json::Error| {
            FileError::new(path, format!("this journal entry is damaged: {error}"))
        };
        let mut json: Value = serde_json::from_str(&text).map_err(damaged)?;
        JOURNAL
            .upgrade(&mut json)
            .map_err(|newer| FileError::new(path, newer))?;
        if let Some(key) = out_of_bounds("", &json) {
            return Err(FileError::new(
                path,
                format!("this journal entry is damaged: `{key}` is out of bounds"),
            ));
        }
        let entry = StoredEntry::deserialize(&json).map_err(damaged)?.live();
        if path.file_stem().is_some_and(|stem| *stem == *entry.id) {
            Ok(entry)
        } else {
            Err(folder::conflict_copy(path))
        }
    }

    pub fn to_json(&self) -> Value {
        let mut file = serde_json::json!({ "format": JOURNAL.newest() });
        if let (Some(file), Value::Object(entry)) =
            (file.as_object_mut(), document::json(&StoredEntry::of(self)))
        {
            file.extend(entry);
        }
        file
    }

    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        let text = self.to_json().to_string() + "\n";
        if text.len() as u64 > LIMIT {
            Err(disk::too_large(path, LIMIT))
        } else {
            Ok(text.into_bytes())
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        disk::write(path, &self.bytes(path)?)
    }

    /// As it was before it was settled.
    pub fn unsettled(&self) -> Self {
        Self {
            status: Status::InPlay,
            settlement: None,
            ..self.clone()
        }
    }

    /// The names of those who died in it.
    pub fn deaths(&self) -> Vec<&str> {
        let sheets = self.settlement.iter().flat_map(|own| &own.sheets);
        sheets
            .filter(|own| own.is_a_death())
            .map(|own| own.who.as_str())
            .collect()
    }
}

/// The first key whose number no casting could have written, which keeps a replay from overflowing.
fn out_of_bounds<'a>(key: &'a str, json: &'a Value) -> Option<&'a str> {
    let bounds = match key {
        "seed" => 0..=i64::MAX,
        "seconds" => 0..=i64::MAX,
        "waited" => 0..=MAX_DAY * DAY,
        "gp" => -i64::from(MAX_GP)..=MAX_GP.into(),
        "xp" | "materials_gp" | "focus_gp" | "seconds_per_check" | "preparation_seconds" => {
            0..=i32::MAX.into()
        }
        "successes" | "fixed" => 0..=MAX_SUCCESSES.into(),
        "crowd" => 0..=MAX_CROWD.into(),
        "minutes" => 0..=MAX_MINUTES.into(),
        "rounds" | "days_in_bed" | "distraction" | "ability_damage" | "negative_levels" => {
            0..=1_000_000
        }
        _ => -20_000_000..=20_000_000,
    };
    match json {
        Value::Number(number) => number
            .as_i64()
            .is_none_or(|n| !bounds.contains(&n))
            .then_some(key),
        Value::Array(items) => items.iter().find_map(|item| out_of_bounds(key, item)),
        Value::Object(map) if key == "waited" => {
            map.values().find_map(|value| out_of_bounds(key, value))
        }
        Value::Object(map) => map
            .iter()
            .find_map(|(key, value)| out_of_bounds(key, value)),
        _ => None,
    }
}
