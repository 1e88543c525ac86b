//! Works out the feet and the counts in a stat line: "400 ft. + 40 ft./level" is "800 ft." at level 10.

use crate::rules::core::words::thousands;
use std::fmt;

/// How many times its own size an area is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    pub times: i128,
    pub over: i128,
}

impl Factor {
    pub const ONE: Self = Self { times: 1, over: 1 };

    pub fn of_doublings(doublings: i32) -> Self {
        let factor = 1_i128 << doublings.unsigned_abs().min(126);
        if doublings < 0 {
            Self {
                times: 1,
                over: factor,
            }
        } else {
            Self {
                times: factor,
                over: 1,
            }
        }
    }

    /// `None` where the figure would be absurd, or less than a whole one.
    fn of(self, figure: i64) -> Option<i64> {
        let figure = i128::from(figure).checked_mul(self.times)? / self.over;
        (1..1 << 40).contains(&figure).then_some(figure as i64)
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.over {
            1 => write!(f, "×{}", self.times),
            over => write!(f, "×1/{over}"),
        }
    }
}

/// Whether a stat line sends the reader to the spell's text, and so has nothing to multiply.
pub fn is_see_text(line: &str) -> bool {
    line.to_lowercase().contains("see text")
}

/// Each way of saying "for each so many levels".
const PER_LEVEL: [(&str, i64); 9] = [
    ("/level", 1),
    (" per level", 1),
    (" per caster level", 1),
    ("/2 levels", 2),
    ("/two levels", 2),
    (" per two levels", 2),
    ("/3 levels", 3),
    ("/three levels", 3),
    (" per three levels", 3),
];

/// A number in a line, in figures or as a small word.
struct Figure {
    bytes: std::ops::Range<usize>,
    value: i64,
}

fn figures(line: &str) -> Vec<Figure> {
    let (mut found, mut start) = (Vec::new(), 0);
    for word in line.split([' ', '-', '/', '(']) {
        let small = ["one", "two", "three", "four"]
            .iter()
            .position(|own| word.eq_ignore_ascii_case(own));
        let in_figures = || {
            word.replace(',', "")
                .parse()
                .ok()
                .filter(|n| (1..=1_000_000_000).contains(n) && !word.ends_with(','))
        };
        if let Some(value) = small.map(|at| at as i64 + 1).or_else(in_figures) {
            found.push(Figure {
                bytes: start..start + word.len(),
                value,
            });
        }
        start += word.len() + 1;
    }
    found
}

/// Works out the first "/level" in a line. Gives the line, and where its new figure starts.
fn once_per_level(line: &str, caster_level: i64) -> Option<(String, usize)> {
    let places = PER_LEVEL
        .iter()
        .filter_map(|(words, every)| Some((line.find(words)?, *words, *every)));
    let (at, words, every) = places.min()?;
    let (before, after) = (&line[..at], &line[at + words.len()..]);
    let mut figures = figures(before);
    let mut each = figures.pop()?;
    let is_size = before[each.bytes.end..].starts_with("-ft.") && !before.ends_with("radius");
    let mut noun = before[each.bytes.end..].to_owned();
    let mut total = each.value * (caster_level / every).max(1);
    if is_size {
        // "Two 10-ft. cubes/level" counts cubes, and so does "10-ft. cube/level".
        let count = figures
            .pop()
            .filter(|count| count.bytes.end + 1 == each.bytes.start);
        noun = format!(" {}", &before[each.bytes.start..]);
        each = count.unwrap_or(Figure {
            bytes: each.bytes,
            value: 1,
        });
        total = each.value * (caster_level / every).max(1);
    } else if let Some(base) = figures.pop()
        && before[base.bytes.end..each.bytes.start].ends_with("+ ")
    {
        total = base.value + each.value * (caster_level / every);
        each = base;
    }
    let is_countable = noun.ends_with(|c: char| c.is_alphabetic() && c != 's');
    if total > 1 && is_countable && !noun.ends_with("HD") {
        noun.push('s');
    }
    Some((
        format!(
            "{}{}{noun}{after}",
            &before[..each.bytes.start],
            thousands(total)
        ),
        each.bytes.start,
    ))
}

