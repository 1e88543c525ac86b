//! A consequence on its way to some people: a line for each save and each amount, to roll, type or skip.

use super::impact::{Impact, NewCondition};
use super::save::Passing;
use super::{Consequence, Healing};
use crate::rules::consequence::impact::ALL_WOUNDS;
use crate::rules::core::dice::{Dice, Purpose, Roller};
use crate::rules::core::formula::{Formula, Levels};
use crate::rules::core::identity::Identity;
use crate::rules::core::name;
use crate::rules::core::roll::{BadThrow, Roll, Source, Throw};
use crate::rules::core::skill::Ability;
use crate::rules::core::words::Word;

/// Someone whom a consequence reaches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipient {
    pub name: String,
    /// Whose sheet it goes on, if they have one.
    pub sheet: Option<Identity>,
    pub is_dead: bool,
    /// Fortitude, Reflex and Will.
    pub saves: [i32; 3],
}

words! {
    /// What one line of a consequence is about.
    Aspect {
        Save = "save",
        Revival = "revival",
        Removal = "removal",
        Restores = "restores",
        Healing = "healing",
        Damage = "damage",
        DamageIfSaved = "damage-if-saved",
        Str = "str",
        Dex = "dex",
        Con = "con",
        Int = "int",
        Wis = "wis",
        Cha = "cha",
        Weariness = "weariness",
        NegativeLevels = "negative-levels",
        Disease = "disease",
        Fate = "fate",
        Condition = "condition",
    }
}

impl Aspect {
    const ABILITIES: [Self; 6] = [
        Self::Str,
        Self::Dex,
        Self::Con,
        Self::Int,
        Self::Wis,
        Self::Cha,
    ];

    pub fn ability(self) -> Option<Ability> {
        Self::ABILITIES
            .iter()
            .position(|own| *own == self)
            .map(|at| Ability::ALL[at])
    }
}

/// One line of a consequence. Damage is rolled once for all, in a line that is nobody's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RollLine {
    pub person: Option<usize>,
    pub aspect: Aspect,
}

/// What was said of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineResult {
    Amount(i32, Source),
    Save(Roll),
    Skipped,
    /// A skip was taken back.
    Open,
}

/// A consequence, whom it reaches, and the answers so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConsequenceRolls {
    /// With its dice worked out.
    pub consequence: Consequence,
    /// What a condition is said to come from.
    pub source: String,
    pub save_dc: i32,
    /// How long a condition lasts if the consequence doesn't say.
    pub usual_seconds: Option<i64>,
    pub people: Vec<Recipient>,
    /// Those with no name, such as "12 soldiers". They are told of, and have no lines.
    pub others: Vec<String>,
    /// A later answer to a line replaces an earlier one.
    pub answers: Vec<(RollLine, LineResult)>,
}

impl ConsequenceRolls {
    /// Plain damage to one person, with nothing left to roll.
    pub fn of_damage(damage: i32, to: Recipient) -> Self {
        Self {
            consequence: Consequence {
                damage: Some(Dice::fixed(damage).into()),
                ..Consequence::default()
            },
            people: vec![to],
            ..Self::default()
        }
    }

    /// The lines that stand, in the order in which they are rolled and land.
    pub fn slots(&self) -> Vec<RollLine> {
        let mut slots = Vec::new();
        for aspect in [Aspect::Damage, Aspect::DamageIfSaved] {
            if self.formula(aspect).is_some() {
                slots.push(RollLine {
                    person: None,
                    aspect,
                });
            }
        }
        for person in 0..self.people.len() {
            let aspects = Aspect::ALL
                .iter()
                .filter(|aspect| self.reaches(person, **aspect));
            slots.extend(aspects.map(|&aspect| RollLine {
                person: Some(person),
                aspect,
            }));
        }
        slots
    }

    fn reaches(&self, person: usize, aspect: Aspect) -> bool {
        let (does, who) = (&self.consequence, &self.people[person]);
        let is_raised = does.revives && (who.is_dead || who.sheet.is_none());
        if who.is_dead && !is_raised {
            return false;
        }
        let unsaved = !self.saved(person);
        let is_negated = !unsaved
            && does
                .save
                .is_some_and(|save| save.passing == Passing::Negates);
        match aspect {
            Aspect::Save => does.save.is_some() && (does.damage.is_some() || does.afflicts()),
            Aspect::Revival => is_raised,
            Aspect::Removal => !does.removes.is_empty(),
            Aspect::Restores => does.restores.is_some(),
            Aspect::Healing => does.heal.is_some(),
            Aspect::Damage if unsaved => does.damage.is_some(),
            Aspect::Damage => {
                !is_negated && (does.damage.is_some() || does.damage_if_saved.is_some())
            }
            Aspect::DamageIfSaved => false,
            Aspect::Weariness => unsaved && does.weariness.is_some(),
            Aspect::Disease => unsaved && !does.disease.is_empty(),
            Aspect::Fate => unsaved && does.fate.is_some(),
            // The price of a raising is not paid by the living.
            Aspect::Condition => {
                unsaved && !does.condition.is_empty() && (is_raised || !does.revives)
            }
            _ => unsaved && self.formula(aspect).is_some(),
        }
    }

