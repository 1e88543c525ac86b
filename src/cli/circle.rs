//! The flags that say who casts, and the lineup that they name in a party.

use std::marker::PhantomData;

use clap::Args;

use super::values::{OneOf, number};
use crate::rules::advice::starting::typical_bonus;
use crate::rules::core::identity::Identified;
use crate::rules::core::limits::{MAX_CROWD, MAX_LEVEL, MAX_SMALL};
use crate::rules::core::odds::Order;
use crate::rules::party::character::Character;
use crate::rules::party::lineup::{Lead, Lineup};
use crate::rules::party::standing::Standing;
use crate::rules::party::{BadName, Party};

/// The flags that say who casts.
#[derive(Args)]
#[command(next_help_heading = "Circle")]
pub struct CircleArgs {
    /// A character in the party
    #[arg(long, value_name = "NAME", conflicts_with = "bonus")]
    leader: Option<String>,
    /// A nameless leader with this bonus in every skill
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(-MAX_SMALL, MAX_SMALL))]
    bonus: Option<i32>,
    /// A nameless leader with the best bonus of a typical party of this level
    #[arg(long, value_name = "N", conflicts_with_all = ["leader", "bonus"], value_parser = number(1, MAX_LEVEL))]
    party_level: Option<i32>,
    /// A character who helps; may be repeated
    #[arg(long, value_name = "NAME")]
    helper: Vec<String>,
    /// Nameless helpers [default: those required, if none are named]
    #[arg(long, value_name = "N", value_parser = number(0, MAX_CROWD))]
    crowd: Option<i32>,
    /// How well the leader knows the ritual, whatever their sheet says
    #[arg(long, value_parser = OneOf::<Standing>(PhantomData))]
    pub standing: Option<Standing>,
    /// The order of checks
    #[arg(long, value_parser = OneOf::<Order>(PhantomData))]
    order: Option<Order>,
    /// A large distraction from the start of a channeled ritual
    #[arg(long, value_name = "MINUTES", value_parser = number(0, 1_000_000))]
    pub distraction: Option<i32>,
}

impl CircleArgs {
    pub fn lineup(&self, party: &Party) -> Result<Lineup, BadName> {
        let id = |name: &String| party.find(name).map(Character::id);
        let leader = self.leader.as_ref().map(id).transpose()?;
        Ok(Lineup {
            leader: leader.map(Lead::Named).or(self
                .bonus
                .or(self.party_level.map(typical_bonus))
                .map(Lead::Nameless)),
            helpers: self.helper.iter().map(id).collect::<Result<_, _>>()?,
            crowd: self.crowd,
            party_level: self.party_level,
            standing: self.standing,
            order: self.order,
            distraction: self.distraction.unwrap_or(0),
            ..Lineup::default()
        })
    }
}
