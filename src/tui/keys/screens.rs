//! The key table: the own keys of the screens that don't cast.

use super::{Keymap, key, rare};
use crate::tui::widgets::input::Action;
use crate::tui::widgets::input::Key::*;

pub static LIBRARY: Keymap = Keymap {
    name: "Library",
    bindings: &[
        key(
            &[Char('n')],
            Action::New,
            "new ritual",
            "Design a new ritual from a spell, an effect or a feat",
        ),
        key(
            &[Char('/')],
            Action::Search,
            "search",
            "Search by name or purpose",
        ),
        key(&[Enter], Action::Accept, "open", "Open it in the designer"),
        key(&[Char('c')], Action::Cast, "{cast}", "{Cast} it"),
        key(
            &[Char('t')],
            Action::Suggest,
            "",
            "Suggest ways to {cast} it today",
        ),
        key(
            &[Char('b')],
            Action::Read,
            "details",
            "Read its whole stat block",
        ),
        key(
            &[Char('L')],
            Action::Study,
            "",
            "Have a character learn or master it",
        ),
        key(
            &[Char(' ')],
            Action::Toggle,
            "",
            "Mark it, to work on several at once",
        ),
        key(
            &[Char('x'), Delete],
            Action::Remove,
            "",
            "Delete it, or those marked, or drop its unsaved changes",
        ),
        key(
            &[Char('y')],
            Action::Copy,
            "",
            "Copy its stat block to the clipboard",
        ),
        key(
            &[Char('E')],
            Action::Editor,
            "",
            "Edit its file in your own editor",
        ),
        rare(
            Action::Handout,
            "Export a handout to print, Obsidian notes, or a set for a friend",
        ),
        rare(
            Action::Book,
            "Make a book, with chapters, indexes and a licence",
        ),
        rare(Action::Rename, "Rename it, on sheets and in variants too"),
        rare(Action::Duplicate, "Duplicate it"),
        rare(Action::Variant, "Variant: design one of it"),
        rare(
            Action::Compare,
            "Compare it with its parent, its starter or one that is marked",
        ),
        rare(Action::Retag, "Tag or untag it, or those marked"),
        rare(Action::MoveTo, "Move it, or those marked, to a folder"),
        rare(
            Action::MarkAll,
            "Mark all that are listed, or clear the marks",
        ),
        rare(Action::Sort, "Sort the list"),
        rare(Action::Found, "Find a random ritual"),
        rare(
            Action::Import,
            "Import a ritual, a spell list, or a friend's folder of rituals",
        ),
    ],
};

pub static DESIGN: Keymap = Keymap {
    name: "Design",
    bindings: &[
        key(
            &[Char('=')],
            Action::MoveDcs,
            "move the DCs",
            "Move a printed ritual's DCs by what the book's tables make of your changes",
        ),
        key(
            &[Char('t')],
            Action::Suggest,
            "suggest",
            "Suggest ways to {cast} it today",
        ),
        key(
            &[Char('c')],
            Action::Cast,
            "{cast}",
            "{Cast} it. It needs no saving first",
        ),
        key(&[Ctrl('s')], Action::Save, "save", "Save it"),
        key(
            &[Char('z')],
            Action::Wait,
            "wait",
            "Wait for the moon or the season that it needs",
        ),
        key(
            &[Char('b')],
            Action::Read,
            "details",
            "Read its whole stat block, and how its DC adds up",
        ),
        key(
            &[Char('s')],
            Action::Standing,
            "",
            "Say how well the leader knows it",
        ),
        key(
            &[Char('y')],
            Action::Copy,
            "",
            "Copy its stat block to the clipboard",
        ),
        key(
            &[Char('E')],
            Action::Editor,
            "",
            "Save it, and edit its file in your own editor",
        ),
        rare(Action::PickSpell, "Change its {spell}"),
        rare(Action::PickSystem, "Convert it to another system"),
        rare(Action::MakeRitual, "Turn this weaving into a ritual"),
        rare(Action::Tune, "Tune it within limits of your own"),
        rare(Action::Found, "Find a random ritual"),
    ],
};

pub static PARTY: Keymap = Keymap {
    name: "Party",
    bindings: &[
        key(&[Enter], Action::Accept, "edit", "Edit the sheet"),
        rare(Action::SampleParty, "Add the sample party"),
        key(&[Char('n')], Action::NewCharacter, "new", "Add a character"),
        key(
            &[Char('-')],
            Action::Hurt,
            "hurt",
            "Hurt them, by a number or by dice",
        ),
        key(
            &[Char('+'), Char('=')],
            Action::Heal,
            "heal",
            "Heal them, by a number or by dice",
        ),
        key(
            &[Char('r')],
            Action::Rest,
            "rest",
            "Rest everyone for a night, or for days",
        ),
        key(
            &[Char('$')],
            Action::Purse,
            "gold",
            "Set the party's gold, or add to it",
        ),
        key(
            &[Char('L')],
            Action::Study,
            "",
            "Learn or master a ritual, or see their odds with each",
        ),
        key(&[Char('b')], Action::Read, "", "Read the whole sheet"),
        key(
            &[Char('y')],
            Action::Copy,
            "",
            "Copy a blank sheet for the players to fill in",
        ),
        key(
            &[Char('x'), Delete],
            Action::Dismiss,
            "",
            "Remove them from the party",
        ),
        key(
            &[Char('E')],
            Action::Editor,
            "",
            "Edit party.toml in your own editor",
        ),
    ],
};

pub static JOURNAL: Keymap = Keymap {
    name: "Journal",
    bindings: &[
        key(
            &[Char('n')],
            Action::NewEntry,
            "write",
            "Write an entry of your own",
        ),
        key(
            &[Char('b')],
            Action::Read,
            "details",
            "Read the whole entry",
        ),
        key(
            &[Enter],
            Action::Accept,
            "notes",
            "Write your own notes on the entry",
        ),
        key(
            &[Char('x'), Delete],
            Action::TakeBack,
            "take back",
            "Take the entry back off the sheets",
        ),
        key(
            &[Char('/')],
            Action::Search,
            "search",
            "Search every word of every entry",
        ),
        key(
            &[Char('C')],
            Action::Chronicle,
            "story",
            "Read the journal as a story",
        ),
        rare(
            Action::ExportJournal,
            "Export the journal, or its story, as Markdown",
        ),
    ],
};

pub static SOLO: Keymap = Keymap {
    name: "Solo",
    bindings: &[
        key(
            &[Enter],
            Action::Accept,
            "answer",
            "Choose how to answer the need. With no ritualist, begin a game",
        ),
        key(
            &[Char('z')],
            Action::EndDay,
            "end the day",
            "Sleep until morning, when someone new may come",
        ),
        key(
            &[Char('d')],
            Action::DesignForNeed,
            "design one",
            "Design a ritual that would meet the need",
        ),
        key(
            &[Char('b')],
            Action::Read,
            "read all",
            "Read all of the need or the thread",
        ),
        key(
            &[Char('n')],
            Action::NextNeed,
            "next need",
            "Bring someone to the door now",
        ),
        key(
            &[Char('x'), Delete],
            Action::TurnAway,
            "turn away",
            "Turn the need away. Outside a season, it closes a thread too",
        ),
        key(
            &[Char('r')],
            Action::Rest,
            "rest",
            "Rest for a night, or for days",
        ),
        key(
            &[Char('C')],
            Action::Chronicle,
            "story",
            "Read the journal as a story",
        ),
        rare(Action::WriteNeed, "Write a need of your own"),
        rare(Action::WriteThread, "Write a thread of your own"),
    ],
};
