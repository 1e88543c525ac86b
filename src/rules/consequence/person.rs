//! What a consequence comes to for one person: whether it works on them, and what their sheet takes.

use super::Consequence;
use super::condition::Condition;
use super::impact::{Impact, Onset};
use super::line::{Aspect, LineResult, RollLine};
use super::meaning::{self, Hazard, Meaning};
use super::only::Vitals;
use super::rolls::ConsequenceRolls;
use crate::rules::core::limits::MAX_HP;
use crate::rules::core::name;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::{DAY, MAX_DAY, span};
use crate::rules::core::words::{Word, capital, only_if};

impl ConsequenceRolls {
    /// The consequence, or the `otherwise` of it, that is meant for someone. `None` if it does nothing to them.
    pub(super) fn tier_of(&self, person: usize) -> Option<&Consequence> {
        let who = self.people.get(person)?;
        let fits = |tier: &&Consequence| {
            tier.only
                .as_ref()
                .is_none_or(|only| only.holds_for(who.vitals.as_ref()) != Some(false))
        };
        let does = self.consequence.tiers().find(fits)?;
        let is_alive = who.sheet.is_some() && !who.is_dead;
        if (who.is_dead && !does.revives) || (is_alive && does.dead_at_most.is_some()) {
            None
        } else {
            Some(does)
        }
    }

    /// Why the workbench can't tell that it works on someone, and so leaves that to the GM.
    pub fn doubt_about(&self, person: usize) -> Option<String> {
        let (does, who) = (self.tier_of(person)?, &self.people[person]);
        if let Some(too_long) = does.dead_too_long(
            &who.name,
            who.vitals.as_ref().and_then(|vitals| vitals.seconds_dead),
        ) {
            return Some(too_long);
        }
        let only = does.only.as_ref()?;
        // With an `otherwise` it does something to anyone, and the first is the plainest case.
        let is_unknown = only.holds_for(who.vitals.as_ref()).is_none() && does.otherwise.is_none();
        let doubt = if is_unknown {
            only.sentences()
        } else {
            only.for_the_gm(who.vitals.as_ref())
        };
        Some(doubt).filter(|doubt| !doubt.is_empty())
    }

    /// The ward that keeps one line of it off someone.
    pub(super) fn ward_against(&self, person: usize, aspect: Aspect) -> Option<&str> {
        let wards = &self.people.get(person)?.vitals.as_ref()?.wards;
        let does = self.tier_of(person)?;
        let left = &self.left_on(person).unwrap_or(does).condition;
        let mut hazards = vec![Some(Hazard::Anything), Hazard::parse(&does.damage_type)];
        hazards.extend(self.consequence.nature.iter().copied().map(Some));
        hazards.push(self.caster_level.map(|_| Hazard::Magic));
        hazards.push(match aspect {
            Aspect::Revival
            | Aspect::Removal
            | Aspect::Lift
            | Aspect::Restores
            | Aspect::Healing
            | Aspect::GmRuling => return None,
            Aspect::NegativeLevels => Some(Hazard::NegativeEnergy),
            Aspect::Disease => Some(Hazard::Disease),
            // Damage stands apart from a poison or a fear that rides on it.
            Aspect::Save | Aspect::Damage if does.damage.is_some() => None,
            _ => meaning::of(left).hazard,
        });
        let stops = |ward: &&String| {
            let row = meaning::of(ward);
            row.wards.iter().any(|own| hazards.contains(&Some(*own)))
                || (aspect == Aspect::Condition && meaning::is_among(left, row.keeps_off))
        };
        wards.iter().find(stops).map(String::as_str)
    }

    /// "Death Ward stops it."
    fn warded(&self, person: usize) -> Option<String> {
        let meant = Aspect::ALL
            .iter()
            .filter(|aspect| self.is_meant_for(person, **aspect));
        let ward = meant
            .filter_map(|aspect| self.ward_against(person, *aspect))
            .next()?;
        let is_whole = self
            .lines_of(person)
            .iter()
            .all(|line| matches!(line.aspect, Aspect::Save | Aspect::GmRuling));
        let by = match meaning::of(ward) {
            Meaning { noun: "", .. } => ward.to_owned(),
            row => capital(row.noun),
        };
        Some(format!("{by} stops {}it.", only_if(!is_whole, "part of ")))
    }

    pub(super) fn awaits_ruling(&self, person: usize) -> bool {
        self.answer(RollLine::of(person, Aspect::GmRuling)) == LineResult::Skipped
            && self.doubt_about(person).is_some()
    }

    /// Why nothing lands on someone, where the spell's own text says so.
    pub fn why_not(&self, person: usize) -> Option<String> {
        match self.tier_of(person) {
            None if self.people.get(person)?.is_dead => None,
            None if self.consequence.revives => Some("It works only on the dead.".to_owned()),
            None => Some(self.consequence.tiers().last()?.only.as_ref()?.sentences()),
            Some(_) if self.awaits_ruling(person) => self.doubt_about(person),
            Some(_) => self.warded(person),
        }
    }

