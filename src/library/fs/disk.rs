//! Bytes on disk: bounded reads, atomic writes, locks and safe names.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use encoding_rs::{Encoding, UTF_8};

use super::error::FileError;
use crate::rules::core::words::listing;

pub const MIB: u64 = 1 << 20;

/// A file's text with plain line ends, and the line end to write it back with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    pub body: String,
    /// Most of its lines ended in CRLF.
    crlf: bool,
}

impl Text {
    pub fn plain(body: &str) -> Self {
        Self {
            body: body.to_owned(),
            ..Self::default()
        }
    }

    /// `None` if the bytes are not in that encoding. A BOM overrules it.
    pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> Option<Self> {
        let (body, _, malformed) = encoding.decode(bytes);
        let crlf = 2 * body.matches("\r\n").count() > body.matches('\n').count();
        (!malformed && !body.contains('\0')).then(|| Self {
            body: body.replace("\r\n", "\n"),
            crlf,
        })
    }

    pub fn with_body(&self, body: String) -> Self {
        Self { body, ..*self }
    }

    /// Always UTF-8.
    pub fn encode(&self) -> Vec<u8> {
        self.body
            .replace('\n', if self.crlf { "\r\n" } else { "\n" })
            .into_bytes()
    }
}

pub fn too_large(path: &Path, limit: u64) -> FileError {
    FileError::new(
        path,
        format!("it is larger than the limit of {} MiB", limit / MIB),
    )
}

/// A path and what was found there, so that a scan needn't look at each file twice.
pub struct Seen<'a> {
    pub path: &'a Path,
    pub metadata: io::Result<fs::Metadata>,
}

impl<'a> Seen<'a> {
    pub fn at(path: &'a Path) -> Self {
        Self {
            path,
            metadata: fs::metadata(path),
        }
    }

    fn bytes(&self, limit: u64) -> Result<Vec<u8>, FileError> {
        let path = self.path;
        let unreadable =
            |error: &io::Error| FileError::new(path, format!("it can't be read: {error}"));
        let metadata = self.metadata.as_ref().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(FileError::new(
                path,
                if metadata.is_dir() {
                    "it is a folder"
                } else {
                    "it is not a plain file"
                },
            ));
        }
        let mut bytes = Vec::with_capacity(metadata.len().min(limit) as usize + 1);
        if metadata.len() <= limit {
            let read =
                File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
            read.map_err(|error| unreadable(&error))?;
        }
        if metadata.len().max(bytes.len() as u64) > limit {
            Err(too_large(path, limit))
        } else {
            Ok(bytes)
        }
    }

    pub fn text(&self, limit: u64) -> Result<Text, FileError> {
        Text::decode(&self.bytes(limit)?, UTF_8).ok_or_else(|| {
            FileError::new(
                self.path,
                "it is not UTF-8 text: save it as UTF-8 in your editor",
            )
        })
    }
}

pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    Seen::at(path).bytes(limit)
}

pub fn read(path: &Path, limit: u64) -> Result<Text, FileError> {
    Seen::at(path).text(limit)
}

/// A link that leads nowhere counts, so that it is reported and never written over.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> FileError + '_ {
    move |error| FileError::new(path, format!("it can't be written: {error}"))
}

fn make_room(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Replacing a file would get round its being read-only, so that is asked first.
pub fn refuse_read_only(path: &Path) -> Result<(), FileError> {
    if path
        .metadata()
        .is_ok_and(|metadata| metadata.permissions().readonly())
    {
        return Err(unwritable(path)(io::Error::other("it is read-only")));
    }
    Ok(())
}

/// Replaces a file whole or not at all, keeping any link that leads to it, and on Unix its permissions.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    refuse_read_only(path)?;
    let attempt = || {
        make_room(path)?;
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());

        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(bytes)?;
        file.commit()
    };
    attempt().map_err(unwritable(path))
}

pub fn rename(from: &Path, to: &Path) -> Result<(), FileError> {
    let moved = make_room(to).and_then(|()| match fs::rename(from, to) {
        // A linked folder may be on another drive.
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            fs::copy(from, to).and_then(|_| fs::remove_file(from))
        }
        renamed => renamed,
    });
    moved.map_err(|error| {
        FileError::new(
            from,
            format!("it can't be moved to {}: {error}", to.display()),
        )
    })
}

