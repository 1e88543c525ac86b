//! The state of a campaign's solo dice, as party.toml keeps it. `rules/solo` does the drawing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::core::dice::SEED_LIMIT;
use crate::rules::core::limits::MAX_DRAWS;
use crate::rules::party::season::Season;

/// What a campaign's solo dice follow from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Story {
    /// Whether this is a solo game. Left out, it is one if a need has ever been drawn.
    pub solo: Option<bool>,
    /// Set by the first draw, and never taken back, so that an undo can't fish for another.
    #[schemars(range(min = 0, max = SEED_LIMIT - 1))]
    pub seed: Option<u64>,
    /// How many of each have been drawn.
    pub drawn: Drawn,
    /// A short mark for each text and name that has come, so that it doesn't come again.
    pub told: Vec<String>,
    /// The mark of the last complication, so that it doesn't come twice running.
    pub last_complication: String,
    /// The season that is being played, or the last one.
    pub season: Option<Season>,
}

/// The place that each kind of draw has reached in the seed's dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Drawn {
    #[schemars(range(min = 0, max = MAX_DRAWS))]
    pub needs: i32,
    #[schemars(range(min = 0, max = MAX_DRAWS))]
    pub questions: i32,
    #[schemars(range(min = 0, max = MAX_DRAWS))]
    pub inspirations: i32,
    #[schemars(range(min = 0, max = MAX_DRAWS))]
    pub rolls: i32,
}
