//! Learning, mastering and changing a ritual.

use crate::rules::core::dice::{Purpose, Roller, derived_seed, seed_of};
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::roll::{BadThrow, Roll, Throw};
use crate::rules::core::rule_note::{Problem, RuleNotes, Topic};
use crate::rules::core::time::DAY;
use crate::rules::core::words::{Word, a, capital, count};
use crate::rules::core::{name, odds, skill};
use crate::rules::design::System;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::Party;
use crate::rules::party::character::{Character, RITUAL_MAGIC};
use crate::rules::party::standing::{self, Standing};
use crate::rules::pricing::review;
use crate::rules::systems::assessment;
use crate::rules::systems::profile::{Goal, LearnedFrom, Learning, Syllabus};

/// A day of study, before the die is rolled.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub goal: Goal,
    pub skill: String,
    pub bonus: i32,
    pub dc: i32,
    pub days: i32,
    pub rule_notes: RuleNotes,
}

/// A day of study, as the journal keeps it.
#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    pub student: String,
    pub student_id: Identity,
    pub ritual: String,
    pub system: System,
    pub goal: Goal,
    pub skill: String,
    pub roll: Roll,
    pub seed: u64,
    pub seconds: i64,
    /// Who taught a channeled ritual, and at what price.
    pub teacher: String,
    /// A miss needs no new clue.
    pub may_retry: bool,
}

impl Lesson {
    pub fn plan(goal: Goal, student: &Character, ritual: &Ritual, context: RulesContext) -> Self {
        Self::plan_from(LearnedFrom::default(), goal, student, ritual, context)
    }

    pub fn plan_from(
        from: LearnedFrom,
        goal: Goal,
        student: &Character,
        ritual: &Ritual,
        context: RulesContext,
    ) -> Self {
        let Syllabus { skills, dc, days } =
            ritual
                .system()
                .rules()
                .syllabus(ritual, goal, from, context.rules);
        let bonus = |skill: &str| student.bonus(skill, &context.rules.harm);
        let best = skills
            .into_iter()
            .min_by_key(|skill| (-bonus(skill).value, !bonus(skill).listed));
        let skill = best.unwrap_or_else(|| skill::ARCANA.into());
        let rule_notes = obstacles(goal, student, ritual, context);
        Self {
            goal,
            bonus: bonus(&skill).value,
            skill,
            dc,
            days,
            rule_notes,
        }
    }

    pub fn chance(&self) -> f64 {
        odds::chance(self.bonus, self.dc)
    }

    /// The seed of its die, given that of this moment in the game. Where study takes no time the clock
    /// won't move, so the last thing settled tells one try from the next. An undo takes that back too.
    pub fn seed(&self, of_the_moment: u64, party: &Party) -> u64 {
        if self.days > 0 {
            return of_the_moment;
        }
        let last = party.settled.last().map_or(0, |id| seed_of(id.as_bytes()));
        derived_seed(of_the_moment ^ last, 0)
    }

    pub fn attempt(
        &self,
        student: &Character,
        ritual: &Ritual,
        throw: Throw,
        seed: u64,
    ) -> Result<Study, BadThrow> {
        Ok(Study {
            student: student.name.clone(),
            student_id: student.id(),
            ritual: ritual.name().to_owned(),
            system: ritual.system(),
            goal: self.goal,
            skill: self.skill.clone(),
            roll: Roll::make(
                throw,
                self.bonus,
                self.dc,
                Roller::new(seed, Purpose::Study, 0),
            )?,
            seed,
            seconds: i64::from(self.days) * DAY,
            teacher: String::new(),
            may_retry: false,
        })
    }

    /// Nothing bars it but full slots, and one of those can be freed on the day.
    pub fn is_open(&self) -> bool {
        self.rule_notes
            .problems
            .iter()
            .all(|own| own.code == Problem::NoSlot)
    }
}

/// A lawful way to know a ritual better before casting it.
#[derive(Clone, Debug)]
pub struct CourseOfStudy {
    pub lessons: Vec<Lesson>,
    pub standing: Standing,
}

