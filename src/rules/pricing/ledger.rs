//! The labelled lines whose sum is a DC, or a channeled ritual's energy.

use crate::rules::core::rule_note::Topic;
use crate::rules::house::{HouseRules, STANDARD};

/// One reason for the total, and what it adds.
#[derive(Clone, Debug, PartialEq)]
pub struct LedgerLine {
    pub topic: Topic,
    pub label: String,
    pub amount: i32,
    /// A house rule changed or added this line.
    pub house: bool,
}

/// The lines of a price. Screens, commands, handouts and the tuner all read this one list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledger(pub Vec<LedgerLine>);

impl Ledger {
    pub fn total(&self) -> i32 {
        self.0.iter().map(|line| line.amount).sum()
    }

    pub fn on(&self, topic: Topic) -> Option<&LedgerLine> {
        self.0.iter().find(|line| line.topic == topic)
    }

    pub fn add(&mut self, topic: Topic, label: impl Into<String>, amount: i32) {
        self.0.push(LedgerLine {
            topic,
            label: label.into(),
            amount,
            house: false,
        });
    }

    /// Draws up the lines under `rules`, marks those that the standard rules price otherwise, and drops
    /// the others that come to nothing.
    pub fn under(rules: &HouseRules, draw: impl Fn(&HouseRules) -> Self) -> Self {
        let mut ledger = draw(rules);
        if *rules != *STANDARD {
            let standard = draw(&STANDARD);
            for line in &mut ledger.0 {
                line.house |=
                    standard.on(line.topic).map_or(0, |usual| usual.amount) != line.amount;
            }
        }
        let always = |topic| matches!(topic, Topic::Level | Topic::Printed | Topic::Adjustment(_));
        ledger
            .0
            .retain(|line| line.amount != 0 || line.house || always(line.topic));
        ledger
    }
}
