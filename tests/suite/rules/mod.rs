//! The arithmetic of all four systems.

mod calendar;
mod cases;
mod casting;
mod channeling;
mod codes;
mod complications;
mod conditions;
mod endings;
mod finders;
mod harm;
mod needs;
mod priced;
mod pricing;
mod properties;
mod published;
pub mod random;
mod seasons;
mod series;
mod solo;
mod solo_player;
mod spell_texts;
mod starters;
mod study;
mod suggestions;
mod time;
mod tuner;
pub mod world;
