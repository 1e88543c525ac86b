//! A casting and its events, as a journal entry keeps them.

use serde::{Deserialize, Serialize};

use super::Stored;
use super::consequence::StoredLanded;
use super::plan::StoredPlan;
use crate::library::journal::stored::consequence::{StoredRecipient, StoredRoll};
use crate::rules::casting::enemy::Prop;
use crate::rules::casting::{
    Casting, Check, Complication, Event, Exposure, Origin, Ruling, RulingKind, Undone, Victim,
};
use crate::rules::consequence::Consequence;
use crate::rules::core::roll::Source;
use crate::rules::core::time::Moment;
use crate::rules::design::Design;
use crate::rules::house::tables::{Choice, Cost};

record! {
    StoredCasting for Casting {
        design: Design,
        #[serde(default)]
        spell_line: String, does: Option<Consequence>,
        seed: u64,
        began: Moment,
        on_clock: bool,
        #[serde(default)]
        applies: bool,
        #[serde(default)]
        shares_time: bool,
        #[serde(default)]
        exposure: Exposure,
        #[serde(default)]
        undone: Vec<StoredUndone>,
        enemy: Option<String>, plan: StoredPlan,
        steps: Vec<Vec<StoredEvent>>,
    }
}

record! {
    StoredUndone for Undone {
        after_steps: usize,
        check: StoredCheck,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredEvent {
    Check(StoredCheck),
    Regrouped { note: String, plan: Box<StoredPlan> },
    Stopped { reason: String },
    Waited { seconds: i64 },
    Paused { rounds: i32 },
    Failed { reason: String },
    Distracted { minutes: Option<i32> },
    Calm,
    Disrupted { member: usize, dc: i32 },
    AlsoDisrupted { member: usize, dc: i32 },
    Hurt { member: usize, damage: i32 },
    Waived,
    Spoiled { prop: Prop, dc: i32 },
    Complication(StoredComplication),
    Chose { label: String, penalty: i32 },
    TollRolled { damage: i32, source: Source },
    EffectRolled { total: i32, source: Source },
    Ruled(Box<StoredRuling>),
    Landed(StoredLanded),
    Caught(StoredRecipient),
    Stood(Vec<StoredRecipient>),
}

impl Stored for StoredEvent {
    type Live = Event;

    fn of(live: &Event) -> Self {
        match live.clone() {
            Event::Check(check) => Self::Check(Stored::of(&check)),
            Event::Regrouped { note, plan } => Self::Regrouped {
                note,
                plan: Box::new(Stored::of(&*plan)),
            },
            Event::Stopped { reason } => Self::Stopped { reason },
            Event::Waited { seconds } => Self::Waited { seconds },
            Event::Distracted { minutes } => Self::Distracted { minutes },
            Event::Calm => Self::Calm,
            Event::Waived => Self::Waived,
            Event::Spoiled { prop, dc } => Self::Spoiled { prop, dc },
            Event::AlsoDisrupted { member, dc } => Self::AlsoDisrupted { member, dc },
            Event::Hurt { member, damage } => Self::Hurt { member, damage },
            Event::Paused { rounds } => Self::Paused { rounds },
            Event::Failed { reason } => Self::Failed { reason },
            Event::Disrupted { member, dc } => Self::Disrupted { member, dc },
            Event::Complication(complication) => Self::Complication(Stored::of(&complication)),
            Event::Chose { label, penalty } => Self::Chose { label, penalty },
            Event::TollRolled { damage, source } => Self::TollRolled { damage, source },
            Event::EffectRolled { total, source } => Self::EffectRolled { total, source },
            Event::Ruled(ruling) => Self::Ruled(Box::new(Stored::of(&*ruling))),
            Event::Stood(people) => Self::Stood(Stored::of(&people)),
            Event::Caught(bystander) => Self::Caught(Stored::of(&bystander)),
            Event::Landed(slot, answer) => Self::Landed(Stored::of(&(slot, answer))),
        }
    }

    fn live(self) -> Event {
        match self {
            Self::Check(check) => Event::Check(check.live()),
            Self::Regrouped { note, plan } => Event::Regrouped {
                note,
                plan: Box::new(plan.live()),
            },
            Self::Stopped { reason } => Event::Stopped { reason },
            Self::Waited { seconds } => Event::Waited { seconds },
            Self::Distracted { minutes } => Event::Distracted { minutes },
            Self::Calm => Event::Calm,
            Self::Waived => Event::Waived,
            Self::Spoiled { prop, dc } => Event::Spoiled { prop, dc },
            Self::AlsoDisrupted { member, dc } => Event::AlsoDisrupted { member, dc },
            Self::Hurt { member, damage } => Event::Hurt { member, damage },
            Self::Paused { rounds } => Event::Paused { rounds },
            Self::Failed { reason } => Event::Failed { reason },
            Self::Disrupted { member, dc } => Event::Disrupted { member, dc },
            Self::Complication(complication) => Event::Complication(complication.live()),
            Self::Chose { label, penalty } => Event::Chose { label, penalty },
            Self::TollRolled { damage, source } => Event::TollRolled { damage, source },
            Self::EffectRolled { total, source } => Event::EffectRolled { total, source },
            Self::Ruled(ruling) => Event::Ruled(Box::new(ruling.live())),
            Self::Stood(people) => Event::Stood(people.live()),
            Self::Caught(bystander) => Event::Caught(bystander.live()),
            Self::Landed(landed) => {
                let (slot, answer) = landed.live();
                Event::Landed(slot, answer)
            }
        }
    }
}

record! {
    StoredCheck for Check {
        task: usize,
        skill: String,
        by: String,
        situational: i32,
        roll: StoredRoll,
    }
}

record! {
    StoredComplication for Complication {
        text: String,
        choices: Vec<StoredChoice>,
    }
}

record! {
    StoredChoice for Choice {
        label: String,
        price: Cost,
    }
}

record! {
    StoredRuling for Ruling {
        kind: RulingKind,
        text: String,
        origin: Origin,
        caught: Vec<StoredVictim>,
        spell: Option<String>,
        does: Option<Consequence>,
        #[serde(default)]
        thread: String,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredVictim {
    Member(String),
    Crowd,
    Bystander,
    EveryoneNear,
}

impl Stored for StoredVictim {
    type Live = Victim;

    fn of(live: &Victim) -> Self {
        match live {
            Victim::Member(name) => Self::Member(name.clone()),
            Victim::Crowd => Self::Crowd,
            Victim::Bystander => Self::Bystander,
            Victim::EveryoneNear => Self::EveryoneNear,
        }
    }

    fn live(self) -> Victim {
        match self {
            Self::Member(name) => Victim::Member(name),
            Self::Crowd => Victim::Crowd,
            Self::Bystander => Victim::Bystander,
            Self::EveryoneNear => Victim::EveryoneNear,
        }
    }
}
