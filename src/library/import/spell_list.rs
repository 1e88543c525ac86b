//! Spell lists from the spreadsheets that people keep.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use csv::StringRecord;
use encoding_rs::Encoding;

use crate::library::fs::disk::{self, MIB, Text};
use crate::library::fs::fault::Fault;
use crate::library::fs::fault::clipped;
use crate::library::fs::scan::has_ending;
use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::core::name;
use crate::rules::core::words::{capital, typed_number};
use crate::rules::spell::Spell;
use crate::rules::spell::catalogue::Catalogue;

pub const LIMIT: u64 = 64 * MIB;
const LONGEST_CELL: usize = 500;
/// How far down the headings may stand.
const TITLE_ROWS: usize = 50;

/// Ends the text, where only a quotation mark that was never closed can take it into a cell.
const END: &str = "\n\0";
const WORKBOOKS: [&str; 4] = ["xlsx", "xls", "ods", "numbers"];

const CLASSES: [(&str, &[&str]); 6] = [
    (
        "Sor/Wiz",
        &[
            "sor/wiz",
            "sorcerer/wizard",
            "wizard/sorcerer",
            "wiz",
            "wizard",
            "sor",
            "sorcerer",
        ],
    ),
    ("Clr", &["clr", "cleric", "cleric/oracle"]),
    ("Drd", &["drd", "druid"]),
    ("Brd", &["brd", "bard"]),
    ("Pal", &["pal", "paladin"]),
    ("Rgr", &["rgr", "ranger"]),
];
/// Words before a level that name no class.
const HEDGES: &[&str] = &[
    "About", "Approx", "Around", "At least", "Maybe", "Probably", "Up to",
];
const NAME: &[&str] = &["name", "name en", "spell name", "spell", "title"];
const LEVEL: &[&str] = &[
    "level",
    "base level",
    "spell level",
    "levels",
    "lvl",
    "class levels",
];

/// A row that gave no spell.
#[derive(Clone, Debug, PartialEq)]
pub struct Skipped {
    pub line: u64,
    pub name: String,
    pub reason: SkipReason,
}

/// Why a row gave no spell.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SkipReason {
    #[error("it has more cells than there are headings")]
    TooManyCells,
    #[error("its {0} is longer than {LONGEST_CELL} bytes")]
    LongCell(&'static str),
    #[error("it has no name")]
    NoName,
    #[error("it has no level")]
    NoLevel,
    #[error("its level, \"{0}\", is not a number from 0 to {MAX_LEVEL}")]
    BadLevel(String),
    #[error("it is a comment")]
    Comment,
    #[error("a quotation mark is never closed, and swallows the rows after it")]
    UnclosedQuote,
    #[error("it repeats the headings")]
    Headings,
    #[error("it is a row of totals")]
    Totals,
    #[error("it repeats line {0}")]
    Repeats(u64),
    #[error("it is already in the library, in {0}")]
    Present(String),
}

/// What was read from a list of spells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpellList {
    pub added: Vec<Spell>,
    pub skipped: Vec<Skipped>,
}

/// Where each fact stands in a row.
struct Headings {
    columns: HashMap<String, usize>,
    width: usize,
}

impl Headings {
    fn of(row: &StringRecord) -> Option<Self> {
        let columns = row
            .iter()
            .enumerate()
            .map(|(i, heading)| (name::key(heading.trim_start_matches('#')), i));
        let mut headings = Self {
            columns: HashMap::new(),
            width: row.len(),
        };
        for (key, i) in columns {
            headings.columns.entry(key).or_insert(i);
        }
        let has_level = headings.column(LEVEL).is_some()
            || CLASSES
                .iter()
                .any(|class| headings.column(class.1).is_some());
        (headings.column(NAME).is_some() && has_level).then_some(headings)
    }

    fn column(&self, names: &[&str]) -> Option<usize> {
        names
            .iter()
            .find_map(|heading| self.columns.get(&name::key(heading)).copied())
    }

    fn are_repeated_in(&self, row: &StringRecord) -> bool {
        // The name alone tells most rows apart, which spares folding their descriptions.
        let name = self.cell(row, NAME);
        NAME.iter()
            .any(|heading| name::same(heading, name.trim_start_matches('#')))
            && Self::of(row).is_some_and(|again| again.columns == self.columns)
    }

