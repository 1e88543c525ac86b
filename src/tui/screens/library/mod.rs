//! The Library screen: find a ritual, and do something with it.

mod view;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ratatui::layout::Rect;

pub use view::fault_page;

use super::Screen;
use crate::library::search::Index;
use crate::library::{Change, Edit, Fault, Home, Item, OnClash};
use crate::report::Page;
use crate::rules::design::Design;
use crate::rules::name;
use crate::rules::solo::found::Wish;
use crate::tui::app::App;
use crate::tui::dialogs::found::FoundForm;
use crate::tui::dialogs::handout::HandoutForm;
use crate::tui::dialogs::pager::Pager;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::dialogs::study::StudyDesk;
use crate::tui::effect::{AfterSave, Effect, Outward, Then};
use crate::tui::history::{Reversal, Step, Way};
use crate::tui::keys::{Action, EVERYWHERE, Keymap, LIBRARY, LISTS, SEARCH, worded};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::widgets::canvas::Canvas;
use crate::tui::widgets::list::{Finder, Found};
use crate::tui::widgets::rows::needed;

#[derive(Clone)]
enum Listed {
    /// A design that is not on the shelf, by its place among the open ones.
    Unsaved(usize),
    Broken(Box<Fault>),
    Ritual(Arc<Item>),
}

enum Wanted {
    File(PathBuf),
    Unsaved(usize),
}

#[derive(Default)]
pub struct Browser {
    pub finder: Finder,
    shown: Vec<Listed>,
    /// What to highlight when the list is next made.
    wanted: Option<Wanted>,
    /// The names of the rituals marked for a handout.
    pub marked: Vec<String>,
    /// What was last asked of a found ritual.
    pub wish: Wish,
    /// What was last found.
    pub found: Option<Design>,
}

impl Browser {
    fn highlighted(&self) -> Option<&Listed> {
        self.shown.get(self.finder.cursor.at)
    }
}

pub fn refresh(app: &mut App) {
    let (browser, library) = (&mut app.browser, &app.library);
    let new = app
        .works
        .iter()
        .enumerate()
        .filter(|(_, work)| work.is_unsaved() && work.on_shelf(library).is_none());
    let broken = library.faults.all().map(|fault| (fault.name.clone().unwrap_or_default(), fault));
    let (names, others): (Vec<String>, Vec<Listed>) = new
        .map(|(at, work)| (work.ritual.name().to_owned(), Listed::Unsaved(at)))
        .chain(broken.map(|(name, fault)| {
            (format!("{name} {}", fault.file_name()), Listed::Broken(Box::new(fault.clone())))
        }))
        .unzip();
    let query = browser.finder.query();
    let others = Index::new(names.iter().map(|name| (name.as_str(), String::new())))
        .find(query)
        .into_iter()
        .map(|at| others[at].clone());
    let rituals =
        library.shelf.search(query).into_iter().map(|at| Listed::Ritual(library.shelf.items()[at].clone()));
    // Enter after a search should open a ritual, and with no search what needs attention comes first.
    let shown: Vec<Listed> =
        if query.is_empty() { others.chain(rituals).collect() } else { rituals.chain(others).collect() };
    let (wanted, was) = (browser.wanted.take(), browser.highlighted());
    let is_same = |listed: &Listed| match (listed, &wanted, was) {
        (Listed::Ritual(item), Some(Wanted::File(path)), _) => item.path.as_ref() == Some(path),
        (Listed::Unsaved(at), Some(Wanted::Unsaved(wanted)), _) => at == wanted,
        (Listed::Ritual(item), None, Some(Listed::Ritual(was))) => {
            item.path == was.path && (item.path.is_some() || item.ritual.name() == was.ritual.name())
        }
        (Listed::Ritual(item), None, Some(Listed::Broken(fault))) => item.path.as_ref() == Some(&fault.path),
        (Listed::Broken(fault), None, Some(Listed::Ritual(was))) => was.path.as_ref() == Some(&fault.path),
        _ => false,
    };
    let same = shown.iter().position(is_same);
    browser.finder.settle(same, shown.len());
    browser.shown = shown;
}

pub fn highlight(app: &mut App, path: &Path) {
    app.browser.finder.field = Default::default();
    app.browser.wanted = Some(Wanted::File(path.to_owned()));
}

/// A new design that has just been left. Any other was opened from the list, and is highlighted still.
pub fn highlight_work(app: &mut App) {
    if app.works.last().is_some_and(|work| work.draft.home == Home::New) {
        app.browser.finder.field = Default::default();
        app.browser.wanted = Some(Wanted::Unsaved(app.works.len() - 1));
    }
}

pub fn ask_what_to_import(app: &mut App, typed: &str) {
    let import = |app: &mut App, path: &str| needed(path).map(|path| app.effects.push(Effect::Import(path)));
    app.open(
        Prompt::new("Import", typed, import)
            .explained("The path of a ritual's .toml file, or of a spell list as CSV or TSV."),
    );
}

pub fn copy(app: &mut App, page: &Page) {
    app.outward(Outward::Clipboard(page.to_text(78)));
    app.say("The stat block is on the clipboard, if this terminal allows that.");
}

pub struct LibraryScreen;

