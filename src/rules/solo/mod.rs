//! The workbench as GM between castings. All of this is its own, and none of it is the rules'.

pub mod found;
