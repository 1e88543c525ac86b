//! Which two rituals to compare, and the order that they are listed in.

use std::sync::Arc;

use super::LibraryRow;
use crate::library::Item;
use crate::library::search::query::SortKey;
use crate::rules::core::name;
use crate::rules::core::words::{Word, listing};
use crate::rules::design::ritual::Ritual;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::Effect;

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
            cx.shelf.original_of(&highlighted.ritual)?,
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

/// The spell that two or more words begin, unless the library has a ritual of it or of that name.
pub(super) fn spell_without_a_ritual(cx: &Context, query: &str) -> Option<LibraryRow> {
    let typed = name::fold(query.trim());
    if !typed.contains(' ') {
        return None;
    }
    let is_meant = |name: &str| name::fold(name).starts_with(&typed);
    let spell = cx.spells.all().iter().find(|spell| is_meant(&spell.name))?;
    let has_it =
        |item: &Arc<Item>| is_meant(item.ritual.name()) || is_meant(item.ritual.spell_name());
    (!cx.shelf.items().iter().any(has_it)).then(|| LibraryRow::Spell(Box::new(spell.clone())))
}
