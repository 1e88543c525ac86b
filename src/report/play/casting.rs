//! A casting's log, and the words for its rolls, choices and outcome.

use super::enemy;
use crate::report::Dcs;
use crate::report::format::{Page, Piece};
use crate::rules::casting::{Casting, Check, Event, Outcome, Progress, Undone};
use crate::rules::core::roll::{Roll, Source};
use crate::rules::core::skill::CONCENTRATION;
use crate::rules::core::time::{HOUR, MINUTE, ROUND, span};
use crate::rules::core::words::{Word, count, join, listing, only_if, signed};
use crate::rules::design::System;
use crate::rules::house::numbers::SoloNumbers;
use crate::rules::house::tables::Cost;
use crate::rules::pricing::Price;
use crate::rules::pricing::checks::Checks;

/// What happened, and how long into the casting.
pub struct LogLine {
    pub seconds: i64,
    pub entry: Logged,
}

/// One line of a casting's log.
pub enum Logged {
    Check(Check),
    /// A check that was taken back.
    Undone(Check),
    Note(String),
    /// A roll after the ending, which the summary tells again.
    Afterward(String),
}

pub fn source(source: Source) -> String {
    only_if(source != Source::Rolled, format!(" ({source})"))
}

pub fn log(casting: &Casting, dcs: Dcs) -> Vec<LogLine> {
    let mut progress = Progress::start(casting);
    let mut lines = Vec::new();
    if let Some(channel) = progress
        .plan
        .price
        .channel()
        .filter(|channel| channel.distraction > 0)
    {
        lines.push(LogLine {
            seconds: 0,
            entry: Logged::Note(format!(
                "A distraction of {}",
                count(channel.distraction, "minute")
            )),
        });
    }
    let undone_after = |steps: usize, seconds: i64| {
        let is_here = move |old: &&Undone| old.after_steps.min(casting.steps.len()) == steps;
        casting
            .undone
            .iter()
            .filter(is_here)
            .map(move |old| LogLine {
                seconds,
                entry: Logged::Undone(old.check.clone()),
            })
    };
    let steps = casting.steps.iter().enumerate();
    for (step, at, event) in steps.flat_map(|(step, events)| {
        events
            .iter()
            .enumerate()
            .map(move |(at, event)| (step, at, event))
    }) {
        if at == 0 {
            lines.extend(undone_after(step, progress.seconds));
        }
        let toll_roll = progress
            .next_toll_roll()
            .map(|(payer, roll)| (payer.name.clone(), roll));
        progress.apply(event);
        let dc = |dc: Option<i32>| {
            dcs.of(dc)
                .map(|dc| format!(": DC {dc}"))
                .unwrap_or_default()
        };
        let note = match event {
            Event::Check(check) => {
                lines.push(LogLine {
                    seconds: progress.seconds,
                    entry: Logged::Check(check.clone()),
                });
                continue;
            }
            Event::Regrouped { note, plan } => {
                format!(
                    "{note}{}",
                    dc(plan.price.checks().map(|checks| checks.dc()))
                )
            }
            Event::Stopped { reason } | Event::Failed { reason } => reason.clone(),
            Event::Paused { rounds } => format!(
                "Paused for {}{}",
                count(*rounds, "round"),
                dc(progress.plan.price.checks().map(Checks::dc))
            ),
            Event::Waited { seconds } => format!("Time passed: {}", span(*seconds)),
            Event::Distracted { .. } => "A large distraction began".into(),
            Event::Bled { member, .. } => {
                format!("{} gave a point of Con", progress.plan.name_of(*member))
            }
            Event::Calm => "Order was restored".into(),
            Event::Waived => "The GM waived the Concentration check".into(),
            Event::Spoiled { prop, .. } => format!(
                "{}{}",
                enemy::spoiled(*prop),
                dc(progress.plan.price.checks().map(Checks::dc))
            ),
            Event::Hurt { member, damage } => {
                format!("{} took {damage} damage", progress.plan.name_of(*member))
            }
            Event::Disrupted { member, dc: own } | Event::AlsoDisrupted { member, dc: own } => {
                format!(
                    "{} must make a Concentration check{}",
                    progress.plan.name_of(*member),
                    dc(Some(*own))
                )
            }
            Event::Complication(complication) => format!("Complication: {}", complication.text),
            Event::Chose { label, .. } => format!("Chose: {label}"),
            Event::TollRolled {
                damage,
                source: how,
            } => {
                let Some((who, roll)) = toll_roll else {
                    continue;
                };
                format!("{who} takes {}{}", roll.words(damage), source(*how))
            }
            Event::EffectRolled { total, source: how } => {
                format!("The effect's dice come to {total}{}", source(*how))
            }
            Event::Caught(_)
            | Event::Ruled(_)
            | Event::Landed(..)
            | Event::Stood(_)
            | Event::Told => continue,
        };
        let is_afterward = matches!(event, Event::TollRolled { .. } | Event::EffectRolled { .. });
        let entry = if is_afterward {
            Logged::Afterward(note)
        } else {
            Logged::Note(note)
        };
        lines.push(LogLine {
            seconds: progress.seconds,
            entry,
        });
    }
    lines.extend(undone_after(casting.steps.len(), progress.seconds));
    lines.retain(|line| progress.outcome.is_none() || !matches!(line.entry, Logged::Undone(_)));
    lines
}

