//! The moon and the year.

use ritual_workbench::rules::core::time::Moment;
use ritual_workbench::rules::house::numbers::Calendar;

use super::world::{World, codes, nameless};

fn opens(calendar: &Calendar, when: &str, now: &str) -> Option<i64> {
    calendar
        .next_window(when, now.parse().unwrap())
        .unwrap()
        .opens
        .map(Moment::day)
}

#[test]
fn each_occasion_falls_on_its_day() {
    for (when, now, day) in [
        ("the new moon", "day 2", 28),
        ("Vernal Equinox", "day 2", 91),
        ("midsummer", "day 2", 182),
        ("the fall equinox", "day 2", 273),
        ("nightfall on an equinox", "day 2", 91),
        ("winter solstice", "day 2", 364),
        ("a solstice", "day 200", 364),
        ("the spring equinox", "day 93", 455),
        ("full moon or new moon", "day 16", 28),
    ] {
        assert_eq!(opens(&Calendar::default(), when, now), Some(day), "{when}");
    }
}

#[test]
fn the_lengths_and_offsets_are_settings() {
    let calendar = Calendar {
        moon_days: 30,
        moon_offset: 10,
        year_days: 100,
        year_offset: 60,
        dawn_hour: 4,
    };
    assert_eq!(opens(&calendar, "full moon", "day 1"), Some(5));
    assert_eq!(opens(&calendar, "full moon", "day 6, 3:59"), None);
    assert_eq!(opens(&calendar, "full moon", "day 6, 4:00"), Some(35));
    assert_eq!(opens(&calendar, "winter solstice", "day 1"), Some(40));
}

#[test]
fn dawn_is_always_ahead() {
    for (now, dawn) in [
        ("day 3, 5:59", "Day 3, 06:00"),
        ("day 3, 6:00", "Day 4, 06:00"),
    ] {
        assert_eq!(
            Calendar::default()
                .next_dawn(now.parse().unwrap())
                .to_string(),
            dawn
        );
    }
}

#[test]
fn waiting_for_the_window_ends_the_warning() {
    let mut world = World::of(
        "spell.level = 1; toll.weariness = 'fatigued'; limitations.when = 'full moon'",
        &[],
    );
    assert_eq!(
        codes(&world.assess(&nameless(5)).rule_notes),
        ["wrong-time"]
    );
    let window = world
        .rules
        .calendar
        .next_window("full moon", world.party.clock)
        .unwrap();
    world.party.set_clock(window.opens.unwrap());
    assert!(codes(&world.assess(&nameless(5)).rule_notes).is_empty());
}
