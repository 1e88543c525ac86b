//! What a reader of pasted text says of its own reading.

/// What a reader has to say of its own reading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remarks {
    pub guessed: Vec<String>,
    /// The keys of the values that were not found, or are not certain.
    pub unsure: Vec<String>,
    /// What found no place, and is kept in the notes.
    pub unread: Vec<String>,
}

impl Remarks {
    pub(super) fn doubt(&mut self, key: impl Into<String>, words: String) {
        crate::rules::core::name::add(&mut self.unsure, &key.into());
        self.guessed.push(words);
    }
}
