//! Dice and times that grow with a level, written as books print them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::dice::{BadDice, Dice};
use super::limits::MAX_SMALL;
use super::time::{DAY, HOUR, MINUTE, ROUND, YEAR};
use super::words::Word;

/// The levels that a formula can grow with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    pub caster: Option<i32>,
    pub spell: i32,
}

impl Levels {
    /// With no caster level of its own, a spell has a ritual's.
    pub fn of(caster_level: Option<i32>, spell: i32) -> Self {
        Self {
            caster: Some(caster_level.unwrap_or(2 * spell).max(1)),
            spell,
        }
    }
}

/// How often a term of a formula is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Growth {
    Once,
    /// Once for every so many caster levels past some.
    CasterLevels {
        every: i32,
        beyond: i32,
    },
    SpellLevels,
}

#[derive(Clone, Debug, PartialEq)]
struct GrowingTerm {
    dice: Dice,
    growth: Growth,
    most_times: Option<i32>,
}

/// Such as "3d8+5", "1d8+1/level (max +5)" or "1d8/2 levels (max 5d8)".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Formula(Box<Sum>);

/// Boxed, since every consequence has room for a dozen formulas and uses one or two.
#[derive(Clone, Debug, PartialEq)]
struct Sum {
    written: String,
    terms: Vec<GrowingTerm>,
}

impl Formula {
    /// `None` if it grows with a caster level that isn't known.
    pub fn dice(&self, levels: Levels) -> Option<Dice> {
        let mut sum = Dice::fixed(0);
        for term in &self.0.terms {
            let times = match term.growth {
                Growth::Once => 1,
                Growth::SpellLevels => levels.spell.max(1),
                Growth::CasterLevels { every, beyond } => (levels.caster? - beyond).max(0) / every,
            };
            // A spell never comes to nothing for want of levels.
            let least = i32::from(self.0.terms.len() == 1);
            sum.add_times(
                &term.dice,
                times.min(term.most_times.unwrap_or(i32::MAX)).max(least),
            );
        }
        Some(sum)
    }

    /// Worked out, if the levels allow.
    pub fn at(&self, levels: Levels) -> Self {
        self.dice(levels).map_or_else(|| self.clone(), Self::from)
    }
}

impl From<Dice> for Formula {
    fn from(dice: Dice) -> Self {
        Self(Box::new(Sum {
            written: dice.to_string(),
            terms: vec![GrowingTerm {
                dice,
                growth: Growth::Once,
                most_times: None,
            }],
        }))
    }
}

/// In lower case, with one kind of minus, and a slash for "per".
fn plainly(text: &str) -> String {
    let mut plain = text.trim().to_lowercase();
    // Looking first is much quicker than replacing nothing, and a library has thousands of these.
    for (typed, meant) in [("−", "-"), ("–", "-"), (" per ", "/")] {
        if plain.contains(typed) {
            plain = plain.replace(typed, meant);
        }
    }
    plain
}

