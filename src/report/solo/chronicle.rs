//! The journal as a story by day, in sentences, with the dice left out.

use super::{news, telling};
use crate::library::journal::Entry;
use crate::report::format::{Page, Piece};
use crate::rules::core::time::{HOUR, Moment};
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::health::Health;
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

/// One entry's part of the story.
pub struct Episode {
    /// Each with when it happened.
    paragraphs: Vec<(Moment, Piece)>,
    /// It opens with the time of day.
    has_a_time: bool,
}

impl Episode {
    pub fn of(entry: &Entry, party: &Party, numbers: &HarmNumbers) -> Self {
        Self {
            paragraphs: paragraphs(entry, party, numbers),
            has_a_time: matches!(
                entry.activity,
                Activity::Casting(_) | Activity::Scene(Scene::Visit(_))
            ),
        }
    }

    pub fn of_sentence(at: Moment, sentence: String) -> Self {
        Self {
            paragraphs: vec![(at, Piece::Text(sentence))],
            has_a_time: false,
        }
    }
}

fn paragraphs(entry: &Entry, party: &Party, numbers: &HarmNumbers) -> Vec<(Moment, Piece)> {
    let mut told = vec![(entry.at, Piece::Text(telling::deed(entry, party)))];
    // An entry of the player's own that is no sentence is a caption.
    if let (Activity::Remark(_), Piece::Text(text)) = (&entry.activity, &told[0].1)
        && text.ends_with(char::is_alphanumeric)
    {
        told[0].1 = Piece::Aside(text.clone());
    }
    told.push((entry.at, Piece::Text(entry.notes.clone())));
    let Some(settlement) = &entry.settlement else {
        return told;
    };
    let (began, ended) = (entry.at, settlement.clock_after.max(entry.at));
    for change in &settlement.sheets {
        // With no sheet there is no telling how someone stood.
        let Some(sheet) = party.get(&change.id) else {
            continue;
        };
        let health = |state: &SheetState| {
            Character {
                harm: state.harm.clone(),
                level: state.level,
                hp: state.hp,
                ..sheet.clone()
            }
            .health(numbers)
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
    for (happening, words) in news::worth_telling(&settlement.happenings) {
        match (happening, told.last_mut()) {
            (Happening::NeedEnded(need, Ending::Missed), _) => {
                told.push((need.deadline.clamp(began, ended), Piece::Text(words)))
            }
            (Happening::Morning(scene), _) => {
                let came = if let Scene::Visit(visit) = &**scene {
                    visit.need.deadline.clamp(began, ended)
                } else {
                    ended
                };
                told.push((came, Piece::Text(telling::scene(scene, entry))))
            }
            (Happening::NeedEnded(..) | Happening::ClueFound(_), _) => {
                told.push((began, Piece::Text(words)))
            }
            (
                Happening::Omen(_)
                | Happening::Staged(_)
                | Happening::NeedCame(_)
                | Happening::FriendsCame(_)
                | Happening::SeasonEnded { .. }
                | Happening::LevelGained { .. },
                _,
            ) => told.push((ended, Piece::Text(words))),
            (_, Some(&mut (at, _))) => told.push((at, Piece::Aside(words))),
            _ => {}
        }
    }
    told
}

/// `episodes` are oldest first.
pub fn page(campaign: Option<&str>, episodes: impl Iterator<Item = Episode>) -> Page {
    let title = campaign.map_or("Chronicle".into(), |campaign| {
        format!("Chronicle of {campaign}")
    });
    let mut page = Page(vec![Piece::Title(title)]);
    let (mut day, mut hour) = (0, "");
    for Episode {
        paragraphs,
        mut has_a_time,
    } in episodes
    {
        for (at, mut block) in paragraphs {
            let (Piece::Text(text) | Piece::Aside(text)) = &mut block else {
                continue;
            };
            if text.is_empty() {
                continue;
            }
            if at.day() > day {
                // That a day begins at first light goes without saying.
                (day, hour) = (at.day(), FIRST_LIGHT);
                page.heading(&format!("Day {day}"));
            } else {
                page.add(Piece::Gap);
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
