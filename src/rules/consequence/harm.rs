//! Harm in plain numbers: what a sheet carries, and what a toll or a consequence adds to it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Removal;
use super::disease::{Course, Disease};
use crate::rules::consequence::{Fate, Weariness};
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::limits::{MAX_HP, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::Moment;
use crate::rules::core::words::{Word, count, listing, only_if};

/// All that is wrong with a character, or that is about to be.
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
    /// They are dying, and have stopped losing hit points.
    pub stable: bool,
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

impl Harm {
    pub fn course_of(&self, disease: &str) -> Option<&Course> {
        self.courses
            .iter()
            .find(|course| name::same(&course.disease, disease))
    }

    /// Takes on more. Its weariness lasts until a rest unless it `tires_until`, and its negative levels last `drains_until`.
    pub fn add(&mut self, more: &Self, tires_until: Option<Moment>, drains_until: Moment) {
        let add =
            |total: &mut i32, more: i32, most: i32| *total = total.saturating_add(more).min(most);
        add(&mut self.damage, more.damage, MAX_HP);
        for &ability in Ability::ALL {
            add(
                self.ability_damage.at(ability),
                more.ability_damage.get(ability),
                MAX_SMALL,
            );
        }
        add(&mut self.spell_damage, more.spell_damage, MAX_SMALL);
        let passing = more.negative_levels.min(MAX_SMALL - self.negative_levels)
            - more.permanent_negative_levels;
        self.negative_levels_end
            .extend((0..passing).map(|_| drains_until));
        add(&mut self.negative_levels, more.negative_levels, MAX_SMALL);
        add(
            &mut self.permanent_negative_levels,
            more.permanent_negative_levels,
            MAX_SMALL,
        );
        if let Some(weariness) = more.weariness {
            self.tire(weariness, tires_until);
        }
        for disease in &more.diseases {
            name::add(&mut self.diseases, disease);
        }
        self.fate = self.fate.max(more.fate);
        self.stable &= more.damage == 0 && more.fate.is_none();
    }

    /// The part of this that `other` lacks.
    pub fn beyond(&self, other: &Self) -> Self {
        let more = |own: i32, others: i32| (own - others).max(0);
        let mut beyond = Self {
            damage: more(self.damage, other.damage),
            spell_damage: more(self.spell_damage, other.spell_damage),
            weariness: self.weariness.filter(|own| Some(*own) > other.weariness),
            negative_levels: more(self.negative_levels, other.negative_levels),
            permanent_negative_levels: more(
                self.permanent_negative_levels,
                other.permanent_negative_levels,
            ),
            diseases: self.diseases.clone(),
            fate: self.fate.filter(|own| Some(*own) > other.fate),
            ..Self::default()
        };
        beyond
            .diseases
            .retain(|own| !name::listed(&other.diseases, own));
        for &ability in Ability::ALL {
            *beyond.ability_damage.at(ability) = more(
                self.ability_damage.get(ability),
                other.ability_damage.get(ability),
            );
        }
        beyond
    }

    pub fn remove(&mut self, removal: &Removal) {
        match removal {
            Removal::Disease => self.diseases.clear(),
            Removal::OrdinaryDisease => self.diseases.retain(|own| Disease::is_magical(own)),
            Removal::Fatigue if self.weariness == Some(Weariness::Exhausted) => {
                self.weariness = Some(Weariness::Fatigued)
            }
            Removal::Weariness | Removal::Fatigue => {
                (self.weariness, self.weariness_passes) = (None, None)
            }
            Removal::AbilityDamage => self.ability_damage = AbilityDamage::default(),
            Removal::NegativeLevels => {
                (self.negative_levels, self.permanent_negative_levels) = (0, 0);
                self.negative_levels_end.clear();
            }
            Removal::Named(name) => name::remove(&mut self.diseases, name),
        }
        self.courses
            .retain(|course| name::listed(&self.diseases, &course.disease));
    }

    /// "7 fire damage" and "2 Con damage": each kind of damage that there is.
    pub fn damage_words(&self, damage_type: &str) -> Vec<String> {
        let abilities = Ability::ALL
            .iter()
            .map(|own| (self.ability_damage.get(*own), own.label()));
        let kinds = [(self.damage, damage_type)]
            .into_iter()
            .chain(abilities)
            .chain([(self.spell_damage, "spell")]);
        let words =
            |(points, kind): (i32, &str)| listing([&points.to_string(), kind, "damage"], " ");
        kinds.filter(|kind| kind.0 > 0).map(words).collect()
    }

    /// "2 negative levels (1 permanent)".
    pub fn drain_words(&self) -> String {
        match (self.negative_levels, self.permanent_negative_levels) {
            (0, _) => String::new(),
            (all, 0) => count(all, "negative level"),
            (all, permanent) if all == permanent => count(all, "permanent negative level"),
            (all, permanent) => format!("{} ({permanent} permanent)", count(all, "negative level")),
        }
    }

    /// "7 damage, fatigued, filth fever". It is empty where there is no harm.
    pub fn words(&self) -> String {
        let mut parts = self.damage_words("");
        parts.extend(self.weariness.map(|weariness| weariness.to_string()));
        parts.push(self.drain_words());
        parts.extend_from_slice(&self.diseases);
        parts.extend(self.fate.map(|fate| match self.died {
            Some(died) => format!("{fate} since {}", died.in_a_sentence()),
            None => fate.to_string(),
        }));
        parts.push(only_if(self.stable, "stable"));
        listing(parts, ", ")
    }

    /// Fatigued twice is exhausted. With `ends`, this part of it wears off then.
    fn tire(&mut self, more: Weariness, ends: Option<Moment>) {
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
        if self.stable == after.stable {
            self.stable = before.stable;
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
