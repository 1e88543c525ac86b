//! What rituals do, through the command line.

use serde_json::json;

use super::*;

const PARTY: &str = r#"gp = 600

[[characters]]
name = "Ann"
level = 7
hp = 40
xp = 1000
saves = { ref = 5 }
skills = { "Knowledge (arcana)" = 60 }

[[characters]]
name = "Bram"
level = 5
hp = 38
abilities = { dex = 14 }
harm = { damage = 30 }

[[characters]]
name = "Cole"
level = 4
hp = 30
harm = { damage = 12, ability_damage = { con = 10 }, fate = "dead" }
"#;

fn table(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("party.toml", PARTY);
    sandbox.write(
        "rituals/rite.toml",
        format!("name = 'Rite'\n{}", keys.replace(';', "\n")),
    );
    sandbox
}

fn cast(sandbox: &Sandbox, flags: &str) -> Value {
    let call = format!("cast Rite --leader Ann --force --seed 5 {flags}");
    sandbox.json(&call.split_whitespace().collect::<Vec<_>>())
}

fn sheet(sandbox: &Sandbox, who: &str) -> Value {
    sandbox.json(&["party", who])[0].clone()
}

#[test]
fn the_dead_are_raised_with_a_hit_point_a_level_and_the_living_lose_nothing() {
    let sandbox = table("spell.name = 'Raise Dead'");
    cast(&sandbox, "--target Cole --target Bram --record");
    let (cole, bram) = (sheet(&sandbox, "Cole"), sheet(&sandbox, "Bram"));
    assert_eq!(
        (&cole["state"], &cole["hp_now"]),
        (&json!("well"), &json!(4))
    );
    assert_eq!(each(&cole["conditions"], "name"), ["Lost a level"]);
    assert_eq!(
        (&bram["hp_now"], &bram["conditions"]),
        (&json!(8), &json!([]))
    );
}

#[test]
fn healing_takes_off_no_more_than_was_taken_and_not_the_rituals_own_toll() {
    let sandbox = table("spell.name = 'Heal'; toll.damage = '2d6'");
    let answer = cast(
        &sandbox,
        "--target Bram --target Ann --target Cole --record",
    );
    let healed: Vec<_> = (0..3)
        .map(|at| answer["effects"][at]["healed"].as_i64())
        .collect();
    assert_eq!(healed, [Some(30), Some(0), Some(0)]);
    let toll = answer["toll"][0]["damage"].as_i64().unwrap();
    assert_eq!(sheet(&sandbox, "Ann")["hp_now"], 40 - toll);
    assert_eq!(sheet(&sandbox, "Cole")["state"], "dead");
}

#[test]
fn damage_is_rolled_once_and_each_saves_with_natural_ones_and_twenties() {
    let sandbox = table(
        "spell.name = 'Fireball'; backlash.outcomes = [{ damage = '4d6', save = 'ref half', weariness = 'fatigued' }]; printed_dc = 99",
    );
    let effects = cast(&sandbox, "--helper Bram --saves 1,20")["effects"].clone();
    assert_eq!(
        effects[0]["save"],
        json!({ "d20": 1, "total": 6, "dc": 14, "passed": false })
    );
    assert_eq!(effects[1]["save"]["total"], 22);
    assert_eq!(
        effects[1]["damage"],
        effects[0]["damage"].as_i64().unwrap() / 2
    );
    assert_eq!(
        (&effects[0]["weariness"], &effects[1]["weariness"]),
        (&json!("fatigued"), &Value::Null)
    );
}

#[test]
fn record_writes_all_that_enter_does() {
    let sandbox = table(
        "spell.name = 'Fireball'; printed_dc = 99; casting.materials_gp = 500; toll = { xp = 400, disease = 'shakes' }; backlash.outcomes = [{ damage = '3' }]",
    );
    cast(&sandbox, "--record");
    let party = open(&sandbox).party;
    let ann = party.named("Ann").unwrap();
    assert_eq!(
        (party.gp, ann.xp, ann.harm.damage, ann.harm.courses.len()),
        (Some(100), Some(600), 3, 1)
    );
    assert!(each(&cast(&sandbox, "")["warnings"], "code").contains(&"short-of-gold"));
}

