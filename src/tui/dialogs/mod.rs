//! What opens over a screen, takes its keys for a while, and closes.

mod answers;
pub mod campaigns;
pub mod chosen_spell;
pub mod clock;
pub mod commands;
pub mod commit_errors;
pub mod conflicts;
pub mod consequence;
pub mod convert;
pub mod downtime;
pub mod enemy;
pub mod found;
pub mod handout;
pub mod hurt;
pub mod import;
pub mod menu;
pub mod options;
pub mod pager;
pub mod paste;
pub mod pasted_sheet;
pub mod picker;
pub mod players_page;
pub mod prompt;
pub mod quit;
pub mod rest;
pub mod set;
pub mod several;
mod short_form;
pub mod standing;
pub mod suggestions;

pub mod repertoire;
pub mod sheet_form;
mod sheet_rows;
pub mod solo;
pub mod study;
pub mod tuner;
