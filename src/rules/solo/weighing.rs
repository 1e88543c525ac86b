//! What a catch's approaches are worth as a season stands. A price that was fair on one day is a gift or an insult on another, so each is set when it is offered.

use std::collections::HashMap;

use super::catch;
use super::standing::CLUES_TO_KNOW;
use super::truce::CLUES_FOR_A_TRUCE;
use crate::rules::core::dice::mark_of;
use crate::rules::design::context::RulesContext;
use crate::rules::house::approach::Approach;
use crate::rules::house::tables::NeedEntry;
use crate::rules::party::Party;
use crate::rules::party::need::Need;
use crate::rules::party::season::Season;

// Every worth is in troubles.
/// A need that is met, over one that is lost.
const A_SUCCESS: f64 = 6.0;
/// A need that is given up at once, with its days saved, over one that is lost.
const A_BETRAYAL: f64 = 3.0;
/// A bargain must be better than the plain job by so much before it tempts anyone.
const NO_STRINGS: f64 = 0.5;
/// Two approaches are a choice if they are as close as this, and one term of them is worth at least the next.
const WIDEST_GAP: f64 = 1.0;
const LEAST_STAKE: f64 = 2.0;
/// Turning a caller away saves two days and a trouble, so the better approach must be worth as much.
const A_REFUSAL: f64 = 3.2;
/// Nobody weighs an approach that leaves worse odds.
const LEAST_ODDS: f64 = 0.48;
/// A change of DC for later callers is no term at all with fewer days than this to bring them.
const DAYS_FOR_LATER_CALLERS: f64 = 11.0;
/// Callers bring a clue in about so many days.
const DAYS_A_CLUE: f64 = 4.0;
/// No term is raised above so many troubles or fees, unless it is paid out of a fuller purse.
const MOST_ASKED: i32 = 4;
const MOST_PAID: i32 = 10;
/// So many callers must pass before the same kinds of term are offered again.
const CALLERS_REMEMBERED: usize = 3;

/// What one of each term is worth today.
struct Rates {
    /// In fees.
    purse: i32,
    clues_found: usize,
    day: f64,
    /// A trouble weighs more on someone who has many.
    trouble: f64,
    troubles_held: i32,
    /// Until the last caller.
    days: f64,
}

impl Rates {
    fn of(need: &Need, season: &Season, party: &Party) -> Self {
        let troubles_held = season.troubles(party) as i32;
        Self {
            purse: party.gp.unwrap_or(0) / need.fee.max(1),
            clues_found: season.clues_found,
            day: 0.4 + 0.8 * party.callers_waiting().count() as f64,
            trouble: (1.0 + 0.02 * f64::from(troubles_held)).min(1.2),
            troubles_held,
            days: (season.last_call().day() - party.clock.day()) as f64,
        }
    }

    /// A spare day could cancel a trouble too, so a bargain that does is worth less, and least for troubles that have yet to come.
    fn of_troubles(&self, troubles: i32) -> f64 {
        let cancelled = (-troubles).max(0);
        let to_come = (cancelled - self.troubles_held).max(0);
        let saved = 0.8 * f64::from(cancelled) - 0.3 * f64::from(to_come);
        self.trouble * (saved - f64::from(troubles.max(0)))
    }

    /// The first fees hire helpers, and the next a mob for the last night. The rest lie idle.
    fn of_fees(&self, fees: i32) -> f64 {
        let worth = |held| match held {
            ..1 => 1.5,
            1 => 1.0,
            2..5 => 0.75,
            5..8 => 0.3,
            _ => 0.1,
        };
        let least = self.purse.saturating_add(fees.min(0));
        let all = (0..fees.abs()).map(|own| worth(least.saturating_add(own)));
        all.sum::<f64>() * f64::from(fees.signum())
    }

