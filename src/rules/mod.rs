//! The game as pure functions: no I/O, no wall clock and no global generator.

#[macro_use]
mod words;

pub mod calendar;
pub mod casting;
pub mod channeled;
pub mod character;
pub mod circle;
pub mod danger;
pub mod deed;
pub mod design;
pub mod dice;
pub mod finding;
pub mod harm;
pub mod house;
pub mod ladder;
pub mod ledger;
pub mod name;
pub mod numbers;
pub mod odds;
pub mod party;
pub mod price;
pub mod prospect;
pub mod review;
pub mod ritual;
pub mod series;
mod shaping;
pub mod skill;
pub mod solo;
pub mod spell;
pub mod standing;
pub mod study;
pub mod system;
pub mod time;
pub mod toll;
pub mod tuner;
pub mod weaving;

pub use words::{Word, capital, count, join, signed, thousands};

use house::HouseRules;
use ritual::Ritual;
use solo::tables::Tables;
use spell::Catalogue;

/// Finds a ritual by its present name, or else by a former one.
pub trait Rituals {
    fn named(&self, name: &str) -> Option<&Ritual>;
}

/// Everything that the rules look up.
#[derive(Clone, Copy)]
pub struct Lore<'a> {
    pub rules: &'a HouseRules,
    pub spells: &'a Catalogue,
    pub rituals: &'a dyn Rituals,
    /// A function, so that a launch doesn't pay for reading tables that it may never use.
    pub stock_tables: fn() -> &'static Tables,
}

impl<'a> Lore<'a> {
    /// The group's own table if it has one, else the workbench's.
    pub fn table<T>(&self, pick: impl Fn(&'a Tables) -> &'a Vec<T>) -> &'a [T] {
        let own = pick(&self.rules.tables);
        if own.is_empty() { pick((self.stock_tables)()) } else { own }
    }
}
