//! What every other rule is made of: names, dice, time, skills, odds and findings.

#[macro_use]
pub mod words;

pub mod abilities;
pub mod dice;
pub mod finding;
pub mod formula;
pub mod limits;
pub mod name;
pub mod odds;
pub mod roll;
pub mod skill;
pub mod time;
