//! What magic does to a person, apart from who they are.
//!
//! A [`Consequence`] says it in dice, for a success, a backlash, a disease or harm by hand. A
//! [`rolls::ConsequenceRolls`] rolls it for some people, and gives each an [`impact::Impact`] for their sheet.

use crate::rules::core::words::Word;
pub mod condition;
pub mod disease;
pub mod harm;
pub mod impact;
pub mod lifting;
pub mod line;
pub mod meaning;
pub mod only;
pub mod person;
pub mod rolls;
pub mod save;
pub mod wording;

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::consequence::lifting::Lifting;
use crate::rules::consequence::only::Only;
use crate::rules::core::abilities::AbilityChange;
use crate::rules::core::dice::BadDice;
use crate::rules::core::formula::{Formula, Lasting, Levels};
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::name;
use crate::rules::core::rule_note::BadValue;
use crate::rules::core::skill::Ability;
use condition::Condition;
use meaning::{BonusType, Hazard};
use save::{Passing, Save, SaveKind};

words! {
    /// How tired someone is.
    Weariness { Fatigued = "fatigued", Exhausted = "exhausted" }
}

words! {
    /// Being brought to death's door, or through it.
    Fate { Dying = "dying", Dead = "dead" }
}

words! {
    /// Whom in the circle a backlash falls on. The roller is whoever missed last.
    Hits { Roller = "roller", Leader = "leader", Circle = "circle" }
}

/// Words, and what they do to each person whom they reach.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("type" = ["object", "string"]))]
pub struct Consequence {
    /// Read out.
    pub text: String,
    /// Brings the dead back with 1 hp a level.
    pub revives: bool,
    /// How long someone may have been dead for that, such as "1 day/level". With this, it does nothing for the living.
    pub dead_at_most: Option<Lasting>,
    /// Conditions that a caster level check may end.
    pub lifts: Option<Box<Lifting>>,
    /// disease, ordinary-disease, weariness, fatigue, ability-damage, negative-levels, or a condition's name.
    pub removes: Vec<Removal>,
    /// Points given back to the worst damaged ability.
    pub restores: Option<Formula>,
    /// Dice such as "3d8+1/level (max +15)", or "all".
    pub heal: Option<Healing>,
    /// Dice such as "1d6/level (max 10d6)".
    pub damage: Option<Formula>,
    /// Such as fire. Nonlethal damage stops at 0 hp.
    pub damage_type: String,
    /// The damage takes nobody below this.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub leaves_hp: Option<i32>,
    /// Anyone whom the damage takes this low is dead.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub kills_at_hp: Option<i32>,
    /// fort, ref or will, and then negates, half or partial.
    pub save: Option<Save>,
    /// What a passed partial save takes in place of the damage.
    pub damage_if_saved: Option<Formula>,
    pub ability_damage: AbilityDice,
    pub weariness: Option<Weariness>,
    pub negative_levels: Option<Formula>,
    /// How long the weariness or the negative levels last. By default, until a rest and for a day.
    pub wears_off: Option<Lasting>,
    pub disease: String,
    /// The disease has no incubation.
    pub at_once: bool,
    pub fate: Option<Fate>,
    /// A name to put on the sheet.
    pub condition: String,
    /// Added to all checks while the condition lasts, in place of what its name brings.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub checks: Option<i32>,
    /// The same for all saves.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub saves: Option<i32>,
    /// The same for ability scores.
    pub abilities: AbilityChange,
    /// Of two bonuses of one type, only the stronger counts.
    pub bonus_type: Option<BonusType>,
    /// They are lost first, are never healed, and end with the condition.
    pub temporary_hp: Option<Formula>,
    /// Such as "3 days". By default, a success's lasts as the ritual does, and a backlash's has no end.
    pub lasts: Option<Lasting>,
    /// For one outcome of a backlash that falls otherwise than the rest.
    pub hits: Option<Hits>,
    /// For an outcome of a backlash that depends on deceit. The players are never shown it.
    pub secret: bool,
    /// Whom it works on.
    pub only: Option<Box<Only>>,
    /// What it does to anyone else, which has no damage.
    pub otherwise: Option<Box<Consequence>>,
    /// What a passed save leaves, besides any damage.
    pub if_saved: Option<Box<Consequence>>,
    /// Its ability damage and the length of its condition are halved.
    pub halved: bool,
    /// What a ward may stop it as, such as death or poison. A spell's descriptors count too.
    pub nature: Vec<Hazard>,
    /// What it raises or cures comes undone when the ritual's duration is over.
    pub borrowed: bool,
}

