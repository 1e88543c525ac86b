//! The one search behind all advice. Every lever is priced by the ritual's own ledger, so it serves any system with a DC.

use std::collections::BTreeMap;

use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::design::{Design, Timing};
use crate::rules::house::numbers::Tier;
use crate::rules::party::circle::Circle;
use crate::rules::pricing::Price;

/// One setting of the levers that cost something, and what it comes to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Setting {
    pub materials_gp: i32,
    pub focus_gp: i32,
    pub helpers: i32,
    pub toll_points: i32,
    pub hour_per_check: bool,
    pub timing: Timing,
    pub dc: i32,
    pub success: f64,
}

impl Setting {
    pub fn gp(&self) -> i32 {
        self.materials_gp + self.focus_gp
    }

    /// Sets all but the toll and the helpers, which need a circle.
    pub fn set_on(&self, design: &mut Design) {
        (design.casting.materials_gp, design.casting.focus_gp) = (self.materials_gp, self.focus_gp);
        design.casting.hour_per_check = self.hour_per_check;
        if design.limitations.timing != self.timing {
            design.limitations.set_timing(self.timing);
        }
    }
}

/// What each lever may be set to.
pub struct Levers {
    /// Materials and a focus.
    pub gold: Vec<(i32, i32)>,
    pub paces: Vec<bool>,
    pub timings: Vec<Timing>,
}

impl Levers {
    /// Every price at which the DC changes, from `least` and up to `most_gp` in all.
    pub fn of(
        ritual: &Ritual,
        least: (i32, i32),
        most_gp: i32,
        rarest: Timing,
        context: RulesContext,
    ) -> Self {
        let prices = ritual.prices(context.rules);
        let from = |least: i32, tiers: &[Tier]| -> Vec<i32> {
            std::iter::once(least)
                .chain(tiers.iter().map(|tier| tier.gp).filter(|gp| *gp > least))
                .collect()
        };
        let foci = from(least.1, &prices.focus);
        let gold = from(least.0, &prices.materials)
            .into_iter()
            .flat_map(|materials| foci.iter().map(move |focus| (materials, *focus)));
        let casting = &ritual.design.casting;
        let can_slow =
            casting.minutes.is_none() && ritual.system().allows("casting.hour_per_check");
        Self {
            gold: gold.filter(|own| own.0 + own.1 <= most_gp).collect(),
            paces: [false, true]
                .into_iter()
                .filter(|slow| can_slow || *slow == casting.hour_per_check)
                .collect(),
            timings: Timing::ALL
                .iter()
                .copied()
                .filter(|timing| *timing <= rarest)
                .collect(),
        }
    }
}

/// Every setting of the levers for one circle, at each of the tolls, from the gentlest up to the first that gives `enough`.
pub fn settings(
    ritual: &Ritual,
    circle: &Circle,
    levers: &Levers,
    tolls: &[(i32, Toll)],
    enough: f64,
    context: RulesContext,
) -> Vec<Setting> {
    let price = Price::of(ritual, circle, context);
    let (Some(checks), Some(_)) = (price.checks(), circle.leader) else {
        return Vec::new();
    };
    // Each line of the ledger stands alone, so each change is priced once and their sums are tried.
    let mut changed = ritual.clone();
    let mut shift = |change: &dyn Fn(&mut Design)| {
        changed.design.clone_from(&ritual.design);
        change(&mut changed.design);
        Price::of(&changed, circle, context).ledger().total() - checks.dc()
    };
    let gold: Vec<_> = levers
        .gold
        .iter()
        .map(|&gp| {
            (
                gp,
                shift(&|own| (own.casting.materials_gp, own.casting.focus_gp) = gp),
            )
        })
        .collect();
    let paces: Vec<_> = levers
        .paces
        .iter()
        .map(|&slow| (slow, shift(&|own| own.casting.hour_per_check = slow)))
        .collect();
    let timings: Vec<_> = levers
        .timings
        .iter()
        .map(|&timing| (timing, shift(&|own| own.limitations.timing = timing)))
        .collect();
    let least_dc = checks.least_dc(circle).unwrap_or(i32::MIN);
    let (mut settings, mut odds, mut by_toll) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    for &((materials_gp, focus_gp), by_gold) in &gold {
        for &(hour_per_check, by_pace) in &paces {
            for &(timing, by_timing) in &timings {
                for (toll_points, toll) in tolls {
                    let by_toll = *by_toll
                        .entry(toll_points)
                        .or_insert_with(|| shift(&|own| own.toll.clone_from(toll)));
                    let dc = checks.dc() + by_gold + by_pace + by_timing + by_toll;
                    let dc = dc.max(least_dc);
                    let odds = *odds.entry(dc).or_insert_with(|| checks.odds_at(dc));
                    let success = odds.map_or(0.0, |odds| odds.success);
                    settings.push(Setting {
                        materials_gp,
                        focus_gp,
                        helpers: circle.helper_count(),
                        toll_points: *toll_points,
                        hour_per_check,
                        timing,
                        dc,
                        success,
                    });
                    if odds.is_some_and(|odds| odds.reach(enough)) {
                        break;
                    }
                }
            }
        }
    }
    settings
}

/// From `fewest` on, the numbers of helpers at which any system's price changes.
pub fn helper_counts(ritual: &Ritual, fewest: i32, most: i32, context: RulesContext) -> Vec<i32> {
    let most = most.min(ritual.design.casting.max_helpers.unwrap_or(most));
    let steps = ritual
        .system()
        .rules()
        .helper_steps(context.rules)
        .into_iter()
        .filter(|count| *count > fewest);
    std::iter::once(fewest)
        .chain(steps)
        .filter(|count| *count <= most)
        .collect()
}
