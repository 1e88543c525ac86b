//! What is built into the binary. Tests show that all of it reads, so a failure here is an empty result.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::{Value, json};

use super::toml::document;
use crate::library::fs::disk::Text;
use crate::rules::consequence::Consequence;
use crate::rules::core::name;
use crate::rules::core::words::Word;
use crate::rules::design::Design;
use crate::rules::house::tables::Tables;
use crate::rules::party::Party;
use crate::rules::spell::Spell;
use crate::rules::spell::catalogue::{BuiltInSpells, Catalogue};
use crate::rules::spell::gloss::{CostlyComponent, Gloss};
use crate::rules::spell::kind::EffectKind;

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/rituals");

pub const RULES_PAGE: &str = include_str!("../../docs/rules.md");
pub const OPEN_GAME_LICENSE: &str = include_str!("../../LICENSE-OGL");

/// Each starter's file name and text.
pub fn starters() -> impl Iterator<Item = (&'static Path, &'static str)> {
    STARTERS
        .files()
        .filter_map(|file| Some((file.path(), file.contents_utf8()?)))
}

/// Starters are written cleanly, so they need none of the lenient reader, which is slow to set up.
pub fn starter_design(text: &str) -> Option<Design> {
    let mut written: Value = ::toml::from_str(text).ok()?;
    // The one short form that they use is an outcome that is only words.
    let outcomes = written
        .pointer_mut("/backlash/outcomes")
        .and_then(Value::as_array_mut);
    for outcome in outcomes.into_iter().flatten().filter(|own| own.is_string()) {
        *outcome = json!({ "text": outcome.take() });
    }
    Design::deserialize(&written).ok()
}

/// The name that a starter's text gives, without reading the rest.
pub fn starter_name(text: &str) -> &str {
    text.lines()
        .find_map(|line| line.strip_prefix("name = \"")?.strip_suffix('"'))
        .unwrap_or_default()
}

pub fn tables() -> &'static Tables {
    // The files with [[headers]] come last, or they would take in the keys after them.
    const TEXT: &str = concat!(
        include_str!("data/tables.toml"),
        include_str!("data/story-tables.toml"),
        include_str!("data/callers.toml"),
        include_str!("data/needs-of-people.toml"),
        include_str!("data/needs-of-places.toml"),
        include_str!("data/second-needs.toml"),
        include_str!("data/adversaries.toml"),
    );
    static TABLES: LazyLock<Tables> = LazyLock::new(|| ::toml::from_str(TEXT).unwrap_or_default());
    &TABLES
}

pub fn sample_party() -> Party {
    document::parse(
        Path::new("sample-party.toml"),
        include_str!("data/sample-party.toml"),
    )
    .unwrap_or_default()
}

fn data_lines(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.lines().filter(|line| !line.starts_with('#'))
}

/// The catalogue, with the user's own spells laid over it.
pub fn catalogue(homebrew: impl IntoIterator<Item = Spell>) -> Catalogue {
    static SPELLS: LazyLock<BuiltInSpells> = LazyLock::new(|| {
        let (mut spells, mut school) = (BuiltInSpells::with_capacity(640), "");
        for line in data_lines(include_str!("data/spells.txt")) {
            match (line.strip_prefix('['), line.split_once('|')) {
                (Some(heading), _) => school = heading.trim_end_matches(']'),
                (_, Some((name, _))) => {
                    spells.insert(
                        name::key(name),
                        LazyLock::new(Box::new(move || Box::new(spell(line, school)))),
                    );
                }
                _ => {}
            }
        }
        spells
    });
    Catalogue::over(Some(&SPELLS), homebrew)
}

/// A table that has a line for each spell: its name, and then the rest.
struct BySpell(Vec<(&'static str, &'static str)>);

impl BySpell {
    fn of(table: &'static str, separator: char) -> Self {
        let split = |line: &'static str| line.trim_start_matches('"').split_once(separator);
        Self(data_lines(table).filter_map(split).collect())
    }

    /// Most commands want one spell, which is found sooner than a map is made.
    fn get(&self, spell: &str) -> Option<&'static str> {
        let (_, rest) = self.0.iter().find(|(name, _)| *name == spell)?;
        Some(rest)
    }
}

fn gloss(spell: &'static str) -> Gloss {
    static SUMMARIES: LazyLock<BySpell> =
        LazyLock::new(|| BySpell::of(include_str!("data/spell-summaries.txt"), '|'));
    static EFFECTS: LazyLock<BySpell> =
        LazyLock::new(|| BySpell::of(include_str!("data/spell-effects.toml"), '"'));
    static COMPONENTS: LazyLock<BySpell> =
        LazyLock::new(|| BySpell::of(include_str!("data/spell-components.txt"), '|'));
    let component = COMPONENTS.get(spell).and_then(|line| {
        let (gp, what) = line.split_once('|')?;
        Some(CostlyComponent {
            what,
            gp: gp.parse().ok()?,
        })
    });
    let mut cells = SUMMARIES.get(spell).unwrap_or_default().split('|');
    let mut cell = || cells.next().unwrap_or_default();
    let read_effect = move || {
        let table = EFFECTS.get(spell)?.strip_prefix(" = ")?;
        let value = ::toml::de::ValueDeserializer::parse(table).ok()?;
        Consequence::deserialize(value).ok()
    };
    Gloss {
        summary: cell(),
        keywords: cell(),
        kinds: cell()
            .split_terminator(',')
            .filter_map(EffectKind::parse)
            .collect(),
        component,
        does: LazyLock::new(Box::new(read_effect)),
    }
}

fn spell(line: &'static str, school: &str) -> Spell {
    let mut cells = line.split('|');
    let mut cell = || cells.next().unwrap_or_default();
    let class_level = |entry: &str| {
        entry
            .rsplit_once(' ')
            .and_then(|(class, level)| Some((class.into(), level.parse().ok()?)))
    };
    let name = cell();
    let mut spell = Spell {
        name: name.into(),
        gloss: Some(Arc::new(gloss(name))),
        levels: cell().split(',').filter_map(class_level).collect(),
        subschool: cell().into(),
        descriptors: cell().split_terminator(',').map(String::from).collect(),
        range: match cell() {
            "C" => "Close (25 ft. + 5 ft./2 levels)",
            "M" => "Medium (100 ft. + 10 ft./level)",
            "L" => "Long (400 ft. + 40 ft./level)",
            other => other,
        }
        .into(),
        duration: cell().into(),
        save: cell().into(),
        school: school.into(),
        ..Spell::default()
    };
    for (kinds, aim) in cells.filter_map(|cell| cell.split_once(':')) {
        for (kind, fact) in [
            ('t', &mut spell.target),
            ('a', &mut spell.area),
            ('e', &mut spell.effect),
        ] {
            if kinds.contains(kind) {
                *fact = aim.into();
            }
        }
    }
    spell
}

/// A starter's own file, which its copy starts from.
pub fn starter_text(starter: &str) -> Text {
    let is_it = |(_, text): &(&Path, &str)| starter_name(text) == starter;
    starters()
        .find(is_it)
        .map(|(_, text)| Text::plain(text))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_starter_reads_as_any_other_file_would() {
        for (path, text) in starters() {
            assert_eq!(
                starter_design(text),
                Some(document::parse(path, text).unwrap()),
                "{path:?}"
            );
        }
    }
}
