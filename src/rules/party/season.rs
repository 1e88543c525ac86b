//! A season of solo play, as party.toml keeps it. Its rules are in `rules/solo`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::need::Need;
use crate::rules::core::limits::{MAX_GP, MAX_SMALL};
use crate::rules::core::time::Moment;
use crate::rules::house::approach::Approach;
use crate::rules::house::tables::{Deed, Truce};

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
    /// The troubles that have come of paying in blood.
    #[serde(default)]
    #[schemars(range(max = MAX_SMALL))]
    pub blood: usize,
    /// What has been won with spare days. Each cancels a trouble.
    #[serde(default)]
    #[schemars(range(max = MAX_SMALL))]
    pub goodwill: usize,
    /// The spells of the broad designs that have been left with the town. Each cancels a trouble.
    #[serde(default)]
    pub shared: Vec<String>,
    /// The approaches whose terms have landed, in order.
    #[serde(default)]
    pub bargains: Vec<Approach>,
    /// A casting for a need has taken the day, which ends then.
    #[serde(default)]
    pub rests_until: Option<Moment>,
    /// Those who were helped have come to stand in the circle.
    #[serde(default)]
    pub friends_came: bool,
    /// What the adversary does meanwhile. One comes with each omen after the first.
    #[serde(default)]
    pub deeds: Vec<Deed>,
    /// The rituals that were known when it began. Left out, it is all that are known now.
    #[serde(default)]
    pub known: Option<Vec<String>>,
    /// The stages of the last night so far.
    #[serde(default)]
    pub night: Vec<Stage>,
    /// Left out while it goes on.
    #[serde(default)]
    pub was_won: Option<bool>,
}

/// Someone who came with a need, and remembers what came of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Caller {
    pub name: String,
    #[serde(default)]
    pub who: String,
    pub was_helped: bool,
    /// They are dead, or far away.
    #[serde(default)]
    pub is_gone: bool,
}

words! {
    /// What the adversary does in a stage of the last night, in order.
    #[derive(Default)]
    Act { #[default] Attack = "attack", Offer = "offer", Hostage = "hostage" }
}

words! {
    /// How the ritualist meets it.
    #[derive(Default)]
    Answer { #[default] Bear = "bear", Ally = "ally", Clue = "clue", Gold = "gold", GiveWay = "give-way", Truce = "truce" }
}

/// One stage of the last night.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Stage {
    pub act: Act,
    /// The act in words.
    pub threat: String,
    pub hostage: String,
    pub answer: Answer,
    /// The ally, the clue or the gold that is spent, the gold that is taken, or the peace that is made.
    pub ally: String,
    pub clue: String,
    #[schemars(range(min = 0, max = MAX_GP))]
    pub paid: i32,
    #[schemars(range(min = 0, max = MAX_GP))]
    pub gp: i32,
    pub truce: Option<Truce>,
    /// What the answer takes off the adversary's checks.
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub shaken: i32,
    /// Their chance on each of the checks that follow, in percent.
    #[schemars(range(min = 0, max = 100))]
    pub passing: i32,
    /// The hostage is left to their fate.
    pub abandons: bool,
    /// Whether each of the adversary's own checks then passed.
    pub checks: Vec<bool>,
}
