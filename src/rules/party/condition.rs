//! Named conditions on a sheet, and the course of a disease.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::consequence::disease::Disease;
use crate::rules::consequence::lifting::{LeftBy, Liftable, Lifting};
use crate::rules::core::dice::{Purpose, Roller, seed_of};
use crate::rules::core::limits::{MAX_HP, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::core::time::{DAY, Moment};
use crate::rules::spell::catalogue::Catalogue;
use crate::rules::spell::ladder::Duration;

/// Something that is true of a character for a while: a curse, a spell, or a masterwork drum.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["name"]))]
pub struct Condition {
    #[schemars(length(min = 1))]
    pub name: String,
    /// Where it came from.
    pub from: String,
    /// With none, it stays until it is removed.
    pub ends: Option<Moment>,
    /// Added to all checks.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub checks: i32,
    /// Added to all saves.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub saves: i32,
    /// What is left of the temporary hit points that it gave.
    #[schemars(range(min = 0, max = MAX_HP))]
    pub temporary_hp: i32,
    /// The spell that left it, if its name doesn't say, and that spell's caster level. A dispelling goes by these.
    pub spell: String,
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub caster_level: Option<i32>,
}

impl Condition {
    /// Whether it leaves its bearer unable to act, which goes by its name.
    pub fn stops_action(&self) -> bool {
        const NAMES: [&str; 19] = [
            "asleep",
            "sleeping",
            "sleep",
            "paralyzed",
            "paralysed",
            "held",
            "petrified",
            "turned to stone",
            "stunned",
            "dazed",
            "nauseated",
            "unconscious",
            "cowering",
            "helpless",
            "imprisoned",
            "in stasis",
            "hold person",
            "hold monster",
            "flesh to stone",
        ];
        NAMES.iter().any(|own| name::same(own, &self.name))
    }

    /// Whether they are one condition, whatever has become of its temporary hit points.
    pub fn is_still(&self, other: &Self) -> bool {
        *self
            == Self {
                temporary_hp: self.temporary_hp,
                ..other.clone()
            }
    }

    /// The check that would lift it, if `lifting` reaches it. With nothing known of its caster, they are the lifter's equal.
    pub fn liftable_by(
        &self,
        lifting: &Lifting,
        lifters_level: i32,
        spells: &Catalogue,
    ) -> Option<Liftable> {
        let spell = [&self.spell, &self.name, &self.from]
            .into_iter()
            .find_map(|name| spells.named(name));
        let left_by = match spell {
            Some(spell) => Some(LeftBy {
                school: &spell.school,
                is_instantaneous: spell.duration_rung() == Some(Duration::Instantaneous),
            }),
            None => self.caster_level.map(|_| LeftBy {
                school: "",
                is_instantaneous: false,
            }),
        };
        let caster_level = self
            .caster_level
            .or(spell.map(|spell| (2 * spell.usual_level() - 1).max(1)))
            .unwrap_or(lifters_level);
        lifting
            .reaches(&self.name, left_by)
            .then(|| Liftable::new(&self.name, caster_level))
    }
}

/// Undoes on `conditions` the step from `before` to `after`.
pub fn take_back(conditions: &mut Vec<Condition>, before: &[Condition], after: &[Condition]) {
    if conditions == after {
        return *conditions = before.to_vec();
    }
    let find = |list: &[Condition], own: &Condition| {
        list.iter()
            .find(|other| other.is_still(own))
            .map(|other| other.temporary_hp)
    };
    conditions.retain(|own| find(before, own).is_some() || find(after, own).is_none());
    for own in conditions.iter_mut() {
        if let Some((was, is)) = find(before, own).zip(find(after, own)) {
            own.temporary_hp = (own.temporary_hp + was - is).clamp(0, MAX_HP);
        }
    }
    let lifted: Vec<Condition> = before
        .iter()
        .filter(|own| find(after, own).is_none() && find(conditions, own).is_none())
        .cloned()
        .collect();
    conditions.extend(lifted);
}

/// How far one of a character's diseases has run. A disease with none does nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["disease", "caught"]))]
pub struct Course {
    #[schemars(length(min = 1))]
    pub disease: String,
    pub caught: Moment,
    /// It had no incubation.
    pub at_once: bool,
    /// Days of it since the incubation ended.
    #[schemars(range(min = 0, max = 10_000_000))]
    pub days: i32,
    #[schemars(range(min = 0, max = 10_000_000))]
    pub saves_in_a_row: i32,
}

impl Course {
    pub fn starting(disease: &str, caught: Moment) -> Self {
        Self {
            disease: disease.to_owned(),
            caught,
            ..Self::default()
        }
    }

    /// The dice of one day follow from who fell ill and when, so undoing a rest can't fish for better ones.
    pub fn seed(&self, who: &str, day: i32) -> u64 {
        seed_of(
            format!(
                "{}/{}/{}/{day}",
                name::key(who),
                name::key(&self.disease),
                self.caught
            )
            .as_bytes(),
        )
    }

    pub fn next_day(&self, who: &str, disease: &Disease) -> Moment {
        let incubation =
            disease
                .incubation
                .roll(&mut Roller::new(self.seed(who, -1), Purpose::Disease, 0));
        self.caught.plus(
            (i64::from(if self.at_once { 0 } else { incubation.max(0) }) + i64::from(self.days))
                * DAY,
        )
    }
}
