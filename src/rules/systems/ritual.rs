//! Rituals, which every other system is a departure from.

use super::SystemRules;
use super::profile::{
    Goal, Invention, Learning, Part, Profile, Strength, Syllabus, TableChoice, Terms, Tunable,
};
use crate::rules::core::limits::MAX_SUCCESSES;
use crate::rules::core::rule_note::{BadValue, RuleNotes, Topic, Warning};
use crate::rules::core::words::{Word, count};
use crate::rules::core::{name, skill};
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Design, SkillNeed};
use crate::rules::house::HouseRules;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::standing::Standing;
use crate::rules::pricing::checks::{Checks, Sequence, Task};
use crate::rules::pricing::dc::DcTerms;
use crate::rules::pricing::ledger::Ledger;
use crate::rules::pricing::review::{self, Case};

impl Terms {
    pub const RITUAL: Self = Self {
        noun: "ritual",
        spell: "spell",
        cast: "cast",
        casting: "casting",
        circle: "circle",
        helper: "helper",
        failure: "backlash",
        a_failure: "backlash",
        succeeds: "takes hold",
        toll: "toll",
        focus: "Focus",
        total: "DC",
        mastery_feat: "the Ritual Magic feat",
    };
}

impl TableChoice {
    pub const MAGIC: Self = Self {
        failures: |tables| &tables.backlash,
        first_surprises: |tables| &tables.first_surprises,
        faked_surprises: |tables| &tables.faked_surprises,
        complications: |tables| &tables.complications,
        prefers_own_entries: false,
    };
}

impl Profile {
    pub const RITUAL: Self = Self {
        terms: Terms::RITUAL,
        parts: &[
            Part::Spell,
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
        level_help: "It sets the base DC, and how many successes are needed.",
        tags_help: "With commas between. The library's search finds them.",
        first_skill: None,
        wants_two_skills: false,
        learning: Learning::ToMastery,
        sources: &[],
        has_standing: true,
        toll_comes_first: false,
        tuning: Tunable::Levers,
        timed_in_rounds: false,
        stop_reasons: &[('i', "Interrupted")],
        fallback: None,
        tables: TableChoice::MAGIC,
        inventions: &[
            Invention::Tradition,
            Invention::Trappings,
            Invention::Pace,
            Invention::Effects,
            Invention::AnyToll,
            Invention::Backlash,
        ],
    };
}

/// The rules of rituals: all the defaults.
pub(super) struct PlainRituals;

impl SystemRules for PlainRituals {
    fn profile(&self) -> &'static Profile {
        &Profile::RITUAL
    }
}

pub(super) fn check(design: &Design) -> Result<(), BadValue> {
    let skills = &design.casting.skills;
    for (i, need) in skills.iter().enumerate() {
        if need.dc.is_some() || !need.or.is_empty() {
            let key = if need.dc.is_some() { "dc" } else { "or" };
            return Err(BadValue::at(
                format!("casting.skills.{i}.{key}"),
                format!("`{key}` is for the skills of an incantation or an occult ritual"),
            ));
        }
        if skills[..i]
            .iter()
            .any(|earlier| name::same_skill(&earlier.name, &need.name))
        {
            return Err(BadValue::at(
                format!("casting.skills.{i}.name"),
                format!("{} is named twice", need.name),
            ));
        }
    }
    check_successes(design)?;
    if design.toll.is_a_books() {
        let (key, cause) = if design.toll.damage.is_only_d6s() {
            (
                "ability_damage",
                "dice of ability damage are for an incantation or an occult ritual: here it is a number of points",
            )
        } else {
            (
                "damage",
                "damage is a number of d6, such as \"2d6\", unless it is an incantation or an occult ritual",
            )
        };
        return Err(BadValue::at(format!("toll.{key}"), cause));
    }
    if design.toll.spares_helpers() && design.printed_dc.is_none() {
        return Err(BadValue::at(
            "toll.leader_only",
            "the toll can fall on the leader alone only with a `printed_dc`",
        ));
    }
    Ok(())
}

pub(super) fn check_successes(design: &Design) -> Result<(), BadValue> {
    if design
        .casting
        .skills
        .iter()
        .map(|need| need.successes)
        .sum::<i32>()
        > MAX_SUCCESSES
    {
        return Err(BadValue::at(
            "casting.skills",
            format!("the limit is {MAX_SUCCESSES} successes in all"),
        ));
    }
    Ok(())
}

pub(super) fn strength(
    ritual: &Ritual,
    leader: Option<&Character>,
    rules: &HouseRules,
) -> Strength {
    let modifier = leader.map_or(0, |leader| leader.casting_modifier(&rules.harm));
    Strength {
        caster_level: Some((rules.spell.caster_level_per_level * ritual.level).max(1)),
        save_dc: Some(rules.spell.save_dc + ritual.level + modifier.max(ritual.level / 2)),
    }
}

pub(super) fn checks(
    ritual: &Ritual,
    circle: &Circle,
    standing: Standing,
    rules: &HouseRules,
) -> Checks {
    let needs = &ritual.design.casting;
    let ledger = Ledger::under(rules, |rules| {
        let terms = DcTerms {
            helpers: circle.helper_count(),
            extra_skills: (needs.skills.len() as i32 - 1).max(0),
            standing_label: standing.word(),
            standing_dc: match standing {
                Standing::Mastered => rules.dc.mastered,
                Standing::Learned => rules.dc.learned,
                Standing::Faked => rules.dc.faked,
            },
        };
        Ledger::of_dc(ritual, &terms, rules)
    });
    let assign = |need: &SkillNeed| Task::assign(&need.name, need.successes, circle, rules);
    Checks {
        ledger,
        seconds_per_check: ritual.seconds_per_check(&rules.prices(), rules),
        pausing: None,
        con_when_exhausted: ritual.design.toll.con_when_exhausted(&rules.toll),
        sequence: Sequence::Free(circle.order.unwrap_or(rules.casting.order)),
        tasks: match needs.skills.as_slice() {
            [] => ritual.skills().iter().map(assign).collect(),
            listed => listed.iter().map(assign).collect(),
        },
    }
}

pub(super) fn review(case: &Case, found: &mut RuleNotes) {
    review::design(case, found);
    review::circle(case, found);
    mastery(case, found);
}

/// A sheet that says "mastered" is believed, with a warning if it lacks the slots.
pub(super) fn mastery(case: &Case, found: &mut RuleNotes) {
    let Some(leader) = case.circle.leader_sheet() else {
        return;
    };
    if case.circle.standing.is_some() || case.price.standing != Standing::Mastered {
        return;
    }
    let used = leader.slot_holders(case.context).len() as i32;
    let slots = leader.slots(&case.context.rules.study);
    if used > slots {
        let message = format!(
            "{} has mastered {used}, with feats for {}.",
            leader.name,
            count(slots, "slot")
        );
        found.warn(Warning::Mastery, Topic::Leader, message);
    }
}

pub(super) fn syllabus(ritual: &Ritual, goal: Goal, rules: &HouseRules) -> Syllabus {
    let mut skills: Vec<String> = skill::STUDY_SKILLS.map(String::from).into();
    skills.extend_from_slice(&ritual.design.casting.learn_with);
    let base = match goal {
        Goal::Learn => rules.study.learn_dc,
        Goal::Master => rules.study.master_dc,
    };
    Syllabus {
        skills,
        dc: base + ritual.level,
        days: rules.study.days,
    }
}
