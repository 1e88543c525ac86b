//! What magic does to a person, apart from who they are.

use crate::rules::core::skill::Ability;

words! {
    /// How tired someone is.
    Weariness { Fatigued = "fatigued", Exhausted = "exhausted" }
}

words! {
    /// Being brought to death's door, or through it.
    Fate { Dying = "dying", Dead = "dead" }
}

/// What one member pays.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Payment {
    pub damage: i32,
    pub ability_damage: i32,
    pub ability: Ability,
    pub spell_damage: i32,
    pub weariness: Option<Weariness>,
    pub negative_levels: i32,
    pub disease: String,
    pub fate: Option<Fate>,
}

impl Payment {
    pub fn of_spell_damage(spell_damage: i32) -> Self {
        Self {
            spell_damage,
            ..Self::default()
        }
    }
}
