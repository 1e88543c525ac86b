//! All that a command prints goes through here, so no file's text can command the terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;
use serde_json::Value;

use crate::library::fs::disk::Text;
use crate::library::toml::document;
use crate::library::{CommitError, FileError};
use crate::report::format::{Page, harmless, is_command};
use crate::rules::core::words::only_if;
use crate::rules::design::Design;

const WIDTH: usize = 80;

/// Why a command did not do its job.
pub enum CommandError {
    /// Exit status 1.
    Failed(String),
    /// Exit status 2.
    WrongCall(String),
}

pub type CommandResult = Result<(), CommandError>;

impl CommandError {
    pub fn wrong_call(why: impl Display) -> Self {
        Self::WrongCall(why.to_string())
    }

    pub fn failed(why: impl Display) -> Self {
        Self::Failed(why.to_string())
    }
    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Failed(message) => (1, message),
            Self::WrongCall(message) => (2, message),
        };
        note(message);
        ExitCode::from(status)
    }
}

impl From<FileError> for CommandError {
    fn from(error: FileError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<CommitError> for CommandError {
    fn from(refused: CommitError) -> Self {
        Self::Failed(refused.to_string())
    }
}

/// A message on standard error, which may well be closed.
pub fn note(message: impl Display) {
    writeln!(io::stderr(), "ritual: {}", harmless(&message.to_string())).ok();
}

fn write(text: &str) -> CommandResult {
    let mut stdout = io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(CommandError::Failed(
            format!("The answer can't be written: {error}"),
        )),
        _ => Ok(()),
    }
}

/// Prints an answer, as text or as JSON.
#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn either<T: Serialize>(
        self,
        json: impl FnOnce() -> T,
        text: impl FnOnce() -> String,
    ) -> CommandResult {
        if self.json {
            print_json(&json())
        } else {
            write(&harmless(&text()))
        }
    }

    pub fn page<T: Serialize>(
        self,
        json: impl FnOnce() -> T,
        page: impl FnOnce() -> Page,
    ) -> CommandResult {
        self.either(json, || page().to_text(WIDTH))
    }

    /// Rows for a spreadsheet, which must not take a text for a formula.
    pub fn csv(self, rows: impl Iterator<Item = Vec<Value>>) -> CommandResult {
        let cell = |value: Value| match value {
            Value::Null => String::new(),
            Value::String(text) => {
                let guard = only_if(text.trim_start().starts_with(['=', '+', '-', '@']), "'");
                guard + &harmless(&text)
            }
            number => number.to_string(),
        };
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::new());
        for row in rows {
            writer
                .write_record(row.into_iter().map(cell))
                .map_err(CommandError::failed)?;
        }
        let bytes = writer.into_inner().map_err(CommandError::failed)?;
        // Without a byte-order mark, Excel reads anything but ASCII in the wrong encoding.
        let mark = only_if(!bytes.is_ascii(), "\u{feff}");
        write(&(mark + &String::from_utf8_lossy(&bytes)))
    }

    /// A whole file's text, which JSON gives as `text`.
    pub fn document(self, text: String) -> CommandResult {
        self.either(|| serde_json::json!({ "text": text }), || text.clone())
    }
}

pub fn print_json(value: &impl Serialize) -> CommandResult {
    let text = serde_json::to_string_pretty(value)
        .map_err(|error| CommandError::Failed(error.to_string()))?;
    // JSON itself escapes only the first 32 control characters.
    let mut escaped = String::with_capacity(text.len() + 1);
    for c in text.chars() {
        if c != '\n' && is_command(c) {
            escaped += &format!("\\u{:04x}", u32::from(c))
        } else {
            escaped.push(c)
        }
    }
    write(&(escaped + "\n"))
}

/// A design as the text of its file.
pub fn file_text(design: &Design) -> Result<String, FileError> {
    let bytes = document::rewritten(
        std::path::Path::new("ritual.toml"),
        &Text::default(),
        &Design::default(),
        design,
    )?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
