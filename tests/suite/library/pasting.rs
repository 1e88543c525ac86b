//! Rituals and characters as books print them. Every entry here is invented.

use proptest::prelude::*;
use proptest::sample::select;
use ritual_workbench::library::import::pasted::{self, Subject, Told, Unread};
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::{Design, System};
use ritual_workbench::rules::party::character::Character;
use ritual_workbench::rules::spell::catalogue::Catalogue;
use serde_json::json;

use super::properties::for_all;
use super::*;

pub const OCCULT: &str = "Lantern for the Lost\nSchool divination (scrying) [light]; Level 4\nCasting Time 40 minutes\n\
Components V, M (lamp oil worth 25 gp), F (a horn lantern, rimmed in silver, worth 1,200 gp), SC (at least 2 and up to 6)\n\
Skill Checks Knowledge (nature or local; see below) DC 28, 3 successes; Survival DC 26, 1 success\nRange touch\nEffect one pale flame\n\
Saving Throw none; SR no\nBacklash All casters take 2d6 points of damage and are exhausted.\nFailure The primary caster takes 1d4 points of Wisdom damage.\n\
Effect\nThe flame leans toward whoever is missed most, and burns for 3d6 hours.";
pub const RUN_IN: &str = "## Mend the Mill\nTransmutation\nSkill Check: Knowledge (arcane lore) DC 30, 4 successes, and Repair DC\n\
27, 2 success; Failure: Two consecutive failed skill checks; Components: V,\nS, SC, XP; Casting Time: 6 hours (minimum); Range: Touch; Saving Throw: Will\n\
negates (DC 16 + caster's Charisma modifier); Spell\nResistance: No\n\nThe wheel turns again, and whoever stands in the race takes 9d6 points of\ndamage.\n\n\
Secondary Casters: Three required.\n\nExperience Point Cost: 1,000 XP.\n\nFailure: Reversal. The mill falls down.";
pub const TABLE: &str = "Ask the Well\nDivination\nEffective Level:\t5th\nSkill Check:\tKnowledge (arcana) DC 21, 5 successes\nFailure:\tFalsehood\nCasting Time:\t1 hour\n\
A voice answers from the water.\nFailure\nThe voice lies.\nMaterial Component\nA silver cup (costing 300 gp).\nBacklash\nThe caster is fatigued.";
pub const WIKI: &str = "+++ Hold the Tide [Coast]\nThe sea waits.\n**Sphere** Water; **Level** 7th\n\
**Skill Checks** in order—Swim (DC 20), Strength or Constitution check (DC 18), Knowledge (nature (DC 30), 2 successes each, Heal DC 15 + 1 per foot 1 success\n\
**Casting Time** 2 days\n**Secondary Casters** 4 or more\n**Description**\nIt stays out.\n**Backlash** Each failure inflicts 1d6 points of damage on the caster.";

pub const SECTIONS: &str = "Tansy Orrel CR 5\nXP 1,600\nHalfling druid 6\nhp 45 (6d8+15)\nFort +7, Ref +4, Will +9; +2 vs. fear\n\
Domain Spell-Like Abilities (CL 9th)\nDruid Spells Prepared (CL 6th; concentration +10)\nBase Statistics Without spells, Str 6; Skills Swim +1.\n\
STATISTICS\nStr 8, Dex 12, Con 14, Int 10, Wis 18, Cha 13\nFeats Ritual Magic, ToughnessB\n\
Skills Heal +11, Knowledge (geography, nature) +9 (+12 at sea), Swim –1; Racial Modifiers +2 Climb\nLanguages Common";
pub const RUN_IN_SHEET: &str = "Warden, Bone: CR 7; Large undead; HD 9d12+3; hp 61; SV Fort +3, Ref +4, Will +8; Str 22, Dex 12, Con --, Int 6, Wis 14, Cha 15. \
Skills and Feats: Hide -3, Listen +9; Alertness, Weapon Focus (slam).\nSpell-Like Abilities: At will—darkness. Caster level 9th.";
pub const TABLE_SHEET: &str = "Marsh Seer\n\tMedium Fey\nHit Dice:\t7d6+14 (38 hp)\nSaves:\tFort +4 (+8 against poison), Ref +7*, Will +9\n\
Abilities:\tStr 9, Dex 15, Con 14, Int 16, Wis 19, Cha 17\nSkills:\tCraft or Knowledge (any two) +13, Search (Notice fords) +5, Use Rope +2 (+4 with bindings)\n\
Spells: A seer casts divine spells as an 8th-level druid.";

