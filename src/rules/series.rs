//! Casting the same ritual again and again, as battlefield healers do.

use serde::{Deserialize, Serialize};

use super::casting::Casting;
use super::character::Character;
use super::circle::Lineup;
use super::danger::{self, Risk};
use super::dice::derived_seed;
use super::harm::Health;
use super::party::Party;
use super::price::{Method, Price};
use super::ritual::Ritual;
use super::{Lore, deed, join};

pub const MAX_CASTINGS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    Times(usize),
    Dawn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub seed: u64,
    pub castings: Vec<Casting>,
    /// Why it stopped early, if it did.
    pub cut_short: String,
}

impl Series {
    /// Each casting feels the harm of those before it. An error if not even one is safe.
    pub fn cast(
        ritual: &Ritual,
        lineup: &Lineup,
        party: &Party,
        until: Until,
        seed: u64,
        lore: Lore,
    ) -> Result<Self, String> {
        if until == Until::Times(0) {
            return Err("Cast it at least once.".into());
        }
        let numbers = &lore.rules.harm;
        let dawn = lore.rules.calendar.next_dawn(party.clock);
        let mut party = party.clone();
        // The crowd has no sheets, so one of them stands for all, taking average damage.
        let mut commoner = Character { name: "the crowd".into(), ..Character::commoner(numbers) };
        let mut series = Self { seed, castings: Vec::new(), cut_short: String::new() };
        while until != Until::Times(series.castings.len()) {
            let circle = lineup.gather(ritual, &party)?;
            let price = Price::of(ritual, &circle, lore);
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
            payers.retain(|payer| Risk::of(payer, ritual, &price, numbers).at_worst == Health::Dead);
            let seconds = match &price.method {
                Method::Checks(checks) => checks.seconds_at_best(),
                Method::Channel(channel) => channel.seconds(),
            };
            if !unfit.is_empty() {
                series.cut_short = format!("It stopped because {unfit}.");
            } else if !payers.is_empty() {
                series.cut_short =
                    format!("One more could kill {}.", join(payers.iter().map(|payer| &payer.name)));
            } else if series.castings.len() == MAX_CASTINGS {
                series.cut_short = format!("The limit is {MAX_CASTINGS} at a time.");
            } else if until == Until::Dawn && party.clock.plus(seconds) > dawn {
                series.cut_short = "There is no time for one more before dawn.".into();
            }
            if !series.cut_short.is_empty() {
                break;
            }
            let mut casting =
                Casting::begin(ritual, lineup, &party, derived_seed(seed, series.castings.len()), lore)?;
            casting.play(lore, |play| play.run(&[], None, &party))?;
            deed::charge(&casting, &mut party, numbers);
            let payment =
                casting.progress().payment(ritual.design.toll.damage.average(), commoner.casting_ability);
            commoner.suffer(&payment, party.clock, numbers);
            series.castings.push(casting);
        }
        if series.castings.is_empty() { Err(series.cut_short) } else { Ok(series) }
    }
}
