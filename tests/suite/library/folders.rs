//! Which files count, what new ones are called, and where deleted ones go.

use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use ritual_workbench::library::fs::watch;
use ritual_workbench::library::{Change, Committed, FileStep};

use super::*;

fn ward_called(name: &str) -> Design {
    let mut design = Design {
        name: name.into(),
        ..Design::default()
    };
    design.spell.name = "Alarm".into();
    design
}

fn faulty_files(library: &Library) -> Vec<String> {
    library
        .errors
        .all()
        .map(|error| error.file_name())
        .collect()
}

#[test]
fn any_name_gets_a_safe_file_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/TAKEN.TOML", "not even TOML");
    let mut library = open(&sandbox);
    let (long, cut) = ("é".repeat(300), "e".repeat(60));
    let stems = [
        ("../../party", "party"),
        ("C:\\Windows\\a*b?", "c-windows-a-b"),
        ("NUL", "nul-ritual"),
        ("com1.", "com1-ritual"),
        (".hidden~", "hidden"),
        ("Огонь", "ogon"),
        ("???", "ritual"),
        ("!!!", "ritual-2"),
        ("Taken", "taken-2"),
        (&long, &cut),
    ];
    for (name, stem) in stems {
        let path = save_new(&mut library, ward_called(name));
        assert_eq!(path, sandbox.library().join(format!("rituals/{stem}.toml")));
        assert_eq!(library.shelf.at(&path).unwrap().ritual.name(), name);
    }
    assert_eq!(sandbox.read("rituals/TAKEN.TOML"), "not even TOML");
}

#[test]
fn a_new_ritual_never_takes_anothers_name() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    let mut library = open(&sandbox);
    save_new(&mut library, ward_called("WARD"));
    assert_eq!(own_names(&library), ["Ward", "WARD 2"]);
}

#[test]
fn namesakes_are_both_listed_and_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/a.toml", WARD);
    sandbox.write("rituals/old/b.toml", WARD.replace("Ward", "WARD"));
    let names = sandbox.json(&["list"]);
    assert_eq!(
        each(&names, "name")
            .iter()
            .filter(|name| name.eq_ignore_ascii_case("ward"))
            .count(),
        2
    );
    assert_has(&sandbox.run(&["list"]).err, "2 rituals are called \"Ward\"");
    assert_has(&sandbox.run(&["check"]).out, "warning [duplicate-name]");
    let ambiguous = sandbox.run(&["show", "ward"]);
    assert_eq!(ambiguous.code, Some(2));
    assert_has(&ambiguous.err, "b.toml. Give the path of one.");
    assert_eq!(
        sandbox.json(&["show", "library/rituals/old/b.toml"])["name"],
        "WARD"
    );
}

#[test]
fn deleting_moves_to_the_trash_and_restoring_overwrites_nothing() {
    let sandbox = Sandbox::new();
    let mut library = open(&sandbox);
    let mut trash = |text: &str| match library
        .commit(Change::trashing(sandbox.write("rituals/ward.toml", text)))
    {
        Ok(Committed::Files(steps)) => Change::Files(FileStep::opposites(&steps)),
        other => panic!("{other:?}"),
    };
    let watch = WARD.replace("Ward", "Watch");
    let restores = [trash(WARD), trash(&watch)];
    assert!(own_names(&library).is_empty());
    assert_eq!(
        [
            sandbox.read("trash/ward.toml"),
            sandbox.read("trash/ward-2.toml")
        ],
        [WARD, &watch]
    );

    let paths = restores.map(|restore| saved(library.commit(restore)));
    assert_eq!(
        paths.map(|path| fs::read_to_string(path).unwrap()),
        [WARD, &watch]
    );
    assert_eq!(own_names(&library), ["Ward", "Watch"]);
}

#[test]
fn swap_and_backup_files_are_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.write("Rituals/Ward.TOML", WARD);
    let litter = [
        ".w.toml.swp",
        "w.toml~",
        "#w.toml#",
        ".#w.toml",
        "._w.toml",
        "w.toml.bak",
        "~$w.toml",
        ".git/w.toml",
    ];
    for name in litter {
        sandbox.write(format!("Rituals/{name}"), b"\xff\0");
        sandbox.write(format!("spells/{name}"), b"\xff\0");
    }
    let library = open(&sandbox);
    assert_eq!(
        (own_names(&library), faulty_files(&library)),
        (vec!["Ward"], vec![])
    );
}