#[test]
fn a_spell_with_no_numbers_leaves_its_name_until_the_clock_ends_it() {
    let sandbox = table("spell.name = 'Mage Armor'");
    cast(&sandbox, "--target Bram --record");
    let condition = &sheet(&sandbox, "Bram")["conditions"][0];
    assert_eq!(
        (&condition["name"], &condition["ends"]),
        (&json!("Mage Armor"), &json!("Day 1, 10:10"))
    );
    sandbox.json(&["learn", "Rite", "--leader", "Ann", "--record"]);
    assert_eq!(sheet(&sandbox, "Bram")["conditions"], json!([]));
}

#[test]
fn a_slip_in_a_targets_name_is_refused_and_a_stranger_is_not() {
    let sandbox = table("spell.name = 'Cure Light Wounds'; toll.weariness = 'fatigued'");
    assert_eq!(
        sandbox
            .run(&["cast", "Rite", "--leader", "Ann", "--target", "Bramm"])
            .code,
        Some(2)
    );
    let ran = sandbox.run(&[
        "cast",
        "Rite",
        "--leader",
        "Ann",
        "--target",
        "the miller",
        "--target",
        "12 soldiers",
        "--force",
    ]);
    assert_has(&ran.out, "The miller");
    assert_has(&ran.out, "12 soldiers");
}

#[test]
fn lost_con_alone_leaves_a_hit_point_a_level() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "party.toml",
        "[[characters]]\nname = 'Dee'\nlevel = 7\nhp = 18\nharm.ability_damage.con = 7\n",
    );
    assert_eq!(sheet(&sandbox, "Dee")["hp_now"], 7);
}

#[test]
fn the_catalogue_and_the_stat_block_work_the_dice_out() {
    let sandbox = table("spell.name = 'Fireball'; spell.level = 5; effects.area = 1");
    let does = |spell: &str, level: &str| {
        sandbox.json(&["spells", spell, "--caster-level", level])[0]["does"].clone()
    };
    assert_eq!(does("cure serious wounds", "6"), json!({ "heal": "3d8+6" }));
    assert_eq!(does("heal", "11")["heal"], "110");
    let all = sandbox.json(&["spells"]);
    assert!(
        all.as_array()
            .unwrap()
            .iter()
            .filter(|spell| !spell["does"].is_null())
            .count()
            > 150
    );
    let shown = sandbox.run(&["show", "Rite"]).out;
    assert_has(&shown, "10d6 fire, Reflex DC 17 half");
    assert_has(&shown, "40-ft. radius spread");
    assert_lacks(
        &table("spell.name = 'Knock'").run(&["show", "Rite"]).out,
        ", none",
    );
}

#[test]
fn a_bad_consequence_is_refused_with_its_place_and_an_example() {
    for (keys, example) in [
        ("success.heal = '3d'", "3d8+5"),
        ("success.damge = '3d6'", "damage = \"3d6\""),
        ("success.save = 'dex'", "ref half"),
    ] {
        let ran = table(&format!("spell.name = 'Knock';{keys}")).run(&["show", "Rite"]);
        assert_eq!(ran.code, Some(1));
        assert_has(&ran.err, "rite.toml:3:");
        assert_has(&ran.err, example);
    }
}

#[test]
fn the_command_tells_what_the_sheet_takes_and_no_more() {
    let sandbox = table("spell.name = 'Heal'; toll.weariness = 'fatigued'");
    sandbox.write("party.toml", PARTY.replace("damage = 30", "damage = 3"));
    let out = sandbox
        .run(&[
            "cast", "Rite", "--leader", "Ann", "--target", "Bram", "--force",
        ])
        .out;
    let line = out.lines().find(|line| line.contains("regains")).unwrap();
    assert!(
        line.contains("regains 3 hit points") && !line.contains("blind"),
        "{out}"
    );
    assert!(
        !sandbox
            .run(&["show", "Unsay the Name"])
            .out
            .contains("costs for")
    );
}

#[test]
fn a_users_spell_keeps_each_fact_that_it_does_not_give() {
    let healed = |spell: &str| {
        let sandbox = table("spell.name = 'Cure Light Wounds'; toll.weariness = 'fatigued'");
        sandbox.write(
            "spells/list.toml",
            format!("[[spells]]\nname = 'Cure Light Wounds'\nlevel = 1\n{spell}"),
        );
        cast(&sandbox, "--target Bram")["effects"][0]["healed"]
            .as_i64()
            .unwrap_or(0)
    };
    assert!(healed("school = 'Necromancy'") >= 3);
    assert_eq!(healed("does = {}"), 0);
}