    /// The first of the named columns that has something in this row.
    fn cell(&self, row: &StringRecord, names: &[&str]) -> String {
        let cells = names
            .iter()
            .filter_map(|heading| row.get(self.column(&[heading])?));
        let filled = |cell: &&str| {
            !["", "null", "n/a", "#n/a", "-", "—"]
                .iter()
                .any(|blank| cell.trim().eq_ignore_ascii_case(blank))
        };
        cells
            .into_iter()
            .find(filled)
            .unwrap_or_default()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn spell(&self, row: &StringRecord) -> Result<Spell, SkipReason> {
        if row
            .iter()
            .skip(self.width)
            .any(|cell| !cell.trim().is_empty())
        {
            return Err(SkipReason::TooManyCells);
        }
        let cell = |names: &[&'static str]| match self.cell(row, names) {
            cell if cell.len() > LONGEST_CELL => Err(SkipReason::LongCell(names[0])),
            cell => Ok(cell),
        };
        let (school, subschool, descriptors) = school(&cell(&["school"])?);
        let or = |own: String, other: String| if own.is_empty() { other } else { own };
        let descriptors = or(cell(&["descriptors", "descriptor"])?, descriptors);
        let mut spell = Spell {
            name: cell(NAME)?,
            school: capital(&school),
            subschool: capital(&or(cell(&["subschool"])?, subschool)),
            descriptors: descriptors
                .split([',', ';'])
                .map(|d| capital(d.trim()))
                .filter(|d| !d.is_empty())
                .collect(),
            range: cell(&["range"])?,
            duration: cell(&["duration"])?,
            target: cell(&["target", "targets"])?,
            area: cell(&["area", "area of effect"])?,
            effect: cell(&["effect"]).unwrap_or_default(),
            save: cell(&["save", "saving throw"])?,
            ..Spell::default()
        };
        let levels = cell(LEVEL)?;
        spell.level = level(&levels);
        spell.levels = if spell.level.is_none() {
            class_levels(&levels)
        } else {
            BTreeMap::new()
        };
        for (class, headings) in CLASSES {
            if let Some(level) = level(&self.cell(row, headings)) {
                spell.levels.entry(class.into()).or_insert(level);
            }
        }
        match (
            spell.name.is_empty(),
            spell.level.is_none() && spell.levels.is_empty(),
        ) {
            (true, _) => Err(SkipReason::NoName),
            (_, true) if levels.is_empty() => Err(SkipReason::NoLevel),
            (_, true) => Err(SkipReason::BadLevel(clipped(&levels, 30))),
            _ => Ok(spell),
        }
    }
}

/// The three parts of "Conjuration (Creation) [Acid]".
fn school(cell: &str) -> (String, String, String) {
    let within = |open, close| {
        cell.split_once(open)
            .and_then(|(_, rest)| rest.split(close).next())
            .unwrap_or("")
            .trim()
            .into()
    };
    (
        cell.split(['(', '[']).next().unwrap_or("").trim().into(),
        within('(', ')'),
        within('[', ']'),
    )
}

/// "4", "4th", "4th level", "level 4", "4.0" or "cantrip".
fn level(cell: &str) -> Option<i32> {
    let cell = cell
        .to_lowercase()
        .replace("-level", "")
        .replace("level", "")
        .replace("lvl", "")
        .replace(",0", ".0");
    let cell = cell.trim().trim_start_matches('\'');
    let number = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| cell.strip_suffix(ending))
        .unwrap_or(cell);
    let level = if matches!(cell, "cantrip" | "orison") {
        Some(0)
    } else {
        typed_number(number)
    };
    level
        .and_then(|level| i32::try_from(level).ok())
        .filter(|level| (0..=MAX_LEVEL).contains(level))
}

