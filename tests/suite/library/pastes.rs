//! What players and GMs really paste: the files in tests/pastes, and the same text at any width.

use std::path::PathBuf;

use proptest::sample::select;
use ritual_workbench::library::import::pasted::{self, Subject, Told};
use ritual_workbench::rules::core::name;
use serde_json::{Value, json};

use super::pasting::{
    OCCULT, RUN_IN, RUN_IN_SHEET, SECTIONS, TABLE, TABLE_SHEET, WIKI, design, sheet,
};
use super::{assert_has, repository};
use crate::library::properties::for_all;
use crate::sandbox::{Sandbox, rounds};

/// Each paste in a folder, with its right reading.
fn pastes(folder: &str) -> Vec<(PathBuf, Value)> {
    let files = std::fs::read_dir(repository().join("tests/pastes").join(folder))
        .unwrap()
        .map(|file| file.unwrap().path());
    let reading = |path: &PathBuf| {
        serde_json::from_slice(&std::fs::read(path.with_extension("json")).unwrap()).unwrap()
    };
    files
        .filter(|path| path.extension().is_some_and(|ending| ending == "txt"))
        .map(|path| (path.clone(), reading(&path)))
        .collect()
}

#[track_caller]
fn assert_includes(read: &Value, right: &Value, place: &str) {
    for (key, value) in right.as_object().unwrap() {
        let found = read
            .as_object()
            .unwrap()
            .iter()
            .find(|own| name::same_skill(own.0, key))
            .map_or(&Value::Null, |own| own.1);
        if value.is_object() {
            assert_includes(found, value, place);
        } else {
            assert_eq!(found, value, "{key} in {place}");
        }
    }
}

#[test]
fn every_paste_reads_as_it_should() {
    let all = ["", "sheets", "more-sheets", "traps"].map(pastes).concat();
    assert_eq!(all.len(), 93);
    for (path, right) in all.into_iter().step_by(rounds(4, 1)) {
        let (sandbox, place) = (Sandbox::new(), path.to_str().unwrap());
        let added = sandbox.json(&["import", place])["added"].clone();
        if right["added"].is_array() {
            assert_eq!(added, right["added"]);
        } else {
            assert_eq!(added.as_array().unwrap().len(), 1, "{place}");
        }
        if right["character"].is_object() {
            assert_includes(&sandbox.json(&["party"])[0], &right["character"], place);
        }
        if right["ritual"].is_object() {
            assert_includes(
                &sandbox.json(&["show", added[0].as_str().unwrap()]),
                &right["ritual"],
                place,
            );
        }
        if right["toll"].is_object() || right["rolled_with"].is_object() {
            sandbox.write("party.toml", "[[characters]]\nname = 'leader'\nhp = 90\nskills = { 'Perform (sing)' = 12, Intimidate = 12, 'Knowledge (the planes)' = 12 }\n[[characters]]\nname = 'helper'\nhp = 90\n");
            let cast = sandbox.json(&[
                "cast",
                added[0].as_str().unwrap(),
                "--leader",
                "leader",
                "--helper",
                "helper",
                "--rolls",
                "20,20,20,20",
            ]);
            for (at, who) in ["leader", "helper"]
                .into_iter()
                .enumerate()
                .filter(|(_, who)| right["toll"][who].is_object())
            {
                assert_eq!(
                    json!([
                        cast["toll"][at]["damage"] != 0,
                        cast["toll"][at]["weariness"]
                    ]),
                    json!([
                        right["toll"][who]["takes_damage"] == true,
                        right["toll"][who]["weariness"]
                    ]),
                    "{place}"
                );
            }
            assert!(right["rolled_with"].is_null() || cast["checks"][0]["total"] == 32);
        }
    }
}

#[test]
fn a_text_reads_the_same_at_any_width_and_in_a_fence() {
    let wrapped = |text: &str, width| {
        text.lines()
            .map(|line| {
                textwrap::fill(
                    line,
                    textwrap::Options::new(width).wrap_algorithm(textwrap::WrapAlgorithm::FirstFit),
                )
            })
            .collect::<Vec<_>>()
            .join("\n")
    };
    let forms = |text: &str| {
        (40..=80)
            .step_by(rounds(5, 1))
            .map(|width| wrapped(text, width))
            .chain([format!("```\n{text}\n```")])
            .collect::<Vec<_>>()
    };
    for text in [OCCULT, RUN_IN, TABLE, WIKI] {
        for form in forms(text) {
            assert_eq!(design(&form), design(text), "{form}");
        }
    }
    let figures = |text: &str| ritual_workbench::rules::party::character::Character {
        notes: String::new(),
        ..sheet(text)
    };
    for text in [SECTIONS, RUN_IN_SHEET, TABLE_SHEET] {
        for form in forms(text) {
            assert_eq!(figures(&form), figures(text), "{form}");
        }
    }
}

