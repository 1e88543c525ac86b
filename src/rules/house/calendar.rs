//! When the moon and the year allow a ritual.

use super::numbers::Calendar;
use crate::rules::core::name;
use crate::rules::core::time::{HOUR, Moment};

words! {
    /// A time that the sky decides.
    Occasion {
        FullMoon = "full moon",
        NewMoon = "new moon",
        SpringEquinox = "spring equinox",
        SummerSolstice = "summer solstice",
        AutumnEquinox = "autumn equinox",
        WinterSolstice = "winter solstice",
    }
}

impl Occasion {
    /// The occasions that a ritual's `when` names. A bare "solstice" or "equinox" is both of them.
    pub fn named_in(when: &str) -> Vec<Self> {
        let when = name::fold(when).replace('-', " ");
        let has = |words: &[&str]| words.iter().any(|word| when.contains(word));
        let either = |kind: bool, (a, is_a): (Self, bool), (b, is_b): (Self, bool)| {
            [(a, kind && (is_a || !is_b)), (b, kind && (is_b || !is_a))]
        };
        let moons = [
            (Self::FullMoon, has(&["full moon"])),
            (Self::NewMoon, has(&["new moon"])),
        ];
        let solstices = either(
            has(&["solstice", "midsummer", "midwinter"]),
            (Self::SummerSolstice, has(&["summer"])),
            (Self::WinterSolstice, has(&["winter"])),
        );
        let equinoxes = either(
            has(&["equinox"]),
            (Self::SpringEquinox, has(&["spring", "vernal"])),
            (
                Self::AutumnEquinox,
                has(&["autumn"])
                    || when
                        .split(|c: char| !c.is_alphabetic())
                        .any(|word| word == "fall"),
            ),
        );
        [moons, solstices, equinoxes]
            .concat()
            .into_iter()
            .filter(|o| o.1)
            .map(|o| o.0)
            .collect()
    }
}

/// The next chance to cast a ritual that waits on the sky.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkyWindow {
    pub occasion: Occasion,
    /// `None` while the occasion lasts.
    pub opens: Option<Moment>,
}

impl Calendar {
    /// Days from `day` to the occasion: 0 on the day itself.
    fn days_until(&self, occasion: Occasion, day: i64) -> i64 {
        let (moon, year) = (
            (self.moon_days, self.moon_offset),
            (self.year_days, self.year_offset),
        );
        let ((length, offset), quarters) = match occasion {
            Occasion::FullMoon => (moon, 2),
            Occasion::NewMoon => (moon, 4),
            Occasion::SpringEquinox => (year, 1),
            Occasion::SummerSolstice => (year, 2),
            Occasion::AutumnEquinox => (year, 3),
            Occasion::WinterSolstice => (year, 4),
        };
        (i64::from(length * quarters / 4 - offset) - day).rem_euclid(length.into())
    }

    /// An occasion lasts its whole day and on until dawn, so that a night isn't cut in two.
    pub fn window(&self, occasion: Occasion, now: Moment) -> SkyWindow {
        let wait = self.days_until(occasion, now.day());
        let lingers =
            self.days_until(occasion, now.day() - 1) == 0 && now < self.dawn_on(now.day());
        SkyWindow {
            occasion,
            opens: (wait > 0 && !lingers).then(|| Moment::at(now.day() + wait, 0)),
        }
    }

    /// The soonest of the occasions that `when` names, if the calendar knows any.
    pub fn next_window(&self, when: &str, now: Moment) -> Option<SkyWindow> {
        Occasion::named_in(when)
            .into_iter()
            .map(|o| self.window(o, now))
            .min_by_key(|w| w.opens)
    }

    fn dawn_on(&self, day: i64) -> Moment {
        Moment::at(day, i64::from(self.dawn_hour) * HOUR)
    }

    pub fn next_dawn(&self, now: Moment) -> Moment {
        let today = self.dawn_on(now.day());
        if now < today {
            today
        } else {
            self.dawn_on(now.day() + 1)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_full_moon_lasts_until_dawn_and_then_comes_round_again() {
        let opens = |now: &str| {
            let window = Calendar::default().next_window("At the Full Moon", now.parse().unwrap());
            window.unwrap().opens.map(Moment::day)
        };
        assert_eq!(opens("day 1, 8:00"), Some(14));
        assert_eq!(opens("day 14, 0:00"), None);
        assert_eq!(opens("day 15, 5:59"), None);
        assert_eq!(opens("day 15, 6:00"), Some(42));
    }

    #[test]
    fn a_bare_solstice_is_either_one() {
        assert_eq!(
            Occasion::named_in("a solstice"),
            [Occasion::SummerSolstice, Occasion::WinterSolstice]
        );
        assert_eq!(
            Occasion::named_in("winter solstice"),
            [Occasion::WinterSolstice]
        );
        assert_eq!(Occasion::named_in("a winter wedding"), []);
    }
}
