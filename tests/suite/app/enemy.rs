//! An enemy's ritual, and Concentration for whoever is hurt while rolling.

use ritual_workbench::tui::state::effect::TerminalEffect;
use serde_json::{Value, json};

use super::player::Player;
use crate::sandbox::Sandbox;

const TIDE: &str = "name = 'Black Tide'\nspell = 'Control Water'\ngm_notes = 'Under the pier.'\n[casting]\nskills = [{ name = 'Knowledge (religion)', successes = 4 }]\nmaterials = 'Grave salt'\nmaterials_gp = 5000\nfocus = 'A bell'\nmin_helpers = 2\n[toll]\ndamage = '2d6'\n";

/// The Ashen Choir has just begun, and the players can't see it yet.
pub fn raced() -> Player {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/black-tide.toml", TIDE);
    sandbox.write(
        "party.toml",
        "gp = 900\n[[characters]]\nname = 'Ada'\nhp = 30\n",
    );
    let mut player = Player::in_sandbox(sandbox);
    player
        .press("/black tide<enter><esc>N")
        .sees("What they cast")
        .sees("Black Tide");
    player
        .press(
            "<enter><enter>the Ashen Choir<tab>Mother Sallow<tab><enter><up><up>17<enter><enter>",
        )
        .sees("Mother Sallow has 60/60 hp, and 12 followers.");
    player
}

fn seen(player: &Player) -> Value {
    player.sandbox.json(&["watch"])
}

fn dc(player: &Player) -> i32 {
    player.session.model.library.open[0]
        .casting()
        .unwrap()
        .progress()
        .plan
        .price
        .ledger()
        .total()
}

#[test]
fn a_cult_is_raced_thinned_and_stopped_and_the_players_see_none_of_its_numbers() {
    let mut player = raced();
    player
        .sees("It ends in 40 min at the soonest.")
        .sees("If stopped")
        .sees("If it fails")
        .sees("If it works");
    assert_eq!(seen(&player)["ritual"], Value::Null);
    player
        .press("V<enter>20<enter><enter>1<enter>")
        .sees("It ends in 30 min");
    assert_eq!(seen(&player)["danger"], true);
    let before = dc(&player);
    player.press("xh").sees("6 followers");
    assert_eq!(dc(&player), before + 1);
    player.press("Bm");
    assert_eq!(dc(&player), before + 3);
    player.press("x1Bf");
    assert_eq!(
        dc(&player),
        before + 5,
        "a focus with no price still counts, and regrouping mends nothing"
    );
    player
        .press("<enter>p<enter>p-9<enter>")
        .sees("Mother Sallow, Concentration +17")
        .press("2<enter>")
        .sees("Stopped")
        .press("V");
    let view = seen(&player);
    assert_eq!(
        view["enemy"]["who"],
        "The Ashen Choir, led by Mother Sallow"
    );
    assert_eq!(
        view["enemy"]["story"].as_array().unwrap()[1..4],
        [
            json!("Mother Sallow stumbles, and the ritual wavers."),
            json!("Followers are cut down."),
            json!("The materials are spoiled.")
        ]
    );
    assert_eq!(
        (&view["checks"], &view["skills"], &view["outcome"]),
        (&json!([]), &json!([]), &json!("interrupted"))
    );
    let words = [&view["enemy"]["story"], &view["ending"], &view["summary"]]
        .map(Value::to_string)
        .concat();
    assert!(!words.contains(|c: char| c.is_ascii_digit()), "{words}");
    player.press("e<enter>");
    assert_eq!(player.on_disk().party.gp, Some(900));
    let journal = player.sandbox.run(&["journal", "--players"]).out;
    assert!(
        journal.contains("### Stopped") && !journal.contains("+17"),
        "{journal}"
    );
}

#[test]
fn each_way_that_it_ends_is_read_aloud() {
    raced().press("xa").sees("Too few are left to go on.");
    raced()
        .press("-99<enter><enter>")
        .sees("Mother Sallow fell.");
    raced()
        .press("<enter>f<enter>fe")
        .sees("it goes badly for the Ashen");
    raced()
        .press("<enter>p<enter>p<enter>p<enter>pe")
        .sees("Too late")
        .sees("Black Tide is complete");
}

#[test]
fn one_that_began_earlier_is_that_far_along_and_one_undo_takes_it_all_back() {
    let mut player = raced();
    player.press("u");
    assert_eq!(
        (
            player.session.model.library.open.len(),
            player.on_disk().party.characters.len()
        ),
        (0, 1)
    );
    player
        .go("Library")
        .press("N<esc><down><left><left><left><left><enter><enter><enter>");
    assert_eq!(
        player.session.model.library.open[0]
            .casting()
            .unwrap()
            .progress()
            .score(),
        Some((2, 4))
    );
}

#[test]
fn hurting_whoever_is_rolling_offers_concentration_which_can_be_waived() {
    let mut player = raced();
    player
        .press("-5<enter>")
        .sees("DC 21")
        .sees("Press ! to waive")
        .press("!")
        .sees("Next check in");
    let mut player = Player::new();
    player
        .open("cinder")
        .press("c20<enter>-")
        .press("3<enter>")
        .sees("Concentration");
    let progress = |player: &Player| {
        player.session.model.library.open[0]
            .casting()
            .unwrap()
            .progress()
    };
    player.press("p");
    assert_eq!(
        (
            progress(&player).seconds,
            progress(&player).passed.iter().sum::<i32>(),
            progress(&player).outcome
        ),
        (0, 0, None)
    );
    player.press("-1<enter>f").sees("Interrupted");
}

#[test]
fn the_last_roll_is_copied_for_a_chat_without_its_dc() {
    let mut player = Player::new();
    player.open("cinder").press("c20<enter>19<enter>y");
    let Some(TerminalEffect::Clipboard(text)) = player.outward.last() else {
        panic!("nothing was copied")
    };
    assert!(
        text.starts_with("Cinder Brand") && text.contains("rolls 19") && !text.contains("DC"),
        "{text}"
    );
}

#[test]
fn a_cult_starts_from_a_spell_ends_at_midnight_and_its_rolls_are_seen() {
    let mut player = Player::new();
    player
        .press("NEarthquake<enter>m<enter>")
        // After the questions, a row still takes letters that are commands elsewhere.
        .press("<esc>Skerrow<enter><up><up><up><up><up>Sable<enter><enter>")
        .sees("It is under way");
    let casting = player.session.model.library.open[0].casting().unwrap();
    assert_eq!(
        (casting.enemy.as_deref(), casting.design.spell.name.as_str()),
        (Some("Skerrow"), "Earthquake")
    );
    assert_eq!(casting.progress().soonest_end().to_string(), "Day 2, 00:00");
    player
        .press("<enter>1<enter>")
        .sees("MISS")
        .sees("One more miss");
    player
        .go("Party")
        .press("?sample<enter>")
        .sees("Odile Varrow")
        .sees("Sable");
}

#[test]
fn the_first_screen_names_the_key_and_space_alone_plays_it_on() {
    Player::in_sandbox(Sandbox::new()).sees("N enemy");
    let mut player = raced();
    player.press(" ").sees("08:10");
    let priest = &player.sandbox.json(&["party"])[1];
    assert_eq!(priest["saves"], json!({"fort": 9, "ref": 4, "will": 11}));
}
