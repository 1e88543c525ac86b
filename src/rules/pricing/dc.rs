//! The lines that a designed ritual's DC is the sum of.

use super::ledger::{Ledger, LedgerLine};
use crate::rules::core::name;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill::Rarity;
use crate::rules::core::words::count;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::house::books::Prices;
use crate::rules::house::numbers::{CastingPrices, TollPrices};
use crate::rules::modifiers::Modifier;
use crate::rules::modifiers::effects::EFFECTS;
use crate::rules::modifiers::limitations::LIMITATIONS;
use crate::rules::modifiers::manner::{FOCUS, HOUR_A_CHECK, MATERIALS};

/// What a system says of the lines that differ from one system to another.
pub struct DcTerms {
    pub helpers: i32,
    pub extra_skills: i32,
    pub standing_label: &'static str,
    pub standing_dc: i32,
}

impl Ledger {
    pub fn of_dc(ritual: &Ritual, terms: &DcTerms, rules: &HouseRules) -> Self {
        let (design, prices) = (&ritual.design, rules.prices());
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
            ledger.add_modifiers(EFFECTS, ritual, &prices);
            ledger.add_modifiers(LIMITATIONS, ritual, &prices);
            ledger.add_modifiers(&[HOUR_A_CHECK], ritual, &prices);
            ledger.add_skills(ritual, terms.extra_skills, &rules.casting);
            ledger.add_modifiers(&[MATERIALS, FOCUS], ritual, &prices);
            ledger.add(
                Topic::Helpers,
                count(terms.helpers, "helper"),
                rules.casting.helpers_dc(terms.helpers),
            );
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
        let toll = &ritual.design.toll;
        for (kind, words) in toll.parts() {
            self.add(
                kind.row.topic,
                ["Toll: ", &words].concat(),
                (kind.points)(toll, prices) * prices.dc_per_point,
            );
        }
    }

    pub fn add_modifiers(&mut self, modifiers: &[Modifier], ritual: &Ritual, prices: &Prices) {
        for modifier in modifiers {
            if let Some((label, amount)) = (modifier.price)(ritual, prices) {
                self.add(modifier.row.topic, label, amount);
            }
        }
    }

    fn add_skills(&mut self, ritual: &Ritual, extra: i32, prices: &CastingPrices) {
        self.add(
            Topic::Skills,
            count(extra, "extra skill"),
            extra * prices.extra_skill,
        );
        match ritual
            .design
            .casting
            .skills
            .iter()
            .map(|skill| skill.rarity())
            .max()
        {
            Some(Rarity::Rare) => self.add(Topic::Rarity, "A rare skill", prices.rare_skill),
            Some(Rarity::Unusual) => {
                self.add(Topic::Rarity, "An unusual skill", prices.unusual_skill)
            }
            _ => {}
        }
    }
}
