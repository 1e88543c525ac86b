//! A file that can't be used, in words.

use super::{Audience, Block, Page};
use crate::library::Fault;
use crate::rules::core::words::capital;

/// "party.toml, line 3: ...", for one line of the screen.
pub fn brief(fault: &Fault) -> String {
    let line = fault
        .place
        .as_ref()
        .map(|place| format!(", line {}", place.line))
        .unwrap_or_default();
    format!("{}{line}: {}", fault.file_name(), fault.cause)
}

pub fn fault_page(fault: &Fault, audience: Audience) -> Page {
    let mut page = Page(vec![
        Block::Title(fault.file_name()),
        Block::Problem(capital(&fault.cause)),
    ]);
    if let Some(place) = &fault.place {
        page.heading(&format!("Line {}, column {}", place.line, place.column));
        // The line could be a GM's note.
        if audience.is_gm() {
            page.add(Block::Verbatim(place.excerpt.clone()));
        }
    }
    page.add(Block::Gap);
    page.add(Block::Aside(fault.path.display().to_string()));
    page
}
