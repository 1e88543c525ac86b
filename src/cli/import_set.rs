//! `ritual import` of a folder.

use super::Call;
use super::args::ImportArgs;
use super::import::{DRY_RUN, ask};
use super::output::{CommandError, CommandResult, note};
use crate::library::Change;
use crate::library::set::Keep;
use crate::report::format::Piece;
use crate::report::ritual::set::{self, SetSummary};
use crate::rules::core::words::{join, only_if};
use std::collections::BTreeSet;

impl Call {
    pub fn import_set(&mut self, args: &ImportArgs) -> CommandResult {
        self.need_house_rules()?;
        let (read, context) = (self.library.read_set(&args.file)?, self.library.context());
        set::cautions(&read)
            .to_text(usize::MAX / 2)
            .lines()
            .for_each(note);
        let mut arrivals = read.arrivals;
        let (summary, mut page) = (SetSummary::of(&arrivals), set::page(&arrivals, context));
        page.add(Piece::Gap);
        if args.dry_run {
            page.text(DRY_RUN);
            return self.output.page(|| summary, || page);
        }
        let is_meant =
            |key: &str, taken: &str| key == taken || key.split('.').any(|part| part == taken);
        let differing = arrivals
            .iter()
            .filter(|own| own.differs() && !args.take.is_empty());
        let keys: BTreeSet<String> = differing
            .flat_map(|own| set::keys(own, context))
            .map(|own| own.0)
            .collect();
        if let Some(taken) = args
            .take
            .iter()
            .find(|taken| !keys.is_empty() && !keys.iter().any(|key| is_meant(key, taken)))
        {
            return Err(CommandError::Failed(format!(
                "Nothing was imported, since no ritual differs in \"{taken}\". These keys differ: {}.",
                join(&keys)
            )));
        }
        for arrival in arrivals.iter_mut().filter(|own| own.differs()) {
            let question = || {
                format!(
                    "{}Take [t]heirs, keep [m]ine, keep [b]oth, or choose [k]ey by key?",
                    set::differences(arrival, context).to_text(78)
                )
            };
            arrival.keep = if args.replace {
                Keep::Theirs
            } else if !args.take.is_empty() {
                arrival.taken = set::keys(arrival, context)
                    .into_iter()
                    .map(|own| own.0)
                    .filter(|key| args.take.iter().any(|taken| is_meant(key, taken)))
                    .collect();
                Keep::ByKey
            } else if args.keep_both {
                Keep::Both
            } else {
                match ask(question()).as_deref() {
                    Some("t" | "theirs") => Keep::Theirs,
                    Some("m" | "mine") => Keep::Mine,
                    Some("b" | "both") => Keep::Both,
                    Some("k") => {
                        let is_taken = |(_, words): &(String, String)| {
                            matches!(
                                ask(format!("{words}\nTake [t]heirs, or keep [m]ine?")).as_deref(),
                                Some("t" | "theirs")
                            )
                        };
                        arrival.taken = set::keys(arrival, context)
                            .into_iter()
                            .filter(is_taken)
                            .map(|own| own.0)
                            .collect();
                        Keep::ByKey
                    }
                    _ => {
                        note(page.to_text(78).trim_end());
                        return Err(CommandError::Failed(format!(
                            "Nothing was imported, since your own differ: {}. Use --keep-both, --replace or --take.",
                            join(&summary.changed)
                        )));
                    }
                }
            };
        }
        let replaces = arrivals
            .iter()
            .any(|own| own.differs() && (own.keep == Keep::Theirs || !own.taken.is_empty()));
        self.library.commit(Change::ImportSet(arrivals))?;
        page.text(format!(
            "It is imported.{}",
            only_if(
                replaces,
                " What was replaced is in the library's trash folder."
            )
        ));
        self.answer_after_change(true, summary, page)
    }
}
