//! The law that undo restores, and what stops the clock.

use proptest::collection::vec;
use proptest::sample::select;
use ritual_workbench::library::Change;
use ritual_workbench::rules::party::Party;

use super::player::Player;
use super::{ADA, table};
use crate::rules::random::for_all;

/// A screen, and the keys of one act on it.
const ACTS: [(&str, &str); 12] = [
    ("Party", "-9<enter>"),
    ("Party", "+60<enter>"),
    ("Party", "$+50<enter>"),
    ("Party", "rn"),
    ("Party", "rw"),
    ("Party", "rd2<enter>"),
    ("Party", "Tv"),
    ("Party", "Th"),
    ("Journal", "gx"),
    ("Journal", "Gx"),
    ("Party", "<enter><down><down><right><esc>"),
    ("Library", "/threshold<enter>c<enter>ppe<enter>"),
];

fn state(player: &Player) -> (Party, Vec<String>) {
    let library = player.on_disk();
    (
        Party {
            settled: Vec::new(),
            ..library.party
        },
        library
            .journal
            .unwrap()
            .iter()
            .map(|entry| entry.id.clone())
            .collect(),
    )
}

fn with_ada(keys: &str) -> Player {
    let sandbox = table();
    sandbox.write(
        "party.toml",
        format!(
            "gp = 10\n{}\nmastered = ['Threshold']\n{keys}",
            ADA.replace("hp = 30", "hp = 100")
        ),
    );
    Player::in_sandbox(sandbox)
}

#[test]
fn after_any_act_and_an_undo_every_value_is_as_it_was() {
    for_all(
        crate::sandbox::rounds(5, 12),
        vec(select(&ACTS), 7),
        |acts| {
            let mut player = with_ada("");
            for (screen, keys) in acts {
                let before = state(&player);
                player.go(screen).press(keys);
                if player.screen().contains("Take it back?") {
                    player.press("y");
                }
                let after = state(&player);
                if after != before {
                    assert_eq!(state(player.press("u")), before, "{keys}");
                    assert_eq!(state(player.press("<^R>")), after, "{keys}");
                }
            }
        },
    );
}

#[test]
fn undoing_a_taking_back_puts_the_values_back() {
    let mut player = with_ada("");
    player
        .go("Party")
        .press("-60<enter>+60<enter>-55<enter>")
        .go("Journal")
        .press("Gxyu");
    assert_eq!(player.sheet("Ada").harm.damage, 55);
}

#[test]
fn what_another_workbench_has_taken_back_is_said_plainly() {
    let mut player = with_ada("");
    let id = state(player.go("Party").press("-6<enter>")).1.remove(0);
    player
        .on_disk()
        .commit(Change::TakeBack { id, force: false })
        .unwrap();
    player
        .press("u")
        .sees("Another copy of the workbench has done that already.");
}

#[test]
fn the_gm_is_asked_about_the_dying_before_time_passes() {
    let mut player = with_ada("harm.damage = 109");
    assert!(
        player
            .go("Party")
            .press("Th")
            .sees("Ada is dying")
            .press("t")
            .sees("09:00")
            .sheet("Ada")
            .harm
            .stable
    );
    let harm = player.press("uThr").sheet("Ada").harm;
    assert!(harm.stable != harm.fate.is_some());
}

#[test]
fn a_week_stops_at_a_borrowed_life_and_at_an_enemys_check() {
    let mut player = with_ada(
        "conditions = [{ name = 'Borrowed life', ends = 'Day 3, 12:00', returns.harm.fate = 'dead' }]",
    );
    player
        .go("Party")
        .press("rw")
        .sees("Ada died.")
        .sees("Day 3, 12:00");
    let mut player = with_ada("");
    player
        .open("ink")
        .press("c")
        .on_the_clock()
        .press("cy")
        .go("Party")
        .press("rw")
        .sees("The clock stops.")
        .sees("Day 1, 08:10");
}

#[test]
fn a_copied_block_and_a_newcomer_take_nobodys_place() {
    let mut player = with_ada("");
    player.go("Party").press("-6<enter>");
    let copy = "[[characters]]\nname = 'Bea'\nid = 'ada'\nharm.damage = 6\n\n[[characters]]";
    player.sandbox.write(
        "party.toml",
        player
            .sandbox
            .read("party.toml")
            .replacen("[[characters]]", copy, 1),
    );
    assert!(
        player
            .sandbox
            .run(&["check"])
            .out
            .contains("Bea has the `id` of Ada")
    );
    player.session.reload();
    player.go("Journal").press("x");
    assert_eq!(
        ["Ada", "Bea"].map(|who| player.sheet(who).harm.damage),
        [0, 6]
    );
    player
        .press("u")
        .go("Party")
        .row("Ada")
        .press("xnAda<enter><esc>");
    assert_ne!(player.sheet("Ada").id, Some("ada".into()));
}

#[test]
fn an_act_of_several_files_that_a_kill_cut_short_is_undone() {
    let sandbox = table();
    sandbox.write(
        "trash/threshold.toml",
        sandbox.read("rituals/threshold.toml"),
    );
    std::fs::remove_file(sandbox.library().join("rituals/threshold.toml")).unwrap();
    sandbox.write(
        ".unfinished",
        "{\"Move\":{\"from\":\"rituals/threshold.toml\",\"to\":\"trash/threshold.toml\"}}\n{\"Wri",
    );
    assert_eq!(sandbox.json(&["show", "Threshold"])["name"], "Threshold");
}
