//! A file that can't be used, in words.

use super::{Audience, Block, Page};
use crate::library::FileError;
use crate::rules::core::words::capital;

/// "party.toml, line 3: ...", for one line of the screen.
pub fn brief(error: &FileError) -> String {
    let line = error
        .place
        .as_ref()
        .map(|place| format!(", line {}", place.line))
        .unwrap_or_default();
    format!("{}{line}: {}", error.file_name(), error.cause)
}

pub fn error_page(error: &FileError, audience: Audience) -> Page {
    let mut page = Page(vec![
        Block::Title(error.file_name()),
        Block::Problem(capital(&error.cause)),
    ]);
    if let Some(place) = &error.place {
        page.heading(&format!("Line {}, column {}", place.line, place.column));
        // The line could be a GM's note.
        if audience.is_gm() {
            page.add(Block::Verbatim(place.excerpt.clone()));
        }
    }
    page.add(Block::Gap);
    page.add(Block::Aside(error.path.display().to_string()));
    page
}
