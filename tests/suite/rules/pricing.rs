//! What a ritual comes to besides its DC.

use ritual_workbench::rules::core::rule_note::Topic;
use ritual_workbench::rules::party::lineup::Lineup;

use super::world::{World, lineup, nameless};

#[test]
fn range_and_duration_work_out_at_the_caster_level() {
    for (keys, range, duration) in [
        ("spell.name = 'Fireball'", "long, 640 ft.", "instantaneous"),
        (
            "spell.name = 'Fireball'; effects = { range = 'close', duration = 'days' }",
            "close, 40 ft.",
            "6 days",
        ),
        (
            "spell.name = 'Light'; effects.range = 'medium'",
            "medium, 110 ft.",
            "10 min",
        ),
        ("spell.name = 'Mage Armor'", "touch", "2 hours"),
    ] {
        let reach = World::of(keys, &[]).assess(&Lineup::default()).reach;
        assert_eq!(
            (reach.range.as_str(), reach.duration.as_str()),
            (range, duration)
        );
    }
}

#[test]
fn the_save_takes_the_better_of_half_the_level_and_the_modifier_as_harm_leaves_it() {
    for (system, damage, save_dc) in [
        ("ritual", 0, 19),
        ("ritual", 1, 18),
        ("ritual", 9, 17),
        ("weaving", 9, 14),
    ] {
        let sheet = format!("abilities.int = 18; harm.ability_damage.int = {damage}");
        let world = World::of(
            &format!("system = '{system}'; spell.level = 5"),
            &[("Ann", &sheet)],
        );
        assert_eq!(world.assess(&lineup(&["Ann"])).price.save_dc, Some(save_dc));
    }
}

#[test]
fn helpers_lower_the_dc_by_their_square_root_up_to_eleven() {
    let world = World::of("spell.level = 0", &[]);
    for (crowd, off) in [
        (0, 0),
        (1, 1),
        (3, 1),
        (4, 2),
        (120, 10),
        (121, 11),
        (100_000, 11),
    ] {
        let price = world
            .assess(&Lineup {
                crowd: Some(crowd),
                ..nameless(0)
            })
            .price;
        assert_eq!(price.ledger().total(), 20 - off);
    }
}

#[test]
fn the_best_who_lists_a_skill_rolls_it_and_the_first_on_a_tie() {
    let skills = "casting.skills = [{ name = 'Heal' }, { name = 'Climb' }, { name = 'Ride' }, { name = 'Swim' }]";
    let sheets = [
        (
            "Ann",
            "abilities = { str = 18, dex = 14 }; skills = { Heal = 5 }",
        ),
        (
            "Bob",
            "abilities.dex = 18; skills = { Heal = 5, Climb = 1, Swim = 2 }",
        ),
        ("Cy", "skills = { Climb = 1, Swim = 3 }"),
    ];
    let price = World::of(&format!("spell.level = 4; {skills}"), &sheets)
        .assess(&lineup(&["Ann", "Bob", "Cy"]))
        .price;
    let tasks = price.checks().unwrap().tasks.iter();
    let rollers: Vec<_> = tasks
        .map(|task| (task.roller, task.bonus().unwrap()))
        .collect();
    assert_eq!(rollers, [(0, 5), (1, 1), (0, 2), (2, 3)]);
}

#[test]
fn a_house_rule_marks_only_the_lines_that_it_changes() {
    let mut world = World::of(
        "spell.level = 2; effects.area = 1; toll.weariness = 'fatigued'",
        &[],
    );
    world.rules.effects.area = 5;
    let price = world.assess(&nameless(0)).price;
    let marked: Vec<_> = price
        .ledger()
        .0
        .iter()
        .filter(|line| line.house)
        .map(|line| line.topic)
        .collect();
    assert_eq!((price.ledger().total(), marked), (28, vec![Topic::Area]));
}
