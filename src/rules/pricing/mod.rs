//! What a ritual asks of a circle, and what comes of it. Each system builds its price from these parts.

pub mod channel;
pub mod checks;
pub mod danger;
pub mod dc;
pub mod ledger;
pub mod review;

use crate::rules::core::formula::Levels;
use crate::rules::core::odds::Odds;
use crate::rules::party::standing::Standing;
use channel::Channel;
use checks::Checks;
use ledger::Ledger;

/// A ritual in the hands of one circle, in numbers. Every screen and command reads this.
#[derive(Clone, Debug, PartialEq)]
pub struct Price {
    pub standing: Standing,
    pub caster_level: Option<i32>,
    pub save_dc: Option<i32>,
    pub method: Method,
}

/// How a casting is got through. A journal stores it, so a replay needs no system.
#[derive(Clone, Debug, PartialEq)]
pub enum Method {
    /// By passing skill checks.
    Checks(Checks),
    /// By holding on for a time.
    Channel(Channel),
}

impl Price {
    pub fn checks(&self) -> Option<&Checks> {
        match &self.method {
            Method::Checks(checks) => Some(checks),
            Method::Channel(_) => None,
        }
    }

    pub fn channel(&self) -> Option<&Channel> {
        match &self.method {
            Method::Checks(_) => None,
            Method::Channel(channel) => Some(channel),
        }
    }

    pub fn ledger(&self) -> &Ledger {
        match &self.method {
            Method::Checks(checks) => &checks.ledger,
            Method::Channel(channel) => &channel.ledger,
        }
    }

    /// `None` with no leader.
    pub fn odds(&self) -> Option<Odds> {
        match &self.method {
            Method::Checks(checks) => checks.odds_at(checks.dc()),
            Method::Channel(channel) => channel.odds_through(channel.distraction),
        }
    }

    /// The chance of success, unless there is no leader or nothing to roll.
    pub fn chance_at_risk(&self) -> Option<f64> {
        match &self.method {
            Method::Channel(channel) if channel.distraction == 0 => None,
            _ => self.odds().map(|odds| odds.success),
        }
    }

    pub fn seconds_at_best(&self) -> i64 {
        match &self.method {
            Method::Checks(checks) => checks.seconds_at_best(),
            Method::Channel(channel) => channel.seconds(),
        }
    }

    /// The levels at which its dice are worked out. With no caster level of its own, it has a ritual's.
    pub fn levels(&self, level: i32) -> Levels {
        Levels::of(self.caster_level, level)
    }

    /// The DC of a save against it or its backlash, even where it has none of its own.
    pub fn dc_to_resist(&self, level: i32) -> i32 {
        self.save_dc.unwrap_or(10 + level + level / 2)
    }
}
