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

impl Call {
    pub fn import_set(&mut self, args: &ImportArgs) -> CommandResult {
        self.need_house_rules()?;
        let (mut arrivals, context) = (self.library.read_set(&args.file)?, self.library.context());
        let (summary, mut page) = (SetSummary::of(&arrivals), set::page(&arrivals, context));
        page.add(Piece::Gap);
        if args.dry_run {
            page.text(DRY_RUN);
            return self.output.page(|| summary, || page);
        }
        for arrival in arrivals.iter_mut().filter(|own| own.differs()) {
            let question = || {
                format!(
                    "{}Take [t]heirs, keep [m]ine, or keep [b]oth?",
                    set::differences(arrival, context).to_text(78)
                )
            };
            arrival.keep = if args.replace {
                Keep::Theirs
            } else if args.keep_both {
                Keep::Both
            } else {
                match ask(question()).as_deref() {
                    Some("t" | "theirs") => Keep::Theirs,
                    Some("m" | "mine") => Keep::Mine,
                    Some("b" | "both") => Keep::Both,
                    _ => {
                        note(page.to_text(78).trim_end());
                        return Err(CommandError::Failed(format!(
                            "Nothing was imported, since your own differ: {}. Use --keep-both or --replace.",
                            join(&summary.changed)
                        )));
                    }
                }
            };
        }
        let replaces = arrivals
            .iter()
            .any(|own| own.differs() && own.keep == Keep::Theirs);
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
