//! Reads a file of spells so that one bad spell costs only itself.

use std::ops::Range;
use std::path::Path;

use toml::de::DeTable;

use super::document::{self, SpellFile};
use crate::library::fs::error::{FileError, clipped};
use crate::rules::core::name;
use crate::rules::spell::Spell;

/// The spells of a file that read, and a fault for each that doesn't.
#[derive(Debug, Default, PartialEq)]
pub struct SpellsRead {
    pub spells: Vec<Spell>,
    pub left_out: Vec<FileError>,
}

fn is_header(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or_default().trim();
    let key = line
        .strip_prefix("[[")
        .and_then(|rest| rest.strip_suffix("]]"));
    key.is_some_and(|key| name::same(key, "spells"))
}

/// Whether a TOML text is a list of spells, and not a ritual.
pub fn is_spell_file(text: &str) -> bool {
    text.lines().any(is_header) || !inline_pieces(text).is_empty()
}

/// Where each spell under a `[[spells]]` begins, and a file of it alone.
fn headed_pieces(text: &str) -> Vec<(usize, String)> {
    let (mut pieces, mut offset) = (Vec::<(usize, String)>::new(), 0);
    for line in text.split_inclusive('\n') {
        match pieces.last_mut() {
            _ if is_header(line) => pieces.push((offset, line.to_owned())),
            Some((_, piece)) => *piece += line,
            None => {}
        }
        offset += line.len();
    }
    pieces
}

/// The same for the spells of a list in brackets.
fn inline_pieces(text: &str) -> Vec<(usize, String)> {
    let (table, _) = DeTable::parse_recoverable(text);
    let list = table
        .get_ref()
        .iter()
        .find(|(key, _)| name::same(key.get_ref(), "spells"));
    let items = list.and_then(|(_, list)| list.get_ref().as_array());
    let piece = |span: Range<usize>| Some((span.start, format!("spells = [{}]", text.get(span)?)));
    items
        .into_iter()
        .flatten()
        .filter_map(|item| piece(item.span()))
        .collect()
}

pub fn read(path: &Path, text: &str) -> Result<SpellsRead, FileError> {
    let whole_fault = match document::parse::<SpellFile>(path, text) {
        Ok(file) => {
            return Ok(SpellsRead {
                spells: file.spells,
                left_out: Vec::new(),
            });
        }
        Err(error) => error,
    };
    let mut pieces = headed_pieces(text);
    if pieces.is_empty() {
        pieces = inline_pieces(text);
    }
    // A fault above the first spell, such as a newer format, is the whole file's.
    let line_of = |offset: usize| text[..offset].matches('\n').count() + 1;
    let first_line = pieces.first().map_or(usize::MAX, |first| line_of(first.0));
    if whole_fault
        .place
        .as_ref()
        .is_none_or(|place| place.line < first_line)
    {
        return Err(whole_fault);
    }
    let (mut read, mut line, mut counted) = (SpellsRead::default(), 0, 0);
    for (offset, piece) in pieces {
        line += text[counted..offset].matches('\n').count();
        counted = offset;
        match document::parse::<SpellFile>(path, &piece) {
            Ok(file) => read.spells.extend(file.spells),
            Err(mut error) => {
                let which = name_in(&piece).map_or("a spell".into(), |name| {
                    format!("the spell {}", clipped(&name, 60))
                });
                error.cause = format!("{which} is left out: {}", error.cause);
                error.place.iter_mut().for_each(|place| place.line += line);
                read.left_out.push(error);
            }
        }
    }
    if read.left_out.is_empty() {
        Err(whole_fault)
    } else {
        Ok(read)
    }
}

fn name_in(piece: &str) -> Option<String> {
    let (table, _) = DeTable::parse_recoverable(piece);
    let spell = table
        .get_ref()
        .values()
        .next()?
        .get_ref()
        .as_array()?
        .first()?
        .get_ref()
        .as_table()?;
    let (_, name) = spell
        .iter()
        .find(|(key, _)| name::same(key.get_ref(), "name"))?;
    name.get_ref().as_str().map(String::from)
}
