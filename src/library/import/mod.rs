//! Reading what other people and programs have written. Nothing here changes the library.

#[macro_use]
mod plain;

mod book_words;
pub mod character_text;
mod entry;
mod headings;
mod json_list;
pub mod pasted;
pub mod remarks;
mod ritual_text;
mod short_forms;
mod skill_line;
pub mod skipping;
pub mod spell_list;
