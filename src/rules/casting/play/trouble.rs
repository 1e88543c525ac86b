//! What breaks in on a casting: pauses, wounds, changes to the circle, and complications.

use super::{ASIDE, Play};
use crate::rules::casting::enemy::Prop;
use crate::rules::casting::{Awaiting, CastError, Complication, Distraction, Event, Plan};
use crate::rules::core::dice::Purpose;
use crate::rules::core::words::count;
use crate::rules::house::tables::Cost;
use crate::rules::party::Party;
use crate::rules::party::lineup::Lineup;
use crate::rules::pricing::Method;

impl Play<'_> {
    pub fn stop(&mut self, reason: &str) -> Result<(), CastError> {
        self.going_on()?;
        self.push(Event::Stopped {
            reason: reason.to_owned(),
        });
        Ok(())
    }

    pub fn pause(&mut self, rounds: i32) -> Result<(), CastError> {
        self.going_on()?;
        let pausing = self.now.plan.pausing().ok_or(CastError::NoPausing)?;
        self.push(Event::Paused { rounds });
        if let Some(most) = pausing
            .most_rounds
            .filter(|most| self.now.paused_now > *most)
        {
            self.push(Event::Failed {
                reason: format!("The pause was longer than {}", count(most, "round")),
            });
        }
        Ok(())
    }

    /// Starts a large distraction, or ends the one that there is.
    pub fn toggle_distraction(&mut self) -> Result<(), CastError> {
        self.going_on()?;
        self.push(if self.now.distraction == Distraction::None {
            Event::Distracted { minutes: None }
        } else {
            Event::Calm
        });
        Ok(())
    }

    pub fn disrupt(&mut self, member: usize, dc: i32) -> Result<(), CastError> {
        self.going_on()?;
        self.push(if self.now.disruption.is_some() {
            Event::AlsoDisrupted { member, dc }
        } else {
            Event::Disrupted { member, dc }
        });
        Ok(())
    }

    /// Notes damage from outside. It calls for Concentration from anyone who channels, and from whoever is rolling.
    pub fn hurt(&mut self, member: usize, damage: i32, is_rolling: bool) -> Result<(), CastError> {
        self.going_on()?;
        self.push(Event::Hurt { member, damage });
        match self.now.plan.price.channel() {
            Some(channel) => self.disrupt(member, channel.disruption_dc(damage)),
            None if is_rolling && damage > 0 => {
                self.disrupt(member, 10 + self.ritual.level + damage)
            }
            None => Ok(()),
        }
    }

    /// With fewer helpers than the ritual requires, it is interrupted.
    pub fn cut_down(&mut self, fallen: i32, party: &Party) -> Result<(), CastError> {
        let mut lineup = self.now.plan.lineup.clone();
        let crowd = (self.now.plan.crowd - fallen).max(0);
        let is_too_few =
            crowd + (lineup.helpers.len() as i32) < self.ritual.design.casting.min_helpers;
        lineup.crowd = Some(crowd);
        self.regroup(&lineup, party)?;
        if is_too_few && self.now.outcome.is_none() {
            self.stop("Too few are left to go on")?;
        }
        Ok(())
    }

    /// A channeled ritual is lost, as when its area is disturbed. Any other gets harder.
    pub fn spoil(&mut self, prop: Prop) -> Result<(), CastError> {
        self.going_on()?;
        if self.now.plan.price.channel().is_some() {
            return self.stop("The area was disturbed");
        }
        self.push(Event::Spoiled {
            prop,
            dc: prop.dc_without(&self.ritual, self.context),
        });
        Ok(())
    }

    /// Prices the casting again for another circle, from the next check on. A channeled ritual that is
    /// under way takes in nobody, and is lost if anyone leaves.
    pub fn regroup(&mut self, lineup: &Lineup, party: &Party) -> Result<(), CastError> {
        self.going_on()?;
        let mut plan = Plan::draw(&self.ritual, lineup, party, self.context)?;
        // Those who were hired stay paid, and the job stays the same.
        let Plan {
            need,
            need_id,
            wages,
            ..
        } = self.now.plan.clone();
        (plan.need, plan.need_id, plan.wages) = (need, need_id, wages.max(plan.wages));
        if let Method::Checks(checks) = &mut plan.price.method {
            checks.pause(self.now.paused);
        }
        for (prop, dc) in &self.now.spoiled {
            plan.spoil(*prop, *dc);
        }
        if self.is_enemys {
            plan.complication_percent = 0;
        }
        let under_way =
            self.now.seconds > 0 || self.now.checks > 0 || self.now.disruption.is_some();
        let old = &self.now.plan;
        let lost_someone = plan.crowd < old.crowd || !old.lost_in(&plan).is_empty();
        if under_way && lost_someone && old.fails_without_anyone() {
            let reason = old.change_to(&plan);
            self.push(Event::Failed { reason });
            return Ok(());
        }
        if under_way && plan.price.channel().is_some() {
            if lost_someone {
                return self.stop(&old.change_to(&plan));
            }
            if plan.crowd > old.crowd || !plan.lost_in(old).is_empty() {
                return Err(CastError::TooLateToJoin);
            }
        }
        if !plan.plays_like(&self.now.plan) {
            self.push(Event::Regrouped {
                note: self.now.plan.change_to(&plan),
                plan: Box::new(plan),
            });
        }
        Ok(())
    }

    pub fn choose(&mut self, choice: usize, party: &Party) -> Result<(), CastError> {
        let Awaiting::Choice(complication) = self.now.awaiting() else {
            return Err(CastError::NoSuchChoice);
        };
        let choice = complication
            .choices
            .get(choice)
            .ok_or(CastError::NoSuchChoice)?;
        let numbers = &self.context.rules.solo;
        self.push(Event::Chose {
            label: choice.label.clone(),
            penalty: choice.price.penalty(numbers),
        });
        let price = &self.now.plan.price;
        match (choice.price, price.checks(), price.channel()) {
            (Cost::Interrupt, ..) => self.stop(&choice.label)?,
            (Cost::LoseHelper, _, Some(_)) => self.stop("An assistant dropped out")?,
            (Cost::LoseHelper, ..) => {
                let mut lineup = self.now.plan.lineup.clone();
                match self.now.plan.crowd {
                    0 => drop(lineup.helpers.pop()),
                    crowd => lineup.crowd = Some(crowd - 1),
                }
                self.regroup(&lineup, party)?;
            }
            (Cost::Delay, Some(checks), _) => self.push(Event::Waited {
                seconds: checks.seconds_per_check,
            }),
            (Cost::Distraction, _, Some(_)) => self.push(Event::Distracted {
                minutes: Some(numbers.distraction_minutes),
            }),
            (Cost::Disruption, _, Some(channel)) => self.disrupt(0, channel.concentration_dc)?,
            _ => {}
        }
        Ok(())
    }

    /// Draws the waiting complication again.
    pub fn redraw_complication(&mut self, attempt: usize) {
        let mut roller = self.roller(Purpose::Complication, ASIDE + attempt);
        if let Some(complication) = self.referee().draw_complication(&mut roller) {
            self.push(Event::Complication(complication));
        }
    }

    pub fn set_complication(&mut self, complication: Complication) {
        self.push(Event::Complication(complication));
    }
}
