//! What a set would bring to the library, and what was done with it.

use crate::library::diff::Diff;
use crate::library::set::{Arrival, Keep, Set};
use crate::report::format::{Page, Piece};
use crate::rules::core::words::count;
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
        Keep::ByKey => "choose key by key",
    }
}

/// From the library's version to the set's.
pub fn differences(arrival: &Arrival, context: RulesContext) -> Page {
    let Some(mine) = &arrival.mine else {
        return Page::default();
    };
    let mut page = super::diff::page(&Diff::between(&mine.ritual, &arrival.theirs, context));
    page.0[0] = Piece::Title(format!("{}, from yours to theirs", arrival.theirs.name()));
    if arrival.is_renamed() {
        page.0.retain(|piece| !matches!(piece, Piece::Text(_)));
        page.text(format!(
            "They have renamed it. Yours is called {}.",
            mine.ritual.name()
        ));
    }
    page
}

/// Each key that can be taken from theirs, and the difference in words.
pub fn keys(arrival: &Arrival, context: RulesContext) -> Vec<(String, String)> {
    let Some(mine) = &arrival.mine else {
        return Vec::new();
    };
    let name = arrival.is_renamed().then(|| {
        (
            "name".to_owned(),
            format!("Name: {} → {}", mine.ritual.name(), arrival.theirs.name()),
        )
    });
    let differences = Diff::between(&mine.ritual, &arrival.theirs, context).differences;
    name.into_iter()
        .chain(
            differences
                .iter()
                .map(|own| (own.key.clone(), super::diff::line(own))),
        )
        .collect()
}

/// What the receiver should know of a set as a whole.
pub fn cautions(set: &Set) -> Page {
    let moved = |own: &Arrival| {
        own.dcs.map(|[sent, here]| {
            format!("{} was DC {sent}, and is DC {here} here", own.theirs.name())
        })
    };
    let moved: Vec<String> = set.arrivals.iter().filter_map(moved).collect();
    let dcs = moved.first().map(|first| {
        format!(
            "The sender's house rules are not yours, which moves {}. {first}.",
            count(moved.len() as i64, "DC")
        )
    });
    let links = set.links.iter().map(|path| {
        format!(
            "{} is a link that leads out of the set, and is left out.",
            path.display()
        )
    });
    Page(dcs.into_iter().chain(links).map(Piece::Warning).collect())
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
