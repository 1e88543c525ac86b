//! Reads a casting time or a price out of a book's words.

use super::plain::{COUNT, first_number, number, split_outside};
use crate::rules::core::limits::{MAX_GP, MAX_MINUTES};
use crate::rules::core::time::{DAY, HOUR, MINUTE, ROUND, YEAR};

/// How long a book says that a casting takes.
pub struct StatedTime {
    pub minutes: i32,
    /// The words hold nothing but the time.
    pub is_all_it_says: bool,
}

/// What a book says that the materials or the focus cost.
pub struct StatedPrice {
    pub gp: i32,
    pub may_vary: bool,
}

/// Parts are added up, and a time that varies is taken at its minimum.
pub fn time(text: &str) -> StatedTime {
    let time = pattern!(&format!(
        r"(?i)\b(?:{COUNT}|(an?))[ -]*(?:full )?(round|min|hour|hr|day|week|month|year)[a-z]*\b\.?"
    ));
    let minimum =
        pattern!(r"(?i)\b(?:minimum|min\.|at least)(?: of|:)? +(\w.*)|\((\d[^()]*) minimum\)")
            .captures(text)
            .and_then(|found| found.get(1).or(found.get(2)))
            .filter(|rest| {
                time.find(rest.as_str())
                    .is_some_and(|found| found.start() == 0)
            });
    let counted = minimum.map_or_else(
        || {
            split_outside(text, &["(", ";", " or "])
                .first()
                .copied()
                .unwrap_or(text)
        },
        |found| found.as_str(),
    );
    let counted = counted.split('(').next().unwrap_or(counted);
    let (mut seconds, mut from) = (0_i64, 0);
    for found in time.captures_iter(counted) {
        let Some(whole) = found.get(0) else { continue };
        let is_another_part =
            pattern!(r"(?i)(?:^|and|plus|then|by|\+|,)\s*(?:another |a further )?$")
                .is_match(&counted[from..whole.start()]);
        if from > 0 && !is_another_part {
            break;
        }
        let unit = match found[3].to_lowercase().as_str() {
            "round" => ROUND,
            "min" => MINUTE,
            "hour" | "hr" => HOUR,
            "day" => DAY,
            "week" => 7 * DAY,
            "month" => 30 * DAY,
            _ => YEAR,
        };
        seconds = seconds.saturating_add(
            unit * i64::from(
                found
                    .get(1)
                    .and_then(|own| number(own.as_str()))
                    .unwrap_or(1),
            ),
        );
        from = whole.end();
    }
    StatedTime {
        minutes: (seconds.saturating_add(MINUTE - 1) / MINUTE).min(MAX_MINUTES.into()) as i32,
        is_all_it_says: pattern!(r"^(?:\W|and|plus|minimum)*$")
            .is_match(&time.replace_all(text, "")),
    }
}

/// The sum of the prices, or the first where they are alternatives.
pub fn price(text: &str) -> StatedPrice {
    let (mut prices, mut from, mut is_uncounted) = (Vec::new(), 0, false);
    for found in
        pattern!(r"(?i)(\d[\d,]*)\s*(?:gp|gold pieces)\b( each| apiece| per)?").captures_iter(text)
    {
        let (Some(whole), Some(gp)) = (found.get(0), number(&found[1])) else {
            continue;
        };
        let before = &text[std::mem::replace(&mut from, whole.end())..whole.start()];
        let is_for_each =
            found.get(2).is_some() || pattern!(r"(?i)\beach (?:worth|costing)").is_match(before);
        let things = if whole.as_str().ends_with("per") {
            None
        } else {
            first_number(pattern!(&format!(r"(?i)\b{COUNT} [a-z]")), before)
        };
        is_uncounted |= is_for_each && things.is_none();
        prices.push(gp.saturating_mul(if is_for_each { things.unwrap_or(1) } else { 1 }));
    }
    let are_alternatives = text.replace(" or more", "").contains(" or ");
    let gp = prices
        .iter()
        .take(if are_alternatives { 1 } else { usize::MAX })
        .fold(0, |sum: i32, gp| sum.saturating_add(*gp))
        .min(MAX_GP);
    StatedPrice {
        gp,
        may_vary: prices.len() > 1 || is_uncounted,
    }
}
