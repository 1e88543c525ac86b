//! The Journal screen: all that has happened, and the effects that are still running.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::party;
use crate::library::Change;
use crate::library::journal::{Entry, Status};
use crate::report::layout::{Tone, pad};
use crate::report::{Audience, journal, only_if};
use crate::rules::deed::Deed;
use crate::rules::{count, name};
use crate::tui::app::App;
use crate::tui::dialogs::menu::Menu;
use crate::tui::dialogs::pager::Pager;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::effect::{Effect, Then};
use crate::tui::keys::{Action, EVERYWHERE, JOURNAL, Keymap, LISTS, SEARCH};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::receipts::brief;
use crate::tui::widgets::canvas::{Canvas, QUIET, above, beside, padded};
use crate::tui::widgets::list::{Finder, Found};
use crate::tui::widgets::rows::needed;

#[derive(Default)]
pub struct Reader {
    finder: Finder,
    /// Newest first.
    all: Vec<Arc<Entry>>,
    shown: Vec<Arc<Entry>>,
    /// Every word of each entry, gathered at the first search.
    words: Vec<String>,
    running: Vec<(String, String)>,
}

pub fn refresh(app: &mut App) {
    let (library, reader) = (&app.library, &mut app.reader);
    let open = library.open.iter().cloned().map(Arc::new);
    reader.all = library.journal.iter().flatten().cloned().chain(open).rev().collect();
    reader.words.clear();
    reader.running = journal::running(reader.all.iter().map(|entry| &**entry), library.party.clock);
    search(app);
}

fn search(app: &mut App) {
    let (audience, reader) = (app.audience(), &mut app.reader);
    let query = name::fold(reader.finder.query());
    if !query.is_empty() && reader.words.is_empty() {
        reader.words =
            reader.all.iter().map(|entry| name::fold(&journal::page(entry, audience).words())).collect();
    }
    let matches = |at: &usize| query.split_whitespace().all(|word| reader.words[*at].contains(word));
    let shown: Vec<Arc<Entry>> =
        (0..reader.all.len()).filter(matches).map(|at| reader.all[at].clone()).collect();
    // At the top of the list, it stays on whatever is newest.
    let was = reader.shown.get(reader.finder.cursor.at).filter(|_| reader.finder.cursor.at > 0);
    reader.finder.settle(was.and_then(|was| shown.iter().position(|entry| entry.id == was.id)), shown.len());
    reader.shown = shown;
}

fn highlighted(app: &App) -> Option<Arc<Entry>> {
    app.reader.shown.get(app.reader.finder.cursor.at).cloned()
}

fn export(app: &mut App, audience: Audience) {
    let campaign = app.library.folder.campaign.as_deref();
    let text = journal::to_markdown(campaign, app.entries(), audience);
    app.effects.push(Effect::Export {
        name: format!("journal {}", campaign.unwrap_or_default()),
        ending: "md",
        text,
    });
}

pub struct JournalScreen;

impl Pane for JournalScreen {
    fn keymaps(&self, app: &App) -> Vec<&'static Keymap> {
        if app.reader.finder.typing { vec![&SEARCH] } else { vec![&JOURNAL, &EVERYWHERE, &LISTS] }
    }

    fn offer(&self, app: &App, action: Action) -> Offer {
        let entry = highlighted(app);
        match action {
            Action::Accept if app.reader.finder.typing => Offer::called("done"),
            Action::Accept => Offer::when(entry.is_some() && !app.settings.secret),
            Action::Read => Offer::when(entry.is_some()),
            Action::Handout => Offer::when(!app.reader.all.is_empty()),
            Action::Remove => Offer::when(entry.is_some_and(|entry| entry.status == Status::Settled)),
            _ => Offer::Yes,
        }
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        let was_typing = app.reader.finder.typing;
        let action = match (app.reader.finder.handle(cue, app.reader.shown.len()), cue) {
            (Found::Nothing, Cue::Do(action)) => action,
            (Found::Anew, _) => {
                search(app);
                return Flow::Done;
            }
            _ => return Flow::Done,
        };
        match (action, highlighted(app)) {
            (Action::Accept, _) if was_typing => {}
            (Action::Accept, Some(entry)) => {
                let id = entry.id.clone();
                let annotate = move |app: &mut App, notes: &str| {
                    app.step(
                        "notes",
                        Change::Annotate { id: id.clone(), notes: notes.to_owned() },
                        Then::Nothing,
                    );
                    Ok(())
                };
                app.open(Prompt::prose("Your notes", &entry.notes, annotate));
            }
            (Action::New, _) => app.open(Prompt::new("A new entry", "", |app, text| {
                needed(text).map(|text| party::record(app, "entry", Deed::Remark(text), Then::Nothing))
            })),
            (Action::Read, Some(entry)) => {
                app.open(Pager::new("Journal", journal::page(&entry, app.audience())))
            }
            (Action::Remove, Some(entry)) => {
                let said = if entry.casting().is_some() {
                    "It is off the sheets, and under way again."
                } else {
                    "It is taken back."
                };
                app.step(
                    "take back",
                    Change::TakeBack { id: entry.id.clone(), force: false },
                    Then::Say(said.into()),
                );
            }
            (Action::Handout, _) => app.open(
                Menu::ask(
                    "Export the journal",
                    "It is written as Markdown, in the library's handouts folder.",
                )
                .answer('g', "For the GM: all of it", |app| export(app, Audience::Gm))
                .answer('p', "For players: no DCs, passes, misses or notes", |app| {
                    export(app, Audience::Players { with_dc: false });
                }),
            ),
            _ => return Flow::Pass,
        }
        Flow::Done
    }

    fn view(&self, app: &App, canvas: &mut Canvas, area: Rect) {
        let reader = &app.reader;
        let (left, right) = beside(area, (area.width / 2).min(60));
        let running_rows = if reader.running.is_empty() {
            0
        } else {
            reader.running.len().min(usize::from(area.height) / 4) + 2
        };
        let (top, left) = above(left, running_rows as u16);
        if !top.is_empty() {
            let inside = canvas.panel(top, &format!("Still running: {}", reader.running.len()));
            let line = |(name, left): &(String, String)| {
                let name = pad(name, usize::from(inside.width).saturating_sub(left.len() + 3));
                Line::from(vec![format!(" {name} ").into(), Span::styled(left.clone(), QUIET)])
            };
            canvas.lines(inside, reader.running.iter().map(line));
        }
        let inside = canvas.panel(left, &count(reader.shown.len() as i64, "entry"));
        let list = reader.finder.view(canvas, inside);
        let days = reader.all.iter().map(|entry| entry.at.day()).max().unwrap_or(1).to_string().len();
        reader.finder.cursor.view(canvas, list, reader.shown.len(), |at| {
            let entry = &reader.shown[at];
            let time = only_if(list.width > 48, format!(" {:.5}", entry.at.time_of_day()));
            let when = format!("  Day {:<days$}{time}  ", entry.at.day());
            vec![Span::styled(when, QUIET), journal::headline(&entry.deed, app.audience()).into()].into()
        });
        match highlighted(app) {
            Some(entry) => canvas.page_panel(right, "", &journal::page(&entry, app.audience())),
            None => {
                let inside = padded(canvas.panel(right, ""));
                let why = if reader.all.is_empty() {
                    "Castings, study and rest go here."
                } else {
                    "Nothing matches."
                };
                canvas.put(inside, 0, Span::styled(why, QUIET));
            }
        }
        if let Some(fault) = app.library.faults.journal.first() {
            canvas.hint = Some((Tone::Warning, brief(fault)));
        }
    }
}
