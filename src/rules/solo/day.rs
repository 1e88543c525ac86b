//! A day of a season holds one piece of work: a casting for a need, a lesson or an errand.
//! Lessons and errands last until morning, so only a casting has to be remembered.

use std::borrow::Cow;

use super::standing::TROUBLES_A_LETDOWN;
use super::story_log::{Happening, StoryLog};
use super::terms::TooEarly;
use crate::rules::core::time::{DAY, Moment};
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::need::Need;
use crate::rules::party::passage::{Busy, Passage};
use crate::rules::study::{Lesson, Study};

/// A need that is lost is a letdown, and leaves a thread as well.
pub const TROUBLES_A_LOSS: usize = TROUBLES_A_LETDOWN + 1;

impl Party {
    /// When the next piece of work can begin.
    pub fn work_begins(&self) -> Moment {
        let rests_until = self.season().and_then(|season| season.rests_until);
        rests_until.map_or(self.clock, |until| until.max(self.clock))
    }

    /// When a casting can begin, after so many days of study.
    pub fn studied_by(&self, days: i32) -> Moment {
        self.work_begins().plus(i64::from(days) * DAY)
    }

    /// The sheets as they will be when a casting can begin, after so many days of study. The clock stays as it is.
    pub fn after_study(&self, days: i32, rules: &HouseRules) -> Cow<'_, Self> {
        let mut party = Cow::Borrowed(self);
        let then = self.studied_by(days);
        if then > self.clock && self.characters.iter().any(Character::may_mend) {
            Passage::new(rules, &[]).pass(party.to_mut(), then, Busy::Nobody);
            party.to_mut().clock = self.clock;
        }
        party
    }

    pub fn has_worked_today(&self) -> bool {
        self.work_begins() > self.clock
    }

    /// Two at once would get round a day's one piece of work, and the last night's one casting.
    pub fn room_for_a_casting(&self, is_one_under_way: bool) -> Result<(), TooEarly> {
        match self.season() {
            Some(_) if is_one_under_way => Err(TooEarly::UnderWay),
            _ => Ok(()),
        }
    }

    /// Whether so many days of study, and then a casting of so many seconds, would end in time.
    pub fn has_time_for(&self, need: &Need, days: i32, seconds: i64) -> bool {
        self.studied_by(days).plus(seconds) <= need.deadline
    }
}

impl StoryLog {
    /// The last night comes whatever was done that day.
    pub(super) fn spend_the_day(&mut self, party: &mut Party, rules: &HouseRules) {
        if let Some(season) = party.season() {
            let until = rules.calendar.next_dawn(party.clock).min(season.dusk());
            self.tell(party, Happening::DaySpent(until));
        }
    }
}

impl Lesson {
    /// The seed of its die. `of_the_moment` serves outside a season, which has dice of its own.
    pub fn seed_in(&self, party: &Party, of_the_moment: u64) -> u64 {
        self.seed(party.season_seed(None).unwrap_or(of_the_moment), party)
    }
}

impl Study {
    /// In a season the lost day is the whole price of a miss. A bar on this ritual would only be dodged by designing its twin.
    pub fn made_in(self, party: &Party) -> Result<Self, TooEarly> {
        if party.has_worked_today() {
            return Err(TooEarly::Tomorrow);
        }
        Ok(Self {
            may_retry: party.season().is_some(),
            ..self
        })
    }
}
