//! How harm leaves a character's hit points and health, and how rest heals it.

use crate::rules::consequence::condition::Condition;
use crate::rules::core::time::{DAY, HOUR, Moment};
use std::collections::BTreeMap;

use super::character::Character;
use crate::rules::consequence::Fate;
use crate::rules::consequence::meaning::{self, Hindrance};
use crate::rules::core::limits::{MAX_DAYS_IN_BED, MAX_HP};
use crate::rules::core::skill::Ability;
use crate::rules::core::words::Word;
use crate::rules::house::numbers::HarmNumbers;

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

impl Character {
    /// One of the crowd, for warnings.
    pub fn commoner(numbers: &HarmNumbers) -> Self {
        let mut commoner = Self {
            hp: Some(numbers.crowd_hp),
            ..Self::default()
        };
        *commoner.abilities.at(Ability::Con) = numbers.crowd_con;
        commoner
    }

    /// Their hit points with no wounds, which follow their Con and their negative levels.
    pub fn most_hp(&self, numbers: &HarmNumbers) -> Option<i32> {
        let full = self.hp?;
        // Lost Con alone never takes them below 1 a level.
        let by_con = (full - self.level * self.modifier_lost(Ability::Con, numbers))
            .max(full.min(self.level));
        Some(by_con - self.harm.negative_levels * numbers.negative_level_hp)
    }

    fn counted_hp(&self, numbers: &HarmNumbers) -> Option<i32> {
        Some(self.most_hp(numbers)? - self.harm.damage)
    }

    /// Whether they have anything that time could change.
    pub fn may_mend(&self) -> bool {
        self.harm != Default::default() || !self.conditions.is_empty()
    }

    pub fn lapse(&mut self, now: Moment) {
        self.harm.lapse(now);
        // What was borrowed never comes undone unseen: `repay` does that.
        self.conditions
            .retain(|own| own.returns.is_some() || own.ends.is_none_or(|ends| ends > now));
    }

    pub fn present_hp(&self, numbers: &HarmNumbers) -> Option<i32> {
        let dying = self.harm.fate == Some(Fate::Dying);
        self.counted_hp(numbers)
            .map(|hp| if dying { hp.min(-1) } else { hp })
    }

    pub fn health(&self, numbers: &HarmNumbers) -> Health {
        let hp = self.present_hp(numbers).unwrap_or(1);
        if self.harm.fate == Some(Fate::Dead)
            || hp <= numbers.dead_at_hp
            || self.score(Ability::Con, numbers) == 0
            || self.harm.negative_levels >= self.level
        {
            Health::Dead
        } else if hp < 0 || self.harm.fate == Some(Fate::Dying) {
            Health::Dying
        } else if Ability::ALL
            .iter()
            .any(|ability| self.score(*ability, numbers) == 0)
        {
            Health::Helpless
        } else if hp == 0 {
            Health::Disabled
        } else {
            Health::Fit
        }
    }

    /// What keeps them from taking part in a casting: "dying", or "petrified".
    pub fn unfit_because(&self, numbers: &HarmNumbers) -> Option<String> {
        let health = self.health(numbers);
        if !health.can_take_part() {
            return Some(health.to_string());
        }
        let stops = |own: &&Condition| {
            own.meaning().hindrance > Hindrance::None || own.meaning().fear >= meaning::PANIC
        };
        let Some(condition) = self.conditions.iter().find(stops) else {
            let fear: i32 = self.conditions.iter().map(|own| own.meaning().fear).sum();
            return (fear >= meaning::PANIC).then(|| "panicked".into());
        };
        let until = condition
            .ends
            .map(|ends| format!(" until {}", ends.in_a_sentence()));
        Some(condition.meaning().names[0].to_lowercase() + &until.unwrap_or_default())
    }

    pub fn can_take_part(&self, numbers: &HarmNumbers) -> bool {
        self.unfit_because(numbers).is_none()
    }

    pub fn temporary_hp(&self) -> i32 {
        self.sources_of_temporary_hp()
            .into_values()
            .fold(0, i32::saturating_add)
    }

    /// They add up, except that of two from one condition only the greater counts.
    pub(super) fn sources_of_temporary_hp(&self) -> BTreeMap<String, i32> {
        let mut sources = BTreeMap::new();
        for own in self.conditions.iter().filter(|own| own.temporary_hp > 0) {
            let most = sources.entry(meaning::key(&own.name)).or_default();
            *most = own.temporary_hp.max(*most);
        }
        sources
    }

