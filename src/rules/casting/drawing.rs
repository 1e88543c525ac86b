//! Matching the entries of a table to a ritual, drawing one, and filling in its words.

use crate::rules::consequence::{Consequence, Hits};
use crate::rules::core::dice::Roller;
use crate::rules::core::formula::Levels;
use crate::rules::core::name;
use crate::rules::core::words::{Word, capital};
use crate::rules::design::System;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::tables::{Caught, TableEntry, Twist};
use crate::rules::spell::Spell;
use crate::rules::spell::gloss::spoken;
use crate::rules::spell::ladder::Duration;

/// The words that hold for a ritual, against which entries are matched.
pub struct Traits(pub Vec<String>);

impl Traits {
    pub fn of(ritual: &Ritual) -> Self {
        let (spell, does) = (&ritual.spell, ritual.success());
        let words = [
            ritual.system().word(),
            if spell.is_hostile() {
                "hostile"
            } else {
                "benign"
            },
            if spell.is_on_a_creature() {
                "creature"
            } else {
                ""
            },
            if name::same(&spell.target, "you") {
                "self"
            } else {
                ""
            },
            if spell.is_on_a_thing() { "object" } else { "" },
            if spell.area.is_empty() { "" } else { "area" },
            if spell.duration_rung() == Some(Duration::Instantaneous) {
                "instant"
            } else {
                "lasting"
            },
            size(ritual.level),
            if super::enemy::Prop::Materials.is_used_in(&ritual.design) {
                "materials"
            } else {
                ""
            },
            if does.is_some_and(|does| does.heal.is_some()) {
                "heals"
            } else {
                ""
            },
            if does.is_some_and(|does| does.damage.is_some()) {
                "damages"
            } else {
                ""
            },
            if does.is_some_and(|does| does.revives) {
                "revives"
            } else {
                ""
            },
            if does.is_some_and(|does| !does.revives && !does.removes.is_empty()) {
                "cures"
            } else {
                ""
            },
            ritual.system().rules().table_word(ritual),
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
        table
            .iter()
            .filter(|entry| entry.fits.iter().all(|word| name::listed(&self.0, word)))
            .collect()
    }

    /// As [`Self::fitting`], but only the entries written for a system, if it wants those and has some.
    pub fn fitting_best<'a>(&self, table: &'a [TableEntry], system: System) -> Vec<&'a TableEntry> {
        if !system.profile().tables.prefers_own_entries {
            return self.fitting(table);
        }
        let word = system.word();
        let (own, others): (Vec<_>, _) = self
            .fitting(table)
            .into_iter()
            .partition(|e| name::listed(&e.fits, word));
        if own.is_empty() { others } else { own }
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
const BROAD: [&str; 19] = [
    "materials",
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
const HARMFUL_OTHER: &str = "harmful-other";

const HARMLESS_OTHER: &str = "harmless-other";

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
    let tickets: Vec<&TableEntry> = entries
        .iter()
        .flat_map(|entry| std::iter::repeat_n(*entry, weight(entry)))
        .collect();
    roller.pick(&tickets).copied()
}

/// Fills the placeholders in one pass, so that a name that looks like one stays as it is.
pub fn fill(text: &str, values: &[(&str, &str)]) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let known = part
            .split_once('}')
            .and_then(|(key, rest)| Some((values.iter().find(|v| v.0 == key)?.1, rest)));
        let (value, rest) = known.unwrap_or(("{", part));
        let opens_sentence = filled.is_empty() || filled.ends_with(". ");
        filled += &if opens_sentence && value.starts_with(['t', 'a']) {
            capital(value)
        } else {
            value.to_owned()
        };
        filled += rest;
    }
    filled
}

/// The other spells of a ritual's level and school: those that harm, if there are any, since a stray cure
/// is no backlash.
pub fn kindred<'a>(ritual: &Ritual, context: RulesContext<'a>) -> Vec<&'a Spell> {
    let school = ritual.spell.plain_school();
    let akin = |spell: &&Spell| {
        (school.is_empty() || spell.school.eq_ignore_ascii_case(&school))
            && spell.usual_level() == ritual.level
            && !name::same(&spell.name, &ritual.spell.name)
    };
    let (harmful, harmless): (Vec<_>, _) = context
        .spells
        .all()
        .iter()
        .filter(akin)
        .partition(|spell| spell.is_hostile());
    if harmful.is_empty() {
        harmless
    } else {
        harmful
    }
}

