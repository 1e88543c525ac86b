//! Pasted text without its markup, and the small readings that both readers need.

use regex_lite::Regex;

use crate::rules::core::words::listing;

/// A pattern that is compiled once. Matching takes time in proportion to the text.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($source).expect("the pattern is the program's own")
        });
        &*PATTERN
    }};
}

/// Lines as they would read on the page: no headings' marks, tags, links, front matter or table rules.
/// Bold stays, since it may mark a label.
pub fn lines(text: &str) -> Vec<String> {
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{a0}', '\u{2009}', '\u{202f}'], " ")
        .replace(['\u{feff}', '\u{ad}', '\u{200b}'], "");
    let text = text.trim_start();
    let body = text
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n"))
        .filter(|(front, _)| front.starts_with("title:"));
    body.map_or(text, |(_, body)| body)
        .lines()
        .map(line)
        .collect()
}

fn line(line: &str) -> String {
    let mut line = line.trim().to_owned();
    if line.contains(['<', '[', '_', '/', '^']) {
        let markup = pattern!(
            r"</?[a-z][^<>]{0,200}>|\[\[\[(?:[^\]|]{0,200}\|)?([^\]|]{1,200})\]\]\]|\[([^\]\[]{1,200})\]\([^)\s]{1,300}\)|\^\^|(^|[\s(])(?://|__?)|(?://|__?)($|[\s.,;:)])"
        );
        line = markup.replace_all(&line, "$1$2$3$4").into_owned();
    }
    if line.starts_with('|') {
        line = listing(line.split('|').map(str::trim), "\t");
    }
    if line.chars().all(|c| "-=_*:~ \t".contains(c)) {
        return String::new();
    }
    let unmarked = line.trim_start_matches(['#', '+', '>']);
    if unmarked.starts_with(' ') {
        unmarked.trim().to_owned()
    } else {
        line
    }
}

/// A count in figures or in words, for use in a pattern.
pub const COUNT: &str = r"(\d{1,3}(?:,\d{3})+|\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|twenty)";

/// "1,000", "−2" or "three".
pub fn number(text: &str) -> Option<i32> {
    const WORDS: [&str; 14] = [
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve", "thirteen",
    ];
    match text.to_lowercase().as_str() {
        "a" | "an" => Some(1),
        "twenty" => Some(20),
        word => match WORDS.iter().position(|own| *own == word) {
            Some(at) => Some(at as i32),
            None => word
                .replace([',', ' '], "")
                .replace(['−', '–', '—'], "-")
                .parse()
                .ok(),
        },
    }
}

/// The number in the first group of a pattern's first match.
pub fn first_number(pattern: &Regex, text: &str) -> Option<i32> {
    number(
        pattern
            .captures(text)?
            .iter()
            .skip(1)
            .flatten()
            .next()?
            .as_str(),
    )
}

/// The parts of `text` between separators that are outside brackets.
pub fn split_outside<'a>(text: &'a str, separators: &[&str]) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, c) in text.char_indices() {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ if depth > 0 || at < start => {}
            _ => {
                if let Some(separator) = separators.iter().find(|own| text[at..].starts_with(**own))
                {
                    parts.push(text[start..at].trim());
                    start = at + separator.len();
                }
            }
        }
    }
    parts.push(text[start..].trim());
    parts
}

pub fn has_open_bracket(text: &str) -> bool {
    text.rfind('(') > text.rfind(')')
}
