//! Which screen is which.

use crate::rules::design::System;
use crate::tui::keys::{self, Keymap};
use crate::tui::widgets::wording::worded;

/// The screens, in the order of their tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Screen {
    Library,
    Design,
    Circle,
    Cast,
    Party,
    Journal,
    Solo,
}

impl Screen {
    pub const ALL: [Self; 7] = [
        Self::Library,
        Self::Design,
        Self::Circle,
        Self::Cast,
        Self::Party,
        Self::Journal,
        Self::Solo,
    ];

    pub fn along(self, by: isize) -> Self {
        Self::ALL[(self as isize + by).rem_euclid(Self::ALL.len() as isize) as usize]
    }

    pub fn shows_design(self) -> bool {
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
            Self::Solo => &keys::SOLO,
        }
    }
}
