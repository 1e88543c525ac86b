//! Seeded random rituals through a save and a load, and damaged files through every reader.

use std::fs;

use encoding_rs::UTF_8;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use ritual_workbench::library::Item;
use ritual_workbench::library::fs::disk::Text;
use ritual_workbench::library::import::spell_list;
use ritual_workbench::library::journal::Entry;
use ritual_workbench::library::toml::document::{self, Document, SpellFile};
use ritual_workbench::library::toml::shape::Shape;
use ritual_workbench::report::play::journal;
use ritual_workbench::report::players::Audience;
use ritual_workbench::report::ritual::handout::{Format, Handout};
use ritual_workbench::rules::design::System;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::house::HouseRules;
use ritual_workbench::rules::spell::catalogue::Catalogue;

use super::*;

pub fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases,
        failure_persistence: None,
        max_shrink_iters: 2000,
        ..Config::default()
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &[35; 32]));
    let passes = |value| {
        test(value);
        Ok(())
    };
    runner
        .run(&strategy, passes)
        .unwrap_or_else(|error| panic!("{error}"));
}

/// Trimmed and not empty, as the reader leaves text, and full of what TOML has to escape.
fn text() -> BoxedStrategy<String> {
    let pieces = vec![
        "a", "B", "é", "山", "🔥", " ", "\n", "\r\n", "\t", "\0", "\u{1b}", "\"", "\"\"\"", "'''",
        "\\", "#", ",", "=", "[x]",
    ];
    prop::collection::vec(select(pieces), 0..5)
        .prop_map(|pieces| format!("{}z", pieces.concat().trim_start()))
        .boxed()
}

/// Any value of a shape, so that a key added to a file is covered without a change here.
fn any_of(key: &str, shape: &Shape) -> BoxedStrategy<Value> {
    let one_of = |words: &[&str]| {
        select(
            words
                .iter()
                .map(|word| Value::from(*word))
                .collect::<Vec<_>>(),
        )
        .boxed()
    };
    match shape {
        Shape::Either { plain, .. } => any_of(key, plain),
        Shape::Flag => any::<bool>().prop_map(Value::from).boxed(),
        Shape::Number { least, most } => prop_oneof![
            Just(*least),
            (*least).max(-3).min(*most)..=(*most).min(9).max(*least),
            *least..=*most
        ]
        .prop_map(Value::from)
        .boxed(),
        Shape::Text { .. } => text().prop_map(Value::from).boxed(),
        Shape::Formatted(_) => match key {
            "clock"
            | "deadline"
            | "since"
            | "ends"
            | "caught"
            | "negative_levels_end"
            | "died"
            | "opens"
            | "began"
            | "rests_until"
            | "free_from" => one_of(&["Day 1, 08:00", "Day 70, 23:59:06"]),
            "damage" | "effect_roll" | "incubation" => one_of(&["1d6", "1000d6"]),
            "save" => one_of(&["ref half", "fort negates"]),
            "lasts" | "wears_off" | "dead_at_most" => {
                one_of(&["3 days", "1 hour/level", "permanent"])
            }
            "removes" => one_of(&["disease", "Blinded"]),
            _ => one_of(&["7", "1d8+1/level (max +5)", "1d8/2 levels (max 5d8)"]),
        },
        Shape::Word(words) => one_of(&words.iter().map(String::as_str).collect::<Vec<_>>()),
        Shape::List { item, .. } => prop::collection::vec(any_of(key, item), 0..4)
            .prop_map(Value::from)
            .boxed(),
        Shape::Map(item) => {
            let keys = select(vec!["Heal", "Craft (a.b)", "Perform \"loud\"", "山"]);
            prop::collection::btree_map(keys, any_of(key, item), 0..4)
                .prop_map(Value::from_iter)
                .boxed()
        }
        Shape::Table(fields) => {
            let field = |field: &ritual_workbench::library::toml::shape::KeyShape| {
                let (name, needed) = (
                    field.name.clone(),
                    field.required || ["level", "condition"].contains(&field.name.as_str()),
                );
                (any::<bool>(), any_of(&name, &field.shape)).prop_map(move |(given, value)| {
                    (given || needed).then(|| (name.clone(), value))
                })
            };
            let is_too_deep =
                |name: &str| key == "helpers" && ["helpers", "xp", "leader_only"].contains(&name);
            let is_nested = ["otherwise", "if_saved"].contains(&key);
            fields
                .iter()
                .filter(|field| {
                    !(is_too_deep(&field.name) || is_nested && field.name.starts_with("damage"))
                })
                .map(field)
                .collect::<Vec<_>>()
                .prop_map(|pairs| Value::from_iter(pairs.into_iter().flatten()))
                .boxed()
        }
    }
}

