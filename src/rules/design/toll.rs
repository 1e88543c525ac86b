//! What a ritual takes from those who cast it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::consequence::impact::Payment;
use crate::rules::consequence::{Fate, Weariness};
use crate::rules::core::dice::D6s;
use crate::rules::core::limits::{MAX_SMALL, MAX_XP};
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::listing;
use crate::rules::core::words::{count, thousands};
use crate::rules::house::numbers::TollPrices;

words! {
    /// The ability that a toll damages.
    #[derive(Default)]
    TollAbility { #[default] Con = "con", Casting = "casting" }
}

/// Paid by everyone in the circle, however the casting ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Toll {
    /// Any number of d6, such as "2d6".
    pub damage: D6s,
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub ability_damage: i32,
    /// Which ability takes the damage.
    pub ability: TollAbility,
    pub weariness: Option<Weariness>,
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub negative_levels: i32,
    /// The disease's name.
    pub disease: String,
    pub fate: Option<Fate>,
    /// Taken from the leader, and worth no points.
    #[schemars(range(min = 0, max = MAX_XP))]
    pub xp: i32,
    /// Words only: read out, and worth no points.
    pub other: String,
    /// True by default in a published ritual. In any other it needs a printed_dc.
    pub leader_only: Option<bool>,
}

/// One kind of toll, and its points.
pub struct TollPart {
    pub topic: Topic,
    pub words: String,
    pub points: i32,
}

impl Toll {
    /// For a design that stands alone, and so has its system's default written out.
    pub fn spares_helpers(&self) -> bool {
        self.leader_only == Some(true)
    }
    pub fn parts(&self, prices: &TollPrices) -> Vec<TollPart> {
        let mut parts = Vec::new();
        let mut add = |topic, words, points| {
            parts.push(TollPart {
                topic,
                words,
                points,
            })
        };
        if self.damage.0 > 0 {
            add(
                Topic::Damage,
                format!("{} damage", self.damage),
                self.damage.0 / prices.dice_per_point,
            );
        }
        if self.ability_damage > 0 {
            let ability = if self.ability == TollAbility::Con {
                "Con"
            } else {
                "key ability"
            };
            let words = format!("{} {ability} damage", self.ability_damage);
            add(
                Topic::AbilityDamage,
                words,
                self.ability_damage * prices.ability_damage,
            );
        }
        if let Some(weariness) = self.weariness {
            let points = if weariness == Weariness::Fatigued {
                prices.fatigued
            } else {
                prices.exhausted
            };
            add(Topic::Weariness, weariness.to_string(), points);
        }
        if self.negative_levels > 0 {
            let words = count(self.negative_levels, "negative level");
            add(
                Topic::NegativeLevels,
                words,
                self.negative_levels * prices.negative_level,
            );
        }
        if !self.disease.is_empty() {
            add(Topic::Disease, self.disease.clone(), prices.disease);
        }
        match self.fate {
            Some(Fate::Dying) => add(Topic::Fate, "reduced to -1 hp".into(), prices.dying),
            Some(Fate::Dead) => add(Topic::Fate, "death".into(), prices.dead),
            None => {}
        }
        parts
    }

    pub fn points(&self, prices: &TollPrices) -> i32 {
        self.parts(prices).iter().map(|part| part.points).sum()
    }

    /// "2d6 damage, fatigued". It leaves out `other`, which is the author's own text.
    pub fn numbers(&self) -> String {
        let mut words: Vec<String> = self
            .parts(&TollPrices::default())
            .into_iter()
            .map(|p| p.words)
            .collect();
        if self.xp > 0 {
            words.push(format!("{} XP", thousands(self.xp)));
        }
        words.join(", ")
    }

    /// "2d6 damage, fatigued", and then the author's own words.
    pub fn words(&self) -> String {
        match listing([&self.numbers(), &self.other], ", ") {
            words if words.is_empty() => "none".into(),
            words => words,
        }
    }

    /// One member's share, once their damage is rolled.
    pub fn payment(&self, damage: i32, casting_ability: Ability) -> Payment {
        Payment {
            damage,
            ability_damage: self.ability_damage,
            ability: if self.ability == TollAbility::Con {
                Ability::Con
            } else {
                casting_ability
            },
            spell_damage: 0,
            weariness: self.weariness,
            negative_levels: self.negative_levels,
            disease: self.disease.clone(),
            fate: self.fate,
        }
    }
}