/// Dice of damage to each ability.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AbilityDice {
    pub str: Option<Formula>,
    pub dex: Option<Formula>,
    pub con: Option<Formula>,
    pub int: Option<Formula>,
    pub wis: Option<Formula>,
    pub cha: Option<Formula>,
}

impl AbilityDice {
    pub fn get(&self, ability: Ability) -> Option<&Formula> {
        [
            &self.str, &self.dex, &self.con, &self.int, &self.wis, &self.cha,
        ][ability as usize]
            .as_ref()
    }

    pub fn at(&mut self, ability: Ability) -> &mut Option<Formula> {
        match ability {
            Ability::Str => &mut self.str,
            Ability::Dex => &mut self.dex,
            Ability::Con => &mut self.con,
            Ability::Int => &mut self.int,
            Ability::Wis => &mut self.wis,
            Ability::Cha => &mut self.cha,
        }
    }
}

/// How much is healed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Healing {
    All,
    Dice(Formula),
}

impl FromStr for Healing {
    type Err = BadDice;

    fn from_str(text: &str) -> Result<Self, BadDice> {
        if name::same(text, "all") {
            Ok(Self::All)
        } else {
            text.parse().map(Self::Dice)
        }
    }
}

impl fmt::Display for Healing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::All => f.write_str("all"),
            Self::Dice(dice) => dice.fmt(f),
        }
    }
}

text_form!(Healing, "healing");

/// Something that is taken off a sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Removal {
    Disease,
    /// Any disease but a magical one.
    OrdinaryDisease,
    Weariness,
    /// One step of weariness.
    Fatigue,
    AbilityDamage,
    NegativeLevels,
    /// A condition, or one disease, by its name.
    Named(String),
}

impl FromStr for Removal {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match name::key(text).trim_end_matches('s') {
            "disease" => Self::Disease,
            "ordinarydisease" => Self::OrdinaryDisease,
            "wearine" => Self::Weariness,
            "fatigue" => Self::Fatigue,
            "abilitydamage" => Self::AbilityDamage,
            "negativelevel" => Self::NegativeLevels,
            _ => Self::Named(text.trim().to_owned()),
        })
    }
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Disease => "disease",
            Self::OrdinaryDisease => "ordinary-disease",
            Self::Weariness => "weariness",
            Self::Fatigue => "fatigue",
            Self::AbilityDamage => "ability-damage",
            Self::NegativeLevels => "negative-levels",
            Self::Named(name) => name,
        })
    }
}

text_form!(Removal, "removal");

