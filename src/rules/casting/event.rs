//! What can happen in a casting. These types are the journal's format: add to them, and rename nothing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Plan;
use crate::rules::dice::{Roll, Source};

words! {
    Outcome { Success = "success", Backlash = "backlash", Interrupted = "interrupted", Lost = "lost" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    /// Time in which nothing was rolled.
    Waited {
        seconds: i64,
    },
    /// A large distraction began: for so many minutes, or until calm.
    Distracted {
        minutes: Option<i32>,
    },
    Calm,
    /// One member must make a Concentration check.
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
    Ruled(Ruling),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    RulingKind { Backlash = "backlash", Surprise = "surprise" }
}

words! {
    /// Whose words a ruling is.
    Origin { Ritual = "ritual", Workbench = "workbench", User = "user" }
}

/// What the GM, or the workbench as GM, says happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    pub kind: RulingKind,
    pub text: String,
    pub origin: Origin,
    /// Whom a backlash falls on.
    pub caught: Vec<String>,
    /// The other spell that a backlash became.
    pub spell: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Complication {
    pub text: String,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub label: String,
    pub price: Cost,
}

words! {
    Cost {
        Harder = "harder",
        MuchHarder = "much-harder",
        Delay = "delay",
        LoseHelper = "lose-helper",
        Interrupt = "interrupt",
        Distraction = "distraction",
        Disruption = "disruption",
    }
}
