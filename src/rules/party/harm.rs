//! Harm that stays on a character, and its healing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::condition::Course;
use crate::rules::consequence::{Fate, Weariness};
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::limits::{MAX_HP, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::{DAY, HOUR, Moment};
use crate::rules::core::words::Word;
use crate::rules::house::numbers::HarmNumbers;

/// All that is wrong with a character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Harm {
    #[schemars(range(min = 0, max = MAX_HP))]
    pub damage: i32,
    pub ability_damage: AbilityDamage,
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub spell_damage: i32,
    pub weariness: Option<Weariness>,
    /// For weariness from a spell, which wears off with no rest.
    pub weariness_passes: Option<PassingWeariness>,
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub negative_levels: i32,
    /// How many of the negative levels no rest ends.
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub permanent_negative_levels: i32,
    /// When each negative level from a toll ends. The others last until a day's rest.
    pub negative_levels_end: Vec<Moment>,
    pub diseases: Vec<String>,
    /// How far each dated disease has run.
    pub courses: Vec<Course>,
    pub fate: Option<Fate>,
    /// When they died, if that is known. Some raisings reach back only so far.
    pub died: Option<Moment>,
}

/// When a spell's weariness wears off, and how tired they are underneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PassingWeariness {
    pub ends: Moment,
    pub then: Option<Weariness>,
}

words! {
    /// From best to worst. Helpless is an ability at 0.
    Health { Fit = "fit", Disabled = "disabled", Helpless = "helpless", Dying = "dying", Dead = "dead" }
}

impl Health {
    pub fn can_take_part(self) -> bool {
        self <= Self::Disabled
    }
}

/// How long everyone rests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rest {
    Night,
    DaysInBed(i32),
}

impl Rest {
    pub fn seconds(self, numbers: &HarmNumbers) -> i64 {
        match self {
            Self::Night => i64::from(numbers.night_hours) * HOUR,
            Self::DaysInBed(days) => i64::from(days) * DAY,
        }
    }
}

impl Harm {
    pub fn course_of(&self, disease: &str) -> Option<&Course> {
        self.courses
            .iter()
            .find(|course| name::same(&course.disease, disease))
    }

    /// Fatigued twice is exhausted. With `ends`, this part of it wears off then.
    pub(super) fn tire(&mut self, more: Weariness, ends: Option<Moment>) {
        let added = |old: Option<Weariness>| {
            Some(if old.is_some() {
                Weariness::Exhausted
            } else {
                more
            })
        };
        match (ends, &mut self.weariness_passes) {
            (Some(ends), Some(passing)) => passing.ends = passing.ends.max(ends),
            (Some(ends), None) => {
                self.weariness_passes = Some(PassingWeariness {
                    ends,
                    then: self.weariness,
                })
            }
            (None, Some(passing)) => passing.then = added(passing.then),
            (None, None) => {}
        }
        self.weariness = added(self.weariness);
    }

    /// Ends the weariness and the negative levels whose time is up.
    pub fn lapse(&mut self, now: Moment) {
        if let Some(passing) = self.weariness_passes.take_if(|passing| passing.ends <= now) {
            self.weariness = self.weariness.min(passing.then);
        }
        let timed = self.negative_levels_end.len();
        self.negative_levels_end.retain(|end| *end > now);
        self.negative_levels =
            (self.negative_levels - (timed - self.negative_levels_end.len()) as i32).max(0);
        self.negative_levels_end
            .truncate(self.negative_levels as usize);
        self.permanent_negative_levels = self.permanent_negative_levels.min(self.negative_levels);
        self.courses
            .retain(|course| name::listed(&self.diseases, &course.disease));
    }

    /// Takes away what was gained between `before` and `after`, leaving whatever has happened since.
    pub fn take_back(&mut self, before: &Self, after: &Self) {
        let undo = |now: &mut i32, before: i32, after: i32, most| {
            *now = (*now - after + before).clamp(0, most)
        };
        undo(&mut self.damage, before.damage, after.damage, MAX_HP);
        undo(
            &mut self.spell_damage,
            before.spell_damage,
            after.spell_damage,
            MAX_SMALL,
        );
        undo(
            &mut self.permanent_negative_levels,
            before.permanent_negative_levels,
            after.permanent_negative_levels,
            MAX_SMALL,
        );
        // Negative levels that have ended since are gone already, and must not be taken from later ones.
        let gained = after
            .negative_levels_end
            .iter()
            .filter(|end| !before.negative_levels_end.contains(end));
        let ended = gained
            .filter(|end| !self.negative_levels_end.contains(end))
            .count() as i32;
        undo(
            &mut self.negative_levels,
            before.negative_levels,
            after.negative_levels - ended,
            MAX_SMALL,
        );
        for &ability in Ability::ALL {
            let (before, after) = (
                before.ability_damage.get(ability),
                after.ability_damage.get(ability),
            );
            undo(self.ability_damage.at(ability), before, after, MAX_SMALL);
        }
        if self.weariness == after.weariness {
            (self.weariness, self.weariness_passes) = (before.weariness, before.weariness_passes);
        }
        if self.fate == after.fate {
            (self.fate, self.died) = (before.fate, before.died);
        }
        revert(&mut self.diseases, &before.diseases, &after.diseases);
        revert(&mut self.courses, &before.courses, &after.courses);
        revert(
            &mut self.negative_levels_end,
            &before.negative_levels_end,
            &after.negative_levels_end,
        );
    }
}

/// Undoes on `list` the step from `before` to `after`.
pub fn revert<T: Clone + PartialEq>(list: &mut Vec<T>, before: &[T], after: &[T]) {
    if list == after {
        *list = before.to_vec();
        return;
    }
    list.retain(|item| before.contains(item) || !after.contains(item));
    let removed: Vec<T> = before
        .iter()
        .filter(|i| !after.contains(i) && !list.contains(i))
        .cloned()
        .collect();
    list.extend(removed);
}
