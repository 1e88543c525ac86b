//! The app with its files: takes inputs, and carries out every effect that doesn't need the terminal.

mod effects;
mod retrace;

use std::fmt;
use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use crate::library::journal::ids::IdSource;
use crate::library::state_dir::{Settings, StateDir};
use crate::library::table::recent_entries;
use crate::library::{Change, DesignSource, Folder, Library};
use crate::report::Audience;
use crate::report::errors::brief;
use crate::report::format::text::Tone;
use crate::report::play::journal;
use crate::report::play::recap::Recap;
use crate::rules::party::circle::Lead;
use crate::tui::chrome::{Notices, Palette, Window, frame};
use crate::tui::dialogs::conflicts;
use crate::tui::keys;
use crate::tui::runtime::anywhere;
use crate::tui::runtime::commits::RefusedWrites;
use crate::tui::runtime::designing::Designing;
use crate::tui::runtime::files::SavedState;
use crate::tui::screens::Screens;
use crate::tui::screens::cast::CastScreen;
use crate::tui::state::castings::Castings;
use crate::tui::state::context::Model;
use crate::tui::state::designs::OpenDesigns;
use crate::tui::state::effect::{AfterSave, Effect, FollowUp, Highlight, TerminalEffect, UndoNote};
use crate::tui::state::history::{Direction, Histories, Place};
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::{Click, Input, Intent, Key};

/// What a session starts from.
pub struct Setup {
    pub folder: Folder,
    /// Where settings and unsaved designs are kept.
    pub state: PathBuf,
    pub ids: IdSource,
    pub ascii: bool,
    pub no_colour: bool,
}

/// One run of the app.
pub struct Session {
    pub model: Model,
    window: Window,
    histories: Histories,
    /// The depth of this screen's history when the dialogs were opened.
    depth_at_dialog: usize,
    refused: RefusedWrites,
    saved: SavedState,
    /// What the input at hand has asked of the terminal.
    for_terminal: Vec<TerminalEffect>,
}

/// The library, and what it has to say of tolls that it found owed.
fn open(folder: Folder, audience: Audience) -> (Library, Effect) {
    let mut library = Library::open(folder);
    let said = resume(&mut library, audience);
    (library, said)
}

fn resume(library: &mut Library, audience: Audience) -> Effect {
    match library.resume(false).as_slice() {
        [] => Effect::None,
        paid => Effect::Say(Tone::Warning, journal::paid(paid, audience)),
    }
}

impl Session {
    /// Opens on a casting that is under way, else on an unsaved design, else on the library.
    pub fn start(
        Setup {
            mut folder,
            state,
            ids,
            ascii,
            no_colour,
        }: Setup,
    ) -> Self {
        let saved = SavedState::load(StateDir::new(&state, &folder.root));
        let last = saved
            .settings
            .campaign
            .clone()
            .filter(|last| folder.campaigns().contains(last));
        folder.campaign = folder.campaign.or(last);
        let settings = Settings {
            campaign: folder.campaign.clone(),
            ..saved.settings.clone()
        };
        let ((library, said), mut designs) = (
            open(folder, Audience::of(&settings)),
            OpenDesigns::default(),
        );
        for draft in &saved.drafts {
            designs.restore(draft.clone(), &library.spells);
        }
        let mut window = Window {
            screen: Screen::Library,
            screens: Screens::default(),
            dialogs: Vec::new(),
            status: None,
            recap: None,
            hotspots: Default::default(),
            palette: Palette {
                force_ascii: ascii,
                no_colour,
            },
        };
        window.screens.cast = CastScreen::showing(settings.casting.clone());
        if !library.open.is_empty() {
            window.screen = Screen::Cast;
        } else if designs.at_hand().is_some() {
            window.screen = Screen::Design;
            window.status = Some((Tone::Plain, "Your unsaved design is back.".into()));
        }
        let mut session = Self {
            model: Model {
                library,
                settings,
                designs,
                castings: Castings::default(),
                ids,
            },
            window,
            histories: Histories::default(),
            depth_at_dialog: 0,
            refused: RefusedWrites::default(),
            saved,
            for_terminal: Vec::new(),
        };
        session.apply(said);
        session.refresh();
        session
    }

    /// Clears up after a crash, and shows where things stand if there is any history. Whether it showed that.
    pub fn greet(&mut self) -> bool {
        const RECENT: usize = 200;
        let cx = self.model.context();
        let library = cx.library;
        library.clear_leftovers();
        let recap = Recap::of(
            &library.party,
            &library.open,
            &recent_entries(&library.folder, RECENT),
            &library.rules.harm,
            cx.audience(),
        );
        self.window.recap = recap.has_history().then(|| recap.page());
        self.window.recap.is_some()
    }

    fn click(&mut self, at: Position) -> Vec<TerminalEffect> {
        let click = self
            .window
            .hotspots
            .borrow()
            .iter()
            .rfind(|spot| spot.place.contains(at))
            .map(|spot| spot.click);
        match click {
            Some(Click::Keys { rows, then }) => {
                let moves = std::iter::repeat_n(
                    if rows < 0 { Key::Up } else { Key::Down },
                    rows.unsigned_abs(),
                );
                return moves
                    .chain(then)
                    .flat_map(|key| self.feed(&Input::Key(key)))
                    .collect();
            }
            Some(Click::Sideways(steps)) => {
                let key = Input::Key(if steps < 0 { Key::Left } else { Key::Right });
                return (0..steps.unsigned_abs())
                    .flat_map(|_| self.feed(&key))
                    .collect();
            }
            Some(Click::Tab(at)) => self.go(Screen::ALL[at]),
            None => {}
        }
        Vec::new()
    }