pub fn remove(path: &Path) -> Result<(), FileError> {
    if exists(path) {
        fs::remove_file(path).map_err(unwritable(path))
    } else {
        Ok(())
    }
}

fn lock_file(path: &Path) -> io::Result<File> {
    make_room(path)?;
    // Windows refuses to lock a file that is open only to append.
    File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
}

/// Keeps a file out of git. A library works without that, so a failure is no error.
fn ignore_in_git(path: &Path) {
    let (list, name) = (
        path.with_file_name(".gitignore"),
        path.file_name().unwrap_or_default().to_string_lossy(),
    );
    let old = if exists(&list) {
        read(&list, MIB)
    } else {
        Ok(Text::default())
    };
    if let Ok(old) = old
        && !old
            .body
            .lines()
            .any(|line| line.trim_start_matches('/') == name)
    {
        let lines = listing([old.body.trim_end(), &name], "\n");
        write(&list, &old.with_body(lines + "\n").encode()).ok();
    }
}

/// Waits for the lock, which is held until the file is dropped.
pub fn lock(path: &Path) -> Result<File, FileError> {
    let held = lock_file(path).and_then(|file| file.lock().map(|()| file));
    held.inspect(|_| ignore_in_git(path))
        .map_err(unwritable(path.parent().unwrap_or(path)))
}

/// `None` if another process holds it.
pub fn try_lock(path: &Path) -> Result<Option<File>, FileError> {
    let file = lock_file(path).map_err(unwritable(path))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(unwritable(path)(error)),
    }
}

/// A lock that ends the moment that it is dropped. Closing its file is not enough while a child process
/// that is being started still shares it.
pub struct Held(pub File);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

/// The names in a folder, sorted. A folder that isn't there is empty.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    names.sort();
    names
}

/// The names that Windows keeps for itself, with any ending.
pub fn is_device(name: &str) -> bool {
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_ascii_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit());
    matches!(port, Some("com" | "lpt")) || matches!(stem.as_str(), "con" | "prn" | "aux" | "nul")
}

/// A file stem that Linux, macOS and Windows all accept.
pub fn slug(name: &str) -> String {
    let ascii = any_ascii::any_ascii(name).to_lowercase().replace('\'', "");
    let words: Vec<&str> = ascii
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|w| !w.is_empty())
        .collect();
    let slug: String = words.join("-").chars().take(60).collect();
    match slug.trim_end_matches('-') {
        "" => "ritual".into(),
        device if is_device(device) => format!("{device}-ritual"),
        slug => slug.into(),
    }
}

/// Gives out paths that no file has, whatever the letter case. It lists each folder once.
#[derive(Default)]
pub struct FreePaths(HashMap<PathBuf, HashSet<String>>);

impl FreePaths {
    pub fn take(&mut self, folder: &Path, name: &str, ending: &str) -> PathBuf {
        let taken = self.0.entry(folder.to_owned()).or_insert_with(|| {
            names_in(folder)
                .iter()
                .map(|name| name.to_lowercase())
                .collect()
        });
        let stem = slug(name);
        let mut names = std::iter::once(format!("{stem}.{ending}"))
            .chain((2..).map(|n| format!("{stem}-{n}.{ending}")));
        folder.join(
            names
                .find(|name| taken.insert(name.clone()))
                .unwrap_or_default(),
        )
    }
}

pub fn free_path(folder: &Path, name: &str, ending: &str) -> PathBuf {
    FreePaths::default().take(folder, name, ending)
}

pub fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_makes_a_safe_stem() {
        assert_eq!(slug("Fée’s Bargain: ../the <end>?"), "fees-bargain-the-end");
        assert_eq!(slug("CON"), "con-ritual");
        assert_eq!(slug("lpt1."), "lpt1-ritual");
        assert_eq!(slug("..."), "ritual");
        assert_eq!(slug(&"x".repeat(999)).len(), 60);
    }
}
