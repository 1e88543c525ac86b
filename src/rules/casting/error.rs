//! Why something can't be done in a casting.

use super::series::Halt;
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
