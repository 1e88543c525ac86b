//! Spell lists from spreadsheets, and homebrew spells.

use std::fs::{self, File};

use encoding_rs::UTF_8;
use ritual_workbench::library::import::spell_list::{self, SpellList};
use ritual_workbench::rules::spell::catalogue::Catalogue;
use serde_json::json;

use super::*;

const LIST: &str =
    "Name,Level,School,Range\nFée's Veil,2,Illusion,Close\nWell Song,3,Conjuration,Touch\n";

fn read(content: impl AsRef<[u8]>) -> SpellList {
    let sandbox = Sandbox::new();
    spell_list::spell_list(
        &beside(&sandbox, "list.csv", content),
        UTF_8,
        &Catalogue::default(),
    )
    .unwrap()
}

/// Each imported spell as name, level, range rung and duration rung, and each skipped row's line and reason.
fn import_sample(name: &str) -> Value {
    let sandbox = Sandbox::new();
    let path = repository().join(format!("tests/spell-lists/{name}.csv"));
    let import = ["import", path.to_str().unwrap()];
    let (report, before) = (sandbox.json(&import), contents(&sandbox));
    assert_eq!(
        sandbox.json(&import)["added"],
        json!([]),
        "a second import adds nothing"
    );
    assert_eq!(contents(&sandbox), before);

    let spells = sandbox.json(&["spells"]);
    let own = spells
        .as_array()
        .unwrap()
        .iter()
        .filter(|spell| spell["source"] == name);
    let added: Value = own
        .map(|s| json!([s["name"], s["level"], s["range_rung"], s["duration_rung"]]))
        .collect();
    let skipped: Value = report["skipped"]
        .as_array()
        .unwrap()
        .iter()
        .map(|r| json!([r["line"], r["reason"]]))
        .collect();
    json!([added, skipped])
}

#[test]
fn a_wide_database() {
    let added = json!([
        ["Ashen Veil", 2, "close", "minutes"],
        ["Well Song", 3, "touch", "days"]
    ]);
    assert_eq!(import_sample("wide-database"), json!([added, []]));

    let list = read(fs::read(repository().join("tests/spell-lists/wide-database.csv")).unwrap());
    assert_eq!(
        (list.added[0].area.as_str(), list.added[0].descriptors.len()),
        ("", 0)
    );
    assert_eq!(json!(list.added[1].levels), json!({ "Clr": 3, "Drd": 2 }));
}

#[test]
fn a_list_with_semicolons() {
    let added = json!([
        ["Fée's Bargain", 4, null, "hours"],
        ["Moth Light", 0, null, "minutes"]
    ]);
    assert_eq!(
        import_sample("semicolons"),
        json!([added, [[4, "it repeats line 3"]]])
    );
}

#[test]
fn a_hand_kept_list() {
    let added = json!([
        ["Hearth Ward", 1, "medium", "hours"],
        ["Rust Bloom", 2, "close", "instantaneous"]
    ]);
    assert_eq!(
        import_sample("hand-kept"),
        json!([added, [[3, "it is a comment"]]])
    );
}

