//! A journal entry as its file has it: what was done, and what that did to the sheets.

use serde::{Deserialize, Serialize};

use super::Stored;
use super::casting::{StoredCasting, StoredRoll};
use crate::library::journal::{Entry, Status};
use crate::rules::casting::activity::Activity;
use crate::rules::casting::series::Series;
use crate::rules::casting::settlement::{Settlement, SheetChange, SheetState};
use crate::rules::casting::study::Study;
use crate::rules::consequence::{Fate, Weariness};
use crate::rules::core::time::Moment;
use crate::rules::design::System;
use crate::rules::party::character::AbilityDamage;
use crate::rules::party::harm::{Harm, Rest};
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
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredRest {
    Night,
    DaysInBed(i32),
}

impl Stored for StoredActivity {
    type Live = Activity;

    fn of(live: &Activity) -> Self {
        match live {
            Activity::Casting(casting) => Self::Casting(Box::new(Stored::of(&**casting))),
            Activity::Series(series) => Self::Series(Stored::of(series)),
            Activity::Study(study) => Self::Study(Stored::of(study)),
            Activity::Rest(Rest::Night) => Self::Rest(StoredRest::Night),
            Activity::Rest(Rest::DaysInBed(days)) => Self::Rest(StoredRest::DaysInBed(*days)),
            Activity::Remark(text) => Self::Remark(text.clone()),
        }
    }

    fn live(self) -> Activity {
        match self {
            Self::Casting(casting) => Activity::Casting(Box::new(casting.live())),
            Self::Series(series) => Activity::Series(series.live()),
            Self::Study(study) => Activity::Study(study.live()),
            Self::Rest(StoredRest::Night) => Activity::Rest(Rest::Night),
            Self::Rest(StoredRest::DaysInBed(days)) => Activity::Rest(Rest::DaysInBed(days)),
            Self::Remark(text) => Activity::Remark(text),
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
    }
}

record! {
    StoredSheetChange for SheetChange {
        who: String,
        before: StoredSheet,
        after: StoredSheet,
    }
}

record! {
    StoredSheet for SheetState {
        harm: StoredHarm,
        learned: Vec<String>,
        mastered: Vec<String>,
        performed: Vec<String>,
        needs_clue: Vec<String>,
    }
}

record! {
    StoredHarm for Harm {
        damage: i32,
        ability_damage: StoredAbilityDamage,
        spell_damage: i32,
        weariness: Option<Weariness>,
        negative_levels: i32,
        negative_levels_end: Vec<Moment>,
        diseases: Vec<String>,
        fate: Option<Fate>,
    }
}

record! {
    StoredAbilityDamage for AbilityDamage {
        str: i32,
        dex: i32,
        con: i32,
        int: i32,
        wis: i32,
        cha: i32,
    }
}
