//! The key table: the Circle and Cast screens.

use super::{Keymap, key, rare};
use crate::tui::widgets::input::Action;
use crate::tui::widgets::input::Key::*;
pub static CIRCLE: Keymap = Keymap {
    name: "{Circle}",
    bindings: &[
        key(&[Char('c')], Action::Cast, "", "Begin the {casting}"),
        key(
            &[Char('t')],
            Action::Suggest,
            "suggest",
            "Suggest ways to {cast} it today",
        ),
        key(
            &[Char('z')],
            Action::Wait,
            "wait",
            "Wait for the moon or the season that it needs",
        ),
        key(
            &[Char('s')],
            Action::Standing,
            "learned?",
            "Say how well the leader knows it",
        ),
        key(
            &[Char('n')],
            Action::NewCharacter,
            "",
            "Add a character, with the bonuses that this needs",
        ),
        key(&[Char('A')], Action::Series, "", "{Cast} it several times"),
        key(&[Char('b')], Action::Read, "", "Read its whole stat block"),
        rare(
            Action::Sheet,
            "Edit the sheet of the highlighted character, or the leader's",
        ),
        rare(Action::MakeRitual, "Turn this weaving into a ritual"),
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
            "accept",
            "Put it all on the sheets, choose, or wait until a check is due",
        ),
        key(
            &[Char('x'), Delete],
            Action::Skip,
            "skip",
            "Skip the highlighted line of what lands, or put it back",
        ),
        key(
            &[Char('n')],
            Action::Bystander,
            "bystander",
            "Add a bystander whom the {backlash} reaches",
        ),
        key(
            &[Char('R')],
            Action::Redraw,
            "redraw",
            "Draw the {backlash}, surprise or complication again",
        ),
        key(
            &[Char('y')],
            Action::Copy,
            "copy",
            "Copy the last roll or the ending, to paste into a chat",
        ),
        key(&[Char('a')], Action::Again, "again", "{Cast} it again"),
        key(
            &[Char('A')],
            Action::Series,
            "",
            "{Cast} it several times, or until dawn",
        ),
        key(
            &[Char('.')],
            Action::Round,
            "a round",
            "Let a round pass, on the clock",
        ),
        key(
            &[Char('m')],
            Action::Minute,
            "a minute",
            "Let a minute pass",
        ),
        key(
            &[Char('M')],
            Action::TenMinutes,
            "10 min",
            "Let ten minutes pass",
        ),
        key(
            &[Char('e')],
            Action::ToEnd,
            "roll all",
            "Roll to the end. On the clock, roll the checks that are due",
        ),
        key(
            &[Up, Char('k')],
            Action::Up,
            "skill",
            "Choose another skill or line",
        ),
        key(&[Down, Char('j')], Action::Down, "", ""),
        key(
            &[Left, Char('h')],
            Action::Left,
            "others",
            "Go to another {casting} that is under way",
        ),
        key(&[Right, Char('l')], Action::Right, "", ""),
        key(
            &[Char('b')],
            Action::Read,
            "details",
            "Read the whole log, with every detail and the seed",
        ),
        key(&[Char('-')], Action::Hurt, "", "Hurt a member"),
        key(
            &[Char('!')],
            Action::Overlook,
            "waive",
            "Waive a Concentration check, or let a member who has fallen go on",
        ),
        key(&[Char('W')], Action::Who, "", "Choose who rolls this check"),
        key(
            &[Char('i')],
            Action::Interrupt,
            "",
            "Interrupt, pause or stop it",
        ),
        key(
            &[Char('D')],
            Action::Distract,
            "",
            "Start or stop a large distraction, such as a storm",
        ),
        key(&[Char('>')], Action::Raise, "", "Give this roll a bonus"),
        key(&[Char('<')], Action::Lower, "", "Give this roll a penalty"),
        key(
            &[Char('U')],
            Action::KeepModifier,
            "keep for all",
            "Keep this roll's modifier for every check",
        ),
        key(
            &[Char('O')],
            Action::Bleed,
            "",
            "Offer a point of Con for a bonus on this check",
        ),
        key(
            &[],
            Action::Words,
            "",
            "Turn the words to read aloud off, or on",
        ),
        key(&[Char('p')], Action::Pass, "", "Rule the roll passed"),
        key(&[Char('f')], Action::Miss, "", "Rule the roll failed"),
        key(
            &[Char('V')],
            Action::Reveal,
            "",
            "Reveal it to the players, hide it, or show them its ending before Enter does",
        ),
        key(
            &[Char('J')],
            Action::Regroup,
            "",
            "Let someone join or drop out",
        ),
        rare(Action::Disrupt, "Disrupt one member, by damage or by a DC"),
        rare(
            Action::Pick,
            "Pick another {backlash}, surprise or complication by hand",
        ),
        rare(Action::Rewrite, "Rewrite it in your own words"),
        rare(Action::ThrowAway, "Throw it away, as if it had never begun"),
    ],
};

pub static SUGGESTIONS: Keymap = Keymap {
    name: "Suggestions",
    bindings: &[
        key(
            &[Enter, Char('c')],
            Action::Cast,
            "{cast} it",
            "{Cast} it this way",
        ),
        key(
            &[Char('d')],
            Action::Adjust,
            "adjust it first",
            "Take this way into the designer",
        ),
        key(
            &[Left],
            Action::Left,
            "target",
            "Choose someone else who needs it",
        ),
        key(&[Right], Action::Right, "", ""),
        key(
            &[Char('o')],
            Action::Tune,
            "other limits",
            "Set limits of your own on gold, helpers, toll and timing",
        ),
        key(
            &[Char('s')],
            Action::AssumeMastery,
            "",
            "Show the odds with or without mastery",
        ),
        key(
            &[Up, Char('k')],
            Action::Up,
            "",
            "Choose a way. Its number does too",
        ),
        key(&[Down, Char('j')], Action::Down, "", ""),
        key(&[Esc], Action::Back, "back", "Leave the design as it is"),
    ],
};

pub static ENEMY_FORM: Keymap = Keymap {
    name: "Setting up an enemy's ritual",
    // It has no letters, so that each is typed into the row.
    bindings: &[
        key(
            &[Enter],
            Action::Accept,
            "edit",
            "Change the row, or set it going",
        ),
        key(&[Up, BackTab], Action::Up, "move", "Move up or down"),
        key(&[Down, Tab], Action::Down, "", ""),
        key(&[Left], Action::Left, "change", "Step the row down or up"),
        key(&[Right], Action::Right, "", ""),
        key(&[Esc], Action::Back, "cancel", "Leave it"),
    ],
};

pub static AGAINST_AN_ENEMY: Keymap = Keymap {
    name: "During an enemy's ritual",
    bindings: &[
        key(
            &[Enter],
            Action::Accept,
            "go on",
            "Wait until the next check is due",
        ),
        key(
            &[Char(' ')],
            Action::Roll,
            "roll",
            "Roll the check that is due",
        ),
        key(
            &[Char('x')],
            Action::CutDown,
            "cut down",
            "Cut down some of the followers",
        ),
        key(&[Char('-')], Action::Hurt, "hurt", "Hurt the leader"),
        key(
            &[Char('B')],
            Action::Spoil,
            "spoil",
            "Spoil the materials or the focus",
        ),
        key(&[Char('i')], Action::Interrupt, "stop", "Stop it"),
        key(
            &[Char('V')],
            Action::Reveal,
            "reveal",
            "Reveal it to the players, or hide it from them",
        ),
    ],
};
