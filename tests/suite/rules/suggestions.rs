//! The ways that `t` and `ritual tune` suggest.

use proptest::sample::select;
use ritual_workbench::library::builtin;
use ritual_workbench::rules::advice::{starting, suggestions};
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::{SpellFacts, System};
use ritual_workbench::rules::party::circle::Lineup;
use ritual_workbench::rules::party::standing::Standing;
use ritual_workbench::rules::pricing::Price;
use ritual_workbench::rules::systems::assessment::Assessment;

use super::world::{SPELLS, World, codes, lineup};
use crate::rules::random::for_all;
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
        assert!((1..=4).contains(&found.ways.len()), "{}", spell.name);
        for way in found.ways {
            assert_eq!(way.design.effects, ritual.design.effects);
            assert!(way.design.casting.materials_gp >= ritual.design.casting.materials_gp);
            let tuned = Ritual::resolve(way.design, &SPELLS).unwrap();
            let circle = way.lineup.gather(&tuned, &world.party).unwrap();
            let assessed = Assessment::at(
                &tuned,
                &circle,
                world.party.clock.plus(way.wait),
                world.context(),
            );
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
            assert!(
                grave.is_empty() || !found.unaffordable.is_empty(),
                "{}: {grave:?}",
                spell.name
            );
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
        "The materials cost 5,000 gp, and the purse has 400 gp. "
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
        let crowd = (option["helpers"].as_u64().unwrap() as usize
            - option["circle"].as_array().unwrap().len())
        .to_string();
        call.extend(["--crowd", &crowd]);
        let shown = sandbox.json(&call);
        assert_eq!(
            (&shown["dc"], &alone["dc"], &shown["odds"]["success"]),
            (&option["dc"], &option["dc"], &option["success"])
        );
    }
}

#[test]
fn advice_cannot_be_beaten_by_hand() {
    let world = World {
        party: builtin::sample_party(),
        ..World::default()
    };
    let context = world.context();
    let systems = select(vec![
        System::Ritual,
        System::Mundane,
        System::Incantation,
        System::Occult,
    ]);
    for_all(
        16,
        (
            0..SPELLS.all().len(),
            0..world.party.characters.len(),
            systems,
        ),
        |(spell, leader, system)| {
            let spell = &SPELLS.all()[spell];
            let ritual = Ritual::resolve(
                starting::design(
                    SpellFacts::of(spell, spell.usual_level()),
                    system,
                    &world.party,
                    context,
                ),
                &SPELLS,
            )
            .unwrap();
            let led = Lineup {
                standing: Some(Standing::Mastered),
                ..lineup(&[&world.party.characters[leader].name])
            };
            let suitable =
                ritual_workbench::rules::advice::suits::suitable_skills(&ritual, context);
            for way in suggestions::suggest(&ritual, &led, &world.party, context).ways {
                // Less of any cost can only lower the odds, so what is left to try is another skill in the same circle.
                let own = Ritual::resolve(way.design.clone(), &SPELLS).unwrap();
                let circle = way.lineup.gather(&own, &world.party).unwrap();
                let trained = suitable.iter().filter(|skill| {
                    circle
                        .sheets()
                        .any(|sheet| sheet.listed_skill(skill).is_some())
                });
                for (skill, at) in trained.flat_map(|skill| {
                    (0..way.design.casting.skills.len()).map(move |at| (skill, at))
                }) {
                    let mut moved = own.clone();
                    moved.design.casting.skills[at].rename(skill);
                    let by_hand = Price::of(&moved, &circle, context).odds().unwrap().success;
                    let is_twice = way
                        .design
                        .casting
                        .skills
                        .iter()
                        .any(|need| need.name == *skill);
                    assert!(
                        is_twice || by_hand <= way.success + 1e-9,
                        "{} {system} with {skill}: {by_hand} beats {way:?}",
                        spell.name
                    );
                }
            }
        },
    );
}
