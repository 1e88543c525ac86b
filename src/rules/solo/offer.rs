//! What a caller offers for a need that is met, and what gold would have to do in its place.

use super::answer::{self, Candidate};
use crate::rules::core::dice::Roller;
use crate::rules::core::limits::{MAX_NEED_GP, MAX_SMALL};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::house::tables::NeedEntry;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::need::{Favour, Need};

/// Villagers pay, and charge, as for a ritual of this level at most, however great the ritualist.
pub(super) const VILLAGE_LEVEL: i32 = 4;

/// Gold does for so many times the usual reward.
const PRICE_IN_REWARDS: i32 = 3;

/// An informer sells a clue for so many times the usual reward.
const INFORMER_IN_REWARDS: i32 = 1;

/// Whoever owes a favour is of the ritualist's level, and has so much more in their one skill.
pub(super) const FAVOUR_OVER_LEVEL: i32 = 10;

/// How often the adversary bids against a caller whose need has no catch.
const BRIBE_PERCENT: i32 = 25;
/// A caller's other way has one of these chances, so that it is not always the same caller who is left to luck. None beats a fair casting.
const OTHER_WAY_PERCENT: [i32; 3] = [30, 40, 50];

pub(super) fn usual_reward(level: i32, rules: &HouseRules) -> i32 {
    rules.solo.reward_gp * level * level
}

pub fn informers_price(ritualist: &Character, rules: &HouseRules) -> i32 {
    INFORMER_IN_REWARDS * usual_reward(answer::suited_level(ritualist), rules)
}

pub fn villagers_fee(ritualist: &Character, rules: &HouseRules) -> i32 {
    usual_reward(answer::suited_level(ritualist).min(VILLAGE_LEVEL), rules)
}

/// The usual reward for a need of this kind of caller.
pub(super) fn fee(entry: &NeedEntry, leader: &Character, rules: &HouseRules) -> i32 {
    match entry.fits[..] {
        [] => villagers_fee(leader, rules),
        _ => usual_reward(answer::suited_level(leader), rules),
    }
}

/// Some offer gold alone. The rest offer a little, with a ritual, a favour or word of the adversary.
pub(super) fn make(
    need: &mut Need,
    entry: &NeedEntry,
    leader: &Character,
    roller: &mut Roller,
    party: &Party,
    context: RulesContext,
) {
    let usual = need.fee;
    need.gp = usual / 10 * roller.between(6, 16) / 5 * 5;
    need.price = if need.bought.is_empty() {
        0
    } else {
        usual * PRICE_IN_REWARDS
    };
    if entry.costs_gold {
        need.forfeit = (need.gp / 10 * 5).min(MAX_NEED_GP);
    }
    match roller.die(8) {
        1 => need.clue = ritual_to_teach(leader, roller, party, context).unwrap_or_default(),
        // Whoever may be gone for good can't stay to help.
        2 if need.approaches.iter().all(|own| !own.parts_ways) => {
            need.favour = favour(leader, roller, context)
        }
        // A clue that came in any case would undercut a bargain for one.
        3 | 4 if need.most_clues() == 0 => {
            let left = party.season().map_or(0, |own| own.clues_to_promise(party));
            need.knows_of_adversary = left > 0;
        }
        _ => {}
    }
    if !need.clue.is_empty() || need.favour.is_some() || need.knows_of_adversary {
        need.gp = need.gp / 20 * 5;
    }
    if party.season().is_some() && roller.percent(BRIBE_PERCENT) && need.approaches.is_empty() {
        need.bribe = usual;
    }
    need.other_way_percent = roller.pick(&OTHER_WAY_PERCENT).copied();
}

/// A ritual that they failed to learn, or else one that they could use and don't know.
pub(super) fn ritual_to_teach(
    leader: &Character,
    roller: &mut Roller,
    party: &Party,
    context: RulesContext,
) -> Option<String> {
    let mut names: Vec<&str> = leader.needs_clue.iter().map(String::as_str).collect();
    if names.is_empty() {
        let is_worth_learning = |ritual: &&Ritual| {
            // Nobody can teach the ritualist a draft of their own.
            (party.season().is_none() || context.rituals.starter(ritual.name()).is_some())
                && !ritual.spell.kinds().is_empty()
                && ritual.design.limitations.limited_target.is_empty()
                && Candidate::of(ritual, leader, party, context)
                    .is_some_and(|own| own.is_practical() && own.study_days > 0)
        };
        names = context
            .rituals
            .all()
            .into_iter()
            .filter(|ritual| ritual.level <= answer::suited_level(leader) + 1)
            .filter(is_worth_learning)
            .map(Ritual::name)
            .collect();
    }
    names.retain(|name| party.needs.iter().all(|other| other.clue != *name));
    roller.take(&mut names).map(String::from)
}

/// Help with a skill that a ritual of about the suited level asks for, and that the leader is poor at.
fn favour(leader: &Character, roller: &mut Roller, context: RulesContext) -> Option<Favour> {
    let bonus = (leader.level + FAVOUR_OVER_LEVEL).min(MAX_SMALL);
    let mut skills = Vec::new();
    for ritual in context.rituals.all() {
        if ritual.level <= answer::suited_level(leader) + 1 {
            skills.extend(ritual.design.casting.skills.iter().map(|skill| &skill.name));
        }
    }
    skills.retain(|skill| leader.bonus(skill, &context.rules.harm).value < bonus);
    Some(Favour {
        skill: roller.take(&mut skills)?.clone(),
        bonus,
    })
}
