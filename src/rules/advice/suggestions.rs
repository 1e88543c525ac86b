//! A few really different ways for a party to cast a ritual today, with nothing asked first.
//!
//! A way keeps the design's effects and limitations, and adds only helpers from the party, materials
//! that the purse can buy, slower checks, and toll that can't drop anyone.

use super::choice::{Setting, choose};
use super::leaders;
use super::trial::{MOST_TOLL_UNSEEN, Trial};
use super::way::{Unaffordable, Way};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::party::Party;
use crate::rules::party::circle::Lineup;

/// The most points of toll that a way adds.
const MOST_TOLL: i32 = 12;

/// Up to three ways, and never none while there is a leader.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suggestions {
    pub ways: Vec<Way>,
    pub unaffordable: Vec<Unaffordable>,
}

/// `lineup` gives the leader, their standing and the targets.
pub fn suggest(
    ritual: &Ritual,
    lineup: &Lineup,
    party: &Party,
    context: RulesContext,
) -> Suggestions {
    // Nobody wants a small ritual at a great price, or a cure that hurts more than it heals.
    let heals = ritual
        .success()
        .is_some_and(|does| does.heal.is_some() && !does.revives);
    let toll = if heals {
        1 + ritual.level / 2
    } else {
        2 + ritual.level * 3 / 2
    };
    let limits = Limits {
        seconds: i64::MAX,
        crowd: 0,
        toll: toll.min(MOST_TOLL),
    };
    suggest_under(limits, ritual, lineup, party, context)
}

/// The same for someone in need, who is worth any toll but can wait only so many seconds.
/// Every way has the `crowd` in it.
pub fn suggest_within(
    seconds: i64,
    crowd: i32,
    ritual: &Ritual,
    lineup: &Lineup,
    party: &Party,
    context: RulesContext,
) -> Suggestions {
    let limits = Limits {
        seconds,
        crowd,
        toll: if crowd > 0 {
            MOST_TOLL_UNSEEN
        } else {
            MOST_TOLL
        },
    };
    suggest_under(limits, ritual, lineup, party, context)
}

/// The time that a way may take with a miss or two, the crowd that it has, and the points of toll that it may add.
struct Limits {
    seconds: i64,
    crowd: i32,
    toll: i32,
}

fn suggest_under(
    limits: Limits,
    ritual: &Ritual,
    lineup: &Lineup,
    party: &Party,
    context: RulesContext,
) -> Suggestions {
    let has_time = i64::from(ritual.successes_due() + 2)
        * i64::from(context.rules.casting.slow_check_seconds)
        <= limits.seconds;
    let lineup = Lineup {
        helpers: Vec::new(),
        crowd: Some(limits.crowd),
        ..lineup.clone()
    };
    let leader = lineup.gather_present(ritual, party).leader_sheet();
    let helpers = leaders::possible_helpers(leader, ritual, party, context);
    let mut trial = Trial {
        ritual: ritual.clone(),
        lineup,
        helpers,
        prices: ritual.prices(context.rules),
        has_time,
        most_toll: limits.toll,
        party,
        context,
    };
    let unaffordable = trial.drop_what_cannot_be_paid();

    let fewest = (trial.ritual.design.casting.min_helpers - limits.crowd).max(0);
    let sizes = fewest as usize..=trial.helpers.len();
    let tolls: Vec<(usize, Vec<Toll>)> = sizes
        .map(|helpers| (helpers, trial.safe_tolls(helpers)))
        .collect();
    let settings: Vec<Setting> = tolls
        .iter()
        .flat_map(|(helpers, tolls)| trial.settings(*helpers, tolls))
        .collect();
    let ways = choose(&settings)
        .into_iter()
        .map(|(label, setting)| trial.way(label, setting))
        .collect();
    Suggestions { ways, unaffordable }
}
