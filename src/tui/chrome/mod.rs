//! What is on screen: a screen, its dialogs, and the tabs, banners and footer around them.

pub mod footer;
pub mod frame;
pub mod players;

use std::cell::RefCell;

use ratatui::layout::Position;

use crate::report::format::Page;
use crate::report::format::text::Tone;
use crate::rules::design::System;
use crate::tui::keys::ALWAYS;
use crate::tui::screens::Screens;
use crate::tui::state::context::Context;
use crate::tui::state::effect::Effect;
use crate::tui::state::model::Model;
use crate::tui::state::open_design::Conflict;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::{Availability, Hotspot, Intent, Key, Scrolled};

/// What the command line and the environment ask of the look.
#[derive(Clone, Copy, Default)]
pub struct Palette {
    pub force_ascii: bool,
    pub no_colour: bool,
}

/// Everything that is drawn.
pub struct Window {
    pub screen: Screen,
    pub screens: Screens,
    pub dialogs: Vec<Box<dyn Pane>>,
    /// Stays until the next key.
    pub status: Option<(Tone, String)>,
    pub palette: Palette,
    /// Where things stand, until the first key.
    pub recap: Option<Page>,
    /// What a click would do, by the last frame. Later ones lie on top.
    pub hotspots: RefCell<Vec<Hotspot>>,
    /// The pages of the last frame that the wheel scrolls. A key puts them back at their tops.
    pub scrolled: RefCell<Vec<Scrolled>>,
}

impl Window {
    /// The dialog on top, or else the screen.
    pub fn pane(&self) -> &dyn Pane {
        match self.dialogs.last() {
            Some(dialog) => dialog.as_ref(),
            None => self.screens.get(self.screen),
        }
    }

    /// The system whose words the screen uses.
    pub fn system(&self, cx: &Context) -> System {
        let at_hand = cx.design.map(|open| open.ritual.system());
        let system = match self.screen {
            Screen::Design | Screen::Circle => at_hand,
            Screen::Cast => self.screens.cast.system(cx).or(at_hand),
            _ => None,
        };
        system.unwrap_or_default()
    }

    /// What happened to the file of the design that is on screen.
    pub fn conflict<'a>(&self, model: &'a Model) -> Option<Conflict<'a>> {
        if self.screen.shows_design() {
            model.designs.at_hand()?.conflict(&model.library)
        } else {
            None
        }
    }

    /// Scrolls the page under the pointer, if there is one.
    pub fn scroll(&self, at: Position, arrow: Key) -> bool {
        let mut pages = self.scrolled.borrow_mut();
        let Some(page) = pages.iter_mut().rfind(|page| page.place.contains(at)) else {
            return false;
        };
        page.top = page
            .top
            .saturating_add_signed(if arrow == Key::Up { -2 } else { 2 });
        true
    }

    /// What a key means now, by the key table.
    pub fn intent_of(&self, cx: &Context, key: Key) -> Intent<'static> {
        let pane = self.pane();
        let keymaps = std::iter::once(&ALWAYS).chain(pane.keymaps(cx));
        for binding in keymaps.flat_map(|keymap| keymap.bindings) {
            if binding.keys.contains(&key)
                && cx.allows(binding.action)
                && pane.availability(cx, binding.action) != Availability::No
            {
                return Intent::Do(binding.action);
            }
        }
        Intent::Key(key)
    }

    /// Gives an input to the pane on top, and closes a dialog that is finished. `None` if it passes.
    pub fn hand_over(&mut self, cx: &Context, intent: Intent) -> Option<Effect> {
        let reply = match self.dialogs.last_mut() {
            Some(dialog) => dialog.handle(cx, intent),
            None => self.screens.get_mut(self.screen).handle(cx, intent),
        };
        match reply {
            Reply::Stay(effect) => Some(effect),
            Reply::Close(effect) => {
                self.dialogs.pop();
                Some(effect)
            }
            Reply::Pass => None,
        }
    }
}

/// What the session has to add to a frame.
pub struct Notices<'a> {
    /// What `u` would take back.
    pub undo: Option<&'a str>,
    /// Why the last write failed.
    pub not_saved: Option<&'a str>,
}