    fn formula(&self, aspect: Aspect) -> Option<&Formula> {
        let does = &self.consequence;
        match (aspect, &does.heal) {
            (Aspect::Restores, _) => does.restores.as_ref(),
            (Aspect::Healing, Some(Healing::Dice(dice))) => Some(dice),
            (Aspect::Damage, _) => does.damage.as_ref(),
            (Aspect::DamageIfSaved, _) => does.damage_if_saved.as_ref(),
            (Aspect::NegativeLevels, _) => does.negative_levels.as_ref(),
            (Aspect::Condition, _) => Some(&does.lasts.as_ref()?.length()?.0),
            _ => does.ability_damage.get(aspect.ability()?),
        }
    }

    /// The dice of a line that has an amount of its own.
    pub fn dice(&self, slot: RollLine) -> Option<Dice> {
        if slot.aspect == Aspect::Damage && slot.person.is_some() {
            return None;
        }
        self.formula(slot.aspect)?.dice(Levels {
            caster: Some(1),
            spell: 1,
        })
    }

    pub fn answer(&self, slot: RollLine) -> LineResult {
        self.answers
            .iter()
            .rfind(|(own, _)| *own == slot)
            .map_or(LineResult::Open, |(_, answer)| *answer)
    }

    pub fn save_of(&self, person: usize) -> Option<Roll> {
        match self.answer(RollLine {
            person: Some(person),
            aspect: Aspect::Save,
        }) {
            LineResult::Save(roll) => Some(roll),
            _ => None,
        }
    }

    fn saved(&self, person: usize) -> bool {
        self.save_of(person).is_some_and(|roll| roll.passed)
    }

    /// The bonus and DC of a line that is a save.
    pub fn stakes(&self, slot: RollLine) -> Option<(i32, i32)> {
        if slot.aspect != Aspect::Save {
            return None;
        }
        let who = self.people.get(slot.person?)?;
        Some((
            who.saves[self.consequence.save?.kind as usize],
            self.save_dc,
        ))
    }

    /// What a line comes to, if that is known yet.
    pub fn amount(&self, slot: RollLine) -> Option<i32> {
        match (self.answer(slot), slot.person, slot.aspect) {
            (LineResult::Amount(amount, _), ..) => Some(amount.max(0)),
            (LineResult::Skipped, ..) => Some(0),
            (_, Some(person), Aspect::Damage) => self.share_of_damage(person),
            (_, _, Aspect::Healing) if self.consequence.heal == Some(Healing::All) => {
                Some(ALL_WOUNDS)
            }
            _ => self.dice(slot)?.as_fixed().map(|amount| amount.max(0)),
        }
    }

    fn share_of_damage(&self, person: usize) -> Option<i32> {
        let shared = |aspect| {
            self.amount(RollLine {
                person: None,
                aspect,
            })
        };
        match self.consequence.save {
            Some(_) if self.saved(person) && self.consequence.damage_if_saved.is_some() => {
                shared(Aspect::DamageIfSaved)
            }
            Some(save) if self.saved(person) && save.passing == Passing::Half => {
                shared(Aspect::Damage).map(|damage| damage / 2)
            }
            _ => shared(Aspect::Damage),
        }
    }

    pub fn needs_roll(&self, slot: RollLine) -> bool {
        self.has_dice(slot) && self.answer(slot) == LineResult::Open
    }

    pub fn next_unrolled(&self) -> Option<RollLine> {
        self.slots().into_iter().find(|slot| self.needs_roll(*slot))
    }

    /// Whether a number can be typed for a line.
    pub fn takes_number(&self, slot: RollLine) -> bool {
        matches!(slot.aspect, Aspect::Save | Aspect::Damage | Aspect::Healing)
            || self.dice(slot).is_some()
    }

