//! What the app remembers outside the library: its settings, and an unsaved design.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::disk::{self, MIB};
use super::fault::Fault;
use super::folder::project_dirs;
use super::shape::FORMAT;
use crate::rules::circle::Lineup;

/// How many copies of the app can each keep an unsaved design.
const SEATS: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub secret: bool,
    pub ascii: bool,
    pub campaign: Option<String>,
    /// The circle last used, by campaign and ritual.
    pub circles: BTreeMap<String, Lineup>,
    /// The nameless leader's last bonus.
    pub bonus: Option<i32>,
    /// The id of the casting on show, when several are under way.
    pub casting: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: i64,
    content: T,
}

/// The folder for one library's settings and drafts.
pub struct Desk {
    folder: PathBuf,
    /// The draft file that this process has, and its lock.
    seat: Option<(PathBuf, disk::Held)>,
}

fn load<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let stored: Versioned<T> = serde_json::from_slice(&disk::read_bytes(path, 64 * MIB).ok()?).ok()?;
    (stored.format <= FORMAT).then_some(stored.content)
}

fn store<T: Serialize>(path: &Path, content: &T) -> Result<(), Fault> {
    disk::write(
        path,
        &serde_json::to_vec(&Versioned { format: FORMAT, content }).map_err(|e| Fault::new(path, e))?,
    )
}

impl Desk {
    /// `RITUAL_STATE`, or else the platform's folder for such things.
    pub fn usual_place() -> PathBuf {
        let platform = || {
            let dirs = project_dirs()?;
            Some(
                dirs.state_dir()
                    .map_or_else(|| dirs.data_local_dir().with_extension("state"), Path::to_owned),
            )
        };
        let chosen = std::env::var_os("RITUAL_STATE").filter(|path| !path.is_empty()).map(PathBuf::from);
        chosen.or_else(platform).unwrap_or_else(|| std::env::temp_dir().join("ritual-workbench"))
    }

    pub fn new(place: &Path, library: &Path) -> Self {
        let library: PathBuf = library.components().collect();
        // FNV-1a, since std's hash may change between releases and would orphan a draft.
        let bytes = library.as_os_str().as_encoded_bytes().iter();
        let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3)
        });
        Self { folder: place.join(format!("{hash:016x}")), seat: None }
    }

    pub fn settings(&self) -> Settings {
        load(&self.folder.join("settings.json")).unwrap_or_default()
    }

    /// Stores only what changed since `base`, so that a second copy of the app can't turn secret mode off.
    pub fn store_settings(&self, base: &Settings, settings: &Settings) -> Result<(), Fault> {
        use super::document::json;
        let merged =
            super::merge::merge(&json(base), &json(settings), &json(&self.settings()), "", &mut Vec::new());
        store(&self.folder.join("settings.json"), &merged)
    }

    /// Takes the first draft file that no other copy of the app has, among those that exist or those that don't.
    fn sit(&mut self, existing: bool) -> Result<Option<PathBuf>, Fault> {
        for path in (0..SEATS).map(|n| self.folder.join(format!("draft-{n}.json"))) {
            if self.seat.is_none() && path.exists() == existing {
                self.seat =
                    disk::try_lock(&path.with_extension("lock"))?.map(|lock| (path, disk::Held(lock)));
            }
        }
        Ok(self.seat.as_ref().map(|seat| seat.0.clone()))
    }

    /// A design that an earlier run left unsaved.
    pub fn draft<T: DeserializeOwned>(&mut self) -> Option<T> {
        let draft = load(&self.sit(true).ok()??);
        if draft.is_none() {
            self.seat = None;
        }
        draft
    }

    pub fn store_draft<T: Serialize>(&mut self, draft: Option<&T>) -> Result<(), Fault> {
        match draft {
            Some(draft) => self.sit(false)?.map_or(Ok(()), |path| store(&path, draft)),
            None => self.seat.as_ref().map_or(Ok(()), |seat| disk::remove(&seat.0)),
        }
    }
}
