//! The ways that `t` and `ritual tune` suggest.

use ritual_workbench::library::builtin;
use ritual_workbench::rules::advice::{starting, suggestions};
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::{SpellFacts, System};
use ritual_workbench::rules::party::standing::Standing;
use ritual_workbench::rules::systems::assessment::Assessment;

use super::world::{SPELLS, World, codes, lineup};
use crate::sandbox::{Sandbox, rounds};

#[test]
fn every_way_for_every_spell_can_be_cast_today_at_the_odds_that_it_gives() {
    let world = World {
        party: builtin::sample_party(),
        ..World::default()
    };
    let mut led = lineup(&["Odile Varrow"]);
    led.standing = Some(Standing::Mastered);
    for spell in SPELLS.all().iter().step_by(rounds(23, 1)) {
        let design = starting::design(
            SpellFacts::of(spell, spell.usual_level()),
            System::Ritual,
            &world.party,
            world.context(),
        );
        let ritual = Ritual::resolve(design, &SPELLS).unwrap();
        let found = suggestions::suggest(&ritual, &led, &world.party, world.context());
        assert!((1..=3).contains(&found.ways.len()), "{}", spell.name);
        for way in found.ways {
            assert_eq!(
                (&way.design.effects, &way.design.limitations),
                (&ritual.design.effects, &ritual.design.limitations)
            );
            assert!(
                way.design.casting.materials_gp >= ritual.design.casting.materials_gp
                    || !found.unaffordable.is_empty()
            );
            let tuned = Ritual::resolve(way.design, &SPELLS).unwrap();
            let circle = way.lineup.gather(&tuned, &world.party).unwrap();
            let assessed = Assessment::at(&tuned, &circle, world.party.clock, world.context());
            assert_eq!(
                (
                    assessed.price.ledger().total(),
                    assessed.price.chance_at_risk()
                ),
                (way.dc, Some(way.success)),
                "{}",
                spell.name
            );
            let grave: Vec<_> = codes(&assessed.rule_notes)
                .into_iter()
                .filter(|code| *code != "untrained")
                .collect();
            assert_eq!(grave, [""; 0], "{}", spell.name);
        }
    }
}

#[test]
fn the_command_gives_files_that_show_prices_the_same_and_says_what_the_purse_lacks() {
    let sandbox = Sandbox::new();
    let sheet = |name: &str| {
        format!(
            "[[characters]]\nname = '{name}'\nlevel = 9\nhp = 60\nskills = {{ 'Knowledge (religion)' = 14 }}\n"
        )
    };
    sandbox.write(
        "party.toml",
        format!(
            "gp = 400\n{}{}{}",
            sheet("Aldric Thorne"),
            sheet("Ilyra"),
            sheet("Thokk")
        ),
    );
    let answer = sandbox.json(&["tune", "Raise Dead", "--leader", "Aldric"]);
    assert_eq!(
        answer["message"],
        "The materials cost 5,000 gp, and the purse has 400 gp. These ways go without them."
    );
    for option in answer["options"].as_array().unwrap() {
        let file = sandbox.write("way.toml", option["text"].as_str().unwrap());
        let mut call = vec![
            "show",
            file.to_str().unwrap(),
            "--leader",
            "Thorne",
            "--standing",
            "mastered",
        ];
        let alone = sandbox.json(&call[..2]);
        for helper in option["circle"].as_array().unwrap() {
            call.extend(["--helper", helper.as_str().unwrap()]);
        }
        let shown = sandbox.json(&call);
        assert_eq!(
            (&shown["dc"], &alone["dc"], &shown["odds"]["success"]),
            (&option["dc"], &option["dc"], &option["success"])
        );
    }
}
