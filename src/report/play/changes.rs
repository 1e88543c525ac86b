//! What happens to a person, as clauses that were written to go together.

use super::clause::{
    CATCHES, Clause, GAINS, HAS, IS, REGAINS, SPENDS, TAKES, clause, sentence_about,
};
use crate::rules::consequence::impact::{ALL_WOUNDS, Impact};
use crate::rules::consequence::{Fate, Removal};
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::{Moment, span};
use crate::rules::core::words::{Word, count, join, listing, only_if, sentence, thousands};
use crate::rules::design::toll::{Toll, TollAbility};
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::character::Character;
use crate::rules::party::harm::Health;

/// A condition's name after "is": "cursed", or "under Mage Armor".
pub fn state(condition: &str) -> String {
    const ADJECTIVES: [&str; 9] = [
        "asleep",
        "insane",
        "unconscious",
        "helpless",
        "invisible",
        "hopeful",
        "shaken",
        "in stasis",
        "cowering",
    ];
    let lower = condition.to_lowercase();
    let first = lower.split(' ').next().unwrap_or_default();
    let is_participle = first.ends_with("ed")
        && !first.ends_with("eed")
        && lower[first.len()..] == condition[first.len().min(condition.len())..];
    if is_participle || lower.starts_with("despairing") || ADJECTIVES.contains(&lower.as_str()) {
        lower
    } else {
        format!("under {condition}")
    }
}

fn takes_condition(name: &str, seconds: Option<i64>) -> Clause {
    let how_long = seconds
        .map(|seconds| format!(" for {}", span(seconds)))
        .unwrap_or_default();
    match name.strip_prefix("Lost ") {
        Some(what) => clause(HAS, format!("lost {what}{how_long}")),
        None => clause(IS, state(name) + &how_long),
    }
}

/// "7 damage and 2 Con damage".
fn takes(damage: String, ability_damage: &AbilityDamage, spell_damage: i32) -> Option<Clause> {
    let mut parts = vec![
        damage,
        ability_damage_words(ability_damage),
        only_if(spell_damage > 0, format!("{spell_damage} spell damage")),
    ];
    parts.retain(|part| !part.is_empty());
    (!parts.is_empty()).then(|| clause(TAKES, join(parts)))
}

pub fn ability_damage_words(damage: &AbilityDamage) -> String {
    let each = |ability: &Ability| {
        only_if(
            damage.get(*ability) > 0,
            format!("{} {} damage", damage.get(*ability), ability.label()),
        )
    };
    listing(Ability::ALL.iter().map(each), ", ")
}

fn negative_levels(levels: i32) -> Option<Clause> {
    (levels > 0).then(|| clause(GAINS, count(levels, "negative level")))
}

fn permanent_levels(levels: i32) -> Option<Clause> {
    (levels > 0).then(|| clause(GAINS, count(levels, "permanent negative level")))
}

/// Below zero, they are lost.
fn temporary_hp(change: i32) -> Option<Clause> {
    (change != 0).then(|| {
        clause(
            if change > 0 { GAINS } else { ("loses", "lose") },
            count(change.abs(), "temporary hit point"),
        )
    })
}

fn fate(fate: Fate) -> Clause {
    clause(IS, fate.word())
}

/// What an impact does to someone whose sheet is not at hand.
pub fn of_impact(impact: &Impact, damage_type: &str) -> Vec<Clause> {
    let mut clauses = Vec::new();
    if impact.revives {
        clauses.push(clause(IS, "alive again"));
    } else if !impact.removes.is_empty() {
        let states = impact.removes.iter().map(|removal| match removal {
            Removal::Named(name) => state(name),
            Removal::Weariness | Removal::Fatigue => "weary".into(),
            Removal::AbilityDamage => "weakened".into(),
            Removal::NegativeLevels => "drained".into(),
            _ => "diseased".into(),
        });
        clauses.push(clause(IS, format!("no longer {}", listing(states, " or "))));
    }
    if impact.restores > 0 {
        clauses.push(clause(
            REGAINS,
            format!("{} of an ability", count(impact.restores, "point")),
        ));
    }
    match impact.healing {
        0 => {}
        ALL_WOUNDS => clauses.push(clause(IS, "wholly healed")),
        healing => clauses.push(clause(REGAINS, count(healing, "hit point"))),
    }
    let damage = only_if(
        impact.damage > 0,
        listing([&impact.damage.to_string(), damage_type, "damage"], " "),
    );
    clauses.extend(takes(damage, &impact.ability_damage, impact.spell_damage));
    clauses.extend(negative_levels(impact.negative_levels));
    clauses.extend(permanent_levels(impact.permanent_negative_levels));
    clauses.extend(
        impact
            .weariness
            .map(|weariness| clause(IS, weariness.word())),
    );
    if !impact.disease.is_empty() {
        clauses.push(clause(CATCHES, &impact.disease));
    }
    clauses.extend(
        impact
            .condition
            .iter()
            .map(|own| takes_condition(&own.name, own.seconds)),
    );
    clauses.extend(
        impact
            .condition
            .iter()
            .filter_map(|own| temporary_hp(own.temporary_hp)),
    );
    clauses.extend(impact.fate.map(fate));
    clauses
}

