//! The days as they pass, with the story kept up to date on the way.

use super::activity::Downtime;
use crate::rules::casting::Casting;
use crate::rules::casting::charge::charge;
use crate::rules::design::context::RulesContext;
use crate::rules::party::Party;
use crate::rules::party::health::Rest;
use crate::rules::party::passage::{Busy, Passage};
use crate::rules::solo::scene::Scene;
use crate::rules::solo::story_log::{Happening, StoryLog};
use crate::rules::solo::{scene, season};

/// Time passing for one activity.
pub(super) struct Course<'a> {
    pub passage: Passage<'a>,
    pub story_log: StoryLog,
    pub context: RulesContext<'a>,
}

impl Course<'_> {
    pub fn spend(&mut self, party: &mut Party, downtime: Downtime) {
        match downtime {
            Downtime::Wait { seconds } => self.wait(party, seconds, Busy::Nobody),
            Downtime::Vigil { seconds } => self.wait(party, seconds, Busy::Everyone),
            Downtime::Rest(Rest::Night) => self.rest(party, Rest::Night),
            Downtime::Rest(Rest::DaysInBed(days)) => {
                (0..days).for_each(|_| self.rest(party, Rest::DaysInBed(1)))
            }
            Downtime::Overnight { seconds } => {
                self.wait(party, seconds, Busy::Nobody);
                let has_no_season = party.story.season.is_none();
                self.rest(party, Rest::Night);
                if has_no_season {
                    self.morning(party);
                }
            }
        }
    }

    /// A season goes a day at a time, since each morning may bring someone.
    pub fn wait(&mut self, party: &mut Party, seconds: i64, busy: Busy) {
        let to = party.clock.plus(seconds);
        while party.clock < to {
            let dawn = self.context.rules.calendar.next_dawn(party.clock);
            let stop = if party.season().is_some() && dawn > party.clock {
                dawn.min(to)
            } else {
                to
            };
            self.step(party, |course, party| {
                course.passage.pass(party, stop, busy)
            });
        }
    }

    fn rest(&mut self, party: &mut Party, rest: Rest) {
        self.step(party, |course, party| course.passage.rest(party, rest));
    }

    pub fn cast(&mut self, party: &mut Party, casting: &Casting) {
        self.step(party, |course, party| {
            charge(casting, party, &mut course.passage);
            scene::follow_casting(casting, party, &mut course.story_log, course.context.rules);
        });
    }

    fn step(&mut self, party: &mut Party, pass: impl FnOnce(&mut Self, &mut Party)) {
        let rules = self.context.rules;
        let dawn = rules.calendar.next_dawn(party.clock);
        if party.has_nobody_to_tend() {
            let now = party.clock;
            let bleeding = party
                .characters
                .iter_mut()
                .filter(|own| own.is_bleeding(&rules.harm));
            bleeding.for_each(|alone| alone.bleed(now, &rules.harm));
        }
        pass(self, party);
        self.story_log.catch_up(party, &rules.harm);
        if party.season().is_some() && dawn <= party.clock {
            self.morning(party);
        }
    }

    fn morning(&mut self, party: &mut Party) {
        let mut next = season::morning(party, self.context);
        while let Some(scene) = next {
            scene.play(party, &mut self.story_log, &self.context.rules.harm);
            next = match &scene {
                Scene::Visit(visit) => season::rival(&visit.need, party, self.context),
                _ => None,
            };
            self.story_log
                .tell(party, Happening::Morning(Box::new(scene)));
        }
    }
}
