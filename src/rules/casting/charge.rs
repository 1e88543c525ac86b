//! Puts a finished casting on the sheets: what it did, its toll and its costs.

use super::Exposure;
use crate::rules::casting::Casting;
use crate::rules::casting::event::Outcome;
use crate::rules::casting::progress::Progress;
use crate::rules::consequence::impact::{Impact, Onset};
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::identity::Identity;
use crate::rules::core::name;
use crate::rules::core::time::Moment;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::passage::{Busy, Passage};
use crate::rules::party::undergo::Undergone;
use crate::rules::systems::profile::Learning;

/// Puts a finished casting on the sheets of those who are there, and moves the clock to its end.
/// Gives what its consequence came to for each person.
pub fn charge(casting: &Casting, party: &mut Party, passage: &mut Passage) -> Vec<Undergone> {
    let (progress, numbers) = (casting.progress(), &passage.rules.harm);
    // One on the clock has had its time already, in steps that the GM took.
    let end = if casting.on_clock {
        progress.now()
    } else {
        party.clock.plus(progress.seconds)
    };
    if !casting.shares_time {
        let circle: Vec<Identity> = progress
            .took_part
            .iter()
            .filter_map(|own| own.sheet.clone())
            .collect();
        passage.pass(party, party.clock.max(end), Busy::Casting(&circle));
    }
    // As a rule the consequence lands first, so that no ritual heals its own toll.
    let toll_comes_first = casting.design.system.profile().toll_comes_first;
    if toll_comes_first {
        take_toll(casting, &progress, party, end, numbers);
    }
    let mut undergone = Vec::new();
    if casting.applies
        && let Some(rolls) = &progress.consequence_rolls
    {
        let is_hidden = casting.exposure == Exposure::Hidden || progress.is_a_deceit();
        undergone = land(rolls, party, end, numbers, is_hidden);
    }
    if !toll_comes_first {
        take_toll(casting, &progress, party, end, numbers);
    }
    take_costs(casting, &progress, party);
    // A disease with no incubation has its first day now.
    passage.pass(party, party.clock, Busy::Nobody);
    undergone
}

fn take_toll(
    casting: &Casting,
    progress: &Progress,
    party: &mut Party,
    now: Moment,
    numbers: &HarmNumbers,
) {
    for share in progress.shares() {
        if let Some(payer) = share.caster.sheet.and_then(|id| party.get_mut(&id)) {
            payer.undergo(
                &Impact {
                    onset: if casting.applies {
                        Onset::AfterIncubation
                    } else {
                        Onset::Never
                    },
                    ..share.payment
                },
                now,
                numbers,
            );
        }
    }
}

/// The gold and the XP, and a note that the leader has performed it.
fn take_costs(casting: &Casting, progress: &Progress, party: &mut Party) {
    let design = &casting.design;
    if casting.applies && progress.plan.from_purse && !casting.is_a_strangers() {
        party.gp = party
            .gp
            .map(|gp| (gp - design.casting.materials_gp - progress.plan.wages).max(0));
    }
    let leader = progress.plan.members.first();
    if casting.applies
        && let Some(leader) = leader.and_then(|leader| party.get_mut(leader.sheet.as_ref()?))
    {
        leader.xp = leader.xp.map(|xp| (xp - design.toll.xp).max(0));
    }
    if let Some(leader) = performer(casting).and_then(|id| party.get_mut(&id)) {
        name::add(&mut leader.performed, &design.name);
    }
}

/// The leader, if it counts as their having performed the ritual.
pub fn performer(casting: &Casting) -> Option<Identity> {
    let progress = casting.progress();
    let finished = matches!(progress.outcome, Some(Outcome::Success | Outcome::Backlash));
    if finished && casting.design.system.profile().learning != Learning::Never {
        progress.plan.members.first()?.sheet.clone()
    } else {
        None
    }
}

/// Puts a rolled consequence on the sheets, and gives what it came to for each of its people.
pub fn land(
    rolls: &ConsequenceRolls,
    party: &mut Party,
    now: Moment,
    numbers: &HarmNumbers,
    is_hidden: bool,
) -> Vec<Undergone> {
    let mut undergone = Vec::new();
    for (at, who) in rolls.people.iter().enumerate() {
        let mut impact = rolls.impact(at);
        if let Some((condition, _)) = &mut impact.condition {
            condition.hidden = is_hidden.then_some(true);
        }
        undergone.push(match who.sheet.as_ref().and_then(|id| party.get_mut(id)) {
            Some(sheet) => sheet.undergo(&impact, now, numbers),
            _ => Undergone {
                revived: impact.revives,
                healed: impact.healing,
            },
        });
    }
    undergone
}
