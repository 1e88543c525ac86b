//! The ways to take a need that has a catch, as the tables and party.toml keep them. Their rules are in `rules/solo`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::core::limits::MAX_SMALL;

/// One way to take a need, and its terms. Unless it says otherwise, they land when a ritual meets the need.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["label"]))]
pub struct Approach {
    /// What the ritualist would do.
    #[schemars(length(min = 1))]
    pub label: String,
    /// What comes of it, in place of the need's own words.
    pub met: String,
    /// What comes of failing after it is chosen, where the need's own words would no longer be true.
    pub missed: String,
    /// What it adds to the DC of this casting.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub dc: i32,
    /// What it adds to the DC for every later caller of the season.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub later_dc: i32,
    /// Gold, in usual fees. Below 0, it is paid out at once.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub fees: i32,
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub clues: i32,
    /// Below 0, it cancels so many.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub troubles: i32,
    /// Who will stand in the circle on the last night.
    pub ally: String,
    /// Who will help the adversary with their own ritual.
    pub enemy: String,
    /// The loose end that it leaves.
    pub thread: String,
    /// It is the work of the day on which it is chosen.
    pub takes_the_day: bool,
    /// The caller is not heard from again.
    pub parts_ways: bool,
    /// The caller is turned away, and the terms land at once.
    pub betrays: bool,
}
