//! Solo play as the journal has it. Needs, threads and sheets are stored with party.toml's own keys.

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::rules::core::identity::Identity;
use crate::rules::party::character::Character;
use crate::rules::party::need::{Need, Thread};
use crate::rules::party::season::{Caller, Season};
use crate::rules::solo::draw::{Draw, DrawKind};
use crate::rules::solo::errand::{Errand, ErrandGoal};
use crate::rules::solo::oracle::Consultation;
use crate::rules::solo::scene::{Scene, Tidings, Visit};
use crate::rules::solo::story_log::{Ending, Happening};

as_it_is!(Box<Need>, Box<Character>, DrawKind, Ending, ErrandGoal);

record! { StoredErrand for Errand { goal: ErrandGoal, who: String, draw: StoredDraw, went_well: bool } }

record! { StoredTidings for Tidings { text: String, teaches: String, mark: String } }

record! {
    StoredDraw for Draw {
        deck from kind: DrawKind,
        seed: u64,
        index: i32,
    }
}

record! {
    StoredVisit for Visit {
        need: Box<Need>,
        draw: Option<StoredDraw>,
        mark: String,
    }
}

record! {
    StoredConsultation for Consultation {
        draw: StoredDraw,
        asked: String,
        likelihood: String,
        answer: String,
        twist: String,
    }
}

/// A [`Scene`] in a file.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredScene {
    Beginning {
        ritualist: Box<Character>,
        gp: i32,
        first: Option<StoredVisit>,
    },
    Visit(StoredVisit),
    Parting {
        id: Identity,
        name: String,
        ending: Ending,
    },
    OpenThread(String),
    CloseThread {
        id: Identity,
        text: String,
    },
    Oracle(StoredConsultation),
    NewSeason(Box<Season>),
    Tidings(StoredTidings),
    Errand(StoredErrand),
}

impl Stored for StoredScene {
    type Live = Scene;

    fn of(live: &Scene) -> Self {
        match live.clone() {
            Scene::Beginning {
                ritualist,
                gp,
                first,
            } => Self::Beginning {
                ritualist,
                gp,
                first: Stored::of(&first),
            },
            Scene::Visit(visit) => Self::Visit(Stored::of(&visit)),
            Scene::Parting { id, name, ending } => Self::Parting { id, name, ending },
            Scene::OpenThread(text) => Self::OpenThread(text),
            Scene::NewSeason(season) => Self::NewSeason(season),
            Scene::Tidings(tidings) => Self::Tidings(Stored::of(&tidings)),
            Scene::Errand(errand) => Self::Errand(Stored::of(&errand)),
            Scene::CloseThread { id, text } => Self::CloseThread { id, text },
            Scene::Oracle(consultation) => Self::Oracle(Stored::of(&consultation)),
        }
    }

    fn live(self) -> Scene {
        match self {
            Self::Beginning {
                ritualist,
                gp,
                first,
            } => Scene::Beginning {
                ritualist,
                gp,
                first: first.live(),
            },
            Self::Visit(visit) => Scene::Visit(visit.live()),
            Self::Parting { id, name, ending } => Scene::Parting { id, name, ending },
            Self::OpenThread(text) => Scene::OpenThread(text),
            Self::NewSeason(season) => Scene::NewSeason(season),
            Self::Tidings(tidings) => Scene::Tidings(tidings.live()),
            Self::Errand(errand) => Scene::Errand(errand.live()),
            Self::CloseThread { id, text } => Scene::CloseThread { id, text },
            Self::Oracle(consultation) => Scene::Oracle(consultation.live()),
        }
    }
}

/// A [`Happening`] in a file.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredHappening {
    Drew(StoredDraw),
    Told(String),
    MarkedSolo(bool),
    FocusGained {
        ritual: String,
        worth: i32,
        was: Option<i32>,
    },
    NeedCame(Box<Need>),
    NeedEnded(Box<Need>, Ending),
    ThreadOpened(Thread),
    ThreadClosed(Thread),
    Joined(Box<Character>),
    Left(Box<Character>),
    Complicated {
        mark: String,
        last: String,
    },
    SeasonBegan {
        season: Box<Season>,
        last: Option<Box<Season>>,
    },
    Omen(String),
    ClueFound(String),
    Remembered(Caller),
    FriendsCame(Vec<String>),
    SeasonEnded {
        season: Box<Season>,
        was_won: bool,
        needs: Vec<Need>,
        threads: Vec<Thread>,
    },
    LevelGained {
        id: Identity,
        name: String,
        level: i32,
    },
}

impl Stored for StoredHappening {
    type Live = Happening;

    fn of(live: &Happening) -> Self {
        match live.clone() {
            Happening::Drew(draw) => Self::Drew(Stored::of(&draw)),
            Happening::Told(mark) => Self::Told(mark),
            Happening::Complicated { mark, last } => Self::Complicated { mark, last },
            Happening::SeasonBegan { season, last } => Self::SeasonBegan { season, last },
            Happening::Omen(text) => Self::Omen(text),
            Happening::ClueFound(text) => Self::ClueFound(text),
            Happening::Remembered(caller) => Self::Remembered(caller),
            Happening::FriendsCame(names) => Self::FriendsCame(names),
            Happening::SeasonEnded {
                season,
                was_won,
                needs,
                threads,
            } => Self::SeasonEnded {
                season,
                was_won,
                needs,
                threads,
            },
            Happening::LevelGained { id, name, level } => Self::LevelGained { id, name, level },
            Happening::FocusGained { ritual, worth, was } => {
                Self::FocusGained { ritual, worth, was }
            }
            Happening::MarkedSolo(solo) => Self::MarkedSolo(solo),
            Happening::NeedCame(need) => Self::NeedCame(need),
            Happening::NeedEnded(need, ending) => Self::NeedEnded(need, ending),
            Happening::ThreadOpened(thread) => Self::ThreadOpened(thread),
            Happening::ThreadClosed(thread) => Self::ThreadClosed(thread),
            Happening::Joined(sheet) => Self::Joined(sheet),
            Happening::Left(sheet) => Self::Left(sheet),
        }
    }

    fn live(self) -> Happening {
        match self {
            Self::Drew(draw) => Happening::Drew(draw.live()),
            Self::Told(mark) => Happening::Told(mark),
            Self::Complicated { mark, last } => Happening::Complicated { mark, last },
            Self::SeasonBegan { season, last } => Happening::SeasonBegan { season, last },
            Self::Omen(text) => Happening::Omen(text),
            Self::ClueFound(text) => Happening::ClueFound(text),
            Self::Remembered(caller) => Happening::Remembered(caller),
            Self::FriendsCame(names) => Happening::FriendsCame(names),
            Self::SeasonEnded {
                season,
                was_won,
                needs,
                threads,
            } => Happening::SeasonEnded {
                season,
                was_won,
                needs,
                threads,
            },
            Self::LevelGained { id, name, level } => Happening::LevelGained { id, name, level },
            Self::FocusGained { ritual, worth, was } => {
                Happening::FocusGained { ritual, worth, was }
            }
            Self::MarkedSolo(solo) => Happening::MarkedSolo(solo),
            Self::NeedCame(need) => Happening::NeedCame(need),
            Self::NeedEnded(need, ending) => Happening::NeedEnded(need, ending),
            Self::ThreadOpened(thread) => Happening::ThreadOpened(thread),
            Self::ThreadClosed(thread) => Happening::ThreadClosed(thread),
            Self::Joined(sheet) => Happening::Joined(sheet),
            Self::Left(sheet) => Happening::Left(sheet),
        }
    }
}
