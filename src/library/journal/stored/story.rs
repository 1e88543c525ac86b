//! Solo play as the journal has it. Needs, threads and sheets are stored with party.toml's own keys.

use super::Stored;
use crate::rules::core::identity::Identity;
use crate::rules::core::time::Moment;
use crate::rules::house::approach::Approach;
use crate::rules::party::character::Character;
use crate::rules::party::need::{Need, Thread};
use crate::rules::party::season::{Caller, Season, Stage};
use crate::rules::solo::draw::{Draw, DrawKind};
use crate::rules::solo::errand::{Errand, ErrandGoal};
use crate::rules::solo::oracle::Consultation;
use crate::rules::solo::scene::{Scene, Tidings, Visit};
use crate::rules::solo::story_log::{Ending, Happening};

as_it_is!(
    Stage, Need, Character, Season, Thread, Caller, DrawKind, Ending, ErrandGoal, Approach
);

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

choice! {
    StoredScene for Scene {
        Beginning { ritualist: Box<Character>, gp: i32, first: Option<StoredVisit> },
        Visit(own: StoredVisit),
        Parting { id: Identity, name: String, ending: Ending },
        OpenThread(text: String),
        CloseThread { id: Identity, text: String },
        Oracle(said: StoredConsultation),
        NewSeason(own: Box<Season>),
        Tidings(own: StoredTidings),
        Errand(own: StoredErrand),
        Stage(own: Box<Stage>),
    }
}

choice! {
    StoredHappening for Happening {
        Drew(own: StoredDraw),
        Told(mark: String),
        MarkedSolo(solo: bool),
        FocusGained { ritual: String, worth: i32, was: Option<i32> },
        NeedCame(need: Box<Need>),
        NeedEnded(need: Box<Need>, how: Ending),
        ThreadOpened(own: Thread),
        ThreadClosed(own: Thread),
        Joined(sheet: Box<Character>),
        Left(sheet: Box<Character>),
        Complicated { mark: String, last: String },
        SeasonBegan { season: Box<Season>, last: Option<Box<Season>> },
        Morning(scene: Box<StoredScene>),
        Omen(text: String),
        ClueFound(text: String),
        Remembered(own: Caller),
        Bled(troubles: usize),
        DaySpent(until: Moment),
        GoodwillWon,
        Shared(spell: String),
        Chose { id: Identity, at: usize },
        Tried(id: Identity),
        Bargained(own: Box<Approach>),
        Staged(own: Box<Stage>),
        FriendsCame(names: Vec<String>),
        SeasonEnded { season: Box<Season>, was_won: bool, needs: Vec<Need>, threads: Vec<Thread> },
        LevelGained { id: Identity, name: String, level: i32 },
    }
}
