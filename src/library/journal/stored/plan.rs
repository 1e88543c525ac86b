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
use crate::rules::party::commission::Commission;
use crate::rules::party::lineup::{Lead, Lineup, SwitchedOff};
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
        #[serde(default)]
        unseen: Vec<Vec<i32>>,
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
        party_level: Option<i32>,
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
        is_sure: bool,
        against: i32,
        bargained: i32,
        least_face: Option<i32>,
        save: Option<i32>,
        allies: Vec<Identity>,
        most_toll: Option<i32>,
        draws_blood: bool,
        is_new_design: bool,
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

choice! {
    StoredTarget for Target {
        Member(id: Identity),
        Named(name: String),
        Nameless(words: String),
        Neediest,
    }
}

choice! {
    StoredLead for Lead {
        Nameless(bonus: i32),
        Named(id: Identity),
    }
}

record! {
    StoredCaster for Caster {
        name: String,
        sheet: Option<Identity>,
        #[serde(default)]
        is_unfit: bool,
        #[serde(default)]
        is_exhausted: bool,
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

choice! {
    StoredMethod for Method {
        Checks(own: StoredChecks),
        Channel(own: StoredChannel),
    }
}

record! {
    StoredChecks for Checks {
        ledger: StoredLedger,
        seconds_per_check: i64,
        sequence: StoredSequence,
        tasks: Vec<StoredTask>,
        pausing: Option<StoredPausing>,
        #[serde(default)]
        con_when_exhausted: i32,
    }
}

record! {
    StoredPausing for Pausing {
        dc_per_round: i32,
        most_rounds: Option<i32>,
    }
}

choice! {
    StoredSequence for Sequence {
        Free(order: Order),
        Woven { fixed: i32 },
        InOrder,
        Majority,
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
