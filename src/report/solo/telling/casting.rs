//! A casting as a story: who took part, the gamble, how it went and what it cost.

use super::one_of;
use crate::library::journal::Entry;
use crate::report::gold;
use crate::rules::casting::{Casting, Event, Outcome, Progress};
use crate::rules::consequence::Weariness;
use crate::rules::consequence::harm::Harm;
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::time::span_in_full;
use crate::rules::core::words::{Word, count, join, listing, only_if, sentence};
use crate::rules::party::standing::Standing;
use crate::rules::solo::story_log::Happening;

/// How the checks went, with no figures.
fn course(casting: &Casting, progress: &Progress, entry: &Entry) -> String {
    let misses = casting
        .events()
        .filter(|event| matches!(event, Event::Check(check) if !check.roll.passed));
    let took = span_in_full(progress.seconds);
    match (progress.outcome, misses.count()) {
        (Some(Outcome::Success), 0) => {
            let ways = [
                "It goes without a stumble",
                "Nothing is fumbled",
                "Every step comes out right",
            ];
            format!("{}, and after {took} it is done.", one_of(&ways, entry))
        }
        (Some(Outcome::Success), 1) => {
            format!("It nearly slips away once, but after {took} it is done.")
        }
        (Some(Outcome::Success), _) => format!("It is touch and go, but after {took} it is done."),
        (Some(Outcome::Backlash), _) => {
            format!(
                "After {took} {}.",
                one_of(
                    &["it goes wrong", "it all comes apart", "it gets out of hand"],
                    entry
                )
            )
        }
        (Some(Outcome::Interrupted | Outcome::Lost), _) => {
            "It is broken off before the end.".into()
        }
        (None, _) => "It is still under way.".into(),
    }
}

/// The ritual's own words, or else its spell's.
fn description(casting: &Casting) -> String {
    if casting.design.description.is_empty() {
        sentence(&casting.spell_line)
    } else {
        sentence(&crate::report::format::marks::plain(
            &casting.design.description,
        ))
    }
}

/// The odds that were taken, and what was put up for them.
fn gamble(casting: &Casting, entry: &Entry) -> String {
    let Some(chance) = casting.plan.price.chance_at_risk() else {
        return String::new();
    };
    let odds = match (chance * 100.0) as i32 {
        ..15 => "There is hardly a chance".to_owned(),
        15..42 => format!(
            "The chance is one in {}",
            ["three", "four", "five", "six"][((1.0 / chance).round() as usize).clamp(3, 6) - 3]
        ),
        42..60 => one_of(
            &["It could go either way", "The odds are about even"],
            entry,
        )
        .into(),
        60..72 => "The odds are fair, and no better".into(),
        72..85 => "It ought to work, though it may not".into(),
        _ => return String::new(),
    };
    let (toll, gp) = (
        &casting.design.toll,
        casting.design.casting.materials_gp + casting.plan.wages,
    );
    let stakes = [
        only_if(toll.damage.is_some(), "blood"),
        only_if(
            toll.ability_damage.points() > 0 || toll.negative_levels > 0,
            "health",
        ),
        only_if(gp > 0, gold(gp)),
    ];
    let stakes = join(stakes.into_iter().filter(|stake| !stake.is_empty()));
    listing(
        [
            format!("{odds}."),
            only_if(
                !stakes.is_empty(),
                format!("It will cost {stakes} whatever happens."),
            ),
            only_if(
                casting.plan.price.standing == Standing::Faked,
                "It has never been learned.",
            ),
        ],
        " ",
    )
}

fn ends_the_season(entry: &Entry) -> bool {
    let mut happenings = entry
        .settlement
        .iter()
        .flat_map(|settlement| &settlement.happenings);
    happenings.any(|own| matches!(own, Happening::SeasonEnded { .. }))
}

pub fn tell(casting: &Casting, entry: &Entry) -> String {
    let progress = casting.progress();
    let (plan, leader) = (&progress.plan, progress.plan.name_of(0));
    let mut helpers: Vec<String> = progress
        .took_part
        .iter()
        .map(|member| member.name.clone())
        .collect();
    helpers.retain(|helper| *helper != leader);
    if progress.crowd > 0 {
        helpers.push(count(progress.crowd, casting.design.system.terms().helper));
    }
    let mut sentences = vec![format!(
        "{leader} {} {}{}{}.",
        one_of(&["sets about", "begins", "takes up"], entry),
        casting.design.name,
        only_if(
            !plan.need.is_empty(),
            format!(
                " {} {}",
                if ends_the_season(entry) {
                    "against"
                } else {
                    "for"
                },
                plan.need
            )
        ),
        only_if(!helpers.is_empty(), format!(", with {}", join(&helpers))),
    )];
    if !plan.need.is_empty() {
        sentences.extend([description(casting), gamble(casting, entry)]);
    }
    for event in casting.events() {
        match event {
            Event::Complication(complication) => sentences.push(complication.text.clone()),
            Event::Chose { label, .. } => sentences.push(format!(
                "{leader} has to choose, and the answer is: \"{}\"",
                sentence(label)
            )),
            _ => {}
        }
    }
    sentences.push(course(casting, &progress, entry));
    sentences.extend(
        progress
            .backlash
            .iter()
            .chain(&progress.surprise)
            .map(|ruling| sentence(&ruling.text)),
    );
    let mut payers: Vec<(String, Vec<String>)> = Vec::new();
    for share in progress.shares() {
        // Fatigue on top of fatigue is worse than the toll says.
        let mut changes = entry
            .settlement
            .iter()
            .flat_map(|settlement| &settlement.sheets);
        let left = changes
            .find(|change| change.who == share.caster.name)
            .and_then(|change| change.after.harm.weariness);
        let weariness = share
            .payment
            .harm
            .weariness
            .map(|paid| left.unwrap_or(paid));
        let (state, name) = (
            toll_felt(&Harm {
                weariness,
                ..share.payment.harm
            }),
            share.caster.name,
        );
        match payers.iter_mut().find(|own| own.0 == state) {
            Some((_, names)) => names.push(name),
            // Nearly every ritual tires its caster, which is not worth telling each time.
            None if state.is_empty() || state == Weariness::Fatigued.word() => {}
            None => payers.push((state, vec![name])),
        }
    }
    sentences.extend(payers.into_iter().map(|(state, names)| {
        let (who, is) = (join(&names), if names.len() == 1 { "is" } else { "are" });
        one_of(
            &[
                format!("It leaves {who} {state}."),
                format!("Afterward {who} {is} {state}."),
                format!("The price is paid, and {who} {is} {state}."),
            ],
            entry,
        )
    }));
    listing(sentences, " ")
}

/// "hurt and fatigued".
fn toll_felt(payment: &Harm) -> String {
    if let Some(fate) = payment.fate {
        return fate.to_string();
    }
    let states = [
        only_if(payment.damage > 0, "hurt"),
        only_if(
            payment.ability_damage != AbilityDamage::default() || payment.spell_damage > 0,
            "weakened",
        ),
        only_if(payment.negative_levels > 0, "drained"),
        only_if(
            !payment.diseases.is_empty(),
            format!("sick with {}", join(&payment.diseases)),
        ),
        payment
            .weariness
            .map(|weariness| weariness.to_string())
            .unwrap_or_default(),
    ];
    join(states.into_iter().filter(|state| !state.is_empty()))
}
