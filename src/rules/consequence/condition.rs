//! The conditions on a sheet, and how they stack.

use crate::rules::consequence::meaning::{self, Meaning};
use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::harm::Harm;
use super::meaning::BonusType;
use super::save::SaveKind;
use crate::rules::core::abilities::AbilityChange;
use crate::rules::core::limits::{MAX_HP, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::Moment;
use crate::rules::core::words::{Word, listing, only_if};

/// Something that is true of a character for a while: a curse, a spell, or a masterwork drum.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["name"]))]
pub struct Condition {
    /// A name that the game knows, such as Shaken, brings its own numbers.
    #[schemars(length(min = 1))]
    pub name: String,
    /// Where it came from.
    pub from: String,
    /// With none, it stays until it is removed.
    pub ends: Option<Moment>,
    /// Added to all checks, in place of what the name brings.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub checks: Option<i32>,
    /// Added to all saves, in place of what the name brings.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub saves: Option<i32>,
    /// Added to ability scores, in place of what the name brings.
    pub abilities: AbilityChange,
    /// Of two bonuses of one type, only the stronger counts.
    pub bonus_type: Option<BonusType>,
    /// What is left of the temporary hit points that it gave.
    #[schemars(range(min = 0, max = MAX_HP))]
    pub temporary_hp: i32,
    /// The spell that left it, and that spell's caster level. A dispelling goes by these.
    pub spell: String,
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub caster_level: Option<i32>,
    /// The players don't know of it.
    pub hidden: Option<bool>,
    /// For a borrowed life or cure: what comes back when it ends.
    pub returns: Option<Box<Returns>>,
}

/// What a borrowed raising or cure took off a sheet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Returns {
    pub harm: Harm,
    pub conditions: Vec<Condition>,
}

impl Condition {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.hidden == Some(true)
    }

    pub fn meaning(&self) -> &'static Meaning {
        meaning::of(&self.name)
    }

    pub fn on_checks(&self) -> i32 {
        self.checks.unwrap_or_else(|| self.meaning().checks)
    }

    pub fn on_save(&self, kind: SaveKind) -> i32 {
        self.saves
            .unwrap_or_else(|| self.meaning().saves[kind as usize])
    }

    /// 0 where the three saves differ.
    pub fn on_all_saves(&self) -> i32 {
        let first = self.on_save(SaveKind::Fortitude);
        if SaveKind::ALL
            .iter()
            .all(|kind| self.on_save(*kind) == first)
        {
            first
        } else {
            0
        }
    }

    pub fn on_ability(&self, ability: Ability) -> i32 {
        if self.abilities != AbilityChange::default() {
            return self.abilities.get(ability);
        }
        let own = self.meaning().abilities.iter().find(|own| own.0 == ability);
        own.map_or(0, |own| own.1)
    }

    /// Whether they are one condition, whatever has become of its numbers.
    pub fn is_still(&self, other: &Self) -> bool {
        (&self.name, &self.from, self.ends) == (&other.name, &other.from, other.ends)
    }

    /// "-2 on checks and saves", or "+4 Int".
    pub fn numbers(&self) -> String {
        let checks = self.on_checks();
        let mut parts: Vec<(i32, String)> = vec![(checks, "on checks".into())];
        match self.on_all_saves() {
            0 => parts.extend(
                SaveKind::ALL
                    .iter()
                    .map(|kind| (self.on_save(*kind), format!("on {} saves", kind.label()))),
            ),
            saves if saves == checks => parts[0].1 += " and saves",
            saves => parts.push((saves, "on saves".into())),
        }
        parts.extend(
            Ability::ALL
                .iter()
                .map(|own| (self.on_ability(*own), own.label().into())),
        );
        parts.retain(|part| part.0 != 0);
        listing(
            parts.iter().map(|(by, what)| format!("{by:+} {what}")),
            ", ",
        )
    }
}

/// The conditions that count toward one number, each with what it adds. Of one spell, one condition or one
/// type of bonus only the strongest counts, and the three fears are one penalty.
pub fn counting(
    conditions: &[Condition],
    amount: impl Fn(&Condition) -> i32,
) -> Vec<(&Condition, i32)> {
    let amounts = conditions.iter().map(|own| (own, amount(own)));
    let mut counted: Vec<_> = amounts.filter(|own| own.1 != 0).collect();
    if counted.len() > 1 {
        counted.sort_by_key(|own| -own.1.abs());
        let mut seen = HashSet::new();
        counted.retain(|(own, amount)| {
            let (row, is_bonus) = (own.meaning(), *amount > 0);
            let kind = match own.bonus_type.or(row.bonus_type) {
                Some(kind) if is_bonus => format!("type {kind}"),
                _ => only_if(row.fear > 0, "any fear"),
            };
            let keys = [meaning::key(&own.name), name::key(&own.spell), kind];
            let keys: HashSet<_> = keys
                .into_iter()
                .filter(|key| !key.is_empty())
                .map(|key| (key, is_bonus))
                .collect();
            let counts = seen.is_disjoint(&keys);
            seen.extend(keys);
            counts
        });
    }
    counted
}

pub fn total(conditions: &[Condition], amount: impl Fn(&Condition) -> i32) -> i32 {
    if conditions.is_empty() {
        return 0;
    }
    let counted = counting(conditions, amount);
    counted.iter().fold(0, |sum, own| sum.saturating_add(own.1))
}

/// Undoes on `conditions` the step from `before` to `after`.
pub fn take_back(conditions: &mut Vec<Condition>, before: &[Condition], after: &[Condition]) {
    if conditions == after {
        return *conditions = before.to_vec();
    }
    let mut lifted = before.to_vec();
    for then in after {
        let was = lifted
            .iter()
            .position(|own| own.is_still(then))
            .map(|at| lifted.remove(at));
        match (was, conditions.iter().rposition(|own| own.is_still(then))) {
            (Some(was), Some(at)) => {
                let left = &mut conditions[at].temporary_hp;
                *left = (*left + was.temporary_hp - then.temporary_hp).clamp(0, MAX_HP);
            }
            (None, Some(at)) => drop(conditions.remove(at)),
            (_, None) => {}
        }
    }
    lifted.retain(|own| !conditions.contains(own));
    conditions.extend(lifted);
}
