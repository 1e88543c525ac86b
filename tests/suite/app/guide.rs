//! The manual's walk-throughs, key for key.

use super::player::Player;

#[test]
fn the_guides_first_evening() {
    let mut player = Player::new();
    player
        .press("<shift-tab><shift-tab><shift-tab><enter>")
        .sees("Odile Varrow")
        .sees("8,000 gp");
    player
        .press("<down><down><down><down>-60<enter>")
        .sees("! dead");
    player
        .press("<esc>nraise dead<enter>")
        .sees("DC 27: 24% for Maud Fennick");
    player
        .press("<down><down><down><down><down><right>")
        .sees("DC 23")
        .press("u")
        .sees("DC 27");
    player
        .press("t")
        .sees("on Berrit Cobb")
        .sees("With what we know");
    player
        .press("<enter>")
        .sees("never learned")
        .press("3")
        .press("19<enter>18<enter>2<enter>")
        .sees("One more miss is backlash");
    player
        .press("19<enter>19<enter>19<enter>")
        .sees("Berrit Cobb is alive again");
    player
        .press("<enter>")
        .sees("in the journal")
        .press("<^S>")
        .sees("Saved Raise Dead");
    player.press("<tab>r<enter>").sees("Day 1, 22:00");
    assert_eq!(player.on_disk().party.gp, Some(3000));
}

#[test]
fn the_authors_page_makes_a_book() {
    let mut player = Player::new();
    player
        .press("/school:abjuration<esc>?book<enter>nWards<enter>Ann Example<enter>")
        .sees("Make the book");
    player.press("m").sees_no("Before you publish it");
    let dated = regex_lite::Regex::new(r"Copyright 2\d{3}, Ann Example").unwrap();
    assert!(dated.is_match(&player.sandbox.read("handouts/wards-gm.html")));
    let made = player.sandbox.run(&["export", "--book", "wards"]).out;
    assert!(made.contains("Ann Example"), "{made}");

    // Without its year, the book is still made, with a warning.
    let book = player.sandbox.read("books/wards.toml");
    let undated: Vec<&str> = book
        .lines()
        .filter(|line| !line.starts_with("copyright"))
        .collect();
    player.sandbox.write("books/wards.toml", undated.join("\n"));
    player.press("?book<enter>1m").sees("Before you publish it");
    let file = player.sandbox.library().join("books/wards.toml");
    assert!(
        player
            .sandbox
            .run(&["check", file.to_str().unwrap()])
            .out
            .contains("no errors")
    );
}
