//! Saving throws.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::core::dice::Roller;
use crate::rules::core::odds;
use crate::rules::core::roll::{BadThrow, Roll, Throw};
use crate::rules::core::skill::Ability;
use crate::rules::core::words::Word;

words! {
    /// The three saving throws.
    SaveKind { Fortitude = "fort", Reflex = "ref", Will = "will" }
}

words! {
    /// What passing a save does. Half and partial also stop whatever is not damage.
    Passing { Negates = "negates", Half = "half", Partial = "partial" }
}

impl SaveKind {
    pub fn label(self) -> &'static str {
        ["Fortitude", "Reflex", "Will"][self as usize]
    }

    pub fn ability(self) -> Ability {
        [Ability::Con, Ability::Dex, Ability::Wis][self as usize]
    }
}

/// A save against a consequence, such as "ref half".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Save {
    pub kind: SaveKind,
    pub passing: Passing,
}

/// Text that is not a save.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("a save looks like \"ref half\": fort, ref or will, and then negates, half or partial")]
pub struct BadSave;

impl FromStr for Save {
    type Err = BadSave;

    fn from_str(text: &str) -> Result<Self, BadSave> {
        let text = text.to_lowercase();
        let mut words = text
            .split([' ', ','])
            .filter(|word| !matches!(*word, "" | "for"));
        let (Some(kind), Some(passing), None) = (words.next(), words.next(), words.next()) else {
            return Err(BadSave);
        };
        let is_it = |own: &&SaveKind| own.word() == kind || own.label().eq_ignore_ascii_case(kind);
        let kind = *SaveKind::ALL.iter().find(is_it).ok_or(BadSave)?;
        Ok(Self {
            kind,
            passing: Passing::parse(passing).ok_or(BadSave)?,
        })
    }
}

impl Save {
    /// The save that a spell's stat line gives an unwilling target, for a spell that has no numbers.
    pub fn of_stat_line(line: &str) -> Option<Self> {
        let line = line.to_lowercase();
        if line.contains("harmless") || (line.starts_with("none") && line.contains("object")) {
            return None;
        }
        let named = SaveKind::ALL
            .iter()
            .filter_map(|kind| Some((line.find(kind.word())?, *kind)));
        named.min_by_key(|(at, _)| *at).map(|(_, kind)| Self {
            kind,
            passing: Passing::Negates,
        })
    }
}

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.passing)
    }
}

text_form!(Save, "save");

/// The chance of making a save, which is never sure either way.
pub fn chance(bonus: i32, dc: i32) -> f64 {
    odds::chance(bonus, dc).clamp(0.05, 0.95)
}

impl Roll {
    /// As a check, but a natural 1 misses and a natural 20 passes.
    pub fn save(throw: Throw, bonus: i32, dc: i32, roller: Roller) -> Result<Self, BadThrow> {
        let mut roll = Self::make(throw, bonus, dc, roller)?;
        match roll.d20 {
            Some(1) => roll.passed = false,
            Some(20) => roll.passed = true,
            _ => {}
        }
        Ok(roll)
    }
}
