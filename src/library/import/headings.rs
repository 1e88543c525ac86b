//! Which column of a spell list holds which fact, and the spell that a row gives.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use csv::StringRecord;

use super::short_forms;
use crate::library::fs::error::clipped;
use crate::library::import::skipping::{LONGEST_CELL, SkipReason, TITLE_ROWS};
use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::core::name;
use crate::rules::core::words::{capital, listing, typed_number};
use crate::rules::spell::Spell;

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

/// The key of each heading that is known, worked out once.
static KEYS: LazyLock<HashMap<&str, String>> = LazyLock::new(|| {
    let known = FACTS
        .into_iter()
        .chain(CLASSES.map(|class| class.1))
        .flatten();
    known
        .map(|heading| (*heading, heading_key(heading)))
        .collect()
});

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
    "classes",
];

/// Where each fact stands in a row.
pub struct Headings {
    columns: HashMap<String, usize>,
    /// As they are written.
    headings: Vec<String>,
}

/// What a row lacks to be the headings.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Lack {
    #[error(
        "its first {TITLE_ROWS} rows have no headings for a name and a level, such as Name and Level"
    )]
    Both,
    #[error("no column gives a level: among {0}, none is headed Level, or a class such as Wizard")]
    Level(String),
    #[error("no column gives a name: among {0}, none is headed Name or Spell")]
    Name(String),
    #[error("its headings are those of characters, and not of spells")]
    OfCharacters,
}

const SCHOOL: &[&str] = &["school", "sch"];
const SUBSCHOOL: &[&str] = &["subschool"];
const DESCRIPTORS: &[&str] = &["descriptors", "descriptor"];
const RANGE: &[&str] = &["range", "rng"];
const DURATION: &[&str] = &["duration", "dur"];
const TARGET: &[&str] = &["target", "targets"];
const AREA: &[&str] = &["area", "area of effect", "aoe"];
const EFFECT: &[&str] = &["effect"];
const SAVE: &[&str] = &["save", "saves", "saving throw", "saving throws"];
const SUMMARY: &[&str] = &["summary", "short description"];
const CLASS: &[&str] = &["class"];
const FACTS: [&[&str]; 13] = [
    CLASS,
    NAME,
    LEVEL,
    SCHOOL,
    SUBSCHOOL,
    DESCRIPTORS,
    RANGE,
    DURATION,
    TARGET,
    AREA,
    EFFECT,
    SAVE,
    SUMMARY,
];

