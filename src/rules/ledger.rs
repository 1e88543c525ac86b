//! The labelled lines whose sum is a DC, or a channeled ritual's energy.

use serde::{Deserialize, Serialize};

use super::design::Timing;
use super::house::{HouseRules, STANDARD};
use super::numbers::{CastingPrices, tier_dc};
use super::ritual::Ritual;
use super::skill::Rarity;
use super::standing::Standing;
use super::system::System;
use super::{count, name, thousands};

/// The part of a design or circle that a line or a finding is about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Topic {
    #[default]
    Level,
    Spell,
    Printed,
    Range,
    Duration,
    Area,
    Targets,
    Aura,
    Timing,
    Helpless,
    LimitedTarget,
    Hour,
    Skills,
    Rarity,
    Materials,
    Focus,
    Helpers,
    Damage,
    AbilityDamage,
    Weariness,
    NegativeLevels,
    Disease,
    Fate,
    Leader,
    Variant,
    Adjustment(usize),
    /// A choice that has no line of its own, though it may move the odds.
    Unpriced,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    #[serde(skip)]
    pub topic: Topic,
    pub label: String,
    pub amount: i32,
    /// A house rule changed or added this line.
    pub house: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger(pub Vec<Line>);

impl Ledger {
    pub fn total(&self) -> i32 {
        self.0.iter().map(|line| line.amount).sum()
    }

    pub fn on(&self, topic: Topic) -> Option<&Line> {
        self.0.iter().find(|line| line.topic == topic)
    }

    pub fn add(&mut self, topic: Topic, label: impl Into<String>, amount: i32) {
        self.0.push(Line { topic, label: label.into(), amount, house: false });
    }

    /// Draws up the lines under `rules`, marks those that the standard rules price otherwise, and drops
    /// the others that come to nothing.
    pub fn under(rules: &HouseRules, draw: impl Fn(&HouseRules) -> Self) -> Self {
        let mut ledger = draw(rules);
        if *rules != *STANDARD {
            let standard = draw(&STANDARD);
            for line in &mut ledger.0 {
                line.house |= standard.on(line.topic).map_or(0, |usual| usual.amount) != line.amount;
            }
        }
        let always = |topic| matches!(topic, Topic::Level | Topic::Printed | Topic::Adjustment(_));
        ledger.0.retain(|line| line.amount != 0 || line.house || always(line.topic));
        ledger
    }

    pub fn of_dc(ritual: &Ritual, helpers: i32, standing: Standing, rules: &HouseRules) -> Self {
        Self::under(rules, |rules| {
            let design = &ritual.design;
            let mut ledger = Self(Vec::with_capacity(16));
            if let Some(dc) = design.printed_dc {
                ledger.add(Topic::Printed, "Printed DC", dc);
            } else {
                let base = rules.dc.base + rules.dc.per_level * ritual.level;
                ledger.add(Topic::Level, format!("Base for level {}", ritual.level), base);
                ledger.add_effects(ritual, rules);
                ledger.add_limitations(ritual, rules);
                ledger.add_manner(ritual, helpers, rules);
                for part in design.toll.parts(&rules.toll) {
                    ledger.add(
                        part.topic,
                        ["Toll: ", &part.words].concat(),
                        part.points * rules.toll.dc_per_point,
                    );
                }
            }
            let label = ["Standing: ", standing.label(design.system)].concat();
            ledger.add(Topic::Leader, label, standing.dc(design.system, &rules.dc));
            for (i, own) in design.adjustments.iter().enumerate() {
                let house = rules.modifiers.iter().any(|modifier| name::same(&modifier.label, &own.label));
                ledger.0.push(Line {
                    topic: Topic::Adjustment(i),
                    label: own.label.clone(),
                    amount: own.dc,
                    house,
                });
            }
            ledger
        })
    }

    fn add_effects(&mut self, ritual: &Ritual, rules: &HouseRules) {
        let (effects, prices) = (&ritual.design.effects, &rules.effects);
        if let Some(to) = effects.range
            && let Some(from) = ritual.spell.range_rung()
        {
            self.add(Topic::Range, format!("Range: {from} to {to}"), from.price(to, prices));
        }
        if let Some(to) = effects.duration
            && let Some(from) = ritual.spell.duration_rung()
        {
            self.add(Topic::Duration, format!("Duration: {from} to {to}"), from.price(to, prices));
        }
        if effects.area != 0 {
            self.add(Topic::Area, format!("Area {}", area_factor(effects.area)), effects.area * prices.area);
        }
        if effects.multiple_targets {
            self.add(Topic::Targets, "Several targets", prices.multiple_targets);
        }
    }

    fn add_limitations(&mut self, ritual: &Ritual, rules: &HouseRules) {
        let (limits, prices) = (&ritual.design.limitations, &rules.limitations);
        match limits.timing {
            Timing::Any => {}
            Timing::Rare => self.add(Topic::Timing, "Rare timing", prices.rare),
            Timing::VeryRare => self.add(Topic::Timing, "Very rare timing", prices.very_rare),
        }
        if limits.helpless_target {
            self.add(Topic::Helpless, "Helpless target", prices.helpless_target);
        }
        if !limits.limited_target.is_empty() {
            self.add(
                Topic::LimitedTarget,
                "Limited target",
                limits.limited_target_dc.unwrap_or(prices.limited_target),
            );
        }
    }

    fn add_manner(&mut self, ritual: &Ritual, helpers: i32, rules: &HouseRules) {
        let (manner, prices) = (&ritual.design.casting, &rules.casting);
        if manner.hour_per_check {
            self.add(Topic::Hour, "An hour a check", prices.hour_per_check);
        }
        let extra_skills = match ritual.system() {
            System::Weaving => i32::from(ritual.level >= rules.weaving.shaping_from_level),
            _ => (manner.skills.len() as i32 - 1).max(0),
        };
        self.add(Topic::Skills, count(extra_skills, "extra skill"), extra_skills * prices.extra_skill);
        match manner.skills.iter().map(|skill| skill.rarity()).max() {
            Some(Rarity::Rare) => self.add(Topic::Rarity, "A rare skill", prices.rare_skill),
            Some(Rarity::Unusual) => self.add(Topic::Rarity, "An unusual skill", prices.unusual_skill),
            _ => {}
        }
        for (topic, what, gp, tiers) in [
            (Topic::Materials, "Materials", manner.materials_gp, &prices.materials),
            (Topic::Focus, "Focus", manner.focus_gp, &prices.focus),
        ] {
            if gp > 0 {
                self.add(topic, format!("{what}, {} gp", thousands(gp)), tier_dc(tiers, gp));
            }
        }
        self.add(Topic::Helpers, count(helpers, "helper"), prices.helpers_dc(helpers));
    }
}

impl CastingPrices {
    pub fn helpers_dc(&self, helpers: i32) -> i32 {
        helpers.max(0).isqrt().min(self.helper_steps) * self.helper_step
    }

    /// The numbers of helpers at which the DC drops.
    pub fn helper_thresholds(&self) -> impl Iterator<Item = i32> + use<> {
        let steps = if self.helper_step == 0 { 0 } else { self.helper_steps };
        (1..=steps).map(|step| step * step)
    }
}

/// "×4" for two doublings, "×1/2" for a halving.
pub fn area_factor(doublings: i32) -> String {
    let factor = 1_u128 << doublings.unsigned_abs().min(127);
    if doublings < 0 { format!("×1/{factor}") } else { format!("×{factor}") }
}
