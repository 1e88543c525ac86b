//! Moving through a list, and searching it.

use std::cell::Cell;
use std::ops::Range;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{HighlightSpacing, List, ListState};

use super::field::Field;
use super::input::{Action, Intent, Key};
use super::surface::{QUIET, Surface, padded};
use crate::tui::widgets::lines::fitted;
use crate::tui::widgets::surface::HIGHLIGHTED;

/// A place in a list. Drawing notes how far the list is scrolled, and how much of it shows.
#[derive(Clone, Default)]
pub struct Cursor {
    pub at: usize,
    top: Cell<usize>,
    last_top: Cell<usize>,
    page: Cell<usize>,
}

impl Cursor {
    /// Whether the action was one of moving.
    pub fn act(&mut self, action: Action, len: usize) -> bool {
        let page = self.page.get().max(2) - 1;
        let at = match action {
            Action::Up => self.at.saturating_sub(1),
            Action::Down => self.at + 1,
            Action::PageUp => self.at.saturating_sub(page),
            Action::PageDown => self.at + page,
            Action::First => 0,
            Action::Last => len,
            _ => return false,
        };
        self.at = at.min(len.saturating_sub(1));
        true
    }

    /// The lines to show, scrolled no further than it takes to show `wanted` with a line to spare.
    pub fn window(&self, wanted: Range<usize>, len: usize, height: u16) -> Range<usize> {
        let height = usize::from(height);
        let spare = usize::from(height > 4);
        let top = self
            .top
            .get()
            .max((wanted.end + spare).saturating_sub(height));
        let top = top
            .min(wanted.start.saturating_sub(spare))
            .min(len.saturating_sub(height));
        self.top.set(top);
        self.page.set(height);
        top..len.min(top + height)
    }

    /// The first line on show, for a page that scrolls and has no highlight.
    pub fn scrolled(&self) -> usize {
        self.top.get()
    }

    pub fn scroll(&mut self, action: Action) {
        self.at = self.at.min(self.last_top.get());
        self.act(action, self.last_top.get() + 1);
    }

    /// `inside` is the inside of a box.
    pub fn view_scrolled(&self, surface: &mut Surface, inside: Rect, lines: Vec<Line>) {
        self.page.set(inside.height.into());
        self.last_top
            .set(lines.len().saturating_sub(inside.height.into()));
        self.top.set(self.at.min(self.last_top.get()));
        if self.top.get() < self.last_top.get() {
            surface.caption(inside, "↓ more");
        }
        surface.lines(padded(inside), lines.into_iter().skip(self.top.get()));
    }

    /// A list, whose first column is for the highlight's mark.
    pub fn view<'l>(
        &self,
        surface: &mut Surface,
        area: Rect,
        len: usize,
        line: impl Fn(usize) -> Line<'l>,
    ) {
        let window = self.window(self.at..self.at + 1, len, area.height);
        let items = window
            .clone()
            .map(|at| fitted(line(at), area.width.saturating_sub(1)));
        let list = List::new(items)
            .highlight_symbol("▸")
            .highlight_spacing(HighlightSpacing::Always)
            .highlight_style(HIGHLIGHTED);
        let selected = window.contains(&self.at).then(|| self.at - window.start);
        surface.render_with(
            list,
            area,
            &mut ListState::default().with_selected(selected),
        );
        if window.end < len && area.bottom() > area.top() {
            surface.caption(area, "↓ more");
        }
        for (row, at) in window.clone().enumerate() {
            surface.clickable(
                area,
                row,
                at as isize - self.at as isize,
                (at == self.at).then_some(Key::Enter),
            );
        }
    }
}

/// A list's search field.
#[derive(Default)]
pub struct SearchList {
    pub field: Field,
    pub typing: bool,
    found_nothing: bool,
    pub cursor: Cursor,
}

/// What an intent did to a list.
#[derive(PartialEq)]
pub enum ListEvent {
    /// The query changed, so the list must be made again.
    QueryChanged,
    Moved,
    Ignored,
}

impl SearchList {
    pub fn query(&self) -> &str {
        self.field.text().trim()
    }

    pub fn start(&mut self) {
        (self.field, self.typing) = (Field::default(), true);
    }

    pub fn handle(&mut self, intent: Intent, len: usize) -> ListEvent {
        match intent {
            Intent::Do(action) if self.cursor.act(action, len) => ListEvent::Moved,
            Intent::Do(Action::Search) => {
                self.start();
                ListEvent::QueryChanged
            }
            // A search that found nothing is not worth coming back to.
            Intent::Do(action)
                if self.found_nothing
                    && !self.query().is_empty()
                    && matches!(
                        action,
                        Action::Back | Action::NextScreen | Action::PreviousScreen
                    ) =>
            {
                (self.field, self.typing) = (Field::default(), false);
                if action == Action::Back {
                    ListEvent::QueryChanged
                } else {
                    ListEvent::Ignored
                }
            }
            Intent::Do(Action::Back) if self.typing => {
                self.typing = false;
                ListEvent::Moved
            }
            Intent::Do(Action::Back) if !self.field.text().is_empty() => {
                self.field = Field::default();
                ListEvent::QueryChanged
            }
            Intent::Do(_) => {
                self.typing = false;
                ListEvent::Ignored
            }
            _ if self.typing => {
                let before = self.query().to_owned();
                // A paste past the limit could match nothing anyway.
                self.field.handle(intent).ok();
                if self.query() == before {
                    return ListEvent::Moved;
                }
                self.cursor.at = usize::MAX;
                ListEvent::QueryChanged
            }
            _ => ListEvent::Ignored,
        }
    }

    /// After the list is made again: stays on what was highlighted if that is still there, and goes to
    /// the best match while a query is being typed.
    pub fn settle(&mut self, same: Option<usize>, len: usize) {
        let near = if self.cursor.at == usize::MAX {
            0
        } else {
            self.cursor.at.min(len.saturating_sub(1))
        };
        self.cursor.at = same.unwrap_or(near);
        self.found_nothing = len == 0;
    }

    /// Draws the field if it is in use, and gives the room left for the list.
    pub fn view(&self, surface: &mut Surface, area: Rect) -> Rect {
        if !self.typing && self.query().is_empty() {
            return area;
        }
        // A long query wraps, so that all of it can be read.
        let rows = self.field.lines(area.width.saturating_sub(3)).len().min(3);
        let [line, list] = Layout::vertical([Length(rows as u16), Fill(1)]).areas(area);
        self.field.view_after(" /", surface, line);
        if self.found_nothing {
            surface.put(padded(list), 0, Span::styled("Nothing matches.", QUIET));
        }
        if !self.typing {
            surface.cursor = None;
        }
        list
    }
}
