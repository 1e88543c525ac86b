//! Casting again and again.

use ritual_workbench::rules::casting::MAX_CASTINGS;
use ritual_workbench::rules::casting::series::{Series, Until};
use ritual_workbench::rules::core::words::Word;
use ritual_workbench::rules::design::System;
use ritual_workbench::rules::party::health::Health;
use ritual_workbench::rules::party::lineup::Lineup;
use ritual_workbench::rules::settlement::activity::Activity;

use super::random::for_all;
use super::world::{World, lineup, nameless};
use crate::rules::random::case;

const CURE: &str = "system = 'channeled'; spell.name = 'Cure Serious Wounds'";

fn series(world: &World, lineup: &Lineup, until: Until) -> Result<Series, String> {
    Series::cast(
        world.rite(),
        lineup,
        &world.party,
        until,
        9,
        world.context(),
    )
    .map(|(series, _)| series)
    .map_err(|why| why.to_string())
}

#[test]
fn it_stops_before_the_casting_that_would_kill() {
    let mut world = World::of(CURE, &[("Ann", "abilities.con = 12")]);
    let done = series(&world, &lineup(&["Ann"]), Until::Times(10)).unwrap();
    assert_eq!(
        (done.castings.len(), done.cut_short.as_str()),
        (3, "One more could kill Ann.")
    );
    world.settle(Activity::Series(done));
    assert_eq!(world.sheet("Ann").harm.spell_damage, 9);
    assert_eq!(
        series(&world, &lineup(&["Ann"]), Until::Dawn),
        Err("One more could kill Ann.".into())
    );
}

#[test]
fn nobody_ever_dies_of_a_series() {
    for_all(60, case(System::ALL), |case| {
        let mut world = case.world();
        match series(&world, &case.lineup, Until::Times(12)) {
            Ok(done) => drop(world.settle(Activity::Series(done))),
            Err(why) => assert!(why.starts_with("One more could"), "{why}"),
        }
        assert!(
            world
                .party
                .characters
                .iter()
                .all(|sheet| sheet.health(&world.rules.harm) != Health::Dead)
        );
    });
}

#[test]
fn it_never_begins_a_casting_whose_toll_could_drop_someone() {
    let world = World::of(
        "spell.level = 1; toll.fate = 'dying'",
        &[("Ann", "hp = 20")],
    );
    assert_eq!(
        series(&world, &lineup(&["Ann"]), Until::Times(3)),
        Err("One more could drop Ann.".into())
    );
}

#[test]
fn a_crowd_wears_out_too() {
    let world = World::of("spell.level = 1; toll.ability_damage = 4", &[]);
    let done = series(
        &world,
        &Lineup {
            crowd: Some(9),
            ..nameless(20)
        },
        Until::Times(5),
    )
    .unwrap();
    assert!(
        done.castings.len() == 2 && done.cut_short.contains("the crowd"),
        "{}",
        done.cut_short
    );
}

#[test]
fn until_dawn_fits_in_every_whole_casting() {
    let mut world = World::of(CURE, &[("Ann", "")]);
    world.party.clock = "day 2, 4:25".parse().unwrap();
    let free = Lineup {
        crowd: Some(3),
        ..lineup(&["Ann"])
    };
    let done = series(&world, &free, Until::Dawn).unwrap();
    assert_eq!(done.castings.len(), 9);
    assert_eq!(
        world.settle(Activity::Series(done)).clock_after.to_string(),
        "Day 2, 05:55"
    );
}

#[test]
fn a_count_is_met_exactly_and_each_casting_has_its_own_dice() {
    let world = World::of(CURE, &[]);
    let done = series(&world, &nameless(0), Until::Times(2)).unwrap();
    assert!(matches!(&done.castings[..], [a, b] if a.seed != b.seed) && done.cut_short.is_empty());
    assert_eq!(
        series(&world, &nameless(0), Until::Times(usize::MAX))
            .unwrap()
            .castings
            .len(),
        MAX_CASTINGS
    );
    assert!(series(&world, &nameless(0), Until::Times(0)).is_err_and(|why| !why.is_empty()));
}
