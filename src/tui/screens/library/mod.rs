//! The Library screen: find a ritual, and do something with it.

mod columns;
mod several;
mod view;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::Rect;

use crate::library::diff::Diff;
use crate::library::query::BadQuery;
use crate::library::search::Index;
use crate::library::{Change, Fault, Home, Item, Marked, OnClash};
use crate::report;
use crate::rules::core::name;
use crate::rules::design::Design;
use crate::tui::dialogs::found::FoundForm;
use crate::tui::dialogs::handout::HandoutForm;
use crate::tui::dialogs::pager::Pager;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::dialogs::study::StudyDialog;
use crate::tui::dialogs::{import, paste};
use crate::tui::keys::{EVERYWHERE, Keymap, LIBRARY, LISTS, SEARCH};
use crate::tui::screens::design_form::copy_stat_block;
use crate::tui::state::context::Context;
use crate::tui::state::effect::{
    AfterSave, DesignEffect, Effect, FollowUp, Highlight, TerminalEffect,
};
use crate::tui::state::open_design::DesignId;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::screen::Screen;
use crate::tui::widgets::canvas::Canvas;
use crate::tui::widgets::input::{Action, InputError, Intent, Offer};
use crate::tui::widgets::list::{ListEvent, SearchList};
use crate::tui::widgets::rows::needed;
use crate::tui::widgets::wording::worded;

#[derive(Clone)]
enum Listed {
    /// A design that is not on the shelf.
    Unsaved(DesignId),
    Broken(Box<Fault>),
    Ritual(Arc<Item>),
}

/// The Library screen's own state.
#[derive(Default)]
pub struct LibraryScreen {
    pub finder: SearchList,
    shown: Vec<Listed>,
    /// What to highlight when the list is next made.
    wanted: Option<Highlight>,
    marked: BTreeSet<Marked>,
    /// What is wrong with the search as it is typed.
    fault: Option<BadQuery>,
    columns: columns::Columns,
}

impl LibraryScreen {
    fn highlighted(&self) -> Option<&Listed> {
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
        let items = cx.library.shelf.items().iter();
        items
            .filter(|item| self.marked.contains(&item.as_marked()))
            .cloned()
            .collect()
    }

    /// Those that are marked, or else the one that is highlighted.
    fn chosen(&self, cx: &Context) -> Vec<Arc<Item>> {
        match (self.marked_items(cx), self.highlighted()) {
            (marked, Some(Listed::Ritual(item))) if marked.is_empty() => vec![item.clone()],
            (marked, _) => marked,
        }
    }

