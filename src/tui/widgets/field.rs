//! Text that is being typed.

use std::ops::Range;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::Span;
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::input::{InputError, Intent, Key};
use super::surface::Surface;
use crate::report::format::is_command;
use crate::tui::widgets::surface::ACCENT;

/// In characters.
const LONGEST: usize = 20_000;

/// Text with a cursor in it.
#[derive(Clone, Default)]
pub struct Field {
    input: Input,
    /// It may hold line breaks.
    prose: bool,
}

impl Field {
    pub fn new(text: &str, prose: bool) -> Self {
        Self {
            input: Input::new(text.to_owned()),
            prose,
        }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    fn byte_cursor(&self) -> usize {
        self.text()
            .char_indices()
            .nth(self.input.cursor())
            .map_or(self.text().len(), |(at, _)| at)
    }

    pub fn insert(&mut self, text: &str) -> Result<(), InputError> {
        if self.text().chars().count() + text.chars().count() > LONGEST {
            return Err(InputError::TooLong);
        }
        let clean = |c: char| match c {
            '\n' | '\r' if self.prose => Some('\n'),
            '\n' | '\r' | '\t' => Some(' '),
            _ => Some(c).filter(|c| !is_command(*c)),
        };
        let text: String = text
            .replace("\r\n", "\n")
            .chars()
            .filter_map(clean)
            .collect();
        let (before, after) = self.text().split_at(self.byte_cursor());
        let cursor = self.input.cursor() + text.chars().count();
        self.input = Input::new([before, &text, after].concat()).with_cursor(cursor);
        Ok(())
    }

    pub fn handle(&mut self, intent: Intent) -> Result<(), InputError> {
        let request = match intent {
            Intent::Paste(text) => return self.insert(text),
            Intent::Key(Key::Char(c)) => return self.insert(c.encode_utf8(&mut [0; 4])),
            Intent::Key(Key::Backspace) => InputRequest::DeletePrevChar,
            Intent::Key(Key::Delete) => InputRequest::DeleteNextChar,
            Intent::Key(Key::Left) => InputRequest::GoToPrevChar,
            Intent::Key(Key::Right) => InputRequest::GoToNextChar,
            Intent::Key(Key::WordLeft) => InputRequest::GoToPrevWord,
            Intent::Key(Key::WordRight) => InputRequest::GoToNextWord,
            Intent::Key(Key::Home | Key::Ctrl('a')) => InputRequest::GoToStart,
            Intent::Key(Key::End | Key::Ctrl('e')) => InputRequest::GoToEnd,
            Intent::Key(Key::Ctrl('w')) => InputRequest::DeletePrevWord,
            Intent::Key(Key::Ctrl('k')) => InputRequest::DeleteTillEnd,
            Intent::Key(Key::Ctrl('u')) => InputRequest::DeleteLine,
            _ => return Ok(()),
        };
        self.input.handle(request);
        Ok(())
    }

    /// The bytes of each line when the text is wrapped. Every byte is on some line, so the cursor always is.
    pub fn lines(&self, width: u16) -> Vec<Range<usize>> {
        let text = self.text();
        let mut lines = Vec::new();
        let (mut start, mut used, mut word) = (0, 0, 0);
        for (at, grapheme) in text.grapheme_indices(true) {
            if used + grapheme.width() >= width.into() && at > start && !grapheme.ends_with('\n') {
                let end = if word > start { word } else { at };
                lines.push(start..end);
                (start, used) = (end, text[end..at].width());
            }
            used += grapheme.width();
            if grapheme.ends_with('\n') {
                lines.push(start..at + grapheme.len());
                (start, used) = (at + grapheme.len(), 0);
            } else if grapheme == " " {
                word = at + 1;
            }
        }
        lines.push(start..text.len());
        lines
    }

    /// The cursor's line and column.
    fn place(&self, lines: &[Range<usize>]) -> (usize, usize) {
        let cursor = self.byte_cursor();
        let line = lines
            .iter()
            .rposition(|line| line.start <= cursor)
            .unwrap_or(0);
        (
            line,
            lines
                .get(line)
                .map_or(0, |line| self.text()[line.start..cursor].width()),
        )
    }

    pub fn move_by_line(&mut self, by: isize, width: u16) {
        let lines = self.lines(width);
        let (line, column) = self.place(&lines);
        let Some(to) = line.checked_add_signed(by).and_then(|line| lines.get(line)) else {
            return;
        };
        let along = self.text()[to.clone()]
            .trim_end()
            .chars()
            .count()
            .min(column);
        self.input.handle(InputRequest::SetCursor(
            self.text()[..to.start].chars().count() + along,
        ));
    }

    /// The field, behind a mark that says what it is for.
    pub fn view_after(&self, mark: &str, surface: &mut Surface, area: Rect) {
        let [before, text] = Layout::horizontal([Length(3), Fill(1)]).areas(area);
        surface.put(before, 0, Span::styled(mark, ACCENT.bold()));
        self.view(surface, text);
    }

    /// Shows the lines around the cursor, as many as fit.
    pub fn view(&self, surface: &mut Surface, area: Rect) {
        let lines = self.lines(area.width);
        let (line, column) = self.place(&lines);
        let top = (line + 1).saturating_sub(area.height.into());
        surface.lines(
            area,
            lines
                .iter()
                .skip(top)
                .map(|line| self.text()[line.clone()].trim_end().into()),
        );
        let column = column.min(area.width.saturating_sub(1).into()) as u16;
        surface.cursor = Some(Position::new(
            area.x + column,
            area.y + line.saturating_sub(top) as u16,
        ));
    }
}
