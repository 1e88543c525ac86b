//! The Markdown that a description or a note may use: emphasis, lists, headings, tables and paragraphs. All else stays as it was typed.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::rules::core::words::listing;

/// A stretch of text with one emphasis.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    pub text: String,
    pub is_italic: bool,
    pub is_bold: bool,
}

/// A paragraph, or one item of a list. A line break that was typed is kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paragraph {
    pub item: Option<ListItem>,
    pub form: Form,
    pub runs: Vec<Run>,
}

/// What sort of paragraph it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Form {
    #[default]
    Text,
    /// A further paragraph of a list's item.
    Continued,
    Heading,
    HeadRow,
    Row,
}

/// The text of the run that stands between two cells of a row.
pub const CELL: &str = " \u{2502} ";

/// Where a paragraph stands in a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ListItem {
    /// 0 for the outermost list.
    pub depth: usize,
    /// `None` for a bullet.
    pub number: Option<u64>,
}

/// Puts a backslash before each mark that would begin anything else, so that the parser leaves it as text.
fn with_only_our_marks(text: &str) -> String {
    let (mut escaped, mut in_a_list) = (String::new(), false);
    for line in super::harmless(text).lines() {
        let words = line.trim_start();
        let is_an_item = words
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .get(..2)
            .is_some_and(|mark| ["- ", "* ", "+ ", ". ", ") "].contains(&mark));
        let is_a_rule = words.chars().all(|c| "-*_=+ ".contains(c))
            || words
                .trim_end()
                .trim_end_matches(['.', ')'])
                .chars()
                .all(|c| c.is_ascii_digit());
        in_a_list = (is_an_item && !is_a_rule)
            || (in_a_list && (words.is_empty() || words.len() < line.len()));
        let indent = &line[..line.len() - words.len()];
        // Deeper than an item's own text, it would be code.
        escaped += if is_an_item && !is_a_rule {
            indent
        } else if in_a_list && indent.is_ascii() {
            &indent[..indent.len().min(5)]
        } else {
            ""
        };
        let title = words.trim_start_matches('#');
        let is_a_heading = (1..=6).contains(&(words.len() - title.len())) && title.starts_with(' ');
        let words = if is_a_heading {
            escaped.push('#');
            title
        } else {
            words
        };
        let mut letters = words.chars().peekable();
        let mut last = ' ';
        while let Some(c) = letters.next() {
            if c == '\\'
                && let Some(mark) = letters.next_if(|next| "*_".contains(*next))
            {
                escaped.extend([c, mark]);
                continue;
            }
            // A star inside a word or a sum, as in 2*3*4, is no emphasis.
            let is_inside = c == '*'
                && last.is_alphanumeric()
                && letters.peek().is_some_and(|next| next.is_alphanumeric());
            if "\\<>[]`#&~".contains(c) || is_inside || (is_a_rule && c.is_ascii_punctuation()) {
                escaped.push('\\');
            }
            escaped.push(c);
            last = c;
        }
        escaped.push('\n');
    }
    escaped
}

