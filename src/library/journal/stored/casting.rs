//! A casting and its events, as a journal entry keeps them.

use super::Stored;
use super::consequence::{StoredLineResult, StoredRollLine};
use super::plan::StoredPlan;
use crate::library::journal::stored::consequence::{StoredRecipient, StoredRoll};
use crate::rules::casting::enemy::Prop;
use crate::rules::casting::series::Until;
use crate::rules::casting::{
    Attempt, Casting, Check, Complication, Event, Exposure, Origin, Ruling, RulingKind, Undone,
    Victim,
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
        enemy: Option<String>,
        rest_of_run: Option<StoredUntil>,
        chosen: Option<StoredAttempt>,
        #[serde(default)]
        kept_modifier: i32,
        plan: StoredPlan,
        steps: Vec<Vec<StoredEvent>>,
    }
}

record! {
    StoredUndone for Undone {
        after_steps: usize,
        check: StoredCheck,
    }
}

choice! {
    StoredEvent for Event {
        Check(own: StoredCheck),
        Regrouped { note: String, plan: Box<StoredPlan> },
        Stopped { reason: String },
        Waited { seconds: i64 },
        Paused { rounds: i32 },
        Failed { reason: String },
        Distracted { minutes: Option<i32> },
        Calm,
                Told,
        Bled { member: usize, bonus: i32 },
        Disrupted { member: usize, dc: i32 },
        AlsoDisrupted { member: usize, dc: i32 },
        Hurt { member: usize, damage: i32 },
        Waived,
        Spoiled { prop: Prop, dc: i32 },
        Complication(own: StoredComplication),
        Chose { label: String, penalty: i32 },
        TollRolled { damage: i32, source: Source },
        EffectRolled { total: i32, source: Source },
        Ruled(own: Box<StoredRuling>),
        Landed(line: StoredRollLine, answer: StoredLineResult),
        Caught(who: Box<StoredRecipient>),
        Stood(people: Vec<StoredRecipient>),
    }
}

choice! {
    StoredUntil for Until {
        Times(times: usize),
        Dawn,
        StormyDawn,
    }
}

as_it_is!(Prop);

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
        #[serde(default)]
        is_secret: bool,
    }
}

choice! {
    StoredVictim for Victim {
        Member(name: String),
        Crowd,
        Bystander,
        EveryoneNear,
    }
}

record! {
    StoredAttempt for Attempt {
        task: usize,
        member: usize,
        situational: i32,
    }
}
