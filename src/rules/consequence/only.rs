//! Whom a consequence works on, and what it needs to know of them to tell.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::harm::Harm;
use super::meaning;
use crate::rules::core::limits::{MAX_HP, MAX_SMALL};
use crate::rules::core::words::{join, listing, only_if, sentence};

/// What must be true of someone for a consequence to work on them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Only {
    /// Their hit points at the time.
    #[schemars(range(min = -MAX_HP, max = MAX_HP))]
    pub hp_at_most: Option<i32>,
    #[schemars(range(min = -MAX_HP, max = MAX_HP))]
    pub hp_at_least: Option<i32>,
    /// Their level, which stands for Hit Dice.
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub level_at_most: Option<i32>,
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub level_at_least: Option<i32>,
    /// A condition that they must have.
    pub has: String,
    /// They are neither fatigued nor exhausted.
    pub not_weary: bool,
    /// They are willing or helpless, which the GM is asked unless their sheet shows it.
    pub helpless: bool,
    /// A sentence about something that no sheet knows. Nothing lands until the GM says that it holds.
    pub gm: String,
}

/// What a sheet said of someone when a casting began.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vitals {
    pub level: i32,
    /// With any temporary hit points.
    pub hp: Option<i32>,
    pub is_weary: bool,
    pub conditions: Vec<String>,
    /// How long they had been dead, where that is known.
    pub seconds_dead: Option<i64>,
    pub is_helpless: bool,
    /// Those of their conditions that ward them.
    pub wards: Vec<String>,
    /// What there was to mend, where that is known.
    pub harm: Option<Harm>,
}

impl Only {
    /// Whether the parts that a sheet can answer hold. `None` where it takes a number that isn't known.
    pub fn holds_for(&self, vitals: Option<&Vitals>) -> Option<bool> {
        let asks_hp = self.hp_at_most.is_some() || self.hp_at_least.is_some();
        let Some(vitals) = vitals else {
            return if asks_hp || self.level_at_most.is_some() || self.level_at_least.is_some() {
                None
            } else {
                Some(true)
            };
        };
        let is_within = |number: i32, least: Option<i32>, most: Option<i32>| {
            (least.unwrap_or(i32::MIN)..=most.unwrap_or(i32::MAX)).contains(&number)
        };
        let has_it = self.has.is_empty() || meaning::is_among(&self.has, &vitals.conditions);
        if !has_it
            || (self.not_weary && vitals.is_weary)
            || !is_within(vitals.level, self.level_at_least, self.level_at_most)
        {
            return Some(false);
        }
        if asks_hp {
            vitals
                .hp
                .map(|hp| is_within(hp, self.hp_at_least, self.hp_at_most))
        } else {
            Some(true)
        }
    }

    /// What only the GM can say of someone.
    pub fn for_the_gm(&self, vitals: Option<&Vitals>) -> String {
        let is_in_doubt = self.helpless && !vitals.is_some_and(|own| own.is_helpless);
        let helpless = only_if(is_in_doubt, "The target must be willing or helpless.");
        listing([sentence(&self.gm), helpless], " ")
    }

    /// "It works only on someone who has at most 100 hit points.", and then the sentence for the GM.
    pub fn sentences(&self) -> String {
        let mut needs = Vec::new();
        match self.hp_at_most {
            Some(-1) => needs.push("is dying".to_owned()),
            Some(hp) => needs.push(format!("has at most {hp} hit points")),
            None => {}
        }
        match self.hp_at_least {
            Some(0) => needs.push("is conscious".to_owned()),
            Some(hp) => needs.push(format!("has at least {hp} hit points")),
            None => {}
        }
        needs.extend(
            self.level_at_least
                .map(|level| format!("has at least {level} Hit Dice")),
        );
        needs.extend(
            self.level_at_most
                .map(|level| format!("has at most {level} Hit Dice")),
        );
        if !self.has.is_empty() {
            needs.push(format!("is {}", self.has.to_lowercase()));
        }
        if self.not_weary {
            needs.push("is not fatigued already".to_owned());
        }
        listing(
            [
                only_if(
                    !needs.is_empty(),
                    format!("It works only on someone who {}.", join(needs)),
                ),
                self.for_the_gm(None),
            ],
            " ",
        )
    }
}