/// "1:20" in hours and minutes, or "r3" where checks take rounds.
pub fn stamp(seconds: i64, casting: &Casting) -> String {
    if casting.design.system.profile().timed_in_rounds {
        format!("r{}", seconds / ROUND)
    } else if casting.on_clock {
        casting.began.plus(seconds).time_of_day()
    } else {
        format!("{}:{:02}", seconds / HOUR, seconds % HOUR / MINUTE)
    }
}

/// "14 +9 = 23", "= 23" for a typed total, or nothing for a ruling.
pub fn sum(roll: &Roll) -> String {
    match (roll.d20, roll.total) {
        (Some(face), Some(total)) => format!("{face} {} = {total}", signed(roll.bonus)),
        (None, Some(total)) => format!("= {total}"),
        _ => String::new(),
    }
}

pub fn verdict(roll: &Roll) -> &'static str {
    if roll.passed { "pass" } else { "MISS" }
}

/// "(typed, with +2)".
pub fn remarks(check: &Check) -> String {
    let source = only_if(
        check.roll.source != Source::Rolled,
        check.roll.source.word(),
    );
    let remarks = listing(
        [
            source,
            only_if(
                check.situational != 0,
                format!("with {}", signed(check.situational)),
            ),
        ],
        ", ",
    );
    only_if(!remarks.is_empty(), format!("({remarks})"))
}

/// "14 +9 = 23 against DC 21, pass".
pub fn roll_words(roll: &Roll, dcs: Dcs) -> String {
    if dcs == Dcs::Hidden {
        return sum(roll);
    }
    let against = format!("against DC {}", roll.dc);
    listing(
        [listing([sum(roll), against], " ").as_str(), verdict(roll)],
        ", ",
    )
}

pub fn log_page(casting: &Casting, dcs: Dcs) -> Page {
    let line = |line: LogLine| {
        let text = match line.entry {
            Logged::Check(check) => listing(
                [
                    format!("{}, {}:", check.by, check.skill),
                    roll_words(&check.roll, dcs),
                    remarks(&check),
                ],
                " ",
            ),
            Logged::Undone(check) => format!(
                "{}, {}: {}, undone",
                check.by,
                check.skill,
                sum(&check.roll)
            ),
            Logged::Note(note) | Logged::Afterward(note) => note,
        };
        Piece::Bullet(format!("{} {text}", stamp(line.seconds, casting)))
    };
    Page(log(casting, dcs).into_iter().map(line).collect())
}

pub fn outcome_word(outcome: Outcome, system: System) -> &'static str {
    if outcome == Outcome::Backlash {
        system.terms().failure
    } else {
        outcome.word()
    }
}

/// What a complication's choice costs.
pub fn cost_words(cost: Cost, price: &Price, numbers: &SoloNumbers) -> String {
    match cost {
        Cost::Harder | Cost::MuchHarder => {
            format!("{} on the next check", signed(-cost.penalty(numbers)))
        }
        Cost::Delay => "a check's time is lost".into(),
        Cost::Interrupt | Cost::LoseHelper if price.channel().is_some() => {
            "the ritual is lost".into()
        }
        Cost::LoseHelper => "a helper drops out".into(),
        Cost::Interrupt => "it is interrupted".into(),
        Cost::Distraction => {
            format!(
                "{} of Concentration for all",
                count(numbers.distraction_minutes, "minute")
            )
        }
        Cost::Disruption => "Concentration for the leader".into(),
    }
}

/// "The rolls were 16 (a miss), 24 and 27."
pub fn rolls_in_brief(casting: &Casting) -> String {
    let brief = |event: &Event| match event {
        Event::Check(Check { roll, skill, .. }) => {
            let words = match (roll.total, roll.passed) {
                (Some(total), true) => total.to_string(),
                (Some(total), false) => format!("{total} (a miss)"),
                (None, true) => "a pass".into(),
                (None, false) => "a miss".into(),
            };
            let is_aside = skill == CONCENTRATION && casting.enemy.is_some();
            Some(words + &only_if(is_aside, " for Concentration"))
        }
        _ => None,
    };
    match &casting.events().filter_map(brief).collect::<Vec<_>>()[..] {
        [only] => format!("The roll was {only}."),
        all if all.len() > 12 => format!("It took {} checks, which b shows.", all.len()),
        all => format!("The rolls were {}.", join(all)),
    }
}
