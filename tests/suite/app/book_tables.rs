//! Designing by a book's tables, and converting, on the screen.

use super::player::Player;
use crate::sandbox::Sandbox;

#[test]
fn raise_dead_becomes_an_occult_ritual_with_the_odds_that_it_had() {
    let mut player = Player::with_party();
    player
        .press("nraise dead<enter>?convert<enter>o")
        .sees("As a ritual")
        .sees("As an occult ritual")
        .sees("Nothing is dropped.")
        .sees("keep the odds");
    player
        .press("t")
        .sees("Odds wanted")
        .sees("23%")
        .press("<esc>u?convert<enter>o");
    player
        .press("y")
        .sees("It is now an occult ritual.")
        .sees("DC 31")
        .row("Ability damage")
        .sees("The book has no price for this.");
    player.press("t").sees("Pay in blood").sees_no("As it is");
}

#[test]
fn a_change_to_a_printed_ritual_offers_to_move_its_dcs() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/x.toml", "name = 'Old Call'\nsystem = 'incantation'\ncasting.skills = [{ name = 'Heal', successes = 4, dc = 21 }, { name = 'Swim', successes = 2, dc = 18 }]\n");
    let mut player = Player::in_sandbox(sandbox);
    player
        .open("old call")
        .sees_no("Press =")
        .row("An hour a check")
        .press(" ")
        .sees("move the DCs by -1. Press =");
    player.press("=").sees_no("Press =").press("<^S>");
    let file = player.sandbox.read("rituals/x.toml");
    assert!(
        file.contains("dc = 20") && file.contains("dc = 17"),
        "{file}"
    );
}

#[test]
fn an_idea_gets_its_nearest_spells_and_a_typical_party() {
    let mut player = Player::new();
    player
        .press("n<enter>question a corpse about its killer<enter>")
        .sees("Level 3  Speak with Dead")
        .press("3<enter>");
    player
        .enter("Leader")
        .press("9<enter>")
        .sees("bonus +18, level 9");
}
