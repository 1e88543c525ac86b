//! The key table. Within a map, the footer keeps the earlier keys when it runs out of room.

use super::Action as A;
use super::Key::{self, *};
use super::{Action, Binding, Keymap};

const fn key(keys: &'static [Key], action: Action, label: &'static str, help: &'static str) -> Binding {
    Binding { keys, action, label, help }
}

pub static KEYMAPS: [&Keymap; 20] = [
    &EVERYWHERE,
    &ALWAYS,
    &LISTS,
    &ROWS,
    &FIELD,
    &LIBRARY,
    &SEARCH,
    &PICKER,
    &DESIGN,
    &CIRCLE,
    &CAST,
    &OWN_DIE,
    &PARTY,
    &REPERTOIRE,
    &STUDY,
    &JOURNAL,
    &MENU,
    &PAGER,
    &CONFIRM,
    &DIALOG,
];

pub static ALWAYS: Keymap = Keymap {
    name: "Even while typing",
    bindings: &[
        key(&[Ctrl('c')], A::QuitNow, "", "Quit at once. Unsaved designs come back next time"),
        key(&[Ctrl('z')], A::Suspend, "", "Suspend to the shell"),
    ],
};

pub static EVERYWHERE: Keymap = Keymap {
    name: "On every screen",
    bindings: &[
        key(&[Char('/')], A::Search, "search", "Search the library, or this screen's own list"),
        key(&[Char('n')], A::New, "new", "Make a new one"),
        key(&[Char('w')], A::NewWeaving, "", "Make up a weaving"),
        key(&[Char('c')], A::Cast, "", "Gather the {circle} for the {ritual} at hand"),
        key(&[Tab], A::NextScreen, "screen", "Next or previous screen"),
        key(&[BackTab], A::PreviousScreen, "", ""),
        key(&[Esc], A::Back, "", "Back out"),
        key(&[Char('u')], A::Undo, "undo", "Undo the last thing done on this screen"),
        key(&[Ctrl('r')], A::Redo, "", "Redo"),
        key(&[Ctrl('s')], A::Save, "", "Save the design, and anything that the disk refused"),
        key(&[Char('S')], A::Secret, "", "Secret mode: hide DCs, odds, GM notes, passes and misses"),
        key(&[Char('T')], A::Clock, "", "Move or set the clock, and see the moon and the year"),
        key(&[Char('C')], A::Campaigns, "", "Switch campaign, or start one"),
        key(&[Char('R')], A::Rules, "", "Read the rules"),
        key(&[Char('O')], A::Options, "", "Options: ASCII only, complications, the calendar"),
        key(&[Char('?')], A::Help, "help", "These keys"),
        key(&[Char('q')], A::Quit, "quit", "Quit, asking only about unsaved work"),
    ],
};

pub static LISTS: Keymap = Keymap {
    name: "In any list",
    bindings: &[
        key(&[Up, Char('k')], A::Up, "", "Move up or down"),
        key(&[Down, Char('j')], A::Down, "", ""),
        key(&[PageUp], A::PageUp, "", "Move by a page"),
        key(&[PageDown], A::PageDown, "", ""),
        key(&[Home, Char('g')], A::First, "", "Go to the first or last"),
        key(&[End, Char('G')], A::Last, "", ""),
    ],
};

pub static ROWS: Keymap = Keymap {
    name: "On a row of settings",
    bindings: &[
        key(&[Char(' ')], A::Toggle, "toggle", "Tick it, or take its next value"),
        key(&[Left, Char('h')], A::Left, "step", "Step it down or up"),
        key(&[Right, Char('l')], A::Right, "", ""),
        key(&[Enter], A::Accept, "edit", "Edit its words, or choose it"),
        key(&[], A::Digits, "type", "Type its number"),
        key(&[Char('x'), Delete, Backspace], A::Remove, "", "Clear or remove it"),
        key(&[Char('[')], A::PreviousSection, "", "Previous or next section"),
        key(&[Char(']')], A::NextSection, "", ""),
    ],
};