/// The parts of `text` between signs that are outside brackets. A minus stays with its part.
fn signed_parts(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        match c {
            '(' => depth += 1,
            ')' => depth -= 1,
            '+' | '-' if depth == 0 && at > 0 => {
                parts.push(&text[start..at]);
                start = at;
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

fn growth(words: &str) -> Option<Growth> {
    let number = |word: &str| match word {
        "two" => Some(2),
        "three" => Some(3),
        "four" => Some(4),
        _ => word
            .trim_end_matches(char::is_alphabetic)
            .parse()
            .ok()
            .filter(|n| (1..=MAX_SMALL).contains(n)),
    };
    let words: Vec<&str> = words
        .split_whitespace()
        .filter(|word| *word != "caster")
        .collect();
    let (every, beyond) = match words.as_slice() {
        ["spell", "level"] => return Some(Growth::SpellLevels),
        ["level" | "lvl" | "cl"] => (1, 0),
        [every, "level" | "levels"] => (number(every)?, 0),
        ["level", "beyond", past] => (1, number(past)?),
        [every, "level" | "levels", "beyond", past] => (number(every)?, number(past)?),
        _ => return None,
    };
    Some(Growth::CasterLevels { every, beyond })
}

fn term(text: &str) -> Option<GrowingTerm> {
    let dice = |text: &str| text.replace(['(', ')'], "").parse::<Dice>().ok();
    let Some((each, rest)) = text.split_once('/') else {
        return Some(GrowingTerm {
            dice: dice(text)?,
            growth: Growth::Once,
            most_times: None,
        });
    };
    let each = dice(each)?;
    let (rest, most_times) = match rest.split_once("(max") {
        Some((rest, cap)) => {
            let cap = dice(cap.trim_start_matches("imum").trim_start_matches('.'))?.leading_count();
            (
                rest,
                Some(
                    cap.checked_div(each.leading_count())
                        .filter(|times| *times > 0)?,
                ),
            )
        }
        None => (rest, None),
    };
    Some(GrowingTerm {
        dice: each,
        growth: growth(rest)?,
        most_times,
    })
}

impl FromStr for Formula {
    type Err = BadDice;

    fn from_str(text: &str) -> Result<Self, BadDice> {
        let plain = plainly(text);
        let parts = signed_parts(&plain);
        if parts.len() > 10 {
            return Err(BadDice::Formula);
        }
        let mut terms = Vec::with_capacity(parts.len());
        for part in parts {
            terms.push(term(part).ok_or_else(|| BadDice::Formula.or_too_many(text))?);
        }
        Ok(Self(Box::new(Sum {
            written: text.trim().to_owned(),
            terms,
        })))
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.written)
    }
}

text_form!(Formula, "formula");

/// How long something lasts: "3 days", "1d4 rounds", "1 hour/level" or "permanent".
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Lasting {
    written: String,
    /// So many of a unit. `None` has no end.
    length: Option<(Formula, Unit)>,
}

words! {
    /// A unit of game time.
    Unit { Round = "round", Minute = "minute", Hour = "hour", Day = "day", Week = "week", Month = "month", Year = "year" }
}

impl Unit {
    pub fn seconds(self) -> i64 {
        [ROUND, MINUTE, HOUR, DAY, 7 * DAY, 30 * DAY, YEAR][self as usize]
    }

    pub fn named(word: &str) -> Option<Self> {
        match word.trim_end_matches('.').trim_end_matches('s') {
            "min" => Some(Self::Minute),
            "hr" => Some(Self::Hour),
            "rd" | "rnd" => Some(Self::Round),
            word => Self::ALL.iter().copied().find(|unit| unit.word() == word),
        }
    }
}

impl PartialEq for Lasting {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

impl Lasting {
    /// Its length at level 1, with any dice at their highest. `None` has no end.
    pub fn fixed_seconds(&self) -> Option<i64> {
        let (amount, unit) = self.length()?;
        Some(
            i64::from(
                *amount
                    .dice(Levels {
                        caster: Some(1),
                        spell: 1,
                    })?
                    .range()
                    .end(),
            ) * unit.seconds(),
        )
    }

    /// So many times as long, once it is worked out.
    pub fn times(&self, times: i32, levels: Levels) -> Self {
        let once = self
            .length()
            .and_then(|(amount, unit)| Some((amount.dice(levels)?, *unit)));
        let Some((once, unit)) = once else {
            return self.clone();
        };
        let mut dice = Dice::fixed(0);
        dice.add_times(&once, times);
        Self {
            length: Some((dice.into(), unit)),
            ..self.clone()
        }
        .at(levels)
    }

    pub fn length(&self) -> Option<&(Formula, Unit)> {
        self.length.as_ref()
    }

    pub fn at(&self, levels: Levels) -> Self {
        let Some((amount, unit)) = &self.length else {
            return self.clone();
        };
        let Some(dice) = amount.dice(levels) else {
            return self.clone();
        };
        let written = match dice.as_fixed() {
            Some(1) => format!("1 {unit}"),
            _ => format!("{dice} {unit}s"),
        };
        Self {
            written,
            length: Some((dice.into(), *unit)),
        }
    }
}

impl FromStr for Lasting {
    type Err = BadDice;

    fn from_str(text: &str) -> Result<Self, BadDice> {
        let (written, plain) = (text.trim().to_owned(), plainly(text));
        if matches!(plain.as_str(), "permanent" | "forever") {
            return Ok(Self {
                written,
                length: None,
            });
        }
        let (length, growth) = plain.split_at(plain.find('/').unwrap_or(plain.len()));
        let (amount, unit) = length.trim().rsplit_once(' ').ok_or(BadDice::Lasting)?;
        let amount = if matches!(amount, "a" | "an" | "one") {
            "1"
        } else {
            amount
        };
        let amount = format!("({amount}){growth}")
            .parse()
            .map_err(|_| BadDice::Lasting.or_too_many(text))?;
        Ok(Self {
            written,
            length: Some((amount, Unit::named(unit).ok_or(BadDice::Lasting)?)),
        })
    }
}

impl fmt::Display for Lasting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written)
    }
}

text_form!(Lasting, "lasting");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_work_out_as_the_books_mean_them() {
        for (formula, caster, dice) in [
            ("7", 9, "7"),
            ("1d8+1/level (max +5)", 3, "1d8+3"),
            ("1d8 + 1 per caster level (maximum +5)", 9, "1d8+5"),
            ("1d8/2 levels (max 5d8)", 7, "3d8"),
            ("1d8/2 levels (max 5d8)", 1, "1d8"),
            ("10/level (max 150)", 11, "110"),
            ("10/level (max 150)", 20, "150"),
            ("1d4+1+(1d4+1)/2 levels beyond 1 (max 4d4+4)", 6, "3d4+3"),
            ("1d6/spell level", 1, "4d6"),
        ] {
            let levels = Levels {
                caster: Some(caster),
                spell: 4,
            };
            assert_eq!(
                formula.parse::<Formula>().unwrap().at(levels).to_string(),
                dice,
                "{formula}"
            );
        }
        for wrong in [
            "",
            "3d",
            "1d6/week",
            "1d6/0 levels",
            "0/level (max 5)",
            "lots",
        ] {
            assert_eq!(wrong.parse::<Formula>(), Err(BadDice::Formula), "{wrong}");
        }
    }

    #[test]
    fn times_grow_too() {
        let at_five = |text: &str| {
            text.parse::<Lasting>()
                .unwrap()
                .at(Levels {
                    caster: Some(5),
                    spell: 2,
                })
                .to_string()
        };
        assert_eq!(at_five("10 min./level"), "50 minutes");
        assert_eq!(at_five("1d4 days/spell level"), "2d4 days");
        assert_eq!(at_five("A day"), "1 day");
        assert!("3 fortnights".parse::<Lasting>().is_err());
    }
}
