//! Up to four ways for a party to cast a ritual, which differ as stories do. No way removes a requirement.

use super::gentlest_toll::gentlest_toll;
use super::search::{self, Levers, Setting};
use super::way::{Unaffordable, Way, WayLabel};
use super::{leaders, suits};
use crate::rules::core::identity::Identified;
use crate::rules::core::rule_note::Warning;
use crate::rules::core::time::DAY;
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::design::{SkillNeed, Timing};
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::circle::{Circle, Lineup};
use crate::rules::pricing::Price;
use crate::rules::pricing::danger::Risk;
use crate::rules::spell::ladder::Range;
use crate::rules::systems::assessment::Assessment;
use crate::rules::systems::profile::{Learning, Part};

/// Odds above these are not worth paying more for.
const SURE_ENOUGH: f64 = 0.95;
/// The most points of toll that a way adds, and the most for anyone whose hit points aren't known.
const MOST_TOLL: i32 = 12;
const MOST_TOLL_UNSEEN: i32 = 3;
/// The most people that can be fetched for a day.
const VILLAGE: i32 = 12;

/// The ways, and what the ritual itself calls for that the party lacks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suggestions {
    pub ways: Vec<Way>,
    pub unaffordable: Vec<Unaffordable>,
}

/// What a job is worth: how long it can wait, and the gold and the points of toll that a way may add.
#[derive(Clone)]
pub struct Worth {
    /// What its target could be limited to, and still do the job.
    pub only_on: Option<String>,
    pub seconds: i64,
    pub gp: i32,
    pub toll: i32,
    pub crowd: i32,
}

impl Worth {
    /// Nobody wants a small ritual at a great price, or a cure that hurts more than it heals.
    pub fn of(ritual: &Ritual, party: &Party) -> Self {
        let heals = ritual
            .success()
            .is_some_and(|does| does.heal.is_some() && !does.revives);
        Self {
            seconds: if heals || ritual.system().profile().timed_in_rounds {
                DAY
            } else {
                30 * DAY
            },
            gp: (250 * ritual.level * ritual.level).min(party.gp.unwrap_or(0) / 2),
            toll: if heals {
                0
            } else {
                MOST_TOLL.min(2 + ritual.level * 3 / 2)
            },
            crowd: VILLAGE,
            only_on: None,
        }
    }
}

/// A design, a circle for it, and the tolls that they can bear.
struct Trial {
    ritual: Ritual,
    lineup: Lineup,
    tolls: Vec<(i32, Toll)>,
    /// It is the design as it stands, and only the circle is chosen.
    is_unchanged: bool,
    is_narrowed: bool,
}

/// What every trial shares.
struct Adviser<'a> {
    ritual: &'a Ritual,
    worth: Worth,
    party: &'a Party,
    context: RulesContext<'a>,
}

/// `lineup` gives the leader, their standing and the targets.
pub fn suggest(
    ritual: &Ritual,
    lineup: &Lineup,
    party: &Party,
    context: RulesContext,
) -> Suggestions {
    suggest_for(Worth::of(ritual, party), ritual, lineup, party, context)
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
    let (lineups, unaffordable) = adviser.circles(&alone);
    let is_known = alone
        .gather_present(ritual, party)
        .leader_sheet()
        .is_some_and(|leader| {
            leader.knows(ritual, context) && ritual.system().profile().learning != Learning::Never
        });
    let mut trials = Vec::new();
    for lineup in lineups {
        if is_known || ritual.is_printed() {
            let tolls = vec![(adviser.own_points(), ritual.design.toll.clone())];
            trials.push(Trial {
                ritual: ritual.clone(),
                lineup: lineup.clone(),
                tolls,
                is_unchanged: true,
                is_narrowed: false,
            });
        }
        trials.extend(adviser.redesigns(lineup));
    }
    Suggestions {
        ways: adviser.choose(&trials, is_known),
        unaffordable,
    }
}

impl<'a> Adviser<'a> {
    fn own_points(&self) -> i32 {
        self.ritual
            .design
            .toll
            .points(&self.ritual.prices(self.context.rules).toll)
    }

    fn could_drop(&self, payer: &Character, toll: &Toll) -> bool {
        let numbers = &self.context.rules.harm;
        Risk::of_toll(payer, toll, numbers).at_worst > payer.health(numbers)
    }

