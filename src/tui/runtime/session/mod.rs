//! The app with its files. Its parts take inputs, and carry out every effect that doesn't need the terminal.

mod effects;
mod input;
mod page;
mod undo;
mod write;

use std::fmt;
use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use crate::library::journal::ids::IdSource;
use crate::library::state_dir::{Settings, StateDir};
use crate::library::table::recent_entries;
use crate::library::{DesignSource, Folder, Library};
use crate::report::errors::brief;
use crate::report::format::Page;
use crate::report::format::text::Tone;
use crate::report::play::journal;
use crate::report::play::recap::Recap;
use crate::report::players::Audience;
use crate::rules::party::lineup::Lead;
use crate::tui::chrome::{Notices, Palette, Window, frame};
use crate::tui::dialogs::conflicts;
use crate::tui::runtime::designing::Designing;
use crate::tui::runtime::files::SavedState;
use crate::tui::runtime::unwritten::Unwritten;
use crate::tui::screens::Screens;
use crate::tui::screens::cast::CastScreen;
use crate::tui::state::castings::Castings;
use crate::tui::state::designs::OpenDesigns;
use crate::tui::state::effect::{AfterSave, Effect, Highlight, TerminalEffect};
use crate::tui::state::history::{Direction, Histories, Keystroke};
use crate::tui::state::model::Model;
use crate::tui::state::screen::Screen;
use crate::web::PageServer;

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
    /// The input that is being answered.
    keystroke: Keystroke,
    /// The number of the one that opened the dialogs.
    dialogs_opened_at: u64,
    unwritten: Unwritten,
    saved: SavedState,
    /// The players' page, while it is being served.
    page: Option<PageServer>,
    /// Where settings are kept.
    state: PathBuf,
    /// The news of a solo game that the input at hand has brought.
    news: Page,
    /// What the input at hand has asked of the terminal.
    for_terminal: Vec<TerminalEffect>,
}

/// The library, and what it has to say of tolls that it found owed.
fn open_library(folder: Folder, audience: Audience) -> (Library, Effect) {
    let mut library = Library::open(folder);
    let said = resume(&mut library, audience);
    (library, said)
}

fn resume(library: &mut Library, audience: Audience) -> Effect {
    match library.resume(false).as_slice() {
        [] => Effect::None,
        paid => Effect::Say(
            Tone::Warning,
            journal::paid(
                paid.iter()
                    .map(|entry| audience.headline(entry, &library.party, &library.rules.harm)),
            ),
        ),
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
            open_library(folder, Audience::of(&settings)),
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
            scrolled: Default::default(),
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
        if settings.page_on_network.is_some() {
            window.status = Some((
                Tone::Plain,
                "The players' page was on last time. Press P to bring it back.".into(),
            ));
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
            keystroke: Keystroke {
                number: 0,
                screen: Screen::Library,
            },
            dialogs_opened_at: 0,
            unwritten: Unwritten::default(),
            saved,
            page: None,
            news: Page::default(),
            state,
            for_terminal: Vec::new(),
        };
        session.apply(said);
        session.refresh();
        session
    }

    /// Clears up after a crash, and shows where things stand if there is any history. Whether it showed that.
    pub fn greet(&mut self) -> bool {
        const RECENT: usize = 200;
        let (cx, library) = (self.model.context(), &self.model.library);
        library.clear_leftovers();
        let recap = Recap::of(
            &library.party,
            &library.open,
            &recent_entries(&library.folder, RECENT),
            &library.rules.harm,
        );
        self.window.recap = cx
            .audience
            .gm_only(recap.has_history().then(|| recap.page()));
        self.window.recap.is_some()
    }

    pub fn draw(&self, buffer: &mut Buffer) -> Option<Position> {
        let undo = self.next_steps(Direction::Undo);
        let notices = Notices {
            undo: undo.first().map(|step| step.what.as_str()),
            not_saved: self.unwritten.why.as_deref(),
        };
        frame::draw(&self.window, &self.model, &notices, buffer)
    }

    /// Catches up with changes made outside.
    pub fn reload(&mut self) {
        let had_conflict = self.window.conflict(&self.model).is_some();
        self.model.library.reload();
        self.refresh();
        let is_busy = !self.window.dialogs.is_empty() || self.window.screens.is_editing_design();
        if self.window.conflict(&self.model).is_some() && !had_conflict && !is_busy {
            self.apply(conflicts::ask(&self.model, AfterSave::Stay));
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
        let is_another_campaign = self.saved.settings.campaign != self.model.settings.campaign;
        if let Err(error) = self.saved.store(&self.model) {
            self.unwritten.why.get_or_insert_with(|| brief(&error));
        }
        // No file of the library changes when the campaign does.
        if is_another_campaign && let Some(page) = &self.page {
            page.look_again();
        }
    }

    fn designing(&mut self) -> Designing<'_> {
        Designing {
            model: &mut self.model,
            histories: &mut self.histories,
            keystroke: self.keystroke,
        }
    }

    fn go(&mut self, screen: Screen) {
        let from = self.window.screen;
        if screen == Screen::Circle && from != screen {
            self.window.screens.circle.open_on_the_first_row();
            let library = &self.model.library;
            if let Some(open) = self.model.designs.at_hand_mut() {
                library.party.aim_at_likeliest(
                    &mut open.draft.copy.setup.lineup,
                    &open.ritual,
                    &library.rules.harm,
                );
            }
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
        if let Some(edit) = &self.unwritten.party {
            model.library.party = edit.over(&model.library.party).0;
        }
        model.castings.follow(&model.library.open);
        let followed = model
            .designs
            .follow_files(&model.library, screen.shows_design());
        self.histories.prune(&model.designs, &followed.reloaded);
        // There is always a leader on the Circle screen, if only a nameless one.
        let bonus = model.context().nameless_bonus;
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
        self.window.screens.get_mut(screen).refresh(model);
        if followed.orphaned {
            self.complain("It has gone from the library. ^S saves it there again.");
        }
    }
}
