//! Casting the same ritual again and again, as battlefield healers do.

use super::{CastError, Casting, activity};
use crate::rules::core::dice::derived_seed;
use crate::rules::core::words::join;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Lineup;
use crate::rules::party::harm::Health;
use crate::rules::pricing::Price;
use crate::rules::pricing::danger::{self, Risk};

pub const MAX_CASTINGS: usize = 500;

/// When a series is meant to end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    Times(usize),
    Dawn,
}

/// The same ritual cast several times over, as one journal entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub seed: u64,
    pub castings: Vec<Casting>,
    /// Why it stopped early, if it did, as it was said at the time.
    pub cut_short: String,
}

/// Why a series goes no further.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Halt {
    #[error("It stopped because {0}.")]
    Unfit(String),
    #[error("One more could kill {0}.")]
    CouldKill(String),
    #[error("The limit is {MAX_CASTINGS} at a time.")]
    Limit,
    #[error("There is no time for one more before dawn.")]
    Dawn,
}

impl Series {
    /// Each casting feels the harm of those before it. An error if not even one is safe.
    pub fn cast(
        ritual: &Ritual,
        lineup: &Lineup,
        party: &Party,
        until: Until,
        seed: u64,
        context: RulesContext,
    ) -> Result<Self, CastError> {
        if until == Until::Times(0) {
            return Err(CastError::NoCastings);
        }
        let numbers = &context.rules.harm;
        let dawn = context.rules.calendar.next_dawn(party.clock);
        let mut party = party.clone();
        // The crowd has no sheets, so one of them stands for all, taking average damage.
        let mut commoner = Character {
            name: "the crowd".into(),
            ..Character::commoner(numbers)
        };
        let mut series = Self {
            seed,
            castings: Vec::new(),
            cut_short: String::new(),
        };
        while until != Until::Times(series.castings.len()) {
            let circle = lineup.gather(ritual, &party)?;
            let price = Price::of(ritual, &circle, context);
            let crowd = (circle.crowd > 0 && !ritual.design.toll.leader_only).then_some(&commoner);
            let unfit = join(
                circle
                    .sheets()
                    .chain(crowd)
                    .filter(|c| !c.health(numbers).can_take_part())
                    .map(|c| format!("{} is {}", c.name, c.health(numbers))),
            );
            let mut payers = danger::payers(ritual, &circle, numbers);
            payers.extend(crowd);
            payers
                .retain(|payer| Risk::of(payer, ritual, &price, numbers).at_worst == Health::Dead);
            let halt = if !unfit.is_empty() {
                Some(Halt::Unfit(unfit))
            } else if !payers.is_empty() {
                Some(Halt::CouldKill(join(
                    payers.iter().map(|payer| &payer.name),
                )))
            } else if series.castings.len() == MAX_CASTINGS {
                Some(Halt::Limit)
            } else if until == Until::Dawn && party.clock.plus(price.seconds_at_best()) > dawn {
                Some(Halt::Dawn)
            } else {
                None
            };
            match halt {
                Some(halt) if series.castings.is_empty() => return Err(CastError::Halted(halt)),
                Some(halt) => {
                    series.cut_short = halt.to_string();
                    break;
                }
                None => {}
            }
            let mut casting = Casting::begin(
                ritual,
                lineup,
                &party,
                derived_seed(seed, series.castings.len()),
                context,
            )?;
            casting.play(context, |play| play.run(&[], None, &party))?;
            activity::charge(&casting, &mut party, numbers);
            let payment = casting.progress().payment(
                ritual.design.toll.damage.average(),
                commoner.casting_ability,
            );
            commoner.suffer(&payment, party.clock, numbers);
            series.castings.push(casting);
        }
        Ok(series)
    }
}