    /// Turns "dying" into the damage that it stands for, so that healing starts from -1.
    pub(super) fn count_dying(&mut self, numbers: &HarmNumbers) {
        if let (Some(counted), Some(present)) = (self.counted_hp(numbers), self.present_hp(numbers))
        {
            self.harm.damage = (self.harm.damage + counted - present).min(MAX_HP);
        }
    }

    pub fn heal(&mut self, hp: i32, numbers: &HarmNumbers) {
        self.count_dying(numbers);
        self.harm.damage = (self.harm.damage - hp).max(0);
        if self.harm.fate == Some(Fate::Dying) && self.counted_hp(numbers).is_none_or(|hp| hp >= 0)
        {
            self.harm.fate = None;
        }
        self.harm.stable &= self.health(numbers) == Health::Dying;
    }

    pub fn rest(&mut self, rest: Rest, numbers: &HarmNumbers) {
        if self.health(numbers) == Health::Dead {
            return;
        }
        self.count_dying(numbers);
        let nights = match rest {
            Rest::Night => 1,
            Rest::DaysInBed(days) => {
                self.harm.negative_levels = self.harm.negative_levels_end.len() as i32
                    + self.harm.permanent_negative_levels;
                days.clamp(0, MAX_DAYS_IN_BED) * numbers.bed_rest_nights
            }
        };
        for &ability in Ability::ALL {
            let damage = self.harm.ability_damage.at(ability);
            *damage = (*damage - nights * numbers.ability_per_night).max(0);
        }
        self.harm.spell_damage = 0;
        // A spell's weariness lasts as long as the spell does.
        match &mut self.harm.weariness_passes {
            Some(passing) => passing.then = None,
            None => self.harm.weariness = None,
        }
        self.conditions
            .retain(|own| own.ends.is_some() || own.meaning().weariness.is_none());
        // The hit points that came back with Con count before "dying" is weighed again.
        let was_dying = self.harm.fate.take();
        self.heal(
            nights
                .saturating_mul(self.level * numbers.hp_per_level)
                .min(MAX_HP),
            numbers,
        );
        if self.counted_hp(numbers).is_some_and(|hp| hp < 0) {
            self.harm.fate = was_dying;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::consequence::Weariness;
    use crate::rules::consequence::harm::Harm;
    use crate::rules::core::time::DAY;

    fn bram() -> Character {
        let mut bram = Character {
            level: 5,
            hp: Some(38),
            ..Character::default()
        };
        *bram.abilities.at(Ability::Con) = 14;
        bram.set_skill("Use Rope", Some(10));
        bram
    }

    #[test]
    fn harm_lowers_hit_points_and_skills_until_it_heals() {
        let (numbers, now) = (HarmNumbers::default(), Moment::default());
        let mut bram = bram();
        let toll = Harm {
            damage: 7,
            ability_damage: crate::rules::core::abilities::AbilityDamage {
                con: 1,
                ..Default::default()
            },
            negative_levels: 1,
            weariness: Some(Weariness::Fatigued),
            ..Harm::default()
        };
        bram.undergo(&toll.clone().into(), now, &numbers);
        assert_eq!(bram.present_hp(&numbers), Some(38 - 7 - 5 - 5));
        assert_eq!(bram.bonus("use rope", &numbers).value, 10 - 1 - 1);
        bram.undergo(
            &Harm {
                weariness: toll.weariness,
                ..Harm::default()
            }
            .into(),
            now,
            &numbers,
        );
        assert_eq!(bram.harm.weariness, Some(Weariness::Exhausted));
        bram.rest(Rest::Night, &numbers);
        assert_eq!(bram.present_hp(&numbers), Some(38 - 2 - 5));
        bram.harm.lapse(now.plus(DAY));
        assert_eq!(bram.harm.negative_levels, 0);
    }

    #[test]
    fn the_dying_heal_from_minus_one_and_the_dead_stay_dead() {
        let (numbers, now) = (HarmNumbers::default(), Moment::default());
        let mut bram = bram();
        bram.undergo(
            &Harm {
                fate: Some(Fate::Dying),
                ..Harm::default()
            }
            .into(),
            now,
            &numbers,
        );
        assert_eq!(
            (bram.present_hp(&numbers), bram.health(&numbers)),
            (Some(-1), Health::Dying)
        );
        bram.rest(Rest::Night, &numbers);
        assert_eq!(
            (bram.present_hp(&numbers), bram.health(&numbers)),
            (Some(4), Health::Fit)
        );
        bram.undergo(
            &Harm {
                negative_levels: 5,
                ..Harm::default()
            }
            .into(),
            now,
            &numbers,
        );
        bram.harm.lapse(now.plus(DAY));
        bram.rest(Rest::DaysInBed(9), &numbers);
        assert_eq!(bram.health(&numbers), Health::Dead);
    }
}
