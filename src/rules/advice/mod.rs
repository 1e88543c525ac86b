//! Advice on a design: who should lead it, and what would improve its odds.

pub mod balance;
mod gentlest_toll;
pub mod leaders;
pub mod search;
pub mod starting;
pub mod stretch;
pub mod suggestions;
pub mod suits;
mod trial;
pub mod tuner;
pub mod way;
pub mod worth;
