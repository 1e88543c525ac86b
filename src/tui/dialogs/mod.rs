//! What opens over a screen, takes its keys for a while, and closes.

pub mod campaigns;
pub mod clock;
pub mod found;
pub mod handout;
pub mod menu;
pub mod options;
pub mod pager;
pub mod picker;
pub mod prompt;
pub mod regroup;
pub mod repertoire;
pub mod sheet;
pub mod study;
pub mod tuner;
