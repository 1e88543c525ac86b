//! Where things are in a library.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use super::{disk, scan};
use crate::library::fs::error::FileError;
use crate::rules::core::name;

pub fn project_dirs() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "ritual-workbench")
}

/// A library's folder, and the campaign in it that is in use.
#[derive(Clone, Debug, PartialEq)]
pub struct Folder {
    pub root: PathBuf,
    /// `None` is the campaign at the top of the library.
    pub campaign: Option<String>,
}

/// `name` in `folder`, in whatever letter case it is there.
fn any_case(folder: &Path, name: &str) -> PathBuf {
    let exact = folder.join(name);
    if disk::exists(&exact) {
        return exact;
    }
    disk::names_in(folder)
        .iter()
        .find(|own| own.eq_ignore_ascii_case(name))
        .map_or(exact, |own| folder.join(own))
}

/// A folder that can't be used as a library or a campaign.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BadFolder {
    #[error("There is no home folder to keep a library in. Give one with --library.")]
    NoHome,
    #[error("The library must be a folder, and {} is a file.", .0.display())]
    IsFile(PathBuf),
    #[error("A campaign's name is a folder's, so {rule}.")]
    CampaignName { rule: &'static str },
    #[error("That can't be a folder's name: {rule}.")]
    Name { rule: &'static str },
}

/// Why a name is not one that a folder can have on Linux, macOS and Windows.
fn broken_rule(name: &str) -> Option<&'static str> {
    let forbidden = |c: char| c.is_control() || "/\\:*?\"<>|".contains(c);
    if name.is_empty() || name.len() > 100 {
        Some("it takes 1 to 100 bytes")
    } else if name.contains(forbidden) {
        Some("it can have none of / \\ : * ? \" < > |")
    } else if scan::is_litter(name) || name.ends_with('.') {
        Some("it can't begin with . # or ~, or end with . or ~")
    } else if disk::is_device(name) {
        Some("it can't be one that Windows keeps for a device")
    } else {
        None
    }
}

pub fn new_campaign(name: &str) -> Result<String, BadFolder> {
    match broken_rule(name) {
        Some(rule) => Err(BadFolder::CampaignName { rule }),
        None => Ok(name.to_owned()),
    }
}

/// A typed folder such as "curses/old", which can't lead out of the one that it is in.
pub fn subfolder(typed: &str) -> Result<PathBuf, BadFolder> {
    let names = typed
        .split(['/', '\\'])
        .map(str::trim)
        .filter(|name| !name.is_empty());
    names
        .map(|name| broken_rule(name).map_or(Ok(name), |rule| Err(BadFolder::Name { rule })))
        .collect()
}

impl Folder {
    /// The given folder, or else the platform's data folder.
    pub fn new(root: Option<PathBuf>) -> Result<Self, BadFolder> {
        let root = root.or_else(|| project_dirs().map(|dirs| dirs.data_dir().to_owned()));
        let root = root.ok_or(BadFolder::NoHome)?;
        if root.exists() && !root.is_dir() {
            return Err(BadFolder::IsFile(root));
        }
        Ok(Self {
            root: std::path::absolute(&root).unwrap_or(root),
            campaign: None,
        })
    }

    /// The same library, in a campaign that may not exist yet.
    pub fn in_campaign(&self, wanted: Option<&str>) -> Result<Self, BadFolder> {
        let campaign = match wanted.map(str::trim) {
            None => None,
            Some(wanted)
                if let Some(own) = self
                    .campaigns()
                    .into_iter()
                    .find(|own| name::same(own, wanted)) =>
            {
                Some(own)
            }
            Some(wanted) => Some(new_campaign(wanted)?),
        };
        Ok(Self {
            root: self.root.clone(),
            campaign,
        })
    }

    pub fn campaigns(&self) -> Vec<String> {
        let folder = any_case(&self.root, "campaigns");
        let mut names = disk::names_in(&folder);
        names.retain(|name| !scan::is_litter(name) && folder.join(name).is_dir());
        names
    }

    pub fn campaign_folder(&self) -> PathBuf {
        self.campaign.as_ref().map_or(self.root.clone(), |name| {
            any_case(&self.root, "campaigns").join(name)
        })
    }

    pub fn rituals(&self) -> PathBuf {
        any_case(&self.root, "rituals")
    }

    pub fn spells(&self) -> PathBuf {
        any_case(&self.root, "spells")
    }

    pub fn trash(&self) -> PathBuf {
        self.root.join("trash")
    }

    pub fn books(&self) -> PathBuf {
        self.root.join("books")
    }

    pub fn handouts(&self) -> PathBuf {
        self.root.join("handouts")
    }

    pub fn lock(&self) -> PathBuf {
        self.root.join(".lock")
    }

    /// It lists what to undo, while an act of several files is under way.
    pub fn unfinished(&self) -> PathBuf {
        self.root.join(".unfinished")
    }

    pub fn party(&self) -> PathBuf {
        any_case(&self.campaign_folder(), "party.toml")
    }

    pub fn house_rules(&self) -> PathBuf {
        any_case(&self.campaign_folder(), "house-rules.toml")
    }

    pub fn journal(&self) -> PathBuf {
        self.campaign_folder().join("journal")
    }

    /// Unfinished entries stand apart, so that a launch reads only them.
    pub fn open_journal(&self) -> PathBuf {
        self.journal().join("open")
    }

    /// What a synced drive leaves beside party.toml or house-rules.toml when two machines disagree.
    pub fn conflict_copies(&self) -> Vec<FileError> {
        let (folder, real) = (self.campaign_folder(), [self.party(), self.house_rules()]);
        let is_copy = |name: &String| {
            let name = name.to_lowercase();
            let marked = |stem| {
                name.strip_prefix(stem)
                    .is_some_and(|rest| rest.contains("conflict") || rest.starts_with(' '))
            };
            name.ends_with(".toml") && (marked("party") || marked("house-rules"))
        };
        let copies = disk::names_in(&folder)
            .into_iter()
            .filter(is_copy)
            .map(|name| folder.join(name));
        copies
            .filter(|path| !real.contains(path))
            .map(|path| conflict_copy(&path))
            .collect()
    }
}

/// Refuses a ritual or spell file that Dropbox, Nextcloud or Syncthing has marked. No name that the
/// workbench gives a file has a space or a dot in it, so none is taken for one.
pub fn not_a_conflict_copy(path: &Path) -> Result<(), FileError> {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let marked = ["conflicted copy", "case conflict", ".sync-conflict-"]
        .iter()
        .any(|mark| name.contains(mark));
    if marked {
        Err(conflict_copy(path))
    } else {
        Ok(())
    }
}

pub fn conflict_copy(path: &Path) -> FileError {
    FileError::new(
        path,
        "it looks like a synced drive's conflict copy, so it is not applied. Take what you need from it, and delete it",
    )
}
