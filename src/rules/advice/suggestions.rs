//! Up to four ways for a party to cast a ritual, which differ as stories do. No way removes a requirement.

use super::search::{self, Levers, Setting};
use super::trial::{Adviser, Trial};
use super::way::{Unaffordable, Way, WayLabel};
use crate::rules::advice::worth::Worth;
use crate::rules::core::rule_note::Warning;
use crate::rules::core::time::DAY;
use crate::rules::core::words::Word;
use crate::rules::design::Timing;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::lineup::Lineup;
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Price;
use crate::rules::systems::assessment::Assessment;
use crate::rules::systems::profile::{Learning, Part};

/// Odds above these are not worth paying more for.
pub const SURE_ENOUGH: f64 = 0.95;
/// A way must gain so much on a plainer one.
const WORTH_ASKING: f64 = 0.03;

/// Below these odds, nobody would keep a design broad for a reward.
const FAIR_CHANCE: f64 = 0.45;

/// The ways, and what the ritual itself calls for that the party lacks.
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
    suggest_for(
        Worth::of(ritual, party, context),
        ritual,
        lineup,
        party,
        context,
    )
}

pub fn suggest_for(
    worth: Worth,
    ritual: &Ritual,
    lineup: &Lineup,
    party: &Party,
    context: RulesContext,
) -> Suggestions {
    let adviser = Adviser {
        ritual,
        worth,
        party,
        context,
    };
    let alone = Lineup {
        helpers: Vec::new(),
        crowd: Some(0),
        ..lineup.clone()
    };
    let (circles, unaffordable) = adviser.circles(&alone);
    let is_known = alone
        .gather_present(ritual, party)
        .leader_sheet()
        .is_some_and(|leader| {
            leader.knows(ritual, context) && ritual.system().profile().learning != Learning::Never
        });
    let mut trials = Vec::new();
    let masters = circles
        .iter()
        .take(if adviser.worth.can_master {
            circles.len()
        } else {
            0
        })
        .map(|lineups| {
            let master = |lineup: &Lineup| Lineup {
                standing: Some(Standing::Mastered),
                ..lineup.clone()
            };
            lineups.iter().map(master).collect()
        });
    for lineups in &circles.iter().cloned().chain(masters).collect::<Vec<_>>() {
        if is_known || ritual.is_printed() {
            trials.extend(adviser.unchanged(lineups));
        }
        if !ritual.is_printed() {
            trials.extend(adviser.redesigns(lineups));
        }
    }
    Suggestions {
        ways: adviser.choose(&trials, is_known),
        unaffordable,
    }
}

