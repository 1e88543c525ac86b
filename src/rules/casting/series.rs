//! Casting the same ritual again and again, as battlefield healers do.

use super::{CastError, Casting, Outcome};
use crate::rules::casting::charge;
use crate::rules::casting::error::{Halt, MAX_CASTINGS};
use crate::rules::consequence::Weariness;
use crate::rules::core::dice::derived_seed;
use crate::rules::core::identity::Identified;
use crate::rules::core::time::{DAY, MINUTE};
use crate::rules::core::words::join;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::health::Health;
use crate::rules::party::lineup::Lineup;
use crate::rules::party::passage::Passage;
use crate::rules::party::target::Target;
use crate::rules::pricing::Price;
use crate::rules::pricing::danger::{self, Risk};

/// When a series is meant to end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    Times(usize),
    Dawn,
    /// With a large distraction all the while.
    StormyDawn,
}

/// The same ritual cast several times over, as one journal entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub seed: u64,
    pub castings: Vec<Casting>,
    /// Why it stopped early, if it did, as it was said at the time.
    pub cut_short: String,
}

impl Series {
    /// With no target chosen, a ritual that mends goes to whoever needs it most, if anyone does.
    pub fn aimed(ritual: &Ritual, lineup: &Lineup, party: &Party, context: RulesContext) -> Lineup {
        let mut aimed = lineup.clone();
        if aimed.targets.is_empty() && party.neediest(ritual, &context.rules.harm).is_some() {
            aimed.targets.push(Target::Neediest);
        }
        aimed
    }

    /// Each casting feels the harm of those before it. An error if not even one is safe.
    /// One that ends in a backlash, or would kill one of the circle, stops the run and is given apart, still in play.
    pub fn cast(
        ritual: &Ritual,
        lineup: &Lineup,
        party: &Party,
        until: Until,
        seed: u64,
        context: RulesContext,
    ) -> Result<(Self, Option<Casting>), CastError> {
        let asked = until;
        if until == Until::Times(0) {
            return Err(CastError::NoCastings);
        }
        let stormy = Lineup {
            distraction: (DAY / MINUTE) as i32,
            ..lineup.clone()
        };
        let (lineup, until) = if until == Until::StormyDawn {
            (&stormy, Until::Dawn)
        } else {
            (lineup, until)
        };
        let numbers = &context.rules.harm;
        let dawn = context.rules.calendar.next_dawn(party.clock);
        let likely = party.likely_targets(ritual, numbers).into_iter();
        let needy: Vec<String> = likely
            .filter(|target| target.1)
            .map(|target| target.0.name.clone())
            .collect();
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
            let crowd = (circle.crowd > 0 && !ritual.leader_pays_alone).then_some(&commoner);
            let unfit = join(
                circle
                    .sheets()
                    .chain(crowd)
                    .filter_map(|c| Some(format!("{} is {}", c.name, c.unfit_because(numbers)?))),
            );
            let mut payers = danger::payers(ritual, &circle, numbers);
            payers.extend(crowd);
            let left = |health: Health| {
                let risk = |payer: &Character| {
                    Risk::of(payer, circle.toll_of(payer, ritual), &price, numbers).at_worst
                };
                join(
                    payers
                        .iter()
                        .filter(|payer| risk(payer) >= health)
                        .map(|payer| &payer.name),
                )
            };
            let (killed, dropped) = (left(Health::Dead), left(Health::Disabled));
            // Wounds from the series' own toll are no reason to go on with it.
            let mut patients = party.clone();
            patients
                .characters
                .retain(|character| needy.contains(&character.name));
            let patient = patients.neediest(ritual, numbers);
            let halt = if !unfit.is_empty() {
                Some(Halt::Unfit(unfit))
            } else if lineup.targets.contains(&Target::Neediest) && patient.is_none() {
                Some(Halt::NoNeed)
            } else if !killed.is_empty() {
                Some(Halt::CouldKill(killed))
            } else if !dropped.is_empty() {
                Some(Halt::CouldDrop(dropped))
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
            let mut aimed = lineup.clone();
            for target in &mut aimed.targets {
                if let (Target::Neediest, Some(patient)) = (&*target, patient) {
                    *target = Target::Member(patient.id());
                }
            }
            let mut casting = Casting::begin(
                ritual,
                &aimed,
                &party,
                derived_seed(seed, series.castings.len()),
                context,
            )?;
            casting.play(context, |play| play.run(&[], None, &party))?;
            let mut unlanded = casting.clone();
            casting.play(context, |play| play.land_the_rest(&[]))?;
            if casting.progress().outcome == Some(Outcome::Backlash)
                || slays_a_member(&casting, &party, context)
            {
                unlanded.rest_of_run = match asked {
                    Until::Times(times) => Some(times - series.castings.len() - 1)
                        .filter(|left| *left > 0)
                        .map(Until::Times),
                    _ => Some(asked),
                };
                series.cut_short = Halt::LeftToGm.to_string();
                return Ok((series, Some(unlanded)));
            }
            charge::charge(&casting, &mut party, &mut Passage::new(context.rules, &[]));
            let toll = ritual.design.toll.of_helpers();
            let averages: Vec<i32> = toll
                .rolls()
                .iter()
                .map(|roll| roll.dice.range())
                .map(|range| (range.start() + range.end()) / 2)
                .collect();
            let payment = casting.progress().payment(
                toll,
                &averages,
                commoner.casting_ability,
                commoner.weariness() == Some(Weariness::Exhausted),
            );
            commoner.undergo(&payment, party.clock, numbers);
            series.castings.push(casting);
        }
        Ok((series, None))
    }
}

/// The members of the circle whom a casting would leave dead.
fn slays_a_member(casting: &Casting, party: &Party, context: RulesContext) -> bool {
    let mut after = party.clone();
    charge::charge(casting, &mut after, &mut Passage::new(context.rules, &[]));
    let mut members = casting
        .plan
        .members
        .iter()
        .filter_map(|member| member.sheet_in(&after));
    members.any(|sheet| sheet.health(&context.rules.harm) == Health::Dead)
}
