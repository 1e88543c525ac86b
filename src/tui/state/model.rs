//! All of the app's state that is not one screen's own.

use crate::library::Library;
use crate::library::drafts::CircleSetup;
use crate::library::journal::Entry;
use crate::library::journal::ids::IdSource;
use crate::library::state_dir::Settings;
use crate::report::players::Audience;
use crate::rules::advice::leaders;
use crate::rules::core::identity::Identified;
use crate::rules::core::name;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::lineup::{Lead, Lineup};
use crate::tui::state::castings::Castings;
use crate::tui::state::context::Context;
use crate::tui::state::designs::OpenDesigns;

/// The state that the screens share. Only the session changes it.
pub struct Model {
    pub library: Library,
    pub settings: Settings,
    pub designs: OpenDesigns,
    pub castings: Castings,
    pub ids: IdSource,
}

/// A fair bonus for a leader about whom nothing is known yet.
pub const USUAL_BONUS: i32 = 10;

impl Model {
    pub fn context(&self) -> Context<'_> {
        let library = &self.library;
        Context {
            party: &library.party,
            house: &library.rules,
            spells: &library.spells,
            shelf: &library.shelf,
            search: library.search(),
            open: &library.open,
            castings: &self.castings,
            design: self.designs.at_hand(),
            audience: Audience::of(&self.settings),
            nameless_bonus: self.settings.bonus.unwrap_or(USUAL_BONUS),
            ids: &self.ids,
        }
    }

    /// The journal as far as it is loaded, oldest first, and then what is under way.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.library
            .journal
            .iter()
            .flatten()
            .map(|entry| &**entry)
            .chain(&self.library.open)
    }

    fn circle_key(&self, ritual: &str) -> String {
        let campaign = self.library.folder.campaign.as_deref().unwrap_or_default();
        format!("{campaign}/{}", name::key(ritual))
    }

    pub fn remember_circle(&mut self, ritual: &str, lineup: &Lineup) {
        if let Some(Lead::Nameless(bonus)) = lineup.leader {
            self.settings.bonus = Some(bonus);
        }
        self.settings
            .circles
            .insert(self.circle_key(ritual), lineup.lasting());
    }

    /// The circle as last used for a ritual, or else the party's best leader for it.
    pub fn usual_setup(&self, ritual: &Ritual) -> CircleSetup {
        let party = &self.library.party;
        let mut names = std::iter::once(&ritual.design.name).chain(&ritual.design.formerly);
        let last = names.find_map(|name| self.settings.circles.get(&self.circle_key(name)));
        let mut lineup = last.cloned().unwrap_or_default();
        lineup.keep_present(party);
        let leader_follows_skills = lineup.leader.is_none();
        if leader_follows_skills {
            let best = leaders::best_leader(ritual, party, self.library.context());
            lineup.leader = best.map(|leader| Lead::Named(leader.id()));
            lineup.keep_present(party);
        }
        CircleSetup {
            lineup,
            leader_follows_skills,
            ..CircleSetup::default()
        }
    }
}