fn with(line: &str, replacement: &str) -> String {
    OCCULT
        .lines()
        .map(|own| {
            if own.starts_with(line) {
                replacement
            } else {
                own
            }
        })
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn a_books_toll_takes_any_dice_and_is_paid_as_it_was_read() {
    let sandbox = Sandbox::new();
    let text = with(
        "Backlash",
        "Backlash The primary caster takes 2d8 points of damage and 1d4 points of Charisma damage, and gains one permanent negative level. All secondary casters take 2 points of Wisdom damage.",
    );
    sandbox.json(&["import", sandbox.write("rite.txt", text).to_str().unwrap()]);
    sandbox.json(&["check"]);
    sandbox.write(
        "party.toml",
        "[[characters]]\nname = 'Ann'\nlevel = 9\nhp = 90\n[[characters]]\nname = 'Bo'\nhp = 90\n",
    );
    sandbox.json(&[
        "cast",
        "Lantern for the Lost",
        "--leader",
        "Ann",
        "--helper",
        "Bo",
        "--crowd",
        "1",
        "--rolls",
        "20,20,20,20",
        "--record",
        "--apply",
    ]);
    let mut library = super::open(&sandbox);
    library.party.characters[0].rest(
        ritual_workbench::rules::party::health::Rest::DaysInBed(30),
        &library.rules.harm,
    );
    let [ann, bo] = [0, 1].map(|at| &library.party.characters[at].harm);
    assert_eq!(
        (
            ann.negative_levels,
            bo.negative_levels,
            bo.damage,
            bo.ability_damage.wis
        ),
        (1, 0, 0, 2)
    );
    assert_has(&sandbox.run(&["journal"]).out, "Cha damage");
    sandbox.write(
        "rituals/own.toml",
        "name = 'Own'\nspell = 'Alarm'\ntoll.damage = '2d8'",
    );
    assert_has(&sandbox.run(&["check"]).out, "a number of d6");
}

#[test]
fn the_rarer_shapes_of_an_entry_read() {
    assert_eq!(
        design(&with(
            "Components",
            "Components V, F (four stones worth 5,000 gp each)"
        ))
        .casting
        .focus_gp,
        20_000
    );
    assert_eq!(
        design(&with(
            "Casting Time",
            "Casting Time 2 hours of preparation, plus 30 minutes"
        ))
        .casting
        .minutes,
        Some(150)
    );
    let skills = design(&with(
        "Skill Checks",
        "Skill Checks Spelcraft DC 20, 2 successes; Knowlege (arcana) DC 20, 2 successes",
    ))
    .casting
    .skills;
    assert_eq!(
        [skills[0].label(), skills[1].label()],
        ["Spellcraft", "Knowledge (arcana)"]
    );
    let failure = design(&with(
        "Failure",
        "Failure 5d6 points of fire damage to caster.",
    ))
    .backlash
    .outcomes
    .remove(0);
    assert_eq!(failure.words(None), "5d6 fire");
}

#[test]
fn what_was_not_found_is_listed_and_never_overwrites_a_sheet() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "party.toml",
        "[[characters]]\nname = 'Ida Marsh'\nlevel = 7\nabilities.wis = 18\n",
    );
    let answer = sandbox.json(&[
        "import",
        sandbox
            .write("ida.txt", "Ida Marsh\nhp 40\nHeal +12")
            .to_str()
            .unwrap(),
    ]);
    assert_has(&answer["guessed"].to_string(), "No Will save was found");
    assert_includes(
        &sandbox.json(&["party"])[0],
        &json!({ "level": 7, "hp": 40, "abilities": { "wis": 18 } }),
        "Ida",
    );
}

