//! What is built into the binary. Tests show that all of it reads, so a failure here is an empty result.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::toml::document;
use crate::rules::consequence::Consequence;
use crate::rules::house::tables::Tables;
use crate::rules::party::Party;
use crate::rules::spell::Spell;

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/rituals");

pub const RULES_PAGE: &str = include_str!("../../docs/rules.md");
pub const OPEN_GAME_LICENSE: &str = include_str!("../../LICENSE-OGL");

/// Each starter's file name and text.
pub fn starters() -> impl Iterator<Item = (&'static Path, &'static str)> {
    STARTERS
        .files()
        .filter_map(|file| Some((file.path(), file.contents_utf8()?)))
}

pub fn tables() -> &'static Tables {
    static TABLES: LazyLock<Tables> =
        LazyLock::new(|| ::toml::from_str(include_str!("data/tables.toml")).unwrap_or_default());
    &TABLES
}

pub fn sample_party() -> Party {
    document::parse(
        Path::new("sample-party.toml"),
        include_str!("data/sample-party.toml"),
    )
    .unwrap_or_default()
}

pub fn spells() -> Vec<Spell> {
    let mut effects: HashMap<String, Consequence> =
        ::toml::from_str(include_str!("data/spell-effects.toml")).unwrap_or_default();
    let mut school = "";
    let mut spells = Vec::new();
    for line in include_str!("data/spells.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        match line.strip_prefix('[') {
            Some(heading) => school = heading.trim_end_matches(']'),
            None => {
                let spell = spell(line, school);
                spells.push(Spell {
                    does: effects.remove(&spell.name),
                    ..spell
                });
            }
        }
    }
    spells
}

fn spell(line: &str, school: &str) -> Spell {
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
