//! The key table: each dialog's own keys.

use super::{Keymap, key, rare};
use crate::tui::widgets::input::Action;
use crate::tui::widgets::input::Key::*;

pub static PICKER: Keymap = Keymap {
    name: "Choosing a spell",
    bindings: &[
        key(&[Enter], Action::Accept, "choose", "Choose it"),
        key(&[Up], Action::Up, "move", "Move through what was found"),
        key(&[Down], Action::Down, "", ""),
        key(&[PageUp], Action::PageUp, "", ""),
        key(&[PageDown], Action::PageDown, "", ""),
        key(
            &[Tab],
            Action::NextField,
            "filters",
            "Go to the system, or the filters by school, class and level",
        ),
        key(&[BackTab], Action::PreviousField, "", ""),
        key(
            &[Left],
            Action::Left,
            "level",
            "Step the filter, or the spell's level where classes differ",
        ),
        key(&[Right], Action::Right, "", ""),
        key(&[Esc], Action::Back, "cancel", "Cancel"),
    ],
};

pub static OWN_DIE: Keymap = Keymap {
    name: "Typing your own die",
    bindings: &[
        key(
            &[Enter, Char(' ')],
            Action::Accept,
            "use it",
            "Use the number",
        ),
        key(&[Esc], Action::Back, "cancel", "Cancel"),
    ],
};

pub static REPERTOIRE: Keymap = Keymap {
    name: "A character's rituals",
    bindings: &[
        key(&[Enter], Action::Accept, "study", "Learn or master it"),
        key(
            &[Char('c')],
            Action::Cast,
            "lead it",
            "Cast it, with them as its leader",
        ),
        key(&[Char('/')], Action::Search, "search", "Search"),
    ],
};

pub static STUDY: Keymap = Keymap {
    name: "Studying",
    bindings: &[
        key(
            &[Char(' ')],
            Action::Roll,
            "roll",
            "Spend the time, and roll",
        ),
        key(
            &[],
            Action::Digits,
            "your die",
            "Type your own die, or = and its total",
        ),
        key(
            &[Char('K')],
            Action::Clue,
            "give a clue",
            "Grant the clue that allows another try",
        ),
        key(
            &[Char('x')],
            Action::FreeSlot,
            "free a slot",
            "Drop a mastered ritual back to learned",
        ),
        key(
            &[Char('s')],
            Action::Grant,
            "no roll",
            "Say how well they know it, with no roll",
        ),
        key(
            &[Left, Char('h')],
            Action::Left,
            "who",
            "Choose another student",
        ),
        key(&[Right, Char('l')], Action::Right, "", ""),
        key(
            &[Char('F')],
            Action::Source,
            "from",
            "Say whom or what it is learned from",
        ),
        rare(Action::Goal, "Switch between learning and mastering"),
    ],
};

pub static PREVIEW: Keymap = Keymap {
    name: "After a paste",
    bindings: &[
        key(
            &[Enter],
            Action::Accept,
            "keep it",
            "Save it as it was read",
        ),
        key(&[Esc], Action::Back, "drop it", "Save nothing"),
    ],
};

pub static MENU: Keymap = Keymap {
    name: "In a menu",
    bindings: &[
        key(
            &[Enter],
            Action::Accept,
            "choose",
            "Choose the highlighted answer. An answer's own letter works too",
        ),
        key(&[Up, BackTab], Action::Up, "move", "Move"),
        key(&[Down, Tab], Action::Down, "", ""),
        key(&[Esc], Action::Back, "cancel", "Cancel"),
    ],
};

pub static PAGER: Keymap = Keymap {
    name: "Reading a page",
    bindings: &[
        key(&[Up, Char('k')], Action::Up, "scroll", "Scroll"),
        key(&[Down, Char('j')], Action::Down, "", ""),
        key(&[Char(' ')], Action::PageDown, "page", "Next page"),
        key(
            &[Char('[')],
            Action::PreviousSection,
            "",
            "Previous or next heading",
        ),
        key(&[Char(']')], Action::NextSection, "next heading", ""),
        key(
            &[Char('S')],
            Action::Secret,
            "",
            "Close, and switch secret mode",
        ),
        key(&[Esc, Enter], Action::Back, "close", "Close"),
    ],
};

pub static CONFIRM: Keymap = Keymap {
    name: "In a short form",
    bindings: &[key(
        &[Enter],
        Action::Begin,
        "go",
        "Go ahead with what is set",
    )],
};

