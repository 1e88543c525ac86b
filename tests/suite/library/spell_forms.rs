//! Spell lists as they are really kept: other headings, flags, short forms, JSON and TOML.

use encoding_rs::UTF_8;
use ritual_workbench::library::builtin;
use ritual_workbench::library::import::spell_list;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::spell::catalogue::Catalogue;
use ritual_workbench::rules::spell::ladder::Duration;
use serde_json::json;

use super::*;

fn import(sandbox: &Sandbox, file: &str, text: &str) -> Value {
    beside(sandbox, file, text);
    sandbox.json(&["import", file])
}

fn spell(file: &str, text: &str) -> Value {
    let sandbox = Sandbox::new();
    import(&sandbox, file, text);
    let mut spell = sandbox.json(&["spells", "Reed Pipe"])[0].take();
    spell["source"].take();
    spell
}

#[test]
fn an_import_names_the_dcs_that_it_moves_and_never_changes_a_starter() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    let starters = |library: &Library| -> Vec<String> {
        let starters = library
            .shelf
            .items()
            .iter()
            .filter(|item| item.path.is_none());
        let again = starters
            .map(|item| Ritual::resolve(item.ritual.design.clone(), &library.spells).unwrap());
        again
            .map(|ritual| {
                format!(
                    "{:?} {:?}",
                    ritual.list_price(library.context()),
                    ritual.success()
                )
            })
            .collect()
    };
    let before = starters(&open(&sandbox));
    let rows: String = builtin::catalogue([])
        .all()
        .to_vec()
        .iter()
        .map(|spell| format!("\"{}\",6,30 feet,Until sunrise,a cone\n", spell.name))
        .collect();
    let answer = import(
        &sandbox,
        "all.csv",
        &format!("Name,Level,Range,Duration,Area\nName Theft,9,Long,1 day,\n{rows}"),
    );
    assert_eq!(
        answer["repriced"],
        json!([{ "name": "Ward", "dc_before": 21, "dc_after": 31 }])
    );
    assert_eq!(starters(&open(&sandbox)), before);
}

#[test]
fn headings_are_matched_loosely_and_every_other_column_is_named() {
    let sandbox = Sandbox::new();
    let list =
        "Spell Name,Wiz Lvl,School of Magic,Range (ft.),Page,,\nReed Pipe,2,abj,med,12,odd,\n";
    assert_eq!(
        import(&sandbox, "a.csv", list)["unread"],
        json!(["Page", "column 6"])
    );
    let spell = spell("a.csv", list);
    assert_eq!(
        json!([spell["level"], spell["school"], spell["range_rung"]]),
        json!([2, "Abjuration", "medium"])
    );
}

#[test]
fn flags_beside_a_level_column_are_not_levels() {
    let answer = import(
        &Sandbox::new(),
        "a.csv",
        "Name,Level,Cleric,Wizard\nReed Pipe,,0,1\nZap,3,1,0\n",
    );
    assert_eq!(
        (&answer["added"], &answer["skipped"][0]["name"]),
        (&json!(["Zap"]), &json!("Reed Pipe"))
    );
    assert_eq!(answer["unread"], json!(["Cleric", "Wizard"]));
    assert_eq!(
        spell("a.csv", "Name,Cleric,Wizard\nReed Pipe,0,1\n")["level"],
        1
    );
}

#[test]
fn short_forms_are_settled_at_import() {
    let read = |heading: &str, cell: &str| {
        let list = format!("Name,Level,{heading}\nZap,1,\"{cell}\"\n");
        spell_list::spell_list_in(
            Path::new("a.csv"),
            list.as_bytes(),
            UTF_8,
            &Catalogue::default(),
        )
        .unwrap()
        .added
        .remove(0)
    };
    let ranges = [
        ("med", "medium"),
        ("Med.", "medium"),
        ("Short (25 ft. + 5 ft./2 levels)", "close"),
        ("400 ft + 40 ft/lvl", "long"),
        ("tch", "touch"),
    ];
    for (cell, rung) in ranges {
        assert_eq!(
            read("Range", cell)
                .range_rung()
                .map(|rung| rung.to_string()),
            Some(rung.into()),
            "{cell}"
        );
    }
    let durations = [
        ("perm until stepped on, then 2 rds", "permanent"),
        ("Until dispelled", "permanent"),
        ("until it is dispelled or 2 rds after", "permanent"),
        ("1 hr/lvl or until dispelled", "hours"),
        ("Inst.", "instantaneous"),
        ("1 wk", "days"),
        ("1 d/lvl (D)", "days"),
        ("1d4 r", "rounds"),
        ("10m/lvl", "minutes"),
        ("conc + 2 rds", "rounds"),
    ];
    for (cell, rung) in durations {
        assert_eq!(
            read("Duration", cell)
                .duration_rung()
                .map(|rung| rung.to_string()),
            Some(rung.into()),
            "{cell}"
        );
    }
    assert_eq!(
        read("Descriptors", "cold, or sonic").descriptors,
        ["Cold", "Sonic"]
    );
    assert_eq!(
        read("Descriptors", "elec or lang-dep").descriptors,
        ["Electricity", "Language-Dependent"]
    );
    assert_eq!(read("Duration", "1 wk (D)").duration, "1 week (D)");
    assert_eq!(read("School", "Necro.").school, "Necromancy");
    assert_eq!(
        Duration::of("perm until stepped on, then 2 rds"),
        Some(Duration::Rounds),
        "a saved ritual keeps its DC"
    );
}

