//! A library and a state folder of a test's own, so that no test touches the user's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ritual");

pub struct Sandbox(TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A sandbox whose library starts as a copy of a folder under `tests/`.
    pub fn copy_of(folder: &str) -> Self {
        let sandbox = Self::new();
        let from = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests")
            .join(folder);
        for entry in walkdir::WalkDir::new(&from).into_iter().map(Result::unwrap) {
            if entry.file_type().is_file() {
                sandbox.write(
                    entry.path().strip_prefix(&from).unwrap(),
                    fs::read(entry.path()).unwrap(),
                );
            }
        }
        sandbox
    }

    pub fn library(&self) -> PathBuf {
        self.0.path().join("library")
    }

    pub fn state(&self) -> PathBuf {
        self.0.path().join("state")
    }

    /// `file` is relative to the library.
    pub fn write(&self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.library().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, file: impl AsRef<Path>) -> String {
        fs::read_to_string(self.library().join(file)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args).current_dir(self.0.path());
        command
            .env("RITUAL_LIBRARY", self.library())
            .env("RITUAL_STATE", self.state());
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        let output = self.command(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Runs a command with `--json`, and expects it to succeed.
    pub fn json(&self, args: &[&str]) -> Value {
        let ran = self.run(&[args, &["--json"]].concat());
        assert_eq!(ran.code, Some(0), "{args:?}: {}", ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }
}

/// How many times a long test goes round: `quick`, or `long` where LONG_RUNS is set, as it is in `.ci/run`.
pub fn rounds<T>(quick: T, long: T) -> T {
    if std::env::var_os("LONG_RUNS").is_some() {
        long
    } else {
        quick
    }
}
