//! The app with its files: takes inputs, and carries out every effect that doesn't need the terminal.

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Position;

use super::anywhere;
use super::commits::{Committing, RefusedWrites};
use super::designing::Designing;
use super::files::{self, SavedState};
use crate::library::drafts::CircleSetup;
use crate::library::journal::ids::IdSource;
use crate::library::state_dir::{Settings, StateDir};
use crate::library::table::recent_entries;
use crate::library::{Change, Folder, Home, Library};
use crate::report::faults::brief;
use crate::report::layout::Tone;
use crate::report::recap::Recap;
use crate::report::{Audience, journal};
use crate::rules::party::circle::Lead;
use crate::tui::chrome::{Notices, Palette, Window, frame};
use crate::tui::dialogs::{conflicts, sickbed};
use crate::tui::keys;
use crate::tui::screens::Screens;
use crate::tui::screens::cast::{self, CastScreen};
use crate::tui::state::castings::Castings;
use crate::tui::state::context::Model;
use crate::tui::state::designs::OpenDesigns;
use crate::tui::state::effect::{
    AfterSave, DesignEffect, Effect, FollowUp, Highlight, TerminalEffect, UndoNote,
};
use crate::tui::state::history::{Direction, Histories, Place, Reversal, Step};
use crate::tui::state::open_design::OpenDesign;
use crate::tui::state::screen::Screen;
use crate::tui::widgets::field::Field;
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
        if let Err(fault) = self.saved.store(&self.model) {
            self.refused.why.get_or_insert_with(|| brief(&fault));
        }
    }

    fn apply(&mut self, effect: Effect) {
        // These change what a screen lists, so it is made again once all that follows from them is done.
        let changes_lists = match &effect {
            Effect::Design(DesignEffect::Set { .. }) => false,
            Effect::Design(_) | Effect::Commit(_) | Effect::Settings(_) | Effect::Import(_) => true,
            _ => false,
        };
        if let Some(next) = self.carry_out(effect) {
            self.apply(next);
        }
        if changes_lists {
            self.refresh();
        }
    }

    /// Gives what is to follow.
    fn carry_out(&mut self, effect: Effect) -> Option<Effect> {
        let cx = self.model.context();
        match effect {
            Effect::None => {}
            Effect::All(effects) => effects.into_iter().for_each(|effect| self.apply(effect)),
            Effect::Say(tone, message) => self.window.status = Some((tone, message)),
            Effect::Open(dialog) => self.window.dialogs.push(dialog),
            Effect::Go(screen) => self.go(screen),
            Effect::Search => {
                self.go(Screen::Library);
                self.window.screens.library.finder.start();
                self.refresh();
            }
            Effect::Query(text) => {
                self.window.screens.library.finder.field = Field::new(&text, false);
                self.refresh();
            }
            Effect::Highlight(wanted) => self.window.screens.highlight(wanted),
            Effect::Settings(settings) => {
                let turns_secret = settings.secret && !cx.settings.secret;
                let hush = if turns_secret {
                    cast::hush(&cx)
                } else {
                    Effect::None
                };
                self.model.settings = *settings;
                return Some(hush);
            }
            Effect::Design(effect) => {
                let was_unsaved = self.model.designs.unsaved().count();
                let next = self.designing().carry_out(effect);
                // The edit that the disk refused may be the one that has just gone.
                if was_unsaved > 0
                    && self.model.designs.unsaved().count() == 0
                    && !self.refused.any()
                {
                    self.refused.why = None;
                }
                return Some(next);
            }
            Effect::Cast(effect) => return Some(self.window.screens.cast.carry_out(&cx, effect)),
            Effect::Step { what, change, then } => {
                return Some(self.request(what, Direction::Do, *change, then));
            }
            Effect::Commit(request) => {
                let Self {
                    model,
                    histories,
                    refused,
                    window,
                    ..
                } = self;
                let cast = &mut window.screens.cast;
                return Some(
                    Committing {
                        model,
                        histories,
                        refused,
                        cast,
                    }
                    .commit(*request),
                );
            }
            Effect::GiveUp(undo) => {
                self.refused.party = None;
                if let Some(undo) = undo {
                    self.histories.at(undo.place).record(undo.direction, None);
                }
            }
            Effect::Retrace(direction) => return Some(self.retrace(direction)),
            Effect::SaveAll => return Some(self.save_all()),
            Effect::SetClock(to) => return Some(sickbed::set_clock(&cx, to)),
            Effect::RenameInCircles { old, new } => {
                let at_hand = self
                    .model
                    .designs
                    .iter_mut()
                    .map(|open| &mut open.draft.copy.setup.lineup);
                for lineup in at_hand.chain(self.model.settings.circles.values_mut()) {
                    lineup.rename(&old, &new);
                }
            }
            Effect::OpenCampaign(name) => match cx.library.folder.in_campaign(name.as_deref()) {
                Ok(folder) if folder == cx.library.folder => {}
                Ok(folder) => {
                    let (library, said) = open(folder, cx.audience());
                    self.enter_campaign(library);
                    return Some(said);
                }
                Err(why) => self.complain(why),
            },
            Effect::Import(typed) => return Some(files::import(&self.model, &typed)),
            Effect::Export { name, ending, text } => {
                return Some(files::export(cx.library, &name, ending, &text));
            }
            Effect::ExportVault { rituals, audience } => {
                return Some(files::export_vault(cx.library, &rituals, audience));
            }
            Effect::Terminal(effect) => self.for_terminal.push(effect),
        }
        None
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
            && open.draft.home == Home::New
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

    /// What an undo or a redo would do now.
    fn next_step(&self, direction: Direction) -> Option<Cow<'_, Step>> {
        let (history, cast) = (self.histories.get(self.place()), &self.window.screens.cast);
        let own = history
            .and_then(|history| history.next(direction))
            .map(Cow::Borrowed);
        if direction == Direction::Redo {
            return own;
        }
        // A dialog takes back what was done in it, and nothing behind it.
        let depth = history.map_or(0, |history| history.depth);
        if !self.window.dialogs.is_empty() && depth <= self.depth_at_dialog {
            return None;
        }
        let cx = self.model.context();
        match self.window.screen {
            Screen::Cast if cast.is_owed(&cx) => None,
            Screen::Cast => own.or_else(|| cast.last_step(&cx).map(Cow::Owned)),
            _ => own,
        }
    }

    fn retrace(&mut self, direction: Direction) -> Effect {
        let (verb, done) = if direction == Direction::Undo {
            ("undo", "Undone")
        } else {
            ("redo", "Redone")
        };
        let Some(Step { what, reversal }) = self.next_step(direction).map(Cow::into_owned) else {
            return Effect::say(format!("Nothing to {verb} here."));
        };
        let said = format!("{done}: {what}.");
        match reversal {
            Reversal::Commit(change) => self.request(what, direction, *change, FollowUp::Say(said)),
            Reversal::Revive(draft) => {
                self.designing().revive(what, direction, *draft);
                self.refresh();
                Effect::say(said)
            }
            Reversal::Design(design, setup) => {
                let Some(mut copy) = self.designing().copy() else {
                    return Effect::None;
                };
                copy.design = design.map_or(copy.design, |design| *design);
                copy.setup = setup.unwrap_or(copy.setup);
                Effect::all([
                    Effect::say(said),
                    self.designing().set(&what, direction, copy),
                ])
            }
        }
    }

    fn save_all(&mut self) -> Effect {
        let again = self.refused.try_again(&self.model.library);
        if self.window.screen.shows_design()
            || self
                .model
                .designs
                .at_hand()
                .is_some_and(OpenDesign::is_unsaved)
        {
            return Effect::all([again, Effect::Design(DesignEffect::Save(AfterSave::Stay))]);
        }
        if self.refused.any() {
            return again;
        }
        self.refused.why = None;
        Effect::say("There is nothing to save.")
    }

    /// Open designs come along. Undo does not, since its steps were about another party.
    fn enter_campaign(&mut self, library: Library) {
        self.model
            .settings
            .campaign
            .clone_from(&library.folder.campaign);
        self.model.library = library;
        self.histories = Histories::default();
        self.window.screens.leave_campaign();
        let cx = self.model.context();
        let setups: Vec<CircleSetup> = cx
            .designs
            .iter()
            .map(|open| cx.usual_setup(&open.ritual))
            .collect();
        for (open, setup) in self.model.designs.iter_mut().zip(setups) {
            open.draft.copy.setup = setup;
        }
        // Set first, since leaving the Cast screen would settle a casting that has not been seen.
        if !self.model.library.open.is_empty() {
            self.window.screen = Screen::Cast;
        }
        self.go(self.window.screen);
    }
}
