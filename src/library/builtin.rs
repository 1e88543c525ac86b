//! What is built into the binary. Tests show that all of it reads, so a failure here is an empty result.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::toml::document;
use crate::library::fs::disk::Text;
use crate::rules::consequence::Consequence;
use crate::rules::core::name;
use crate::rules::core::words::Word;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::tables::Tables;
use crate::rules::party::Party;
use crate::rules::spell::Spell;
use crate::rules::spell::catalogue::Catalogue;
use crate::rules::spell::gloss::{CostlyComponent, Gloss, SpellTrait};
use crate::rules::spell::kind::EffectKind;

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/rituals");

pub const RULES_PAGE: &str = include_str!("../../docs/rules.md");
pub const OPEN_GAME_LICENSE: &str = include_str!("../../LICENSE-OGL");

/// A built-in ritual, with the file that its copy starts from.
pub struct Starter {
    pub text: &'static str,
    pub ritual: Ritual,
}

pub fn starters() -> &'static [Starter] {
    static READ: LazyLock<Vec<Starter>> = LazyLock::new(|| {
        let spells = catalogue([]);
        let read = |file: &'static include_dir::File| {
            let text = file.contents_utf8()?;
            let ritual = Ritual::resolve(document::parse(file.path(), text).ok()?, &spells).ok()?;
            Some(Starter { text, ritual })
        };
        STARTERS.files().filter_map(read).collect()
    });
    &READ
}

pub fn starter(wanted: &str) -> Option<&'static Starter> {
    starters()
        .iter()
        .find(|own| name::same(own.ritual.name(), wanted))
}

pub fn tables() -> &'static Tables {
    // The files with [[headers]] come last, or they would take in the keys after them.
    const TEXT: &str = concat!(
        include_str!("data/suits.toml"),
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
    static SPELLS: LazyLock<HashMap<String, Spell>> = LazyLock::new(|| {
        let (mut spells, mut glosses, mut school) = (HashMap::new(), glosses(), "");
        for line in data_lines(include_str!("data/spells.txt")) {
            if let Some(heading) = line.strip_prefix('[') {
                school = heading.trim_end_matches(']');
            } else {
                let mut spell = spell(line, school);
                spell.gloss = glosses.remove(spell.name.as_str()).map(Arc::new);
                spells.insert(name::key(&spell.name), spell);
            }
        }
        spells
    });
    Catalogue::over(Some(&SPELLS), homebrew)
}

/// What the workbench's own tables say of each spell, by its name.
fn glosses() -> HashMap<&'static str, Gloss> {
    let rows = |table| data_lines(table).map(|line| line.split('|').collect::<Vec<_>>());
    let mut effects: HashMap<String, Consequence> =
        ::toml::from_str(include_str!("data/spell-effects.toml")).unwrap_or_default();
    let mut glosses = HashMap::new();
    for row in rows(include_str!("data/spell-summaries.txt")) {
        if let [spell, summary, keywords, kinds] = row[..] {
            let kinds = kinds
                .split_terminator(',')
                .filter_map(EffectKind::parse)
                .collect();
            let does = effects.remove(spell);
            glosses.insert(
                spell,
                Gloss {
                    summary,
                    keywords,
                    kinds,
                    component: None,
                    xp: 0,
                    traits: Vec::new(),
                    does,
                },
            );
        }
    }
    for row in rows(include_str!("data/spell-components.txt")) {
        if let [spell, gp, what] = row[..]
            && let Some(gloss) = glosses.get_mut(spell)
        {
            match what {
                "XP" => gloss.xp = gp.parse().unwrap_or(0),
                _ => gloss.component = gp.parse().ok().map(|gp| CostlyComponent { what, gp }),
            }
        }
    }
    for row in rows(include_str!("data/spell-traits.txt")) {
        for spell in &row[1..] {
            glosses
                .entry(spell)
                .and_modify(|gloss| gloss.traits.extend(SpellTrait::parse(row[0])));
        }
    }
    glosses
}

fn spell(line: &'static str, school: &str) -> Spell {
    let mut cells = line.split('|');
    let mut cell = || cells.next().unwrap_or_default();
    let class_level = |entry: &str| {
        entry
            .rsplit_once(' ')
            .and_then(|(class, level)| Some((class.into(), level.parse().ok()?)))
    };
    let mut spell = Spell {
        name: cell().into(),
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
pub fn starter_text(name: &str) -> Text {
    starter(name)
        .map(|own| Text::plain(own.text))
        .unwrap_or_default()
}
