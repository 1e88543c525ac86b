//! The Journal screen: all that has happened, and the effects that are still running.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::library::Change;
use crate::library::journal::{Entry, Status};
use crate::report::errors::brief;
use crate::report::format::text::{Tone, pad};
use crate::report::play::journal;
use crate::report::players::Audience;
use crate::rules::core::name;
use crate::rules::core::words::{count, only_if};
use crate::tui::keys::{EVERYWHERE, JOURNAL, Keymap, LISTS, SEARCH};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::{Dialog, Menu};
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::model::Model;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::question::Question;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::list::{ListEvent, SearchList};
use crate::tui::widgets::surface::{QUIET, Surface, padded};

/// The Journal screen's own state.
#[derive(Default)]
pub struct JournalScreen {
    finder: SearchList,
    /// Newest first.
    all: Vec<Arc<Entry>>,
    shown: Vec<Arc<Entry>>,
    /// Every word of each entry, gathered at the first search.
    words: Vec<String>,
    running: Vec<(String, String)>,
    /// Why some entry can't be read.
    error: Option<String>,
}

impl JournalScreen {
    fn search(&mut self, cx: &Context) {
        let query = name::fold(self.finder.query());
        if !query.is_empty() && self.words.is_empty() {
            let words = |entry: &Arc<Entry>| {
                name::fold(&cx.audience.entry(entry, cx.party, &cx.house.harm).words())
            };
            self.words = self.all.iter().map(words).collect();
        }
        let matches = |at: &usize| {
            query
                .split_whitespace()
                .all(|word| self.words[*at].contains(word))
        };
        let shown: Vec<Arc<Entry>> = (0..self.all.len())
            .filter(matches)
            .map(|at| self.all[at].clone())
            .collect();
        // At the top of the list, it stays on whatever is newest.
        let was = if self.finder.cursor.at > 0 {
            self.highlighted()
        } else {
            None
        };
        let same = was.and_then(|was| shown.iter().position(|entry| entry.id == was.id));
        self.finder.settle(same, shown.len());
        self.shown = shown;
    }

    fn highlighted(&self) -> Option<Arc<Entry>> {
        self.shown.get(self.finder.cursor.at).cloned()
    }
}

impl Pane for JournalScreen {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        if self.finder.typing {
            vec![&SEARCH]
        } else {
            vec![&JOURNAL, &EVERYWHERE, &LISTS]
        }
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        let entry = self.highlighted();
        match action {
            Action::Accept if self.finder.typing => Availability::called("done"),
            Action::Accept => Availability::when(entry.is_some() && !cx.is_secret()),
            Action::Read => Availability::when(entry.is_some()),
            Action::ExportJournal | Action::Chronicle => Availability::when(!self.all.is_empty()),
            Action::TakeBack => {
                Availability::when(entry.is_some_and(|entry| entry.status == Status::Settled))
            }
            _ => Availability::Yes,
        }
    }

    fn refresh(&mut self, model: &Model) {
        let cx = &model.context();
        self.error = model.library.errors.journal.first().map(brief);
        let open = cx.open.iter().cloned().map(Arc::new);
        self.all = model
            .library
            .journal
            .iter()
            .flatten()
            .cloned()
            .chain(open)
            .rev()
            .collect();
        self.words.clear();
        self.running = journal::running(self.all.iter().map(|entry| &**entry), cx.clock());
        self.search(cx);
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let was_typing = self.finder.typing;
        let action = match (self.finder.handle(intent, self.shown.len()), intent) {
            (ListEvent::Ignored, Intent::Do(action)) => action,
            (ListEvent::QueryChanged, _) => {
                self.search(cx);
                return Reply::HANDLED;
            }
            _ => return Reply::HANDLED,
        };
        Reply::Stay(match (action, self.highlighted()) {
            (Action::Accept, _) if was_typing => Effect::None,
            (Action::Accept, Some(entry)) => Effect::ask(Question::Notes {
                entry_id: entry.id.clone(),
                notes: entry.notes.clone(),
            }),
            (Action::NewEntry, _) => Effect::ask(Question::JournalEntry),
            (Action::Read, Some(entry)) => Effect::read(
                "Journal",
                cx.audience.entry(&entry, cx.party, &cx.house.harm),
            ),
            (Action::TakeBack, Some(entry)) => {
                let said = if entry.casting().is_some() {
                    "It is off the sheets, and under way again."
                } else {
                    "It is taken back."
                };
                let change = Change::TakeBack {
                    id: entry.id.clone(),
                    force: false,
                };
                Effect::write("take back", change, FollowUp::Say(said.into()))
            }
            (Action::Chronicle, _) => Effect::open(Dialog::Chronicle),
            (Action::ExportJournal, _) => {
                let players = Audience::Players { with_dc: false };
                Effect::open(
                    Menu::ask(
                        "Export the journal",
                        "It is written as Markdown, in the library's handouts folder.",
                    )
                    .answer(
                        'g',
                        "For the GM: all of it",
                        Effect::ExportJournal(Audience::Gm),
                    )
                    .answer(
                        'p',
                        "For players: no DCs, passes, misses or notes",
                        Effect::ExportJournal(players),
                    )
                    .answer(
                        's',
                        "As a story by day, without the dice",
                        Effect::ExportChronicle,
                    ),
                )
            }
            _ => return Reply::Pass,
        })
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let [left, right] =
            Layout::horizontal([Length((area.width / 2).min(60)), Fill(1)]).areas(area);
        let running_rows = if self.running.is_empty() {
            0
        } else {
            self.running.len().min(usize::from(area.height) / 4) + 2
        };
        let [top, left] = Layout::vertical([Length(running_rows as u16), Fill(1)]).areas(left);
        if !top.is_empty() {
            let inside = surface.panel(top, &format!("Still running: {}", self.running.len()));
            let line = |(name, left): &(String, String)| {
                let name = pad(
                    name,
                    usize::from(inside.width).saturating_sub(left.len() + 3),
                );
                Line::from(vec![
                    format!(" {name} ").into(),
                    Span::styled(left.clone(), QUIET),
                ])
            };
            surface.lines(inside, self.running.iter().map(line));
        }
        let inside = surface.panel(left, &count(self.shown.len() as i64, "entry"));
        let list = self.finder.view(surface, inside);
        let days = self
            .all
            .iter()
            .map(|entry| entry.at.day())
            .max()
            .unwrap_or(1)
            .to_string()
            .len();
        self.finder
            .cursor
            .view(surface, list, self.shown.len(), |at| {
                let entry = &self.shown[at];
                let time = only_if(list.width > 48, format!(" {:.5}", entry.at.time_of_day()));
                let when = format!(" Day {:<days$}{time}  ", entry.at.day());
                vec![
                    Span::styled(when, QUIET),
                    Span::styled(
                        cx.audience.headline(entry, cx.party, &cx.house.harm),
                        if journal::is_small(entry) {
                            QUIET
                        } else {
                            Default::default()
                        },
                    ),
                ]
                .into()
            });
        match self.highlighted() {
            Some(entry) => surface.page_panel(
                right,
                "",
                &journal::without_details(cx.audience.entry(&entry, cx.party, &cx.house.harm)),
            ),
            None => {
                let inside = padded(surface.panel(right, ""));
                let why = if self.all.is_empty() {
                    "Castings, study and rest go here."
                } else {
                    "Nothing matches."
                };
                surface.put(inside, 0, Span::styled(why, QUIET));
            }
        }
        surface.hint = self.error.clone().map(|error| (Tone::Warning, error));
    }
}
