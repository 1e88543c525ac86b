//! How much earlier a ritual brings its spell than a class would.

use super::starting::typical_bonus;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::lineup::{Lead, Lineup};
use crate::rules::pricing::Price;
use crate::rules::systems::profile::Part;

/// The two levels that an author compares.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Balance {
    /// The lowest level at which a typical party has 50% or more.
    pub even_odds_level: Option<i32>,
    pub spell_known_at: Option<i32>,
}

impl Balance {
    pub fn of(ritual: &Ritual, context: RulesContext) -> Self {
        let nobody = Party::default();
        let falls_short = |level: &i32| {
            let lineup = Lineup {
                party_level: Some(*level),
                ..Lineup::led_by(Lead::Nameless(typical_bonus(*level)))
            };
            let price = Price::of(ritual, &lineup.gather_present(ritual, &nobody), context);
            !price
                .checks()
                .and(price.odds())
                .is_some_and(|odds| odds.reach(0.5))
        };
        let levels = Vec::from_iter(1..=20);
        let is_a_spell = ritual.level <= 9 && ritual.system().has(Part::Spell);
        Self {
            even_odds_level: levels.get(levels.partition_point(falls_short)).copied(),
            spell_known_at: is_a_spell.then(|| (2 * ritual.level - 1).max(1)),
        }
    }

    pub fn early(self) -> Option<i32> {
        Some(self.spell_known_at? - self.even_odds_level?)
    }
}
