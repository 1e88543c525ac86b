//! The one way in which time passes: people sleep, diseases run, and what was borrowed comes undone.

use std::collections::BTreeMap;

use super::Party;
use super::character::Character;
use super::health::{Health, Rest};
use crate::rules::consequence::disease::Disease;
use crate::rules::consequence::harm::Harm;
use crate::rules::consequence::impact::Impact;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::consequence::{Fate, Removal};
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::dice::{Purpose, Roller, seed_of};
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::roll::{Roll, Throw};
use crate::rules::core::time::{DAY, MAX_DAY, Moment};
use crate::rules::core::words::only_if;
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::HarmNumbers;

/// A clock that is set years ahead runs this many days of each disease, and passes over the rest.
const MOST_DAYS: i32 = 1000;

/// One day of one character's disease.
#[derive(Clone, Debug, PartialEq)]
pub struct SickDay {
    pub at: Moment,
    pub who: String,
    pub disease: String,
    /// The first day has none.
    pub save: Option<Roll>,
    pub damage: AbilityDamage,
    pub cured: bool,
    /// What is left to the GM.
    pub note: String,
}

/// Who can't sleep while some time passes.
#[derive(Clone, Copy, PartialEq)]
pub enum Busy<'a> {
    Nobody,
    Casting(&'a [Identity]),
    /// They go without, or are having a rest that counts by itself.
    Everyone,
}

/// Moves the clock, and keeps a list of the days of disease that pass.
pub struct Passage<'a> {
    pub rules: &'a HouseRules,
    /// The players' own saves, in order. The workbench rolls once they run out.
    pub throws: &'a [Throw],
    pub days: Vec<SickDay>,
    saves_made: usize,
    /// How many days of each character's each disease have been run.
    days_run: BTreeMap<(usize, String), i32>,
}

impl<'a> Passage<'a> {
    pub fn new(rules: &'a HouseRules, throws: &'a [Throw]) -> Self {
        Self {
            rules,
            throws,
            days: Vec::new(),
            saves_made: 0,
            days_run: BTreeMap::new(),
        }
    }

    pub fn pass(&mut self, party: &mut Party, to: Moment, busy: Busy) {
        // Once a night has changed nobody, later ones won't until something else happens.
        let mut is_settled = false;
        loop {
            let dawn = self.rules.calendar.next_dawn(party.clock);
            let stops = [
                (!is_settled && dawn > party.clock).then_some(dawn),
                self.next_due(party).map(|due| due.0),
                party
                    .characters
                    .iter()
                    .filter_map(Character::loan_due)
                    .min(),
            ];
            let next = stops.into_iter().flatten().min().filter(|next| *next <= to);
            let stop = next.unwrap_or(to).max(party.clock);
            let seconds = stop.since(party.clock);
            for sheet in &mut party.characters {
                if seconds > 0 && sheet.is_bleeding(&self.rules.harm) {
                    sheet.harm.stable = true;
                }
                // Written down, or a negative level's ending would raise them.
                if seconds > 0 && sheet.health(&self.rules.harm) == Health::Dead {
                    sheet.harm.fate = Some(Fate::Dead);
                }
                let is_busy = match busy {
                    Busy::Casting(circle) => circle.contains(&sheet.id()),
                    _ => busy == Busy::Everyone,
                };
                if is_busy && seconds > 0 {
                    sheet.free_from = Some(sheet.free_since(dawn).plus(seconds));
                }
            }
            self.run_diseases(party, stop, to);
            party.set_clock(stop);
            if next.is_none() {
                return;
            }
            let before = party.characters.clone();
            for sheet in &mut party.characters {
                sheet.repay(stop, &self.rules.harm);
                if stop == dawn && seconds > 0 {
                    sheet.wake(dawn, &self.rules.harm);
                }
            }
            is_settled = stop == dawn && busy == Busy::Nobody && before == party.characters;
        }
    }

    /// Runs the days that are due by `now`, on the way `to` a later time.
    fn run_diseases(&mut self, party: &mut Party, now: Moment, to: Moment) {
        while let Some((at, who, course, disease)) = self.next_due(party).filter(|due| due.0 <= now)
        {
            let sick = &mut party.characters[who];
            let days_run = self
                .days_run
                .entry((who, disease.name.clone()))
                .or_default();
            *days_run += 1;
            let is_the_last = *days_run == MOST_DAYS;
            if *days_run > MOST_DAYS {
                sick.harm.courses[course].days += (to.since(at) / DAY) as i32 + 1;
                continue;
            }
            sick.lapse(at);
            self.run_day(sick, course, &disease, at);
            if is_the_last && let Some(day) = self.days.last_mut() {
                day.note = "The workbench rolls no more than 1,000 days of a disease at once, and passes over the rest.".into();
            }
        }
    }

