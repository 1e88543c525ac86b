//! A page to read.

use std::cell::Cell;

use ratatui::layout::Rect;

use crate::report::format::Page;
use crate::report::format::text::Tone;
use crate::tui::keys::{Keymap, LISTS, PAGER};
use crate::tui::state::context::Context;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::input::{Action, Intent};
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::surface::{Surface, lines_of};

/// A page that scrolls.
pub struct Pager {
    title: &'static str,
    page: Page,
    cursor: Cursor,
    /// Of the text as it was last drawn, which decides where the headings fall.
    width: Cell<u16>,
}

impl Pager {
    pub fn new(title: &'static str, page: Page) -> Self {
        Self {
            title,
            page,
            cursor: Cursor::default(),
            width: Cell::new(76),
        }
    }
}

impl Pane for Pager {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&PAGER, &LISTS]
    }

    fn handle(&mut self, _: &Context, intent: Intent) -> Reply {
        match intent {
            Intent::Do(Action::Back) => return Reply::CLOSE,
            Intent::Do(action @ (Action::NextSection | Action::PreviousSection)) => {
                let (rows, from) = (
                    self.page.rows(self.width.get().into()),
                    self.cursor.scrolled(),
                );
                let is_heading = |at: &usize| {
                    rows[*at]
                        .iter()
                        .any(|part| matches!(part.0, Tone::Title | Tone::Heading))
                };
                self.cursor.at = match action {
                    Action::NextSection => (from + 1..rows.len()).find(is_heading).unwrap_or(from),
                    _ => (0..from.min(rows.len())).rfind(is_heading).unwrap_or(0),
                };
            }
            Intent::Do(action) => self.cursor.scroll(action),
            _ => {}
        }
        Reply::HANDLED
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        self.width.set(area.width.min(104) - 4);
        let lines = lines_of(&self.page, self.width.get());
        let inside = surface.popup(area, self.width.get() + 2, lines.len(), self.title);
        self.cursor.view_scrolled(surface, inside, lines);
    }
}
