//! The catch in a caller's story: which approaches are open, and what the one that is chosen brings.

use super::story_log::{Ending, Happening, StoryLog};
use super::{answer, meeting, season};
use crate::rules::casting::drawing;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::limits::MAX_GP;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::approach::Approach;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::house::tables::NeedEntry;
use crate::rules::party::Party;
use crate::rules::party::need::Need;
use crate::rules::party::season::Season;
use crate::rules::party::standing::Standing;
use crate::rules::solo::errand::ErrandGoal;

/// With fewer days of the season left, too few callers are to come for a lasting change of DC to be worth weighing.
const DAYS_TO_LAST: i64 = 10;

/// Why an approach can't be taken.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Barred {
    #[error("Your purse can't pay for that.")]
    TooDear,
    #[error("They can't wait a day for that.")]
    NoTime,
}

/// Gives a need its entry's catch, if that would leave a choice. The season's first caller is a plain one.
pub(super) fn pose(need: &mut Need, entry: &NeedEntry, party: &Party) {
    let Some(season) = party.season().filter(|own| own.began < party.clock) else {
        return;
    };
    let is_live = |own: &&Approach| {
        need.bar_to(own, party).is_none()
            && (!own.takes_the_day || party.has_time_for(need, 2, 0))
            && season.clues_found + own.clues as usize <= season.clues.len()
            && (own.later_dc == 0 || season.ends().day() - party.clock.day() >= DAYS_TO_LAST)
    };
    if entry.approaches.iter().filter(is_live).count() < 2 {
        return;
    }
    let fill = |text: &str| drawing::fill(text, &[("name", &need.name)]);
    let named = |own: &Approach| Approach {
        label: fill(&own.label),
        met: fill(&own.met),
        thread: fill(&own.thread),
        ..own.clone()
    };
    (need.catch, need.approaches) = (
        fill(&entry.catch),
        entry.approaches.iter().map(named).collect(),
    );
}

impl Need {
    /// The one that was chosen, or else the first.
    pub fn approach(&self) -> Option<&Approach> {
        self.approaches.get(self.chosen.unwrap_or(0))
    }

    pub fn is_undecided(&self) -> bool {
        self.chosen.is_none() && !self.approaches.is_empty()
    }

    /// The approach whose terms land when it ends in this way.
    pub fn bargain(&self, ending: Ending) -> Option<&Approach> {
        self.approach().filter(|own| match ending {
            Ending::Met => true,
            Ending::TurnedAway => own.betrays && self.chosen.is_some(),
            _ => false,
        })
    }

    /// What an approach pays, or below 0 what it costs.
    pub fn gp_for(&self, approach: &Approach) -> i32 {
        self.fee
            .saturating_mul(approach.fees)
            .clamp(-MAX_GP, MAX_GP)
    }

    pub fn bar_to(&self, approach: &Approach, party: &Party) -> Option<Barred> {
        if party.gp.is_some_and(|gp| gp + self.gp_for(approach) < 0) {
            return Some(Barred::TooDear);
        }
        (approach.takes_the_day && !party.has_time_for(self, 1, 0)).then_some(Barred::NoTime)
    }

    /// Each approach, with the errand that takes it.
    pub fn choices(&self) -> impl Iterator<Item = (&Approach, ErrandGoal)> {
        self.approaches.iter().enumerate().map(|(at, own)| {
            let goal = ErrandGoal::Approach {
                id: self.id(),
                catch: self.catch.clone(),
                at,
                label: own.label.clone(),
                takes_the_day: own.takes_the_day,
            };
            (own, goal)
        })
    }
}

/// The odds that an approach leaves, with the ritual that gives them, or with none for a new design that costs nothing.
pub fn odds<'a>(
    need: &Need,
    approach: &Approach,
    party: &Party,
    context: RulesContext<'a>,
) -> Option<(f64, Option<&'a Ritual>)> {
    let need = Need {
        approaches: vec![approach.clone()],
        chosen: None,
        ..need.clone()
    };
    let leaders = party.ritualists(&context.rules.harm);
    let standing = match party.has_time_for(&need, 1 + i32::from(approach.takes_the_day), 0) {
        true => Standing::Learned,
        false => Standing::Faked,
    };
    let bonus = answer::best_bonus(leaders.first()?) - party.bargained_dc(&need);
    let new = meeting::free_odds(&need, bonus, standing, context).map(|odds| (odds, None));
    let known = answer::candidates(&need, &leaders, party, context)
        .into_iter()
        .filter(|own| own.study_days == 0 && own.is_in_time(need.deadline) && !own.is_too_dear)
        .map(|own| (own.odds(), context.rituals.named(own.ritual.name())));
    known.chain(new).max_by(|a, b| a.0.total_cmp(&b.0))
}

impl Party {
    /// What its own approach and the season's bargains add to a need's DC. The last night has its own terms.
    pub fn bargained_dc(&self, need: &Need) -> i32 {
        if need.is_the_confrontation() {
            return 0;
        }
        need.approach().map_or(0, |own| own.dc) + self.season().map_or(0, Season::later_dc)
    }
}

impl StoryLog {
    /// A choice is made once, or its price could be dodged after its odds had been had.
    pub(super) fn choose(
        &mut self,
        party: &mut Party,
        id: &Identity,
        at: usize,
        numbers: &HarmNumbers,
    ) {
        let Some(need) = party.need(id).filter(|own| own.is_undecided()) else {
            return;
        };
        let Some(own) = need.approaches.get(at) else {
            return;
        };
        let (cost, betrays) = (need.gp_for(own).min(0), own.betrays);
        party.gp = party.gp.map(|gp| (gp + cost).max(0));
        self.tell(party, Happening::Chose { id: id.clone(), at });
        if betrays {
            self.end_need(party, id, Ending::TurnedAway, None, numbers);
        }
    }

    pub(super) fn land_bargain(
        &mut self,
        party: &mut Party,
        need: &Need,
        ending: Ending,
        numbers: &HarmNumbers,
    ) {
        let Some(bargain) = need.bargain(ending) else {
            return;
        };
        party.gp = party
            .gp
            .map(|gp| gp.saturating_add(need.gp_for(bargain).max(0)).min(MAX_GP));
        self.tell(party, Happening::Bargained(Box::new(bargain.clone())));
        (0..bargain.clues).for_each(|_| self.find_clue(party));
        if !bargain.thread.is_empty() {
            self.leave_thread(party, bargain.thread.clone(), bargain.met.clone());
        }
        // The others are there already, and nobody will be sent for again.
        if party.season().is_some_and(|season| season.friends_came)
            && !bargain.ally.is_empty()
            && let Some(leader) = party.ritualists(numbers).first()
        {
            let friend = season::friend_of(&bargain.ally, "", leader);
            self.tell(party, Happening::Joined(Box::new(friend)));
        }
    }
}
