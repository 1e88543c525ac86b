//! Incantations and occult rituals, cast as printed.

use ritual_workbench::rules::casting::{Casting, Event, Outcome, Victim};
use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::party::lineup::Lineup;
use ritual_workbench::rules::study::Lesson;
use ritual_workbench::rules::systems::profile::{Goal, LearnedFrom};

use super::world::{World, lineup, nameless};

const TWO_DCS: &str = "system = 'incantation'; toll.weariness = 'fatigued'; casting.minutes = 90; casting.skills = [\
    { name = 'Knowledge (arcana)', successes = 2, dc = 24 }, { name = 'Heal', or = ['Survival'], dc = 20 }]";
const ANN: (&str, &str) = (
    "Ann",
    "level = 9; abilities = { wis = 18, cha = 14 }; skills = { 'Knowledge (arcana)' = 10, Heal = 4 }",
);
const BOB: (&str, &str) = (
    "Bob",
    "skills = { 'Knowledge (arcana)' = 15, Survival = 9 }",
);

fn occult(checks: i32) -> String {
    format!(
        "system = 'occult'; casting.skills = [{{ name = 'Heal', successes = {checks}, dc = 17 }}]"
    )
}

fn rolled(casting: &Casting) -> Vec<(String, String, i32)> {
    let checks = casting.events().filter_map(|event| {
        if let Event::Check(check) = event {
            Some(check)
        } else {
            None
        }
    });
    checks
        .map(|check| (check.by.clone(), check.skill.clone(), check.roll.dc))
        .collect()
}

#[test]
fn each_skill_has_its_own_dc_and_a_helper_never_rolls_arcana() {
    let world = World::of(&format!("{TWO_DCS}; casting.in_order = true"), &[ANN, BOB]);
    let casting = world.cast(&lineup(&["Ann", "Bob"]), 1, &[14, 13, 14, 11]);
    let arcana = ("Ann".to_owned(), "Knowledge (arcana)".to_owned(), 24);
    assert_eq!(
        rolled(&casting),
        [
            arcana.clone(),
            arcana.clone(),
            arcana,
            ("Bob".into(), "Survival".into(), 20)
        ]
    );
    let progress = casting.progress();
    assert_eq!(
        (progress.outcome, progress.seconds),
        (Some(Outcome::Success), 4 * 30 * 60)
    );
    assert_eq!(
        (
            progress.plan.price.caster_level,
            progress.plan.price.save_dc
        ),
        (Some(6), Some(15))
    );
}

#[test]
fn the_leader_pays_and_the_failure_falls_on_whoever_missed_second() {
    let mut world = World::of(
        &format!("{TWO_DCS}; backlash.outcomes = ['Ouch.']"),
        &[ANN, BOB],
    );
    let circle = lineup(&["Ann", "Bob"]);
    let backlash = world.cast(&circle, 1, &[1, 1]).progress().backlash.unwrap();
    assert_eq!(backlash.caught, [Victim::Member("Bob".into())]);
    world.cast_and_pay(&circle, &[1, 1]);
    assert!(
        world.sheet("Ann").harm.weariness.is_some() && world.sheet("Bob").harm.weariness.is_none()
    );
}

#[test]
fn a_pause_raises_every_later_dc_even_after_the_circle_changes() {
    let world = World::of(TWO_DCS, &[ANN, BOB]);
    let mut casting = world.begin(&lineup(&["Ann", "Bob"]), 1);
    world.step(&mut casting, |play| {
        play.pause(12)?;
        play.regroup(&lineup(&["Ann"]), &world.party)?;
        play.roll(None, Throw::Face(10))
    });
    assert_eq!(
        (rolled(&casting)[0].2, casting.progress().outcome),
        (36, None)
    );
}

#[test]
fn an_occult_ritual_needs_more_than_half() {
    for (checks, chance) in [(4, 0.652), (5, 0.837), (6, 0.744), (7, 0.874)] {
        let odds = World::of(&occult(checks), &[])
            .assess(&nameless(10))
            .odds
            .unwrap();
        assert!((odds.success - chance).abs() < 0.0005, "{checks}: {odds:?}");
    }
    let world = World::of(&occult(4), &[]);
    for (faces, outcome, made) in [
        ([1, 20, 20, 20], Outcome::Success, 4),
        ([20, 20, 20, 1], Outcome::Success, 4),
        ([20, 1, 20, 1], Outcome::Backlash, 4),
        ([1, 1, 20, 20], Outcome::Backlash, 2),
    ] {
        let progress = world.cast(&nameless(10), 1, &faces).progress();
        assert_eq!(
            (progress.outcome, progress.checks),
            (Some(outcome), made),
            "{faces:?}"
        );
    }
}

#[test]
fn helpers_and_caster_levels_add_to_occult_checks_up_to_five_each() {
    for (crowd, caster_level, bonus) in [(3, 0, 4), (4, 1, 6), (8, 10, 9), (99, 40, 14)] {
        let world = World::of(
            &occult(4),
            &[("Ann", &format!("{}; caster_level = {caster_level}", ANN.1))],
        );
        let price = world
            .assess(&Lineup {
                crowd: Some(crowd),
                ..lineup(&["Ann"])
            })
            .price;
        assert_eq!(price.checks().unwrap().tasks[0].bonus(), Some(bonus));
        assert_eq!((price.caster_level, price.save_dc), (Some(9), Some(18)));
    }
}

#[test]
fn a_long_pause_or_a_lost_member_fails_an_occult_ritual() {
    let world = World::of(&occult(4), &[ANN, BOB]);
    let after = |rounds, stay: &[&str]| {
        let mut casting = world.begin(&lineup(&["Ann", "Bob"]), 1);
        world.step(&mut casting, |play| {
            play.roll(None, Throw::Face(20))?;
            play.pause(5)?;
            play.regroup(&lineup(stay), &world.party)?;
            play.pause(rounds).or(Ok(()))
        });
        casting.progress().outcome
    };
    assert_eq!(
        [
            after(5, &["Ann", "Bob"]),
            after(6, &["Ann", "Bob"]),
            after(1, &["Ann"])
        ],
        [None, Some(Outcome::Backlash), Some(Outcome::Backlash)]
    );
}

#[test]
fn an_occult_ritual_is_learned_with_an_intelligence_check() {
    let world = World::of(&occult(4), &[("Ann", "abilities.int = 16")]);
    for (from, dc, days) in [
        (LearnedFrom::Teacher, 14, 4),
        (LearnedFrom::ForcedTeacher, 19, 4),
        (LearnedFrom::Clues, 19, 28),
        (LearnedFrom::ObscureClues, 19, 120),
    ] {
        let lesson = Lesson::plan_from(
            from,
            Goal::Learn,
            world.sheet("Ann"),
            world.rite(),
            world.context(),
        );
        assert_eq!((lesson.bonus, lesson.dc, lesson.days), (3, dc, days));
    }
}
