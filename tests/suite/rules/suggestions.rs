//! The ways that `t` and `ritual tune` suggest.

use proptest::sample::select;
use ritual_workbench::library::builtin;
use ritual_workbench::rules::advice::way::Way;
use ritual_workbench::rules::advice::{starting, suggestions, suits};
use ritual_workbench::rules::core::identity::Identified;
use ritual_workbench::rules::design::Design;
use ritual_workbench::rules::design::SkillNeed;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::{SpellFacts, System};
use ritual_workbench::rules::party::Party;
use ritual_workbench::rules::party::lineup::Lineup;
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
        "The materials cost 5,000 gp, and the purse has 400 gp."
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

/// Less of any cost can only lower the odds. What is left to try is another skill, a check moved between skills, or another helper.
fn at_no_cost(way: &Way, suitable: &[String], party: &Party) -> Vec<(Design, Lineup)> {
    let (skills, mut steps) = (&way.design.casting.skills, Vec::new());
    let mut step = |change: &dyn Fn(&mut Vec<SkillNeed>, &mut Lineup)| {
        let (mut design, mut lineup) = (way.design.clone(), way.lineup.clone());
        change(&mut design.casting.skills, &mut lineup);
        steps.push((design, lineup));
    };
    for at in 0..skills.len() {
        for skill in suitable
            .iter()
            .filter(|skill| skills.iter().all(|need| need.name != **skill))
        {
            step(&|skills, _| skills[at].rename(skill));
        }
        if skills[at].successes > 1 {
            step(&|skills, _| {
                let next = (at + 1) % skills.len();
                skills[at].successes -= 1;
                skills[next].successes += 1;
            });
        }
    }
    for other in party
        .characters
        .iter()
        .filter(|own| !way.lineup.includes(&own.id()))
    {
        (0..way.lineup.helpers.len())
            .for_each(|at| step(&|_, lineup| lineup.helpers[at] = other.id()));
    }
    steps
}

#[test]
fn a_way_asks_no_more_than_its_job_is_worth() {
    let world = World {
        party: builtin::sample_party(),
        ..World::default()
    };
    let led = Lineup {
        standing: Some(Standing::Mastered),
        ..lineup(&["Odile Varrow"])
    };
    // The most points of toll, and whether it can wait for the moon.
    for (name, toll, can_wait) in [
        ("Heroes' Feast", 2, false),
        ("Restoration", 2, false),
        ("Sending", 5, false),
        ("Teleport", 5, true),
        ("Raise Dead", 7, false),
    ] {
        let spell = SPELLS.named(name).unwrap();
        let facts = SpellFacts::of(spell, spell.usual_level());
        let design = starting::design(facts, System::Ritual, &world.party, world.context());
        let ritual = Ritual::resolve(design, &SPELLS).unwrap();
        let ways = suggestions::suggest(&ritual, &led, &world.party, world.context()).ways;
        assert!(
            ways.iter()
                .all(|way| way.design.toll.points(&world.rules.toll) <= toll),
            "{name}"
        );
        assert_eq!(ways.iter().any(|way| way.wait > 0), can_wait, "{name}");
    }
}

#[test]
fn a_spells_skills_do_not_follow_what_its_ritual_is_called() {
    let suitable = |name, keys| {
        suits::suitable_skills(
            &super::world::ritual(name, keys),
            World::default().context(),
        )
    };
    let plain = suitable("Rite", "spell.name = 'Commune with Nature'");
    assert!(plain[0] == "Survival" && !plain.contains(&"Knowledge (arcana)".into()));
    assert_eq!(
        suitable(
            "Nets",
            "spell.name = 'Commune with Nature'; tags = ['rope']"
        ),
        plain
    );
    assert!(suitable("Nets", "spell.level = 2").contains(&"Craft (weaving)".into()));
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
        rounds(12, 200),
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
            let suitable = suits::suitable_skills(&ritual, context);
            for way in suggestions::suggest(&ritual, &led, &world.party, context).ways {
                for (design, lineup) in at_no_cost(&way, &suitable, &world.party) {
                    let moved = Ritual::resolve(design, &SPELLS).unwrap();
                    let circle = lineup.gather(&moved, &world.party).unwrap();
                    let price = Price::of(&moved, &circle, context);
                    let is_trained = price
                        .checks()
                        .unwrap()
                        .tasks
                        .iter()
                        .all(|task| !task.untrained);
                    let by_hand = price.odds().unwrap().success;
                    assert!(
                        !is_trained || by_hand <= way.success + 1e-9,
                        "{} {system}: {by_hand} with {:?} and {:?} beats {} with {:?} and {:?}",
                        spell.name,
                        moved.design.casting.skills,
                        lineup.helpers,
                        way.success,
                        way.design.casting.skills,
                        way.lineup.helpers
                    );
                }
            }
        },
    );
}
