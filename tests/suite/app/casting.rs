//! The Circle and Cast screens.

use super::*;

fn under_way() -> Player {
    let mut player = Player::in_sandbox(table());
    player
        .open("threshold")
        .press("cs1<enter>")
        .sees("DC 22")
        .sees("needs 6");
    player
}

#[test]
fn the_short_path_to_a_first_check_with_no_party() {
    let mut player = Player::new();
    player
        .press("/ink<enter>c")
        .sees("bonus +10")
        .press("12<enter>")
        .sees("[Cast]")
        .sees("needs 7");
    player
        .press("7")
        .sees("7 +12 = 19  pass")
        .press("<enter>")
        .sees("(typed)");
    player
        .press("=18<enter>")
        .sees("MISS")
        .sees("One more miss is backlash");
    player.press(" ").sees("0:30");
}

#[test]
fn the_circle_is_offered_as_it_was_last_used() {
    let mut player = Player::with_party();
    player
        .open("ink")
        .press("c")
        .row("Ilo Tarn")
        .press(" c?throw<enter>");
    player
        .restart()
        .open("ink")
        .press("c")
        .sees("[x] Ilo Tarn")
        .press("<enter>")
        .sees("Ilo Tarn         34/34 hp");
}

#[test]
fn a_character_added_on_the_spot_leads_and_is_saved() {
    let mut player = Player::new();
    player
        .press("nbestow<enter>cnBram<enter>")
        .row("Knowledge (religion)")
        .press("24<enter>");
    player
        .row("Standing")
        .press("<right><esc>")
        .sees("for Bram")
        .press("<enter>")
        .sees("+24");
    assert_eq!(player.sheet("Bram").learned, ["Bestow Curse"]);
}

#[test]
fn undoing_a_roll_cannot_fish_for_a_better_die() {
    let mut player = under_way();
    let rolled = player.press(" ").screen();
    assert_eq!(
        player.press("u").sees_no("0:10").press(" ").screen(),
        rolled
    );
}

#[test]
fn a_situational_bonus_lasts_for_one_roll() {
    under_way()
        .press(">>")
        .sees("(+2 this roll)")
        .press("4<enter>")
        .sees("4 +18 = 22 pass")
        .sees("needs 6");
}

#[test]
fn another_skill_and_roller_can_be_chosen_and_a_helper_can_drop_out() {
    let mut player = Player::with_party();
    player
        .open("ink")
        .press("c")
        .row("Ilo Tarn")
        .press(" c")
        .sees("DC 18");
    player
        .press("<up>W")
        .sees("Ilo Tarn, Knowledge (arcana) +11")
        .sees("Your own choice");
    player
        .press("pJ")
        .row("Ilo Tarn")
        .press(" <enter>")
        .sees("DC 19")
        .press("ppp<enter>");
    assert_eq!(player.sheet("Odile Varrow").performed, ["Ink Mirror"]);
}

#[test]
fn a_restart_opens_on_the_same_step_with_undo_intact() {
    let mut player = under_way();
    player.press("10<enter>");
    player.press("1<enter>");
    let mut player = player.restart();
    player.sees("[Cast]").sees("1 +16 = 17 MISS").press("u");
    player
        .sees("26 pass")
        .sees("17  undone")
        .sees_no("MISS")
        .sees("Day 1, 08:10");
}

#[test]
fn the_toll_is_shown_then_charged_once_and_undo_takes_it_back() {
    let mut player = under_way();
    player.press("pp").sees("2 Con damage");
    assert_eq!(con_damage(&player), 0);
    assert_eq!(
        con_damage(player.press("<enter><enter><tab><shift-tab>")),
        2
    );
    assert_eq!(con_damage(player.press("u")), 0);
    assert_eq!(con_damage(player.press("<^R>")), 2);
    assert_eq!(con_damage(player.press("a3pp<enter>")), 4);
}

#[test]
fn an_interruption_ends_it() {
    under_way().press("pi").sees("Interrupted").sees_no("Roll:");
}

#[test]
fn a_series_stops_before_anyone_would_die_and_is_one_entry() {
    let mut player = Player::in_sandbox(table());
    player.open("threshold").press("cAt50<enter>4");
    player.sees("It left them").sees("hp");
    let castings = player.on_disk().journal.unwrap()[0]
        .activity
        .castings()
        .len();
    assert!((2..7).contains(&castings));
    assert_eq!(con_damage(&player), 2 * castings as i32);
    assert_eq!(player.on_disk().journal.unwrap().len(), 1);
}

#[test]
fn the_chronicle_says_that_one_casting_of_a_series_comes_off() {
    let sandbox = table();
    let sure = super::ADA.replace("= 16, Spellcraft = 14", "= 60, Spellcraft = 60");
    sandbox.write("party.toml", sure);
    let mut player = Player::in_sandbox(sandbox);
    player.open("threshold").press("cAt1<enter>3");
    let story = player.sandbox.run(&["journal", "--story"]).out;
    assert!(story.contains("1 of them comes off."), "{story}");
}

#[test]
fn backlash_is_drawn_again_picked_or_rewritten() {
    let mut player = under_way();
    let drawn = player.press("ff").sees("Backlash, after").screen();
    assert_ne!(
        player.press("R").screen().lines().nth(7),
        drawn.lines().nth(7)
    );
    player
        .press("?pick<enter>")
        .sees("Pick one")
        .press("2?rewrite<enter><^U>The hinges weep.<enter>")
        .sees("The hinges weep.");
    assert!(
        player
            .press("e<enter>")
            .sandbox
            .run(&["journal"])
            .out
            .contains("The hinges weep.")
    );
}

