//! A season of solo play: an adversary's ritual draws near, and what the ritualist does meanwhile decides the odds against it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::need::Need;
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::time::Moment;
use crate::rules::party::Party;

/// With so many clues the ritualist knows what it will take, and can prepare.
pub const CLUES_TO_KNOW: usize = 3;
/// So many days before its end they know in any case.
pub const DAYS_OF_WARNING: i64 = 4;
/// The most people who come back to stand in the circle.
pub const MOST_FRIENDS: usize = 4;
/// What the adversary adds to the DC before trouble and clues are counted.
const STRENGTH: i32 = 11;
/// So many troubles add 1 to the DC.
const TROUBLES_PER_POINT: usize = 2;

/// One season, as party.toml keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Season {
    /// 1 for the first.
    #[schemars(range(min = 1, max = MAX_SMALL))]
    pub number: i32,
    pub began: Moment,
    /// How the trouble begins.
    pub opening: String,
    /// The need that ends it. It has the adversary's name, and its deadline is when their ritual is complete.
    pub confrontation: Need,
    /// The signs that their ritual is going on, and how many have been seen.
    pub omens: Vec<String>,
    #[serde(default)]
    pub omens_seen: usize,
    /// What can be learned of them, and how much has been.
    pub clues: Vec<String>,
    #[serde(default)]
    pub clues_found: usize,
    /// Those who came to the door, in order.
    #[serde(default)]
    pub callers: Vec<Caller>,
    /// Those who were helped have come to stand in the circle.
    #[serde(default)]
    pub friends_came: bool,
    /// Left out while it goes on.
    #[serde(default)]
    pub was_won: Option<bool>,
}

/// Someone who came with a need, and remembers what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Caller {
    pub name: String,
    #[serde(default)]
    pub who: String,
    pub was_helped: bool,
}

impl Season {
    pub fn ends(&self) -> Moment {
        self.confrontation.deadline
    }

    pub fn adversary(&self) -> &str {
        &self.confrontation.name
    }

    pub fn has_clues_left(&self) -> bool {
        self.clues_found < self.clues.len()
    }

    /// Those who were helped, or let down, the last time that they came.
    pub fn those(&self, were_helped: bool) -> Vec<&Caller> {
        let is_latest = |(at, caller): &(usize, &Caller)| {
            self.callers[at + 1..]
                .iter()
                .all(|later| later.name != caller.name)
        };
        self.callers
            .iter()
            .enumerate()
            .filter(is_latest)
            .map(|(_, caller)| caller)
            .filter(|caller| caller.was_helped == were_helped)
            .collect()
    }

    /// Each time that someone was let down, which nothing mends, and each loose end, which can be followed up.
    pub fn troubles(&self, party: &Party) -> usize {
        self.callers
            .iter()
            .filter(|caller| !caller.was_helped)
            .count()
            + party.threads.len()
    }

    /// What the adversary adds to the DC of the confrontation.
    pub fn resistance(&self, party: &Party) -> i32 {
        STRENGTH + (self.troubles(party) / TROUBLES_PER_POINT) as i32
            - self.clues_found.min(self.clues.len()) as i32
    }

    /// How much of the adversary's ritual is done, from 0 to 1.
    pub fn share_gone(&self, now: Moment) -> f64 {
        (now.since(self.began) as f64 / self.ends().since(self.began).max(1) as f64).clamp(0.0, 1.0)
    }
}

impl Party {
    /// The season that is being played, unless it has ended.
    pub fn season(&self) -> Option<&Season> {
        self.story
            .season
            .as_ref()
            .filter(|season| season.was_won.is_none() && self.is_solo())
    }
}
