//! The one function that puts a consequence or a toll on a sheet.

use super::character::Character;
use super::condition::{Condition, Course};
use super::harm::Health;
use crate::rules::consequence::disease::Disease;
use crate::rules::consequence::impact::{Impact, NewCondition, Payment};
use crate::rules::consequence::line::Recipient;
use crate::rules::consequence::only::Vitals;
use crate::rules::consequence::save::SaveKind;
use crate::rules::consequence::{Consequence, Fate, Removal, Weariness};
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::identity::Identified;
use crate::rules::core::limits::{MAX_HP, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::{HOUR, Moment};
use crate::rules::core::words::{Word, only_if};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::numbers::HarmNumbers;

/// What an impact came to, where that depends on the sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Undergone {
    pub revived: bool,
    pub healed: i32,
}

impl Character {
    /// Revival comes first, then removals, then healing, then harm.
    pub fn undergo(&mut self, impact: &Impact, now: Moment, numbers: &HarmNumbers) -> Undergone {
        let revived = impact.revives && self.health(numbers) == Health::Dead;
        if revived {
            self.revive(numbers);
        }
        let mut healed = 0;
        if self.health(numbers) != Health::Dead {
            self.count_dying(numbers);
            for removal in &impact.removes {
                self.remove(removal);
            }
            self.restore_ability(impact.restores);
            if impact.healing > 0 {
                healed = impact.healing.min(self.harm.damage);
                self.heal(impact.healing, numbers);
            }
            if let Some(condition) = &impact.condition {
                self.take_condition(condition, now);
            }
        }
        self.take_harm(impact, now, numbers);
        Undergone { revived, healed }
    }

    pub fn suffer(&mut self, payment: &Payment, now: Moment, numbers: &HarmNumbers) {
        self.undergo(&payment.impact(), now, numbers);
    }

    /// Back with 1 hp a level, and no ability at 0. Temporary negative levels don't outlast death.
    fn revive(&mut self, numbers: &HarmNumbers) {
        (self.harm.fate, self.harm.died) = (None, None);
        let permanent = self.harm.permanent_negative_levels.min(self.level - 1);
        self.remove(&Removal::NegativeLevels);
        (
            self.harm.negative_levels,
            self.harm.permanent_negative_levels,
        ) = (permanent, permanent);
        for &ability in Ability::ALL {
            let most = (self.abilities.get(ability) - 1).max(0);
            let damage = self.harm.ability_damage.at(ability);
            *damage = (*damage).min(most);
            if ability == Ability::Con {
                self.harm.spell_damage = self.harm.spell_damage.min(most - *damage);
            }
            if self.score(ability, numbers) == 0 {
                self.harm.weariness = None;
            }
        }
        self.harm.damage = 0;
        self.harm.damage = self
            .present_hp(numbers)
            .map_or(0, |hp| (hp - self.level).max(0));
    }

    fn remove(&mut self, removal: &Removal) {
        let harm = &mut self.harm;
        match removal {
            Removal::Disease => harm.diseases.clear(),
            Removal::OrdinaryDisease => {
                harm.diseases.retain(|disease| Disease::is_magical(disease))
            }
            Removal::Fatigue if harm.weariness == Some(Weariness::Exhausted) => {
                harm.weariness = Some(Weariness::Fatigued)
            }
            Removal::Weariness | Removal::Fatigue => {
                (harm.weariness, harm.weariness_passes) = (None, None)
            }
            Removal::AbilityDamage => harm.ability_damage = AbilityDamage::default(),
            Removal::NegativeLevels => {
                (
                    harm.negative_levels,
                    harm.permanent_negative_levels,
                    harm.negative_levels_end,
                ) = (0, 0, Vec::new())
            }
            Removal::Named(name) => {
                name::remove(&mut harm.diseases, name);
                self.conditions
                    .retain(|condition| !name::same(&condition.name, name));
            }
        }
        harm.courses
            .retain(|course| name::listed(&harm.diseases, &course.disease));
    }

    fn restore_ability(&mut self, points: i32) {
        let damage = &mut self.harm.ability_damage;
        if let Some(&worst) = Ability::ALL
            .iter()
            .max_by_key(|ability| damage.get(**ability))
        {
            *damage.at(worst) = (damage.get(worst) - points).max(0);
        }
    }

    /// The same condition again takes the place of the old one, and doesn't add to it.
    fn take_condition(&mut self, new: &NewCondition, now: Moment) {
        self.conditions
            .retain(|old| !name::same(&old.name, &new.name));
        let ends = new.seconds.map(|seconds| now.plus(seconds));
        self.conditions.push(Condition {
            name: new.name.clone(),
            from: new.from.clone(),
            ends,
            checks: new.checks,
            saves: new.saves,
            temporary_hp: new.temporary_hp,
            spell: only_if(![&new.name, &new.from].contains(&&new.spell), &new.spell),
            caster_level: new.caster_level,
        });
    }

