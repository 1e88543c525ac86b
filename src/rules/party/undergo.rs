//! The one function that puts a consequence or a toll on a sheet.

use super::character::Character;
use super::health::Health;
use crate::rules::consequence::condition::{Condition, Returns};
use crate::rules::consequence::disease::Course;
use crate::rules::consequence::harm::Harm;
use crate::rules::consequence::impact::{Impact, Onset};
use crate::rules::consequence::lifting::{LeftBy, Liftable, Lifting};
use crate::rules::consequence::line::Recipient;
use crate::rules::consequence::meaning::{self, Hindrance, Meaning};
use crate::rules::consequence::only::Vitals;
use crate::rules::consequence::save::SaveKind;
use crate::rules::consequence::{Consequence, Fate, Removal};
use crate::rules::core::identity::Identified;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::{HOUR, Moment};
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::spell::catalogue::Catalogue;
use crate::rules::spell::ladder::Duration;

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
        let before = impact.loan.is_some().then(|| self.clone());
        if revived {
            self.revive(numbers);
        }
        let mut healed = 0;
        if self.health(numbers) != Health::Dead {
            self.count_dying(numbers);
            impact
                .removes
                .iter()
                .for_each(|removal| self.remove(removal));
            impact.lifts.iter().for_each(|lifted| self.lift(lifted));
            self.restore_ability(impact.restores);
            if let Some((before, (loan, seconds))) = before.zip(impact.loan.clone()) {
                self.borrow(
                    Condition {
                        ends: Some(now.plus(seconds)),
                        ..loan
                    },
                    before,
                    revived,
                );
            }
            if impact.healing > 0 {
                healed = impact.healing.min(self.harm.damage);
                self.heal(impact.healing, numbers);
            }
            if let Some((condition, seconds)) = impact.condition.clone() {
                let ends = seconds.map(|seconds| now.plus(seconds));
                self.conditions.push(Condition { ends, ..condition });
            }
        }
        self.take_harm(impact, now, numbers);
        Undergone { revived, healed }
    }

    /// Notes what has been taken off since `before`, to come back when the loan ends.
    fn borrow(&mut self, mut loan: Condition, before: Self, revived: bool) {
        let harm = Harm {
            damage: 0,
            fate: revived.then_some(Fate::Dead),
            ..before.harm.beyond(&self.harm)
        };
        let mut conditions = before.conditions;
        conditions.retain(|own| own.returns.is_none() && !self.conditions.contains(own));
        let returns = Returns { harm, conditions };
        if returns != Returns::default() {
            loan.name = if revived {
                meaning::BORROWED_LIFE
            } else {
                meaning::BORROWED_CURE
            }
            .into();
            loan.returns = Some(Box::new(returns));
            self.conditions.push(loan);
        }
    }

    /// When the next thing that they have borrowed comes undone.
    pub fn loan_due(&self) -> Option<Moment> {
        self.conditions
            .iter()
            .filter(|own| own.returns.is_some())
            .filter_map(|own| own.ends)
            .min()
    }

    /// Undoes each borrowed raising or cure whose time is up.
    pub fn repay(&mut self, now: Moment, numbers: &HarmNumbers) {
        let is_due =
            |own: &mut Condition| own.returns.is_some() && own.ends.is_some_and(|ends| ends <= now);
        for loan in self.conditions.extract_if(.., is_due).collect::<Vec<_>>() {
            let Returns { harm, conditions } = *loan.returns.unwrap_or_default();
            self.conditions.extend(conditions);
            self.take_harm(
                &Impact {
                    onset: Onset::AtOnce,
                    ..harm.into()
                },
                now,
                numbers,
            );
        }
        self.lapse(now);
    }

    /// Back with 1 hp a level, and no ability at 0. Temporary negative levels don't outlast death.
    fn revive(&mut self, numbers: &HarmNumbers) {
        (self.harm.fate, self.harm.died, self.harm.stable) = (None, None, false);
        // A life that was borrowed and lost is owed no longer.
        self.conditions.retain(|own| {
            own.returns
                .as_ref()
                .is_none_or(|returns| returns.harm.fate.is_none())
        });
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
        self.harm.remove(removal);
        self.conditions.retain(|own| !removal.ends(&own.name));
    }

    fn lift(&mut self, lifted: &Liftable) {
        let namesakes = self
            .conditions
            .iter()
            .enumerate()
            .filter(|(_, own)| own.name == lifted.condition);
        if let Some((at, _)) = namesakes.min_by_key(|(_, own)| own.ends != lifted.ends) {
            self.conditions.remove(at);
        }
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

    fn take_harm(&mut self, impact: &Impact, now: Moment, numbers: &HarmNumbers) {
        self.count_dying(numbers);
        let was_dead = self.health(numbers) == Health::Dead;
        let mut damage = self.soak(impact.harm.damage);
        if let Some((hp, floor)) = self.present_hp(numbers).zip(impact.leaves_hp) {
            damage = damage.min((hp - floor).max(0));
        }
        let tires_until = impact.wears_off.map(|seconds| now.plus(seconds));
        let drains_until =
            tires_until.unwrap_or(now.plus(i64::from(numbers.negative_level_hours) * HOUR));
        self.harm.add(
            &Harm {
                damage,
                ..impact.harm.clone()
            },
            tires_until,
            drains_until,
        );
        for disease in &impact.harm.diseases {
            if impact.onset != Onset::Never && self.harm.course_of(disease).is_none() {
                let at_once = impact.onset == Onset::AtOnce;
                self.harm.courses.push(Course {
                    at_once,
                    ..Course::starting(disease, now)
                });
            }
        }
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
        let mut soaked = self.sources_of_temporary_hp();
        for points in soaked.values_mut() {
            *points = damage.clamp(0, *points);
            damage -= *points;
        }
        for own in self
            .conditions
            .iter_mut()
            .filter(|own| own.temporary_hp > 0)
        {
            own.temporary_hp = (own.temporary_hp - soaked[&meaning::key(&own.name)]).max(0);
        }
        damage
    }

    /// What a spell's limits on its targets are held against.
    pub fn vitals(&self, numbers: &HarmNumbers) -> Vitals {
        let names = |wanted: fn(&Meaning) -> bool| -> Vec<String> {
            let conditions = self.conditions.iter().filter(|own| wanted(own.meaning()));
            conditions.map(|own| own.name.clone()).collect()
        };
        let mut sheet = self.clone();
        sheet.count_dying(numbers);
        Vitals {
            level: self.level,
            hp: self
                .present_hp(numbers)
                .map(|hp| hp.saturating_add(self.temporary_hp())),
            is_weary: self.weariness().is_some(),
            conditions: names(|_| true),
            seconds_dead: None,
            is_helpless: !self.health(numbers).can_take_part()
                || !names(|row| row.hindrance == Hindrance::Helpless).is_empty(),
            wards: names(|row| !row.wards.is_empty() || !row.keeps_off.is_empty()),
            harm: Some(sheet.harm),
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
                .filter_map(|condition| liftable(condition, lifting, caster_level, context.spells))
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

/// The check that would lift a condition, if `lifting` reaches it. With nothing known of its caster, they are the lifter's equal.
fn liftable(
    condition: &Condition,
    lifting: &Lifting,
    lifters_level: i32,
    spells: &Catalogue,
) -> Option<Liftable> {
    let names = [&condition.spell, &condition.name, &condition.from].map(String::as_str);
    let spell = names.into_iter().find_map(|name| spells.named(name));
    let left_by = match spell {
        Some(spell) => Some(LeftBy {
            school: &spell.school,
            is_instantaneous: spell.duration_rung() == Some(Duration::Instantaneous),
        }),
        None => condition.caster_level.map(|_| LeftBy {
            school: "",
            is_instantaneous: false,
        }),
    };
    let least = spell.map(|spell| (2 * spell.usual_level() - 1).max(1));
    (condition.returns.is_none() && lifting.reaches(&condition.name, left_by)).then(|| Liftable {
        condition: condition.name.clone(),
        ends: condition.ends,
        dc: 11 + condition.caster_level.or(least).unwrap_or(lifters_level),
    })
}
