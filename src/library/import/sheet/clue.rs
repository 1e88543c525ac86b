//! One place in a text that gives a value, and how far it can be trusted.

use std::fmt;
use std::ops::Range;

use super::terms::List;
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::Word;

/// A value on a sheet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Name,
    Level,
    HitPoints,
    Save(SaveKind),
    Skill(String),
    /// It stands for all of them, when there are none.
    Skills,
    Score(Ability),
    CasterLevel,
    Xp,
}

impl Key {
    /// As `import --json` gives it.
    pub fn word(&self) -> String {
        match self {
            Key::HitPoints => "hp".into(),
            Key::Save(kind) => format!("saves.{}", kind.word()),
            Key::Skill(skill) => format!("skills.{skill}"),
            Key::Score(ability) => format!("abilities.{}", ability.word()),
            other => other.noun().to_lowercase().replace(' ', "_"),
        }
    }

    pub fn noun(&self) -> String {
        match self {
            Key::Name => "name".into(),
            Key::Level => "level".into(),
            Key::HitPoints => "hit points".into(),
            Key::Save(kind) => format!("{} save", kind.label()),
            Key::Skill(skill) => format!("{skill} bonus"),
            Key::Skills => "skills".into(),
            Key::Score(ability) => format!("{} score", ability.full_name()),
            Key::CasterLevel => "caster level".into(),
            Key::Xp => "XP".into(),
        }
    }

    /// Whether every creature has one, so that a second means a second creature.
    pub(super) fn is_figure(&self) -> bool {
        matches!(self, Key::HitPoints | Key::Save(_) | Key::Score(_))
    }
}

/// A name or a number.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Name(String),
    Number(i32),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Name(name) => name.fmt(f),
            Value::Number(number) => number.fmt(f),
        }
    }
}

/// Why a value is not sure.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Doubt {
    #[error("It was not found.")]
    NotFound,
    #[error("It is not plainly labelled.")]
    Unlabelled,
    #[error("The text gives more than one.")]
    Disagrees,
    #[error("It may not be the total.")]
    NotTheTotal,
    #[error("A dash may be a minus sign, or only a dash.")]
    Dash,
    #[error("It does not fit the rest of the sheet.")]
    Unlikely,
    #[error("No rulebook has that skill.")]
    UnknownSkill,
    #[error("It is worked out from the classes.")]
    ByClasses,
    #[error("It may be someone else's.")]
    Anothers,
}

/// How plainly a clue speaks, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// In brackets or in prose. It is used for want of anything else, and contradicts nothing better.
    Hint,
    /// It holds only some of the time.
    Aside,
    Plain,
    /// In a row of its kind, or called the total.
    Listed,
}

/// One reading of one value. `tokens` are those that it was read from.
#[derive(Clone, Debug)]
pub struct Clue {
    pub key: Key,
    pub value: Value,
    pub tokens: Range<usize>,
    pub weight: Weight,
    pub doubt: Option<Doubt>,
}

impl Clue {
    pub fn number(&self) -> i32 {
        match self.value {
            Value::Number(number) => number,
            Value::Name(_) => 0,
        }
    }
}

/// Something that a sheet says of its owner, and that needs no weighing.
pub enum Detail {
    Listed(List, Vec<String>),
    CastingAbility(Ability),
    Art {
        level: i32,
        skills: Vec<String>,
    },
    Classes(Vec<super::classes::Levels>),
    /// It is a monster's or an NPC's stat block.
    Challenge,
    Dead,
}
