//! What the rules look up as they work: numbers, spells, other rituals and tables.

use super::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::house::tables::Tables;
use crate::rules::spell::catalogue::Catalogue;

/// Finds a ritual by its present name, or else by a former one.
pub trait Rituals {
    fn named(&self, name: &str) -> Option<&Ritual>;
    fn all(&self) -> Vec<&Ritual>;
    /// The starter of that name, even if it is hidden.
    fn starter(&self, name: &str) -> Option<&Ritual>;
}

/// Everything that the rules look up.
#[derive(Clone, Copy)]
pub struct RulesContext<'a> {
    pub rules: &'a HouseRules,
    pub spells: &'a Catalogue,
    pub rituals: &'a dyn Rituals,
    /// A function, so that a launch doesn't pay for reading tables that it may never use.
    pub builtin_tables: fn() -> &'static Tables,
}

impl<'a> RulesContext<'a> {
    /// The group's own table if it has one, else the workbench's.
    pub fn table<T>(&self, pick: impl Fn(&'a Tables) -> &'a Vec<T>) -> &'a [T] {
        let own = pick(&self.rules.tables);
        if own.is_empty() {
            pick((self.builtin_tables)())
        } else {
            own
        }
    }
}
