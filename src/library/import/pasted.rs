//! Tells what a pasted text is, and reads it.

use super::entry::{BookEntry, Label};
use super::{entry, markup, ritual_text, sheet, unwrap};
use crate::library::fs::disk::MIB;
use crate::library::import::remarks::Remarks;
use crate::library::import::sheet::PastedSheet;
use crate::rules::design::{Design, System};

pub const LIMIT: u64 = MIB;

const MOST_AT_ONCE: usize = 100;

/// What a text turned out to be.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Ritual(Box<Design>),
    Character(Box<PastedSheet>),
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
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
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
    #[error("It is {0}. Paste the character's sheet or stat block as text instead.")]
    OtherKind(String),
    #[error("It has more than the limit of {MOST_AT_ONCE} rituals or characters.")]
    TooMany,
}

/// The systems that books print, each with what marks it.
pub const SYSTEMS: [(System, &str); 2] = [
    (System::Incantation, "two misses in a row fail it"),
    (System::Occult, "more than half of the checks must pass"),
];

/// Each ritual or each character in a text, and never none.
pub fn read(text: &str, told: Told) -> Result<Vec<Reading>, Unread> {
    if let Some(read) = read_structured(text)
        && matches!(told, Told::Nothing | Told::Character)
    {
        return read;
    }
    if text.len() as u64 > LIMIT {
        return Err(Unread::TooLarge);
    }
    let lines = markup::lines(
        sheet::structured::ritual_text(text)
            .as_deref()
            .unwrap_or(text),
    );
    if told != Told::Character {
        let paragraphs = unwrap::paragraphs(&lines);
        let entries: Vec<BookEntry> = entry::split(&paragraphs)
            .into_iter()
            .take(MOST_AT_ONCE + 1)
            .map(BookEntry::of)
            .collect();
        if entries.iter().any(|entry| {
            entry.get(Label::Skills).is_some()
                || (told != Told::Nothing && !entry.fields.is_empty())
        }) {
            return at_most_the_limit(
                entries
                    .iter()
                    .map(|entry| ritual(entry, told))
                    .collect::<Result<_, _>>()?,
            );
        }
        if told != Told::Nothing {
            return Err(Unread::NoRitual);
        }
    }
    let sheets = sheet::read_all(&lines, MOST_AT_ONCE + 1);
    match (told, sheets.first()) {
        _ if sheets.iter().any(|own| own.0.has_a_character()) => {}
        (Told::Character, Some((first, _)))
            if first.character.hp.is_some() || !first.character.skills.is_empty() => {}
        (Told::Character, _) => return Err(Unread::NoCharacter),
        _ => return Err(Unread::Neither),
    }
    at_most_the_limit(
        sheets
            .into_iter()
            .map(|(sheet, remarks)| Reading {
                subject: Subject::Character(Box::new(sheet)),
                remarks,
            })
            .collect(),
    )
}

/// `None` unless it is a file of characters, which may be larger than a paste.
pub fn read_structured(text: &str) -> Option<Result<Vec<Reading>, Unread>> {
    if text.len() as u64 > 16 * MIB {
        return None;
    }
    let reading = |sheet: PastedSheet| Reading {
        remarks: sheet.remarks(),
        subject: Subject::Character(Box::new(sheet)),
    };
    Some(
        sheet::structured::characters(text)?
            .map_err(Unread::OtherKind)
            .and_then(|sheets| at_most_the_limit(sheets.into_iter().map(reading).collect())),
    )
}

fn at_most_the_limit(readings: Vec<Reading>) -> Result<Vec<Reading>, Unread> {
    match readings.len() {
        0 => Err(Unread::NoCharacter),
        1..=MOST_AT_ONCE => Ok(readings),
        _ => Err(Unread::TooMany),
    }
}

fn ritual(entry: &BookEntry, told: Told) -> Result<Reading, Unread> {
    let system = match told {
        Told::System(system) => system,
        _ => ritual_text::system_of(entry).ok_or(Unread::WhichSystem)?,
    };
    let (design, remarks) = ritual_text::read(entry, system);
    Ok(Reading {
        subject: Subject::Ritual(Box::new(design)),
        remarks,
    })
}