    /// Each number of the party's helpers, the ablest first, and then each crowd that makes a difference.
    fn circles(&self, alone: &Lineup) -> (Vec<Lineup>, Vec<Unaffordable>) {
        let (ritual, casting) = (self.ritual, &self.ritual.design.casting);
        let circle = alone.gather_present(ritual, self.party);
        let mut skilled = ritual.clone();
        skilled.design.casting.skills.extend(
            self.other_skills()
                .iter()
                .map(|skill| SkillNeed::new(skill, 1)),
        );
        let mut helpers =
            leaders::possible_helpers(circle.leader_sheet(), &skilled, self.party, self.context);
        helpers.retain(|helper| {
            !self.could_drop(helper, circle.toll_of(helper, ritual)) || ritual.leader_pays_alone
        });
        helpers.truncate(casting.max_helpers.unwrap_or(9).min(9) as usize);
        let available = helpers.len() as i32;
        let lineup = |count: i32| Lineup {
            helpers: helpers
                .iter()
                .take(count as usize)
                .map(|own| own.id())
                .collect(),
            crowd: Some((count - available).max(0)),
            ..alone.clone()
        };
        let fewest = available.max(casting.min_helpers);
        let counts = (casting.min_helpers..available).chain(search::helper_counts(
            ritual,
            fewest,
            fewest.max(available + self.worth.crowd),
            self.context,
        ));
        let purse = circle.paying_purse().unwrap_or(i32::MAX);
        let lacks = [
            (purse < casting.materials_gp).then_some(Unaffordable::Materials { purse }),
            (circle.lacks_focus() && purse - casting.materials_gp < casting.focus_gp)
                .then_some(Unaffordable::Focus { purse }),
            (available < casting.min_helpers).then_some(Unaffordable::Helpers { available }),
            circle
                .leader_sheet()
                .is_some_and(|leader| self.could_drop(leader, &ritual.design.toll))
                .then_some(Unaffordable::Toll),
        ];
        (
            counts.map(lineup).collect(),
            lacks.into_iter().flatten().collect(),
        )
    }

    /// The suitable skills that someone in the party has, if the design's own can be changed.
    fn other_skills(&self) -> Vec<String> {
        let is_free = !self.ritual.is_printed()
            && (self.ritual.system().has(Part::Skills)
                || self.ritual.system().has(Part::PrintedSkills));
        let mut skills = if is_free {
            suits::suitable_skills(self.ritual, self.context)
        } else {
            Vec::new()
        };
        skills.retain(|skill| {
            self.party
                .characters
                .iter()
                .any(|sheet| !sheet.npc && sheet.listed_skill(skill).is_some())
        });
        skills
    }

    /// The design in this circle's hands, with each of the few sets of skills that they are best at.
    fn redesigns(&self, lineup: Lineup) -> Vec<Trial> {
        if self.ritual.is_printed() {
            return Vec::new();
        }
        let (circle, numbers) = (
            lineup.gather_present(self.ritual, self.party),
            &self.context.rules.harm,
        );
        let mut own = self.ritual.clone();
        // Saved without them, it would have another DC than the one that was chosen. Allies may yet be wanted elsewhere.
        let allies = circle
            .commission
            .as_ref()
            .map_or(0, |job| job.allies.len() as i32);
        own.design.casting.min_helpers =
            (circle.helper_count() - allies).max(self.ritual.design.casting.min_helpers);
        let best = |skill: &String| {
            circle
                .sheets()
                .filter(|sheet| sheet.listed_skill(skill).is_some())
                .map(|sheet| sheet.bonus(skill, numbers).value)
                .max()
        };
        let mut skills = self.other_skills();
        skills.retain(|skill| best(skill).is_some());
        skills.sort_by_cached_key(|skill| std::cmp::Reverse(best(skill)));
        let (due, mut designs) = (own.successes_due(), vec![own.clone()]);
        for (at, first) in skills.iter().enumerate().take(3) {
            for second in skills
                .iter()
                .skip(at)
                .take(4)
                .filter(|second| due > 1 || *second == first)
            {
                own.design.casting.skills = if first == second {
                    vec![SkillNeed::new(first, due)]
                } else {
                    vec![SkillNeed::new(first, due - 1), SkillNeed::new(second, 1)]
                };
                designs.push(own.clone());
            }
        }
        designs.retain(|own| {
            own.skills().len() > 1
                || due == 1
                || !own.system().profile().wants_two_skills
                || own.design.casting.skills == self.ritual.design.casting.skills
        });
        designs.sort_by_cached_key(|ritual| {
            let price = Price::of(ritual, &circle, self.context);
            price.checks().map(|checks| {
                checks
                    .tasks
                    .iter()
                    .map(|task| task.successes * (checks.dc() - task.bonus().unwrap_or(0)))
                    .sum::<i32>()
            })
        });
        let tolls = self.safe_tolls(&circle);
        let narrowed = designs
            .first()
            .and_then(|best| self.narrowed(best, &circle))
            .map(|ritual| (ritual, true));
        let trial = |(ritual, is_narrowed)| Trial {
            ritual,
            lineup: lineup.clone(),
            tolls: tolls.clone(),
            is_unchanged: false,
            is_narrowed,
        };
        designs
            .into_iter()
            .take(2)
            .map(|ritual| (ritual, false))
            .chain(narrowed)
            .map(trial)
            .collect()
    }