impl Adviser<'_> {
    /// How long it is until a time of this rarity, if one comes before it is too late.
    fn wait_for(&self, timing: Timing, lineup: &Lineup) -> Option<i64> {
        let mut ritual = self.ritual.clone();
        if ritual.design.limitations.timing != timing {
            ritual.design.limitations.set_timing(timing);
        }
        let now = self.worth.begins;
        let window = self
            .context
            .rules
            .calendar
            .next_window(&ritual.design.limitations.when, now);
        let opens = window.and_then(|window| window.opens).unwrap_or(now);
        let wait = if opens > now {
            opens.since(self.party.clock)
        } else {
            0
        };
        if timing == self.ritual.design.limitations.timing {
            return Some(wait);
        }
        let then = Assessment::at(
            &ritual,
            &lineup.gather_present(&ritual, self.party),
            opens.plus(DAY / 2),
            self.context,
        );
        let is_in_time = opens.since(now) + DAY <= self.worth.seconds
            && then
                .rule_notes
                .warnings
                .iter()
                .all(|note| note.code != Warning::DeadTooLong);
        (window.is_some() && is_in_time).then_some(wait)
    }

    fn settings(&self, trial: &Trial, timings: &[Timing]) -> Vec<Setting> {
        let (design, circle) = (
            &trial.ritual.design,
            trial.lineup.gather_present(&trial.ritual, self.party),
        );
        let own = (design.casting.materials_gp, design.casting.focus_gp);
        let left = circle.paying_purse().map_or(0, |purse| {
            purse - own.0 - if circle.lacks_focus() { own.1 } else { 0 }
        });
        let wages = if circle.helper_count() > self.ritual.design.casting.min_helpers {
            circle.wages()
        } else {
            0
        };
        let spare = self.worth.gp.min(left).max(0) - wages;
        let mut levers = Levers::of(
            &trial.ritual,
            own,
            own.0
                + own.1
                + if trial.is_unchanged {
                    spare.min(0)
                } else {
                    spare
                },
            Timing::Any,
            self.context,
        );
        let slow_takes = i64::from(trial.ritual.successes_due() + 2)
            * i64::from(self.context.rules.casting.slow_check_seconds);
        levers.paces.retain(|slow| {
            *slow == design.casting.hour_per_check
                || (*slow && !trial.is_unchanged && slow_takes <= self.worth.seconds)
        });
        levers.timings = timings
            .iter()
            .copied()
            .take(if trial.is_unchanged { 1 } else { 3 })
            .collect();
        search::settings(
            &trial.ritual,
            &circle,
            &levers,
            &trial.tolls,
            SURE_ENOUGH,
            self.context,
        )
    }

    /// The best way to tell each story, where it is really likelier than the first.
    fn choose(&self, trials: &[Trial], is_known: bool) -> Vec<Way> {
        let Some(first) = trials.first() else {
            return Vec::new();
        };
        let (own, prices) = (
            &self.ritual.design,
            self.ritual.prices(self.context.rules).toll,
        );
        let rarer = Timing::ALL
            .iter()
            .copied()
            // Plain labor does not wait for the moon.
            .filter(|timing| {
                *timing == own.limitations.timing
                    || *timing > own.limitations.timing && own.system.has(Part::Spell)
            });
        let waits: Vec<(Timing, i64)> = rarer
            .filter_map(|timing| Some((timing, self.wait_for(timing, &first.lineup)?)))
            .collect();
        let timings: Vec<Timing> = waits.iter().map(|own| own.0).collect();
        let all: Vec<(&Trial, Setting)> = trials
            .iter()
            .flat_map(|trial| {
                self.settings(trial, &timings)
                    .into_iter()
                    .map(move |own| (trial, own))
            })
            .collect();
        let least_crowd = first.lineup.crowd.unwrap_or(0);
        let story = |(trial, setting): &(&Trial, Setting)| {
            let asks = [
                (WayLabel::Narrow, trial.is_narrowed),
                (
                    WayLabel::Study,
                    trial.lineup.standing != first.lineup.standing,
                ),
                (WayLabel::Village, trial.lineup.crowd > Some(least_crowd)),
                (WayLabel::Moon, setting.timing != own.limitations.timing),
                (
                    WayLabel::Blood,
                    setting.toll_points
                        > self
                            .own_points()
                            .max(prices.least_points)
                            .max(prices.exhausted),
                ),
                (
                    WayLabel::Gold,
                    setting.gp() > own.casting.materials_gp + own.casting.focus_gp,
                ),
            ];
            let asked: Vec<WayLabel> = asks
                .into_iter()
                .filter(|own| own.1)
                .map(|own| own.0)
                .collect();
            match asked[..] {
                [WayLabel::Narrow, WayLabel::Study] if self.worth.pays_if_broad => {
                    WayLabel::Everything
                }
                // Keeping to a story's own target costs nothing today, so whatever is paid comes on top of it.
                [WayLabel::Narrow, other] if self.worth.only_on.is_some() => other,
                [] if is_known && !trial.is_unchanged => WayLabel::Remade,
                [] => WayLabel::Today,
                [only] => only,
                _ => WayLabel::Everything,
            }
        };
        let rank = |(trial, own): &&(&Trial, Setting)| {
            // Where nothing has any chance, the lowest DC is at least the nearest to one.
            let short = if own.success > 0.0 {
                ((SURE_ENOUGH - own.success).max(0.0) * 1e9) as i64
            } else {
                (1 << 40) + i64::from(own.dc)
            };
            (
                short,
                own.gp(),
                own.timing,
                own.toll_points,
                trial.lineup.standing != first.lineup.standing,
                own.hour_per_check,
                own.helpers,
                trial.is_narrowed,
                -(own.success * 1e9) as i64,
                !trial.is_unchanged,
            )
        };
        let mut ways: Vec<Way> = Vec::new();
        for &label in WayLabel::ALL {
            let first = ways.first();
            let tells_it = |own: &&(&Trial, Setting)| match (label, first) {
                (WayLabel::Haste, Some(first)) => {
                    story(own) == first.label && !own.1.hour_per_check
                }
                _ => story(own) == label,
            };
            let Some((trial, setting)) = all.iter().filter(tells_it).min_by_key(rank) else {
                continue;
            };
            if self.is_worth_offering(label, setting.success, &ways) {
                let wait = waits
                    .iter()
                    .find(|own| own.0 == setting.timing)
                    .map_or(0, |own| own.1);
                ways.push(self.way(label, trial, setting, wait, is_known));
            }
        }
        // The narrow way is what the others are weighed against, and the broad one is kept beside it only if it has a fair chance.
        let mut kept = 1;
        if ways.len() > 4 && self.worth.only_on.is_some() && ways[1].label == WayLabel::Narrow {
            match self.worth.pays_if_broad && ways[0].success >= FAIR_CHANCE {
                true => kept = 2,
                false => drop(ways.remove(0)),
            }
        }
        while ways.len() > 4
            && let Some(worst) =
                (kept..ways.len()).min_by(|a, b| ways[*a].success.total_cmp(&ways[*b].success))
        {
            ways.remove(worst);
        }
        ways
    }

    /// A way that asks for more must be likelier than the plainer ones, and they must leave something to be wished.
    fn is_worth_offering(&self, label: WayLabel, success: f64, ways: &[Way]) -> bool {
        let plainer = ways.iter().filter(|way| {
            label == WayLabel::Everything
                || way.label <= WayLabel::Remade
                || way.label == WayLabel::Narrow && self.worth.only_on.is_some()
        });
        let Some(odds) = plainer.map(|way| way.success).reduce(f64::max) else {
            return label != WayLabel::Haste;
        };
        let good_enough = match label {
            WayLabel::Haste => {
                return ways.len() < 4
                    && ways[0].design.casting.hour_per_check
                    && success >= 0.5
                    && ways[0].lineup.commission.is_none();
            }
            // It is free, so leaving it out would make an easier job look harder.
            WayLabel::Narrow => SURE_ENOUGH,
            WayLabel::Everything if self.worth.is_grave => 0.75,
            WayLabel::Everything => 0.6,
            WayLabel::Moon if !self.worth.is_grave => 0.7,
            WayLabel::Blood if !self.worth.is_grave => 0.8,
            _ => 0.9,
        };
        odds < good_enough && success >= odds + WORTH_ASKING
    }

    fn way(
        &self,
        label: WayLabel,
        trial: &Trial,
        setting: &Setting,
        wait: i64,
        is_known: bool,
    ) -> Way {
        let mut ritual = trial.ritual.clone();
        setting.set_on(&mut ritual.design);
        ritual.design.toll = trial
            .tolls
            .iter()
            .find(|own| own.0 == setting.toll_points)
            .map(|own| own.1.clone())
            .unwrap_or_default();
        let circle = trial.lineup.gather_present(&ritual, self.party);
        let (seconds, wages) = (
            Price::of(&ritual, &circle, self.context).seconds_at_best(),
            circle.wages(),
        );
        Way {
            label,
            pays_as_broad: self.worth.pays_if_broad && ritual.design.is_broad(),
            design: ritual.design,
            lineup: trial.lineup.clone(),
            dc: setting.dc,
            success: setting.success,
            seconds,
            wait,
            wages,

            needs_mastering: is_known && !trial.is_unchanged,
        }
    }
}
