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
    pub component: Option<CostlyComponent>,
    /// Read when it is first asked for, since a launch needs few of them.
    pub does: LazyConsequence,
}

/// A material component that the spell's text puts a price on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CostlyComponent {
    pub what: &'static str,
    pub gp: i32,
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

    /// The summary as a sentence to read aloud. The catalogue's begin with a verb, and a user's stands as it is.
    pub fn sentence(&self) -> String {
        let summary = self.summary();
        let mut letters = summary.chars();
        match letters.next() {
            Some(first) if self.own_summary.is_empty() => format!(
                "{} {}{}",
                spoken(&self.name),
                first.to_lowercase(),
                letters.as_str()
            ),
            _ => summary.to_owned(),
        }
    }

    pub fn component(&self) -> Option<CostlyComponent> {
        self.gloss.as_ref()?.component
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

/// "Greater Teleport" for "Teleport, Greater", whose comma would break a sentence.
pub fn spoken(spell: &str) -> String {
    match spell.rsplit_once(", ") {
        Some((stem, grade @ ("Greater" | "Lesser" | "Mass"))) => format!("{grade} {stem}"),
        _ => spell.to_owned(),
    }
}
