//! Carries out effects, and owns the terminal. All of the app's I/O is here.

mod anywhere;
mod commits;
mod designing;
mod files;
pub mod keyboard;
pub mod onlooker;
pub mod runner;
pub mod session;
mod terminal;
mod undo;
