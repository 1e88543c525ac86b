//! What the journal records, and what each thing does to the party.

use super::course::Course;
use crate::rules::casting::Casting;
use crate::rules::casting::charge::land;
use crate::rules::casting::series::Series;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::name;
use crate::rules::core::roll::Throw;
use crate::rules::core::time::Moment;
use crate::rules::design::context::RulesContext;
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::health::Rest;
use crate::rules::party::passage::{Busy, Passage};
use crate::rules::settlement::Settlement;
use crate::rules::settlement::by_hand::ByHand;
use crate::rules::solo::scene::Scene;
use crate::rules::solo::story_log::StoryLog;
use crate::rules::study::Study;

/// What a journal entry is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    Casting(Box<Casting>),
    Series(Series),
    Study(Study),
    /// The user's own words, which change no sheet.
    Remark(String),
    Found {
        ritual: String,
        seed: u64,
    },
    /// Harm or healing by hand.
    HarmOrHealing(Box<ConsequenceRolls>),
    /// With the saves against disease that the players rolled themselves.
    Downtime(Downtime, Vec<Throw>),
    Scene(Scene),
    ByHand(ByHand),
}

/// Time that passes with nothing cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Downtime {
    Rest(Rest),
    Wait {
        seconds: i64,
    },
    /// A wait in which nobody sleeps.
    Vigil {
        seconds: i64,
    },
    /// The rest of a day, of so many seconds, and then a night's rest.
    Overnight {
        seconds: i64,
    },
}

impl Downtime {
    /// Until the next dawn that leaves time for a whole night's rest.
    pub fn until_morning(now: Moment, rules: &HouseRules) -> Self {
        let rested = now.plus(Rest::Night.seconds(&rules.harm));
        // Whoever goes to bed late gets up late, and doesn't lose a day by it.
        let morning = rules.calendar.next_dawn(now).max(rested);
        Self::Overnight {
            seconds: morning.since(rested),
        }
    }

    pub fn seconds(self, numbers: &HarmNumbers) -> i64 {
        match self {
            Self::Rest(rest) => rest.seconds(numbers),
            Self::Wait { seconds } | Self::Vigil { seconds } => seconds,
            Self::Overnight { seconds } => seconds + Rest::Night.seconds(numbers),
        }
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

    /// Whether it is harm, healing or gold that the user typed in.
    pub fn is_by_hand(&self) -> bool {
        matches!(self, Self::ByHand(_) | Self::HarmOrHealing(_))
    }

    /// Whether it is small bookkeeping, which the record keeps out of the way.
    pub fn is_bookkeeping(&self) -> bool {
        self.is_by_hand() || matches!(self, Self::Downtime(..))
    }

    /// Those who owe something and are not in the party.
    pub fn absentees(&self, party: &Party) -> Vec<String> {
        let mut names = Vec::new();
        let mut look_for = |name: &str, sheet: Option<&Identity>| {
            if sheet.is_some_and(|id| party.get(id).is_none()) {
                name::add(&mut names, name);
            }
        };
        for casting in self.castings() {
            let progress = casting.progress();
            for share in progress.shares() {
                look_for(&share.caster.name, share.caster.sheet.as_ref());
            }
            if casting.applies
                && let Some(rolls) = &progress.consequence_rolls
            {
                for who in &rolls.people {
                    look_for(&who.name, who.sheet.as_ref());
                }
            }
        }
        if let Self::Study(study) = self {
            look_for(&study.student, Some(&study.student_id));
        }
        names
    }

    pub fn settle(&self, party: &mut Party, context: RulesContext) -> Settlement {
        let (before, rules) = (party.clone(), context.rules);
        let throws = if let Self::Downtime(_, throws) = self {
            throws.as_slice()
        } else {
            &[]
        };
        let mut course = Course {
            passage: Passage::new(rules, throws),
            story_log: StoryLog::default(),
            context,
        };
        let is_a_days_errand =
            matches!(self, Self::Scene(Scene::Errand(own)) if own.goal.takes_the_day());
        if is_a_days_errand || matches!(self, Self::Study(_)) {
            course.wait(party, party.work_begins().since(party.clock), Busy::Nobody);
        }
        match self {
            Self::Study(study) => {
                if let Some(student) = party.get_mut(&study.student_id) {
                    study.apply(student);
                }
                course.wait(party, study.seconds, Busy::Nobody);
            }
            Self::Downtime(downtime, _) => course.spend(party, *downtime),
            Self::HarmOrHealing(rolls) => {
                drop(land(rolls, party, before.clock, &rules.harm, false))
            }
            Self::ByHand(change) => change.apply(party, &mut course.story_log, &rules.harm),
            Self::Scene(scene) => {
                if let (Scene::Stage(_), Some(season)) = (scene, party.season()) {
                    course.wait(party, season.dusk().since(party.clock), Busy::Nobody);
                }
                scene.play(party, &mut course.story_log, &rules.harm);
                if is_a_days_errand {
                    course.spend(party, Downtime::until_morning(party.clock, rules));
                }
            }
            Self::Casting(_) | Self::Series(_) | Self::Remark(_) | Self::Found { .. } => {
                for casting in self.castings() {
                    course.cast(party, casting);
                }
            }
        }
        course.story_log.catch_up(party, &rules.harm);
        let mut settlement = Settlement {
            happenings: course.story_log.happenings,
            ..Settlement::between(&before, party, course.passage.days)
        };
        // Taking this back must find them, whatever they are called by then.
        for change in &mut settlement.sheets {
            if let Some(sheet) = party.get_mut(&change.id) {
                change.wrote_id = sheet.pin_id();
            }
        }
        settlement
    }
}
