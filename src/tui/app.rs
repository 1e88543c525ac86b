//! The app's state, and how an input finds what it means.

use super::dialogs::menu::Menu;
use super::dialogs::pager::Pager;
use super::dialogs::picker::Picker;
use super::dialogs::{campaigns, clock, options::Options};
use super::effect::{AfterSave, Effect, Outward, Then};
use super::history::{History, Way};
use super::keys::{ALWAYS, Action, Input, worded};
use super::pane::{Cue, Flow, Offer, Pane};
use super::screens::{Screen, cast, circle, journal, library, party};
use super::work::{Draft, Work};
use crate::library::desk::Settings;
use crate::library::journal::{Entry, Mint, Status};
use crate::library::{Change, Edit, Library, stock};
use crate::report::layout::Tone;
use crate::report::{Audience, Block, Page, manual};
use crate::rules::party::Party;
use crate::rules::system::System;
use crate::rules::{Lore, join};

pub struct App {
    pub library: Library,
    pub settings: Settings,
    pub(super) mint: Mint,
    pub(super) screen: Screen,
    pub(super) dialogs: Vec<Box<dyn Pane>>,
    /// The designs that are open. The last is the one at hand, and the others have unsaved changes.
    pub(super) works: Vec<Work>,
    pub(super) browser: library::Browser,
    pub(super) stage: cast::Stage,
    pub(super) roster: party::Roster,
    pub(super) reader: journal::Reader,
    pub(super) histories: [History; 6],
    /// The depth of this screen's history when the dialogs were opened.
    pub(super) depth_at_dialog: usize,
    /// Stays until the next key.
    pub(super) status: Option<(Tone, String)>,
    /// Why the last write failed, until all that is waiting has been written.
    pub(super) not_saved: Option<String>,
    pub(super) unsaved_party: Option<Edit<Party>>,
    pub(super) unsaved_castings: Vec<String>,
    pub(super) effects: Vec<Effect>,
    /// What the command line and the environment ask of the look.
    pub(super) force_ascii: bool,
    pub(super) no_colour: bool,
}

impl App {
    /// Opens on a casting that is under way, else on an unsaved design, else on the library.
    pub(super) fn new(library: Library, settings: Settings, mint: Mint, drafts: Vec<Draft>) -> Self {
        let mut app = Self {
            library,
            mint,
            screen: Screen::Library,
            dialogs: Vec::new(),
            works: Vec::new(),
            browser: Default::default(),
            stage: cast::Stage::showing(settings.casting.clone()),
            roster: Default::default(),
            reader: Default::default(),
            histories: Default::default(),
            depth_at_dialog: 0,
            status: None,
            not_saved: None,
            unsaved_party: None,
            unsaved_castings: Vec::new(),
            effects: Vec::new(),
            force_ascii: false,
            no_colour: false,
            settings,
        };
        app.works = drafts.into_iter().filter_map(|draft| Work::new(draft, app.lore())).collect();
        if !app.library.open.is_empty() {
            app.screen = Screen::Cast;
        } else if !app.works.is_empty() {
            app.screen = Screen::Design;
            app.say("Your unsaved design is back.");
        }
        app.refresh();
        app
    }

