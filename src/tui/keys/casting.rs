//! The key table: the Circle and Cast screens.

use super::{Keymap, key};
use crate::tui::widgets::input::Action;
use crate::tui::widgets::input::Key::*;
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
        key(
            &[Char('e')],
            Action::ToEnd,
            "to end",
            "Roll to the end. On the clock, roll the checks that are due",
        ),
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
