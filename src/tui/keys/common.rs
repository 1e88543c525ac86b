//! The key table: the keys of every screen, list, form and field.

use super::{Keymap, key, rare};
use crate::tui::widgets::input::Action;
use crate::tui::widgets::input::Key::*;

pub static ALWAYS: Keymap = Keymap {
    name: "Even while typing",
    bindings: &[
        key(
            &[Ctrl('c')],
            Action::QuitNow,
            "",
            "Quit at once. Unsaved designs come back next time",
        ),
        key(&[Ctrl('z')], Action::Suspend, "", "Suspend to the shell"),
    ],
};

pub static EVERYWHERE: Keymap = Keymap {
    name: "On every screen",
    bindings: &[
        key(
            &[Char('/')],
            Action::Search,
            "search",
            "Search the library, or this screen's own list",
        ),
        key(&[Char('n')], Action::New, "new", "Design something new"),
        key(&[Char('w')], Action::NewWeaving, "", "Make up a weaving"),
        key(
            &[Char('N')],
            Action::Enemy,
            "",
            "Set up the ritual of an enemy, a villain or a cult, for the party to stop",
        ),
        key(
            &[Char('c')],
            Action::Cast,
            "",
            "{Cast} the {ritual} that is open",
        ),
        key(
            &[Tab],
            Action::NextScreen,
            "next screen",
            "Go to the next screen",
        ),
        key(
            &[BackTab],
            Action::PreviousScreen,
            "",
            "Go to the screen before",
        ),
        key(&[Esc], Action::Back, "", "Back out"),
        key(
            &[Char('u')],
            Action::Undo,
            "undo",
            "Undo the last thing done",
        ),
        key(&[Ctrl('r')], Action::Redo, "", "Redo"),
        key(&[Ctrl('s')], Action::Save, "", "Save the design"),
        key(
            &[Char('S')],
            Action::Secret,
            "",
            "Secret mode: hide DCs, odds, GM notes, passes and misses",
        ),
        key(
            &[Char('T')],
            Action::Clock,
            "",
            "Move or set the clock, and see the moon and the year",
        ),
        key(
            &[Char('Y')],
            Action::Oracle,
            "",
            "Ask the oracle, or roll any dice",
        ),
        key(
            &[Char('P')],
            Action::PlayersPage,
            "",
            "Show the players a page on their phones or a television",
        ),
        rare(Action::Solo, "Play alone, on the Solo screen"),
        rare(Action::Campaigns, "Switch campaign, or start one"),
        rare(Action::Rules, "Read the rules"),
        rare(
            Action::Options,
            "Options: the mouse, ASCII, complications and the calendar",
        ),
        key(
            &[Char('?')],
            Action::Help,
            "all commands",
            "List every command, and run one",
        ),
        key(&[Char('q')], Action::Quit, "", "Quit"),
    ],
};

pub static COMMANDS: Keymap = Keymap {
    name: "In the list of commands",
    bindings: &[
        key(
            &[Enter],
            Action::Accept,
            "run it",
            "Run the highlighted command",
        ),
        key(&[Up], Action::Up, "move", "Move"),
        key(&[Down], Action::Down, "", ""),
        key(&[PageUp], Action::PageUp, "", ""),
        key(&[PageDown], Action::PageDown, "", ""),
        key(&[Esc], Action::Back, "close", "Close the list"),
    ],
};

pub static LISTS: Keymap = Keymap {
    name: "In any list",
    bindings: &[
        key(&[Up, Char('k')], Action::Up, "", "Move up or down"),
        key(&[Down, Char('j')], Action::Down, "", ""),
        key(&[PageUp], Action::PageUp, "", "Move by a page"),
        key(&[PageDown], Action::PageDown, "", ""),
        key(
            &[Home, Char('g')],
            Action::First,
            "",
            "Go to the first or last",
        ),
        key(&[End, Char('G')], Action::Last, "", ""),
    ],
};

pub static ROWS: Keymap = Keymap {
    name: "On a row of settings",
    bindings: &[
        key(
            &[Char(' ')],
            Action::Toggle,
            "tick",
            "Tick the row, or take its next value",
        ),
        key(
            &[Left, Char('h')],
            Action::Left,
            "change",
            "Step the row down or up",
        ),
        key(&[Right, Char('l')], Action::Right, "", ""),
        key(
            &[Enter],
            Action::Accept,
            "edit",
            "Open the row, or edit its words",
        ),
        key(&[], Action::Digits, "type", "Type the row's number"),
        key(
            &[Char('x'), Delete, Backspace],
            Action::Clear,
            "",
            "Clear the row, or remove it",
        ),
        key(
            &[Char(']')],
            Action::NextSection,
            "",
            "Go to the next group of rows",
        ),
        key(
            &[Char('[')],
            Action::PreviousSection,
            "",
            "Go to the group of rows before",
        ),
    ],
};

pub static FIELD: Keymap = Keymap {
    name: "In a text field",
    bindings: &[
        key(&[Enter], Action::Accept, "done", "Keep what is typed"),
        key(
            &[Up],
            Action::Up,
            "suggestions",
            "Choose a suggestion, or move between lines",
        ),
        key(&[Down], Action::Down, "", ""),
        key(
            &[Tab],
            Action::NextField,
            "",
            "Keep it, and go to the next or previous row",
        ),
        key(&[BackTab], Action::PreviousField, "", ""),
        key(
            &[Ctrl('j')],
            Action::NewLine,
            "new line",
            "Start a new line, in a description or notes",
        ),
        key(&[Ctrl('s')], Action::Save, "", "Keep it, and save"),
        key(&[Ctrl('u')], Action::Clear, "clear", "Clear the field"),
        key(&[Esc], Action::Back, "cancel", "Leave it as it was"),
    ],
};

pub static SEARCH: Keymap = Keymap {
    name: "While searching",
    bindings: &[
        key(&[Enter], Action::Accept, "open", "Open the highlighted one"),
        key(&[Up], Action::Up, "move", "Move through what was found"),
        key(&[Down], Action::Down, "", ""),
        key(&[PageUp], Action::PageUp, "", ""),
        key(&[PageDown], Action::PageDown, "", ""),
        key(&[Tab], Action::NextScreen, "", "Next or previous screen"),
        key(&[BackTab], Action::PreviousScreen, "", ""),
        key(
            &[Esc],
            Action::Back,
            "stop typing",
            "Stop typing. A second Esc shows everything again",
        ),
    ],
};
