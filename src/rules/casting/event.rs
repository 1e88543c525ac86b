//! What can happen in a casting.

use std::fmt;

use super::Plan;
use crate::rules::casting::enemy::Prop;
use crate::rules::consequence::Consequence;
use crate::rules::consequence::line::{LineResult, Recipient, RollLine};
use crate::rules::core::dice::mark_of;
use crate::rules::core::roll::{Roll, Source};
use crate::rules::core::words::listing;
use crate::rules::house::tables::{Choice, Cost};

words! {
    /// How a casting ended.
    Outcome { Success = "success", Backlash = "backlash", Interrupted = "interrupted", Lost = "lost" }
}

/// One thing that happened in a casting, with any dice as they fell.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Check(Check),
    /// The circle changed, and was priced again.
    Regrouped {
        note: String,
        plan: Box<Plan>,
    },
    /// An interruption, or the loss of a channeled ritual.
    Stopped {
        reason: String,
    },
    /// A break, which makes every later check harder.
    Paused {
        rounds: i32,
    },
    /// It fails, and not by a missed check.
    Failed {
        reason: String,
    },
    /// Time in which nothing was rolled.
    Waited {
        seconds: i64,
    },
    /// A large distraction began: for so many minutes, or until calm.
    Distracted {
        minutes: Option<i32>,
    },
    Calm,
    /// A member gave a point of Con, for a bonus on the next check.
    Bled {
        member: usize,
        bonus: i32,
    },
    /// The GM has told the players the ending.
    Told,
    /// One more Concentration check is due, after any that already are.
    AlsoDisrupted {
        member: usize,
        dc: i32,
    },
    /// A member took damage from outside the casting.
    Hurt {
        member: usize,
        damage: i32,
    },
    /// The GM let them off the Concentration check that was due.
    Waived,
    /// The materials or the focus were spoiled, and every later DC is so much higher.
    Spoiled {
        prop: Prop,
        dc: i32,
    },
    /// One member must make a Concentration check, in place of any that was due.
    Disrupted {
        member: usize,
        dc: i32,
    },
    Complication(Complication),
    /// The answer to a complication, and what it takes off the next check.
    Chose {
        label: String,
        penalty: i32,
    },
    TollRolled {
        damage: i32,
        source: Source,
    },
    EffectRolled {
        total: i32,
        source: Source,
    },
    /// A later ruling of the same kind replaces an earlier one.
    Ruled(Box<Ruling>),
    /// How the targets and the circle stood when it ended, which a ward or a wound may have changed since it began.
    Stood(Vec<Recipient>),
    /// The backlash reaches one more person, who was standing by.
    Caught(Box<Recipient>),
    /// One line of the success or the backlash was rolled, typed or skipped.
    Landed(RollLine, LineResult),
}

/// A skill or Concentration check, and who made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    /// The plan's task; 0 for Concentration.
    pub task: usize,
    pub skill: String,
    pub by: String,
    /// The part of the roll's bonus that was for this roll alone.
    pub situational: i32,
    pub roll: Roll,
}

words! {
    /// What a ruling is about.
    RulingKind { Backlash = "backlash", Surprise = "surprise" }
}

words! {
    /// Whose words a ruling is.
    Origin { Ritual = "ritual", Workbench = "workbench", User = "user" }
}

/// What the GM, or the workbench as GM, says happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub kind: RulingKind,
    pub text: String,
    pub origin: Origin,
    /// Whom a backlash falls on.
    pub caught: Vec<Victim>,
    /// The other spell that a backlash became.
    pub spell: Option<String>,
    /// What lands on those who are caught.
    pub does: Option<Consequence>,
    /// The loose end that it leaves.
    pub thread: String,
    /// It depends on deceit, so the players are never shown it.
    pub is_secret: bool,
}

/// Trouble between checks, and the ways to meet it.
#[derive(Clone, Debug, PartialEq)]
pub struct Complication {
    pub text: String,
    pub choices: Vec<Choice>,
}

impl Complication {
    /// What tells it from others, whoever is named in it: the first word of each choice.
    pub fn mark(&self) -> String {
        mark_of(&listing(
            self.choices
                .iter()
                .filter(|choice| choice.price != Cost::LoseHelper)
                .map(|choice| choice.label.split(' ').next().unwrap_or_default()),
            " ",
        ))
    }
}

/// Someone whom a backlash falls on.
#[derive(Clone, Debug, PartialEq)]
pub enum Victim {
    Member(String),
    Crowd,
    Bystander,
    EveryoneNear,
}

impl fmt::Display for Victim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Member(name) => name,
            Self::Crowd => "the crowd",
            Self::Bystander => "a bystander",
            Self::EveryoneNear => "everyone near",
        })
    }
}
