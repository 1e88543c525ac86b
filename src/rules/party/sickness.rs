//! Diseases running their course as the clock moves.

use std::collections::BTreeMap;

use super::Party;
use super::character::Character;
use super::health::{Health, Rest};
use crate::rules::consequence::Removal;
use crate::rules::consequence::disease::Disease;
use crate::rules::consequence::impact::Impact;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::identity::Identified;
use crate::rules::core::roll::{Roll, Throw};
use crate::rules::core::time::{DAY, MAX_DAY, Moment};
use crate::rules::core::words::only_if;
use crate::rules::house::HouseRules;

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

/// Moves the clock, and keeps a list of the days of disease that pass.
pub struct DiseaseClock<'a> {
    pub rules: &'a HouseRules,
    /// The players' own saves, in order. The workbench rolls once they run out.
    pub throws: &'a [Throw],
    pub days: Vec<SickDay>,
    saves_made: usize,
    /// How many days of each character's each disease have been run.
    days_run: BTreeMap<(usize, String), i32>,
}

impl<'a> DiseaseClock<'a> {
    pub fn new(rules: &'a HouseRules, throws: &'a [Throw]) -> Self {
        Self {
            rules,
            throws,
            days: Vec::new(),
            saves_made: 0,
            days_run: BTreeMap::new(),
        }
    }

    pub fn pass_time(&mut self, party: &mut Party, to: Moment) {
        let loan_due = |party: &Party| {
            party
                .characters
                .iter()
                .filter_map(Character::loan_due)
                .min()
        };
        while let Some(due) = loan_due(party).filter(|due| *due <= to) {
            self.run_diseases(party, due);
            for sheet in &mut party.characters {
                sheet.repay(due, &self.rules.harm);
            }
        }
        self.run_diseases(party, to);
    }

    fn run_diseases(&mut self, party: &mut Party, to: Moment) {
        while let Some((at, who, course, disease)) = self.next_due(party).filter(|due| due.0 <= to)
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
        party.set_clock(to);
    }

    /// Each day in bed heals after that day's disease has had its turn.
    pub fn rest(&mut self, party: &mut Party, rest: Rest) {
        let (numbers, mut left) = (&self.rules.harm, rest);
        while let Rest::DaysInBed(days @ 2..) = left
            && self.next_due(party).is_some()
        {
            self.rest(party, Rest::DaysInBed(1));
            left = Rest::DaysInBed(days - 1);
        }
        self.pass_time(party, party.clock.plus(left.seconds(numbers)));
        for character in &mut party.characters {
            character.rest(left, numbers);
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
