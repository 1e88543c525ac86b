//! Libraries that released binaries played, with their drafts and those binaries' answers. Never edit them.
//!
//! tests/format-1-played is from 7aa6100, and has finished and open castings of each system.
//! tests/format-2-played is from 32fcb38, and has solo play, consequences and an open casting.
//! tests/format-3-played is from 70c0af9, and has a season, an enemy's ritual, conditions and a book.

use ritual_workbench::library::state_dir::StateDir;
use ritual_workbench::rules::casting::Outcome;

use super::*;

const FIRST: &str = "format-1-played";
const SECOND: &str = "format-2-played";
const THIRD: &str = "format-3-played";

fn released(release: &str) -> Sandbox {
    Sandbox::copy_of(&format!("{release}/library"))
}

fn fixture(release: &str, sandbox: &Sandbox, file: &str) -> String {
    let text = fs::read_to_string(repository().join("tests").join(release).join(file)).unwrap();
    let library = sandbox.library().to_string_lossy().replace('\\', "\\\\");
    text.replace("LIBRARY", &library)
}

fn state_of(release: &str, sandbox: &Sandbox) -> StateDir {
    let folder = StateDir::new(&sandbox.state(), &sandbox.library())
        .path()
        .to_owned();
    fs::create_dir_all(&folder).unwrap();
    let kept = repository().join("tests").join(release).join("state");
    for file in ["draft-0.json", "settings.json"]
        .into_iter()
        .filter(|file| kept.join(file).exists())
    {
        fs::write(
            folder.join(file),
            fixture(release, sandbox, &format!("state/{file}")),
        )
        .unwrap();
    }
    StateDir::new(&sandbox.state(), &sandbox.library())
}

