//! The app and files that others change: broken ones, rival versions, imports and handouts.

use std::fs;

use ritual_workbench::tui::state::effect::TerminalEffect;

use super::*;

const FILE: &str = "rituals/threshold.toml";

#[test]
fn a_save_changes_one_value_and_keeps_the_comment() {
    let mut player = Player::in_sandbox(table());
    player.open("threshold").row("Ability").press("<right><^S>");
    assert_eq!(
        player.sandbox.read(FILE),
        WARD.replace("ability_damage = 2", "ability_damage = 3")
    );
}

#[test]
fn a_broken_file_is_listed_with_its_place_and_opens_in_the_editor() {
    let sandbox = table();
    let path = sandbox.write(
        "rituals/bad.toml",
        "name = \"Bad\"\nspell = \"Alarm\"\ntimming = 1\n",
    );
    let mut player = Player::in_sandbox(sandbox);
    player
        .sees("✗ bad.toml")
        .sees("Line 3, column 1")
        .sees("timming")
        .sees("42 rituals")
        .press("<enter>");
    assert_eq!(player.outward, [TerminalEffect::Editor(path)]);
}

#[test]
fn a_file_changed_under_unsaved_edits_asks_and_loses_neither() {
    let theirs = WARD.replace("ability_damage = 2", "ability_damage = 9");
    for (answer, folder) in [("m", "trash"), ("b", "rituals")] {
        let mut player = Player::in_sandbox(table());
        player.open("threshold").row("Ability").press("<right>");
        player.sandbox.write(FILE, &theirs);
        player.session.reload();
        player.sees("Two versions").press(answer).sees_no("unsaved");
        let texts = |folder| {
            let files = fs::read_dir(player.sandbox.library().join(folder)).unwrap();
            files
                .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
                .collect::<Vec<_>>()
        };
        assert!(texts(folder).contains(&theirs), "{answer}");
        assert!(
            texts("rituals")
                .iter()
                .any(|text| text.contains("ability_damage = 3")),
            "{answer}"
        );
    }
}

#[test]
fn a_hand_edit_of_the_party_during_a_casting_is_kept() {
    let mut player = Player::in_sandbox(table());
    player.open("threshold").press("c<enter>3pp");
    player
        .sandbox
        .write("party.toml", ADA.replace("hp = 30", "hp = 44 # levelled"));
    assert_eq!(con_damage(player.press("<enter>")), 2);
    assert!(
        player
            .sandbox
            .read("party.toml")
            .contains("hp = 44 # levelled")
    );
}

#[test]
fn a_read_only_library_says_so_and_keeps_the_work_on_screen() {
    let mut player = Player::in_sandbox(table());
    let files = [FILE, "party.toml"].map(|file| player.sandbox.library().join(file));
    let writable = fs::metadata(&files[0]).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    files
        .iter()
        .for_each(|file| fs::set_permissions(file, read_only.clone()).unwrap());
    player
        .open("threshold")
        .row("Ability")
        .press("<right><^S>")
        .sees("read-only")
        .sees("3 Con");
    player
        .go("Party")
        .press("-4<enter>")
        .sees("NOT SAVED")
        .sees("26/30");
    assert_eq!(
        [FILE, "party.toml"].map(|file| player.sandbox.read(file)),
        [WARD, ADA]
    );

    files
        .iter()
        .for_each(|file| fs::set_permissions(file, writable.clone()).unwrap());
    player.press("<^S>").sees_no("NOT SAVED");
    assert_eq!(player.sheet("Ada").harm.damage, 4);
    assert!(player.sandbox.read(FILE).contains("ability_damage = 3"));
}

#[test]
fn a_friends_ritual_of_the_same_name_asks() {
    let mut player = Player::in_sandbox(table());
    let path = player
        .sandbox
        .write("from a friend.toml", WARD.replace("Arcane Lock", "Knock"));
    player
        .press("?import<enter>")
        .paste(path.to_str().unwrap())
        .press("<enter>")
        .sees("Keep both")
        .press("b");
    player.sees("Threshold 2").sees("Knock");
    assert_eq!(player.sandbox.read(FILE), WARD);
}

#[test]
fn an_imported_spell_shows_in_the_picker_with_its_origin() {
    let mut player = Player::new();
    let path = player.sandbox.write(
        "fen.csv",
        "Name;Level;School\nBog Light;2;Illusion\nNo Level;;\n",
    );
    player
        .press("?import<enter>")
        .paste(path.to_str().unwrap())
        .press("<enter>")
        .sees("Bog Light")
        .sees("No Level");
    player.press("ynbog li").sees("fen illu 2");
}

