//! What the journal records, and what each thing does to the party.

use super::scene::{self, Scene};
use super::series::Series;
use super::settlement::Settlement;
use super::study::Study;
use super::{Casting, Outcome, Progress};
use crate::rules::consequence::impact::Impact;
use crate::rules::consequence::landing::Landing;
use crate::rules::core::name;
use crate::rules::core::roll::Throw;
use crate::rules::core::time::Moment;
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::harm::Rest;
use crate::rules::party::sickness::Sickroom;
use crate::rules::party::story::Teller;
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
    Landing(Box<Landing>),
    /// Time in which a disease runs, with the saves that the players rolled themselves.
    Sickbed(Passage, Vec<Throw>),
    Scene(Scene),
}

/// Time that passes with nothing cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passage {
    Rest(Rest),
    Wait {
        seconds: i64,
    },
    /// The rest of a day, of so many seconds, and then a night's rest.
    Overnight {
        seconds: i64,
    },
}

impl Passage {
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
/// Gives what its landing came to for each person.
pub fn charge(casting: &Casting, party: &mut Party, sickroom: &mut Sickroom) -> Vec<Undergone> {
    let (progress, numbers) = (casting.progress(), &sickroom.rules.harm);
    // One on the clock has had its time already, in steps that the GM took.
    let end = if casting.on_clock {
        progress.now()
    } else {
        party.clock.plus(progress.seconds)
    };
    if !casting.shares_time {
        sickroom.pass_time(party, party.clock.max(end));
    }
    // As a rule the consequence lands first, so that no ritual heals its own toll.
    let toll_comes_first = casting.design.system.profile().toll_comes_first;
    if toll_comes_first {
        take_toll(casting, &progress, party, end, numbers);
    }
    let landing = progress.landing.as_ref().filter(|_| casting.applies);
    let undergone = landing.map(|landing| land(landing, party, end, numbers));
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

/// Puts a landing on the sheets, and gives what it came to for each of its people.
pub fn land(
    landing: &Landing,
    party: &mut Party,
    now: Moment,
    numbers: &HarmNumbers,
) -> Vec<Undergone> {
    let mut undergone = Vec::new();
    for (at, who) in landing.people.iter().enumerate() {
        let impact = landing.impact(at);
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
            for who in progress.landing.iter().flat_map(|landing| &landing.people) {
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
        let throws = if let Self::Sickbed(_, throws) = self {
            throws.as_slice()
        } else {
            &[]
        };
        let mut sickroom = Sickroom::new(rules, throws);
        let mut teller = Teller::default();
        match self {
            Self::Study(study) => {
                if let Some(student) = party.named_mut(&study.student) {
                    study.apply(student);
                }
                sickroom.pass_time(party, party.clock.plus(study.seconds));
            }
            Self::Rest(rest) | Self::Sickbed(Passage::Rest(rest), _) => sickroom.rest(party, *rest),
            Self::Sickbed(Passage::Wait { seconds }, _) => {
                sickroom.pass_time(party, party.clock.plus(*seconds))
            }
            Self::Sickbed(Passage::Overnight { seconds }, _) => {
                sickroom.pass_time(party, party.clock.plus(*seconds));
                sickroom.rest(party, Rest::Night);
            }
            Self::Landing(landing) => drop(land(landing, party, before.clock, &rules.harm)),
            Self::Scene(scene) => scene.play(party, &mut teller, &rules.harm),
            Self::Casting(_) | Self::Series(_) | Self::Remark(_) => {
                for casting in self.castings() {
                    charge(casting, party, &mut sickroom);
                    scene::follow_casting(casting, party, &mut teller, rules);
                }
            }
        }
        teller.enforce_deadlines(party);
        Settlement {
            happenings: teller.happenings,
            ..Settlement::between(&before, party, sickroom.days)
        }
    }
}
