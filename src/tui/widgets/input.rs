//! Keys, what they ask for, and what is wrong with something typed.

use std::fmt;

use ratatui::layout::{Position, Rect};

use crate::library::fs::folder::BadFolder;
use crate::rules::core::dice::BadDice;
use crate::rules::core::time::BadTime;
use crate::rules::core::words::{capital, thousands};

/// An input after the key table has had its say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent<'a> {
    Do(Action),
    /// A key that is bound to nothing here, and so may be text.
    Key(Key),
    Paste(&'a str),
}

/// Whether an action works now, and what the footer calls it.
#[derive(Clone, Debug, PartialEq)]
pub enum Availability {
    No,
    /// It works, and is not worth the footer's room.
    Quiet,
    Yes,
    As(String),
}

impl Availability {
    pub fn when(works: bool) -> Self {
        if works { Self::Yes } else { Self::No }
    }

    pub fn called(label: &str) -> Self {
        Self::As(label.to_owned())
    }
}

/// Why something typed can't be used. Each is a whole sentence.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum InputError {
    #[error("The damage is a number of d6, such as 4d6.")]
    OnlyD6s,
    #[error("The library has no ritual of that name.")]
    NoSuchRitual,
    #[error("This can't be empty.")]
    Empty,
    #[error("Type a whole number from {} to {}.", thousands(*.0), thousands(*.1))]
    NotInRange(i32, i32),
    #[error("This takes a number, so \"{0}\" was not typed.")]
    NotADigit(char),
    #[error("A field takes up to 20,000 characters.")]
    TooLong,
    #[error("{}", capital(&.0.to_string()))]
    Dice(#[from] BadDice),
    #[error("{}", capital(&.0.to_string()))]
    Time(#[from] BadTime),
    #[error(transparent)]
    Folder(#[from] BadFolder),
    #[error("The party already has someone called {0}.")]
    CharacterExists(String),
    #[error("Another ritual has that name.")]
    RitualExists,
}

/// A key, apart from how a terminal sends it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    WordLeft,
    WordRight,
    Home,
    End,
    PageUp,
    PageDown,
}

/// One thing that the user did.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(Key),
    Paste(String),
    Click(Position),
    /// The wheel, as the arrow key that it stands for, and where the pointer is.
    Wheel(Key, Position),
    /// Alt and a character, which is also how Esc and a quick next key arrive.
    Alt(char),
}

/// What a click does, in terms of the keys that would do the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Click {
    /// Moves down so many rows, or up, and then presses a key.
    Keys {
        rows: isize,
        then: Option<Key>,
    },
    Tab(usize),
    /// Moves right so many times, or left.
    Sideways(isize),
}

/// A page on the screen, and the first of its lines that shows.
#[derive(Clone, Copy)]
pub struct Scrolled {
    pub place: Rect,
    pub top: usize,
}

/// A part of the screen that can be clicked.
#[derive(Clone, Copy, Debug)]
pub struct Hotspot {
    pub place: Rect,
    pub click: Click,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("space"),
            Self::Char(c) => write!(f, "{c}"),
            Self::Ctrl(c) => write!(f, "^{}", c.to_ascii_uppercase()),
            Self::BackTab => f.write_str("shift-tab"),
            Self::Up => f.write_str("↑"),
            Self::Down => f.write_str("↓"),
            Self::Left => f.write_str("←"),
            Self::Right => f.write_str("→"),
            named => f.write_str(&format!("{named:?}").to_lowercase()),
        }
    }
}

/// The rows that open over the designer or the circle, a step away from their main rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    Skills,
    Helpers,
    Words,
    Outcomes,
    Rulings,
    Targets,
    ThisCasting,
}

/// What a key asks for.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    // Moving and editing.
    Up, Down, Left, Right, PageUp, PageDown, First, Last, NextSection, PreviousSection, NextField,
    PreviousField, Accept, Back, Toggle, Clear, Remove, NewLine, Digits,
    // Everywhere.
    NextScreen, PreviousScreen, Help, Quit, QuitNow, Suspend, Search, New, NewWeaving, Cast, Undo, Redo, Save,
    Secret, Clock, Campaigns, Rules, Options, Oracle,
    // Rituals.
    Duplicate, Rename, MarkAll, Retag, MoveTo, Compare, Sort, Editor, Variant, Found, Import, Handout, Book, Copy, Study, Read, Suggest, Tune, Standing, MakeRitual, Wait, AssumeMastery, Adjust, Open(Section), PickSpell, PickSystem, MoveDcs, EditSuccess, EditOutcome(usize), Purse,
    // Castings.
    Begin, Sheet, Series, Roll, Who,     Raise, KeepModifier, Bleed, Words, Lower, Pass, Miss, ToEnd, Interrupt, Regroup, Round, Minute,
    TenMinutes, Distract, Disrupt, Redraw, Pick, Rewrite, Again, UntilDawn, BuyFocus, ThrowAway, Reveal, Overlook, Enemy, Spoil, Skip, Bystander, CutDown,
    // The players' page.
    PlayersPage, PageOff, NewAddress, HideHp,
    // The journal.
    NewEntry, TakeBack, ExportJournal,
    // Characters.
    NewCharacter, SampleParty, Dismiss, Grant, FreeSlot, Hurt, Heal, Rest, Goal, Clue, Source,
    // Solo play.
    Solo, DesignForNeed, NextNeed, EndDay, TurnAway, WriteNeed, WriteThread, Chronicle,
    /// One of a dialog's options.
    Choose(usize),
}
