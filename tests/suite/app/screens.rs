//! How the screens look, and that they hold their shape at any size and with any text.

use insta::assert_snapshot;
use ratatui::style::Color;
use ritual_workbench::tui::keys::{self, KEYMAPS};
use ritual_workbench::tui::widgets::input::Key;
use unicode_width::UnicodeWidthStr;

use super::*;

/// Each screen and dialog, by the keys that lead to it from the library.
const TOUR: [(&str, &str); 20] = [
    ("library", ""),
    ("picker", "nfierball"),
    ("design", "/ink<enter>"),
    ("suggestions", "nbestow<enter>t"),
    ("design_channeled", "/comfrey<enter>"),
    ("design_weaving", "/cinder<enter>"),
    ("design_mundane", "/trestle<enter>"),
    ("tuner", "/fever<enter>to"),
    ("circle", "/ink<enter>cjjjjj "),
    ("cast", "/ink<enter>c<enter> 2<enter>15"),
    ("cast_channeled", "/comfrey<enter>c<enter>MD "),
    ("summary", "/ink<enter>c<enter>ff"),
    ("party", "<shift-tab><shift-tab>"),
    ("sheet", "<shift-tab><shift-tab><enter>"),
    ("repertoire", "<shift-tab><shift-tab>L"),
    ("study", "L"),
    ("journal", "/empty<enter>c<enter>ppp<enter><tab><tab>"),
    ("clock", "T"),
    ("handout", "?handout<enter>"),
    ("help", "?"),
];

fn tour() -> impl Iterator<Item = (&'static str, Player)> {
    TOUR.into_iter().map(|(name, keys)| {
        let mut player = Player::with_party();
        player.press(keys);
        (name, player)
    })
}

#[test]
fn each_screen_at_80_by_24() {
    for (name, player) in tour() {
        assert_snapshot!(name, player.screen());
    }
}

#[test]
fn with_no_leader_the_designer_shows_the_bonus_needed() {
    assert_snapshot!(Player::new().press("nbestow<enter>").screen());
}

#[test]
fn a_large_terminal_shows_more() {
    let mut player = Player::with_party();
    player.size = (160, 48);
    assert_snapshot!(player.open("ink").screen());
}

#[test]
fn no_size_panics() {
    let small = [1, 2, 3, 23, 24, 25]
        .into_iter()
        .flat_map(|rows| [1, 2, 79, 80, 81].map(|columns| (columns, rows)));
    let sizes: Vec<_> = small
        .chain([
            (119, 24),
            (120, 39),
            (130, 60),
            (134, 24),
            (142, 41),
            (400, 120),
        ])
        .collect();
    for (name, mut player) in tour() {
        for &size in &sizes {
            player.size = size;
            let (screen, fits) = (player.screen(), size.0 >= 80 && size.1 >= 24);
            assert_eq!(screen.contains("Journal"), fits, "{name} at {size:?}");
        }
    }
}

#[test]
fn ascii_only_leaves_nothing_else() {
    for (name, mut player) in tour() {
        player.session.model.settings.ascii = true;
        assert!(player.screen().is_ascii(), "{name}:\n{}", player.screen());
    }
}

#[test]
fn colours_are_the_terminals_own_and_no_color_removes_them() {
    for (name, player) in tour() {
        for cell in player.buffer().content {
            assert!(
                matches!(
                    cell.fg,
                    Color::Reset | Color::Red | Color::Green | Color::Magenta
                ),
                "{name}"
            );
            assert_eq!(cell.bg, Color::Reset, "{name}");
        }
    }
    let mut player = Player::new();
    let setup = ritual_workbench::tui::Setup {
        no_colour: true,
        ..player::setup(&player.sandbox, 1)
    };
    player.session = ritual_workbench::tui::Session::start(setup);
    assert!(
        player
            .press("/ink<enter>c")
            .buffer()
            .content
            .iter()
            .all(|cell| cell.fg == Color::Reset)
    );
}

#[test]
fn wide_combining_and_commanding_text_keeps_the_columns_straight() {
    let odd = format!("AA儀式🔥e\\u0301\\t\\u001b[31m{}", "長".repeat(40));
    let sandbox = Sandbox::new();
    sandbox.write(
        "rituals/odd.toml",
        WARD.replace("Threshold", &odd)
            .replace("Knowledge (arcana)", &odd),
    );
    sandbox.write("party.toml", ADA.replace("Ada", &odd));
    let mut player = Player::in_sandbox(sandbox);
    for keys in [
        "",
        "<enter>",
        "c",
        "<enter>y",
        "f",
        "f",
        "<enter><tab>",
        "<tab>",
    ] {
        let screen = player.press(keys).sees("A儀式").screen();
        assert!(!screen.contains(['\u{1b}', '\t']), "{screen:?}");
        for line in screen
            .lines()
            .filter(|line| line.starts_with(['│', '╭', '╰']))
        {
            assert!(
                line.width() == 80 && line.ends_with(['│', '╮', '╯', '┤']),
                "after {keys}:\n{screen}"
            );
        }
    }
}

#[test]
fn no_key_is_bound_twice_in_one_map() {
    for keymap in KEYMAPS {
        let bound: Vec<&Key> = keymap
            .bindings
            .iter()
            .flat_map(|binding| binding.keys)
            .collect();
        assert!(
            bound
                .iter()
                .enumerate()
                .all(|(at, key)| !bound[..at].contains(key)),
            "{}",
            keymap.name
        );
    }
}

/// `UPDATE_DOCS=1 cargo test` rewrites the page.
#[test]
fn the_keys_page_is_made_from_the_key_table() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let wanted = page.split("\n## ").next().unwrap().to_owned() + &keys::manual();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, wanted).unwrap();
    } else {
        assert!(
            page == wanted,
            "docs/keys.md is out of date: run UPDATE_DOCS=1 cargo test"
        );
    }
}
