//! The small readings that the readers of rituals and of characters both need.

use regex_lite::Regex;

/// A pattern that is compiled once. Matching takes time in proportion to the text.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($source).expect("the pattern is the program's own")
        });
        &*PATTERN
    }};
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
