//! The library screen, the picker, the designer and the tuner.

use ritual_workbench::rules::consequence::Consequence;

use super::*;

#[test]
fn the_short_path_to_a_new_ritual() {
    let mut player = Player::new();
    player
        .press("nbesto<enter>")
        .sees("[Design]")
        .sees("DC 27")
        .sees("religion ×4")
        .sees("fatigued");
    player
        .press("<^S>")
        .sees("Saved Bestow Curse as bestow-curse.toml")
        .sees_no("unsaved");
    player
        .press("nbesto<enter><^S>")
        .sees("Saved Bestow Curse 2");
    assert_eq!(player.sandbox.json(&["show", "Bestow Curse 2"])["dc"], 27);
}

#[test]
fn the_picker_filters_and_lets_the_level_be_chosen() {
    let mut player = Player::new();
    player
        .press("nbestow")
        .sees("‹ level 4 ›")
        .press("<left>")
        .sees("‹ level 3 ›");
    player.press("<enter>").sees("DC 25").sees("religion ×3");
    player
        .press("n<tab><tab><right><tab><tab><right>")
        .sees("Resistance")
        .sees("1 spell");
}

#[test]
fn an_effect_of_my_own_takes_a_name_and_a_level() {
    let mut player = Player::new();
    player
        .press("n<enter>Sour the wells<enter>ten<enter>")
        .sees("Type a whole number");
    player
        .press("<^U>5<enter>")
        .sees("Sour the wells · ritual · unsaved")
        .sees("DC 29");
}

#[test]
fn a_rows_what_if_is_what_happens() {
    let mut player = Player::with_party();
    player
        .open("jackdaw")
        .sees("74% for")
        .row("An hour")
        .sees("yes: DC 17, 81%");
    player.press(" ").sees("81% for").sees("no: DC 18, 74%");
}

#[test]
fn every_edit_is_undone_and_redone_to_the_very_same_screen() {
    let mut player = Player::with_party();
    player.open("ink");
    let panel = |player: &mut Player| player.press("gb").screen() + &player.press("<esc>").screen();
    let edits = [
        ("Level", "<right>"),
        ("Timing", "<right>"),
        ("Materials", "750<enter>"),
        ("Helpers", "2<enter>"),
        ("Skills", "<enter>G<enter>Swim<enter><esc>"),
        ("Weariness", "<right>"),
    ];
    let mut states = vec![panel(&mut player)];
    for (row, keys) in edits {
        player.row(row).press(keys);
        let state = panel(&mut player);
        assert!(!states.contains(&state), "{row} changed nothing");
        states.push(state);
    }
    for state in states.iter().rev().skip(1) {
        assert_eq!(&panel(player.press("u")), state);
    }
    for state in &states[1..] {
        assert_eq!(&panel(player.press("<^R>")), state);
    }
}

#[test]
fn a_problem_shows_under_the_row_that_causes_it() {
    let mut player = Player::new();
    player
        .press("nalarm<enter>")
        .sees_no("✗")
        .row("Weariness")
        .press("x")
        .sees("✗ It needs at least 1 point of toll.");
    player
        .sees("▸✗Weariness")
        .sees("It needs at least 1 point of toll.");
}

#[test]
fn words_are_edited_in_place_and_pasted_text_is_never_a_command() {
    let mut player = Player::new();
    player
        .press("nalarm<enter>")
        .enter("Name,")
        .row("Description")
        .press("<enter>")
        .paste("q\r\nsalt & \"iron\"");
    player
        .press("<enter>")
        .press("<esc>")
        .enter("Success")
        .row("Add an outcome")
        .press("<enter>The bell cracks.<enter><^S>");
    let design = player.on_disk().shelf.called("Alarm")[0]
        .ritual
        .design
        .clone();
    assert_eq!(design.description, "q\nsalt & \"iron\"");
    assert_eq!(
        design.backlash.outcomes,
        [Consequence::of_words("The bell cracks.")]
    );
    assert_eq!(player.outward, []);
}

#[test]
fn an_unsaved_design_comes_back_and_quitting_asks_only_about_it() {
    let mut player = Player::new();
    player.press("nalarm<enter>]]<enter><enter><^U>Tripwire<enter><esc>");
    let mut player = player.restart();
    player
        .sees("Tripwire · Alarm · ritual · unsaved")
        .press("q")
        .sees("Not saved yet: Tripwire.")
        .press("s");
    assert_eq!(
        player.outward,
        [ritual_workbench::tui::state::effect::TerminalEffect::Quit]
    );
    let mut player = player.restart();
    assert_eq!(
        player
            .sees("[Library]")
            .sees("42 rituals")
            .press("q")
            .outward
            .len(),
        1
    );
}