    pub fn is_typing(&self) -> bool {
        keys::are_for_typing(&self.window.pane().keymaps(&self.model.context()))
    }

    /// Whatever the input changed in the library is on disk when this returns.
    pub fn feed(&mut self, input: &Input) -> Vec<TerminalEffect> {
        (self.window.status, self.window.recap) = (None, None);
        if self.window.dialogs.is_empty() {
            self.depth_at_dialog = self.histories.at(self.place()).depth;
        }
        let cx = self.model.context();
        let intent = match input {
            Input::Paste(text) => Intent::Paste(text),
            Input::Key(key) | Input::Wheel(key) => self.window.intent_of(&cx, *key),
            Input::Click(at) => return self.click(*at),
            // Esc would lose what has been typed, in a field or in a dialog's form.
            Input::Alt(_) if self.is_typing() || !self.window.dialogs.is_empty() => {
                return Vec::new();
            }
            Input::Alt(c) => {
                return [Key::Esc, Key::Char(*c)]
                    .into_iter()
                    .flat_map(|key| self.feed(&Input::Key(key)))
                    .collect();
            }
        };
        let taken = match intent {
            Intent::Do(action) if anywhere::is_reserved(action) => None,
            _ => self.window.hand_over(&cx, intent),
        };
        let effect = match (taken, intent) {
            (Some(effect), _) => effect,
            (None, Intent::Do(action)) => {
                anywhere::act(&mut self.window, &cx, action, self.refused.any())
            }
            (None, _) => Effect::None,
        };
        self.apply(effect);
        std::mem::take(&mut self.for_terminal)
    }

    pub fn draw(&self, buffer: &mut Buffer) -> Option<Position> {
        let undo = self.next_step(Direction::Undo);
        let notices = Notices {
            undo: undo.as_ref().map(|step| step.what.as_str()),
            not_saved: self.refused.why.as_deref(),
        };
        frame::draw(&self.window, &self.model.context(), &notices, buffer)
    }

    /// Catches up with changes made outside.
    pub fn reload(&mut self) {
        let had_conflict = self.window.conflict(&self.model.context()).is_some();
        self.model.library.reload();
        self.refresh();
        let cx = self.model.context();
        let is_busy = !self.window.dialogs.is_empty() || self.window.screens.is_editing_design();
        if self.window.conflict(&cx).is_some() && !had_conflict && !is_busy {
            self.apply(conflicts::ask(&cx, AfterSave::Stay));
        }
    }

    pub fn complain(&mut self, why: impl fmt::Display) {
        self.apply(Effect::complain(why));
    }

    /// Stores the settings and unsaved designs, and makes the search index if the library has changed.
    /// It comes after the frame, so as not to delay that.
    pub fn tidy(&mut self) {
        self.model.settings.casting = self.window.screens.cast.bookmark(&self.model.context());
        self.model.library.prepare_search();
        if let Err(error) = self.saved.store(&self.model) {
            self.refused.why.get_or_insert_with(|| brief(&error));
        }
    }

    fn place(&self) -> Place {
        Place::of(self.window.screen, &self.model.designs)
    }

    fn designing(&mut self) -> Designing<'_> {
        Designing {
            model: &mut self.model,
            histories: &mut self.histories,
            screen: self.window.screen,
        }
    }

    fn request(
        &self,
        what: String,
        direction: Direction,
        change: Change,
        then: FollowUp,
    ) -> Effect {
        let undo = UndoNote {
            place: self.place(),
            what,
            direction,
            back: None,
        };
        self.refused
            .request(&self.model.context(), change, undo, then)
    }

    fn go(&mut self, screen: Screen) {
        let from = self.window.screen;
        if from == Screen::Cast && screen != Screen::Cast {
            self.apply(self.window.screens.cast.leave(&self.model.context()));
        }
        // A new design that has just been left. Any other was opened from the list, and is highlighted still.
        if from.shows_design()
            && screen == Screen::Library
            && let Some(open) = self.model.designs.at_hand()
            && open.draft.source == DesignSource::New
        {
            self.window.screens.highlight(Highlight::Unsaved(open.id));
        }
        self.window.screen = screen;
        let library = &mut self.model.library;
        match screen {
            Screen::Cast if library.open.is_empty() => {
                let said = resume(library, Audience::of(&self.model.settings));
                self.apply(said);
            }
            Screen::Journal | Screen::Solo if library.journal.is_none() => library.load_journal(),
            _ => {}
        }
        self.refresh();
    }

    /// Brings the open designs, the castings and the screen on show into line with the library.
    fn refresh(&mut self) {
        let (model, screen) = (&mut self.model, self.window.screen);
        if let Some(edit) = &self.refused.party {
            model.library.party = edit.over(&model.library.party).0;
        }
        model.castings.follow(&model.library.open);
        let followed = model
            .designs
            .follow_files(&model.library, screen.shows_design());
        self.histories.prune(&model.designs, &followed.reloaded);
        // There is always a leader on the Circle screen, if only a nameless one.
        let bonus = model.context().nameless_bonus();
        if screen == Screen::Circle
            && let Some(open) = model.designs.at_hand_mut()
        {
            open.draft
                .copy
                .setup
                .lineup
                .leader
                .get_or_insert(Lead::Nameless(bonus));
        }
        self.window
            .screens
            .get_mut(screen)
            .refresh(&model.context());
        if followed.orphaned {
            self.complain("It has gone from the library. ^S saves it there again.");
        }
    }
}
