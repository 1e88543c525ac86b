//! Stat blocks, journals and handouts as pages, and pages as text, Markdown and HTML.

pub mod casting;
pub mod chronicle;
pub mod diff;
pub mod errors;
pub mod handout;
mod html;
pub mod journal;
pub mod layout;
pub mod manual;
pub mod markdown;
pub mod method;
pub mod need;
pub mod players;
pub mod reading;
pub mod recap;
pub mod rolls;
pub mod sheet;
pub mod stat_block;
pub mod summary;
mod telling;
pub mod tuning;
pub mod vault;

use crate::library::diff::Repriced;
use crate::library::import::spell_list::SpellList;
use crate::library::state_dir::Settings;
use crate::rules::core::rule_note::RuleNotes;
use crate::rules::core::words::{capital, count, listing, thousands};

/// Every string in a block is plain text. Each renderer escapes it in its own way.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Title(String),
    Subtitle(String),
    Heading(String),
    Text(String),
    /// Text from the manual, in which "Ruling:" and "Ours:" stand out.
    Prose(String),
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
pub struct Page(pub Vec<Block>);

impl Page {
    pub fn add(&mut self, block: Block) {
        self.0.push(block);
    }

    /// Leaves out a fact with no value.
    pub fn fact(&mut self, label: &str, value: impl Into<String>) {
        let value = value.into();
        if !value.is_empty() {
            self.add(Block::Fact(capital(label), value));
        }
    }

    pub fn text(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.add(Block::Text(text));
        }
    }

    pub fn heading(&mut self, heading: &str) {
        self.add(Block::Heading(capital(heading)));
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn rule_notes(&mut self, rule_notes: &RuleNotes) {
        self.0.extend(
            rule_notes
                .problems
                .iter()
                .map(|found| Block::Problem(found.message.clone())),
        );
        self.0.extend(
            rule_notes
                .warnings
                .iter()
                .map(|found| Block::Warning(found.message.clone())),
        );
    }
}

/// Who will read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    Gm,
    /// No GM notes, backlash outcomes, odds, or passes and misses.
    Players {
        with_dc: bool,
    },
}

impl Audience {
    /// Who may be looking at the workbench's screen.
    pub fn of(settings: &Settings) -> Self {
        if settings.secret {
            Self::Players { with_dc: false }
        } else {
            Self::Gm
        }
    }

    pub fn is_gm(self) -> bool {
        self == Self::Gm
    }

    /// Free text as this audience may hear it: without the number in "Swim DC 15".
    pub fn told(self, text: &str) -> String {
        if self.sees_dc() {
            return text.to_owned();
        }
        let mut parts = text.split("DC ");
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |told, part| {
            match part.trim_start_matches(|c: char| c.is_ascii_digit()) {
                rest if rest.len() < part.len() => format!("{told}DC ?{rest}"),
                _ => format!("{told}DC {part}"),
            }
        })
    }

    /// A DC, if this audience may know it.
    pub fn dc(self, dc: Option<i32>) -> Option<i32> {
        if self.sees_dc() { dc } else { None }
    }

    /// Odds, or anything else that is for the GM alone.
    pub fn gm_only<T>(self, secret: Option<T>) -> Option<T> {
        if self.is_gm() { secret } else { None }
    }

    pub fn sees_dc(self) -> bool {
        self != Self::Players { with_dc: false }
    }
}

/// A chance that never rounds to a certainty that it isn't.
pub fn percent(chance: f64) -> String {
    match (chance * 100.0).round() {
        0.0 if chance > 0.0 => "<1%".into(),
        100.0 if chance < 1.0 - 1e-12 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

pub fn gold(gp: i32) -> String {
    format!("{} gp", thousands(gp))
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

/// What an import adds, the DCs that it moves, and every row and column that it leaves out.
pub fn imported(list: &SpellList, repriced: &[Repriced], verb: &str) -> Page {
    let mut page = Page::default();
    if !repriced.is_empty() {
        page.heading(&format!(
            "The DC moves in {} of yours",
            count(repriced.len() as i64, "ritual")
        ));
    }
    for Repriced {
        name,
        dc_before,
        dc_after,
    } in repriced
    {
        page.add(Block::Bullet(format!(
            "{name}: DC {dc_before} to {dc_after}"
        )));
    }
    if !list.unread.is_empty() {
        page.heading("Columns left out");
        page.text(list.unread.join(", "));
    }
    page.heading(&format!(
        "{verb} {}",
        count(list.added.len() as i64, "spell")
    ));
    page.text(listing(list.added.iter().map(|spell| &spell.name), "; "));
    if !list.skipped.is_empty() {
        page.heading(&format!(
            "Skipped {}",
            count(list.skipped.len() as i64, "row")
        ));
    }
    page.0.extend(
        list.skipped
            .iter()
            .map(|row| Block::Bullet(row.to_string())),
    );
    page
}
