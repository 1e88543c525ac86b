//! A casting as a story: who took part, the gamble, how it went and what it cost.

use super::one_of;
use crate::library::journal::Entry;
use crate::report::play::narration::{Narration, Said};
use crate::rules::casting::{Casting, Event, Outcome, Progress};
use crate::rules::consequence::Weariness;
use crate::rules::consequence::harm::Harm;
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::time::span_in_full;
use crate::rules::core::words::{Word, count, join, listing, only_if, sentence};
use crate::rules::party::Party;
use crate::rules::solo::story_log::Happening;

/// How it began and how it ended, in the words that were read at the table.
fn course(casting: &Casting, progress: &Progress, party: &Party) -> String {
    let mut said = Narration::of(casting, party, 0).checks;
    said.retain(|said| !said.done.is_empty());
    let (last, took) = (
        said.pop().unwrap_or_default(),
        span_in_full(progress.seconds),
    );
    let end = match progress.outcome {
        Some(Outcome::Success) => format!("After {took} it is done."),
        Some(Outcome::Backlash) => format!("After {took} it goes wrong."),
        Some(Outcome::Interrupted | Outcome::Lost) => "It is broken off before the end.".into(),
        None => "It is still under way.".into(),
    };
    listing(
        [
            said.first().map(Said::words).unwrap_or_default(),
            last.words(),
            end,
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

pub fn tell(casting: &Casting, entry: &Entry, party: &Party) -> String {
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
    sentences.push(course(casting, &progress, party));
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
