//! A casting with skill checks, one step at a time.

use ritual_workbench::report::play::narration::{Narration, Said};
use ritual_workbench::rules::casting::{
    Attempt, Casting, Event, Move, Origin, Outcome, RulingKind,
};
use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::core::time::MINUTE;
use ritual_workbench::rules::party::lineup::Lineup;
use ritual_workbench::rules::settlement::activity::Activity;
use std::collections::HashSet;

use super::world::{World, lineup, nameless};

const PASS: Throw = Throw::Ruled { passed: true };
const MISS: Throw = Throw::Ruled { passed: false };

fn two_skills(more: &str) -> World {
    let skills = "casting.skills = [{ name = 'Heal', successes = 2 }, { name = 'Climb' }]";
    let sheets = [
        (
            "Ann",
            "mastered = ['Rite']; skills = { Heal = 12, Climb = 3 }",
        ),
        ("Bob", "skills.Climb = 15"),
    ];
    World::of(&format!("spell.level = 3; {skills}; {more}"), &sheets)
}

fn stakes(casting: &Casting) -> (i32, i32) {
    let now = casting.progress();
    now.stakes(now.suggestion().unwrap()).unwrap()
}

fn payers(casting: &Casting) -> Vec<String> {
    casting
        .progress()
        .shares()
        .into_iter()
        .map(|share| share.caster.name)
        .collect()
}

#[test]
fn two_misses_end_it_whatever_the_skills_and_whoever_rolled() {
    let world = two_skills("");
    let mut casting = world.begin(&lineup(&["Ann", "Bob"]), 1);
    for (task, member, throw) in [(0, 0, MISS), (0, 1, PASS), (0, 0, MISS), (1, 1, MISS)] {
        assert_eq!(casting.progress().outcome, None);
        world.step(&mut casting, |play| {
            play.roll(
                Some(Attempt {
                    task,
                    member,
                    situational: 0,
                }),
                throw,
            )
        });
    }
    assert_eq!(
        (casting.progress().outcome, casting.progress().seconds),
        (Some(Outcome::Backlash), 40 * MINUTE)
    );
}

#[test]
fn a_step_that_cannot_be_taken_changes_nothing() {
    let world = two_skills("");
    let mut casting = world.begin(&lineup(&["Ann"]), 1);
    let climb = Attempt {
        task: 1,
        ..Attempt::default()
    };
    world.step(&mut casting, |play| play.roll(Some(climb), PASS));
    let before = casting.clone();
    let absent = Attempt {
        member: 1,
        ..Attempt::default()
    };
    for (attempt, throw) in [
        (Some(climb), PASS),
        (Some(absent), PASS),
        (None, Throw::Face(0)),
    ] {
        assert!(
            casting
                .play(world.context(), |play| play.roll(attempt, throw))
                .is_err()
        );
        assert_eq!(casting, before);
    }
}

#[test]
fn a_situational_bonus_is_for_one_roll_and_any_size_is_safe() {
    let world = two_skills("");
    for (situational, passed) in [(4, true), (3, false), (i32::MAX, true), (i32::MIN, false)] {
        let mut casting = world.begin(&lineup(&["Ann"]), 1);
        let attempt = Attempt {
            situational,
            ..Attempt::default()
        };
        assert!(casting.progress().chance_from_here(attempt).is_some());
        world.step(&mut casting, |play| {
            play.roll(Some(attempt), Throw::Face(9))
        });
        assert!(
            matches!(casting.events().next(), Some(Event::Check(check)) if check.roll.passed == passed)
        );
        assert_eq!(
            casting.progress().stakes(Attempt::default()),
            Some((12, 25))
        );
    }
}

#[test]
fn a_helper_who_leaves_changes_the_next_check_and_still_pays() {
    let world = two_skills("toll.damage = '2d6'");
    let mut casting = world.begin(&lineup(&["Ann", "Bob"]), 1);
    assert_eq!(stakes(&casting), (12, 23));
    world.step(&mut casting, |play| play.roll(None, PASS));
    world.step(&mut casting, |play| {
        play.regroup(&lineup(&["Ann"]), &world.party)
    });
    assert_eq!(stakes(&casting), (3, 24));
    world.step(&mut casting, |play| play.stop("A knock"));
    for damage in [3, 11] {
        world.step(&mut casting, |play| play.roll(None, Throw::Face(damage)));
    }
    let now = casting.progress();
    assert_eq!(payers(&casting), ["Ann", "Bob"]);
    assert_eq!(
        now.shares()
            .iter()
            .map(|share| share.payment.harm.damage)
            .collect::<Vec<_>>(),
        [3, 11]
    );
    assert_eq!(
        (now.outcome, now.backlash),
        (Some(Outcome::Interrupted), None)
    );
}

#[test]
fn a_weaving_opens_either_skill_only_after_understanding_and_shaping() {
    let world = World::of("system = 'weaving'; spell.level = 4", &[]);
    let mut casting = world.begin(&nameless(10), 1);
    for (open, throw) in [
        (&[0][..], MISS),
        (&[0], PASS),
        (&[1], MISS),
        (&[1], PASS),
        (&[0, 1], PASS),
    ] {
        assert_eq!(casting.progress().open_tasks(), open);
        world.step(&mut casting, |play| play.roll(None, throw));
    }
}

