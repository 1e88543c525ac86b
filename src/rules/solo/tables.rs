//! The tables that the workbench draws from when it plays GM.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::casting::Choice;
use crate::rules::dice::Roller;
use crate::rules::ladder::Duration;
use crate::rules::ritual::Ritual;
use crate::rules::spell::Spell;
use crate::rules::system::System;
use crate::rules::{Word, name};

words! {
    /// Whom a backlash falls on besides the leader.
    #[derive(Default)]
    Caught { #[default] Circle = "circle", Leader = "leader", Bystander = "bystander", Area = "area" }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["text"]))]
pub struct TableEntry {
    /// May hold {leader}, {helper}, {spell}, {other}, {dice} and {level}.
    #[schemars(length(min = 1))]
    pub text: String,
    /// Words that must all hold for the entry to be drawn.
    pub fits: Vec<String>,
    /// For backlash and mishaps.
    pub caught: Caught,
    /// For complications and distractions.
    #[schemars(length(max = 9))]
    pub choices: Vec<Choice>,
    /// For found works.
    pub name: String,
    /// For found works.
    pub description: String,
    /// For found works.
    pub skills: Vec<String>,
    /// For found works.
    pub materials: String,
}

/// A table that is given replaces the workbench's own of that name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tables {
    pub backlash: Vec<TableEntry>,
    pub mishaps: Vec<TableEntry>,
    pub first_surprises: Vec<TableEntry>,
    pub faked_surprises: Vec<TableEntry>,
    pub work_surprises: Vec<TableEntry>,
    pub complications: Vec<TableEntry>,
    pub distractions: Vec<TableEntry>,
    pub found_openings: Vec<TableEntry>,
    pub found_endings: Vec<TableEntry>,
    pub found_descriptions: Vec<TableEntry>,
    pub found_origins: Vec<TableEntry>,
    pub found_cultures: Vec<TableEntry>,
    pub found_materials: Vec<TableEntry>,
    pub found_foci: Vec<TableEntry>,
    pub found_places: Vec<TableEntry>,
    pub found_targets: Vec<TableEntry>,
    pub found_diseases: Vec<TableEntry>,
    pub found_skills: Vec<TableEntry>,
    pub found_works: Vec<TableEntry>,
    pub customary_forms: Vec<TableEntry>,
    pub customary_materials: Vec<TableEntry>,
}

/// The words that hold for a ritual, against which entries are matched.
pub struct Traits(pub Vec<String>);

impl Traits {
    pub fn of(ritual: &Ritual) -> Self {
        let spell = &ritual.spell;
        let target = name::fold(&spell.target);
        let creature = any(&target, &["creature", "humanoid", "animal"]);
        let words = [
            ritual.system().word(),
            if is_hostile(spell) { "hostile" } else { "benign" },
            if creature { "creature" } else { "" },
            if target == "you" { "self" } else { "" },
            if !creature && any(&target, &["object", "weapon", "door", "armor", "portal"]) {
                "object"
            } else {
                ""
            },
            if spell.area.is_empty() { "" } else { "area" },
            if spell.duration_rung() == Some(Duration::Instantaneous) { "instant" } else { "lasting" },
            size(ritual.level),
            manner_of_work(ritual),
        ];
        Self(
            words
                .into_iter()
                .filter(|word| !word.is_empty())
                .map(String::from)
                .chain(ritual.words())
                .collect(),
        )
    }

    pub fn fitting<'a>(&self, table: &'a [TableEntry]) -> Vec<&'a TableEntry> {
        table.iter().filter(|entry| entry.fits.iter().all(|word| name::listed(&self.0, word))).collect()
    }

    /// As [`Self::fitting`], but if some entries are written for `word`, only those.
    pub fn fitting_best<'a>(&self, table: &'a [TableEntry], word: &str) -> Vec<&'a TableEntry> {
        let (own, others): (Vec<_>, _) =
            self.fitting(table).into_iter().partition(|e| name::listed(&e.fits, word));
        if own.is_empty() { others } else { own }
    }
}

fn any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}

/// Whether a spell harms, as far as its stat lines tell.
pub(super) fn is_hostile(spell: &Spell) -> bool {
    let save = name::fold(&spell.save);
    let resisted =
        any(&save, &["will", "fortitude", "reflex"]) && !any(&save, &["harmless", "disbelief", "(object)"]);
    resisted
        || any(&name::fold(&spell.effect), &["ray", "missile", "arrow"])
        || any(&name::fold(&spell.name), &["missile", "power word", "shocking", "vampiric"])
}

/// A rumor can't go wrong in the ways that a bridge can.
fn manner_of_work(ritual: &Ritual) -> &'static str {
    const WITS: [&str; 11] = [
        "knowledge",
        "appraise",
        "bluff",
        "decipher",
        "diplomacy",
        "disguise",
        "forgery",
        "gather",
        "intimidate",
        "perform",
        "sense motive",
    ];
    let skills = &ritual.design.casting.skills;
    let of_wits = skills.iter().filter(|need| any(&name::fold(&need.name), &WITS)).count();
    match ritual.system() {
        System::Mundane if 2 * of_wits > skills.len() => "wits",
        System::Mundane => "labor",
        _ => "",
    }
}

pub fn size(level: i32) -> &'static str {
    match level {
        ..=2 => "minor",
        3..=5 => "major",
        _ => "mighty",
    }
}

/// The traits that hold for a great many rituals.
const BROAD: [&str; 18] = [
    "ritual",
    "mundane",
    "weaving",
    "channeled",
    "hostile",
    "benign",
    "creature",
    "self",
    "object",
    "area",
    "instant",
    "lasting",
    "minor",
    "major",
    "mighty",
    "helpers",
    "labor",
    "wits",
];

/// Whether a backlash's `{other}` is a spell that harms.
pub(super) const HARMFUL_OTHER: &str = "harmful-other";
pub(super) const HARMLESS_OTHER: &str = "harmless-other";

/// Most of the weight goes to a spell's own words, or the many general entries would drown them.
fn weight(entry: &TableEntry) -> usize {
    let of_word = |word: &String| match word.as_str() {
        HARMFUL_OTHER | HARMLESS_OTHER => 0,
        word if BROAD.contains(&word) => 1,
        _ => 4,
    };
    1 + entry.fits.iter().take(3).map(of_word).sum::<usize>()
}

/// Draws an entry, favouring the more specific.
pub fn draw<'a>(entries: &[&'a TableEntry], roller: &mut Roller) -> Option<&'a TableEntry> {
    let tickets: Vec<&TableEntry> =
        entries.iter().flat_map(|entry| std::iter::repeat_n(*entry, weight(entry))).collect();
    roller.pick(&tickets).copied()
}

/// Fills the placeholders in one pass, so that a name that looks like one stays as it is.
pub fn fill(text: &str, values: &[(&str, &str)]) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let known =
            part.split_once('}').and_then(|(key, rest)| Some((values.iter().find(|v| v.0 == key)?.1, rest)));
        let (value, rest) = known.unwrap_or(("{", part));
        let opens_sentence = filled.is_empty() || filled.ends_with(". ");
        filled += &if opens_sentence && value.starts_with(['t', 'a']) {
            crate::rules::capital(value)
        } else {
            value.to_owned()
        };
        filled += rest;
    }
    filled
}
