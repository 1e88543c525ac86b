//! The adversary feeds on blood, so a toll that heals in a few days still costs something on the last night.

use crate::rules::design::toll::Toll;
use crate::rules::house::HouseRules;
use crate::rules::party::commission::Commission;

/// So many points beyond exhaustion, or any part of that, are one trouble.
pub const POINTS_A_TROUBLE: i32 = 4;

/// The troubles that a casting brings in a season, with this much Con given after a miss.
pub fn troubles(toll: &Toll, con_given: i32, rules: &HouseRules) -> usize {
    let points = (toll.points(&rules.toll) - rules.toll.exhausted).max(0) + con_given;
    (points as usize).div_ceil(POINTS_A_TROUBLE as usize)
}

/// The same before it is cast, and none unless it is for a need in a season.
pub fn troubles_for(job: Option<&Commission>, toll: &Toll, rules: &HouseRules) -> usize {
    match job {
        Some(job) if job.draws_blood => troubles(toll, 0, rules),
        _ => 0,
    }
}
