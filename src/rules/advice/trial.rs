//! Tries a design with each number of helpers, price and toll that the party could bear.

use std::collections::BTreeMap;

use super::choice::Setting;
use super::gentlest_toll::gentlest_toll;
use super::way::{Unaffordable, Way, WayLabel};
use crate::rules::core::identity::Identified;
use crate::rules::design::Design;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::house::books::Prices;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::circle::{Circle, Lineup};
use crate::rules::pricing::Price;
use crate::rules::pricing::danger::Risk;

/// The most points of toll for hired people, or for anyone whose hit points aren't known.
pub const MOST_TOLL_UNSEEN: i32 = 3;
/// More helpers than this are not tried.
const MOST_HELPERS: usize = 9;

/// A design in one leader's hands, and what the party has to offer.
pub struct Trial<'a> {
    /// With only the prices that can be paid.
    pub ritual: Ritual,
    pub lineup: Lineup,
    /// The best first.
    pub helpers: Vec<&'a Character>,
    pub prices: Prices,
    pub has_time: bool,
    pub most_toll: i32,
    pub party: &'a Party,
    pub context: RulesContext<'a>,
}

impl Trial<'_> {
    fn crowd(&self) -> i32 {
        self.lineup.crowd.unwrap_or(0)
    }

    fn lineup_with(&self, helpers: usize) -> Lineup {
        Lineup {
            helpers: self.helpers[..helpers]
                .iter()
                .map(|helper| helper.id())
                .collect(),
            ..self.lineup.clone()
        }
    }

    fn circle_with(&self, helpers: usize) -> Circle<'_> {
        self.lineup_with(helpers)
            .gather_present(&self.ritual, self.party)
    }

    fn could_drop(&self, payer: &Character, toll: &Toll) -> bool {
        let numbers = &self.context.rules.harm;
        Risk::of_toll(payer, toll, numbers).at_worst > payer.health(numbers)
    }

    pub fn drop_what_cannot_be_paid(&mut self) -> Vec<Unaffordable> {
        let mut dropped = Vec::new();
        let alone = self.circle_with(0);
        let (is_printed, purse) = (self.ritual.is_printed(), alone.paying_purse());
        let could_drop_leader = alone
            .leader_sheet()
            .is_some_and(|leader| self.could_drop(leader, &self.ritual.design.toll));
        let lacks_focus = alone.lacks_focus();
        let design = &mut self.ritual.design;
        if let Some(purse) = purse
            && purse < design.casting.materials_gp
        {
            dropped.push(Unaffordable::Materials { purse });
            (design.casting.materials, design.casting.materials_gp) = (String::new(), 0);
        }
        if let Some(purse) = purse
            && lacks_focus
            && purse - design.casting.materials_gp < design.casting.focus_gp
        {
            dropped.push(Unaffordable::Focus { purse });
            (design.casting.focus, design.casting.focus_gp) = (String::new(), 0);
        }
        if could_drop_leader && !is_printed {
            dropped.push(Unaffordable::Toll);
            design.toll = Toll {
                xp: design.toll.xp,
                other: design.toll.other.clone(),
                ..Toll::default()
            };
        }

        let mut helpers = std::mem::take(&mut self.helpers);
        helpers.retain(|helper| {
            self.ritual.leader_pays_alone
                || !self.could_drop(helper, self.ritual.design.toll.of_helpers())
        });
        let crowd = self.crowd();
        let casting = &mut self.ritual.design.casting;
        let most = casting
            .max_helpers
            .map_or(usize::MAX, |most| (most - crowd).max(0) as usize);
        helpers.truncate(most.min(MOST_HELPERS.max(casting.min_helpers as usize)));
        let available = helpers.len() as i32 + crowd;
        if available < casting.min_helpers {
            dropped.push(Unaffordable::Helpers { available });
            casting.min_helpers = available;
        }
        self.helpers = helpers;
        dropped
    }

    /// The design's own toll, or the least that the rules allow, and then each greater one that can drop nobody.
    pub fn safe_tolls(&self, helpers: usize) -> Vec<Toll> {
        let (rules, own, circle) = (
            self.context.rules,
            &self.ritual.design.toll,
            self.circle_with(
                if self.ritual.leader_pays_alone || self.ritual.design.toll.helpers.is_some() {
                    0
                } else {
                    helpers
                },
            ),
        );
        if self.ritual.is_printed() || own.is_a_books() {
            return vec![own.clone()];
        }
        let least = own
            .points(&self.prices.toll)
            .max(self.prices.toll.least_points);
        let are_seen = circle
            .members()
            .all(|member| member.sheet().is_some_and(|sheet| sheet.hp.is_some()));
        let most = least
            + if are_seen {
                self.most_toll
            } else {
                self.most_toll.min(MOST_TOLL_UNSEEN)
            };
        let commoner = Character::commoner(&rules.harm);
        let mut tolls = Vec::new();
        for points in least..=most {
            let toll = gentlest_toll(points, own, &circle, &self.prices.toll, rules);
            let mut payers = circle
                .sheets()
                .chain((circle.crowd > 0).then_some(&commoner));
            if points > least && payers.any(|payer| self.could_drop(payer, &toll)) {
                break;
            }
            tolls.push(toll);
        }
        tolls
    }

    pub fn settings<'t>(&self, helpers: usize, tolls: &'t [Toll]) -> Vec<Setting<'t>> {
        let (circle, ritual) = (self.circle_with(helpers), self.requiring(helpers));
        let (own, price) = (&ritual.design, Price::of(&ritual, &circle, self.context));
        let (Some(checks), Some(_)) = (price.checks(), circle.leader) else {
            return Vec::new();
        };
        let has_levers = !self.ritual.is_printed();
        let mut prices = vec![own.casting.materials_gp];
        let mut paces = vec![own.casting.hour_per_check];
        if has_levers && let Some(purse) = circle.paying_purse() {
            let purse = purse - circle.wages();
            let purse = if circle.lacks_focus() {
                purse - own.casting.focus_gp
            } else {
                purse
            };
            prices.extend(
                self.prices
                    .materials
                    .iter()
                    .map(|tier| tier.gp)
                    .filter(|gp| *gp > own.casting.materials_gp && *gp <= purse),
            );
        }
        if has_levers
            && !own.casting.hour_per_check
            && self.has_time
            && own.casting.minutes.is_none()
            && self.ritual.system().allows("casting.hour_per_check")
        {
            paces.push(true);
        }

        // Each line of the ledger stands alone, so each change is priced once and their sums are tried.
        let mut changed = ritual.clone();
        let mut shift = |change: &dyn Fn(&mut Design)| {
            changed.design.clone_from(own);
            change(&mut changed.design);
            Price::of(&changed, &circle, self.context).ledger().total() - checks.dc()
        };
        let prices: Vec<(i32, i32)> = prices
            .into_iter()
            .map(|gp| (gp, shift(&|design| design.casting.materials_gp = gp)))
            .collect();
        let paces: Vec<(bool, i32)> = paces
            .into_iter()
            .map(|slow| (slow, shift(&|design| design.casting.hour_per_check = slow)))
            .collect();
        let (mut settings, mut odds) = (Vec::new(), BTreeMap::new());
        for toll in tolls {
            let (points, by_toll) = (
                toll.points(&self.prices.toll),
                shift(&|design| design.toll.clone_from(toll)),
            );
            for &(gp, by_gold) in &prices {
                for &(is_slow, by_pace) in &paces {
                    let dc = checks.dc() + by_toll + by_gold + by_pace;
                    let success = *odds
                        .entry(dc)
                        .or_insert_with(|| checks.odds_at(dc).map_or(0.0, |odds| odds.success));
                    settings.push(Setting {
                        helpers,
                        gp,
                        is_slow,
                        toll,
                        points,
                        dc,
                        success,
                    });
                }
            }
        }
        settings
    }

    /// The ritual, which requires so many helpers unless a book has fixed that.
    fn requiring(&self, helpers: usize) -> Ritual {
        let mut ritual = self.ritual.clone();
        if !ritual.is_printed() {
            ritual.design.casting.min_helpers = helpers as i32 + self.crowd();
        }
        ritual
    }

    pub fn way(&self, label: WayLabel, setting: Setting) -> Way {
        let mut ritual = self.requiring(setting.helpers);
        let casting = &mut ritual.design.casting;
        (casting.materials_gp, casting.hour_per_check) = (setting.gp, setting.is_slow);

        ritual.design.toll.clone_from(setting.toll);
        let circle = self.circle_with(setting.helpers);
        let seconds = Price::of(&ritual, &circle, self.context).seconds_at_best();
        Way {
            label,
            wages: circle.wages(),
            design: ritual.design,
            lineup: self.lineup_with(setting.helpers),
            dc: setting.dc,
            success: setting.success,
            seconds,
        }
    }
}
