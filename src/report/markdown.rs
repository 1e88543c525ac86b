//! A page as Markdown, in which the user's text stays text.

use super::{Block, Boxes, Page, harmless};

/// Also escapes what notes apps add to Markdown: tags, wiki links, highlights, comments and maths.
fn escape(text: &str) -> String {
    let line = |line: &str| {
        let line = line.trim();
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        let mut escaped = String::new();
        for (i, c) in line.char_indices() {
            let doubled = |mark: char| {
                c == mark && (line[i + 1..].starts_with(mark) || line[..i].ends_with(mark))
            };
            let opens_block =
                (i == 0 && "-+=".contains(c)) || (i == digits && digits > 0 && ".)".contains(c));
            match c {
                '<' => escaped += "&lt;",
                '>' => escaped += "&gt;",
                '&' => escaped += "&amp;",
                _ if opens_block || "\\`*_[]#|~$^".contains(c) || doubled('=') || doubled('%') => {
                    escaped.extend(['\\', c])
                }
                _ => escaped.push(c),
            }
        }
        escaped
    };
    harmless(text)
        .lines()
        .map(line)
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join("  \n")
}

fn one_line(text: &str) -> String {
    escape(&text.replace('\n', " "))
}

impl Page {
    /// `depth` is the heading level of a title.
    pub fn to_markdown(&self, depth: usize) -> String {
        let mut markdown = String::new();
        let mut in_list = false;
        for block in &self.0 {
            let item = |text: String| (true, format!("- {}", text.replace('\n', "\n  ")));
            let (is_item, text) = match block {
                Block::Title(text) => (false, format!("{} {}", "#".repeat(depth), one_line(text))),
                Block::Heading(text) => (
                    false,
                    format!("{} {}", "#".repeat(depth + 1), one_line(text)),
                ),
                Block::Subtitle(text) | Block::Aside(text) => {
                    (false, format!("*{}*", one_line(text)))
                }
                Block::Text(text) | Block::Prose(text) | Block::Verbatim(text) => (
                    false,
                    text.split("\n\n")
                        .map(escape)
                        .collect::<Vec<_>>()
                        .join("\n\n"),
                ),
                Block::Fact(label, value) => {
                    item(format!("**{}:** {}", one_line(label), escape(value)))
                }
                Block::Amount(label, amount) => item(format!("{}: {amount}", one_line(label))),
                Block::Bullet(text) => item(escape(text)),
                Block::Problem(text) => item(format!("**Problem:** {}", escape(text))),
                Block::Warning(text) => item(format!("**Warning:** {}", escape(text))),
                Block::Track(skills) => {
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
                Block::Gap => continue,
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
