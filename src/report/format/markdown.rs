//! A page as Markdown, in which the user's text stays text.

use super::marks::{self, CELL, Form, Run};
use super::{Boxes, Page, Piece, harmless};
use crate::rules::core::words::{listing, only_if};

/// What `[[Name]]` in a text is.
#[derive(Clone, Copy, PartialEq)]
enum WikiLinks {
    AreText,
    AreLinks,
}

/// The length of the address that a text begins with, without the punctuation after it.
fn address_length(text: &str) -> Option<usize> {
    let start = ["https://", "http://", "www."]
        .into_iter()
        .find(|start| text.starts_with(start))?;
    let mut address = text
        .split(|c: char| c.is_whitespace() || "<>\"".contains(c))
        .next()?;
    while let Some(shorter) = address.strip_suffix(['.', ',', ';', ':', '!', '?', ')', '\''])
        && !(address.ends_with(')') && shorter.matches('(').count() > shorter.matches(')').count())
    {
        address = shorter;
    }
    (address.len() > start.len()).then_some(address.len())
}

/// An underscore between two letters marks nothing.
fn is_inside_word(line: &str, at: usize) -> bool {
    line[..at].ends_with(char::is_alphanumeric) && line[at + 1..].starts_with(char::is_alphanumeric)
}

/// A backslash would become part of an address, so one with marks in it or straight after it is set apart.
fn address(address: &str, after: &str) -> String {
    let runs_on = after
        .split(char::is_whitespace)
        .next()
        .is_some_and(|rest| rest.contains(['<', '>']));
    let has_marks = address.contains(|c| "\\`*[]|~$^;".contains(c))
        || address.contains("==")
        || address
            .match_indices('_')
            .any(|(at, _)| !is_inside_word(address, at));
    match address.strip_prefix("www.") {
        _ if !has_marks && !runs_on => address.to_owned(),
        Some(rest) => format!(
            "[www\\.{}](<http://{}>)",
            escape_marks(rest),
            address.replace('\\', "%5C")
        ),
        None => format!("<{address}>"),
    }
}

fn escape_marks(text: &str) -> String {
    let escaped = |c: char| {
        if "\\`*_[]#|~$^&=".contains(c) {
            format!("\\{c}")
        } else {
            c.to_string()
        }
    };
    text.chars().map(escaped).collect()
}

/// What a text begins with that is to stay as it is: its length, and how it is written.
fn kept(text: &str, links: WikiLinks) -> Option<(usize, String)> {
    if let Some(length) = address_length(text) {
        return Some((length, address(&text[..length], &text[length..])));
    }
    if links == WikiLinks::AreText {
        return None;
    }
    let inside = text.strip_prefix("[[")?;
    let (name, rest) = inside.split_at(inside.find(['[', ']', '<', '>', '`'])?);
    let after = rest.strip_prefix("]]")?;
    if name.trim().is_empty() || name.contains("%%") {
        return None;
    }
    // Elsewhere than in a vault, a bracket or a colon straight after it would make it a link to anything.
    let guard = only_if(
        after.starts_with(['(', ':']) && !after.starts_with(": "),
        "\\",
    );
    Some((name.len() + 4, format!("[[{name}]]{guard}")))
}

/// Also escapes what notes apps add to Markdown: tags, highlights, comments and maths.
fn escape_line(line: &str, links: WikiLinks) -> String {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let (mut escaped, mut at) = (String::new(), 0);
    while let Some(c) = line[at..].chars().next() {
        let begins_word = !line[..at].ends_with(char::is_alphanumeric);
        if (begins_word || c == '[')
            && let Some((length, text)) = kept(&line[at..], links)
        {
            escaped += &text;
            at += length;
            continue;
        }
        let doubled = |mark: char| {
            c == mark && (line[at + 1..].starts_with(mark) || line[..at].ends_with(mark))
        };
        // A line such as :-: turns the one above it into a table.
        let opens_block =
            (at == 0 && "-+=:".contains(c)) || (at == digits && digits > 0 && ".)".contains(c));
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '_' if is_inside_word(line, at) => escaped.push(c),
            _ if opens_block || "\\`*_[]#|~$^".contains(c) || doubled('=') || doubled('%') => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
        at += c.len_utf8();
    }
    escaped
}

fn escape(text: &str, links: WikiLinks) -> String {
    listing(
        harmless(text)
            .lines()
            .map(|line| escape_line(line.trim(), links)),
        "  \n",
    )
}

fn one_line(text: &str) -> String {
    escape(&text.replace('\n', " "), WikiLinks::AreText)
}

