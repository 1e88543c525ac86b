//! Changes to the sheets and to the purse that the user types in, which the journal records like any other.

use crate::rules::consequence::harm::Harm;
use crate::rules::core::identity::Identity;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::health::Health;
use crate::rules::solo::story_log::{Happening, StoryLog};

/// What was typed in.
#[derive(Clone, Debug, PartialEq)]
pub enum ByHand {
    /// All of one character's harm, as it now is.
    Harm {
        id: Identity,
        name: String,
        harm: Box<Harm>,
    },
    /// A character's level and unharmed hit points, as they now are.
    Sheet {
        id: Identity,
        name: String,
        level: i32,
        hp: Option<i32>,
    },
    /// Everyone who is dying is made stable.
    Tending,
    /// Everyone who is dying rolls until they are stable or dead.
    Bleeding,
    /// The gold that the party now has. `None` stops counting it.
    Purse(Option<i32>),
    /// The party comes by a ritual's focus. What is granted is paid for with 0.
    Focus {
        ritual: String,
        worth: i32,
        paid: i32,
    },
}

impl ByHand {
    pub(super) fn apply(&self, party: &mut Party, story_log: &mut StoryLog, numbers: &HarmNumbers) {
        let now = party.clock;
        match self {
            Self::Harm { id, harm, .. } => {
                if let Some(sheet) = party.get_mut(id) {
                    let was_dead = sheet.health(numbers) == Health::Dead;
                    sheet.harm = (**harm).clone();
                    match sheet.health(numbers) {
                        Health::Dead if !was_dead => sheet.harm.died = Some(now),
                        Health::Dead => {}
                        _ => sheet.harm.died = None,
                    }
                }
            }
            Self::Sheet { id, level, hp, .. } => {
                if let Some(sheet) = party.get_mut(id) {
                    (sheet.level, sheet.hp) = (*level, *hp);
                }
            }
            Self::Tending | Self::Bleeding => {
                for sheet in party
                    .characters
                    .iter_mut()
                    .filter(|own| own.is_bleeding(numbers))
                {
                    if *self == Self::Tending {
                        sheet.harm.stable = true;
                    } else {
                        sheet.bleed(now, numbers);
                    }
                }
            }
            Self::Purse(gp) => party.gp = *gp,
            Self::Focus {
                ritual,
                worth,
                paid,
            } => {
                party.gp = party.gp.map(|gp| (gp - paid).max(0));
                let was = party.foci.get(ritual).copied();
                story_log.tell(
                    party,
                    Happening::FocusGained {
                        ritual: ritual.clone(),
                        worth: *worth,
                        was,
                    },
                );
            }
        }
    }
}
