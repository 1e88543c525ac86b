//! What the journal records, and what each thing does to the party.

use crate::rules::casting::Casting;
use crate::rules::casting::charge::{charge, land};
use crate::rules::casting::series::Series;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::name;
use crate::rules::core::roll::Throw;
use crate::rules::core::time::Moment;
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::health::Rest;
use crate::rules::party::sickness::DiseaseClock;
use crate::rules::settlement::Settlement;
use crate::rules::settlement::by_hand::ByHand;
use crate::rules::solo::scene::{self, Scene};
use crate::rules::solo::story_log::StoryLog;
use crate::rules::study::Study;

/// What a journal entry is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    Casting(Box<Casting>),
    Series(Series),
    Study(Study),
    Rest(Rest),
    /// The user's own words, which change no sheet.
    Remark(String),
    Found {
        ritual: String,
        seed: u64,
    },
    /// Harm or healing by hand.
    HarmOrHealing(Box<ConsequenceRolls>),
    /// Time in which a disease runs, with the saves that the players rolled themselves.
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
            Self::Wait { seconds } => seconds,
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

    pub fn settle(&self, party: &mut Party, rules: &HouseRules) -> Settlement {
        let before = party.clone();
        let throws = if let Self::Downtime(_, throws) = self {
            throws.as_slice()
        } else {
            &[]
        };
        let mut disease_clock = DiseaseClock::new(rules, throws);
        let mut story_log = StoryLog::default();
        match self {
            Self::Study(study) => {
                if let Some(student) = party.get_mut(&study.student_id) {
                    study.apply(student);
                }
                disease_clock.pass_time(party, party.clock.plus(study.seconds));
            }
            Self::Rest(rest) | Self::Downtime(Downtime::Rest(rest), _) => {
                disease_clock.rest(party, *rest)
            }
            Self::Downtime(Downtime::Wait { seconds }, _) => {
                disease_clock.pass_time(party, party.clock.plus(*seconds))
            }
            Self::Downtime(Downtime::Overnight { seconds }, _) => {
                disease_clock.pass_time(party, party.clock.plus(*seconds));
                disease_clock.rest(party, Rest::Night);
            }
            Self::HarmOrHealing(rolls) => drop(land(rolls, party, before.clock, &rules.harm)),
            Self::ByHand(change) => change.apply(party, &mut story_log, &rules.harm),
            Self::Scene(scene) => scene.play(party, &mut story_log, &rules.harm),
            Self::Casting(_) | Self::Series(_) | Self::Remark(_) | Self::Found { .. } => {
                for casting in self.castings() {
                    charge(casting, party, &mut disease_clock);
                    scene::follow_casting(casting, party, &mut story_log, rules);
                }
            }
        }
        story_log.enforce_deadlines(party, &rules.harm);
        story_log.follow_season(party, &rules.harm);
        // A long rest can bring the confrontation and pass its deadline too.
        story_log.enforce_deadlines(party, &rules.harm);
        let mut settlement = Settlement {
            happenings: story_log.happenings,
            ..Settlement::between(&before, party, disease_clock.days)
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
