//! What a screen or a dialog asks to have done, as plain data.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::history::{Direction, Place};
use super::open_design::DesignId;
use super::pane::Pane;
use super::screen::Screen;
use crate::library::drafts::{CircleSetup, WorkingCopy};
use crate::library::state_dir::Settings;
use crate::library::{Change, Item};
use crate::report::Audience;
use crate::report::format::text::Tone;
use crate::rules::casting::Move;
use crate::rules::casting::series::Until;
use crate::rules::core::identity::Identity;
use crate::rules::core::time::Moment;
use crate::rules::design::Design;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::need::Need;
use crate::rules::solo::found_request::FoundRequest;

/// One thing for the session to do. Several are done in order, each seeing what the last one did.
pub enum Effect {
    None,
    All(Vec<Effect>),
    /// Two steps that one undo takes back.
    Pair(Box<[Effect; 2]>),
    /// A message, which stays until the next key.
    Say(Tone, String),
    Open(Box<dyn Pane>),
    Go(Screen),
    /// Goes to the library, ready for a query.
    Search,
    /// Puts a line in the library's search.
    Query(String),
    Highlight(Highlight),
    Settings(Box<Settings>),
    Design(DesignEffect),
    Cast(CastEffect),
    /// A change to the library that `u` on this screen takes back.
    Step {
        what: String,
        change: Box<Change>,
        then: FollowUp,
    },
    Commit(Box<CommitRequest>),
    /// Leaves a file as it is, after a change to it was refused.
    GiveUp(Option<Box<UndoNote>>),
    Retrace(Direction),
    /// Saves the design at hand, and tries again whatever the disk refused.
    SaveAll,
    SetClock(Moment),
    /// Brings someone to the door, as things stand by then.
    Knock,

    /// `None` is the campaign at the top of the library.
    OpenCampaign(Option<String>),
    /// A path as it was typed.
    Import(String),
    /// A new file in the library's handouts folder.
    Export {
        name: String,
        ending: &'static str,
        text: String,
    },
    /// Notes for these rituals, by name, in the vault in the library's handouts folder.
    ExportVault {
        rituals: Vec<String>,
        audience: Audience,
    },
    Terminal(TerminalEffect),
}

impl Effect {
    pub fn all<const N: usize>(effects: [Self; N]) -> Self {
        Self::All(effects.into())
    }

    pub fn say(message: impl Into<String>) -> Self {
        Self::Say(Tone::Plain, message.into())
    }

    pub fn complain(why: impl fmt::Display) -> Self {
        Self::Say(Tone::Problem, why.to_string())
    }

    pub fn open(dialog: impl Pane + 'static) -> Self {
        Self::Open(Box::new(dialog))
    }

    pub fn step(what: &str, change: Change, then: FollowUp) -> Self {
        Self::Step {
            what: what.to_owned(),
            change: Box::new(change),
            then,
        }
    }

    /// A change that has no undo.
    pub fn commit(change: Change, then: FollowUp) -> Self {
        Self::Commit(Box::new(CommitRequest {
            change,
            undo: None,
            then,
        }))
    }

    pub fn set_design(what: &str, copy: WorkingCopy) -> Self {
        Self::Design(DesignEffect::Set {
            what: what.to_owned(),
            copy: Box::new(copy),
        })
    }

    pub fn open_new(design: Design, base: Design) -> Self {
        Self::Design(DesignEffect::OpenNew {
            design: Box::new(design),
            base: Box::new(base),
        })
    }

    pub fn play(what: &'static str, chosen: Move) -> Self {
        Self::Cast(CastEffect::Play(what, chosen))
    }
}

/// What a list should have its cursor on when it is next made.
#[derive(Clone, Debug, PartialEq)]
pub enum Highlight {
    File(PathBuf),
    Unsaved(DesignId),
    Character(String),
    /// The need that came last.
    NewestNeed,
}

/// What can be done to the designs that are open.
#[derive(Clone, Debug, PartialEq)]
pub enum DesignEffect {
    /// Changes the design at hand, as one step of this screen's history.
    Set {
        what: String,
        copy: Box<WorkingCopy>,
    },
    OpenItem(Arc<Item>),
    /// `base` is what it can be remade from in a moment, and so needn't be kept.
    OpenNew {
        design: Box<Design>,
        base: Box<Design>,
    },
    /// In place of the last found ritual, if that was only looked at.
    OpenFound {
        request: Box<FoundRequest>,
        design: Box<Design>,
    },
    Resume(DesignId),
    Discard(DesignId),
    DiscardAll,
    Save(AfterSave),
    SaveNextAndQuit,
    /// The saved file is the design at hand.
    Adopt(PathBuf),
    /// Takes the file's version in place of the user's, in a step that can be undone.
    YieldTo(Box<Design>),
    Lead(Identity),
    /// Makes the person of a need the target of the design at hand.
    AimAt(Box<Need>),
    /// A new character joins the circle, and leads it if nobody with a name does.
    Enlist(Identity),
    /// Clears what was chosen for one casting alone.
    SpendSetup,
}

/// What can be asked of the Cast screen, from there or from elsewhere.
#[derive(Clone, Debug, PartialEq)]
pub enum CastEffect {
    /// One step of the casting on show, and what its undo is called.
    Play(&'static str, Move),
    /// Begins the design at hand, once or as a series, asking first if a rule is broken.
    AskToBegin(Option<Until>),
    Begin(Box<BeginRequest>),
    /// Casts what is on show again, settling it first if need be.
    Repeat(Option<Until>),
}

/// A casting, or a series of them, that is about to begin.
#[derive(Clone, Debug, PartialEq)]
pub struct BeginRequest {
    pub ritual: Ritual,
    pub setup: CircleSetup,
    pub series: Option<Until>,
    /// It repeats the last casting, and so skips the Circle screen.
    pub is_repeat: bool,
}

/// The effects that need the terminal.
#[derive(Clone, Debug, PartialEq)]
pub enum TerminalEffect {
    Editor(PathBuf),
    Clipboard(String),
    Suspend,
    Quit,
}

/// A change to the library, and what it is for.
#[derive(Clone, Debug, PartialEq)]
pub struct CommitRequest {
    pub change: Change,
    pub undo: Option<UndoNote>,
    pub then: FollowUp,
}

/// Where a change goes in a screen's history.
#[derive(Clone, Debug, PartialEq)]
pub struct UndoNote {
    pub place: Place,
    pub what: String,
    pub direction: Direction,
    /// What reverses it, where that is known before it is made.
    pub back: Option<Change>,
}

/// What follows once a change is made.
#[derive(Clone, Debug, PartialEq)]
pub enum FollowUp {
    Nothing,
    Say(String),
    /// The saved file is the design at hand.
    Adopt(AfterSave),
    /// The saved file is highlighted in the library.
    Show,
    /// The new character joins the circle at hand.
    Enlist(Identity),
    /// The settled casting is cast again: once, or as a series.
    Again(Option<Until>),
}

/// Why a design is being saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AfterSave {
    Stay,
    Editor,
    Quit,
}
