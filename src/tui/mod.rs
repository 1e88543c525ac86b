//! The terminal app. An input goes into [`App`], and effects come out as plain data; a [`Session`] carries
//! out those that touch files, and the runner those that touch the terminal.

mod app;
mod dialogs;
mod effect;
mod footer;
mod frame;
mod history;
pub mod keys;
mod pane;
mod receipts;
mod runner;
mod screens;
mod session;
mod upsets;
mod widgets;
mod work;

pub use app::App;
pub use effect::Outward;
pub use runner::run;
pub use session::{Session, Setup};
