//! `diff`, and a rename across campaigns.

use ritual_workbench::library::diff::Diff;
use ritual_workbench::rules::design::Timing;
use ritual_workbench::rules::design::context::Rituals;
use serde_json::json;

use super::*;

#[test]
fn the_differences_between_any_two_add_up_to_the_difference_in_dc() {
    let library = open(&Sandbox::new());
    let rituals = library.shelf.all();
    for (from, to) in rituals
        .iter()
        .zip(rituals.iter().skip(1))
        .chain(rituals.iter().zip(rituals.iter().skip(7)))
    {
        let diff = Diff::between(from, to, library.context());
        let sum: Option<i32> = diff.differences.iter().map(|own| own.change).sum();
        assert!(
            sum.is_none_or(|sum| sum == diff.totals[1] - diff.totals[0]),
            "{} to {}",
            from.name(),
            to.name()
        );
        assert_eq!(
            sum.is_some(),
            from.system().terms().total == to.system().terms().total
        );
    }
}

#[test]
fn a_variant_is_held_against_its_parent_and_an_edited_starter_against_the_original() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    sandbox.write(
        "rituals/far.toml",
        WARD.replace(
            "\"Ward\"",
            "'Far'\nvariant_of = 'Ward'\ntags = ['x']\neffects.range = 'long'",
        ),
    );
    let diff = sandbox.json(&["diff", "Far"]);
    assert_eq!(
        (&diff["from"], &diff["dc_before"], &diff["dc_after"]),
        (&json!("Ward"), &json!(21), &json!(25))
    );
    assert_eq!(each(&diff["differences"], "key"), ["tags", "effects.range"]);
    assert_eq!(diff["differences"][1]["dc"], 4);
    assert_eq!(
        sandbox.json(&["diff", "Far", "Ward"])["differences"][1]["dc"],
        -4
    );
    assert_eq!(sandbox.run(&["diff", "Ward"]).code, Some(2));

    edit_ritual(
        &mut open(&sandbox),
        "Kettle Grace",
        OnClash::Ask,
        |design| design.limitations.timing = Timing::Rare,
    )
    .unwrap();
    assert_has(
        &sandbox.run(&["diff", "kettle grace"]).out,
        "-4  Timing: any → rare",
    );
}

#[test]
fn a_rename_writes_only_the_campaigns_that_refer_to_the_ritual() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    sandbox.write(
        "campaigns/knows/party.toml",
        "[[characters]]\nname = 'Ada'\nlearned = ['ward']\n",
    );
    sandbox.write("campaigns/empty/house-rules.toml", "");
    let other = "[[characters]]\nname='Bo'\nlearned=['Warden']\nconditions=[{name='Over',ends='day 1, 01:00'}]";
    sandbox.write("campaigns/other/party.toml", other);
    edit_ritual(&mut open(&sandbox), "Ward", OnClash::Ask, |design| {
        design.name = "Bar".into()
    })
    .unwrap();
    assert_has(
        &sandbox.read("campaigns/knows/party.toml"),
        "learned = [\"Bar\"]",
    );
    assert_eq!(sandbox.read("campaigns/other/party.toml"), other);
    assert_eq!(contents(&sandbox).len(), 4);
}
