//! Files as people type them read the same as clean ones.

use ritual_workbench::library::toml::document::{self, Document, SpellFile};
use ritual_workbench::rules::core::words::typed_number;
use ritual_workbench::rules::house::HouseRules;

use super::*;

/// Each replacement, made alone, leaves the file saying the same.
#[track_caller]
fn assert_same<D: Document + std::fmt::Debug>(clean: &str, forms: &[(&str, &str)]) {
    let read = |text: &str| document::parse::<D>(Path::new("file.toml"), text).unwrap();
    for (from, to) in forms {
        assert_has(clean, from);
        assert_eq!(read(&clean.replace(from, to)), read(clean), "{to}");
    }
}

#[test]
fn rituals() {
    let clean = CURSE
        .replace("= 500\n", "= 5000\n")
        .replace("timing = \"rare\"", "timing = \"very-rare\"");
    assert_same::<Design>(
        &clean,
        &[
            ("= 5000", "= \"5,000 gp\""),
            ("= 5000", "= \"5 000 GP\""),
            ("= 5000", "= \"5,000 gold\""),
            ("= 5000", "= 5000.0"),
            ("= 5000", "= 5_000"),
            ("dc = -2", "dc = \"−2\""),
            ("\"very-rare\"", "\"very rare\""),
            ("\"very-rare\"", "\" Very_Rare \""),
            ("\"Moonlit Curse\"", "\"  Moonlit Curse \""),
            ("[casting]", "[Casting]"),
            ("max_helpers", "\"Max Helpers\""),
            ("max_helpers", "max-helpers"),
            ("\"2d6\"", "\"2 D6\""),
            ("ability = \"con\"", "ability = \"Constitution\""),
            ("hits_helpers = true", "hits_helpers = \"Yes\""),
            ("[\"curse\"]", "\"curse\""),
            ("[\"curse\"]", "[\"curse\", \"\"]"),
            ("[[adjustments]]", "[adjustments]"),
            ("# fate = \"dying\"", "fate = \"none\""),
            ("# printed_dc = 20", "format = 1"),
        ],
    );
    assert_same::<Design>(
        WARD,
        &[
            ("\n[spell]\nname =", "spell ="),
            ("\n[spell]\nname =", "spell.name ="),
        ],
    );
}

#[test]
fn parties_house_rules_and_spells() {
    assert_same::<Party>(
        "clock = \"Day 3, 09:05\"\n[[characters]]\nname = \"Ada\"\ncasting_ability = \"wis\"\nskills = { Heal = 7 }\n",
        &[
            ("= 7", "= \"+7\""),
            ("= 7", "= +7"),
            ("\"wis\"", "\"Wisdom\""),
            ("Day 3, 09:05", "day 3 9:05"),
            ("Heal", "' Heal '"),
        ],
    );
    assert_same::<HouseRules>(
        "[casting]\norder = \"listed\"\nfocus = [{ gp = 1200, dc = -1 }]\n",
        &[
            ("listed", "Listed"),
            ("1200", "\"1,200 gp\""),
            ("-1", "\"–1\""),
        ],
    );
    assert_same::<SpellFile>(
        "[[spells]]\nname = \"Zap\"\nlevel = 2\n",
        &[("2", "\"2\""), ("level", "LEVEL")],
    );
}

#[test]
fn numbers_that_read_two_ways_are_refused() {
    for text in [
        "5.000",
        "5,00",
        "0,500",
        "1,2,3",
        "5k",
        "4.5",
        "--3",
        "",
        "gp",
        "99999999999999999999",
    ] {
        assert_eq!(typed_number(text), None, "{text}");
    }
    for text in ["1,234", "1\u{a0}234 gp.", "1’234", "+1234", "１２３４"] {
        assert_eq!(typed_number(text), Some(1234), "{text}");
    }
}

#[test]
fn encodings_and_line_ends_give_the_same_answer() {
    let sandbox = Sandbox::new();
    let show = |bytes: Vec<u8>| {
        beside(&sandbox, "curse.TOML", bytes);
        sandbox.json(&["show", "curse.TOML", "--bonus", "+9"])
    };
    let clean = show(CURSE.into());
    assert_eq!(
        show(format!("\u{feff}{}", CURSE.replace('\n', "\r\n")).into()),
        clean
    );
    assert_eq!(show(utf16(CURSE, u16::to_le_bytes)), clean);
}

#[test]
fn names_match_from_file_to_file() {
    let sandbox = Sandbox::new();
    let ritual = "name = \"Fée’s Door\"\nspell = \"greater  TELEPORT\"\n[casting]\nskills = [{ name = \"Knowledge: planes\", successes = 7 }]\n[toll]\ndamage = \"2d6\"\n";
    let sheet = "[[characters]]\nname = \"Zoë\"\nlearned = [\"fees door\"]\nskills = { \"knowledge (the planes)\" = 30 }\n";
    sandbox.write("rituals/door.toml", ritual);
    sandbox.write("Party.TOML", sheet);
    let shown = sandbox.json(&["show", "FEE'S DOOR", "--leader", " zoe "]);
    assert_eq!(
        (&shown["level"], &shown["standing"]),
        (&7.into(), &"learned".into())
    );
    assert_eq!(
        sandbox.json(&["cast", "fée's door", "--leader", "ZOË", "--rolls", "10"])["checks"][0]["total"],
        40
    );
}
