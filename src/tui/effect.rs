//! What the app asks to have done, as plain data.

use std::path::PathBuf;

use super::history::Way;
use super::screens::Screen;
use crate::library::Change;
use crate::rules::series::Until;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Commit(Box<Errand>),
    LoadJournal,
    /// Takes over the castings that another copy has left.
    Resume,
    /// `None` is the campaign at the top of the library.
    OpenCampaign(Option<String>),
    Import(String),
    /// A new file in the library's handouts folder.
    Export {
        name: String,
        ending: &'static str,
        text: String,
    },
    Outward(Outward),
}

/// The effects that need the terminal.
#[derive(Clone, Debug, PartialEq)]
pub enum Outward {
    Editor(PathBuf),
    Clipboard(String),
    Suspend,
    Quit,
}

/// A change to the library, and what it is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Errand {
    pub change: Change,
    pub mark: Option<Mark>,
    pub then: Then,
}

/// Where a change goes in a screen's history.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub screen: Screen,
    pub what: String,
    pub way: Way,
    /// What reverses it, where that is known before it is made.
    pub back: Option<Change>,
}

/// What follows once a change is made.
#[derive(Clone, Debug, PartialEq)]
pub enum Then {
    Nothing,
    Say(String),
    /// The saved file is the design at hand.
    Adopt(AfterSave),
    /// The saved file is highlighted in the library.
    Show,
    /// The new character joins the circle at hand.
    Enlist(String),
    /// The settled casting is cast again: once, or as a series.
    Again(Option<Until>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AfterSave {
    Stay,
    Editor,
    Quit,
}
