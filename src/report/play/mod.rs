//! What happened at the table: castings, sheets and the journal.

pub mod casting;
pub mod change_lines;
pub mod changes;
pub mod clause;
pub mod ending;
pub mod enemy;
pub mod journal;
pub mod narration;
pub mod recap;
pub mod rolls;
pub mod sheet;
pub mod summary;
