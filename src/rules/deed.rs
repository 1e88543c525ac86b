//! What the journal records, what each does to the party, and how that is taken back.

use serde::{Deserialize, Serialize};

use super::casting::{Casting, Outcome};
use super::character::Character;
use super::harm::{Harm, Rest, revert};
use super::name;
use super::numbers::HarmNumbers;
use super::party::Party;
use super::series::Series;
use super::study::Study;
use super::time::Moment;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Casting(Box<Casting>),
    Series(Series),
    Study(Study),
    Rest(Rest),
    /// Something that changes no sheet, such as a found ritual and its seed.
    Remark(String),
}

/// The parts of a sheet that a deed can change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub harm: Harm,
    pub learned: Vec<String>,
    pub mastered: Vec<String>,
    pub performed: Vec<String>,
    pub needs_clue: Vec<String>,
}

impl Marks {
    pub fn of(character: &Character) -> Self {
        let Character { harm, learned, mastered, performed, needs_clue, .. } = character.clone();
        Self { harm, learned, mastered, performed, needs_clue }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SheetChange {
    pub who: String,
    pub before: Marks,
    pub after: Marks,
}

/// Each field's before and after, so that a deed can be taken back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settlement {
    pub clock_before: Moment,
    pub clock_after: Moment,
    pub sheets: Vec<SheetChange>,
}

/// Puts a finished casting on the sheets of those who are there, and moves the clock to its end.
pub fn charge(casting: &Casting, party: &mut Party, numbers: &HarmNumbers) {
    let progress = casting.progress();
    // One on the clock has had its time already, in steps that the GM took.
    let end = if casting.on_clock { progress.now() } else { party.clock.plus(progress.seconds) };
    party.set_clock(party.clock.max(end));
    for share in progress.shares().iter().filter(|share| share.caster.has_sheet) {
        if let Some(payer) = party.named_mut(&share.caster.name) {
            payer.suffer(&share.payment, end, numbers);
        }
    }
    let finished = matches!(progress.outcome, Some(Outcome::Success | Outcome::Backlash));
    let leader = progress.plan.members.first().filter(|leader| leader.has_sheet && finished);
    if let Some(leader) = leader.and_then(|leader| party.named_mut(&leader.name))
        && casting.design.system != super::system::System::Weaving
    {
        name::add(&mut leader.performed, &casting.design.name);
    }
}

impl Deed {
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
        for share in self.castings().iter().flat_map(|casting| casting.progress().shares()) {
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
                party.characters.iter_mut().for_each(|character| character.rest(*rest, numbers));
            }
            _ => self.castings().iter().for_each(|casting| charge(casting, party, numbers)),
        }
        let sheets =
            before.characters.iter().zip(&party.characters).filter(|(before, after)| before != after);
        let change = |(before, after): (&Character, &Character)| SheetChange {
            who: after.name.clone(),
            before: Marks::of(before),
            after: Marks::of(after),
        };
        Settlement {
            clock_before: before.clock,
            clock_after: party.clock,
            sheets: sheets.map(change).collect(),
        }
    }
}

impl Settlement {
    /// The sheets that no longer stand as this left them.
    pub fn overtaken<'a>(&'a self, party: &Party) -> Vec<&'a SheetChange> {
        let stands = |change: &SheetChange| {
            party
                .named(&change.who)
                .is_some_and(|now| change.before.harm == change.after.harm || now.harm == change.after.harm)
        };
        self.sheets.iter().filter(|change| !stands(change)).collect()
    }

    /// Restores what still stands, and elsewhere takes back only this deed's part.
    pub fn take_back(&self, party: &mut Party) {
        if party.clock >= self.clock_after {
            party.clock = party.clock.plus(self.clock_before.since(self.clock_after));
        }
        for SheetChange { who, before, after } in &self.sheets {
            let Some(sheet) = party.named_mut(who) else { continue };
            sheet.harm.take_back(&before.harm, &after.harm);
            revert(&mut sheet.learned, &before.learned, &after.learned);
            revert(&mut sheet.mastered, &before.mastered, &after.mastered);
            revert(&mut sheet.performed, &before.performed, &after.performed);
            revert(&mut sheet.needs_clue, &before.needs_clue, &after.needs_clue);
        }
    }
}
