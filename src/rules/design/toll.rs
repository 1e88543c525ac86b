//! What a ritual takes from those who cast it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::consequence::{AbilityDice, Fate, Weariness};
use crate::rules::core::dice::{Dice, TollDice};
use crate::rules::core::formula::Levels;
use crate::rules::core::limits::{MAX_SMALL, MAX_XP};
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, listing};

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
    /// `other` is a book's sentence that says all of the toll, so the numbers are not printed beside it.
    pub in_words: bool,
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

impl TollAbility {
    pub fn label(self) -> &'static str {
        if self == Self::Con {
            "Con"
        } else {
            "casting ability"
        }
    }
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
}
