//! The castings that are under way, each folded once a change.

use crate::library::drafts::CircleSetup;
use crate::library::journal::Entry;
use crate::rules::casting::series::Until;
use crate::rules::casting::{Casting, Progress};
use crate::rules::core::identity::Identity;
use crate::rules::core::time::Moment;
use crate::rules::core::words::{join, listing, only_if};
use crate::rules::design::ritual::Ritual;

/// An open casting, and where its events have brought it.
pub struct CastState {
    pub id: String,
    pub casting: Casting,
    pub progress: Progress,
}

impl CastState {
    /// Seconds until its next roll falls due, if it is on the clock. At 0 or less it is due.
    pub fn wait(&self, now: Moment) -> Option<i64> {
        if self.casting.on_clock {
            self.progress.due().map(|due| due.since(now))
        } else {
            None
        }
    }

    pub fn is_due(&self, now: Moment) -> bool {
        self.wait(now).is_some_and(|wait| wait <= 0)
    }
}

/// A [`CastState`] for each of the library's open castings.
#[derive(Default)]
pub struct Castings(Vec<CastState>);

impl Castings {
    /// Folds again those that have changed.
    pub fn follow(&mut self, open: &[Entry]) {
        let mut old = std::mem::take(&mut self.0);
        for entry in open {
            let Some(casting) = entry.casting() else {
                continue;
            };
            let same = old
                .iter()
                .position(|state| state.id == entry.id && state.casting == *casting);
            self.0.push(match same {
                Some(at) => old.swap_remove(at),
                None => CastState {
                    id: entry.id.clone(),
                    casting: casting.clone(),
                    progress: casting.progress(),
                },
            });
        }
    }

    pub fn get(&self, id: &str) -> Option<&CastState> {
        self.0.iter().find(|state| state.id == id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &CastState> {
        self.0.iter()
    }

    /// "Ink Mirror is still under way, with Odile.", for each casting that one of these characters is busy with.
    pub fn busy(&self, is_asked_about: impl Fn(&Identity) -> bool) -> String {
        let sentence = |CastState {
                            casting, progress, ..
                        }: &CastState| {
            let members = progress
                .plan
                .members
                .iter()
                .filter(|m| m.sheet.as_ref().is_some_and(&is_asked_about));
            let names = join(members.map(|member| &member.name));
            let state = if progress.outcome.is_none() {
                "is still under way"
            } else {
                "has ended, and is not on the sheets yet"
            };
            only_if(
                !names.is_empty(),
                format!("{} {state}, with {names}.", casting.design.name),
            )
        };
        listing(self.iter().map(sentence), " ")
    }
}

/// A casting, or a series of them, that is about to begin.
#[derive(Clone, Debug, PartialEq)]
pub struct BeginRequest {
    pub ritual: Ritual,
    pub setup: CircleSetup,
    pub series: Option<Until>,
    /// It repeats the last casting, and so skips the Circle screen.
    pub is_repeat: bool,
    /// The user has seen the odds, and said how well the leader is to know it.
    pub knows_the_odds: bool,
}
