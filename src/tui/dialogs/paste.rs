//! A pasted ritual or character beside what was made of it, before anything is saved.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::library::import::character_text;
use crate::library::import::pasted::{self, Reading, Subject, Told, Unread};
use crate::library::{Change, Incoming, OnNamesake};
use crate::report::format::{Page, Piece};
use crate::report::reading;
use crate::rules::core::words::{Word, capital};
use crate::tui::keys::{Keymap, LISTS, PREVIEW};
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Dialog, Effect, FollowUp, Highlight, Menu};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::{Action, Intent};
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::surface::{Surface, lines_of, padded};

/// The text, and its reading.
pub struct Preview {
    text: Page,
    page: Page,
    subject: Subject,
    cursor: Cursor,
    text_cursor: Cursor,
}

/// What a paste leads to: a preview, a question, or one line on why not.
pub fn read(text: &str) -> Effect {
    let preview = |told| {
        pasted::read(text, told).map(|reading| {
            Effect::open(Dialog::Pasted {
                text: text.to_owned(),
                reading,
            })
        })
    };
    match preview(Told::Nothing) {
        Ok(open) => open,
        Err(Unread::WhichSystem) => {
            let mut menu = Menu::ask("Which is it?", Unread::WhichSystem.to_string());
            for (system, mark) in pasted::SYSTEMS {
                let (key, label) = (
                    system.word().chars().next().unwrap_or_default(),
                    format!("{}: {mark}", capital(system.terms().noun)),
                );
                menu = menu.answer(
                    key,
                    &label,
                    preview(Told::System(system)).unwrap_or_else(Effect::complain),
                );
            }
            Effect::open(menu)
        }
        Err(why) => Effect::complain(format!("That paste was not used. {why}")),
    }
}

impl Preview {
    pub fn new(cx: &Context, text: &str, reading: Reading) -> Self {
        // Enough to check a reading against, and quick to lay out at every key.
        let shown = text[..text.floor_char_boundary(20_000)]
            .split(['\n', '\r'])
            .map(str::trim)
            .filter(|line| !line.is_empty());
        Self {
            text: Page(
                shown
                    .map(|line| Piece::Text(line.replace('\t', " ")))
                    .collect(),
            ),
            page: reading::page(&reading, cx.party, cx.rules()),
            subject: reading.subject,
            cursor: Cursor::default(),
            text_cursor: Cursor::default(),
        }
    }

    fn save(&self, cx: &Context) -> Effect {
        match &self.subject {
            Subject::Ritual(design) => {
                let change = Change::ImportRitual {
                    incoming: Incoming::Read(design.clone()),
                    on_namesake: OnNamesake::Ask,
                };
                Effect::all([
                    Effect::Go(Screen::Library),
                    Effect::write("paste", change, FollowUp::Show),
                ])
            }
            Subject::Character(sheet) => {
                let name = cx
                    .party
                    .named(&sheet.name)
                    .map_or(&sheet.name, |own| &own.name);
                let said = FollowUp::Say(format!(
                    "{name} is in the party. Paste the next, if there is one."
                ));
                Effect::all([
                    Effect::Go(Screen::Party),
                    Effect::Highlight(Highlight::Character(name.clone())),
                    cx.edit_party("paste", said, |party| character_text::enter(party, sheet)),
                ])
            }
        }
    }
}

impl Pane for Preview {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&PREVIEW, &LISTS]
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        match intent {
            Intent::Do(Action::Back) => return Reply::CLOSE,
            Intent::Do(Action::Accept) => return Reply::Close(self.save(cx)),
            Intent::Do(action) => {
                self.cursor.scroll(action);
                self.text_cursor.scroll(action);
            }
            _ => {}
        }
        Reply::HANDLED
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        surface.clear(area);
        let [left, right] = Layout::horizontal([Length(area.width * 2 / 5), Fill(1)]).areas(area);
        for (area, title, page, cursor) in [
            (left, "Pasted", &self.text, &self.text_cursor),
            (right, "Read as", &self.page, &self.cursor),
        ] {
            let inside = surface.panel(area, title);
            cursor.view_scrolled(surface, inside, lines_of(page, padded(inside).width));
        }
        surface.explain("Nothing is saved yet. Whatever is wrong can be changed afterward.");
    }
}
