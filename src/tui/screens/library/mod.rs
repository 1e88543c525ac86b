//! The Library screen: find a ritual, and do something with it.

mod columns;
mod several;
mod view;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::Rect;

use crate::library::diff::Diff;
use crate::library::search::names::Index;
use crate::library::search::query::BadQuery;
use crate::library::{Change, DesignSource, FileError, Item, Marked, OnClash};
use crate::report;
use crate::rules::core::name;
use crate::rules::design::{Design, SpellFacts, System};
use crate::rules::spell::Spell;
use crate::tui::dialogs::study::StudyDialog;
use crate::tui::dialogs::{picker, several as bulk};
use crate::tui::keys::{EVERYWHERE, Keymap, LIBRARY, LISTS, SEARCH};
use crate::tui::screens::design_form::copy_stat_block;
use crate::tui::screens::library::several::spell_without_a_ritual;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{
    AfterSave, BookEffect, DesignEffect, Effect, FollowUp, Highlight, TerminalEffect,
};
use crate::tui::state::model::Model;
use crate::tui::state::open_design::{DesignId, OpenDesign};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::question::Question;
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::list::{ListEvent, SearchList};
use crate::tui::widgets::surface::Surface;
use crate::tui::widgets::wording::worded;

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

    fn marked_items(&self, cx: &Context) -> Vec<Arc<Item>> {
        if self.marked.is_empty() {
            return Vec::new();
        }
        let items = cx.shelf.items().iter();
        items
            .filter(|item| self.marked.contains(&item.as_marked()))
            .cloned()
            .collect()
    }

    fn listed_names(&self) -> Vec<String> {
        self.shown
            .iter()
            .filter_map(|listed| {
                if let LibraryRow::Ritual(item) = listed {
                    Some(item.ritual.name().to_owned())
                } else {
                    None
                }
            })
            .collect()
    }

    /// Those that are marked, or else the one that is highlighted.
    fn chosen(&self, cx: &Context) -> Vec<Arc<Item>> {
        match (self.marked_items(cx), self.highlighted()) {
            (marked, Some(LibraryRow::Ritual(item))) if marked.is_empty() => vec![item.clone()],
            (marked, _) => marked,
        }
    }

    fn changes_to(&self, item: &Item) -> Option<DesignId> {
        self.changed
            .iter()
            .find(|open| open.is_of(item))
            .map(|open| open.id)
    }

    fn mark_all(&mut self) {
        let listed = self.shown.iter().filter_map(|listed| match listed {
            LibraryRow::Ritual(item) => Some(item.as_marked()),
            _ => None,
        });
        let listed: BTreeSet<Marked> = listed.collect();
        self.marked = if self.marked == listed {
            BTreeSet::new()
        } else {
            listed
        };
    }

    fn act(&mut self, cx: &Context, action: Action) -> Reply {
        use Action::{Accept, Cast, Editor, Remove, Suggest};
        Reply::Stay(match (action, self.highlighted().cloned()) {
            (Action::Found, _) => Effect::open(Dialog::Found),
            (Accept, Some(LibraryRow::Spell(spell))) => picker::take(
                cx,
                SpellFacts::of(&spell, spell.usual_level()),
                System::default(),
                false,
            ),
            (Action::MarkAll, _) => {
                self.mark_all();
                Effect::None
            }
            (Action::Back, _) if !self.marked.is_empty() => {
                self.marked.clear();
                Effect::None
            }
            (Action::Retag, _) => Effect::ask(Question::Tags(self.chosen(cx))),
            (Action::MoveTo, _) => Effect::ask(Question::Folder(self.chosen(cx))),
            (Remove, _) if !self.marked.is_empty() => bulk::delete(&self.chosen(cx)),
            (Action::Sort, _) => Effect::open(several::ask_for_order(self.finder.query())),
            (Action::Compare, Some(LibraryRow::Ritual(item))) => {
                match several::pair(cx, &self.marked_items(cx), &item) {
                    Some((from, to)) => Effect::read(
                        "Compared",
                        report::ritual::diff::page(&Diff::between(from, to, cx.rules())),
                    ),
                    None => Effect::say(
                        "It has no parent or starter. Mark another with space, and compare it with that.",
                    ),
                }
            }
            (Action::Enemy, Some(LibraryRow::Ritual(item))) => {
                Effect::open(Dialog::Enemy(item.ritual.clone()))
            }
            (Action::Book, _) => {
                let marked = self.marked_items(cx);
                Effect::Book(BookEffect::Choose(if marked.is_empty() {
                    self.listed_names()
                } else {
                    marked
                        .iter()
                        .map(|item| item.ritual.name().to_owned())
                        .collect()
                }))
            }
            (Action::Import, _) => Effect::ask(Question::ImportPath(String::new())),
            (Action::Handout, listed) => {
                let name = match listed {
                    Some(LibraryRow::Ritual(item)) => Some(item.ritual.name().to_owned()),
                    _ => None,
                };
                let marked: Vec<String> = self
                    .marked_items(cx)
                    .iter()
                    .map(|item| item.ritual.name().to_owned())
                    .collect();
                Effect::open(Dialog::Handout {
                    highlighted: name,
                    marked,
                    listed: self.listed_names(),
                })
            }
            (Action::Read, Some(listed)) => Effect::read("Stat block", view::page(cx, &listed)),
            (Action::Copy, Some(listed)) => copy_stat_block(&view::page(cx, &listed)),
            (Accept | Editor, Some(LibraryRow::Broken { error, .. })) => {
                Effect::Terminal(TerminalEffect::Editor(error.path))
            }
            (Remove, Some(LibraryRow::Broken { error, .. })) => {
                trash(&error.file_name(), error.path)
            }
            (Remove, Some(LibraryRow::Unsaved(open))) => {
                Effect::Design(DesignEffect::Discard(open.id))
            }
            (Remove, Some(LibraryRow::Ritual(item))) => remove(cx, &item, self.changes_to(&item)),
            (Accept | Cast | Suggest | Editor, Some(LibraryRow::Unsaved(open))) => {
                open_then(DesignEffect::Resume(open.id), action)
            }
            (Accept | Cast | Suggest | Editor, Some(LibraryRow::Ritual(item))) => {
                open_then(DesignEffect::OpenItem(item), action)
            }
            (Action::Toggle, Some(LibraryRow::Ritual(item))) => {
                if !self.marked.remove(&item.as_marked()) {
                    self.marked.insert(item.as_marked());
                }
                self.finder.cursor.act(Action::Down, self.shown.len());
                Effect::None
            }
            (Action::Study, Some(LibraryRow::Ritual(item))) => {
                StudyDialog::open(cx, &item.ritual, None)
            }
            (Action::Variant, Some(LibraryRow::Ritual(item))) => {
                Effect::open_new(item.ritual.variant(), Design::default())
            }
            (Action::Duplicate, Some(LibraryRow::Ritual(item))) => {
                let copy = Design {
                    formerly: Vec::new(),
                    ..item.ritual.design.clone()
                };
                let change =
                    Change::to_ritual(DesignSource::New, Design::default(), copy, OnClash::Ask);
                Effect::write("duplicate", change, FollowUp::Show)
            }
            (Action::Rename, Some(LibraryRow::Ritual(item))) => {
                Effect::ask(Question::RitualName(item))
            }
            _ => return Reply::Pass,
        })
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
        use Action::*;
        let has_marks = !self.marked.is_empty();
        let is_narrowed = has_marks || !self.finder.query().is_empty();
        match (action, self.highlighted()) {
            (Retag | MoveTo, _) if has_marks => Availability::Yes,
            (Suggest, Some(LibraryRow::Broken { .. }) | None)
            | (Suggest | Editor, Some(LibraryRow::Spell(_))) => Availability::No,
            (Accept, Some(LibraryRow::Spell(_))) => Availability::called("design it"),
            (Remove, _) if has_marks => Availability::As(format!("delete {}", self.marked.len())),
            (Found | Study | Duplicate | Rename | Variant | Import | Editor | New, _)
                if has_marks =>
            {
                Availability::Quiet
            }
            (MarkAll, _) if is_narrowed => Availability::Yes,
            (Compare | Suggest, _) if cx.is_secret() => Availability::No,
            (Compare, Some(LibraryRow::Ritual(_))) if (1..=2).contains(&self.marked.len()) => {
                Availability::Yes
            }
            (Compare, Some(LibraryRow::Ritual(item)))
                if cx
                    .shelf
                    .original_of(&item.ritual)
                    .is_some_and(|own| *own != item.ritual) =>
            {
                Availability::Yes
            }
            (MarkAll, _) | (Retag | MoveTo | Compare, Some(LibraryRow::Ritual(_))) => {
                Availability::Quiet
            }
            (Retag | MoveTo | Compare, _) => Availability::No,
            (Cast, Some(LibraryRow::Ritual(item))) => {
                Availability::As(worded("{cast}", item.ritual.system()))
            }
            (Accept, Some(LibraryRow::Broken { .. })) => {
                Availability::called("mend it in your editor")
            }
            (Remove, Some(LibraryRow::Broken { is_ritual, .. })) => Availability::when(*is_ritual),
            (Accept | Read, Some(_)) | (Cast | Remove | Copy, Some(LibraryRow::Unsaved(_))) => {
                Availability::Yes
            }
            (Editor, Some(_)) => Availability::Yes,
            (
                Duplicate | Rename | Variant | Study | Toggle | Remove | Copy,
                Some(LibraryRow::Ritual(_)),
            ) => Availability::Yes,
            (
                Accept | Read | Cast | Editor | Duplicate | Rename | Variant | Study | Toggle
                | Remove | Copy,
                _,
            ) => Availability::No,
            (Back, _) if !self.finder.typing && !self.finder.query().is_empty() => {
                Availability::called("show all")
            }
            (Back, _) if has_marks && !self.finder.typing => Availability::called("unmark"),
            _ => Availability::Yes,
        }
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

fn trash(name: &str, path: PathBuf) -> Effect {
    let said = FollowUp::Say(format!("{name} is in the library's trash folder."));
    Effect::write("delete", Change::Trash(path), said)
}

fn remove(cx: &Context, item: &Item, changes: Option<DesignId>) -> Effect {
    let name = item.ritual.name();
    match (changes, &item.path) {
        (Some(id), _) => Effect::Design(DesignEffect::Discard(id)),
        (None, Some(path)) => trash(name, path.clone()),
        (None, None) => {
            let said = format!("{name} is hidden. It is a starter, so there is no file to delete.");
            cx.edit_house_rules("delete", FollowUp::Say(said), |rules| {
                name::add(&mut rules.hidden_starters, name)
            })
        }
    }
}

/// What Enter, `c` and `e` do once the design is at hand.
fn open_then(open: DesignEffect, action: Action) -> Effect {
    let next = match action {
        Action::Accept => Effect::Go(Screen::Design),
        Action::Cast => Effect::Go(Screen::Circle),
        Action::Suggest => Effect::all([Effect::Go(Screen::Design), Effect::Run(Action::Suggest)]),
        _ => Effect::Design(DesignEffect::Save(AfterSave::Editor)),
    };
    Effect::all([Effect::Design(open), next])
}
