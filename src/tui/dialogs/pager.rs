//! A page to read.

use std::cell::Cell;

use ratatui::layout::Rect;

use crate::report::Page;
use crate::report::layout::Tone;
use crate::tui::app::App;
use crate::tui::keys::{Action, Keymap, LISTS, PAGER};
use crate::tui::pane::{Cue, Flow, Pane};
use crate::tui::widgets::canvas::{Canvas, lines_of};
use crate::tui::widgets::list::Cursor;

pub struct Pager {
    title: &'static str,
    page: Page,
    cursor: Cursor,
    /// Of the text as it was last drawn, which decides where the headings fall.
    width: Cell<u16>,
}

impl Pager {
    pub fn new(title: &'static str, page: Page) -> Self {
        Self { title, page, cursor: Cursor::default(), width: Cell::new(76) }
    }
}

impl Pane for Pager {
    fn keymaps(&self, _: &App) -> Vec<&'static Keymap> {
        vec![&PAGER, &LISTS]
    }

    fn handle(&mut self, _: &mut App, cue: Cue) -> Flow {
        match cue {
            Cue::Do(Action::Back) => return Flow::Close,
            Cue::Do(action @ (Action::NextSection | Action::PreviousSection)) => {
                let (rows, from) = (self.page.rows(self.width.get().into()), self.cursor.scrolled());
                let is_heading =
                    |at: &usize| rows[*at].iter().any(|part| matches!(part.0, Tone::Title | Tone::Heading));
                self.cursor.at = match action {
                    Action::NextSection => (from + 1..rows.len()).find(is_heading).unwrap_or(from),
                    _ => (0..from.min(rows.len())).rfind(is_heading).unwrap_or(0),
                };
            }
            Cue::Do(action) => self.cursor.scroll(action),
            _ => {}
        }
        Flow::Done
    }

    fn view(&self, _: &App, canvas: &mut Canvas, area: Rect) {
        self.width.set(area.width.min(104) - 4);
        let lines = lines_of(&self.page, self.width.get());
        let inside = canvas.popup(area, self.width.get() + 2, lines.len(), self.title);
        self.cursor.view_scrolled(canvas, inside, lines);
    }
}
