//! Tagging, moving and deleting several rituals, and adding a list of spells.

use std::path::{Path, PathBuf};

use super::fs::disk::{self, Text};
use super::toml::document::{self, Document, SpellFile};
use super::{FileError, Item, Library};
use crate::library::steps::bytes_at;
use crate::library::{FileStep, builtin};
use crate::rules::core::name;
use crate::rules::design::Design;
use crate::rules::design::context::Rituals;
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

impl Library {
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
