//! A modifier's row as plain data, which the designer draws and a test can turn.

use std::ops::RangeInclusive;

use crate::rules::core::dice::TollDice;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::words::Word;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::house::books::Prices;
use crate::rules::house::numbers::Tier;

/// The key, the words and the control of one row over a `T`.
pub struct RowFacts<T> {
    /// Its key in a ritual's file.
    pub key: &'static str,
    pub topic: Topic,
    pub label: &'static str,
    pub help: fn(&HouseRules) -> String,
    pub control: Control<T>,
}

/// The way to a value of a `T`.
pub type DialOf<T> = fn(&mut T) -> &mut dyn Dial;

/// Words that a row edits, and those that it offers.
pub struct WordsOf<T>(pub fn(&mut T) -> &mut String, pub fn() -> Vec<String>);

/// How a row is changed.
pub enum Control<T> {
    Tick(fn(&mut T) -> &mut bool),
    /// It is ticked while it has words.
    Named(WordsOf<T>),
    Count(DialOf<T>, RangeInclusive<i32>),
    /// One of these values, with any words that say more.
    Choice(DialOf<T>, &'static [&'static str], Option<WordsOf<T>>),
    /// A rung, where 0 is the spell's own. A stat line that has none is put on one first.
    Ladder {
        step: DialOf<T>,
        rungs: fn() -> Vec<String>,
        own: fn(&Ritual) -> (Option<i32>, &str),
        line: fn(&mut T) -> &mut Option<String>,
    },
    /// A price that steps through the tiers, and what it buys.
    Gold(DialOf<T>, fn(&Prices) -> &[Tier], WordsOf<T>),
    Dice(fn(&mut T) -> &mut TollDice),
}

/// A value that a row sees as a number.
pub trait Dial {
    fn get(&self) -> i32;
    fn set(&mut self, to: i32);
}

impl Dial for i32 {
    fn get(&self) -> i32 {
        *self
    }

    fn set(&mut self, to: i32) {
        *self = to;
    }
}

/// At 0 there is none, and the words follow in their order.
impl<W: Word> Dial for Option<W> {
    fn get(&self) -> i32 {
        W::ALL
            .iter()
            .position(|own| Some(*own) == *self)
            .map_or(0, |at| at as i32 + 1)
    }

    fn set(&mut self, to: i32) {
        *self = W::ALL.get((to - 1) as usize).copied();
    }
}

pub(super) fn words_of<W: Word>() -> Vec<String> {
    W::ALL.iter().map(|own| own.word().to_owned()).collect()
}
