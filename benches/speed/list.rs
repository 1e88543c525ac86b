//! `ritual list` over many files: against bare TOML parsing, against a tenth as many, and its memory.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::libraries::{Libraries, Place};
use crate::table::{Table, medians, timed};

/// The least that listing could cost: reading and parsing each file, on as many threads as `list` uses.
fn parse_all(folder: &Path) {
    let paths: Vec<PathBuf> = std::fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let parse = |paths: &[PathBuf]| -> Vec<toml::Table> {
        paths
            .iter()
            .map(|path| std::fs::read_to_string(path).unwrap().parse().unwrap())
            .collect()
    };
    std::thread::scope(|scope| {
        for share in paths.chunks(paths.len().div_ceil(threads)) {
            scope.spawn(move || std::hint::black_box(parse(share)));
        }
    });
}

/// The output is read, as a script would read it.
fn run(command: &mut Command, files: usize) -> std::time::Duration {
    let mut output = None;
    let time = timed(|| output = command.output().ok());
    let output = output.unwrap_or_else(|| panic!("{command:?} can't be run"));
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{command:?} complained"
    );
    assert!(
        output.stdout.split(|byte| *byte == b'\n').count() > files,
        "{command:?} left files out"
    );
    time
}

/// Linux only. The list is longer than a pipe holds, so the process waits with its work done.
fn peak_mib(place: &Place) -> Option<f64> {
    let mut child = place
        .ritual(&["list"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
    child.wait_with_output().unwrap();
    let kib: f64 = status
        .ok()?
        .split_once("VmHWM:")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kib / 1024.0)
}

pub fn measure(libraries: &Libraries, table: &mut Table) {
    let (small, large) = (
        libraries.get("plain", 1_000),
        libraries.get("plain", 10_000),
    );

    let [bare, thousand, ten_thousand] = medians(31, || {
        let list = |place: &Place, files| run(&mut place.ritual(&["list"]), files);
        [
            timed(|| parse_all(&large.folder().rituals())),
            list(&small, 1_000),
            list(&large, 10_000),
        ]
    });
    table.ratio(
        "list, 10,000 files, against bare parsing",
        1.5,
        ten_thousand,
        bare,
    );
    table.ratio(
        "list, 10,000 files, against 1,000",
        12.0,
        ten_thousand,
        thousand,
    );
    const MEMORY: &str = "list, 10,000 files, peak memory";
    match peak_mib(&large) {
        Some(peak) => table.row(
            MEMORY,
            "under 100 MiB",
            peak < 100.0,
            format!("{peak:.1} MiB"),
        ),
        None => table.skip(MEMORY, "it needs Linux's /proc"),
    }
}

/// A vault in which every second ritual is a variant of the one before.
pub fn vault(libraries: &Libraries, table: &mut Table) {
    let export = |count: usize| {
        let place = libraries.get(&format!("vault-{count}"), 0);
        for n in 0..count {
            let parent = if n % 2 == 1 {
                format!("variant_of = 'Rite {}'", n - 1)
            } else {
                String::new()
            };
            std::fs::write(
                place.folder().rituals().join(format!("{n}.toml")),
                format!("name = 'Rite {n}'\nspell = 'Alarm'\n{parent}"),
            )
            .unwrap();
        }
        timed(|| {
            assert!(
                place
                    .ritual(&[
                        "export",
                        "--vault",
                        place.state.join("vault").to_str().unwrap()
                    ])
                    .output()
                    .unwrap()
                    .status
                    .success()
            )
        })
    };
    table.ratio(
        "Vault, 3,000 rituals, against 1,000",
        4.0,
        export(3_000),
        export(1_000),
    );
}
