//! The list, and the stat block beside it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Listed;
use crate::library::{Fault, Item};
use crate::report::layout::{Tone, pad};
use crate::report::{Block, Page, listing, only_if};
use crate::rules::ritual::Ritual;
use crate::rules::system::System;
use crate::rules::{capital, count, thousands};
use crate::tui::app::App;
use crate::tui::screens::design;
use crate::tui::widgets::canvas::{ACCENT, Canvas, QUIET, beside, padded, toned};
use crate::tui::work::{Appraisal, Muster};

pub fn view(app: &App, canvas: &mut Canvas, area: Rect) {
    let (browser, all) = (&app.browser, app.library.shelf.items().len() as i64);
    let (left, right) = beside(area, (area.width * 9 / 20).min(56));
    let found = match browser.finder.query() {
        "" => count(all, "ritual"),
        _ => format!("{} of {}", thousands(browser.shown.len() as i64), thousands(all)),
    };
    let marked = only_if(!browser.marked.is_empty(), format!("{} marked", browser.marked.len()));
    let inside = canvas.panel(left, &listing([found, marked], " · "));
    let list = browser.finder.view(canvas, inside);
    browser
        .finder
        .cursor
        .view(canvas, list, browser.shown.len(), |at| line(app, &browser.shown[at], list.width.into()));
    let Some(listed) = browser.highlighted() else {
        canvas.put(
            padded(list),
            0,
            Span::styled(if all == 0 { "Press n to design one." } else { "Nothing matches." }, QUIET),
        );
        canvas.panel(right, "");
        return;
    };
    let mut page = page(app, listed);
    let title = if let Block::Title(title) = page.0.remove(0) { title } else { String::new() };
    canvas.page_panel(right, &title, &page);
    let place = match listed {
        Listed::Unsaved(_) => "A design that has not been saved yet.".into(),
        Listed::Broken(_) => "This file is left as it is until you mend it.".into(),
        Listed::Ritual(item) => match &item.path {
            Some(path) => path.strip_prefix(&app.library.folder.root).unwrap_or(path).display().to_string(),
            None => "* A starter. Saving a change to it makes a copy of your own.".into(),
        },
    };
    canvas.hint = Some((Tone::Quiet, place));
}

fn has_namesake(app: &App, item: &Item) -> bool {
    app.library.shelf.called(item.ritual.name()).len() > 1
}

fn line(app: &App, listed: &Listed, width: usize) -> Line<'static> {
    let entry = |mark: Span<'static>, ritual: &Ritual, state: &str| {
        let system = only_if(width > 48 || ritual.system() != System::Ritual, ritual.system().to_string());
        let tail = format!(" {}{:>2} ", if state.is_empty() { &system } else { state }, ritual.level);
        let name = pad(ritual.name(), width.saturating_sub(tail.len() + 2));
        Line::from(vec![mark, name.into(), Span::styled(tail, QUIET)])
    };
    match listed {
        Listed::Broken(fault) => toned(Tone::Problem, format!(" ✗ {}", fault.file_name())).into(),
        Listed::Unsaved(at) => {
            app.works.get(*at).map(|work| entry("  ".into(), &work.ritual, "unsaved")).unwrap_or_default()
        }
        Listed::Ritual(item) => {
            let mark = match () {
                () if app.browser.marked.iter().any(|name| name == item.ritual.name()) => {
                    Span::styled(" •", ACCENT)
                }
                () if has_namesake(app, item) => toned(Tone::Warning, " !".into()),
                () if item.path.is_none() => Span::styled(" *", QUIET),
                () => "  ".into(),
            };
            let unsaved = app.works.iter().any(|work| work.is_of(item) && work.is_changed());
            entry(mark, &item.ritual, if unsaved { "unsaved" } else { "" })
        }
    }
}

pub fn fault_page(app: &App, fault: &Fault) -> Page {
    let mut page = Page(vec![Block::Title(fault.file_name()), Block::Problem(capital(&fault.cause))]);
    if let Some(place) = &fault.place {
        page.heading(&format!("Line {}, column {}", place.line, place.column));
        // The line could be a GM's note.
        page.0.extend((!app.settings.secret).then(|| Block::Verbatim(place.excerpt.clone())));
    }
    page.add(Block::Gap);
    page.add(Block::Aside(fault.path.display().to_string()));
    page
}

/// Starts with its title. A ritual is priced with no circle, as a handout prices it.
pub fn page(app: &App, listed: &Listed) -> Page {
    let block = |ritual: &Ritual| {
        design::block(app, &Appraisal::of(ritual.clone(), &Muster::default(), &app.library))
    };
    match listed {
        Listed::Broken(fault) => fault_page(app, fault),
        Listed::Unsaved(at) => app.works.get(*at).map_or(Page(vec![Block::Gap]), |work| block(&work.ritual)),
        Listed::Ritual(item) => {
            let mut page = block(&item.ritual);
            if has_namesake(app, item) {
                page.0.insert(
                    1,
                    Block::Warning("Another file has a ritual of this name. Rename one of them.".into()),
                );
            }
            page
        }
    }
}
