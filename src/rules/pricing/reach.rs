//! How far a ritual's spell reaches, and for how long.

use super::Price;
use super::ledger::area_factor;
use crate::rules::core::time::span;
use crate::rules::core::words::{count, thousands};
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::spell::ladder::{self, Duration, Range};
use crate::rules::spell::measure::{self, Factor};

/// What the spell does once it is cast.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reach {
    pub range: String,
    pub duration: String,
    pub area: String,
    pub targets: String,
    /// How long it runs, where that can be worked out.
    pub seconds: Option<i64>,
    pub permanent: bool,
}

impl Price {
    pub fn reach(&self, ritual: &Ritual, rules: &HouseRules) -> Reach {
        let (spell, effects) = (&ritual.spell, &ritual.design.effects);
        let stepped = effects.range.filter(|to| spell.range_rung() != Some(*to));
        let rung = stepped.or(spell.range_rung());
        let range = match (
            rung,
            rung.zip(self.caster_level)
                .and_then(|(r, cl)| rules.spell.feet(r, cl)),
        ) {
            (Some(rung), Some(feet)) => format!("{rung}, {} ft.", thousands(feet)),
            (Some(rung), None) if stepped.is_some() || rung != Range::Touch => rung.to_string(),
            _ => measure::worked_out(&spell.range.to_lowercase(), self.caster_level),
        };
        let (duration, seconds) = self.duration(ritual);

        let more = match (effects.multiple_targets, effects.extra_targets) {
            (true, _) => "several".to_owned(),
            (_, 0) => String::new(),
            (_, extra) => count(extra, "more target"),
        };
        let targets = match (
            measure::worked_out(&spell.target, self.caster_level).as_str(),
            more.as_str(),
        ) {
            (only, "") | ("", only) => only.to_owned(),
            (target, more) if effects.multiple_targets => format!("{more} (normally: {target})"),
            (target, more) => format!("{target}, and {more}"),
        };
        let permanent = effects.duration.or(spell.duration_rung()) == Some(Duration::Permanent);
        Reach {
            range,
            duration,
            area: self.area(ritual),
            targets,
            seconds,
            permanent,
        }
    }

    fn area(&self, ritual: &Ritual) -> String {
        let (spell, effects) = (&ritual.spell, &ritual.design.effects);
        let line = if spell.area.is_empty() {
            &spell.effect
        } else {
            &spell.area
        };
        let doubled = 1_i64 << effects.area.unsigned_abs().min(62);
        let (factor, words) = match effects.area {
            0 => (
                Factor {
                    times: (effects.extra_area + 1).into(),
                    over: 1,
                },
                format!("×{}", effects.extra_area + 1),
            ),
            1.. => (
                Factor {
                    times: doubled,
                    over: 1,
                },
                area_factor(effects.area),
            ),
            _ => (
                Factor {
                    times: 1,
                    over: doubled,
                },
                area_factor(effects.area),
            ),
        };
        measure::scaled(line, self.caster_level, factor).unwrap_or_else(|| match line.as_str() {
            "" => format!("{words} the usual size"),
            line if is_see_text(line) => format!("{words} the spell's own"),
            line => format!("{} {words}", measure::worked_out(line, self.caster_level)),
        })
    }

    fn duration(&self, ritual: &Ritual) -> (String, Option<i64>) {
        let (spell, effects) = (&ritual.spell, &ritual.design.effects);
        let (line, seconds) = match effects
            .duration
            .filter(|to| spell.duration_rung() != Some(*to))
        {
            Some(rung) => (
                rung.to_string(),
                self.caster_level.and_then(|level| rung.seconds(level)),
            ),
            None => (
                spell.duration.to_lowercase(),
                ladder::stated_seconds(&spell.duration, self.caster_level),
            ),
        };
        let times = effects.extra_duration + 1;
        let seconds = seconds.map(|seconds| seconds.saturating_mul(times.into()));
        let words = match seconds {
            Some(seconds) if line.starts_with("concentration") => {
                let link = if line.contains('+') { " +" } else { ", up to" };
                format!("concentration{link} {}", span(seconds))
            }
            Some(seconds) if line.contains("until") => format!("up to {}", span(seconds)),
            Some(seconds) => span(seconds),
            None if times > 1 && is_see_text(&line) => format!("×{times} the spell's own"),
            None if times > 1 => format!("{} ×{times}", line.replace("(d)", "(D)")),
            None => line.replace("(d)", "(D)"),
        };
        (words, seconds)
    }
}

/// Whether a stat line sends the reader to the spell's text, and so has nothing to multiply.
fn is_see_text(line: &str) -> bool {
    line.to_lowercase().contains("see text")
}
