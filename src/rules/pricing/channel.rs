//! A casting that is held for a time: energy in place of a DC, and Concentration in place of checks.

use super::ledger::Ledger;
use crate::rules::core::odds::{self, Odds};
use crate::rules::core::time::MINUTE;
use crate::rules::house::numbers::ChanneledNumbers;

/// The energy, time and Concentration that a casting takes.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    /// Adds up to the energy.
    pub ledger: Ledger,
    pub minutes: i32,
    pub preparation_seconds: i64,
    pub spell_damage_if_lost: i32,
    pub concentration_dc: i32,
    /// For each member, the leader first. Empty with no leader.
    pub concentration: Vec<i32>,
    pub crowd: i32,
    pub crowd_concentration: i32,
    /// Minutes of large distraction from the start.
    pub distraction: i32,
}

impl Channel {
    pub fn energy(&self) -> i32 {
        self.ledger.total()
    }

    pub fn seconds(&self) -> i64 {
        i64::from(self.minutes) * MINUTE
    }

    /// How many stretches of ten minutes it takes.
    pub fn stretches(&self) -> i32 {
        (self.minutes + 9) / 10
    }

    pub fn more_to_be_free(&self, numbers: &ChanneledNumbers) -> i32 {
        (self.energy() + numbers.energy_per_assistant - 1) / numbers.energy_per_assistant
    }

    /// The DC of a personal disruption that did this much damage.
    pub fn disruption_dc(&self, damage: i32) -> i32 {
        self.concentration_dc.saturating_add(damage)
    }

    /// How many roll in each minute of distraction. A crowd that can't miss doesn't.
    pub fn turns(&self) -> usize {
        let sure = odds::face_needed(self.crowd_concentration, self.concentration_dc) <= 1;
        self.concentration.len() + if sure { 0 } else { self.crowd as usize }
    }

    /// The leader first and the crowd last.
    pub fn bonus_of(&self, turn: usize) -> i32 {
        self.concentration
            .get(turn)
            .copied()
            .unwrap_or(self.crowd_concentration)
    }

    /// The odds that everyone from `turn` on passes this minute.
    pub fn odds_of_minute(&self, turn: usize) -> Odds {
        let done = Odds {
            success: 1.0,
            expected_checks: 0.0,
        };
        let chance = |turn| odds::chance(self.bonus_of(turn), self.concentration_dc);
        (turn..self.turns())
            .rev()
            .fold(done, |rest, turn| rest.after_last_chance(chance(turn)))
    }

    /// The odds of lasting out a large distraction. `None` with no leader.
    pub fn odds_through(&self, minutes: i32) -> Option<Odds> {
        self.concentration.first()?;
        if minutes == 0 {
            return Some(Odds {
                success: 1.0,
                expected_checks: 0.0,
            });
        }
        let minute = self.odds_of_minute(0);
        let minutes_begun: f64 = (0..minutes).map(|held| minute.success.powi(held)).sum();
        Some(Odds {
            success: minute.success.powi(minutes),
            expected_checks: minutes_begun * minute.expected_checks,
        })
    }
}
