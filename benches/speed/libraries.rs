//! Libraries to measure on, all in one temporary folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use ritual_workbench::library::fs::disk::Text;
use ritual_workbench::library::journal::Entry;
use ritual_workbench::library::journal::ids::IdSource;
use ritual_workbench::library::toml::document;
use ritual_workbench::library::{Folder, Library};
use ritual_workbench::rules::core::name;
use ritual_workbench::rules::design::Design;
use ritual_workbench::rules::design::System::{Channeled, Mundane, Ritual, Weaving};
use ritual_workbench::rules::solo::found;
use ritual_workbench::rules::solo::found_request::FoundRequest;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ritual");
const PARTY: &str = include_str!("../../src/library/data/sample-party.toml");

pub struct Libraries(TempDir);

/// A library, and a folder for what the app keeps outside it.
pub struct Place {
    pub library: PathBuf,
    pub state: PathBuf,
}

impl Place {
    pub fn folder(&self) -> Folder {
        Folder {
            root: self.library.clone(),
            campaign: None,
        }
    }

    pub fn variables(&self) -> [(&str, &Path); 2] {
        [
            ("RITUAL_LIBRARY", &self.library),
            ("RITUAL_STATE", &self.state),
        ]
    }

    pub fn ritual(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(arguments)
            .envs(self.variables())
            .stdin(Stdio::null());
        command
    }

    /// One casting is really made and recorded, and the rest are copies of it under ids of their own.
    pub fn fill_journal(&self, castings: usize) {
        let cast = [
            "cast",
            "Empty Chair",
            "--leader",
            "Odile Varrow",
            "--seed",
            "1",
            "--record",
            "--force",
        ];
        let output = self.ritual(&cast).output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let mut library = Library::open(self.folder());
        library.load_journal();
        let (mut entry, ids) = (
            Entry::clone(&library.journal.unwrap()[0]),
            IdSource::fixed(1),
        );
        for _ in 1..castings {
            entry.id = ids.id();
            let path = self.folder().journal().join(format!("{}.json", entry.id));
            fs::write(path, entry.to_json().to_string()).unwrap();
        }
    }
}

impl Libraries {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// The sample party and so many found rituals, the same on every run. Made when first asked for.
    pub fn get(&self, label: &str, rituals: usize) -> Place {
        let home = self.0.path().join(format!("{label}-{rituals}"));
        let place = Place {
            library: home.join("library"),
            state: home.join("state"),
        };
        if !home.exists() {
            fs::create_dir_all(place.folder().rituals()).unwrap();
            fs::write(place.folder().party(), PARTY).unwrap();
            write_rituals(place.folder(), rituals);
        }
        place
    }
}

fn write_rituals(folder: Folder, count: usize) {
    let (library, mut taken) = (Library::open(folder), HashSet::new());
    let systems = [
        Ritual, Ritual, Ritual, Ritual, Ritual, Channeled, Weaving, Mundane,
    ];
    for (seed, system) in (0..count as u64).zip(systems.into_iter().cycle()) {
        let mut design = found::find(
            &FoundRequest {
                system,
                ..FoundRequest::default()
            },
            seed,
            library.context(),
        )
        .unwrap();
        design.name = name::numbered(&design.name, |name| taken.contains(&name::key(name)));
        taken.insert(name::key(&design.name));
        let path = library
            .folder
            .rituals()
            .join(format!("{}.toml", name::key(&design.name)));
        let text =
            document::rewritten(&path, &Text::default(), &Design::default(), &design).unwrap();
        fs::write(path, text).unwrap();
    }
}
