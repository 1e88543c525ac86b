//! The modifiers of time and gold. They change the clock and the purse, and nothing about the spell.

use super::Modifier;
use super::row::{Control, RowFacts, WordsOf};
use crate::rules::core::rule_note::Topic;
use crate::rules::core::time::{HOUR, MINUTE, span};
use crate::rules::core::words::thousands;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::house::books::Prices;
use crate::rules::house::numbers::{Tier, tier_dc};

pub const MANNER: &[Modifier] = &[HOUR_A_CHECK, MATERIALS, FOCUS];

pub const HOUR_A_CHECK: Modifier = Modifier {
    row: RowFacts {
        key: "casting.hour_per_check",
        topic: Topic::Hour,
        label: "An hour a check",
        help: |rules| {
            let [slow, usual] = [
                rules.casting.slow_check_seconds,
                rules.casting.check_seconds,
            ]
            .map(|own| span(own.into()));
            format!("It is easier if each check takes {slow} in place of {usual}.")
        },
        control: Control::Tick(|design| &mut design.casting.hour_per_check),
    },
    price: |ritual, prices| {
        ritual.design.casting.is_slow().then(|| {
            (
                slow_checks(prices.slow_check_seconds),
                prices.hour_per_check,
            )
        })
    },
    idle: |ritual| {
        ritual
            .must_be_slow()
            .then_some("It lasts a year or more, so each check takes an hour.")
    },
    shown: |_, _| String::new(),
    shape: |_, _| {},
};

/// "An hour a check", unless the house's slow checks take another time.
pub fn slow_checks(seconds: i32) -> String {
    match i64::from(seconds) {
        HOUR => HOUR_A_CHECK.row.label.into(),
        seconds => format!("{} a check", span(seconds)),
    }
}

impl Ritual {
    /// A printed casting time is shared among the checks.
    pub fn seconds_per_check(&self, prices: &Prices, rules: &HouseRules) -> i64 {
        let needs = &self.design.casting;
        let checks = || {
            self.skills()
                .iter()
                .map(|need| i64::from(need.successes))
                .sum::<i64>()
                .max(1)
        };
        match needs.minutes {
            Some(minutes) => (i64::from(minutes) * MINUTE / checks()).max(1),
            None if needs.hour_per_check || self.must_be_slow() => prices.slow_check_seconds.into(),
            None => rules.casting.check_seconds.into(),
        }
    }
}

pub const MATERIALS: Modifier = Modifier {
    row: RowFacts {
        key: "casting.materials_gp",
        topic: Topic::Materials,
        label: "Materials",
        help: |_| "Used up, however it ends. Type any price, or press Enter to name them.".into(),
        control: Control::Gold(
            |design| &mut design.casting.materials_gp,
            |prices| &prices.materials,
            WordsOf(|design| &mut design.casting.materials, Vec::new),
        ),
    },
    price: |ritual, prices| {
        worth(
            "Materials",
            ritual.design.casting.materials_gp,
            &prices.materials,
        )
    },
    idle: |_| None,
    shown: |_, _| String::new(),
    shape: |_, _| {},
};

pub const FOCUS: Modifier = Modifier {
    row: RowFacts {
        key: "casting.focus_gp",
        topic: Topic::Focus,
        label: "Focus",
        help: |_| "Bought once and kept. Type any price, or press Enter to name it.".into(),
        control: Control::Gold(
            |design| &mut design.casting.focus_gp,
            |prices| &prices.focus,
            WordsOf(|design| &mut design.casting.focus, Vec::new),
        ),
    },
    price: |ritual, prices| worth("Focus", ritual.design.casting.focus_gp, &prices.focus),
    idle: |_| None,
    shown: |_, _| String::new(),
    shape: |_, _| {},
};

fn worth(what: &str, gp: i32, tiers: &[Tier]) -> Option<(String, i32)> {
    (gp > 0).then(|| (format!("{what}, {} gp", thousands(gp)), tier_dc(tiers, gp)))
}
