//! Finds a character's scores, saves, hit points and XP, wherever they stand.

use regex_lite::Regex;

use super::cells::{self, Figure, Found, SIGNED};
use crate::library::import::plain::number;
use crate::rules::core::limits::{MAX_HP, MAX_XP};
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, listing};

/// The six in a row, as a stat block has them.
pub fn six_scores() -> &'static Regex {
    pattern!(&{
        let one = |ability: &Ability| {
            format!(
                r"\b{}(?:{})?[:\s]*(\d+|(?:-|–|—|−|Ø)+)",
                ability.label(),
                &ability.full_name()[3..]
            )
        };
        format!(
            "(?i){}",
            listing(Ability::ALL.iter().map(one), "[^A-Za-z]{1,20}")
        )
    })
}

fn three_saves() -> &'static Regex {
    pattern!(&format!(
        r"(?i)\bFort(?:itude)?:?\s*{SIGNED}[^;]{{0,120}}?;?\s*\bRef(?:lex)?:?\s*{SIGNED}[^;]{{0,120}}?;?\s*\bWill:?\s*{SIGNED}"
    ))
}

/// Each place from `from` on where one of `labels` has a number, with the pattern's group that matched.
fn labelled<'a>(
    text: &'a str,
    from: usize,
    labels: &'static Regex,
    figure: Figure,
) -> impl Iterator<Item = (usize, Found<i32>)> + 'a {
    labels
        .captures_iter(&text[from..])
        .filter_map(move |found| {
            let (group, label) =
                (1..found.len()).find_map(|group| Some((group - 1, found.get(group)?)))?;
            Some((
                group,
                cells::after(text, from + label.start()..from + label.end(), figure)?,
            ))
        })
}

/// Every ability's score, in the order of the text.
pub fn all_scores(text: &str, from: usize) -> impl Iterator<Item = (usize, Found<i32>)> {
    let labels = pattern!(
        r"(?i)\b(?:(str(?:ength)?)|(dex(?:terity)?)|(con(?:stitution)?)|(int(?:elligence)?)|(wis(?:dom)?)|(cha(?:risma)?|chr))(?:\b|\d)"
    );
    // A signed number is a modifier.
    let is_a_score = |found: &Found<i32>| {
        (1..100).contains(&found.value)
            && !pattern!(r"^\w+[\s:=]*(?:\+|(?:-|–|−)\d)").is_match(&text[found.place.clone()])
    };
    labelled(text, from, labels, Figure::Score).filter(move |(_, found)| is_a_score(found))
}

/// By ability. A stat block's own line counts before any other mention.
pub fn scores(text: &str) -> [Option<Found<i32>>; 6] {
    let row = six_scores().find(text);
    first_of_each(all_scores(
        &text[..row.map_or(text.len(), |row| {
            text[row.end()..]
                .find('\n')
                .map_or(text.len(), |end| row.end() + end)
        })],
        row.map_or(0, |row| row.start()),
    ))
}

pub fn saves(text: &str) -> [Option<Found<i32>>; 3] {
    let labels = pattern!(r"(?i)\b(?:(fort(?:itude)?)|(ref(?:lex)?)|(will(?:power)?))(?:\b|\d)");
    first_of_each(
        labelled(
            text,
            three_saves().find(text).map_or(0, |row| row.start()),
            labels,
            Figure::Bonus,
        )
        .filter(|(_, found)| found.value.abs() < 100),
    )
}

fn first_of_each<const N: usize>(
    all: impl Iterator<Item = (usize, Found<i32>)>,
) -> [Option<Found<i32>>; N] {
    let mut first = [const { None }; N];
    for (at, found) in all {
        first[at].get_or_insert(found);
    }
    first
}

/// The maximum, and never the hit points of the moment.
pub fn hit_points(text: &str) -> Option<Found<i32>> {
    let labels = pattern!(
        r"(?i)\b(?:(max(?:imum|\.)?|total|full)|(cur(?:r\.?|rent)?|temp(?:orary|\.)?|nonlethal|lost|bonus))?[ \t]*(?:hp|hit\s+points|hitpoints|health)(?: *\(?(?:(max(?:imum)?|total)|(now|current|cur)(?: ?/ ?(max))?)\)?)?"
    );
    let mut plain = None;
    for found in labels.captures_iter(text) {
        let label = found.get(0)?.range();
        let is_a_word = !text[label.end..].starts_with(char::is_alphabetic)
            && !text[..label.start].ends_with(char::is_alphabetic)
            || found[0].starts_with([' ', '\t'])
                && !text[label.end..].starts_with(char::is_alphabetic);
        if !is_a_word || (found.get(2).or(found.get(4)).is_some() && found.get(5).is_none()) {
            continue;
        }
        let Some(hp) =
            amount(text, label, hit_points_in).filter(|hp| (1..=MAX_HP).contains(&hp.value))
        else {
            continue;
        };
        // A later "max" may be a familiar's or a monster's, so it counts only near the first.
        match (&plain, found.get(1).or(found.get(3))) {
            (None, Some(_)) => return Some(hp),
            (Some(Found { place, .. }), Some(_)) if hp.place.start < place.end + 40 => {
                return Some(hp);
            }
            (None, None) => plain = Some(hp),
            _ => {}
        }
    }
    plain
}

