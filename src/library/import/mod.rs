//! Reading what other people and programs have written. Nothing here changes the library.

#[macro_use]
mod plain;

mod book_words;
pub mod character_text;
mod entry;
pub mod pasted;
mod ritual_text;
mod skill_line;
pub mod spell_list;
