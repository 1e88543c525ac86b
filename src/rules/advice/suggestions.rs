//! A few really different ways for a party to cast a ritual today, with nothing asked first.
//!
//! A way keeps the design's effects and limitations, and adds only helpers from the party, materials
//! that the purse can buy, slower checks, and toll that can't drop anyone.

use super::gentlest_toll::gentlest_toll;
use super::leaders;
use crate::rules::core::identity::Identified;
use crate::rules::design::Design;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::house::books::Prices;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::circle::Lineup;
use crate::rules::pricing::Price;
use crate::rules::pricing::danger::Risk;
use std::collections::BTreeMap;

/// Odds above these are not worth paying more for.
const SURE_ENOUGH: f64 = 0.95;
/// The odds that a gentler or quicker way aims for, if the surest is that good.
const FAIR: f64 = 0.6;
/// The most points of toll that a way adds, and the most where someone's hit points aren't known.
const MOST_TOLL: i32 = 12;
const MOST_TOLL_UNSEEN: i32 = 3;
/// More helpers than this are not tried.
const MOST_HELPERS: usize = 9;

words! {
    /// What a way is the best for.
    WayLabel { Surest = "surest", Gentlest = "gentlest", Quickest = "quickest", Cheapest = "cheapest", Alone = "alone" }
}

/// One way to cast it.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub label: WayLabel,
    /// It requires the helpers that it depends on, so that it has this DC when it is saved.
    pub design: Design,
    pub lineup: Lineup,
    pub dc: i32,
    pub success: f64,
    pub seconds: i64,
}

/// A price that the design sets and the party can't pay today, which the ways therefore go without.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unaffordable {
    Materials { purse: i32 },
    Focus { purse: i32 },
    Helpers { available: i32 },
    Toll,
}

/// Up to three ways, and never none while there is a leader.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suggestions {
    pub ways: Vec<Way>,
    pub unaffordable: Vec<Unaffordable>,
}

/// One setting of what a way may change.
#[derive(Clone, Copy)]
struct Setting<'a> {
    helpers: usize,
    gp: i32,
    is_slow: bool,
    toll: &'a Toll,
    points: i32,
    dc: i32,
    success: f64,
}

/// A design in one leader's hands, and what the party has to offer.
struct Trial<'a> {
    /// With only the prices that can be paid.
    ritual: Ritual,
    lineup: Lineup,
    /// The best first.
    helpers: Vec<&'a Character>,
    prices: Prices,
    has_time: bool,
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
    suggest_within(i64::MAX, ritual, lineup, party, context)
}

/// The same, with slow checks only if they fit in so many seconds with a miss or two.
pub fn suggest_within(
    seconds: i64,
    ritual: &Ritual,
    lineup: &Lineup,
    party: &Party,
    context: RulesContext,
) -> Suggestions {
    let has_time = i64::from(ritual.successes_due() + 2)
        * i64::from(context.rules.casting.slow_check_seconds)
        <= seconds;
    let lineup = Lineup {
        helpers: Vec::new(),
        crowd: Some(0),
        ..lineup.clone()
    };
    let leader = lineup.gather_present(ritual, party).leader_sheet();
    let helpers = leaders::possible_helpers(leader, ritual, party, context);
    let mut trial = Trial {
        ritual: ritual.clone(),
        lineup,
        helpers,
        prices: ritual.prices(context.rules),
        has_time,
        party,
        context,
    };
    let unaffordable = trial.drop_what_cannot_be_paid();

    let sizes = trial.ritual.design.casting.min_helpers as usize..=trial.helpers.len();
    let tolls: Vec<(usize, Vec<Toll>)> = sizes
        .map(|helpers| (helpers, trial.safe_tolls(helpers)))
        .collect();
    let settings: Vec<Setting> = tolls
        .iter()
        .flat_map(|(helpers, tolls)| trial.settings(*helpers, tolls))
        .collect();
    let ways = choose(&settings)
        .into_iter()
        .map(|(label, setting)| trial.way(label, setting))
        .collect();
    Suggestions { ways, unaffordable }
}

