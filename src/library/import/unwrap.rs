//! Joins the lines of a paragraph again, where a PDF's column or an editor broke them.

use super::entry::{self, Mark};
use crate::library::import::plain::has_open_bracket;
use crate::rules::core::words::only_if;

/// A paragraph on each line, with each bold label given a colon.
pub fn paragraphs(lines: &[String]) -> Vec<String> {
    let text = listing_of(lines);
    let width = wrapped_width(&text);
    // A label of two words may itself have been broken.
    let is_half = |line: &str| {
        [
            "Skill",
            "Casting",
            "Saving",
            "Spell",
            "Effective",
            "Secondary",
            "Material",
            "Optional",
            "Extra",
            "Campaign",
        ]
        .iter()
        .any(|half| line.ends_with(half))
    };
    let joins = |line: &str, next: &str| {
        is_half(line)
            && entry::label_at(&format!(
                "{} {}",
                last_word(line),
                next.split([';', ',']).next().unwrap_or_default()
            ))
            .is_some_and(|own| own.0.heading.contains(' '))
    };
    let nexts = text.lines().skip(1).chain([""]);
    let text: String = text
        .lines()
        .zip(nexts)
        .flat_map(|(line, next)| [line, if joins(line, next) { " " } else { "\n" }])
        .collect();
    let mut paragraphs: Vec<String> = Vec::new();
    let mut last = "";
    for written in text.lines() {
        let line = entry::unbold(written.trim());
        let count = paragraphs.len();
        match paragraphs.last_mut() {
            _ if line.is_empty() => {}
            Some(paragraph)
                if !last.is_empty() && runs_on(paragraph, last, &line, width, count == 1) =>
            {
                let is_hyphenated =
                    last.ends_with(['-', '–', '—', '/']) && last_word(last).chars().count() > 1;
                *paragraph += &format!("{}{line}", only_if(!is_hyphenated, " "));
            }
            _ => paragraphs.push(line),
        }
        last = written.trim();
    }
    paragraphs
}

/// The text, with a bold label that was broken put on one line.
fn listing_of(lines: &[String]) -> String {
    let text = lines
        .iter()
        .map(|line| line.trim())
        .collect::<Vec<_>>()
        .join("\n");
    let parts = text.split("**").enumerate().map(|(at, part)| {
        if at % 2 == 1 && part.len() < 30 {
            part.replace('\n', " ")
        } else {
            part.to_owned()
        }
    });
    parts.collect::<Vec<_>>().join("**")
}

/// How wide the column is, going by the lines that stop in the middle of a sentence. `None` if none does.
fn wrapped_width(text: &str) -> Option<usize> {
    let lines: Vec<&str> = text.lines().collect();
    let is_broken = |pair: &&[&str]| {
        !ends_a_sentence(pair[0]) && pair[1].starts_with(|c: char| c.is_lowercase() || c == '(')
    };
    let widest = lines
        .windows(2)
        .filter(is_broken)
        .map(|pair| pair[0].chars().count())
        .max()?;
    (30..=140).contains(&widest).then_some(widest)
}

fn ends_a_sentence(line: &str) -> bool {
    line.trim_end_matches(['"', '”', '’', ')', '*'])
        .ends_with(['.', '!', '?'])
}

/// Whether `line` goes on from `last`, which ends `paragraph` so far.
fn runs_on(paragraph: &str, last: &str, line: &str, width: Option<usize>, is_title: bool) -> bool {
    let hangs = last.ends_with(',')
        || has_open_bracket(last)
        || "a an the of and or to in on by with per for from at as DC Knowledge"
            .split(' ')
            .any(|word| word == last_word(last));
    // Only its two ends matter, so a long paragraph costs no more than a short one.
    let tail = &paragraph[paragraph.floor_char_boundary(paragraph.len().saturating_sub(60))..];
    let paragraph = &paragraph[..paragraph.floor_char_boundary(120)];
    let first_word = line.split(' ').next().unwrap_or_default();
    let was_full =
        width.is_some_and(|width| last.chars().count() + 1 + first_word.chars().count() > width);
    match entry::label_at(line) {
        Some((_, Mark::Colon | Mark::Alone)) if line.starts_with(char::is_uppercase) => {
            return false;
        }
        // "Components V," may end a line, where "the" never ends one.
        Some((part, Mark::Space)) => {
            return hangs
                && !last.ends_with(',')
                && !(has_open_bracket(last) && part.label == entry::Label::Skills);
        }
        _ => {}
    }
    if is_title && entry::label_at(paragraph).is_none() {
        return hangs || line.starts_with('[');
    }
    // Spell resistance is the last of the stat lines, and the description may follow it with no heading.
    if line.starts_with(char::is_uppercase)
        && ["SR", "esistance"].iter().any(|label| tail.contains(label))
        && pattern!(r"(?i)(?:resistance|SR):?\s+(?:yes|no|see text)(?: \([a-z, ]+\))?$")
            .is_match(tail)
    {
        return false;
    }
    // These go on with a line of skill checks, and never begin anything.
    if line.starts_with("DC ")
        || (line.starts_with(|c: char| c.is_ascii_digit())
            && line[first_word.len()..].starts_with(" success"))
    {
        return true;
    }
    let awaits_its_value = last.ends_with(':')
        && entry::label_at(last)
            .is_none_or(|(part, mark)| mark != Mark::Alone || !part.label.is_section());
    hangs
        || was_full
        || awaits_its_value
        || last.ends_with(';')
        || (!ends_a_sentence(last)
            && !last.ends_with(':')
            && width.is_some()
            && is_in_a_sentence(paragraph))
        || line.starts_with(|c: char| c.is_lowercase() || c == '(')
        || (line.starts_with(|c: char| c.is_ascii_digit())
            && !ends_a_sentence(last)
            && (width.is_some() || (last.len() >= 30 && entry::label_at(paragraph).is_none())))
}

/// Whether a paragraph is prose, or a run of stat lines, and so can't end without its full stop or its last label.
fn is_in_a_sentence(paragraph: &str) -> bool {
    paragraph.len() > 100
        && entry::label_at(paragraph).is_none_or(|(part, _)| part.label.is_section())
}

fn last_word(line: &str) -> &str {
    line.rsplit([' ', '(', '*']).next().unwrap_or_default()
}