/// A description with its own emphasis and lists, and everything else in it escaped.
fn marked(text: &str, links: WikiLinks) -> String {
    let run = |run: &Run| {
        if run.text == CELL {
            return " | ".to_owned();
        }
        let mark = "*".repeat(usize::from(run.is_italic) + 2 * usize::from(run.is_bold));
        let line = |line: &str| match line.trim() {
            "" => line.to_owned(),
            words => line.replacen(
                words,
                &format!("{mark}{}{mark}", escape_line(words, links)),
                1,
            ),
        };
        run.text
            .split('\n')
            .map(line)
            .collect::<Vec<_>>()
            .join("  \n")
    };
    let (mut markdown, mut was_an_item) = (String::new(), false);
    for paragraph in marks::paragraphs(text) {
        if !markdown.is_empty() {
            markdown += if paragraph.runs_on(was_an_item) {
                "\n"
            } else {
                "\n\n"
            };
        }
        was_an_item = paragraph.item.is_some();
        let lead = match paragraph.form {
            Form::Heading => "##### ".into(),
            Form::Row | Form::HeadRow => "| ".into(),
            _ => paragraph.lead("    ", "* "),
        };
        markdown += &lead;
        markdown += &paragraph
            .runs
            .iter()
            .map(run)
            .collect::<String>()
            .replace('\n', &format!("\n{}", " ".repeat(lead.len())));
        markdown += &match paragraph.form {
            Form::HeadRow => format!(
                " |\n|---|{}",
                "---|".repeat(paragraph.text().matches(CELL).count())
            ),
            form => only_if(form == Form::Row, " |"),
        };
    }
    markdown
}

impl Page {
    /// `depth` is the heading level of a title.
    pub fn to_markdown(&self, depth: usize) -> String {
        self.markdown(depth, WikiLinks::AreText)
    }

    /// For a vault, where `[[Name]]` is a link.
    pub fn to_note(&self) -> String {
        self.markdown(1, WikiLinks::AreLinks)
    }

    fn markdown(&self, depth: usize, links: WikiLinks) -> String {
        let escape = |text: &str| escape(text, links);
        let mut markdown = String::new();
        let mut in_list = false;
        for block in &self.0 {
            let item = |text: String| (true, format!("- {}", text.replace('\n', "\n  ")));
            let (is_item, text) = match block {
                Piece::Title(text) => (false, format!("{} {}", "#".repeat(depth), one_line(text))),
                Piece::Heading(text) => (
                    false,
                    format!("{} {}", "#".repeat(depth + 1), one_line(text)),
                ),
                Piece::Subtitle(text) | Piece::Aside(text) => {
                    (false, format!("*{}*", one_line(text)))
                }
                Piece::Text(text) | Piece::Prose(text) | Piece::Verbatim(text) => (
                    false,
                    text.split("\n\n")
                        .map(escape)
                        .collect::<Vec<_>>()
                        .join("\n\n"),
                ),
                Piece::Marked(text) => (false, marked(text, links)),
                Piece::Fact(label, value) => {
                    item(format!("**{}:** {}", one_line(label), escape(value)))
                }
                Piece::Amount(label, amount) => item(format!("{}: {amount}", one_line(label))),
                Piece::Bullet(text) => item(escape(text)),
                Piece::Problem(text) => item(format!("**Problem:** {}", escape(text))),
                Piece::Warning(text) => item(format!("**Warning:** {}", escape(text))),
                Piece::Track(skills) => {
                    let row = |Boxes {
                                   label: skill,
                                   count: boxes,
                                   ..
                               }: &Boxes| {
                        format!("{} {}", one_line(skill), "☐".repeat(*boxes as usize))
                    };
                    item(format!(
                        "**Track:** {}",
                        skills.iter().map(row).collect::<Vec<_>>().join(", ")
                    ))
                }
                Piece::Gap => continue,
            };
            markdown += if markdown.is_empty() || (is_item && in_list) {
                ""
            } else {
                "\n"
            };
            markdown += &text;
            markdown.push('\n');
            in_list = is_item;
        }
        markdown
    }
}

/// Pages as chapters under one title.
pub fn book(title: &str, pages: &[Page]) -> String {
    let chapters = pages
        .iter()
        .map(|page| format!("\n{}", page.to_markdown(2)));
    format!("# {}\n{}", one_line(title), chapters.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_in_a_text_stay_text() {
        assert_eq!(
            one_line("# a *b* <i> snake_case _c_"),
            r"\# a \*b\* &lt;i&gt; snake_case \_c\_"
        );
        assert_eq!(one_line("1. first"), r"1\. first");
    }

    #[test]
    fn an_address_is_kept_without_the_punctuation_after_it() {
        assert_eq!(
            address_length("https://example.org/a_(b)), and"),
            Some("https://example.org/a_(b)".len())
        );
        assert_eq!(address_length("www."), None);
    }

    #[test]
    fn a_wiki_link_is_a_link_only_in_a_vault() {
        assert_eq!(escape("[[Ward]]", WikiLinks::AreLinks), "[[Ward]]");
        assert_eq!(escape("[[Ward]]", WikiLinks::AreText), r"\[\[Ward\]\]");
    }
}
