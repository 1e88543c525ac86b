//! A channeled ritual's timeline.

use ritual_workbench::rules::casting::{Awaiting, Casting, Event, Outcome};
use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::core::time::MINUTE;
use ritual_workbench::rules::party::lineup::Lineup;

use super::world::{World, lineup};

/// Level 2 with three effects: 4 energy with one assistant, and 2 spell damage if it is lost.
fn web() -> (World, Casting) {
    let sheets = [
        ("Ann", "skills.Concentration = 11"),
        ("Bob", "abilities.con = 14"),
        ("Cy", ""),
    ];
    let world = World::of(
        "system = 'channeled'; spell.name = 'Web'; effects.extra_area = 3",
        &sheets,
    );
    let casting = world.begin(&lineup(&["Ann", "Bob"]), 1);
    (world, casting)
}

/// The outcome, the minutes gone and each member's spell damage.
fn ending(casting: &Casting) -> (Option<Outcome>, i64, Vec<i32>) {
    let now = casting.progress();
    (
        now.outcome,
        now.seconds / MINUTE,
        now.shares()
            .iter()
            .map(|share| share.payment.harm.spell_damage)
            .collect(),
    )
}

#[test]
fn quiet_time_runs_to_the_end_and_no_further() {
    let (world, mut casting) = web();
    world.step(&mut casting, |play| play.advance(39));
    assert_eq!(ending(&casting), (None, 39, vec![]));
    world.step(&mut casting, |play| play.advance(i64::MAX));
    assert_eq!(ending(&casting), (Some(Outcome::Success), 40, vec![4, 4]));
}

#[test]
fn a_distraction_tests_the_leader_first_and_the_crowd_last_until_it_ends() {
    let (world, _) = web();
    let mut casting = world.begin(
        &Lineup {
            crowd: Some(1),
            ..lineup(&["Ann", "Bob"])
        },
        1,
    );
    world.step(&mut casting, |play| play.toggle_distraction());
    for _ in 0..6 {
        world.step(&mut casting, |play| play.roll(None, Throw::Face(20)));
    }
    world.step(&mut casting, |play| play.toggle_distraction());
    let rolls = casting.events().filter_map(|event| match event {
        Event::Check(check) => Some((check.by.as_str(), check.roll.bonus)),
        _ => None,
    });
    assert_eq!(
        rolls.collect::<Vec<_>>(),
        [("Ann", 11), ("Bob", 2), ("Crowd 1", 0)].repeat(2)
    );
    assert_eq!(
        (casting.progress().awaiting(), casting.progress().seconds),
        (Awaiting::Time, 2 * MINUTE)
    );
}

#[test]
fn the_last_minute_must_be_held_by_everyone() {
    let (world, mut casting) = web();
    world.step(&mut casting, |play| {
        play.advance(39).and_then(|()| play.toggle_distraction())
    });
    world.step(&mut casting, |play| play.roll(None, Throw::Face(20)));
    world.step(&mut casting, |play| play.roll(None, Throw::Face(9)));
    assert_eq!(ending(&casting), (Some(Outcome::Lost), 40, vec![2, 2]));
}

#[test]
fn a_disruption_is_one_check_that_takes_no_time() {
    for (face, outcome) in [(15, None), (14, Some(Outcome::Lost))] {
        let (world, mut casting) = web();
        let dc = casting.plan.price.channel().unwrap().disruption_dc(5);
        world.step(&mut casting, |play| play.disrupt(1, dc));
        assert_eq!(
            casting.progress().awaiting(),
            Awaiting::Concentration { member: 1, dc: 17 }
        );
        world.step(&mut casting, |play| play.roll(None, Throw::Face(face)));
        assert_eq!(
            (casting.progress().outcome, casting.progress().seconds),
            (outcome, 0)
        );
    }
}

#[test]
fn once_it_is_under_way_nobody_joins_and_a_leaver_loses_it() {
    let (world, mut casting) = web();
    let all = lineup(&["Ann", "Bob", "Cy"]);
    world.step(&mut casting, |play| play.regroup(&all, &world.party));
    world.step(&mut casting, |play| play.advance(1));
    let more = Lineup {
        crowd: Some(1),
        ..all
    };
    assert!(
        casting
            .play(world.context(), |play| play.regroup(&more, &world.party))
            .is_err()
    );
    world.step(&mut casting, |play| {
        play.regroup(&lineup(&["Ann", "Cy"]), &world.party)
    });
    assert_eq!(ending(&casting), (Some(Outcome::Lost), 1, vec![2, 2, 2]));
}

#[test]
fn it_says_how_many_more_assistants_would_make_it_free() {
    let (world, casting) = web();
    let more = casting
        .plan
        .price
        .channel()
        .unwrap()
        .more_to_be_free(&world.rules.channeled);
    let energy = |crowd| {
        world
            .assess(&Lineup {
                crowd: Some(crowd),
                ..lineup(&["Ann", "Bob"])
            })
            .price
            .ledger()
            .total()
    };
    assert_eq!([more - 1, more, more + 1].map(energy), [1, 0, 0]);
}
