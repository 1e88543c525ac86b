//! Why a file can't be used, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use unicode_width::UnicodeWidthStr;

/// Why a file can't be read or written.
#[derive(Clone, Debug, PartialEq)]
pub struct FileError {
    pub path: PathBuf,
    pub cause: String,
    pub place: Option<FilePosition>,
    /// The name that a broken ritual file gives itself.
    pub name: Option<String>,
}

/// Where in a file's text a fault is.
#[derive(Clone, Debug, PartialEq)]
pub struct FilePosition {
    pub line: usize,
    pub column: usize,
    /// The line's text, and a caret under it.
    pub excerpt: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self {
            path: path.to_owned(),
            cause: clipped(&cause.to_string(), 500),
            place: None,
            name: None,
        }
    }

    pub fn at(path: &Path, text: &str, offset: usize, cause: impl fmt::Display) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let lead: Vec<char> = before
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .chars()
            .collect();
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let shown: String = lead[lead.len().saturating_sub(30)..]
            .iter()
            .copied()
            .map(visible)
            .collect();
        let rest: String = after
            .chars()
            .take_while(|c| *c != '\n')
            .take(40)
            .map(visible)
            .collect();
        let excerpt = format!("{shown}{rest}\n{}^", " ".repeat(shown.width()));
        let place = FilePosition {
            line: before.matches('\n').count() + 1,
            column: lead.len() + 1,
            excerpt,
        };
        Self {
            place: Some(place),
            ..Self::new(path, cause)
        }
    }

    pub fn file_name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        match &self.place {
            None => write!(f, ": {}", self.cause),
            Some(FilePosition {
                line,
                column,
                excerpt,
            }) => {
                write!(
                    f,
                    ":{line}:{column}: {}\n    {}",
                    self.cause,
                    excerpt.replace('\n', "\n    ")
                )
            }
        }
    }
}

impl std::error::Error for FileError {}

/// Keeps a huge value from making a huge message.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