    fn mark_all(&mut self) {
        let listed = self.shown.iter().filter_map(|listed| match listed {
            Listed::Ritual(item) => Some(item.as_marked()),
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
        use Action::{Accept, Cast, Editor, Remove};
        Reply::Stay(match (action, self.highlighted().cloned()) {
            (Action::Found, _) => Effect::open(FoundForm::new(cx)),
            (Action::MarkAll, _) => {
                self.mark_all();
                Effect::None
            }
            (Action::Back, _) if !self.marked.is_empty() => {
                self.marked.clear();
                Effect::None
            }
            (Action::Retag, _) => Effect::open(several::ask_for_tags(self.chosen(cx))),
            (Action::MoveTo, _) => Effect::open(several::ask_for_folder(self.chosen(cx))),
            (Remove, _) if !self.marked.is_empty() => several::delete(&self.chosen(cx)),
            (Action::Sort, _) => Effect::open(several::ask_for_order(self.finder.query())),
            (Action::Compare, Some(Listed::Ritual(item))) => {
                match several::pair(cx, &self.marked_items(cx), &item) {
                    Some((from, to)) => Effect::open(Pager::new(
                        "Compared",
                        report::diff::page(&Diff::between(from, to, cx.rules())),
                    )),
                    None => Effect::say(
                        "It has no parent or starter. Mark another with space, and compare it with that.",
                    ),
                }
            }
            (Action::Import, _) => import::ask_for_path(""),
            (Action::Handout, listed) => {
                let name = match listed {
                    Some(Listed::Ritual(item)) => Some(item.ritual.name().to_owned()),
                    _ => None,
                };
                let marked: Vec<String> = self
                    .marked_items(cx)
                    .iter()
                    .map(|item| item.ritual.name().to_owned())
                    .collect();
                Effect::open(HandoutForm::new(cx, name, &marked))
            }
            (Action::Read, Some(listed)) => {
                Effect::open(Pager::new("Stat block", view::page(cx, &listed)))
            }
            (Action::Copy, Some(listed)) => copy_stat_block(&view::page(cx, &listed)),
            (Accept | Editor, Some(Listed::Broken(fault))) => {
                Effect::Terminal(TerminalEffect::Editor(fault.path))
            }
            (Remove, Some(Listed::Broken(fault))) => trash(&fault.file_name(), fault.path),
            (Remove, Some(Listed::Unsaved(id))) => Effect::Design(DesignEffect::Discard(id)),
            (Remove, Some(Listed::Ritual(item))) => remove(cx, &item),
            (Accept | Cast | Editor, Some(Listed::Unsaved(id))) => {
                open_then(DesignEffect::Resume(id), action)
            }
            (Accept | Cast | Editor, Some(Listed::Ritual(item))) => {
                open_then(DesignEffect::OpenItem(item), action)
            }
            (Action::Toggle, Some(Listed::Ritual(item))) => {
                if !self.marked.remove(&item.as_marked()) {
                    self.marked.insert(item.as_marked());
                }
                self.finder.cursor.act(Action::Down, self.shown.len());
                Effect::None
            }
            (Action::Study, Some(Listed::Ritual(item))) => {
                StudyDialog::open(cx, &item.ritual, None)
            }
            (Action::Variant, Some(Listed::Ritual(item))) => {
                Effect::open_new(item.ritual.variant(), Design::default())
            }
            (Action::Duplicate, Some(Listed::Ritual(item))) => {
                let copy = Design {
                    formerly: Vec::new(),
                    ..item.ritual.design.clone()
                };
                let change = Change::to_ritual(Home::New, Design::default(), copy, OnClash::Ask);
                Effect::step("duplicate", change, FollowUp::Show)
            }
            (Action::Rename, Some(Listed::Ritual(item))) => Effect::open(ask_new_name(item)),
            _ => return Reply::Pass,
        })
    }

    fn make_list(&mut self, cx: &Context) {
        let library = cx.library;
        let new = cx
            .designs
            .unsaved()
            .filter(|open| open.on_shelf(library).is_none());
        let broken = library
            .faults
            .all()
            .map(|fault| (fault.name.clone().unwrap_or_default(), fault));
        let (names, others): (Vec<String>, Vec<Listed>) = new
            .map(|open| (open.ritual.name().to_owned(), Listed::Unsaved(open.id)))
            .chain(broken.map(|(name, fault)| {
                (
                    format!("{name} {}", fault.file_name()),
                    Listed::Broken(Box::new(fault.clone())),
                )
            }))
            .unzip();
        let query = self.finder.query();
        let others = Index::new(names.iter().map(|name| (name.as_str(), String::new())))
            .find(query)
            .into_iter()
            .map(|at| others[at].clone());
        let read = library.query(query);
        self.fault.clone_from(&read.fault);
        let rituals = library
            .find_rituals(&read)
            .into_iter()
            .map(|at| Listed::Ritual(library.shelf.items()[at].clone()));
        // Enter after a search should open a ritual, and with no search what needs attention comes first.
        let shown: Vec<Listed> = if query.is_empty() {
            others.chain(rituals).collect()
        } else {
            rituals.chain(others).collect()
        };
        let (wanted, was) = (self.wanted.take(), self.highlighted());
        let is_same = |listed: &Listed| match (listed, &wanted, was) {
            (Listed::Ritual(item), Some(Highlight::File(path)), _) => {
                item.path.as_ref() == Some(path)
            }
            (Listed::Unsaved(at), Some(Highlight::Unsaved(wanted)), _) => at == wanted,
            (Listed::Ritual(item), None, Some(Listed::Ritual(was))) => {
                item.path == was.path
                    && (item.path.is_some() || item.ritual.name() == was.ritual.name())
            }
            (Listed::Ritual(item), None, Some(Listed::Broken(fault))) => {
                item.path.as_ref() == Some(&fault.path)
            }
            (Listed::Broken(fault), None, Some(Listed::Ritual(was))) => {
                was.path.as_ref() == Some(&fault.path)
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

    fn offer(&self, cx: &Context, action: Action) -> Offer {
        use Action::*;
        let has_marks = !self.marked.is_empty();
        let is_narrowed = has_marks || !self.finder.query().is_empty();
        match (action, self.highlighted()) {
            (Retag | MoveTo, _) if has_marks => Offer::Yes,
            (Remove, _) if has_marks => Offer::As(format!("delete {}", self.marked.len())),
            (Found | Study | Duplicate | Rename | Variant | Import | Editor | New, _)
                if has_marks =>
            {
                Offer::Quiet
            }
            (MarkAll, _) if is_narrowed => Offer::Yes,
            (Compare, _) if cx.settings.secret => Offer::No,
            (Compare, Some(Listed::Ritual(_))) if (1..=2).contains(&self.marked.len()) => {
                Offer::Yes
            }
            (Compare, Some(Listed::Ritual(item)))
                if cx
                    .library
                    .original_of(&item.ritual)
                    .is_some_and(|own| *own != item.ritual) =>
            {
                Offer::Yes
            }
            (MarkAll, _) | (Retag | MoveTo | Compare, Some(Listed::Ritual(_))) => Offer::Quiet,
            (Retag | MoveTo | Compare, _) => Offer::No,
            (Cast, Some(Listed::Ritual(item))) => Offer::As(worded("{cast}", item.ritual.system())),
            (Accept, Some(Listed::Broken(_))) => Offer::called("mend it in your editor"),
            (Remove, Some(Listed::Broken(fault))) => {
                Offer::when(cx.library.faults.rituals.contains(fault))
            }
            (Accept | Read, Some(_)) | (Cast | Remove | Copy, Some(Listed::Unsaved(_))) => {
                Offer::Yes
            }
            (Editor, Some(_)) => Offer::Yes,
            (
                Duplicate | Rename | Variant | Study | Toggle | Remove | Copy,
                Some(Listed::Ritual(_)),
            ) => Offer::Yes,
            (
                Accept | Read | Cast | Editor | Duplicate | Rename | Variant | Study | Toggle
                | Remove | Copy,
                _,
            ) => Offer::No,
            (Back, _) if !self.finder.typing && !self.finder.query().is_empty() => {
                Offer::called("show all")
            }
            (Back, _) if has_marks && !self.finder.typing => Offer::called("unmark"),
            _ => Offer::Yes,
        }
    }

    fn refresh(&mut self, cx: &Context) {
        // A mark goes with a ritual that has been moved or deleted, and stays on a starter that has been copied.
        let shelf = &cx.library.shelf;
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
        self.columns = columns::Columns::default();
        self.make_list(cx);
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        if let Some(text) = self.finder.pasted_document(intent) {
            return Reply::Stay(paste::read(cx, text));
        }
        match (self.finder.handle(intent, self.shown.len()), intent) {
            (ListEvent::QueryChanged, _) => self.make_list(cx),
            (ListEvent::Ignored, Intent::Do(action)) => return self.act(cx, action),
            _ => {}
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, canvas: &mut Canvas, area: Rect) {
        view::view(self, cx, canvas, area);
    }
}

fn trash(name: &str, path: PathBuf) -> Effect {
    let said = FollowUp::Say(format!("{name} is in the library's trash folder."));
    Effect::step("delete", Change::Trash(path), said)
}

fn remove(cx: &Context, item: &Item) -> Effect {
    let name = item.ritual.name();
    match (
        cx.designs
            .iter()
            .find(|open| open.is_of(item) && open.is_changed()),
        &item.path,
    ) {
        (Some(open), _) => Effect::Design(DesignEffect::Discard(open.id)),
        (None, Some(path)) => trash(name, path.clone()),
        (None, None) => {
            let said = format!("{name} is hidden. It is a starter, so there is no file to delete.");
            cx.edit_house_rules("delete", FollowUp::Say(said), |rules| {
                name::add(&mut rules.hidden_starters, name)
            })
        }
    }
}

fn ask_new_name(item: Arc<Item>) -> Prompt {
    let old = item.ritual.name().to_owned();
    Prompt::new("Rename", &old, move |cx, name| {
        let design = &item.ritual.design;
        let renamed = Design {
            name: needed(name)?,
            ..design.clone()
        };
        if !name::same(name, &design.name) && !cx.library.shelf.called(name).is_empty() {
            return Err(InputError::RitualExists);
        }
        if renamed == *design {
            return Ok(Effect::None);
        }
        let change = Change::to_ritual(item.home(), design.clone(), renamed, OnClash::Ask);
        Ok(Effect::step("rename", change, FollowUp::Show))
    })
}

/// What Enter, `c` and `e` do once the design is at hand.
fn open_then(open: DesignEffect, action: Action) -> Effect {
    let next = match action {
        Action::Accept => Effect::Go(Screen::Design),
        Action::Cast => Effect::Go(Screen::Circle),
        _ => Effect::Design(DesignEffect::Save(AfterSave::Editor)),
    };
    Effect::all([Effect::Design(open), next])
}
