//! Consequences, and how they landed, as a journal entry or a draft keeps them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::rules::consequence::lifting::{Liftable, Lifting};
use crate::rules::consequence::line::{Aspect, LineResult, Recipient, RollLine};
use crate::rules::consequence::only::{Only, Vitals};
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::consequence::save::Save;
use crate::rules::consequence::{
    AbilityDice, Consequence, Fate, Healing, Hits, Removal, Weariness,
};
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::formula::{Formula, Lasting};
use crate::rules::core::identity::Identity;
use crate::rules::core::roll::{Roll, Source};
use crate::rules::core::time::Moment;
use crate::rules::party::condition::{Condition, Course};
use crate::rules::party::sickness::SickDay;

record! {
    #[derive(Default)]
    #[serde(default)]
    StoredConsequence for Consequence {
        text: String,
        revives: bool,
        removes: Vec<Removal>,
        restores: Option<Formula>,
        heal: Option<Healing>,
        damage: Option<Formula>,
        damage_type: String,
        save: Option<Save>,
        damage_if_saved: Option<Formula>,
        ability_damage: StoredAbilityDice,
        weariness: Option<Weariness>,
        negative_levels: Option<Formula>,
        disease: String,
        fate: Option<Fate>,
        condition: String,
        checks: i32,
        lasts: Option<Lasting>,
        hits: Option<Hits>,
        dead_at_most: Option<Lasting>, lifts: Option<Box<Lifting>>, leaves_hp: Option<i32>,
        kills_at_hp: Option<i32>, wears_off: Option<Lasting>, at_once: bool, saves: i32,
        temporary_hp: Option<Formula>, only: Option<Box<Only>>, halved: bool,
        otherwise: Option<Box<StoredConsequence>>, if_saved: Option<Box<StoredConsequence>>,
    }
}

record! {
    #[derive(Default)]
    StoredAbilityDice for AbilityDice {
        str: Option<Formula>,
        dex: Option<Formula>,
        con: Option<Formula>,
        int: Option<Formula>,
        wis: Option<Formula>,
        cha: Option<Formula>,
    }
}

record! {
    StoredConsequenceRolls for ConsequenceRolls {
        consequence: StoredConsequence,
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
    }
}

record! { StoredLiftable for Liftable { condition: String, dc: i32 } }

// These two are stored with a ritual file's own keys.
as_it_is!(Box<Only>, Box<Lifting>);

/// A later answer to a line replaces an earlier one.
#[derive(Serialize, Deserialize)]
struct StoredAnswers(Vec<StoredLanded>);

impl Stored for StoredAnswers {
    type Live = BTreeMap<RollLine, LineResult>;

    fn of(live: &Self::Live) -> Self {
        Self(Stored::of(&live.clone().into_iter().collect()))
    }

    fn live(self) -> Self::Live {
        let mut answers = BTreeMap::new();
        answers.extend(self.0.live());
        answers
    }
}

/// One answer to one line.
#[derive(Serialize, Deserialize)]
pub struct StoredLanded {
    person: Option<usize>,
    aspect: Aspect,
    #[serde(default)]
    nth: usize,
    answer: StoredLineResult,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredLineResult {
    Amount(i32, Source),
    Save(StoredRoll),
    Skipped,
    Open,
}

impl Stored for StoredLanded {
    type Live = (RollLine, LineResult);

    fn of((slot, answer): &Self::Live) -> Self {
        let answer = match answer {
            LineResult::Amount(amount, source) => StoredLineResult::Amount(*amount, *source),
            LineResult::Save(roll) => StoredLineResult::Save(Stored::of(roll)),
            LineResult::Skipped => StoredLineResult::Skipped,
            LineResult::Open => StoredLineResult::Open,
        };
        Self {
            person: slot.person,
            aspect: slot.aspect,
            nth: slot.nth,
            answer,
        }
    }

    fn live(self) -> Self::Live {
        let answer = match self.answer {
            StoredLineResult::Amount(amount, source) => LineResult::Amount(amount, source),
            StoredLineResult::Save(roll) => LineResult::Save(roll.live()),
            StoredLineResult::Skipped => LineResult::Skipped,
            StoredLineResult::Open => LineResult::Open,
        };
        (
            RollLine {
                person: self.person,
                aspect: self.aspect,
                nth: self.nth,
            },
            answer,
        )
    }
}

record! {
    StoredCondition for Condition {
        name: String,
        from: String,
        ends: Option<Moment>,
        checks: i32,
        #[serde(default)] saves: i32, #[serde(default)] temporary_hp: i32,
        #[serde(default)] spell: String, caster_level: Option<i32>,
    }
}

record! {
    StoredCourse for Course {
        disease: String,
        caught: Moment,
        days: i32,
        saves_in_a_row: i32, #[serde(default)] at_once: bool,
    }
}

record! {
    StoredSickDay for SickDay {
        at: Moment,
        who: String,
        disease: String,
        save: Option<StoredRoll>,
        damage: StoredAbilityDamage,
        cured: bool,
        note: String,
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
