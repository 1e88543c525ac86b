//! Bytes and folders on disk: reading, writing, locking and watching, and what to say when they fail.

pub mod disk;
pub mod error;
pub mod folder;
pub mod leftovers;
pub mod scan;
pub mod watch;
