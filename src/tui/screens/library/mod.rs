//! The Library screen: find a ritual, and do something with it.

mod view;

use std::path::PathBuf;
use std::sync::Arc;

use ratatui_core::layout::Rect;

use crate::library::search::Index;
use crate::library::{Change, Fault, Home, Item, OnClash};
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
    /// The names of the rituals marked for a handout.
    marked: Vec<String>,
}

impl LibraryScreen {
    fn highlighted(&self) -> Option<&Listed> {
        self.shown.get(self.finder.cursor.at)
    }

    pub fn highlight(&mut self, wanted: Highlight) {
        self.finder.field = Default::default();
        self.wanted = Some(wanted);
    }

    fn act(&mut self, cx: &Context, action: Action) -> Reply {
        use Action::{Accept, Cast, Editor, Remove};
        Reply::Stay(match (action, self.highlighted().cloned()) {
            (Action::Found, _) => Effect::open(FoundForm::new(cx)),
            (Action::Import, _) => import::ask_for_path(""),
            (Action::Handout, listed) => {
                let name = match listed {
                    Some(Listed::Ritual(item)) => Some(item.ritual.name().to_owned()),
                    _ => None,
                };
                Effect::open(HandoutForm::new(cx, name, &self.marked))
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
                let name = item.ritual.name();
                let is_marked = name::listed(&self.marked, name);
                name::set_listed(&mut self.marked, name, !is_marked);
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
        let rituals = library
            .shelf
            .search(query)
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
        match (action, self.highlighted()) {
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
            _ => Offer::Yes,
        }
    }

    fn refresh(&mut self, cx: &Context) {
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
