//! Dice. A roll is a function of the seed, its purpose and its index, so undoing can't fish for a better one.

use std::fmt;
use std::str::FromStr;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::limits::{MAX_FIXED_TERM, MAX_SMALL};

/// Seeds stay below 2^53, which JSON readers hold exactly.
pub const SEED_LIMIT: u64 = 1 << 53;

/// The numbers are part of every saved seed's meaning: add to them, and never change one.
#[derive(Clone, Copy)]
pub enum Purpose {
    Check = 1,
    Toll = 2,
    Effect = 3,
    Backlash = 4,
    Surprise = 5,
    Complication = 6,
    Study = 7,
    Found = 8,
    Seed = 9,
    Consequence = 10,
    Disease = 11,
    Need = 12,
    Question = 13,
    Inspiration = 14,
    FreeDice = 15,
    Ritualist = 16,
    Dying = 17,
    Words = 18,
}

/// The dice for one purpose and index.
pub struct Roller(ChaCha8Rng);

impl Roller {
    pub fn new(seed: u64, purpose: Purpose, index: usize) -> Self {
        let mut key = [0; 32];
        for (bytes, word) in key
            .chunks_exact_mut(8)
            .zip([seed, purpose as u64, index as u64])
        {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    /// From 0 up to but not including `n`. Our own mapping, since rand's may change between versions.
    pub fn below(&mut self, n: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(n)) >> 64) as u64
    }

    pub fn die(&mut self, sides: i32) -> i32 {
        self.below(sides.unsigned_abs().into()) as i32 + 1
    }

    pub fn percent(&mut self, chance: i32) -> bool {
        self.die(100) <= chance
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }

    /// Takes one at random out of a list, whose order is lost.
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        if items.is_empty() {
            return None;
        }
        Some(items.swap_remove(self.below(items.len() as u64) as usize))
    }

    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.die((most - least).max(0) + 1) - 1
    }
}

/// A seed that depends only on some words. FNV-1a, since std's hash may change between releases.
pub fn seed_of(words: &[u8]) -> u64 {
    words.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// The `index`th seed that follows from another.
pub fn derived_seed(seed: u64, index: usize) -> u64 {
    Roller::new(seed, Purpose::Seed, index).below(SEED_LIMIT)
}

/// Text that is not the dice that were wanted.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum BadDice {
    #[error("dice look like \"1d8+5\": up to 10 terms, and up to 1,000 dice or sides")]
    Sum,

    #[error(
        "dice look like \"7\", \"3d8+5\", \"1d8+1/level (max +5)\" or \"1d8/2 levels (max 5d8)\""
    )]
    Formula,
    #[error("a time looks like \"3 days\", \"1d4 rounds\", \"1 hour/level\" or \"permanent\"")]
    Lasting,
    #[error("dice look like \"2d6+3\", \"d%\" or \"4d6kh3\"")]
    Free,
    #[error("there can be at most 1,000 dice, of at most 1,000 sides")]
    TooMany,
}

impl BadDice {
    /// Names the limit, where `text` has more dice or more sides than that.
    pub(super) fn or_too_many(self, text: &str) -> Self {
        let is_too_large = |number: &str| {
            number
                .parse::<f64>()
                .is_ok_and(|number| number > MAX_SMALL.into())
        };
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        let mut dice = words.filter_map(|word| word.split_once(['d', 'D']));
        if dice.any(|(count, sides)| is_too_large(count) || is_too_large(sides)) {
            Self::TooMany
        } else {
            self
        }
    }
}

/// `count` dice of `sides` sides. One side makes a plain number, and a negative count subtracts.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Term {
    count: i32,
    sides: i32,
}

/// A sum such as "1d8+5".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Dice(Vec<Term>);

impl Dice {
    pub fn fixed(number: i32) -> Self {
        Self(vec![Term {
            count: number,
            sides: 1,
        }])
    }

    /// The number that it always comes to, if it has no dice.
    pub fn as_fixed(&self) -> Option<i32> {
        let range = self.range();
        (range.start() == range.end()).then_some(*range.start())
    }

    /// How many of the first term there are, which is what a cap counts.
    pub fn leading_count(&self) -> i32 {
        self.0.first().map_or(0, |term| term.count)
    }

    /// Adds `other` so many times, joining like terms and keeping within the limits.
    pub fn add_times(&mut self, other: &Self, times: i32) {
        for term in &other.0 {
            let most = if term.sides == 1 {
                MAX_FIXED_TERM
            } else {
                MAX_SMALL
            };
            let more = term.count.saturating_mul(times);
            match self.0.iter_mut().find(|own| own.sides == term.sides) {
                Some(own) => own.count = own.count.saturating_add(more).clamp(-most, most),
                None => self.0.push(Term {
                    count: more.clamp(-most, most),
                    sides: term.sides,
                }),
            }
        }
        self.0.retain(|term| term.count != 0);
        self.0.sort_by_key(|term| term.sides == 1);
        self.0.truncate(10);
        if self.0.is_empty() {
            *self = Self::fixed(0);
        }
    }
    pub fn roll(&self, roller: &mut Roller) -> i32 {
        let term = |t: &Term| {
            t.count.signum() * (0..t.count.abs()).map(|_| roller.die(t.sides)).sum::<i32>()
        };
        self.0.iter().map(term).sum()
    }

    pub fn range(&self) -> std::ops::RangeInclusive<i32> {
        let sum =
            |end: fn(i32, i32) -> i32| self.0.iter().map(|t| end(t.count, t.count * t.sides)).sum();
        sum(i32::min)..=sum(i32::max)
    }
}

