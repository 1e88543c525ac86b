//! Finds the number that a label on a sheet stands for, in a line, a sum or a table.

use std::ops::Range;

use crate::library::import::plain::number;
use crate::rules::core::words::only_if;

/// A number or a name, and where in the text it was read from.
#[derive(Clone, Debug)]
pub struct Found<T> {
    pub value: T,
    pub place: Range<usize>,
}

/// Whether a row of numbers may be parts and their total, as a save's or a skill's may. An ability's is a score and its modifier.
#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    Bonus,
    Score,
}

pub const SIGNED: &str = r"(?:(?:\+|-|–|−|—) ?)?\d{1,4}";

/// The number after a label that stands at `label`. It may be on the next line.
pub fn after(text: &str, label: Range<usize>, figure: Figure) -> Option<Found<i32>> {
    let line_start = text[..label.start].rfind('\n').map_or(0, |at| at + 1);
    let heading = heading_above(&text[..line_start]);
    if let Some(found) = heading.and_then(|heading| in_column(text, line_start, &label, heading)) {
        return Some(found);
    }
    let between = pattern!(
        r"(?i)^(?:[ \t:=*]|\.\s|\((?:str|dex|con|int|wis|cha|cc?|total)\)|\[\d+(?: ranks?)?\]|\(\d+ ?r(?:anks?)?\) \+|\d+ ranks?, |\b(?:is|at|save|score|total)\b|\b(?:str|dex|con|int|wis|cha)\b\**[ \t])*(?:\n[ \t]*)?"
    );
    let start = label.end
        + between
            .find(&text[label.end..])
            .map_or(0, |found| found.end());
    // Another ability's name is a column only beside a skill.
    if figure == Figure::Score
        && pattern!(r"(?i)\b(?:str|dex|con|int|wis|cha)\b").is_match(&text[label.end..start])
    {
        return None;
    }
    let rest = text[start..].lines().next()?;
    // A dash with a space after it is no minus sign, unless the line spaces its plus signs too.
    let dash = match pattern!(r"^(?:-|–|—) +").find(rest) {
        Some(dash) if figure == Figure::Score || !text.contains(" +") => dash.end(),
        _ => 0,
    };
    let (start, rest) = (start + dash, &rest[dash..]);
    let found = |value, length| {
        Some(Found {
            value,
            place: label.start..start + length,
        })
    };
    if let Some(sum) = pattern!(&format!(
        r"^{SIGNED}[^=,;]{{0,40}}\+[^=,;]{{1,80}}= *({SIGNED}) *(?:$|[,;(\t])"
    ))
    .captures(rest)
    {
        return found(number(&sum[1])?, sum[0].len());
    }
    let run = pattern!(&format!(r"^{SIGNED}\b(?:[ \t/]+{SIGNED}\b)*")).find(rest)?;
    if pattern!(r"^(?: ?(?:ft|feet|gp|lb|%|'|/day|/level)|,\d\d\d)").is_match(&rest[run.end()..]) {
        return None;
    }
    let written: Vec<&str> = pattern!(SIGNED)
        .find_iter(run.as_str())
        .map(|own| own.as_str())
        .collect();
    let numbers: Vec<i32> = written.iter().filter_map(|own| number(own)).collect();
    let (first, last, sum) = (
        *numbers.first()?,
        *numbers.last()?,
        numbers.iter().sum::<i32>(),
    );
    let is_signed = |at: usize| !written[at].starts_with(|c: char| c.is_ascii_digit());
    let total = match heading.and_then(total_among_columns) {
        Some((0, _)) => first,
        Some((_, 0)) if figure == Figure::Bonus => last,
        Some((before, _)) if numbers.len() > before => numbers[before],
        _ if figure == Figure::Score || sum == 2 * first => first,
        _ if sum == 2 * last && numbers.len() > 2 => last,
        _ if numbers.len() == 2 && !is_signed(0) && is_signed(1) && last >= first => last,
        _ => first,
    };
    found(total, run.end())
}

