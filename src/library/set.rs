//! A set: a folder of ritual files that stands alone, to send to a friend or to take in from one.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FileStep, Item, Library};
use crate::library::fs::disk::{self, Text};
use crate::library::fs::scan;
use crate::library::toml::document::{self, Document};
use crate::library::{FileError, builtin};
use crate::rules::core::name;
use crate::rules::design::Design;
use crate::rules::design::context::Rituals;
use crate::rules::design::ritual::Ritual;

/// What is done about a ritual that both sides have, differently.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    Mine,
    Theirs,
    Both,
}

/// One ritual of a set that is being imported.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub theirs: Ritual,
    /// The library's ritual of that name, if it has one.
    pub mine: Option<Arc<Item>>,
    pub keep: Keep,
    text: Text,
    /// Its folder within the set.
    folder: PathBuf,
}

impl Arrival {
    /// A set spells out a homebrew spell's facts, which is no difference.
    pub fn is_the_same(&self) -> bool {
        let pinned = |ritual: &Ritual| {
            let mut ritual = ritual.clone();
            ritual.pin_spell();
            ritual.design
        };
        self.mine
            .as_ref()
            .is_some_and(|mine| pinned(&mine.ritual) == pinned(&self.theirs))
    }

    fn my_file(&self) -> Option<&Path> {
        self.mine.as_ref()?.path.as_deref()
    }

    /// The file that taking theirs sends to the trash, and whose place it takes.
    fn replaced_file(&self) -> Option<&Path> {
        if self.keep == Keep::Theirs {
            self.my_file()
        } else {
            None
        }
    }

    pub fn differs(&self) -> bool {
        self.mine.is_some() && !self.is_the_same()
    }
}

