//! The journal's files: one versioned JSON file an entry.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::disk::{self, MIB};
use super::fault::Fault;
use super::shape::FORMAT;
use super::{folder, read};
use crate::rules::casting::Casting;
use crate::rules::deed::{Deed, Settlement};
use crate::rules::numbers::{MAX_CROWD, MAX_SUCCESSES};
use crate::rules::time::{DAY, MAX_DAY, Moment};

const LIMIT: u64 = 64 * MIB;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    InPlay,
    /// Finished, and meant to go on the sheets. Whether it is there yet, party.toml knows.
    Owed,
    Settled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub(super) format: i64,
    /// Sorts by real time, and names the file.
    pub id: String,
    pub at: Moment,
    pub status: Status,
    /// The user's own.
    pub notes: String,
    pub deed: Deed,
    pub settlement: Option<Settlement>,
}

impl Entry {
    pub fn new(id: String, at: Moment, deed: Deed) -> Self {
        Self { format: FORMAT, id, at, status: Status::InPlay, notes: String::new(), deed, settlement: None }
    }

    pub fn casting(&self) -> Option<&Casting> {
        match &self.deed {
            Deed::Casting(casting) => Some(casting),
            _ => None,
        }
    }

    pub fn casting_mut(&mut self) -> Option<&mut Casting> {
        match &mut self.deed {
            Deed::Casting(casting) => Some(casting),
            _ => None,
        }
    }

    pub fn read(path: &Path) -> Result<Self, Fault> {
        let text = disk::read(path, LIMIT)?.body;
        let damaged =
            |error: serde_json::Error| Fault::new(path, format!("this journal entry is damaged: {error}"));
        let json: Value = serde_json::from_str(&text).map_err(damaged)?;
        if let Some(newer) = json["format"].as_i64().filter(|format| *format > FORMAT) {
            return Err(Fault::new(path, read::newer_format(newer)));
        }
        if let Some(key) = out_of_bounds("", &json) {
            return Err(Fault::new(path, format!("this journal entry is damaged: `{key}` is out of bounds")));
        }
        let entry = Self::deserialize(&json).map_err(damaged)?;
        if path.file_stem().is_some_and(|stem| *stem == *entry.id) {
            Ok(entry)
        } else {
            Err(folder::conflict_copy(path))
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), Fault> {
        let mut bytes = serde_json::to_vec(self).map_err(|error| Fault::new(path, error))?;
        bytes.push(b'\n');
        if bytes.len() as u64 > LIMIT { Err(disk::too_large(path, LIMIT)) } else { disk::write(path, &bytes) }
    }
}

/// The first key whose number no casting could have written, which keeps a replay from overflowing.
fn out_of_bounds<'a>(key: &'a str, json: &'a Value) -> Option<&'a str> {
    let bounds = match key {
        "seed" => 0..=i64::MAX,
        "seconds" => 0..=i64::MAX,
        "waited" => 0..=MAX_DAY * DAY,
        "materials_gp" | "focus_gp" | "seconds_per_check" | "preparation_seconds" => 0..=i32::MAX.into(),
        "successes" | "fixed" => 0..=MAX_SUCCESSES.into(),
        "crowd" => 0..=MAX_CROWD.into(),
        "minutes" | "days_in_bed" | "distraction" | "ability_damage" | "negative_levels" => 0..=1_000_000,
        _ => -20_000_000..=20_000_000,
    };
    match json {
        Value::Number(number) => number.as_i64().is_none_or(|n| !bounds.contains(&n)).then_some(key),
        Value::Array(items) => items.iter().find_map(|item| out_of_bounds(key, item)),
        Value::Object(map) if key == "waited" => map.values().find_map(|value| out_of_bounds(key, value)),
        Value::Object(map) => map.iter().find_map(|(key, value)| out_of_bounds(key, value)),
        _ => None,
    }
}

/// Hands out entry ids and seeds, so that the screens need neither a clock nor a generator.
#[derive(Clone, Debug)]
pub struct Mint {
    millis: u128,
    seed: u64,
    issued: usize,
}

impl Mint {
    pub fn new() -> Self {
        use rand::TryRng;
        let millis = std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis());
        let seed = rand::rngs::SysRng.try_next_u64().unwrap_or(millis as u64 ^ u64::from(std::process::id()));
        Self { millis, seed, issued: 0 }
    }

    /// The same ids and seeds on every run.
    pub fn fixed(seed: u64) -> Self {
        Self { millis: seed.into(), seed, issued: 0 }
    }

    pub fn seed(&mut self) -> u64 {
        self.issued += 1;
        crate::rules::dice::derived_seed(self.seed, self.issued)
    }

    /// The seed for one moment of game time, so that undoing a day's study doesn't bring a new die.
    pub fn seed_at(&self, now: Moment) -> u64 {
        crate::rules::dice::derived_seed(!self.seed, now.since(Moment::at(1, 0)) as usize)
    }

    pub fn id(&mut self) -> String {
        let tag = self.seed() & 0xffff;
        format!("{:013}-{:05}-{tag:04x}", self.millis, self.issued)
    }
}

impl Default for Mint {
    fn default() -> Self {
        Self::new()
    }
}
