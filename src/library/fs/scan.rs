//! Finding a folder's files, and reading only those that changed.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use walkdir::WalkDir;

use super::disk::Seen;
use crate::library::fs::error::FileError;

/// Hidden files, and editors' swap, lock and backup files.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.ends_with('~')
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// The files with an ending, down to `depth` folders. Each real folder is entered once, however it is linked.
pub fn files(folder: &Path, ending: &str, depth: usize) -> Vec<PathBuf> {
    // A link to a folder above this one would bring in the trash, or the whole disk.
    let above = [Some(folder), folder.parent()].map(|start| start?.canonicalize().ok());
    let mut entered: HashSet<_> = above
        .iter()
        .flatten()
        .flat_map(|real| real.ancestors())
        .map(|real| Some(real.to_owned()))
        .collect();
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .max_depth(depth)
        .into_iter()
        .filter_entry(|entry| {
            entry.depth() == 0
                || (!is_litter(&entry.file_name().to_string_lossy())
                    && (!entry.file_type().is_dir()
                        || entered.insert(entry.path().canonicalize().ok())))
        });
    let paths = walk.filter_map(|entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then(|| entry.into_path()),
        // A broken link is kept, so that reading it says what is wrong.
        Err(error) => error
            .path()
            .filter(|p| {
                !p.file_name()
                    .is_some_and(|n| is_litter(&n.to_string_lossy()))
            })
            .map(Path::to_owned),
    });
    let mut paths: Vec<PathBuf> = paths.filter(|path| has_ending(path, ending)).collect();
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    paths
}

type Stamp = Option<(SystemTime, u64)>;
pub type Loaded<T> = Result<Arc<T>, FileError>;

/// What was read from each file, kept until the file changes. The keys are not `PathBuf`s, which hash slowly.
pub struct Cache<T>(HashMap<OsString, (Stamp, Arc<T>)>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Send + Sync> Cache<T> {
    /// For our own writes, which can come too fast for the file's time to tell apart.
    pub fn forget(&mut self, path: &Path) {
        self.0
            .remove(path.components().collect::<PathBuf>().as_os_str());
    }

    pub fn load(
        &mut self,
        paths: Vec<PathBuf>,
        read: impl Fn(&Seen) -> Result<T, FileError> + Sync,
    ) -> Vec<Loaded<T>> {
        let load = |path: &PathBuf| -> (Stamp, Loaded<T>) {
            let file = Seen::at(path);
            let stamp = file
                .metadata
                .as_ref()
                .ok()
                .and_then(|m| Some((m.modified().ok()?, m.len())));
            match self.0.get(path.as_os_str()) {
                Some((old, kept)) if stamp.is_some() && *old == stamp => (stamp, Ok(kept.clone())),
                _ => (stamp, read(&file).map(Arc::new)),
            }
        };
        let loaded = in_parallel(&paths, load);
        self.0 = HashMap::with_capacity(paths.len());
        for (path, (stamp, read)) in paths.into_iter().zip(&loaded) {
            if let Ok(read) = read {
                self.0.insert(path.into(), (*stamp, read.clone()));
            }
        }
        loaded.into_iter().map(|loaded| loaded.1).collect()
    }
}

/// `read` of each path, in order, on every core.
fn in_parallel<T: Send>(paths: &[PathBuf], read: impl Fn(&PathBuf) -> T + Sync) -> Vec<T> {
    // A few files are read sooner than threads are started.
    if paths.len() < 32 {
        return paths.iter().map(read).collect();
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let read_all = |share: &[PathBuf]| share.iter().map(&read).collect::<Vec<T>>();
    std::thread::scope(|scope| {
        let mut shares = paths.chunks(paths.len().div_ceil(cores));
        let own = shares.next().unwrap_or_default();
        let others: Vec<_> = shares
            .map(|share| scope.spawn(move || read_all(share)))
            .collect();
        let mut all = read_all(own);
        for other in others {
            all.extend(
                other
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        all
    })
}

/// A typed path, carried on for as long as every name that it could become agrees.
pub fn completed(typed: &str) -> String {
    let (folder, start) =
        typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let real = match (folder.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => Path::new(".").join(folder),
    };
    let name = |entry: std::fs::DirEntry| {
        let slash = if entry.path().is_dir() { "/" } else { "" };
        Some(entry.file_name().into_string().ok()? + slash)
    };
    let names = std::fs::read_dir(real)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(name)
        .filter(|name| name.starts_with(start));
    let shared = names.reduce(|a, b| {
        a.chars()
            .zip(b.chars())
            .take_while(|(a, b)| a == b)
            .map(|(a, _)| a)
            .collect()
    });
    format!("{folder}{}", shared.as_deref().unwrap_or(start))
}
