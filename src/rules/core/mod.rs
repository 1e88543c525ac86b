//! What every other rule is made of: names, dice, time, skills, odds and notes on broken rules.

#[macro_use]
pub mod words;

#[macro_use]
pub mod identity;

pub mod abilities;
pub mod dice;
pub mod formula;
pub mod limits;
pub mod name;
pub mod odds;
pub mod roll;
pub mod rule_note;
pub mod skill;
pub mod time;
