//! A set: a friend's folder of ritual files, and how it is taken into the library.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FileStep, Item, Library};
use crate::library::FileError;
use crate::library::fs::disk::{self, FreePaths, Text};
use crate::library::fs::scan;
use crate::library::toml::document::{self, Document};
use crate::rules::core::name;
use crate::rules::design::Design;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use walkdir::WalkDir;

/// What is done about a ritual that both sides have, differently.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    Mine,
    Theirs,
    Both,
    /// Mine, with their value for each key that is taken.
    ByKey,
}

pub(super) const LICENCE: &str = "LICENSE-OGL";
/// The sender's house rules, where they bear on DCs. It does not end in .toml, so it is never taken for a ritual.
pub(super) const HOUSE_RULES: &str = "house-rules.txt";

/// A set as it was read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Set {
    pub arrivals: Vec<Arrival>,
    /// The links that lead out of its folder, which are not followed.
    pub links: Vec<PathBuf>,
}

/// One ritual of a set that is being imported.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub theirs: Ritual,
    /// The library's ritual of that name, or of a name that either has had.
    pub mine: Option<Arc<Item>>,
    pub keep: Keep,
    /// The keys that are taken from theirs, as a [`Diff`](super::diff::Diff) names them, or "name".
    pub taken: BTreeSet<String>,
    /// Its DC under the sender's house rules and under ours, where those differ.
    pub dcs: Option<[i32; 2]>,
    /// The file, and what it says.
    text: Text,
    written: Design,
    /// Its folder within the set.
    folder: PathBuf,
}

impl Arrival {
    pub fn is_the_same(&self) -> bool {
        self.mine
            .as_ref()
            .is_some_and(|mine| pinned(&mine.ritual) == pinned(&self.theirs))
    }

    pub fn is_renamed(&self) -> bool {
        self.mine
            .as_ref()
            .is_some_and(|mine| mine.ritual.name() != self.theirs.name())
    }

    /// Mine, with the keys that are taken from theirs.
    fn merged(&self, mine: &Design) -> Result<Design, serde_json::Error> {
        let (mut merged, theirs) = (document::json(mine), document::json(&self.theirs.design));
        let former = self.taken.contains("name").then_some("formerly");
        for key in self.taken.iter().map(String::as_str).chain(former) {
            let pointer = format!("/{}", key.replace('.', "/"));
            if let (Some(slot), Some(value)) =
                (merged.pointer_mut(&pointer), theirs.pointer(&pointer))
            {
                slot.clone_from(value);
            }
        }
        serde_json::from_value(merged)
    }

    fn my_file(&self) -> Option<&Path> {
        self.mine.as_ref()?.path.as_deref()
    }

    pub fn differs(&self) -> bool {
        self.mine.is_some() && !self.is_the_same()
    }
}

/// A set spells out a homebrew spell's facts, which is no difference.
fn pinned(ritual: &Ritual) -> Design {
    let mut ritual = ritual.clone();
    ritual.pin_spell();
    ritual.design
}

/// The ritual files under a folder, the folder that their own paths start from, and the links that lead out.
fn files_of(folder: &Path) -> (Vec<PathBuf>, PathBuf, Vec<PathBuf>) {
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| {
        entry.depth() == 0 || !scan::is_litter(&entry.file_name().to_string_lossy())
    });
    let (mut files, mut links, real) = (
        Vec::new(),
        Vec::new(),
        folder.canonicalize().unwrap_or_default(),
    );
    for entry in entries.flatten().filter(|entry| entry.depth() > 0) {
        if entry.path_is_symlink()
            && !entry
                .path()
                .canonicalize()
                .is_ok_and(|to| to.starts_with(&real))
        {
            links.push(entry.into_path());
        } else if entry.file_type().is_file() && scan::has_ending(entry.path(), "toml") {
            files.push(entry.into_path());
        }
    }
    let parts = [
        "rituals",
        "spells",
        "books",
        "trash",
        "campaigns",
        "handouts",
        "party.toml",
        "house-rules.toml",
    ];
    let is_a_librarys =
        |path: &PathBuf| parts.iter().any(|part| path.starts_with(folder.join(part)));
    let rituals = folder.join("rituals");
    if rituals.is_dir() && !disk::exists(&folder.join(LICENCE)) && files.iter().all(is_a_librarys) {
        files.retain(|path| path.starts_with(&rituals));
        return (files, rituals, links);
    }
    files.retain(|path| *path != folder.join("house-rules.toml"));
    (files, folder.to_owned(), links)
}

