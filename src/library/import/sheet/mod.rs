//! Reads a character from whatever a player pastes. Free text has no grammar, so each file here looks for something that is known.

mod cells;
mod figures;
mod level;
mod names;
mod skills;
pub mod structured;
mod text;

pub(super) use text::{has_a_character, read_all};

use crate::rules::consequence::save::SaveKind;
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::name;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, listing};
use crate::rules::party::Party;
use crate::rules::party::character::Character;

/// Where the part of a sheet's notes begins that a later paste replaces.
const PASTED_NOTES: &str = "From the stat block:";

/// Something that a sheet needs, and that the paste didn't give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    Name,
    Level,
    HitPoints,
    Score(Ability),
    Save(SaveKind),
    Skills,
}

/// A character as they were read, with defaults standing in for whatever is missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PastedSheet {
    pub character: Character,
    pub missing: Vec<Missing>,
}

impl PastedSheet {
    fn take(&mut self, name: Option<String>, level: Option<i32>, hp: Option<i32>) {
        let given = [
            (Missing::Name, name.is_some()),
            (Missing::Level, level.is_some()),
            (Missing::HitPoints, hp.is_some()),
        ];
        self.missing
            .extend(given.into_iter().filter(|own| !own.1).map(|own| own.0));
        let character = &mut self.character;
        (character.name, character.level, character.hp) = (
            name.unwrap_or("Pasted character".into()),
            level.unwrap_or(1).clamp(1, MAX_SMALL),
            hp,
        );
    }

    fn take_scores(&mut self, scores: [Option<i32>; 6], saves: [Option<i32>; 3]) {
        for (&ability, score) in Ability::ALL.iter().zip(scores) {
            match score {
                Some(score) => *self.character.abilities.at(ability) = score,
                None => self.missing.push(Missing::Score(ability)),
            }
        }
        for (&kind, save) in SaveKind::ALL.iter().zip(saves) {
            *self.character.saves.at(kind) = save;
            if save.is_none() {
                self.missing.push(Missing::Save(kind));
            }
        }
    }

    /// A sentence for each thing that was not found, and what stands in for it.
    pub fn guesses(&self) -> Vec<String> {
        let words = |missing: &Missing| match missing {
            Missing::Name => "No name was found, so they are called Pasted character.".into(),
            Missing::Level => "No level or Hit Dice were found, so the level is 1.".into(),
            Missing::HitPoints => "No hit points were found, so no damage will drop them.".into(),
            Missing::Skills => "No skills were found.".into(),
            Missing::Score(ability) => {
                format!("No {} score was found, so it is 10.", ability.full_name())
            }
            Missing::Save(kind) => format!(
                "No {} save was found, so it is their {} modifier.",
                kind.label(),
                kind.ability().label()
            ),
        };
        self.missing.iter().map(words).collect()
    }

    /// Adds the character, or brings their sheet up to date. What happened in play, what was added by hand, and whatever the paste lacks all stay.
    pub fn enter(&self, party: &mut Party) {
        let (pasted, has) = (&self.character, |part| !self.missing.contains(&part));
        let Some(sheet) = party.named_mut(&pasted.name) else {
            return party.characters.push(pasted.clone());
        };
        if has(Missing::Level) {
            sheet.level = pasted.level;
        }
        (sheet.hp, sheet.xp) = (pasted.hp.or(sheet.hp), pasted.xp.or(sheet.xp));
        for &ability in Ability::ALL
            .iter()
            .filter(|ability| has(Missing::Score(**ability)))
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
        for feat in &pasted.feats {
            name::add(&mut sheet.feats, feat);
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