#[test]
fn our_own_party_is_read_back_from_its_json_its_file_and_a_spreadsheet() {
    let played = Sandbox::copy_of("format-1");
    let figures = |sandbox: &Sandbox| {
        sandbox
            .json(&["party"])
            .as_array()
            .unwrap()
            .iter()
            .map(|own| {
                json!([
                    own["name"],
                    own["level"],
                    own["skills"],
                    own["saves"],
                    own["abilities"],
                    own["hp"],
                    own["mastered"],
                    own["learned"],
                    own["caster_level"],
                    own["thaumaturge"]
                ])
            })
            .collect::<Vec<_>>()
    };
    for (file, text) in [
        ("theirs.json", played.json(&["party"]).to_string()),
        ("theirs.toml", played.read("party.toml")),
        ("theirs.txt", played.run(&["party"]).out),
    ] {
        let sandbox = Sandbox::new();
        sandbox.json(&["import", sandbox.write(file, text).to_str().unwrap()]);
        assert_eq!(figures(&sandbox), figures(&played));
    }
    let sandbox = Sandbox::new();
    let table = "Name,Level,HP,Str,Dex,Con,Int,Wis,Cha\nAda Fell,5,30,8,9,10,11,12,13\nBram,6,41,9,9,9,9,9,9\n";
    assert_eq!(
        sandbox.json(&[
            "import",
            sandbox.write("party.csv", table).to_str().unwrap()
        ])["added"],
        json!(["Ada Fell", "Bram"])
    );
}

#[test]
fn a_file_of_another_kind_is_refused_by_what_it_is() {
    let sandbox = Sandbox::new();
    let many_lines = format!("Name,Level\n{}", "a,1\n".repeat(600_000));
    for (file, text, kind) in [
        (
            "a.json",
            r#"{"name": "Bo", "level": 5, "hp": 30}"#,
            "a character in a format",
        ),
        (
            "b.json",
            r#"{"name": "Bo", "system": {"abilities": {}, "attributes": {}, "details": {"level": 3}}}"#,
            "a Foundry actor",
        ),
        ("c.pdf", "%PDF-1.7", "a PDF"),
        ("d.csv", &many_lines, "limit of 500,000 lines"),
    ] {
        let ran = sandbox.run(&["import", sandbox.write(file, text).to_str().unwrap()]);
        assert_eq!(ran.code, Some(1));
        assert_has(&ran.err, kind);
    }
}

#[test]
fn skills_that_are_written_together_are_each_read() {
    let read = sheet(
        "Brann, dwarf fighter 5\nHP 52\nSaves +8/+2/+2\nSkills: Hide/Move Silently +9/+7, \
         Listen and Spot +4, Climb & Jump -1, Knowledge (arcana/religion) +6, Swim +2\n",
    );
    assert_eq!(
        json!(read.skills),
        json!({
            "Hide": 9, "Move Silently": 7, "Listen": 4, "Spot": 4, "Climb": -1, "Jump": -1,
            "Knowledge (arcana)": 6, "Knowledge (religion)": 6, "Swim": 2,
        })
    );
    assert!(!read.notes.contains("Hide"), "{}", read.notes);
}

#[test]
fn what_is_read_is_right_or_marked() {
    let hp = [
        "HP {}",
        "Hit Points: 3/{}",
        "{} hp",
        "| Max HP | {} |",
        "hp: 2 + 3 = {}",
        "Current HP 2\nMax HP {}",
    ];
    let saves = [
        "Fort +{}, Ref +1, Will +2",
        "Saves +{}/+1/+2",
        "F +{} R +1 W +2",
        "Fort\tRef\tWill\n{}\t1\t2",
        "Fortitude: {} = 1 + 2",
    ];
    let skill = [
        "Skills: Heal +{}",
        "Skill Ranks Total\nHeal 1 {}",
        "Heal 1 {}",
        "Heal-{}",
        "Heal 1 (+{})",
        "Heal: 1 ranks, +{} total",
    ];
    let clutter = [
        "",
        "Familiar: Nib, HP 4, Fort +0, Heal +1",
        "While raging: HP 99, Fort +19",
        "ATTACK\nSpear +4",
        "It restores 7 hit points.",
        "Str 3, Dex 3, Con 3\nHP 7",
    ];
    let lines = [&hp[..], &saves, &skill, &clutter].map(|forms| select(forms.to_vec()));
    for_all(
        200,
        (
            lines,
            [9..40_i32, 2..9, 2..14],
            proptest::strategy::Strategy::prop_shuffle(proptest::strategy::Just([0, 1, 2, 3])),
        ),
        |(forms, values, order): (_, [i32; 3], [usize; 4])| {
            let part = |at: usize| forms[at].replace("{}", &values[at.min(2)].to_string());
            let text = format!(
                "Ada Fell\nCleric 6\nStr 10, Dex 11, Con 12, Int 13, Wis 14, Cha 15\n\n{}",
                order.map(part).join("\n\n")
            );
            let readings = pasted::read(&text, Told::Nothing).unwrap();
            let [
                pasted::Reading {
                    subject: Subject::Character(read),
                    remarks,
                },
            ] = readings.as_slice()
            else {
                panic!("{text}")
            };
            let sheet = &read.character;
            let found = [
                ("hp", sheet.hp),
                ("saves.fort", sheet.saves.fort),
                ("skills.Heal", sheet.skills.get("Heal").copied()),
                ("level", Some(sheet.level)),
                ("abilities.str", Some(sheet.abilities.str)),
            ];
            for ((key, value), right) in found.into_iter().zip(values.into_iter().chain([6, 10])) {
                assert!(
                    value == Some(right) || remarks.unsure.iter().any(|own| own == key),
                    "{key} in {text}"
                );
            }
        },
    );
}

