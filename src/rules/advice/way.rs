//! One suggested way to cast a ritual, and what stands in the way of them all.

use crate::rules::design::Design;
use crate::rules::party::lineup::Lineup;

words! {
        /// What a way asks, from the least to the most, and last the one that asks only for less time.
    WayLabel { Today = "today", Remade = "remade", Narrow = "narrow", Study = "study", Village = "village", Moon = "moon", Gold = "gold", Blood = "blood", Everything = "everything", Haste = "haste" }
}

/// One way to cast it.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub label: WayLabel,
    /// It requires the helpers that it depends on, so that it has this DC when it is saved.
    pub design: Design,
    pub lineup: Lineup,
    pub dc: i32,
    pub success: f64,
    pub seconds: i64,
    /// The seconds until its time comes.
    pub wait: i64,
    /// It changes a ritual that the leader knows.
    pub needs_mastering: bool,
    /// It is broad, and there is a reward for that.
    pub pays_as_broad: bool,
    /// What its crowd is paid.
    pub wages: i32,
}

/// A price that the design sets and the party can't pay today.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unaffordable {
    Materials { purse: i32 },
    Focus { purse: i32 },
    Helpers { available: i32 },
    Toll,
}
