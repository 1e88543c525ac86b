//! A name is a label: renaming someone, or having two needs of one name, loses nothing.

use super::player::Player;
use super::{con_damage, table};

/// Ada casts Threshold, and its toll is on her sheet.
fn after_a_casting() -> Player {
    let mut player = Player::in_sandbox(table());
    player.open("threshold").press("c<enter>3pp<enter>");
    assert_eq!(con_damage(&player), 2);
    player
}

fn take_it_back(player: &mut Player) {
    player.go("Journal").press("x");
    assert_eq!(player.sheet("Adela").harm, Default::default());
}

#[test]
fn a_casting_is_taken_back_from_a_leader_who_was_renamed_on_the_sheet() {
    let mut player = after_a_casting();
    player.go("Party").press("<enter><enter>Adela<enter><esc>");
    take_it_back(&mut player);
}

#[test]
fn a_casting_is_taken_back_from_a_leader_who_was_renamed_in_the_file_and_whose_name_was_reused() {
    let mut player = after_a_casting();
    let renamed = player
        .sandbox
        .read("party.toml")
        .replace("name = \"Ada\"", "name = \"Adela\"");
    player.sandbox.write(
        "party.toml",
        renamed + "\n[[characters]]\nname = \"Ada\"\nharm = { ability_damage = { con = 3 } }\n",
    );
    player.session.reload();
    take_it_back(&mut player);
    assert_eq!(con_damage(&player), 3);
}

#[test]
fn a_leader_who_is_renamed_in_the_middle_of_a_casting_pays_its_toll() {
    let mut player = Player::in_sandbox(table());
    player.open("threshold").press("c<enter>3p");
    player.go("Party").press("<enter><enter>Adela<enter><esc>");
    player.go("Cast").press("p<enter>");
    assert_eq!(player.sheet("Adela").harm.ability_damage.con, 2);
}

#[test]
fn of_two_needs_with_one_name_the_one_that_is_turned_away_goes() {
    let sandbox = table();
    let need = |text: &str, day: i32| {
        format!(
            "\n[[needs]]\nname = \"A farmer\"\ntext = \"{text}\"\nkind = \"cure\"\ndeadline = \"Day {day}, 08:00\"\n"
        )
    };
    sandbox.write(
        "party.toml",
        sandbox.read("party.toml") + &need("The ox", 3) + &need("The hens", 4),
    );
    let mut player = Player::in_sandbox(sandbox);
    let waiting = |player: &Player| -> Vec<String> {
        player
            .on_disk()
            .party
            .needs
            .into_iter()
            .map(|need| need.text)
            .collect()
    };

    player.go("Solo").press("<down>x<enter>");
    assert_eq!(waiting(&player), ["The ox"]);
    player.press("u");
    assert_eq!(waiting(&player), ["The ox", "The hens"]);
    player.press("gx<enter>");
    assert_eq!(waiting(&player), ["The hens"]);
    player.press("u");
    assert_eq!(waiting(&player), ["The ox", "The hens"]);
}
