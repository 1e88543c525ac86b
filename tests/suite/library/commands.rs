//! The command line's manners: exit status, streams, and writing nothing unasked.

use std::process::Stdio;

use ritual_workbench::library::Item;

use super::*;

fn library() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    sandbox.write("party.toml", "[[characters]]\nname = \"Ada\"\n");
    beside(
        &sandbox,
        "free.toml",
        "name = \"Free\"\nspell = \"Alarm\"\n",
    );
    beside(&sandbox, "broken.toml", "name = ");
    sandbox
}

fn words(call: &str) -> Vec<&str> {
    call.split(' ').collect()
}

#[test]
fn exit_status() {
    let sandbox = library();
    let calls = [
        (0, "cast Ward --bonus 0 --rolls 1,1"),
        (0, "cast free.toml --bonus 0 --force"),
        (0, "check"),
        (0, "check library/party.toml"),
        (0, "list zzz"),
        (0, "show free.toml"),
        (0, "--version"),
        (1, "cast free.toml --bonus 0"),
        (1, "master Ward --leader Ada"),
        (1, "check free.toml"),
        (1, "check broken.toml"),
        (1, "show broken.toml"),
        (1, "show missing.toml"),
        (1, "import missing.csv"),
        (2, "conjure"),
        (2, "show"),
        (2, "show Wart"),
        (2, "cast Ward"),
        (2, "cast Ward --leader Bo"),
        (2, "cast Ward --leader Ada --bonus 3"),
        (2, "cast Ward --bonus 3 --rolls 21"),
        (2, "cast Ward --bonus 3 --seed 9007199254740992"),
        (2, "show Ward --crowd 100001"),
        (2, "show Ward --distraction 5"),
        (2, "tune Ward"),
        (2, "export --known-by Bo"),
        (2, "list --library free.toml"),
    ];
    for (status, call) in calls {
        let ran = sandbox.run(&words(call));
        assert_eq!(ran.code, Some(status), "{call}: {}", ran.err);
        assert!(status == 0 || !ran.err.is_empty(), "{call} says nothing");
        assert!(
            status != 2 || ran.out.is_empty(),
            "{call} answers all the same"
        );
    }
}

#[test]
fn a_wrong_name_gets_the_nearest() {
    assert_has(
        &library().run(&["show", "Wart"]).err,
        "The nearest is \"Ward\".",
    );
}

#[test]
fn every_command_answers_in_json_and_none_writes_unasked() {
    let sandbox = library();
    let before = contents(&sandbox);
    let calls = [
        "list",
        "spells fire",
        "show Ward --leader Ada",
        "cast Ward --leader Ada",
        "learn Ward --leader Ada --force",
        "master Ward --leader Ada --force",
        "tune Ward --bonus 10 --odds 80",
        "check",
        "export",
        "journal",
        "found",
        "rules",
        "schema party",
        "path",
        "completions bash",
        "licence",
    ];
    for call in calls {
        let answer = sandbox.json(&words(call));
        assert!(answer.is_object() || answer.is_array(), "{call}");
    }
    assert_eq!(contents(&sandbox), before);
    assert!(!sandbox.library().join(".lock").exists() && !sandbox.state().exists());
}

#[test]
fn a_library_that_is_not_there_is_not_made() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json(&["list"])[0]["path"], Value::Null);
    sandbox.json(&["check"]);
    assert!(!sandbox.library().exists());
}

#[test]
fn the_library_flag_beats_the_variable_on_either_side_of_the_command() {
    let sandbox = Sandbox::new();
    assert_eq!(
        Path::new(sandbox.run(&["path"]).out.trim_end()),
        sandbox.library()
    );
    for call in ["--library other path", "path --library other"] {
        assert!(Path::new(sandbox.run(&words(call)).out.trim_end()).ends_with("other"));
    }
}

#[test]
fn a_seed_replays_a_casting() {
    let sandbox = library();
    let first = sandbox.json(&words("cast Ward --leader Ada"));
    assert_eq!(
        sandbox.json(&words(&format!(
            "cast Ward --leader Ada --seed {}",
            first["seed"]
        ))),
        first
    );
}

#[test]
fn without_a_terminal_the_bare_command_names_the_others() {
    let ran = Sandbox::new().run(&[]);
    assert_eq!((ran.code, ran.out.as_str()), (Some(2), ""));
    assert_has(&ran.err, "needs a terminal");
    assert_has(&ran.err, "list, spells, party, show, cast");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for call in ["spells", "spells --json", "completions zsh", "--help"] {
        let (sandbox, (reader, writer)) = (Sandbox::new(), std::io::pipe().unwrap());
        drop(reader);
        let output = sandbox
            .command(&words(call))
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), vec![]),
            "{call}"
        );
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(
            &Sandbox::new().run(&["completions", shell]).out,
            "interrupt-after",
        );
    }
}

#[test]
fn the_examples_in_the_help_run() {
    let sandbox = Sandbox::new();
    beside(&sandbox, "spells.csv", "Name,Level\nZap,1\n");
    let help = sandbox.run(&["--help"]).out;
    let lines = help
        .lines()
        .filter_map(|line| line.strip_prefix("  ritual "))
        .filter(|line| !line.starts_with(' '));
    let examples: Vec<&str> = lines
        .map(|line| line.split("  ").next().unwrap().split(" >").next().unwrap())
        .collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let args = shell_words::split(example).unwrap();
        let ran = sandbox.run(&args.iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(ran.code, Some(0), "{example}: {}", ran.err);
    }
}

#[test]
fn schemas_describe_toml_for_an_editor() {
    for (file, key) in [
        ("ritual", "toll"),
        ("party", "characters"),
        ("spells", "spells"),
        ("house-rules", "dc"),
    ] {
        let schema = Sandbox::new().json(&["schema", file]);
        assert!(schema["properties"][key].is_object(), "{file}");
        assert_eq!(
            (
                &schema["properties"]["format"]["const"],
                &schema["additionalProperties"]
            ),
            (&1.into(), &false.into())
        );
        assert_lacks(&schema.to_string(), "null");
    }
}

#[test]
fn a_found_ritual_is_printed_as_a_file() {
    let sandbox = Sandbox::new();
    let file = sandbox
        .run(&words("found --level 3 --system weaving --seed 4"))
        .out;
    let ritual = Item::parse(Path::new("found.toml"), &file, &open(&sandbox).spells)
        .unwrap()
        .ritual;
    assert_eq!(
        (ritual.level, ritual.system().to_string()),
        (3, "weaving".into())
    );
}
