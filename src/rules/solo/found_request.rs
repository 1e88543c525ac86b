//! What is asked of a found ritual, and why none may fit.

use crate::rules::core::rule_note::BadValue;
use crate::rules::core::words::{a, capital};
use crate::rules::design::System;
use crate::rules::party::character::Character;

/// What is wanted. Whatever is left open is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FoundRequest {
    pub level: Option<i32>,
    pub school: Option<String>,
    pub system: System,
    /// The character whom it is to fit.
    pub finder: Option<Character>,
}

/// Nothing fits what was asked for.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NotFound {
    #[error("No spell of that level and school makes a {}.", .0.terms().noun)]
    Spell(System),
    #[error("{} comes out of a book, and is never made up.", capital(&a(.0.terms().noun)))]
    Published(System),
    #[error("The found_works table has no work of that level.")]
    Feat,
    #[error(transparent)]
    Design(#[from] BadValue),
}