impl Library {
    /// The folder that a ritual is in, within `rituals/`.
    pub(super) fn folder_of(&self, path: Option<&Path>) -> PathBuf {
        path.and_then(|path| path.parent()?.strip_prefix(self.folder.rituals()).ok())
            .unwrap_or(Path::new(""))
            .to_owned()
    }

    /// Reads a set, or a whole library's rituals. One file that doesn't read refuses it all.
    pub fn read_set(&self, folder: &Path) -> Result<Set, FileError> {
        let (paths, root, links) = files_of(folder);
        let is_plain_file = |path: &PathBuf| path.symlink_metadata().is_ok_and(|own| own.is_file());
        let their_rules: HouseRules = match [HOUSE_RULES, "house-rules.toml"]
            .map(|name| folder.join(name))
            .into_iter()
            .find(is_plain_file)
        {
            Some(path) => document::open(&path)?.1,
            None => HouseRules::default(),
        };
        let contexts = [
            RulesContext {
                rules: &their_rules,
                ..self.context()
            },
            self.context(),
        ];
        let (mut arrivals, mut names) = (Vec::new(), HashMap::new());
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
            let [sent, here] = contexts.map(|context| theirs.list_dc(context));
            arrivals.push(Arrival {
                mine: self.shelf.called(theirs.name()).first().cloned(),
                keep: Keep::Mine,
                taken: BTreeSet::new(),
                dcs: sent
                    .zip(here)
                    .map(<[i32; 2]>::from)
                    .filter(|dcs| dcs[0] != dcs[1]),
                text,
                written: theirs.design.clone(),
                folder: path
                    .parent()
                    .and_then(|own| own.strip_prefix(&root).ok())
                    .unwrap_or(Path::new(""))
                    .to_owned(),
                theirs,
            });
        }
        for arrival in arrivals.iter_mut().filter(|own| own.mine.is_none()) {
            let design = &mut arrival.theirs.design;
            let former = design
                .formerly
                .iter()
                .rev()
                .flat_map(|name| self.shelf.called(name).first());
            // Each of mine stands for one of theirs at the most.
            let is_free = |mine: &&Arc<Item>| !names.contains_key(&name::key(mine.ritual.name()));
            arrival.mine = former
                .chain(self.shelf.answering_to(&design.name))
                .find(is_free)
                .cloned();
            if let Some(mine) = arrival.mine.as_ref().map(|mine| &mine.ritual.design) {
                names.insert(name::key(&mine.name), &root);
                // Where the renaming was mine, it stands.
                if name::listed(&mine.formerly, &design.name)
                    && !name::listed(&design.formerly, &mine.name)
                {
                    (design.name, design.formerly) = (mine.name.clone(), mine.formerly.clone());
                }
            }
        }
        if arrivals.is_empty() {
            return Err(FileError::new(
                folder,
                "it has no rituals in it, which are files that end in .toml",
            ));
        }
        Ok(Set { arrivals, links })
    }

    /// The name under which an earlier import took theirs in, with a number after it or after its parent.
    fn copy_of(&self, theirs: &Ritual) -> Option<String> {
        let unnamed = |ritual: &Ritual| Design {
            name: String::new(),
            variant_of: String::new(),
            formerly: Vec::new(),
            ..pinned(ritual)
        };
        let numbered = (2..).map(|number| {
            self.shelf
                .called(&format!("{} {number}", theirs.name()))
                .first()
        });
        let mut copies = numbered
            .map_while(|copy| copy)
            .chain(self.shelf.called(theirs.name()));
        let is_it = |copy: &&Arc<Item>| {
            copy.ritual
                .design
                .variant_of
                .starts_with(&theirs.design.variant_of)
                && unnamed(&copy.ritual) == unnamed(theirs)
        };
        copies.find(is_it).map(|copy| copy.ritual.name().to_owned())
    }

    /// A ritual that is replaced goes to the trash, and the new one takes its place in its folder.
    pub(super) fn import_set(&mut self, arrivals: &[Arrival]) -> Result<Vec<FileStep>, FileError> {
        let mut taken: HashSet<String> = arrivals
            .iter()
            .map(|own| name::key(own.theirs.name()))
            .collect();
        let (mut renamed, mut wanted) = (HashMap::new(), Vec::new());
        for arrival in arrivals
            .iter()
            .filter(|own| own.mine.is_none() || (own.differs() && own.keep != Keep::Mine))
        {
            let keeps_both = arrival.mine.is_some() && arrival.keep == Keep::Both;
            if keeps_both && let Some(copy) = self.copy_of(&arrival.theirs) {
                renamed.insert(name::key(arrival.theirs.name()), copy);
                continue;
            }
            wanted.push(arrival);
            if !keeps_both || arrival.is_renamed() {
                continue;
            }
            let free = name::numbered(arrival.theirs.name(), |own| {
                taken.contains(&name::key(own)) || !self.shelf.called(own).is_empty()
            });
            taken.insert(name::key(&free));
            renamed.insert(name::key(arrival.theirs.name()), free);
        }
        let (mut steps, mut free) = (Vec::new(), FreePaths::default());
        for arrival in wanted {
            let (mut text, mut written, mut design) = (
                arrival.text.clone(),
                &arrival.written,
                arrival.theirs.design.clone(),
            );
            let my_file = arrival.my_file();
            let folder = self.folder.rituals().join(if my_file.is_some() {
                self.folder_of(my_file)
            } else {
                arrival.folder.clone()
            });
            if let (Some(mine), Keep::ByKey) = (&arrival.mine, arrival.keep) {
                let misfit = |why: String| {
                    FileError::new(
                        my_file.unwrap_or(&folder),
                        format!("those keys of {} don't fit together: {why}", design.name),
                    )
                };
                let merged = arrival
                    .merged(&mine.ritual.design)
                    .map_err(|why| misfit(why.to_string()))?;
                Ritual::resolve(merged.clone(), &self.spells)
                    .map_err(|why| misfit(why.to_string()))?;
                if merged == mine.ritual.design {
                    continue;
                }
                design = merged;
                if let Some(path) = my_file {
                    (text, written) = (disk::read(path, Design::LIMIT)?, &mine.ritual.design);
                }
            }
            if arrival.mine.is_some() && arrival.keep == Keep::Both {
                // A book or a sheet that has an old name must go on meaning mine.
                design.formerly.clear();
            }
            for own in [&mut design.name, &mut design.variant_of] {
                if let Some(new) = renamed.get(&name::key(own)) {
                    own.clone_from(new);
                }
            }
            let path = match my_file {
                Some(path) if arrival.keep != Keep::Both => {
                    steps.push(FileStep::Move {
                        from: path.to_owned(),
                        to: free.take(&self.folder.trash(), &disk::stem(path), "toml"),
                    });
                    path.to_owned()
                }
                _ => free.take(&folder, &design.name, "toml"),
            };
            let bytes = if design == *written {
                text.encode()
            } else {
                document::rewritten(&path, &text, written, &design)?
            };
            steps.push(FileStep::Write {
                path,
                before: None,
                after: Some(bytes),
            });
        }
        self.take_steps(&steps, |_, step| Ok(Some(step.clone())))
    }
}