pub fn paragraphs(text: &str) -> Vec<Paragraph> {
    let source = with_only_our_marks(text);
    let (mut paragraphs, mut lists) = (Vec::<Paragraph>::new(), Vec::<Option<u64>>::new());
    let (mut italics, mut bolds) = (0, 0);
    let mut items: Vec<ListItem> = Vec::new();
    for event in Parser::new_ext(&source, Options::ENABLE_TABLES) {
        let blank = |form| Paragraph {
            form,
            ..Paragraph::default()
        };
        let is_fresh = paragraphs.last().is_some_and(|last| last.runs.is_empty());
        let words = match event {
            Event::Text(words) => words,
            Event::SoftBreak | Event::HardBreak => "\n".into(),
            other => {
                match other {
                    Event::Start(Tag::Paragraph | Tag::CodeBlock(_)) if !is_fresh => {
                        let form = if items.is_empty() {
                            Form::Text
                        } else {
                            Form::Continued
                        };
                        paragraphs.push(Paragraph {
                            item: items.last().copied(),
                            ..blank(form)
                        })
                    }
                    Event::Start(Tag::Heading { .. }) => paragraphs.push(blank(Form::Heading)),
                    Event::Start(Tag::TableHead) => paragraphs.push(blank(Form::HeadRow)),
                    Event::Start(Tag::TableRow) => paragraphs.push(blank(Form::Row)),
                    Event::End(TagEnd::TableCell) => {
                        paragraphs.last_mut().into_iter().for_each(|row| {
                            row.runs.push(Run {
                                text: CELL.into(),
                                ..Run::default()
                            })
                        })
                    }
                    Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                        drop(paragraphs.last_mut().map(|row| row.runs.pop()))
                    }
                    Event::End(TagEnd::Item) => drop(items.pop()),
                    Event::Start(Tag::List(first)) => lists.push(first),
                    Event::End(TagEnd::List(_)) => drop(lists.pop()),
                    Event::Start(Tag::Item) => {
                        let item = ListItem {
                            depth: lists.len().saturating_sub(1).min(4),
                            number: lists.last().copied().flatten(),
                        };
                        lists
                            .last_mut()
                            .into_iter()
                            .flatten()
                            .for_each(|next| *next += 1);
                        items.push(item);
                        paragraphs.push(Paragraph {
                            item: Some(item),
                            ..Paragraph::default()
                        });
                    }
                    Event::Start(Tag::Emphasis) => italics += 1,
                    Event::End(TagEnd::Emphasis) => italics -= 1,
                    Event::Start(Tag::Strong) => bolds += 1,
                    Event::End(TagEnd::Strong) => bolds -= 1,
                    _ => {}
                }
                continue;
            }
        };
        let (Some(paragraph), is_italic, is_bold) = (paragraphs.last_mut(), italics > 0, bolds > 0)
        else {
            continue;
        };
        match paragraph.runs.last_mut() {
            Some(run)
                if run.text != CELL && (run.is_italic, run.is_bold) == (is_italic, is_bold) =>
            {
                run.text += &words
            }
            _ => paragraph.runs.push(Run {
                text: words.to_string(),
                is_italic,
                is_bold,
            }),
        }
    }
    paragraphs
}

impl Paragraph {
    /// Whether it follows the one before with no blank line.
    pub fn runs_on(&self, follows_an_item: bool) -> bool {
        self.form == Form::Row
            || (follows_an_item && self.item.is_some() && self.form == Form::Text)
    }

    /// What stands before an item of a list.
    pub fn lead(&self, indent: &str, bullet: &str) -> String {
        let Some(item) = self.item else {
            return String::new();
        };
        let lead = indent.repeat(item.depth)
            + &item
                .number
                .map_or(bullet.into(), |number| format!("{number}. "));
        if self.form == Form::Continued {
            " ".repeat(lead.chars().count())
        } else {
            lead
        }
    }

    pub fn text(&self) -> String {
        self.runs.iter().map(|run| run.text.as_str()).collect()
    }
}

/// The words alone, on one line. Headings and tables make no sense there.
pub fn plain(text: &str) -> String {
    listing(
        paragraphs(text)
            .iter()
            .filter(|paragraph| matches!(paragraph.form, Form::Text | Form::Continued))
            .map(|paragraph| paragraph.text().replace('\n', " ")),
        " ",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_but_emphasis_and_lists_stays_as_it_was_typed() {
        for text in [
            "<b>x</b> <script>alert(1)</script>",
            "![a](b.png) [c](d) <http://e>",
            "#5 * 3, 2*3*4 and a_b_c",
            "`x` &amp; \\n",
            "> ~~~",
            "***",
            "a stray *",
        ] {
            assert_eq!(
                paragraphs(text),
                [Paragraph {
                    item: None,
                    form: Form::Text,
                    runs: vec![Run {
                        text: text.into(),
                        ..Run::default()
                    }]
                }]
            );
        }
    }

    #[test]
    fn emphasis_and_nested_lists() {
        let read = paragraphs("An *old* **rite**.\n\n3. one\n   - inner\n4. two");
        assert_eq!(
            read.iter().map(Paragraph::text).collect::<Vec<_>>(),
            ["An old rite.", "one", "inner", "two"]
        );
        assert!(read[0].runs[1].is_italic && read[0].runs[3].is_bold);
        assert_eq!(
            read.iter()
                .filter_map(|own| own.item)
                .map(|item| (item.depth, item.number))
                .collect::<Vec<_>>(),
            [(0, Some(3)), (1, None), (0, Some(4))]
        );
    }
}