#[test]
fn every_way_of_saving_a_list_gives_the_same_spells() {
    let forms: Vec<Vec<u8>> = vec![
        LIST.replace(',', ";").into(),
        LIST.replace(',', "\t").into(),
        LIST.replace(',', " , ").into(),
        LIST.replace('\n', "\r\n").into(),
        LIST.replace('\n', "\r").into(),
        LIST.replace('\n', ",,\n,,,,,\n\n").into(),
        LIST.trim_end().into(),
        LIST.replace("Name,Level", "NAME_EN,Spell Level").into(),
        LIST.replace(",2,", ",2nd,").replace(",3,", ",Lvl 3,").into(),
        LIST.replace(",2,", ",2.0,").replace(",3,", ",３,").into(),
        format!("\u{feff}sep=,\nOur spells, by Bo\n\n{LIST}").into(),
        utf16(&LIST.replace(',', "\t"), u16::to_le_bytes),
        utf16(LIST, u16::to_be_bytes),
        "Range,Notes,School,Level,Name\nClose,\"a, \"\"b\"\"\nc\",Illusion,2,Fée's Veil\nTouch,,Conjuration,3,\"Well Song\"".into(),
    ];
    let clean = read(LIST);
    assert_eq!(clean.added.len(), 2);
    for form in forms {
        assert_eq!(
            SpellList {
                unread: Vec::new(),
                ..read(&form)
            },
            clean,
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}

#[test]
fn every_skipped_row_has_its_line_and_reason() {
    let long = format!("Long,1,{},", "x".repeat(501));
    let rows = [
        (",1,Illusion,", "no name"),
        ("Blank,,Illusion,", "no level"),
        ("High,21,Illusion,", "\"21\", is not a number from 0 to 20"),
        ("Vague,about 2,Illusion,", "\"about 2\", is not a number"),
        ("Teleport, Least,1,Conjuration,Touch", "more cells"),
        (&long, "longer than 500 bytes"),
        ("Name,Level,School,Range", "repeats the headings"),
        ("FEES VEIL,5,Illusion,", "repeats line 2"),
        ("Total,5,,", "totals"),
        (
            "Open,1,\"Illusion,Close\nLost,1,Illusion,Close",
            "never closed",
        ),
        (
            "Open,1,Illusion,\"Close\nLost,1,Illusion,Close",
            "never closed",
        ),
    ];
    for (row, reason) in rows {
        let list = read(format!("{LIST}\n{row}\n"));
        let [skipped] = list.skipped.as_slice() else {
            panic!("{row}: {list:?}")
        };
        assert_eq!((list.added.len(), skipped.line), (2, 5), "{row}");
        assert_has(&skipped.reason.to_string(), reason);
    }
}

#[test]
fn a_list_sorted_by_class_gives_each_spell_all_its_classes() {
    let list = read(
        "Name,Class,Level\n,Cleric,1\nReed Pipe,Cleric,2\nWell Song,Cleric,3\nWELL SONG,Wizard,4\nReed Pipe,Wizard,5\nReed Pipe,Wizard,6\n",
    );
    let levels: Vec<Vec<i32>> = list
        .added
        .iter()
        .map(|spell| spell.levels.values().copied().collect())
        .collect();
    assert_eq!(levels, [[2, 5], [3, 4]]);
    assert_has(&list.skipped[1].to_string(), "repeats line 3");
}

#[test]
fn another_encoding_must_be_named() {
    let sandbox = Sandbox::new();
    beside(
        &sandbox,
        "old.csv",
        encoding_rs::WINDOWS_1252.encode(LIST).0,
    );
    beside(&sandbox, "no-bom.csv", &utf16(LIST, u16::to_le_bytes)[2..]);
    for file in ["old.csv", "no-bom.csv"] {
        let ran = sandbox.run(&["import", file]);
        assert_eq!(ran.code, Some(1));
        assert_has(&ran.err, "--encoding");
    }
    assert_eq!(
        sandbox
            .run(&["import", "old.csv", "--encoding", "runes"])
            .code,
        Some(2)
    );
    assert!(!sandbox.library().exists());
    assert_eq!(
        sandbox.json(&["import", "old.csv", "--encoding", "latin-1"])["added"][0],
        "Fée's Veil"
    );
}

#[test]
fn what_is_no_list_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    beside(&sandbox, "book.XLSX", b"PK\x03\x04\xff");
    beside(&sandbox, "prices.csv", "Item,Price\nRope,1\n");
    File::create(beside(&sandbox, "huge.csv", ""))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    let causes = [
        ("book.XLSX", "as CSV"),
        ("prices.csv", "no headings"),
        ("huge.csv", "64 MiB"),
        (".", "it has no rituals in it"),
    ];
    for (file, cause) in causes {
        let ran = sandbox.run(&["import", file]);
        assert_eq!(ran.code, Some(1));
        assert_has(&ran.err, cause);
    }
}

#[test]
fn a_long_list_is_split_over_files() {
    let sandbox = Sandbox::new();
    let rows: String = (0..1001).map(|n| format!("Zap {n},1\n")).collect();
    beside(&sandbox, "zaps.csv", format!("Name,Level\n{rows}"));
    sandbox.json(&["import", "zaps.csv"]);
    assert_eq!(contents(&sandbox).len(), 2);
    assert_eq!(
        open(&sandbox)
            .spells
            .all()
            .iter()
            .filter(|spell| spell.origin.is_some())
            .count(),
        1001
    );
}

#[test]
fn the_users_spell_wins_over_a_built_in_one() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    beside(&sandbox, "ours.csv", "Name,Level\nalarm,4\n");
    sandbox.json(&["import", "ours.csv"]);
    assert_eq!(sandbox.json(&["show", "Ward"])["level"], 4);
    assert_eq!(
        each(&sandbox.json(&["spells", "alarm"]), "source"),
        ["ours"]
    );
    assert_has(&sandbox.run(&["spells", "alarm"]).out, "(from ours)");
}
