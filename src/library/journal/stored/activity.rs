//! A journal entry as its file has it: what was done, and what that did to the sheets.

use super::Stored;
use super::casting::StoredCasting;
use super::consequence::{StoredConsequenceRolls, StoredSickDay};
use super::story::{StoredHappening, StoredScene};
use crate::library::journal::stored::consequence::StoredRoll;
use crate::library::journal::{Entry, Status};
use crate::rules::casting::series::Series;
use crate::rules::consequence::condition::Condition;
use crate::rules::consequence::harm::Harm;
use crate::rules::core::identity::Identity;
use crate::rules::core::roll::Throw;
use crate::rules::core::time::Moment;
use crate::rules::design::System;
use crate::rules::party::health::Rest;
use crate::rules::settlement::activity::{Activity, Downtime};
use crate::rules::settlement::by_hand::ByHand;
use crate::rules::settlement::{Settlement, SheetChange, SheetState};
use crate::rules::study::Study;
use crate::rules::systems::profile::Goal;

record! {
    StoredEntry for Entry {
        id: String,
        at: Moment,
        status: Status,
        notes: String,
        deed from activity: StoredActivity,
        settlement: Option<StoredSettlement>,
        players: Option<Vec<Identity>>,
    }
}

as_it_is!(Status);

choice! {
    StoredActivity for Activity {
        Casting(own: Box<StoredCasting>),
        Series(own: StoredSeries),
        Study(own: StoredStudy),
        Remark(text: String),
        Found { ritual: String, seed: u64 },
        HarmOrHealing(rolls: Box<StoredConsequenceRolls>),
        Downtime(time: StoredDowntime, saves: Vec<StoredThrow>),
        Scene(own: StoredScene),
        ByHand(own: StoredByHand),
    }
}

choice! {
    StoredDowntime for Downtime {
        Rest(own: StoredRest),
        Wait { seconds: i64 },
        Vigil { seconds: i64 },
        Overnight { seconds: i64 },
    }
}

choice! {
    StoredByHand for ByHand {
        Harm { id: Identity, name: String, harm: Box<Harm> },
        Sheet { id: Identity, name: String, level: i32, hp: Option<i32> },
        Tending,
        Bleeding,
        Purse(gp: Option<i32>),
        Focus { ritual: String, worth: i32, paid: i32 },
    }
}

choice! {
    StoredRest for Rest {
        Night,
        DaysInBed(days: i32),
    }
}

choice! {
    StoredThrow for Throw {
        Dice,
        Face(face: i32),
        Total(total: i32),
        Ruled { passed: bool },
    }
}

record! {
    StoredSeries for Series {
        seed: u64,
        castings: Vec<StoredCasting>,
        cut_short: String,
    }
}

record! {
    StoredStudy for Study {
        student: String,
        student_id: Identity,
        ritual: String,
        system: System,
        goal: Goal,
        skill: String,
        roll: StoredRoll,
        seed: u64,
        seconds: i64,
        teacher: String,
        #[serde(default)]
        may_retry: bool,
    }
}

record! {
    StoredSettlement for Settlement {
        clock_before: Moment,
        clock_after: Moment,
        sheets: Vec<StoredSheetChange>,
        #[serde(default)]
        gp: i32,
        was_counted: Option<bool>,
        #[serde(default)]
        sick_days: Vec<StoredSickDay>,
        #[serde(default)]
        happenings: Vec<StoredHappening>,
    }
}

record! {
    StoredSheetChange for SheetChange {
        id: Identity,
        #[serde(default)]
        wrote_id: bool,
        who: String,
        before: StoredSheet,
        after: StoredSheet,
    }
}

record! {
    StoredSheet for SheetState {
        harm: Harm,
        learned: Vec<String>,
        mastered: Vec<String>,
        performed: Vec<String>,
        needs_clue: Vec<String>,
        #[serde(default)]
        conditions: Vec<Condition>,
        xp: Option<i32>,
        #[serde(default)]
        level: i32,
        hp: Option<i32>,
        free_from: Option<Moment>,
    }
}
