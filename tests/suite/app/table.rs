//! At the table: the players' window, wounds in mid-casting, the enemy's clock, the recap, the mouse and fields.

use ratatui::layout::Position;
use ritual_workbench::tui::widgets::input::{Input, Key};
use serde_json::{Value, json};

use super::pty::{Pty, command};
use super::*;
use crate::sandbox::BINARY;

const BRAM: &str = "\n[[characters]]\nname = 'Bram'\nhp = 10\n";

fn with(more: &str) -> Player {
    let sandbox = table();
    sandbox.write(
        "party.toml",
        format!("gp = 900\n{ADA}mastered = ['Threshold']\n{more}"),
    );
    Player::in_sandbox(sandbox)
}

fn seen(player: &Player) -> Value {
    player.sandbox.json(&["watch"])
}

fn click(player: &mut Player, words: &str, along: u16) {
    let screen = player.screen();
    let (y, x) = screen
        .lines()
        .enumerate()
        .find_map(|(y, line)| Some((y, line[..line.find(words)?].chars().count())))
        .unwrap_or_else(|| panic!("no {words} in\n{screen}"));
    player.feed(&Input::Click(Position::new(x as u16 + along, y as u16)));
}

#[test]
fn the_players_see_the_dice_and_never_a_dc_or_a_secret() {
    let mut player = with("");
    assert_eq!(
        (
            &seen(&player)["ritual"],
            &seen(&player)["party"][0]["hp_now"]
        ),
        (&Value::Null, &json!(30))
    );
    player.open("threshold").press("c<enter>2<enter>");
    let view = seen(&player);
    assert_eq!(
        (
            &view["checks"][0]["d20"],
            &view["checks"][0]["passed"],
            &view["danger"]
        ),
        (&json!(2), &json!(false), &json!(true))
    );
    assert!(
        !["dc", "DC", "cellar"]
            .iter()
            .any(|secret| view.to_string().contains(secret)),
        "{view}"
    );
    let view = seen(player.press("SS"));
    assert_eq!(
        (
            &view["checks"][0]["passed"],
            &view["danger"],
            &view["skills"][0]["passed"]
        ),
        (&Value::Null, &json!(false), &Value::Null)
    );
    assert_eq!(seen(player.press("V"))["danger"], true);
}

#[test]
fn an_npcs_casting_is_not_shown_until_it_is_revealed() {
    let mut player = with("npc = true\n");
    player
        .open("threshold")
        .press("c")
        .enter("More")
        .row("Offer NPCs")
        .press(" ")
        .press("<esc>")
        .row("Leader")
        .press("<right>c")
        .sees("Ada, Knowledge");
    assert_eq!(
        (&seen(&player)["ritual"], &seen(&player)["party"]),
        (&Value::Null, &json!([]))
    );
    assert_eq!(seen(player.press("V"))["ritual"], "Threshold");
}

#[test]
fn the_window_follows_the_workbench_across_a_restart() {
    let mut player = with("");
    let mut watch = command(BINARY, &player.sandbox);
    watch.arg("watch");
    let mut window = Pty::spawn(watch);
    window.sees("30/30");
    player.open("threshold").press("c<enter>2<enter>");
    window.sees("Ada rolls 2 + 16 = 18.").sees("One more miss");
    let mut player = player.restart();
    player.press("ppV");
    assert!(window.sees("It works.").send("q").ends().success());
}

#[test]
fn a_helper_who_is_shot_holds_up_the_casting_until_the_gm_rules() {
    let mut player = with(BRAM);
    player
        .open("threshold")
        .press("c")
        .row("Bram")
        .press(" c")
        .sees("10/10 hp")
        .press("p-215<enter>")
        .sees("Bram is dying");
    player
        .press(" ")
        .sees("Someone has fallen")
        .press("<enter>")
        .sees("Bram dropped out")
        .press("p")
        .sees("Success");
}

#[test]
fn one_undo_takes_back_a_wound_and_one_redo_deals_it_again() {
    let mut player = with("");
    player
        .open("threshold")
        .press("c<enter>p-7<enter>")
        .sees("23/30 hp");
    let hurt = player.screen();
    player
        .press("u")
        .sees("30/30 hp")
        .sees("0:10")
        .sees_no("7 damage");
    player.press("<^R>");
    assert_eq!(
        player.screen().lines().take(20).collect::<Vec<_>>(),
        hurt.lines().take(20).collect::<Vec<_>>()
    );
}

