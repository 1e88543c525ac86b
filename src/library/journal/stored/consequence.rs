//! Consequences, and how they landed, as a journal entry or a draft keeps them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::rules::consequence::Consequence;
use crate::rules::consequence::harm::Harm;
use crate::rules::consequence::lifting::Liftable;
use crate::rules::consequence::line::{Aspect, LineResult, Recipient, RollLine};
use crate::rules::consequence::only::Vitals;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::identity::Identity;
use crate::rules::core::roll::{Roll, Source};
use crate::rules::core::time::Moment;
use crate::rules::party::passage::SickDay;

record! {
    StoredConsequenceRolls for ConsequenceRolls {
        consequence: Consequence,
        source: String,
        save_dc: i32,
        usual_seconds: Option<i64>,
        people: Vec<StoredRecipient>,
        others: Vec<String>,
        answers: StoredAnswers,
        #[serde(default)] spell: String, caster_level: Option<i32>,
    }
}

record! {
    StoredRecipient for Recipient {
        name: String,
        sheet: Option<Identity>,
        is_dead: bool,
        saves: [i32; 3],
        vitals: Option<StoredVitals>, #[serde(default)] liftable: Vec<StoredLiftable>,
    }
}

record! {
    StoredVitals for Vitals {
        level: i32, hp: Option<i32>, is_weary: bool, conditions: Vec<String>, seconds_dead: Option<i64>,
        #[serde(default)] is_helpless: bool,
        #[serde(default)] wards: Vec<String>,
        harm: Option<Harm>,
    }
}

record! { StoredLiftable for Liftable {
condition: String,
ends: Option<Moment>, dc: i32 } }

#[derive(Serialize, Deserialize)]
struct StoredAnswers(Vec<(StoredRollLine, StoredLineResult)>);

impl Stored for StoredAnswers {
    type Live = BTreeMap<RollLine, LineResult>;

    fn of(live: &Self::Live) -> Self {
        Self(
            live.iter()
                .map(|(line, answer)| (Stored::of(line), Stored::of(answer)))
                .collect(),
        )
    }

    fn live(self) -> Self::Live {
        self.0
            .into_iter()
            .map(|(line, answer)| (line.live(), answer.live()))
            .collect()
    }
}

record! {
    StoredRollLine for RollLine {
        person: Option<usize>,
        aspect: Aspect,
        #[serde(default)]
        nth: usize,
    }
}

choice! {
    StoredLineResult for LineResult {
        Amount(amount: i32, source: Source),
        Save(roll: StoredRoll),
        Skipped,
        Open,
    }
}

record! {
    StoredSickDay for SickDay {
        at: Moment,
        who: String,
        disease: String,
        save: Option<StoredRoll>,
        damage: AbilityDamage,
        cured: bool,
        note: String,
    }
}

record! {
    StoredRoll for Roll {
        d20: Option<i32>,
        bonus: i32,
        total: Option<i32>,
        dc: i32,
        passed: bool,
        source: Source,
    }
}
