//! What is wrong gets the file, the line, a caret, the cause and the nearest right word.

use std::fs::File;

use ritual_workbench::library::FileError;

use super::*;

fn error(file: &str, content: impl AsRef<[u8]>) -> FileError {
    let sandbox = Sandbox::new();
    sandbox.write(file, content);
    only_fault(&sandbox)
}

fn only_fault(sandbox: &Sandbox) -> FileError {
    let errors = open(sandbox).audit();
    assert_eq!(errors.len(), 1, "{errors:?}");
    errors[0].clone()
}

/// The fault lies where `marked` has a ‸.
#[track_caller]
fn assert_fault(file: &str, marked: &str, cause: &str) {
    let error = error(file, marked.replace('‸', ""));
    let before = marked.split_once('‸').unwrap().0;
    let place = (
        before.split('\n').count(),
        before.rsplit('\n').next().unwrap().chars().count() + 1,
    );
    assert_has(&error.cause, cause);
    assert_eq!(
        error.place.map(|own| (own.line, own.column)),
        Some(place),
        "{marked}"
    );
}

/// `rest` follows a ritual's name and spell.
#[track_caller]
fn assert_ritual_fault(rest: &str, cause: &str) {
    assert_fault(
        "rituals/x.toml",
        &format!("name = \"X\"\nspell = \"Alarm\"\n{rest}\n"),
        cause,
    );
}

