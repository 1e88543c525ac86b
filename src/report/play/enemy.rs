//! An enemy's ritual in words: what the party sees happen, what hangs on it, and its three endings.

use crate::report::percent;
use crate::rules::casting::enemy::Prop;
use crate::rules::casting::{Casting, Event, Outcome, Progress};
use crate::rules::core::skill::CONCENTRATION;
use crate::rules::core::time::{Moment, span};
use crate::rules::core::words::{Word, capital, listing, only_if, sentence};
use crate::rules::design::context::RulesContext;
pub fn spoiled(prop: Prop) -> &'static str {
    match prop {
        Prop::Materials => "The materials are spoiled",
        Prop::Focus => "The focus is broken",
    }
}

/// Who leads, as a sentence would begin.
fn leader(progress: &Progress) -> String {
    match progress.plan.members.first() {
        Some(leader) if leader.sheet.is_some() => capital(&leader.name),
        _ => "Their leader".into(),
    }
}

/// What someone who is watching would see, oldest first. It has none of the enemy's numbers.
pub fn story(casting: &Casting) -> Vec<String> {
    let (mut progress, mut story) = (Progress::start(casting), Vec::<String>::new());
    for event in casting.events() {
        let (crowd, was_faltering, who) = (
            progress.plan.crowd,
            progress.missed.is_some(),
            leader(&progress),
        );
        progress.apply(event);
        let sentence = match event {
            Event::Check(check) if check.skill == CONCENTRATION && check.roll.passed => {
                format!("{who} holds on.")
            }
            Event::Check(check) if check.skill == CONCENTRATION => {
                format!("{who} loses the thread.")
            }
            Event::Check(check) if !check.roll.passed => {
                format!("{who} stumbles, and the ritual wavers.")
            }
            Event::Check(_) if was_faltering => format!("{who} recovers, and it goes on."),
            Event::Check(_) => "The ritual moves nearer its end.".into(),
            Event::Regrouped { plan, .. } if plan.crowd == 0 && crowd > 0 => {
                "The last of the followers falls.".into()
            }
            Event::Regrouped { plan, .. } if plan.crowd + 1 == crowd => {
                "A follower is cut down.".into()
            }
            Event::Regrouped { plan, .. } if plan.crowd < crowd => "Followers are cut down.".into(),
            Event::Hurt { member, .. } => {
                format!("{} is wounded.", capital(&progress.plan.name_of(*member)))
            }
            Event::Spoiled { prop, .. } => format!("{}.", spoiled(*prop)),
            Event::Paused { .. } => "The ritual is held up.".into(),
            _ => continue,
        };
        if story.last() != Some(&sentence) {
            story.push(sentence);
        }
    }
    story
}

/// "It ends in 40 min at the soonest."
pub fn time_left(progress: &Progress, now: Moment) -> String {
    match progress.soonest_end().since(now) {
        ..=0 => "It could end at any moment.".into(),
        left => format!("It ends in {} at the soonest.", span(left)),
    }
}

/// "DC 24, and a 62% chance that it works", or how it has ended.
pub fn standing(progress: &Progress) -> String {
    let chance = progress
        .chance_from_here(progress.suggestion().unwrap_or_default())
        .map(|chance| format!("{} to succeed", percent(chance)));
    match progress.outcome {
        Some(Outcome::Backlash) => "it fails, and turns on them".into(),
        Some(_) => "it is stopped".into(),
        None => listing(
            progress
                .plan
                .price
                .checks()
                .map(|checks| format!("DC {}", checks.dc()))
                .into_iter()
                .chain(chance),
            ", ",
        ),
    }
}

/// What would follow if it were stopped now, and if it failed.
pub fn if_stopped_or_failed(casting: &Casting, context: RulesContext) -> (String, String) {
    let toll = casting.design.toll.numbers();
    let stopped = listing(
        [
            "Nothing comes of it.".to_owned(),
            only_if(
                !toll.is_empty(),
                format!("They still pay the toll: {toll}."),
            ),
        ],
        " ",
    );
    let failed = casting
        .foreseen_backlash(context)
        .map_or("It is lost, as if it had been stopped.".into(), |ruling| {
            sentence(&ruling.text)
        });
    (stopped, failed)
}

/// The heading and first sentences of the ending to read aloud.
pub fn ending(casting: &Casting, progress: &Progress) -> (String, String) {
    let (who, name) = (leader(progress), &casting.design.name);
    let whose = casting
        .enemy
        .as_deref()
        .filter(|enemy| !enemy.is_empty())
        .unwrap_or("the enemy");
    match progress.outcome {
        Some(Outcome::Success) => (
            "Too late".into(),
            format!("{who} speaks the last word, and {name} is complete."),
        ),
        Some(Outcome::Backlash) => (
            "It turns on them".into(),
            format!("{who} loses hold of {name}, and it goes badly for {whose}."),
        ),
        _ => {
            let cause = match casting
                .events()
                .filter(|event| matches!(event, Event::Stopped { .. } | Event::Check(_)))
                .last()
            {
                Some(Event::Stopped { reason }) => only_if(
                    !reason.eq_ignore_ascii_case(Outcome::Interrupted.word()),
                    sentence(reason),
                ),
                _ => format!("{who} cries out, and loses the thread."),
            };
            (
                "Stopped".into(),
                listing(
                    [
                        cause,
                        format!(
                            "The chanting dies away, and {name} is left unfinished. All that it cost {whose} was spent for nothing."
                        ),
                    ],
                    " ",
                ),
            )
        }
    }
}
