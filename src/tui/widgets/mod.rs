//! The parts that screens and dialogs are made of.

pub mod canvas;
pub mod editor;
pub mod field;
pub mod figures;
pub mod finish;
pub mod form;
pub mod list;
pub mod own_die;
pub mod rows;
mod short_form;
