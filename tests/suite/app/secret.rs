//! Secret mode, for when the players can see the laptop.

use super::*;

fn secret() -> Player {
    let mut player = Player::in_sandbox(table());
    player.size = (160, 70);
    player.press("S");
    player
}

#[test]
fn no_screen_shows_a_dc_the_odds_or_a_gm_note() {
    let mut player = secret().restart();
    player.sees("SECRET");
    let visits = [
        "/threshold<esc>",
        "b",
        "<esc>L",
        "20",
        "<enter>",
        "<esc><enter>",
        "s",
        "<esc>t",
        "G",
        "b",
        "<esc>c",
        "<enter>",
        "3",
        "<enter>",
        "b",
        "<esc>J",
        "<esc>20<enter>",
        "20<enter>",
        "<enter>",
        "<tab>",
        "L",
        "<esc><tab>",
        "b",
    ];
    for keys in visits {
        let screen = player.press(keys).screen();
        let shows_dc = screen
            .match_indices("DC ")
            .any(|(at, _)| screen[at + 3..].starts_with(char::is_numeric));
        let body: String = screen.lines().take(68).collect();
        let leak = ["%", "cellar", "MISS", " pass ", "needs ", "●"]
            .into_iter()
            .find(|leak| body.contains(leak));
        assert!(
            !shows_dc && leak.is_none(),
            "{leak:?} after {keys}:\n{screen}"
        );
    }
    player
        .sees("Threshold: success")
        .press("<esc>S")
        .sees("MISS");
}

#[test]
fn a_pass_and_a_miss_look_alike() {
    let [pass, miss] = ["p", "f"].map(|ruling| {
        secret()
            .open("threshold")
            .press("c<enter>3")
            .press(ruling)
            .buffer()
    });
    assert_eq!(pass, miss);
}

#[test]
fn a_dc_in_a_backlash_is_hidden_too() {
    let mut player = secret();
    player
        .open("threshold")
        .press("Sc<enter>3ff?rewrite<enter><^U>Swim DC 15, or sink.<enter>S")
        .sees("Swim DC ?, or sink.");
    player
        .press("?pick<enter><esc>?rewrite<enter>")
        .sees_no("Pick one")
        .sees_no("DC 15");
}

#[test]
fn it_can_be_switched_on_from_a_page_that_shows_a_dc() {
    Player::new()
        .press("b")
        .sees("DC  ")
        .press("S")
        .sees("SECRET")
        .sees_no("DC  ");
}

#[test]
fn the_gms_own_entries_are_notes() {
    let mut player = secret();
    player
        .go("Journal")
        .press("nThe duke did it<enter>")
        .sees_no("duke")
        .press("?export<enter>p");
    assert!(
        !player
            .sandbox
            .read("handouts/journal-players.md")
            .contains("duke")
    );
    player.press("S").sees("The duke did it");
}
