//! tests/format-1 was saved by the first release. Every later one must open it, so never edit it.

use ritual_workbench::library::journal::Status;
use ritual_workbench::report::play::journal;
use ritual_workbench::rules::casting::Outcome;
use ritual_workbench::rules::design::System;

use super::*;

fn saved_library() -> Sandbox {
    Sandbox::copy_of("format-1")
}

#[test]
fn it_opens_with_no_fault_and_no_change() {
    let sandbox = saved_library();
    let (before, mut library) = (contents(&sandbox), open(&sandbox));
    library.resume(false);
    assert_eq!(library.audit(), []);
    assert_eq!(sandbox.run(&["check"]).code, Some(0));
    assert_eq!(contents(&sandbox), before);
}

#[test]
fn its_rituals_spells_and_house_rules() {
    let library = open(&saved_library());
    let rituals: Vec<_> = library
        .shelf
        .items()
        .iter()
        .map(|i| (i.ritual.name(), i.ritual.system(), i.ritual.level))
        .collect();
    let expected = [
        ("Cinder Brand", System::Weaving, 2),
        ("Comfrey Vigil", System::Channeled, 2),
        ("Fée’s Well", System::Ritual, 3),
        ("Kettle Grace", System::Ritual, 0),
        ("Moonlit Curse", System::Ritual, 4),
        ("Trestle by Morning", System::Mundane, 3),
        ("Unsay the Name", System::Ritual, 4),
    ];
    assert_eq!(rituals, expected);
    assert_eq!(design(&library, "Moonlit Curse").casting.materials_gp, 500);
    assert_eq!(
        library.shelf.answering_to("Well Song")[0].ritual.name(),
        "Fée’s Well"
    );
    assert_eq!(
        library.spells.named("Well Song").unwrap().level_for("Drd"),
        Some(2)
    );

    let rules = &library.rules;
    assert_eq!(
        (
            rules.dc.learned,
            rules.calendar.moon_days,
            rules.casting.materials[0].gp
        ),
        (4, 30, 250)
    );
    assert_eq!((rules.modifiers[0].dc, rules.tables.mishaps.len()), (-2, 1));
}

#[test]
fn its_party() {
    let party = open(&saved_library()).party;
    assert_eq!(
        (party.clock.to_string(), party.characters.len()),
        ("Day 4, 23:10:12".into(), 5)
    );
    let odile = party.find("Odile Varrow").unwrap();
    assert_eq!(
        (
            odile.harm.negative_levels,
            odile.learned.last().unwrap().as_str()
        ),
        (1, "Moonlit Curse")
    );
    assert_eq!(party.find("Ilo Tarn").unwrap().needs_clue, ["Fée’s Well"]);
    assert_eq!(
        party
            .find("Kestrin Dray")
            .unwrap()
            .thaumaturge
            .as_ref()
            .unwrap()
            .art_level,
        4
    );
}

#[test]
fn its_journal() {
    let sandbox = saved_library();
    let mut library = open(&sandbox);
    library.load_journal();
    let entries = library.journal.unwrap();
    let expected = [
        "Odile Varrow learned Moonlit Curse",
        "Ilo Tarn failed to learn Fée’s Well",
        "Moonlit Curse: backlash",
        "Cinder Brand: success",
        "Trestle by Morning: interrupted",
        "Comfrey Vigil: success",
        "A night's rest",
        "Kettle Grace ×2",
        "1 day in bed",
        "A ritual was found in the mill loft.",
        "Unsay the Name: success",
    ];
    assert_eq!(
        entries
            .iter()
            .map(|entry| journal::headline(&entry.activity))
            .collect::<Vec<_>>(),
        expected
    );
    assert!(
        entries
            .iter()
            .all(|entry| entry.status == Status::Settled && entry.settlement.is_some())
    );
    assert_eq!(entries[9].notes, "The miller saw them take it.");
    let vigil = entries[5].casting().unwrap().progress();
    assert_eq!(
        (
            vigil.seconds,
            vigil.effect,
            vigil.shares()[0].payment.harm.spell_damage
        ),
        (1800, Some(14), 3)
    );
}

#[test]
fn its_open_casting_plays_on_and_its_last_can_be_taken_back() {
    let sandbox = saved_library();
    let mut library = open(&sandbox);
    library.load_journal();
    let id = library.journal.as_ref().unwrap().last().unwrap().id.clone();
    library.resume(false);
    let [entry] = library.open.as_slice() else {
        panic!("{:?}", library.errors)
    };
    let mut casting = entry.casting().unwrap().clone();
    let progress = casting.progress();
    assert_eq!(
        (
            progress.checks,
            progress.penalty,
            progress.plan.members.len()
        ),
        (1, 2, 2)
    );
    casting
        .play(library.context(), |play| {
            play.run(&[20; 4], None, &library.party)
        })
        .unwrap();
    assert_eq!(casting.progress().outcome, Some(Outcome::Success));

    library
        .commit(Change::TakeBack { id, force: false })
        .unwrap();
    assert_eq!(
        library
            .party
            .find("Odile Varrow")
            .unwrap()
            .harm
            .negative_levels,
        0
    );
}

#[test]
fn its_second_campaign() {
    let sandbox = saved_library();
    let mut library = Library::open(
        open(&sandbox)
            .folder
            .in_campaign(Some("Salt Marsh"))
            .unwrap(),
    );
    assert_eq!((library.audit(), library.rules.dc.base), (vec![], 18));
    assert_eq!(
        library.party.find("Old Zoë").unwrap().harm.diseases,
        ["filth fever"]
    );
    assert_eq!(library.journal.unwrap().len(), 1);
}
