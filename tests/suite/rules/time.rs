//! The law that time adds up, and a month of play worked out on paper.

use proptest::sample::{select, subsequence};
use ritual_workbench::rules::consequence::harm::Harm;
use ritual_workbench::rules::consequence::{Fate, Weariness};
use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::core::time::{DAY, HOUR};
use ritual_workbench::rules::party::health::{Health, Rest};
use ritual_workbench::rules::settlement::activity::{Activity, Downtime};
use ritual_workbench::rules::settlement::by_hand::ByHand;
use ritual_workbench::rules::solo::oracle::{Oracle, looks_like_dice};
use ritual_workbench::rules::study::Lesson;
use ritual_workbench::rules::systems::profile::Goal;

use super::random::for_all;
use super::spell_texts::{cast, health};
use super::world::{World, lineup, ritual};

const TROUBLES: [&str; 8] = [
    "harm.damage = 43",
    "harm.ability_damage = { con = 3, wis = 9 }",
    "harm.weariness = 'exhausted'",
    "harm.spell_damage = 2",
    "harm.negative_levels = 2; harm.negative_levels_end = ['Day 2, 12:00']",
    "harm.diseases = ['filth fever']; harm.courses = [{ disease = 'filth fever', caught = 'Day 1, 07:00' }]",
    "conditions = [{ name = 'Heroism', ends = 'Day 3, 01:00' }, { name = 'Borrowed cure', ends = 'Day 4, 15:00', returns.harm.ability_damage.str = 4 }]",
    "free_from = 'Day 1, 23:30'",
];

fn spend(world: &mut World, downtime: Downtime) {
    world.settle(Activity::Downtime(downtime, Vec::new()));
}

#[test]
fn seven_days_leave_the_same_sheets_at_once_or_singly() {
    let ways: [fn(i32) -> Downtime; 3] = [
        |days| Downtime::Wait {
            seconds: i64::from(days) * DAY,
        },
        |days| Downtime::Vigil {
            seconds: i64::from(days) * DAY,
        },
        |days| Downtime::Rest(Rest::DaysInBed(days)),
    ];
    for_all(
        120,
        (subsequence(&TROUBLES, 1..=8), select(ways.to_vec())),
        |(troubles, way)| {
            let sheet = format!("id = 'bo'; level = 4; hp = 40; {}", troubles.join("; "));
            let [mut at_once, mut singly] =
                [(); 2].map(|()| World::of("spell.name = 'Knock'", &[("Bo", &sheet)]));
            spend(&mut at_once, way(7));
            (0..7).for_each(|_| spend(&mut singly, way(1)));
            assert_eq!(at_once.party, singly.party);
        },
    );
}

#[test]
fn a_month_of_play_leaves_the_sheets_that_the_rules_give() {
    let ann = "level = 5; hp = 30; abilities.con = 14; skills = { 'Knowledge (arcana)' = 50 }";
    let mut world = World::of(
        "spell.name = 'Cure Light Wounds'; toll.weariness = 'fatigued'",
        &[
            ("Ann", ann),
            ("Bo", "level = 4; hp = 400; harm.damage = 300"),
        ],
    );
    let harm = |world: &World, who| world.sheet(who).harm.clone();

    // A day of study passes one dawn, so Bo heals his level.
    let lesson = Lesson::plan(
        Goal::Learn,
        world.sheet("Ann"),
        world.rite(),
        world.context(),
    );
    world.settle(Activity::Study(
        lesson
            .attempt(world.sheet("Ann"), world.rite(), Throw::Face(10), 1)
            .unwrap(),
    ));
    assert_eq!(harm(&world, "Bo").damage, 296);

    // Fatigued, then exhausted, and then each casting costs a point of Con.
    (0..4).for_each(|_| drop(cast(&mut world, 1)));
    assert_eq!(
        (
            harm(&world, "Ann").weariness,
            harm(&world, "Ann").ability_damage.con
        ),
        (Some(Weariness::Exhausted), 2)
    );

    // A night without sleep mends nothing, and the next mends the weariness and one point.
    let to_dawn = world
        .rules
        .calendar
        .next_dawn(world.party.clock)
        .since(world.party.clock);
    spend(&mut world, Downtime::Vigil { seconds: to_dawn });
    assert_eq!(harm(&world, "Ann").ability_damage.con, 2);
    spend(&mut world, Downtime::Wait { seconds: DAY });
    assert_eq!(
        (
            harm(&world, "Ann").weariness,
            harm(&world, "Ann").ability_damage.con
        ),
        (None, 1)
    );

    // Bo is raised for ten days with 4 hp, heals 4 at each of nine dawns, and then is dead again.
    world.party.characters[1].harm.fate = Some(Fate::Dead);
    world.rituals[0] = ritual(
        "Rite",
        "spell.name = 'Raise Dead'; effects.duration = 'days'; toll.disease = 'filth fever'",
    );
    cast(&mut world, 1);
    let saves = vec![Throw::Face(20); 2];
    let fever = world
        .settle(Activity::Downtime(
            Downtime::Wait { seconds: 9 * DAY },
            saves,
        ))
        .sick_days;
    assert_eq!(
        (fever.len(), fever[2].cured, harm(&world, "Bo").damage),
        (3, true, 400 - 4 - 9 * 4)
    );
    spend(&mut world, Downtime::Wait { seconds: DAY });
    assert_eq!(
        (health(world.sheet("Bo")), harm(&world, "Ann")),
        (Health::Dead, Harm::default())
    );

    // At level 6 a week heals 42.
    world.settle(Activity::ByHand(ByHand::Sheet {
        id: "ann".into(),
        name: "Ann".into(),
        level: 6,
        hp: Some(60),
    }));
    world.party.characters[0].harm.damage = 50;
    spend(&mut world, Downtime::Wait { seconds: 7 * DAY });
    assert_eq!(harm(&world, "Ann").damage, 8);
}

#[test]
fn whoever_casts_through_the_night_does_not_sleep() {
    let sheet = "level = 3; hp = 30; harm.damage = 10; skills = { 'Knowledge (arcana)' = 90 }";
    let keys = "spell.level = 20; casting.hour_per_check = true; toll.other = 'a song'";
    let mut world = World::of(keys, &[("Ann", sheet), ("Bo", sheet)]);
    world.cast_and_pay(&lineup(&["Ann"]), &[]);
    spend(&mut world, Downtime::Wait { seconds: 3 * HOUR });
    assert_eq!(
        ["Ann", "Bo"].map(|who| world.sheet(who).harm.damage),
        [10, 7]
    );
}

#[test]
fn the_oracle_rolls_the_usual_notations_and_refuses_the_rest() {
    let world = World::default();
    for fresh_seed in 0..40 {
        let oracle = Oracle {
            party: &world.party,
            fresh_seed,
            context: world.context(),
        };
        let total = |dice| oracle.roll(dice).unwrap().answer.parse::<i32>().unwrap();
        assert!((1..=100).contains(&total("d%")) && (4..=19).contains(&total("4d6kh3+1")));
        assert_eq!(
            (total("4d6dl1"), total("2d20kh1") + total("2d20kl1")),
            (total("4d6kh3"), total("2d20"))
        );
        assert!(
            ["3d6!", "4dF", "2d6k9"]
                .iter()
                .all(|dice| looks_like_dice(dice) && oracle.roll(dice).is_err())
        );
    }
    assert!(!looks_like_dice("Do 3 dwarves come?"));
}
