//! What a screen or a dialog asks to have done, as plain data.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::history::Direction;
use super::open_design::DesignId;
use super::screen::Screen;
use crate::library::drafts::{CircleSetup, WorkingCopy};
use crate::library::state_dir::Settings;
use crate::library::{Change, Item};
use crate::report::format::Page;
use crate::report::format::text::Tone;
use crate::report::players::Audience;
use crate::rules::casting::Move;
use crate::rules::casting::series::Until;
use crate::rules::core::identity::Identity;
use crate::rules::core::time::Moment;
use crate::rules::design::Design;
use crate::rules::party::lineup::Lineup;
use crate::rules::party::need::Need;
use crate::rules::settlement::activity::Downtime;
use crate::rules::solo::found_request::FoundRequest;
use crate::tui::state::castings::BeginRequest;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::question::{Question, Repeated};
use crate::tui::widgets::input::Action;
use crate::web::Listening;

/// One thing for the session to do. Several are done in order, each seeing what the last one did.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    None,
    All(Vec<Effect>),

    /// A message, which stays until the next key.
    Say(Tone, String),
    Open(Box<Dialog>),
    Go(Screen),
    /// Goes to the library, ready for a query.
    Search,
    /// Puts a line in the library's search.
    Query(String),
    Highlight(Highlight),
    SetOptions(MachineOptions),
    RememberCircle {
        ritual: String,
        lineup: Box<Lineup>,
    },
    Design(DesignEffect),
    Cast(CastEffect),
    Write(Box<Write>),
    /// Leaves a file as it is, after a change to it was refused.
    GiveUp(Box<Write>),
    Retrace(Direction),
    /// Does what a key for this action would do.
    Run(Action),
    /// Saves the design at hand, and tries again whatever the disk refused.
    SaveAll,
    SetClock(Moment),
    /// Lets time pass, as far as the first thing that falls due.
    Pass(Downtime),
    /// Brings someone to the door, as things stand by then.
    Knock,
    /// Begins a solo game's next season.
    BeginSeason,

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
    /// These rituals, by name, as a new folder of files in the library's handouts folder.
    ExportSet {
        name: String,
        rituals: Vec<String>,
    },
    Book(BookEffect),
    /// The journal as Markdown, in the library's handouts folder.
    ExportJournal(Audience),
    ExportChronicle,
    /// Opens party.toml in the user's editor.
    EditPartyFile,
    Page(PageEffect),
    Terminal(TerminalEffect),
}

/// What can be done with the books in the library's books folder.
#[derive(Clone, Debug, PartialEq)]
pub enum BookEffect {
    /// Asks which one, or offers to start one from these rituals.
    Choose(Vec<String>),
    Start {
        title: String,
        author: String,
        rituals: Vec<String>,
    },
    Make(PathBuf, Audience),
}

/// What can be done with the players' page.
#[derive(Clone, Debug, PartialEq)]
pub enum PageEffect {
    /// Shows its address, or asks who should see it if it is off.
    Show,
    Serve(Listening),
    Stop,
    /// Gives it a new address, so that the old one stops working.
    Renew,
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

    pub fn open(dialog: impl Into<Dialog>) -> Self {
        Self::Open(Box::new(dialog.into()))
    }

    pub fn ask(question: Question) -> Self {
        Self::open(Dialog::Ask(question))
    }

    pub fn read(title: &'static str, page: Page) -> Self {
        Self::open(Dialog::Page { title, page })
    }

    /// A change on disk that `u` takes back. `what` is the footer's name for it.
    pub fn write(what: &str, change: Change, then: FollowUp) -> Self {
        let undo = Some(UndoNote {
            what: what.to_owned(),
            direction: Direction::Do,
        });
        Self::Write(Box::new(Write { change, undo, then }))
    }

    /// A change on disk that has no undo.
    pub fn write_for_good(change: Change, then: FollowUp) -> Self {
        Self::Write(Box::new(Write {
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
    /// Changes the design at hand, as one step of its history.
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
    /// Brings back the circle of a casting whose start was undone.
    RestoreSetup(Box<CircleSetup>),
}

/// What can be asked of the Cast screen, from there or from elsewhere.
#[derive(Clone, Debug, PartialEq)]
pub enum CastEffect {
    /// One step of the casting on show, and what its undo is called.
    Play(&'static str, Move),
    /// Begins the design at hand, once or as a series, asking first if a rule is broken.
    AskToBegin(Option<Until>),
    /// Asks whatever is still to be asked, and then begins.
    Confirm(Box<BeginRequest>),
    Begin(Box<BeginRequest>),
    /// Casts what is on show again, settling it first if need be.
    Repeat(Option<Until>),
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
pub struct Write {
    pub change: Change,
    pub undo: Option<UndoNote>,
    pub then: FollowUp,
}

/// What a change is called in its history, and whether it is new or retraces a step.
#[derive(Clone, Debug, PartialEq)]
pub struct UndoNote {
    pub what: String,
    pub direction: Direction,
}

/// The choices that belong to this machine, and not to a library.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MachineOptions {
    pub secret: bool,
    pub ascii: bool,
    pub mouse: bool,
}

impl MachineOptions {
    pub fn of(settings: &Settings) -> Self {
        Self {
            secret: settings.secret,
            ascii: settings.ascii,
            mouse: !settings.no_mouse,
        }
    }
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

impl Repeated {
    pub fn until(self, until: Until) -> Effect {
        Effect::Cast(match self {
            Self::DesignAtHand => CastEffect::AskToBegin(Some(until)),
            Self::LastCasting => CastEffect::Repeat(Some(until)),
        })
    }
}
