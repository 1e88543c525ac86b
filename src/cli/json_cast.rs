//! The JSON answer of `cast`. These names are the public interface: add keys, and change none.

use serde::Serialize;

use super::json::Review;
use crate::report::play::narration::Narration;
use crate::report::play::rolls::what_happened;
use crate::rules::casting::{Casting, Event, Origin, Outcome, Ruling, Victim, charge};
use crate::rules::consequence::impact::Impact;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::consequence::{Fate, Removal, Weariness};
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::roll::Roll;
use crate::rules::core::rule_note::RuleNotes;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::Word;
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::party::passage::Passage;
use crate::rules::party::undergo::Undergone;

#[derive(Serialize)]
struct CheckJson {
    skill: String,
    by: String,
    words: String,
    d20: Option<i32>,
    total: Option<i32>,
    dc: i32,
    passed: bool,
}

#[derive(Serialize)]
struct ShareJson {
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
    checks: Vec<CheckJson>,
    toll: Vec<ShareJson>,
    effects: Vec<Landed>,
    backlash: Option<Backlash>,
    surprise: Option<String>,
    complications: Vec<String>,
    effect_roll: Option<i32>,
    #[serde(flatten)]
    review: Review,
}

/// What a success or a backlash did to one person.
#[derive(Serialize)]
struct Landed {
    who: String,
    revived: bool,
    healed: i32,
    damage: i32,
    save: Option<SaveRoll>,
    ability_damage: AbilityDamage,
    weariness: Option<Weariness>,
    negative_levels: i32,
    disease: Option<String>,
    fate: Option<Fate>,
    condition: Option<String>,
    removes: Vec<Removal>,
    text: String,
}

#[derive(Serialize)]
struct SaveRoll {
    d20: Option<i32>,
    total: Option<i32>,
    dc: i32,
    passed: bool,
}

fn effects(
    casting: &Casting,
    rolls: &ConsequenceRolls,
    party: &Party,
    rules: &HouseRules,
) -> Vec<Landed> {
    let undergone = charge::charge(casting, &mut party.clone(), &mut Passage::new(rules, &[]));
    let landed = |(person, Undergone { revived, healed })| {
        let Impact {
            harm,
            condition,
            mut removes,
            lifts,
            ..
        } = rolls.felt(person);
        removes.extend(lifts.into_iter().map(|own| Removal::Named(own.condition)));
        Landed {
            who: rolls.people[person].name.clone(),
            revived,
            healed,
            damage: harm.damage,
            save: rolls.save_of(person).map(
                |Roll {
                     d20,
                     total,
                     dc,
                     passed,
                     ..
                 }| SaveRoll {
                    d20,
                    total,
                    dc,
                    passed,
                },
            ),
            ability_damage: harm.ability_damage,
            weariness: harm.weariness,
            negative_levels: harm.negative_levels,
            disease: harm.diseases.first().cloned(),
            fate: harm.fate,
            condition: condition.map(|own| own.0.name),
            removes,
            text: what_happened(rolls, person),
        }
    };
    undergone.into_iter().enumerate().map(landed).collect()
}

impl Cast {
    pub fn of(
        casting: &Casting,
        rule_notes: &RuleNotes,
        party: &Party,
        rules: &HouseRules,
    ) -> Self {
        let progress = casting.progress();
        let effects = progress
            .consequence_rolls
            .as_ref()
            .map(|rolls| effects(casting, rolls, party, rules))
            .unwrap_or_default();
        let (mut checks, mut complications) = (Vec::new(), Vec::new());
        let mut said = Narration::of(casting, party, 0).checks.into_iter();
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
                    checks.push(CheckJson {
                        skill: check.skill.clone(),
                        by: check.by.clone(),
                        words: said.next().unwrap_or_default().words(),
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
            let payment = share
                .map(|share| share.payment.harm.clone())
                .unwrap_or_default();
            let damaged = Ability::ALL
                .iter()
                .copied()
                .find(|ability| payment.ability_damage.get(*ability) > 0);
            ShareJson {
                who: caster.name.clone(),
                damage: payment.damage,
                ability_damage: damaged.map_or(0, |ability| payment.ability_damage.get(ability)),
                ability: damaged,
                spell_damage: payment.spell_damage,
                weariness: payment.weariness,
                negative_levels: payment.negative_levels,
                disease: payment.diseases.first().cloned(),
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
            effects,
            backlash: progress.backlash.map(backlash),
            surprise: progress.surprise.map(|surprise| surprise.text),
            complications,
            effect_roll: progress.effect,
            review: rule_notes.into(),
        }
    }
}
