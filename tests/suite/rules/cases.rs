//! The worked examples in `tests/cases`, and other answers of the real program.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Whether `answer` has at least the values in `expected`, whose odds are rounded to 7 places.
fn agrees(expected: &Value, answer: &Value) -> bool {
    match (expected, answer) {
        (Value::Object(expected), _) => expected
            .iter()
            .all(|(key, value)| agrees(value, &answer[key])),
        (Value::Array(expected), Value::Array(answer)) => {
            expected.len() == answer.len() && expected.iter().zip(answer).all(|(a, b)| agrees(a, b))
        }
        (Value::Number(a), Value::Number(b)) => {
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-7
        }
        _ => expected == answer,
    }
}

#[test]
fn every_worked_example_comes_out_as_written() {
    let sandbox = Sandbox::copy_of("cases");
    let file: Value = toml::from_str(&sandbox.read("cases.toml")).unwrap();
    let cases = file["case"].as_array().unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let args: Vec<&str> = case["args"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str)
            .collect();
        let mut answer = sandbox.json(&args);
        let problems = answer["problems"].as_array().unwrap();
        let mut codes: Vec<&str> = problems
            .iter()
            .filter_map(|found| found["code"].as_str())
            .collect();
        codes.sort_unstable();
        answer["problems"] = json!(codes);
        assert!(
            agrees(&case["expect"], &answer),
            "{}\n{}\n{answer}",
            case["why"],
            case["expect"]
        );
    }
}

#[test]
fn a_helper_who_pays_nothing_is_still_in_the_toll() {
    let sandbox = Sandbox::copy_of("cases");
    let text = "name = 'Alone'\nprinted_dc = 5\nspell.level = 1\ntoll = { ability_damage = 2, leader_only = true }";
    sandbox.write("rituals/alone.toml", text);
    let answer = sandbox.json(&[
        "cast", "Alone", "--leader", "Ysolde", "--helper", "Bram", "--seed", "1",
    ]);
    let toll =
        json!([{ "who": "Ysolde", "ability_damage": 2 }, { "who": "Bram", "ability_damage": 0 }]);
    assert!(agrees(&toll, &answer["toll"]), "{answer}");
}

#[test]
fn an_interruption_yields_to_an_ending_on_the_same_check() {
    let sandbox = Sandbox::copy_of("cases");
    for (rolls, outcome) in [("1,1", "backlash"), ("20,1", "interrupted")] {
        let args = [
            "cast",
            "Moonlit Curse",
            "--bonus",
            "0",
            "--rolls",
            rolls,
            "--interrupt-after",
            "2",
        ];
        assert_eq!(sandbox.json(&args)["outcome"], outcome);
    }
}

#[test]
fn an_interruption_loses_a_channeled_ritual_that_has_no_checks() {
    let args = [
        "cast",
        "Long Armor",
        "--leader",
        "Aelwen",
        "--interrupt-after",
        "1",
    ];
    let answer = Sandbox::copy_of("cases").json(&args);
    assert!(
        agrees(
            &json!({ "outcome": "lost", "toll": [{ "spell_damage": 1 }] }),
            &answer
        ),
        "{answer}"
    );
}

#[test]
fn a_problem_stops_a_roll_unless_it_is_forced() {
    let sandbox = Sandbox::copy_of("cases");
    let calls: [&[&str]; 3] = [
        &["cast", "Bare Fireball", "--bonus", "5"],
        &["learn", "Moonlit Curse", "--leader", "Ysolde"],
        &["master", "Moonlit Curse", "--leader", "Bram"],
    ];
    for args in calls {
        let refused = sandbox.run(args);
        assert_eq!(
            (refused.code, refused.out.as_str()),
            (Some(1), ""),
            "{args:?}"
        );
        assert_eq!(
            sandbox.run(&[args, &["--force"]].concat()).code,
            Some(0),
            "{args:?}"
        );
    }
}

#[test]
fn the_seed_that_a_casting_reports_replays_it() {
    let sandbox = Sandbox::copy_of("cases");
    let args = ["cast", "Moonlit Curse", "--leader", "Bram"];
    let first = sandbox.json(&args);
    assert_eq!(
        sandbox.json(&[&args[..], &["--seed", &first["seed"].to_string()]].concat()),
        first
    );
}

#[test]
fn study_answers_with_its_check() {
    let args = [
        "master",
        "Solstice Return",
        "--leader",
        "Ysolde",
        "--rolls",
        "11",
    ];
    let answer = Sandbox::copy_of("cases").json(&args);
    let expected = json!({ "dc": 25, "skill": "Knowledge (arcana)", "total": 25, "passed": true });
    assert!(agrees(&expected, &answer), "{answer}");
}

#[test]
fn the_tuner_says_whom_its_toll_endangers() {
    let caps = ["--max-gp", "0", "--max-helpers", "0", "--max-timing", "any"];
    let args = [
        &["tune", "Bare Fireball", "--leader", "Tam", "--odds", "90"],
        &caps[..],
    ]
    .concat();
    let answer = Sandbox::copy_of("cases").json(&args);
    assert!(
        answer["options"][0]["warning"]
            .as_str()
            .unwrap()
            .contains("drop Tam"),
        "{answer}"
    );
}