/// Keys may be added, and so may starters and their rows. Words from the built-in tables may change.
fn assert_still_says(now: &Value, then: &Value, place: &str) {
    match then {
        Value::Object(_) if then["origin"] == "workbench" => assert_eq!(now["origin"], "workbench"),
        Value::Object(keys) => {
            for (key, value) in keys.iter().filter(|(key, _)| {
                *key != "surprise"
                    && !(place.starts_with("journal") && *key == "text")
&& !(place.starts_with("recap") && *key == "last")
// Shaken now lowers saves wherever it came from.
&& !(place.starts_with("party") && *key == "saves")
                    && !([".does", ".before", ".after"]
                        .iter()
                        .any(|end| place.ends_with(end) || (place.starts_with("diff") && place.contains(end)))
                        && ["text", "removes", "checks", "saves"].contains(&key.as_str()))
            }) {
                assert_still_says(&now[key], value, &format!("{place}.{key}"));
            }
        }
        Value::Array(items) if !items.is_empty() && items[0].get("path").is_some() => {
            for item in items {
                let same = now
                    .as_array()
                    .unwrap()
                    .iter()
                    .find(|own| own["name"] == item["name"]);
                assert_still_says(same.unwrap(), item, place);
            }
        }
        // A later release may have more to warn of.
        Value::Array(items) if place.ends_with(".warnings") => {
            for item in items {
                assert!(now.as_array().unwrap().contains(item), "{place}: {item}");
            }
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{place}");
            for (at, item) in items.iter().enumerate() {
                assert_still_says(&now[at], item, &format!("{place}[{at}]"));
            }
        }
        // It is a sentence for people to read, and may be put in other words.
        Value::String(_) if place == "watch --json.next" => assert!(now.is_string()),
        Value::String(words) => assert_eq!(
            *now,
            // A condition that a hidden casting left is no longer shown to the players.
            words.replace("key ability", "casting ability").replace(
                "Heroic, Charmed",
                if place.starts_with("watch") {
                    "Heroic"
                } else {
                    "Heroic, Charmed"
                }
            ),
            "{place}"
        ),
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn every_command_answers_as_it_did() {
    for release in crate::sandbox::rounds(&[THIRD][..], &[FIRST, SECOND, THIRD]) {
        assert_answers_as_before(release);
    }
}

fn assert_answers_as_before(release: &str) {
    let sandbox = released(release);
    // The changelog's upgrade step.
    let mut library = open(&sandbox);
    let edit = Box::new(Edit::of(&library.rules, |rules| {
        rules.toll.con_when_exhausted = 0
    }));
    library
        .commit(Change::HouseRules {
            edit,
            on_clash: OnClash::Ask,
        })
        .unwrap();
    for line in fixture(release, &sandbox, "answers.jsonl").lines() {
        let then: Value = serde_json::from_str(line).unwrap();
        let args = then["args"].as_array().unwrap().iter();
        let mut args: Vec<&str> = args.map(|arg| arg.as_str().unwrap()).collect();
        args.push("--json");
        let ran = sandbox.run(&args);
        assert_eq!(ran.code.map(i64::from), then["status"].as_i64(), "{args:?}");
        let now = serde_json::from_str(&ran.out).unwrap();
        assert_still_says(&now, &then["answer"], &args.join(" "));
    }
}

#[test]
fn its_open_castings_stand_where_they_stood_and_play_on() {
    let sandbox = released(FIRST);
    let mut library = open(&sandbox);
    library.resume(false);
    assert_eq!(library.audit(), []);
    let mut stood = Vec::new();
    for entry in library.open.clone() {
        let mut casting = entry.casting().unwrap().clone();
        let now = casting.progress();
        stood.push((
            casting.design.name.clone(),
            now.checks,
            now.seconds,
            now.is_mid_minute(),
        ));
        casting
            .play(library.context(), |play| {
                play.run(&[20; 9], None, &library.party)
            })
            .unwrap();
        assert_eq!(casting.progress().outcome, Some(Outcome::Success));
    }
    let expected = [
        ("Ink Mirror".to_owned(), 1, 600, false),
        ("Cinder Brand".to_owned(), 1, 6, false),
        ("Trestle by Morning".to_owned(), 1, 3600, false),
        ("Comfrey Vigil".to_owned(), 2, 660, false),
    ];
    assert_eq!(stood, expected);
}

#[test]
fn its_unsaved_designs_and_settings_come_back() {
    let sandbox = released(FIRST);
    let mut state = state_of(FIRST, &sandbox);
    let drafts = state.drafts();
    let found: Vec<_> = drafts
        .iter()
        .map(|draft| {
            (
                draft.copy.design.name.as_str(),
                draft.source.clone(),
                draft.copy.design.spell.level,
            )
        })
        .collect();
    let file = DesignSource::File(sandbox.library().join("rituals/moonlit-curse.toml"));
    let expected = [
        ("Moonlit Curse", file, Some(5)),
        ("Empty Chair", DesignSource::Starter, Some(4)),
        ("Knock", DesignSource::New, Some(3)),
    ];
    assert_eq!(found, expected);
    assert!(state.settings().circles["/cinderbrand"].leads(&"Kestrin Dray".into()));
}

#[test]
fn the_second_releases_journal_replays_and_can_be_taken_back_to_its_start() {
    let sandbox = released(SECOND);
    let mut library = open(&sandbox);
    library.resume(false);
    assert_eq!(library.audit(), []);
    assert_eq!(library.open[0].casting().unwrap().progress().checks, 1);
    assert_eq!(
        state_of(SECOND, &sandbox).drafts()[0].copy.design.name,
        "Knock"
    );

    let journal = library.journal.clone().unwrap();
    let leash = journal
        .iter()
        .filter_map(|entry| entry.casting())
        .find(|casting| casting.design.name == "Leash")
        .unwrap();
    // That release gave Dominate Person no save, and its journal must go on saying so.
    assert!(
        leash
            .progress()
            .consequence_rolls
            .unwrap()
            .impact(0)
            .condition
            .is_some()
    );

    let mut ids: Vec<String> = journal.iter().map(|entry| entry.id.clone()).collect();
    ids.sort();
    for id in ids.into_iter().rev() {
        library
            .commit(Change::TakeBack { id, force: true })
            .unwrap();
    }
    assert!(library.party.needs.is_empty() && library.party.threads.is_empty());
    for sheet in &library.party.characters {
        assert_eq!(
            (&sheet.harm, sheet.conditions.len()),
            (&Default::default(), 0),
            "{}",
            sheet.name
        );
    }
}

#[test]
fn the_third_releases_season_enemy_conditions_book_and_draft_open_whole() {
    let sandbox = released(THIRD);
    let mut library = open(&sandbox);
    library.resume(false);
    assert_eq!(library.audit(), []);
    let enemys = library.open[0].casting().unwrap();
    assert_eq!(
        (enemys.enemy.as_deref(), enemys.progress().checks),
        (Some("the cult"), 1)
    );
    assert_eq!(
        state_of(THIRD, &sandbox).drafts()[0]
            .copy
            .design
            .spell
            .level,
        Some(3)
    );
    let book = sandbox.run(&["export", "--book", "hedge-rites", "--format", "markdown"]);
    assert_has(&book.out, "Keep the Door");
    for campaign in [None, Some("Fen")] {
        let mut library = Library::open(library.folder.in_campaign(campaign).unwrap());
        assert_eq!(library.party.story.season.is_some(), campaign.is_some());
        library.load_journal();
        let journal = library.journal.clone().unwrap();
        let mut ids: Vec<String> = journal.iter().map(|entry| entry.id.clone()).collect();
        ids.sort();
        for id in ids.into_iter().rev() {
            library
                .commit(Change::TakeBack { id, force: false })
                .unwrap();
        }
        for sheet in &library.party.characters {
            assert_eq!(
                (&sheet.harm, sheet.conditions.len()),
                (&Default::default(), 0)
            );
        }
        assert_eq!(library.party.story.season, None);
    }
}
