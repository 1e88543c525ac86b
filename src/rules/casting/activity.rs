//! What the journal records, and what each thing does to the party.

use super::series::Series;
use super::settlement::{Settlement, SheetChange, SheetState};
use super::study::Study;
use super::{Casting, Outcome};
use crate::rules::core::name;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::harm::Rest;
use crate::rules::systems::profile::Learning;

/// What a journal entry is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    Casting(Box<Casting>),
    Series(Series),
    Study(Study),
    Rest(Rest),
    /// Something that changes no sheet, such as a found ritual and its seed.
    Remark(String),
}

/// Puts a finished casting on the sheets of those who are there, and moves the clock to its end.
pub fn charge(casting: &Casting, party: &mut Party, numbers: &HarmNumbers) {
    let progress = casting.progress();
    // One on the clock has had its time already, in steps that the GM took.
    let end = if casting.on_clock {
        progress.now()
    } else {
        party.clock.plus(progress.seconds)
    };
    party.set_clock(party.clock.max(end));
    for share in progress
        .shares()
        .iter()
        .filter(|share| share.caster.has_sheet)
    {
        if let Some(payer) = party.named_mut(&share.caster.name) {
            payer.suffer(&share.payment, end, numbers);
        }
    }
    let finished = matches!(progress.outcome, Some(Outcome::Success | Outcome::Backlash));
    let leader = progress
        .plan
        .members
        .first()
        .filter(|leader| leader.has_sheet);
    if finished
        && let Some(leader) = leader.and_then(|leader| party.named_mut(&leader.name))
        && casting.design.system.profile().learning != Learning::Never
    {
        name::add(&mut leader.performed, &casting.design.name);
    }
}

impl Activity {
    pub fn castings(&self) -> &[Casting] {
        match self {
            Self::Casting(casting) => std::slice::from_ref(casting),
            Self::Series(series) => &series.castings,
            _ => &[],
        }
    }

    /// Those who owe something and are not in the party.
    pub fn absentees(&self, party: &Party) -> Vec<String> {
        let mut names = Vec::new();
        for share in self
            .castings()
            .iter()
            .flat_map(|casting| casting.progress().shares())
        {
            if share.caster.has_sheet {
                name::add(&mut names, &share.caster.name);
            }
        }
        if let Self::Study(study) = self {
            names.push(study.student.clone());
        }
        names.retain(|name| party.named(name).is_none());
        names
    }

    pub fn settle(&self, party: &mut Party, numbers: &HarmNumbers) -> Settlement {
        let before = party.clone();
        match self {
            Self::Study(study) => {
                if let Some(student) = party.named_mut(&study.student) {
                    study.apply(student);
                }
                party.set_clock(party.clock.plus(study.seconds));
            }
            Self::Rest(rest) => {
                party.set_clock(party.clock.plus(rest.seconds(numbers)));
                party
                    .characters
                    .iter_mut()
                    .for_each(|character| character.rest(*rest, numbers));
            }
            _ => self
                .castings()
                .iter()
                .for_each(|casting| charge(casting, party, numbers)),
        }
        let sheets = before
            .characters
            .iter()
            .zip(&party.characters)
            .filter(|(before, after)| before != after);
        let change = |(before, after): (&Character, &Character)| SheetChange {
            who: after.name.clone(),
            before: SheetState::of(before),
            after: SheetState::of(after),
        };
        Settlement {
            clock_before: before.clock,
            clock_after: party.clock,
            sheets: sheets.map(change).collect(),
        }
    }
}