#[test]
fn the_whole_message() {
    let sandbox = Sandbox::new();
    beside(
        &sandbox,
        "x.toml",
        "name = \"X\"\r\nspell = \"Alarm\"\r\nlimitations = { place = \"山\", timming = \"rare\" }\r\n",
    );
    let ran = sandbox.run(&["show", "x.toml"]);
    assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""));
    let lines = [
        "ritual: x.toml:3:30: unknown key `timming`. The nearest is \"timing\".",
        "    limitations = { place = \"山\", timming = \"rare\" }",
        "                                  ^",
    ];
    assert_eq!(ran.err.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn wrong_keys_and_values() {
    assert_ritual_fault("[‸tol]", "The nearest is \"toll\"");
    assert_ritual_fault("‸materials_gp = 5", "It belongs under [casting]");
    assert_ritual_fault("[toll]\n‸tags = []", "It belongs at the top");
    assert_ritual_fault("[toll]\n‸format = 1", "It belongs at the top");
    assert_ritual_fault(
        "[limitations]\ntiming = ‸\"rair\"",
        "The nearest is \"rare\"",
    );
    assert_ritual_fault("[casting]\nfocus_gp = ‸\"5.000\"", "a whole number");
    assert_ritual_fault("[casting]\nfocus_gp = 1\n‸Focus_GP = 2", "given twice");
    assert_ritual_fault("[toll]\n‸damage = \"2d8\"", "a number of d6");
    assert_ritual_fault("tags = ‸\"fire, ice\"", "should be a list");
    assert_fault("rituals/x.toml", "‸spell = \"Alarm\"", "`name` is missing");
    assert_fault(
        "party.toml",
        "[[characters]]\nname = \"Ada\"\n‸skils = {}",
        "The nearest is \"skills\"",
    );
    assert_fault(
        "house-rules.toml",
        "[dc]\n‸bace = 1",
        "The nearest is \"base\"",
    );
}

#[test]
fn faults_between_keys_point_at_their_own_line() {
    assert_fault(
        "rituals/x.toml",
        "name = \"X\"\n[spell]\n‸name = \"Fierball\"",
        "The nearest is \"Fireball\"",
    );
    assert_ritual_fault("[effects]\n‸extra_targets = 0", "a ritual has no use for");
    assert_ritual_fault(
        "system = \"channeled\"\n[‸toll]\ndamage = \"2d6\"",
        "has no use for `toll`",
    );
    assert_ritual_fault("[toll]\n‸leader_only = true", "printed_dc");
    assert_ritual_fault(
        "[casting]\nskills = [\n  \"Heal\",\n  { ‸name = \"heal\" },\n]",
        "named twice",
    );
    assert_fault(
        "party.toml",
        "[[characters]]\nname = \"Ada\"\n[[characters]]\n‸name = \"ADA\"",
        "two characters",
    );
    assert_fault(
        "spells/x.toml",
        "# Mine\n[[spells]]\n‸name = \"Zap\"",
        "needs a `level`",
    );
}

#[test]
fn slips_in_toml_get_advice() {
    assert_ritual_fault("[casting]\nfocus_gp = 5‸,000", "5000 or \"5,000\"");
    assert_ritual_fault("[limitations]\ntiming = ‸very rare", "needs quotes");
    assert_ritual_fault("culture = ‸“Moor”", "straight quotes");
    assert_ritual_fault("culture = ‸‘Moor’", "straight quotes");
    assert_ritual_fault("[toll]\n[‸toll]", "only once");
    let advice = [
        ("description = \"One\ntwo\"\n", "several lines"),
        ("description = \"C:\\maps\"\n", "backslash"),
        ("name\u{a0}= \"X\"\n", "no-break"),
        ("```toml\nname = \"X\"\n```\n", "``` lines"),
        ("name = \"X\"\rspell = \"Alarm\"\r", "lone CR"),
    ];
    for (text, cause) in advice {
        assert_has(&error("rituals/x.toml", text).cause, cause);
    }
}

#[test]
fn a_higher_format_is_refused_before_anything_else() {
    for file in [
        "rituals/x.toml",
        "party.toml",
        "house-rules.toml",
        "spells/x.toml",
    ] {
        assert_fault(
            file,
            "novelty = 1\nformat = ‸2\n[[[",
            "in format 2, from a newer",
        );
    }
    assert_has(
        &error("journal/1.json", "{\"format\": 99, \"deed\": 1e99}").cause,
        "in format 99, from a newer",
    );
}

#[test]
fn text_in_another_encoding_is_refused() {
    assert_has(
        &error("rituals/x.toml", b"name = \"F\xe9e\"").cause,
        "not UTF-8",
    );
}

#[test]
fn each_limit_is_named() {
    let skills = |count: usize, each: i32| {
        let skills = (0..count).map(|n| format!("{{ name = \"Skill {n}\", successes = {each} }},"));
        format!("[{}]", skills.collect::<String>())
    };
    assert_ritual_fault(
        &format!("[casting]\nskills = ‸{}", skills(13, 1)),
        "the limit is 12",
    );
    assert_ritual_fault(
        &format!("[casting]\n‸skills = {}", skills(2, 51)),
        "the limit is 100 successes",
    );
    assert_ritual_fault("[casting]\nmin_helpers = ‸100001", "to 100,000");
    assert_ritual_fault(
        "[casting]\nfocus_gp = ‸99999999999999999999999",
        "to 1,000,000,000",
    );
    assert_ritual_fault("printed_dc = ‸-2147483648", "from -1,000");
    assert_fault(
        "house-rules.toml",
        "[calendar]\nmoon_days = ‸0",
        "from 2 to",
    );

    for (file, mib) in [
        ("rituals/x.toml", 1),
        ("party.toml", 8),
        ("house-rules.toml", 8),
        ("spells/x.toml", 8),
    ] {
        let sandbox = Sandbox::new();
        File::create(sandbox.write(file, ""))
            .unwrap()
            .set_len((mib << 20) + 1)
            .unwrap();
        assert_has(&only_fault(&sandbox).cause, &format!("limit of {mib} MiB"));
    }
}

#[test]
fn a_ritual_at_every_limit_still_casts() {
    let sandbox = Sandbox::new();
    let text = "name = \"Most\"\neffect_roll = \"1000d1000\"\n\
        spell = { level = 20, range = \"long\", duration = \"1 day/level\", area = \"1,000-ft. radius\" }\n\
        effects = { area = 100 }\n\
        casting = { skills = [{ name = \"Heal\", successes = 100 }], materials_gp = 1000000000, focus_gp = 1000000000, min_helpers = 100000 }\n\
        toll = { damage = \"1000d6\", ability_damage = 1000, negative_levels = 1000 }\n#";
    sandbox.write(
        "rituals/most.toml",
        format!("{text}{}", "-".repeat((1 << 20) - text.len())),
    );
    let cast = sandbox.json(&[
        "cast",
        "Most",
        "--bonus",
        "1000",
        "--seed",
        "9007199254740991",
        "--force",
        "--record",
    ]);
    assert_eq!(
        (&cast["outcome"], cast["checks"].as_array().unwrap().len()),
        (&"success".into(), 100)
    );
    assert_has(&sandbox.run(&["journal"]).out, "Most: success");
}

#[test]
fn a_journal_entry_with_an_impossible_number_is_damaged() {
    let entry = format!(
        "{{\"steps\": [[{{\"waited\": {{\"seconds\": {}}}}}]]}}",
        i64::MAX
    );
    assert_has(
        &error("journal/1.json", entry).cause,
        "`waited` is out of bounds",
    );
}

#[test]
fn a_huge_mistake_makes_a_short_message() {
    for text in [
        format!("a = {}", "[".repeat(20_000)),
        format!("{} = 1", "k".repeat(20_000)),
    ] {
        assert!(error("rituals/x.toml", text).to_string().len() < 600);
    }
}
