//! Each system, from a design to its summary.

use super::*;

#[test]
fn a_ritual() {
    let mut player = Player::with_party();
    player
        .press("nbestow<enter>")
        .row("Damage")
        .press("2<enter>")
        .row("Timing")
        .press("<right>");
    player
        .sees("DC 22")
        .press("c<enter>")
        .enter("Rule that")
        .press("pppp");
    player
        .sees("Odile Varrow takes 2d6")
        .press("7<enter>")
        .sees("Success, after 40 min");
    player.press("<enter>");
    assert_eq!(player.sheet("Odile Varrow").harm.damage, 7);
}

#[test]
fn a_channeled_ritual() {
    let mut player = Player::with_party();
    player
        .press("n<tab><left><left><left>delay poison<enter>")
        .sees("channeled")
        .sees("Energy 2")
        .sees_no("TOLL");
    player
        .row("Duration")
        .press("<right><right>")
        .sees("Energy 4")
        .sees("21 hours");
    player
        .press("c")
        .sees("can't help")
        .row("Ilo Tarn")
        .press(" ")
        .sees("Energy 3");
    player
        .press("c")
        .enter("Try it")
        .press("MD")
        .sees("Maud Fennick, Concentration")
        .press("pp")
        .sees("0:11");
    player
        .press("D?disrupt<enter>1d10<enter>")
        .sees("Concentration")
        .press("pe")
        .sees("Success")
        .press("<enter>");
    assert_eq!(
        ["Maud Fennick", "Ilo Tarn"].map(|name| player.sheet(name).harm.spell_damage),
        [3, 3]
    );
}

#[test]
fn a_channeled_ritual_that_is_stopped_costs_the_plain_spell() {
    let mut player = Player::with_party();
    player
        .open("comfrey")
        .press("c<enter>Mia")
        .sees("The area was disturbed")
        .press("<enter>");
    assert_eq!(player.sheet("Maud Fennick").harm.spell_damage, 2);
}

#[test]
fn a_weaving_needs_no_saving_and_no_naming() {
    let mut player = Player::with_party();
    player
        .press("wgust of wind<enter>c")
        .sees("In focus, by \"air\"")
        .press("<enter>");
    player
        .sees("Knowledge (nature) +15")
        .press("p")
        .sees("Perform (dance) +16");
    player
        .press("p")
        .sees("Success, after 2 rounds")
        .press("<enter>")
        .sees("Day 1, 08:00:12");
    assert!(!player.sandbox.library().join("rituals").exists());
}

#[test]
fn one_key_turns_what_cannot_be_woven_into_a_ritual() {
    let mut player = Player::with_party();
    player
        .press("wraise dead<enter>")
        .sees("✗")
        .press("?turn<enter>y")
        .sees("It is now a ritual.");
}

#[test]
fn a_mundane_work_with_no_word_of_magic() {
    let mut player = Player::with_party();
    let mut seen = String::new();
    player
        .press("n<down><enter>Dam the millrace<enter>2<enter>")
        .sees("mundane work");
    // Every row, with its line of help.
    for _ in 0..60 {
        seen += &player.press("j").screen();
    }
    for keys in [
        "b",
        "<esc>?",
        "<esc>t",
        "<esc>g]]<enter>",
        "<esc>j<enter>",
        "<esc>j<enter>",
        "<esc>c",
        "j",
        "j",
        "j",
        "j",
        "G",
        "g<enter>",
        "<down><enter>",
        "?",
        "<esc>f",
        "f",
        "R",
        "b",
    ] {
        seen += &player.press(keys).screen();
    }
    player.press("<esc>").sees("Mishap");
    for word in [
        "spell", "magic", "cast", "ritual", "backlash", "circle", "weav", "channel",
    ] {
        let line = seen.lines().find(|line| line.to_lowercase().contains(word));
        assert_eq!(line, None, "{word}");
    }
}

#[test]
fn switching_system_says_what_is_lost() {
    let mut player = Player::new();
    player
        .open("ink")
        .enter("Name,")
        .row("System")
        .press("<enter>")
        .press("c")
        .sees("The toll is dropped.");
    player
        .press("y")
        .sees("It is now a channeled ritual.")
        .press("<esc>")
        .sees("Energy 4")
        .press("u")
        .sees("DC 19");
}
