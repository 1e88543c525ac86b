//! Sets a page in lines of a given width, for the screen and the command line alike.

use std::borrow::Cow;

use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::marks;
use crate::report::format::{Page, Piece, harmless};

/// What a piece of text is, from which a screen chooses its style.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Title,
    Heading,
    Label,
    Quiet,
    Problem,
    Warning,
    Italic,
    Bold,
}

pub type TonedLine = Vec<(Tone, String)>;

/// Labels wider than this don't widen their column.
const WIDEST_LABEL: usize = 18;

/// Printable ASCII, where a byte is a column and nothing needs making harmless. Most text is.
pub fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

pub fn wrap(text: &str, width: usize) -> Vec<String> {
    if text.len() < width && is_plain(text) {
        return vec![text.trim_end().to_owned()];
    }
    let options = Options::new(width.max(1))
        .wrap_algorithm(WrapAlgorithm::FirstFit)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    let text = if is_plain(text) {
        Cow::Borrowed(text)
    } else {
        harmless(text).into()
    };
    textwrap::wrap(&text, options)
        .into_iter()
        .map(String::from)
        .collect()
}

/// One line of at most `width` columns, ending in an ellipsis if it was cut.
pub fn cut(text: &str, width: usize) -> String {
    if text.len() <= width && is_plain(text) {
        return text.to_owned();
    }
    // Plain to a column past the edge, so it can be cut by bytes.
    if width > 0 && text.get(..=width).is_some_and(is_plain) {
        return [&text[..width - 1], "…"].concat();
    }
    // No more can show, and a huge text shouldn't cost more than a short one.
    let text =
        harmless(&text[..text.floor_char_boundary(width.saturating_mul(32).saturating_add(32))])
            .replace('\n', " ");
    if text.width() <= width {
        return text;
    }
    let mut used = 1;
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used <= width
    };
    text.graphemes(true)
        .take_while(fits)
        .chain((width > 0).then_some("…"))
        .collect()
}

/// Exactly `width` columns.
pub fn pad(text: &str, width: usize) -> String {
    let mut text = cut(text, width);
    text.extend(std::iter::repeat_n(' ', width.saturating_sub(text.width())));
    text
}

/// `text` beside `lead`, with its later lines indented to match.
fn hanging(lead: (Tone, &str), tone: Tone, text: &str, width: usize) -> Vec<TonedLine> {
    let indent = " ".repeat(lead.1.width());
    let lines = wrap(text, width.saturating_sub(indent.len()))
        .into_iter()
        .enumerate();
    lines
        .map(|(i, line)| {
            vec![
                (
                    lead.0,
                    if i == 0 {
                        lead.1.to_owned()
                    } else {
                        indent.clone()
                    },
                ),
                (tone, line),
            ]
        })
        .collect()
}

/// Paragraphs with a blank line between them, and lists with none.
fn marked_rows(text: &str, width: usize) -> Vec<TonedLine> {
    let (mut rows, mut was_an_item) = (Vec::new(), false);
    for paragraph in marks::paragraphs(text) {
        if !rows.is_empty() && !paragraph.runs_on(was_an_item) {
            rows.push(TonedLine::new());
        }
        was_an_item = paragraph.item.is_some();
        let lead = paragraph.lead("  ", "• ");
        let is_a_heading = matches!(paragraph.form, marks::Form::Heading | marks::Form::HeadRow);
        // Wrapping moves only spaces, so every other character can be given its tone again in order.
        let mut tones = paragraph.runs.iter().flat_map(|run| {
            let tone = if run.is_bold || is_a_heading {
                Tone::Bold
            } else if run.is_italic {
                Tone::Italic
            } else {
                Tone::Plain
            };
            run.text
                .chars()
                .filter(|c| !c.is_whitespace())
                .map(move |_| tone)
        });
        for mut row in hanging((Tone::Quiet, &lead), Tone::Plain, &paragraph.text(), width) {
            let words = row.pop().map(|(_, words)| words).unwrap_or_default();
            for c in words.chars() {
                let tone = if c.is_whitespace() {
                    None
                } else {
                    tones.next()
                };
                match row[1..].last_mut() {
                    Some((own, text)) if tone.is_none_or(|tone| tone == *own) => text.push(c),
                    _ => row.push((tone.unwrap_or(Tone::Plain), c.into())),
                }
            }
            rows.push(row);
        }
    }
    rows
}

