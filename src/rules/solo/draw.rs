//! A campaign's solo dice, and its memory of what has been drawn.

use crate::rules::core::dice::{Purpose, Roller, mark_of};
use crate::rules::party::story::{Drawn, Story};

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
    pub fn has_told(&self, text: &str) -> bool {
        self.told.contains(&mark_of(text))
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
