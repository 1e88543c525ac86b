//! The version of each kind of JSON file, and the steps that bring an old file up to date.

use serde_json::Value;

use crate::library::toml::read::newer_format;

/// Turns a file of one version into the next. It works on plain JSON, so old shapes need no types.
pub type Migration = fn(&mut Value);

/// A kind of stored file. Its version is 1, and one more for each migration.
pub struct Versions(pub &'static [Migration]);

pub const JOURNAL: Versions = Versions(&[]);
pub const DRAFTS: Versions = Versions(&[]);
pub const SETTINGS: Versions = Versions(&[]);

/// A file that a later release wrote.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{}", newer_format(*.found, *.newest))]
pub struct TooNew {
    found: i64,
    newest: i64,
}

impl Versions {
    pub fn newest(&self) -> i64 {
        self.0.len() as i64 + 1
    }

    /// Runs the migrations that the file's `format` has yet to go through. The file itself is left alone.
    pub fn upgrade(&self, file: &mut Value) -> Result<(), TooNew> {
        let (found, newest) = (file["format"].as_i64().unwrap_or(1).max(1), self.newest());
        if found > newest {
            return Err(TooNew { found, newest });
        }
        for migrate in &self.0[found as usize - 1..] {
            migrate(file);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_file_goes_through_just_the_steps_that_it_has_missed() {
        let versions = Versions(&[|file| file["a"] = 1.into(), |file| file["b"] = 2.into()]);
        let upgraded = |format: i64| {
            let mut file = json!({ "format": format });
            versions
                .upgrade(&mut file)
                .map(|()| (file["a"].as_i64(), file["b"].as_i64()))
        };
        assert_eq!(upgraded(1), Ok((Some(1), Some(2))));
        assert_eq!(upgraded(2), Ok((None, Some(2))));
        assert_eq!(upgraded(3), Ok((None, None)));
        assert_eq!(
            upgraded(4),
            Err(TooNew {
                found: 4,
                newest: 3
            })
        );
    }
}
