//! The parts that screens and dialogs are made of.

pub mod canvas;
pub mod editor;
pub mod field;
pub mod figures;
pub mod finish;
pub mod form;
pub mod form_view;
pub mod input;
pub mod landing_list;
pub mod list;
pub mod own_die;
pub mod row;
pub mod rows;
pub mod wording;
