//! The workbench as GM: backlash, surprises and found rituals.

use std::collections::HashSet;

use ritual_workbench::rules::casting::referee::Referee;
use ritual_workbench::rules::casting::{Origin, Ruling, RulingKind};
use ritual_workbench::rules::core::dice::{Purpose, Roller};
use ritual_workbench::rules::core::words::Word;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::{Design, SpellFacts, System};
use ritual_workbench::rules::house::tables::TableEntry;
use ritual_workbench::rules::party::lineup::Lineup;
use ritual_workbench::rules::solo::found::find;
use ritual_workbench::rules::solo::found_request::FoundRequest;
use ritual_workbench::rules::spell::SCHOOLS;
use ritual_workbench::rules::systems::profile::Part;

use super::world::{SPELLS, World, lineup, nameless};
use crate::sandbox::Sandbox;

fn choices(world: &World, lineup: &Lineup, kind: RulingKind) -> Vec<Ruling> {
    let plan = world.begin(lineup, 1).plan;
    let referee = Referee {
        last_roller: None,
        ritual: world.rite(),
        plan: &plan,
        context: world.context(),
    };
    referee.choices(kind, Roller::new(1, Purpose::Backlash, 0))
}

fn backlash(world: &World, seed: u64) -> Ruling {
    world
        .cast(&nameless(-20), seed, &[])
        .progress()
        .backlash
        .unwrap()
}

fn world_of(design: Design) -> World {
    World {
        rituals: vec![Ritual::resolve(design, &SPELLS).unwrap()],
        ..World::default()
    }
}

#[test]
fn every_spell_gets_a_backlash_of_its_own_level() {
    let mut strays = 0;
    for (spell, seed) in SPELLS.all().iter().zip(0..) {
        let level = spell.usual_level();
        let ruling = backlash(
            &world_of(Design::new(SpellFacts::of(spell, level), System::Ritual)),
            seed,
        );
        let about = format!("{}: {}", spell.name, ruling.text);
        assert!(
            ruling.origin == Origin::Workbench && !ruling.caught.is_empty(),
            "{about}"
        );
        assert!(
            !ruling.text.contains(['{', '}']) && !ruling.text.contains("GM decides"),
            "{about}"
        );
        let mut dice = ruling
            .text
            .split([' ', ',', ':'])
            .filter_map(|word| word.strip_suffix("d6"));
        assert!(
            dice.all(|count| count == level.max(1).to_string()),
            "{about}"
        );
        if let Some(other) = ruling.spell.map(|name| SPELLS.named(&name).unwrap()) {
            assert_eq!(
                (other.usual_level(), &other.school),
                (level, &spell.school),
                "{about}"
            );
            assert_ne!(other.name, spell.name);
            strays += 1;
        }
    }
    assert!(strays > 0);
}

#[test]
fn a_stray_spell_is_one_that_harms_where_there_is_one() {
    let world = World::of("spell.name = 'Sleet Storm'", &[]);
    let all = choices(&world, &nameless(0), RulingKind::Backlash);
    let strays: Vec<_> = all
        .iter()
        .filter_map(|ruling| SPELLS.named(ruling.spell.as_ref()?))
        .collect();
    assert!(
        !strays.is_empty() && strays.iter().all(|spell| !spell.is_harmless()),
        "{strays:?}"
    );
}

#[test]
fn twenty_backlashes_in_a_row_are_mostly_different() {
    for keys in [
        "spell.name = 'Fireball'",
        "spell.name = 'Light'",
        "system = 'mundane'; spell.level = 3",
    ] {
        let world = World::of(keys, &[]);
        let texts: HashSet<String> = (0..20).map(|seed| backlash(&world, seed).text).collect();
        assert!(texts.len() > 10, "{keys}: {}", texts.len());
    }
}

#[test]
fn a_name_with_a_comma_is_turned_round_in_a_sentence() {
    let all = choices(
        &World::of("spell.name = 'Teleport, Greater'", &[]),
        &nameless(0),
        RulingKind::Backlash,
    );
    assert!(
        all.iter()
            .any(|ruling| ruling.text.contains("Greater Teleport"))
    );
    assert!(
        all.iter()
            .all(|ruling| !ruling.text.contains("Teleport, Greater"))
    );
}

