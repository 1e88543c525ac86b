//! One change to several files, made whole or not at all, with one undo.

use std::path::{Path, PathBuf};

use super::fs::disk::{self, Text};
use super::toml::document::{self, Document, SpellFile};
use super::{FileError, Item, Library};
use crate::library::builtin;
use crate::rules::core::name;
use crate::rules::design::Design;
use crate::rules::house::HouseRules;
use crate::rules::spell::Spell;

/// A ritual that a change is for, told apart from a namesake.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Marked {
    File(PathBuf),
    Starter(String),
}

impl Item {
    pub fn as_marked(&self) -> Marked {
        match &self.path {
            Some(path) => Marked::File(path.clone()),
            None => Marked::Starter(self.ritual.name().to_owned()),
        }
    }
}

/// What to do to each. A starter that is tagged or moved becomes a copy, and one that is deleted is hidden.
#[derive(Clone, Debug, PartialEq)]
pub enum BulkAction {
    Retag {
        add: Vec<String>,
        remove: Vec<String>,
    },
    /// To a folder under `rituals/`.
    Move(PathBuf),
    Delete,
}

/// One thing done to a file, with enough to do the opposite.
#[derive(Clone, Debug, PartialEq)]
pub enum FileStep {
    /// `None` is no file.
    Write {
        path: PathBuf,
        before: Option<Vec<u8>>,
        after: Option<Vec<u8>>,
    },
    Move {
        from: PathBuf,
        to: PathBuf,
    },
}

fn bytes_at(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    disk::exists(path)
        .then(|| disk::read_bytes(path, HouseRules::LIMIT))
        .transpose()
}

impl FileStep {
    /// The file that it leaves.
    pub fn path(&self) -> &Path {
        let (Self::Write { path, .. } | Self::Move { to: path, .. }) = self;
        path
    }

    /// The steps that undo these.
    pub fn opposites(steps: &[Self]) -> Vec<Self> {
        let opposite = |step: &Self| match step.clone() {
            Self::Write {
                path,
                before,
                after,
            } => Self::Write {
                path,
                before: after,
                after: before,
            },
            Self::Move { from, to } => Self::Move { from: to, to: from },
        };
        steps.iter().rev().map(opposite).collect()
    }

    /// It never writes over what it doesn't expect.
    fn take(&self) -> Result<(), FileError> {
        match self {
            Self::Write { path, before, .. } if bytes_at(path)? != *before => {
                Err(FileError::new(path, "it has changed since"))
            }
            Self::Write {
                path,
                after: Some(bytes),
                ..
            } => disk::write(path, bytes),
            Self::Write {
                path, after: None, ..
            } => disk::remove(path),
            Self::Move { to, .. } if disk::exists(to) => {
                Err(FileError::new(to, "another file has taken its place"))
            }
            Self::Move { from, to } => disk::rename(from, to),
        }
    }
}

impl Library {
    /// Takes each step as it is worked out. If one fails, those before it are undone.
    pub(super) fn take_steps<T>(
        &mut self,
        things: &[T],
        step_for: impl Fn(&Self, &T) -> Result<Option<FileStep>, FileError>,
    ) -> Result<Vec<FileStep>, FileError> {
        let mut taken = Vec::new();
        let outcome = things.iter().try_for_each(|thing| {
            if let Some(step) = step_for(self, thing)? {
                step.take()?;
                taken.push(step);
            }
            Ok(())
        });
        if outcome.is_err() {
            for step in FileStep::opposites(&taken) {
                step.take().ok();
            }
        }
        // These writes can come too fast for the files' times to tell apart.
        for step in &taken {
            if let FileStep::Write { path, .. } = step {
                self.caches.rituals.forget(path);
                self.caches.spells.forget(path);
            }
        }
        self.reload();
        outcome.map(|()| taken)
    }

