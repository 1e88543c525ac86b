//! Occult rituals, as Pathfinder prints them: every check is rolled once, and a majority carries it.

use super::profile::{Goal, LearnedFrom, Learning, Part, Profile, Strength, Syllabus, Terms};
use super::{SystemRules, published};
use crate::rules::consequence::Hits;
use crate::rules::core::limits::MAX_CROWD;
use crate::rules::core::rule_note::{BadValue, RuleNotes, Topic, Warning};
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, count, signed};
use crate::rules::design::ritual::{Book, Ritual, Usual};
use crate::rules::design::{Design, System};
use crate::rules::house::HouseRules;
use crate::rules::house::books::{OccultNumbers, Prices};
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Method;
use crate::rules::pricing::checks::{Pausing, Sequence, Task};
use crate::rules::pricing::ledger::Ledger;
use crate::rules::pricing::review::Case;

const PROFILE: Profile = Profile {
    terms: Terms {
        noun: "occult ritual",
        ..Terms::PUBLISHED
    },
    parts: &[
        Part::Spell,
        Part::Effects,
        Part::Limitations,
        Part::PricedBy,
        Part::PrintedSkills,
        Part::Costs,
        Part::Toll,
        Part::BookToll,
        Part::Adjustments,
        Part::Backlash,
        Part::BacklashAim,
    ],
    level_help: "It sets the save, how hard it is to learn, and by the tables the DC and the checks.",
    learning: Learning::FromTeacher,
    sources: LearnedFrom::ALL,
    toll_comes_first: true,
    wants_two_skills: true,
    ..Profile::PUBLISHED
};

const LOWEST_LEVEL: i32 = 4;

/// The rules of occult rituals.
pub(super) struct Occult;

impl SystemRules for Occult {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn check(&self, design: &Design) -> Result<(), BadValue> {
        published::check(design)
    }

    fn usual(&self, design: &Design) -> Usual {
        published::usual(
            design,
            Hits::Circle,
            Book {
                counts_from_school: false,
                is_slow_for_a_year: true,
            },
        )
    }

