//! A field in a box of its own, with suggestions under it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use super::field::Field;
use super::input::{Action, Availability, InputError, Intent, Key};
use super::list::Cursor;
use super::surface::{QUIET, STRONG, Surface, padded};
use crate::library::search::names::Index;
use crate::report::format::text::{Tone, cut};
use crate::rules::core::words::only_if;

const WIDTH: u16 = 72;

/// What a field takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    Words,
    Prose,
}

/// A field with its suggestions and its error.
pub struct Editor {
    pub field: Field,
    pub kind: Kind,
    pub error: Option<InputError>,
    /// Typing highlights the best suggestion.
    pub picks: bool,
    pub is_whole: bool,
    /// Lines to read, where there are no suggestions.
    pub guide: Vec<String>,
    /// The text is still the old value, which typing replaces.
    is_fresh: bool,
    suggestions: Vec<String>,
    index: Index,
    matching: Vec<usize>,
    /// 0 is the field itself, and the suggestions follow.
    cursor: Cursor,
}

impl Editor {
    pub fn new(text: &str, kind: Kind, suggestions: Vec<String>) -> Self {
        Self {
            field: Field::new(text, kind == Kind::Prose),
            kind,
            error: None,
            picks: false,
            is_whole: false,
            guide: Vec::new(),
            is_fresh: kind != Kind::Prose && !text.is_empty(),
            index: Index::new(
                suggestions
                    .iter()
                    .map(|suggestion| (suggestion.as_str(), String::new())),
            ),
            matching: (0..suggestions.len()).collect(),
            suggestions,
            cursor: Cursor::default(),
        }
    }

    /// The highlighted suggestion, or else what is typed.
    pub fn answer(&self) -> &str {
        let chosen = self
            .cursor
            .at
            .checked_sub(1)
            .and_then(|at| self.suggestions.get(*self.matching.get(at)?));
        chosen.map_or(self.field.text().trim(), String::as_str)
    }

    pub fn availability(&self, action: Action) -> Availability {
        match action {
            Action::Up if self.matching.is_empty() => Availability::Quiet,
            Action::NewLine if self.kind != Kind::Prose => Availability::Quiet,
            _ => Availability::Yes,
        }
    }

    pub fn handle(&mut self, intent: Intent) {
        // The letters of "gp" may follow a price.
        if let Intent::Key(Key::Char(c)) = intent
            && self.is_whole
            && c.is_alphabetic()
            && !("gp".contains(c) && self.field.text().contains(|c: char| c.is_ascii_digit()))
        {
            self.error = Some(InputError::NotADigit(c));
            return;
        }
        let before = self.field.text().to_owned();
        let was_fresh = std::mem::take(&mut self.is_fresh);
        if was_fresh && matches!(intent, Intent::Key(Key::Char(_)) | Intent::Paste(_)) {
            self.field = Field::default();
        }
        let edited = match intent {
            Intent::Do(action @ (Action::Up | Action::Down)) if !self.suggestions.is_empty() => {
                self.cursor.act(action, self.matching.len() + 1);
                Ok(())
            }
            Intent::Do(action @ (Action::Up | Action::Down)) => {
                self.field
                    .move_by_line(if action == Action::Up { -1 } else { 1 }, WIDTH - 2);
                Ok(())
            }
            Intent::Do(Action::NewLine) => self.field.insert("\n"),
            Intent::Do(Action::Clear) => self.field.handle(Intent::Key(Key::Ctrl('u'))),
            _ => self.field.handle(intent),
        };
        self.error = edited.err();
        if self.field.text() != before {
            (self.matching, self.cursor) = (self.index.find(self.field.text()), Cursor::default());
            // A line with numbers, or with two names, is not one name.
            let text = self.field.text().trim();
            let is_one_name = !text.is_empty()
                && !text.contains(" or ")
                && !text.contains(|c: char| c.is_ascii_digit());
            self.cursor.at = usize::from(self.picks && is_one_name && !self.matching.is_empty());
        }
    }

    /// The field, with an old value marked as about to be replaced.
    pub fn view_field(&self, surface: &mut Surface, area: Rect) {
        self.field.view(surface, area);
        if self.is_fresh && self.field.lines(area.width).len() == 1 {
            surface.put(
                area,
                0,
                Span::styled(self.field.text(), STRONG.underlined()),
            );
        }
    }

    /// Keeps the text, to be added to.
    pub fn carry_on(&mut self) {
        self.is_fresh = false;
    }

    pub fn show_error(&self, surface: &mut Surface) {
        if let Some(error) = &self.error {
            surface.hint = Some((Tone::Problem, error.to_string()));
        }
    }

    pub fn view(&self, surface: &mut Surface, area: Rect, title: &str) {
        let least = if self.kind == Kind::Prose { 5 } else { 1 };
        let text_rows = self.field.lines(WIDTH - 2).len().clamp(least, 10);
        let list_rows = self.suggestions.len().max(self.guide.len()).min(8);
        surface.fade(area);
        surface.hotspots.clear();
        let inside = surface.popup(
            area,
            WIDTH,
            text_rows + list_rows + usize::from(list_rows > 0),
            title,
        );
        let [text, list] = Layout::vertical([Length(text_rows as u16), Fill(1)])
            .spacing(u16::from(list_rows > 0))
            .areas(inside);
        self.view_field(surface, padded(text));
        if self.is_fresh {
            surface.explain("Typing replaces it. An arrow or End keeps it, to edit.");
        }

        surface.lines(
            padded(list),
            self.guide
                .iter()
                .map(|line| cut(line, padded(list).width.into()).into()),
        );
        let top = self.cursor.at.saturating_sub(list.height.into());
        for (row, found) in self
            .matching
            .iter()
            .skip(top)
            .take(list.height.into())
            .enumerate()
        {
            surface.put(
                list,
                row,
                Span::styled(format!("  {}", self.suggestions[*found]), QUIET),
            );
            surface.clickable(
                list,
                row,
                (top + row + 1) as isize - self.cursor.at as isize,
                Some(Key::Enter),
            );
        }
        if let Some(at) = self.cursor.at.checked_sub(1) {
            surface.highlight(list, at.saturating_sub(top));
            let own = only_if(
                self.picks && at == 0,
                ". ↑ keeps what you typed, as one of your own.",
            );
            surface.hint = Some((Tone::Plain, format!("{}{own}", self.answer())));
        }
        self.show_error(surface);
    }
}
