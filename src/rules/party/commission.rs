//! What a job asks of a casting, beyond the ritual's own rules.

use super::circle::Circle;
use crate::rules::core::identity::{Identified, Identity};

/// The terms on which a casting is done for someone. Whoever keeps their story works these out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Commission {
    pub id: Identity,
    pub name: String,
    /// What they are called among the targets, where they don't count toward any limit.
    pub subjects: Vec<String>,
    /// A success gives them what they asked for.
    pub is_met: bool,
    /// The story says what a success does, so nobody saves against it.
    pub is_sure: bool,
    /// What someone who resists it adds to the DC.
    pub against: i32,
    /// What the leader's own bargains add to it.
    pub bargained: i32,
    /// Before that is added, no design brings the best check below this on the die.
    pub least_face: Option<i32>,
    /// Their bonus on a save, if it is cast on them. Making it undoes a success.
    pub save: Option<i32>,
    /// Each of these who helps takes 1 off the DC.
    pub allies: Vec<Identity>,
    /// Toll beyond so many points lowers the DC no further.
    pub most_toll: Option<i32>,
    /// A heavy toll brings trouble later.
    pub draws_blood: bool,
    /// It was designed during a season, and so is held to its spell's facts and to skills that suit it.
    pub is_new_design: bool,
    /// What each of the crowd is paid, beyond those who come for nothing.
    pub wage_gp: i32,
    pub unpaid: i32,
}

impl Commission {
    /// The lowest DC that any design could have in a circle, given the best bonus on its checks.
    pub fn least_dc(&self, bonus: i32, circle: &Circle) -> Option<i32> {
        Some(bonus + self.least_face? + self.against - self.allies_in(circle))
    }

    pub fn allies_in(&self, circle: &Circle) -> i32 {
        circle
            .helpers
            .iter()
            .filter(|helper| self.allies.contains(&helper.id()))
            .count() as i32
    }
}