impl FromStr for Dice {
    type Err = BadDice;

    fn from_str(text: &str) -> Result<Self, BadDice> {
        let number = |n: &str| {
            n.parse::<i32>()
                .ok()
                .filter(|n| n.unsigned_abs() <= MAX_SMALL.unsigned_abs())
        };
        let term = |text: &str| match text.trim().split_once('d') {
            None => Some(Term {
                count: text
                    .replace("- ", "-")
                    .trim()
                    .parse()
                    .ok()
                    .filter(|n| (-MAX_FIXED_TERM..=MAX_FIXED_TERM).contains(n))?,
                sides: 1,
            }),
            Some((count, sides)) => {
                let count = match count.replace(' ', "").as_str() {
                    "" => 1,
                    "-" => -1,
                    count => number(count)?,
                };
                Some(Term {
                    count,
                    sides: number(sides.trim()).filter(|sides| *sides > 0)?,
                })
            }
        };
        let text = text.trim().to_lowercase().replace(['−', '-'], "+-");
        let terms: Option<Vec<Term>> = text
            .strip_prefix('+')
            .unwrap_or(&text)
            .split('+')
            .map(term)
            .collect();
        terms
            .filter(|terms| terms.len() <= 10)
            .map(Self)
            .ok_or_else(|| BadDice::Sum.or_too_many(&text))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (i, term) in self.0.iter().enumerate() {
            write!(
                f,
                "{}{}",
                if i > 0 && term.count >= 0 { "+" } else { "" },
                term.count
            )?;
            if term.sides > 1 {
                write!(f, "d{}", term.sides)?;
            }
        }
        Ok(())
    }
}

text_form!(Dice, "dice");

/// A toll's damage. Our own systems take only d6s, and a book's ritual takes any dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TollDice(Dice);

impl Default for TollDice {
    fn default() -> Self {
        Self::d6(0)
    }
}

impl TollDice {
    pub fn d6(count: i32) -> Self {
        Self(Dice(vec![Term { count, sides: 6 }]))
    }

    /// How many d6 are among them, which is all that any table puts a price on.
    pub fn d6s(&self) -> i32 {
        self.0
            .0
            .iter()
            .filter(|term| term.sides == 6)
            .map(|term| term.count)
            .sum::<i32>()
            .max(0)
    }

    pub fn is_only_d6s(&self) -> bool {
        *self == Self::d6(self.d6s())
    }

    pub fn is_some(&self) -> bool {
        *self.0.range().end() > 0
    }

    pub fn dice(&self) -> Dice {
        self.0.clone()
    }

    pub fn average(&self) -> i32 {
        let range = self.0.range();
        ((range.start() + range.end()) / 2).max(0)
    }

    /// The exact chance that the dice come to `least` or more. Dice that are subtracted count as their least.
    pub fn chance_of_at_least(&self, least: i32) -> f64 {
        // Only the sums below `least` need counting, which keeps many dice cheap.
        let range = self.0.range();
        if least > *range.end() {
            return 0.0;
        }
        let mut below = vec![0.0; (least - range.start()).max(0) as usize];
        let Some(zero) = below.first_mut() else {
            return 1.0;
        };
        *zero = 1.0;
        for term in self.0.0.iter().filter(|term| term.sides > 1) {
            for _ in 0..term.count {
                for sum in (0..below.len()).rev() {
                    below[sum] = below[(sum + 1).saturating_sub(term.sides as usize)..=sum]
                        .iter()
                        .sum::<f64>()
                        / f64::from(term.sides);
                }
            }
        }
        (1.0 - below.iter().sum::<f64>()).max(0.0)
    }
}

impl FromStr for TollDice {
    type Err = BadDice;

    fn from_str(text: &str) -> Result<Self, BadDice> {
        if matches!(text.trim(), "" | "0") {
            return Ok(Self::default());
        }
        text.parse().map(Self)
    }
}

impl fmt::Display for TollDice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

text_form!(TollDice, "d6s");

/// A short mark for a text, by which it is known again.
pub fn mark_of(text: &str) -> String {
    format!("{:06x}", seed_of(text.as_bytes()) & 0xff_ffff)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_always_gives_the_same_dice() {
        let faces: Vec<i32> = (0..8)
            .map(|i| Roller::new(42, Purpose::Check, i).die(20))
            .collect();
        assert_eq!(faces, [11, 17, 9, 11, 16, 9, 3, 9]);
    }

    #[test]
    fn dice_read_as_typed() {
        assert_eq!(
            "2D6 + d4 − 1".parse::<Dice>().unwrap().to_string(),
            "2d6+1d4-1"
        );
        assert_eq!("1d8+5".parse::<Dice>().unwrap().range(), 6..=13);
        assert_eq!(" 4 D6".parse(), Ok(TollDice::d6(4)));
        for wrong in ["2d8", "2d6+1", "-2d6", "7", "1001d6", "d", "-2147483648d6"] {
            assert!(
                !wrong
                    .parse::<TollDice>()
                    .is_ok_and(|dice| dice.is_only_d6s()),
                "{wrong}"
            );
        }
    }

    #[test]
    fn two_dice_reach_four_eleven_times_in_twelve() {
        assert!((TollDice::d6(2).chance_of_at_least(4) - 11.0 / 12.0).abs() < 1e-12);
        assert!(TollDice::d6(2).chance_of_at_least(13) < 1e-12);
    }
}
