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

fn inputs(events: Vec<Event>) -> Vec<Input> {
    Keyboard::default().decode(events).inputs()
}

#[test]
fn altgr_and_alt_codes_are_text_and_a_release_is_nothing() {
    let altgr = press(
        KeyCode::Char('@'),
        KeyModifiers::CONTROL | KeyModifiers::ALT,
    );
    assert_eq!(
        inputs(vec![altgr, release('q')]),
        [Input::Key(Key::Char('@'))]
    );
    let typed = [events("ab"), vec![release('a'), release('b'), release('é')]].concat();
    assert_eq!(
        inputs(typed),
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
        assert_eq!(inputs(way), [Input::Key(Key::WordLeft)]);
    }
    for unbound in ["\x1b[A", "\x1b[3~", "\x1b[1;2B"] {
        assert_eq!(inputs(events(unbound)), []);
    }
}

#[test]
fn no_alt_key_loses_what_is_being_typed() {
    let mut player = Player::new();
    player.press("?rename<enter>Salt Road");
    for c in ' '..='~' {
        player.feed(&Input::Alt(c));
    }
    player
        .feed(&Input::Key(Key::WordLeft))
        .press("x")
        .sees("Salt xRoad");
}

#[test]
fn eight_characters_at_once_are_a_paste_unless_one_key_is_held() {
    for pasted in [
        "with the candles lit",
        "first line\rsecond line",
        "xq\nxq\nxq",
        "never mind\r",
    ] {
        assert_eq!(inputs(events(pasted)), [Input::Paste(pasted.into())]);
    }
    for keys in ["q", "pfp", "jjjjjjjjjjjj", "20\r20\r", "c15\r", "\n"] {
        assert_eq!(inputs(events(keys)), inputs_one_by_one(keys), "{keys:?}");
    }
}

#[test]
fn a_paste_that_is_not_used_says_so_and_changes_nothing() {
    let mut player = Player::in_sandbox(super::table());
    player.open("threshold").press("c<enter>3");
    for screen in [
        "Cast", "Party", "Journal", "Solo", "Library", "Design", "Circle",
    ] {
        player
            .go(screen)
            .paste("with the candles lit")
            .sees("That paste was not used.");
    }
    player
        .press("T")
        .paste("with the candles lit")
        .sees("That paste was not used.");
    assert_eq!(
        player.session.model.library.open[0]
            .casting()
            .unwrap()
            .steps
            .len(),
        0
    );
}

fn inputs_one_by_one(keys: &str) -> Vec<Input> {
    events(keys)
        .into_iter()
        .flat_map(|event| inputs(vec![event]))
        .collect()
}

#[test]
fn the_key_up_of_a_shortcut_that_the_terminal_kept_is_nothing() {
    let up = |c| {
        Event::Key(KeyEvent::new_with_kind(
            KeyCode::Char(c),
            KeyModifiers::CONTROL,
            KeyEventKind::Release,
        ))
    };
    assert_eq!(
        inputs(vec![up('v'), up('c'), release('v'), release('c')]),
        []
    );
}

#[test]
fn a_burst_of_typing_keeps_its_backspaces() {
    let burst = [
        events("Skerrowx"),
        vec![press(KeyCode::Backspace, KeyModifiers::NONE)],
    ]
    .concat();
    assert_eq!(inputs(burst).last(), Some(&Input::Key(Key::Backspace)));
}
