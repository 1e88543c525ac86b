//! Diseases as numbers: the SRD's ten, and a GM's own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::save::{Passing, Save, SaveKind};
use super::{AbilityDice, Consequence};
use crate::rules::core::dice::{Dice, Purpose, Roller, seed_of};
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::name;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::{DAY, Moment};

/// How a disease runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Disease {
    #[schemars(length(min = 1))]
    pub name: String,
    /// Of the Fortitude save each day.
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub dc: i32,
    /// Days before the first damage, such as "1d3".
    pub incubation: Dice,
    pub ability_damage: AbilityDice,
    /// Saves in a row that cure it. At 0, only magic does.
    #[serde(default = "two")]
    #[schemars(range(min = 0, max = 100))]
    pub saves_to_cure: i32,
    /// Read out with each day's damage, and left to the GM.
    #[serde(default)]
    pub text: String,
}

fn two() -> i32 {
    2
}

type SrdDisease = (
    &'static str,
    i32,
    &'static str,
    &'static [(Ability, &'static str)],
    i32,
    &'static str,
);

const BLINDS: &str = "At 2 or more, another save or be blind for good.";
const DRAINS: &str = "Another save, or 1 point of it is permanent drain.";

/// Name, DC, incubation, damage, saves to cure, and what is left to the GM.
const SRD: [SrdDisease; 10] = [
    (
        "blinding sickness",
        16,
        "1d3",
        &[(Ability::Str, "1d4")],
        2,
        BLINDS,
    ),
    ("cackle fever", 16, "1", &[(Ability::Wis, "1d6")], 2, ""),
    ("demon fever", 18, "1", &[(Ability::Con, "1d6")], 2, DRAINS),
    ("devil chills", 14, "1d4", &[(Ability::Str, "1d4")], 3, ""),
    (
        "filth fever",
        12,
        "1d3",
        &[(Ability::Dex, "1d3"), (Ability::Con, "1d3")],
        2,
        "",
    ),
    ("mindfire", 12, "1", &[(Ability::Int, "1d4")], 2, ""),
    ("mummy rot", 20, "1", &[(Ability::Con, "1d6")], 0, ""),
    ("red ache", 15, "1d3", &[(Ability::Str, "1d6")], 2, ""),
    ("shakes", 13, "1", &[(Ability::Dex, "1d8")], 2, ""),
    ("slimy doom", 14, "1", &[(Ability::Con, "1d4")], 2, DRAINS),
];

impl Disease {
    pub fn usual_names() -> Vec<String> {
        SRD.iter().map(|listed| listed.0.to_owned()).collect()
    }

    /// Whether it is a curse as much as a sickness, which raising the dead leaves as it is.
    pub fn is_magical(name: &str) -> bool {
        ["mummy rot", "lycanthropy", "ghoul fever"]
            .iter()
            .any(|own| name::fold(name).contains(own))
    }

    /// The GM's own of that name, or else the SRD's.
    pub fn named(wanted: &str, own: &[Self]) -> Option<Self> {
        if let Some(own) = own.iter().find(|own| name::same(&own.name, wanted)) {
            return Some(own.clone());
        }
        let bare = name::fold(wanted);
        let (name, dc, incubation, damage, saves_to_cure, text) = *SRD
            .iter()
            .find(|listed| name::same(listed.0, bare.trim_start_matches("the ")))?;
        let mut ability_damage = AbilityDice::default();
        for (ability, dice) in damage {
            *ability_damage.at(*ability) = dice.parse().ok();
        }
        Some(Self {
            name: name.into(),
            dc,
            incubation: incubation.parse().ok()?,
            ability_damage,
            saves_to_cure,
            text: text.into(),
        })
    }

    /// One day of it. The first has no save.
    pub fn day(&self, is_first: bool) -> Consequence {
        let save = Save {
            kind: SaveKind::Fortitude,
            passing: Passing::Negates,
        };
        Consequence {
            ability_damage: self.ability_damage.clone(),
            save: if is_first { None } else { Some(save) },
            ..Consequence::of_words(&self.text)
        }
    }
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
