//! The dialogs of solo play.

pub mod door;
pub mod need_form;
pub mod oracle;
