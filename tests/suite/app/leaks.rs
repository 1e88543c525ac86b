//! The law that a secret changes nothing that players see.

use proptest::collection::vec;
use proptest::sample::select;
use ritual_workbench::library::table::Table;
use ritual_workbench::library::vault::Vault;
use ritual_workbench::report::players::Audience;
use ritual_workbench::report::players::casting::for_chat;
use ritual_workbench::report::players::view::PlayersView;
use ritual_workbench::report::ritual::{handout, vault};
use ritual_workbench::rules::design::context::Rituals;

use super::ADA;
use super::player::Player;
use crate::rules::random::for_all;
use crate::sandbox::Sandbox;

/// The same table, with each untold fact made from `n`.
fn table(n: i32, is_secret: bool) -> Player {
    let sandbox = Sandbox::new();
    sandbox.write("party.toml", format!(
        "{ADA}notes = 'note {n}'\nmastered = ['Zomen']\nconditions = [{{ name = 'Spy {n}', checks = -{n}, hidden = true }}, {{ name = 'Rash (DC 1{n})' }}]\n\
         [[characters]]\nname = 'Vex'\nnpc = true\nhp = 3{n}\nmastered = ['Zhex']\nskills = {{ 'Knowledge (arcana)' = 4{n} }}\n"));
    let omen = format!(
        "name = 'Zomen'\nprinted_dc = 2{n}\nspell = 'Augury'\nvariant_of = 'Parent {n}'\ngm_notes = 'Note {n}'\ndescription = 'Swim **DC** 1{n}.'\n\
         backlash.outcomes = [{{ text = 'Lie {n}.', condition = 'Fooled {n}', secret = true }}]\n"
    );
    sandbox.write("rituals/omen.toml", omen);
    sandbox.write("rituals/hex.toml", format!("name = 'Zhex'\nprinted_dc = {n}\nspell = 'Charm Person'\nsuccess.condition = 'Thrall {n}'\n"));
    let mut player = Player::in_sandbox(sandbox);
    player.sandbox.json(&[
        "cast", "Zhex", "--leader", "Vex", "--target", "Ada", "--record", "--force",
    ]);
    player.session.reload();
    player
        .press(if is_secret { "S" } else { "" })
        .open("zomen")
        .press("c<enter>");
    if player.screen().contains("Go ahead?") {
        player.press("y");
    }
    player
}

/// The page and its stream, which are this view, and chat text, the journal, the story and the handouts.
fn seen(player: &Player) -> Vec<String> {
    let library = player.on_disk();
    let entries = || library.journal.iter().flatten().map(|entry| &**entry);
    let (players, table) = (
        Audience::Players { with_dc: false },
        Table::read(&library.folder).unwrap(),
    );
    let omen = library.shelf.named("Zomen").unwrap();
    let notes = vault::notes(
        &[omen],
        &Vault::open(&library.folder.handouts()).unwrap(),
        players,
        library.context(),
    );
    vec![
        serde_json::to_string(&PlayersView::of(&table)).unwrap(),
        table
            .open
            .first()
            .and_then(|entry| for_chat(entry, &table.party, &table.rules.harm))
            .unwrap_or_default(),
        players.journal(&library, entries().chain(&table.open)),
        players
            .chronicle(&library, entries().chain(&table.open))
            .to_markdown(1),
        handout::page(omen, players, library.context()).to_markdown(1),
        notes[0].1.clone(),
    ]
}

#[test]
fn changing_an_untold_fact_changes_no_byte_that_the_players_get() {
    for_all(
        crate::sandbox::rounds(3, 8),
        (
            vec(select(&["p", "f", "1<enter>"]), 4),
            select(&[false, true]),
        ),
        |(rolls, is_secret)| {
            let mut players = [1, 2].map(|n| table(n, is_secret));
            for keys in rolls.into_iter().chain(["V", "<enter>", "<enter>"]) {
                let is_over = players[0].screen().contains("after");
                let [one, other] = players.each_mut().map(|player| {
                    seen(player.press(if is_over && keys.starts_with('1') {
                        ""
                    } else {
                        keys
                    }))
                });
                assert_eq!(one, other, "after {keys}");
            }
        },
    );
}

#[test]
fn a_deceit_is_two_misses_in_the_open_and_a_success_in_secret() {
    let ending =
        |is_secret, keys| table(1, is_secret).press(keys).sandbox.json(&["watch"])["last"].clone();
    assert_eq!(ending(false, "ff<enter>"), serde_json::Value::Null);
    assert_eq!(ending(true, "ff<enter>"), ending(true, "pp<enter>"));
    assert_eq!(ending(true, "ff<enter>")["outcome"], "success");
}

#[test]
fn an_ending_waits_until_it_is_told_and_the_turn_follows_the_gms_choice() {
    let mut player = table(1, false);
    assert_eq!(
        player.press(">>").sandbox.json(&["watch"])["next"],
        "Ada, roll Knowledge (arcana), at +18."
    );
    assert!(player.press("pp").sandbox.json(&["watch"])["outcome"].is_null());
    assert_eq!(
        player.press("V").sandbox.json(&["watch"])["outcome"],
        "success"
    );
}

#[test]
fn removing_an_npc_publishes_nothing() {
    let mut player = table(1, false);
    player.go("Party").row("Vex").press("x");
    assert!(!seen(&player).concat().contains("Vex"));
}

#[test]
fn the_page_uses_nothing_newer_than_chromium_79() {
    let script = [
        "?.",
        "??",
        ".at(",
        "replaceChildren",
        "replaceAll",
        "findLast",
        "structuredClone",
        ".ariaLabel",
        "||=",
        "&&=",
    ];
    let style = [
        "inset:",
        "dvh",
        "text-wrap",
        ":is(",
        ":has(",
        "aspect-ratio",
        "@container",
    ];
    let (js, css) = (
        include_str!("../../../src/web/page.js"),
        include_str!("../../../src/web/page.css"),
    );
    assert_eq!(
        script
            .iter()
            .find(|newer| js.contains(**newer))
            .or(style.iter().find(|newer| css.contains(**newer))),
        None
    );
    assert!(
        css.split('}')
            .all(|rule| !rule.contains("display: flex") || !rule.contains("gap:"))
    );
}
