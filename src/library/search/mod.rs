//! Finding rituals and spells: by name, by what they are for, and by filters.

pub mod filter;
mod meaning;
pub mod names;
mod plain_query;
pub mod query;

use crate::rules::core::name;

pub(super) fn folded(text: &str) -> String {
    let mut text = name::fold(text);
    text.retain(|c| c != '\'');
    text
}
