//! The real program: how it takes the terminal, lends it and gives it back.

use super::pty::{Pty, command};
use super::*;
use crate::sandbox::BINARY;

#[test]
fn a_ritual_is_designed_saved_found_after_a_restart_and_cast() {
    let sandbox = Sandbox::new();
    let mut first = Pty::start(&sandbox);
    first
        .send("nbestow\r")
        .sees("DC 27")
        .send("\x13")
        .sees("Saved Bestow Curse")
        .send("q");
    assert!(first.ends().success());
    assert!(
        sandbox
            .read("rituals/bestow-curse.toml")
            .contains("name = \"Bestow Curse\"")
    );

    let mut second = Pty::start(&sandbox);
    second
        .send("/bestow\r")
        .sees("[Design]")
        .send("c15\r")
        .sees("needs 12");
    second
        .send("12\r")
        .sees("12 +15 = 27 pass")
        .send("20\r20\r20\r")
        .sees("Success, after 40 min");
    second.send("\r").sees("It is in the journal.").send("q");
    assert!(second.ends().success());
    assert!(
        sandbox
            .run(&["journal"])
            .out
            .contains("Bestow Curse: success")
    );
}

#[test]
fn the_terminal_is_given_back_however_it_ends() {
    for (keys, signal, code) in [
        ("q", "", 0),
        ("n\x03", "", 0),
        ("", "TERM", 143),
        ("", "HUP", 129),
        ("", "INT", 130),
    ] {
        let sandbox = Sandbox::new();
        let mut pty = Pty::start(&sandbox);
        assert!(pty.is_raw() && pty.is_taken());
        if signal.is_empty() {
            pty.send(keys)
        } else {
            pty.signal(signal)
        };
        assert_eq!(pty.ends().exit_code(), code, "{keys}{signal}");
        assert!(!pty.is_raw() && !pty.is_taken(), "{keys}{signal}");
    }
}

#[test]
fn ctrl_z_suspends_to_the_shell_and_fg_resumes() {
    let sandbox = Sandbox::new();
    let mut shell = command("sh", &sandbox);
    shell.arg("-i");
    shell.env("PS1", "ready>");
    shell.env("APP", BINARY);
    let mut pty = Pty::spawn(shell);
    pty.sees("ready>")
        .send("\"$APP\"\r")
        .sees("[Library]")
        .send("nalarm\r")
        .sees("[Design]");
    pty.send("\x1a").sees("Stopped");
    assert!(!pty.is_taken());
    pty.send("fg\r")
        .sees("· unsaved")
        .send("c")
        .sees("[Circle]");
}

#[test]
fn the_editor_gets_its_arguments_the_file_and_the_keyboard() {
    let sandbox = table();
    let file = "rituals/a $(touch pwned); 'b'.toml";
    sandbox.write(file, "name = \"Aardvark\"\nspell = \"Alarm\"\n");
    let script = "echo \"asks $1\"; read name; printf 'name = \"%s\"\\nspell = \"Alarm\"\\n' \"$name\" > \"$2\"";
    let script = sandbox.write("my editor.sh", script);
    let mut app = command(BINARY, &sandbox);
    app.env("EDITOR", "false");
    app.env("VISUAL", format!("sh '{}' --wait", script.display()));
    let mut pty = Pty::spawn(app);
    pty.sees("Aardvark").send("\rE").sees("asks --wait");
    assert!(!pty.is_raw() && !pty.is_taken());
    pty.send("Quiet quay\r").sees("Quiet quay · Alarm");
    assert!(sandbox.read(file).contains("Quiet quay"));
}

#[test]
fn a_change_made_outside_shows_with_no_key() {
    let sandbox = table();
    let mut pty = Pty::start(&sandbox);
    pty.send("/threshold\r").sees("[Design]");
    // The watcher starts on a thread of its own, so the first change may come before it.
    for _ in 0..200 {
        if !pty.terminal.screen().contents().contains("Day 9") {
            sandbox.write("party.toml", "clock = \"Day 9, 12:00\"\n");
            pty.glance();
        }
    }
    pty.sees("Day 9");
    sandbox.write(
        "rituals/threshold.toml",
        WARD.replace("Threshold", "Doorstep"),
    );
    pty.sees("Doorstep");
}

#[test]
fn a_paste_is_text_and_a_small_window_says_what_it_needs() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox);
    pty.send("\x1b[200~qxq\x1b[201~/\x1b[200~ink mirror\x1b[201~")
        .sees("/ ink mirror");
    pty.resize(60, 10)
        .sees("needs 80x24")
        .resize(100, 30)
        .sees("Ink is poured");
}

#[test]
fn with_no_terminal_it_names_the_commands() {
    let ran = Sandbox::new().run(&[]);
    assert_eq!(ran.code, Some(2));
    assert!(
        ran.err.contains("terminal") && ran.err.contains("list"),
        "{}",
        ran.err
    );
}

#[test]
fn ctrl_z_reaches_the_shell_through_a_launcher_script() {
    let sandbox = Sandbox::new();
    let mut shell = command("sh", &sandbox);
    shell.arg("-i");
    shell.env("PS1", "ready>");
    shell.env("APP", BINARY);
    shell.env(
        "LAUNCHER",
        sandbox.write("launch.sh", "\"$APP\"\necho done\n"),
    );
    let mut pty = Pty::spawn(shell);
    pty.sees("ready>")
        .send("sh \"$LAUNCHER\"\r")
        .sees("[Library]");
    pty.send("\x1a").sees("Stopped");
    pty.send("fg\r").sees("[Library]").send("q").sees("done");
}

#[test]
fn a_dumb_terminal_gets_a_plain_message() {
    let sandbox = Sandbox::new();
    let mut app = command(BINARY, &sandbox);
    app.env("TERM", "dumb");
    let mut pty = Pty::spawn(app);
    assert_eq!(pty.sees("TERM=dumb").ends().exit_code(), 2);
}

#[test]
fn an_unbracketed_paste_runs_no_command_and_option_left_loses_no_text() {
    let sandbox = table();
    let mut pty = Pty::start(&sandbox);
    pty.burst("x marks the spot\rquite so\r")
        .sees("That paste was not used");
    assert!(!sandbox.library().join("house-rules.toml").exists());
    pty.send("/ink mirror")
        .sees("/ ink mirror")
        .send("\x1b\x1b[Dx")
        .sees("/ ink xmirror");
}