    fn standing_label(&self, standing: Standing) -> &'static str {
        if standing == Standing::Faked {
            "not learned"
        } else {
            "learned"
        }
    }

    fn strength(
        &self,
        ritual: &Ritual,
        leader: Option<&Character>,
        rules: &HouseRules,
    ) -> Strength {
        let best = |leader: &Character| {
            [Ability::Int, Ability::Wis, Ability::Cha]
                .map(|ability| leader.modifier(ability, &rules.harm))
                .into_iter()
                .max()
        };
        Strength {
            caster_level: leader.map(|leader| leader.present_level(&rules.harm)),
            save_dc: Some(published::save_dc(ritual, rules) + leader.and_then(best).unwrap_or(0)),
        }
    }

    fn method(&self, ritual: &Ritual, circle: &Circle, _: Standing, rules: &HouseRules) -> Method {
        let numbers = &rules.occult;
        let add_bonuses = |task: &mut Task| {
            for (bonus, member) in task.bonuses.iter_mut().zip(circle.rollers()) {
                *bonus += from_helpers(circle, numbers)
                    + member.sheet().map_or(
                        casters_bonus(circle.party_level.unwrap_or(0), numbers),
                        |sheet| from_casting(sheet, rules),
                    );
            }
        };
        let pausing = Pausing {
            dc_per_round: numbers.pause_dc,
            most_rounds: Some(numbers.pause_rounds),
        };
        Method::Checks(published::checks(
            ritual,
            circle,
            Sequence::Majority,
            pausing,
            rules,
            add_bonuses,
        ))
    }

    fn review(&self, case: &Case, found: &mut RuleNotes) {
        published::review(case, found);
        if !case.ritual.is_printed() && case.ritual.level < LOWEST_LEVEL {
            found.warn(
                Warning::AgainstTheBook,
                Topic::Level,
                format!("The book's occult rituals are of level {LOWEST_LEVEL} or more."),
            );
        }
        if !case.ritual.is_printed() && case.ritual.skills().len() < 2 {
            found.warn(
                Warning::AgainstTheBook,
                Topic::Skills,
                "The book asks for more than one skill.",
            );
        }
        if case.price.standing == Standing::Faked {
            let who = case
                .circle
                .leader_sheet()
                .map_or("The leader", |leader| &leader.name);
            found.warn(
                Warning::NotLearned,
                Topic::Leader,
                format!("{who} has not learned it."),
            );
        }
    }

    fn prices(&self, rules: &HouseRules) -> Prices {
        rules.occult.prices(Some([
            rules.occult.least_for_effect,
            rules.occult.most_for_effect,
        ]))
    }

    fn by_its_tables(&self, ritual: &Ritual, rules: &HouseRules) -> Option<Ledger> {
        let mut ledger = Ledger::default();
        ledger.add(
            Topic::Level,
            format!("Base for level {}", ritual.level),
            rules.occult.base + ritual.level,
        );
        published::add_shared_lines(
            &mut ledger,
            ritual,
            &self.prices(rules),
            rules.occult.shared_toll,
        );
        Some(ledger)
    }

    fn crowds_that_count(&self, ritual: &Ritual, named: i32, rules: &HouseRules) -> Vec<i32> {
        let (numbers, needs) = (&rules.occult, &ritual.design.casting);
        let counts = (0..=numbers.most_from_helpers)
            .map(|bonus| bonus * numbers.helpers_per_bonus)
            .chain([needs.min_helpers]);
        counts
            .filter(|count| needs.max_helpers.is_none_or(|most| *count <= most))
            .map(|count| (count - named).clamp(0, MAX_CROWD))
            .collect()
    }

    fn note_on_helpers(&self, case: &Case) -> String {
        let numbers = &case.context.rules.occult;
        format!(
            "Each {} add +1 to every check: now {}.",
            count(numbers.helpers_per_bonus, "helper"),
            signed(from_helpers(case.circle, numbers))
        )
    }

    fn syllabus(
        &self,
        ritual: &Ritual,
        _: Goal,
        from: LearnedFrom,
        rules: &HouseRules,
    ) -> Syllabus {
        let numbers = &rules.occult;
        let (dc, days) = match from {
            LearnedFrom::Teacher => (numbers.taught_dc, numbers.taught_days),
            LearnedFrom::ForcedTeacher => (numbers.untaught_dc, numbers.taught_days),
            LearnedFrom::Clues => (numbers.untaught_dc, numbers.clue_days),
            LearnedFrom::ObscureClues => (numbers.untaught_dc, numbers.obscure_days),
        };
        Syllabus {
            skills: vec![Ability::Int.full_name().into()],
            dc: dc + ritual.level,
            days: days * ritual.level.max(1),
        }
    }

    fn helper_steps(&self, rules: &HouseRules) -> Vec<i32> {
        (1..=rules.occult.most_from_helpers.min(10))
            .map(|bonus| bonus * rules.occult.helpers_per_bonus)
            .collect()
    }

    fn table_word(&self, _: &Ritual) -> &'static str {
        System::Ritual.word()
    }
}

fn from_helpers(circle: &Circle, numbers: &OccultNumbers) -> i32 {
    (circle.helper_count() / numbers.helpers_per_bonus).min(numbers.most_from_helpers)
}

fn from_casting(roller: &Character, rules: &HouseRules) -> i32 {
    casters_bonus(roller.present_caster_level(&rules.harm), &rules.occult)
}

fn casters_bonus(caster_level: i32, numbers: &OccultNumbers) -> i32 {
    if caster_level == 0 {
        0
    } else {
        (1 + caster_level / numbers.levels_per_bonus).min(numbers.most_from_casting)
    }
}