/// "cleric/oracle 3, druid 2". An entry with no level is passed over.
fn class_levels(cell: &str) -> BTreeMap<String, i32> {
    let entry = |entry: &str| {
        let (class, number) = entry.trim().rsplit_once(' ')?;
        let known = CLASSES
            .iter()
            .find(|known| known.1.iter().any(|own| name::same(own, class)));
        let class = known.map_or(capital(&class.trim().to_lowercase()), |known| {
            known.0.into()
        });
        let is_class = class.starts_with(char::is_alphabetic)
            && !HEDGES.contains(&class.trim_end_matches('.'));
        is_class.then_some((class, level(number)?))
    };
    let mut seen = std::collections::HashSet::new();
    cell.split([',', ';'])
        .filter_map(entry)
        .filter(|(class, _)| seen.insert(name::skill_key(class)))
        .collect()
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
) -> Result<SpellList, Fault> {
    if WORKBOOKS.iter().any(|ending| has_ending(path, ending)) {
        return Err(Fault::new(
            path,
            "it is a workbook: save the sheet as CSV UTF-8, and import that",
        ));
    }
    spell_list_in(path, &disk::read_bytes(path, LIMIT)?, encoding, known)
}

/// `path` is only what to call it.
pub fn spell_list_in(
    path: &Path,
    bytes: &[u8],
    encoding: &'static Encoding,
    known: &Catalogue,
) -> Result<SpellList, Fault> {
    let advice = "name its encoding with `ritual import --encoding`, such as --encoding windows-1252, or save it as CSV UTF-8";
    let text = Text::decode(bytes, encoding)
        .ok_or_else(|| {
            Fault::new(
                path,
                format!("it is not {} text: {advice}", encoding.name()),
            )
        })?
        .body
        .replace('\r', "\n")
        + END;
    // The separator is whichever one makes a row of headings.
    let candidates = [b',', b';', b'\t'].into_iter().filter_map(|separator| {
        rows(&text, separator)
            .take(TITLE_ROWS)
            .enumerate()
            .find_map(|(at, row)| Some((separator, at, Headings::of(&row)?)))
    });
    let (separator, at, headings) = candidates.max_by_key(|found| found.2.width).ok_or_else(|| {
        Fault::new(
            path,
            format!(
                "its first {TITLE_ROWS} rows have no headings for a name and a level, such as Name and Level"
            ),
        )
    })?;
    let mut list = SpellList::default();
    let mut first_lines: HashMap<String, u64> = HashMap::new();
    let says_something =
        |row: &StringRecord| row.iter().any(|cell| !matches!(cell.trim(), "" | "\0"));
    for row in rows(&text, separator).skip(at + 1).filter(says_something) {
        // The reader's position is where it began to look, before any empty lines.
        let from = |at: &csv::Position| {
            text.as_bytes()
                .get(at.byte() as usize..)
                .unwrap_or_default()
        };
        let line = row.position().map_or(0, |at| {
            at.line() + from(at).iter().take_while(|b| **b == b'\n').count() as u64
        });
        let name = headings.cell(&row, NAME).replace('\0', "");
        let unclosed = row.iter().next_back().is_some_and(|last| {
            last.ends_with(END) || (row.len() < headings.width && last.trim().contains('\n'))
        });
        let spell = match known.named(&name).and_then(|spell| spell.origin.as_ref()) {
            _ if name.starts_with('#')
                || row
                    .get(0)
                    .is_some_and(|first| first.trim().starts_with('#') && row.len() == 1) =>
            {
                Err(SkipReason::Comment)
            }
            _ if unclosed => Err(SkipReason::UnclosedQuote),
            _ if headings.are_repeated_in(&row) => Err(SkipReason::Headings),
            _ if ["total", "totals", "grand total", "sum"]
                .contains(&name.trim_end_matches(':').to_lowercase().as_str())
                && headings
                    .cell(&row, &["school", "range", "duration"])
                    .is_empty() =>
            {
                Err(SkipReason::Totals)
            }
            _ if let Some(first) = first_lines.get(&name::key(&name)) => {
                Err(SkipReason::Repeats(*first))
            }
            Some(origin) => Err(SkipReason::Present(origin.clone())),
            None => headings.spell(&row),
        };
        match spell {
            Ok(spell) => {
                first_lines.insert(name::key(&name), line);
                list.added.push(spell);
            }
            Err(reason) => list.skipped.push(Skipped {
                line,
                name: clipped(&name, 60),
                reason,
            }),
        }
    }
    Ok(list)
}

/// Whether a file's ending says that it is a table, and so no ritual or character.
pub fn is_table(path: &Path) -> bool {
    WORKBOOKS
        .iter()
        .chain(&["csv", "tsv", "json"])
        .any(|ending| has_ending(path, ending))
}
