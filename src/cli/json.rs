//! The JSON answers. These names are the public interface: add keys, and change none.

use serde::Serialize;
use serde_json::Value;

use crate::library::toml::document;
use crate::rules::advice::balance::Balance;
use crate::rules::consequence::Consequence;
use crate::rules::core::formula::Levels;
use crate::rules::core::rule_note::{RuleNote, RuleNotes};
use crate::rules::core::time::MINUTE;
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Design, System};
use crate::rules::party::standing::Standing;
use crate::rules::pricing::checks::{Checks, Sequence, Task};
use crate::rules::systems::assessment::Assessment;

/// A problem or a warning.
#[derive(Serialize)]
pub struct Found {
    code: &'static str,
    message: String,
}

/// The problems and warnings that several answers carry.
#[derive(Default, Serialize)]
pub struct Review {
    problems: Vec<Found>,
    warnings: Vec<Found>,
}

impl From<&RuleNotes> for Review {
    fn from(rule_notes: &RuleNotes) -> Self {
        fn all<Code: Word>(rule_notes: &[RuleNote<Code>]) -> Vec<Found> {
            rule_notes
                .iter()
                .map(|found| Found {
                    code: found.code.word(),
                    message: found.message.clone(),
                })
                .collect()
        }
        Self {
            problems: all(&rule_notes.problems),
            warnings: all(&rule_notes.warnings),
        }
    }
}

#[derive(Serialize)]
struct OddsJson {
    success: f64,
    expected_checks: f64,
}

#[derive(Serialize)]
struct DcLine {
    label: String,
    dc: i32,
    house_rule: bool,
}

#[derive(Serialize)]
struct EnergyLine {
    label: String,
    energy: i32,
    house_rule: bool,
}

/// The answer of `show`.
#[derive(Serialize)]
pub struct Show {
    name: String,
    system: System,
    level: i32,
    caster_level: Option<i32>,
    standing: Option<Standing>,
    #[serde(flatten)]
    review: Review,
    odds: Option<OddsJson>,
    range: String,
    duration: String,
    dc: Option<i32>,
    tables_dc: Option<i32>,
    ledger: Option<Vec<DcLine>>,
    successes: Option<i32>,
    skills: Option<Vec<Skill>>,
    in_order: Option<bool>,
    min_helpers: Option<i32>,
    max_helpers: Option<i32>,
    source: String,
    seconds_per_check: Option<i64>,
    save_dc: Option<i32>,
    #[serde(flatten)]
    balance: Balance,
    materials_gp: i32,
    focus_gp: Option<i32>,
    xp: Option<i32>,
    does: Option<Value>,
    toll_points: Option<i32>,
    energy: Option<i32>,
    energy_ledger: Option<Vec<EnergyLine>>,
    minutes: Option<i32>,
    spell_damage: Option<i32>,
    spell_damage_if_lost: Option<i32>,
    duration_minutes: Option<serde_json::Value>,
    aura_caster_level: Option<i32>,
    concentration_dc: Option<i32>,
}

#[derive(Serialize)]
pub(super) struct Skill {
    names: Vec<String>,
    successes: i32,
    dc: Option<i32>,
}

pub(super) fn skills(design: &Design, checks: &Checks) -> Vec<Skill> {
    let listed = &design.casting.skills;
    // With no skills listed, a book's ritual has none, and any other has its default.
    let tasks = checks
        .tasks
        .iter()
        .enumerate()
        .filter(|(_, task)| !listed.is_empty() || !task.lacks_dc);
    let skill = |(at, task): (usize, &Task)| Skill {
        names: listed.get(at).map_or_else(
            || vec![task.skill.clone()],
            |need| need.names().cloned().collect(),
        ),
        successes: task.successes,
        dc: (!task.lacks_dc).then(|| checks.dc_of(at)),
    };
    tasks.map(skill).collect()
}

/// Whole minutes as an integer; rounds make tenths.
fn minutes(seconds: i64) -> serde_json::Value {
    if seconds % MINUTE == 0 {
        (seconds / MINUTE).into()
    } else {
        (seconds as f64 / MINUTE as f64).into()
    }
}