impl Trial<'_> {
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

    fn drop_what_cannot_be_paid(&mut self) -> Vec<Unaffordable> {
        let mut dropped = Vec::new();
        let (is_printed, purse) = (self.ritual.is_printed(), self.circle_with(0).paying_purse());
        let could_drop_leader = self
            .circle_with(0)
            .leader_sheet()
            .is_some_and(|leader| self.could_drop(leader, &self.ritual.design.toll));
        let lacks_focus = self.circle_with(0).lacks_focus();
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
        let casting = &mut self.ritual.design.casting;
        let most = casting.max_helpers.map_or(usize::MAX, |most| most as usize);
        helpers.truncate(most.min(MOST_HELPERS.max(casting.min_helpers as usize)));
        let available = helpers.len() as i32;
        if available < casting.min_helpers {
            dropped.push(Unaffordable::Helpers { available });
            casting.min_helpers = available;
        }
        self.helpers = helpers;
        dropped
    }

    /// The design's own toll, or the least that the rules allow, and then each greater one that can drop nobody.
    fn safe_tolls(&self, helpers: usize) -> Vec<Toll> {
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
                MOST_TOLL
            } else {
                MOST_TOLL_UNSEEN
            };
        let mut tolls = Vec::new();
        for points in least..=most {
            let toll = gentlest_toll(points, own, &circle, &self.prices.toll, rules);
            if points > least && circle.sheets().any(|payer| self.could_drop(payer, &toll)) {
                break;
            }
            tolls.push(toll);
        }
        tolls
    }

    fn settings<'t>(&self, helpers: usize, tolls: &'t [Toll]) -> Vec<Setting<'t>> {
        let (circle, ritual) = (self.circle_with(helpers), self.requiring(helpers));
        let (own, price) = (&ritual.design, Price::of(&ritual, &circle, self.context));
        let (Some(checks), Some(_)) = (price.checks(), circle.leader) else {
            return Vec::new();
        };
        let has_levers = !self.ritual.is_printed();
        let mut prices = vec![own.casting.materials_gp];
        let mut paces = vec![own.casting.hour_per_check];
        if has_levers && let Some(purse) = circle.paying_purse() {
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
            ritual.design.casting.min_helpers = helpers as i32;
        }
        ritual
    }

    fn way(&self, label: WayLabel, setting: Setting) -> Way {
        let mut ritual = self.requiring(setting.helpers);
        let casting = &mut ritual.design.casting;
        (casting.materials_gp, casting.hour_per_check) = (setting.gp, setting.is_slow);

        ritual.design.toll.clone_from(setting.toll);
        let seconds =
            Price::of(&ritual, &self.circle_with(setting.helpers), self.context).seconds_at_best();
        Way {
            label,
            design: ritual.design,
            lineup: self.lineup_with(setting.helpers),
            dc: setting.dc,
            success: setting.success,
            seconds,
        }
    }
}

impl Setting<'_> {
    /// How far it falls short of some odds, in thousandths.
    fn short_of(&self, odds: f64) -> i64 {
        ((odds - self.success).max(0.0) * 1000.0).round() as i64
    }

    fn is_much_like(&self, other: &Self) -> bool {
        (self.gp, self.is_slow, self.helpers == 0) == (other.gp, other.is_slow, other.helpers == 0)
            && self.points.abs_diff(other.points) < 2
    }
}

/// The best setting for each label, as far as they are really different.
fn choose<'a>(settings: &[Setting<'a>]) -> Vec<(WayLabel, Setting<'a>)> {
    let best = |rank: &dyn Fn(&Setting) -> [i64; 6]| {
        settings.iter().min_by_key(|setting| rank(setting)).copied()
    };
    // Where nothing has any chance, the lowest DC is at least the nearest to one.
    let nearness = |own: &Setting| {
        if own.success > 0.0 {
            i64::MIN
        } else {
            own.dc.into()
        }
    };
    let Some(surest) = best(&|own| {
        [
            own.short_of(SURE_ENOUGH),
            nearness(own),
            own.gp.into(),
            own.points.into(),
            own.is_slow.into(),
            own.helpers as i64,
        ]
    }) else {
        return Vec::new();
    };
    let fair = FAIR * surest.success / SURE_ENOUGH;
    let others = [
        (
            WayLabel::Gentlest,
            best(&|own| {
                [
                    own.short_of(fair),
                    own.points.into(),
                    own.gp.into(),
                    own.short_of(SURE_ENOUGH),
                    own.is_slow.into(),
                    own.helpers as i64,
                ]
            }),
        ),
        (
            WayLabel::Quickest,
            best(&|own| {
                [
                    own.is_slow.into(),
                    own.short_of(fair),
                    own.gp.into(),
                    own.points.into(),
                    own.short_of(SURE_ENOUGH),
                    own.helpers as i64,
                ]
            }),
        ),
        (
            WayLabel::Cheapest,
            best(&|own| {
                [
                    own.gp.into(),
                    own.short_of(fair),
                    own.points.into(),
                    own.short_of(SURE_ENOUGH),
                    own.is_slow.into(),
                    own.helpers as i64,
                ]
            }),
        ),
        (
            WayLabel::Alone,
            best(&|own| {
                [
                    own.helpers as i64,
                    own.short_of(fair),
                    own.gp.into(),
                    own.points.into(),
                    own.short_of(SURE_ENOUGH),
                    own.is_slow.into(),
                ]
            }),
        ),
    ];
    let mut chosen = vec![(WayLabel::Surest, surest)];
    for (label, setting) in others {
        let Some(setting) = setting else {
            continue;
        };
        let earns_its_label = match label {
            WayLabel::Quickest => chosen.iter().any(|(_, other)| other.is_slow) && !setting.is_slow,
            WayLabel::Cheapest => setting.gp < surest.gp,
            WayLabel::Alone => setting.helpers == 0,
            WayLabel::Surest | WayLabel::Gentlest => setting.points < surest.points,
        };
        let is_new = chosen.iter().all(|(_, other)| !setting.is_much_like(other));
        if earns_its_label && is_new && setting.success >= surest.success / 10.0 && chosen.len() < 3
        {
            chosen.push((label, setting));
        }
    }
    chosen
}