#[test]
fn a_house_modifier_is_a_row_and_is_saved_as_an_adjustment() {
    let sandbox = table();
    sandbox.write(
        "house-rules.toml",
        "[[modifiers]]\nlabel = \"On a ley line\"\ndc = -3\n",
    );
    let mut player = Player::in_sandbox(sandbox);
    player
        .open("threshold")
        .sees("DC 22")
        .enter("rulings")
        .row("On a ley line")
        .press(" ")
        .sees("DC 19")
        .press("<^S>");
    assert!(
        player
            .sandbox
            .read(FILE)
            .contains("label = \"On a ley line\"")
    );
}

#[test]
fn a_players_handout_and_the_clipboard() {
    let mut player = Player::in_sandbox(table());
    player.press("/threshold<esc>?handout<enter><enter>y");
    let handout = player.sandbox.read("handouts/threshold-players.html");
    assert!(handout.contains("Arcane Lock") && !handout.contains("cellar"));
    assert!(
        matches!(&player.outward[..], [TerminalEffect::Clipboard(text)] if text.contains("Arcane Lock"))
    );
}

#[test]
fn two_versions_are_shown_and_taking_the_files_can_be_undone() {
    let mut player = Player::in_sandbox(table());
    player.open("threshold").row("Ability").press("<right>");
    player.sandbox.write(
        FILE,
        WARD.replace("ability_damage = 2", "ability_damage = 9"),
    );
    player.session.reload();
    player
        .sees("yours is 3, and the file's is 9")
        .press("t")
        .sees("9 Con")
        .sees_no("unsaved");
    player.press("u").sees("3 Con").sees("unsaved");
}

#[test]
fn a_file_broken_under_the_designer_shows_its_fault_and_is_not_written_over() {
    let mut player = Player::in_sandbox(table());
    player.open("threshold");
    let broken = format!("{WARD}timming = 1\n");
    let path = player.sandbox.write(FILE, &broken);
    player.session.reload();
    player
        .sees("Line 13, column 1")
        .press("<esc>")
        .sees("This is how it last read")
        .press("E");
    assert_eq!(player.outward, [TerminalEffect::Editor(path)]);
    player.press("<^S>b").sees("Saved Threshold (mine)");
    assert_eq!(player.sandbox.read(FILE), broken);
}

#[test]
fn a_file_deleted_under_the_designer_stays_open() {
    let mut player = Player::in_sandbox(table());
    player.open("threshold");
    fs::remove_file(player.sandbox.library().join(FILE)).unwrap();
    player.session.reload();
    player.sees("· unsaved").sees("It has gone").press("<^S>");
    assert!(
        player
            .sandbox
            .read(FILE)
            .contains("The cellar is unwarded.")
    );
}

#[test]
fn a_mistyped_path_can_be_corrected() {
    Player::new()
        .press("?import<enter>nowhere.csv<enter>")
        .sees("no such file")
        .sees("nowhere.csv");
}

#[test]
fn a_replacing_import_is_undone_and_redone() {
    let mut player = Player::in_sandbox(table());
    let theirs = WARD.replace("Arcane Lock", "Knock");
    let path = player.sandbox.write("from a friend.toml", &theirs);
    player.press("?import<enter>").paste(path.to_str().unwrap());
    for (keys, text) in [("<enter>r", &*theirs), ("u", WARD), ("<^R>", &theirs)] {
        assert_eq!(player.press(keys).sandbox.read(FILE), text, "{keys}");
    }
}

#[test]
fn words_being_typed_stay_with_their_row_when_a_reload_moves_it() {
    let mut player = Player::in_sandbox(table());
    player
        .open("threshold")
        .enter("Name,")
        .row("GM notes")
        .press("<enter><^U>The duke");
    player
        .sandbox
        .write(FILE, format!("{WARD}\n[limitations]\nplace = 'a door'\n"));
    player.session.reload();
    player.press(" did it<enter><^S>");
    let design = player.on_disk().shelf.called("Threshold")[0]
        .ritual
        .design
        .clone();
    assert_eq!(
        (&*design.gm_notes, &*design.description),
        ("The duke did it", "")
    );
}
