//! The other ending of a season, and what it takes for the adversary to hear it.

use super::finale::{CHECKS_A_STAGE, bribe};
use crate::rules::design::context::RulesContext;
use crate::rules::house::tables::{Sacrifice, Truce};
use crate::rules::party::Party;
use crate::rules::party::season::{Act, Season};

/// With so many clues found there is another ending, which the adversary may hear in the last stage.
pub const CLUES_FOR_A_TRUCE: usize = 6;

/// What it takes for the other ending to be heard.
pub struct TruceTerms<'a> {
    pub truce: &'a Truce,
    /// The most that the first two stages may have added to the DC. They must undo half of what the troubles add.
    pub most_hold: i32,
    /// An empty purse would be no sacrifice.
    pub least_gp: i32,
}

impl TruceTerms<'_> {
    /// Whether it is earned, or the acts before the last could still earn it.
    pub fn is_in_reach(&self, season: &Season) -> bool {
        let to_come = [Act::Attack, Act::Offer]
            .into_iter()
            .skip(season.night.len());
        season.hold() - to_come.map(Act::stake).sum::<i32>() * CHECKS_A_STAGE as i32
            <= self.most_hold
    }

    pub fn is_affordable(&self, party: &Party) -> bool {
        party.gp.unwrap_or(0) >= self.least_gp
    }
}

impl Season {
    /// The other ending, once it is known of.
    pub fn known_truce<'a>(
        &self,
        party: &Party,
        context: RulesContext<'a>,
    ) -> Option<TruceTerms<'a>> {
        let truce = self.adversary_in(context)?.truce.as_ref()?;
        let leader = *party.ritualists(&context.rules.harm).first()?;
        (self.clues_found >= CLUES_FOR_A_TRUCE).then(|| TruceTerms {
            truce,
            most_hold: -self.weight_of_troubles(party) / 2,
            least_gp: if truce.price == Sacrifice::Purse {
                bribe(leader, context)
            } else {
                0
            },
        })
    }
}