/// The entries that fit, given the spells that `{other}` could be.
pub fn usable<'a>(
    table: &'a [TableEntry],
    traits: &Traits,
    kindred: &[&Spell],
) -> Vec<&'a TableEntry> {
    let kind = |spell: &&Spell| {
        if spell.is_hostile() {
            HARMFUL_OTHER
        } else {
            HARMLESS_OTHER
        }
    };
    let mut traits = Traits(traits.0.clone());
    traits.0.extend(kindred.first().map(kind).map(String::from));
    let mut entries = traits.fitting(table);
    entries.retain(|entry| !kindred.is_empty() || !entry.text.contains("{other}"));
    entries
}

/// What an entry does to those whom it catches, given the spell that `{other}` is.
pub fn consequence_of(
    entry: &TableEntry,
    ritual: &Ritual,
    other: Option<&Spell>,
) -> Option<Consequence> {
    // A spell that only mends is no backlash, whoever it lands on.
    let harmful = |does: &&Consequence| does.is_harmful();
    let does = match entry.twist {
        None => entry.does.clone(),
        Some(Twist::Turned) => ritual
            .success()
            .filter(harmful)
            .map(|does| borrowed(does, &ritual.spell)),
        Some(Twist::Reversed) => ritual.success().map(Consequence::reversed),
        Some(Twist::Other) => {
            other.and_then(|spell| Some(borrowed(spell.does().filter(harmful)?, spell)))
        }
    };
    does.map(|does| {
        does.at(Levels {
            caster: None,
            spell: ritual.level,
        })
    })
}

/// A spell's consequence as a backlash, whose condition would otherwise have no end.
fn borrowed(does: &Consequence, spell: &Spell) -> Consequence {
    let rung = spell
        .duration_rung()
        .filter(|rung| *rung < Duration::Permanent);
    let own = || spell.duration.replace("(D)", "").parse().ok();
    Consequence {
        lasts: does.lasts.clone().or_else(own).or_else(|| rung?.lasting()),
        nature: [does.nature.clone(), spell.nature()].concat(),
        ..does.clone()
    }
}

/// An entry as one of a ritual's own outcomes.
pub fn as_outcome(entry: &TableEntry, ritual: &Ritual, other: Option<&Spell>) -> Consequence {
    let text = worded(
        entry,
        ritual,
        [
            "the leader",
            "a helper",
            other.map_or("another spell", |spell| &spell.name),
        ],
    );
    let is_leaders = matches!(entry.caught, Caught::Leader | Caught::Bystander);
    match consequence_of(entry, ritual, other) {
        Some(does) => Consequence {
            text,
            hits: is_leaders.then_some(Hits::Leader),
            ..does
        },
        None => Consequence::of_words(&text),
    }
}

/// An entry's text for a ritual. The names are the leader's, a helper's and another spell's.
pub fn worded(entry: &TableEntry, ritual: &Ritual, [leader, helper, other]: [&str; 3]) -> String {
    let level = ritual.level.max(1);
    let (dice, level) = (format!("{level}d6"), level.to_string());
    let (spell, other) = (spoken(ritual.spell_name()), spoken(other));
    let values = [
        ("leader", leader),
        ("helper", helper),
        ("other", &other),
        ("spell", &spell),
        ("dice", &dice),
        ("level", &level),
    ];
    fill(&entry.text, &values)
}

/// What the designer suggests for a ritual from one of the tables.
pub fn suggestions(table: &[TableEntry], ritual: &Ritual) -> Vec<String> {
    let entries = closest_first(table, ritual).into_iter();
    entries
        .map(|entry| worded(entry, ritual, ["the leader", "a helper", "another spell"]))
        .collect()
}

/// The entries that fit a ritual, the closest first.
pub fn closest_first<'a>(table: &'a [TableEntry], ritual: &Ritual) -> Vec<&'a TableEntry> {
    const PEOPLES: [(&str, &[&str]); 5] = [
        ("elf", &["elf", "elv"]),
        ("gnome", &["gnom"]),
        ("human", &["human"]),
        ("halfling", &["halfling"]),
        ("dwarf", &["dwar"]),
    ];
    let culture = name::fold(&ritual.design.culture);
    let is = |stems: &[&str]| {
        culture
            .split(' ')
            .any(|word| stems.iter().any(|stem| word.starts_with(stem)))
    };
    let mut traits = Traits::of(ritual);
    traits.0.extend(
        PEOPLES
            .iter()
            .filter(|people| is(people.1))
            .map(|people| people.0.to_owned()),
    );
    traits.0.push(culture.clone());
    let mut entries = traits.fitting(table);
    // Traits run from broad to narrow, so a later word is a closer fit.
    let closeness = |entry: &TableEntry| {
        traits
            .0
            .iter()
            .rposition(|word| name::listed(&entry.fits, word))
    };
    entries.sort_by_key(|entry| std::cmp::Reverse(closeness(entry)));
    entries
}
