//! A ritual on the page: stat blocks, handouts, comparisons and advice.

pub mod book;
pub mod conversion;
pub mod diff;
pub mod handout;
pub mod method;
pub mod set;
pub mod spell;
pub mod stat_block;
pub mod suggestions;
pub mod tuning;
pub mod vault;