#[test]
fn json_and_toml_give_the_same_spell_as_a_spreadsheet() {
    let clean = spell(
        "a.csv",
        "Name,Level,School,Descriptors\nReed Pipe,\"cleric 2, wizard 3\",Evocation,\"Air, Sonic\"\n",
    );
    let keys = r#""level": {"cleric": 2, "wizard": 3}, "school": {"name": "Evocation"}, "descriptors": ["Air", "Sonic"]"#;
    let toml = "[[spells]]\nname = 'Reed Pipe'\nlevels = { Clr = 2, 'Sor/Wiz' = 3 }\nschool = 'Evocation'\ndescriptors = ['Air', 'Sonic']\n";
    let forms = [
        ("a.json", format!(r#"[{{"name": "Reed Pipe", {keys}}}]"#)),
        ("a.json", format!("{{\n\"Reed Pipe\": {{{keys}}}\n}}")),
        (
            "a.txt",
            format!(r#"{{"spells": [{{"Name": "Reed Pipe", {keys}}}]}}"#),
        ),
        ("a.toml", toml.into()),
        ("a.json", format!(r#"{{"data": {{"first": [], "second": [{{"name": "Reed Pipe", {keys}}}]}}}}"#)),
        ("a.json", format!("{{\"name\": \"Zap\", \"level\": 1}}\n{{\"name\": \"Reed Pipe\", {keys}}}\n")),
        ("a.csv", "Name,Class,Level,School,Descriptors\nReed Pipe,Cleric,2,Evocation,air/sonic\nReed Pipe,Wizard,3,,\n".into()),
    ];
    for (file, text) in forms {
        assert_eq!(spell(file, &text), clean, "{text}");
    }
}

#[test]
fn an_import_that_finds_nothing_fails_and_says_why() {
    let sandbox = Sandbox::new();
    let lists = [
        (
            "a.csv",
            "Spell,Range,C,W\nZap,close,1,2\n".to_owned(),
            "no column gives a level",
        ),
        (
            "a.txt",
            "Spell,Range,C,W\nZap,close,1,2\n".into(),
            "no column gives a level",
        ),
        ("a.csv", "Name,Level\n".into(), "no rows"),
        (
            "a.csv",
            "Name,Level\nZap,high\n".into(),
            "Line 2, Zap: its level",
        ),
        ("a.json", "[1, 2]".into(), "no spells"),
        ("a.json", "[{\"name\": ".into(), "not sound JSON"),
        ("a.json", "[".repeat(500), "nested too deeply"),
    ];
    for (file, text, why) in lists {
        beside(&sandbox, file, text);
        let ran = sandbox.run(&["import", file]);
        assert_eq!(ran.code, Some(1), "{why}");
        assert_has(&ran.err, why);
    }
    assert!(!sandbox.library().exists());
}

#[test]
fn one_bad_spell_is_named_and_the_rest_load() {
    let files = [
        "[[spells]]\nname = 'Good'\nlevel = 1\n\n[[spells]]\nname = 'Bad'\nlevl = 2\n[[spells]]\nname = 'Last'\nlevel = 3\n",
        "[[spells]]\nname = 'Good'\nlevel = 1\n\n[[spells]]\nname = 'Bad'\nlevel = two\n[[spells]]\nname = 'Last'\nlevel = 3\n",
        "\n\n\n\nspells = [\n{ name = 'Good', level = 1 },\n{ name = 'Bad' },\n{ name = 'Last', level = 3 },\n]",
    ];
    for file in files {
        let sandbox = Sandbox::new();
        sandbox.write("spells/own.toml", file);
        let library = open(&sandbox);
        assert!(
            library.spells.named("Good").is_some() && library.spells.named("Last").is_some(),
            "{file}"
        );
        let [error] = library.errors.spells.as_slice() else {
            panic!("{:?}", library.errors)
        };
        assert_has(&error.to_string(), "own.toml:7:");
        assert_has(&error.cause, "the spell Bad is left out");
    }
}

#[test]
fn each_dispel_targets_its_own_alignment() {
    let library = open(&Sandbox::new());
    for (spell, word) in [
        ("Chaos", "chaotic"),
        ("Evil", "evil"),
        ("Good", "good"),
        ("Law", "lawful"),
    ] {
        let target = &library
            .spells
            .named(&format!("Dispel {spell}"))
            .unwrap()
            .target;
        assert_eq!(target.matches(word).count(), 2, "{target}");
    }
}