#[test]
fn a_complication_waits_for_a_choice() {
    let mut player = Player::in_sandbox(table());
    player
        .press("?options<enter>")
        .row("Complications")
        .press("100<enter><esc>");
    player
        .open("threshold")
        .press("c<enter>3")
        .sees("leaving out complications");
    player
        .press("p")
        .sees("A complication")
        .press("<enter>")
        .sees_no("A complication");
}

#[test]
fn two_enemies_rituals_fall_due_as_the_clock_moves() {
    let mut player = Player::new();
    player
        .open("ink")
        .press("c")
        .on_the_clock()
        .press("cy")
        .sees("Next check in 10 min");
    player.press("m.").sees("Next check in about 9 min");
    player
        .open("empty")
        .press("c")
        .on_the_clock()
        .press("cy")
        .sees("[Empty Chair 0/3, 10 min]");
    player
        .press("M")
        .sees("The clock stops.")
        .press("mm<right>")
        .sees("[Empty Chair 0/3 DUE]")
        .sees("Ink Mirror 0/4 DUE")
        .press("p<left>p");
    player.sees("Ink Mirror 1/4, 8 min").sees("Day 1, 08:11:06");
}

#[test]
fn nothing_goes_on_a_sheet_until_enter_is_pressed() {
    let mut player = under_way();
    assert_eq!(con_damage(player.press("pp<tab>")), 0);
    player
        .sees("Cast 1")
        .press("<shift-tab>")
        .sees("Enter puts this on the sheets")
        .sees("Day 1, 08:00 → Day 1, 08:20");
    assert_eq!(con_damage(player.press("<enter>")), 2);
}

#[test]
fn of_several_castings_a_restart_opens_on_the_one_that_was_on_show() {
    let mut player = under_way();
    player
        .open("ink")
        .press("c<enter>3")
        .sees("Threshold is still under way, with Ada.")
        .press("<left>p");
    player
        .restart()
        .sees("[Threshold 1/2]")
        .sees("0:10")
        .go("Party")
        .sees("08:00 +10 min");
}

#[test]
fn a_second_copy_knows_of_a_casting_and_takes_it_over_once_the_first_has_gone() {
    let mut player = under_way();
    let second = ritual_workbench::tui::Session::start(player::setup(&player.sandbox, 2));
    let first = std::mem::replace(&mut player.press("p").session, second);
    player.go("Cast").sees("Another window has 1 under way");
    drop(first);
    player.press("<tab><shift-tab>").sees("0:10");
}

#[test]
fn a_toll_taken_back_stays_off_the_sheets_after_a_restart() {
    let mut player = under_way();
    player.press("pp<enter>u");
    assert_eq!(con_damage(player.restart().press("<tab>")), 0);
}

#[test]
fn a_casting_settled_again_takes_its_time_once() {
    let mut player = under_way();
    player
        .press("pp<enter>")
        .go("Party")
        .press("Th")
        .sees("09:20")
        .go("Journal")
        .press("x")
        .go("Cast")
        .press("<enter>");
    assert_eq!(player.on_disk().party.clock.time_of_day(), "09:20");
}

#[test]
fn play_is_undone_newest_first_from_any_screen() {
    let mut player = Player::in_sandbox(table());
    player
        .go("Party")
        .press("-4<enter>$500<enter>")
        .sees("u undo purse");
    player.open("threshold").press("c<enter>3pp<enter>");
    player
        .go("Party")
        .sees("u undo Threshold")
        .press("u")
        .sees_no("Two versions");
    assert_eq!(
        (con_damage(&player), player.sheet("Ada").harm.damage),
        (0, 4)
    );
    assert_eq!(player.on_disk().journal.unwrap().len(), 2);

    player
        .go("Solo")
        .press("uuu")
        .go("Library")
        .sees("u undo purse")
        .press("u");
    assert_eq!(player.on_disk().party.gp, None);
    player.go("Journal").sees("Ada hurt").press("u");
    assert_eq!(player.sandbox.read("party.toml"), super::ADA);
}

#[test]
fn the_library_keeps_its_own_undo() {
    let mut player = Player::in_sandbox(table());
    player
        .press("/threshold<esc>x")
        .go("Party")
        .press("-4<enter>");
    player.go("Library").sees("u undo delete").press("u");
    assert_eq!(player.sheet("Ada").harm.damage, 4);
    assert!(
        player
            .sandbox
            .library()
            .join("rituals/threshold.toml")
            .exists()
    );
}

#[test]
fn a_renamed_leader_still_leads() {
    let mut player = Player::in_sandbox(table());
    player
        .open("threshold")
        .press("c?sheet<enter>")
        .row("Name")
        .press("<enter><^U>Adah<enter><esc>")
        .sees("for Adah");
}

#[test]
fn space_rolls_the_toll_that_is_asked_for_before_the_spells_own_dice() {
    let mut player = Player::with_party();
    player.open("Icefall Whistle").press("c");
    player.until("<enter>", |line| line.contains("Roll: _"));
    player.until("p", |line| line.contains("The toll:"));
    player.until(" ", |line| line.contains("It works."));
}
