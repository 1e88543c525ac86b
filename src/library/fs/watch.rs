//! Notices changes made outside the app.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, EventKind, RecursiveMode, Watcher};

use super::scan;

/// One save is many events. They are gathered until it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(40);

/// Calls `changed` from a thread of its own after each burst of changes, for as long as it returns true.
pub fn watch(root: PathBuf, changed: impl Fn() -> bool + Send + 'static) {
    std::thread::spawn(move || {
        let (sender, events) = mpsc::channel();
        let library = root.clone();
        let handler = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| matters(&event, &library)) {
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
            for _ in 0..25 {
                if events.recv_timeout(QUIET).is_err() {
                    break;
                }
            }
            if !changed() {
                return;
            }
        }
    });
}

fn matters(event: &Event, root: &Path) -> bool {
    let is_ours = |path: &PathBuf| match path.strip_prefix(root) {
        Ok(inside) => {
            let open_entry = inside
                .parent()
                .is_some_and(|folder| folder.ends_with("journal/open"));
            !open_entry
                && !inside
                    .iter()
                    .any(|part| scan::is_litter(&part.to_string_lossy()))
        }
        Err(_) => root.starts_with(path),
    };
    !matches!(event.kind, EventKind::Access(_))
        && (event.need_rescan() || event.paths.iter().any(is_ours))
}
