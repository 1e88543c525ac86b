//! What a reader of pasted text says of its own reading.

/// What a reader has to say of its own reading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remarks {
    pub guessed: Vec<String>,
    /// What found no place, and is kept in the notes.
    pub unread: Vec<String>,
}
