//! Tells what a file that is to be imported holds, for the command line and the app alike.

use std::path::Path;

use encoding_rs::Encoding;

use super::pasted::{self, Told, Unread};
use super::sheet::structured;
use super::spell_list::{self, SpellList};
use crate::library::fs::disk::Text;
use crate::library::fs::error::FileError;
use crate::rules::spell::catalogue::Catalogue;

/// What a file holds, if it is not one ritual's TOML.
pub enum Contents {
    Spells(SpellList),
    /// Text for `pasted::read`, and why it is no spell list.
    Text {
        text: String,
        not_spells: Option<FileError>,
    },
}

/// `path` is only what to call it. With `told`, it is not tried as a spell list.
pub fn contents(
    path: &Path,
    bytes: &[u8],
    encoding: &'static Encoding,
    told: Told,
    known: &Catalogue,
) -> Result<Contents, FileError> {
    spell_list::refuse_workbook(path)?;
    if let Some(kind) = structured::unreadable_kind(bytes) {
        return Err(FileError::new(
            path,
            format!("it is {kind}. Copy its text, and paste that"),
        ));
    }
    let text = Text::decode(bytes, encoding).map(|text| text.body);
    let text = match text {
        Some(text)
            if told != Told::Nothing
                || pasted::read_structured(&text).is_some()
                || structured::ritual_text(&text).is_some() =>
        {
            return Ok(Contents::Text {
                text,
                not_spells: None,
            });
        }
        text => text,
    };
    match (
        spell_list::spell_list_in(path, bytes, encoding, known),
        text,
    ) {
        (Ok(list), _) => Ok(Contents::Spells(list)),
        (Err(error), None) => Err(error),
        (Err(error), Some(text))
            if spell_list::is_table(path)
                && matches!(
                    pasted::read(&text, told),
                    Err(Unread::Neither | Unread::TooLarge)
                ) =>
        {
            Err(error)
        }
        (Err(error), Some(text))
            if text.len() as u64 > pasted::LIMIT && error.cause.contains("limit") =>
        {
            Err(error)
        }
        (Err(error), Some(text)) => Ok(Contents::Text {
            text,
            not_spells: Some(error),
        }),
    }
}