/// "27/38", "27 of 38", "27 (max 38)" or "10 + 5d4 + 24 = 69", and how much of `rest` that takes.
fn hit_points_in(rest: &str) -> Option<(i32, usize)> {
    if let Some(sum) = pattern!(r"^[\dd +*x×()]*\+[^=,;]{1,60}= *(\d+)").captures(rest) {
        return Some((number(&sum[1])?, sum[0].len()));
    }
    let found = pattern!(r"(?i)^(\d{1,3}(?:,\d{3})+|\d+)\b(?: ?(?:/|of|out of|\(? ?max(?:imum)?:?|\(of|current[ ,/]+) ?(\d+))?").captures(rest)?;
    Some((
        number(&found[1])?.max(
            found
                .get(2)
                .and_then(|most| number(most.as_str()))
                .unwrap_or(0),
        ),
        found[0].len(),
    ))
}

/// A stat block's XP is what it is worth, so a text with a challenge rating has none.
pub fn xp(text: &str) -> Option<Found<i32>> {
    if has_a_challenge_rating(text) {
        return None;
    }
    let labels = pattern!(
        r"(?i)\b(next(?: level)?|needed|to level|need)?[ \t]*(?:xp|exp|experience(?: points)?)\b\.?( (?:needed|to next|for next|next))?"
    );
    let own = labels
        .captures_iter(text)
        .filter(|found| found.get(1).or(found.get(2)).is_none());
    own.filter_map(|found| amount(text, found.get(0)?.range(), xp_in))
        .find(|xp| xp.value <= MAX_XP)
}

fn xp_in(rest: &str) -> Option<(i32, usize)> {
    if let Some(sum) = pattern!(r"^[\d,]+ ?\+[^=]{1,60}= *([\d,]+)").captures(rest) {
        return Some((number(&sum[1])?, sum[0].len()));
    }
    if let Some(thousands) = pattern!(r"(?i)^(\d{1,5}(?:\.\d{1,3})?) ?k\b").captures(rest) {
        return Some((
            (thousands[1].parse::<f64>().ok()? * 1000.0).round() as i32,
            thousands[0].len(),
        ));
    }
    let found = pattern!(r"^(?:\d{1,3}(?:[,. ]\d{3})+|\d+)\b").find(rest)?;
    Some((number(&found.as_str().replace('.', ""))?, found.end()))
}

pub fn has_a_challenge_rating(text: &str) -> bool {
    pattern!(r"\bCR:?\s*\d|Challenge\s+Rating").is_match(text)
}

/// The amount after a label on its line, or else before it, or else on the next line.
fn amount(
    text: &str,
    label: std::ops::Range<usize>,
    read: fn(&str) -> Option<(i32, usize)>,
) -> Option<Found<i32>> {
    let after = |between: &Regex| {
        let start = label.end + between.find(&text[label.end..])?.end();
        let (value, length) = read(text[start..].lines().next()?)?;
        let is_anothers =
            pattern!(r"(?i)^ (?:ac|gp|gold)\b[^:\s]*(?:$|[,\n])").is_match(&text[start + length..]);
        (!is_anothers).then_some(Found {
            value,
            place: label.start..start + length,
        })
    };
    let before = |number: &Regex| {
        let from = text.floor_char_boundary(label.start.saturating_sub(24));
        let found = number.captures(&text[from..label.start])?.get(1)?;
        Some(Found {
            value: read(found.as_str())?.0,
            place: from + found.start()..label.end,
        })
    };
    after(pattern!(
        r"(?i)^(?:[ \t:=]|(?:-|–|—) |\b(?:is|are|now|at)\b)*"
    ))
    .or_else(|| before(pattern!(r"(?i)(?:^|[^\w+.,/-]|, )(\d[\d,./]*k?)[ \t]*$")))
    .or_else(|| after(pattern!(r"^[ \t:=]*\n[ \t]*")))
    .or_else(|| before(pattern!(r"\((\d[\d,]*)\s*$")))
}
