//! Spell lists as people keep them: spreadsheets, JSON, and our own TOML.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use csv::StringRecord;
use encoding_rs::Encoding;
use serde_json::Value;

use super::headings::{Headings, Lack};
use super::json_list;
use crate::library::fs::disk::{self, MIB, Text};
use crate::library::fs::error::{FileError, clipped};
use crate::library::fs::scan::has_ending;
use crate::library::import::skipping::{SkipReason, TITLE_ROWS};
use crate::library::toml::document::{Document, SpellFile};
use crate::library::toml::spells::{self, SpellsRead};
use crate::rules::core::name;
use crate::rules::core::words::{listing, only_if, thousands};
use crate::rules::spell::Spell;
use crate::rules::spell::catalogue::Catalogue;

pub const LIMIT: u64 = 64 * MIB;

const MOST_LINES: usize = 500_000;
const MOST_VALUES: usize = 2_000_000;

/// Ends the text, where only a quotation mark that was never closed can take it into a cell.
const END: &str = "\n\0";
const WORKBOOKS: [&str; 4] = ["xlsx", "xls", "ods", "numbers"];

/// A row that gave no spell.
#[derive(Clone, Debug, PartialEq)]
pub struct Skipped {
    pub line: u64,
    pub name: String,
    pub reason: SkipReason,
}

/// What was read from a list of spells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpellList {
    pub added: Vec<Spell>,
    pub skipped: Vec<Skipped>,
    /// The columns that were left out.
    pub unread: Vec<String>,
}

/// Some lists have a row for each class. Whether this one gave the earlier spell another.
fn add_classes(first: &mut Spell, again: &Spell) -> bool {
    let classes = first.levels.len();
    if classes == 0 {
        return false;
    }
    for (class, level) in &again.levels {
        first.levels.entry(class.clone()).or_insert(*level);
    }
    first.levels.len() > classes
}

/// Where a spell first came: its line in the file, and its place among the added spells.
struct FirstRow {
    line: u64,
    place: usize,
}

/// A list as it is read, a spell at a time.
struct Gathering<'a> {
    list: SpellList,
    first_rows: HashMap<String, FirstRow>,
    known: &'a Catalogue,
}

