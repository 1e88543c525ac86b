//! Solo play in words: needs, threads and the chronicle.

pub mod catch;
pub mod chronicle;
mod epilogue;
pub mod need;
pub mod news;
pub mod night;
pub mod season;
mod telling;