/// The line that names the columns of the table that `above` ends in.
fn heading_above(above: &str) -> Option<&str> {
    let rows = above
        .lines()
        .rev()
        .take(80)
        .take_while(|line| !line.trim().is_empty());
    rows.filter(|line| line.len() < 200).find(|line| {
        !line.contains(|c: char| c.is_ascii_digit())
            && total_among_columns(line)
                .is_some_and(|columns| columns != (0, 0) || line.contains('\t'))
    })
}

/// How many columns of numbers a heading has before its total, and how many after.
fn total_among_columns(heading: &str) -> Option<(usize, usize)> {
    let columns = pattern!(
        r"(?i)\b(?:(tot(?:al)?(?: bonus| mod\w*)?)|(skill (?:mod\w*|bonus)|score)|ranks?|base|misc\w*|item|(?:ab\w*|stat) (?:mod|bonus)\w*|mod\w*|bonus\w*|magic\w*|synergy)\b"
    );
    let found: Vec<_> = columns.captures_iter(heading).collect();
    let at = found
        .iter()
        .position(|own| own.get(1).is_some())
        .or_else(|| found.iter().position(|own| own.get(2).is_some()))?;
    Some((at, found.len() - at - 1))
}

/// The cell under "Total", where tabs part the cells.
fn in_column(
    text: &str,
    line_start: usize,
    label: &Range<usize>,
    heading: &str,
) -> Option<Found<i32>> {
    let line = text[line_start..].lines().next()?;
    let (cells, headings): (Vec<&str>, Vec<&str>) =
        (line.split('\t').collect(), heading.split('\t').collect());
    let own = text[line_start..label.start].matches('\t').count();
    let names_labels = |heading: &&str| {
        pattern!(
            r"(?i)^\s*(?:skills?(?: name)?|saves?|saving throws?|abilit(?:y|ies)|attributes?)\s*$"
        )
        .is_match(heading)
    };
    let above = headings
        .iter()
        .take(own + 1)
        .rposition(names_labels)
        .filter(|at| own - at <= 1)
        .unwrap_or(own);
    let to_the_right: Vec<&str> = headings
        .iter()
        .skip(above + 1)
        .copied()
        .take_while(|heading| !heading.trim().is_empty())
        .collect();
    let is = |words: &regex_lite::Regex| {
        to_the_right
            .iter()
            .position(|heading| words.is_match(heading))
    };
    let along = is(pattern!(r"(?i)^\s*tot(?:al)?\b"))
        .or_else(|| is(pattern!(r"(?i)^\s*(?:skill (?:mod|bonus)|score)")))?;
    let value = number(
        pattern!(&format!(r"^\s*{SIGNED}\b"))
            .find(cells.get(own + 1 + along)?)?
            .as_str()
            .trim(),
    )?;
    Some(Found {
        value,
        place: label.start..line_start + line.len(),
    })
}

/// Rewrites labels that stand in a row above their numbers, or with slashes between, so that each number follows its label.
/// Several rows under one heading are several characters, and become a paragraph each.
pub fn beside_their_labels(lines: &[String]) -> String {
    let (mut text, mut at) = (String::new(), 0);
    while let Some(line) = lines.get(at) {
        at += 1;
        let rows: Vec<Vec<(&str, &str)>> = lines[at..]
            .iter()
            .map_while(|row| under_headings(line, row))
            .collect();
        let has_names = rows.first().is_some_and(|row| {
            row.iter().any(|(label, _)| {
                pattern!(r"(?i)^(?:character|name|character name|pc)$").is_match(label)
            })
        });
        if rows.is_empty() {
            text += &with_slashes_undone(line);
            text.push('\n');
        }
        for row in rows.iter().take(if has_names { usize::MAX } else { 1 }) {
            text += &only_if(has_names, "\n");
            row.iter()
                .for_each(|(label, value)| text += &format!("{label}: {value}\n"));
            at += 1;
        }
    }
    text
}

