//! Channeled rituals: no DC and no skill checks. They cost energy, which assistants lower.

use super::SystemRules;
use super::profile::{
    Flip, Goal, Invention, LearnedFrom, Learning, Part, Profile, SheetNeed, Strength, Syllabus,
    TableChoice, Terms, Tick, Tunable,
};
use crate::rules::core::name;
use crate::rules::core::rule_note::{Problem, RuleNotes, Topic};
use crate::rules::core::skill::{self, CONCENTRATION};
use crate::rules::core::time::MINUTE;
use crate::rules::core::words::{capital, count, join};
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::modifiers::effects::CHANNELED;
use crate::rules::party::character::{Character, RITUAL_CASTER};
use crate::rules::party::circle::Circle;
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Method;
use crate::rules::pricing::channel::Channel;
use crate::rules::pricing::ledger::Ledger;
use crate::rules::pricing::review::Case;
use crate::rules::spell::Spell;

const PROFILE: Profile = Profile {
    terms: Terms {
        noun: "channeled ritual",
        helper: "assistant",
        failure: "loss",
        toll: "cost",
        total: "Energy",
        ..Terms::RITUAL
    },
    parts: &[Part::Spell, Part::ChanneledEffects, Part::Customs],
    level_help: "The plain spell costs its level in energy.",
    learning: Learning::FromTeacher,
    tuning: Tunable::Stretch,
    stop_reasons: &[
        ('a', "The area was disturbed"),
        ('s', "The leader stopped"),
        ('m', "A member dropped out"),
        ('g', "The GM ruled it lost"),
    ],
    tables: TableChoice {
        complications: |tables| &tables.distractions,
        ..TableChoice::MAGIC
    },
    inventions: &[Invention::Tradition, Invention::Channeling],
    ..Profile::RITUAL
};

/// The rules of channeled rituals.
pub struct Channeled;

impl SystemRules for Channeled {
    fn profile(&self) -> &'static Profile {
        &PROFILE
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
        Strength::leaders_own(ritual, leader, rules)
    }

    fn method(&self, ritual: &Ritual, circle: &Circle, _: Standing, rules: &HouseRules) -> Method {
        let numbers = &rules.channeled;
        let ledger = Ledger::under(rules, |rules| energy(ritual, circle.helper_count(), rules));
        let minutes = (ledger.total() * numbers.minutes_per_energy).max(numbers.least_minutes);
        let concentration = circle
            .rollers()
            .map(|member| circle.bonus(member, CONCENTRATION, &rules.harm).value);
        Method::Channel(Channel {
            ledger,
            minutes,
            preparation_seconds: i64::from(minutes)
                * MINUTE
                * i64::from(numbers.preparation_percent)
                / 100,
            spell_damage_if_lost: ritual.level,
            concentration_dc: numbers.concentration_dc + ritual.level,
            concentration: concentration.collect(),
            crowd: circle.crowd,
            crowd_concentration: circle
                .crowd_concentration
                .unwrap_or(numbers.crowd_concentration),
            distraction: circle.distraction.min(minutes),
        })
    }

    fn review(&self, case: &Case, found: &mut RuleNotes) {
        review(
            case.ritual,
            case.circle,
            case.price.standing,
            case.context.rules,
            found,
        );
    }

    fn ticks(&self, ritual: &Ritual) -> Vec<Tick> {
        if !has_greater_school(&ritual.spell) {
            return Vec::new();
        }
        let plain = capital(&ritual.spell.plain_school());
        let on = name::fold(&ritual.spell.school).contains("greater");
        vec![Tick {
            label: format!("Greater {}", plain.to_lowercase()),
            help: "Tick it if assistants must have the greater school.",
            on,
            flip: Flip::School(if on {
                plain
            } else {
                format!("Greater {plain}")
            }),
        }]
    }

    fn sheet_needs(&self, ritual: &Ritual, _: &Character) -> Vec<SheetNeed> {
        let mut needs = vec![
            SheetNeed::Skill(CONCENTRATION.into()),
            SheetNeed::CasterLevel,
            SheetNeed::Feat(RITUAL_CASTER),
            SheetNeed::Spell(ritual.spell_name().into()),
        ];
        if !ritual.spell.school.is_empty() {
            needs.push(SheetNeed::School(ritual.spell.school.clone()));
        }
        needs.push(SheetNeed::Standing);
        needs
    }

    fn bar_to_helping(
        &self,
        ritual: &Ritual,
        helper: &Character,
        rules: &HouseRules,
    ) -> Option<String> {
        let bars = join(bars(helper, ritual, rules).into_iter().map(|bar| bar.1));
        if bars.is_empty() {
            None
        } else {
            Some(format!("Can't assist: {bars}."))
        }
    }

    fn note_on_helpers(&self, case: &Case) -> String {
        let (Some(channel), rules) = (case.price.channel(), case.context.rules) else {
            return String::new();
        };
        let more = channel.more_to_be_free(&rules.channeled);
        if more == 0 {
            return "It is free.".into();
        }
        let allowed = case.circle.leader_sheet().map(|leader| {
            let most = most_assistants(leader, rules);
            if most >= case.circle.helper_count() + more {
                format!(", and {} may have {most}", leader.name)
            } else {
                format!(", but {} may have only {most}", leader.name)
            }
        });
        format!(
            "{} would make it free{}.",
            count(more, "more assistant"),
            allowed.unwrap_or_default()
        )
    }

    fn syllabus(&self, ritual: &Ritual, _: Goal, _: LearnedFrom, rules: &HouseRules) -> Syllabus {
        Syllabus {
            skills: vec![skill::ARCANA.into()],
            dc: rules.channeled.learn_dc + ritual.level,
            days: rules.study.days,
        }
    }

    fn review_student(&self, ritual: &Ritual, student: &Character, found: &mut RuleNotes) {
        review_caster(student, ritual, found);
    }
}

