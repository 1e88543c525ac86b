//! Design and cast ritual magic for 3.5-edition fantasy games, in the terminal.
//!
//! The crate offers one function, [`run`]. Its modules are public only for its own tests and benchmarks,
//! and change without notice.

#![cfg_attr(
    not(test),
    deny(
        clippy::unwrap_used,
        clippy::expect_used,
        clippy::panic,
        clippy::todo,
        clippy::unreachable
    )
)]

// First, since the others use its macros.
#[doc(hidden)]
#[macro_use]
pub mod rules;

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod library;
#[doc(hidden)]
pub mod report;

#[doc(hidden)]
pub mod tui;
#[doc(hidden)]
pub mod web;

/// Runs the `ritual` command with this process's arguments, and gives its exit status.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
