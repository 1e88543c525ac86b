//! What importing a list of spells does.

use crate::library::diff::Repriced;
use crate::library::import::spell_list::SpellList;
use crate::report::format::{Page, Piece};
use crate::rules::core::words::{count, listing};

/// What an import adds, the DCs that it moves, and every row and column that it leaves out.
pub fn imported(list: &SpellList, repriced: &[Repriced], verb: &str) -> Page {
    let mut page = Page::default();
    if !repriced.is_empty() {
        page.heading(&format!(
            "The DC moves in {} of yours",
            count(repriced.len() as i64, "ritual")
        ));
    }
    for Repriced {
        name,
        dc_before,
        dc_after,
    } in repriced
    {
        page.add(Piece::Bullet(format!(
            "{name}: DC {dc_before} to {dc_after}"
        )));
    }
    if !list.unread.is_empty() {
        page.heading("Columns left out");
        page.text(list.unread.join(", "));
    }
    page.heading(&format!(
        "{verb} {}",
        count(list.added.len() as i64, "spell")
    ));
    page.text(listing(list.added.iter().map(|spell| &spell.name), "; "));
    if !list.skipped.is_empty() {
        page.heading(&format!(
            "Skipped {}",
            count(list.skipped.len() as i64, "row")
        ));
    }
    page.0.extend(
        list.skipped
            .iter()
            .map(|row| Piece::Bullet(row.to_string())),
    );
    page
}
