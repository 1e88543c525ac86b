//! What the journal records, and what each thing does to the party.

use crate::rules::casting::Casting;
use crate::rules::casting::charge::{charge, land};
use crate::rules::casting::series::Series;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::name;
use crate::rules::core::roll::Throw;
use crate::rules::core::time::Moment;
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::party::harm::Rest;
use crate::rules::party::sickness::DiseaseClock;
use crate::rules::settlement::Settlement;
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
    /// Something that changes no sheet, such as a found ritual and its seed.
    Remark(String),
    /// Harm or healing by hand.
    HarmOrHealing(Box<ConsequenceRolls>),
    /// Time in which a disease runs, with the saves that the players rolled themselves.
    Downtime(Downtime, Vec<Throw>),
    Scene(Scene),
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
}

impl Activity {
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
        for casting in self.castings() {
            let progress = casting.progress();
            for share in progress
                .shares()
                .iter()
                .filter(|share| share.caster.has_sheet)
            {
                name::add(&mut names, &share.caster.name);
            }
            for who in progress
                .consequence_rolls
                .iter()
                .flat_map(|rolls| &rolls.people)
            {
                if casting.applies && who.has_sheet {
                    name::add(&mut names, &who.name);
                }
            }
        }
        if let Self::Study(study) = self {
            names.push(study.student.clone());
        }
        names.retain(|name| party.named(name).is_none());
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
                if let Some(student) = party.named_mut(&study.student) {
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
            Self::Scene(scene) => scene.play(party, &mut story_log, &rules.harm),
            Self::Casting(_) | Self::Series(_) | Self::Remark(_) => {
                for casting in self.castings() {
                    charge(casting, party, &mut disease_clock);
                    scene::follow_casting(casting, party, &mut story_log, rules);
                }
            }
        }
        story_log.enforce_deadlines(party);
        Settlement {
            happenings: story_log.happenings,
            ..Settlement::between(&before, party, disease_clock.days)
        }
    }
}
