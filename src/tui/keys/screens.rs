//! The key table: the own keys of the screens that don't cast.

use super::{Keymap, key};
use crate::tui::widgets::input::Action;
use crate::tui::widgets::input::Key::*;

pub static LIBRARY: Keymap = Keymap {
    name: "Library",
    bindings: &[
        key(
            &[Char('/')],
            Action::Search,
            "search",
            "Search by name or purpose. Filter with level:3-5, school:, system:, tag:, skill: and known-by:",
        ),
        key(&[Enter], Action::Accept, "open", "Open it in the designer"),
        key(
            &[Char('c')],
            Action::Cast,
            "{cast}",
            "Gather a circle for it",
        ),
        key(
            &[Char('n')],
            Action::New,
            "new",
            "Design a new one from a spell, an effect or a feat",
        ),
        key(
            &[Char('a')],
            Action::MarkAll,
            "mark all",
            "Mark all that are listed, or clear the marks",
        ),
        key(
            &[Char('t')],
            Action::Retag,
            "tag",
            "Tag or untag it, or those marked",
        ),
        key(
            &[Char('m')],
            Action::MoveTo,
            "move",
            "Move it, or those marked, to a folder",
        ),
        key(
            &[Char('D')],
            Action::Compare,
            "compare",
            "Compare it with its parent or its starter, or with one that is marked",
        ),
        key(
            &[Char('o')],
            Action::Sort,
            "sort",
            "Sort the list. In a search, sort:cost does the same",
        ),
        key(&[Char('f')], Action::Found, "find", "Find a random ritual"),
        key(&[Char('p')], Action::Handout, "handout", "Write a handout"),
        key(
            &[Char('s')],
            Action::Study,
            "study",
            "Have a character learn or master it",
        ),
        key(&[Char('d')], Action::Duplicate, "duplicate", "Duplicate it"),
        key(
            &[Char('r')],
            Action::Rename,
            "rename",
            "Rename it, on sheets and in variants too",
        ),
        key(
            &[Char('x'), Delete],
            Action::Remove,
            "delete",
            "Move it, or those marked, to the trash, or drop its unsaved changes",
        ),
        key(
            &[Char('e')],
            Action::Editor,
            "editor",
            "Open its file in your own editor",
        ),
        key(
            &[Char('v')],
            Action::Variant,
            "variant",
            "Design a variant of it",
        ),
        key(
            &[Char('i')],
            Action::Import,
            "import",
            "Import a ritual or a spell list",
        ),
        key(
            &[Char(' ')],
            Action::Toggle,
            "mark",
            "Mark it, to tag, move, export or delete with others",
        ),
        key(
            &[Char('y')],
            Action::Copy,
            "copy",
            "Copy its stat block to the clipboard",
        ),
        key(&[Char('b')], Action::Read, "", "Read its whole stat block"),
    ],
};

pub static DESIGN: Keymap = Keymap {
    name: "Design",
    bindings: &[
        key(
            &[Char('r')],
            Action::MakeRitual,
            "make it a ritual",
            "Turn a weaving into a ritual",
        ),
        key(&[Ctrl('s')], Action::Save, "save", "Save it"),
        key(
            &[Char('c')],
            Action::Cast,
            "{cast}",
            "Gather the {circle}. It needs no saving first",
        ),
        key(
            &[Char('t')],
            Action::Tune,
            "tune",
            "Find the ways to reach the odds that you want",
        ),
        key(
            &[Char('v')],
            Action::Ledger,
            "ledger",
            "Show the ledger in place of the odds",
        ),
        key(
            &[Char('s')],
            Action::Standing,
            "standing",
            "Overrule the leader's standing",
        ),
        key(
            &[Char('!')],
            Action::NextProblem,
            "",
            "Go to the next problem or warning",
        ),
        key(
            &[Char('z')],
            Action::WaitForSky,
            "wait",
            "Wait for the moon or the season that it needs",
        ),
        key(
            &[Char('b')],
            Action::Read,
            "stat block",
            "Read its whole stat block",
        ),
        key(
            &[Char('e')],
            Action::Editor,
            "editor",
            "Save it, and open its file in your own editor",
        ),
        key(
            &[Char('y')],
            Action::Copy,
            "copy",
            "Copy its stat block to the clipboard",
        ),
        key(&[Char('f')], Action::Found, "", "Find a random one"),
    ],
};

pub static PARTY: Keymap = Keymap {
    name: "Party",
    bindings: &[
        key(
            &[Enter],
            Action::Accept,
            "edit",
            "Edit the sheet. With no party, add the sample one",
        ),
        key(&[Char('n')], Action::New, "new", "Add a character"),
        key(
            &[Char('-')],
            Action::Hurt,
            "hurt",
            "Hurt or heal them, and others with them, by a number or by dice",
        ),
        key(&[Char('+'), Char('=')], Action::Heal, "heal", ""),
        key(
            &[Char('r')],
            Action::Rest,
            "rest",
            "Rest everyone for a night, or for days",
        ),
        key(
            &[Char('$')],
            Action::Purse,
            "purse",
            "Set the party's gold, or add to it",
        ),
        key(
            &[Char('s')],
            Action::Study,
            "rituals",
            "See the odds of every ritual in their hands, and study one",
        ),
        key(
            &[Char('x'), Delete],
            Action::Remove,
            "remove",
            "Remove them",
        ),
        key(
            &[Char('e')],
            Action::Editor,
            "editor",
            "Open party.toml in your own editor",
        ),
        key(&[Char('b')], Action::Read, "", "Read the whole sheet"),
    ],
};

pub static JOURNAL: Keymap = Keymap {
    name: "Journal",
    bindings: &[
        key(
            &[Char('/')],
            Action::Search,
            "search",
            "Search every word of every entry",
        ),
        key(
            &[Enter],
            Action::Accept,
            "notes",
            "Write your own notes on the entry",
        ),
        key(
            &[Char('n')],
            Action::New,
            "new entry",
            "Write an entry of your own",
        ),
        key(
            &[Char('p')],
            Action::Handout,
            "export",
            "Export the journal, or its story, as Markdown",
        ),
        key(
            &[Char('s')],
            Action::Chronicle,
            "story",
            "Read the journal as a story",
        ),
        key(&[Char('b')], Action::Read, "read", "Read the whole entry"),
        key(
            &[Char('x'), Delete],
            Action::Remove,
            "take back",
            "Take it back off the sheets",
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
            &[Char('e')],
            Action::EndDay,
            "end day",
            "Sleep until morning, when someone new comes",
        ),
        key(
            &[Char('n')],
            Action::Knock,
            "next need",
            "Bring someone to the door now",
        ),
        key(&[Char('Y')], Action::Oracle, "oracle", "Ask the oracle"),
        key(
            &[Char('r')],
            Action::Rest,
            "rest",
            "Rest for a night, or for days",
        ),
        key(
            &[Char('s')],
            Action::Chronicle,
            "story",
            "Read the journal as a story",
        ),
        key(
            &[Char('d')],
            Action::Design,
            "design one",
            "Design a ritual that would meet the need",
        ),
        key(
            &[Char('x'), Delete],
            Action::Remove,
            "turn away",
            "Turn the need away, or close the thread",
        ),
        key(&[Char('T')], Action::Clock, "wait", "Let time pass"),
        key(
            &[Char('a')],
            Action::WriteNeed,
            "add need",
            "Write a need of your own",
        ),
        key(
            &[Char('t')],
            Action::WriteThread,
            "add thread",
            "Write a thread of your own",
        ),
        key(&[Char('b')], Action::Read, "", "Read all of it"),
    ],
};
