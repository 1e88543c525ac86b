//! What a consequence comes to for one person: whether it works on them, and what their sheet takes.

use super::impact::{Impact, NewCondition};
use super::line::{Aspect, LineResult, RollLine};
use super::rolls::ConsequenceRolls;
use super::{Consequence, Removal};
use crate::rules::core::formula::Lasting;
use crate::rules::core::limits::MAX_HP;
use crate::rules::core::name;
use crate::rules::core::time::{DAY, span};
use crate::rules::core::words::sentence;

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
        (is_unknown || !only.gm.is_empty()).then(|| {
            if is_unknown {
                only.sentences()
            } else {
                sentence(&only.gm)
            }
        })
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
            Some(_) => None,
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
        let mut impact = Impact {
            disease_runs: true,
            ..Impact::default()
        };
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

    fn add_line(&self, impact: &mut Impact, person: usize, line: RollLine, does: &Consequence) {
        let (who, amount) = (&self.people[person], self.amount(line).unwrap_or(0));
        let wears_off = does.wears_off.as_ref().and_then(Lasting::fixed_seconds);
        match line.aspect {
            Aspect::Revival => impact.revives = true,
            Aspect::Removal => impact.removes.clone_from(&does.removes),
            Aspect::Lift if matches!(self.answer(line), LineResult::Save(check) if check.passed) => {
                impact
                    .removes
                    .push(Removal::Named(who.liftable[line.nth].condition.clone()))
            }
            Aspect::Restores => impact.restores = amount,
            Aspect::Healing => impact.healing = amount,
            Aspect::Damage => {
                let above_the_floor = who
                    .vitals
                    .as_ref()
                    .and_then(|vitals| Some((vitals.hp? - does.leaves_hp?).max(0)));
                impact.damage = amount.min(above_the_floor.unwrap_or(amount));
                impact.leaves_hp = does
                    .leaves_hp
                    .or(name::same(&does.damage_type, "nonlethal").then_some(0));
                impact.kills_at_hp = does.kills_at_hp;
            }
            Aspect::Weariness => (impact.weariness, impact.wears_off) = (does.weariness, wears_off),
            Aspect::NegativeLevels => {
                (impact.negative_levels, impact.wears_off) = (amount, wears_off)
            }
            Aspect::Disease => {
                (impact.disease, impact.at_once) = (does.disease.clone(), does.at_once)
            }
            Aspect::Fate => impact.fate = does.fate,
            Aspect::Condition => {
                impact.condition = Some(NewCondition {
                    name: does.condition.clone(),
                    from: self.source.clone(),
                    checks: does.checks,
                    saves: does.saves,
                    temporary_hp: 0,
                    spell: self.spell.clone(),
                    caster_level: self.caster_level,
                    seconds: self.condition_seconds(line),
                })
            }
            Aspect::TemporaryHp => {
                if let Some(condition) = &mut impact.condition {
                    condition.temporary_hp = amount.min(MAX_HP);
                }
            }
            _ => {
                if let Some(ability) = line.aspect.ability() {
                    *impact.ability_damage.at(ability) =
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