    /// The answer that a throw gives to a line. Its die depends on the seed and the line alone.
    pub fn throw(&self, slot: RollLine, throw: Throw, seed: u64) -> Result<LineResult, BadThrow> {
        let index = slot.person.map_or(0, |person| person + 1) * 64 + slot.aspect as usize;
        let roller = Roller::new(seed, Purpose::Consequence, index);
        if let Some((bonus, dc)) = self.stakes(slot) {
            return Roll::save(throw, bonus, dc, roller).map(LineResult::Save);
        }
        match (
            self.dice(slot).filter(|dice| dice.as_fixed().is_none()),
            throw,
        ) {
            (Some(dice), _) => throw
                .sum(&dice, roller)
                .map(|(amount, source)| LineResult::Amount(amount, source)),
            (None, Throw::Face(amount) | Throw::Total(amount)) => {
                Ok(LineResult::Amount(amount, Source::Typed))
            }
            (None, _) => Ok(LineResult::Open),
        }
    }

    /// Skips a line, or takes its skip back.
    pub fn skipping(&self, slot: RollLine) -> LineResult {
        if self.answer(slot) == LineResult::Skipped {
            LineResult::Open
        } else {
            LineResult::Skipped
        }
    }

    /// Whether every line of one person's is skipped.
    pub fn is_spared(&self, person: usize) -> bool {
        let own = self.lines_of(person);
        !own.is_empty()
            && own
                .iter()
                .all(|line| self.answer(*line) == LineResult::Skipped)
    }

    /// Skips all of one person's lines but their save, or takes that back.
    pub fn sparing(&self, person: usize) -> Vec<(RollLine, LineResult)> {
        let result = if self.is_spared(person) {
            LineResult::Open
        } else {
            LineResult::Skipped
        };
        self.lines_of(person)
            .into_iter()
            .map(|line| (line, result))
            .collect()
    }

    fn lines_of(&self, person: usize) -> Vec<RollLine> {
        let aspects = Aspect::ALL
            .iter()
            .filter(|aspect| **aspect != Aspect::Save && self.reaches(person, **aspect));
        aspects
            .map(|&aspect| RollLine {
                person: Some(person),
                aspect,
            })
            .collect()
    }

    /// Whether a line is a save or has dice.
    pub fn has_dice(&self, line: RollLine) -> bool {
        line.aspect == Aspect::Save
            || self
                .dice(line)
                .is_some_and(|dice| dice.as_fixed().is_none())
    }

    /// Rolls all that is left: saves from `throws` while they last, and the rest with the seed's dice.
    pub fn roll_rest(
        &mut self,
        seed: u64,
        throws: &mut dyn Iterator<Item = Throw>,
    ) -> Result<(), BadThrow> {
        while let Some(slot) = self.next_unrolled() {
            let own = if slot.aspect == Aspect::Save {
                throws.next()
            } else {
                None
            };
            let answer = self.throw(slot, own.unwrap_or(Throw::Dice), seed)?;
            self.answers.push((slot, answer));
        }
        Ok(())
    }

    /// How long one person's condition lasts. `None` has no end.
    pub fn condition_seconds(&self, slot: RollLine) -> Option<i64> {
        let Some(lasts) = &self.consequence.lasts else {
            return self.usual_seconds;
        };
        Some(lasts.length()?.1.seconds() * i64::from(self.amount(slot)?))
    }

    /// What one person takes, from the lines that are rolled and not skipped.
    pub fn impact(&self, person: usize) -> Impact {
        let does = &self.consequence;
        let mut impact = Impact {
            is_nonlethal: name::same(&does.damage_type, "nonlethal"),
            disease_runs: true,
            ..Impact::default()
        };
        for &aspect in Aspect::ALL {
            let slot = RollLine {
                person: Some(person),
                aspect,
            };
            if !self.reaches(person, aspect)
                || self.needs_roll(slot)
                || self.answer(slot) == LineResult::Skipped
            {
                continue;
            }
            let amount = self.amount(slot).unwrap_or(0);
            match aspect {
                Aspect::Revival => impact.revives = true,
                Aspect::Removal => impact.removes.clone_from(&does.removes),
                Aspect::Restores => impact.restores = amount,
                Aspect::Healing => impact.healing = amount,
                Aspect::Damage => impact.damage = amount,
                Aspect::Weariness => impact.weariness = does.weariness,
                Aspect::NegativeLevels => impact.negative_levels = amount,
                Aspect::Disease => impact.disease.clone_from(&does.disease),
                Aspect::Fate => impact.fate = does.fate,
                Aspect::Condition => {
                    let (name, from) = (does.condition.clone(), self.source.clone());
                    let seconds = self.condition_seconds(slot);
                    impact.condition = Some(NewCondition {
                        name,
                        from,
                        checks: does.checks,
                        seconds,
                    });
                }
                _ => {
                    if let Some(ability) = aspect.ability() {
                        *impact.ability_damage.at(ability) = amount;
                    }
                }
            }
        }
        impact
    }
}
