//! "How do we get this to 80%?"

use super::gentlest_toll::gentlest_toll;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::design::{Design, Timing};
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::{Tier, tier_dc};
use crate::rules::party::circle::{Circle, Lineup};
use crate::rules::pricing::Price;
use crate::rules::pricing::checks::Checks;
use crate::rules::pricing::danger::{self, Risk};
use crate::rules::systems::profile::Part;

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

/// One setting of the six levers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    pub materials_gp: i32,
    pub focus_gp: i32,
    pub helpers: i32,
    pub toll_points: i32,
    pub hour_per_check: bool,
    pub timing: Timing,
    pub dc: i32,
    pub success: f64,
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
    Options(Vec<(Tuning, Vec<Merit>)>),
    /// The best there is within the caps, and the caps that are in the way.
    OutOfReach {
        best: Option<Tuning>,
        caps: Vec<Cap>,
    },
    PrintedDc,
    NoLeader,
}

impl Tuning {
    pub fn gp(&self) -> i32 {
        self.materials_gp + self.focus_gp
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
        rules: &HouseRules,
    ) {
        design.casting.materials_gp = self.materials_gp;
        design.casting.focus_gp = self.focus_gp;
        design.casting.hour_per_check = self.hour_per_check;
        design.limitations.set_timing(self.timing);
        // Saved without them, it would have another DC than the one that was chosen.
        design.casting.min_helpers = self.helpers;
        lineup.crowd = Some(self.crowd(circle));
        design.toll = Toll {
            other: design.toll.other.clone(),
            xp: design.toll.xp,
            ..self.toll(circle, rules)
        };
    }

    /// The named helpers stay, and a crowd makes up the rest.
    pub fn crowd(&self, circle: &Circle) -> i32 {
        self.helpers - circle.helpers.len() as i32
    }

    pub fn toll(&self, circle: &Circle, rules: &HouseRules) -> Toll {
        gentlest_toll(
            self.toll_points,
            &Toll::default(),
            &Circle {
                crowd: self.crowd(circle),
                ..circle.clone()
            },
            &rules.toll,
            rules,
        )
    }

