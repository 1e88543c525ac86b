//! The lines that a designed ritual's DC is the sum of. A new modifier is priced here.

use super::ledger::{Ledger, LedgerLine, area_factor};
use crate::rules::core::name;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill::Rarity;
use crate::rules::core::words::{capital, count, thousands};
use crate::rules::design::Timing;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::{EffectPrices, LimitationPrices, Tier, TollPrices, tier_dc};
use crate::rules::spell::ladder::{Duration, Range};

/// What a system says of the lines that differ from one system to another.
pub struct DcTerms {
    pub helpers: i32,
    pub extra_skills: i32,
    pub standing_label: &'static str,
    pub standing_dc: i32,
}

/// The rungs that range and duration are moved from and to.
pub struct Steps {
    pub range: Option<[Range; 2]>,
    pub duration: Option<[Duration; 2]>,
}

impl Steps {
    fn from_spell(ritual: &Ritual) -> Self {
        let (spell, effects) = (&ritual.spell, &ritual.design.effects);
        Self {
            range: effects.range.and_then(|to| Some([spell.range_rung()?, to])),
            duration: effects
                .duration
                .and_then(|to| Some([spell.duration_rung()?, to])),
        }
    }
}

impl Ledger {
    pub fn of_dc(ritual: &Ritual, terms: &DcTerms, rules: &HouseRules) -> Self {
        let design = &ritual.design;
        let mut ledger = Self(Vec::with_capacity(16));
        if let Some(dc) = design.printed_dc {
            ledger.add(Topic::Printed, "Printed DC", dc);
        } else {
            let base = rules.dc.base + rules.dc.per_level * ritual.level;
            ledger.add(
                Topic::Level,
                format!("Base for level {}", ritual.level),
                base,
            );
            ledger.add_effects(ritual, Steps::from_spell(ritual), &rules.effects);
            ledger.add_limitations(ritual, &rules.limitations);
            ledger.add_casting(ritual, terms, rules);
            ledger.add_toll(ritual, &rules.toll);
        }
        ledger.add(
            Topic::Leader,
            ["Standing: ", terms.standing_label].concat(),
            terms.standing_dc,
        );
        ledger.add_adjustments(ritual, rules);
        ledger
    }

    pub fn add_adjustments(&mut self, ritual: &Ritual, rules: &HouseRules) {
        for (i, own) in ritual.design.adjustments.iter().enumerate() {
            let house = rules
                .modifiers
                .iter()
                .any(|modifier| name::same(&modifier.label, &own.label));
            self.0.push(LedgerLine {
                topic: Topic::Adjustment(i),
                label: own.label.clone(),
                amount: own.dc,
                house,
            });
        }
    }

    pub fn add_toll(&mut self, ritual: &Ritual, prices: &TollPrices) {
        for part in ritual.design.toll.parts(prices) {
            self.add(
                part.topic,
                ["Toll: ", &part.words].concat(),
                part.points * prices.dc_per_point,
            );
        }
    }

    pub fn add_effects(&mut self, ritual: &Ritual, steps: Steps, prices: &EffectPrices) {
        let effects = &ritual.design.effects;
        if let Some([from, to]) = steps.range {
            self.add(
                Topic::Range,
                format!("Range: {from} to {to}"),
                prices.of_range(from, to),
            );
        }
        if let Some([from, to]) = steps.duration {
            self.add(
                Topic::Duration,
                format!("Duration: {from} to {to}"),
                prices.of_duration(from, to),
            );
        }
        if effects.area != 0 {
            self.add(
                Topic::Area,
                format!("Area {}", area_factor(effects.area)),
                prices.of_area(effects.area),
            );
        }
        if effects.multiple_targets {
            self.add(Topic::Targets, "Several targets", prices.multiple_targets);
        }
    }

    pub fn add_limitations(&mut self, ritual: &Ritual, prices: &LimitationPrices) {
        let limits = &ritual.design.limitations;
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

    fn add_casting(&mut self, ritual: &Ritual, terms: &DcTerms, rules: &HouseRules) {
        let DcTerms {
            helpers,
            extra_skills,
            ..
        } = *terms;
        let (manner, prices) = (&ritual.design.casting, &rules.casting);
        if manner.hour_per_check {
            self.add(
                Topic::Hour,
                capital(&prices.slow_checks()),
                prices.hour_per_check,
            );
        }

        self.add(
            Topic::Skills,
            count(extra_skills, "extra skill"),
            extra_skills * prices.extra_skill,
        );
        match manner.skills.iter().map(|skill| skill.rarity()).max() {
            Some(Rarity::Rare) => self.add(Topic::Rarity, "A rare skill", prices.rare_skill),
            Some(Rarity::Unusual) => {
                self.add(Topic::Rarity, "An unusual skill", prices.unusual_skill)
            }
            _ => {}
        }
        self.add_costs(ritual, &prices.materials, &prices.focus);
        self.add(
            Topic::Helpers,
            count(helpers, "helper"),
            prices.helpers_dc(helpers),
        );
    }

    pub fn add_costs(&mut self, ritual: &Ritual, materials: &[Tier], focus: &[Tier]) {
        let needs = &ritual.design.casting;
        for (topic, what, gp, tiers) in [
            (Topic::Materials, "Materials", needs.materials_gp, materials),
            (Topic::Focus, "Focus", needs.focus_gp, focus),
        ] {
            if gp > 0 {
                self.add(
                    topic,
                    format!("{what}, {} gp", thousands(gp)),
                    tier_dc(tiers, gp),
                );
            }
        }
    }
}
