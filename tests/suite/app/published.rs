//! Pasting from a book, and casting what was pasted.

use super::*;
use crate::library::pasting::{OCCULT, SECTIONS};

#[test]
fn a_pasted_ritual_is_previewed_and_at_its_first_check_in_three_keys() {
    let mut player = Player::new();
    player.paste(OCCULT).sees("Read as").sees("DC 28");
    assert!(
        player
            .on_disk()
            .shelf
            .called("Lantern for the Lost")
            .is_empty()
    );
    player
        .press("<enter>c10<enter>y")
        .sees("4 checks left, and 3 more must pass");
    player
        .press("f")
        .sees("3 checks left, and 3 more must pass")
        .sees("One more miss");
    player.press("ii").sees("Paused for 1 round: DC 29");
    player
        .restart()
        .sees("DC up to 29")
        .press("ir10<enter>")
        .sees("longer than 10 rounds");
}

#[test]
fn four_pasted_characters_are_a_party_in_four_keys() {
    let mut player = Player::new();
    for name in ["Ash", "Birch", "Cedar", "Dock"] {
        player
            .paste(&SECTIONS.replace("Tansy Orrel", name))
            .press("<^S>");
    }
    player.sees("[Party]").sees("4 characters");
    player.paste("Eggs and milk").sees("Found no ritual's");
}

#[test]
fn four_players_own_sheets_are_corrected_and_kept_in_a_few_keys() {
    let mut player = Player::new();
    for sheet in [
        include_str!("../../pastes/sheets/discord.txt"),
        include_str!("../../pastes/sheets/markdown-tables.txt"),
        include_str!("../../pastes/sheets/spreadsheet-paste.txt"),
    ] {
        player.paste(sheet).press("<^S>");
    }
    // This sheet lists no skills.
    player
        .paste(include_str!("../../pastes/sheets/myth-weavers-bbcode.txt"))
        .sees("Not found, or not sure")
        .press("<enter>conc 9<enter><^S>")
        .sees("4 characters");
    assert_eq!(player.sheet("Lirael Quennet").skills["Concentration"], 9);
    for (name, level, hp) in [
        ("Vesna Korrow", 6, 35),
        ("Oriel Nightjar", 7, 59),
        ("Lirael Quennet", 8, 37),
        ("Thessaly Brume", 11, 64),
    ] {
        let sheet = player.sheet(name);
        assert_eq!((sheet.level, sheet.hp), (level, Some(hp)), "{name}");
    }
}

#[test]
fn a_missing_dc_is_asked_for_and_there_are_no_suggestions_without_it() {
    let mut player = Player::new();
    player
        .paste("Knot\nSkill Checks Heal, 3 successes")
        .sees("Which is it?")
        .press("i<enter><enter>")
        .sees("No DC is given for Heal");
    player
        .press("t")
        .sees("no odds until Heal has a DC")
        .press("c<enter>")
        .sees("The DC for Heal")
        .press("22<enter>")
        .sees("Knot · DC 22");
}

#[test]
fn one_line_enters_several_skills() {
    let mut player = Player::in_sandbox(table());
    player
        .go("Party")
        .press("<enter>")
        .row("Add a skill")
        .press("<enter>arcana 14, spellcraft +12, conc 9<enter>");
    assert_eq!(
        serde_json::json!(player.sheet("Ada").skills),
        serde_json::json!({ "Knowledge (arcana)": 14, "Spellcraft": 12, "Concentration": 9 })
    );
}

#[test]
fn what_a_paste_lacks_comes_first_and_each_answer_leads_to_the_next() {
    let mut player = Player::new();
    player.paste("Ida Marsh\nStr 9 Dex 9 Con 9 Int 9 Wis 18 Cha 9\nFort +3, Will +7\nHeal +9\n\nJon Reed\nStr 9 Dex 9 Con 9 Int 9 Wis 9 Cha 9");
    player
        .sees("Not found, or not sure")
        .sees("▸ Level")
        .press("4<enter>")
        .sees("▸ Hit points")
        .press("22<enter>2<enter>")
        .sees("▸ Add them");
    assert_eq!(player.on_disk().party.characters, []);
    let ida = player.press("<enter>").sheet("Ida Marsh");
    assert_eq!(
        (ida.level, ida.hp, ida.saves.reflex),
        (4, Some(22), Some(2))
    );
}

#[test]
fn two_characters_in_one_paste_are_shown_in_turn() {
    let mut player = Player::new();
    player
        .paste(include_str!("../../pastes/two-characters.txt"))
        .sees("1 more to come")
        .press("<enter>")
        .sees("Jon Reed")
        .press("<enter>")
        .sees("2 characters");
}
