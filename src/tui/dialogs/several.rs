//! Changes to several rituals at once.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::library::{BulkAction, Change, Item};
use crate::rules::core::name;
use crate::rules::core::words::count;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::widgets::rows::split_words;

/// "Ink Mirror", or "12 rituals".
pub fn named(items: &[Arc<Item>]) -> String {
    match items {
        [only] => only.ritual.name().to_owned(),
        _ => count(items.len() as i64, "ritual"),
    }
}

fn change(what: &str, items: &[Arc<Item>], action: BulkAction, said: String) -> Effect {
    let rituals = items.iter().map(|item| item.as_marked()).collect();
    Effect::write(
        what,
        Change::Several { rituals, action },
        FollowUp::Say(said),
    )
}

pub fn delete(items: &[Arc<Item>]) -> Effect {
    change(
        "delete",
        items,
        BulkAction::Delete,
        format!(
            "Deleted {}. The files are in the library's trash folder.",
            named(items)
        ),
    )
}

/// "dark, -old" and "dark -old" both add one tag and take another off.
pub fn retag(items: &[Arc<Item>], typed: &str) -> Effect {
    let (mut add, mut remove) = (Vec::new(), Vec::new());
    for tag in split_words(&typed.replace(" -", ",-").replace(" +", ",+")) {
        match tag.strip_prefix('-') {
            Some(tag) => remove.push(tag.trim().to_owned()),
            None => add.push(tag.trim_start_matches(['+', ' ']).to_owned()),
        }
    }
    add.retain(|tag| !tag.is_empty());
    change(
        "tags",
        items,
        BulkAction::Retag { add, remove },
        format!("Retagged {}.", named(items)),
    )
}

/// The tags that they have among them.
pub fn tags(items: &[Arc<Item>]) -> String {
    let mut tags = Vec::new();
    items
        .iter()
        .flat_map(|item| &item.ritual.design.tags)
        .take(200)
        .for_each(|tag| name::add(&mut tags, tag));
    if tags.is_empty() {
        "none".into()
    } else {
        tags.join(", ")
    }
}

pub fn move_to(items: &[Arc<Item>], folder: PathBuf) -> Effect {
    let said = format!(
        "Moved {} to {}",
        named(items),
        Path::new("rituals").join(&folder).display()
    );
    change("move", items, BulkAction::Move(folder), said)
}
