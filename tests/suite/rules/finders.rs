//! Found rituals fit whoever finds them.

use std::collections::HashMap;

use ritual_workbench::rules::core::name;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::toll::Toll;
use ritual_workbench::rules::party::character::Character;
use ritual_workbench::rules::solo::answer::assess_as_learned;
use ritual_workbench::rules::solo::found::{BEYOND_REACH, find};
use ritual_workbench::rules::solo::found_request::FoundRequest;
use ritual_workbench::rules::spell::ladder::Duration;

use super::world::{SPELLS, World, character};
use crate::sandbox::rounds;

/// A plain wizard with one or two skills, who is harder to fit than the ready-made ritualist.
fn finder(level: i32) -> Character {
    let (hp, arcana) = (3 * level + 3, level + 5);
    let keys = format!(
        "level = {level}; hp = {hp}; skills = {{ 'Knowledge (arcana)' = {arcana}, Spellcraft = {} }}",
        arcana - 1
    );
    character("Finder", &keys)
}

#[test]
fn nine_in_ten_are_within_reach_and_none_is_absurd() {
    let world = World::default();
    for &level in rounds(&[5][..], &[1, 5, 10, 15]) {
        let sheet = finder(level);
        let request = FoundRequest {
            finder: Some(sheet.clone()),
            ..FoundRequest::default()
        };
        let (mut beyond, mut descriptions) = (0, HashMap::<String, usize>::new());
        for seed in 0..rounds(400, 1000) {
            let design = find(&request, seed, world.context()).unwrap();
            let ritual = Ritual::resolve(design.clone(), &SPELLS).unwrap();
            let assessment = assess_as_learned(&ritual, &sheet, world.context());
            let about = format!("level {level}, seed {seed}: {design:?}");
            assert_eq!(assessment.rule_notes.problems, [], "{about}");
            let warnings = &assessment.rule_notes.warnings;
            assert!(
                !warnings
                    .iter()
                    .any(|warning| warning.message.contains("the crowd")),
                "{about}"
            );
            let is_beyond = assessment.odds.unwrap().success < 0.25;
            assert!(
                !is_beyond || name::listed(&design.tags, BEYOND_REACH),
                "{about}"
            );
            beyond += usize::from(is_beyond);
            let price = design.casting.materials_gp + design.casting.focus_gp;
            assert!(
                price <= 35 * ritual.level.max(1).pow(2) && price <= 300 * level,
                "{about}"
            );
            assert_ne!(
                ritual.spell.duration_rung(),
                Some(Duration::Rounds),
                "{about}"
            );
            *descriptions.entry(design.description).or_default() += 1;
        }
        assert!(
            (1..=100).contains(&beyond),
            "level {level}: {beyond} beyond reach"
        );
        assert!(
            descriptions.values().all(|times| *times <= 20),
            "level {level}"
        );
    }
}

#[test]
fn a_level_that_is_too_high_is_found_and_marked() {
    let request = FoundRequest {
        level: Some(9),
        finder: Some(finder(1)),
        ..FoundRequest::default()
    };
    let design = find(&request, 3, World::default().context()).unwrap();
    assert_eq!(design.spell.level, Some(9));
    assert!(
        name::listed(&design.tags, BEYOND_REACH)
            && design.gm_notes.contains("beyond the reach of Finder")
    );
}

#[test]
fn a_small_spell_or_a_cure_costs_no_wound_and_an_area_needs_no_special_place() {
    let world = World::default();
    let (mut cures, mut areas, mut places) = (0, 0, 0);
    for seed in 0..1000 {
        let design = find(&FoundRequest::default(), seed, world.context()).unwrap();
        let ritual = Ritual::resolve(design.clone(), &SPELLS).unwrap();
        let about = format!("seed {seed}: {design:?}");
        let heals = ritual.success().is_some_and(|does| does.heal.is_some());
        if heals || ritual.level <= 1 {
            let weariness_alone = Toll {
                weariness: design.toll.weariness,
                ..Toll::default()
            };
            assert_eq!(design.toll, weariness_alone, "{about}");
        }
        // These work on the spot where they are cast, so they must be cast where the trouble is.
        if ritual.spell.has_area() {
            assert_eq!(design.limitations.place, "", "{about}");
            areas += 1;
        }
        cures += usize::from(heals);
        places += usize::from(!design.limitations.place.is_empty());
    }
    assert!(cures > 0 && areas > 0 && places > 0);
}