/// What really changed on a sheet. Nothing is said of a cure for what they didn't have.
pub fn between(
    before: &Character,
    after: &Character,
    damage_type: &str,
    now: Moment,
    numbers: &HarmNumbers,
) -> Vec<Clause> {
    let (was, is, old, new) = (
        before.health(numbers),
        after.health(numbers),
        &before.harm,
        &after.harm,
    );
    let mut clauses = Vec::new();
    let is_raised = was == Health::Dead && is != Health::Dead;
    if is_raised {
        let hp = after
            .present_hp(numbers)
            .map(|hp| format!(", with {}", count(hp, "hit point")));
        clauses.push(clause(IS, format!("alive again{}", hp.unwrap_or_default())));
    } else {
        if new.damage < old.damage {
            clauses.push(clause(REGAINS, count(old.damage - new.damage, "hit point")));
        }
        let (mut more, mut restored) = (AbilityDamage::default(), Vec::new());
        for &ability in Ability::ALL {
            let change = new.ability_damage.get(ability) - old.ability_damage.get(ability);
            *more.at(ability) = change.max(0);
            if change < 0 {
                restored.push(format!("{} {}", -change, ability.label()));
            }
        }
        if !restored.is_empty() {
            clauses.push(clause(REGAINS, join(restored)));
        }
        // Being brought to death's door is written down as damage, which nobody dealt.
        let is_felled = new.fate == Some(Fate::Dying) && old.fate.is_none();
        clauses.extend(takes(
            only_if(
                new.damage > old.damage && !is_felled,
                listing(
                    [
                        &(new.damage - old.damage).to_string(),
                        damage_type,
                        "damage",
                    ],
                    " ",
                ),
            ),
            &more,
            new.spell_damage - old.spell_damage,
        ));
        let permanent = (new.permanent_negative_levels - old.permanent_negative_levels).max(0);
        clauses.extend(negative_levels(
            new.negative_levels - old.negative_levels - permanent,
        ));
        clauses.extend(permanent_levels(permanent));
        if new.negative_levels < old.negative_levels {
            clauses.push(clause(
                IS,
                format!(
                    "rid of {}",
                    count(old.negative_levels - new.negative_levels, "negative level")
                ),
            ));
        }
    }
    match (old.weariness, new.weariness) {
        (old, Some(new)) if old != Some(new) => {
            let passes = after
                .harm
                .weariness_passes
                .filter(|passing| passing.then != Some(new))
                .map(|passing| format!(" for {}", span(passing.ends.since(now))));
            clauses.push(clause(IS, format!("{new}{}", passes.unwrap_or_default())));
        }
        (Some(old), None) if !is_raised => clauses.push(clause(IS, format!("no longer {old}"))),
        _ => {}
    }
    clauses.extend(
        old.diseases
            .iter()
            .filter(|own| !new.diseases.contains(own))
            .map(|own| clause(IS, format!("cured of {own}"))),
    );
    clauses.extend(
        new.diseases
            .iter()
            .filter(|own| !old.diseases.contains(own))
            .map(|own| clause(CATCHES, own)),
    );
    for lifted in before
        .conditions
        .iter()
        .filter(|own| after.conditions.iter().all(|kept| kept.name != own.name))
    {
        clauses.push(match lifted.name.strip_prefix("Lost ") {
            Some(what) => clause(REGAINS, what),
            None => clause(IS, format!("no longer {}", state(&lifted.name))),
        });
    }
    for taken in after
        .conditions
        .iter()
        .filter(|own| before.conditions.iter().all(|old| !old.is_still(own)))
    {
        clauses.push(takes_condition(
            &taken.name,
            taken.ends.map(|ends| ends.since(now)),
        ));
    }
    clauses.extend(temporary_hp(after.temporary_hp() - before.temporary_hp()));
    if is > was {
        clauses.push(clause(IS, is.word()));
    }
    let spent = before.xp.unwrap_or(0) - after.xp.unwrap_or(0);
    if spent > 0 {
        clauses.push(clause(SPENDS, format!("{} XP", thousands(spent))));
    }
    clauses
}

/// "Everyone takes 4d6 damage and is exhausted.", for a toll that is not rolled yet. The author's own words follow.
pub fn who_pays_what(toll: &Toll, helpers_pay: bool) -> String {
    let numbers = match &toll.helpers {
        _ if toll.is_told_in_its_words() => String::new(),
        Some(theirs) if helpers_pay => listing(
            [
                toll_sentence("The leader", toll),
                toll_sentence("Each helper", theirs),
                sentence(&theirs.other),
            ],
            " ",
        ),
        _ => toll_sentence(
            if helpers_pay {
                "Everyone"
            } else {
                "The leader"
            },
            toll,
        ),
    };
    listing(
        [
            numbers,
            only_if(
                toll.xp > 0,
                format!("The leader spends {} XP.", thousands(toll.xp)),
            ),
            sentence(&toll.other),
        ],
        " ",
    )
}

fn toll_sentence(payer: &str, toll: &Toll) -> String {
    let ability = if toll.ability == TollAbility::Con {
        "Con damage"
    } else {
        "damage to their key ability"
    };
    let mut harm: Vec<String> = toll
        .rolls()
        .iter()
        .map(|roll| roll.words(&roll.dice))
        .collect();
    if toll.ability_damage.points() > 0 {
        harm.push(format!("{} {ability}", toll.ability_damage.points()));
    }
    let mut clauses = Vec::from_iter((!harm.is_empty()).then(|| clause(TAKES, join(harm))));
    clauses.extend(of_impact(
        &Impact {
            ability_damage: AbilityDamage::default(),
            ..toll.payment(&[], Ability::Con).impact()
        },
        "",
    ));
    only_if(!clauses.is_empty(), sentence_about(&[payer], &clauses))
}