impl Show {
    pub fn of(ritual: &Ritual, assessment: &Assessment, context: RulesContext) -> Self {
        let (design, price) = (&ritual.design, &assessment.price);
        let (checks, channel, lines) = (price.checks(), price.channel(), price.ledger().0.iter());
        Self {
            name: design.name.clone(),
            system: design.system,
            level: ritual.level,
            caster_level: price.caster_level,
            standing: design
                .system
                .profile()
                .has_standing
                .then_some(price.standing),
            skills: checks.map(|checks| skills(design, checks)),
            in_order: checks.map(|checks| checks.sequence == Sequence::InOrder),
            min_helpers: checks.map(|_| design.casting.min_helpers),
            max_helpers: design.casting.max_helpers,
            source: design.source.clone(),
            review: (&assessment.rule_notes).into(),
            odds: assessment.odds.map(|odds| OddsJson {
                success: odds.success,
                expected_checks: odds.expected_checks,
            }),
            range: assessment.reach.range.clone(),
            duration: assessment.reach.duration.clone(),
            dc: checks.and_then(Checks::known_dc),
            balance: Balance::of(ritual, context),
            tables_dc: ritual.tables_dc(context.rules),
            ledger: checks.map(|_| {
                lines
                    .clone()
                    .map(|l| DcLine {
                        label: l.label.clone(),
                        dc: l.amount,
                        house_rule: l.house,
                    })
                    .collect()
            }),
            successes: checks.map(|checks| checks.successes()),
            seconds_per_check: checks.map(|checks| checks.seconds_per_check),
            save_dc: checks.and(price.save_dc),
            materials_gp: design.casting.materials_gp,
            focus_gp: checks.map(|_| design.casting.focus_gp),
            xp: checks.map(|_| design.toll.xp),
            does: ritual
                .success()
                .and(assessment.reach.does.as_ref())
                .map(|own| {
                    does(
                        own,
                        Levels {
                            caster: price.caster_level,
                            spell: ritual.level,
                        },
                    )
                }),
            toll_points: checks.map(|_| design.toll.points(&context.rules.toll)),
            energy: channel.map(|channel| channel.energy()),
            energy_ledger: channel.map(|_| {
                lines
                    .map(|l| EnergyLine {
                        label: l.label.clone(),
                        energy: l.amount,
                        house_rule: l.house,
                    })
                    .collect()
            }),
            minutes: channel
                .map(|channel| channel.minutes)
                .or(design.casting.minutes),
            spell_damage: channel.map(|channel| channel.energy()),
            spell_damage_if_lost: channel.map(|channel| channel.spell_damage_if_lost),
            duration_minutes: channel.and(assessment.reach.seconds).map(minutes),
            aura_caster_level: channel.and(assessment.reach.aura),
            concentration_dc: channel.map(|channel| channel.concentration_dc),
        }
    }
}

/// The answer of `learn` and `master`.
#[derive(Serialize)]
pub struct StudyJson {
    pub dc: i32,
    pub skill: String,
    pub d20: Option<i32>,
    pub total: Option<i32>,
    pub passed: bool,
    pub odds: f64,
    pub seed: u64,
    #[serde(flatten)]
    pub review: Review,
}

/// One file in the answer of `check`.
#[derive(Serialize)]
pub struct Checked {
    pub path: Option<String>,
    pub name: Option<String>,
    pub error: Option<String>,
    #[serde(flatten)]
    pub review: Review,
}

/// A consequence's keys as a file has them, without those that it doesn't use.
pub fn does(does: &Consequence, levels: Levels) -> Value {
    let (mut does, left) = (does.at(levels), does.leaves());
    (does.checks, does.saves) = [left.on_checks(), left.on_all_saves()]
        .map(|by| (by != 0).then_some(by))
        .into();
    if let Some(others) = &mut does.otherwise {
        others.change_tiers(&|tier| {
            (tier.checks, tier.saves) = (
                Some(tier.leaves().on_checks()),
                Some(tier.leaves().on_all_saves()),
            )
        });
    }
    let (mut keys, unused) = (
        document::json(&does),
        document::json(&Consequence::default()),
    );
    if let Some(keys) = keys.as_object_mut() {
        keys.retain(|key, value| *value != unused[key]);
        if let Some(Value::Object(abilities)) = keys.get_mut("ability_damage") {
            abilities.retain(|_, dice| !dice.is_null());
        }
    }
    keys
}
