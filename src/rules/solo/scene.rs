//! The turns of solo play that the journal records, and what a casting does to the story.

use super::draw::Draw;
use super::oracle::Consultation;
use super::story_log::teach;
use super::{blood, rhyme};
use crate::rules::casting::{Casting, Origin, Outcome, Ruling, RulingKind};
use crate::rules::core::dice::mark_of;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::limits::MAX_GP;
use crate::rules::core::name;
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::need::Need;
use crate::rules::party::season::{Season, Stage};
use crate::rules::pricing::danger;
use crate::rules::solo::errand::Errand;
use crate::rules::solo::story_log::{Ending, Happening, StoryLog};

/// A turn of the story in which nothing is cast.
#[derive(Clone, Debug, PartialEq)]
pub enum Scene {
    /// A ready-made ritualist sets up, with this much more in the purse.
    Beginning {
        ritualist: Box<Character>,
        gp: i32,
        /// Only older journals have this. The first caller now comes once the season has begun.
        first: Option<Visit>,
    },
    Visit(Visit),
    /// A need is ended by hand.
    Parting {
        id: Identity,
        name: String,
        ending: Ending,
    },
    OpenThread(String),
    CloseThread {
        id: Identity,
        text: String,
    },
    Oracle(Consultation),
    NewSeason(Box<Season>),
    Tidings(Tidings),
    Errand(Errand),
    Stage(Box<Stage>),
}

/// Word from someone who came before.
#[derive(Clone, Debug, PartialEq)]
pub struct Tidings {
    pub text: String,
    /// A ritual that they teach, if any.
    pub teaches: String,
    /// What keeps its text from coming again.
    pub mark: String,
}

/// Someone comes to the door.
#[derive(Clone, Debug, PartialEq)]
pub struct Visit {
    pub need: Box<Need>,
    /// `None` for one that was written by hand.
    pub draw: Option<Draw>,
    /// What keeps its text from coming again.
    pub mark: String,
}

impl Visit {
    fn play(&self, party: &mut Party, story_log: &mut StoryLog) {
        if let Some(draw) = self.draw {
            // A GM who draws a need has not begun a solo game.
            if !party.is_solo() {
                story_log.tell(party, Happening::MarkedSolo(false));
            }
            story_log.tell(party, Happening::Drew(draw));
            story_log.tell(party, Happening::Told(self.mark.clone()));
            story_log.tell(party, Happening::Told(mark_of(&self.need.name)));
        }
        story_log.tell(party, Happening::NeedCame(self.need.clone()));
    }
}

impl Scene {
    pub fn play(&self, party: &mut Party, story_log: &mut StoryLog, numbers: &HarmNumbers) {
        match self {
            Self::Beginning {
                ritualist,
                gp,
                first,
            } => {
                story_log.tell(party, Happening::MarkedSolo(true));
                story_log.tell(party, Happening::Joined(ritualist.clone()));
                party.gp = Some(party.gp.unwrap_or(0).saturating_add(*gp).min(MAX_GP));
                if let Some(visit) = first {
                    visit.play(party, story_log);
                }
            }
            Self::Visit(visit) => visit.play(party, story_log),
            Self::Parting { id, ending, .. } => {
                let leader = party.ritualists(numbers).first().map(|first| first.id());
                story_log.end_need(party, id, *ending, leader.as_ref(), numbers);
            }
            Self::NewSeason(season) => {
                if party.story.solo != Some(true) {
                    story_log.tell(party, Happening::MarkedSolo(true));
                }
                story_log.tell(
                    party,
                    Happening::SeasonBegan {
                        season: season.clone(),
                        last: party.story.season.clone().map(Box::new),
                    },
                );
            }
            Self::Tidings(tidings) => {
                story_log.tell(party, Happening::Told(tidings.mark.clone()));
                let pupil = party.ritualists(numbers).first().map(|first| first.id());
                teach(party, pupil.as_ref(), &tidings.teaches);
            }
            Self::Errand(errand) => errand.play(party, story_log, numbers),
            Self::OpenThread(text) => story_log.open_thread(party, text.clone(), String::new()),
            Self::CloseThread { id, .. } => story_log.tie_off(party, id, numbers),
            Self::Stage(stage) => stage.play(party, story_log, numbers),
            Self::Oracle(consultation) => {
                story_log.tell(party, Happening::Drew(consultation.draw));
            }
        }
    }
}

