//! What happens to a person, as clauses that were written to go together.

use super::clause::{CATCHES, Clause, GAINS, HAS, IS, REGAINS, SPENDS, TAKES, sentence_about};
use crate::report::play::clause::clause;
use crate::rules::consequence::Weariness;
use crate::rules::consequence::condition::Condition;
use crate::rules::consequence::harm::Harm;
use crate::rules::consequence::impact::{ALL_WOUNDS, Impact};
use crate::rules::consequence::meaning::{self, Meaning, Wording};
use crate::rules::consequence::{Fate, Removal};
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::{Moment, span};
use crate::rules::core::words::{Word, count, join, listing, only_if, sentence, thousands};
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::{Toll, TollAbility};
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::health::Health;
use crate::rules::pricing::{Price, danger};
use crate::rules::spell::gloss::spoken;

/// "is cursed for 3 days", "is under Mage Armor", or "has lost a level".
fn takes_condition(condition: &Condition, seconds: Option<i64>) -> Clause {
    let (name, how_long) = (&condition.name, for_span(seconds));
    match meaning::find(name) {
        Some(Meaning {
            wording: Wording::Loss(what),
            ..
        }) => clause(HAS, format!("lost {what}{how_long}")),
        Some(row) => clause(IS, state(name, row) + &how_long),
        None if *name == condition.spell => clause(IS, format!("under {}{how_long}", spoken(name))),
        None => clause(GAINS, format!("the condition \"{name}\"{how_long}")),
    }
}

fn loses_condition(name: &str) -> Clause {
    match meaning::find(name) {
        Some(Meaning {
            wording: Wording::Loss(what),
            ..
        }) => clause(REGAINS, *what),
        Some(row) => clause(IS, format!("no longer {}", state(name, row))),
        None => clause(IS, format!("rid of {}", spoken(name))),
    }
}

/// What follows "is".
fn state(name: &str, row: &Meaning) -> String {
    match row.wording {
        Wording::Is(words) => words.into(),
        Wording::Spell => format!("under {}", spoken(name)),
        Wording::Adjective | Wording::Loss(_) => row.names[0].to_lowercase(),
    }
}

/// " for 3 days".
pub fn for_span(seconds: Option<i64>) -> String {
    seconds
        .map(|seconds| format!(" for {}", span(seconds)))
        .unwrap_or_default()
}

/// Below zero, they are lost.
fn temporary_hp(change: i32) -> Option<Clause> {
    let verb = if change > 0 { GAINS } else { ("loses", "lose") };
    (change != 0).then(|| clause(verb, count(change.abs(), "temporary hit point")))
}

/// Harm as it is taken. `tires_for` is given where the weariness wears off by itself.
fn of_harm(harm: &Harm, damage_type: &str, tires_for: Option<i64>) -> Vec<Clause> {
    let mut parts = vec![
        (TAKES, join(harm.damage_words(damage_type))),
        (GAINS, harm.drain_words()),
    ];
    parts.extend(
        harm.weariness
            .map(|weariness| (IS, format!("{weariness}{}", for_span(tires_for)))),
    );
    parts.push((CATCHES, join(&harm.diseases)));
    parts
        .into_iter()
        .filter(|part| !part.1.is_empty())
        .map(|(verb, rest)| clause(verb, rest))
        .collect()
}

/// Harm as it is mended.
fn of_mended(harm: &Harm) -> Vec<Clause> {
    let abilities = Ability::ALL
        .iter()
        .map(|own| (harm.ability_damage.get(*own), own.label()));
    let mut regained = Vec::from_iter((harm.damage > 0).then(|| count(harm.damage, "hit point")));
    regained.extend(
        abilities
            .filter(|own| own.0 > 0)
            .map(|(points, ability)| format!("{points} {ability}")),
    );
    let mut clauses =
        Vec::from_iter((!regained.is_empty()).then(|| clause(REGAINS, join(regained))));
    clauses.extend(
        (harm.negative_levels > 0).then(|| clause(IS, format!("rid of {}", harm.drain_words()))),
    );
    clauses.extend(
        harm.weariness
            .map(|weariness| clause(IS, format!("no longer {weariness}"))),
    );
    clauses.extend(
        (!harm.diseases.is_empty())
            .then(|| clause(IS, format!("cured of {}", join(&harm.diseases)))),
    );
    clauses
}