pub fn design(text: &str) -> Design {
    let Subject::Ritual(design) = pasted::read(text, Told::Nothing).unwrap().remove(0).subject
    else {
        panic!("{text}")
    };
    *design
}

pub fn sheet(text: &str) -> Character {
    let Subject::Character(sheet) = pasted::read(text, Told::Nothing).unwrap().remove(0).subject
    else {
        panic!("{text}")
    };
    sheet.character
}

fn skills(design: &Design) -> Vec<(String, i32, Option<i32>)> {
    design
        .casting
        .skills
        .iter()
        .map(|need| (need.label(), need.successes, need.dc))
        .collect()
}

#[test]
fn labels_with_no_colon_are_an_occult_ritual() {
    let read = design(OCCULT);
    let needs = &read.casting;
    assert_eq!(
        (read.system, read.spell.level, needs.minutes),
        (System::Occult, Some(4), Some(40))
    );
    assert_eq!(
        skills(&read),
        [
            (
                "Knowledge (nature) or Knowledge (local)".into(),
                3,
                Some(28)
            ),
            ("Survival".into(), 1, Some(26))
        ]
    );
    assert_eq!(
        (
            needs.materials_gp,
            needs.focus_gp,
            needs.min_helpers,
            needs.max_helpers
        ),
        (25, 1200, 2, Some(6))
    );
    assert_eq!(
        (read.toll.words().as_str(), read.toll.leader_only),
        ("2d6 damage, exhausted", Some(false))
    );
    assert_eq!(
        read.backlash.outcomes[0].ability_damage.wis,
        "1d4".parse().ok()
    );
    assert!(read.description.starts_with("The flame") && read.gm_notes.contains("SR: no"));
    assert_eq!(
        design(&OCCULT.replace(", SC (at least 2 and up to 6)", ""))
            .casting
            .max_helpers,
        Some(0)
    );
}

#[test]
fn a_wrapped_run_in_paragraph_reads_and_its_prose_is_no_toll() {
    let read = design(RUN_IN);
    assert_eq!(
        (read.name.as_str(), read.system, read.spell.level),
        ("Mend the Mill", System::Incantation, None)
    );
    assert_eq!(
        skills(&read),
        [
            ("Knowledge (arcane lore)".into(), 4, Some(30)),
            ("Repair".into(), 2, Some(27))
        ]
    );
    assert_eq!(
        (
            read.casting.minutes,
            read.casting.min_helpers,
            read.casting.save_dc
        ),
        (Some(360), 3, Some(16))
    );
    assert_eq!(read.toll.words(), "1,000 XP");
}

#[test]
fn a_tab_table_reads_with_its_headings_below() {
    let read = design(TABLE);
    assert_eq!(
        (
            read.spell.level,
            read.casting.materials_gp,
            read.toll.words().as_str()
        ),
        (Some(5), 300, "fatigued")
    );
    assert_eq!(
        (
            read.description.as_str(),
            read.backlash.outcomes[0].text.as_str()
        ),
        (
            "A voice answers from the water.",
            "Falsehood. The voice lies."
        )
    );
}

#[test]
fn a_wiki_entry_reads_through_its_typo_and_invents_no_dc() {
    let read = design(WIKI);
    assert_eq!(
        skills(&read),
        [
            ("Swim".into(), 2, Some(20)),
            ("Strength or Constitution".into(), 2, Some(18)),
            ("Knowledge (nature)".into(), 2, Some(30)),
            ("Heal".into(), 1, None)
        ]
    );
    assert_eq!(
        (
            read.source.as_str(),
            read.casting.in_order,
            read.casting.min_helpers,
            read.toll.damage.d6s()
        ),
        ("Coast", true, 4, 0)
    );
    assert!(
        read.toll.other.starts_with("Each failure") && read.gm_notes.contains("15 + 1 per foot")
    );
}

#[test]
fn line_ends_and_padding_change_nothing() {
    for text in [
        OCCULT,
        RUN_IN,
        TABLE,
        WIKI,
        SECTIONS,
        RUN_IN_SHEET,
        TABLE_SHEET,
    ] {
        for other in [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}\n\n{}\n", text.replace('\n', " \n")),
            text.replace("DC ", "DC\u{a0}"),
        ] {
            assert_eq!(
                pasted::read(&other, Told::Nothing),
                pasted::read(text, Told::Nothing)
            );
        }
    }
}

