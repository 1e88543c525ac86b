//! The journal as a story by day, in sentences, with the dice left out.

use super::{need, telling};
use crate::library::journal::Entry;
use crate::library::{Library, builtin};
use crate::report::Audience;
use crate::report::format::{Page, Piece};
use crate::rules::casting::Exposure;
use crate::rules::core::time::{HOUR, Moment};
use crate::rules::party::character::Character;
use crate::rules::party::harm::Health;
use crate::rules::settlement::SheetState;
use crate::rules::settlement::activity::Activity;
use crate::rules::solo::scene::Scene;
use crate::rules::solo::story_log::{Ending, Happening};

const FIRST_LIGHT: &str = "At first light";

fn time_of_day(at: Moment) -> &'static str {
    match at.since(Moment::at(at.day(), 0)) / HOUR {
        0..5 => "In the small hours",
        5..8 => FIRST_LIGHT,
        8..12 => "In the morning",
        12..17 => "In the afternoon",
        17..21 => "In the evening",
        _ => "Late at night",
    }
}

/// Each paragraph of an entry, and when it happened.
fn paragraphs(entry: &Entry, library: &Library, audience: Audience) -> Vec<(Moment, Piece)> {
    let mut told = vec![(entry.at, Piece::Text(telling::deed(entry, audience)))];
    // An entry of the player's own that is no sentence is a caption.
    if let (Activity::Remark(_), Piece::Text(text)) = (&entry.activity, &told[0].1)
        && text.ends_with(char::is_alphanumeric)
    {
        told[0].1 = Piece::Aside(text.clone());
    }
    if audience.is_gm() {
        told.push((entry.at, Piece::Text(entry.notes.clone())));
    }
    let Some(settlement) = &entry.settlement else {
        return told;
    };
    let (began, ended) = (entry.at, settlement.clock_after.max(entry.at));
    for change in &settlement.sheets {
        let health = |state: &SheetState| {
            let sheet = library.party.get(&change.id).cloned().unwrap_or_default();
            Character {
                harm: state.harm.clone(),
                ..sheet
            }
            .health(&library.rules.harm)
        };
        let words = match (health(&change.before), health(&change.after)) {
            (was, is) if was == is => continue,
            (Health::Dead, _) => "lives again",
            (_, Health::Fit) => "is up and about again",
            (_, Health::Disabled) => "can barely stand",
            (_, Health::Helpless) => "lies helpless",
            (_, Health::Dying) => "lies at death's door",
            (_, Health::Dead) => "is dead",
        };
        told.push((began, Piece::Text(format!("{} {words}.", change.who))));
    }
    for (happening, words) in need::worth_telling(&settlement.happenings) {
        match (happening, told.last_mut()) {
            (Happening::NeedEnded(need, Ending::Missed), _) => {
                told.push((need.deadline.clamp(began, ended), Piece::Text(words)))
            }
            (Happening::NeedEnded(..), _) => told.push((began, Piece::Text(words))),
            (_, Some(&mut (at, _))) if audience.is_gm() => told.push((at, Piece::Aside(words))),
            _ => {}
        }
    }
    told
}

/// Whether the players may read of it.
fn is_public(entry: &Entry) -> bool {
    match &entry.activity {
        Activity::Remark(_) | Activity::Scene(Scene::Oracle(_)) => false,
        activity => activity
            .castings()
            .iter()
            .all(|casting| casting.exposure != Exposure::Hidden),
    }
}

/// Someone from the names table goes by their given name, once they have been named in full that day.
fn shorten_names(text: &mut String, named: &mut Vec<&'static str>) {
    for name in builtin::tables()
        .names
        .iter()
        .map(|entry| entry.text.as_str())
    {
        let (Some(first), Some((given, _))) = (text.find(name), name.split_once(' ')) else {
            continue;
        };
        let from = if named.contains(&name) {
            first
        } else {
            first + name.len()
        };
        let rest = text.split_off(from).replace(name, given);
        *text += &rest;
        named.push(name);
    }
}

/// `entries` are oldest first.
pub fn page<'a>(
    library: &Library,
    entries: impl Iterator<Item = &'a Entry>,
    audience: Audience,
) -> Page {
    let title = library
        .folder
        .campaign
        .as_ref()
        .map_or("Chronicle".into(), |campaign| {
            format!("Chronicle of {campaign}")
        });
    let mut page = Page(vec![Piece::Title(title)]);
    let (mut day, mut hour, mut named, mut last) = (0, "", Vec::new(), String::new());
    for entry in entries.filter(|entry| audience.is_gm() || is_public(entry)) {
        let mut has_a_time = matches!(
            entry.activity,
            Activity::Casting(_) | Activity::Scene(Scene::Visit(_))
        );
        for (at, mut block) in paragraphs(entry, library, audience) {
            let (Piece::Text(text) | Piece::Aside(text)) = &mut block else {
                continue;
            };
            if text.is_empty() {
                continue;
            }
            if at.day() > day {
                // That a day begins at first light goes without saying.
                (day, hour) = (at.day(), FIRST_LIGHT);
                named.clear();
                page.heading(&format!("Day {day}"));
            } else {
                page.add(Piece::Gap);
            }
            if std::mem::replace(&mut last, text.clone()) == *text
                && matches!(entry.activity, Activity::Study(_))
            {
                "Another try goes no better.".clone_into(text);
            }
            let is_players_own =
                matches!(entry.activity, Activity::Remark(_)) || *text == entry.notes;
            if !is_players_own {
                shorten_names(text, &mut named);
            }
            if std::mem::take(&mut has_a_time) && time_of_day(at) != hour {
                hour = time_of_day(at);
                *text = format!("{hour}, {text}");
            }
            page.add(block);
        }
    }
    if day == 0 {
        page.text("Nothing has happened yet.");
    }
    page
}
