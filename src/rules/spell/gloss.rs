//! What the workbench's own tables say of a catalogue spell, beyond its stat lines.

use std::sync::LazyLock;

use super::Spell;
use super::kind::EffectKind;
use crate::rules::consequence::Consequence;

type LazyConsequence =
    LazyLock<Option<Consequence>, Box<dyn FnOnce() -> Option<Consequence> + Send>>;

/// A catalogue spell's line, search words, kinds and numbers.
#[derive(Debug)]
pub struct Gloss {
    pub summary: &'static str,
    pub keywords: &'static str,
    pub kinds: Vec<EffectKind>,
    /// Read when it is first asked for, since a launch needs few of them.
    pub does: LazyConsequence,
}

impl PartialEq for Gloss {
    fn eq(&self, other: &Self) -> bool {
        self.summary == other.summary
    }
}

impl Spell {
    /// One line on what it does.
    pub fn summary(&self) -> &str {
        match &self.gloss {
            Some(gloss) if self.own_summary.is_empty() => gloss.summary,
            _ => &self.own_summary,
        }
    }

    /// The plain words that a player might search for it by.
    pub fn keywords(&self) -> &str {
        self.gloss.as_ref().map_or("", |gloss| gloss.keywords)
    }

    pub fn kinds(&self) -> &[EffectKind] {
        self.gloss.as_ref().map_or(&[], |gloss| &gloss.kinds)
    }

    /// What it does to a target. A homebrew namesake of a catalogue spell has only the numbers that it gives.
    pub fn does(&self) -> Option<&Consequence> {
        if self.origin.is_some() {
            return self.own_does.as_deref();
        }
        self.gloss.as_ref()?.does.as_ref()
    }
}