fn with_rulings_marked(row: TonedLine) -> TonedLine {
    let split = |(tone, text): (Tone, String)| -> TonedLine {
        let tone_of = |word: &str| {
            if matches!(word.trim(), "Ruling:" | "Ours:") {
                Tone::Warning
            } else {
                tone
            }
        };
        text.split_inclusive(' ')
            .map(|word| (tone_of(word), word.to_owned()))
            .collect()
    };
    row.into_iter().flat_map(split).collect()
}

impl Page {
    pub fn rows(&self, width: usize) -> Vec<TonedLine> {
        let label_width = |block: &Piece| {
            if let Piece::Fact(label, _) = block {
                label.width()
            } else {
                0
            }
        };
        let labels = self
            .0
            .iter()
            .map(label_width)
            .filter(|w| *w <= WIDEST_LABEL.min(width / 2))
            .max()
            .unwrap_or(0)
            + 1;
        let plain = |tone, text: &str| hanging((tone, ""), tone, text, width);
        let mut rows: Vec<TonedLine> = Vec::new();
        for block in &self.0 {
            if matches!(block, Piece::Title(_) | Piece::Heading(_) | Piece::Gap)
                && rows.last().is_some_and(|row| !row.is_empty())
            {
                rows.push(TonedLine::new());
            }
            rows.extend(match block {
                Piece::Title(text) => plain(Tone::Title, text),
                Piece::Heading(text) => plain(Tone::Heading, text),
                Piece::Subtitle(text) | Piece::Aside(text) => plain(Tone::Quiet, text),
                Piece::Text(text) => plain(Tone::Plain, text),
                Piece::Marked(text) => marked_rows(text, width),
                Piece::Prose(text) => match text.strip_prefix("- ") {
                    Some(item) => hanging((Tone::Quiet, "• "), Tone::Plain, item, width),
                    None => plain(Tone::Plain, text),
                }
                .into_iter()
                .map(with_rulings_marked)
                .collect(),
                Piece::Fact(label, value) if label.width() < labels => hanging(
                    (Tone::Label, &pad(label, labels + 1)),
                    Tone::Plain,
                    value,
                    width,
                ),
                Piece::Fact(label, value) => [
                    plain(Tone::Label, label),
                    hanging(
                        (Tone::Plain, &pad("", labels + 1)),
                        Tone::Plain,
                        value,
                        width,
                    ),
                ]
                .concat(),
                Piece::Amount(label, amount) => {
                    let room = width.min(46).saturating_sub(amount.width() + 1);
                    let mut amount = Some(format!(" {amount}"));
                    let mut lines = wrap(
                        label,
                        if label.width() > room {
                            room.saturating_sub(1)
                        } else {
                            room
                        },
                    );
                    lines
                        .iter_mut()
                        .skip(1)
                        .for_each(|line| line.insert(0, ' '));
                    lines.resize(lines.len().max(1), String::new());
                    let row = |line: &String| {
                        vec![
                            (Tone::Plain, pad(line, room)),
                            (Tone::Plain, amount.take().unwrap_or_default()),
                        ]
                    };
                    lines.iter().map(row).collect()
                }
                Piece::Bullet(text) => hanging((Tone::Quiet, "• "), Tone::Plain, text, width),
                Piece::Problem(text) => hanging((Tone::Problem, "✗ "), Tone::Problem, text, width),
                Piece::Warning(text) => hanging((Tone::Warning, "! "), Tone::Warning, text, width),
                Piece::Verbatim(text) => text
                    .lines()
                    .map(|line| vec![(Tone::Plain, cut(line, width))])
                    .collect(),
                Piece::Track(_) | Piece::Gap => Vec::new(),
            });
        }
        rows
    }

    /// All that it says, for searching.
    pub fn words(&self) -> String {
        use Piece::*;
        let parts = self.0.iter().flat_map(|block| match block {
            Title(text) | Subtitle(text) | Heading(text) | Text(text) | Prose(text)
            | Marked(text) | Aside(text) | Bullet(text) | Problem(text) | Warning(text)
            | Verbatim(text) => [text.as_str(), ""],
            Fact(label, value) | Amount(label, value) => [label, value].map(String::as_str),
            Track(_) | Gap => ["", ""],
        });
        parts.collect::<Vec<_>>().join(" ")
    }

    pub fn to_text(&self, width: usize) -> String {
        let line = |row: TonedLine| {
            row.into_iter()
                .map(|part| part.1)
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        };
        self.rows(width).into_iter().map(line).collect()
    }
}
