//! Changes to harm and to the purse that the user types in, which the journal records like any other.

use crate::rules::core::identity::Identity;
use crate::rules::party::Party;
use crate::rules::party::harm::Harm;

/// What was typed in.
#[derive(Clone, Debug, PartialEq)]
pub enum ByHand {
    /// All of one character's harm, as it now is.
    Harm {
        id: Identity,
        name: String,
        harm: Box<Harm>,
    },
    /// The gold that the party now has. `None` stops counting it.
    Purse(Option<i32>),
}

impl ByHand {
    pub(super) fn apply(&self, party: &mut Party) {
        match self {
            Self::Harm { id, harm, .. } => {
                if let Some(sheet) = party.get_mut(id) {
                    sheet.harm = (**harm).clone();
                }
            }
            Self::Purse(gp) => party.gp = *gp,
        }
    }
}
