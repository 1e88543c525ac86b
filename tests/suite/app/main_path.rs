//! The main path, counted in keys: from a spell's name to the first die, and on to the ending.

use ritual_workbench::tui::keys::{Binding, KEYMAPS};
use ritual_workbench::tui::widgets::input::Key;

use super::player::{Player, keys};

/// The sample party with Ilo in some state, as at a launch.
fn with_ilo_hurt_by(damage: i32) -> Player {
    let mut player = Player::with_party();
    player
        .go("Party")
        .row("Ilo")
        .press(&format!("-{damage}<enter>"));
    player.restart()
}

#[test]
fn a_dead_friend_is_raised_in_five_keys_beyond_the_spells_name() {
    let mut player = with_ilo_hurt_by(60);
    player
        .press("nraise<enter>")
        .sees("5,000 gp, diamonds")
        .press("t")
        .sees("Ways for Maud Fennick to cast Raise Dead on Ilo Tarn");
    player
        .sees("With what we know    86%")
        .press("<enter>")
        .sees("never learned")
        .press("3")
        .sees("Success from here 86%");

    player
        .press("ppppp")
        .sees("Ilo Tarn is alive again, with 7 hit points, and has lost a level.")
        .sees_no("oison");
    player.sees("8,000 → 3,000 gp").press("<enter>");
    assert_eq!(player.on_disk().party.gp, Some(3000));
}

#[test]
fn a_healer_is_set_working_until_dawn_in_seven() {
    let mut player = with_ilo_hurt_by(20);
    player
        .press("ncure light<enter>")
        .sees("for Maud Fennick")
        .sees("Heal")
        .press("c<down><enter>3")
        .sees("cast on");
    assert!(player.sheet("Ilo Tarn").harm.damage < 20);
}

#[test]
fn long_odds_are_asked_about_and_undoing_the_start_keeps_the_circle() {
    let mut player = with_ilo_hurt_by(60);
    player
        .open("debt paid")
        .press("c")
        .row("Maud")
        .press(" s1c")
        .sees("Go ahead?")
        .sees("chance")
        .press("y")
        .sees("[Cast]");
    player
        .press("u")
        .sees("[Circle]")
        .sees("Target    Ilo Tarn");
}

#[test]
fn a_row_that_would_change_nothing_offers_no_discount() {
    let mut player = Player::new();
    player
        .press("nraise dead<enter>")
        .sees("DC 27")
        .row("Area")
        .sees("It has no area")
        .press("<left>")
        .sees("DC 27");
}

#[test]
fn every_priced_row_of_every_starter_is_on_one_screen() {
    let mut player = Player::with_party();
    for item in player.on_disk().shelf.items() {
        player
            .open(item.ritual.name())
            .sees("Name, ")
            .sees("Success")
            .sees_no("↓ ")
            .press("<esc><esc>");
    }
}

#[test]
fn the_list_of_commands_narrows_and_runs_one() {
    Player::new()
        .press("?")
        .sees("Design a new ritual")
        .press("rules")
        .sees_no("Design a new ritual")
        .press("<enter>")
        .sees("The rules");
}

#[test]
fn a_spell_that_is_searched_for_and_has_no_ritual_can_be_designed() {
    Player::with_party()
        .press("/cure light")
        .sees("Design Cure Light Wounds")
        .press("<enter>")
        .sees("[Design]")
        .sees("It heals 1d8+2, at caster level 2.");
}

#[test]
fn a_focus_is_bought_once() {
    let mut player = Player::with_party();
    player
        .open("yoke")
        .press("c")
        .sees("doesn't own its focus")
        .enter("Buy the focus")
        .press("b")
        .sees_no("Buy the focus");
    assert_eq!(player.on_disk().party.gp, Some(3000));
    player.go("Journal").sees("bought for 5,000 gp").press("u");
    assert_eq!(
        (player.on_disk().party.gp, player.on_disk().party.foci.len()),
        (Some(8000), 1)
    );
}

#[test]
fn a_cure_is_suggested_at_a_small_toll_and_for_whoever_is_chosen() {
    let mut player = Player::with_party();
    player
        .go("Party")
        .press("-20<enter><down>-9<enter>")
        .go("Library");
    player
        .press("ncure moderate<enter>t")
        .sees("on Odile Varrow")
        .sees_no("key ability");
    player.press("<right>").sees("on Kestrin Dray");
    player.press("<enter>3").sees("On Kestrin Dray");
}

#[test]
fn an_action_has_one_letter_and_a_letter_one_kind_of_action() {
    let bindings = || KEYMAPS.iter().flat_map(|keymap| keymap.bindings);
    let letters = |binding: &'static Binding| {
        binding
            .keys
            .iter()
            .filter(|key| matches!(key, Key::Char(letter) if letter.is_alphabetic()))
    };
    // `x` takes away and `n` adds, whatever the screen lists. The others are a dialog's and a screen's own.
    let shared = keys("xnRcdsz");
    for (one, other) in bindings().flat_map(|one| bindings().map(move |other| (one, other))) {
        for (own, theirs) in
            letters(one).flat_map(|own| letters(other).map(move |theirs| (own, theirs)))
        {
            let is_one_action = one.action == other.action;
            assert!(
                is_one_action == (own == theirs) || own == theirs && shared.contains(own),
                "{own}: {:?}, {theirs}: {:?}",
                one.action,
                other.action
            );
        }
    }
}

#[test]
fn a_casting_goes_by_the_sheet_unless_the_gm_rules_otherwise() {
    let mut player = Player::with_party();
    player
        .press("nknock<enter>")
        .sees("DC 23")
        .press("c<enter>")
        .sees("has never learned this");
    player
        .enter("Try it")
        .sees("DC 33")
        .press("u<enter>")
        .enter("Rule that")
        .sees("DC 23")
        .press("ppe<enter>");
    assert!(
        player
            .sandbox
            .run(&["journal"])
            .out
            .contains("The GM ruled")
    );

    let mut player = Player::with_party();
    player
        .open("ink")
        .row("Duration")
        .press("<right>c<enter>")
        .sees("has not studied this change");
}

#[test]
fn a_rituals_own_limit_is_asked_about_before_its_toll_is_risked() {
    let mut player = with_ilo_hurt_by(60);
    player
        .open("wade the cold")
        .press("t<enter>")
        .until("3", |line| line.contains("Go ahead if"));
    player.press("y").sees("On Ilo Tarn");
    assert!(
        player.session.model.library.open[0]
            .casting()
            .unwrap()
            .plan
            .lineup
            .targets_fit
    );
}
