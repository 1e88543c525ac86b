//! A file that can't be used, in words.

use crate::library::FileError;
use crate::report::format::{Page, Piece};
use crate::report::players::Audience;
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
        Piece::Title(error.file_name()),
        Piece::Problem(capital(&error.cause)),
    ]);
    if let Some(place) = &error.place {
        page.heading(&format!("Line {}, column {}", place.line, place.column));
        // The line could be a GM's note.
        if audience.is_gm() {
            page.add(Piece::Verbatim(place.excerpt.clone()));
        }
    }
    page.add(Piece::Gap);
    page.add(Piece::Aside(error.path.display().to_string()));
    page
}