/// A stat line at a caster level, with its size multiplied. `None` if it has no figure to multiply.
pub fn scaled(line: &str, caster_level: Option<i32>, factor: Factor) -> Option<String> {
    let (mut line, mut grown) = (line.to_owned(), None);
    while let Some((next, at)) = caster_level.and_then(|level| once_per_level(&line, level.into()))
    {
        line = next;
        grown.get_or_insert(at);
    }
    if factor != Factor::ONE {
        let is_feet = |figure: &Figure| {
            ["-ft", " ft"]
                .iter()
                .any(|unit| line[figure.bytes.end..].starts_with(unit))
        };
        let mut figures = figures(&line).into_iter();
        let figure =
            figures.find(|figure| grown.map_or(is_feet(figure), |at| figure.bytes.start == at))?;
        if line.contains("/level") {
            return None;
        }
        line.replace_range(figure.bytes, &thousands(factor.of(figure.value)?));
    }
    Some(line.replace("-ft.-radius", "-ft. radius"))
}

/// A stat line at a caster level.
pub fn worked_out(line: &str, caster_level: Option<i32>) -> String {
    scaled(line, caster_level, Factor::ONE).unwrap_or_else(|| line.to_owned())
}

/// The first distance in a line that has been worked out, in feet, with how many of it there are: "4 10-ft. cubes".
fn first_distance(line: &str) -> Option<(i64, i64)> {
    let figures = figures(line);
    for (at, figure) in figures.iter().enumerate() {
        let unit = line[figure.bytes.end..].trim_start_matches([' ', '-']);
        let feet = if unit.starts_with("mile") {
            figure.value * 5280
        } else if unit.starts_with("ft") || unit.starts_with("sq") {
            figure.value
        } else {
            continue;
        };
        let count = figures[..at]
            .last()
            .filter(|count| count.bytes.end + 1 == figure.bytes.start);
        return Some((feet, count.map_or(1, |count| count.value)));
    }
    None
}

/// How far a range such as "1 mile/level" reaches. One that sets no limit reaches as far as can be.
pub fn feet(line: &str, caster_level: i32) -> i64 {
    let line = worked_out(&line.to_lowercase(), Some(caster_level));
    if ["unlimited", "see text", "anywhere"]
        .iter()
        .any(|word| line.starts_with(word))
    {
        return i64::MAX;
    }
    first_distance(&line).map_or(0, |(feet, _)| feet)
}

/// The radius of a circle that is about as wide as an area. `None` if the line gives no size.
pub fn radius(line: &str, caster_level: i32) -> Option<i64> {
    let line = worked_out(&line.to_lowercase(), Some(caster_level));
    let (feet, count) = first_distance(&line)?;
    Some(if line.contains("radius") {
        feet
    } else if line.contains("sq.") {
        feet.isqrt() / 2
    } else {
        feet.saturating_mul(feet).saturating_mul(count).isqrt() / 2
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_work_out_at_level_ten() {
        for (line, times, over, worked) in [
            (
                "a radius of 400 ft. + 40 ft./level",
                1,
                1,
                "a radius of 800 ft.",
            ),
            (
                "a radius of 400 ft. + 40 ft./level",
                1,
                2,
                "a radius of 400 ft.",
            ),
            ("20-ft.-radius spread", 2, 1, "40-ft. radius spread"),
            (
                "Two 10-ft. cubes per level (S)",
                2,
                1,
                "40 10-ft. cubes (S)",
            ),
            ("60-ft. cube/level (S)", 1, 1, "10 60-ft. cubes (S)"),
            (
                "Up to one 10-ft. cube per two levels",
                1,
                1,
                "Up to 5 10-ft. cubes",
            ),
            (
                "Up to 10-ft.-radius/level emanation",
                1,
                1,
                "Up to 100-ft. radius emanation",
            ),
            (
                "One creature/level, within 30 ft.",
                1,
                1,
                "10 creatures, within 30 ft.",
            ),
        ] {
            assert_eq!(
                scaled(line, Some(10), Factor { times, over }).as_deref(),
                Some(worked)
            );
        }
        assert_eq!(
            scaled("See text", Some(10), Factor { times: 2, over: 1 }),
            None
        );
    }
}
