//! Harm from a casting, what it does to the next, and rest.

use ritual_workbench::rules::consequence::Weariness;
use ritual_workbench::rules::consequence::harm::Harm;
use ritual_workbench::rules::core::skill::Ability;
use ritual_workbench::rules::core::time::{HOUR, MINUTE};
use ritual_workbench::rules::house::numbers::HarmNumbers;
use ritual_workbench::rules::party::health::{Health, Rest};
use ritual_workbench::rules::settlement::activity::{Activity, Downtime};

use super::world::{World, character, lineup};

const ANN: &str = "level = 4; hp = 30; caster_level = 4; abilities = { con = 14, int = 16 }; \
    skills = { 'Knowledge (arcana)' = 10, Climb = 5, Concentration = 6, Dreaming = 3 }";

fn tolling(toll: &str) -> World {
    World::of(
        &format!("spell.level = 1; toll = {{ {toll} }}"),
        &[("Ann", &format!("{ANN}; mastered = ['Rite']"))],
    )
}

fn cast(world: &mut World) {
    world.cast_and_pay(&lineup(&["Ann"]), &[20]);
}

#[test]
fn each_harm_lowers_what_it_should() {
    let numbers = HarmNumbers::default();
    for (harm, bonuses, hp, caster_level) in [
        ("", [10, 5, 6, 3, 0], 30, 4),
        ("damage = 7", [10, 5, 6, 3, 0], 23, 4),
        (
            "ability_damage = { int = 1, con = 3 }",
            [9, 5, 4, 3, 0],
            22,
            4,
        ),
        ("spell_damage = 1", [10, 5, 5, 3, 0], 26, 4),
        ("weariness = 'fatigued'", [10, 4, 6, 3, -1], 30, 4),
        ("weariness = 'exhausted'", [10, 2, 6, 3, -3], 30, 4),
        ("negative_levels = 2", [8, 3, 4, 1, -2], 20, 2),
    ] {
        let ann = character("Ann", &format!("{ANN}; harm = {{ {harm} }}"));
        let skills = [
            "Knowledge (arcana)",
            "Climb",
            "Concentration",
            "Dreaming",
            "Ride",
        ];
        assert_eq!(
            skills.map(|skill| ann.bonus(skill, &numbers).value),
            bonuses,
            "{harm}"
        );
        assert_eq!(
            (ann.present_hp(&numbers), ann.present_caster_level(&numbers)),
            (Some(hp), caster_level)
        );
    }
}

#[test]
fn health_turns_at_each_threshold() {
    for (harm, health) in [
        ("damage = 29", Health::Fit),
        ("damage = 30", Health::Disabled),
        ("damage = 31", Health::Dying),
        ("damage = 39", Health::Dying),
        ("damage = 40", Health::Dead),
        ("ability_damage.wis = 10", Health::Helpless),
        ("spell_damage = 13", Health::Fit),
        ("spell_damage = 13, ability_damage.con = 1", Health::Dead),
        ("negative_levels = 3", Health::Fit),
        ("negative_levels = 4", Health::Dead),
    ] {
        let ann = character("Ann", &format!("{ANN}; harm = {{ {harm} }}"));
        assert_eq!(ann.health(&HarmNumbers::default()), health, "{harm}");
    }
}

#[test]
fn a_toll_counts_in_the_next_casting() {
    let mut world = tolling("ability_damage = 2, ability = 'casting', weariness = 'fatigued'");
    let odds = |world: &World| world.assess(&lineup(&["Ann"])).odds.unwrap().success;
    let (fresh, began) = (odds(&world), world.party.clock);
    cast(&mut world);
    assert!(odds(&world) < fresh);
    assert_eq!(world.party.clock.since(began), 10 * MINUTE);
    cast(&mut world);
    let harm = &world.sheet("Ann").harm;
    assert_eq!(
        (harm.ability_damage.get(Ability::Int), harm.weariness),
        (4, Some(Weariness::Exhausted))
    );
}

#[test]
fn a_night_heals_a_little_and_a_day_in_bed_twice_that() {
    let hurt = "damage = 20, ability_damage = { con = 3, int = 1 }, spell_damage = 2, weariness = 'exhausted', \
        negative_levels = 1, diseases = ['red ache']";
    for (rest, hours, left) in [
        (
            Rest::Night,
            8,
            "damage = 16, ability_damage.con = 2, negative_levels = 1, diseases = ['red ache']",
        ),
        (
            Rest::DaysInBed(1),
            24,
            "damage = 12, ability_damage.con = 1, diseases = ['red ache']",
        ),
        (Rest::DaysInBed(3), 72, "diseases = ['red ache']"),
    ] {
        let mut world = World::of(
            "spell.level = 1",
            &[("Ann", &format!("{ANN}; harm = {{ {hurt} }}"))],
        );
        let settlement = world.settle(Activity::Downtime(Downtime::Rest(rest), Vec::new()));
        assert_eq!(
            world.sheet("Ann").harm,
            character("Ann", &format!("harm = {{ {left} }}")).harm
        );
        assert_eq!(
            settlement.clock_after.since(settlement.clock_before),
            hours * HOUR
        );
    }
}

#[test]
fn a_negative_level_from_a_toll_lasts_24_hours() {
    let mut world = tolling("negative_levels = 1");
    cast(&mut world);
    let paid = world.party.clock;
    world.settle(Activity::Downtime(Downtime::Rest(Rest::Night), Vec::new()));
    world.party.set_clock(paid.plus(24 * HOUR - 1));
    assert_eq!(world.sheet("Ann").harm.negative_levels, 1);
    world.party.set_clock(paid.plus(24 * HOUR));
    assert_eq!(world.sheet("Ann").harm, Harm::default());
}

#[test]
fn taking_back_a_toll_leaves_later_harm() {
    let mut world = tolling("negative_levels = 1, ability_damage = 1");
    let first = world.cast_and_pay(&lineup(&["Ann"]), &[20]);
    world.party.set_clock(world.party.clock.plus(24 * HOUR));
    cast(&mut world);
    assert_eq!(first.overtaken(&world.party).len(), 1);
    first.take_back(&mut world.party, &World::default());
    let harm = &world.sheet("Ann").harm;
    assert_eq!(
        (harm.negative_levels, harm.ability_damage.get(Ability::Con)),
        (1, 1)
    );
}

#[test]
fn a_toll_of_dying_leaves_minus_one_and_death_is_not_slept_off() {
    for (fate, at_once, after_rest) in [
        ("dying", Some(-1), Health::Fit),
        ("dead", Some(30), Health::Dead),
    ] {
        let mut world = tolling(&format!("fate = '{fate}'"));
        cast(&mut world);
        assert_eq!(world.sheet("Ann").present_hp(&world.rules.harm), at_once);
        assert!(!world.sheet("Ann").health(&world.rules.harm).can_take_part());
        world.settle(Activity::Downtime(Downtime::Rest(Rest::Night), Vec::new()));
        assert_eq!(world.sheet("Ann").health(&world.rules.harm), after_rest);
    }
}

#[test]
fn the_warning_counts_the_crowd_that_would_drop() {
    let world = tolling("damage = '2d6'");
    let mut circle = lineup(&["Ann"]);
    circle.crowd = Some(120);
    let warnings = world.assess(&circle).rule_notes.warnings;
    assert!(
        warnings
            .iter()
            .any(|found| found.message.contains("110 of 120")),
        "{warnings:?}"
    );
}
