//! A question with a few answers.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::report::format::text::wrap;
use crate::tui::keys::{Keymap, LISTS, MENU};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::input::{Action, Availability, Intent, Key};
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::surface::{ACCENT, Surface, lines_of, padded};

const WIDTH: u16 = 70;

/// A menu, and the answer that is highlighted.
pub struct MenuDialog {
    menu: Menu,
    cursor: Cursor,
}

impl MenuDialog {
    pub fn new(menu: Menu) -> Self {
        Self {
            menu,
            cursor: Cursor::default(),
        }
    }
}

impl Pane for MenuDialog {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&MENU, &LISTS]
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        // g is an answer's letter more often than a way to the top.
        Availability::when(
            action != Action::First || self.menu.items.iter().all(|answer| answer.key != Some('g')),
        )
    }

    fn handle(&mut self, _: &Context, intent: Intent) -> Reply {
        let chosen = match intent {
            Intent::Do(Action::Back) => return Reply::CLOSE,
            Intent::Do(Action::Accept) => Some(self.cursor.at),
            Intent::Key(Key::Char(key)) => self
                .menu
                .items
                .iter()
                .position(|answer| answer.key == Some(key)),
            Intent::Do(action) => {
                self.cursor.act(action, self.menu.items.len());
                None
            }
            _ => None,
        };
        match chosen {
            Some(at) if at < self.menu.items.len() => {
                Reply::Close(self.menu.items.swap_remove(at).effect)
            }
            _ => Reply::HANDLED,
        }
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        let mut question = lines_of(&self.menu.page, WIDTH - 2);
        question
            .truncate(usize::from(area.height).saturating_sub(self.menu.items.len().min(6) + 3));
        if !question.is_empty() {
            question.push(Line::default());
        }
        let (mut lines, mut wanted, mut owners) = (Vec::new(), 0..0, Vec::new());
        for (at, answer) in self.menu.items.iter().enumerate() {
            let (first, mut key) = (lines.len(), answer.key);
            for text in wrap(&answer.label, usize::from(WIDTH) - 6) {
                lines.push(Line::from(vec![
                    Span::styled(format!("  {}  ", key.take().unwrap_or(' ')), ACCENT.bold()),
                    text.into(),
                ]));
            }
            owners.resize(lines.len(), at);
            if at == self.cursor.at {
                wanted = first..lines.len();
            }
        }
        let inside = surface.popup(area, WIDTH, question.len() + lines.len(), &self.menu.title);
        let [top, list] = Layout::vertical([Length(question.len() as u16), Fill(1)]).areas(inside);
        surface.lines(padded(top), question);
        let window = self.cursor.window(wanted.clone(), lines.len(), list.height);
        if window.end < lines.len() {
            surface.caption(inside, "↓ more");
        }
        surface.lines(list, lines.drain(window.clone()));
        for (row, at) in owners[window.clone()].iter().enumerate() {
            surface.clickable(
                list,
                row,
                *at as isize - self.cursor.at as isize,
                Some(Key::Enter),
            );
        }
        surface.highlight(list, wanted.start.saturating_sub(window.start));
    }
}
