//! Taking in a friend's ritual.

use super::*;

/// A library with Ward, and a different Ward beside it as friend.toml.
fn clash() -> (Sandbox, String) {
    let (sandbox, theirs) = (
        Sandbox::new(),
        format!("# From Bo\n{WARD}disease = \"ague\"\n"),
    );
    sandbox.write("rituals/ward.toml", WARD);
    beside(&sandbox, "friend.toml", &theirs);
    (sandbox, theirs)
}

#[test]
fn the_file_is_copied_as_it_is_and_only_once() {
    let sandbox = Sandbox::new();
    let text = format!("\u{feff}{}", CURSE.replace('\n', "\r\n"));
    beside(&sandbox, "Friend.TOML", &text);
    assert_eq!(
        sandbox.json(&["import", "Friend.TOML"])["added"][0],
        "Moonlit Curse"
    );
    assert_eq!(
        each(&sandbox.json(&["import", "Friend.TOML"])["skipped"], "name"),
        ["Moonlit Curse"]
    );
    assert_eq!(
        sandbox.read("rituals/moonlit-curse.toml"),
        text.trim_start_matches('\u{feff}')
    );
    assert_eq!(contents(&sandbox).len(), 1);
}

#[test]
fn a_clash_with_nobody_to_ask_changes_nothing() {
    let (sandbox, _) = clash();
    let before = contents(&sandbox);
    let ran = sandbox.run(&["import", "friend.toml"]);
    assert_eq!(ran.code, Some(1));
    assert_has(&ran.err, "use --keep-both or --replace");
    assert_eq!(contents(&sandbox), before);
}

#[test]
fn keeping_both_numbers_the_newcomer() {
    let (sandbox, theirs) = clash();
    assert_eq!(
        sandbox.json(&["import", "friend.toml", "--keep-both"])["added"][0],
        "Ward 2"
    );
    assert_eq!(sandbox.read("rituals/ward.toml"), WARD);
    assert_eq!(
        sandbox.read("rituals/ward-2.toml"),
        theirs.replace("Ward", "Ward 2")
    );
}

#[test]
fn replacing_moves_the_old_one_to_the_trash() {
    let (sandbox, theirs) = clash();
    sandbox.json(&["import", "friend.toml", "--replace"]);
    assert_eq!(
        [
            sandbox.read("rituals/ward.toml"),
            sandbox.read("trash/ward.toml")
        ],
        [&theirs, WARD]
    );
}

#[test]
fn a_broken_ritual_is_refused_and_replaces_nothing() {
    let (sandbox, theirs) = clash();
    beside(
        &sandbox,
        "friend.toml",
        theirs.replace("disease", "desease"),
    );
    let before = contents(&sandbox);
    let ran = sandbox.run(&["import", "friend.toml", "--replace"]);
    assert_eq!(ran.code, Some(1));
    assert_has(&ran.err, "friend.toml:9:1: unknown key");
    assert_eq!(contents(&sandbox), before);
}

#[cfg(unix)]
#[test]
fn on_a_terminal_a_clash_asks() {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};
    let (sandbox, _) = clash();
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(crate::sandbox::BINARY);
    command.arg("import");
    command.arg(sandbox.library().with_file_name("friend.toml"));
    command.env("RITUAL_LIBRARY", sandbox.library());
    let mut keys = terminal.master.take_writer().unwrap();
    keys.write_all(b"b\n").unwrap();
    assert!(
        terminal
            .slave
            .spawn_command(command)
            .unwrap()
            .wait()
            .unwrap()
            .success()
    );
    assert_eq!(own_names(&open(&sandbox)), ["Ward", "Ward 2"]);
}
