//! Reads a character from whatever a player pastes. Each value is right, or says that it is not sure.
//!
//! `tokens` cuts the text up, with the words in `terms`. `scan` gathers clues, `owners` says whose they are, and `verdict` weighs them.

mod classes;
pub mod clue;
mod figures;
mod lists;
mod names;
mod owners;
mod scan;
pub(super) mod skills;
pub mod structured;
mod tables;
mod terms;
mod tokens;
mod verdict;

use std::collections::BTreeMap;

use super::remarks::Remarks;
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::limits::{MAX_HP, MAX_XP};
use crate::rules::core::name;
use crate::rules::core::skill::{Ability, modifier};
use crate::rules::core::words::{Word, listing, only_if};
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use clue::{Doubt, Key, Value};

pub(super) use verdict::read_all;

/// Where the part of a sheet's notes begins that a later paste replaces.
const PASTED_NOTES: &str = "From the stat block:";

/// A sheet for a player to fill in, which always reads right.
pub const BLANK: &str = "Name:\nClasses and levels:\nMax HP:\nStr:    Dex:    Con:    Int:    Wis:    Cha:\nFort:    Ref:    Will:\n\
    Skills (each with its total):\nFeats:\nCaster level:\nCasting ability:\nSpells known:\nXP:\n";

/// A way to read a value, and the words that it comes from.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub value: Value,
    pub words: String,
}

/// What a paste says of one value. The first candidate is the one on the sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub candidates: Vec<Candidate>,
    pub doubt: Option<Doubt>,
}

/// A character as they were read, with defaults standing in for whatever is missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PastedSheet {
    pub character: Character,
    /// It is empty for a sheet of our own, which needs no reading.
    pub found: BTreeMap<Key, Found>,
}

/// Whether a sheet can hold it. The undead have a Con of 0 in some programs, and are not dead.
fn can_be(key: &Key, value: &Value) -> bool {
    let Value::Number(number) = value else {
        return true;
    };
    match key {
        Key::HitPoints => 1..=MAX_HP,
        Key::Xp => 0..=MAX_XP,
        Key::Level | Key::Score(_) => 1..=99,
        Key::CasterLevel => 0..=99,
        _ => -99..=199,
    }
    .contains(number)
}

fn set(character: &mut Character, key: &Key, value: &Value) {
    match (key, value.clone()) {
        (_, Value::Name(name)) => character.name = name,
        (Key::Level, Value::Number(level)) => character.level = level,
        (Key::HitPoints, Value::Number(hp)) => character.hp = Some(hp),
        (Key::Save(kind), Value::Number(bonus)) => *character.saves.at(*kind) = Some(bonus),
        (Key::Skill(skill), Value::Number(bonus)) => character.set_skill(skill, Some(bonus)),
        (Key::Score(ability), Value::Number(score)) => *character.abilities.at(*ability) = score,
        (Key::CasterLevel, Value::Number(level)) => character.caster_level = level,
        (Key::Xp, Value::Number(xp)) => character.xp = Some(xp),
        (Key::Name | Key::Skills, _) => {}
    }
}

impl PastedSheet {
    /// With nothing found yet.
    pub fn blank() -> Self {
        let keys = [
            Key::Name,
            Key::Level,
            Key::HitPoints,
            Key::Skills,
            Key::CasterLevel,
            Key::Xp,
        ]
        .into_iter();
        let keys = keys
            .chain(SaveKind::ALL.iter().copied().map(Key::Save))
            .chain(Ability::ALL.iter().copied().map(Key::Score));
        Self {
            character: Character {
                name: "Pasted character".into(),
                ..Character::default()
            },
            found: keys
                .map(|key| {
                    (
                        key,
                        Found {
                            candidates: Vec::new(),
                            doubt: Some(Doubt::NotFound),
                        },
                    )
                })
                .collect(),
        }
    }

    fn take(&mut self, key: Key, readings: Vec<Candidate>, doubt: Option<Doubt>) {
        let mut candidates: Vec<Candidate> = Vec::new();
        for reading in readings.into_iter().filter(|own| can_be(&key, &own.value)) {
            if candidates.iter().all(|own| own.value != reading.value) {
                candidates.push(reading);
            }
        }
        let Some(first) = candidates.first() else {
            return;
        };
        set(&mut self.character, &key, &first.value);
        if matches!(key, Key::Skill(_)) {
            self.found.remove(&Key::Skills);
        }
        self.found.insert(key, Found { candidates, doubt });
    }

    /// Whether the paste gave it, or someone has since.
    pub fn has(&self, key: &Key) -> bool {
        self.found
            .get(key)
            .is_none_or(|found| found.doubt != Some(Doubt::NotFound))
    }

    /// Puts the next candidate on the sheet.
    pub fn try_another(&mut self, key: &Key) {
        if let Some(found) = self.found.get_mut(key)
            && !found.candidates.is_empty()
        {
            found.candidates.rotate_left(1);
            set(&mut self.character, key, &found.candidates[0].value);
        }
    }

    /// Marks whatever the game makes unlikely.
    fn check(&mut self) {
        let sheet = &self.character;
        let level = if self.has(&Key::Level) {
            sheet.level
        } else {
            20
        };
        let best = Ability::ALL
            .iter()
            .map(|own| modifier(sheet.abilities.get(*own)))
            .fold(5, i32::max);
        let least_hp = if self.has(&Key::Level) { level } else { 1 };
        for (key, found) in self.found.iter_mut().filter(|own| own.1.doubt.is_none()) {
            let likely = match key {
                Key::HitPoints => {
                    least_hp..=level * (12 + modifier(sheet.abilities.con).max(3)) + 20
                }
                Key::Score(_) => 2..=50,
                Key::Save(_) => -5..=level + best + 8,
                Key::Skill(_) => -15..=level + best + 22,
                Key::CasterLevel => 0..=level + 4,
                _ => continue,
            };
            if matches!(found.candidates[0].value, Value::Number(number) if !likely.contains(&number))
            {
                found.doubt = Some(Doubt::Unlikely);
            }
        }
    }

