//! Notices changes made outside the app.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use walkdir::{DirEntry, WalkDir};

use super::scan;

/// Who is watching.
#[derive(Clone, Copy, PartialEq)]
pub enum Watcher {
    /// It writes the open entries itself, and has a whole library to read again.
    Workbench,
    /// It follows every step of a casting, at once.
    Onlooker,
}

impl Watcher {
    /// One save is many events. They are gathered until it has been quiet for so long, so many times at most.
    fn patience(self) -> (Duration, usize) {
        match self {
            Self::Workbench => (Duration::from_millis(40), 25),
            Self::Onlooker => (Duration::from_millis(5), 8),
        }
    }
}

/// Calls `changed` from a thread of its own after each burst of changes, for as long as it returns true.
pub fn watch(root: PathBuf, who: Watcher, changed: impl Fn() -> bool + Send + 'static) {
    std::thread::spawn(move || {
        let mut is_first = true;
        // Without a watcher the app still works, and catches up at each save.
        while let Some(watch) = Watch::begin(&root, who) {
            // Whatever happened between two watches was missed.
            if !std::mem::take(&mut is_first) && !changed() {
                return;
            }
            while linked_from(&root) == watch.linked {
                let Some(is_replaced) = watch.next_burst(who) else {
                    return;
                };
                if !changed() {
                    return;
                }
                if is_replaced {
                    break;
                }
            }
        }
    });
}

/// The library's folder as it is now, and the files elsewhere that it links to.
struct Watch {
    _watcher: RecommendedWatcher,
    /// For each event that matters, whether it was to the library's folder itself.
    events: Receiver<bool>,
    linked: Vec<PathBuf>,
}

impl Watch {
    fn begin(root: &Path, who: Watcher) -> Option<Self> {
        let (sender, events) = mpsc::channel();
        let linked = linked_from(root);
        let (library, targets) = (root.to_owned(), linked.clone());
        let handler = move |event: notify::Result<Event>| {
            if let Ok(event) = event
                && matters(&event, &library, &targets, who)
            {
                sender
                    .send(event.paths.iter().any(|path| library.starts_with(path)))
                    .ok();
            }
        };
        let mut watcher = notify::recommended_watcher(handler).ok()?;
        // An editor replaces a file, and a sync may replace the whole folder. Only the folder above sees that.
        let above = root.ancestors().skip(1).find(|folder| folder.is_dir());
        for folder in linked
            .iter()
            .filter_map(|target| target.parent())
            .chain(above)
        {
            watcher.watch(folder, RecursiveMode::NonRecursive).ok();
        }
        watcher.watch(root, RecursiveMode::Recursive).ok();
        Some(Self {
            _watcher: watcher,
            events,
            linked,
        })
    }

    /// Waits for some events and the quiet after them. Whether the library's folder was made, moved or removed.
    fn next_burst(&self, who: Watcher) -> Option<bool> {
        let (quiet, times) = who.patience();
        let mut is_replaced = self.events.recv().ok()?;
        for _ in 0..times {
            match self.events.recv_timeout(quiet) {
                Ok(is_root) => is_replaced |= is_root,
                Err(_) => break,
            }
        }
        Some(
            self.events
                .try_iter()
                .fold(is_replaced, |any, is_root| any || is_root),
        )
    }
}

/// The files outside a library that links in it lead to.
fn linked_from(root: &Path) -> Vec<PathBuf> {
    let is_read = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(scan::is_litter(&name) || ["journal", "trash", "handouts"].contains(&&*name))
    };
    let real_root = root.canonicalize().unwrap_or_default();
    let entries = WalkDir::new(root)
        .into_iter()
        .filter_entry(is_read)
        .flatten();
    let links = entries.filter(|entry| entry.depth() > 0 && entry.path_is_symlink());
    let mut targets: Vec<PathBuf> = links
        .filter_map(|link| link.path().canonicalize().ok())
        .collect();
    targets.retain(|target| !target.starts_with(&real_root));
    targets.sort();
    targets
}

fn matters(event: &Event, root: &Path, linked: &[PathBuf], who: Watcher) -> bool {
    let is_ours = |path: &PathBuf| match path.strip_prefix(root) {
        Ok(inside) => {
            let open_entry = inside
                .parent()
                .is_some_and(|folder| folder.ends_with("journal/open"));
            (!open_entry || who == Watcher::Onlooker)
                && !inside
                    .iter()
                    .any(|part| scan::is_litter(&part.to_string_lossy()))
        }
        Err(_) => {
            root.starts_with(path)
                || linked
                    .iter()
                    .any(|target| target.file_name() == path.file_name())
        }
    };
    !matches!(event.kind, EventKind::Access(_))
        && (event.need_rescan() || event.paths.iter().any(is_ours))
}