    /// How long one person's condition lasts. `None` has no end.
    pub fn condition_seconds(&self, line: RollLine) -> Option<i64> {
        let does = self.consequence_of(line)?;
        let Some(lasts) = &does.lasts else {
            return self.usual_seconds;
        };
        let units = self.amount(line)?;
        Some(
            lasts.length()?.1.seconds()
                * i64::from(if does.halved {
                    (units / 2).max(1)
                } else {
                    units
                }),
        )
    }

    /// What one person takes, from the lines that are rolled and not skipped.
    pub fn impact(&self, person: usize) -> Impact {
        let mut impact = Impact::default();
        if self.consequence.borrowed {
            let loan = Condition {
                from: self.source.clone(),
                ..Condition::default()
            };
            impact.loan = self.usual_seconds.map(|seconds| (loan, seconds));
        }
        for line in self.lines_of(person) {
            if let Some(does) = self.consequence_of(line)
                && !self.needs_roll(line)
                && self.answer(line) != LineResult::Skipped
            {
                self.add_line(&mut impact, person, line, does);
            }
        }
        impact
    }

    /// As [`Self::impact`], with no more healed or cured than they had.
    pub fn felt(&self, person: usize) -> Impact {
        let mut impact = self.impact(person);
        let vitals = self.people.get(person).and_then(|who| who.vitals.as_ref());
        if let Some(Vitals {
            harm: Some(harm),
            conditions,
            ..
        }) = vitals
            && !impact.revives
        {
            impact.healing = impact.healing.min(harm.damage);
            let worst = Ability::ALL
                .iter()
                .map(|own| harm.ability_damage.get(*own))
                .max();
            impact.restores = impact.restores.min(worst.unwrap_or(0));
            impact.removes.retain(|removal| {
                let mut mended = harm.clone();
                mended.remove(removal);
                mended != *harm || conditions.iter().any(|own| removal.ends(own))
            });
        }
        impact
    }

    fn add_line(&self, impact: &mut Impact, person: usize, line: RollLine, does: &Consequence) {
        let (who, amount) = (&self.people[person], self.amount(line).unwrap_or(0));
        let wears_off = does
            .wears_off
            .as_ref()
            .map(|own| own.fixed_seconds().unwrap_or(MAX_DAY * DAY));
        let harm = &mut impact.harm;
        match line.aspect {
            Aspect::Revival => impact.revives = true,
            Aspect::Removal => impact.removes.clone_from(&does.removes),
            Aspect::Lift if !matches!(self.answer(line), LineResult::Save(check) if !check.passed) => {
                impact.lifts.push(who.liftable[line.nth].clone())
            }
            Aspect::Restores => impact.restores = amount,
            Aspect::Healing => impact.healing = amount,
            Aspect::Damage => {
                let above_the_floor = who
                    .vitals
                    .as_ref()
                    .and_then(|vitals| Some((vitals.hp? - does.leaves_hp?).max(0)));
                harm.damage = amount.min(above_the_floor.unwrap_or(amount));
                impact.leaves_hp = does
                    .leaves_hp
                    .or(name::same(&does.damage_type, "nonlethal").then_some(0));
                impact.kills_at_hp = does.kills_at_hp;
            }
            Aspect::Weariness => (harm.weariness, impact.wears_off) = (does.weariness, wears_off),
            Aspect::NegativeLevels => {
                (harm.negative_levels, impact.wears_off) = (amount, wears_off)
            }
            Aspect::Disease => {
                harm.diseases.push(does.disease.clone());
                impact.onset = if does.at_once {
                    Onset::AtOnce
                } else {
                    Onset::AfterIncubation
                };
            }
            Aspect::Fate => harm.fate = does.fate,
            Aspect::Condition => {
                let condition = Condition {
                    from: self.source.clone(),
                    spell: self.spell.clone(),
                    caster_level: self.caster_level,
                    ..does.leaves()
                };
                impact.condition = Some((condition, self.condition_seconds(line)));
            }
            Aspect::TemporaryHp => {
                if let Some((condition, _)) = &mut impact.condition {
                    condition.temporary_hp = amount.min(MAX_HP);
                }
            }
            _ => {
                if let Some(ability) = line.aspect.ability() {
                    *harm.ability_damage.at(ability) =
                        if does.halved { amount / 2 } else { amount };
                }
            }
        }
    }
}

impl Consequence {
    /// Says so if someone has been dead for longer than it can undo. Its times must be worked out.
    pub fn dead_too_long(&self, name: &str, seconds_dead: Option<i64>) -> Option<String> {
        let (dead, most) = (seconds_dead?, self.dead_at_most.as_ref()?.fixed_seconds()?);
        let shown = if dead >= most + DAY {
            dead - dead % DAY
        } else {
            dead
        };
        (dead > most).then(|| {
            format!(
                "{name} has been dead for {}, and it reaches back only {}.",
                span(shown),
                span(most)
            )
        })
    }
}