/// Meets the need that a casting was for, keeps its loose end, and lets those who owed a favour go.
pub fn follow_casting(
    casting: &Casting,
    party: &mut Party,
    story_log: &mut StoryLog,
    rules: &HouseRules,
) {
    if !casting.applies {
        return;
    }
    let progress = casting.progress();

    let ended = if casting.on_clock {
        progress.now()
    } else {
        party.clock
    };
    let has_a_save = progress
        .plan
        .lineup
        .commission
        .as_ref()
        .is_some_and(|job| job.save.is_some());
    let is_resisted = has_a_save
        && progress
            .consequence_rolls
            .iter()
            .any(|rolls| rolls.save_of(0).is_some_and(|save| save.passed));
    if let Some(job) = &progress.plan.lineup.commission
        && job.draws_blood
    {
        story_log.tell(party, Happening::Tried(job.id.clone()));
        story_log.spend_the_day(party, rules);
        let bled = blood::troubles(&casting.design.toll, progress.blood.len() as i32, rules);
        // Otherwise stopping at every miss would take all the risk out of it.
        let stopped = usize::from(progress.outcome == Some(Outcome::Interrupted));
        if bled + stopped > 0 {
            story_log.tell(party, Happening::Bled(bled + stopped));
        }
    }
    if progress.outcome == Some(Outcome::Success)
        && !is_resisted
        && let Some(id) = &progress.plan.need_id
        && party
            .need(id)
            .is_some_and(|need| ended <= need.deadline || need.is_the_confrontation())
    {
        let leader = progress
            .plan
            .members
            .first()
            .and_then(|leader| leader.sheet.as_ref());
        story_log.end_need(party, id, Ending::Met, leader, &rules.harm);
        if let Some(job) = &progress.plan.lineup.commission
            && rhyme::is_for_the_town(&casting.design, job, party)
        {
            story_log.tell(party, Happening::Shared(casting.design.spell.name.clone()));
        }
    }
    // An adversary gives no second chance, and in a season nor does a backlash.
    let is_spoiled = progress.outcome == Some(Outcome::Backlash) && party.season().is_some();
    if let Some(id) = &progress.plan.need_id
        && (is_spoiled || party.need(id).is_some_and(Need::is_the_confrontation))
    {
        story_log.end_need(party, id, Ending::Missed, None, &rules.harm);
    }
    if party.is_solo() && progress.last_complication != party.story.last_complication {
        story_log.tell(
            party,
            Happening::Complicated {
                mark: progress.last_complication.clone(),
                last: party.story.last_complication.clone(),
            },
        );
    }
    // Having been through a ritual is a clue to learning it.
    if party.is_solo()
        && let Some(leader) = progress
            .plan
            .members
            .first()
            .and_then(|leader| party.get_mut(leader.sheet.as_ref()?))
    {
        name::remove(&mut leader.needs_clue, &casting.design.name);
    }
    // In a season a loose end is trouble, which a success must not bring.
    let surprise = match party.story.season {
        Some(_) => None,
        None => progress.surprise.as_ref(),
    };
    // A need that is lost has left a thread already.
    let has_left_one = is_spoiled && progress.plan.need_id.is_some();
    if !has_left_one && let Some(ruling) = progress.backlash.as_ref().or(surprise) {
        story_log.leave_thread(party, loose_end(ruling, casting), ruling.text.clone());
    }
    let (toll, numbers) = (&casting.design.toll, &rules.harm);
    if !progress.plan.need.is_empty()
        && !toll.spares_helpers()
        && danger::crowd_dropped(progress.crowd, toll.of_helpers(), numbers) > 0
    {
        let text = format!(
            "the families of those who fell at {} want an answer",
            casting.design.name
        );
        story_log.leave_thread(
            party,
            text,
            "The toll struck down some of the crowd.".into(),
        );
    }
    for member in &progress.took_part {
        if let Some(helper) = member.sheet_in(party).filter(|sheet| sheet.owes_favour) {
            story_log.tell(party, Happening::Left(Box::new(helper.clone())));
        }
    }
}

fn loose_end(ruling: &Ruling, casting: &Casting) -> String {
    if ruling.origin != Origin::User && !ruling.thread.is_empty() {
        return ruling.thread.clone();
    }
    let (name, terms) = (&casting.design.name, casting.design.system.terms());
    match ruling.kind {
        RulingKind::Backlash => format!("the {} of {name} has left its mark", terms.failure),
        RulingKind::Surprise => format!("something odd came of {name}"),
    }
}
