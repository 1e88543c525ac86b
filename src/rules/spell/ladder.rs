//! The ladders of range and duration, and reading a stat line's place on them.

use crate::rules::core::formula::Lasting;
use crate::rules::core::time::{DAY, HOUR, MINUTE, ROUND, YEAR};
use crate::rules::core::words::Word;

words! {
    /// The rungs of range, from the shortest.
    Range { Touch = "touch", Close = "close", Medium = "medium", Long = "long" }
}

words! {
    /// The rungs of duration, from the shortest. The last two share a rung.
    Duration {
        Rounds = "rounds",
        Minutes = "minutes",
        Hours = "hours",
        Days = "days",
        Permanent = "permanent",
        Instantaneous = "instantaneous",
    }
}

/// Runs of letters, runs of digits, and "/" and "+" alone.
pub(super) fn tokens(line: &str) -> Vec<&str> {
    let kind = |c: char| (c.is_alphabetic(), c.is_ascii_digit());
    let mut rest = line;
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let run = first.is_alphabetic() || first.is_ascii_digit();
        let end = if run {
            rest.find(|c| kind(c) != kind(first)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        if run || first == '/' || first == '+' {
            tokens.push(&rest[..end]);
        }
        rest = &rest[end..];
    }
    tokens
}

impl Range {
    /// The first rung that a stat line names.
    pub fn of(line: &str) -> Option<Self> {
        line.split(|c: char| !c.is_alphabetic()).find_map(|word| {
            Self::ALL
                .iter()
                .copied()
                .find(|r| word.eq_ignore_ascii_case(r.word()))
        })
    }
}

/// A lower-case word's rung, and its length in seconds if it has one.
fn unit(word: &str) -> Option<(Duration, Option<i64>)> {
    Some(match word.strip_suffix('s').unwrap_or(word) {
        "round" | "rd" | "rnd" => (Duration::Rounds, Some(ROUND)),
        "min" | "minute" => (Duration::Minutes, Some(MINUTE)),
        "hour" | "hr" => (Duration::Hours, Some(HOUR)),
        "day" => (Duration::Days, Some(DAY)),
        "week" => (Duration::Days, Some(7 * DAY)),
        "month" => (Duration::Days, Some(30 * DAY)),
        "year" => (Duration::Days, Some(YEAR)),
        "permanent" => (Duration::Permanent, None),
        "instantaneou" | "instant" => (Duration::Instantaneous, None),
        _ => return None,
    })
}

pub(super) fn amount(word: &str) -> Option<i64> {
    const SMALL: [&str; 12] = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    match word {
        "thirty" => Some(30),
        "sixty" => Some(60),
        _ => SMALL
            .iter()
            .zip(1..)
            .find(|w| *w.0 == word)
            .map(|w| w.1)
            .or_else(|| word.parse().ok()),
    }
    .filter(|n| (1..=1_000_000).contains(n))
}

impl Duration {
    /// The first rung that a stat line names.
    pub fn of(line: &str) -> Option<Self> {
        line.to_lowercase()
            .split(|c: char| !c.is_alphabetic())
            .find_map(unit)
            .map(|unit| unit.0)
    }

    /// How long an effect on this rung lasts.
    pub fn lasting(self) -> Option<Lasting> {
        if self < Self::Permanent {
            format!("1 {self}/level").parse().ok()
        } else {
            "permanent".parse().ok()
        }
    }

    /// One of this unit for each caster level.
    pub fn seconds(self, caster_level: i32) -> Option<i64> {
        Some(unit(self.word())?.1? * i64::from(caster_level))
    }
}

/// How long a stat line such as "10 min./level" lasts. `None` if it has dice or no amount, or needs a
/// caster level that there isn't.
pub fn stated_seconds(line: &str, caster_level: Option<i32>) -> Option<i64> {
    let line = line.to_lowercase();
    let mut tokens = tokens(&line);
    tokens.retain(|token| !matches!(*token, "full" | "caster"));
    let mut rest = tokens.as_slice();
    let mut total = 0_i64;
    loop {
        let at = rest.iter().position(|token| unit(token).is_some())?;
        if rest[..at].contains(&"d") {
            return None;
        }
        let each = amount(rest[..at].last()?)? * unit(rest[at])?.1?;
        let (times, after) = match &rest[at + 1..] {
            ["/" | "per", "level" | "lvl", after @ ..] => (i64::from(caster_level?), after),
            ["/" | "per", n, "levels", after @ ..] => {
                (i64::from(caster_level?) / amount(n)?, after)
            }
            after => (1, after),
        };
        total = total.saturating_add(each.saturating_mul(times));
        match after {
            ["+", next @ ..] if next.get(1).is_some_and(|word| unit(word).is_some()) => rest = next,
            _ => return Some(total),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_on_the_first_rung_that_it_names() {
        assert_eq!(Range::of("Personal or touch"), Some(Range::Touch));
        assert_eq!(Range::of("60 ft."), None);
        assert_eq!(
            Duration::of("Concentration + 1 round/level"),
            Some(Duration::Rounds)
        );
        assert_eq!(
            Duration::of("Instantaneous (1 round)"),
            Some(Duration::Instantaneous)
        );
        assert_eq!(Duration::of("Three weeks"), Some(Duration::Days));
        assert_eq!(Duration::of("See text"), None);
    }

    #[test]
    fn stat_lines_work_out_at_a_caster_level() {
        let at_seven = |line| stated_seconds(line, Some(7));
        assert_eq!(at_seven("10 min./level (D)"), Some(70 * MINUTE));
        assert_eq!(at_seven("One day/level"), Some(7 * DAY));
        assert_eq!(
            at_seven("1 round + 1 round per three levels"),
            Some(3 * ROUND)
        );
        assert_eq!(at_seven("1d4+1 rounds"), None);
        assert_eq!(
            at_seven("Permanent until triggered, then 1 round/level"),
            None
        );
        assert_eq!(stated_seconds("24 hours", None), Some(DAY));
        assert_eq!(stated_seconds("1 hour/level", None), None);
    }
}
