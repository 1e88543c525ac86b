//! A consequence on its way to some people: a line for each save and each amount, to roll, type or skip.

use std::collections::BTreeMap;

use super::line::{Aspect, LineResult, Recipient, RollLine};
use super::save::Passing;
use super::{Consequence, Healing};
use crate::rules::consequence::impact::ALL_WOUNDS;
use crate::rules::core::dice::{Dice, Purpose, Roller};
use crate::rules::core::formula::{Formula, Levels};
use crate::rules::core::roll::{BadThrow, Roll, Source, Throw};
use crate::rules::core::words::Word;

/// A consequence, whom it reaches, and the answers so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConsequenceRolls {
    /// With its dice worked out.
    pub consequence: Consequence,
    /// What a condition is said to come from, and the spell and the caster level behind that.
    pub source: String,
    pub spell: String,
    pub caster_level: Option<i32>,
    pub save_dc: i32,
    /// How long a condition lasts if the consequence doesn't say.
    pub usual_seconds: Option<i64>,
    pub people: Vec<Recipient>,
    /// Those with no name, such as "12 soldiers". They are told of, and have no lines.
    pub others: Vec<String>,
    pub answers: BTreeMap<RollLine, LineResult>,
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
        let mut lines = self.shared_lines();
        lines.extend((0..self.people.len()).flat_map(|person| self.lines_of(person)));
        lines
    }

    fn shared_lines(&self) -> Vec<RollLine> {
        let mut lines = [Aspect::Damage, Aspect::DamageIfSaved]
            .map(RollLine::for_all)
            .to_vec();
        lines.retain(|line| self.formula(*line).is_some());
        lines
    }

    pub(super) fn lines_of(&self, person: usize) -> Vec<RollLine> {
        let mut lines = Vec::new();
        for &aspect in Aspect::ALL
            .iter()
            .filter(|aspect| self.reaches(person, **aspect))
        {
            let count = if aspect == Aspect::Lift {
                self.people[person].liftable.len()
            } else {
                1
            };
            lines.extend((0..count).map(|nth| RollLine {
                nth,
                ..RollLine::of(person, aspect)
            }));
        }
        lines
    }

    fn reaches(&self, person: usize, aspect: Aspect) -> bool {
        self.is_meant_for(person, aspect) && self.ward_against(person, aspect).is_none()
    }

    pub(super) fn is_meant_for(&self, person: usize, aspect: Aspect) -> bool {
        let (Some(does), who) = (self.tier_of(person), &self.people[person]) else {
            return false;
        };
        if aspect == Aspect::GmRuling {
            return self.doubt_about(person).is_some();
        }
        if self.awaits_ruling(person) {
            return false;
        }
        let is_raised = does.revives && (who.is_dead || who.sheet.is_none());
        let is_saved = self.saved(person);
        let leaves = |it: fn(&Consequence) -> bool| self.left_on(person).is_some_and(it);
        match aspect {
            Aspect::Save => does.save.is_some() && (does.damage.is_some() || does.afflicts()),
            Aspect::Revival => is_raised,
            Aspect::Removal => !does.removes.is_empty(),
            Aspect::Lift => does.lifts.is_some(),
            Aspect::Restores => does.restores.is_some(),
            Aspect::Healing => does.heal.is_some(),
            Aspect::Damage if !is_saved => does.damage.is_some(),
            Aspect::Damage => {
                does.save
                    .is_none_or(|save| save.passing != Passing::Negates)
                    && (does.damage.is_some() || does.damage_if_saved.is_some())
            }
            Aspect::DamageIfSaved => false,
            Aspect::Weariness => leaves(|left| left.weariness.is_some()),
            Aspect::Disease => leaves(|left| !left.disease.is_empty()),
            Aspect::Fate => leaves(|left| left.fate.is_some()),
            // The price of a raising is not paid by the living.
            Aspect::Condition => {
                leaves(|left| !left.condition.is_empty()) && (is_raised || !does.revives)
            }
            _ => self.formula(RollLine::of(person, aspect)).is_some(),
        }
    }

    /// The part of the consequence that a line is about.
    pub fn consequence_of(&self, line: RollLine) -> Option<&Consequence> {
        match (line.person, line.aspect) {
            (None, _) => Some(&self.consequence),
            (
                Some(person),
                Aspect::Save
                | Aspect::Revival
                | Aspect::Removal
                | Aspect::Lift
                | Aspect::Restores
                | Aspect::Healing
                | Aspect::Damage
                | Aspect::GmRuling,
            ) => self.tier_of(person),
            (Some(person), _) => self.left_on(person),
        }
    }

    /// What stays on someone besides damage, which a passed save stops or lessens.
    pub(super) fn left_on(&self, person: usize) -> Option<&Consequence> {
        let does = self.tier_of(person)?;
        if self.saved(person) {
            does.if_saved.as_deref()
        } else {
            Some(does)
        }
    }

    fn formula(&self, line: RollLine) -> Option<&Formula> {
        let does = self.consequence_of(line)?;
        match (line.aspect, &does.heal) {
            (Aspect::Restores, _) => does.restores.as_ref(),
            (Aspect::Healing, Some(Healing::Dice(dice))) => Some(dice),
            (Aspect::Damage, _) => does.damage.as_ref(),
            (Aspect::DamageIfSaved, _) => does.damage_if_saved.as_ref(),
            (Aspect::NegativeLevels, _) => does.negative_levels.as_ref(),
            (Aspect::TemporaryHp, _) => does.temporary_hp.as_ref(),
            (Aspect::Condition, _) => Some(&does.lasts.as_ref()?.length()?.0),
            _ => does.ability_damage.get(line.aspect.ability()?),
        }
    }

    /// The dice of a line that has an amount of its own.
    pub fn dice(&self, line: RollLine) -> Option<Dice> {
        if line.aspect == Aspect::Damage && line.person.is_some() {
            return None;
        }
        self.formula(line)?.dice(Levels {
            caster: Some(1),
            spell: 1,
        })
    }

    pub fn answer(&self, line: RollLine) -> LineResult {
        let unanswered = if line.aspect == Aspect::GmRuling {
            LineResult::Skipped
        } else {
            LineResult::Open
        };
        self.answers.get(&line).copied().unwrap_or(unanswered)
    }

    pub fn save_of(&self, person: usize) -> Option<Roll> {
        match self.answer(RollLine::of(person, Aspect::Save)) {
            LineResult::Save(roll) if !self.awaits_ruling(person) => Some(roll),
            _ => None,
        }
    }

    fn saved(&self, person: usize) -> bool {
        self.save_of(person).is_some_and(|roll| roll.passed)
    }

    /// The bonus and DC of a line that is a save or a caster level check.
    pub fn stakes(&self, line: RollLine) -> Option<(i32, i32)> {
        let (who, does) = (self.people.get(line.person?)?, self.consequence_of(line)?);
        match line.aspect {
            Aspect::Save => Some((who.saves[does.save?.kind as usize], self.save_dc)),
            Aspect::Lift if !does.lifts.as_ref()?.certain => Some((
                does.lifts.as_ref()?.bonus(self.caster_level.unwrap_or(0)),
                who.liftable.get(line.nth)?.dc,
            )),
            _ => None,
        }
    }

    /// What a line comes to, if that is known yet.
    pub fn amount(&self, line: RollLine) -> Option<i32> {
        match (self.answer(line), line.person, line.aspect) {
            (LineResult::Amount(amount, _), ..) => Some(amount.max(0)),
            (LineResult::Skipped, ..) => Some(0),
            (_, Some(person), Aspect::Damage) => self.share_of_damage(person),
            (_, _, Aspect::Healing) if self.consequence_of(line)?.heal == Some(Healing::All) => {
                Some(ALL_WOUNDS)
            }
            _ => self.dice(line)?.as_fixed().map(|amount| amount.max(0)),
        }
    }

    fn share_of_damage(&self, person: usize) -> Option<i32> {
        let shared = |aspect| self.amount(RollLine::for_all(aspect));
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

    /// Whether a line is a d20 or has dice.
    pub fn has_dice(&self, line: RollLine) -> bool {
        self.stakes(line).is_some()
            || self
                .dice(line)
                .is_some_and(|dice| dice.as_fixed().is_none())
    }

    pub fn needs_roll(&self, line: RollLine) -> bool {
        self.has_dice(line) && self.answer(line) == LineResult::Open
    }

    pub fn next_unrolled(&self) -> Option<RollLine> {
        self.slots().into_iter().find(|line| self.needs_roll(*line))
    }

    /// Whether a number can be typed for a line.
    pub fn takes_number(&self, line: RollLine) -> bool {
        matches!(
            line.aspect,
            Aspect::Save | Aspect::Lift | Aspect::Damage | Aspect::Healing
        ) || self.dice(line).is_some()
    }

    /// The answer that a throw gives to a line. Its die depends on the seed and the line alone.
    pub fn throw(&self, line: RollLine, throw: Throw, seed: u64) -> Result<LineResult, BadThrow> {
        let index = line.person.map_or(0, |person| person + 1) * 64 + line.aspect as usize;
        let roller = Roller::new(seed, Purpose::Consequence, index + (line.nth << 24));
        match (line.aspect, self.stakes(line)) {
            (Aspect::Save, Some((bonus, dc))) => {
                return Roll::save(throw, bonus, dc, roller).map(LineResult::Save);
            }
            (_, Some((bonus, dc))) => {
                return Roll::make(throw, bonus, dc, roller).map(LineResult::Save);
            }
            _ => {}
        }
        match (
            self.dice(line).filter(|dice| dice.as_fixed().is_none()),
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
    pub fn skipping(&self, line: RollLine) -> LineResult {
        if self.answer(line) == LineResult::Skipped {
            LineResult::Open
        } else {
            LineResult::Skipped
        }
    }

    /// The lines that leaving someone out skips: the GM's ruling if there is one, and else all but their save.
    fn lines_to_spare(&self, person: usize) -> Vec<RollLine> {
        if self.doubt_about(person).is_some() {
            return vec![RollLine::of(person, Aspect::GmRuling)];
        }
        self.lines_of(person)
            .into_iter()
            .filter(|line| line.aspect != Aspect::Save)
            .collect()
    }

    /// Whether someone is left out.
    pub fn is_spared(&self, person: usize) -> bool {
        let own = self.lines_to_spare(person);
        !own.is_empty()
            && own
                .iter()
                .all(|line| self.answer(*line) == LineResult::Skipped)
    }

    /// Leaves someone out, or takes that back.
    pub fn sparing(&self, person: usize) -> Vec<(RollLine, LineResult)> {
        let result = if self.is_spared(person) {
            LineResult::Open
        } else {
            LineResult::Skipped
        };
        self.lines_to_spare(person)
            .into_iter()
            .map(|line| (line, result))
            .collect()
    }

    /// Rolls all that is left: saves from `throws` while they last, and the rest with the seed's dice. Gives the new answers.
    pub fn roll_rest(
        &mut self,
        seed: u64,
        throws: &mut dyn Iterator<Item = Throw>,
    ) -> Result<Vec<(RollLine, LineResult)>, BadThrow> {
        let mut rolled = Vec::new();
        for person in std::iter::once(None).chain((0..self.people.len()).map(Some)) {
            // A save changes which of someone's lines stand, so they are listed again after each roll.
            let lines = |rolls: &Self| {
                person.map_or_else(|| rolls.shared_lines(), |person| rolls.lines_of(person))
            };
            while let Some(line) = lines(self).into_iter().find(|line| self.needs_roll(*line)) {
                let own = if line.aspect == Aspect::Save {
                    throws.next()
                } else {
                    None
                };
                let answer = self.throw(line, own.unwrap_or(Throw::Dice), seed)?;
                self.answers.insert(line, answer);
                rolled.push((line, answer));
            }
        }
        Ok(rolled)
    }
}