#[test]
fn backlash_is_from_the_own_list_and_catches_helpers_unless_they_are_spared() {
    for (hits, caught) in [(true, &["Ann", "Bob", "the crowd"][..]), (false, &["Ann"])] {
        let world = two_skills(&format!(
            "backlash = {{ outcomes = ['Frogs.', 'Hail.'], hits_helpers = {hits} }}"
        ));
        let mut casting = world.cast(
            &Lineup {
                crowd: Some(2),
                ..lineup(&["Ann", "Bob"])
            },
            1,
            &[1, 1],
        );
        let first = casting.progress().backlash.unwrap();
        assert!(
            first.origin == Origin::Ritual
                && first
                    .caught
                    .iter()
                    .map(ToString::to_string)
                    .eq(caught.iter().map(|who| who.to_string())),
            "{first:?}"
        );
        world.step(&mut casting, |play| {
            play.draw(RulingKind::Backlash);
            Ok(())
        });
        let mut both = [first.text, casting.progress().backlash.unwrap().text];
        both.sort();
        assert_eq!(both, ["Frogs.", "Hail."]);
    }
}

#[test]
fn the_effect_is_rolled_only_on_success() {
    let world = World::of("effect_roll = '1d8+5'; spell.level = 1", &[]);
    assert!(matches!(
        world.cast(&nameless(10), 1, &[20]).progress().effect,
        Some(6..=13)
    ));
    assert_eq!(
        world.cast(&nameless(10), 1, &[1, 1]).progress().effect,
        None
    );
}

#[test]
fn a_first_performance_surprises_once_and_a_faked_one_always() {
    for (sheet, surprises) in [
        ("mastered = ['Rite']", [false; 2]),
        ("learned = ['Rite']", [true, false]),
        ("", [true; 2]),
    ] {
        let mut world = World::of(
            "spell.level = 1",
            &[("Ann", &format!("{sheet}; skills.'Knowledge (arcana)' = 20"))],
        );
        for expected in surprises {
            let casting = world.cast(&lineup(&["Ann"]), 1, &[20]);
            assert_eq!(casting.progress().surprise.is_some(), expected, "{sheet}");
            world.settle(Activity::Casting(Box::new(casting)));
        }
    }
}

#[test]
fn only_the_leader_of_an_uninterrupted_casting_has_performed_it() {
    for (stop_after, performed) in [(Some(1), 0), (None, 1)] {
        let mut world = two_skills("");
        let mut casting = world.begin(&lineup(&["Ann", "Bob"]), 1);
        world.step(&mut casting, |play| {
            play.run(&[1, 1], stop_after, &world.party)
        });
        world.settle(Activity::Casting(Box::new(casting)));
        assert_eq!(
            [
                world.sheet("Ann").performed.len(),
                world.sheet("Bob").performed.len()
            ],
            [performed, 0]
        );
    }
}

#[test]
fn a_casting_on_the_clock_falls_due_and_does_not_move_the_clock_again() {
    let mut world = two_skills("");
    let began = world.party.clock;
    let mut casting = Casting {
        on_clock: true,
        ..world.begin(&lineup(&["Ann"]), 1)
    };
    assert_eq!(casting.progress().due(), Some(began.plus(10 * MINUTE)));
    world.step(&mut casting, |play| play.run(&[1, 1], None, &world.party));
    world.party.set_clock(began.plus(25 * MINUTE));
    assert_eq!(
        world
            .settle(Activity::Casting(Box::new(casting)))
            .clock_after,
        began.plus(25 * MINUTE)
    );
}

#[test]
fn a_typed_total_takes_the_penalty_that_the_player_does_not_know_of() {
    let sheet = "skills = { 'Knowledge (arcana)' = 9 }; conditions = [{ name = 'Hexed', checks = -2, hidden = true }]";
    let world = World::of("spell.name = 'Alarm'", &[("Ann", sheet)]);
    let mut casting = world.begin(&lineup(&["Ann"]), 1);
    world.step(&mut casting, |play| play.roll(None, Throw::Face(27)));
    assert!(
        matches!(casting.events().next(), Some(Event::Check(check)) if check.roll.total == Some(25))
    );
}

#[test]
fn no_line_comes_twice_in_a_casting_and_none_is_left_unfilled() {
    let mut world = World::of_starters();
    for (seed, spell) in super::world::SPELLS.all().iter().step_by(20).enumerate() {
        world.rituals.push(super::world::ritual(
            &format!("Rite {seed}"),
            &format!("spell.name = \"{}\"", spell.name),
        ));
    }
    for seed in 0..world.rituals.len() {
        world.rituals.rotate_left(1);
        let casting = world.cast(&super::world::nameless(18), seed as u64, &[]);
        let said = Narration::of(&casting, &world.party, 0).checks;
        let lines: HashSet<&str> = said.iter().map(|said| said.done.as_str()).collect();
        let is_whole = |said: &Said| {
            !said.done.is_empty() && !said.seen.is_empty() && !said.words().contains('{')
        };
        assert!(
            lines.len() == said.len() && said.iter().all(is_whole),
            "{}: {lines:?}",
            world.rite().name()
        );
    }
}

#[test]
fn blood_buys_a_bonus_after_a_miss_where_the_house_allows_it() {
    let mut world = World::of(
        "spell.name = 'Alarm'",
        &[("Ann", "hp = 20; skills = { 'Knowledge (arcana)' = 9 }")],
    );
    let mut casting = world.begin(&lineup(&["Ann"]), 1);
    world.step(&mut casting, |play| play.roll(None, Throw::Face(1)));
    let bonus = |casting: &Casting| casting.progress().stakes(Attempt::default()).unwrap().0;
    assert!(
        casting
            .make(
                Move::Bleed(0),
                world.party.clock,
                &world.party,
                world.context()
            )
            .is_err()
    );
    world.rules.casting.blood_bonus = 2;
    world.step(&mut casting, |play| play.make(Move::Bleed(0), &world.party));
    assert_eq!(bonus(&casting), 11);
    world.step(&mut casting, |play| play.roll(None, PASS));
    world.settle(Activity::Casting(Box::new(casting)));
    assert_eq!(world.sheet("Ann").harm.ability_damage.con, 1);
}