    /// Whether there is enough of a sheet in it to be sure that it is one.
    pub fn has_a_character(&self) -> bool {
        Ability::ALL
            .iter()
            .filter(|own| self.has(&Key::Score(**own)))
            .count()
            >= 4
            || SaveKind::ALL.iter().all(|own| self.has(&Key::Save(*own)))
            || (self.has(&Key::HitPoints) && self.has(&Key::Skills))
    }

    /// What is not sure of one value, and what stands in for it.
    pub fn doubt_of(&self, key: &Key) -> Option<String> {
        let (found, noun) = (self.found.get(key)?, key.noun());
        let doubt = found.doubt?;
        let Some((first, others)) = found.candidates.split_first() else {
            return Some(match key {
                Key::Name => "No name was found, so they are called Pasted character.".into(),
                Key::Level => "No level or Hit Dice were found, so the level is 1.".into(),
                Key::HitPoints => "No hit points were found, so no damage will drop them.".into(),
                Key::Skills | Key::Skill(_) => "No skills were found.".into(),
                Key::Score(_) => format!("No {noun} was found, so it is 10."),
                Key::Save(kind) => format!(
                    "No {noun} was found, so it is their {} modifier.",
                    kind.ability().label()
                ),
                Key::CasterLevel => {
                    "No caster level was found. Weavings and channeled rituals need one.".into()
                }
                Key::Xp => "No XP was found, so it is not counted.".into(),
            });
        };
        let others = listing(
            others.iter().take(3).map(|own| own.value.to_string()),
            " or ",
        );
        let others = only_if(!others.is_empty(), format!(" It could be {others}."));
        Some(format!(
            "\"{}\" is taken to give {} for the {noun}. {doubt}{others}",
            first.words, first.value
        ))
    }

    pub fn remarks(&self) -> Remarks {
        let mut remarks = Remarks::default();
        for key in self.found.keys() {
            if let Some(words) = self.doubt_of(key) {
                remarks.doubt(key.word(), words);
            }
        }
        remarks
    }

    /// Whose sheet this brings up to date. "Tamsin" is Tamsin Reed, if she is the only Tamsin.
    pub fn owner<'a>(&self, party: &'a Party) -> Option<&'a Character> {
        let name = self.has(&Key::Name).then_some(&self.character.name)?;
        let is_short_for = |sheet: &&Character| {
            !self.found.is_empty()
                && sheet
                    .name
                    .split([' ', ','])
                    .next()
                    .is_some_and(|first| name::same(first, name))
        };
        match party
            .characters
            .iter()
            .filter(is_short_for)
            .collect::<Vec<_>>()[..]
        {
            [only] => party.named(name).or(Some(only)),
            _ => party.named(name),
        }
    }

    /// The name that they have in the party once they are entered.
    pub fn name_in(&self, party: &Party) -> String {
        self.owner(party).map_or_else(
            || name::numbered(&self.character.name, |own| party.named(own).is_some()),
            |sheet| sheet.name.clone(),
        )
    }

    /// Adds the character, or brings their sheet up to date. What happened in play, what was added by hand, and whatever the paste lacks all stay.
    pub fn enter(&self, party: &mut Party) {
        let (pasted, name) = (&self.character, self.name_in(party));
        let Some(sheet) = party.named_mut(&name) else {
            return party.characters.push(Character {
                name,
                ..pasted.clone()
            });
        };
        if self.has(&Key::Level) {
            sheet.level = pasted.level;
        }
        (sheet.hp, sheet.xp) = (pasted.hp.or(sheet.hp), pasted.xp.or(sheet.xp));
        for &ability in Ability::ALL
            .iter()
            .filter(|own| self.has(&Key::Score(**own)))
        {
            *sheet.abilities.at(ability) = pasted.abilities.get(ability);
        }
        for &kind in SaveKind::ALL {
            *sheet.saves.at(kind) = pasted.saves.get(kind).or(sheet.saves.get(kind));
        }
        if pasted.caster_level > 0 {
            // An ability chosen by hand outranks a guess from the class.
            if sheet.caster_level == 0 {
                sheet.casting_ability = pasted.casting_ability;
            }
            sheet.caster_level = pasted.caster_level;
        }
        for (skill, bonus) in &pasted.skills {
            sheet.set_skill(skill, Some(*bonus));
        }
        verdict::add_all(&mut sheet.feats, &pasted.feats);
        verdict::add_all(&mut sheet.spells, &pasted.spells);
        verdict::add_all(&mut sheet.schools, &pasted.schools);
        verdict::add_all(&mut sheet.learned, &pasted.learned);
        verdict::add_all(&mut sheet.mastered, &pasted.mastered);
        if let Some(theirs) = &pasted.thaumaturge {
            let art = sheet.thaumaturge.get_or_insert_with(|| theirs.clone());
            art.art_level = theirs.art_level;
            verdict::add_all(&mut art.path, &theirs.path);
            verdict::add_all(&mut art.focus, &theirs.focus);
        }
        if pasted.notes.starts_with(PASTED_NOTES) || pasted.notes.is_empty() {
            let own = sheet
                .notes
                .split(PASTED_NOTES)
                .next()
                .unwrap_or_default()
                .trim();
            sheet.notes = listing([own, &pasted.notes], "\n\n");
        }
    }
}
