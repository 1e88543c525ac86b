//! The library's TOML files: read as people type them, and saved with their comments kept.

mod comments;
pub mod document;
pub mod merge;
mod patch;
pub mod read;
pub mod shape;
mod syntax;
