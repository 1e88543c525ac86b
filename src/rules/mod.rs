//! The game as pure functions: no I/O, no wall clock and no global generator.
//!
//! A folder imports only from those above it here, so this is also an order to read them in.

// Names, dice, time, skills, odds and notes on broken rules.
#[macro_use]
pub mod core;

// What magic does to a person.
pub mod consequence;

// Spells as facts.
pub mod spell;

// The numbers and tables that a group may change.
pub mod house;

// A ritual as its file has it.
pub mod design;

// Each priced row of a design: its key, price and row, and what it changes.
pub mod modifiers;
// Characters, and the circles that they form.
pub mod party;

// The parts that a price is built from.
pub mod pricing;

// How each system puts those parts together.
pub mod systems;

// Rolling it, and what that does to the party.
pub mod casting;
// Learning and mastering it.
pub mod study;
// Who should lead, and what would improve the odds.
pub mod advice;
// The workbench as GM, between castings.
pub mod solo;
// What the journal records, and how each thing is put on the sheets and taken back.
pub mod settlement;
