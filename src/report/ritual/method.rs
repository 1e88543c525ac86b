//! The lines of a stat block that say how a ritual is got through: its checks, or its channeling.

use crate::report::format::{Boxes, Page, Piece};
use crate::report::play::changes;
use crate::report::{Dcs, percent};
use crate::rules::core::odds::Odds;
use crate::rules::core::time::{MINUTE, span};
use crate::rules::core::words::{count, listing, only_if, sentence, signed, thousands};
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{CastingNeeds, System};
use crate::rules::party::standing::Standing;
use crate::rules::pricing::channel::Channel;
use crate::rules::pricing::checks::{Checks, Sequence, Task};
use crate::rules::pricing::{Method, Price};
use crate::rules::systems::assessment::Assessment;

pub fn track(price: &Price) -> Piece {
    let boxes = |label: &str, count| Boxes {
        label: label.to_owned(),
        count,
        are_misses: false,
    };
    let checks = match &price.method {
        Method::Checks(checks) => checks,
        Method::Channel(channel) => {
            return Piece::Track(vec![boxes(
                "Each ten minutes",
                channel.stretches().min(100),
            )]);
        }
    };
    let mut rows: Vec<Boxes> = match checks.sequence {
        Sequence::Free(_) | Sequence::InOrder | Sequence::Majority => checks
            .tasks
            .iter()
            .map(|task| boxes(&task.skill, task.successes))
            .collect(),
        Sequence::Woven { .. } => vec![boxes("Successes", checks.successes())],
    };
    let misses = match checks.sequence {
        Sequence::Majority => boxes("Misses in all", checks.misses_to_fail()),
        _ => boxes("Misses in a row", checks.misses_to_fail()),
    };
    rows.push(Boxes {
        are_misses: true,
        ..misses
    });
    Piece::Track(rows)
}

/// "DC 24", or "DC up to 24" where skills have their own.
pub fn dc_words(checks: &Checks) -> String {
    checks
        .known_dc()
        .map_or("no DC".into(), |_| format!("DC {}", dc_figure(checks)))
}

fn dc_figure(checks: &Checks) -> String {
    match checks.known_dc() {
        None => "not given".into(),
        Some(dc) if checks.has_several_dcs() => format!("up to {dc}"),
        Some(dc) => dc.to_string(),
    }
}

/// A casting time, without the odd seconds that come of sharing a printed one among the checks.
pub fn time_words(seconds: i64) -> String {
    span(if seconds > 10 * MINUTE {
        (seconds + MINUTE / 2) / MINUTE * MINUTE
    } else {
        seconds
    })
}

/// How long it takes, and how long it is likely to take where misses make that longer.
pub fn times(checks: &Checks, odds: Option<Odds>) -> [String; 2] {
    let best = checks.seconds_at_best();
    let average = odds
        .and_then(|odds| checks.seconds_with_retries(odds))
        .filter(|average| time_words(*average) != time_words(best));
    [
        time_words(best),
        average
            .map(|average| format!("{} with retries", time_words(average)))
            .unwrap_or_default(),
    ]
}

pub fn checks_facts(
    page: &mut Page,
    ritual: &Ritual,
    assessment: &Assessment,
    checks: &Checks,
    dcs: Dcs,
) {
    let design = &ritual.design;
    if dcs == Dcs::Shown {
        page.fact(
            "DC",
            listing(
                [
                    dc_figure(checks).as_str(),
                    &only_if(
                        design.system.profile().has_standing,
                        standing(design.system, &assessment.price),
                    ),
                ],
                ", ",
            ),
        );
    }

    let task = |(at, task): (usize, &Task)| {
        let own_dc = if task.lacks_dc {
            " DC ?".into()
        } else {
            format!(" DC {}", checks.dc_of(at))
        };
        format!(
            "{}{} ×{}{}",
            task.skill,
            only_if(checks.has_several_dcs() && dcs == Dcs::Shown, own_dc),
            task.successes,
            task.bonus()
                .map(|b| format!(" at {}", signed(b)))
                .unwrap_or_default()
        )
    };
    let unassigned = design.system.rules().unassigned_checks(ritual, checks);
    page.fact(
        "Checks",
        match (unassigned, assessment.odds) {
            (Some(words), None) => words,
            _ => listing(checks.tasks.iter().enumerate().map(task), ", "),
        },
    );
    page.fact(
        "To succeed",
        match checks.sequence {
            Sequence::InOrder => "pass them in that order".into(),
            Sequence::Majority => format!(
                "roll each once, and pass {} of the {}",
                checks.passes_needed(),
                checks.successes()
            ),
            _ => String::new(),
        },
    );
    page.fact("Time", time_words(checks.seconds_at_best()));
    page.fact(ritual.system().terms().toll, toll(ritual));
    page.fact("Helpers", helpers(&design.casting));
}

