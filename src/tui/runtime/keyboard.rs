//! Turns a terminal's events into inputs, and tells a paste from keys where the terminal doesn't.

use std::io;
use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::library::import::pasted;
use crate::tui::widgets::input::{Input, Key};

/// This many characters arriving at once are a paste, unless they are one key held down.
const SHORTEST_PASTE: usize = 8;

/// Reads a terminal's events in bursts.
#[derive(Default)]
pub struct Keyboard {
    /// The characters whose keys are down, where the terminal says when they come up.
    held: Vec<char>,
}

/// The inputs that arrived all at once.
#[derive(Debug, PartialEq)]
pub struct Burst(Vec<Input>);

/// Waits for an event, and takes all that have come with it.
pub fn read_burst() -> io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    // A long paste comes in pieces, with gaps between. A key or two is never kept waiting.
    while event::poll(Duration::from_millis(if events.len() < SHORTEST_PASTE {
        0
    } else {
        25
    }))? {
        let event = event::read()?;
        // Past the limit of a paste, it is only counted.
        if events.len() as u64 <= 2 * pasted::LIMIT {
            events.push(event);
        }
        if matches!(events.last(), Some(Event::Mouse(_))) {
            break;
        }
    }
    Ok(events)
}

impl Keyboard {
    pub fn decode(&mut self, events: Vec<Event>) -> Burst {
        let inputs: Vec<Input> = events
            .into_iter()
            .filter_map(|event| self.input(event))
            .collect();
        let (mut joined, mut rest) = (Vec::new(), inputs.as_slice());
        while let Some((input, after)) = option_key(rest).or_else(|| {
            rest.split_first()
                .map(|(first, after)| (Some(first.clone()), after))
        }) {
            joined.extend(input);
            rest = after;
        }
        Burst(joined)
    }

    fn input(&mut self, event: Event) -> Option<Input> {
        match event {
            Event::Paste(text) => Some(Input::Paste(text)),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Some(Input::Click(Position::new(mouse.column, mouse.row)))
                }
                MouseEventKind::ScrollUp => Some(Input::Wheel(
                    Key::Up,
                    Position::new(mouse.column, mouse.row),
                )),
                MouseEventKind::ScrollDown => Some(Input::Wheel(
                    Key::Down,
                    Position::new(mouse.column, mouse.row),
                )),
                _ => None,
            },
            Event::Key(event) if event.kind == KeyEventKind::Release => {
                self.release(event.code.as_char()?)
            }
            Event::Key(event) => {
                if let Some(c) = event.code.as_char()
                    && !self.held.contains(&c)
                    && self.held.len() < 4
                {
                    self.held.push(c);
                }
                pressed(event)
            }
            _ => None,
        }
    }

    /// Windows reports each key going up as well, and a character typed by Alt code only so.
    fn release(&mut self, c: char) -> Option<Input> {
        // Shift may come up first, and change the character.
        let at = self
            .held
            .iter()
            .position(|own| *own == c)
            .or(self.held.len().checked_sub(1));
        let was_down = at.map(|at| self.held.remove(at)).is_some();
        // A terminal may keep a shortcut's key-down and still pass on its key-up. No Alt code is needed for ASCII.
        (!was_down && !c.is_ascii() && !"´¨".contains(c)).then_some(Input::Key(Key::Char(c)))
    }
}

fn pressed(event: KeyEvent) -> Option<Input> {
    let held = |modifier| event.modifiers.contains(modifier);
    let key = match (
        event.code,
        held(KeyModifiers::CONTROL),
        held(KeyModifiers::ALT),
    ) {
        // A Mac's Option-arrows.
        (KeyCode::Char('b'), false, true) => Key::WordLeft,
        (KeyCode::Char('f'), false, true) => Key::WordRight,
        (KeyCode::Char(c), false, true) => return Some(Input::Alt(c)),
        (KeyCode::Char('h'), true, false) | (KeyCode::Backspace, ..) => Key::Backspace,
        (KeyCode::Char(c), true, false) => Key::Ctrl(c.to_ascii_lowercase()),
        // AltGr arrives as Ctrl and Alt together.
        (KeyCode::Char(c), ..) => Key::Char(c),
        (KeyCode::Left, true, _) | (KeyCode::Left, _, true) => Key::WordLeft,
        (KeyCode::Right, true, _) | (KeyCode::Right, _, true) => Key::WordRight,
        (KeyCode::Enter, ..) => Key::Enter,
        (KeyCode::Esc, ..) => Key::Esc,
        (KeyCode::Tab, ..) => Key::Tab,
        (KeyCode::BackTab, ..) => Key::BackTab,
        (KeyCode::Delete, ..) => Key::Delete,
        (KeyCode::Up, ..) => Key::Up,
        (KeyCode::Down, ..) => Key::Down,
        (KeyCode::Left, ..) => Key::Left,
        (KeyCode::Right, ..) => Key::Right,
        (KeyCode::Home, ..) => Key::Home,
        (KeyCode::End, ..) => Key::End,
        (KeyCode::PageUp, ..) => Key::PageUp,
        (KeyCode::PageDown, ..) => Key::PageDown,
        _ => return None,
    };
    Some(Input::Key(key))
}

/// Some terminals send Option and a key as Esc and that key's own sequence, which then arrives in pieces.
/// Gives what it means, if anything, and the inputs after it.
fn option_key(inputs: &[Input]) -> Option<(Option<Input>, &[Input])> {
    let [Input::Key(Key::Esc), Input::Key(second), rest @ ..] = inputs else {
        return None;
    };
    let (last, rest) = match second {
        Key::Left => ('D', rest),
        Key::Right => ('C', rest),
        Key::Char('[' | 'O') => {
            let at = rest
                .iter()
                .position(|input| !matches!(input, Input::Key(Key::Char('0'..='9' | ';'))))?;
            let Input::Key(Key::Char(last)) = rest[at] else {
                return None;
            };
            (last, &rest[at + 1..])
        }
        _ => return None,
    };
    let key = match last {
        'D' => Some(Key::WordLeft),
        'C' => Some(Key::WordRight),
        _ => None,
    };
    Some((key.map(Input::Key), rest))
}

fn as_text(input: &Input) -> Option<char> {
    match input {
        Input::Key(Key::Char(c)) => Some(*c),
        Input::Key(Key::Enter) => Some('\r'),
        Input::Key(Key::Ctrl('j')) => Some('\n'),
        Input::Key(Key::Tab) => Some('\t'),
        _ => None,
    }
}

impl Burst {
    /// Its keys, or one paste. A terminal without bracketed paste sends a paste as keys, which must not run as commands.
    pub fn inputs(self) -> Vec<Input> {
        let text: String = self.0.iter().filter_map(as_text).collect();
        let is_one_key_held = self.0.windows(2).all(|pair| pair[0] == pair[1]);
        // No paste has a Backspace in it.
        let was_typed = is_one_key_held || self.0.contains(&Input::Key(Key::Backspace));
        if text.chars().count() < SHORTEST_PASTE || was_typed {
            return self.0;
        }
        vec![Input::Paste(text)]
    }
}