    fn take_harm(&mut self, impact: &Impact, now: Moment, numbers: &HarmNumbers) {
        self.count_dying(numbers);
        let was_dead = self.health(numbers) == Health::Dead;
        let mut damage = self.soak(impact.damage);
        if let Some((hp, floor)) = self.present_hp(numbers).zip(impact.leaves_hp) {
            damage = damage.min((hp - floor).max(0));
        }
        let harm = &mut self.harm;
        let add =
            |total: &mut i32, more: i32, most: i32| *total = total.saturating_add(more).min(most);
        add(&mut harm.damage, damage, MAX_HP);
        for &ability in Ability::ALL {
            add(
                harm.ability_damage.at(ability),
                impact.ability_damage.get(ability),
                MAX_SMALL,
            );
        }
        add(&mut harm.spell_damage, impact.spell_damage, MAX_SMALL);
        add(
            &mut harm.negative_levels,
            impact.permanent_negative_levels,
            MAX_SMALL,
        );
        add(
            &mut harm.permanent_negative_levels,
            impact.permanent_negative_levels,
            MAX_SMALL,
        );
        let drained = impact.negative_levels.min(MAX_SMALL - harm.negative_levels);
        harm.negative_levels += drained;
        let end = now.plus(
            impact
                .wears_off
                .unwrap_or(i64::from(numbers.negative_level_hours) * HOUR),
        );
        harm.negative_levels_end.extend((0..drained).map(|_| end));
        if let Some(weariness) = impact.weariness {
            harm.tire(weariness, impact.wears_off.map(|seconds| now.plus(seconds)));
        }
        if !impact.disease.is_empty() {
            name::add(&mut harm.diseases, &impact.disease);
            if impact.disease_runs && harm.course_of(&impact.disease).is_none() {
                harm.courses.push(Course {
                    at_once: impact.at_once,
                    ..Course::starting(&impact.disease, now)
                });
            }
        }
        harm.fate = harm.fate.max(impact.fate);
        self.count_dying(numbers);
        let is_destroyed = self
            .present_hp(numbers)
            .zip(impact.kills_at_hp)
            .is_some_and(|(hp, deadly)| hp <= deadly);
        // Written down, or a negative level's ending would raise the dead.
        if is_destroyed || self.health(numbers) == Health::Dead {
            self.harm.fate = Some(Fate::Dead);
            if !was_dead {
                self.harm.died = Some(now);
            }
        }
    }

    /// Takes damage off the temporary hit points, and gives what is left of it.
    fn soak(&mut self, mut damage: i32) -> i32 {
        for condition in &mut self.conditions {
            let soaked = damage.clamp(0, condition.temporary_hp);
            condition.temporary_hp -= soaked;
            damage -= soaked;
        }
        damage
    }

    /// What a spell's limits on its targets are held against.
    pub fn vitals(&self, numbers: &HarmNumbers) -> Vitals {
        Vitals {
            level: self.level,
            hp: self
                .present_hp(numbers)
                .map(|hp| hp.saturating_add(self.temporary_hp())),
            is_weary: self.harm.weariness.is_some(),
            conditions: self
                .conditions
                .iter()
                .map(|condition| condition.name.clone())
                .collect(),
            seconds_dead: None,
        }
    }

    /// As the target of a ritual that is begun `now`.
    pub fn as_target(
        &self,
        ritual: &Ritual,
        caster_level: i32,
        now: Moment,
        context: RulesContext,
    ) -> Recipient {
        let numbers = &context.rules.harm;
        let mut target = self.as_recipient(numbers);
        target.vitals = Some(Vitals {
            seconds_dead: self.seconds_dead(now, numbers),
            ..self.vitals(numbers)
        });
        if let Some(lifting) = ritual.success().and_then(|does| does.lifts.as_ref()) {
            target.liftable = self
                .conditions
                .iter()
                .filter_map(|condition| {
                    condition.liftable_by(lifting, caster_level, context.spells)
                })
                .collect();
        }
        target
    }

    pub fn seconds_dead(&self, now: Moment, numbers: &HarmNumbers) -> Option<i64> {
        if self.health(numbers) == Health::Dead {
            self.harm.died.map(|died| now.since(died))
        } else {
            None
        }
    }

    pub fn as_recipient(&self, numbers: &HarmNumbers) -> Recipient {
        let saves = [SaveKind::Fortitude, SaveKind::Reflex, SaveKind::Will]
            .map(|kind| self.save(kind, numbers));
        Recipient {
            name: self.name.clone(),
            sheet: Some(self.id()),
            is_dead: self.health(numbers) == Health::Dead,
            saves,
            vitals: Some(self.vitals(numbers)),
            liftable: Vec::new(),
        }
    }

    /// How badly they need what a consequence mends. At 0 they don't.
    pub fn need_of(&self, does: &Consequence, numbers: &HarmNumbers) -> i32 {
        if self.health(numbers) == Health::Dead {
            return if does.revives { i32::MAX } else { 0 };
        }
        if does.revives {
            return 0;
        }
        let mut mended = self.clone();
        for removal in does.tiers().flat_map(|tier| &tier.removes) {
            mended.remove(removal);
        }
        if let Some(lifting) = &does.lifts {
            mended
                .conditions
                .retain(|condition| !lifting.reaches(&condition.name, None));
        }
        mended.restore_ability(does.restores.is_some().into());
        let mut need = i32::from(mended != *self);
        if does.heal.is_some() {
            // By the share of their hit points that is gone, so the dying come first.
            let wounds = self.harm.damage;
            let is_dying = self.health(numbers) == Health::Dying;
            need +=
                wounds.min(1) + wounds * 1000 / self.hp.unwrap_or(100) + 1000 * i32::from(is_dying);
        }
        need
    }
}