    /// A new design, cut down to the job: for the story's kind of target, or by touch for a friend who is at hand.
    fn narrowed(&self, ritual: &Ritual, circle: &Circle) -> Option<Ritual> {
        if !ritual.system().has(Part::Limitations)
            || self.context.rituals.named(ritual.name()).is_some()
        {
            return None;
        }
        let (mut own, spell) = (ritual.clone(), &ritual.spell);
        let is_for_friends = circle.commission.is_none()
            && !circle.targets.is_empty()
            && !spell.is_hostile()
            && !spell.has_area();
        if is_for_friends
            && own.design.effects.range.is_none()
            && spell.range_rung() > Some(Range::Touch)
        {
            own.design.effects.range = Some(Range::Touch);
        }
        if let Some(kind) = &self.worth.only_on
            && own.design.limitations.limited_target.is_empty()
        {
            own.design.limitations.limited_target.clone_from(kind);
        }
        (own != *ritual).then_some(own)
    }

    /// The design's own toll, or the least that the rules allow, and then each greater one that can drop nobody.
    fn safe_tolls(&self, circle: &Circle) -> Vec<(i32, Toll)> {
        let (rules, own, prices) = (
            self.context.rules,
            &self.ritual.design.toll,
            self.ritual.prices(self.context.rules).toll,
        );
        if own.is_a_books() {
            return vec![(self.own_points(), own.clone())];
        }
        let payers = if self.ritual.leader_pays_alone || own.helpers.is_some() {
            &Circle {
                helpers: Vec::new(),
                crowd: 0,
                ..circle.clone()
            }
        } else {
            circle
        };
        let least = self.own_points().max(prices.least_points);
        let are_seen = payers
            .members()
            .all(|member| member.sheet().is_some_and(|sheet| sheet.hp.is_some()))
            && payers.crowd == 0;
        let most = (least
            + self.worth.toll.min(if are_seen {
                MOST_TOLL
            } else {
                MOST_TOLL_UNSEEN
            }))
        .max(prices.exhausted);
        let commoner = Character::commoner(&rules.harm);
        let is_safe = |toll: &Toll| {
            !payers
                .sheets()
                .chain((payers.crowd > 0).then_some(&commoner))
                .any(|payer| self.could_drop(payer, toll))
        };
        (least..=most)
            .map(|points| (points, gentlest_toll(points, own, payers, &prices, rules)))
            .take_while(|(points, toll)| *points == least || is_safe(toll))
            .collect()
    }

    /// How long it is until a time of this rarity, if one comes before it is too late.
    fn wait_for(&self, timing: Timing, lineup: &Lineup) -> Option<i64> {
        let mut ritual = self.ritual.clone();
        if ritual.design.limitations.timing != timing {
            ritual.design.limitations.set_timing(timing);
        }
        let now = self.party.clock;
        let window = self
            .context
            .rules
            .calendar
            .next_window(&ritual.design.limitations.when, now);
        let opens = window.and_then(|window| window.opens).unwrap_or(now);
        if timing == self.ritual.design.limitations.timing {
            return Some(opens.since(now));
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
        (window.is_some() && is_in_time).then(|| opens.since(now))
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
            .filter(|timing| *timing >= own.limitations.timing);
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
                own.hour_per_check,
                own.helpers,
                trial.is_narrowed,
                -(own.success * 1e9) as i64,
                !trial.is_unchanged,
            )
        };
        let mut ways: Vec<Way> = Vec::new();
        for &label in WayLabel::ALL {
            let Some((trial, setting)) = all
                .iter()
                .filter(|own| story(own) == label)
                .min_by_key(rank)
            else {
                continue;
            };
            let plainest = ways
                .iter()
                .filter(|way| label == WayLabel::Everything || way.label <= WayLabel::Remade);
            let to_beat = plainest.map(|way| way.success).reduce(f64::max);
            let is_worth_it = to_beat.is_none_or(|odds| {
                setting.success >= odds + 0.03
                    && odds < 0.9
                    && (label != WayLabel::Everything || odds < 0.6 || self.worth.toll > MOST_TOLL)
            });
            if is_worth_it {
                let wait = waits
                    .iter()
                    .find(|own| own.0 == setting.timing)
                    .map_or(0, |own| own.1);
                ways.push(self.way(label, trial, setting, wait, is_known));
            }
        }
        while ways.len() > 4
            && let Some(worst) =
                (1..ways.len()).min_by(|a, b| ways[*a].success.total_cmp(&ways[*b].success))
        {
            ways.remove(worst);
        }
        ways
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
