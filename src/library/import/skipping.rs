//! Why a row of a spell list is left out, and the limits behind that.

use crate::rules::core::limits::MAX_LEVEL;

pub(super) const LONGEST_CELL: usize = 500;

/// How far down the headings may stand.
pub(super) const TITLE_ROWS: usize = 50;

/// Why a row gave no spell.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SkipReason {
    #[error("it has more cells than there are headings")]
    TooManyCells,
    #[error("its {0} is longer than {LONGEST_CELL} bytes")]
    LongCell(&'static str),
    #[error("it has no name")]
    NoName,
    #[error("it has no level")]
    NoLevel,
    #[error("its level, \"{0}\", is not a number from 0 to {MAX_LEVEL}")]
    BadLevel(String),
    #[error("it is a comment")]
    Comment,
    #[error("a quotation mark is never closed, and swallows the rows after it")]
    UnclosedQuote,
    #[error("it repeats the headings")]
    Headings,
    #[error("it is a row of totals")]
    Totals,
    #[error("it repeats line {0}")]
    Repeats(u64),
    #[error("it is already in the library, in {0}")]
    Present(String),
    #[error("{0}")]
    Unreadable(String),
}
