//! "How do we get this to 80%?"

use super::gentlest_toll::gentlest_toll;
use super::search::{self, Levers, Setting};
use crate::rules::core::dice::TollDice;
use crate::rules::core::odds::Odds;
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::design::{Design, Timing};
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::TollPrices;
use crate::rules::party::circle::Circle;
use crate::rules::party::lineup::Lineup;
use crate::rules::pricing::Price;
use crate::rules::pricing::danger::{self, Risk};

pub const MAX_TOLL: i32 = 100;

/// The odds wanted, and what the circle can afford. `None` is no cap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    pub odds: f64,
    pub gp: Option<i32>,
    pub helpers: Option<i32>,
    pub toll: Option<i32>,
    pub timing: Timing,
}

words! {
    /// What an option is the best for.
    Merit { Cheapest = "cheapest", Gentlest = "gentlest", Soonest = "soonest" }
}

words! {
    /// A limit in a budget.
    Cap { Gold = "gold", Helpers = "helpers", Toll = "toll", Timing = "timing" }
}

/// The tuner's answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Advice {
    /// Every option that reaches the odds and that no other beats, those with a merit first.
    Options(Vec<(Setting, Vec<Merit>)>),
    /// The best there is within the caps, and the caps that are in the way.
    OutOfReach {
        best: Option<Setting>,
        caps: Vec<Cap>,
    },
    PrintedDc,
    NoLeader,
}

impl Setting {
    fn reaches(&self, budget: &Budget) -> bool {
        Odds {
            success: self.success,
            expected_checks: 0.0,
        }
        .reach(budget.odds)
    }

    fn costs(&self) -> [i32; 5] {
        [
            self.gp(),
            self.helpers,
            self.toll_points,
            self.hour_per_check.into(),
            self.timing as i32,
        ]
    }

    fn rank(&self, merit: Merit) -> [i32; 5] {
        let [gp, helpers, toll, slow, timing] = self.costs();
        match merit {
            Merit::Cheapest => [gp, toll, timing, helpers, slow],
            Merit::Gentlest => [toll, gp, timing, helpers, slow],
            Merit::Soonest => [timing, slow, toll, gp, helpers],
        }
    }

    /// Sets the levers on a design and its lineup, and leaves all else alone.
    pub fn apply(
        &self,
        design: &mut Design,
        lineup: &mut Lineup,
        circle: &Circle,
        prices: &TollPrices,
        rules: &HouseRules,
    ) {
        self.set_on(design);
        // Saved without them, it would have another DC than the one that was chosen.
        design.casting.min_helpers = self.helpers;
        lineup.crowd = Some(self.crowd(circle));
        design.toll = with_words_of(&design.toll, self.toll(circle, prices, rules));
    }

    /// The named helpers stay, and a crowd makes up the rest.
    pub fn crowd(&self, circle: &Circle) -> i32 {
        self.helpers - circle.helpers.len() as i32
    }

    pub fn toll(&self, circle: &Circle, prices: &TollPrices, rules: &HouseRules) -> Toll {
        gentlest_toll(
            self.toll_points,
            &Toll::default(),
            &Circle {
                crowd: self.crowd(circle),
                ..circle.clone()
            },
            prices,
            rules,
        )
    }