    /// "That toll could kill Bram.", if even the gentlest one endangers a named member.
    pub fn danger(&self, circle: &Circle, rules: &HouseRules) -> Option<String> {
        let toll = self.toll(circle, rules);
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

/// Every setting of the levers worth trying, at the least toll.
fn settings(
    ritual: &Ritual,
    circle: &Circle,
    checks: &Checks,
    budget: &Budget,
    rules: &HouseRules,
) -> Vec<Tuning> {
    use Topic::*;
    const LEVERS: [Topic; 11] = [
        Materials,
        Focus,
        Helpers,
        Hour,
        Timing,
        Damage,
        AbilityDamage,
        Weariness,
        NegativeLevels,
        Disease,
        Fate,
    ];
    let fixed: i32 = checks
        .ledger
        .0
        .iter()
        .filter(|line| !LEVERS.contains(&line.topic))
        .map(|line| line.amount)
        .sum();
    let (manner, prices) = (&ritual.design.casting, &rules.casting);
    let fewest = manner.min_helpers.max(circle.helpers.len() as i32);
    let mut helpers: Vec<i32> = std::iter::once(fewest)
        .chain(prices.helper_thresholds().filter(|n| *n > fewest))
        .collect();
    helpers.retain(|n| {
        [manner.max_helpers, budget.helpers]
            .iter()
            .flatten()
            .all(|most| n <= most)
    });
    let gold = |tiers: &[Tier]| {
        std::iter::once(0)
            .chain(tiers.iter().map(|tier| tier.gp))
            .collect::<Vec<_>>()
    };
    let timings =
        self::Timing::ALL
            .iter()
            .zip([0, rules.limitations.rare, rules.limitations.very_rare]);
    let toll_points = rules.toll.least_points.max(1);
    let mut settings = Vec::new();
    for materials_gp in gold(&prices.materials) {
        for focus_gp in gold(&prices.focus)
            .into_iter()
            .filter(|gp| budget.gp.is_none_or(|most| materials_gp + gp <= most))
        {
            for (&timing, timing_dc) in timings.clone().filter(|timing| *timing.0 <= budget.timing)
            {
                for hour_per_check in [false, true]
                    .into_iter()
                    .filter(|slow| !slow || ritual.system().has(Part::Skills))
                {
                    let dc = fixed
                        + tier_dc(&prices.materials, materials_gp)
                        + tier_dc(&prices.focus, focus_gp)
                        + timing_dc
                        + i32::from(hour_per_check) * prices.hour_per_check
                        + toll_points * rules.toll.dc_per_point;
                    settings.extend(helpers.iter().map(|&helpers| {
                        let dc = dc + prices.helpers_dc(helpers);
                        Tuning {
                            materials_gp,
                            focus_gp,
                            helpers,
                            toll_points,
                            hour_per_check,
                            timing,
                            dc,
                            success: 0.0,
                        }
                    }));
                }
            }
        }
    }
    settings.retain(|setting| setting.toll_points <= budget.toll.unwrap_or(MAX_TOLL));
    settings
}

/// Adds toll until the DC is down to `highest_dc`, or the toll is at its cap.
fn with_toll(mut setting: Tuning, highest_dc: i32, budget: &Budget, rules: &HouseRules) -> Tuning {
    let per_point = -rules.toll.dc_per_point;
    if per_point > 0 && setting.dc > highest_dc {
        let wanted = (setting.dc - highest_dc + per_point - 1) / per_point;
        let more = wanted.min(budget.toll.unwrap_or(MAX_TOLL).min(MAX_TOLL) - setting.toll_points);
        setting.toll_points += more;
        setting.dc -= more * per_point;
    }
    setting
}

pub fn tune(ritual: &Ritual, circle: &Circle, budget: &Budget, context: RulesContext) -> Advice {
    let price = Price::of(ritual, circle, context);
    let (Some(checks), true) = (price.checks(), ritual.can_be_tuned()) else {
        return Advice::PrintedDc;
    };
    let Some(sure_dc) = checks
        .tasks
        .iter()
        .filter_map(|task| task.bonus())
        .min()
        .map(|bonus| bonus + 1)
    else {
        return Advice::NoLeader;
    };
    // Odds only fall as the DC rises, and only between these two.
    let odds: Vec<_> = (sure_dc..=sure_dc + 20)
        .filter_map(|dc| checks.odds_at(dc))
        .collect();
    let reached = odds
        .iter()
        .take_while(|odds| odds.reach(budget.odds))
        .count();
    let highest_dc = if reached == odds.len() {
        i32::MAX
    } else {
        sure_dc + reached as i32 - 1
    };
    let within = |budget: &Budget| -> Vec<Tuning> {
        let settings = settings(ritual, circle, checks, budget, context.rules).into_iter();
        let scored = |t: Tuning| Tuning {
            success: odds[(t.dc - sure_dc).clamp(0, 20) as usize].success,
            ..t
        };
        settings
            .map(|setting| scored(with_toll(setting, highest_dc, budget, context.rules)))
            .collect()
    };
    let all = within(budget);
    let reaching: Vec<Tuning> = all
        .iter()
        .copied()
        .filter(|tuning| tuning.dc <= highest_dc)
        .collect();
    if !reaching.is_empty() {
        return Advice::Options(with_merits(unbeaten(reaching)));
    }
    let best_of = |tunings: Vec<Tuning>| {
        tunings
            .into_iter()
            .min_by_key(|tuning| (tuning.dc, tuning.costs()))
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
    .map(|(cap, budget)| {
        (
            cap,
            best_of(within(&budget)).map_or(i32::MAX, |tuning| tuning.dc),
        )
    });
    let below = |dc: i32| {
        lifted
            .iter()
            .filter(|lifted| lifted.1 < dc)
            .map(|lifted| lifted.0)
            .collect::<Vec<_>>()
    };
    let decisive = below(highest_dc.saturating_add(1));
    Advice::OutOfReach {
        best,
        caps: if decisive.is_empty() {
            below(best.map_or(i32::MAX, |best| best.dc))
        } else {
            decisive
        },
    }
}

fn unbeaten(mut tunings: Vec<Tuning>) -> Vec<Tuning> {
    // In this order an option can only be beaten by an earlier one.
    tunings.sort_by_key(|tuning| (tuning.costs(), tuning.dc));
    let mut kept: Vec<Tuning> = Vec::new();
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

fn with_merits(tunings: Vec<Tuning>) -> Vec<(Tuning, Vec<Merit>)> {
    let winners: Vec<_> = Merit::ALL
        .iter()
        .map(|&m| (m, tunings.iter().min_by_key(|t| t.rank(m)).copied()))
        .collect();
    let merits = |tuning: Tuning| {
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
