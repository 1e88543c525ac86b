//! The terminal app. An input goes to a screen or a dialog, which answers with effects as plain data;
//! a [`Session`] carries out those that touch files, and the runner those that touch the terminal.
//!
//! A folder imports only from those above it here.

// Inputs, and the parts that screens and dialogs are made of.
pub mod widgets;

// The key table.
pub mod keys;

// What a screen may see, and what it may ask for.
pub mod state;

// What opens over a screen.
mod dialogs;

// The screens.
mod screens;

// The tabs, banners and footer around them.
mod chrome;

// Carrying out effects, and owning the terminal.
mod runtime;

pub use runtime::keyboard::{Burst, Keyboard};
pub use runtime::onlooker::watch;
pub use runtime::runner::run;
pub use runtime::session::{Session, Setup};
