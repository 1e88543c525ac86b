//! The dialogs of solo play.

pub mod catch;
pub mod day;
pub mod door;
pub mod need_form;
pub mod oracle;