#[test]
fn a_filled_in_blank_sheet_is_sure_and_updates_its_owner_by_her_first_name() {
    let sandbox = Sandbox::new();
    sandbox.write("party.toml", "[[characters]]\nname = 'Tamsin Reed'\n");
    let mut sheet = sandbox.run(&["party", "--blank"]).out;
    let answers = "Name:Tamsin|levels:Wizard 5|HP:22|Str:8|Dex:12|Con:13|Int:18|Wis:10|Cha:9|Fort:2|Ref:2|Will:4|total):Spellcraft 12, arcana 11|known:Fireball, Web|XP:10000";
    for (label, answer) in answers.split('|').filter_map(|own| own.split_once(':')) {
        sheet = sheet.replacen(&format!("{label}:"), &format!("{label}: {answer}"), 1);
    }
    let import =
        |text: &str| sandbox.json(&["import", sandbox.write("sheet.txt", text).to_str().unwrap()]);
    assert_eq!(import(&sheet)["unsure"], json!([]));
    let right = json!({ "name": "Tamsin Reed", "hp": 22, "caster_level": 5, "spells": ["Fireball", "Web"], "skills": { "Knowledge (arcana)": 11 } });
    assert_includes(&sandbox.json(&["party"])[0], &right, &sheet);
    assert_eq!(
        import(&sheet.replace("Wizard 5", "Wiz5/Thaumaturge4"))["unsure"],
        json!([{ "name": "Tamsin Reed", "key": "caster_level" }])
    );
}

#[test]
fn a_list_of_names_ends_at_the_next_label_and_never_begins_in_a_sentence() {
    let read = sheet(
        "Ann Bell\nCleric 3\nhp 20\n+2 against Spells and Spell-like Effects, AL LE\nStr 8 Dex 9 Con 9 Int 9 Wis 16 Cha 9\nFeats: Dodge, Run\nMoney: 12 pp, 3,200 gp",
    );
    assert_eq!(
        (read.feats, read.spells),
        (vec!["Dodge".to_owned(), "Run".to_owned()], vec![])
    );
}

#[test]
fn a_party_of_one_line_each_is_parted_and_its_dead_are_dead() {
    let lines = [
        "Brannoc Vey, human cleric 9, hp 66, Wis 19, Heal +16, Knowledge (religion) +13",
        "Ilsabet, elf wizard 9, hp 31, Int 20, Spellcraft +19",
        "Wren Ashgrove, half-elf ranger 8, Survival +17",
        "Korga, dwarf fighter 7, hp 80, Con 18, dead",
        "Pim, halfling rogue 8, hp 40, Hide +19, who fears the dead",
    ];
    for (first, between) in [(0, "\n"), (1, "\n\n"), (2, "\r\n")] {
        let readings = pasted::read(&lines[first..].join(between), Told::Nothing).unwrap();
        assert_eq!(readings.len(), lines.len() - first);
        for (reading, line) in readings.into_iter().zip(&lines[first..]) {
            let Subject::Character(read) = reading.subject else {
                panic!("{line}")
            };
            assert!(line.starts_with(&read.character.name));
            assert_eq!(read.character.skills.len(), line.matches('+').count());
            assert_eq!(
                read.character.harm.fate.is_some(),
                line.starts_with("Korga")
            );
        }
    }
}
