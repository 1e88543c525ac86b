//! The real program on a system that fails it: killed at each write, out of space, or made to panic.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::pty::{Pty, command};
use super::*;
use crate::sandbox::{BINARY, rounds};

/// Built with the C compiler that Rust links with.
static FAULTS: LazyLock<PathBuf> = LazyLock::new(|| {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/app/faults.c");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    // Another test process may be using the last build.
    let (built, kept) = (
        folder.join(format!("faults-{}.so", std::process::id())),
        folder.join("faults.so"),
    );
    let compiled = Command::new("cc")
        .args(["-shared", "-fPIC", "-o"])
        .args([&built, &source])
        .arg("-ldl")
        .status();
    assert!(compiled.unwrap().success());
    std::fs::rename(built, &kept).unwrap();
    kept
});

fn start(sandbox: &Sandbox, fault: (&str, &str)) -> Pty {
    let mut app = command(BINARY, sandbox);
    app.env("LD_PRELOAD", &*FAULTS);
    app.env(fault.0, fault.1);
    Pty::spawn(app)
}

/// Starts again, plays out whatever is under way, and gives how many castings the journal then has.
fn recover(sandbox: Sandbox) -> usize {
    let mut player = Player::in_sandbox(sandbox);
    if !player.session.model.library.open.is_empty() {
        player.sees("[Cast]").press("pp<enter>");
    }
    let mut library = player.on_disk();
    assert_eq!(library.audit(), []);
    let castings = library.journal.unwrap().len();
    assert_eq!(con_damage(&player), 2 * castings as i32);
    assert_eq!(
        library.party.clock.time_of_day(),
        ["08:00", "08:20"][castings]
    );
    castings
}

#[test]
fn the_app_killed_at_every_write_of_a_casting_charges_its_toll_once() {
    let mut journalled = Vec::new();
    for write in (1..).step_by(rounds(3, 1)) {
        let sandbox = table();
        let mut pty = start(&sandbox, ("KILL_AT", &write.to_string()));
        pty.sees("[Library]");
        // Begin, pass twice, settle, take that back, settle again.
        let steps = [
            ("/threshold\rc\r3", "Next"),
            ("p", "0:10"),
            ("p", "Success"),
            ("\r", "is on the sheets"),
            ("u", "Undone"),
            ("\r", "is on the sheets"),
        ];
        let shown = steps
            .iter()
            .take_while(|(keys, answer)| pty.send(keys).reaches(answer))
            .count();
        let survived = shown == steps.len() && pty.send("q").ends().success();
        pty.ends();
        let mut player = Player::in_sandbox(sandbox);
        // Whatever was shown is on disk.
        match shown {
            1 | 2 => player.sees("[Cast]").sees(["Threshold", "0:10"][shown - 1]),
            _ => &mut player,
        };
        let Player {
            sandbox, session, ..
        } = player;
        drop(session);
        journalled.push(recover(sandbox));
        if survived {
            break;
        }
    }
    assert!(
        journalled.len() > rounds(13, 40)
            && journalled.is_sorted()
            && journalled.last() == Some(&1),
        "{journalled:?}"
    );
}

#[test]
fn a_recorded_casting_killed_at_every_write_charges_its_toll_once() {
    let mut journalled = Vec::new();
    for write in 1.. {
        let sandbox = table();
        let mut cast = sandbox.command(&[
            "cast",
            "Threshold",
            "--leader",
            "Ada",
            "--rolls",
            "20,20",
            "--record",
        ]);
        let ran = cast
            .env("LD_PRELOAD", &*FAULTS)
            .env("KILL_AT", write.to_string())
            .output()
            .unwrap();
        journalled.push(recover(sandbox));
        if ran.status.success() {
            break;
        }
        assert_eq!(ran.status.code(), None, "{ran:?}");
    }
    assert!(
        journalled.len() > 10 && journalled.is_sorted() && journalled.last() == Some(&1),
        "{journalled:?}"
    );
}

#[test]
fn on_a_full_disk_play_goes_on_and_is_saved_once_there_is_room() {
    let sandbox = table();
    let full = sandbox.write(".full", "");
    let mut pty = start(&sandbox, ("FULL_WHILE", full.to_str().unwrap()));
    pty.sees("[Library]")
        .send("/threshold\rc\r3p")
        .sees("0:10")
        .sees("NOT SAVED")
        .sees("No space left");
    pty.send("p").sees("Success").send("\r").sees("Not saved.");
    assert_eq!(sandbox.read("party.toml"), ADA);
    pty.send("q").sees("Quitting now loses that part");
    std::fs::remove_file(full).unwrap();
    pty.send("r\r").sees("is on the sheets").send("q");
    assert!(pty.ends().success());
    assert_eq!(recover(sandbox), 1);
}

#[test]
fn after_a_panic_the_terminal_is_given_back_and_shows_why() {
    let sandbox = table();
    let mut pty = start(&sandbox, ("NO_THREADS", "1"));
    assert_eq!(pty.ends().exit_code(), 101);
    assert!(!pty.sees("panicked").is_raw() && !pty.is_taken());
}
