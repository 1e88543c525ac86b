//! What the app remembers outside the library: its settings, and an unsaved design.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::distr::{Alphanumeric, SampleString};
use rand::rngs::{ChaCha20Rng, SysRng};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::drafts::{Draft, StoredDraft};
use super::fs::disk::{self, MIB};
use super::fs::folder::project_dirs;
use super::journal::stored::plan::StoredLineup;
use super::journal::stored::{Stored, record};
use super::journal::versions::{DRAFTS, SETTINGS, Versions};
use super::toml::{document, merge};
use super::{FileError, Folder};
use crate::rules::core::dice::seed_of;
use crate::rules::party::lineup::Lineup;

/// How many copies of the app can each keep an unsaved design.
const SEATS: usize = 32;
const PAGE_SECRET: &str = "page-secret";
/// So many letters and digits hold 130 bits, and keep the QR code small enough for 24 rows.
const SECRET_LENGTH: usize = 22;

/// What the user has chosen on this machine.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub secret: bool,
    pub ascii: bool,
    /// Leaves the mouse to the terminal.
    pub no_mouse: bool,
    pub campaign: Option<String>,
    /// The circle last used, by campaign and ritual.
    pub circles: BTreeMap<String, Lineup>,
    /// The nameless leader's last bonus.
    pub bonus: Option<i32>,
    /// The id of the casting on show, when several are under way.
    pub casting: Option<String>,
    /// The players' page was on: whether on the local network, or else on this computer.
    pub page_on_network: Option<bool>,
}

record! {
    #[derive(Default)]
    #[serde(default)]
    StoredSettings for Settings {
        secret: bool,
        ascii: bool,
        no_mouse: bool,
        campaign: Option<String>,
        circles: BTreeMap<String, StoredLineup>,
        bonus: Option<i32>,
        casting: Option<String>,
        page_on_network: Option<bool>,
    }
}

/// The folder for one library's settings and drafts.
pub struct StateDir {
    folder: PathBuf,
    /// The draft file that this process has, and its lock.
    seat: Option<(PathBuf, disk::Held)>,
}

fn load<S: Stored + DeserializeOwned>(path: &Path, versions: &Versions) -> Option<S::Live> {
    let mut file: Value = serde_json::from_slice(&disk::read_bytes(path, 64 * MIB).ok()?).ok()?;
    versions.upgrade(&mut file).ok()?;
    Some(S::deserialize(&file["content"]).ok()?.live())
}

fn store(path: &Path, versions: &Versions, content: Value) -> Result<(), FileError> {
    let file = serde_json::json!({ "format": versions.newest(), "content": content });
    disk::write(path, file.to_string().as_bytes())
}

impl StateDir {
    /// `RITUAL_STATE`, or else the platform's folder for such things.
    pub fn usual_place() -> PathBuf {
        let platform = || {
            let dirs = project_dirs()?;
            Some(dirs.state_dir().map_or_else(
                || dirs.data_local_dir().with_extension("state"),
                Path::to_owned,
            ))
        };
        let chosen = std::env::var_os("RITUAL_STATE")
            .filter(|path| !path.is_empty())
            .map(PathBuf::from);
        chosen
            .or_else(platform)
            .unwrap_or_else(|| std::env::temp_dir().join("ritual-workbench"))
    }

    pub fn new(place: &Path, library: &Path) -> Self {
        let library: PathBuf = library.components().collect();
        let hash = seed_of(library.as_os_str().as_encoded_bytes());
        Self {
            folder: place.join(format!("{hash:016x}")),
            seat: None,
        }
    }

    /// The secret in the address of the players' page. It is made when it is first needed.
    pub fn page_secret(&self) -> Result<String, FileError> {
        let stored = disk::read(&self.folder.join(PAGE_SECRET), 1024)
            .map(|text| text.body.trim().to_owned());
        match stored {
            Ok(secret)
                if secret.len() >= SECRET_LENGTH
                    && secret.chars().all(|c| c.is_ascii_alphanumeric()) =>
            {
                self.keep_private().map(|()| secret)
            }
            _ => self.renew_page_secret(),
        }
    }

    pub fn renew_page_secret(&self) -> Result<String, FileError> {
        let path = self.folder.join(PAGE_SECRET);
        let mut random = ChaCha20Rng::try_from_rng(&mut SysRng)
            .map_err(|why| disk::unwritable(&path)(std::io::Error::other(why.to_string())))?;
        let secret = Alphanumeric.sample_string(&mut random, SECRET_LENGTH);
        // A file that is replaced keeps its permissions, so the secret is never in one that others can read.
        if !disk::exists(&path) {
            disk::write(&path, b"")?;
        }
        self.keep_private()?;
        disk::write(&path, secret.as_bytes()).map(|()| secret)
    }

    /// On Windows the user's own folders are private already.
    fn keep_private(&self) -> Result<(), FileError> {
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let path = self.folder.join(PAGE_SECRET);
            std::fs::set_permissions(&path, PermissionsExt::from_mode(0o600))
                .map_err(disk::unwritable(&path))?;
        }
        Ok(())
    }

    /// The campaign that was asked for, or else the one that the workbench is in.
    pub fn campaign_in_play(&self, folder: &Folder) -> Folder {
        let last = || {
            self.settings()
                .campaign
                .filter(|last| folder.campaigns().contains(last))
        };
        Folder {
            campaign: folder.campaign.clone().or_else(last),
            ..folder.clone()
        }
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    pub fn settings(&self) -> Settings {
        load::<StoredSettings>(&self.folder.join("settings.json"), &SETTINGS).unwrap_or_default()
    }

    /// Stores only what changed since `base`, so that a second copy of the app can't turn secret mode off.
    pub fn store_settings(&self, base: &Settings, settings: &Settings) -> Result<(), FileError> {
        let json = |settings| document::json(&StoredSettings::of(settings));
        let stored = self.settings();
        let merged = merge::merge(
            &json(base),
            &json(settings),
            &json(&stored),
            "",
            &mut Vec::new(),
        );
        store(&self.folder.join("settings.json"), &SETTINGS, merged)
    }

    /// Takes the first draft file that no other copy of the app has, among those that exist or those that don't.
    fn sit(&mut self, existing: bool) -> Result<Option<PathBuf>, FileError> {
        for path in (0..SEATS).map(|n| self.folder.join(format!("draft-{n}.json"))) {
            if self.seat.is_none() && path.exists() == existing {
                self.seat = disk::try_lock(&path.with_extension("lock"))?
                    .map(|lock| (path, disk::Held(lock)));
            }
        }
        Ok(self.seat.as_ref().map(|seat| seat.0.clone()))
    }

    /// The designs that an earlier run left unsaved.
    pub fn drafts(&mut self) -> Vec<Draft> {
        let path = self.sit(true).ok().flatten();
        let drafts = path.and_then(|path| load::<Vec<StoredDraft>>(&path, &DRAFTS));
        if drafts.is_none() {
            // A file that can't be read is left for a release that can.
            self.seat = None;
        }
        drafts.unwrap_or_default()
    }

    pub fn store_drafts(&mut self, drafts: &[Draft]) -> Result<(), FileError> {
        if drafts.is_empty() {
            return self
                .seat
                .as_ref()
                .map_or(Ok(()), |seat| disk::remove(&seat.0));
        }
        let Some(path) = self.sit(false)? else {
            return Ok(());
        };
        let drafts: Vec<StoredDraft> = drafts.iter().map(Stored::of).collect();
        store(&path, &DRAFTS, document::json(&drafts))
    }
}
