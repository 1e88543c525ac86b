//! The key table: each screen's own keys.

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
            Action::NextFinding,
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

pub static CIRCLE: Keymap = Keymap {
    name: "{Circle}",
    bindings: &[
        key(
            &[Enter, Char('c')],
            Action::Begin,
            "begin",
            "Begin the {casting}",
        ),
        key(
            &[Char('r')],
            Action::MakeRitual,
            "make it a ritual",
            "Turn a weaving into a ritual",
        ),
        key(
            &[Char('z')],
            Action::WaitForSky,
            "wait",
            "Wait for the moon or the season that it needs",
        ),
        key(
            &[Char('n')],
            Action::New,
            "new character",
            "Add a character, with the bonuses that this needs",
        ),
        key(
            &[Char('e')],
            Action::Sheet,
            "sheet",
            "Edit the highlighted character, or the leader",
        ),
        key(
            &[Char('s')],
            Action::Standing,
            "standing",
            "Overrule the leader's standing",
        ),
        key(
            &[Char('A')],
            Action::Series,
            "repeat",
            "{Cast} it several times, or until dawn",
        ),
        key(&[Char('b')], Action::Read, "", "Read its whole stat block"),
    ],
};

pub static CAST: Keymap = Keymap {
    name: "{Cast}",
    bindings: &[
        key(
            &[Char(' ')],
            Action::Roll,
            "roll",
            "Roll with the workbench's dice",
        ),
        key(
            &[],
            Action::Digits,
            "your die",
            "Type your own die, such as 17, or its total, such as =23",
        ),
        key(
            &[Enter],
            Action::Accept,
            "finish",
            "Put it all on the sheets, choose, or wait until a check is due",
        ),
        key(
            &[Char('s')],
            Action::Skip,
            "skip",
            "Skip one line of what lands, or put it back",
        ),
        key(&[Char('a')], Action::Again, "again", "{Cast} it again"),
        key(
            &[Char('A')],
            Action::Series,
            "repeat",
            "{Cast} it several times, or until dawn",
        ),
        key(
            &[Char('r')],
            Action::Redraw,
            "reroll",
            "Draw the {backlash}, surprise or complication again",
        ),
        key(&[Char('o')], Action::Pick, "pick", "Pick another by hand"),
        key(
            &[Char('W')],
            Action::Rewrite,
            "rewrite",
            "Put it in your own words",
        ),
        key(
            &[Char('.')],
            Action::Round,
            "round",
            "Let a round pass, on the clock",
        ),
        key(
            &[Char('m')],
            Action::Minute,
            "min",
            "Let a minute pass, or ten",
        ),
        key(&[Char('M')], Action::TenMinutes, "10 min", ""),
        key(
            &[Up, Char('k')],
            Action::Up,
            "skill",
            "Choose another skill, or scroll",
        ),
        key(&[Down, Char('j')], Action::Down, "", ""),
        key(
            &[Left, Char('h')],
            Action::Left,
            "others",
            "Go to another {casting} that is under way",
        ),
        key(&[Right, Char('l')], Action::Right, "", ""),
        key(&[Char('-')], Action::Hurt, "hurt", "Hurt a member"),
        key(
            &[Char('y')],
            Action::Overlook,
            "let them go on",
            "Let a member who has fallen go on",
        ),
        key(&[Char('w')], Action::Who, "who", "Choose another roller"),
        key(&[Char('e')], Action::ToEnd, "to end", "Roll to the end"),
        key(
            &[Char('d')],
            Action::Distract,
            "distraction",
            "Channeled: start or stop a large distraction",
        ),
        key(
            &[Char('D')],
            Action::Disrupt,
            "disrupt",
            "Channeled: disrupt one member, by damage or by DC",
        ),
        key(&[Char('i')], Action::Interrupt, "interrupt", "Interrupt it"),
        key(
            &[Char('>')],
            Action::Raise,
            "bonus",
            "Give this roll alone a bonus or a penalty",
        ),
        key(&[Char('<')], Action::Lower, "", ""),
        key(
            &[Char('p')],
            Action::Pass,
            "pass",
            "Rule the check passed, or failed",
        ),
        key(&[Char('f')], Action::Miss, "fail", ""),
        key(
            &[Char('V')],
            Action::Reveal,
            "reveal",
            "Show it in the players' window, or hide it from there",
        ),
        key(
            &[Char('g')],
            Action::Regroup,
            "regroup",
            "Let someone drop out or join",
        ),
        key(&[Char('b')], Action::Read, "", "Read the whole log"),
        key(
            &[Char('x'), Delete],
            Action::Remove,
            "",
            "Throw it away, as if it had never begun",
        ),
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
            &[Char('n')],
            Action::Knock,
            "next need",
            "Bring someone to the door",
        ),
        key(
            &[Char('r')],
            Action::Rest,
            "rest",
            "Rest for a night, or for days",
        ),
        key(&[Char('Y')], Action::Oracle, "oracle", "Ask the oracle"),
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