impl Gathering<'_> {
    fn take(&mut self, line: u64, name: &str, spell: Result<Spell, SkipReason>) {
        let origin = self
            .known
            .named(name)
            .and_then(|spell| spell.origin.as_ref());
        let spell = match (spell, self.first_rows.get(&name::key(name)), origin) {
            (
                Err(
                    reason @ (SkipReason::Comment
                    | SkipReason::UnclosedQuote
                    | SkipReason::Headings
                    | SkipReason::Totals),
                ),
                ..,
            ) => Err(reason),
            (Ok(again), Some(first), _)
                if add_classes(&mut self.list.added[first.place], &again) =>
            {
                return;
            }
            (_, Some(first), _) => Err(SkipReason::Repeats(first.line)),
            (.., Some(origin)) => Err(SkipReason::Present(origin.clone())),
            (spell, ..) => spell,
        };
        match spell {
            Ok(spell) => {
                let place = self.list.added.len();
                self.first_rows
                    .insert(name::key(name), FirstRow { line, place });
                self.list.added.push(spell);
            }
            Err(reason) => self.list.skipped.push(Skipped {
                line,
                name: clipped(name, 60),
                reason,
            }),
        }
    }

    /// `rows` are those under the headings, each with its line.
    fn take_rows<I: Iterator<Item = (u64, StringRecord)>>(
        &mut self,
        mut headings: Headings,
        rows: impl Fn() -> I,
    ) {
        headings.set_aside_flags(rows().map(|row| row.1));
        self.list.unread = headings.unread(rows().map(|row| row.1));
        for (line, row) in rows() {
            let name = headings.name(&row).replace('\0', "");
            let is_comment =
                name.starts_with('#') || (row.len() == 1 && row[0].trim().starts_with('#'));
            let is_unclosed = row.iter().next_back().is_some_and(|last| {
                last.ends_with(END) || (row.len() < headings.width() && last.trim().contains('\n'))
            });
            let spell = if is_comment {
                Err(SkipReason::Comment)
            } else if is_unclosed {
                Err(SkipReason::UnclosedQuote)
            } else {
                headings.spell(&row)
            };
            self.take(line, &name, spell);
        }
    }

    fn take_toml(&mut self, path: &Path, text: &str) -> Result<(), FileError> {
        if text.len() as u64 > SpellFile::LIMIT {
            return Err(disk::too_large(path, SpellFile::LIMIT));
        }
        let SpellsRead { spells, left_out } = spells::read(path, text)?;
        for (spell, place) in spells.into_iter().zip(1..) {
            self.take(place, &spell.name.clone(), Ok(spell));
        }
        for error in left_out {
            let line = error.place.map_or(0, |place| place.line as u64);
            self.list.skipped.push(Skipped {
                line,
                name: String::new(),
                reason: SkipReason::Unreadable(error.cause),
            });
        }
        Ok(())
    }

    fn take_json(&mut self, path: &Path, json: &Value) -> Result<(), FileError> {
        let rows = json_list::rows(json);
        let Some((head, rows)) = rows.split_first() else {
            return Err(FileError::new(
                path,
                "it has no spells: a list in JSON is an array of objects, or an object keyed by name",
            ));
        };
        let headings = Headings::of(head).map_err(|lack| FileError::new(path, lack))?;
        self.take_rows(headings, || (1..).zip(rows.iter().cloned()));
        Ok(())
    }

    fn take_table(&mut self, path: &Path, text: &str) -> Result<(), FileError> {
        let text = text.replace('\r', "\n") + END;
        // The separator is whichever one makes a row of headings.
        let (mut found, mut lack) = (Vec::new(), Lack::Both);
        for separator in [b',', b';', b'\t'] {
            for (at, row) in rows(&text, separator).take(TITLE_ROWS).enumerate() {
                match Headings::of(&row) {
                    Ok(headings) => {
                        found.push((separator, at, headings));
                        break;
                    }
                    Err(own) if lack == Lack::Both && row.len() > 1 => lack = own,
                    Err(_) => {}
                }
            }
        }
        let (separator, at, headings) = found
            .into_iter()
            .max_by_key(|own| own.2.width())
            .ok_or(FileError::new(path, lack))?;
        let says_something =
            |row: &StringRecord| row.iter().any(|cell| !matches!(cell.trim(), "" | "\0"));
        // The reader's position is where it began to look, before any empty lines.
        let line_of = |at: &csv::Position| {
            let rest = text
                .as_bytes()
                .get(at.byte() as usize..)
                .unwrap_or_default();
            at.line() + rest.iter().take_while(|byte| **byte == b'\n').count() as u64
        };
        let numbered = |row: StringRecord| (row.position().map_or(0, line_of), row);
        self.take_rows(headings, || {
            rows(&text, separator)
                .skip(at + 1)
                .filter(says_something)
                .map(numbered)
        });
        Ok(())
    }
}

impl SpellList {
    /// Why it gives nothing, if no spell in it is either new or there already.
    pub fn why_empty(&self) -> Option<String> {
        let is_present = |row: &Skipped| matches!(row.reason, SkipReason::Present(_));
        if !self.added.is_empty() || self.skipped.iter().any(is_present) {
            return None;
        }
        let reasons = self.skipped.iter().take(3).map(Skipped::to_string);
        let more = only_if(
            self.skipped.len() > 3,
            format!("And so on, for {} rows", self.skipped.len()),
        );
        let why = if self.skipped.is_empty() {
            "It has no rows under its headings".into()
        } else {
            listing(reasons.chain([more]), ". ")
        };
        let unread = only_if(
            !self.unread.is_empty(),
            format!(" Columns left out: {}.", self.unread.join(", ")),
        );
        Some(format!("no spell was found. {why}.{unread}"))
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}: {}",
            listing([&format!("Line {}", self.line), &self.name], ", "),
            self.reason
        )
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader.into_records().map_while(Result::ok)
}