pub static FIELD: Keymap = Keymap {
    name: "In a text field",
    bindings: &[
        key(&[Enter], A::Accept, "done", "Keep what is typed"),
        key(&[Up], A::Up, "suggestions", "Choose a suggestion, or move between lines"),
        key(&[Down], A::Down, "", ""),
        key(&[Tab], A::NextField, "", "Keep it, and go to the next or previous row"),
        key(&[BackTab], A::PreviousField, "", ""),
        key(&[Ctrl('j')], A::NewLine, "new line", "Start a new line, in a description or notes"),
        key(&[Ctrl('s')], A::Save, "", "Keep it, and save"),
        key(&[Ctrl('u')], A::Remove, "clear", "Clear the field"),
        key(&[Esc], A::Back, "cancel", "Leave it as it was"),
    ],
};

pub static SEARCH: Keymap = Keymap {
    name: "While searching",
    bindings: &[
        key(&[Enter], A::Accept, "open", "Open the highlighted one"),
        key(&[Up], A::Up, "move", "Move through what was found"),
        key(&[Down], A::Down, "", ""),
        key(&[PageUp], A::PageUp, "", ""),
        key(&[PageDown], A::PageDown, "", ""),
        key(&[Tab], A::NextScreen, "", "Next or previous screen"),
        key(&[BackTab], A::PreviousScreen, "", ""),
        key(&[Esc], A::Back, "stop typing", "Stop typing. A second Esc shows everything again"),
    ],
};

pub static LIBRARY: Keymap = Keymap {
    name: "Library",
    bindings: &[
        key(&[Char('/')], A::Search, "search", "Search by name, spell and tag"),
        key(&[Enter], A::Accept, "open", "Open it in the designer"),
        key(&[Char('c')], A::Cast, "{cast}", "Gather a circle for it"),
        key(&[Char('n')], A::New, "new", "Design a new one from a spell, an effect or a feat"),
        key(&[Char('f')], A::Found, "find", "Find a random ritual"),
        key(&[Char('p')], A::Handout, "handout", "Write a handout"),
        key(&[Char('s')], A::Study, "study", "Have a character learn or master it"),
        key(&[Char('d')], A::Duplicate, "duplicate", "Duplicate it"),
        key(&[Char('r')], A::Rename, "rename", "Rename it, on sheets and in variants too"),
        key(&[Char('x'), Delete], A::Remove, "delete", "Move it to the trash, or drop its unsaved changes"),
        key(&[Char('e')], A::Editor, "editor", "Open its file in your own editor"),
        key(&[Char('v')], A::Variant, "variant", "Design a variant of it"),
        key(&[Char('i')], A::Import, "import", "Import a ritual or a spell list"),
        key(&[Char(' ')], A::Toggle, "mark", "Mark it for a handout"),
        key(&[Char('y')], A::Copy, "copy", "Copy its stat block to the clipboard"),
        key(&[Char('b')], A::Read, "", "Read its whole stat block"),
    ],
};

pub static PICKER: Keymap = Keymap {
    name: "Choosing a spell",
    bindings: &[
        key(&[Enter], A::Accept, "choose", "Choose it"),
        key(&[Up], A::Up, "move", "Move through what was found"),
        key(&[Down], A::Down, "", ""),
        key(&[PageUp], A::PageUp, "", ""),
        key(&[PageDown], A::PageDown, "", ""),
        key(&[Tab], A::NextField, "filters", "Go to the system, or the filters by school, class and level"),
        key(&[BackTab], A::PreviousField, "", ""),
        key(&[Left], A::Left, "level", "Step the filter, or the spell's level where classes differ"),
        key(&[Right], A::Right, "", ""),
        key(&[Esc], A::Back, "cancel", "Cancel"),
    ],
};

pub static DESIGN: Keymap = Keymap {
    name: "Design",
    bindings: &[
        key(&[Char('r')], A::MakeRitual, "make it a ritual", "Turn a weaving into a ritual"),
        key(&[Ctrl('s')], A::Save, "save", "Save it"),
        key(&[Char('c')], A::Cast, "{cast}", "Gather the {circle}. It needs no saving first"),
        key(&[Char('t')], A::Tune, "tune", "Find the ways to reach the odds that you want"),
        key(&[Char('v')], A::Ledger, "ledger", "Show the ledger in place of the odds"),
        key(&[Char('s')], A::Standing, "standing", "Overrule the leader's standing"),
        key(&[Char('!')], A::NextFinding, "", "Go to the next problem or warning"),
        key(&[Char('z')], A::WaitForSky, "wait", "Wait for the moon or the season that it needs"),
        key(&[Char('b')], A::Read, "stat block", "Read its whole stat block"),
        key(&[Char('e')], A::Editor, "editor", "Save it, and open its file in your own editor"),
        key(&[Char('y')], A::Copy, "copy", "Copy its stat block to the clipboard"),
        key(&[Char('f')], A::Found, "", "Find a random one"),
    ],
};

