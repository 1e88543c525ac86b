//! Works out what reverses a change to the library.

use crate::library::{Change, Committed, DesignSource, FileStep, Library, OnClash};
use crate::tui::state::model::Model;

/// The change that undoes one, where that is known before it is made.
pub fn known_before(model: &Model, change: &Change) -> Option<Change> {
    let held = |id: &str| {
        model
            .library
            .open
            .iter()
            .find(|entry| entry.id == id)
            .cloned()
            .map(Box::new)
    };
    match change {
        Change::Party { edit, .. } => Some(Change::Party {
            edit: Box::new(edit.reversed()),
            on_clash: OnClash::Ask,
        }),
        Change::HouseRules { edit, .. } => Some(Change::HouseRules {
            edit: Box::new(edit.reversed()),
            on_clash: OnClash::Ask,
        }),
        Change::Keep(entry) => {
            Some(held(&entry.id).map_or(Change::Discard(entry.id.clone()), Change::Keep))
        }
        Change::Discard(id) => held(id).map(Change::Keep),
        Change::Annotate { id, .. } => {
            let entry = model.entries().find(|entry| entry.id == *id)?;
            Some(Change::Annotate {
                id: id.clone(),
                notes: entry.notes.clone(),
            })
        }
        _ => None,
    }
}

/// The change that undoes one whose result had to be seen first.
pub fn known_after(library: &Library, change: &Change, committed: &Committed) -> Option<Change> {
    Some(match (change, committed) {
        (
            Change::Ritual {
                source: DesignSource::File(_) | DesignSource::Starter,
                edit,
                ..
            },
            Committed::Saved(path),
        ) => {
            let base = library.shelf.at(path)?.ritual.design.clone();
            Change::to_ritual(
                DesignSource::File(path.clone()),
                base,
                edit.base.clone(),
                OnClash::Ask,
            )
        }
        (_, Committed::Files(steps)) => Change::Files(FileStep::opposites(steps)),
        (_, Committed::Saved(path)) => Change::trashing(path.clone()),
        (_, Committed::Entry(_, opposite)) => (**opposite).clone(),
        _ => return None,
    })
}
