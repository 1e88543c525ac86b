//! A consequence in a line of words.

use std::fmt;

use super::save::Save;
use super::{Consequence, Fate, Removal};
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, join, listing, only_if, signed};

impl Save {
    /// "Reflex DC 16 half".
    pub fn words(self, dc: Option<i32>) -> String {
        let dc = dc.map(|dc| format!("DC {dc}")).unwrap_or_default();
        listing([self.kind.label(), &dc, self.passing.word()], " ")
    }
}

impl Removal {
    pub fn words(&self) -> String {
        match self {
            Self::Named(name) => name.clone(),
            _ => self.to_string().replace('-', " "),
        }
    }
}

impl Consequence {
    /// "10d6 fire", or "10d6 damage" where it has no type.
    pub fn damage_words(&self, amount: impl fmt::Display) -> String {
        format!(
            "{amount} {}",
            if self.damage_type.is_empty() {
                "damage"
            } else {
                &self.damage_type
            }
        )
    }

    /// "Cursed (-2 on checks)".
    pub fn condition_words(&self) -> String {
        let checks = only_if(
            self.checks != 0,
            format!(" ({} on checks)", signed(self.checks)),
        );
        format!("{}{checks}", self.condition)
    }

    /// What it does, without its text: "heals 3d8+6", or "10d6 fire, Reflex DC 16 half".
    pub fn words(&self, save_dc: Option<i32>) -> String {
        let mut parts = vec![only_if(self.revives, "raises the dead")];
        parts.extend(self.heal.iter().map(|heal| format!("heals {heal}")));
        parts.extend(
            self.restores
                .iter()
                .map(|dice| format!("restores {dice} to an ability")),
        );
        let removed = join(self.removes.iter().map(Removal::words));
        parts.push(only_if(!removed.is_empty(), format!("removes {removed}")));
        parts.extend(self.damage.iter().map(|dice| self.damage_words(dice)));
        for &ability in Ability::ALL {
            parts.extend(
                self.ability_damage
                    .get(ability)
                    .map(|dice| format!("{dice} {} damage", ability.label())),
            );
        }
        parts.extend(self.weariness.map(|weariness| weariness.to_string()));
        parts.extend(
            self.negative_levels
                .iter()
                .map(|dice| match dice.to_string().as_str() {
                    "1" => "1 negative level".to_owned(),
                    dice => format!("{dice} negative levels"),
                }),
        );
        parts.push(self.disease.clone());
        parts.extend(self.fate.map(|fate| fate.words().to_owned()));
        if !self.condition.is_empty() {
            let lasts = self.lasts.as_ref().filter(|lasts| lasts.length().is_some());
            let lasts = lasts
                .map(|lasts| format!(" for {lasts}"))
                .unwrap_or_default();
            parts.push(self.condition_words() + &lasts);
        }
        parts.extend(self.save.map(|save| save.words(save_dc)));
        parts.extend(
            self.damage_if_saved
                .iter()
                .map(|dice| format!("{dice} if saved")),
        );
        listing(parts, ", ")
    }
}

impl Fate {
    pub fn words(self) -> &'static str {
        match self {
            Self::Dying => "reduced to -1 hp",
            Self::Dead => "death",
        }
    }
}
