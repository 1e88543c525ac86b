//! Reading what other people and programs have written. Nothing here changes the library.

pub mod spell_list;