    /// A rest that is ordered, which heals after its diseases have had their turn.
    pub fn rest(&mut self, party: &mut Party, rest: Rest) {
        let numbers = &self.rules.harm;
        self.pass(
            party,
            party.clock.plus(rest.seconds(numbers)),
            Busy::Everyone,
        );
        for sheet in &mut party.characters {
            sheet.rest(rest, numbers);
            sheet.free_from = Some(party.clock);
        }
    }

    /// When, whose, which of their courses, and its numbers.
    fn next_due(&self, party: &Party) -> Option<(Moment, usize, usize, Disease)> {
        let mut due = Vec::new();
        for (who, sick) in party.characters.iter().enumerate() {
            for (at, course) in sick.harm.courses.iter().enumerate() {
                if let Some(disease) = Disease::named(&course.disease, &self.rules.diseases)
                    && sick.health(&self.rules.harm) != Health::Dead
                {
                    due.push((
                        course.next_day(sick.id().as_str(), &disease),
                        who,
                        at,
                        disease,
                    ));
                }
            }
        }
        // The clock's last day never ends.
        due.into_iter()
            .filter(|due| due.0.day() < MAX_DAY)
            .min_by_key(|due| due.0)
    }

    fn run_day(&mut self, sick: &mut Character, at: usize, disease: &Disease, now: Moment) {
        let (numbers, mut course) = (&self.rules.harm, sick.harm.courses[at].clone());
        let mut rolls = ConsequenceRolls {
            consequence: disease.day(course.days == 0),
            save_dc: disease.dc,
            people: vec![sick.as_recipient(numbers)],
            ..ConsequenceRolls::default()
        };
        let seed = course.seed(sick.id().as_str(), course.days);
        if rolls
            .roll_rest(seed, &mut self.throws.iter().copied().skip(self.saves_made))
            .is_err()
        {
            rolls.roll_rest(seed, &mut std::iter::empty()).ok();
        }
        let (save, impact) = (rolls.save_of(0), rolls.impact(0));
        let passed = save.is_some_and(|save| save.passed);
        self.saves_made += usize::from(save.is_some());
        course.days += 1;
        course.saves_in_a_row = if passed { course.saves_in_a_row + 1 } else { 0 };
        let cured =
            passed && disease.saves_to_cure > 0 && course.saves_in_a_row >= disease.saves_to_cure;
        self.days.push(SickDay {
            at: now,
            who: sick.name.clone(),
            disease: course.disease.clone(),
            save,
            damage: impact.harm.ability_damage,
            cured,
            note: only_if(!passed, &disease.text),
        });
        let removes = if cured {
            vec![Removal::Named(course.disease.clone())]
        } else {
            Vec::new()
        };
        sick.harm.courses[at] = course;
        sick.undergo(&Impact { removes, ..impact }, now, numbers);
    }
}

impl Character {
    /// The moment from which their time before this dawn counts as free.
    fn free_since(&self, dawn: Moment) -> Moment {
        let last_dawn = dawn.plus(-DAY);
        self.free_from
            .map_or(last_dawn, |own| own.clamp(last_dawn, dawn))
    }

    /// Whoever has had the hours free has slept.
    fn wake(&mut self, dawn: Moment, numbers: &HarmNumbers) {
        if dawn.since(self.free_since(dawn)) >= Rest::Night.seconds(numbers) {
            self.rest(Rest::Night, numbers);
        }
        self.free_from = None;
    }

    pub fn is_bleeding(&self, numbers: &HarmNumbers) -> bool {
        !self.harm.stable && self.health(numbers) == Health::Dying
    }

    /// Rolls each round until they are stable or dead.
    pub fn bleed(&mut self, now: Moment, numbers: &HarmNumbers) {
        const STABLE_PERCENT: i32 = 10;
        // The dice follow from who and when, so that an undo can't fish for others.
        let mut roller = Roller::new(
            seed_of(self.id().as_str().as_bytes()),
            Purpose::Dying,
            now.since(Moment::at(1, 0)) as usize,
        );
        for hp in (numbers.dead_at_hp..self.present_hp(numbers).unwrap_or(-1)).rev() {
            if roller.percent(STABLE_PERCENT) {
                return self.harm.stable = true;
            }
            let fate = (hp == numbers.dead_at_hp).then_some(Fate::Dead);
            self.undergo(
                &Harm {
                    damage: 1,
                    fate,
                    ..Harm::default()
                }
                .into(),
                now,
                numbers,
            );
        }
    }
}
