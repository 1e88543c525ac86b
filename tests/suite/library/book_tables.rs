//! Incantations and occult rituals that are priced by their books' tables, and conversion between systems.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn show(system: &str, spell: &str, rest: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write(
        "rituals/x.toml",
        format!(
            "name = 'X'\nsystem = '{system}'\npriced_by = 'tables'\nspell = {{ {spell} }}\n{rest}"
        ),
    );
    sandbox.json(&["show", "X"])
}

#[test]
fn the_books_own_examples() {
    assert_eq!(
        show(
            "incantation",
            "level = 6, school = 'Conjuration', also_schools = ['Evocation']",
            ""
        )["dc"],
        41
    );
    for (level, rest, dc) in [
        (4, "toll.damage = '4d6'", 30),
        (4, "toll.damage = '2d6'\ncasting.focus_gp = 5000", 30),
        (
            5,
            "toll.damage = '4d6'\ncasting = { materials_gp = 500, focus_gp = 5000 }",
            29,
        ),
    ] {
        assert_eq!(
            show("occult", &format!("level = {level}"), rest)["dc"],
            dc,
            "{rest}"
        );
    }
}

#[test]
fn each_line_of_the_tables() {
    // A level 6 abjuration starts at 32 as an incantation and at 34 as an occult ritual, at close range for minutes.
    let lines = [
        (
            "casting.skills = [{ name = 'Heal', successes = 3 }, { name = 'Survival', successes = 2 }, { name = 'Spellcraft' }]",
            -2,
            0,
        ),
        ("casting.hour_per_check = true", -1, 0),
        ("limitations.timing = 'very-rare'", -8, -8),
        (
            "limitations = { helpless_target = true, limited_target = 'kin' }",
            -5,
            -5,
        ),
        ("effects.multiple_targets = true", 0, 0),
        ("effects.range = 'long'", 4, 4),
        ("effects.area = 3", 9, 6),
        ("effects.area = -2", -6, -4),
        ("effects.duration = 'permanent'", 20, 6),
        ("effects.duration = 'rounds'", -2, -2),
        ("casting.materials_gp = 25000", -4, -4),
        ("casting.materials_gp = 15000", -2, -2),
        ("casting.focus_gp = 25000", -2, -2),
        ("toll.xp = 299", -2, 0),
        ("toll.xp = 5000", -10, 0),
        ("casting.min_helpers = 10", -2, 0),
        ("casting.min_helpers = 11", -6, 0),
        ("casting.min_helpers = 101", -10, 0),
        (
            "toll = { damage = '5d6', weariness = 'exhausted', negative_levels = 1, fate = 'dying', disease = 'ague' }",
            -13,
            -13,
        ),
        ("toll.permanent_negative_levels = 2", -4, -8),
        ("toll.curse = 'Cannot speak'", 0, -4),
        (
            "toll = { weariness = 'fatigued', ability_damage = 4, fate = 'dead', leader_only = false }",
            0,
            0,
        ),
        ("toll = { damage = '2d6', leader_only = false }", -2, -2),
        (
            "toll = { damage = '2d6', leader_only = false }\ncasting.max_helpers = 0",
            -1,
            -1,
        ),
        (
            "toll = { damage = '2d6', helpers = { weariness = 'fatigued' } }",
            -1,
            -1,
        ),
    ];
    for (rest, incantation, occult) in lines {
        let dc = |system| show(system, "level = 6, school = 'Abjuration'", rest)["dc"].clone();
        assert_eq!(
            (dc("incantation"), dc("occult")),
            (json!(32 + incantation), json!(34 + occult)),
            "{rest}"
        );
    }
}

