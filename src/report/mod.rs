//! Stat blocks, journals and handouts as pages, and pages as text, Markdown and HTML.

pub mod errors;
pub mod format;
pub mod manual;
pub mod play;
pub mod players;
pub mod reading;
pub mod ritual;
pub mod solo;
pub mod spell_import;

use crate::library::state_dir::Settings;
use crate::rules::core::words::thousands;

/// Who will read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    Gm,
    /// No GM notes, backlash outcomes, odds, or passes and misses.
    Players {
        with_dc: bool,
    },
}

impl Audience {
    /// Who may be looking at the workbench's screen.
    pub fn of(settings: &Settings) -> Self {
        if settings.secret {
            Self::Players { with_dc: false }
        } else {
            Self::Gm
        }
    }

    pub fn is_gm(self) -> bool {
        self == Self::Gm
    }

    /// Free text as this audience may hear it: without the number in "Swim DC 15".
    pub fn told(self, text: &str) -> String {
        if self.sees_dc() {
            return text.to_owned();
        }
        let mut parts = text.split("DC ");
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |told, part| {
            match part.trim_start_matches(|c: char| c.is_ascii_digit()) {
                rest if rest.len() < part.len() => format!("{told}DC ?{rest}"),
                _ => format!("{told}DC {part}"),
            }
        })
    }

    /// A DC, if this audience may know it.
    pub fn dc(self, dc: Option<i32>) -> Option<i32> {
        if self.sees_dc() { dc } else { None }
    }

    /// Odds, or anything else that is for the GM alone.
    pub fn gm_only<T>(self, secret: Option<T>) -> Option<T> {
        if self.is_gm() { secret } else { None }
    }

    pub fn sees_dc(self) -> bool {
        self != Self::Players { with_dc: false }
    }
}

/// A chance that never rounds to a certainty that it isn't.
pub fn percent(chance: f64) -> String {
    match (chance * 100.0).round() {
        0.0 if chance > 0.0 => "<1%".into(),
        100.0 if chance < 1.0 - 1e-12 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

pub fn gold(gp: i32) -> String {
    format!("{} gp", thousands(gp))
}