#[test]
fn conflict_copies_are_reported_and_never_applied() {
    let sandbox = Sandbox::new();
    let spell = |level: i32| format!("[[spells]]\nname = \"Zap\"\nlevel = {level}\n");
    sandbox.write("rituals/ward.toml", WARD);
    sandbox.write("spells/a.toml", spell(1));
    let copies = [
        (
            "rituals/ward (Bo's conflicted copy 2024-05-01).toml",
            WARD.into(),
        ),
        (
            "spells/b.sync-conflict-20240501-101010-ABCDEFG.toml",
            spell(9),
        ),
        ("party (1).toml", "[[characters]]\nname = \"Ada\"\n".into()),
        (
            "house-rules.sync-conflict-20240501.toml",
            "[dc]\nbase = 1\n".into(),
        ),
    ];
    copies
        .iter()
        .for_each(|(file, text)| drop(sandbox.write(file, text)));
    let mut library = open(&sandbox);
    assert_eq!(
        library
            .errors
            .all()
            .filter(|error| error.cause.contains("conflict copy"))
            .count(),
        copies.len()
    );
    assert_eq!(library.spells.named("Zap").unwrap().level, Some(1));
    assert_eq!(
        (library.party.characters.len(), library.rules.dc.base),
        (0, 20)
    );

    save_new(&mut library, ward_called("A Conflicted Copy"));
    assert_eq!(own_names(&library), ["A Conflicted Copy", "Ward"]);
}

#[test]
fn a_broken_file_is_listed_and_the_rest_load() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    sandbox.write("rituals/mine.toml", "name = \"Ink Mirror\"\n[spell\n");
    let list = sandbox.run(&["list"]);
    assert_eq!(list.code, Some(0));
    assert_has(&list.out, "Ward");
    assert_has(&list.err, "mine.toml:2:7: ");
    assert_eq!(
        sandbox.run(&["show", "Ink Mirror"]).code,
        Some(1),
        "the starter must not stand in"
    );
}

#[cfg(unix)]
#[test]
fn links_that_loop_or_lead_up_bring_in_nothing() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::new();
    sandbox.write("rituals/deep/ward.toml", WARD);
    sandbox.write("trash/old.toml", WARD.replace("Ward", "Old"));
    sandbox.write("party.toml", "[[characters]]\nname = \"Ada\"\n");
    let links = [
        (".", "here"),
        ("..", "deep/back"),
        ("..", "up"),
        ("../..", "far"),
        ("deep", "twin"),
        ("loop.toml", "loop.toml"),
    ];
    for (target, link) in links {
        symlink(target, sandbox.library().join("rituals").join(link)).unwrap();
    }
    let library = open(&sandbox);
    assert_eq!(
        (own_names(&library), faulty_files(&library)),
        (vec!["Ward"], vec!["loop.toml".into()])
    );
}

#[test]
fn a_reload_catches_up_and_keeps_a_party_that_no_longer_reads() {
    let sandbox = Sandbox::new();
    sandbox.write("party.toml", "[[characters]]\nname = \"Ada\"\n");
    sandbox.write("rituals/a.toml", WARD);
    let mut library = open(&sandbox);
    sandbox.write("party.toml", "[[characters]]\nname = ");
    sandbox.write("rituals/a.toml", WARD.replace("Ward", "Watch"));
    library.reload();
    assert_eq!(
        (own_names(&library), faulty_files(&library)),
        (vec!["Watch"], vec!["party.toml".into()])
    );
    assert_eq!(library.party.characters[0].name, "Ada");
}

#[test]
fn the_watcher_notices_a_library_that_is_made_later() {
    let sandbox = Sandbox::new();
    let (sender, changes) = mpsc::channel();
    watch::watch(
        sandbox.library(),
        ritual_workbench::library::fs::watch::Watcher::Workbench,
        move || sender.send(()).is_ok(),
    );
    // Nothing says when the watcher is ready, so the write is repeated until it is seen.
    let seen = (0..300).any(|_| {
        sandbox.write("rituals/ward.toml", WARD);
        changes.recv_timeout(Duration::from_millis(100)).is_ok()
    });
    assert!(seen);
}