pub fn channel_facts(page: &mut Page, note_on_helpers: &str, channel: &Channel, dcs: Dcs) {
    page.fact(
        "Energy",
        format!("{}. {note_on_helpers}", count(channel.energy(), "point")),
    );
    page.fact(
        "Spell damage",
        format!(
            "{} each, or {} if it is lost",
            channel.energy(),
            channel.spell_damage_if_lost
        ),
    );
    page.fact(
        "Time",
        format!(
            "{}, with up to {} of preparation",
            span(channel.seconds()),
            span(channel.preparation_seconds)
        ),
    );
    if dcs == Dcs::Shown {
        page.fact(
            "Distraction",
            format!("Concentration DC {} each minute", channel.concentration_dc),
        );
    }
}

/// Where a stat block will be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Screen,
    /// With a track to tick, and nothing that depends on today's circle.
    Paper,
}

pub fn helpers(manner: &CastingNeeds) -> String {
    match (manner.min_helpers, manner.max_helpers) {
        (0, None) => String::new(),
        (0, Some(0)) => "none allowed".into(),
        (0, Some(most)) => format!("up to {most}"),
        (least, None) => format!("at least {least}"),
        (least, Some(most)) if least == most => format!("exactly {most}"),
        (least, Some(most)) => format!("{least} to {most}"),
    }
}

/// The standing, and a mark on the one number that is the workbench's own.
pub fn standing(system: System, price: &Price) -> String {
    let ours = system.can_be_mastered() && price.standing == Standing::Faked;
    format!(
        "{}{}",
        price.standing.label(system),
        only_if(ours, " (our rule)")
    )
}

/// The chance of success, or with no leader the bonuses that it would take.
pub fn odds(assessment: &Assessment) -> String {
    match (&assessment.price.method, assessment.price.chance_at_risk()) {
        (Method::Checks(checks), Some(chance)) => listing(
            [
                format!("{} success", percent(chance)),
                times(checks, assessment.odds)[1].clone(),
            ],
            ", ",
        ),
        (Method::Checks(checks), None) if !checks.lacks_a_dc() => format!(
            "50% at {}, 90% at {}",
            signed(checks.bonus_for(0.5)),
            signed(checks.bonus_for(0.9))
        ),
        (Method::Channel(channel), Some(chance)) => format!(
            "{} through {} of distraction",
            percent(chance),
            count(channel.distraction, "minute")
        ),
        _ => String::new(),
    }
}

/// "2d6 damage, for the leader alone. Their hair turns white."
pub fn toll(ritual: &Ritual) -> String {
    let toll = &ritual.design.toll;
    let (numbers, other) = (
        toll.numbers(),
        listing([sentence(&toll.curse), sentence(&toll.other)], " "),
    );
    if toll.in_words {
        return listing(
            [
                other,
                only_if(
                    toll.xp > 0,
                    format!("It costs the leader {} XP.", thousands(toll.xp)),
                ),
            ],
            " ",
        );
    }
    if let Some(theirs) = &toll.helpers {
        return changes::who_pays_what(toll, true)
            + &only_if(
                !theirs.curse.is_empty(),
                format!(" {}", sentence(&theirs.curse)),
            );
    }
    match (
        numbers.is_empty(),
        other.is_empty(),
        ritual.leader_pays_alone,
    ) {
        (true, true, _) => "none".into(),
        (true, _, true) => format!("{other} The leader alone pays."),
        (true, ..) => other,
        (false, _, alone) => listing(
            [numbers + &only_if(alone, ", for the leader alone"), other],
            ". ",
        ),
    }
}