pub static DIALOG: Keymap = Keymap {
    name: "In a dialog",
    bindings: &[
        key(&[Tab], Action::NextField, "", "Next or previous row"),
        key(&[BackTab], Action::PreviousField, "", ""),
        key(&[Char('u')], Action::Undo, "undo", "Undo"),
        key(&[Ctrl('r')], Action::Redo, "", "Redo"),
        key(
            &[Char('S')],
            Action::Secret,
            "",
            "Close, and switch secret mode",
        ),
        key(
            &[Char('?')],
            Action::Help,
            "all commands",
            "List every command, and run one",
        ),
        key(
            &[Esc, Ctrl('s')],
            Action::Back,
            "close",
            "Close. Changes to a sheet are saved as they are made",
        ),
    ],
};

pub static ROLLS: Keymap = Keymap {
    name: "Rolling harm, healing or a disease",
    bindings: &[
        key(
            &[Char(' ')],
            Action::Roll,
            "roll",
            "Roll the highlighted line",
        ),
        key(
            &[],
            Action::Digits,
            "your die",
            "Type a player's own number for it",
        ),
        key(
            &[Enter],
            Action::Accept,
            "accept all",
            "Roll what is left, and put it on the sheets",
        ),
        key(&[Char('e')], Action::ToEnd, "roll all", "Roll what is left"),
        key(&[Up, Char('k')], Action::Up, "line", "Choose a line"),
        key(&[Down, Char('j')], Action::Down, "", ""),
        key(
            &[Char('x')],
            Action::Skip,
            "skip",
            "Skip it, or put it back",
        ),
        key(
            &[Char('p')],
            Action::Pass,
            "",
            "Rule a save passed, or failed",
        ),
        key(&[Char('f')], Action::Miss, "", ""),
        key(
            &[Esc],
            Action::Back,
            "cancel",
            "Cancel, with nothing changed",
        ),
    ],
};

pub static ORACLE: Keymap = Keymap {
    name: "Asking the oracle",
    bindings: &[
        key(
            &[Enter],
            Action::Accept,
            "ask",
            "Ask the question, roll the dice that are typed, or draw inspiration",
        ),
        key(
            &[Up, BackTab],
            Action::Up,
            "how likely",
            "Say how likely a yes is, or choose inspiration",
        ),
        key(&[Down, Tab], Action::Down, "", ""),
        key(
            &[Esc],
            Action::Back,
            "close",
            "Close. The answers are in the journal",
        ),
    ],
};

pub static SECTION: Keymap = Keymap {
    name: "In a box over the designer",
    bindings: &[key(
        &[Ctrl('s')],
        Action::Save,
        "",
        "Close the box, and save the design",
    )],
};

pub static PASTED_SHEET: Keymap = Keymap {
    name: "On a pasted character",
    bindings: &[
        key(
            &[Ctrl('s')],
            Action::Save,
            "keep it",
            "Keep the sheet as it stands",
        ),
        key(
            &[Char('R')],
            Action::Redraw,
            "other reading",
            "Take the next thing that the text could mean",
        ),
        key(&[Esc], Action::Back, "drop it", "Save nothing"),
    ],
};

pub static PLAYERS_PAGE: Keymap = Keymap {
    name: "The players' page",
    bindings: &[
        key(
            &[Esc, Enter],
            Action::Back,
            "back",
            "Close this box. The page stays on",
        ),
        key(
            &[Char('y')],
            Action::Copy,
            "copy the address",
            "Copy the address",
        ),
        key(
            &[Right],
            Action::Right,
            "another network",
            "Show its address on another network",
        ),
        key(
            &[Char('H')],
            Action::HideHp,
            "hit points",
            "Keep hit points off the page, or show them",
        ),
        key(
            &[Char('x')],
            Action::PageOff,
            "turn it off",
            "Turn the page off",
        ),
        key(
            &[Char('R')],
            Action::NewAddress,
            "new address",
            "Give it a new address, so that the old one stops working",
        ),
    ],
};

pub static SET: Keymap = Keymap {
    name: "Importing a set",
    bindings: &[
        key(
            &[Enter],
            Action::Accept,
            "import",
            "Import the set as it is shown",
        ),
        key(
            &[Left, Char('h')],
            Action::Left,
            "choose",
            "Keep mine, keep both, take theirs, or choose key by key",
        ),
        key(&[Right, Char('l'), Char(' ')], Action::Right, "", ""),
        key(
            &[Char('*')],
            Action::MarkAll,
            "same for all",
            "Make this choice for all that differ",
        ),
        key(
            &[Char('b')],
            Action::Read,
            "",
            "Read all of the differences",
        ),
        key(&[Esc], Action::Back, "cancel", "Import nothing"),
    ],
};
