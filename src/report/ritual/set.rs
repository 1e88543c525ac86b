//! What a set would bring to the library, and what was done with it.

use crate::library::diff::Diff;
use crate::library::set::{Arrival, Keep};
use crate::report::format::{Page, Piece};
use crate::rules::design::context::RulesContext;

/// The names in a set. These are also the JSON of its import.
#[derive(serde::Serialize)]
pub struct SetSummary {
    pub added: Vec<String>,
    pub changed: Vec<String>,
    pub unchanged: Vec<String>,
}

impl SetSummary {
    pub fn of(arrivals: &[Arrival]) -> Self {
        let names = |wanted: fn(&Arrival) -> bool| {
            arrivals
                .iter()
                .filter(|own| wanted(own))
                .map(|own| own.theirs.name().to_owned())
                .collect()
        };
        Self {
            added: names(|own| own.mine.is_none()),
            changed: names(Arrival::differs),
            unchanged: names(Arrival::is_the_same),
        }
    }

    /// "2 new, 1 different, 5 the same".
    pub fn counts(&self) -> String {
        format!(
            "{} new, {} different, {} the same",
            self.added.len(),
            self.changed.len(),
            self.unchanged.len()
        )
    }
}

pub fn choice(keep: Keep) -> &'static str {
    match keep {
        Keep::Mine => "keep mine",
        Keep::Theirs => "take theirs",
        Keep::Both => "keep both",
    }
}

/// From the library's version to the set's.
pub fn differences(arrival: &Arrival, context: RulesContext) -> Page {
    let Some(mine) = &arrival.mine else {
        return Page::default();
    };
    let mut page = super::diff::page(&Diff::between(&mine.ritual, &arrival.theirs, context));
    page.0[0] = Piece::Title(format!("{}, from yours to theirs", arrival.theirs.name()));
    page
}

pub fn page(arrivals: &[Arrival], context: RulesContext) -> Page {
    let (summary, mut page) = (SetSummary::of(arrivals), Page::default());
    for (label, names) in [
        ("New", summary.added),
        ("Different", summary.changed),
        ("The same", summary.unchanged),
    ] {
        page.fact(label, names.join(", "));
    }
    for arrival in arrivals.iter().filter(|own| own.differs()) {
        page.append(differences(arrival, context));
    }
    page
}