/// Reads a list, and sorts its rows into new spells and those skipped. Changes nothing.
pub fn spell_list(
    path: &Path,
    encoding: &'static Encoding,
    known: &Catalogue,
) -> Result<SpellList, FileError> {
    refuse_workbook(path)?;
    spell_list_in(path, &disk::read_bytes(path, LIMIT)?, encoding, known)
}

pub fn refuse_workbook(path: &Path) -> Result<(), FileError> {
    if WORKBOOKS.iter().any(|ending| has_ending(path, ending)) {
        return Err(FileError::new(
            path,
            "it is a workbook: save the sheet as CSV UTF-8, and import that",
        ));
    }
    Ok(())
}

/// `path` is only what to call it.
pub fn spell_list_in(
    path: &Path,
    bytes: &[u8],
    encoding: &'static Encoding,
    known: &Catalogue,
) -> Result<SpellList, FileError> {
    let advice = "name its encoding with `ritual import --encoding`, such as --encoding windows-1252, or save it as CSV UTF-8";
    let text = Text::decode(bytes, encoding)
        .ok_or_else(|| {
            FileError::new(
                path,
                format!("it is not {} text: {advice}", encoding.name()),
            )
        })?
        .body;
    // Each line, and each value of a JSON file, takes far more memory than its bytes do.
    let is_json = has_ending(path, "json") || text.trim_start().starts_with(['[', '{']);
    let values = if is_json {
        text.bytes()
            .filter(|byte| matches!(byte, b',' | b'{' | b'['))
            .count()
    } else {
        0
    };
    if values > MOST_VALUES
        || (!is_json
            && text
                .bytes()
                .filter(|byte| matches!(byte, b'\n' | b'\r'))
                .count()
                > 2 * MOST_LINES)
        || (!is_json && text.lines().count() > MOST_LINES)
    {
        return Err(FileError::new(
            path,
            format!(
                "it is longer than the limit of {} lines, or {} values in JSON",
                thousands(MOST_LINES as i64),
                thousands(MOST_VALUES as i64)
            ),
        ));
    }
    let mut gathering = Gathering {
        list: SpellList::default(),
        first_rows: HashMap::new(),
        known,
    };
    let json = is_json.then(|| {
        serde_json::Deserializer::from_str(&text)
            .into_iter::<Value>()
            .collect::<Result<Value, _>>()
    });
    match json {
        Some(Ok(json)) => gathering.take_json(path, &json)?,
        Some(Err(error)) if has_ending(path, "json") || text.trim_start().starts_with('{') => {
            let why = error.to_string().replace(
                "recursion limit exceeded",
                "lists or objects are nested too deeply",
            );
            return Err(FileError::new(path, format!("it is not sound JSON: {why}")));
        }
        _ if !is_table(path) && spells::is_spell_file(&text) => gathering.take_toml(path, &text)?,
        _ => gathering.take_table(path, &text)?,
    }
    Ok(gathering.list)
}

/// Whether a file's ending says that it is a table, and so no ritual or character.
pub fn is_table(path: &Path) -> bool {
    WORKBOOKS
        .iter()
        .chain(&["csv", "tsv", "json"])
        .any(|ending| has_ending(path, ending))
}

/// Whether a file is one ritual in TOML, and not a file of spells or a party.
pub fn is_ritual_file(path: &Path) -> bool {
    has_ending(path, "toml")
        && !disk::read(path, SpellFile::LIMIT).is_ok_and(|text| {
            spells::is_spell_file(&text.body) || text.body.contains("[[characters]]")
        })
}
