//! The built-in spells, starter rituals and sample party.

use ritual_workbench::library::builtin;
use ritual_workbench::rules::consequence::{Fate, Weariness};
use ritual_workbench::rules::core::skill::Rarity;
use ritual_workbench::rules::core::words::Word;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::toll::TollAbility;
use ritual_workbench::rules::design::{Design, System, Timing};
use ritual_workbench::rules::party::lineup::Lineup;
use ritual_workbench::rules::spell::SCHOOLS;

use super::world::{SPELLS, World, character, codes, lineup, nameless};

fn starters() -> Vec<Ritual> {
    builtin::starters()
        .iter()
        .map(|starter| starter.ritual.clone())
        .collect()
}

/// One world for each starter, with that starter first.
fn worlds() -> impl Iterator<Item = World> {
    let all = starters();
    (0..all.len()).map(move |i| {
        let mut rituals = all.clone();
        rituals.swap(0, i);
        World {
            rituals,
            ..World::default()
        }
    })
}

#[test]
fn all_605_spells_load_with_their_facts() {
    assert_eq!(SPELLS.all().len(), 605);
    for spell in SPELLS.all() {
        assert!(SCHOOLS.contains(&spell.school.as_str()), "{spell:?}");
        assert!(
            !spell.levels.is_empty() && spell.levels.values().all(|level| (0..=9).contains(level)),
            "{spell:?}"
        );
        assert!(
            !spell.range.is_empty() && !spell.duration.is_empty(),
            "{spell:?}"
        );
    }
}

#[test]
fn every_starter_is_legal_and_complete() {
    for world in worlds() {
        let (design, rule_notes) = (
            &world.rite().design,
            world.assess(&Lineup::default()).rule_notes,
        );
        let mut found = codes(&rule_notes);
        // These are about the day and the crowd, not the design.
        found.retain(|code| !["wrong-time", "could-drop"].contains(code));
        assert!(found.is_empty(), "{}: {rule_notes:?}", design.name);
        assert!(!design.description.is_empty(), "{}", design.name);
        assert!(
            design.system == System::Channeled
                || design.backlash.outcomes.len() >= if world.rite().is_printed() { 1 } else { 4 },
            "{}",
            design.name
        );
    }
}

#[test]
fn there_are_enough_starters_of_every_system_and_level() {
    let all = starters();
    for (system, least) in [
        (System::Ritual, 16),
        (System::Channeled, 6),
        (System::Weaving, 5),
        (System::Mundane, 4),
    ] {
        assert!(
            all.iter()
                .filter(|ritual| ritual.system() == system)
                .count()
                >= least,
            "{system}"
        );
    }
    for level in 0..=9 {
        assert!(
            all.iter()
                .any(|ritual| ritual.system() == System::Ritual && ritual.level == level),
            "{level}"
        );
    }
    for word in ["healing", "illusion", "abjuration", "transmutation"] {
        let fits = |ritual: &Ritual| {
            ritual.system() == System::Channeled && ritual.words().contains(&word.into())
        };
        assert!(all.iter().any(fits), "{word}");
    }
}

#[test]
fn a_specialist_of_fitting_level_casts_each_starter_more_often_than_not_and_lives() {
    for mut world in worlds() {
        let (name, design) = (world.rite().name().to_owned(), world.rite().design.clone());
        // The level at which a wizard gets the spell, with full ranks, an 18 and Skill Focus.
        let level = (2 * world.rite().level - 1).max(1);
        let odds = world
            .assess(&nameless(level + 3 + 4 + 3))
            .odds
            .unwrap()
            .success;
        assert!(odds >= 0.5, "{name}: {odds}");
        let sheet = format!(
            "level = {level}; hp = {}; abilities = {{ con = 14, int = 18 }}",
            2 + 6 * level
        );
        world.party.characters.push(character("Ann", &sheet));
        let warnings = world
            .assess(&Lineup {
                crowd: Some(0),
                ..lineup(&["Ann"])
            })
            .rule_notes;
        assert_eq!(
            codes(&warnings).contains(&"could-kill"),
            design.toll.fate == Some(Fate::Dead),
            "{name}"
        );
    }
}

