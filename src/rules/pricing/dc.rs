//! The lines that a designed ritual's DC is the sum of. A new modifier is priced here.

use super::ledger::{Ledger, LedgerLine, area_factor};
use crate::rules::core::name;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill::Rarity;
use crate::rules::core::words::{capital, count, thousands};
use crate::rules::design::Timing;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::tier_dc;

/// What a system says of the lines that differ from one system to another.
pub struct DcTerms {
    pub helpers: i32,
    pub extra_skills: i32,
    pub standing_label: &'static str,
    pub standing_dc: i32,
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
            ledger.add_effects(ritual, rules);
            ledger.add_limitations(ritual, rules);
            ledger.add_casting(ritual, terms, rules);
            for part in design.toll.parts(&rules.toll) {
                let dc = part.points * rules.toll.dc_per_point;
                ledger.add(part.topic, ["Toll: ", &part.words].concat(), dc);
            }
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

    fn add_effects(&mut self, ritual: &Ritual, rules: &HouseRules) {
        let (effects, prices) = (&ritual.design.effects, &rules.effects);
        if let Some(to) = effects.range
            && let Some(from) = ritual.spell.range_rung()
        {
            self.add(
                Topic::Range,
                format!("Range: {from} to {to}"),
                prices.of_range(from, to),
            );
        }
        if let Some(to) = effects.duration
            && let Some(from) = ritual.spell.duration_rung()
        {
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
                effects.area * prices.area,
            );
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
        for (topic, what, gp, tiers) in [
            (
                Topic::Materials,
                "Materials",
                manner.materials_gp,
                &prices.materials,
            ),
            (Topic::Focus, "Focus", manner.focus_gp, &prices.focus),
        ] {
            if gp > 0 {
                self.add(
                    topic,
                    format!("{what}, {} gp", thousands(gp)),
                    tier_dc(tiers, gp),
                );
            }
        }
        self.add(
            Topic::Helpers,
            count(helpers, "helper"),
            prices.helpers_dc(helpers),
        );
    }
}
