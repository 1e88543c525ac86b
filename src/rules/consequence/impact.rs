//! What one person's sheet takes, once every die is rolled.

use super::{Fate, Removal, Weariness};
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::limits::MAX_HP;

/// The healing that leaves nobody wounded.
pub const ALL_WOUNDS: i32 = MAX_HP;

/// A consequence or a toll, in plain numbers. `Character::undergo` puts it on a sheet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Impact {
    pub revives: bool,
    pub removes: Vec<Removal>,
    pub restores: i32,
    pub healing: i32,
    pub damage: i32,
    /// The damage takes them no lower than this.
    pub leaves_hp: Option<i32>,
    /// They die if the damage takes them this low.
    pub kills_at_hp: Option<i32>,
    pub ability_damage: AbilityDamage,
    pub spell_damage: i32,
    pub weariness: Option<Weariness>,
    pub negative_levels: i32,
    pub permanent_negative_levels: i32,
    pub disease: String,
    /// How long the weariness or the negative levels last, if not as usual.
    pub wears_off: Option<i64>,
    /// The disease has no incubation.
    pub at_once: bool,
    /// The disease is dated, and so runs its course.
    pub disease_runs: bool,
    pub fate: Option<Fate>,
    pub condition: Option<NewCondition>,
}

/// A condition that has yet to begin.
#[derive(Clone, Debug, PartialEq)]
pub struct NewCondition {
    pub name: String,
    pub from: String,
    pub checks: i32,
    pub saves: i32,
    pub temporary_hp: i32,
    pub spell: String,
    pub caster_level: Option<i32>,
    /// `None` has no end.
    pub seconds: Option<i64>,
}

/// What one member pays as their toll.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Payment {
    pub curse: String,
    pub damage: i32,
    pub ability_damage: AbilityDamage,
    pub spell_damage: i32,
    pub weariness: Option<Weariness>,
    pub negative_levels: i32,
    pub permanent_negative_levels: i32,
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

    pub fn impact(&self) -> Impact {
        let curse = || NewCondition {
            name: "Cursed".into(),
            from: self.curse.clone(),
            checks: 0,
            saves: 0,
            temporary_hp: 0,
            spell: String::new(),
            caster_level: None,
            seconds: None,
        };
        Impact {
            damage: self.damage,
            ability_damage: self.ability_damage,
            permanent_negative_levels: self.permanent_negative_levels,
            condition: (!self.curse.is_empty()).then(curse),
            spell_damage: self.spell_damage,
            weariness: self.weariness,
            negative_levels: self.negative_levels,
            disease: self.disease.clone(),
            fate: self.fate,
            ..Impact::default()
        }
    }
}
