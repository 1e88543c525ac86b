//! Advice on a design: who should lead it, and what would improve its odds.

mod gentlest_toll;
pub mod leaders;
pub mod stretch;
pub mod tuner;
