//! Keys, and what they ask for. One table drives dispatch, the footer, the help and the manual.

mod table;

use std::fmt;

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

pub use table::*;

use crate::rules::capital;
use crate::rules::system::System;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    WordLeft,
    WordRight,
    Home,
    End,
    PageUp,
    PageDown,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(Key),
    Paste(String),
}

impl Input {
    pub fn from_event(event: Event) -> Vec<Self> {
        let event = match event {
            Event::Paste(text) => return vec![Self::Paste(text)],
            // Windows reports each key going up as well.
            Event::Key(event) if event.kind != KeyEventKind::Release => event,
            _ => return Vec::new(),
        };
        let held = |modifier| event.modifiers.contains(modifier);
        let key = match (event.code, held(KeyModifiers::CONTROL), held(KeyModifiers::ALT)) {
            // Esc and a quick next key arrive as Alt.
            (KeyCode::Char(c), false, true) => return vec![Self::Key(Key::Esc), Self::Key(Key::Char(c))],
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
            _ => return Vec::new(),
        };
        vec![Self::Key(key)]
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("space"),
            Self::Char(c) => write!(f, "{c}"),
            Self::Ctrl(c) => write!(f, "^{}", c.to_ascii_uppercase()),
            Self::BackTab => f.write_str("shift-tab"),
            Self::Up => f.write_str("↑"),
            Self::Down => f.write_str("↓"),
            Self::Left => f.write_str("←"),
            Self::Right => f.write_str("→"),
            named => f.write_str(&format!("{named:?}").to_lowercase()),
        }
    }
}

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    // Moving and editing.
    Up, Down, Left, Right, PageUp, PageDown, First, Last, NextSection, PreviousSection, NextField,
    PreviousField, Accept, Back, Toggle, Remove, NewLine, Digits,
    // Everywhere.
    NextScreen, PreviousScreen, Help, Quit, QuitNow, Suspend, Search, New, NewWeaving, Cast, Undo, Redo, Save,
    Secret, Clock, Campaigns, Rules, Options,
    // Rituals.
    Duplicate, Rename, Editor, Variant, Found, Import, Handout, Copy, Study, Read, Tune, Standing, Ledger,
    MakeRitual, NextFinding, WaitForSky, PickSpell, PickSystem,
    // Castings.
    Begin, Sheet, Series, Roll, Who, Raise, Lower, Pass, Miss, ToEnd, Interrupt, Regroup, Round, Minute,
    TenMinutes, Distract, Disrupt, Redraw, Pick, Rewrite, Again,
    // Characters.
    Hurt, Heal, Rest, Goal, Grant, Clue, Teacher,
    /// One of a dialog's options.
    Choose(usize),
}

impl Action {
    /// Whether it belongs to weaving or channeling, and so has no place in a mundane work's help.
    fn is_magic(self) -> bool {
        matches!(self, Self::NewWeaving | Self::MakeRitual | Self::Distract | Self::Disrupt | Self::Teacher)
    }
}

pub struct Binding {
    pub keys: &'static [Key],
    pub action: Action,
    /// For the footer. Empty keeps it out.
    pub label: &'static str,
    /// For the help and the manual. Empty where the binding before it speaks for both.
    pub help: &'static str,
}

impl Binding {
    /// The keys as the footer shows them.
    pub fn caption(&self) -> String {
        match (self.action, self.keys.first()) {
            (Action::Up, _) => "↑↓".into(),
            (Action::Left, _) => "←→".into(),
            (Action::Raise, _) => "+-".into(),
            (_, Some(key)) => key.to_string(),
            (_, None) => "0-9".into(),
        }
    }
}

/// The keys of one screen, dialog or widget.
pub struct Keymap {
    pub name: &'static str,
    pub bindings: &'static [Binding],
}

impl Keymap {
    /// Each line of help, with every key that it speaks for.
    pub fn explained(&self, system: System) -> Vec<(Vec<String>, String)> {
        let line = |bindings: &[Binding]| {
            let mut keys: Vec<String> = bindings.iter().flat_map(|b| b.keys).map(Key::to_string).collect();
            keys.extend(keys.is_empty().then(|| bindings[0].caption()));
            (keys, worded(bindings[0].help, system))
        };
        let fits = |bindings: &&[Binding]| system.is_magic() || !bindings[0].action.is_magic();
        self.bindings.chunk_by(|_, next| next.help.is_empty()).filter(fits).map(line).collect()
    }
}

/// The tables of the manual's key page.
pub fn manual() -> String {
    let mut page = String::new();
    for keymap in KEYMAPS {
        page +=
            &format!("\n## {}\n\n| Keys | What they do |\n|---|---|\n", worded(keymap.name, System::Ritual));
        for (keys, help) in keymap.explained(System::Ritual) {
            page += &format!("| `{}` | {help} |\n", keys.join("` `"));
        }
    }
    page
}

/// Fills in a system's own words, so that a mundane work's screens have no word of magic.
pub fn worded(text: &str, system: System) -> String {
    if !text.contains('{') {
        return text.to_owned();
    }
    let terms = system.terms();
    let words = [
        ("ritual", terms.noun),
        ("spell", terms.spell),
        ("cast", terms.cast),
        ("casting", terms.casting),
        ("circle", terms.circle),
        ("helper", terms.helper),
        ("backlash", terms.failure),
    ];
    let lower = text.to_ascii_lowercase();
    words.iter().filter(|(slot, _)| lower.contains(slot)).fold(text.to_owned(), |text, (slot, word)| {
        text.replace(&format!("{{{slot}}}"), word).replace(&format!("{{{}}}", capital(slot)), &capital(word))
    })
}