impl Consequence {
    pub fn of_words(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            ..Self::default()
        }
    }

    /// Whether it puts nothing on a sheet.
    pub fn is_only_words(&self) -> bool {
        !self.mends() && !self.afflicts() && self.damage.is_none() && self.otherwise.is_none()
    }

    /// Whether it would be a misfortune for whoever it landed on.
    pub fn is_harmful(&self) -> bool {
        let left = self.leaves();
        let helps = left.on_checks() > 0
            || SaveKind::ALL.iter().any(|kind| left.on_save(*kind) > 0)
            || self.temporary_hp.is_some();
        !helps && (!self.mends() || self.save.is_some())
    }

    /// Its condition, before it has a source or an end.
    pub fn leaves(&self) -> Condition {
        let Self {
            checks,
            saves,
            abilities,
            bonus_type,
            ..
        } = *self;
        Condition {
            checks,
            saves,
            abilities,
            bonus_type,
            ..Condition::named(&self.condition)
        }
    }

    /// Whether it raises, cures or leaves something that could come undone. Wounds and death can't.
    pub fn can_be_undone(&self) -> bool {
        self.tiers().any(|tier| {
            let has_no_end = tier
                .lasts
                .as_ref()
                .is_none_or(|lasts| lasts.length().is_none());
            let drains = tier.weariness.is_some() || tier.negative_levels.is_some();
            Self {
                heal: None,
                ..tier.clone()
            }
            .mends()
                || (!tier.condition.is_empty() && has_no_end)
                || (drains && tier.wears_off.is_none())
        })
    }

    /// Changes it, and then each `otherwise`.
    pub fn change_tiers(&mut self, change: &impl Fn(&mut Self)) {
        change(self);
        if let Some(next) = &mut self.otherwise {
            next.change_tiers(change);
        }
    }

    /// It, and then each `otherwise`.
    pub fn tiers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |tier| tier.otherwise.as_deref())
    }

    /// What must hold between its keys.
    pub fn check(&self) -> Result<(), BadValue> {
        if self.temporary_hp.is_some() && self.condition.is_empty() {
            return Err(BadValue::at(
                "temporary_hp",
                "temporary hit points end with a condition, so give `condition` a name",
            ));
        }
        for (name, inner) in [("otherwise", &self.otherwise), ("if_saved", &self.if_saved)] {
            let Some(inner) = inner else {
                continue;
            };
            if inner.damage.is_some() || inner.damage_if_saved.is_some() {
                return Err(BadValue::at(
                    format!("{name}.damage"),
                    format!("damage is rolled once for everyone, so `{name}` can't have its own"),
                ));
            }
            inner.check().map_err(|bad| bad.under(name))?;
        }
        Ok(())
    }

    /// Whether someone could be in need of it.
    pub fn mends(&self) -> bool {
        self.revives
            || self.heal.is_some()
            || self.restores.is_some()
            || !self.removes.is_empty()
            || self.lifts.is_some()
    }

    /// Whether it leaves something besides damage, which a passed save stops.
    fn afflicts(&self) -> bool {
        self.ability_damage != AbilityDice::default()
            || self.weariness.is_some()
            || self.negative_levels.is_some()
            || !self.disease.is_empty()
            || self.fate.is_some()
            || !self.condition.is_empty()
    }

    /// With its dice and times worked out, as far as the levels allow.
    pub fn at(&self, levels: Levels) -> Self {
        let mut worked = self.clone();
        let AbilityDice {
            str,
            dex,
            con,
            int,
            wis,
            cha,
        } = &mut worked.ability_damage;
        let amounts = [
            &mut worked.restores,
            &mut worked.damage,
            &mut worked.damage_if_saved,
            &mut worked.negative_levels,
            &mut worked.temporary_hp,
        ];
        for formula in amounts
            .into_iter()
            .chain([str, dex, con, int, wis, cha])
            .flatten()
        {
            *formula = formula.at(levels);
        }
        if let Some(Healing::Dice(formula)) = &mut worked.heal {
            *formula = formula.at(levels);
        }
        for time in [
            &mut worked.lasts,
            &mut worked.wears_off,
            &mut worked.dead_at_most,
        ]
        .into_iter()
        .flatten()
        {
            *time = time.at(levels);
        }
        for inner in [&mut worked.otherwise, &mut worked.if_saved]
            .into_iter()
            .flatten()
        {
            **inner = inner.at(levels);
        }
        worked
    }

    /// Its healing dealt as damage, for a backlash that turns a cure around.
    pub fn reversed(&self) -> Self {
        let damage = match &self.heal {
            Some(Healing::Dice(dice)) => Some(dice.clone()),
            _ => "1d6/spell level".parse().ok(),
        };
        let save = Some(Save {
            kind: SaveKind::Will,
            passing: Passing::Half,
        });
        Self {
            damage,
            save,
            ..Self::default()
        }
    }
}
