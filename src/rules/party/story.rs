//! The state of a campaign's solo dice, as party.toml keeps it. `rules/solo` does the drawing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::core::dice::{Purpose, Roller, SEED_LIMIT, seed_of};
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

words! {
    /// The kinds of solo draw. Each has dice of its own, so that one doesn't shift another.
    DrawKind { Needs = "needs", Questions = "questions", Inspirations = "inspirations", Rolls = "rolls" }
}

/// One draw of a kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    pub kind: DrawKind,
    pub seed: u64,
    pub index: i32,
}

impl Draw {
    pub fn roller(self) -> Roller {
        let purpose = match self.kind {
            DrawKind::Needs => Purpose::Need,
            DrawKind::Questions => Purpose::Question,
            DrawKind::Inspirations => Purpose::Inspiration,
            DrawKind::Rolls => Purpose::FreeDice,
        };
        Roller::new(self.seed, purpose, self.index as usize)
    }
}

impl Drawn {
    pub fn of(&mut self, kind: DrawKind) -> &mut i32 {
        match kind {
            DrawKind::Needs => &mut self.needs,
            DrawKind::Questions => &mut self.questions,
            DrawKind::Inspirations => &mut self.inspirations,
            DrawKind::Rolls => &mut self.rolls,
        }
    }
}

impl Story {
    pub fn mark_of(text: &str) -> String {
        format!("{:06x}", seed_of(text.as_bytes()) & 0xff_ffff)
    }

    pub fn has_told(&self, text: &str) -> bool {
        self.told.contains(&Self::mark_of(text))
    }
    /// `fresh_seed` is used only if nothing has been drawn yet.
    pub fn next_draw(&self, kind: DrawKind, fresh_seed: u64) -> Draw {
        Draw {
            kind,
            seed: self.seed.unwrap_or(fresh_seed),
            index: *self.drawn.clone().of(kind),
        }
    }
}
