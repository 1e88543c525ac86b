//! What the workbench's own tables say of a catalogue spell, beyond its stat lines.

use super::Spell;
use super::kind::EffectKind;
use crate::rules::consequence::Consequence;

words! {
    /// Something about a catalogue spell that its stat lines don't say.
    SpellTrait { Heals = "heals", Makes = "makes", Transforms = "transforms", Hostile = "hostile" }
}

/// A catalogue spell's line, search words, kinds and numbers.
#[derive(Debug)]
pub struct Gloss {
    pub summary: &'static str,
    pub keywords: &'static str,
    pub kinds: Vec<EffectKind>,
    pub component: Option<CostlyComponent>,
    pub xp: i32,
    pub traits: Vec<SpellTrait>,
    pub does: Option<Consequence>,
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

    pub fn xp(&self) -> i32 {
        self.gloss.as_ref().map_or(0, |gloss| gloss.xp)
    }

    /// The plain words that a player might search for it by.
    pub fn keywords(&self) -> &str {
        self.gloss.as_ref().map_or("", |gloss| gloss.keywords)
    }

    pub fn kinds(&self) -> &[EffectKind] {
        self.gloss.as_ref().map_or(&[], |gloss| &gloss.kinds)
    }

    pub fn has_trait(&self, wanted: SpellTrait) -> bool {
        self.gloss
            .as_ref()
            .is_some_and(|gloss| gloss.traits.contains(&wanted))
    }

    /// What it does to a target.
    pub fn does(&self) -> Option<&Consequence> {
        self.own_does
            .as_deref()
            .or_else(|| self.gloss.as_ref()?.does.as_ref())
    }
}

/// "Greater Teleport" for "Teleport, Greater", whose comma would break a sentence.
pub fn spoken(spell: &str) -> String {
    match spell.rsplit_once(", ") {
        Some((stem, grade @ ("Greater" | "Lesser" | "Mass"))) => format!("{grade} {stem}"),
        _ => spell.to_owned(),
    }
}
