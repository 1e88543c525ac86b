//! tests/format-1-played was written by the binary at 7aa6100: a library with finished and open
//! castings of each system, unsaved designs, and that binary's answers. Never edit it.

use ritual_workbench::library::state_dir::StateDir;
use ritual_workbench::rules::casting::Outcome;

use super::*;

fn released() -> Sandbox {
    Sandbox::copy_of("format-1-played/library")
}

fn fixture(sandbox: &Sandbox, file: &str) -> String {
    let text = fs::read_to_string(repository().join("tests/format-1-played").join(file)).unwrap();
    text.replace("LIBRARY", &sandbox.library().to_string_lossy())
}

/// Keys may be added, and so may starters and their rows. Words from the built-in tables may change.
fn assert_still_says(now: &Value, then: &Value, place: &str) {
    match then {
        Value::Object(_) if then["origin"] == "workbench" => assert_eq!(now["origin"], "workbench"),
        Value::Object(keys) => {
            for (key, value) in keys.iter().filter(|(key, _)| *key != "surprise") {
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
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{place}");
            for (at, item) in items.iter().enumerate() {
                assert_still_says(&now[at], item, &format!("{place}[{at}]"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn every_command_answers_as_it_did() {
    let sandbox = released();
    for line in fixture(&sandbox, "answers.jsonl").lines() {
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
    let sandbox = released();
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
    let sandbox = released();
    let folder = StateDir::new(&sandbox.state(), &sandbox.library())
        .path()
        .to_owned();
    fs::create_dir_all(&folder).unwrap();
    for file in ["draft-0.json", "settings.json"] {
        fs::write(
            folder.join(file),
            fixture(&sandbox, &format!("state/{file}")),
        )
        .unwrap();
    }
    let mut state = StateDir::new(&sandbox.state(), &sandbox.library());
    let drafts = state.drafts();
    let found: Vec<_> = drafts
        .iter()
        .map(|draft| {
            (
                draft.copy.design.name.as_str(),
                draft.home.clone(),
                draft.copy.design.spell.level,
            )
        })
        .collect();
    let file = Home::File(sandbox.library().join("rituals/moonlit-curse.toml"));
    let expected = [
        ("Moonlit Curse", file, Some(5)),
        ("Empty Chair", Home::Starter, Some(4)),
        ("Knock", Home::New, Some(3)),
    ];
    assert_eq!(found, expected);
    assert!(state.settings().circles["/cinderbrand"].leads("Kestrin Dray"));
}
