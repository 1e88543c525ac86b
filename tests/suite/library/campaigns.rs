//! Campaigns share the rituals, and nothing else.

use super::*;

fn two_campaigns() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    sandbox.write("party.toml", "[[characters]]\nname = \"Ada\"\n");
    sandbox.write("house-rules.toml", "[dc]\nbase = 10\n");
    sandbox.write(
        "campaigns/Salt Marsh/party.toml",
        "[[characters]]\nname = \"Bo\"\n",
    );
    sandbox
}

#[test]
fn each_has_its_own_party_rules_and_journal() {
    let sandbox = two_campaigns();
    assert_eq!(sandbox.json(&["show", "Ward"])["dc"], 11);
    assert_eq!(
        sandbox.json(&["show", "Ward", "--campaign", "salt marsh"])["dc"],
        21
    );
    assert_eq!(
        sandbox.run(&["show", "Ward", "--leader", "Bo"]).code,
        Some(2)
    );

    let before = sandbox.read("party.toml");
    sandbox.json(&[
        "--campaign",
        "SALT-MARSH",
        "cast",
        "Ward",
        "--leader",
        "Bo",
        "--record",
    ]);
    assert_has(&sandbox.read("campaigns/Salt Marsh/party.toml"), "con = 1");
    assert_has(
        &sandbox.run(&["journal", "--campaign", "Salt Marsh"]).out,
        "# Journal of Salt Marsh\n\n## Ward",
    );
    assert_eq!(
        (sandbox.read("party.toml"), sandbox.run(&["journal"]).out),
        (before, "# Journal\n".into())
    );
}

#[test]
fn a_mistyped_campaign_is_pointed_out_and_not_made() {
    let sandbox = two_campaigns();
    assert_has(
        &sandbox.run(&["list", "--campaign", "Salt March"]).err,
        "The nearest is \"Salt Marsh\"",
    );
    assert_eq!(
        sandbox.json(&["path"])["campaigns"],
        serde_json::json!(["Salt Marsh"])
    );
}

#[test]
fn a_name_that_no_folder_may_have_is_refused() {
    let folder = Folder::new(Some(Sandbox::new().library())).unwrap();
    for name in [
        "",
        "..",
        "../x",
        "a\\b",
        "a:b",
        ".git",
        "Etc.",
        "NUL",
        "com1.x",
        &"x".repeat(101),
    ] {
        assert!(folder.in_campaign(Some(name)).is_err(), "{name}");
    }
    assert_eq!(
        folder
            .in_campaign(Some(" Côte Sauvage "))
            .unwrap()
            .campaign
            .unwrap(),
        "Côte Sauvage"
    );
}

#[test]
fn check_looks_into_every_campaign() {
    let sandbox = two_campaigns();
    sandbox.write("campaigns/Salt Marsh/house-rules.toml", "[dc]\nbase = ");
    sandbox.write("campaigns/Salt Marsh/journal/1.json", "{");
    sandbox.write("campaigns/Salt Marsh/journal/open/2.json", "{");
    let ran = sandbox.run(&["check"]);
    assert_eq!(ran.code, Some(1));
    for file in ["house-rules.toml:2:", "1.json: ", "2.json: "] {
        assert_has(&ran.out, file);
    }
}
