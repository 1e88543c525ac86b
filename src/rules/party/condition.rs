//! Named conditions on a sheet, and the course of a disease.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::consequence::disease::Disease;
use crate::rules::core::dice::{Purpose, Roller, seed_of};
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::name;
use crate::rules::core::time::{DAY, Moment};

/// Something that is true of a character for a while: a curse, a spell, or a masterwork drum.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["name"]))]
pub struct Condition {
    #[schemars(length(min = 1))]
    pub name: String,
    /// Where it came from.
    pub from: String,
    /// With none, it stays until it is removed.
    pub ends: Option<Moment>,
    /// Added to all checks.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub checks: i32,
}

/// How far one of a character's diseases has run. A disease with none does nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["disease", "caught"]))]
pub struct Course {
    #[schemars(length(min = 1))]
    pub disease: String,
    pub caught: Moment,
    /// Days of it since the incubation ended.
    #[schemars(range(min = 0, max = 10_000_000))]
    pub days: i32,
    #[schemars(range(min = 0, max = 10_000_000))]
    pub saves_in_a_row: i32,
}

impl Course {
    pub fn starting(disease: &str, caught: Moment) -> Self {
        Self {
            disease: disease.to_owned(),
            caught,
            ..Self::default()
        }
    }

    /// The dice of one day follow from who fell ill and when, so undoing a rest can't fish for better ones.
    pub fn seed(&self, who: &str, day: i32) -> u64 {
        seed_of(
            format!(
                "{}/{}/{}/{day}",
                name::key(who),
                name::key(&self.disease),
                self.caught
            )
            .as_bytes(),
        )
    }

    pub fn next_day(&self, who: &str, disease: &Disease) -> Moment {
        let incubation =
            disease
                .incubation
                .roll(&mut Roller::new(self.seed(who, -1), Purpose::Disease, 0));
        self.caught
            .plus((i64::from(incubation.max(0)) + i64::from(self.days)) * DAY)
    }
}
