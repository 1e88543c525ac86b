//! One suggested way to cast a ritual, and what it had to go without.

use crate::rules::design::Design;
use crate::rules::party::circle::Lineup;

words! {
    /// What a way is the best for.
    WayLabel { Surest = "surest", Gentlest = "gentlest", Quickest = "quickest", Cheapest = "cheapest", Alone = "alone", Hired = "hired" }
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
    /// What its crowd is paid.
    pub wages: i32,
}

/// A price that the design sets and the party can't pay today, which the ways therefore go without.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unaffordable {
    Materials { purse: i32 },
    Focus { purse: i32 },
    Helpers { available: i32 },
    Toll,
}
