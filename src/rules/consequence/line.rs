//! The lines that a consequence is rolled in, and those whom it reaches.

use crate::rules::consequence::lifting::Liftable;
use crate::rules::consequence::only::Vitals;
use crate::rules::core::identity::Identity;
use crate::rules::core::roll::{Roll, Source};
use crate::rules::core::skill::Ability;
use crate::rules::core::words::Word;

/// Someone whom a consequence reaches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipient {
    pub name: String,
    /// Whose sheet it goes on, if they have one.
    pub sheet: Option<Identity>,
    pub is_dead: bool,
    /// Fortitude, Reflex and Will.
    pub saves: [i32; 3],
    /// `None` with no sheet.
    pub vitals: Option<Vitals>,
    /// Their conditions that this consequence could lift.
    pub liftable: Vec<Liftable>,
}

words! {
    /// What one line of a consequence is about. A die depends on its place in this list, so add to the end.
    Aspect {
        Save = "save", Revival = "revival", Removal = "removal", Restores = "restores", Healing = "healing",
        Damage = "damage", DamageIfSaved = "damage-if-saved", Str = "str", Dex = "dex", Con = "con",
        Int = "int", Wis = "wis", Cha = "cha", Weariness = "weariness", NegativeLevels = "negative-levels",
        Disease = "disease", Fate = "fate", Condition = "condition", TemporaryHp = "temporary-hp",
        Lift = "lift", GmRuling = "gm-ruling",
    }
}

impl Aspect {
    const ABILITIES: [Self; 6] = [
        Self::Str,
        Self::Dex,
        Self::Con,
        Self::Int,
        Self::Wis,
        Self::Cha,
    ];

    pub fn ability(self) -> Option<Ability> {
        Self::ABILITIES
            .iter()
            .position(|own| *own == self)
            .map(|at| Ability::ALL[at])
    }
}

/// One line of a consequence. Damage is rolled once for all, in a line that is nobody's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RollLine {
    pub person: Option<usize>,
    pub aspect: Aspect,
    /// Which of the person's conditions a check would lift. For any other line it is 0.
    pub nth: usize,
}

impl RollLine {
    pub fn of(person: usize, aspect: Aspect) -> Self {
        Self {
            person: Some(person),
            aspect,
            nth: 0,
        }
    }

    pub fn for_all(aspect: Aspect) -> Self {
        Self {
            person: None,
            aspect,
            nth: 0,
        }
    }
}

/// What was said of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineResult {
    Amount(i32, Source),
    /// A save, or a caster level check.
    Save(Roll),
    Skipped,
    /// A skip was taken back.
    Open,
}
