//! What one person's sheet takes, once every die is rolled.

use super::Removal;
use super::condition::Condition;
use super::harm::Harm;
use super::lifting::Liftable;
use crate::rules::core::limits::MAX_HP;

/// The healing that leaves nobody wounded.
pub const ALL_WOUNDS: i32 = MAX_HP;

/// A consequence or a toll, in plain numbers. `Character::undergo` puts it on a sheet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Impact {
    pub revives: bool,
    pub removes: Vec<Removal>,
    pub lifts: Vec<Liftable>,
    pub restores: i32,
    pub healing: i32,
    /// Where what it raises or cures comes undone: the condition that stands for that, and its seconds.
    pub loan: Option<(Condition, i64)>,
    pub harm: Harm,
    /// The damage takes them no lower than this.
    pub leaves_hp: Option<i32>,
    /// They die if the damage takes them this low.
    pub kills_at_hp: Option<i32>,
    /// How long the weariness or the negative levels last, if not as usual.
    pub wears_off: Option<i64>,
    pub onset: Onset,
    /// A condition that has yet to begin, and the seconds that it lasts if it has an end.
    pub condition: Option<(Condition, Option<i64>)>,
}

/// When a disease that is caught begins to run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Onset {
    #[default]
    AfterIncubation,
    AtOnce,
    /// It is only noted, as in a casting that puts nothing but its toll on the sheets.
    Never,
}

impl From<Harm> for Impact {
    fn from(harm: Harm) -> Self {
        Self {
            harm,
            ..Self::default()
        }
    }
}

impl Impact {
    /// Someone who is exhausted already pays a toll's weariness as so much Con damage.
    pub fn when_exhausted(mut self, con: i32) -> Self {
        if con > 0 && self.harm.weariness.take().is_some() {
            self.harm.ability_damage.con += con;
        }
        self
    }
    pub fn of_spell_damage(spell_damage: i32) -> Self {
        Harm {
            spell_damage,
            ..Harm::default()
        }
        .into()
    }
}
