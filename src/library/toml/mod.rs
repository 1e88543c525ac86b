//! The library's TOML files: read as people type them, and saved with their comments kept.

mod comments;
pub mod document;
pub mod merge;
mod order;
mod patch;
pub mod read;
pub mod shape;
pub mod spells;
mod syntax;
