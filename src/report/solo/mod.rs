//! Solo play in words: needs, threads and the chronicle.

pub mod catch;
pub mod chronicle;
pub mod need;
pub mod season;
mod telling;