    pub(super) fn retrace(&mut self, steps: &[FileStep]) -> Result<Vec<FileStep>, FileError> {
        self.take_steps(steps, |_, step| {
            Ok(Some(match step.clone() {
                // One new file must not keep all the others from coming back.
                FileStep::Move { from, to } if disk::exists(&to) => FileStep::Move {
                    from,
                    to: disk::free_path(to.parent().unwrap_or(&to), &disk::stem(&to), "toml"),
                },
                step => step,
            }))
        })
    }

    pub(super) fn change_several(
        &mut self,
        rituals: &[Marked],
        action: &BulkAction,
    ) -> Result<Vec<FileStep>, FileError> {
        self.take_steps(rituals, |library, ritual| match ritual {
            Marked::File(path) => library.step_for_file(path, action),
            Marked::Starter(name) => library.step_for_starter(name, action),
        })
    }

    pub(super) fn add_spells(
        &mut self,
        source: &str,
        spells: &[Spell],
    ) -> Result<Vec<FileStep>, FileError> {
        // With the importer's bound on a cell, this many stay well inside a file's limit.
        self.take_steps(
            &spells.chunks(1000).collect::<Vec<_>>(),
            |library, spells| {
                let path = disk::free_path(&library.folder.spells(), source, "toml");
                let file = SpellFile {
                    spells: spells.to_vec(),
                };
                let after = Some(document::rewritten(
                    &path,
                    &Text::default(),
                    &SpellFile::default(),
                    &file,
                )?);
                Ok(Some(FileStep::Write {
                    path,
                    before: None,
                    after,
                }))
            },
        )
    }

    fn step_for_file(
        &self,
        path: &Path,
        action: &BulkAction,
    ) -> Result<Option<FileStep>, FileError> {
        let to = match action {
            BulkAction::Retag { .. } => {
                let text = disk::read(path, Design::LIMIT)?;
                let old: Design = document::parse(path, &text.body)?;
                let new = retagged(&old, action);
                if new == old {
                    return Ok(None);
                }
                let after = Some(document::rewritten(path, &text, &old, &new)?);
                return Ok(Some(FileStep::Write {
                    path: path.to_owned(),
                    before: bytes_at(path)?,
                    after,
                }));
            }
            BulkAction::Delete => self.trash_path(path),
            BulkAction::Move(folder) => {
                let folder = self.folder.rituals().join(folder);
                match folder.join(path.file_name().unwrap_or_default()) {
                    same if same == path => return Ok(None),
                    taken if disk::exists(&taken) => {
                        disk::free_path(&folder, &disk::stem(path), "toml")
                    }
                    free => free,
                }
            }
        };
        Ok(Some(FileStep::Move {
            from: path.to_owned(),
            to,
        }))
    }

    fn step_for_starter(
        &self,
        name: &str,
        action: &BulkAction,
    ) -> Result<Option<FileStep>, FileError> {
        let Some(starter) = self.shelf.starter(name) else {
            return Ok(None);
        };
        let (old, new) = (&starter.design, retagged(&starter.design, action));
        let folder = match action {
            BulkAction::Retag { .. } if new == *old => return Ok(None),
            BulkAction::Retag { .. } => self.folder.rituals(),
            BulkAction::Move(folder) => self.folder.rituals().join(folder),
            BulkAction::Delete => {
                let path = self.folder.house_rules();
                let (text, old) = document::open::<HouseRules>(&path)?;
                let mut new = old.clone();
                name::add(&mut new.hidden_starters, name);
                let after = Some(document::rewritten(&path, &text, &old, &new)?);
                return Ok(Some(FileStep::Write {
                    before: bytes_at(&path)?,
                    path,
                    after,
                }));
            }
        };
        let path = disk::free_path(&folder, name, "toml");
        let after = Some(document::rewritten(
            &path,
            &builtin::starter_text(name),
            old,
            &new,
        )?);
        Ok(Some(FileStep::Write {
            path,
            before: None,
            after,
        }))
    }
}

fn retagged(design: &Design, action: &BulkAction) -> Design {
    let mut design = design.clone();
    if let BulkAction::Retag { add, remove } = action {
        design.tags.retain(|tag| !name::listed(remove, tag));
        add.iter().for_each(|tag| name::add(&mut design.tags, tag));
    }
    design
}
