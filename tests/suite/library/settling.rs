//! A toll is paid exactly once: through crashes, second copies and taking it back.

use std::fs;
use std::process::Stdio;

use ritual_workbench::library::journal::{Entry, Status};
use ritual_workbench::rules::casting::Casting;
use ritual_workbench::rules::core::skill::Ability;
use ritual_workbench::rules::party::health::Rest;
use ritual_workbench::rules::party::lineup::{Lead, Lineup};
use ritual_workbench::rules::settlement::activity::{Activity, Downtime};

use super::*;

const PARTY: &str = "[[characters]]\nname = \"Ada\" # our witch\nabilities = { con = 90 }\nskills = { \"Knowledge (arcana)\" = 40 }\n";
const ID: &str = "1";
const OPEN: &str = "journal/open/1.json";
const CLOSED: &str = "journal/1.json";
const RECORD: [&str; 5] = ["cast", "Ward", "--leader", "Ada", "--record"];

fn table() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    sandbox.write("party.toml", PARTY);
    sandbox
}

/// Ada's casting of Ward, rolled to its end and not yet settled.
fn finished(library: &Library) -> Box<Entry> {
    let (ritual, lineup) = (
        &library.shelf.called("Ward")[0].ritual,
        Lineup::led_by(Lead::Named("Ada".into())),
    );
    let mut casting =
        Casting::begin(ritual, &lineup, &library.party, 1, library.context()).unwrap();
    casting
        .play(library.context(), |play| {
            play.run(&[], None, &library.party)
        })
        .unwrap();
    Box::new(Entry::new(
        ID.into(),
        library.party.clock,
        Activity::Casting(Box::new(casting)),
    ))
}

fn settle(library: &mut Library) -> Result<Committed, CommitError> {
    library.commit(Change::Settle {
        entry: finished(library),
        waive: false,
    })
}

fn take_back(library: &mut Library, force: bool) -> Result<Committed, CommitError> {
    library.commit(Change::TakeBack {
        id: ID.into(),
        force,
    })
}

/// Ada's Con damage as it is on disk: 1 for each casting.
fn paid(sandbox: &Sandbox) -> i32 {
    open(sandbox).party.characters[0]
        .harm
        .ability_damage
        .get(Ability::Con)
}

/// Each state in which a crash can leave a settlement, or the taking back of one.
fn crashes() -> Vec<Sandbox> {
    let whole = table();
    settle(&mut open(&whole)).unwrap();
    let (settled, charged) = (whole.read(CLOSED), whole.read("party.toml"));
    let owed = settled.replace("\"status\":\"settled\"", "\"status\":\"owed\"");
    assert_ne!(owed, settled);
    let crash = |(entry, party): (&str, &str)| {
        let sandbox = table();
        sandbox.write(OPEN, entry);
        sandbox.write("party.toml", party);
        sandbox.write("journal/open/.1.lock", "");
        sandbox.write(".party.toml.a1B2c3", "half a wri");
        sandbox
    };
    [(&*owed, PARTY), (&owed, &charged), (&settled, &charged)]
        .into_iter()
        .map(crash)
        .collect()
}

