//! Files, handouts and the command line.

mod book_tables;
mod books;
mod campaigns;
mod commands;
mod comparing;
mod consequences;
mod errors;
mod folders;
mod format_1;
mod handouts;
mod house_rules;
mod keeping_lines;
mod listing;
mod manual;
mod pastes;
pub mod pasting;
mod properties;
mod releases;
mod ritual_import;
mod saving;
mod search;
mod secrets;
mod settling;
mod spell_forms;
mod spell_import;
mod state_dir;
mod typing;
mod vault;
mod watching;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use ritual_workbench::library::{
    Change, CommitError, Committed, DesignSource, Edit, Folder, Library, OnClash,
};
use ritual_workbench::rules::design::Design;
use ritual_workbench::rules::party::Party;
use serde_json::Value;

use crate::sandbox::Sandbox;

/// A sound ritual of one check at DC 21, whose toll is 1 Con damage.
const WARD: &str = "name = \"Ward\"\n\n[spell]\nname = \"Alarm\"\n\n[toll]\nability_damage = 1\n";

/// A file with every key, each with a comment or at its default.
const CURSE: &str = include_str!("../../cases/rituals/moonlit-curse.toml");

fn open(sandbox: &Sandbox) -> Library {
    Library::open(Folder::new(Some(sandbox.library())).unwrap())
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A file beside the library, where commands run.
fn beside(sandbox: &Sandbox, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = sandbox.library().with_file_name(name);
    fs::write(&path, content).unwrap();
    path
}

/// Every file in the library but the empty lock files.
fn contents(sandbox: &Sandbox) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = walkdir::WalkDir::new(sandbox.library())
        .into_iter()
        .flatten();
    files
        .filter(|file| {
            file.file_type().is_file()
                && !file.file_name().to_string_lossy().ends_with(".lock")
                && file.file_name() != ".gitignore"
        })
        .map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap()))
        .collect()
}

fn design(library: &Library, name: &str) -> Design {
    library.shelf.called(name)[0].ritual.design.clone()
}

fn edit_ritual(
    library: &mut Library,
    name: &str,
    on_clash: OnClash,
    change: impl FnOnce(&mut Design),
) -> Result<Committed, CommitError> {
    let (source, edit) = (
        library.shelf.called(name)[0].source(),
        Edit::of(&design(library, name), change),
    );
    library.commit(Change::Ritual {
        source,
        edit: Box::new(edit),
        on_clash,
    })
}

fn save_new(library: &mut Library, edited: Design) -> PathBuf {
    let edit = Box::new(Edit {
        base: Design::default(),
        edited,
    });
    saved(library.commit(Change::Ritual {
        source: DesignSource::New,
        edit,
        on_clash: OnClash::Ask,
    }))
}

fn saved(result: Result<Committed, CommitError>) -> PathBuf {
    match result {
        Ok(Committed::Saved(path)) => path,
        Ok(Committed::Files(steps)) => steps.last().unwrap().path().to_owned(),
        other => panic!("not saved: {other:?}"),
    }
}

fn edit_party(
    library: &mut Library,
    change: impl FnOnce(&mut Party),
) -> Result<Committed, CommitError> {
    library.commit(Change::Party {
        edit: Box::new(Edit::of(&library.party, change)),
        on_clash: OnClash::Ask,
    })
}

/// One key's text in each object of an array.
fn each<'a>(array: &'a Value, key: &str) -> Vec<&'a str> {
    array
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item[key].as_str().unwrap())
        .collect()
}

/// The names of the user's own rituals.
fn own_names(library: &Library) -> Vec<&str> {
    library
        .shelf
        .items()
        .iter()
        .filter(|item| item.path.is_some())
        .map(|item| item.ritual.name())
        .collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} in:\n{text}");
}
