//! Letting a casting run: time passing, and rolling to the end.

use super::{Play, STRETCH};
use crate::rules::casting::{Awaiting, CastError, Event};
use crate::rules::core::dice::Purpose;
use crate::rules::core::roll::Throw;
use crate::rules::core::time::{MINUTE, Moment};
use crate::rules::house::tables::Cost;
use crate::rules::party::Party;

impl Play<'_> {
    /// Lets quiet time pass in a channeled ritual, up to `until` seconds in, or to a complication.
    pub(super) fn wait(&mut self, until: i64) {
        let Some(end) = self
            .now
            .plan
            .price
            .channel()
            .map(|channel| channel.seconds().min(until))
        else {
            return;
        };
        let risky = |at: &i64| {
            self.referee()
                .complication(self.roller(Purpose::Complication, (at / STRETCH) as usize))
                .is_some()
        };
        let mut marks = (self.now.seconds + 1..=end).filter(|at| at % STRETCH == STRETCH / 2);
        let trouble = if self.now.plan.complication_percent > 0 {
            marks.find(risky)
        } else {
            None
        };
        self.push(Event::Waited {
            seconds: trouble.unwrap_or(end) - self.now.seconds,
        });
        if self.now.outcome.is_none()
            && let Some(at) = trouble
        {
            self.risk_complication((at / STRETCH) as usize);
        }
    }

    /// Moves a channeled ritual on, rolling any Concentration with the workbench's dice.
    pub fn advance(&mut self, minutes: i64) -> Result<(), CastError> {
        self.going_on()?;
        let begun = if self.now.is_mid_minute() { MINUTE } else { 0 };
        let until = minutes
            .saturating_mul(MINUTE)
            .saturating_add(self.now.seconds - begun);
        while self.now.seconds < until || self.now.is_mid_minute() {
            match self.now.awaiting() {
                Awaiting::Time => self.wait(until),
                Awaiting::Concentration { .. } => self.roll(None, Throw::Dice)?,
                _ => break,
            }
        }
        Ok(())
    }

    /// Brings a quiet channeled ritual that runs on the clock up to the clock's time.
    pub fn catch_up(&mut self, clock: Moment) -> Result<(), CastError> {
        let behind = clock.since(self.now.now()) / MINUTE;
        if behind > 0 && self.now.awaiting() == Awaiting::Time {
            self.advance(behind)
        } else {
            Ok(())
        }
    }

    /// Rolls everything with the workbench's dice, stopping only for a choice.
    pub fn roll_to_end(&mut self) -> Result<(), CastError> {
        loop {
            match self.now.awaiting() {
                Awaiting::Nothing | Awaiting::Choice(_) => return Ok(()),
                Awaiting::Time => self.wait(i64::MAX),
                _ => self.roll(None, Throw::Dice)?,
            }
        }
    }

    /// Plays to the end with nobody to ask: d20s from `faces` while they last, and at a complication the
    /// first choice that lets the casting go on. A channeled ritual that has fewer checks than
    /// `interrupt_after` is lost once they run out.
    pub fn run(
        &mut self,
        faces: &[i32],
        interrupt_after: Option<usize>,
        party: &Party,
    ) -> Result<(), CastError> {
        loop {
            if self.now.outcome.is_none() && interrupt_after == Some(self.now.checks) {
                self.stop("Interrupted")?;
            }
            match self.now.awaiting() {
                Awaiting::Nothing => {
                    self.take_stock(party);
                    return Ok(());
                }
                Awaiting::Time if interrupt_after.is_some() => self.stop("Interrupted")?,
                Awaiting::Time => self.wait(i64::MAX),
                Awaiting::Choice(complication) => {
                    let ends = |price| matches!(price, Cost::Interrupt | Cost::LoseHelper);
                    self.choose(
                        complication
                            .choices
                            .iter()
                            .position(|c| !ends(c.price))
                            .unwrap_or(0),
                        party,
                    )?;
                }
                Awaiting::Check | Awaiting::Concentration { .. } => {
                    self.roll(
                        None,
                        faces
                            .get(self.now.checks)
                            .map_or(Throw::Dice, |face| Throw::Face(*face)),
                    )?;
                }
                Awaiting::Toll { .. } | Awaiting::Effect(_) => self.roll(None, Throw::Dice)?,
            }
        }
    }
}
