//! Game time, in seconds.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::words::count;

pub const ROUND: i64 = 6;
pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 3600;
pub const DAY: i64 = 86_400;
pub const YEAR: i64 = 365 * DAY;
pub const MAX_DAY: i64 = 10_000_000;

/// Text that is not a time on the clock.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("a time looks like \"day 12, 21:40\", with a day from 1 to {MAX_DAY}")]
pub struct BadTime;

/// A time on the campaign's clock, which starts on day 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Moment(i64);

impl Default for Moment {
    fn default() -> Self {
        Self::at(1, 8 * HOUR)
    }
}

impl Moment {
    pub fn at(day: i64, second: i64) -> Self {
        Self(0).plus((day - 1).saturating_mul(DAY).saturating_add(second))
    }

    pub fn plus(self, seconds: i64) -> Self {
        Self(self.0.saturating_add(seconds).clamp(0, MAX_DAY * DAY - 1))
    }

    pub fn since(self, earlier: Self) -> i64 {
        self.0 - earlier.0
    }

    pub fn day(self) -> i64 {
        self.0 / DAY + 1
    }

    /// "21:40", with seconds only when there are some.
    pub fn time_of_day(self) -> String {
        let (hour, minute, second) = (self.0 % DAY / HOUR, self.0 % HOUR / MINUTE, self.0 % MINUTE);
        if second == 0 {
            format!("{hour:02}:{minute:02}")
        } else {
            format!("{hour:02}:{minute:02}:{second:02}")
        }
    }

    /// Reads "day 12, 21:40", or "21:40" or "day 12" with the rest taken from `self`.
    pub fn amended(self, text: &str) -> Result<Self, BadTime> {
        let number = |text: &str, most: i64| {
            text.parse::<i64>()
                .ok()
                .filter(|n| (0..=most).contains(n))
                .ok_or(BadTime)
        };
        let (mut day, mut second) = (None, None);
        for part in text
            .to_lowercase()
            .replace("day", " ")
            .split([' ', ','])
            .filter(|p| !p.is_empty())
        {
            match (part.split(':').collect::<Vec<_>>().as_slice(), day, second) {
                ([d], None, _) => day = Some(number(d, MAX_DAY)?),
                ([h, m], _, None) => second = Some(number(h, 23)? * HOUR + number(m, 59)? * MINUTE),
                ([h, m, s], _, None) => {
                    second = Some(number(h, 23)? * HOUR + number(m, 59)? * MINUTE + number(s, 59)?);
                }
                _ => return Err(BadTime),
            }
        }
        if day == Some(0) || (day.is_none() && second.is_none()) {
            return Err(BadTime);
        }
        Ok(Self::at(
            day.unwrap_or(self.day()),
            second.unwrap_or(self.0 % DAY),
        ))
    }
}

impl Moment {
    /// "day 12, 21:40".
    pub fn in_a_sentence(self) -> String {
        format!("day {}, {}", self.day(), self.time_of_day())
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Day {}, {}", self.day(), self.time_of_day())
    }
}

impl FromStr for Moment {
    type Err = BadTime;

    fn from_str(text: &str) -> Result<Self, BadTime> {
        Self::default().amended(text)
    }
}

text_form!(Moment, "moment");

/// A length of time in its two largest units: "40 min", "1 h 30 min", "3 rounds".
pub fn span(seconds: i64) -> String {
    span_with(seconds, |n| format!("{n} h"), |n| format!("{n} min"))
}

/// The same with its units spelled out, for a story: "1 hour 30 minutes".
pub fn span_in_full(seconds: i64) -> String {
    span_with(seconds, |n| count(n, "hour"), |n| count(n, "minute"))
}

fn span_with(seconds: i64, hours: fn(i64) -> String, minutes: fn(i64) -> String) -> String {
    let pair = |large: String, rest: i64, small: fn(i64) -> String| match rest {
        0 => large,
        _ => format!("{large} {}", small(rest)),
    };
    match seconds {
        0 => "no time".into(),
        s if s < MINUTE || (s < 2 * MINUTE && s != MINUTE) => rounds(s),
        s if s < HOUR => minutes(s / MINUTE),
        s if s % HOUR == 0 && s <= DAY => count(s / HOUR, "hour"),
        s if s < DAY => pair(hours(s / HOUR), s % HOUR / MINUTE, minutes),
        s if s >= YEAR && s % YEAR < DAY => count(s / YEAR, "year"),
        s if s >= 2 * YEAR => format!(
            "{} {}",
            count(s / YEAR, "year"),
            count(s % YEAR / DAY, "day")
        ),
        s => pair(count(s / DAY, "day"), s % DAY / HOUR, hours),
    }
}

/// Whole rounds, rounded up.
pub fn rounds(seconds: i64) -> String {
    count((seconds + ROUND - 1) / ROUND, "round")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_is_short_on_a_sheet_and_spelled_out_in_a_story() {
        for (seconds, short, full) in [
            (MINUTE, "1 min", "1 minute"),
            (HOUR + 10 * MINUTE, "1 h 10 min", "1 hour 10 minutes"),
            (2 * HOUR, "2 hours", "2 hours"),
            (2 * DAY + 3 * HOUR, "2 days 3 h", "2 days 3 hours"),
        ] {
            assert_eq!(span(seconds), short);
            assert_eq!(span_in_full(seconds), full);
        }
    }

    #[test]
    fn moments_read_as_they_print() {
        let moment = Moment::at(12, 21 * HOUR + 40 * MINUTE + 6);
        assert_eq!(moment.to_string().parse(), Ok(moment));
        assert_eq!(moment.amended("7:05").unwrap().to_string(), "Day 12, 07:05");
        for wrong in ["", "day 0", "25:00", "day 99999999999999999999", "noon"] {
            assert!(wrong.parse::<Moment>().is_err(), "{wrong}");
        }
    }
}