/// The study that would take a character's standing further.
pub fn next_goal(student: &Character, ritual: &Ritual, context: RulesContext) -> Goal {
    let parent = &ritual.design.variant_of;
    let changes = !parent.is_empty() && student.has_mastered(parent, context);
    if ritual.system().can_be_mastered() && (changes || student.knows(ritual, context)) {
        Goal::Master
    } else {
        Goal::Learn
    }
}

/// Each standing that the rules would let a student reach, the highest first.
pub fn courses(student: &Character, ritual: &Ritual, context: RulesContext) -> Vec<CourseOfStudy> {
    let (mut student, mut lessons, mut courses) = (student.clone(), Vec::new(), Vec::new());
    for _ in Goal::ALL {
        let lesson = Lesson::plan(
            next_goal(&student, ritual, context),
            &student,
            ritual,
            context,
        );
        if !lesson.is_open() {
            break;
        }
        let standing = lesson.goal.standing();
        student.grant(ritual, standing, context);
        lessons.push(lesson);
        courses.insert(
            0,
            CourseOfStudy {
                lessons: lessons.clone(),
                standing,
            },
        );
    }
    courses
}

impl Character {
    pub fn has_a_free_slot(&self, context: RulesContext) -> bool {
        (self.slot_holders(context).len() as i32) < self.slots(&context.rules.study)
    }
}

impl Goal {
    /// What passing it brings.
    pub fn standing(self) -> Standing {
        if self == Self::Master {
            Standing::Mastered
        } else {
            Standing::Learned
        }
    }
}

fn obstacles(goal: Goal, student: &Character, ritual: &Ritual, context: RulesContext) -> RuleNotes {
    let mut found = RuleNotes::default();
    review::fitness(student, context, &mut found);
    let (who, standing, parent) = (
        &student.name,
        student.standing(ritual, context),
        &ritual.design.variant_of,
    );
    if goal == Goal::Master {
        assessment::variant(ritual, context, &mut found);
    } else {
        ritual
            .system()
            .rules()
            .review_student(ritual, student, &mut found);
    }
    let terms = ritual.system().terms();
    let mut bar = |code, message: String| found.problem(code, Topic::Leader, message);
    match (ritual.system().profile().learning, goal) {
        (Learning::Never, _) => bar(
            Problem::NothingToStudy,
            format!("{} is never learned or mastered.", capital(&a(terms.noun))),
        ),
        (Learning::FromTeacher, Goal::Master) => bar(
            Problem::NothingToStudy,
            format!("{} is only learned.", capital(&a(terms.noun))),
        ),
        (_, Goal::Learn) if standing != Standing::Faked => bar(
            Problem::AlreadyKnown,
            format!("{who} has learned it already."),
        ),
        (_, Goal::Learn) if standing::lists(&student.needs_clue, ritual, context) => {
            bar(
                Problem::NeedsClue,
                format!("{who} can't try again without a new clue to this ritual."),
            );
        }
        (_, Goal::Learn) => {}
        (_, Goal::Master) if standing == Standing::Mastered => bar(
            Problem::AlreadyKnown,
            format!("{who} has mastered it already."),
        ),
        (_, Goal::Master) if !parent.is_empty() => {
            if !student.has_mastered(parent, context) {
                bar(
                    Problem::ParentNotMastered,
                    format!("{who} has not mastered {parent}, which this changes."),
                );
            }
        }
        (_, Goal::Master) => {
            if standing == Standing::Faked {
                bar(Problem::NotLearned, format!("{who} must learn it first."));
            }
            let slots = student.slots(&context.rules.study);
            if !student.has_feat(RITUAL_MAGIC) {
                bar(
                    Problem::NoFeat,
                    format!("{who} lacks {}.", terms.mastery_feat),
                );
            } else if !student.has_a_free_slot(context) {
                bar(
                    Problem::NoSlot,
                    format!("{who}'s {} are full.", count(slots, "mastery slot")),
                );
            }
        }
    }
    found
}

impl Study {
    /// Whether a miss bars another try until there is a new clue.
    pub fn needs_clue(&self) -> bool {
        !self.roll.passed
            && !self.may_retry
            && self.goal == Goal::Learn
            && self.system.profile().learning != Learning::FromTeacher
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
