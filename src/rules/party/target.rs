//! Whom a ritual is cast on.

use super::Party;
use super::character::Character;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::limits::MAX_GP;
use crate::rules::core::words::typed_number;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::numbers::HarmNumbers;

/// One of a casting's targets.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Member(Identity),
    /// Someone with a name and no sheet.
    Named(String),
    /// Such as "12 soldiers".
    Nameless(String),
    /// Whoever most needs what the ritual mends, when the casting begins.
    Neediest,
}

/// A target as a circle's limits see it.
#[derive(Clone, Copy, Debug)]
pub struct Aim<'a> {
    pub sheet: Option<&'a Character>,
    /// 12 for "12 soldiers".
    pub count: i64,
}

impl Target {
    pub fn aim<'a>(&self, party: &'a Party) -> Aim<'a> {
        let count = match self {
            Self::Nameless(words) => words.split(' ').next().and_then(typed_number),
            _ => None,
        };
        Aim {
            sheet: self.sheet(party),
            count: count.unwrap_or(1).min(MAX_GP.into()),
        }
    }
    pub fn typed(text: &str, party: &Party) -> Self {
        match party.find(text).ok() {
            Some(character) => Self::Member(character.id()),
            None if text.starts_with(|c: char| c.is_ascii_digit()) => {
                Self::Nameless(text.to_owned())
            }
            None => Self::Named(text.to_owned()),
        }
    }

    /// Their sheet. A casting from before there were identities names a member as it does a stranger.
    pub fn sheet<'a>(&self, party: &'a Party) -> Option<&'a Character> {
        match self {
            Self::Member(id) => party.get(id),
            Self::Named(name) => party.named(name),
            Self::Nameless(_) | Self::Neediest => None,
        }
    }

    pub fn words<'a>(&'a self, party: &'a Party) -> &'a str {
        match self {
            Self::Member(id) => party.get(id).map_or(id.as_str(), |sheet| &sheet.name),
            Self::Named(words) | Self::Nameless(words) => words,
            Self::Neediest => "whoever needs it most",
        }
    }
}

impl Party {
    /// Everyone, with the likeliest targets first, and whether each needs what the ritual does.
    pub fn likely_targets(
        &self,
        ritual: &Ritual,
        numbers: &HarmNumbers,
    ) -> Vec<(&Character, bool)> {
        let need = |character: &Character| {
            ritual
                .success()
                .map_or(0, |does| character.need_of(does, numbers))
        };
        let mut all: Vec<_> = self
            .characters
            .iter()
            .map(|character| (character, need(character)))
            .collect();
        all.sort_by_key(|(character, need)| (-need, character.npc));
        all.into_iter()
            .map(|(character, need)| (character, need > 0 && !character.npc))
            .collect()
    }

    pub fn neediest(&self, ritual: &Ritual, numbers: &HarmNumbers) -> Option<&Character> {
        self.likely_targets(ritual, numbers)
            .into_iter()
            .find(|target| target.1)
            .map(|target| target.0)
    }
}
