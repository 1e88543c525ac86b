//! Why something can't be done in a casting.

use crate::rules::core::roll::BadThrow;
use crate::rules::core::rule_note::BadValue;
use crate::rules::party::BadName;

/// Each is a whole sentence, to show as it is.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CastError {
    #[error("Choose a leader first.")]
    NoLeader,
    #[error(transparent)]
    Name(#[from] BadName),
    #[error(transparent)]
    Throw(#[from] BadThrow),
    #[error(transparent)]
    Design(#[from] BadValue),
    #[error("No DC is given for {0}. Give it a `dc` in the ritual's file.")]
    NoDc(String),
    #[error("It would be over already. Give it a later end.")]
    EndsInThePast,
    #[error("It can't be paused.")]
    NoPausing,
    #[error("It has already ended.")]
    Ended,
    #[error("There is nothing to roll now.")]
    NothingToRoll,
    #[error("That check can't be made now.")]
    CheckNotOpen,
    #[error("There is no such choice.")]
    NoSuchChoice,
    #[error("Nobody can join a channeled ritual once it is under way.")]
    TooLateToJoin,
    #[error("Cast it at least once.")]
    NoCastings,
    /// Not even the first of a series can be cast.
    #[error(transparent)]
    Halted(Halt),
}

/// Why a series goes no further.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Halt {
    #[error("It stopped because {0}.")]
    Unfit(String),
    #[error("One more could kill {0}.")]
    CouldKill(String),
    #[error("One more could drop {0}.")]
    CouldDrop(String),
    #[error("The next one needs the GM.")]
    LeftToGm,
    #[error("Nobody needs it now.")]
    NoNeed,
    #[error("The limit is {MAX_CASTINGS} at a time.")]
    Limit,
    #[error("There is no time for one more before dawn.")]
    Dawn,
}

pub const MAX_CASTINGS: usize = 500;