#[test]
fn duplicate_rename_and_delete_are_each_undone() {
    let mut player = Player::in_sandbox(table());
    let own = |player: &Player| {
        let shelf = player.on_disk().shelf;
        let own = shelf.items().iter().filter(|item| item.path.is_some());
        own.map(|item| item.ritual.name().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        own(player.press("/threshold<esc>?dup<enter>")),
        ["Threshold", "Threshold 2"]
    );
    assert_eq!(
        own(player.press("?rename<enter><^U>Lintel<enter>")),
        ["Lintel", "Threshold"]
    );
    assert_eq!(own(player.press("x")), ["Threshold"]);
    assert_eq!(own(player.press("u")), ["Lintel", "Threshold"]);
    assert_eq!(own(player.press("u")), ["Threshold", "Threshold 2"]);
    assert_eq!(own(player.press("u")), ["Threshold"]);
    assert_eq!(player.sandbox.read("rituals/threshold.toml"), WARD);
}

#[test]
fn a_tuning_is_applied_and_one_undo_takes_it_back() {
    let mut player = Player::with_party();
    player
        .open("trestle")
        .sees("DC 23 today")
        .press("to")
        .row("best")
        .press("<enter>");
    player
        .sees("once mastered")
        .sees("unsaved")
        .press("u")
        .sees("DC 23 today")
        .sees_no("unsaved");
}

#[test]
fn a_found_ritual_opens_in_the_designer_and_is_journalled() {
    let mut player = Player::new();
    player
        .press("?random<enter>3<enter><enter>")
        .sees("[Design]")
        .sees("‹ 3 ›")
        .sees_no("problem")
        .press("<^S>");
    assert_eq!(player.sandbox.run(&["check"]).code, Some(0));
    player.go("Journal").sees("Found ");
}

#[test]
fn the_tuner_changes_nothing_until_a_way_is_chosen() {
    let mut player = Player::new();
    let before = player.press("nshield<enter>").screen();
    assert_eq!(
        player
            .press("to")
            .row("Leader's bonus")
            .press("14<enter><esc>")
            .screen(),
        before
    );
    player
        .press("to")
        .row("Leader's bonus")
        .press("14<enter>j<enter>")
        .sees("91% for")
        .sees("+14");
}

#[test]
fn leaving_a_new_design_highlights_it_and_not_what_it_came_from() {
    let mut player = Player::in_sandbox(table());
    player
        .press("/threshold<esc>?variant<enter><esc>x")
        .sees("unsaved changes");
    assert_eq!(player.sandbox.read("rituals/threshold.toml"), WARD);
}

#[test]
fn damage_steps_by_what_counts_and_an_adjustment_asks_its_amount() {
    let mut player = Player::new();
    player
        .press("nshield<enter>")
        .sees("DC 21")
        .row("Damage")
        .press("<right>")
        .sees("‹ 2d6 ›")
        .sees("DC 20");
    player.press("3<enter><left>").sees("‹ 2d6 ›");
    player
        .enter("rulings")
        .row("Add an adjustment")
        .press("<enter>A lock of hair<enter>-4<enter>")
        .sees("DC 16");
}

#[test]
fn the_readmes_first_casting() {
    let mut player = Player::new();
    player
        .sees("41 rituals")
        .press("n")
        .sees("605 spells")
        .press("knock<enter>")
        .sees("DC 23");
    player
        .row("Timing")
        .press("<right>")
        .sees("DC 19")
        .press("c12<enter>")
        .press("15<enter>15<enter>");
    player
        .sees("Success")
        .press("<enter>")
        .sees("It is in the journal.")
        .press("<^S>")
        .sees("Saved Knock");
}

#[test]
fn typing_a_level_that_has_room_for_fewer_skills_previews_it() {
    let mut player = Player::new();
    player.size = (80, 50);
    player
        .open("ink")
        .row("Level")
        .press("1")
        .sees("DC 17")
        .sees_no("Decipher")
        .press("<esc>")
        .sees("Decipher");
}

#[test]
fn a_found_ritual_waits_in_the_list_until_another_is_found() {
    let mut player = Player::new();
    player
        .press("?random<enter><enter>")
        .open("ink")
        .press("<esc><esc>")
        .sees("unsaved");
    assert_eq!(
        player
            .press("?random<enter><enter><esc>")
            .screen()
            .matches("unsaved")
            .count(),
        1
    );
}

#[test]
fn a_step_that_can_no_longer_be_undone_gets_out_of_the_way() {
    let mut player = Player::in_sandbox(table());
    player.press("/threshold<esc>x/ink<esc>?dup<enter>");
    std::fs::remove_file(player.sandbox.library().join("rituals/ink-mirror-2.toml")).unwrap();
    player.press("u").sees("can no longer be undone").press("u");
    assert_eq!(player.sandbox.read("rituals/threshold.toml"), WARD);
}