#[test]
fn stat_blocks_of_each_shape_read() {
    let figures = |text| {
        let sheet = sheet(text);
        json!([
            sheet.name,
            sheet.level,
            sheet.hp,
            sheet.abilities.con,
            sheet.saves,
            sheet.caster_level,
            sheet.skills,
            sheet.feats
        ])
    };
    assert_eq!(
        figures(SECTIONS),
        json!(["Tansy Orrel", 6, 45, 14, { "fort": 7, "ref": 4, "will": 9 }, 6, { "Heal": 11, "Knowledge (geography)": 9, "Knowledge (nature)": 9, "Swim": -1 }, ["Ritual Magic", "Toughness"]])
    );
    assert_eq!(
        figures(RUN_IN_SHEET),
        json!(["Warden, Bone", 9, 61, 10, { "fort": 3, "ref": 4, "will": 8 }, 0, { "Hide": -3, "Listen": 9 }, ["Alertness", "Weapon Focus (slam)"]])
    );
    assert_eq!(
        figures(TABLE_SHEET),
        json!(["Marsh Seer", 7, 38, 14, { "fort": 4, "ref": 7, "will": 9 }, 8, { "Search": 5, "Use Rope": 2 }, []])
    );
    assert_has(&sheet(SECTIONS).notes, "+12 at sea");
}

#[test]
fn pasting_a_character_again_keeps_harm_and_rituals() {
    let sandbox = Sandbox::new();
    sandbox.write("party.toml", "[[characters]]\nname = 'tansy orrel'\nlevel = 5\nlearned = ['Ink Mirror']\nharm = { damage = 4 }\n");
    let (file, before) = (
        sandbox.write("tansy.txt", SECTIONS),
        sandbox.read("party.toml"),
    );
    let file = file.to_str().unwrap();
    assert_has(
        &sandbox.run(&["import", file, "--dry-run"]).out,
        "Level: 5 to 6",
    );
    assert_eq!(sandbox.read("party.toml"), before);
    sandbox.json(&["import", file]);
    assert_eq!(sandbox.json(&["party"])[0]["hp_now"], 41);
    assert_has(&sandbox.read("party.toml"), "Ink Mirror");
}

#[test]
fn import_asks_which_system_and_refuses_what_is_neither_or_too_large() {
    let sandbox = Sandbox::new();
    let import = |text: &str, flags: &[&str]| {
        sandbox.run(
            &[
                &["import", sandbox.write("text.txt", text).to_str().unwrap()],
                flags,
            ]
            .concat(),
        )
    };
    let unclear = "Knot\nSkill Checks Heal DC 20, 3 successes";
    assert_has(&import(unclear, &[]).err, "--as occult");
    assert_has(&import("Eggs and milk", &[]).err, "Skill Check");
    assert_has(&import(&"x".repeat(1 << 21), &[]).err, "1 MiB");
    assert_has(&import(unclear, &["--as", "occult"]).out, "Added Knot");
    assert_eq!(
        sandbox.json(&["show", "Knot"])["skills"],
        json!([{ "names": ["Heal"], "successes": 3, "dc": 20 }])
    );
    assert_eq!(pasted::read("", Told::Character), Err(Unread::NoCharacter));
}

#[test]
fn no_text_makes_a_reader_panic_or_gives_a_ritual_that_breaks_a_limit() {
    let all = [
        OCCULT,
        RUN_IN,
        TABLE,
        WIKI,
        SECTIONS,
        RUN_IN_SHEET,
        TABLE_SHEET,
    ];
    let odd = [
        "",
        "山",
        "(",
        ")",
        " or ",
        "\n",
        "**",
        "99999999999",
        "2000000000",
        "İ",
        ";",
        "\t",
        "0",
        "Skills ",
    ];
    let edits = prop::collection::vec(
        (
            any::<prop::sample::Index>(),
            0..30_usize,
            select(odd.to_vec()),
        ),
        0..12,
    );
    for_all(400, (select(all.to_vec()), edits), |(text, edits)| {
        let mut text: Vec<char> = text.chars().collect();
        for (at, length, piece) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..(at + length).min(text.len()), piece.chars());
        }
        for told in [Told::System(System::Occult), Told::Character] {
            if let Ok(Subject::Ritual(design)) = pasted::read(&String::from_iter(&text), told)
                .map(|mut readings| readings.remove(0).subject)
            {
                Ritual::resolve(*design, &Catalogue::default()).unwrap();
            }
        }
    });
}
