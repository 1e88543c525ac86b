//! The JSON answers. These names are the public interface: add keys, and change none.

use serde::Serialize;

use crate::rules::casting::{Casting, Event, Origin, Outcome, Ruling, Victim};
use crate::rules::consequence::{Fate, Weariness};
use crate::rules::core::finding::{Finding, Findings};
use crate::rules::core::roll::Roll;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::MINUTE;
use crate::rules::core::words::Word;
use crate::rules::design::System;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::standing::Standing;
use crate::rules::spell;
use crate::rules::spell::ladder::{Duration, Range};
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

impl From<&Findings> for Review {
    fn from(findings: &Findings) -> Self {
        fn all<Code: Word>(findings: &[Finding<Code>]) -> Vec<Found> {
            findings
                .iter()
                .map(|found| Found {
                    code: found.code.word(),
                    message: found.message.clone(),
                })
                .collect()
        }
        Self {
            problems: all(&findings.problems),
            warnings: all(&findings.warnings),
        }
    }
}

#[derive(Serialize)]
struct Odds {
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
    standing: Standing,
    #[serde(flatten)]
    review: Review,
    odds: Option<Odds>,
    range: String,
    duration: String,
    dc: Option<i32>,
    ledger: Option<Vec<DcLine>>,
    successes: Option<i32>,
    seconds_per_check: Option<i64>,
    save_dc: Option<i32>,
    materials_gp: i32,
    focus_gp: Option<i32>,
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
            standing: price.standing,
            review: (&assessment.findings).into(),
            odds: assessment.odds.map(|odds| Odds {
                success: odds.success,
                expected_checks: odds.expected_checks,
            }),
            range: assessment.reach.range.clone(),
            duration: assessment.reach.duration.clone(),
            dc: checks.map(|checks| checks.dc()),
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
            minutes: channel.map(|channel| channel.minutes),
            spell_damage: channel.map(|channel| channel.energy()),
            spell_damage_if_lost: channel.map(|channel| channel.spell_damage_if_lost),
            duration_minutes: channel.and(assessment.reach.seconds).map(minutes),
            aura_caster_level: channel.and(price.aura(ritual)),
            concentration_dc: channel.map(|channel| channel.concentration_dc),
        }
    }
}

#[derive(Serialize)]
struct Check {
    skill: String,
    by: String,
    d20: Option<i32>,
    total: Option<i32>,
    dc: i32,
    passed: bool,
}

#[derive(Serialize)]
struct Share {
    who: String,
    damage: i32,
    ability_damage: i32,
    ability: Option<Ability>,
    spell_damage: i32,
    weariness: Option<Weariness>,
    negative_levels: i32,
    disease: Option<String>,
    fate: Option<Fate>,
}

#[derive(Serialize)]
struct Backlash {
    text: String,
    origin: Origin,
    caught: Vec<String>,
    level: i32,
    spell: Option<String>,
    caster_level: Option<i32>,
    save_dc: Option<i32>,
}

/// The answer of `cast`.
#[derive(Serialize)]
pub struct Cast {
    name: String,
    outcome: Option<Outcome>,
    seconds: i64,
    seed: u64,
    checks: Vec<Check>,
    toll: Vec<Share>,
    backlash: Option<Backlash>,
    surprise: Option<String>,
    complications: Vec<String>,
    effect_roll: Option<i32>,
    #[serde(flatten)]
    review: Review,
}

impl Cast {
    pub fn of(casting: &Casting, findings: &Findings) -> Self {
        let progress = casting.progress();
        let (mut checks, mut complications) = (Vec::new(), Vec::new());
        for event in casting.events() {
            match event {
                Event::Check(check) => {
                    let Roll {
                        d20,
                        total,
                        dc,
                        passed,
                        ..
                    } = check.roll;
                    checks.push(Check {
                        skill: check.skill.clone(),
                        by: check.by.clone(),
                        d20,
                        total,
                        dc,
                        passed,
                    });
                }
                Event::Complication(complication) => complications.push(complication.text.clone()),
                _ => {}
            }
        }
        // A helper who pays nothing is listed all the same.
        let shares = progress.shares();
        let toll = progress.took_part.iter().map(|caster| {
            let share = shares.iter().find(|share| share.caster == *caster);
            let payment = share.map(|share| share.payment.clone()).unwrap_or_default();
            Share {
                who: caster.name.clone(),
                damage: payment.damage,
                ability_damage: payment.ability_damage,
                ability: (payment.ability_damage > 0).then_some(payment.ability),
                spell_damage: payment.spell_damage,
                weariness: payment.weariness,
                negative_levels: payment.negative_levels,
                disease: Some(payment.disease).filter(|disease| !disease.is_empty()),
                fate: payment.fate,
            }
        });
        let (caster_level, save_dc) = (
            progress.plan.price.caster_level,
            progress.plan.price.save_dc,
        );
        let backlash = |Ruling {
                            text,
                            origin,
                            caught,
                            spell,
                            ..
                        }| Backlash {
            text,
            origin,
            caught: caught.iter().map(Victim::to_string).collect(),
            level: casting.level(),
            spell,
            caster_level,
            save_dc,
        };
        Self {
            name: casting.design.name.clone(),
            outcome: progress.outcome,
            seconds: progress.seconds,
            seed: casting.seed,
            checks,
            toll: toll.collect(),
            backlash: progress.backlash.map(backlash),
            surprise: progress.surprise.map(|surprise| surprise.text),
            complications,
            effect_roll: progress.effect,
            review: findings.into(),
        }
    }
}

/// The answer of `learn` and `master`.
#[derive(Serialize)]
pub struct Study {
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

/// One ritual in the answer of `list`.
#[derive(Serialize)]
pub struct Listed<'a> {
    pub name: &'a str,
    pub system: System,
    pub level: i32,
    pub path: Option<std::borrow::Cow<'a, str>>,
}

/// One spell in the answer of `spells`.
#[derive(Serialize)]
pub struct Spell<'a> {
    name: &'a str,
    school: Option<&'a str>,
    subschool: Option<&'a str>,
    descriptors: &'a [String],
    level: i32,
    levels: &'a std::collections::BTreeMap<String, i32>,
    range: Option<&'a str>,
    range_rung: Option<Range>,
    duration: Option<&'a str>,
    duration_rung: Option<Duration>,
    target: Option<&'a str>,
    area: Option<&'a str>,
    effect: Option<&'a str>,
    save: Option<&'a str>,
    source: &'a str,
}

impl<'a> From<&'a spell::Spell> for Spell<'a> {
    fn from(spell: &'a spell::Spell) -> Self {
        let fact = |text: &'a String| Some(text.as_str()).filter(|text| !text.is_empty());
        Self {
            name: &spell.name,
            school: fact(&spell.school),
            subschool: fact(&spell.subschool),
            descriptors: &spell.descriptors,
            level: spell.usual_level(),
            levels: &spell.levels,
            range: fact(&spell.range),
            range_rung: spell.range_rung(),
            duration: fact(&spell.duration),
            duration_rung: spell.duration_rung(),
            target: fact(&spell.target),
            area: fact(&spell.area),
            effect: fact(&spell.effect),
            save: fact(&spell.save),
            source: spell.source(),
        }
    }
}
