//! What an activity did to the party, field by field, so that it can be taken back.

use crate::rules::core::time::Moment;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::harm::{Harm, revert};

/// The parts of a sheet that an activity can change.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetState {
    pub harm: Harm,
    pub learned: Vec<String>,
    pub mastered: Vec<String>,
    pub performed: Vec<String>,
    pub needs_clue: Vec<String>,
}

impl SheetState {
    pub fn of(character: &Character) -> Self {
        let Character {
            harm,
            learned,
            mastered,
            performed,
            needs_clue,
            ..
        } = character.clone();
        Self {
            harm,
            learned,
            mastered,
            performed,
            needs_clue,
        }
    }
}

/// One character's sheet, before and after.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetChange {
    pub who: String,
    pub before: SheetState,
    pub after: SheetState,
}

/// Each field's before and after, so that an activity can be taken back.
#[derive(Clone, Debug, PartialEq)]
pub struct Settlement {
    pub clock_before: Moment,
    pub clock_after: Moment,
    pub sheets: Vec<SheetChange>,
}

impl Settlement {
    /// The sheets that no longer stand as this left them.
    pub fn overtaken<'a>(&'a self, party: &Party) -> Vec<&'a SheetChange> {
        let stands = |change: &SheetChange| {
            party.named(&change.who).is_some_and(|now| {
                change.before.harm == change.after.harm || now.harm == change.after.harm
            })
        };
        self.sheets
            .iter()
            .filter(|change| !stands(change))
            .collect()
    }

    /// Restores what still stands, and elsewhere takes back only this activity's part.
    pub fn take_back(&self, party: &mut Party) {
        if party.clock >= self.clock_after {
            party.clock = party.clock.plus(self.clock_before.since(self.clock_after));
        }
        for SheetChange { who, before, after } in &self.sheets {
            let Some(sheet) = party.named_mut(who) else {
                continue;
            };
            sheet.harm.take_back(&before.harm, &after.harm);
            revert(&mut sheet.learned, &before.learned, &after.learned);
            revert(&mut sheet.mastered, &before.mastered, &after.mastered);
            revert(&mut sheet.performed, &before.performed, &after.performed);
            revert(&mut sheet.needs_clue, &before.needs_clue, &after.needs_clue);
        }
    }
}
