//! The screens. Each owns its state, and has its own update and view.

mod alternatives;
pub mod cast;
pub mod circle;
pub mod design;
mod design_form;
mod headline;
mod journal;
pub mod library;
mod party;
pub mod section;
mod solo;

use crate::tui::state::effect::Highlight;
use crate::tui::state::pane::Pane;
use crate::tui::state::screen::Screen;

/// Every screen's own state.
#[derive(Default)]
pub struct Screens {
    pub library: library::LibraryScreen,
    design: design::DesignScreen,
    pub circle: circle::CircleScreen,
    pub cast: cast::CastScreen,
    party: party::PartyScreen,
    journal: journal::JournalScreen,
    solo: solo::SoloScreen,
}

impl Screens {
    pub fn get(&self, screen: Screen) -> &dyn Pane {
        match screen {
            Screen::Library => &self.library,
            Screen::Design => &self.design,
            Screen::Circle => &self.circle,
            Screen::Cast => &self.cast,
            Screen::Party => &self.party,
            Screen::Journal => &self.journal,
            Screen::Solo => &self.solo,
        }
    }

    pub fn get_mut(&mut self, screen: Screen) -> &mut dyn Pane {
        match screen {
            Screen::Library => &mut self.library,
            Screen::Design => &mut self.design,
            Screen::Circle => &mut self.circle,
            Screen::Cast => &mut self.cast,
            Screen::Party => &mut self.party,
            Screen::Journal => &mut self.journal,
            Screen::Solo => &mut self.solo,
        }
    }

    pub fn highlight(&mut self, wanted: Highlight) {
        match wanted {
            Highlight::Character(name) => self.party.highlight(name),
            Highlight::NewestNeed => self.solo.highlight_newest(),
            ritual => self.library.highlight(ritual),
        }
    }

    /// Whether a row of the design at hand is being typed into.
    pub fn is_editing_design(&self) -> bool {
        self.design.form.rows.is_editing() || self.circle.form.rows.is_editing()
    }

    /// Forgets all that was about the last campaign's party and journal.
    pub fn leave_campaign(&mut self) {
        (self.cast, self.party, self.journal, self.solo) = Default::default();
    }
}
