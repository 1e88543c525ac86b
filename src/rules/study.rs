//! Learning, mastering and changing a ritual.

use serde::{Deserialize, Serialize};

use super::character::{Character, RITUAL_MAGIC};
use super::dice::{Purpose, Roll, Roller, Throw};
use super::finding::{Findings, Problem};
use super::ledger::Topic;
use super::ritual::Ritual;
use super::standing::{self, Standing};
use super::system::System;
use super::time::DAY;
use super::{Lore, channeled, count, name, odds, review, skill};

words! {
    /// Mastering a variant is changing its parent.
    Goal { Learn = "learn", Master = "master" }
}

/// A day of study, before the die is rolled.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub goal: Goal,
    pub skill: String,
    pub bonus: i32,
    pub dc: i32,
    pub findings: Findings,
}

/// A day of study, as the journal keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub student: String,
    pub ritual: String,
    pub system: System,
    pub goal: Goal,
    pub skill: String,
    pub roll: Roll,
    pub seed: u64,
    pub seconds: i64,
    /// Who taught a channeled ritual, and at what price.
    pub teacher: String,
}

impl Lesson {
    pub fn plan(goal: Goal, student: &Character, ritual: &Ritual, lore: Lore) -> Self {
        let (rules, system) = (lore.rules, ritual.system());
        let manner = &ritual.design.casting;
        let mut skills: Vec<&str> =
            if system == System::Channeled { vec![skill::ARCANA] } else { skill::LORE.to_vec() };
        skills.extend(manner.learn_with.iter().map(String::as_str));
        if system == System::Mundane {
            skills.splice(0..0, manner.skills.iter().map(|need| need.name.as_str()));
        }
        let bonus = |skill: &str| student.bonus(skill, &rules.harm);
        let best = skills.into_iter().min_by_key(|skill| (-bonus(skill).value, !bonus(skill).listed));
        let skill = best.unwrap_or(skill::ARCANA);
        let base = match (system, goal) {
            (System::Channeled, _) => rules.channeled.learn_dc,
            (_, Goal::Learn) => rules.study.learn_dc,
            (_, Goal::Master) => rules.study.master_dc,
        };
        let findings = obstacles(goal, student, ritual, lore);
        Self { goal, skill: skill.to_owned(), bonus: bonus(skill).value, dc: base + ritual.level, findings }
    }

    pub fn chance(&self) -> f64 {
        odds::chance(self.bonus, self.dc)
    }

    pub fn attempt(
        &self,
        student: &str,
        ritual: &Ritual,
        throw: Throw,
        seed: u64,
        lore: Lore,
    ) -> Result<Study, String> {
        Ok(Study {
            student: student.to_owned(),
            ritual: ritual.name().to_owned(),
            system: ritual.system(),
            goal: self.goal,
            skill: self.skill.clone(),
            roll: Roll::make(throw, self.bonus, self.dc, Roller::new(seed, Purpose::Study, 0))?,
            seed,
            seconds: i64::from(lore.rules.study.days) * DAY,
            teacher: String::new(),
        })
    }
}

fn obstacles(goal: Goal, student: &Character, ritual: &Ritual, lore: Lore) -> Findings {
    let mut found = Findings::default();
    review::fitness(student, lore, &mut found);
    let (who, standing, parent) = (&student.name, student.standing(ritual, lore), &ritual.design.variant_of);
    if goal == Goal::Master {
        review::variant(ritual, lore, &mut found);
    } else if ritual.system() == System::Channeled {
        channeled::review_caster(student, ritual, &mut found);
    }
    let mut bar = |code, message: String| found.problem(code, Topic::Leader, message);
    match (ritual.system(), goal) {
        (System::Weaving, _) => {
            bar(Problem::NothingToStudy, "A weaving is never learned or mastered.".into())
        }
        (System::Channeled, Goal::Master) => {
            bar(Problem::NothingToStudy, "A channeled ritual is only learned.".into())
        }
        (_, Goal::Learn) if standing != Standing::Faked => {
            bar(Problem::AlreadyKnown, format!("{who} has learned it already."))
        }
        (_, Goal::Learn) if standing::lists(&student.needs_clue, ritual, lore) => {
            bar(Problem::NeedsClue, format!("{who} can't try again until the GM grants a new clue."));
        }
        (_, Goal::Learn) => {}
        (_, Goal::Master) if standing == Standing::Mastered => {
            bar(Problem::AlreadyKnown, format!("{who} has mastered it already."))
        }
        (_, Goal::Master) if !parent.is_empty() => {
            if !student.has_mastered(parent, lore) {
                bar(
                    Problem::ParentNotMastered,
                    format!("{who} has not mastered {parent}, which this changes."),
                );
            }
        }
        (system, Goal::Master) => {
            if standing == Standing::Faked {
                bar(Problem::NotLearned, format!("{who} must learn it first."));
            }
            let slots = student.slots(&lore.rules.study);
            if !student.has_feat(RITUAL_MAGIC) {
                let feat = if system.is_magic() {
                    "the Ritual Magic feat"
                } else {
                    "the feat that gives mastery slots"
                };
                bar(Problem::NoFeat, format!("{who} lacks {feat}."));
            } else if student.slot_holders(lore).len() as i32 >= slots {
                bar(Problem::NoSlot, format!("{who}'s {} are full.", count(slots, "mastery slot")));
            }
        }
    }
    found
}

impl Study {
    /// Whether a miss bars another try until there is a new clue.
    pub fn needs_clue(&self) -> bool {
        !self.roll.passed && self.goal == Goal::Learn && self.system != System::Channeled
    }

    pub fn apply(&self, student: &mut Character) {
        let other = |entry: &String| !name::same(entry, &self.ritual);
        if self.needs_clue() {
            name::add(&mut student.needs_clue, &self.ritual);
        } else if self.roll.passed {
            student.needs_clue.retain(other);
            if self.goal == Goal::Master {
                student.learned.retain(other);
                name::add(&mut student.mastered, &self.ritual);
            } else {
                name::add(&mut student.learned, &self.ritual);
            }
        }
    }
}
