//! What an activity did to the party, field by field, so that it can be taken back.

pub mod activity;
pub mod by_hand;
mod course;

use crate::rules::consequence::condition::{self, Condition};
use crate::rules::consequence::harm::{Harm, revert};
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::limits::{MAX_GP, MAX_XP};
use crate::rules::core::time::Moment;
use crate::rules::design::context::Rituals;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::passage::SickDay;
use crate::rules::solo::story_log::Happening;

/// The parts of a sheet that an activity can change.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetState {
    pub harm: Harm,
    pub learned: Vec<String>,
    pub mastered: Vec<String>,
    pub performed: Vec<String>,
    pub needs_clue: Vec<String>,
    pub conditions: Vec<Condition>,
    pub xp: Option<i32>,
    pub level: i32,
    pub hp: Option<i32>,
    pub free_from: Option<Moment>,
}

impl SheetState {
    pub fn of(sheet: &Character) -> Self {
        Self {
            harm: sheet.harm.clone(),
            learned: sheet.learned.clone(),
            mastered: sheet.mastered.clone(),
            performed: sheet.performed.clone(),
            needs_clue: sheet.needs_clue.clone(),
            conditions: sheet.conditions.clone(),
            xp: sheet.xp,
            level: sheet.level,
            hp: sheet.hp,
            free_from: sheet.free_from,
        }
    }
}

/// One character's sheet, before and after.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetChange {
    pub id: Identity,
    /// Their identity was not in the file until this.
    pub wrote_id: bool,
    /// Their name at the time.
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
    /// What went into the purse. Below zero, it was spent.
    pub gp: i32,
    /// Whether gold was counted before, if this began or stopped the counting.
    pub was_counted: Option<bool>,
    pub sick_days: Vec<SickDay>,
    /// What came of needs and threads.
    pub happenings: Vec<Happening>,
}

impl SheetChange {
    /// Whether it left them harmed, healed or under a condition.
    pub fn is_felt(&self) -> bool {
        self.before.harm != self.after.harm || self.before.conditions != self.after.conditions
    }

    pub fn is_a_death(&self) -> bool {
        self.after.harm.died.is_some() && self.before.harm.died != self.after.harm.died
    }

    /// The conditions whose time ran out by then.
    pub fn lapsed(&self, now: Moment) -> impl Iterator<Item = &Condition> {
        let has_lapsed = move |own: &&Condition| {
            own.ends.is_some_and(|ends| ends <= now) && !self.after.conditions.contains(own)
        };
        self.before.conditions.iter().filter(has_lapsed)
    }

    pub fn xp_spent(&self) -> i32 {
        self.before.xp.unwrap_or(0) - self.after.xp.unwrap_or(0)
    }
}

impl Settlement {
    pub fn between(before: &Party, after: &Party, sick_days: Vec<SickDay>) -> Self {
        let changed = before
            .characters
            .iter()
            .filter_map(|sheet| Some((sheet, after.get(&sheet.id())?)))
            .filter(|(before, after)| before != after);
        let change = |(before, after): (&Character, &Character)| SheetChange {
            id: after.id(),
            wrote_id: false,
            who: after.name.clone(),
            before: SheetState::of(before),
            after: SheetState::of(after),
        };
        Self {
            clock_before: before.clock,
            clock_after: after.clock,
            sheets: changed.map(change).collect(),
            gp: after.gp.unwrap_or(0) - before.gp.unwrap_or(0),
            was_counted: if before.gp.is_some() == after.gp.is_some() {
                None
            } else {
                Some(before.gp.is_some())
            },
            sick_days,
            happenings: Vec::new(),
        }
    }
    /// The sheets that no longer stand as this left them.
    pub fn overtaken<'a>(&'a self, party: &Party) -> Vec<&'a SheetChange> {
        let stands = |change: &SheetChange| {
            party.get(&change.id).is_some_and(|now| {
                change.before.harm == change.after.harm || now.harm == change.after.harm
            })
        };
        self.sheets
            .iter()
            .filter(|change| !stands(change))
            .collect()
    }

    /// Restores what still stands, and elsewhere takes back only this activity's part.
    pub fn take_back(&self, party: &mut Party, rituals: &dyn Rituals) {
        if party.clock >= self.clock_after {
            party.clock = party.clock.plus(self.clock_before.since(self.clock_after));
        }
        let purse = match self.was_counted {
            None => party.gp,
            Some(true) => party.gp.or(Some(0)),
            Some(false) => None,
        };
        party.gp = purse.map(|gp| gp.saturating_sub(self.gp).clamp(0, MAX_GP));
        for happening in self.happenings.iter().rev() {
            happening.take_back(party);
        }
        for change in &self.sheets {
            let SheetChange {
                id, before, after, ..
            } = change;
            let Some(sheet) = party.get_mut(id) else {
                continue;
            };
            if change.wrote_id {
                sheet.unpin_id();
            }
            sheet.harm.take_back(&before.harm, &after.harm);
            sheet.xp = sheet.xp.map(|xp| (xp + change.xp_spent()).clamp(0, MAX_XP));
            condition::take_back(&mut sheet.conditions, &before.conditions, &after.conditions);
            if (sheet.level, sheet.hp) == (after.level, after.hp) {
                (sheet.level, sheet.hp) = (before.level, before.hp);
            }
            if sheet.free_from == after.free_from {
                sheet.free_from = before.free_from;
            }
            // A ritual may have been renamed since, on the sheet too.
            let revert = |list: &mut Vec<String>, before: &[String], after: &[String]| {
                let today = |then: &[String]| -> Vec<String> {
                    let renamed =
                        |own: &String| rituals.named(own).map(|ritual| ritual.name().to_owned());
                    then.iter()
                        .map(|own| {
                            renamed(own)
                                .filter(|new| !list.contains(own) && new != own)
                                .unwrap_or(own.clone())
                        })
                        .collect()
                };
                let (before, after) = (today(before), today(after));
                revert(list, &before, &after);
            };
            revert(&mut sheet.learned, &before.learned, &after.learned);
            revert(&mut sheet.mastered, &before.mastered, &after.mastered);
            revert(&mut sheet.performed, &before.performed, &after.performed);
            revert(&mut sheet.needs_clue, &before.needs_clue, &after.needs_clue);
        }
    }
}
