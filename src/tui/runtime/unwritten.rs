//! Play that the disk has refused, which goes on in memory until it can be written.

use crate::library::journal::Status;
use crate::library::toml::document::Edit;
use crate::library::{Change, Library, OnClash};
use crate::rules::party::Party;
use crate::tui::state::effect::{Effect, FollowUp};

/// What is waiting to be written.
#[derive(Default)]
pub struct Unwritten {
    /// Why the last write failed, until all that is waiting has been written.
    pub why: Option<String>,
    pub party: Option<Box<Edit<Party>>>,
    /// The ids of castings.
    pub castings: Vec<String>,
}

impl Unwritten {
    pub fn any(&self) -> bool {
        self.party.is_some() || !self.castings.is_empty()
    }

    pub fn party_again(&self) -> Effect {
        match self.party.clone() {
            Some(edit) => Effect::write_for_good(
                Change::Party {
                    edit,
                    on_clash: OnClash::Ask,
                },
                FollowUp::Nothing,
            ),
            None => Effect::None,
        }
    }

    pub fn try_again(&self, library: &Library) -> Effect {
        let mut effects = vec![self.party_again()];
        for entry in &library.open {
            if entry.status == Status::InPlay && self.castings.contains(&entry.id) {
                effects.push(Effect::write_for_good(
                    Change::Keep(Box::new(entry.clone())),
                    FollowUp::Nothing,
                ));
            }
        }
        Effect::All(effects)
    }

    /// Notes that a change has reached the disk.
    pub fn cross_off(&mut self, change: &Change) {
        match change {
            Change::Party { .. } => self.party = None,
            Change::Keep(entry) | Change::Settle { entry, .. } => {
                self.castings.retain(|id| *id != entry.id)
            }
            _ => {}
        }
        if !self.any() {
            self.why = None;
        }
    }
}
