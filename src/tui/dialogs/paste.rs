//! What was pasted, beside what was made of it, before anything is saved.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::pasted_sheet::SheetPreview;
use crate::library::import::markup;
use crate::library::import::pasted::{self, Reading, Subject, Told, Unread};
use crate::library::{Change, Incoming, OnNamesake};
use crate::report::format::{Page, Piece};
use crate::report::reading;
use crate::rules::core::words::{Word, capital, listing, only_if};
use crate::tui::dialogs::pager::Pager;
use crate::tui::keys::{Keymap, LISTS, PREVIEW};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::{Dialog, Menu};
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::{Action, Intent};
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::surface::{Surface, lines_of, padded};

/// What a paste leads to: a preview, a question, or one line on why not.
pub fn read(text: &str) -> Effect {
    let preview = |told| {
        pasted::read(text, told).map(|readings| {
            Effect::open(Dialog::Pasted {
                text: text.to_owned(),
                readings,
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

/// The preview of the first reading, which leads on to the others.
pub fn preview(cx: &Context, text: String, mut readings: Vec<Reading>) -> Box<dyn Pane> {
    let first = (!readings.is_empty()).then(|| readings.remove(0));
    // Enough to check a reading against, and quick to lay out at every key.
    let shown = markup::lines(&text[..text.floor_char_boundary(20_000)])
        .into_iter()
        .map(|line| line.replace("**", "").trim().replace('\t', " "));
    let paste = Paste {
        shown: Page(
            shown
                .filter(|line| !line.is_empty())
                .map(Piece::Text)
                .collect(),
        ),
        text,
        others: readings,
    };
    match first {
        Some(Reading {
            subject: Subject::Character(sheet),
            ..
        }) => Box::new(SheetPreview::new(cx, paste, *sheet)),
        Some(reading) => Box::new(RitualPreview {
            page: reading::page(&reading, cx.party, cx.rules()),
            paste,
            subject: reading.subject,
            cursor: Cursor::default(),
        }),
        None => Box::new(Pager::new("Pasted", paste.shown)),
    }
}

/// A pasted text, and the readings of it that are still to be shown.
pub(super) struct Paste {
    text: String,
    shown: Page,
    others: Vec<Reading>,
}

impl Paste {
    /// Goes on to the next reading, if there is one.
    pub fn next(&self) -> Effect {
        if self.others.is_empty() {
            Effect::None
        } else {
            Effect::open(Dialog::Pasted {
                text: self.text.clone(),
                readings: self.others.clone(),
            })
        }
    }

    /// Draws the text, and gives the inside of the box for what it was read as.
    pub fn view(&self, surface: &mut Surface, area: Rect) -> Rect {
        surface.clear(area);
        let [left, right] = Layout::horizontal([Length(area.width / 3), Fill(1)]).areas(area);
        surface.page_panel(left, "Pasted", &self.shown);
        surface.panel(
            right,
            &listing(
                [
                    "Read as".to_owned(),
                    only_if(
                        !self.others.is_empty(),
                        format!("{} more to come", self.others.len()),
                    ),
                ],
                " · ",
            ),
        )
    }
}

struct RitualPreview {
    paste: Paste,
    page: Page,
    subject: Subject,
    cursor: Cursor,
}

impl Pane for RitualPreview {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&PREVIEW, &LISTS]
    }

    fn handle(&mut self, _: &Context, intent: Intent) -> Reply {
        match (intent, &self.subject) {
            (Intent::Do(Action::Back), _) => return Reply::Close(self.paste.next()),
            (Intent::Do(Action::Accept), Subject::Ritual(design)) => {
                let change = Change::ImportRitual {
                    incoming: Incoming::Read(design.clone()),
                    on_namesake: OnNamesake::Ask,
                };
                return Reply::Close(Effect::all([
                    Effect::Go(Screen::Library),
                    self.paste.next(),
                    Effect::write("paste", change, FollowUp::Show),
                ]));
            }
            (Intent::Do(action), _) => self.cursor.scroll(action),
            _ => {}
        }
        Reply::HANDLED
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        let inside = self.paste.view(surface, area);
        self.cursor
            .view_scrolled(surface, inside, lines_of(&self.page, padded(inside).width));
        surface.explain("Nothing is saved yet. Whatever is wrong can be changed afterward.");
    }
}
