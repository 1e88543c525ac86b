//! What turns up between checks.

use ritual_workbench::library::builtin;
use ritual_workbench::rules::casting::referee::Referee;
use ritual_workbench::rules::casting::{Attempt, Awaiting, Casting, Complication, Event, Outcome};
use ritual_workbench::rules::core::dice::{Purpose, Roller};
use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::core::time::MINUTE;
use ritual_workbench::rules::house::tables::{Choice, Cost};
use ritual_workbench::rules::party::lineup::Lineup;

use super::world::{World, lineup, nameless};

const RITUAL: &str = "spell.level = 3";
const CHANNELED: &str = "system = 'channeled'; spell.level = 4";

/// Ann and Bob's casting, just after they chose to pay this price.
fn after_paying(keys: &str, price: Cost) -> Casting {
    let world = World::of(keys, &[("Ann", "mastered = ['Rite']"), ("Bob", "")]);
    let mut casting = world.begin(&lineup(&["Ann", "Bob"]), 1);
    world.step(&mut casting, |play| {
        let choices = vec![Choice {
            label: "So be it".into(),
            price,
        }];
        play.set_complication(Complication {
            text: "A goat.".into(),
            choices,
        });
        play.choose(0, &world.party)
    });
    casting
}

fn complications(casting: &Casting) -> Vec<&Complication> {
    casting
        .events()
        .filter_map(|event| match event {
            Event::Complication(complication) => Some(complication),
            _ => None,
        })
        .collect()
}

#[test]
fn they_are_off_by_default_and_come_only_between_checks() {
    for (keys, certain) in [
        (RITUAL, 2),
        ("system = 'weaving'; spell.level = 2", 1),
        ("system = 'mundane'; spell.level = 4", 3),
        (CHANNELED, 4),
    ] {
        let mut world = World::of(keys, &[]);
        assert_eq!(complications(&world.cast(&nameless(60), 1, &[])).len(), 0);
        world.rules.solo.complication_percent = 100;
        let casting = world.cast(&nameless(60), 1, &[]);
        assert_eq!(
            (complications(&casting).len(), casting.progress().outcome),
            (certain, Some(Outcome::Success)),
            "{keys}"
        );
    }
}

#[test]
fn rolling_to_the_end_stops_for_a_choice() {
    let mut world = World::of(RITUAL, &[]);
    world.rules.solo.complication_percent = 100;
    let mut casting = world.begin(&nameless(60), 1);
    world.step(&mut casting, |play| play.roll_to_end());
    assert!(matches!(casting.progress().awaiting(), Awaiting::Choice(_)));
    assert!(
        casting
            .play(world.context(), |play| play.roll(None, Throw::Dice))
            .is_err()
    );
}

#[test]
fn each_choice_has_its_price_in_a_ritual() {
    for (price, stakes, minutes) in [
        (Cost::Harder, Some((-2, 25)), 0),
        (Cost::MuchHarder, Some((-5, 25)), 0),
        (Cost::Delay, Some((0, 25)), 10),
        (Cost::LoseHelper, Some((0, 26)), 0),
        (Cost::Interrupt, None, 0),
    ] {
        let now = after_paying(RITUAL, price).progress();
        assert_eq!(
            (now.stakes(Attempt::default()), now.seconds),
            (stakes, minutes * MINUTE),
            "{price}"
        );
    }
}

#[test]
fn a_harder_check_is_only_the_next_one() {
    let mut casting = after_paying(RITUAL, Cost::MuchHarder);
    World::default().step(&mut casting, |play| play.roll(None, Throw::Face(1)));
    assert_eq!(casting.progress().stakes(Attempt::default()), Some((0, 25)));
}

#[test]
fn each_choice_has_its_price_in_a_channeled_ritual() {
    for (price, checks, outcome) in [
        (Cost::Distraction, 6, Outcome::Success),
        (Cost::Disruption, 1, Outcome::Success),
        (Cost::LoseHelper, 0, Outcome::Lost),
        (Cost::Interrupt, 0, Outcome::Lost),
    ] {
        let (world, mut casting) = (World::default(), after_paying(CHANNELED, price));
        world.step(&mut casting, |play| play.run(&[20; 9], None, &world.party));
        assert_eq!(
            (casting.progress().checks, casting.progress().outcome),
            (checks, Some(outcome)),
            "{price}"
        );
    }
}

#[test]
fn only_a_helper_who_can_be_spared_is_at_stake() {
    for (required, crowd, at_stake) in [(0, 0, false), (0, 1, true), (2, 2, false), (2, 3, true)] {
        let world = World::of(&format!("{RITUAL}; casting.min_helpers = {required}"), &[]);
        let plan = world
            .begin(
                &Lineup {
                    crowd: Some(crowd),
                    ..nameless(0)
                },
                1,
            )
            .plan;
        let referee = Referee {
            last_roller: None,
            ritual: world.rite(),
            plan: &plan,
            context: world.context(),
        };
        let all = referee.complications(Roller::new(1, Purpose::Complication, 0));
        assert_eq!(
            all.iter()
                .flat_map(|one| &one.choices)
                .any(|c| c.price == Cost::LoseHelper),
            at_stake
        );
    }
}

#[test]
fn every_complication_can_be_got_through_at_a_price_that_its_system_has() {
    let tables = builtin::tables();
    for (table, own) in [
        (
            &tables.complications,
            &[Cost::Harder, Cost::MuchHarder, Cost::Delay][..],
        ),
        (&tables.distractions, &[Cost::Distraction, Cost::Disruption]),
    ] {
        assert!(!table.is_empty());
        for entry in table {
            let mut prices = entry.choices.iter().map(|choice| choice.price);
            assert!(
                prices.clone().any(|price| own.contains(&price)),
                "{}",
                entry.text
            );
            let ends = [Cost::LoseHelper, Cost::Interrupt];
            assert!(
                prices.all(|price| own.contains(&price) || ends.contains(&price)),
                "{}",
                entry.text
            );
        }
    }
}

#[test]
fn none_comes_twice_running() {
    let mut world = World::of(CHANNELED, &[]);
    world.rules.solo.complication_percent = 100;
    let mut pairs = 0;
    for seed in 0..100 {
        let casting = world.cast(&nameless(60), seed, &[]);
        for pair in complications(&casting).windows(2) {
            assert_ne!(pair[0].text, pair[1].text, "seed {seed}");
            pairs += 1;
        }
    }
    assert!(pairs > 100, "only {pairs} followed another");
}

#[test]
fn the_campaigns_last_one_does_not_open_the_next_casting() {
    let mut world = World::of("system = 'weaving'; spell.level = 2", &[]);
    world.rules.solo.complication_percent = 100;
    let first = world.cast(&nameless(60), 1, &[]);
    assert_eq!(complications(&first).len(), 1);
    world.party.story.last_complication = first.progress().last_complication;
    assert_eq!(complications(&world.cast(&nameless(60), 1, &[])).len(), 0);
}
