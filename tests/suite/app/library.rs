//! The Library screen with many rituals: filters, marks, columns and imports.

use std::path::PathBuf;
use std::sync::Arc;

use ritual_workbench::library::journal::Entry;
use ritual_workbench::rules::settlement::activity::Activity;

use super::player::Player;
use crate::sandbox::Sandbox;

fn shelves() -> Player {
    let sandbox = Sandbox::new();
    for (name, spell, gp) in [
        ("Dear", "Bestow Curse", 900),
        ("Cheap", "Fear", 5),
        ("Unknown", "Blight", 1),
        ("Low", "Cause Fear", 2),
    ] {
        let file = format!(
            "name = '{name}' # mine\ntags = ['old']\nspell = '{spell}'\ncasting.materials_gp = {gp}\n"
        );
        sandbox.write(format!("rituals/{name}.toml"), file);
    }
    sandbox.write("party.toml", "[[characters]]\nname = 'Ysolde Marr'\nlearned = ['Dear', 'Cheap', 'Low']\nskills = { 'Knowledge (arcana)' = 25 }\n");
    Player::in_sandbox(sandbox)
}

fn files(player: &Player) -> Vec<(PathBuf, Vec<u8>)> {
    let all = walkdir::WalkDir::new(player.sandbox.library())
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let tomls = all.filter(|file| {
        file.path()
            .extension()
            .is_some_and(|ending| ending == "toml")
    });
    tomls
        .map(|file| (file.path().to_owned(), std::fs::read(file.path()).unwrap()))
        .collect()
}

#[test]
fn one_line_filters_and_sorts_and_a_few_keys_retag_the_result_with_one_undo() {
    let mut player = shelves();
    let before = files(&player);
    player
        .press("/level:3-5 school:necro known-by:ysolde sort:cost")
        .sees("2 of 45")
        .sees("▸ Cheap");
    player
        .press("<esc>?mark all<enter>?tag<enter>new -old<enter>")
        .sees("Retagged 2 rituals");
    assert_eq!(
        player.sandbox.read("rituals/Dear.toml"),
        "name = 'Dear' # mine\ntags = [\"new\"]\nspell = 'Bestow Curse'\ncasting.materials_gp = 900\n"
    );
    assert!(player.sandbox.read("rituals/Low.toml").contains("'old'"));
    player.press("u");
    assert_eq!(files(&player), before);
}

#[test]
fn own_rituals_and_starters_are_moved_or_deleted_together_and_come_back_together() {
    for (keys, rituals_left) in [("?move<enter>curses/old<enter>", 45), ("x", 43)] {
        let mut player = shelves();
        let before = files(&player);
        player
            .row("Cheap")
            .press(" ")
            .row("Ink Mirror")
            .press(" ")
            .sees("2 marked")
            .press(keys);
        assert_eq!(player.on_disk().shelf.items().len(), rituals_left);
        let moved = ["Cheap.toml", "ink-mirror.toml"].map(|file| {
            player
                .sandbox
                .library()
                .join("rituals/curses/old")
                .join(file)
                .exists()
        });
        assert_eq!(moved, [keys != "x"; 2]);
        let after = files(&player);
        player.press("u");
        assert_eq!(files(&player), before);
        player.press("<^R>");
        assert_eq!(files(&player), after);
    }
}

#[test]
fn a_change_that_one_file_refuses_changes_none() {
    let mut player = shelves();
    let path = player.sandbox.library().join("rituals/Unknown.toml");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    let before = files(&player);
    player
        .press("/tag:old<esc>?mark all<enter>?tag<enter>new<enter>")
        .sees("read-only");
    player
        .press("?move<enter>../out<enter>")
        .sees("can't be a folder's name");
    assert_eq!(files(&player), before);
}

#[test]
fn a_wide_screen_has_columns_and_secret_mode_empties_two() {
    let mut player = shelves();
    player.size = (140, 30);
    player
        .press("/dear<esc>")
        .sees("Level  System      School         DC       Cost   Odds");
    player
        .sees("4  ritual      necromancy     27     900 gp")
        .press("S")
        .sees_no(" 27 ");
}

#[test]
fn a_variant_is_compared_with_its_parent_on_screen() {
    Player::new()
        .press("/magpie<esc>?compare<enter>")
        .sees("From Jackdaw's Errand to Magpie's Long Errand")
        .sees("What moves the DC");
}

#[test]
fn a_spell_list_is_previewed_with_the_dcs_that_it_moves_and_can_be_undone() {
    let mut player = shelves();
    let list = player
        .sandbox
        .write("list.csv", "Name,Level,Cost\nFear,6,3\n");
    player
        .press("?import<enter>")
        .paste(list.to_str().unwrap())
        .press("<enter>")
        .sees("Cheap: DC 28 to 32")
        .sees("Columns left out");
    let before = files(&player);
    player.press("y").sees("Added 1 spell");
    assert_eq!(
        player.on_disk().spells.named("Fear").unwrap().usual_level(),
        6
    );
    player.press("u");
    assert_eq!(files(&player), before);
}

#[test]
fn a_study_that_takes_no_time_has_a_new_die_each_try_and_the_same_after_an_undo() {
    let mut player = shelves();
    player
        .sandbox
        .write("house-rules.toml", "study.days = 0\nstudy.learn_dc = 100\n");
    player.session.reload();
    player.row("Unknown").press("L K K K K K ");
    let dice = |player: &Player| -> Vec<Option<i32>> {
        let die = |entry: &Arc<Entry>| {
            if let Activity::Study(study) = &entry.activity {
                study.roll.d20
            } else {
                None
            }
        };
        player.on_disk().journal.unwrap().iter().map(die).collect()
    };
    let first = dice(&player);
    assert!(
        first.len() == 6 && first.iter().any(|die| *die != first[0]),
        "{first:?}"
    );
    assert_eq!(dice(player.press("u ")), first);
}

#[test]
fn labels_follow_the_house_rules() {
    let mut player = shelves();
    player.sandbox.write(
        "house-rules.toml",
        "casting = { check_seconds = 300, slow_check_seconds = 7200 }\nharm.bed_rest_nights = 3\n",
    );
    player.session.reload();
    player
        .open("dear")
        .row("2 hours a check")
        .sees("takes 2 hours in place of 5 min");
    player.go("Party").press("r").sees("each worth 3 nights");
}
