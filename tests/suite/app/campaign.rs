//! What lasts from one casting to the next: study, harm, the clock, the journal and campaigns.

use super::*;

#[test]
fn a_week_of_study_harm_and_rest() {
    let sandbox = table();
    sandbox.write(
        "rituals/threshold.toml",
        format!("{WARD}ability = \"casting\"\n"),
    );
    let mut player = Player::in_sandbox(sandbox);
    player
        .press("/threshold<esc>L")
        .sees("Learn Threshold")
        .press("=9<enter>")
        .sees("Day 2");
    assert_eq!(player.sheet("Ada").needs_clue, ["Threshold"]);
    player
        .press(" ")
        .sees("Go ahead?")
        .press("n")
        .sees("Day 2")
        .press("K20<enter>")
        .sees("Day 3");
    assert_eq!(player.sheet("Ada").learned, ["Threshold"]);
    player
        .sees("Master Threshold")
        .press("20<enter>")
        .sees("Day 4")
        .sees("1 of 3 used");
    assert_eq!(player.sheet("Ada").mastered, ["Threshold"]);

    player
        .press("<esc>c")
        .sees("DC 22: 88% for Ada")
        .sees("+16");
    player
        .press("<enter>pp")
        .sees("2 Int damage")
        .press("<enter>");
    player
        .press("c")
        .sees("+15")
        .sees("83% for Ada")
        .press("<enter>ff<enter><enter>");
    player
        .go("Party")
        .sees("4 Int damage")
        .press("rn")
        .sees("3 Int damage")
        .press("rd3<enter>");
    player.sees("unharmed").sees("Day 7");

    let mut player = player.restart();
    player
        .go("Journal")
        .sees("7 entries")
        .press("/backlash<enter>")
        .sees("1 entry");
    player.press("<enter>Never again.<enter>?export<enter>g");
    let exported = player.sandbox.read("handouts/journal.md");
    assert!(
        exported.contains("Never again.") && exported.contains("Threshold: success"),
        "{exported}"
    );
}

#[test]
fn a_character_is_hurt_healed_and_removed_with_undo() {
    let mut player = Player::in_sandbox(table());
    player
        .go("Party")
        .press("-12<enter>")
        .sees("18/30")
        .press("+5<enter>")
        .sees("23/30");
    player
        .press("x")
        .sees("Nobody yet")
        .press("u")
        .sees("23/30")
        .press("uu");
    assert_eq!(player.sandbox.read("party.toml"), ADA);
}

#[test]
fn undo_in_a_dialog_stops_at_what_was_done_there() {
    let mut player = Player::in_sandbox(table());
    player
        .go("Party")
        .press("-12<enter><enter>")
        .row("Level")
        .press("<right>uu");
    assert_eq!(
        (player.sheet("Ada").level, player.sheet("Ada").harm.damage),
        (5, 12)
    );
}

#[test]
fn a_rename_carries_over_to_the_sheets() {
    let mut player = Player::with_party();
    player.press("/ink<esc>?rename<enter><^U>Black Glass<enter>");
    assert!(
        player
            .sheet("Odile Varrow")
            .mastered
            .contains(&"Black Glass".into())
    );
}

#[test]
fn one_key_waits_for_the_full_moon() {
    let mut player = Player::with_party();
    player
        .open("bell against")
        .press("c")
        .sees("z wait for day 14")
        .press("z")
        .sees("Day 14")
        .sees_no("z wait");
}

#[test]
fn an_effect_runs_until_its_time_is_up() {
    let mut player = Player::with_party();
    player
        .open("ink")
        .press("c<enter>pppp<enter>")
        .go("Journal")
        .sees("8 rounds left");
    player
        .press("T.")
        .sees("7 rounds left")
        .press("Tm")
        .sees_no("Still running");
}

#[test]
fn campaigns_share_rituals_and_nothing_else() {
    let mut player = Player::in_sandbox(table());
    player
        .press("Th?campaign<enter>nFrost<enter>")
        .sees("Frost · Day 1, 08:00")
        .sees("42 rituals")
        .go("Party")
        .sees("Nobody yet");
    let mut player = player.restart();
    player
        .sees("Frost")
        .press("?campaign<enter>1")
        .sees("Day 1, 09:00")
        .go("Party")
        .sees("Ada");
}
