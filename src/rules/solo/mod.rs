//! The workbench as GM between castings. All of this is its own, and none of it is the rules'.

pub mod answer;
pub mod door;
pub mod errand;
mod fit;
pub mod found;
pub mod found_request;
mod inventor;
pub mod offer;
pub mod oracle;
pub mod ritualist;
pub mod scene;
pub mod season;
pub mod story_log;
