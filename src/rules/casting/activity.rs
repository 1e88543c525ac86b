//! What the journal records, and what each thing does to the party.

use super::scene::{self, Scene};
use super::series::Series;
use super::settlement::Settlement;
use super::study::Study;
use super::{Casting, Outcome, Progress};
use crate::rules::consequence::impact::Impact;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::name;
use crate::rules::core::roll::Throw;
use crate::rules::core::time::Moment;
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::harm::Rest;
use crate::rules::party::sickness::DiseaseClock;
use crate::rules::party::story::StoryLog;
use crate::rules::party::undergo::Undergone;
use crate::rules::systems::profile::Learning;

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

/// Puts a finished casting on the sheets of those who are there, and moves the clock to its end.
/// Gives what its consequence came to for each person.
pub fn charge(
    casting: &Casting,
    party: &mut Party,
    disease_clock: &mut DiseaseClock,
) -> Vec<Undergone> {
    let (progress, numbers) = (casting.progress(), &disease_clock.rules.harm);
    // One on the clock has had its time already, in steps that the GM took.
    let end = if casting.on_clock {
        progress.now()
    } else {
        party.clock.plus(progress.seconds)
    };
    if !casting.shares_time {
        disease_clock.pass_time(party, party.clock.max(end));
    }
    // As a rule the consequence lands first, so that no ritual heals its own toll.
    let toll_comes_first = casting.design.system.profile().toll_comes_first;
    if toll_comes_first {
        take_toll(casting, &progress, party, end, numbers);
    }
    let rolls = progress
        .consequence_rolls
        .as_ref()
        .filter(|_| casting.applies);
    let undergone = rolls.map(|rolls| land(rolls, party, end, numbers));
    if !toll_comes_first {
        take_toll(casting, &progress, party, end, numbers);
    }
    take_costs(casting, &progress, party);
    undergone.unwrap_or_default()
}

fn take_toll(
    casting: &Casting,
    progress: &Progress,
    party: &mut Party,
    now: Moment,
    numbers: &HarmNumbers,
) {
    for share in progress
        .shares()
        .iter()
        .filter(|share| share.caster.has_sheet)
    {
        if let Some(payer) = party.named_mut(&share.caster.name) {
            payer.undergo(
                &Impact {
                    disease_runs: casting.applies,
                    ..share.payment.impact()
                },
                now,
                numbers,
            );
        }
    }
}

/// The gold and the XP, and a note that the leader has performed it.
fn take_costs(casting: &Casting, progress: &Progress, party: &mut Party) {
    let design = &casting.design;
    if casting.applies && progress.plan.from_purse && !casting.is_a_strangers() {
        party.gp = party
            .gp
            .map(|gp| (gp - design.casting.materials_gp - progress.plan.wages).max(0));
    }
    let leader = progress
        .plan
        .members
        .first()
        .filter(|leader| leader.has_sheet);
    let Some(leader) = leader.and_then(|leader| party.named_mut(&leader.name)) else {
        return;
    };
    if casting.applies {
        leader.xp = leader.xp.map(|xp| (xp - design.toll.xp).max(0));
    }
    let finished = matches!(progress.outcome, Some(Outcome::Success | Outcome::Backlash));
    if finished && design.system.profile().learning != Learning::Never {
        name::add(&mut leader.performed, &design.name);
    }
}

/// Puts a rolled consequence on the sheets, and gives what it came to for each of its people.
pub fn land(
    rolls: &ConsequenceRolls,
    party: &mut Party,
    now: Moment,
    numbers: &HarmNumbers,
) -> Vec<Undergone> {
    let mut undergone = Vec::new();
    for (at, who) in rolls.people.iter().enumerate() {
        let impact = rolls.impact(at);
        undergone.push(match party.named_mut(&who.name) {
            Some(sheet) if who.has_sheet => sheet.undergo(&impact, now, numbers),
            _ => Undergone {
                revived: impact.revives,
                healed: impact.healing,
            },
        });
    }
    undergone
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
