//! What a terminal sends, and what is made of it.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ritual_workbench::tui::Keyboard;
use ritual_workbench::tui::widgets::input::{Input, Key};

use super::player::Player;

fn press(code: KeyCode, modifiers: KeyModifiers) -> Event {
    Event::Key(KeyEvent::new(code, modifiers))
}

fn release(c: char) -> Event {
    Event::Key(KeyEvent::new_with_kind(
        KeyCode::Char(c),
        KeyModifiers::NONE,
        KeyEventKind::Release,
    ))
}

/// The events that crossterm makes of plain bytes.
fn events(text: &str) -> Vec<Event> {
    let event = |c: char| match c {
        '\r' => press(KeyCode::Enter, KeyModifiers::NONE),
        '\n' => press(KeyCode::Char('j'), KeyModifiers::CONTROL),
        '\x1b' => press(KeyCode::Esc, KeyModifiers::NONE),
        c => press(KeyCode::Char(c), KeyModifiers::NONE),
    };
    text.chars().map(event).collect()
}

fn inputs(events: Vec<Event>, is_typing: bool) -> Vec<Input> {
    Keyboard::default().decode(events).inputs(is_typing)
}

#[test]
fn altgr_and_alt_codes_are_text_and_a_release_is_nothing() {
    let altgr = press(
        KeyCode::Char('@'),
        KeyModifiers::CONTROL | KeyModifiers::ALT,
    );
    assert_eq!(
        inputs(vec![altgr, release('q')], true),
        [Input::Key(Key::Char('@'))]
    );
    let typed = [events("ab"), vec![release('a'), release('b'), release('é')]].concat();
    assert_eq!(
        inputs(typed, true),
        ['a', 'b', 'é'].map(|c| Input::Key(Key::Char(c)))
    );
}

#[test]
fn option_arrows_move_by_a_word_however_they_are_sent() {
    let left = press(KeyCode::Left, KeyModifiers::NONE);
    let ways = [
        vec![press(KeyCode::Char('b'), KeyModifiers::ALT)],
        events("\x1b[D"),
        events("\x1bOD"),
        [events("\x1b"), vec![left]].concat(),
    ];
    for way in ways {
        assert_eq!(inputs(way, true), [Input::Key(Key::WordLeft)]);
    }
    for unbound in ["\x1b[A", "\x1b[3~", "\x1b[1;2B"] {
        assert_eq!(inputs(events(unbound), true), []);
    }
}

#[test]
fn no_alt_key_loses_what_is_being_typed() {
    let mut player = Player::new();
    player.press("rSalt Road");
    for c in ' '..='~' {
        player.feed(&Input::Alt(c));
    }
    player
        .feed(&Input::Key(Key::WordLeft))
        .press("x")
        .sees("Salt xRoad");
}

#[test]
fn lines_that_arrive_at_once_are_a_paste_and_a_short_path_is_not() {
    for pasted in [
        "x\rx\r",
        "xq\nxq\n",
        "first line\rsecond line",
        "x\ry\rq",
        "delete all these",
        "axe",
        "ax\r",
        "xx",
        "never mind\rthat one\r",
    ] {
        assert_eq!(inputs(events(pasted), false), [Input::Paste(pasted.into())]);
    }
    assert_eq!(
        inputs(events("ab\rx\rq"), true),
        [Input::Paste("ab\rx\rq".into())]
    );
    for keys in [
        "q",
        "jjjj",
        "x",
        "pp",
        "jjjc",
        "ncure light\r",
        "/ink mirror\rc\r17\r",
        "20\r20\r",
        "c15\r",
        "\n",
    ] {
        assert_eq!(
            inputs(events(keys), false),
            inputs_one_by_one(keys),
            "{keys:?}"
        );
    }
}

fn inputs_one_by_one(keys: &str) -> Vec<Input> {
    events(keys)
        .into_iter()
        .flat_map(|event| inputs(vec![event], false))
        .collect()
}