    /// "That toll could kill Bram.", if even the gentlest one endangers a named member.
    pub fn danger(
        &self,
        circle: &Circle,
        prices: &TollPrices,
        rules: &HouseRules,
    ) -> Option<String> {
        let toll = self.toll(circle, prices, rules);
        let risks = circle
            .sheets()
            .map(|member| (member, Risk::of_toll(member, &toll, &rules.harm)));
        let threats = danger::threats(risks, &rules.harm);
        let sentences: Vec<_> = threats
            .iter()
            .map(|(verb, names)| format!("That toll {verb} {names}."))
            .collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

/// A new toll keeps the old one's XP, and what it said in words.
fn with_words_of(old: &Toll, new: Toll) -> Toll {
    Toll {
        other: old.other.clone(),
        xp: old.xp,
        ..new
    }
}

/// For each setting of the other levers, the least toll that reaches the odds, or else the most that is allowed.
fn settings(
    ritual: &Ritual,
    circle: &Circle,
    budget: &Budget,
    context: RulesContext,
) -> Vec<Setting> {
    let prices = ritual.prices(context.rules).toll;
    // Any mix of so many points has the same price, and damage alone is the quickest to make up.
    let toll = |points: i32| {
        (
            points,
            with_words_of(
                &ritual.design.toll,
                Toll {
                    damage: TollDice::d6(points * prices.dice_per_point),
                    ..Toll::default()
                },
            ),
        )
    };
    let most_toll = budget.toll.unwrap_or(MAX_TOLL).min(MAX_TOLL);
    let tolls: Vec<_> = (prices.least_points..=most_toll).map(toll).collect();
    let levers = Levers::of(
        ritual,
        (0, 0),
        budget.gp.unwrap_or(i32::MAX),
        budget.timing,
        context,
    );
    let (named, mut ritual, mut all) = (circle.helpers.len() as i32, ritual.clone(), Vec::new());
    for helpers in search::helper_counts(
        &ritual,
        ritual.design.casting.min_helpers.max(named),
        budget.helpers.unwrap_or(i32::MAX),
        context,
    ) {
        ritual.design.casting.min_helpers = helpers;
        all.extend(search::settings(
            &ritual,
            &Circle {
                crowd: helpers - named,
                ..circle.clone()
            },
            &levers,
            &tolls,
            budget.odds,
            context,
        ));
    }
    all.retain(|own| own.reaches(budget) || own.toll_points == most_toll);
    all
}

pub fn tune(ritual: &Ritual, circle: &Circle, budget: &Budget, context: RulesContext) -> Advice {
    let price = Price::of(ritual, circle, context);
    let (Some(checks), true) = (price.checks(), ritual.can_be_tuned()) else {
        return Advice::PrintedDc;
    };
    if checks.tasks.iter().all(|task| task.bonus().is_none()) {
        return Advice::NoLeader;
    }
    let within = |budget: &Budget| settings(ritual, circle, budget, context);
    let all = within(budget);
    let reaching: Vec<Setting> = all
        .iter()
        .copied()
        .filter(|own| own.reaches(budget))
        .collect();
    if !reaching.is_empty() {
        return Advice::Options(with_merits(unbeaten(reaching)));
    }
    let best_of = |tunings: Vec<Setting>| {
        tunings
            .into_iter()
            .min_by_key(|tuning| (-(tuning.success * 1e9) as i64, tuning.dc, tuning.costs()))
    };
    let best = best_of(all);
    let lifted = [
        (
            Cap::Gold,
            Budget {
                gp: None,
                ..*budget
            },
        ),
        (
            Cap::Helpers,
            Budget {
                helpers: None,
                ..*budget
            },
        ),
        (
            Cap::Toll,
            Budget {
                toll: None,
                ..*budget
            },
        ),
        (
            Cap::Timing,
            Budget {
                timing: Timing::VeryRare,
                ..*budget
            },
        ),
    ]
    .map(|(cap, budget)| (cap, best_of(within(&budget))));
    let which = |is_it: &dyn Fn(Setting) -> bool| -> Vec<Cap> {
        lifted
            .iter()
            .filter(|own| own.1.is_some_and(is_it))
            .map(|own| own.0)
            .collect()
    };
    let decisive = which(&|own| own.reaches(budget));
    let caps = if decisive.is_empty() {
        which(&|own| best.is_none_or(|best| own.dc < best.dc))
    } else {
        decisive
    };
    Advice::OutOfReach { best, caps }
}

fn unbeaten(mut tunings: Vec<Setting>) -> Vec<Setting> {
    // In this order an option can only be beaten by an earlier one.
    tunings.sort_by_key(|tuning| (tuning.costs(), tuning.dc));
    let mut kept: Vec<Setting> = Vec::new();
    for tuning in tunings {
        let costs = tuning.costs();
        if !kept.iter().any(|rival| {
            rival
                .costs()
                .iter()
                .zip(costs)
                .all(|(theirs, ours)| *theirs <= ours)
        }) {
            kept.push(tuning);
        }
    }
    kept
}

fn with_merits(tunings: Vec<Setting>) -> Vec<(Setting, Vec<Merit>)> {
    let winners: Vec<_> = Merit::ALL
        .iter()
        .map(|&m| (m, tunings.iter().min_by_key(|t| t.rank(m)).copied()))
        .collect();
    let merits = |tuning: Setting| {
        winners
            .iter()
            .filter(|w| w.1 == Some(tuning))
            .map(|w| w.0)
            .collect::<Vec<_>>()
    };
    let mut options: Vec<_> = tunings
        .into_iter()
        .map(|tuning| (tuning, merits(tuning)))
        .collect();
    options.sort_by_key(|(tuning, merits)| {
        (
            merits.is_empty(),
            merits.first().copied(),
            tuning.rank(Merit::Cheapest),
        )
    });
    options
}
