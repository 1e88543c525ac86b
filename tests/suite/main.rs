//! One test binary, so that the suite links once.

mod app;
mod layout;
mod library;
mod rules;
mod sandbox;
