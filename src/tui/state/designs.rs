//! The designs that are open: opening and changing them, and following their files.

use super::open_design::{DesignId, OpenDesign};
use crate::library::drafts::{CircleSetup, Draft, WorkingCopy};
use crate::library::{Change, DesignSource, Library};
use crate::rules::advice::leaders;
use crate::rules::core::identity::Identified;
use crate::rules::core::rule_note::BadValue;
use crate::rules::design::Design;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::lineup::Lead;
use crate::rules::solo::found_request::FoundRequest;
use crate::rules::spell::catalogue::Catalogue;

/// The last is the one at hand, and the others have unsaved changes.
#[derive(Default)]
pub struct OpenDesigns {
    list: Vec<OpenDesign>,
    opened: usize,
    /// What was last asked of a found ritual, and what that found.
    pub last_found: Option<(FoundRequest, Design)>,
}

/// What following the files did.
#[derive(Default)]
pub struct Followed {
    /// These had no changes, and took their file's.
    pub reloaded: Vec<DesignId>,
    /// The design on screen has lost its file.
    pub orphaned: bool,
}

impl OpenDesigns {
    pub fn at_hand(&self) -> Option<&OpenDesign> {
        self.list.last()
    }

    pub fn at_hand_mut(&mut self) -> Option<&mut OpenDesign> {
        self.list.last_mut()
    }

    pub fn get(&self, id: DesignId) -> Option<&OpenDesign> {
        self.list.iter().find(|open| open.id == id)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &OpenDesign> {
        self.list.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut OpenDesign> {
        self.list.iter_mut()
    }

    pub fn unsaved(&self) -> impl DoubleEndedIterator<Item = &OpenDesign> {
        self.iter().filter(|open| open.is_unsaved())
    }

    /// Adds a design, and leaves the others as they are.
    pub fn restore(&mut self, mut draft: Draft, spells: &Catalogue) {
        if Ritual::resolve(draft.copy.design.clone(), spells).is_err() {
            // Its homebrew spell is gone, and the rest of the work needn't go with it.
            draft.copy.design.spell.level.get_or_insert(0);
        }
        if let Ok(ritual) = Ritual::resolve(draft.copy.design.clone(), spells) {
            self.opened += 1;
            self.list.push(OpenDesign {
                id: DesignId(self.opened),
                draft,
                ritual,
            });
        }
    }

    /// Puts a design at hand. The one that was there waits in the library if any work went into it.
    pub fn take_up(&mut self, draft: Draft, spells: &Catalogue) {
        self.close_the_one_at_hand();
        self.restore(draft, spells);
    }

    pub fn resume(&mut self, id: DesignId) {
        if self.at_hand().is_some_and(|open| open.id != id)
            && let Some(open) = self.remove(|open| open.id == id)
        {
            self.close_the_one_at_hand();
            self.list.push(open);
        }
    }

    fn close_the_one_at_hand(&mut self) {
        self.list.retain(OpenDesign::is_changed);
    }

    /// Closes those that match, and gives the last of them.
    pub fn remove(&mut self, matches: impl Fn(&OpenDesign) -> bool) -> Option<OpenDesign> {
        self.list.extract_if(.., |open| matches(open)).last()
    }

    /// Changes the design at hand unless that would spoil it, and gives what would reverse the change.
    pub fn set(
        &mut self,
        mut copy: WorkingCopy,
        library: &Library,
    ) -> Result<Option<Reversal>, BadValue> {
        copy.setup.lineup.keep_present(&library.party);
        let ritual = Ritual::resolve(copy.design.clone(), &library.spells)?;
        let Some(open) = self.list.last_mut() else {
            return Ok(None);
        };
        let setup = &mut copy.setup;
        if setup.lineup.leader != open.draft.copy.setup.lineup.leader {
            // An undo brings the flag back as it was, and any other change of leader is the user's choice.
            setup.leader_follows_skills &= !open.draft.copy.setup.leader_follows_skills
                || !ritual.skill_names().eq(open.ritual.skill_names());
        } else if setup.leader_follows_skills
            && !ritual.skill_names().eq(open.ritual.skill_names())
            && let Some(best) = leaders::best_leader(&ritual, &library.party, library.context())
        {
            setup.lineup.leader = Some(Lead::Named(best.id()));
            setup.lineup.keep_present(&library.party);
        }
        let old = std::mem::replace(&mut open.draft.copy, copy);
        open.ritual = ritual;
        let design = (old.design != open.draft.copy.design).then(|| Box::new(old.design));
        let setup = (old.setup != open.draft.copy.setup).then(|| Box::new(old.setup));
        if design.is_none() && setup.is_none() {
            return Ok(None);
        }
        Ok(Some(Reversal::Design(design, setup)))
    }

    /// A design with no unsaved changes simply follows its file, and goes when that goes, unless it is on screen.
    pub fn follow_files(&mut self, library: &Library, is_on_screen: bool) -> Followed {
        let is_gone = |open: &OpenDesign| {
            open.draft.source != DesignSource::New
                && open.on_shelf(library).is_none()
                && open.error(library).is_none()
        };
        let mut followed = Followed::default();
        if is_on_screen
            && let Some(open) = self.list.last_mut()
            && is_gone(open)
        {
            open.draft.source = DesignSource::New;
            followed.orphaned = true;
        }
        self.list.retain_mut(|open| {
            open.draft.copy.setup.lineup.keep_present(&library.party);
            match open.on_shelf(library) {
                Some(item) if item.ritual.design == open.draft.copy.design => open.adopt(item),
                Some(item) if !open.is_changed() => {
                    open.adopt(item);
                    followed.reloaded.push(open.id);
                }
                Some(item) => open.draft.source = item.source(),
                None => {}
            }
            open.is_unsaved() || !is_gone(open)
        });
        followed
    }
}

/// What takes a step back.
#[derive(Clone)]
pub enum Reversal {
    Write(Box<Change>),
    /// Only the parts that changed, since the circle also changes in ways that are no step.
    Design(Option<Box<Design>>, Option<Box<CircleSetup>>),
    /// Opens again a design that was discarded.
    Revive(Box<Draft>),
}
