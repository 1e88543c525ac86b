//! What a screen or a dialog may see, what it may ask for, and the state that several of them share.

pub mod castings;
pub mod context;
pub mod designs;
pub mod dialog;
pub mod effect;
pub mod history;
pub mod model;
pub mod open_design;
pub mod pane;
pub mod priced;
pub mod question;
pub mod screen;
