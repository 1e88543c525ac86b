//! A journal entry as its file has it: what was done, and what that did to the sheets.

use serde::{Deserialize, Serialize};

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
    }
}

as_it_is!(Status);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredActivity {
    Casting(Box<StoredCasting>),
    Series(StoredSeries),
    Study(StoredStudy),
    Rest(StoredRest),
    Remark(String),
    Found {
        ritual: String,
        seed: u64,
    },
    Landing(Box<StoredConsequenceRolls>),
    /// So many seconds of waiting, and then a rest if there is one.
    Sickbed {
        rest: Option<StoredRest>,
        seconds: i64,
        saves: Vec<StoredThrow>,
    },
    Scene(StoredScene),
    HarmByHand {
        id: Identity,
        name: String,
        harm: Harm,
    },
    Purse(Option<i32>),
    Focus {
        ritual: String,
        worth: i32,
        paid: i32,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredRest {
    Night,
    DaysInBed(i32),
}

impl Stored for StoredRest {
    type Live = Rest;

    fn of(live: &Rest) -> Self {
        match live {
            Rest::Night => Self::Night,
            Rest::DaysInBed(days) => Self::DaysInBed(*days),
        }
    }

    fn live(self) -> Rest {
        match self {
            Self::Night => Rest::Night,
            Self::DaysInBed(days) => Rest::DaysInBed(days),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredThrow {
    Dice,
    Face(i32),
    Total(i32),
    Ruled(bool),
}

impl Stored for StoredThrow {
    type Live = Throw;

    fn of(live: &Throw) -> Self {
        match *live {
            Throw::Dice => Self::Dice,
            Throw::Face(face) => Self::Face(face),
            Throw::Total(total) => Self::Total(total),
            Throw::Ruled { passed } => Self::Ruled(passed),
        }
    }

    fn live(self) -> Throw {
        match self {
            Self::Dice => Throw::Dice,
            Self::Face(face) => Throw::Face(face),
            Self::Total(total) => Throw::Total(total),
            Self::Ruled(passed) => Throw::Ruled { passed },
        }
    }
}

impl Stored for StoredActivity {
    type Live = Activity;

    fn of(live: &Activity) -> Self {
        match live {
            Activity::Casting(casting) => Self::Casting(Box::new(Stored::of(&**casting))),
            Activity::Series(series) => Self::Series(Stored::of(series)),
            Activity::Study(study) => Self::Study(Stored::of(study)),
            Activity::Rest(rest) => Self::Rest(Stored::of(rest)),
            Activity::HarmOrHealing(rolls) => Self::Landing(Box::new(Stored::of(&**rolls))),
            Activity::Downtime(downtime, throws) => {
                let (rest, seconds) = match downtime {
                    Downtime::Rest(rest) => (Some(Stored::of(rest)), 0),
                    Downtime::Wait { seconds } => (None, *seconds),
                    Downtime::Overnight { seconds } => (Some(StoredRest::Night), *seconds),
                };
                Self::Sickbed {
                    rest,
                    seconds,
                    saves: Stored::of(throws),
                }
            }
            Activity::ByHand(ByHand::Harm { id, name, harm }) => Self::HarmByHand {
                id: id.clone(),
                name: name.clone(),
                harm: Stored::of(&**harm),
            },
            Activity::ByHand(ByHand::Purse(gp)) => Self::Purse(*gp),
            Activity::ByHand(ByHand::Focus {
                ritual,
                worth,
                paid,
            }) => Self::Focus {
                ritual: ritual.clone(),
                worth: *worth,
                paid: *paid,
            },
            Activity::Remark(text) => Self::Remark(text.clone()),
            Activity::Found { ritual, seed } => Self::Found {
                ritual: ritual.clone(),
                seed: *seed,
            },
            Activity::Scene(scene) => Self::Scene(Stored::of(scene)),
        }
    }

    fn live(self) -> Activity {
        match self {
            Self::Casting(casting) => Activity::Casting(Box::new(casting.live())),
            Self::Series(series) => Activity::Series(series.live()),
            Self::Study(study) => Activity::Study(study.live()),
            Self::Rest(rest) => Activity::Rest(rest.live()),
            Self::Landing(rolls) => Activity::HarmOrHealing(Box::new(rolls.live())),
            Self::Sickbed {
                rest,
                seconds,
                saves,
            } => Activity::Downtime(
                match rest.live() {
                    None => Downtime::Wait { seconds },
                    Some(_) if seconds > 0 => Downtime::Overnight { seconds },
                    Some(rest) => Downtime::Rest(rest),
                },
                saves.live(),
            ),
            Self::HarmByHand { id, name, harm } => Activity::ByHand(ByHand::Harm {
                id,
                name,
                harm: Box::new(harm.live()),
            }),
            Self::Purse(gp) => Activity::ByHand(ByHand::Purse(gp)),
            Self::Focus {
                ritual,
                worth,
                paid,
            } => Activity::ByHand(ByHand::Focus {
                ritual,
                worth,
                paid,
            }),
            Self::Remark(text) => Activity::Remark(text),
            Self::Found { ritual, seed } => Activity::Found { ritual, seed },
            Self::Scene(scene) => Activity::Scene(scene.live()),
        }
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
    }
}