/// What an impact does to someone whose sheet is not at hand.
pub fn of_impact(impact: &Impact, damage_type: &str) -> Vec<Clause> {
    let mut clauses = Vec::new();
    if impact.revives {
        clauses.push(clause(IS, "alive again"));
    } else if !impact.removes.is_empty() {
        clauses.push(clause(
            IS,
            format!("rid of {}", join(impact.removes.iter().map(Removal::words))),
        ));
    }
    if let Some((_, seconds)) = &impact.loan
        && let Some(last) = clauses.pop()
    {
        clauses.push(last.followed_by(&for_span(Some(*seconds))));
    }
    clauses.extend(
        impact
            .lifts
            .iter()
            .map(|own| loses_condition(&own.condition)),
    );
    if impact.restores > 0 {
        clauses.push(clause(
            REGAINS,
            format!("{} of an ability", count(impact.restores, "point")),
        ));
    }
    match impact.healing {
        ALL_WOUNDS => clauses.push(clause(IS, "wholly healed")),
        damage => clauses.extend(of_mended(&Harm {
            damage,
            ..Harm::default()
        })),
    }
    clauses.extend(of_harm(&impact.harm, damage_type, impact.wears_off));
    if let Some((condition, seconds)) = &impact.condition {
        clauses.push(takes_condition(condition, *seconds));
        clauses.extend(temporary_hp(condition.temporary_hp));
    }
    clauses.extend(impact.harm.fate.map(|fate| clause(IS, fate.word())));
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
    let (was, is) = (before.health(numbers), after.health(numbers));
    let mut taken = after.harm.beyond(&before.harm);
    let mut clauses = of_mended(&before.harm.beyond(&after.harm));
    if was == Health::Dead && is != Health::Dead {
        let hp = after
            .present_hp(numbers)
            .map(|hp| format!(", with {}", count(hp, "hit point")));
        clauses = vec![clause(IS, format!("alive again{}", hp.unwrap_or_default()))];
        taken.damage = 0;
    }
    // Being brought to death's door is written down as damage, which nobody dealt.
    if taken.fate == Some(Fate::Dying) {
        taken.damage = 0;
    }
    let passes = after
        .harm
        .weariness_passes
        .filter(|passing| passing.then != after.harm.weariness);
    clauses.extend(of_harm(
        &taken,
        damage_type,
        passes.map(|passing| passing.ends.since(now)),
    ));
    let lifted = before
        .conditions
        .iter()
        .filter(|own| after.conditions.iter().all(|kept| kept.name != own.name));
    clauses.extend(lifted.map(|own| loses_condition(&own.name)));
    let new = after
        .conditions
        .iter()
        .filter(|own| before.conditions.iter().all(|old| !old.is_still(own)));
    clauses.extend(new.map(|own| takes_condition(own, own.ends.map(|ends| ends.since(now)))));
    clauses.extend(temporary_hp(after.temporary_hp() - before.temporary_hp()));
    clauses.extend((is > was).then(|| clause(IS, is.word())));
    let spent = before.xp.unwrap_or(0) - after.xp.unwrap_or(0);
    clauses.extend((spent > 0).then(|| clause(SPENDS, format!("{} XP", thousands(spent)))));
    clauses.dedup();
    clauses
}

/// "Everyone takes 4d6 damage and is exhausted.", for a toll that is not rolled yet. The author's own words follow.
pub fn who_pays_what(toll: &Toll, helpers_pay: bool) -> String {
    let numbers = match &toll.helpers {
        _ if toll.in_words => String::new(),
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
    let xp = only_if(
        toll.xp > 0,
        format!("The leader spends {} XP.", thousands(toll.xp)),
    );
    listing([numbers, xp, sentence(&toll.other)], " ")
}

/// What those who are exhausted already pay in place of the toll's weariness.
pub fn con_for_exhaustion(
    ritual: &Ritual,
    circle: &Circle,
    price: &Price,
    numbers: &HarmNumbers,
) -> String {
    let instead = price.checks().map_or(0, |checks| checks.con_when_exhausted);
    let mut spent = danger::payers(ritual, circle, numbers);
    spent.retain(|payer| instead > 0 && payer.weariness() == Some(Weariness::Exhausted));
    let names = join(spent.iter().map(|own| &own.name));
    only_if(
        !spent.is_empty(),
        format!("Being exhausted already costs {names} {instead} Con damage."),
    )
}

fn toll_sentence(payer: &str, toll: &Toll) -> String {
    let damage = toll
        .parts()
        .filter(|(kind, _)| matches!(kind.row.topic, Topic::Damage | Topic::AbilityDamage));
    let damage =
        join(damage.map(
            |(kind, words)| match (kind.row.topic, toll.ability_damage.points()) {
                (Topic::AbilityDamage, points @ 1..) if toll.ability == TollAbility::Casting => {
                    format!("{points} damage to their casting ability (Int, if they have none)")
                }
                _ => words,
            },
        ));
    let mut clauses = Vec::from_iter((!damage.is_empty()).then(|| clause(TAKES, damage)));
    let mut rest = toll.payment(&[], Ability::Con);
    rest.harm.ability_damage = AbilityDamage::default();
    clauses.extend(of_impact(&rest, ""));
    only_if(!clauses.is_empty(), sentence_about(&[payer], &clauses))
}
