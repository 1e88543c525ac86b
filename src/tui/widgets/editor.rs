//! A field in a box of its own, with suggestions under it.

use ratatui_core::layout::Rect;
use ratatui_core::text::Span;

use super::canvas::{Canvas, QUIET, above, padded};
use super::field::Field;
use super::input::{Action, InputError, Intent, Key, Offer};
use super::list::Cursor;
use crate::library::search::Index;
use crate::report::layout::Tone;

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

    pub fn offer(&self, action: Action) -> Offer {
        match action {
            Action::Up if self.matching.is_empty() => Offer::Quiet,
            Action::NewLine if self.kind != Kind::Prose => Offer::Quiet,
            _ => Offer::Yes,
        }
    }

    pub fn handle(&mut self, intent: Intent) {
        let before = self.field.text().to_owned();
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
            Intent::Do(Action::Remove) => self.field.handle(Intent::Key(Key::Ctrl('u'))),
            _ => self.field.handle(intent),
        };
        self.error = edited.err();
        if self.field.text() != before {
            (self.matching, self.cursor) = (self.index.find(self.field.text()), Cursor::default());
        }
    }

    pub fn show_error(&self, canvas: &mut Canvas) {
        if let Some(error) = &self.error {
            canvas.hint = Some((Tone::Problem, error.to_string()));
        }
    }

    pub fn view(&self, canvas: &mut Canvas, area: Rect, title: &str) {
        let least = if self.kind == Kind::Prose { 5 } else { 1 };
        let text_rows = self.field.lines(WIDTH - 2).len().clamp(least, 10);
        let list_rows = self.suggestions.len().min(8);
        canvas.fade(area);
        let inside = canvas.popup(
            area,
            WIDTH,
            text_rows + list_rows + usize::from(list_rows > 0),
            title,
        );
        let (text, rest) = above(inside, text_rows as u16);
        self.field.view(canvas, padded(text));
        let list = above(rest, 1).1;
        let top = self.cursor.at.saturating_sub(list.height.into());
        for (row, found) in self
            .matching
            .iter()
            .skip(top)
            .take(list.height.into())
            .enumerate()
        {
            canvas.put(
                list,
                row,
                Span::styled(format!("  {}", self.suggestions[*found]), QUIET),
            );
        }
        if let Some(at) = self.cursor.at.checked_sub(1) {
            canvas.highlight(list, at.saturating_sub(top));
            canvas.hint = Some((Tone::Plain, self.answer().to_owned()));
        }
        self.show_error(canvas);
    }
}
