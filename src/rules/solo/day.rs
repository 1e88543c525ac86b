//! A day of a season holds one piece of work: a casting for a need, a lesson or an errand.
//! Lessons and errands last until morning, so only a casting has to be remembered.

use super::standing::TROUBLES_A_LETDOWN;
use super::story_log::{Happening, StoryLog};
use crate::rules::core::time::{DAY, Moment};
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::party::need::Need;
use crate::rules::study::Study;

/// A need that is lost is a letdown, and leaves a thread as well.
pub const TROUBLES_A_LOSS: usize = TROUBLES_A_LETDOWN + 1;

impl Party {
    /// When the next piece of work can begin.
    pub fn work_begins(&self) -> Moment {
        let rests_until = self.season().and_then(|season| season.rests_until);
        rests_until.map_or(self.clock, |until| until.max(self.clock))
    }

    pub fn has_worked_today(&self) -> bool {
        self.work_begins() > self.clock
    }

    /// Whether so many days of study, and then a casting of so many seconds, would end in time.
    pub fn has_time_for(&self, need: &Need, days: i32, seconds: i64) -> bool {
        self.work_begins().plus(i64::from(days) * DAY + seconds) <= need.deadline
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

impl Study {
    /// In a season the lost day is the whole price of a miss. A bar on this ritual would only be dodged by designing its twin.
    pub fn made_in(self, party: &Party) -> Self {
        Self {
            may_retry: party.season().is_some(),
            ..self
        }
    }
}
