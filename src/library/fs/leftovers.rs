//! The temporary files that a crash in the middle of a write leaves behind.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::scan;

/// ".party.toml.Xy3kQ9", but not someone's own ".party.toml.backup" or ".party.toml.261227".
fn is_temporary(name: &str) -> bool {
    let Some((file, mark)) = name
        .strip_prefix('.')
        .and_then(|name| name.rsplit_once('.'))
    else {
        return false;
    };
    let is_ours = ["toml", "json"]
        .iter()
        .any(|ending| scan::has_ending(Path::new(file), ending));
    let is_word = mark.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    let is_random = !is_word && !mark.bytes().all(|byte| byte.is_ascii_digit());
    is_ours && is_random && mark.len() == 6 && mark.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Those in a folder and below it. Only while nothing is writing there are they all left over.
pub fn under(folder: &Path) -> Vec<PathBuf> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0
            || !entry.file_type().is_dir()
            || !scan::is_litter(&entry.file_name().to_string_lossy())
    };
    let files = WalkDir::new(folder)
        .into_iter()
        .filter_entry(is_shown)
        .flatten();
    files
        .filter(|file| is_temporary(&file.file_name().to_string_lossy()))
        .map(DirEntry::into_path)
        .collect()
}
