//! A page of plain text with a structure, and the forms that it is set in.

pub mod bound;
pub mod html;
pub mod markdown;
pub mod marks;
pub mod text;

use crate::rules::core::rule_note::RuleNotes;
use crate::rules::core::words::capital;

/// Every string in a block is plain text. Each renderer escapes it in its own way.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Title(String),
    Subtitle(String),
    Heading(String),
    Text(String),
    /// Text from the manual, in which "Ruling:" and "Ours:" stand out.
    Prose(String),
    /// A user's description or note, which may have Markdown's emphasis and lists.
    Marked(String),
    Aside(String),
    Fact(String, String),
    /// A label, and an amount set flush right.
    Amount(String, String),
    Bullet(String),
    Problem(String),
    Warning(String),
    /// Kept line for line.
    Verbatim(String),
    /// Boxes to tick. Only on paper.
    Track(Vec<Boxes>),
    Gap,
}

/// One row of a track.
#[derive(Clone, Debug, PartialEq)]
pub struct Boxes {
    pub label: String,
    pub count: i32,
    /// They count toward failure, and are drawn apart.
    pub are_misses: bool,
}

/// Text with a structure, which can be set for a screen, as Markdown or as HTML.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page(pub Vec<Piece>);

impl Page {
    pub fn add(&mut self, block: Piece) {
        self.0.push(block);
    }

    /// Leaves out a fact with no value.
    pub fn fact(&mut self, label: &str, value: impl Into<String>) {
        let value = value.into();
        if !value.is_empty() {
            self.add(Piece::Fact(capital(label), value));
        }
    }

    pub fn text(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.add(Piece::Text(text));
        }
    }

    pub fn marked(&mut self, text: &str) {
        if !text.is_empty() {
            self.add(Piece::Marked(text.to_owned()));
        }
    }

    pub fn heading(&mut self, heading: &str) {
        self.add(Piece::Heading(capital(heading)));
    }

    /// The same page, with every text changed.
    pub fn map_text(mut self, change: impl Fn(&str) -> String) -> Self {
        use Piece::*;
        for piece in &mut self.0 {
            match piece {
                Title(text) | Subtitle(text) | Heading(text) | Text(text) | Prose(text)
                | Marked(text) | Aside(text) | Bullet(text) | Problem(text) | Warning(text)
                | Verbatim(text) => *text = change(text),
                Fact(label, value) | Amount(label, value) => {
                    (*label, *value) = (change(label), change(value))
                }
                Track(_) | Gap => {}
            }
        }
        self
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn rule_notes(&mut self, rule_notes: &RuleNotes) {
        self.0.extend(
            rule_notes
                .problems
                .iter()
                .map(|found| Piece::Problem(found.message.clone())),
        );
        self.0.extend(
            rule_notes
                .warnings
                .iter()
                .map(|found| Piece::Warning(found.message.clone())),
        );
    }
}

/// Characters that command a terminal, or reorder what it shows.
pub fn is_command(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// Text that can do nothing but be read. Line breaks stay.
pub fn harmless(text: &str) -> String {
    let safe = |c| match c {
        '\n' => c,
        '\t' | '\r' => ' ',
        _ if is_command(c) => '\u{fffd}',
        _ => c,
    };
    text.chars().map(safe).collect()
}
