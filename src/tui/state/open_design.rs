//! One design that is open, and how it stands with its file.

use crate::library::drafts::{CircleSetup, Draft, WorkingCopy};
use crate::library::{DesignSource, FileError, Item, Library};
use crate::report::Audience;
use crate::report::format::Page;
use crate::report::ritual::method::Detail;
use crate::report::ritual::stat_block;
use crate::rules::design::Design;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::circle::Circle;
use crate::rules::party::standing::Standing;
use crate::rules::systems::assessment::Assessment;

/// Tells open designs apart for as long as the app runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DesignId(pub(super) usize);

/// A design that the Design and Circle screens can show.
pub struct OpenDesign {
    pub id: DesignId,
    pub draft: Draft,
    /// The draft's design, resolved.
    pub ritual: Ritual,
}

/// What has happened to an open design's file from outside.
#[derive(Clone, Copy, PartialEq)]
pub enum Conflict<'a> {
    /// The file's own version, which has changed under unsaved edits.
    Rival(&'a Design),
    Broken(&'a FileError),
}

impl OpenDesign {
    pub fn is_changed(&self) -> bool {
        self.draft.copy.design != self.draft.base
    }

    pub fn is_unsaved(&self) -> bool {
        self.draft.source == DesignSource::New || self.is_changed()
    }

    pub fn is_of(&self, item: &Item) -> bool {
        self.draft.source == item.source()
            && (item.path.is_some() || self.draft.base.name == item.ritual.name())
    }

    pub fn priced<'a>(&self, library: &'a Library) -> PricedDesign<'a> {
        PricedDesign::of(self.ritual.clone(), &self.draft.copy.setup, library)
    }

    pub fn adopt(&mut self, item: &Item) {
        self.draft.source = item.source();
        self.draft.base = item.ritual.design.clone();
        self.draft.copy.design = item.ritual.design.clone();
        self.ritual = item.ritual.clone();
    }

    pub(super) fn error<'a>(&self, library: &'a Library) -> Option<&'a FileError> {
        let DesignSource::File(path) = &self.draft.source else {
            return None;
        };
        library
            .errors
            .rituals
            .iter()
            .find(|error| error.path == *path)
    }

    /// Its file as the library has it now, under a new name if need be.
    pub fn on_shelf<'a>(&self, library: &'a Library) -> Option<&'a Item> {
        let at_home = match &self.draft.source {
            DesignSource::New => return None,
            DesignSource::File(_) if self.error(library).is_some() => return None,
            DesignSource::File(path) => library.shelf.at(path),
            DesignSource::Starter => None,
        };
        at_home
            .or_else(|| library.shelf.answering_to(&self.draft.base.name).first())
            .map(|item| &**item)
    }

    pub fn conflict<'a>(&self, library: &'a Library) -> Option<Conflict<'a>> {
        match self.on_shelf(library) {
            Some(item) if item.ritual.design != self.draft.base => {
                Some(Conflict::Rival(&item.ritual.design))
            }
            _ => self.error(library).map(Conflict::Broken),
        }
    }
}

/// A design, priced for its circle.
pub struct PricedDesign<'a> {
    pub ritual: Ritual,
    pub circle: Circle<'a>,
    pub assessment: Assessment,
    /// The DC today, where it is priced as if the leader had mastered it.
    pub dc_unlearned: Option<i32>,
}

impl<'a> PricedDesign<'a> {
    pub fn of(ritual: Ritual, setup: &CircleSetup, library: &'a Library) -> Self {
        let mut circle = setup.lineup.gather_present(&ritual, &library.party);
        if setup.on_clock.is_some() && circle.sheets().next().is_none() {
            circle.purse = None;
        }
        let now = setup.on_clock.unwrap_or(library.party.clock);
        Self {
            assessment: Assessment::at(&ritual, &circle, now, library.context()),
            ritual,
            circle,
            dc_unlearned: None,
        }
    }

    /// Nobody has learned a ritual that is still being designed, so it is priced as it will be once they have.
    pub fn assume_mastery(ritual: &Ritual, circle: &mut Circle, context: RulesContext) -> bool {
        let is_unknown = circle
            .leader_sheet()
            .is_some_and(|leader| !leader.knows(ritual, context));
        let assumes = is_unknown && circle.standing.is_none() && ritual.system().can_be_mastered();
        if assumes {
            circle.standing = Some(Standing::Mastered);
        }
        assumes
    }

    /// As the designer shows it.
    pub fn for_designing(mut self, library: &Library) -> Self {
        if Self::assume_mastery(&self.ritual, &mut self.circle, library.context()) {
            self.dc_unlearned = Some(self.assessment.price.ledger().total());
            self.assessment = Assessment::at(
                &self.ritual,
                &self.circle,
                library.party.clock,
                library.context(),
            );
        }
        self
    }

    /// `None` if the design can't be resolved.
    pub fn of_copy(copy: &WorkingCopy, library: &'a Library) -> Option<Self> {
        let ritual = Ritual::resolve(copy.design.clone(), &library.spells).ok()?;
        Some(Self::of(ritual, &copy.setup, library))
    }

    pub fn stat_block(&self, audience: Audience, context: RulesContext) -> Page {
        stat_block::page(
            &self.ritual,
            &self.circle,
            &self.assessment,
            audience,
            Detail::Screen,
            context,
        )
    }
}
