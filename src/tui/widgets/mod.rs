//! The parts that screens and dialogs are made of.

pub mod editor;
pub mod field;
pub mod figures;
pub mod finish;
pub mod form;
pub mod form_view;
pub mod input;
pub mod lines;
pub mod list;
pub mod own_die;
pub mod roll_list;
pub mod row;
pub mod rows;
pub mod surface;
pub mod wording;