pub static CIRCLE: Keymap = Keymap {
    name: "{Circle}",
    bindings: &[
        key(&[Enter, Char('c')], A::Begin, "begin", "Begin the {casting}"),
        key(&[Char('r')], A::MakeRitual, "make it a ritual", "Turn a weaving into a ritual"),
        key(&[Char('z')], A::WaitForSky, "wait", "Wait for the moon or the season that it needs"),
        key(&[Char('n')], A::New, "new character", "Add a character, with the bonuses that this needs"),
        key(&[Char('e')], A::Sheet, "sheet", "Edit the highlighted character, or the leader"),
        key(&[Char('s')], A::Standing, "standing", "Overrule the leader's standing"),
        key(&[Char('A')], A::Series, "repeat", "{Cast} it several times, or until dawn"),
        key(&[Char('b')], A::Read, "", "Read its whole stat block"),
    ],
};

pub static CAST: Keymap = Keymap {
    name: "{Cast}",
    bindings: &[
        key(&[Char(' ')], A::Roll, "roll", "Roll with the workbench's dice"),
        key(&[], A::Digits, "your die", "Type your own die, such as 17, or its total, such as =23"),
        key(
            &[Enter],
            A::Accept,
            "finish",
            "Put the toll on the sheets, choose, or wait until a check is due",
        ),
        key(&[Char('a')], A::Again, "again", "{Cast} it again"),
        key(&[Char('A')], A::Series, "repeat", "{Cast} it several times, or until dawn"),
        key(&[Char('r')], A::Redraw, "reroll", "Draw the {backlash}, surprise or complication again"),
        key(&[Char('o')], A::Pick, "pick", "Pick another by hand"),
        key(&[Char('W')], A::Rewrite, "rewrite", "Put it in your own words"),
        key(&[Char('.')], A::Round, "round", "Let a round pass, on the clock"),
        key(&[Char('m')], A::Minute, "min", "Let a minute pass, or ten"),
        key(&[Char('M')], A::TenMinutes, "10 min", ""),
        key(&[Up, Char('k')], A::Up, "skill", "Choose another skill, or scroll"),
        key(&[Down, Char('j')], A::Down, "", ""),
        key(&[Left, Char('h')], A::Left, "others", "Go to another {casting} that is under way"),
        key(&[Right, Char('l')], A::Right, "", ""),
        key(&[Char('w')], A::Who, "who", "Choose another roller"),
        key(&[Char('e')], A::ToEnd, "to end", "Roll to the end"),
        key(&[Char('d')], A::Distract, "distraction", "Channeled: start or stop a large distraction"),
        key(&[Char('D')], A::Disrupt, "disrupt", "Channeled: disrupt one member, by damage or by DC"),
        key(&[Char('i')], A::Interrupt, "interrupt", "Interrupt it"),
        key(&[Char('+')], A::Raise, "bonus", "Give this roll alone a bonus or a penalty"),
        key(&[Char('-')], A::Lower, "", ""),
        key(&[Char('p')], A::Pass, "pass", "Rule the check passed, or failed"),
        key(&[Char('f')], A::Miss, "fail", ""),
        key(&[Char('g')], A::Regroup, "regroup", "Let someone drop out or join"),
        key(&[Char('b')], A::Read, "", "Read the whole log"),
        key(&[Char('x'), Delete], A::Remove, "", "Throw it away, as if it had never begun"),
    ],
};

pub static OWN_DIE: Keymap = Keymap {
    name: "Typing your own die",
    bindings: &[
        key(&[Enter, Char(' ')], A::Accept, "use it", "Use the number"),
        key(&[Esc], A::Back, "cancel", "Cancel"),
    ],
};

