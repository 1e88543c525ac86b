//! Every speed figure beside its target: `cargo bench`, or `cargo bench -- search` for one group.
//! docs/performance.md gives the method.

mod keys;
mod launch;
mod libraries;
mod list;
mod odds;
mod running;
mod table;

use std::process::ExitCode;

use libraries::Libraries;
use table::Table;

type Group = (&'static str, fn(&Libraries, &mut Table));

/// Launches come first, while this process is small and so quick to fork.
const GROUPS: [Group; 10] = [
    ("launch", launch::first_frame),
    ("journal", launch::long_journal),
    ("idle", launch::idle),
    ("watch", launch::watch),
    ("designer", keys::designer),
    ("tuner", keys::tuner),
    ("search", keys::search),
    ("list", list::measure),
    ("vault", list::vault),
    ("odds", odds::measure),
];

fn main() -> ExitCode {
    let (flags, wanted): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|arg| arg.starts_with('-'));
    // `cargo test --all-targets` runs this too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    if let Some(unknown) = wanted
        .iter()
        .find(|word| GROUPS.iter().all(|group| group.0 != *word))
    {
        eprintln!(
            "There is no group {unknown}. They are: {}.",
            GROUPS.map(|group| group.0).join(", ")
        );
        return ExitCode::from(2);
    }
    let (libraries, mut table) = (Libraries::new(), Table::start());
    for (name, measure) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            measure(&libraries, &mut table);
        }
    }
    table.finish()
}
