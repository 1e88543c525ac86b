//! The workbench as GM between castings. All of this is its own, and none of it is the rules'.

pub mod answer;
pub mod blood;
pub mod day;
pub mod demands;
mod discounts;
pub mod door;
pub mod draw;
pub mod errand;
pub mod finale;
mod fit;
pub mod found;
pub mod found_request;
mod inventor;
pub mod meeting;
pub mod need;
pub mod offer;
pub mod oracle;
pub mod rhyme;
pub mod ritualist;
pub mod scene;
pub mod season;
pub mod standing;
pub mod story_log;
pub mod terms;
mod their_ritual;
pub mod truce;
pub mod ways;
