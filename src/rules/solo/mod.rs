//! The workbench as GM between castings. All of this is its own, and none of it is the rules'.

pub mod answer;
pub mod door;
mod fit;
pub mod found;
pub mod found_request;
mod inventor;
pub mod oracle;
pub mod ritualist;
pub mod scene;
pub mod story_log;