    /// The first could be had by asking, and the next lead to the other ending if there is time to reach it.
    fn of_clues(&self, clues: i32) -> f64 {
        let lacking = CLUES_FOR_A_TRUCE.saturating_sub(self.clues_found + clues as usize);
        let is_in_reach = lacking as f64 * DAYS_A_CLUE <= self.days;
        let worth = |found| match found {
            CLUES_TO_KNOW..CLUES_FOR_A_TRUCE if is_in_reach => 2.3,
            _ => 0.8,
        };
        (self.clues_found..).take(clues as usize).map(worth).sum()
    }

    /// The terms that wait for a success, and those that are paid beforehand.
    fn terms(&self, own: &Approach) -> ([f64; 7], [f64; 2]) {
        let one_if = |words: &str| f64::from(!words.is_empty());

        let after = [
            self.of_fees(own.fees.max(0)),
            self.of_clues(own.clues),
            -(self.days - 6.0).max(0.0) / 10.0 * f64::from(own.later_dc),
            self.of_troubles(own.troubles),
            3.4 * one_if(&own.ally),
            -2.0 * one_if(&own.enemy),
            -0.5 * self.trouble * one_if(&own.thread),
        ];
        (
            after,
            [
                self.of_fees(own.fees.min(0)),
                -self.day * f64::from(own.takes_the_day),
            ],
        )
    }

    fn worths(&self, need: &Need, odds: &[f64]) -> Vec<f64> {
        let each = need.approaches.iter().zip(odds);
        each.map(|(own, odds)| self.worth(own, *odds)).collect()
    }

    fn worth(&self, own: &Approach, odds: f64) -> f64 {
        let (after, before) = self.terms(own);
        let (odds, base) = if own.betrays {
            (1.0, A_BETRAYAL)
        } else {
            // Poor odds can be bettered with study, helpers or blood, so they count for less than they seem to.
            (odds.sqrt(), A_SUCCESS)
        };
        let has_no_strings = after.iter().chain(&before).all(|term| *term == 0.0);
        odds * (base + after.iter().sum::<f64>() + NO_STRINGS * f64::from(has_no_strings))
            + before.iter().sum::<f64>()
    }
}

/// How much there is to weigh in a catch.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Appeal {
    Flat,
    /// It is a choice, but one that a recent caller has put already.
    Familiar,
    Fresh,
}

/// Scales the troubles or else the gold of each approach, so that none is plainly best.
pub(super) fn even_out(need: &mut Need, party: &Party, context: RulesContext) -> Appeal {
    let (Some(season), true) = (party.season(), need.is_undecided()) else {
        return Appeal::Fresh;
    };
    let Some(catch::Prospects { odds, .. }) = catch::rough_prospects(need, party, context) else {
        return Appeal::Flat;
    };
    let rates = Rates::of(need, season, party);
    // The second time round, each makes up what another could not.
    for _ in 0..2 {
        for (at, own_odds) in odds.iter().enumerate() {
            let mut others = rates.worths(need, &odds);
            others.remove(at);
            let mark = others.into_iter().fold(f64::MIN, f64::max);
            let gap = |own: &Approach| (rates.worth(own, *own_odds) - mark).abs();
            let all = rescaled(&need.approaches[at]).filter(|own| is_open(own, need, party));
            if gap(&need.approaches[at]) > WIDEST_GAP / 2.0
                && let Some(fairest) = all.min_by(|a, b| gap(a).total_cmp(&gap(b)))
            {
                need.approaches[at] = fairest;
            }
        }
    }
    let Some(pair) = choice_in(need, &odds, &rates, party) else {
        return Appeal::Flat;
    };
    let lately = offered_lately(party, context);
    match pair.iter().all(|own| is_fresh(own, &lately, season)) {
        true => Appeal::Fresh,
        false => Appeal::Familiar,
    }
}

/// Those who are waiting already may take a fee out of the purse before this one is answered.
fn is_open(own: &Approach, need: &Need, party: &Party) -> bool {
    let is_busy = party.callers_waiting().next().is_some();
    let dearer = Approach {
        fees: own.fees - i32::from(is_busy && own.fees < 0),
        ..own.clone()
    };
    need.bar_to(&dearer, party).is_none()
}

