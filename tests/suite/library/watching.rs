//! The watcher follows a library that is replaced, and files that are linked into it.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ritual_workbench::library::fs::watch::{self, Watcher};

use super::*;

/// Makes a change again and again until it is noticed, since the watcher starts on a thread of its own.
fn is_noticed(noticed: &Receiver<()>, change: impl Fn()) -> bool {
    while noticed.recv_timeout(Duration::from_millis(300)).is_ok() {}
    (0..100).any(|_| {
        change();
        noticed.recv_timeout(Duration::from_millis(300)).is_ok()
    })
}

fn watched(sandbox: &Sandbox) -> Receiver<()> {
    let (sender, noticed) = mpsc::channel();
    watch::watch(sandbox.library(), Watcher::Workbench, move || {
        sender.send(()).is_ok()
    });
    assert!(is_noticed(&noticed, || drop(
        sandbox.write("rituals/ward.toml", WARD)
    )));
    noticed
}

#[test]
fn a_replaced_library_is_still_followed() {
    let sandbox = Sandbox::new();
    let noticed = watched(&sandbox);
    let (old, new) = (
        sandbox.library().with_file_name("old"),
        sandbox.library().with_file_name("new"),
    );
    fs::create_dir_all(new.join("rituals")).unwrap();
    fs::rename(sandbox.library(), old).unwrap();
    fs::rename(new, sandbox.library()).unwrap();
    assert!(is_noticed(&noticed, || drop(
        sandbox.write("rituals/other.toml", WARD)
    )));
}

#[cfg(unix)]
#[test]
fn a_change_to_a_linked_file_is_noticed() {
    let (sandbox, elsewhere) = (Sandbox::new(), Sandbox::new());
    let noticed = watched(&sandbox);
    std::os::unix::fs::symlink(
        elsewhere.write("real.toml", WARD),
        sandbox.library().join("rituals/link.toml"),
    )
    .unwrap();
    assert!(is_noticed(&noticed, || drop(
        elsewhere.write("real.toml", WARD)
    )));
}
