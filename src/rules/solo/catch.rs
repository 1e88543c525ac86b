//! The catch in a caller's story: which approaches are open, and what the one that is chosen brings.

use super::answer::Candidate;
use super::story_log::{Ending, Happening, StoryLog};

use super::{answer, meeting, season, ways};
use crate::rules::advice::way::{Way, WayLabel};
use crate::rules::casting::drawing;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::limits::MAX_GP;
use crate::rules::core::time::DAY;
use crate::rules::design::context::RulesContext;

use crate::rules::house::approach::Approach;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::house::tables::NeedEntry;
use crate::rules::party::Party;
use crate::rules::party::need::Need;
use crate::rules::party::season::Season;
use crate::rules::party::standing::Standing;
use crate::rules::solo::errand::ErrandGoal;

/// A new design is reckoned on only if it is better than a known ritual by so much.
const A_LESSON_IN_ODDS: f64 = 0.15;

/// Why an approach can't be taken.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Barred {
    #[error("Your purse can't pay for that.")]
    TooDear,
    #[error("They can't wait a day for that.")]
    NoTime,
}

/// Gives a need its entry's catch, in a season. Says whether there are clues enough for all that it promises.
pub(super) fn pose(need: &mut Need, entry: &NeedEntry, party: &Party) -> bool {
    let Some(season) = party.season() else {
        return true;
    };
    let clues = season.clues_to_promise(party) as i32;
    let fill = |text: &str| drawing::fill(text, &[("name", &need.name)]);
    let named = |own: &Approach| Approach {
        label: fill(&own.label),
        met: fill(&own.met),
        missed: fill(&own.missed),
        thread: fill(&own.thread),
        clues: own.clues.min(clues),
        ..own.clone()
    };
    (need.catch, need.approaches) = (
        fill(&entry.catch),
        entry.approaches.iter().map(named).collect(),
    );
    entry.approaches.iter().all(|own| own.clues <= clues)
}

impl Need {
    /// The one that was chosen, or else the first.
    pub fn approach(&self) -> Option<&Approach> {
        self.approaches.get(self.chosen.unwrap_or(0))
    }

    pub fn is_undecided(&self) -> bool {
        self.chosen.is_none() && !self.approaches.is_empty()
    }

    /// What comes of it if it is not met, given what has been done about it already.
    pub fn if_missed(&self) -> &str {
        match self.chosen.and(self.approach()) {
            Some(own) if !own.missed.is_empty() => &own.missed,
            _ => &self.missed,
        }
    }

    /// The most clues that meeting it could bring.
    pub(super) fn most_clues(&self) -> usize {
        let open = self.approaches.iter().enumerate();
        let open = open.filter(|own| self.chosen.is_none_or(|at| at == own.0));
        let most = open.map(|own| own.1.clues).max().unwrap_or(0);
        most as usize + usize::from(self.knows_of_adversary)
    }

    /// The job as it is before any approach is taken.
    pub fn without_its_catch(&self) -> Self {
        Self {
            approaches: Vec::new(),
            ..self.clone()
        }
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

/// The odds that each approach leaves, all with one ritual: the best that is known, or else a new design that costs nothing.
pub struct Prospects<'a> {
    pub known: Option<&'a str>,
    pub odds: Vec<f64>,
}

/// A new design has the odds of the best free way that would be suggested for it.
pub fn prospects<'a>(
    need: &Need,
    party: &'a Party,
    context: RulesContext<'a>,
) -> Option<Prospects<'a>> {
    prospects_with(need, party, context, |need| {
        let is_free = |way: &&Way| way.label <= WayLabel::Narrow;
        let ways = ways::from_its_easiest_spell(need, party, context);
        let free = ways.iter().filter(is_free);
        free.map(|way| way.success).reduce(f64::max)
    })
}

/// The same by a quick estimate, for pricing many stories.
pub fn rough_prospects<'a>(
    need: &Need,
    party: &'a Party,
    context: RulesContext<'a>,
) -> Option<Prospects<'a>> {
    let bonus = answer::best_bonus(party.ritualists(&context.rules.harm).first()?);
    let free_odds = meeting::free_odds(need, context);
    prospects_with(need, party, context, |need| {
        let standing = match party.has_time_for(need, 1, 0) {
            true => Standing::Learned,
            false => Standing::Faked,
        };
        free_odds(bonus - party.bargained_dc(need), standing)
    })
}

fn prospects_with<'a>(
    need: &Need,
    party: &'a Party,
    context: RulesContext<'a>,
    new_design: impl Fn(&Need) -> Option<f64>,
) -> Option<Prospects<'a>> {
    let (leaders, plain) = (
        party.ritualists(&context.rules.harm),
        need.without_its_catch(),
    );
    // A known ritual saves a day, and a lesson that might be missed.
    let least = new_design(&plain).map_or(0.0, |odds| odds - A_LESSON_IN_ODDS);
    let known = answer::candidates(&plain, &leaders, party, context)
        .into_iter()
        .find(|own| {
            own.study_days == 0
                && own.is_in_time(need.deadline)
                && !own.is_too_dear
                && own.odds() >= least
        })
        .map(|own| own.ritual.name());
    let odds = need.approaches.iter().enumerate().map(|(at, own)| {
        let need = Need {
            chosen: Some(at),
            deadline: need.deadline.plus(-DAY * i64::from(own.takes_the_day)),
            ..need.clone()
        };
        let Some(name) = known else {
            return new_design(&need);
        };
        let all = answer::candidates(&need, &leaders, party, context);
        all.iter()
            .find(|own| own.ritual.name() == name)
            .map(Candidate::odds)
    });
    Some(Prospects {
        known,
        odds: odds.collect::<Option<_>>()?,
    })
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