fn any_design() -> impl Strategy<Value = Design> {
    any_of("", Design::shape()).prop_filter_map("breaks a rule between keys", |mut json| {
        let system: System = serde_json::from_value(json["system"].clone()).unwrap_or_default();
        for &key in system.foreign_keys() {
            let (table, key) = key
                .split_once('.')
                .map_or((String::new(), key), |(table, key)| {
                    (format!("/{table}"), key)
                });
            json.pointer_mut(&table)
                .and_then(Value::as_object_mut)
                .map(|table| table.remove(key));
        }
        Ritual::resolve(serde_json::from_value(json).unwrap(), &Catalogue::default())
            .ok()
            .map(|ritual| ritual.design)
    })
}

fn any_party() -> impl Strategy<Value = Party> {
    any_of("", Party::shape()).prop_filter_map("has namesakes", |json| {
        let mut party: Party = serde_json::from_value(json).unwrap();
        party.finish(&Value::Null).ok().map(|()| party)
    })
}

/// Saves each version over the last, and expects to read it back with the first text's comments.
fn assert_survives<D: Document + std::fmt::Debug>(start: &str, versions: Vec<D>) {
    let path = Path::new("file.toml");
    let mut text = Text::decode(start.as_bytes(), UTF_8).unwrap();
    let mut old = document::parse(path, &text.body).unwrap_or_default();
    for new in versions {
        text = Text::decode(
            &document::rewritten(path, &text, &old, &new).unwrap(),
            UTF_8,
        )
        .unwrap();
        old = document::parse(path, &text.body).unwrap();
        assert_eq!(old, new, "{}", text.body);
        start
            .lines()
            .filter_map(|line| line.split_once("# "))
            .for_each(|(_, comment)| assert_has(&text.body, comment));
    }
}

#[test]
fn any_ritual_survives_a_save_and_a_load() {
    let starts = vec![String::new(), CURSE.into(), CURSE.replace('\n', "\r\n"), "Name = 'A' # terse\nspell = 'Alarm'\ntoll.damage = '2d6'\ncasting = { skills = 'Heal' }\n[adjustments]\nlabel = 'x'\ndc = 1".into()];
    for_all(
        crate::sandbox::rounds(30, 80),
        (select(starts), prop::collection::vec(any_design(), 2)),
        |(start, designs)| assert_survives(&start, designs),
    );
}

#[test]
fn any_party_survives_a_save_a_shuffle_and_a_load() {
    let start = include_str!("../../../src/library/data/sample-party.toml");
    let shuffled =
        Just(ritual_workbench::library::builtin::sample_party().characters).prop_shuffle();
    for_all(
        30,
        (shuffled, 0..6usize, any_party()),
        |(mut characters, kept, party)| {
            characters.truncate(kept);
            characters.splice(
                kept / 2..kept / 2,
                party.characters.first().cloned().map(|mut new| {
                    new.harm = Default::default();
                    new
                }),
            );
            assert_survives(
                start,
                vec![
                    Party {
                        characters,
                        ..Party::default()
                    },
                    party,
                ],
            );
        },
    );
}

/// Cuts, splices and swapped numbers, as bad disks, merges and fingers make them.
fn damaged(samples: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let scraps = vec![
        "",
        "",
        "\"",
        "'''",
        "[",
        "]]",
        "{",
        "}",
        ",",
        ";",
        "\n",
        "\r",
        "\0",
        "=",
        "#",
        "é",
        "\u{feff}",
        "\\u",
        "<<<<<<< HEAD\n",
    ];
    let numbers = vec![
        "0",
        "1",
        "-1",
        "7",
        "100",
        "1000",
        "20000000",
        "2147483647",
        "9223372036854775807",
        "1e99",
    ];
    let blow = (
        any::<Index>(),
        0..12usize,
        select(scraps),
        select(numbers),
        0..8u8,
    );
    (select(samples), prop::collection::vec(blow, 1..4)).prop_map(|(mut bytes, blows)| {
        for (place, length, scrap, number, kind) in blows {
            let at = place.index(bytes.len() + 1);
            let digit = (at..bytes.len())
                .find(|i| bytes[*i].is_ascii_digit())
                .unwrap_or(at);
            let digits = bytes[digit..]
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            match kind {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, 0xf0 + length as u8),
                2 | 3 => drop(bytes.splice(at..(at + length).min(bytes.len()), scrap.bytes())),
                _ => drop(bytes.splice(digit..digit + digits, number.bytes())),
            }
        }
        bytes
    })
}

