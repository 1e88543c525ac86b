//! One design that is open, and how it stands with its file.

use crate::library::drafts::Draft;
use crate::library::{DesignSource, FileError, Item, Library};
use crate::rules::design::Design;
use crate::rules::design::ritual::Ritual;

/// Tells open designs apart for as long as the app runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DesignId(pub(super) usize);

/// A design that the Design and Circle screens can show.
#[derive(Clone)]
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