#[test]
fn an_incantation_steps_from_its_school_and_an_occult_ritual_from_its_spell() {
    // Raise Dead is a level 5 conjuration, at touch and instantaneous.
    assert_eq!(
        show("incantation", "name = 'Raise Dead'", "")["dc"],
        30 - 2 - 2
    );
    assert_eq!(show("occult", "name = 'Raise Dead'", "")["dc"], 33);
    assert_eq!(
        show(
            "incantation",
            "level = 6, school = 'Necromancy', duration = 'hours'",
            ""
        )["dc"],
        34 - 4 - 2
    );
}

#[test]
fn a_printed_dc_wins_and_house_rules_move_only_the_tables() {
    let sandbox = Sandbox::new();
    let printed = "name = 'X'\nsystem = 'occult'\ncasting.skills = [{ name = 'Heal', successes = 4, dc = 21 }]\n";
    sandbox.write("rituals/x.toml", printed);
    sandbox.write("house-rules.toml", "[occult]\nbase = 20\n");
    let shown = sandbox.json(&["show", "X"]);
    assert_eq!(
        (&shown["dc"], &shown["tables_dc"]),
        (&json!(21), &json!(24))
    );
    sandbox.write("rituals/x.toml", format!("priced_by = 'tables'\n{printed}"));
    assert!(
        sandbox
            .run(&["show", "X"])
            .err
            .contains("the tables give the DC")
    );
}

#[test]
fn every_starter_converts_to_every_system_at_the_dc_and_odds_that_were_said() {
    let sandbox = Sandbox::new();
    for row in sandbox
        .json(&["list"])
        .as_array()
        .unwrap()
        .iter()
        .step_by(crate::sandbox::rounds(6, 1))
    {
        let name = row["name"].as_str().unwrap();
        for system in [
            "ritual",
            "mundane",
            "weaving",
            "channeled",
            "incantation",
            "occult",
        ] {
            let converted = sandbox.json(&["convert", name, "--to", system, "--bonus", "18"]);
            let file = sandbox.write("converted.toml", converted["text"].as_str().unwrap());
            let shown = sandbox.json(&["show", file.to_str().unwrap(), "--bonus", "18"]);
            assert_eq!(
                (&shown["system"], &shown["dc"], &shown["odds"]["success"]),
                (
                    &json!(system),
                    &converted["dc_after"],
                    &converted["odds_after"]
                ),
                "{name}"
            );
        }
    }
}

#[test]
fn a_conversion_names_only_what_it_drops_and_a_diff_blames_the_system() {
    let sandbox = Sandbox::new();
    let converted = sandbox.json(&["convert", "Ink Mirror", "--to", "occult"]);
    assert_eq!(
        (&converted["lost"], &converted["odds_after"]),
        (
            &json!(["The extra skills to learn it with are dropped."]),
            &Value::Null
        )
    );
    assert!(
        sandbox.json(&["convert", "Ink Mirror", "--to", "weaving"])["lost"]
            .as_array()
            .unwrap()
            .contains(&json!("The skills are dropped."))
    );
    let file = sandbox.write("converted.toml", converted["text"].as_str().unwrap());
    let diff = sandbox
        .run(&["diff", "Ink Mirror", file.to_str().unwrap()])
        .out;
    let (priced, others) = diff
        .split_once("ther differences")
        .or(diff.split_once("OTHER DIFFERENCES"))
        .unwrap();
    assert!(
        priced.contains("System: ritual → occult")
            && !priced.contains("alone")
            && !others.contains("leader_only"),
        "{diff}"
    );
}

#[test]
fn what_the_books_advise_against_is_a_warning() {
    for (system, spell, rest) in [
        (
            "occult",
            "level = 3",
            "casting.skills = [{ name = 'Heal' }, { name = 'Swim', successes = 2 }]",
        ),
        ("occult", "level = 4", ""),
        (
            "incantation",
            "level = 6",
            "casting.min_helpers = 200\ntoll.xp = 300",
        ),
    ] {
        let shown = show(system, spell, rest);
        assert_eq!(
            (&shown["problems"], &shown["warnings"][0]["code"]),
            (&json!([]), &json!("against-the-book")),
            "{rest}"
        );
    }
}