pub static PARTY: Keymap = Keymap {
    name: "Party",
    bindings: &[
        key(&[Enter], A::Accept, "edit", "Edit the sheet. With no party, add the sample one"),
        key(&[Char('n')], A::New, "new", "Add a character"),
        key(&[Char('-')], A::Hurt, "hurt", "Hurt or heal them"),
        key(&[Char('+'), Char('=')], A::Heal, "heal", ""),
        key(&[Char('r')], A::Rest, "rest", "Rest everyone for a night, or for days"),
        key(&[Char('s')], A::Study, "rituals", "See the odds of every ritual in their hands, and study one"),
        key(&[Char('x'), Delete], A::Remove, "remove", "Remove them"),
        key(&[Char('e')], A::Editor, "editor", "Open party.toml in your own editor"),
        key(&[Char('b')], A::Read, "", "Read the whole sheet"),
    ],
};

pub static REPERTOIRE: Keymap = Keymap {
    name: "A character's rituals",
    bindings: &[
        key(&[Enter, Char('s')], A::Accept, "study", "Learn, master or grant it"),
        key(&[Char('c')], A::Cast, "lead it", "Gather a circle with them as its leader"),
        key(&[Char('/')], A::Search, "search", "Search"),
    ],
};

pub static STUDY: Keymap = Keymap {
    name: "Studying",
    bindings: &[
        key(&[Char(' ')], A::Roll, "roll", "Spend the day, and roll"),
        key(&[], A::Digits, "your die", "Type your own die, or = and its total"),
        key(&[Char('K')], A::Clue, "give a clue", "Grant the clue that allows another try"),
        key(&[Left, Char('h')], A::Left, "who", "Choose another student"),
        key(&[Right, Char('l')], A::Right, "", ""),
        key(&[Char('g')], A::Grant, "grant", "Just grant it, or take it away"),
        key(&[Char('t')], A::Teacher, "teacher", "Channeled: note the teacher and their price"),
        key(&[Char('x')], A::Remove, "free a slot", "Drop a mastered ritual back to learned"),
        key(&[Char('m')], A::Goal, "goal", "Switch between learning and mastering"),
    ],
};

pub static JOURNAL: Keymap = Keymap {
    name: "Journal",
    bindings: &[
        key(&[Char('/')], A::Search, "search", "Search every word of every entry"),
        key(&[Enter], A::Accept, "notes", "Write your own notes on the entry"),
        key(&[Char('n')], A::New, "new entry", "Write an entry of your own"),
        key(&[Char('p')], A::Handout, "export", "Export the journal as Markdown"),
        key(&[Char('b')], A::Read, "read", "Read the whole entry"),
        key(&[Char('x'), Delete], A::Remove, "take back", "Take it back off the sheets"),
    ],
};

pub static MENU: Keymap = Keymap {
    name: "In a menu",
    bindings: &[
        key(&[Enter], A::Accept, "choose", "Choose the highlighted answer. An answer's own letter works too"),
        key(&[Up, BackTab], A::Up, "move", "Move"),
        key(&[Down, Tab], A::Down, "", ""),
        key(&[Esc], A::Back, "cancel", "Cancel"),
    ],
};

pub static PAGER: Keymap = Keymap {
    name: "Reading a page",
    bindings: &[
        key(&[Up, Char('k')], A::Up, "scroll", "Scroll"),
        key(&[Down, Char('j')], A::Down, "", ""),
        key(&[Char(' ')], A::PageDown, "page", "Next page"),
        key(&[Char('[')], A::PreviousSection, "", "Previous or next heading"),
        key(&[Char(']')], A::NextSection, "next heading", ""),
        key(&[Char('S')], A::Secret, "", "Close, and switch secret mode"),
        key(&[Esc, Enter, Char('q'), Char('?'), Char('b')], A::Back, "close", "Close"),
    ],
};

pub static CONFIRM: Keymap = Keymap {
    name: "In a short form",
    bindings: &[key(&[Enter], A::Begin, "go", "Go ahead with what is set")],
};

pub static DIALOG: Keymap = Keymap {
    name: "In a dialog",
    bindings: &[
        key(&[Tab], A::NextField, "", "Next or previous row"),
        key(&[BackTab], A::PreviousField, "", ""),
        key(&[Char('u')], A::Undo, "undo", "Undo or redo"),
        key(&[Ctrl('r')], A::Redo, "", ""),
        key(&[Char('S')], A::Secret, "", "Close, and switch secret mode"),
        key(&[Char('?')], A::Help, "", "These keys"),
        key(
            &[Esc, Char('q'), Ctrl('s')],
            A::Back,
            "close",
            "Close. Changes to a sheet are saved as they are made",
        ),
    ],
};
