//! Notices changes made outside the app.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, EventKind, RecursiveMode, Watcher as _};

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
        let (sender, events) = mpsc::channel();
        let library = root.clone();
        let handler = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| matters(&event, &library, who)) {
                sender.send(()).ok();
            }
        };
        // Without a watcher the app still works, and catches up at each save.
        let Ok(mut watcher) = notify::recommended_watcher(handler) else {
            return;
        };
        let mut watched: Option<&Path> = None;
        loop {
            // Until the library exists, its nearest ancestor shows when it is made.
            let nearest = root.ancestors().find(|folder| folder.is_dir());
            if nearest != watched
                && let Some(folder) = nearest
            {
                if let Some(old) = watched {
                    watcher.unwatch(old).ok();
                }
                let depth = if folder == root {
                    RecursiveMode::Recursive
                } else {
                    RecursiveMode::NonRecursive
                };
                watcher.watch(folder, depth).ok();
                if watched.replace(folder).is_some() && !changed() {
                    return;
                }
                continue;
            }
            if events.recv().is_err() {
                return;
            }
            let (quiet, times) = who.patience();
            for _ in 0..times {
                if events.recv_timeout(quiet).is_err() {
                    break;
                }
            }
            if !changed() {
                return;
            }
        }
    });
}

fn matters(event: &Event, root: &Path, who: Watcher) -> bool {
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
        Err(_) => root.starts_with(path),
    };
    !matches!(event.kind, EventKind::Access(_))
        && (event.need_rescan() || event.paths.iter().any(is_ours))
}
