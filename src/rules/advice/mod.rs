//! Advice on a design: who should lead it, and what would improve its odds.

mod choice;
mod gentlest_toll;
pub mod leaders;
pub mod starting;
pub mod stretch;
pub mod suggestions;
mod trial;
pub mod tuner;
pub mod way;