impl Pane for LibraryScreen {
    fn keymaps(&self, app: &App) -> Vec<&'static Keymap> {
        if app.browser.finder.typing { vec![&SEARCH] } else { vec![&LIBRARY, &EVERYWHERE, &LISTS] }
    }

    fn offer(&self, app: &App, action: Action) -> Offer {
        use Action::*;
        match (action, app.browser.highlighted()) {
            (Cast, Some(Listed::Ritual(item))) => Offer::As(worded("{cast}", item.ritual.system())),
            (Accept, Some(Listed::Broken(_))) => Offer::called("mend it in your editor"),
            (Remove, Some(Listed::Broken(fault))) => Offer::when(app.library.faults.rituals.contains(fault)),
            (Accept | Read, Some(_)) | (Cast | Remove | Copy, Some(Listed::Unsaved(_))) => Offer::Yes,
            (Editor, Some(_)) => Offer::Yes,
            (Duplicate | Rename | Variant | Study | Toggle | Remove | Copy, Some(Listed::Ritual(_))) => {
                Offer::Yes
            }
            (
                Accept | Read | Cast | Editor | Duplicate | Rename | Variant | Study | Toggle | Remove | Copy,
                _,
            ) => Offer::No,
            (Back, _) if !app.browser.finder.typing && !app.browser.finder.query().is_empty() => {
                Offer::called("show all")
            }
            _ => Offer::Yes,
        }
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        match (app.browser.finder.handle(cue, app.browser.shown.len()), cue) {
            (Found::Anew, _) => refresh(app),
            (Found::Nothing, Cue::Do(Action::Found)) => app.open(FoundForm::new(app)),
            (Found::Nothing, Cue::Do(Action::Import)) => ask_what_to_import(app, ""),
            (Found::Nothing, Cue::Do(action)) => return act(app, action),
            _ => {}
        }
        Flow::Done
    }

    fn view(&self, app: &App, canvas: &mut Canvas, area: Rect) {
        view::view(app, canvas, area);
    }
}

fn act(app: &mut App, action: Action) -> Flow {
    let listed = app.browser.highlighted().cloned();
    match (action, listed) {
        (Action::Handout, listed) => {
            let name = if let Some(Listed::Ritual(item)) = listed {
                Some(item.ritual.name().to_owned())
            } else {
                None
            };
            app.open(HandoutForm::new(app, name));
        }
        (Action::Read, Some(listed)) => app.open(Pager::new("Stat block", view::page(app, &listed))),
        (Action::Copy, Some(listed)) => copy(app, &view::page(app, &listed)),
        (Action::Accept | Action::Editor, Some(Listed::Broken(fault))) => {
            app.outward(Outward::Editor(fault.path))
        }
        (Action::Remove, Some(Listed::Broken(fault))) => trash(app, &fault.file_name(), fault.path),
        (Action::Remove, Some(Listed::Unsaved(at))) => drop_changes(app, at),
        (Action::Accept | Action::Cast | Action::Editor, Some(listed)) => {
            match listed {
                Listed::Ritual(item) => app.open_item(&item),
                Listed::Unsaved(at) => app.resume_work(at),
                Listed::Broken(_) => {}
            }
            match action {
                Action::Accept => app.go(Screen::Design),
                Action::Cast => app.go(Screen::Circle),
                _ => app.save_work(AfterSave::Editor),
            }
        }
        (action, Some(Listed::Ritual(item))) => return act_on_ritual(app, action, item),
        _ => return Flow::Pass,
    }
    Flow::Done
}

fn act_on_ritual(app: &mut App, action: Action, item: Arc<Item>) -> Flow {
    let (design, name) = (&item.ritual.design, item.ritual.name());
    let change = |home, base: &Design, edited| Change::Ritual {
        home,
        edit: Box::new(Edit { base: base.clone(), edited }),
        on_clash: OnClash::Ask,
    };
    match action {
        Action::Toggle => {
            let marked = &mut app.browser.marked;
            match marked.iter().position(|own| own == name) {
                Some(at) => drop(marked.remove(at)),
                None => marked.push(name.to_owned()),
            }
            app.browser.finder.cursor.act(Action::Down, app.browser.shown.len());
        }
        Action::Study => StudyDesk::open(app, &item.ritual, None),
        Action::Variant => app.open_new(item.ritual.variant(), Design::default()),
        Action::Duplicate => {
            let copy = Design { formerly: Vec::new(), ..design.clone() };
            app.step("duplicate", change(Home::New, &Design::default(), copy), Then::Show);
        }
        Action::Rename => {
            let (home, design) = (item.home(), design.clone());
            app.open(Prompt::new("Rename", name, move |app, name| {
                let renamed = Design { name: needed(name)?, ..design.clone() };
                if !name::same(name, &design.name) && !app.library.shelf.called(name).is_empty() {
                    return Err("Another ritual has that name.".into());
                }
                if renamed != design {
                    app.step("rename", change(home.clone(), &design, renamed), Then::Show);
                }
                Ok(())
            }));
        }
        Action::Remove => match (app.works.iter().position(|w| w.is_of(&item) && w.is_changed()), &item.path)
        {
            (Some(at), _) => drop_changes(app, at),
            (None, Some(path)) => trash(app, name, path.clone()),
            (None, None) => {
                let said =
                    Then::Say(format!("{name} is hidden. It is a starter, so there is no file to delete."));
                app.edit_house_rules("delete", said, |rules| name::add(&mut rules.hidden_starters, name));
            }
        },
        _ => return Flow::Pass,
    }
    Flow::Done
}

fn trash(app: &mut App, name: &str, path: PathBuf) {
    app.step("delete", Change::Trash(path), Then::Say(format!("{name} is in the library's trash folder.")));
}

fn drop_changes(app: &mut App, at: usize) {
    let Some(work) = (at < app.works.len()).then(|| app.works.remove(at)) else { return };
    app.say(format!("The unsaved changes to {} are dropped.", work.ritual.name()));
    let step = Step { what: "discard".into(), reversal: Reversal::Revive(Box::new(work.draft)) };
    app.history(Screen::Library).record(Way::Do, Some(step));
    app.refresh();
}