/// One thing that an import does to a file.
enum Deed<'a> {
    Trash(&'a Path),
    Write(&'a Arrival, Box<Design>),
}

impl Library {
    /// The folder that a ritual is in, within `rituals/`.
    fn folder_of(&self, path: Option<&Path>) -> PathBuf {
        path.and_then(|path| path.parent()?.strip_prefix(self.folder.rituals()).ok())
            .unwrap_or(Path::new(""))
            .to_owned()
    }

    /// Writes these rituals, and the parents of any variants, with their comments. Gives the files. It writes over nothing.
    pub fn export_set(&self, rituals: &[&Ritual], to: &Path) -> Result<Vec<PathBuf>, FileError> {
        let (mut wanted, mut files, mut taken) = (rituals.to_vec(), Vec::new(), HashSet::new());
        let mut names: HashSet<&str> = wanted.iter().map(|ritual| ritual.name()).collect();
        while let Some(&ritual) = wanted.get(files.len()) {
            wanted.extend(
                self.shelf
                    .named(&ritual.design.variant_of)
                    .filter(|parent| names.insert(parent.name())),
            );
            let own = self
                .shelf
                .called(ritual.name())
                .iter()
                .find(|item| item.ritual == *ritual);
            let source = own.and_then(|item| item.path.as_deref());
            // The text to start from, and what it says. A starter may have had its spell pinned since.
            let (text, old) = match (own, source) {
                (_, Some(path)) => (disk::read(path, Design::LIMIT)?, ritual.design.clone()),
                (Some(_), None) => {
                    let old = builtin::starter(ritual.name()).map(|own| own.ritual.design.clone());
                    (
                        builtin::starter_text(ritual.name()),
                        old.unwrap_or_default(),
                    )
                }
                (None, _) => (Text::default(), Design::default()),
            };
            let mut alone = ritual.clone();
            if ritual.spell.origin.is_some() {
                alone.pin_spell();
            }
            let stem = name::numbered(&disk::slug(ritual.name()), |stem| taken.contains(stem));
            let path = to
                .join(self.folder_of(source))
                .join(format!("{}.toml", stem.replace(' ', "-")));
            taken.insert(stem);
            let bytes = if old == alone.design {
                text.encode()
            } else {
                document::rewritten(&path, &text, &old, &alone.design)?
            };
            if disk::exists(&path) && disk::read_bytes(&path, Design::LIMIT)? != bytes {
                return Err(FileError::new(
                    &path,
                    "it is there already, and differs. Nothing was written: export to an empty folder",
                ));
            }
            files.push((path, bytes));
        }
        files
            .into_iter()
            .map(|(path, bytes)| disk::write(&path, &bytes).map(|()| path))
            .collect()
    }

    /// Reads a set, or a whole library's rituals. One file that doesn't read refuses it all.
    pub fn read_set(&self, folder: &Path) -> Result<Vec<Arrival>, FileError> {
        let root = Some(folder.join("rituals"))
            .filter(|rituals| rituals.is_dir())
            .unwrap_or(folder.to_owned());
        let (mut paths, mut arrivals, mut names) = (
            scan::files(&root, "toml", usize::MAX),
            Vec::new(),
            HashMap::new(),
        );
        paths.sort();
        for path in &paths {
            let text = disk::read(path, Design::LIMIT)?;
            let theirs = Item::parse(path, &text.body, &self.spells)?.ritual;
            if let Some(other) = names.insert(name::key(theirs.name()), path) {
                return Err(FileError::new(
                    path,
                    format!(
                        "{} is also called \"{}\". Rename one of them",
                        other.display(),
                        theirs.name()
                    ),
                ));
            }
            let folder = path
                .parent()
                .and_then(|own| own.strip_prefix(&root).ok())
                .unwrap_or(Path::new(""))
                .to_owned();
            arrivals.push(Arrival {
                mine: self.shelf.called(theirs.name()).first().cloned(),
                theirs,
                keep: Keep::Mine,
                text,
                folder,
            });
        }
        if arrivals.is_empty() {
            return Err(FileError::new(
                folder,
                "it has no rituals in it, which are files that end in .toml",
            ));
        }
        Ok(arrivals)
    }

    /// A ritual that is replaced goes to the trash, and the new one takes its place in its folder.
    pub(super) fn import_set(&mut self, arrivals: &[Arrival]) -> Result<Vec<FileStep>, FileError> {
        let mut taken: HashSet<String> = arrivals
            .iter()
            .map(|own| name::key(own.theirs.name()))
            .collect();
        let mut renamed = HashMap::new();
        for arrival in arrivals
            .iter()
            .filter(|own| own.differs() && own.keep == Keep::Both)
        {
            let free = name::numbered(arrival.theirs.name(), |own| {
                taken.contains(&name::key(own)) || !self.shelf.called(own).is_empty()
            });
            taken.insert(name::key(&free));
            renamed.insert(name::key(arrival.theirs.name()), free);
        }
        let mut deeds = Vec::new();
        for arrival in arrivals
            .iter()
            .filter(|own| own.mine.is_none() || (own.differs() && own.keep != Keep::Mine))
        {
            let mut design = arrival.theirs.design.clone();
            for own in [&mut design.name, &mut design.variant_of] {
                if let Some(new) = renamed.get(&name::key(own)) {
                    own.clone_from(new);
                }
            }
            if let Some(path) = arrival.replaced_file() {
                deeds.push(Deed::Trash(path));
            }
            deeds.push(Deed::Write(arrival, Box::new(design)));
        }
        self.take_steps(&deeds, |library, deed| library.step_for(deed).map(Some))
    }

    fn step_for(&self, deed: &Deed) -> Result<FileStep, FileError> {
        let (arrival, design) = match deed {
            Deed::Trash(path) => {
                return Ok(FileStep::Move {
                    from: path.to_path_buf(),
                    to: self.trash_path(path),
                });
            }
            Deed::Write(arrival, design) => (arrival, design),
        };
        let mine = arrival.my_file();
        let folder = self.folder.rituals().join(if mine.is_some() {
            self.folder_of(mine)
        } else {
            arrival.folder.clone()
        });
        let path = match arrival.replaced_file() {
            Some(path) => path.to_owned(),
            None => disk::free_path(&folder, &design.name, "toml"),
        };
        let bytes = if **design == arrival.theirs.design {
            arrival.text.encode()
        } else {
            document::rewritten(&path, &arrival.text, &arrival.theirs.design, design)?
        };
        Ok(FileStep::Write {
            path,
            before: None,
            after: Some(bytes),
        })
    }
}
