//! The key table: the keys of every screen, list, form and field.

use super::{Keymap, key};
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
        key(&[Char('n')], Action::New, "new", "Make a new one"),
        key(&[Char('w')], Action::NewWeaving, "", "Make up a weaving"),
        key(
            &[Char('c')],
            Action::Cast,
            "",
            "Gather the {circle} for the {ritual} at hand",
        ),
        key(
            &[Tab],
            Action::NextScreen,
            "screen",
            "Next or previous screen",
        ),
        key(&[BackTab], Action::PreviousScreen, "", ""),
        key(&[Esc], Action::Back, "", "Back out"),
        key(
            &[Char('u')],
            Action::Undo,
            "undo",
            "Undo the last thing done. The footer names it",
        ),
        key(&[Ctrl('r')], Action::Redo, "", "Redo"),
        key(
            &[Ctrl('s')],
            Action::Save,
            "",
            "Save the design, and anything that the disk refused",
        ),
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
            &[Char('C')],
            Action::Campaigns,
            "",
            "Switch campaign, or start one",
        ),
        key(
            &[Char('N')],
            Action::Knock,
            "",
            "Bring someone to the door with a need",
        ),
        key(
            &[Char('Y')],
            Action::Oracle,
            "",
            "The oracle: yes or no, inspiration, and free dice",
        ),
        key(&[Char('R')], Action::Rules, "", "Read the rules"),
        key(
            &[Char('O')],
            Action::Options,
            "",
            "Options: ASCII only, complications, the calendar",
        ),
        key(&[Char('?')], Action::Help, "help", "These keys"),
        key(
            &[Char('q')],
            Action::Quit,
            "quit",
            "Quit, asking only about unsaved work",
        ),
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
            "toggle",
            "Tick it, or take its next value",
        ),
        key(
            &[Left, Char('h')],
            Action::Left,
            "step",
            "Step it down or up",
        ),
        key(&[Right, Char('l')], Action::Right, "", ""),
        key(
            &[Enter],
            Action::Accept,
            "edit",
            "Edit its words, or choose it",
        ),
        key(&[], Action::Digits, "type", "Type its number"),
        key(
            &[Char('x'), Delete, Backspace],
            Action::Remove,
            "",
            "Clear or remove it",
        ),
        key(
            &[Char('[')],
            Action::PreviousSection,
            "",
            "Previous or next section",
        ),
        key(&[Char(']')], Action::NextSection, "", ""),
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
        key(&[Ctrl('u')], Action::Remove, "clear", "Clear the field"),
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
