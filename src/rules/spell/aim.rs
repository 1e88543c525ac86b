//! How many a stat line takes in: "One creature per three levels" is three at level 9.

use super::Spell;
use crate::rules::spell::ladder::{amount, tokens};

const NO_NUMBER: [&str; 9] = [
    "more", "any", "all", "each", "every", "everyone", "several", "see", "round",
];
const MEASURES: [&str; 7] = ["ft", "cu", "sq", "lb", "hd", "hp", "d"];

/// `None` for a line that gives no number, or whose number depends on a caster level that isn't known.
pub fn most(line: &str, caster_level: Option<i32>) -> Option<i64> {
    let line = line.to_lowercase();
    let mut words = tokens(line.split(';').next()?);
    // What follows these says which targets, and not how many.
    let rest = words
        .iter()
        .position(|word| matches!(*word, "with" | "within" | "totaling" | "weighing"));
    words.truncate(rest.unwrap_or(words.len()));
    words.retain(|word| *word != "caster");
    if words.iter().any(|word| NO_NUMBER.contains(word)) {
        return None;
    }
    let mut most = 0;
    for choice in words.split(|word| *word == "or") {
        let parts = choice.split(|word| matches!(*word, "and" | "plus"));
        most = most.max(
            parts
                .map(|part| count_in(part, caster_level))
                .sum::<Option<i64>>()?,
        );
    }
    Some(most).filter(|most| *most > 0)
}

/// "up to one creature per two levels", or "creature touched".
fn count_in(words: &[&str], caster_level: Option<i32>) -> Option<i64> {
    let is_measure = |pair: &[&str]| amount(pair[0]).is_some() && MEASURES.contains(&pair[1]);
    let counted = &words[..words.windows(2).position(is_measure).unwrap_or(words.len())];
    let per = counted.iter().position(|word| matches!(*word, "/" | "per"));
    let (things, growth) = counted.split_at(per.unwrap_or(counted.len()));
    let is_plural = |word: &&str| {
        word.ends_with('s') && !["ss", "us", "levels"].iter().any(|end| word.ends_with(end))
    };
    let each = match things.iter().find_map(|word| amount(word)) {
        Some(each) => each,
        None if words.iter().any(is_plural) => return None,
        None => things
            .iter()
            .any(|word| !matches!(*word, "up" | "to"))
            .into(),
    };
    Some(match growth {
        [_, "level", ..] => each * i64::from(caster_level?).max(1),
        [_, every, "levels", ..] => each * (i64::from(caster_level?) / amount(every)?).max(1),
        _ => each,
    })
}

impl Spell {
    /// The most targets that it can have. An area has no limit, and a ray or a missile strikes one.
    pub fn most_targets(&self, caster_level: Option<i32>) -> Option<i64> {
        match self.target.as_str() {
            _ if !self.area.is_empty() => None,
            "" => self.is_a_shot().then_some(1),
            line => most(line, caster_level),
        }
    }

    pub(super) fn is_a_shot(&self) -> bool {
        let effect = self.effect.to_lowercase();
        tokens(&effect)
            .iter()
            .any(|word| matches!(*word, "ray" | "arrow" | "missile"))
    }

    /// Whether its range is its caster, and no rung.
    pub fn is_personal(&self) -> bool {
        self.range_rung().is_none() && tokens(&self.range.to_lowercase()).contains(&"personal")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_are_counted_at_level_nine() {
        for (line, most) in [
            ("Living creature touched", Some(1)),
            ("One living creature with 5 or fewer HD", Some(1)),
            (
                "Creature or object of up to 1 cu. ft./level touched",
                Some(1),
            ),
            (
                "One creature or object/level, within 30 ft. of each other",
                Some(9),
            ),
            ("Creature or creatures touched (up to one/level)", Some(9)),
            (
                "You plus one additional willing creature touched per two caster levels",
                Some(5),
            ),
            (
                "Creature touched, or up to eight willing creatures joining hands",
                Some(8),
            ),
            ("Living creatures touched", None),
            ("One or more creatures, within 30 ft. of each other", None),
            ("Up to 2 HD/level of undead creatures", None),
            ("See text", None),
        ] {
            assert_eq!(super::most(line, Some(9)), most, "{line}");
        }
        assert_eq!(super::most("One creature/level", None), None);
    }
}