/// The best two approaches, if they are close, can both be taken, and risk something.
fn choice_in<'a>(
    need: &'a Need,
    odds: &[f64],
    rates: &Rates,
    party: &Party,
) -> Option<[&'a Approach; 2]> {
    let worths = rates.worths(need, odds);
    let mut open: Vec<usize> = (0..worths.len()).collect();
    open.retain(|at| is_open(&need.approaches[*at], need, party));
    open.sort_by(|a, b| worths[*b].total_cmp(&worths[*a]));
    let [best, next, ..] = open[..] else {
        return None;
    };
    let is_live = |at: usize| {
        let own = &need.approaches[at];
        (own.betrays || odds[at] >= LEAST_ODDS)
            && (!own.takes_the_day || party.has_time_for(need, 2, 0))
            && (own.clues == 0 || rates.of_clues(own.clues) >= LEAST_STAKE)
            && (own.later_dc == 0 || rates.days >= DAYS_FOR_LATER_CALLERS)
    };
    let has_a_stake = |at: usize| {
        let (after, before) = rates.terms(&need.approaches[at]);
        after
            .iter()
            .chain(&before)
            .any(|term| term.abs() >= LEAST_STAKE)
    };
    let is_a_choice = worths[best] - worths[next] <= WIDEST_GAP
        && worths[best] >= A_REFUSAL
        && is_live(best)
        && is_live(next)
        && (has_a_stake(best) || has_a_stake(next));
    is_a_choice.then(|| [best, next].map(|at| &need.approaches[at]))
}

/// What the last few callers offered, the latest first, whether or not it was taken.
fn offered_lately<'a>(party: &Party, context: RulesContext<'a>) -> Vec<&'a [Approach]> {
    let tables = [
        context.table(|own| &own.needs),
        context.table(|own| &own.second_needs),
        context.table(|own| &own.returning_needs),
    ];
    let entries: HashMap<String, &NeedEntry> = tables
        .into_iter()
        .flatten()
        .map(|own| (mark_of(&own.text), own))
        .collect();
    let told = party
        .story
        .told
        .iter()
        .rev()
        .filter_map(|mark| entries.get(mark));
    told.take(CALLERS_REMEMBERED)
        .map(|own| &own.approaches[..])
        .collect()
}

/// Whether it is not the same trade as a recent one. An ally is the easiest to tire of, since two come for nothing.
fn is_fresh(own: &Approach, lately: &[&[Approach]], season: &Season) -> bool {
    let (kinds, mut all) = (kinds_of_term(own), lately.iter().copied().flatten());
    if own.ally.is_empty() {
        kinds == [0; 6] || all.all(|other| kinds_of_term(other) != kinds)
    } else {
        season.sworn().is_empty() && all.all(|other| other.ally.is_empty())
    }
}

/// The same approach at each size of its troubles, or else of its gold. A term never changes sides, so its story stays true.
fn rescaled(own: &Approach) -> impl Iterator<Item = Approach> {
    // To cancel one trouble and leave a loose end would be a long way to say nothing.
    let least = 1 + i32::from(own.troubles < 0 && !own.thread.is_empty());
    let most = if own.troubles == 0 && own.fees < 0 {
        MOST_PAID
    } else {
        MOST_ASKED
    };
    (least..=most).map(|size| match own.troubles.signum() {
        0 => Approach {
            fees: size * own.fees.signum(),
            ..own.clone()
        },
        sign => Approach {
            troubles: size * sign,
            ..own.clone()
        },
    })
}

/// Which way each of its weightier terms goes.
fn kinds_of_term(own: &Approach) -> [i32; 6] {
    let side = own.ally.len() as i32 - own.enemy.len() as i32;
    [
        own.dc,
        own.later_dc,
        own.fees,
        own.clues,
        own.troubles,
        side,
    ]
    .map(i32::signum)
}
