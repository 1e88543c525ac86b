//! The Library screen: find a ritual, and do something with it.

mod actions;
mod columns;
mod several;
mod view;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::Rect;

use crate::library::search::names::Index;
use crate::library::search::query::BadQuery;
use crate::library::{FileError, Item, Marked};
use crate::rules::spell::Spell;
use crate::tui::keys::{EVERYWHERE, Keymap, LIBRARY, LISTS, SEARCH};
use crate::tui::screens::library::several::spell_without_a_ritual;
use crate::tui::state::context::Context;
use crate::tui::state::effect::Highlight;
use crate::tui::state::model::Model;
use crate::tui::state::open_design::OpenDesign;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::list::{ListEvent, SearchList};
use crate::tui::widgets::surface::Surface;

#[derive(Clone)]
enum LibraryRow {
    /// A design that is not on the shelf.
    Unsaved(Box<OpenDesign>),
    Broken {
        error: Box<FileError>,
        is_ritual: bool,
    },
    Ritual(Arc<Item>),
    /// A spell that was searched for by name, and that no ritual has yet.
    Spell(Box<Spell>),
}

/// The Library screen's own state.
#[derive(Default)]
pub struct LibraryScreen {
    pub finder: SearchList,
    shown: Vec<LibraryRow>,
    /// What to highlight when the list is next made.
    wanted: Option<Highlight>,
    marked: BTreeSet<Marked>,
    /// What is wrong with the search as it is typed.
    error: Option<BadQuery>,
    columns: columns::WideColumns,
    /// The designs that are not on the shelf, and the files that can't be read, each with the name to search by.
    others: Vec<(String, LibraryRow)>,
    /// The designs on the shelf that have unsaved changes.
    changed: Vec<OpenDesign>,
    /// The library's folder, from which paths are shown.
    root: PathBuf,
}

impl LibraryScreen {
    fn highlighted(&self) -> Option<&LibraryRow> {
        self.shown.get(self.finder.cursor.at)
    }

    pub fn highlight(&mut self, wanted: Highlight) {
        self.finder.field = Default::default();
        self.wanted = Some(wanted);
    }

    fn make_list(&mut self, cx: &Context) {
        let query = self.finder.query();
        let others = Index::new(
            self.others
                .iter()
                .map(|(name, _)| (name.as_str(), String::new())),
        )
        .find(query)
        .into_iter()
        .map(|at| self.others[at].1.clone());
        let read = cx.search.query(query);
        self.error.clone_from(&read.error);
        let rituals = cx
            .search
            .find_rituals(&read)
            .into_iter()
            .map(|at| LibraryRow::Ritual(cx.shelf.items()[at].clone()));
        // Enter after a search should open a ritual, and with no search what needs attention comes first.
        let shown: Vec<LibraryRow> = if query.is_empty() {
            others.chain(rituals).collect()
        } else {
            spell_without_a_ritual(cx, query)
                .into_iter()
                .chain(rituals)
                .chain(others)
                .collect()
        };
        let (wanted, was) = (self.wanted.take(), self.highlighted());
        let is_same = |listed: &LibraryRow| match (listed, &wanted, was) {
            (LibraryRow::Ritual(item), Some(Highlight::File(path)), _) => {
                item.path.as_ref() == Some(path)
            }
            (LibraryRow::Unsaved(open), Some(Highlight::Unsaved(wanted)), _) => open.id == *wanted,
            (LibraryRow::Ritual(item), None, Some(LibraryRow::Ritual(was))) => {
                item.path == was.path
                    && (item.path.is_some() || item.ritual.name() == was.ritual.name())
            }
            (LibraryRow::Ritual(item), None, Some(LibraryRow::Broken { error, .. })) => {
                item.path.as_ref() == Some(&error.path)
            }
            (LibraryRow::Broken { error, .. }, None, Some(LibraryRow::Ritual(was))) => {
                was.path.as_ref() == Some(&error.path)
            }
            _ => false,
        };
        let same = shown.iter().position(is_same);
        self.finder.settle(same, shown.len());
        self.shown = shown;
    }
}

impl Pane for LibraryScreen {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        if self.finder.typing {
            vec![&SEARCH]
        } else {
            vec![&LIBRARY, &EVERYWHERE, &LISTS]
        }
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        self.offers(cx, action)
    }

    fn refresh(&mut self, model: &Model) {
        let (cx, library) = (&model.context(), &model.library);
        self.root.clone_from(&library.folder.root);
        (self.others, self.changed) = (Vec::new(), Vec::new());
        for open in model.designs.unsaved() {
            if open.on_shelf(library).is_some() {
                self.changed.push(open.clone());
            } else {
                self.others.push((
                    open.ritual.name().to_owned(),
                    LibraryRow::Unsaved(Box::new(open.clone())),
                ));
            }
        }
        for error in library.errors.all() {
            let name = format!(
                "{} {}",
                error.name.clone().unwrap_or_default(),
                error.file_name()
            );
            self.others.push((
                name,
                LibraryRow::Broken {
                    error: Box::new(error.clone()),
                    is_ritual: library.errors.rituals.contains(error),
                },
            ));
        }
        // A mark goes with a ritual that has been moved or deleted, and stays on a starter that has been copied.
        let shelf = cx.shelf;
        let item_for = |marked: &Marked| match marked {
            Marked::File(path) => shelf.at(path),
            Marked::Starter(name) => shelf.called(name).first(),
        };
        self.marked = self
            .marked
            .iter()
            .filter_map(item_for)
            .map(|item| item.as_marked())
            .collect();
        self.columns = columns::WideColumns::default();
        self.make_list(cx);
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        match (self.finder.handle(intent, self.shown.len()), intent) {
            (ListEvent::QueryChanged, _) => self.make_list(cx),
            (ListEvent::Ignored, Intent::Do(action)) => return self.act(cx, action),
            _ => {}
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        view::view(self, cx, surface, area);
    }
}