    pub(super) fn lore(&self) -> Lore<'_> {
        self.library.lore()
    }

    pub(super) fn audience(&self) -> Audience {
        if self.settings.secret { Audience::Players { with_dc: false } } else { Audience::Gm }
    }

    /// The system whose words the screen uses.
    pub(super) fn system(&self) -> System {
        let at_hand = self.works.last().map(|work| work.ritual.system());
        match self.screen {
            Screen::Design | Screen::Circle => at_hand,
            Screen::Cast => cast::shown_system(self).or(at_hand),
            _ => None,
        }
        .unwrap_or_default()
    }

    /// The journal as far as it is loaded, oldest first, and then what is under way.
    pub(super) fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.library.journal.iter().flatten().map(|entry| &**entry).chain(&self.library.open)
    }

    pub(super) fn say(&mut self, message: impl Into<String>) {
        self.status = Some((Tone::Plain, message.into()));
    }

    pub(super) fn complain(&mut self, message: impl Into<String>) {
        self.status = Some((Tone::Problem, message.into()));
    }

    pub(super) fn open(&mut self, dialog: impl Pane + 'static) {
        self.dialogs.push(Box::new(dialog));
    }

    pub(super) fn outward(&mut self, effect: Outward) {
        self.effects.push(Effect::Outward(effect));
    }

    pub(super) fn go(&mut self, screen: Screen) {
        if self.screen == Screen::Cast && screen != Screen::Cast {
            cast::leave(self);
        }
        if self.screen.shows_work() && screen == Screen::Library {
            library::highlight_work(self);
        }
        self.screen = screen;
        match screen {
            Screen::Cast if self.library.open.is_empty() => self.effects.push(Effect::Resume),
            Screen::Journal if self.library.journal.is_none() => self.effects.push(Effect::LoadJournal),
            _ => {}
        }
        self.refresh();
    }

    /// Brings every screen's own state into line with the library.
    pub(super) fn refresh(&mut self) {
        if let Some(edit) = &self.unsaved_party {
            self.library.party = edit.over(&self.library.party).0;
        }
        self.follow_files();
        match self.screen {
            Screen::Library => library::refresh(self),
            Screen::Circle => circle::enter(self),
            Screen::Party => party::refresh(self),
            Screen::Journal => journal::refresh(self),
            _ => {}
        }
    }

    /// Asks the dialog on top, or else the screen.
    pub(super) fn with_pane<R>(&self, ask: impl FnOnce(&dyn Pane) -> R) -> R {
        match self.dialogs.last() {
            Some(dialog) => ask(dialog.as_ref()),
            None => ask(self.screen.pane().as_ref()),
        }
    }

    pub(super) fn update(&mut self, input: &Input) {
        self.status = None;
        if self.dialogs.is_empty() {
            self.depth_at_dialog = self.own_history().depth;
        }
        let cue = match input {
            Input::Paste(text) => Cue::Paste(text),
            Input::Key(key) => self.with_pane(|pane| {
                let bindings =
                    std::iter::once(&ALWAYS).chain(pane.keymaps(self)).flat_map(|map| map.bindings);
                let mut bound = bindings.filter(|binding| binding.keys.contains(key)).map(|b| b.action);
                bound.find(|action| pane.offer(self, *action) != Offer::No).map_or(Cue::Key(*key), Cue::Do)
            }),
        };
        let flow = match cue {
            Cue::Do(Action::QuitNow | Action::Suspend | Action::Help | Action::Secret) => Flow::Pass,
            _ => self.hand_to_pane(cue),
        };
        if let (Flow::Pass, Cue::Do(action)) = (flow, cue) {
            self.act_anywhere(action);
        }
    }

    fn hand_to_pane(&mut self, cue: Cue) -> Flow {
        let Some(mut dialog) = self.dialogs.pop() else { return self.screen.pane().handle(self, cue) };
        let depth = self.dialogs.len();
        let flow = dialog.handle(self, cue);
        if flow != Flow::Close {
            // Whatever it opened goes on top of it.
            self.dialogs.insert(depth.min(self.dialogs.len()), dialog);
        }
        flow
    }

    fn act_anywhere(&mut self, action: Action) {
        match action {
            Action::QuitNow => self.outward(Outward::Quit),
            Action::Suspend => self.outward(Outward::Suspend),
            Action::Help => self.help(),
            Action::Undo => self.retrace(Way::Undo),
            Action::Redo => self.retrace(Way::Redo),
            Action::Back if !self.dialogs.is_empty() => drop(self.dialogs.pop()),
            Action::Secret => {
                // A dialog may hold a page that was made for the other audience.
                self.dialogs.clear();
                self.settings.secret ^= true;
                self.refresh();
                self.say(if self.settings.secret { "Secret mode is on." } else { "Secret mode is off." });
            }
            _ if !self.dialogs.is_empty() => {}
            Action::Back if self.screen == Screen::Circle => self.go(Screen::Design),
            Action::Back => self.go(Screen::Library),
            Action::NextScreen => self.go(self.screen.along(1)),
            Action::PreviousScreen => self.go(self.screen.along(-1)),
            Action::Search => {
                self.go(Screen::Library);
                self.browser.finder.start();
                self.refresh();
            }
            Action::New => self.open(Picker::for_new(System::Ritual, self)),
            Action::NewWeaving => self.open(Picker::for_new(System::Weaving, self)),
            Action::Cast => self.go(Screen::Circle),
            Action::Save => self.save_all_refused(),
            Action::Clock => self.open(clock::menu(self)),
            Action::Campaigns => campaigns::offer(self),
            Action::Rules => self.open(Pager::new("The rules", manual::page(stock::RULES_PAGE))),
            Action::Options => self.open(Options::default()),
            Action::Quit => self.quit(),
            _ => {}
        }
    }

    fn save_all_refused(&mut self) {
        self.save_party_again();
        let refused = self.library.open.iter().filter(|entry| self.unsaved_castings.contains(&entry.id));
        for entry in refused.filter(|entry| entry.status == Status::InPlay).cloned().collect::<Vec<_>>() {
            self.commit(Change::Keep(Box::new(entry)), Then::Nothing);
        }
        if self.screen.shows_work() || self.works.last().is_some_and(Work::is_unsaved) {
            self.save_work(AfterSave::Stay);
        } else if self.effects.is_empty() {
            self.not_saved = None;
            self.say("There is nothing to save.");
        }
    }

    fn help(&mut self) {
        let (mut page, system) = (Page::default(), self.system());
        let mut keymaps = self.with_pane(|pane| pane.keymaps(self));
        keymaps.sort_by_key(|keymap| !std::ptr::eq(*keymap, self.screen.keymap()));
        for keymap in keymaps.into_iter().chain([&ALWAYS]) {
            page.heading(&worded(keymap.name, system));
            let lines = keymap.explained(system).into_iter();
            page.0.extend(lines.map(|(keys, help)| Block::Fact(keys.join(" "), help)));
        }
        self.open(Pager::new("Keys", page));
    }

    pub(super) fn has_refused_writes(&self) -> bool {
        self.unsaved_party.is_some() || !self.unsaved_castings.is_empty()
    }

    fn quit(&mut self) {
        let quit = |app: &mut Self| app.outward(Outward::Quit);
        let unsaved = join(self.works.iter().filter(|work| work.is_unsaved()).map(|work| work.ritual.name()));
        if self.has_refused_writes() {
            let question = "The disk refused some of your play. Quitting now loses that part.";
            self.open(
                Menu::ask("Not saved", question)
                    .answer('r', "Try saving again", Self::save_all_refused)
                    .answer('q', "Quit anyway", quit),
            );
        } else if unsaved.is_empty() {
            quit(self);
        } else {
            let discard = move |app: &mut Self| {
                app.works.clear();
                app.refresh();
                quit(app);
            };
            self.open(
                Menu::ask("Quit", format!("Not saved yet: {unsaved}."))
                    .answer('s', "Save and quit", Self::save_next_and_quit)
                    .answer('q', "Quit, and carry on with it next time", quit)
                    .answer('d', "Discard the changes and quit", discard),
            );
        }
    }
}
