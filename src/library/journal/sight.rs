//! How much of an entry the players know, by what was recorded when it was made.

use super::Entry;
use crate::rules::casting::Exposure;
use crate::rules::consequence::condition::Condition;
use crate::rules::core::identity::{self, Identified, Identity};
use crate::rules::party::Party;
use crate::rules::settlement::activity::Activity;
use crate::rules::settlement::by_hand::ByHand;
use crate::rules::solo::scene::Scene;
use crate::rules::study::Study;

/// What the players get of one entry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    Nothing,
    /// That it is being done, and each die, but no verdicts.
    DiceOnly,
    /// Whose ritual it is and how near its end, but none of its numbers.
    FromOutside,
    Everything,
}

impl Sight {
    /// Whether the players learn how each check went.
    pub fn is_revealed(self) -> bool {
        matches!(self, Self::FromOutside | Self::Everything)
    }
}

impl Entry {
    /// Records who the players' characters are, so that no later change to the party changes what they know.
    pub fn note_players(&mut self, party: &Party) {
        let players = self.players.get_or_insert_default();
        for sheet in party.characters.iter().filter(|sheet| !sheet.npc) {
            identity::set_listed(players, sheet.id(), true);
        }
    }

    /// An entry that has no such record goes by the party as it is.
    pub fn is_a_players(&self, who: &Identity, party: &Party) -> bool {
        match &self.players {
            Some(players) => players.contains(who),
            None => party.get(who).is_some_and(|sheet| !sheet.npc),
        }
    }

    pub fn sight(&self, party: &Party) -> Sight {
        let is_npc = |id: &Identity| !self.is_a_players(id, party);
        if let Some(casting) = self.activity.castings().first() {
            let leader = casting
                .plan
                .members
                .first()
                .and_then(|leader| leader.sheet.as_ref());
            // One on the clock is an enemy's, unless a player's character leads it.
            let is_theirs = casting.enemy.is_none() && !leader.map_or(casting.on_clock, is_npc);
            return match casting.exposure {
                Exposure::Revealed if casting.on_clock && !is_theirs => Sight::FromOutside,
                Exposure::Revealed => Sight::Everything,
                Exposure::Open if is_theirs => Sight::Everything,
                Exposure::Secret if is_theirs => Sight::DiceOnly,
                _ => Sight::Nothing,
            };
        }
        match &self.activity {
            Activity::Remark(_)
            | Activity::Found { .. }
            | Activity::Scene(
                Scene::Oracle(_) | Scene::OpenThread(_) | Scene::CloseThread { .. },
            ) => Sight::Nothing,
            Activity::Study(Study { student_id: id, .. })
            | Activity::ByHand(ByHand::Harm { id, .. } | ByHand::Sheet { id, .. })
                if is_npc(id) =>
            {
                Sight::Nothing
            }
            Activity::HarmOrHealing(rolls)
                if rolls
                    .people
                    .iter()
                    .filter_map(|who| who.sheet.as_ref())
                    .any(is_npc) =>
            {
                Sight::Nothing
            }
            Activity::Study(_) => Sight::DiceOnly,
            _ => Sight::Everything,
        }
    }

    /// Releases before version 4 of the journal marked no condition, so those of their hidden castings are found here.
    pub fn hide_what_it_left(&self, party: &mut Party) {
        if self.players.is_some()
            || self.activity.castings().is_empty()
            || self.sight(party) != Sight::Nothing
        {
            return;
        }
        for change in self.settlement.iter().flat_map(|own| &own.sheets) {
            let is_among =
                |own: &Condition, list: &[Condition]| list.iter().any(|other| other.is_still(own));
            for own in party
                .get_mut(&change.id)
                .into_iter()
                .flat_map(|sheet| &mut sheet.conditions)
            {
                if is_among(own, &change.after.conditions)
                    && !is_among(own, &change.before.conditions)
                {
                    own.hidden.get_or_insert(true);
                }
            }
        }
    }
}
