//! Mundane works: a ritual's rules for a feat of skill, with no magic in its effect or its failure.

use super::profile::{
    Goal, Invention, LearnedFrom, Part, Profile, Strength, Syllabus, TableChoice, Terms,
};
use super::{SystemRules, ritual};
use crate::rules::consequence::Fate;
use crate::rules::core::rule_note::{RuleNotes, Topic, Warning};
use crate::rules::core::{name, skill};
use crate::rules::design::SkillNeed;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::party::character::Character;
use crate::rules::pricing::review::{self, Case};

const PROFILE: Profile = Profile {
    terms: Terms {
        noun: "mundane work",
        spell: "feat",
        cast: "work",
        casting: "work",
        circle: "crew",
        failure: "mishap",
        a_failure: "a mishap",
        succeeds: "is done",
        focus: "Tools",
        mastery_feat: "the feat that gives mastery slots",
        ..Terms::RITUAL
    },
    parts: &[
        Part::Feat,
        Part::Effects,
        Part::Limitations,
        Part::Skills,
        Part::Costs,
        Part::Toll,
        Part::Adjustments,
        Part::PrintedDc,
        Part::Backlash,
        Part::BacklashOnHelpers,
    ],
    first_skill: Some("Profession (engineer)"),
    tables: TableChoice {
        failures: |tables| &tables.mishaps,
        first_surprises: |tables| &tables.work_surprises,
        faked_surprises: |tables| &tables.work_surprises,
        prefers_own_entries: true,
        ..TableChoice::MAGIC
    },
    inventions: &[
        Invention::Pace,
        Invention::Effects,
        Invention::MildToll,
        Invention::Backlash,
    ],
    ..Profile::RITUAL
};

const SKILLS_OF_WITS: [&str; 11] = [
    "knowledge",
    "appraise",
    "bluff",
    "decipher",
    "diplomacy",
    "disguise",
    "forgery",
    "gather",
    "intimidate",
    "perform",
    "sense motive",
];

/// The rules of mundane works.
pub(super) struct Mundane;

impl SystemRules for Mundane {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn strength(&self, _: &Ritual, _: Option<&Character>, _: &HouseRules) -> Strength {
        Strength::default()
    }

    fn review(&self, case: &Case, found: &mut RuleNotes) {
        const TOO_MUCH: &str = "That toll is more than a mundane work should take.";
        let toll = &case.ritual.design.toll;
        review::design(case, found);
        if toll.negative_levels > 0 {
            found.warn(Warning::MundaneToll, Topic::NegativeLevels, TOO_MUCH);
        }
        if toll.fate == Some(Fate::Dead) {
            found.warn(Warning::MundaneToll, Topic::Fate, TOO_MUCH);
        }
        review::circle(case, found);
        ritual::mastery(case, found);
    }

    fn sort_skill_suggestions(&self, skills: &mut Vec<String>) {
        skills.retain(|skill| !skill::is_arcane(skill));
        skills.sort_by_key(|skill| {
            !["Craft", "Profession"]
                .iter()
                .any(|trade| skill.starts_with(trade))
        });
    }

    fn syllabus(
        &self,
        ritual: &Ritual,
        goal: Goal,
        _: LearnedFrom,
        rules: &HouseRules,
    ) -> Syllabus {
        let mut syllabus = ritual::syllabus(ritual, goal, rules);
        let own = ritual
            .design
            .casting
            .skills
            .iter()
            .map(|need| need.name.clone());
        syllabus.skills.splice(0..0, own);
        syllabus
    }

    /// A rumor can't go wrong in the ways that a bridge can.
    fn table_word(&self, ritual: &Ritual) -> &'static str {
        let is_of_wits = |need: &&SkillNeed| {
            let skill = name::fold(&need.name);
            SKILLS_OF_WITS.iter().any(|word| skill.contains(word))
        };
        let skills = &ritual.design.casting.skills;
        if 2 * skills.iter().filter(is_of_wits).count() > skills.len() {
            "wits"
        } else {
            "labor"
        }
    }
}
