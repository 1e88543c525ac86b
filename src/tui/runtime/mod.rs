//! Carries out effects, and owns the terminal. All of the app's I/O is here.

mod anywhere;
pub mod books;
mod designing;
mod files;
pub mod keyboard;
pub mod onlooker;
mod opening;
mod reversal;
pub mod runner;
pub mod session;
mod terminal;
mod unwritten;