#[test]
fn the_sample_party_can_lead_all_four_systems() {
    let mut led = Vec::new();
    for world in worlds().map(|world| World {
        party: builtin::sample_party(),
        ..world
    }) {
        let leads = |name: &str| {
            let assessment = world.assess(&lineup(&[name]));
            assessment.rule_notes.problems.is_empty() && assessment.odds.unwrap().success >= 0.5
        };
        led.extend(
            world
                .party
                .characters
                .iter()
                .any(|sheet| leads(&sheet.name))
                .then(|| world.rite().system()),
        );
    }
    assert!(
        System::ALL.iter().all(|system| led.contains(system)),
        "{led:?}"
    );
}

#[test]
fn the_starters_use_every_modifier() {
    type Uses = fn(&Design) -> bool;
    let modifiers: [(&str, Uses); 34] = [
        ("range", |d| d.effects.range.is_some()),
        ("duration", |d| d.effects.duration.is_some()),
        ("area doubled", |d| d.effects.area > 0),
        ("area halved", |d| d.effects.area < 0),
        ("several targets", |d| d.effects.multiple_targets),
        ("rare", |d| d.limitations.timing == Timing::Rare),
        ("very rare", |d| d.limitations.timing == Timing::VeryRare),
        ("helpless", |d| d.limitations.helpless_target),
        ("limited target", |d| {
            !d.limitations.limited_target.is_empty()
        }),
        ("very limited target", |d| {
            d.limitations.limited_target_dc.is_some()
        }),
        ("an hour a check", |d| d.casting.hour_per_check),
        ("extra skill", |d| d.casting.skills.len() > 1),
        ("unusual skill", |d| {
            d.casting.skills.iter().map(|s| s.rarity()).max() == Some(Rarity::Unusual)
        }),
        ("rare skill", |d| {
            d.casting.skills.iter().any(|s| s.rarity() == Rarity::Rare)
        }),
        ("materials 1", |d| {
            (500..5000).contains(&d.casting.materials_gp)
        }),
        ("materials 2", |d| {
            (5000..15_000).contains(&d.casting.materials_gp)
        }),
        ("materials 3", |d| {
            (15_000..25_000).contains(&d.casting.materials_gp)
        }),
        ("materials 4", |d| d.casting.materials_gp >= 25_000),
        ("focus 1", |d| (5000..25_000).contains(&d.casting.focus_gp)),
        ("focus 2", |d| d.casting.focus_gp >= 25_000),
        ("helpers", |d| d.casting.min_helpers > 0),
        ("damage", |d| d.toll.damage.d6s() > 1),
        ("Con damage", |d| {
            d.toll.ability_damage.points() > 0 && d.toll.ability == TollAbility::Con
        }),
        ("casting ability damage", |d| {
            d.toll.ability_damage.points() > 0 && d.toll.ability == TollAbility::Casting
        }),
        ("fatigued", |d| {
            d.toll.weariness == Some(Weariness::Fatigued)
        }),
        ("exhausted", |d| {
            d.toll.weariness == Some(Weariness::Exhausted)
        }),
        ("negative levels", |d| d.toll.negative_levels > 0),
        ("disease", |d| !d.toll.disease.is_empty()),
        ("dying", |d| d.toll.fate == Some(Fate::Dying)),
        ("dead", |d| d.toll.fate == Some(Fate::Dead)),
        ("extra duration", |d| d.effects.extra_duration > 0),
        ("extra area", |d| d.effects.extra_area > 0),
        ("extra targets", |d| d.effects.extra_targets > 0),
        ("fainter aura", |d| d.effects.aura_reduction > 0),
    ];
    let all = starters();
    for (modifier, uses) in modifiers {
        assert!(all.iter().any(|ritual| uses(&ritual.design)), "{modifier}");
    }
}