/// What equal headings share: "School of Magic" is "school", "Range (ft.)" is "range" and "Wiz Lvl" is "wiz".
fn heading_key(heading: &str) -> String {
    let heading = name::fold(heading.split('(').next().unwrap_or_default());
    let mut words: Vec<&str> = heading
        .split([' ', '_', '#', '.', '\n'])
        .filter(|word| !word.is_empty())
        .collect();
    let is_class = |word: &&str| CLASSES.iter().any(|class| class.1.contains(word));
    let has_class = words.iter().any(is_class);
    if words.len() > 1 {
        words.retain(|word| {
            !matches!(
                *word,
                "spell" | "spell's" | "of" | "magic" | "the" | "arcane"
            )
        });
        words.retain(|word| !has_class || !matches!(*word, "level" | "lvl" | "lv"));
    }
    name::key(&words.concat())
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

impl Headings {
    pub fn of(row: &StringRecord) -> Result<Self, Lack> {
        let mut headings = Self {
            columns: HashMap::new(),
            headings: row
                .iter()
                .map(|heading| listing(heading.split_whitespace(), " "))
                .collect(),
        };
        for (at, heading) in row.iter().enumerate() {
            headings.columns.entry(heading_key(heading)).or_insert(at);
        }
        let has_level = headings.column(LEVEL).is_some()
            || CLASSES
                .iter()
                .any(|class| headings.column(class.1).is_some());
        let among = || clipped(&listing(&headings.headings, ", "), 200);
        let has = |words: [&str; 2]| {
            words
                .iter()
                .any(|word| headings.columns.contains_key(&heading_key(word)))
        };
        if has(["str", "strength"]) && has(["dex", "dexterity"])
            || has(["hp", "hit points"]) && !has(["school", "range"])
        {
            return Err(Lack::OfCharacters);
        }
        match (headings.column(NAME).is_some(), has_level) {
            (true, true) => Ok(headings),
            (true, false) => Err(Lack::Level(among())),
            (false, true) => Err(Lack::Name(among())),
            (false, false) => Err(Lack::Both),
        }
    }

    pub fn width(&self) -> usize {
        self.headings.len()
    }

    pub fn name(&self, row: &StringRecord) -> String {
        self.cell(row, NAME)
    }

    /// Beside a Level column, a class's column of nothing but 0 and 1 says who has the spell, and not at what level.
    pub fn set_aside_flags(&mut self, rows: impl Iterator<Item = StringRecord>) {
        if self.column(LEVEL).is_none() {
            return;
        }
        let mut flags: Vec<usize> = CLASSES
            .iter()
            .flat_map(|class| class.1)
            .filter_map(|heading| self.column(&[heading]))
            .collect();
        for row in rows {
            flags.retain(|at| row.get(*at).and_then(level).is_none_or(|level| level <= 1));
        }
        self.columns.retain(|_, at| !flags.contains(at));
    }

    /// The columns that no fact is taken from. One with no heading counts if it has anything in it.
    pub fn unread(&self, rows: impl Iterator<Item = StringRecord>) -> Vec<String> {
        let known = FACTS
            .into_iter()
            .chain(CLASSES.map(|class| class.1))
            .flatten();
        let read: Vec<usize> = known
            .filter_map(|heading| self.column(&[heading]))
            .collect();
        let mut blank: Vec<usize> = (0..self.width())
            .filter(|at| self.headings[*at].is_empty())
            .collect();
        for row in rows {
            blank.retain(|at| row.get(*at).is_none_or(|cell| cell.trim().is_empty()));
        }
        let label = |at: usize| match self.headings[at].as_str() {
            "" => format!("column {}", at + 1),
            heading => clipped(heading, 60),
        };
        (0..self.width())
            .filter(|at| !read.contains(at) && !blank.contains(at))
            .map(label)
            .collect()
    }

    fn column(&self, names: &[&str]) -> Option<usize> {
        names
            .iter()
            .find_map(|heading| self.columns.get(&KEYS[*heading]).copied())
    }

    fn are_repeated_in(&self, row: &StringRecord) -> bool {
        // The name alone tells most rows apart, which spares folding their descriptions.
        let name = self.cell(row, NAME);
        NAME.iter()
            .any(|heading| name::same(heading, name.trim_start_matches('#')))
            && row
                .iter()
                .zip(&self.headings)
                .all(|(cell, heading)| name::same(cell, heading))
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

    pub fn spell(&self, row: &StringRecord) -> Result<Spell, SkipReason> {
        if self.are_repeated_in(row) {
            return Err(SkipReason::Headings);
        }
        let name = self.name(row).trim_end_matches(':').to_lowercase();
        let has_facts = [SCHOOL, RANGE, DURATION]
            .iter()
            .any(|fact| !self.cell(row, fact).is_empty());
        if ["total", "totals", "grand total", "sum"].contains(&name.as_str()) && !has_facts {
            return Err(SkipReason::Totals);
        }
        if row
            .iter()
            .skip(self.width())
            .any(|cell| !cell.trim().is_empty())
        {
            return Err(SkipReason::TooManyCells);
        }
        let cell = |names: &[&'static str]| match self.cell(row, names) {
            cell if cell.len() > LONGEST_CELL => Err(SkipReason::LongCell(names[0])),
            cell => Ok(cell),
        };
        let (school, subschool, descriptors) = school(&cell(SCHOOL)?);
        let or = |own: String, other: String| if own.is_empty() { other } else { own };
        let descriptors = or(cell(DESCRIPTORS)?, descriptors);
        let mut spell = Spell {
            name: cell(NAME)?,
            school: short_forms::school(&school),
            subschool: short_forms::subschool(&or(cell(SUBSCHOOL)?, subschool)),
            descriptors: short_forms::descriptors(&descriptors),
            range: short_forms::range(&cell(RANGE)?),
            duration: short_forms::duration(&cell(DURATION)?),
            target: cell(TARGET)?,
            area: cell(AREA)?,
            effect: cell(EFFECT).unwrap_or_default(),
            save: cell(SAVE)?,
            own_summary: cell(SUMMARY).unwrap_or_default(),
            ..Spell::default()
        };
        let levels = cell(LEVEL)?;
        spell.level = level(&levels);
        spell.levels = if spell.level.is_none() {
            class_levels(&levels)
        } else {
            BTreeMap::new()
        };
        let class = self.cell(row, CLASS);
        if let Some((class, _)) = CLASSES
            .iter()
            .find(|own| own.1.iter().any(|word| name::same(word, &class)))
            && let Some(level) = spell.level.take()
        {
            spell.levels.insert((*class).into(), level);
        }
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