#[test]
fn a_settlement_changes_harm_clock_and_receipt_and_no_more() {
    let sandbox = table();
    settle(&mut open(&sandbox)).unwrap();
    let added = "id = \"ada\"\nperformed = [\"Ward\"]\nharm = { ability_damage = { con = 1 } }\nfree_from = \"Day 1, 06:10\"\n";
    let written = sandbox.read("party.toml");
    assert_eq!(
        written,
        format!("clock = \"Day 1, 08:10\"\nsettled = [\"1\"]\n\n{PARTY}{added}")
    );

    assert_eq!(
        fs::read_dir(sandbox.library().join("journal/open"))
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn after_a_crash_at_any_write_the_toll_is_paid_once() {
    for sandbox in crashes() {
        for _ in 0..2 {
            let mut library = open(&sandbox);
            library.resume(false);
            assert_eq!(
                (paid(&sandbox), library.party.clock.to_string()),
                (1, "Day 1, 08:10".into())
            );
            assert_eq!((library.open.len(), library.audit()), (0, vec![]));
            assert_eq!(library.journal.unwrap()[0].status, Status::Settled);
        }
        take_back(&mut open(&sandbox), false).unwrap();
        assert_eq!(paid(&sandbox), 0);
    }
}

#[test]
fn a_recorded_casting_first_finishes_what_a_crash_left() {
    for sandbox in crashes() {
        sandbox.json(&RECORD);
        assert_eq!(paid(&sandbox), 2);
    }
}

#[test]
fn the_receipt_of_an_open_entry_outlasts_any_number_of_others() {
    let sandbox = crashes().remove(1);
    let mut library = open(&sandbox);
    for n in 0..15 {
        let entry = Box::new(Entry::new(
            format!("r{n}"),
            library.party.clock,
            Activity::Remark("Rain".into()),
        ));
        library
            .commit(Change::Settle {
                entry,
                waive: false,
            })
            .unwrap();
    }
    assert_eq!(library.party.settled.len(), 11);
    library.resume(false);
    assert_eq!(paid(&sandbox), 1);
}

#[test]
fn settling_again_charges_nothing_and_can_still_be_taken_back() {
    let whole = table();
    settle(&mut open(&whole)).unwrap();
    for sandbox in crashes().into_iter().chain([whole]) {
        let mut library = open(&sandbox);
        settle(&mut library).unwrap();
        assert_eq!(paid(&sandbox), 1);
        take_back(&mut library, false).unwrap();
        assert_eq!(paid(&sandbox), 0);
    }
}

#[test]
fn a_toll_stays_owed_while_the_party_is_unreadable() {
    let sandbox = table();
    let mut library = open(&sandbox);
    sandbox.write("party.toml", "[[characters");
    assert!(matches!(
        settle(&mut library),
        Err(CommitError::FileError(_))
    ));
    assert_eq!(library.open[0].status, Status::Owed);
    drop(library);
    sandbox.write("party.toml", PARTY);
    open(&sandbox).resume(true);
    assert_eq!(paid(&sandbox), 1);
}

#[test]
fn a_toll_stays_owed_by_someone_who_has_left_until_it_is_waived() {
    let sandbox = table();
    let mut library = open(&sandbox);
    sandbox.write("party.toml", PARTY.replace("Ada", "Bo"));
    assert_eq!(
        settle(&mut library),
        Err(CommitError::Absent(vec!["Ada".into()]))
    );
    let entry = Box::new(library.open[0].clone());
    assert_eq!(entry.status, Status::Owed);
    library
        .commit(Change::Settle { entry, waive: true })
        .unwrap();
    assert_eq!((library.open.len(), paid(&sandbox)), (0, 0));
}

#[test]
fn taking_back_restores_the_file_and_reopens_the_casting() {
    let sandbox = table();
    let mut library = open(&sandbox);
    let mut entry = finished(&library);
    entry.note_players(&library.party);
    settle(&mut library).unwrap();
    take_back(&mut library, false).unwrap();
    assert_eq!(sandbox.read("party.toml"), PARTY);
    assert_eq!(
        library.open.iter().map(Entry::to_json).collect::<Vec<_>>(),
        vec![entry.to_json()]
    );
    assert!(!sandbox.library().join(CLOSED).exists());
    settle(&mut library).unwrap();
    assert_eq!(paid(&sandbox), 1);
}

#[test]
fn taking_back_asks_if_the_sheet_has_changed_and_then_takes_only_its_part() {
    let sandbox = table();
    let mut library = open(&sandbox);
    settle(&mut library).unwrap();
    sandbox.write(
        "party.toml",
        sandbox.read("party.toml").replace("con = 1 ", "con = 5 "),
    );
    assert!(
        matches!(take_back(&mut library, false), Err(CommitError::Overtaken(sheets)) if sheets[0].who == "Ada")
    );
    assert_eq!(paid(&sandbox), 5);
    take_back(&mut library, true).unwrap();
    assert_eq!(paid(&sandbox), 4);
}

#[test]
fn a_rest_taken_back_leaves_no_trace() {
    let sandbox = table();
    sandbox.write("party.toml", format!("{PARTY}harm = {{ damage = 9 }}\n"));
    let (before, mut library) = (contents(&sandbox), open(&sandbox));
    let entry = Box::new(Entry::new(
        ID.into(),
        library.party.clock,
        Activity::Downtime(Downtime::Rest(Rest::Night), Vec::new()),
    ));
    library
        .commit(Change::Settle {
            entry,
            waive: false,
        })
        .unwrap();
    assert_eq!(library.party.characters[0].harm.damage, 8);
    take_back(&mut library, false).unwrap();
    assert_eq!(contents(&sandbox), before);
}

#[test]
fn an_open_casting_belongs_to_one_copy() {
    let sandbox = table();
    let (mut first, mut second) = (open(&sandbox), open(&sandbox));
    let entry = finished(&first);
    first.commit(Change::Keep(entry.clone())).unwrap();
    second.resume(false);
    assert!(second.open.is_empty());
    assert_eq!(
        second.commit(Change::Settle {
            entry,
            waive: false
        }),
        Err(CommitError::Claimed)
    );
    assert_eq!(paid(&sandbox), 0);
}

#[test]
fn a_recorded_casting_leaves_one_in_play_alone() {
    let sandbox = table();
    let entry = finished(&open(&sandbox));
    entry.write(&sandbox.library().join(OPEN)).unwrap();
    sandbox.json(&RECORD);
    let mut library = open(&sandbox);
    library.resume(false);
    assert_eq!(
        (
            library.open.iter().map(Entry::to_json).collect::<Vec<_>>(),
            paid(&sandbox)
        ),
        (vec![entry.to_json()], 1)
    );
}

#[test]
fn a_conflict_copy_of_an_owed_entry_charges_nobody() {
    let sandbox = crashes().remove(0);
    sandbox.write("journal/open/1 (1).json", sandbox.read(OPEN));
    let mut library = open(&sandbox);
    library.resume(false);
    assert_eq!(paid(&sandbox), 1);
    assert_has(&library.errors.open[0].cause, "conflict copy");
}

#[test]
fn commands_a_running_copy_and_a_hand_edit_keep_each_others_changes() {
    let sandbox = table();
    let mut app = open(&sandbox);
    sandbox.write("party.toml", format!("{PARTY}hp = 33 # by hand\n"));
    let start = |_| {
        sandbox
            .command(&RECORD)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let commands: Vec<_> = (0..8).map(start).collect();
    for level in 2..=9 {
        edit_party(&mut app, |party| party.characters[0].level = level).unwrap();
    }
    for mut command in commands {
        assert!(command.wait().unwrap().success());
    }
    let mut library = open(&sandbox);
    assert_eq!((paid(&sandbox), library.party.characters[0].level), (8, 9));
    assert_eq!(
        (library.party.clock.to_string(), library.audit()),
        ("Day 1, 09:20".into(), vec![])
    );
    assert_eq!(library.journal.unwrap().len(), 8);
    assert_has(&sandbox.read("party.toml"), "hp = 33 # by hand\n");
}

#[test]
fn a_command_that_fails_is_never_charged_later() {
    let sandbox = table();
    let path = sandbox.library().join("party.toml");
    let (writable, before) = (path.metadata().unwrap().permissions(), contents(&sandbox));
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    assert_eq!(sandbox.run(&RECORD).code, Some(1));
    let mut library = open(&sandbox);
    assert!(library.commit(Change::Record(finished(&library))).is_err());
    assert_eq!(contents(&sandbox), before);
    fs::set_permissions(&path, writable).unwrap();
    sandbox.json(&RECORD);
    assert_eq!(paid(&sandbox), 1);
}

#[test]
fn a_toll_left_owed_is_named_until_and_when_it_is_settled_and_the_litter_goes() {
    let sandbox = crashes().remove(0);
    sandbox.write(".party.toml.backup", "mine");
    let before = contents(&sandbox);
    for command in ["check", "journal", "recap"] {
        let ran = sandbox.run(&[command]);
        assert_has(
            &(ran.out + &ran.err),
            "Owed, and not yet on the sheets: Ward",
        );
    }
    assert_eq!(
        sandbox
            .run(&["cast", "Wrad", "--leader", "Ada", "--record"])
            .code,
        Some(2)
    );
    assert_eq!(contents(&sandbox), before);
    assert_has(&sandbox.run(&RECORD).err, "now on the sheets: Ward");
    assert!(!sandbox.library().join(".party.toml.a1B2c3").exists());
    assert_eq!(sandbox.read(".party.toml.backup"), "mine");
}
