//! Starts a book's file, and makes the book from it.

use std::path::PathBuf;

use super::files;
use crate::library::Library;
use crate::library::book::Book;
use crate::library::fs::{disk, scan};
use crate::library::toml::document;
use crate::report::errors::brief;
use crate::report::format::{Page, Piece};
use crate::report::players::Audience;
use crate::report::ritual::book;
use crate::report::ritual::handout::Format;
use crate::rules::core::words::count;

use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::{BookEffect, Effect, TerminalEffect};
use crate::tui::state::question::Question;

pub fn carry_out(library: &Library, effect: BookEffect) -> Effect {
    let folder = library.folder.books();
    match effect {
        BookEffect::Choose(rituals) => {
            let mut menu = Menu::ask(
                "Make a book",
                "A book is a small file that names its chapters. It is kept in the library's books folder.",
            );
            for path in scan::files(&folder, "toml", 1) {
                menu = menu.option(&disk::stem(&path), Effect::open(what_to_do(path, "")));
            }
            Effect::open(menu.answer(
                'n',
                &format!(
                    "Start a new one, from the {} listed or marked",
                    count(rituals.len() as i64, "ritual")
                ),
                Effect::ask(Question::BookTitle(rituals)),
            ))
        }
        BookEffect::Start {
            title,
            author,
            rituals,
        } => {
            let path = disk::free_path(&folder, &title, "toml");
            match document::save(
                &path,
                &disk::Text::default(),
                &Book::default(),
                &Book {
                    copyright: this_year().to_string(),
                    ..library.draft_book(&title, &author, &rituals)
                },
            ) {
                Ok(()) => Effect::open(what_to_do(
                    path,
                    "It has a chapter for each school. Edit its file to give it an introduction or other chapters.",
                )),
                Err(why) => Effect::complain(why),
            }
        }
        BookEffect::Make(path, audience) => match library.gather_book(&path) {
            Ok(gathered) => {
                let edition = format!(
                    "{}-{}.html",
                    disk::stem(&path),
                    if audience.is_gm() { "gm" } else { "players" }
                );
                let written = files::write(
                    &library.folder.handouts().join(edition),
                    &book::text(&gathered, Format::Html, audience, library.context()),
                );
                let warnings = Page(
                    book::warnings(&gathered)
                        .into_iter()
                        .map(Piece::Warning)
                        .collect(),
                );
                Effect::all([
                    if warnings.0.is_empty() {
                        Effect::None
                    } else {
                        Effect::read("Before you publish it", warnings)
                    },
                    written,
                ])
            }
            Err(why) => Effect::complain(brief(&why)),
        },
    }
}

fn what_to_do(path: PathBuf, words: &str) -> Menu {
    let make = |audience| Effect::Book(BookEffect::Make(path.clone(), audience));
    Menu::ask(&disk::stem(&path), words)
        .answer('m', "Make the book, as a page to print", make(Audience::Gm))
        .answer(
            'p',
            "Make it for players, with no DCs, backlash or GM notes",
            make(Audience::Players { with_dc: false }),
        )
        .answer(
            'e',
            "Edit its file",
            Effect::Terminal(TerminalEffect::Editor(path.clone())),
        )
}

/// By the mean length of a year, which is near enough for a copyright line.
fn this_year() -> u64 {
    let since_1970 = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    1970 + since_1970.as_secs() / 31_556_952
}
