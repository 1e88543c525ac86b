//! Reading what other people and programs have written. Nothing here changes the library.

#[macro_use]
mod plain;

pub mod file;
pub mod markup;
mod unwrap;

pub mod amounts;
mod book_words;
mod entry;
mod headings;
mod json_list;
pub mod pasted;
pub mod remarks;
mod ritual_text;
pub mod sheet;
mod short_forms;
mod skill_line;
pub mod skipping;
pub mod spell_list;
