//! What a ritual takes from those who cast it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::consequence::impact::Payment;
use crate::rules::consequence::{AbilityDice, Fate, Weariness};
use crate::rules::core::dice::{Dice, TollDice};
use crate::rules::core::formula::Levels;
use crate::rules::core::limits::{MAX_SMALL, MAX_XP};
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, count, listing, thousands};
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
    /// Any number of d6, such as "2d6". In an incantation or an occult ritual, any dice.
    pub damage: TollDice,
    /// Points. In an incantation or an occult ritual, it may be a table of dice by ability.
    pub ability_damage: TollAbilityDamage,
    /// Which ability takes the damage.
    pub ability: TollAbility,
    pub weariness: Option<Weariness>,
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub negative_levels: i32,
    /// No rest ends these. Only in an incantation or an occult ritual.
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub permanent_negative_levels: i32,
    /// What the curse does. Only in an incantation or an occult ritual.
    pub curse: String,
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
    /// What each helper pays in its place. Only in an incantation or an occult ritual.
    pub helpers: Option<Box<Toll>>,
}

/// A toll's damage to abilities.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum TollAbilityDamage {
    Points(#[schemars(range(min = 0, max = MAX_SMALL))] i32),
    Dice(Box<AbilityDice>),
}

impl Default for TollAbilityDamage {
    fn default() -> Self {
        Self::Points(0)
    }
}

impl TollAbilityDamage {
    /// Dice count as none, since no table puts a price on them.
    pub fn points(&self) -> i32 {
        if let Self::Points(points) = self {
            *points
        } else {
            0
        }
    }

    pub fn dice(&self) -> Vec<(Ability, Dice)> {
        let Self::Dice(dice) = self else {
            return Vec::new();
        };
        Ability::ALL
            .iter()
            .filter_map(|&ability| {
                Some((
                    ability,
                    dice.get(ability)?.dice(Levels {
                        caster: Some(1),
                        spell: 1,
                    })?,
                ))
            })
            .collect()
    }
}

/// One part of a toll that is given in dice: hit points, or else an ability.
#[derive(Clone, Debug, PartialEq)]
pub struct TollRoll {
    pub ability: Option<Ability>,
    pub dice: Dice,
}

impl TollRoll {
    /// "2d4 Cha damage", with `amount` for the dice.
    pub fn words(&self, amount: impl std::fmt::Display) -> String {
        listing(
            [
                amount.to_string().as_str(),
                self.ability.map_or("", Ability::label),
                "damage",
            ],
            " ",
        )
    }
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
        self.leader_only == Some(true) && self.helpers.is_none()
    }

    /// What a helper pays, if they pay at all.
    pub fn of_helpers(&self) -> &Self {
        self.helpers.as_deref().unwrap_or(self)
    }

    /// Its parts that are given in dice, in the order in which they are rolled.
    pub fn rolls(&self) -> Vec<TollRoll> {
        let damage = self.damage.is_some().then(|| TollRoll {
            ability: None,
            dice: self.damage.dice(),
        });
        damage
            .into_iter()
            .chain(
                self.ability_damage
                    .dice()
                    .into_iter()
                    .map(|(ability, dice)| TollRoll {
                        ability: Some(ability),
                        dice,
                    }),
            )
            .collect()
    }

    /// Whether it has anything that only a book's ritual may have.
    pub fn is_a_books(&self) -> bool {
        !self.damage.is_only_d6s() || matches!(self.ability_damage, TollAbilityDamage::Dice(_))
    }

    /// Whether its own words say all that its numbers do, as a book's sentence does.
    pub fn is_told_in_its_words(&self) -> bool {
        let words = self
            .other
            .to_lowercase()
            .replace("one ", "1 ")
            .replace(" a ", " 1 ")
            .replace('–', "-");
        let mut parts = self.parts(&TollPrices::default());
        parts.extend(
            self.helpers
                .iter()
                .flat_map(|toll| toll.parts(&TollPrices::default())),
        );
        !parts.is_empty()
            && parts.iter().all(|part| {
                part.words
                    .split(' ')
                    .next()
                    .is_some_and(|first| words.contains(first))
            })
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
        if self.damage.is_some() {
            add(
                Topic::Damage,
                format!("{} damage", self.damage),
                self.damage.d6s() / prices.dice_per_point,
            );
        }
        for (ability, dice) in self.ability_damage.dice() {
            add(
                Topic::AbilityDamage,
                format!("{dice} {} damage", ability.label()),
                0,
            );
        }
        if self.ability_damage.points() > 0 {
            let ability = if self.ability == TollAbility::Con {
                "Con"
            } else {
                "key ability"
            };
            let words = format!("{} {ability} damage", self.ability_damage.points());
            add(
                Topic::AbilityDamage,
                words,
                self.ability_damage.points() * prices.ability_damage,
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
        if self.permanent_negative_levels > 0 {
            add(
                Topic::PermanentLevels,
                count(self.permanent_negative_levels, "permanent negative level"),
                self.permanent_negative_levels * prices.permanent_negative_level,
            );
        }
        if !self.curse.is_empty() {
            add(Topic::Curse, "a curse".into(), prices.curse);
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

    /// One member's share. `amounts` are what each of its [`Self::rolls`] came to.
    pub fn payment(&self, amounts: &[i32], casting_ability: Ability) -> Payment {
        let mut payment = Payment {
            weariness: self.weariness,
            negative_levels: self.negative_levels,
            permanent_negative_levels: self.permanent_negative_levels,
            curse: self.curse.clone(),
            disease: self.disease.clone(),
            fate: self.fate,
            ..Payment::default()
        };
        *payment
            .ability_damage
            .at(if self.ability == TollAbility::Con {
                Ability::Con
            } else {
                casting_ability
            }) = self.ability_damage.points();
        for (roll, amount) in self.rolls().iter().zip(amounts) {
            match roll.ability {
                Some(ability) => *payment.ability_damage.at(ability) = (*amount).max(0),
                None => payment.damage = (*amount).max(0),
            }
        }
        payment
    }

    /// As [`Self::payment`], with `pick` choosing an amount between each roll's least and most.
    pub fn payment_by(&self, pick: fn(i32, i32) -> i32, casting_ability: Ability) -> Payment {
        let amounts: Vec<i32> = self
            .rolls()
            .iter()
            .map(|roll| roll.dice.range())
            .map(|range| pick(*range.start(), *range.end()))
            .collect();
        self.payment(&amounts, casting_ability)
    }
}
