//! What can be done to several rituals at once, and to the order that they are listed in.

use std::path::Path;
use std::sync::Arc;

use crate::library::fs::folder;
use crate::library::search::query::SortKey;
use crate::library::{BulkAction, Change, Item};
use crate::rules::core::name;
use crate::rules::core::words::{Word, count, listing};
use crate::rules::design::ritual::Ritual;
use crate::tui::dialogs::menu::Menu;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::widgets::rows::{needed, split_words};

/// "Ink Mirror", or "12 rituals".
fn named(items: &[Arc<Item>]) -> String {
    match items {
        [only] => only.ritual.name().to_owned(),
        _ => count(items.len() as i64, "ritual"),
    }
}

fn change(what: &str, items: &[Arc<Item>], action: BulkAction, said: String) -> Effect {
    let rituals = items.iter().map(|item| item.as_marked()).collect();
    Effect::step(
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
fn retagging(typed: &str) -> BulkAction {
    let (mut add, mut remove) = (Vec::new(), Vec::new());
    for tag in split_words(&typed.replace(" -", ",-").replace(" +", ",+")) {
        match tag.strip_prefix('-') {
            Some(tag) => remove.push(tag.trim().to_owned()),
            None => add.push(tag.trim_start_matches(['+', ' ']).to_owned()),
        }
    }
    add.retain(|tag| !tag.is_empty());
    BulkAction::Retag { add, remove }
}

pub fn ask_for_tags(items: Vec<Arc<Item>>) -> Prompt {
    let mut tags = Vec::new();
    items
        .iter()
        .flat_map(|item| &item.ritual.design.tags)
        .take(200)
        .for_each(|tag| name::add(&mut tags, tag));
    let title = format!(
        "Tags of {}: {}",
        named(&items),
        if tags.is_empty() {
            "none".into()
        } else {
            tags.join(", ")
        }
    );
    let prompt = Prompt::new(&title, "", move |_, typed| {
        Ok(change(
            "tags",
            &items,
            retagging(&needed(typed)?),
            format!("Retagged {}.", named(&items)),
        ))
    });
    prompt.explained("Tags to add, with commas between. One after a minus is taken off: dark, -old")
}

pub fn ask_for_folder(items: Vec<Arc<Item>>) -> Prompt {
    let prompt = Prompt::new(
        &format!("Move {} to", named(&items)),
        "",
        move |_, typed| {
            let to = folder::subfolder(typed)?;
            let said = format!(
                "Moved {} to {}",
                named(&items),
                Path::new("rituals").join(&to).display()
            );
            Ok(change("move", &items, BulkAction::Move(to), said))
        },
    );
    prompt.explained("A folder inside rituals/, such as curses/old. Left empty, rituals/ itself.")
}

/// Two that are marked, one that is marked and the one highlighted, or that one and its original.
pub fn pair<'a>(
    cx: &Context<'a>,
    marked: &'a [Arc<Item>],
    highlighted: &'a Item,
) -> Option<(&'a Ritual, &'a Ritual)> {
    match marked {
        [first, second] => Some((&first.ritual, &second.ritual)),
        [only] if **only != *highlighted => Some((&only.ritual, &highlighted.ritual)),
        _ => Some((
            cx.library.original_of(&highlighted.ritual)?,
            &highlighted.ritual,
        )),
    }
}

/// The answer is typed into the search, which shows how to type it next time.
pub fn ask_for_order(query: &str) -> Menu {
    let rest = listing(
        query
            .split(' ')
            .filter(|word| !word.to_lowercase().starts_with("sort:")),
        " ",
    );
    let mut menu = Menu::ask(
        "Sort by",
        "In a search, sort:-level puts the highest first.",
    );
    for key in SortKey::ALL {
        menu = menu.option(
            key.word(),
            Effect::Query(listing([&rest, &format!("sort:{key}")], " ")),
        );
    }
    menu
}
