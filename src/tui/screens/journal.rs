//! The Journal screen: all that has happened, and the effects that are still running.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::library::Change;
use crate::library::journal::{Entry, Status};
use crate::report::Audience;
use crate::report::errors::brief;
use crate::report::format::Page;
use crate::report::format::text::{Tone, pad};
use crate::report::play::journal;
use crate::report::solo::chronicle;
use crate::rules::core::name;
use crate::rules::core::words::{count, only_if};
use crate::rules::settlement::activity::Activity;
use crate::tui::dialogs::menu::Menu;
use crate::tui::dialogs::pager::Pager;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::keys::{EVERYWHERE, JOURNAL, Keymap, LISTS, SEARCH};
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::list::{ListEvent, SearchList};
use crate::tui::widgets::rows::needed;
use crate::tui::widgets::surface::{QUIET, Surface, above, beside, padded};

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
}

impl JournalScreen {
    fn search(&mut self, cx: &Context) {
        let query = name::fold(self.finder.query());
        if !query.is_empty() && self.words.is_empty() {
            let words =
                |entry: &Arc<Entry>| name::fold(&journal::page(entry, cx.audience()).words());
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

fn export(cx: &Context, audience: Audience) -> Effect {
    let campaign = cx.library.folder.campaign.as_deref();
    let text = journal::to_markdown(campaign, cx.entries(), audience);
    Effect::Export {
        name: format!("journal {}", campaign.unwrap_or_default()),
        ending: "md",
        text,
    }
}

fn story(cx: &Context, audience: Audience) -> Page {
    chronicle::page(cx.library, cx.entries(), audience)
}

pub fn read_as_story(cx: &Context) -> Effect {
    Effect::open(Pager::new("The story so far", story(cx, cx.audience())))
}

fn export_story(cx: &Context) -> Effect {
    let name = format!(
        "chronicle {}",
        cx.library.folder.campaign.as_deref().unwrap_or_default()
    );
    Effect::Export {
        name,
        ending: "md",
        text: story(cx, Audience::Gm).to_markdown(1),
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
            Action::Accept => Availability::when(entry.is_some() && !cx.settings.secret),
            Action::Read => Availability::when(entry.is_some()),
            Action::Handout | Action::Chronicle => Availability::when(!self.all.is_empty()),
            Action::Remove => {
                Availability::when(entry.is_some_and(|entry| entry.status == Status::Settled))
            }
            _ => Availability::Yes,
        }
    }

    fn refresh(&mut self, cx: &Context) {
        let open = cx.library.open.iter().cloned().map(Arc::new);
        self.all = cx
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
            (Action::Accept, Some(entry)) => {
                let id = entry.id.clone();
                Effect::open(Prompt::prose(
                    "Your notes",
                    &entry.notes,
                    move |_, notes| {
                        let change = Change::Annotate {
                            id: id.clone(),
                            notes: notes.to_owned(),
                        };
                        Ok(Effect::step("notes", change, FollowUp::Nothing))
                    },
                ))
            }
            (Action::New, _) => Effect::open(Prompt::new("A new entry", "", |cx, text| {
                Ok(cx.record("entry", Activity::Remark(needed(text)?), FollowUp::Nothing))
            })),
            (Action::Read, Some(entry)) => {
                Effect::open(Pager::new("Journal", journal::page(&entry, cx.audience())))
            }
            (Action::Remove, Some(entry)) => {
                let said = if entry.casting().is_some() {
                    "It is off the sheets, and under way again."
                } else {
                    "It is taken back."
                };
                let change = Change::TakeBack {
                    id: entry.id.clone(),
                    force: false,
                };
                Effect::step("take back", change, FollowUp::Say(said.into()))
            }
            (Action::Chronicle, _) => read_as_story(cx),
            (Action::Handout, _) => {
                let players = Audience::Players { with_dc: false };
                Effect::open(
                    Menu::ask(
                        "Export the journal",
                        "It is written as Markdown, in the library's handouts folder.",
                    )
                    .answer('g', "For the GM: all of it", export(cx, Audience::Gm))
                    .answer(
                        'p',
                        "For players: no DCs, passes, misses or notes",
                        export(cx, players),
                    )
                    .answer(
                        's',
                        "As a story by day, without the dice",
                        export_story(cx),
                    ),
                )
            }
            _ => return Reply::Pass,
        })
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let (left, right) = beside(area, (area.width / 2).min(60));
        let running_rows = if self.running.is_empty() {
            0
        } else {
            self.running.len().min(usize::from(area.height) / 4) + 2
        };
        let (top, left) = above(left, running_rows as u16);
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
                let when = format!("  Day {:<days$}{time}  ", entry.at.day());
                vec![
                    Span::styled(when, QUIET),
                    journal::headline(&entry.activity, cx.audience()).into(),
                ]
                .into()
            });
        match self.highlighted() {
            Some(entry) => surface.page_panel(right, "", &journal::page(&entry, cx.audience())),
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
        if let Some(error) = cx.library.errors.journal.first() {
            surface.hint = Some((Tone::Warning, brief(error)));
        }
    }
}
