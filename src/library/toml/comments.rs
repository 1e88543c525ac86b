//! Keeps a user's comments when the lines that they were on go away.

use std::collections::HashMap;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// The comments at the top of a file, if a blank line sets them apart, and the rest.
pub fn split_title(text: &str) -> (&str, &str) {
    let (mut title, mut offset) = (0, 0);
    for line in text.split_inclusive('\n') {
        offset += line.len();
        match line.trim() {
            "" if line.ends_with('\n') => title = offset,
            // Editors look for `#:schema` on the first line.
            directive if directive.starts_with("#:") => title = offset,
            comment if comment.is_empty() || comment.starts_with('#') => {}
            _ => return text.split_at(title),
        }
    }
    if text.ends_with('\n') {
        (text, "")
    } else {
        text.split_at(title)
    }
}

/// Puts a blank line between newly added top-level keys and what used to be the start of the file.
pub fn part_from_first_table(patched: &str, old: &str) -> String {
    match old.lines().next().filter(|line| !line.is_empty()) {
        Some(first) => patched.replacen(&format!("\n{first}\n"), &format!("\n\n{first}\n"), 1),
        None => patched.to_owned(),
    }
}

/// Each line as TOML sees it, so a multi-line string is within one; and its comment.
fn lines(text: &str) -> Vec<(&str, Option<&str>)> {
    let (mut lines, mut start, mut comment) = (Vec::new(), 0, None);
    for token in Source::new(text).lex() {
        let (from, to) = (token.span().start(), token.span().end());
        match token.kind() {
            TokenKind::Comment => comment = text.get(from..to),
            TokenKind::Newline | TokenKind::Eof if to > start => {
                lines.push((text.get(start..to).unwrap_or_default(), comment.take()));
                start = to;
            }
            _ => {}
        }
    }
    lines
}

/// Puts each comment of `old` that `new` has lost on a line of its own, after the last line that both share.
pub fn restore(old: &str, new: String) -> String {
    let new_lines = lines(&new);
    let mut kept: HashMap<&str, usize> = HashMap::new();
    let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
    for (i, (line, comment)) in new_lines.iter().enumerate() {
        places.entry(line.trim()).or_default().push(i);
        if let Some(comment) = comment {
            *kept.entry(comment.trim_end()).or_default() += 1;
        }
    }
    let mut orphans: HashMap<usize, String> = HashMap::new();
    let mut place = 0;
    for (line, comment) in lines(old) {
        // Only a line that stands once is a sure landmark.
        if !line.trim().is_empty()
            && let Some([only]) = places.get(line.trim()).map(Vec::as_slice)
        {
            place = only + 1;
        }
        match comment.map(|comment| (comment, kept.get_mut(comment.trim_end()))) {
            Some((_, Some(left @ 1..))) => *left -= 1,
            Some((comment, _)) => *orphans.entry(place).or_default() += &format!("{comment}\n"),
            None => {}
        }
    }
    let mut text = String::new();
    for i in 0..=new_lines.len() {
        if let Some(comments) = orphans.get(&i) {
            text += if text.is_empty() || text.ends_with('\n') {
                ""
            } else {
                "\n"
            };
            text += comments;
        }
        text += new_lines.get(i).map_or("", |line| line.0);
    }
    text
}
