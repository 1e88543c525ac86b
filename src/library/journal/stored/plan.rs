//! A circle and its price, as a journal entry keeps them.

use serde::{Deserialize, Serialize};

use super::Stored;
use super::consequence::StoredRecipient;
use crate::library::journal::stored::consequence::StoredVitals;
use crate::rules::casting::{Caster, Novelty, Plan};
use crate::rules::consequence::condition::Condition;
use crate::rules::core::identity::Identity;
use crate::rules::core::odds::Order;
use crate::rules::core::skill::Ability;
use crate::rules::modifiers::Reach;
use crate::rules::party::circle::{Commission, Lead, Lineup, SwitchedOff};
use crate::rules::party::standing::Standing;
use crate::rules::party::target::Target;
use crate::rules::pricing::channel::Channel;
use crate::rules::pricing::checks::{Checks, Pausing, Sequence, Task};
use crate::rules::pricing::ledger::{Ledger, LedgerLine};
use crate::rules::pricing::{Method, Price};

record! {
    StoredPlan for Plan {
        lineup: StoredLineup,
        members: Vec<StoredCaster>,
        crowd: i32,
        price: StoredPrice,
        reach: StoredReach,
        novelty: Option<Novelty>,
        complication_percent: i32,
        #[serde(default)]
        targets: Vec<StoredRecipient>,
        #[serde(default)]
        from_purse: bool,
        #[serde(default)]
        need: String,
        need_id: Option<Identity>,
        #[serde(default)]
        wages: i32,
        #[serde(default)]
        threads: Vec<String>,
        #[serde(default)]
        last_complication: String,
    }
}

record! {
    #[derive(Default)]
    #[serde(default)]
    StoredLineup for Lineup {
        leader: Option<StoredLead>,
        helpers: Vec<Identity>,
        crowd: Option<i32>,
        standing: Option<Standing>,
        order: Option<Order>,
        distraction: i32,
        crowd_concentration: Option<i32>,
        targets: Vec<StoredTarget>,
        need: Option<Identity>,
        switched_off: Vec<StoredSwitchedOff>,
        targets_fit: bool,
        commission: Option<StoredCommission>,
    }
}

record! {
    #[derive(Default)]
    #[serde(default)]
    StoredCommission for Commission {
        id: Identity,
        name: String,
        subjects: Vec<String>,
        is_met: bool,
        against: i32,
        wage_gp: i32,
        unpaid: i32,
    }
}

record! {
    StoredSwitchedOff for SwitchedOff {
        who: Identity,
        condition: String,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredTarget {
    Member(Identity),
    Named(String),
    Nameless(String),
    Neediest,
}

impl Stored for StoredTarget {
    type Live = Target;

    fn of(live: &Target) -> Self {
        match live.clone() {
            Target::Member(id) => Self::Member(id),
            Target::Named(name) => Self::Named(name),
            Target::Nameless(words) => Self::Nameless(words),
            Target::Neediest => Self::Neediest,
        }
    }

    fn live(self) -> Target {
        match self {
            Self::Member(id) => Target::Member(id),
            Self::Named(name) => Target::Named(name),
            Self::Nameless(words) => Target::Nameless(words),
            Self::Neediest => Target::Neediest,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredLead {
    Nameless(i32),
    Named(Identity),
}

impl Stored for StoredLead {
    type Live = Lead;

    fn of(live: &Lead) -> Self {
        match live {
            Lead::Nameless(bonus) => Self::Nameless(*bonus),
            Lead::Named(name) => Self::Named(name.clone()),
        }
    }

    fn live(self) -> Lead {
        match self {
            Self::Nameless(bonus) => Lead::Nameless(bonus),
            Self::Named(name) => Lead::Named(name),
        }
    }
}

record! {
    StoredCaster for Caster {
        name: String,
        sheet: Option<Identity>,
        #[serde(default)]
        is_unfit: bool,
        casting_ability: Ability,
        #[serde(default)]
        saves: [i32; 3], #[serde(default)] concentration: i32,
        #[serde(default)]
        conditions: Vec<Condition>, vitals: Option<StoredVitals>,
    }
}

record! {
    StoredPrice for Price {
        standing: Standing,
        caster_level: Option<i32>,
        save_dc: Option<i32>,
        method: StoredMethod,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredMethod {
    Checks(StoredChecks),
    Channel(StoredChannel),
}

impl Stored for StoredMethod {
    type Live = Method;

    fn of(live: &Method) -> Self {
        match live {
            Method::Checks(checks) => Self::Checks(Stored::of(checks)),
            Method::Channel(channel) => Self::Channel(Stored::of(channel)),
        }
    }

    fn live(self) -> Method {
        match self {
            Self::Checks(checks) => Method::Checks(checks.live()),
            Self::Channel(channel) => Method::Channel(channel.live()),
        }
    }
}

record! {
    StoredChecks for Checks {
        ledger: StoredLedger,
        seconds_per_check: i64,
        sequence: StoredSequence,
        tasks: Vec<StoredTask>,
        pausing: Option<StoredPausing>,
    }
}

record! {
    StoredPausing for Pausing {
        dc_per_round: i32,
        most_rounds: Option<i32>,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredSequence {
    Free(Order),
    Woven { fixed: i32 },
    InOrder,
    Majority,
}

impl Stored for StoredSequence {
    type Live = Sequence;

    fn of(live: &Sequence) -> Self {
        match *live {
            Sequence::Free(order) => Self::Free(order),
            Sequence::InOrder => Self::InOrder,
            Sequence::Majority => Self::Majority,
            Sequence::Woven { fixed } => Self::Woven { fixed },
        }
    }

    fn live(self) -> Sequence {
        match self {
            Self::Free(order) => Sequence::Free(order),
            Self::InOrder => Sequence::InOrder,
            Self::Majority => Sequence::Majority,
            Self::Woven { fixed } => Sequence::Woven { fixed },
        }
    }
}

record! {
    StoredTask for Task {
        skill: String,
        successes: i32,
        bonuses: Vec<i32>,
        roller: usize,
        untrained: bool,
        #[serde(default)]
        easier_by: i32,
        #[serde(default)]
        chosen: Vec<String>,
        #[serde(default)]
        barred: Vec<usize>,
    }
    unstored { lacks_dc }
}

record! {
    StoredChannel for Channel {
        ledger: StoredLedger,
        minutes: i32,
        preparation_seconds: i64,
        spell_damage_if_lost: i32,
        concentration_dc: i32,
        concentration: Vec<i32>,
        crowd: i32,
        crowd_concentration: i32,
        distraction: i32,
    }
}

#[derive(Serialize, Deserialize)]
struct StoredLedger(Vec<StoredLine>);

impl Stored for StoredLedger {
    type Live = Ledger;

    fn of(live: &Ledger) -> Self {
        Self(Stored::of(&live.0))
    }

    fn live(self) -> Ledger {
        Ledger(self.0.live())
    }
}

record! {
    StoredLine for LedgerLine {
        label: String,
        amount: i32,
        house: bool,
    } unstored { topic }
}

record! {
    StoredReach for Reach {
        range: String,
        duration: String,
        area: String,
        targets: String,
        seconds: Option<i64>,
        permanent: bool,
    } unstored { limits, most_targets, is_personal, aura, does }
}