fn under_headings<'a>(heading: &'a str, row: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    if heading.len() > 2000
        || heading.contains(|c: char| c.is_ascii_digit())
        || !row.contains(|c: char| c.is_ascii_digit())
    {
        return None;
    }
    let known = pattern!(
        r"(?i)\b(?:str|dex|con|int|wis|cha|strength|dexterity|wisdom|fort|fortitude|ref|reflex|will|hp|hit points|level|lvl|xp|ac|spellcraft|concentration|heal)\b"
    );
    let cut = |line: &'a str, by: char| line.split(by).map(str::trim).collect::<Vec<_>>();
    let (labels, values) = match () {
        () if heading.contains('\t') => (cut(heading, '\t'), cut(row, '\t')),
        () if heading.matches(',').count() >= 5 => (cut(heading, ','), cut(row, ',')),
        () if heading.matches(';').count() >= 5 => (cut(heading, ';'), cut(row, ';')),
        () => (
            heading.split_whitespace().collect(),
            pattern!(r"\S+(?: ?\([^()]*\))?")
                .find_iter(row)
                .map(|own| own.as_str())
                .collect(),
        ),
    };
    let pairs: Vec<(&str, &str)> = labels
        .iter()
        .copied()
        .zip(values.iter().copied())
        .filter(|(label, value)| !label.is_empty() && !value.is_empty())
        .collect();
    let is_a_number = |value: &str| {
        value
            .trim_start_matches(['+', '-', '−', '–'])
            .starts_with(|c: char| c.is_ascii_digit())
    };
    let fitting = pairs
        .iter()
        .filter(|(label, value)| known.is_match(label) && is_a_number(value))
        .count();
    (fitting >= 2 && (labels.len() == values.len() || heading.contains('\t'))).then_some(pairs)
}

/// "F/R/W: +5/+7/+7", and the six scores in a row after one label.
fn with_slashes_undone(line: &str) -> String {
    let line = pattern!(&format!(r"(?i)\b(?:f(?:ort)? ?/ ?r(?:ef)? ?/ ?w(?:ill)?\)?|saves|saving throws):?\s*\[?({SIGNED}) ?[/,] ?({SIGNED}) ?[/,] ?({SIGNED})")).replace_all(line, "Fort $1, Ref $2, Will $3");
    let line = pattern!(&format!(
        r"\bF:? ?({SIGNED})[ ,/|\t]+R:? ?({SIGNED})[ ,/|\t]+W:? ?({SIGNED})"
    ))
    .replace_all(&line, "Fort $1, Ref $2, Will $3");
    let six = "Str $1, Dex $2, Con $3, Int $4, Wis $5, Cha $6";

    let line = pattern!(&format!(r"(?i)(?:\b\w*stats|abilities|scores|str ?/ ?dex ?/ ?con ?/ ?int ?/ ?wis ?/ ?cha|s/d/c/i/w/ch?)\)?:?\s*\[?{}\]?", [r"(\d{1,2}|-|—)"; 6].join(r"(?: ?[/,] ?| )"))).replace_all(&line, six);
    let line = pattern!(r"\bS(?:t)?:? ?(\d+)\W+D(?:x|e)?:? ?(\d+)\W+C(?:o|n)?:? ?(\d+)\W+I(?:n)?:? ?(\d+)\W+W(?:i|s)?:? ?(\d+)\W+C(?:h)?:? ?(\d+)").replace_all(&line, six);
    // "14 Str, 16 Dex" has each number first.
    if pattern!(r"(?i)(?:^|[:(,;] ?|are )\d+ str\w*[ ,/]+\d+ dex").is_match(&line) {
        return pattern!(r"(?i)\b(\d+) (str|dex|con|int|wis|cha)[a-z]*\b")
            .replace_all(&line, "$2 $1,")
            .into_owned();
    }
    if pattern!(r"(?i)(?:^|[:(,;] ?|are )[-+]\d+ fort\w*[ ,/]+[-+]\d+ ref").is_match(&line) {
        return pattern!(r"(?i)([-+]\d+) (fort|ref|will)[a-z]*\b")
            .replace_all(&line, "$2 $1,")
            .into_owned();
    }
    line.into_owned()
}
