//! Tells what a pasted text is, and reads it.

use super::entry::{BookEntry, Label};
use super::{character_text, plain, ritual_text};
use crate::library::fs::disk::MIB;
use crate::library::import::remarks::Remarks;
use crate::rules::design::{Design, System};
use crate::rules::party::character::Character;

pub const LIMIT: u64 = MIB;

/// What a text turned out to be.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Ritual(Box<Design>),
    Character(Box<Character>),
}

/// A text, read.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub subject: Subject,
    pub remarks: Remarks,
}

/// What the user says that a text is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Told {
    Nothing,
    Ritual,
    System(System),
    Character,
}

/// Why a text gives no reading. Each is one line.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unread {
    #[error("The text is larger than the limit of 1 MiB.")]
    TooLarge,
    #[error("Found no ritual's \"Skill Check\" line, and no character's scores or saves.")]
    Neither,
    #[error("Found no \"Skill Check\" line or other label of a ritual.")]
    NoRitual,
    #[error("Found no ability scores, saves or hit points.")]
    NoCharacter,
    #[error("It could be an incantation or an occult ritual.")]
    WhichSystem,
}

/// The systems that books print, each with what marks it.
pub const SYSTEMS: [(System, &str); 2] = [
    (System::Incantation, "two misses in a row fail it"),
    (System::Occult, "more than half of the checks must pass"),
];

pub fn read(text: &str, told: Told) -> Result<Reading, Unread> {
    if text.len() as u64 > LIMIT {
        return Err(Unread::TooLarge);
    }
    let lines = plain::lines(text);
    if told != Told::Character {
        let entry = BookEntry::of(&lines);
        if entry.get(Label::Skills).is_some() || (told != Told::Nothing && !entry.fields.is_empty())
        {
            let system = match told {
                Told::System(system) => system,
                _ => ritual_text::system_of(&entry).ok_or(Unread::WhichSystem)?,
            };
            let (design, remarks) = ritual_text::read(&entry, system);
            return Ok(Reading {
                subject: Subject::Ritual(Box::new(design)),
                remarks,
            });
        } else if told != Told::Nothing {
            return Err(Unread::NoRitual);
        }
    }
    let text = lines.join("\n").replace("**", "");
    if told == Told::Nothing && !character_text::is_stat_block(&text) {
        return Err(Unread::Neither);
    }
    let (sheet, remarks) = character_text::read(text.trim());
    if sheet.hp.is_none() && sheet.skills.is_empty() && !character_text::is_stat_block(&text) {
        return Err(Unread::NoCharacter);
    }
    Ok(Reading {
        subject: Subject::Character(Box::new(sheet)),
        remarks,
    })
}
