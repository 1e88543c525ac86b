//! One act on several files, which is whole or absent even after a crash, and has one undo.

use std::fs::File;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Library;
use super::fs::disk::{self, MIB};
use crate::library::FileError;

/// One thing done to a file, with enough to do the opposite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

pub(super) fn bytes_at(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    disk::exists(path)
        .then(|| disk::read_bytes(path, 64 * MIB))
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

    fn with_paths(mut self, change: impl Fn(&Path) -> Option<PathBuf>) -> Option<Self> {
        match &mut self {
            Self::Write { path, .. } => *path = change(path)?,
            Self::Move { from, to } => (*from, *to) = (change(from)?, change(to)?),
        }
        Some(self)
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
    /// Takes each step as it is worked out. If one fails, or the program is killed, those before it are undone.
    pub(super) fn take_steps<T>(
        &mut self,
        things: &[T],
        step_for: impl Fn(&Self, &T) -> Result<Option<FileStep>, FileError>,
    ) -> Result<Vec<FileStep>, FileError> {
        let (mut taken, list) = (Vec::new(), self.folder.unfinished());
        let outcome = things.iter().try_for_each(|thing| {
            let Some(step) = step_for(self, thing)? else {
                return Ok(());
            };
            if things.len() > 1 {
                let inside = step
                    .clone()
                    .with_paths(|path| Some(path.strip_prefix(&self.folder.root).ok()?.to_owned()));
                let line = serde_json::to_string(&inside).unwrap_or_default() + "\n";
                let noted = File::options()
                    .create(true)
                    .append(true)
                    .open(&list)
                    .and_then(|mut file| file.write_all(line.as_bytes()));
                noted.map_err(disk::unwritable(&list))?;
            }
            step.take()?;
            taken.push(step);
            Ok(())
        });
        let outcome = outcome.and_then(|()| disk::remove(&list));
        self.roll_back();
        // These writes can come too fast for the files' times to tell apart.
        for step in &taken {
            self.caches.rituals.forget(step.path());
            self.caches.spells.forget(step.path());
            self.caches.journal.forget(step.path());
        }
        if !disk::exists(&list) {
            self.reload();
        }
        outcome.map(|()| taken)
    }

    /// Undoes the act that is unfinished, if there is one. The caller holds the lock.
    pub(super) fn roll_back(&self) {
        let list = self.folder.unfinished();
        let Ok(text) = std::fs::read_to_string(&list) else {
            return;
        };
        let inside = |path: &Path| {
            path.components()
                .all(|part| matches!(part, Component::Normal(_)))
                .then(|| self.folder.root.join(path))
        };
        let steps: Vec<FileStep> = text
            .lines()
            .filter_map(|line| {
                serde_json::from_str::<FileStep>(line)
                    .ok()?
                    .with_paths(inside)
            })
            .collect();
        // The last may never have been taken, and then its opposite refuses.
        for step in FileStep::opposites(&steps) {
            step.take().ok();
        }
        disk::remove(&list).ok();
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
}
