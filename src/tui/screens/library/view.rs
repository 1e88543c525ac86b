//! The list, and the stat block beside it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::{LibraryRow, LibraryScreen, columns};
use crate::library::Item;
use crate::library::drafts::CircleSetup;
use crate::report::errors::error_page;
use crate::report::format::text::{Tone, pad};
use crate::report::format::{Page, Piece};
use crate::report::ritual::spell;
use crate::rules::core::words::{count, listing, only_if, thousands};
use crate::rules::design::System;
use crate::rules::design::ritual::Ritual;
use crate::tui::state::context::Context;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::surface::{ACCENT, QUIET, Surface, padded, toned};

/// From this width, the list has columns.
const WIDE: u16 = 120;

pub fn view(screen: &LibraryScreen, cx: &Context, surface: &mut Surface, area: Rect) {
    let all = cx.shelf.items().len() as i64;
    let [left, right] = Layout::horizontal([
        Length(if area.width >= WIDE {
            (area.width - 38).min(92)
        } else {
            (area.width * 9 / 20).min(56)
        }),
        Fill(1),
    ])
    .areas(area);
    let found = match screen.finder.query() {
        "" => count(all, "ritual"),
        _ => format!(
            "{} of {}",
            thousands(screen.shown.len() as i64),
            thousands(all)
        ),
    };
    let marked = only_if(
        !screen.marked.is_empty(),
        format!("{} marked", screen.marked.len()),
    );
    let inside = surface.panel(left, &listing([found, marked], " · "));
    let mut list = screen.finder.view(surface, inside);
    if area.width >= WIDE && !screen.shown.is_empty() {
        surface.put_right(list, 0, Span::styled(columns::headings(), QUIET));
        [_, list] = Layout::vertical([Length(1), Fill(1)]).areas(list);
    }
    surface.hint = match &screen.error {
        Some(error) => Some((Tone::Warning, error.to_string())),
        None if screen.finder.typing => Some((
            Tone::Quiet,
            "Words, or level:3-5 school: system: tag: skill: known-by: sort:cost".into(),
        )),
        None => None,
    };
    screen
        .finder
        .cursor
        .view(surface, list, screen.shown.len(), |at| {
            line(screen, cx, &screen.shown[at], list.width.into())
        });
    let Some(listed) = screen.highlighted() else {
        surface.put(
            padded(list),
            0,
            Span::styled(
                if all == 0 {
                    "Press n to design one."
                } else {
                    "Nothing matches."
                },
                QUIET,
            ),
        );
        surface.panel(right, "");
        return;
    };
    let mut page = page(cx, listed);
    let title = if let Piece::Title(title) = page.0.remove(0) {
        title
    } else {
        String::new()
    };
    surface.page_panel(right, &title, &page);
    let place = match listed {
        LibraryRow::Spell(_) => "No ritual has this spell yet. Enter designs one.".into(),
        LibraryRow::Unsaved(_) => "A design that has not been saved yet.".into(),
        LibraryRow::Broken { .. } => "This file is left as it is until you mend it.".into(),
        LibraryRow::Ritual(item) => match &item.path {
            Some(path) => path
                .strip_prefix(&screen.root)
                .unwrap_or(path)
                .display()
                .to_string(),
            None => "* A starter. Saving a change to it makes a copy of your own.".into(),
        },
    };
    surface.hint.get_or_insert((Tone::Quiet, place));
}

fn has_namesake(cx: &Context, item: &Item) -> bool {
    cx.shelf.called(item.ritual.name()).len() > 1
}

fn line(screen: &LibraryScreen, cx: &Context, listed: &LibraryRow, width: usize) -> Line<'static> {
    let entry = |mark: Span<'static>, ritual: &Ritual, state: &str| {
        let system = only_if(
            width > 48 || ritual.system() != System::default(),
            ritual.system().to_string(),
        );
        let tail = format!(
            " {}{:>2} ",
            if state.is_empty() { &system } else { state },
            ritual.level
        );
        let name = pad(ritual.name(), width.saturating_sub(tail.len() + 2));
        Line::from(vec![mark, name.into(), Span::styled(tail, QUIET)])
    };
    match listed {
        LibraryRow::Broken { error, .. } => {
            toned(Tone::Problem, format!("✗ {}", error.file_name())).into()
        }
        LibraryRow::Spell(spell) => Span::styled(format!(" Design {}…", spell.name), ACCENT).into(),
        LibraryRow::Unsaved(open) => entry(" ".into(), &open.ritual, "unsaved"),
        LibraryRow::Ritual(item) => {
            let mark = if screen.marked.contains(&item.as_marked()) {
                Span::styled("•", ACCENT)
            } else if has_namesake(cx, item) {
                toned(Tone::Warning, "!".into())
            } else if item.path.is_none() {
                Span::styled("*", QUIET)
            } else {
                " ".into()
            };
            let unsaved = screen.changes_to(item).is_some();
            if width > columns::WIDTH + 20 {
                let name = listing(
                    [item.ritual.name(), if unsaved { "(unsaved)" } else { "" }],
                    " ",
                );
                let figures = Span::styled(screen.columns.of(cx, item), QUIET);
                return vec![
                    mark,
                    pad(&name, width.saturating_sub(figures.width() + 2)).into(),
                    figures,
                ]
                .into();
            }
            entry(mark, &item.ritual, if unsaved { "unsaved" } else { "" })
        }
    }
}

/// Starts with its title. A ritual is priced with no circle, as a handout prices it.
pub(super) fn page(cx: &Context, listed: &LibraryRow) -> Page {
    let block = |ritual: &Ritual| {
        PricedDesign::of(ritual.clone(), &CircleSetup::default(), cx)
            .stat_block(cx.audience, cx.rules())
    };
    match listed {
        LibraryRow::Broken { error, .. } => error_page(error, cx.audience),
        LibraryRow::Spell(spell) => spell::page(spell),
        LibraryRow::Unsaved(open) => block(&open.ritual),
        LibraryRow::Ritual(item) => {
            let mut page = block(&item.ritual);
            if has_namesake(cx, item) {
                page.0.insert(
                    1,
                    Piece::Warning(
                        "Another file has a ritual of this name. Rename one of them.".into(),
                    ),
                );
            }
            page
        }
    }
}
