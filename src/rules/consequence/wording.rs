//! A consequence in a line of words.

use std::fmt;

use super::meaning::{self, Wording};
use super::save::Save;
use super::{Consequence, Fate, Removal, Weariness};
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, join, listing, only_if};

impl Save {
    /// "Reflex DC 16 half".
    pub fn words(self, dc: Option<i32>) -> String {
        let dc = dc.map(|dc| format!("DC {dc}")).unwrap_or_default();
        listing([self.kind.label(), &dc, self.passing.word()], " ")
    }
}

impl Removal {
    /// As a noun: "poison" for Poisoned.
    pub fn words(&self) -> String {
        match self {
            Self::Named(name) if meaning::of(name).noun.is_empty() => name.clone(),
            Self::Named(name) => meaning::of(name).noun.to_owned(),
            Self::OrdinaryDisease => "ordinary disease".into(),
            Self::AbilityDamage => "ability damage".into(),
            Self::NegativeLevels => "negative levels".into(),
            Self::Disease | Self::Weariness | Self::Fatigue => self.to_string(),
        }
    }

    /// Whether it takes off the condition of that name.
    pub fn ends(&self, condition: &str) -> bool {
        match (self, meaning::of(condition).weariness) {
            (Self::Named(name), _) => meaning::key(name) == meaning::key(condition),
            (Self::Weariness, Some(_)) | (Self::Fatigue, Some(Weariness::Fatigued)) => true,
            _ => false,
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
        if let Wording::Loss(what) = meaning::of(&self.condition).wording {
            return format!("costs {what}");
        }
        let temporary = self
            .temporary_hp
            .as_ref()
            .map(|dice| format!("{dice} temporary hp"));
        match listing(
            [self.leaves().numbers(), temporary.unwrap_or_default()],
            ", ",
        ) {
            words if words.is_empty() => self.condition.clone(),
            words => format!("{} ({words})", self.condition),
        }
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
        parts.extend(self.lifts.iter().map(|lifts| {
            if lifts.certain {
                "ends spells"
            } else {
                "may lift spells, by a caster level check"
            }
            .into()
        }));
        parts.extend(self.damage.iter().map(|dice| self.damage_words(dice)));
        parts.extend(self.leaves_hp.map(|hp| format!("leaving at least {hp} hp")));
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
        parts.push(only_if(self.if_saved.is_some(), "less if saved"));
        parts.push(only_if(
            self.otherwise.is_some() && !self.revives,
            "depending on the target",
        ));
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