#[test]
fn spared_helpers_are_in_no_backlash() {
    let world = World::of(
        "spell.name = 'Fireball'; backlash.hits_helpers = false",
        &[("Ann", ""), ("Bob", "")],
    );
    for ruling in choices(&world, &lineup(&["Ann", "Bob"]), RulingKind::Backlash) {
        assert!(
            ruling
                .caught
                .iter()
                .all(|who| ["Ann", "a bystander"].contains(&who.to_string().as_str())),
            "{ruling:?}"
        );
        assert!(!ruling.text.contains("Bob"), "{ruling:?}");
    }
}

#[test]
fn a_mundane_work_goes_wrong_in_its_own_kind_and_without_magic() {
    let texts = |skill: &str| -> String {
        let world = World::of(
            &format!(
                "system = 'mundane'; spell.level = 1; casting.skills = [{{ name = '{skill}' }}]"
            ),
            &[],
        );
        let all = RulingKind::ALL
            .iter()
            .flat_map(|kind| choices(&world, &nameless(0), *kind));
        all.map(|ruling| ruling.text.to_lowercase()).collect()
    };
    let (labor, wits) = (texts("Craft (carpentry)"), texts("Bluff"));
    assert!(labor.contains("tool") && !wits.contains("tool slips") && wits.contains("go-between"));
    for word in ["magic", "spell", "ritual", "caster", "reflex", "fortitude"] {
        assert!(!labor.contains(word) && !wits.contains(word), "{word}");
    }
}

#[test]
fn a_groups_own_table_replaces_the_workbenchs() {
    let mut world = World::of("spell.name = 'Fireball'", &[]);
    let text = "{leader} takes {dice} from {spell}. {unknown}".into();
    world.rules.tables.backlash = vec![TableEntry {
        text,
        ..TableEntry::default()
    }];
    assert_eq!(
        backlash(&world, 1).text,
        "The leader takes 3d6 from Fireball. {unknown}"
    );
}

#[test]
fn every_found_ritual_is_complete_and_passes_check() {
    let (world, sandbox) = (World::default(), Sandbox::new());
    for seed in 0..1000 {
        let system = System::ALL[seed % 4];
        let mut design = find(
            &FoundRequest {
                system,
                ..FoundRequest::default()
            },
            seed as u64,
            world.context(),
        )
        .unwrap();
        assert!(
            !design.name.is_empty() && !design.description.is_empty(),
            "{design:?}"
        );
        assert!(!design.casting.materials.is_empty(), "{design:?}");
        assert_eq!(
            design.casting.skills.is_empty(),
            !system.has(Part::Skills),
            "{design:?}"
        );
        assert_eq!(
            design.backlash.outcomes.len(),
            if system == System::Channeled { 0 } else { 4 }
        );
        assert!(
            design
                .backlash
                .outcomes
                .iter()
                .all(|outcome| !outcome.text.contains('{')),
            "{design:?}"
        );
        design.name = format!("Found {seed}");
        let file = ritual_workbench::library::toml::document::rewritten(
            "found.toml".as_ref(),
            &Default::default(),
            &Design::default(),
            &design,
        );
        sandbox.write(format!("rituals/{seed}.toml"), file.unwrap());
    }
    let checked = sandbox.json(&["check"]);
    let found = checked
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["path"].is_string());
    assert_eq!(
        found
            .filter(|row| row["error"].is_null() && row["problems"][0].is_null())
            .count(),
        1000
    );
}

#[test]
fn a_found_ritual_is_what_was_wished_for_and_its_seed_finds_it_again() {
    let world = World::default();
    for (school, level) in SCHOOLS[..8].iter().zip(1..) {
        let request = FoundRequest {
            level: Some(level),
            school: Some(school.to_lowercase()),
            ..FoundRequest::default()
        };
        let design = find(&request, 5, world.context()).unwrap();
        assert_eq!(
            (design.spell.level, design.spell.school.as_deref()),
            (Some(level), Some(*school))
        );
        assert_eq!(find(&request, 5, world.context()), Ok(design));
    }
    assert!(
        find(
            &FoundRequest {
                level: Some(15),
                ..FoundRequest::default()
            },
            5,
            world.context()
        )
        .is_err()
    );
}