#[test]
fn each_wound_in_a_channeled_ritual_calls_for_its_own_concentration() {
    let mut player = with("");
    player
        .press("n<tab><left><left><left>mage armor<enter>c<enter>")
        .enter("Try it")
        .press("y")
        .press("-3<enter>-5<enter>")
        .sees("DC 14")
        .sees("DC 16");
    player
        .press("p")
        .sees("Ada, Concentration")
        .press("p")
        .sees("Nothing is rolled");
}

#[test]
fn an_undone_roll_stays_in_the_log_until_the_end() {
    let mut player = with("");
    player
        .open("threshold")
        .press("c<enter>3<enter>u")
        .sees("3 +16 = 19  undone")
        .press("p")
        .sees("undone")
        .press("p")
        .sees_no("undone");
}

#[test]
fn an_enemys_clock_runs_while_the_party_casts_and_the_time_counts_once() {
    let mut player = with("");
    player
        .open("ink")
        .press("c")
        .on_the_clock()
        .press("cy")
        .sees_no("DUE");
    player
        .open("threshold")
        .press("c<enter>p")
        .sees("DUE")
        .press("<left>ff<enter>");
    player.go("Cast");
    assert!(player.on_disk().party.clock.time_of_day().as_str() <= "08:10");
}

#[test]
fn a_week_later_the_recap_says_where_things_stand() {
    let player = with("");
    player.sandbox.write(
        "rituals/threshold.toml",
        WARD.replace("[casting]", "[casting]\nmaterials_gp = 250"),
    );
    player.sandbox.json(&[
        "cast",
        "Threshold",
        "--leader",
        "Ada",
        "--rolls",
        "20,20",
        "--apply",
        "--record",
    ]);
    assert_eq!(player.sandbox.json(&["recap"])["gp_spent"], 250);
    let mut player = player.restart();
    assert!(player.session.greet());
    player
        .sees("Where things stand")
        .sees("2 Con damage")
        .sees("Threshold: permanent")
        .press("nknock<enter>")
        .sees("[Design]")
        .sees_no("Where things");
}

#[test]
fn tabs_rows_ticks_steppers_and_footer_keys_can_be_clicked() {
    let mut player = Player::new();
    player.press("nknock<enter>").sees("DC 23:");
    click(&mut player, "Timing", 1);
    click(&mut player, "‹ any time ›", 11);
    player.sees("DC 19:");
    click(&mut player, "[ ] Several", 1);
    player.sees("DC 23:");
    click(&mut player, "u undo", 3);
    player
        .sees("DC 19:")
        .feed(&Input::Wheel(Key::Up, (5, 5).into()))
        .sees("▸ Area");
    click(&mut player, "Party", 1);
    player.sees("[Party]");
}

#[test]
fn a_few_letters_choose_a_skill_and_typing_replaces_the_old_one() {
    let mut player = Player::new();
    player
        .press("nraise dead<enter>")
        .enter("Skills")
        .row("Heal")
        .press("<enter>arc<enter>")
        .sees("Knowledge (arcana)");
    player
        .press("<enter>Lore<up><enter>")
        .sees("▸ Lore")
        .press("<esc>")
        .row("Level")
        .press("3x")
        .sees("takes a number");
}

#[test]
fn an_unlearned_ritual_is_designed_as_mastered() {
    let mut player = Player::in_sandbox(table());
    player
        .open("threshold")
        .sees("DC 22: 88% for Ada, once mastered")
        .press("c")
        .sees("Ada has never learned this, so");
}

#[test]
fn a_strangers_ritual_on_the_clock_costs_the_party_nothing_and_only_its_due_checks_are_rolled() {
    let mut player = Player::with_party();
    player
        .open("debt paid")
        .press("c")
        .row("Leader")
        .press("<left><left><left><left><left>");
    player
        .press("90<enter>")
        .sees("[Circle]")
        .on_the_clock()
        .sees_no("the purse has");
    player.press("cMMM").sees("roll all due").press("e");
    assert_eq!(
        player.sandbox.json(&["recap"])["under_way"][0]["text"],
        "3 of 9 passed, next due in 10 min"
    );
    player.press("ee<enter>");
    assert_eq!(
        (
            player.on_disk().journal.unwrap().len(),
            player.on_disk().party.gp
        ),
        (1, Some(8000))
    );
}

#[test]
fn a_helper_who_has_dropped_out_is_still_shown_to_pay_and_the_end_warns_of_a_death() {
    let mut player = with(&format!("{BRAM}abilities.con = 2\n"));
    player
        .open("threshold")
        .press("c")
        .row("Bram")
        .press(" cp-215<enter>")
        .sees("They still pay the toll");
    player
        .press("<enter>")
        .sees("is out, and still pays")
        .press("p")
        .sees("Pressing Enter leaves Bram dead");
}
