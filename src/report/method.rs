//! The lines of a stat block that say how a ritual is got through: its checks, or its channeling.

use super::stat_block::{Detail, helpers, standing};
use super::{Audience, Block, Boxes, Page, percent};
use crate::rules::core::time::span;
use crate::rules::core::words::{count, listing, only_if, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::pricing::channel::Channel;
use crate::rules::pricing::checks::{Checks, Sequence, Task};
use crate::rules::pricing::{Method, Price};
use crate::rules::systems::assessment::Assessment;

pub(super) fn track(price: &Price) -> Block {
    let boxes = |label: &str, count| Boxes {
        label: label.to_owned(),
        count,
        are_misses: false,
    };
    let checks = match &price.method {
        Method::Checks(checks) => checks,
        Method::Channel(channel) => {
            return Block::Track(vec![boxes(
                "Each ten minutes",
                ((channel.minutes + 9) / 10).min(100),
            )]);
        }
    };
    let mut rows: Vec<Boxes> = match checks.sequence {
        Sequence::Free(_) => checks
            .tasks
            .iter()
            .map(|task| boxes(&task.skill, task.successes))
            .collect(),
        Sequence::Woven { .. } => vec![boxes("Successes", checks.successes())],
    };
    rows.push(Boxes {
        are_misses: true,
        ..boxes("Misses in a row", 2)
    });
    Block::Track(rows)
}

pub(super) fn checks_facts(
    page: &mut Page,
    ritual: &Ritual,
    assessment: &Assessment,
    checks: &Checks,
    audience: Audience,
    detail: Detail,
) {
    let design = &ritual.design;
    if audience.sees_dc() {
        page.fact(
            "DC",
            format!(
                "{}, {}",
                checks.dc(),
                standing(design.system, &assessment.price)
            ),
        );
    }
    if audience.is_gm() && detail == Detail::Screen {
        page.fact(
            "Odds",
            match assessment.odds {
                Some(odds) => format!("{} success", percent(odds.success)),
                None => format!(
                    "50% at {}, 90% at {}",
                    signed(checks.bonus_for(0.5)),
                    signed(checks.bonus_for(0.9))
                ),
            },
        );
    }
    let task = |task: &Task| {
        format!(
            "{} ×{}{}",
            task.skill,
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
            _ => listing(checks.tasks.iter().map(task), ", "),
        },
    );
    let average = audience.gm_only(assessment.odds).map(|odds| {
        // Failures end early, and can bring the average below the best.
        let seconds = checks.seconds_on_average(odds);
        format!(
            "{} on average{}",
            span(seconds),
            only_if(seconds < checks.seconds_at_best(), " with failures")
        )
    });
    page.fact(
        "Time",
        listing(
            [
                format!("{} at best", span(checks.seconds_at_best())),
                average.unwrap_or_default(),
            ],
            ", ",
        ),
    );
    page.fact(
        "Toll",
        format!(
            "{}{}",
            design.toll.words(),
            only_if(design.toll.leader_only, ", for the leader alone")
        ),
    );
    page.fact("Helpers", helpers(&design.casting));
}

pub(super) fn channel_facts(
    page: &mut Page,
    note_on_helpers: &str,
    assessment: &Assessment,
    channel: &Channel,
    audience: Audience,
) {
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
    if audience.sees_dc() {
        page.fact(
            "Distraction",
            format!("Concentration DC {} each minute", channel.concentration_dc),
        );
    }
    if let Some(chance) = audience.gm_only(assessment.price.chance_at_risk()) {
        page.fact(
            "Odds",
            format!(
                "{} through {} of it",
                percent(chance),
                count(channel.distraction, "minute")
            ),
        );
    }
}