fn samples(folder: &str, ending: &str) -> Vec<Vec<u8>> {
    let files = walkdir::WalkDir::new(repository().join("tests").join(folder))
        .sort_by_file_name()
        .into_iter()
        .flatten();
    files
        .filter(|file| file.path().extension().is_some_and(|own| own == ending))
        .map(|file| fs::read(file.path()).unwrap())
        .collect()
}

/// Runs `read` on each damaged file, and expects the file to be as it was.
fn assert_unharmed(cases: u32, file: &str, samples: Vec<Vec<u8>>, read: impl Fn(&Path, &Library)) {
    let sandbox = Sandbox::new();
    let library = open(&sandbox);
    for_all(cases, damaged(samples), |bytes| {
        let path = sandbox.write(file, &bytes);
        read(&path, &library);
        assert_eq!(contents(&sandbox), BTreeMap::from([(path, bytes)]));
    });
}

#[test]
fn damaged_toml_never_panics_a_loader() {
    assert_unharmed(
        500,
        "file.toml",
        [samples("format-1", "toml"), vec![CURSE.into(); 4]].concat(),
        |path, library| {
            let others = [
                document::open::<Party>(path).err(),
                document::open::<HouseRules>(path).err(),
                document::open::<SpellFile>(path).err(),
            ];
            let item = Item::read(path, &library.spells);
            for error in others.iter().flatten().chain(item.as_ref().err()) {
                assert!(!error.cause.is_empty() && error.to_string().len() < 1000);
            }
            if let Ok(item) = item {
                let handout = Handout {
                    rituals: vec![&item.ritual],
                    owner: None,
                    title: None,
                    format: Format::Html,
                    audience: Audience::Gm,
                };
                assert_has(&handout.text(library.context()), "</html>");
            }
        },
    );
}

#[test]
fn damaged_lists_never_panic_the_importer_and_what_is_added_loads() {
    assert_unharmed(
        400,
        "list.csv",
        samples("spell-lists", "csv"),
        |path, library| {
            if let Ok(list) = spell_list::spell_list(path, UTF_8, &library.spells) {
                let file = SpellFile { spells: list.added };
                document::rewritten(path, &Text::default(), &SpellFile::default(), &file).unwrap();
            }
        },
    );
}

#[test]
fn damaged_journal_entries_never_panic_a_replay() {
    let renamed = |bytes: Vec<u8>| {
        let mut json: Value = serde_json::from_slice(&bytes).unwrap();
        json["id"] = "entry".into();
        json.to_string().into_bytes()
    };
    let party = open(&Sandbox::copy_of("format-1")).party;
    assert_unharmed(
        600,
        "entry.json",
        samples("format-1", "json")
            .into_iter()
            .map(renamed)
            .collect(),
        |path, library| {
            if let Ok(entry) = Entry::read(path) {
                assert_has(&journal::page(&entry).to_markdown(1), "Day ");
                journal::running([&entry].into_iter(), party.clock);
                entry.activity.settle(&mut party.clone(), library.context());
                entry.settlement.iter().for_each(|settlement| {
                    settlement.take_back(&mut party.clone(), &library.shelf)
                });
            }
        },
    );
}

#[test]
fn no_command_changes_a_damaged_library() {
    let files = [
        "party.toml",
        "house-rules.toml",
        "rituals/a.toml",
        "spells/a.toml",
        "journal/open/a.json",
    ];
    for_all(
        4,
        prop::collection::vec(damaged(samples("format-1", "toml")), files.len()),
        |damage| {
            let sandbox = Sandbox::new();
            files
                .iter()
                .zip(damage)
                .for_each(|(file, bytes)| drop(sandbox.write(file, bytes)));
            let before = contents(&sandbox);
            for args in [
                &["check"][..],
                &["export"],
                &["cast", "Ink Mirror", "--leader", "Nobody", "--record"],
            ] {
                assert!(matches!(sandbox.run(args).code, Some(0..=2)), "{args:?}");
            }
            assert_eq!(contents(&sandbox), before);
        },
    );
}
