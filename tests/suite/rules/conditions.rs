//! The law that a word of the game has one meaning, and how conditions stack and ward.

use proptest::sample::select;
use ritual_workbench::library::builtin;
use ritual_workbench::rules::consequence::Consequence;
use ritual_workbench::rules::consequence::meaning::{self, MEANINGS};
use ritual_workbench::rules::consequence::save::SaveKind;
use ritual_workbench::rules::core::skill::Ability;
use ritual_workbench::rules::core::words::{Word, listing};
use ritual_workbench::rules::party::character::Character;
use ritual_workbench::rules::party::health::Health;
use ritual_workbench::rules::settlement::activity::Activity;

use super::random::for_all;
use super::spell_texts::{after, cast, health, table};
use super::world::{World, character, codes, lineup, ritual};

const BO: &str = "level = 4; hp = 60";

/// His Heal check, his three saves, his six scores, and whether he can take part.
fn numbers(bo: &Character) -> (i32, Vec<i32>, Vec<i32>, bool) {
    let harm = World::default().rules.harm;
    (
        bo.bonus("Heal", &harm).value,
        SaveKind::ALL
            .iter()
            .map(|kind| bo.save(*kind, &harm))
            .collect(),
        Ability::ALL
            .iter()
            .map(|own| bo.score(*own, &harm))
            .collect(),
        bo.can_take_part(&harm),
    )
}

fn bearing(conditions: &[&str]) -> String {
    let each = conditions
        .iter()
        .map(|name| format!("{{ name = \"{name}\" }}"));
    format!("{BO}; conditions = [{}]", listing(each, ", "))
}

fn after_each(spells: &[&str]) -> Character {
    let mut world = table(spells[0], BO);
    for spell in spells {
        world.rituals[0] = table(spell, BO).rituals.remove(0);
        // Each must outlast the casting of the next.
        if !world.rite().spell.is_instantaneous() {
            world.rituals[0].design.effects.duration =
                Some(ritual_workbench::rules::spell::ladder::Duration::Days);
        }
        cast(&mut world, 1);
    }
    world.sheet("Bo").clone()
}

#[test]
fn a_condition_does_the_same_from_a_success_a_backlash_or_a_sheet() {
    let names: Vec<&str> = MEANINGS.iter().flat_map(|row| row.names).copied().collect();
    for_all(80, select(names), |name| {
        let by_hand = numbers(&character("Bo", &bearing(&[&name.to_uppercase()])));
        let mut world = table("Knock", BO);
        world.rituals[0].design.success = Some(Consequence {
            condition: name.into(),
            ..Consequence::default()
        });
        assert_eq!(numbers(&cast(&mut world, 1)), by_hand, "{name}");

        let mut world = table("Knock", BO);
        world.rituals[0] = ritual(
            "Rite",
            &format!("spell.name = 'Knock'; backlash.outcomes = [{{ condition = \"{name}\" }}]"),
        );
        let mut casting = world.cast(&lineup(&["Bo"]), 1, &[1, 1]);
        world.step(&mut casting, |play| play.land_the_rest(&[]));
        world.settle(Activity::Casting(Box::new(casting)));
        assert_eq!(numbers(world.sheet("Bo")), by_hand, "{name}");
    });
}

#[test]
fn no_built_in_entry_retypes_what_a_conditions_name_says() {
    let spells = super::world::SPELLS
        .all()
        .iter()
        .filter_map(|spell| spell.does());
    let backlashes = builtin::tables()
        .backlash
        .iter()
        .filter_map(|entry| entry.does.as_ref());
    for tier in spells.chain(backlashes).flat_map(Consequence::tiers) {
        if meaning::of(&tier.condition).checks != 0 {
            assert_eq!(
                (tier.checks, tier.saves),
                (None, None),
                "{}",
                tier.condition
            );
        }
    }
}

#[test]
fn conditions_stack_as_the_srd_says() {
    let on_checks = |spells: &[&str]| numbers(&after_each(spells)).0;
    assert_eq!(on_checks(&["Heroism", "Good Hope"]), 2);
    assert_eq!(on_checks(&["Heroism, Greater", "Heroism"]), 4);
    assert_eq!(
        after_each(&["Bestow Curse", "Bestow Curse"])
            .conditions
            .len(),
        2
    );
    assert_eq!(
        numbers(&after_each(&["Fox\u{2019}s Cunning"])).2[Ability::Int as usize],
        14
    );
    let afraid = |times| numbers(&character("Bo", &bearing(&vec!["shaken"; times])));
    assert_eq!(
        [1, 2, 3].map(|times| (afraid(times).0, afraid(times).1[0], afraid(times).3)),
        [(-2, -2, true), (-2, -2, true), (-2, -2, false)]
    );
}

#[test]
fn a_ward_stops_what_its_text_says() {
    assert_eq!(health(&after("Slay Living", BO, 1)), Health::Dead);
    for (spell, ward) in [
        ("Slay Living", "Death Ward"),
        ("Fireball", "Temporal Stasis"),
        ("Hold Person", "Freedom of Movement"),
        ("Poison", "Neutralize Poison"),
    ] {
        assert_eq!(
            after(spell, &bearing(&[ward]), 1),
            character("Bo", &bearing(&[ward])),
            "{spell}"
        );
    }
}

#[test]
fn a_disjunction_ends_spells() {
    assert_eq!(
        after_each(&["Heroism", "Mage\u{2019}s Disjunction"]).conditions,
        []
    );
}

#[test]
fn a_leader_who_cannot_act_is_unfit() {
    for name in ["Panicked", "Feebleminded"] {
        assert!(
            codes(
                &table("Knock", &bearing(&[name]))
                    .assess(&lineup(&["Bo"]))
                    .rule_notes
            )
            .contains(&"unfit")
        );
    }
}
