//! The six screens. Each keeps its state in the app, and has its own update and view.

pub mod cast;
pub mod circle;
pub mod design;
pub mod journal;
pub mod library;
mod outlook;
pub mod party;
pub mod what_if;

use super::keys::{self, Keymap, worded};
use super::pane::Pane;
use crate::rules::system::System;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Library,
    Design,
    Circle,
    Cast,
    Party,
    Journal,
}

impl Screen {
    pub const ALL: [Self; 6] =
        [Self::Library, Self::Design, Self::Circle, Self::Cast, Self::Party, Self::Journal];

    pub fn along(self, by: isize) -> Self {
        Self::ALL[(self as isize + by).rem_euclid(Self::ALL.len() as isize) as usize]
    }

    pub fn shows_work(self) -> bool {
        matches!(self, Self::Design | Self::Circle)
    }

    pub fn title(self, system: System) -> String {
        worded(self.keymap().name, system)
    }

    pub fn keymap(self) -> &'static Keymap {
        match self {
            Self::Library => &keys::LIBRARY,
            Self::Design => &keys::DESIGN,
            Self::Circle => &keys::CIRCLE,
            Self::Cast => &keys::CAST,
            Self::Party => &keys::PARTY,
            Self::Journal => &keys::JOURNAL,
        }
    }

    pub fn pane(self) -> Box<dyn Pane> {
        match self {
            Self::Library => Box::new(library::LibraryScreen),
            Self::Design => Box::new(design::DesignScreen),
            Self::Circle => Box::new(circle::CircleScreen),
            Self::Cast => Box::new(cast::CastScreen),
            Self::Party => Box::new(party::PartyScreen),
            Self::Journal => Box::new(journal::JournalScreen),
        }
    }
}
