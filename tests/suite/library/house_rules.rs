//! house-rules.toml, and `ritual rules`.

use ritual_workbench::library::toml::document;
use ritual_workbench::rules::house::HouseRules;

use super::*;

const HOUSE: &str = r#"# Our table

hide_starters = true

[dc]
base = 15 # easier

[casting]
order = "listed"
materials = [{ gp = 100, dc = -2 }]

[[modifiers]]
label = "On a \"ley\" line"
dc = -2

[[tables.backlash]]
text = "Frogs fall on {leader}."
"#;

fn with_house_rules(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("house-rules.toml", text);
    sandbox.write("rituals/ward.toml", WARD);
    sandbox
}

fn printed(sandbox: &Sandbox, args: &[&str]) -> HouseRules {
    document::parse(Path::new("house-rules.toml"), &sandbox.run(args).out).unwrap()
}

#[test]
fn a_changed_price_counts_and_is_marked() {
    let sandbox = with_house_rules(HOUSE);
    let shown = sandbox.json(&["show", "Ward"]);
    assert_eq!(shown["dc"], 15 + 2 - 1);
    assert_eq!(
        [
            &shown["ledger"][0]["house_rule"],
            &shown["ledger"][1]["house_rule"]
        ],
        [true, false]
    );
    assert_eq!(
        sandbox
            .run(&["show", "Ward"])
            .out
            .matches("(house rule)")
            .count(),
        1
    );
}

#[test]
fn a_table_replaces_the_workbenchs_own() {
    let sandbox = with_house_rules(HOUSE);
    sandbox.write("party.toml", "[[characters]]\nname = \"Ada\"\n");
    let cast = sandbox.json(&["cast", "Ward", "--leader", "Ada", "--rolls", "1,1"]);
    assert_has(
        cast["backlash"]["text"].as_str().unwrap(),
        "Frogs fall on Ada.",
    );
}

#[test]
fn starters_can_be_hidden_all_or_singly() {
    assert_eq!(
        each(&with_house_rules(HOUSE).json(&["list"]), "name"),
        ["Ward"]
    );
    let library = open(&with_house_rules("hidden_starters = [\"ink mirror\"]"));
    assert_eq!(
        ["Ink Mirror", "Empty Chair"].map(|name| library.shelf.called(name).len()),
        [0, 1]
    );
}

#[test]
fn the_printed_rules_load_back() {
    assert_eq!(printed(&Sandbox::new(), &["rules"]), HouseRules::default());
    let sandbox = with_house_rules(HOUSE);
    let rules = open(&sandbox).rules;
    assert_eq!(printed(&sandbox, &["rules"]), rules);
    assert_has(&sandbox.run(&["rules"]).out, "base = 15  # house rule\n");

    let tables = printed(&sandbox, &["rules", "--tables"]).tables;
    assert_eq!(tables.backlash, rules.tables.backlash);
    assert_eq!(
        tables.complications,
        ritual_workbench::library::builtin::tables().complications
    );
}

#[test]
fn broken_house_rules_stop_whatever_needs_numbers() {
    let sandbox = with_house_rules("[dc]\nbase = \"low\"\n");
    for args in [
        &["show", "Ward"][..],
        &["cast", "Ward", "--bonus", "9"],
        &["export"],
        &["rules"],
        &["found"],
    ] {
        let ran = sandbox.run(args);
        assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""), "{args:?}");
        assert_has(&ran.err, "house-rules.toml:2:8");
    }
}

#[test]
fn a_saved_rule_leaves_the_others_as_typed() {
    let sandbox = with_house_rules(HOUSE);
    let mut library = open(&sandbox);
    let edit = Box::new(Edit::of(&library.rules, |rules| rules.dc.faked = 12));
    library
        .commit(Change::HouseRules {
            edit,
            on_clash: OnClash::Ask,
        })
        .unwrap();
    assert_eq!(
        sandbox.read("house-rules.toml"),
        HOUSE.replace("# easier\n", "# easier\nfaked = 12\n")
    );
}
