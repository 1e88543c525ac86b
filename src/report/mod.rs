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

use crate::rules::core::words::thousands;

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

/// Whether a page gives its DCs, and so which of its checks passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dcs {
    Shown,
    Hidden,
}

impl Dcs {
    pub fn of(self, dc: Option<i32>) -> Option<i32> {
        if self == Self::Shown { dc } else { None }
    }
}