/// Whether the designer should offer the greater school for a spell.
pub fn has_greater_school(spell: &Spell) -> bool {
    let words = spell.words();
    let has = |any: &[&str]| any.iter().any(|word| name::listed(&words, word));
    match spell.plain_school().as_str() {
        "conjuration" => has(&["summoning", "calling"]),
        "evocation" => has(&["fire", "cold", "electricity", "acid", "force"]),
        _ => false,
    }
}

/// The most assistants that a leader may have.
fn most_assistants(leader: &Character, rules: &HouseRules) -> i32 {
    leader.casting_modifier(&rules.harm).max(0)
}

fn casts_school(caster: &Character, spell: &Spell) -> bool {
    let school = spell.plain_school();
    let has = |grade: &str| name::listed(&caster.schools, &format!("{grade} {school}"));
    let needs_greater = name::fold(&spell.school).contains("greater");
    matches!(school.as_str(), "" | "universal")
        || has("greater")
        || (!needs_greater && (has("") || has("lesser")))
}

/// Why someone can't assist, if they can't: each problem, and the words that follow their name.
fn bars(assistant: &Character, ritual: &Ritual, rules: &HouseRules) -> Vec<(Problem, String)> {
    let mut bars = Vec::new();
    if !casts_school(assistant, &ritual.spell) {
        bars.push((
            Problem::AssistantSchool,
            format!("doesn't cast {}", ritual.spell.school.to_lowercase()),
        ));
    }
    let caster_level = assistant.present_caster_level(&rules.harm);
    if caster_level < ritual.level {
        bars.push((
            Problem::AssistantLevel,
            format!("has caster level {caster_level}, not {}", ritual.level),
        ));
    }
    bars
}

/// What both leading and learning need.
fn review_caster(caster: &Character, ritual: &Ritual, found: &mut RuleNotes) {
    let who = &caster.name;
    super::need_caster_level(caster, found);
    if !caster.has_feat(RITUAL_CASTER) {
        found.problem(
            Problem::NoFeat,
            Topic::Leader,
            format!("{who} lacks the {RITUAL_CASTER} feat."),
        );
    }
    if !name::listed(&caster.spells, ritual.spell_name()) {
        found.problem(
            Problem::SpellUnknown,
            Topic::Leader,
            format!("{who} doesn't know {}.", ritual.spell_name()),
        );
    }
}

fn review(
    ritual: &Ritual,
    circle: &Circle,
    standing: Standing,
    rules: &HouseRules,
    found: &mut RuleNotes,
) {
    if let Some(leader) = circle.leader_sheet() {
        review_caster(leader, ritual, found);
        let (most, present) = (most_assistants(leader, rules), circle.helper_count());
        if present > most {
            let message = format!(
                "{} may have {}, not {present}.",
                leader.name,
                count(most, "assistant")
            );
            found.problem(Problem::TooManyAssistants, Topic::Helpers, message);
        }
    }
    if standing == Standing::Faked {
        let who = circle
            .leader_sheet()
            .map_or("The leader", |leader| &leader.name);
        found.problem(
            Problem::NotLearned,
            Topic::Leader,
            format!("{who} has not learned this ritual."),
        );
    }
    for assistant in &circle.helpers {
        for (problem, why) in bars(assistant, ritual, rules) {
            found.problem(
                problem,
                Topic::Helpers,
                format!("{} {why}.", assistant.name),
            );
        }
    }
}

fn energy(ritual: &Ritual, assistants: i32, rules: &HouseRules) -> Ledger {
    let mut ledger = Ledger::default();
    ledger.add(
        Topic::Level,
        format!("Spell level {}", ritual.level),
        ritual.level,
    );
    ledger.add_modifiers(CHANNELED, ritual, &rules.prices());
    let saved = (assistants * rules.channeled.energy_per_assistant).min(ledger.total());
    ledger.add(Topic::Helpers, count(assistants, "assistant"), -saved);
    ledger
}
