//! `ritual check`: every file that can't be read, and every rule that is broken.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::output::{CommandError, CommandResult};
use super::{Call, json};
use crate::library::fs::{disk, scan};
use crate::library::journal::Entry;
use crate::library::toml::document::{self, Document, SpellFile};
use crate::library::toml::read;
use crate::library::{FileError, Item};
use crate::report::play::journal;
use crate::rules::core::rule_note::{RuleNotes, Topic, Warning};
use crate::rules::core::words::{count, only_if};
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::party::lineup::Lineup;
use crate::rules::systems::assessment::Assessment;

impl Call {
    fn review(&self, item: Arc<Item>) -> Verdict {
        let circle = Lineup::default().gather_present(&item.ritual, &self.library.party);
        let mut rule_notes =
            Assessment::of(&item.ritual, &circle, self.library.context()).rule_notes;
        if let same @ [_, _, ..] = self.library.shelf.called(item.ritual.name()) {
            rule_notes.warn(
                Warning::DuplicateName,
                Topic::Spell,
                super::browse::namesakes(same),
            );
        }
        Verdict::Ritual(item, rule_notes)
    }

    /// A file's kind is told from its name, or its folder's.
    fn check_file(&self, path: &Path) -> Verdict {
        fn reads<D: Document>(path: &Path) -> Result<Verdict, FileError> {
            document::parse::<D>(path, &disk::read(path, D::LIMIT)?.body)
                .map(|_| Verdict::Sound(path.to_owned()))
        }
        let is = |path: &Path, name: &str| {
            path.file_name()
                .is_some_and(|own| own.eq_ignore_ascii_case(name))
        };
        let folder = std::path::absolute(path)
            .ok()
            .and_then(|path| path.parent().map(Path::to_owned))
            .unwrap_or_default();
        let verdict = if is(path, "party.toml") && !is(&folder, "rituals") {
            reads::<Party>(path)
        } else if is(path, "house-rules.toml") && !is(&folder, "rituals") {
            reads::<HouseRules>(path)
        } else if is(&folder, "books") && !folder.ancestors().any(|above| is(above, "rituals")) {
            self.library.gather_chapters(path).map(|gathered| {
                let mut rule_notes = RuleNotes::default();
                gathered
                    .warnings
                    .into_iter()
                    .for_each(|words| rule_notes.warn(Warning::LeftOut, Topic::Spell, words));
                Verdict::Warned(path.to_owned(), rule_notes)
            })
        } else if is(&folder, "spells") {
            reads::<SpellFile>(path)
        } else {
            Item::read(path, &self.library.spells).map(|item| self.review(Arc::new(item)))
        };
        verdict.unwrap_or_else(Verdict::Unreadable)
    }

    pub fn check(&mut self, files: &[PathBuf]) -> CommandResult {
        let verdicts: Vec<Verdict> = if files.is_empty() {
            let errors = self.library.audit();
            let rituals = self
                .library
                .shelf
                .items()
                .iter()
                .map(|item| self.review(item.clone()));
            errors
                .into_iter()
                .map(Verdict::Unreadable)
                .chain(self.library.owed().into_iter().map(Verdict::owed))
                .chain(Verdict::copied_ids(self.library.folder.party()))
                .chain(
                    scan::files(&self.library.folder.books(), "toml", 1)
                        .iter()
                        .map(|path| self.check_file(path)),
                )
                .chain(rituals)
                .collect()
        } else {
            let broken_rules = self.library.errors.house_rules.clone().filter(|error| {
                !files
                    .iter()
                    .any(|f| f.file_name() == error.path.file_name())
            });
            files
                .iter()
                .map(|path| self.check_file(path))
                .chain(broken_rules.map(Verdict::Unreadable))
                .collect()
        };
        let failed = verdicts.iter().filter(|verdict| verdict.fails()).count() as i64;
        let is_a_file = |verdict: &&Verdict| !matches!(verdict, Verdict::Ritual(item, _) if item.path.is_none());
        let files = count(verdicts.iter().filter(is_a_file).count() as i64, "file");
        let all_well = only_if(
            failed == 0,
            format!("{files} checked, with no errors or problems.\n"),
        );
        self.output.either(
            || verdicts.iter().map(Verdict::json).collect::<Vec<_>>(),
            || {
                verdicts
                    .iter()
                    .map(Verdict::text)
                    .chain([all_well])
                    .collect()
            },
        )?;
        if failed == 0 {
            Ok(())
        } else {
            Err(CommandError::Failed(format!(
                "{failed} of {files} had an error or a problem."
            )))
        }
    }
}

/// What `check` found in one file.
enum Verdict {
    Ritual(Arc<Item>, RuleNotes),
    /// A party, house-rules or spell file that reads.
    Sound(PathBuf),
    Unreadable(FileError),
    /// A file that reads, and is worth a look.
    Warned(PathBuf, RuleNotes),
}

impl Verdict {
    fn owed((path, entry): (PathBuf, Entry)) -> Self {
        let mut rule_notes = RuleNotes::default();
        rule_notes.warn(Warning::Owed, Topic::Leader, journal::owed(&entry));
        Self::Warned(path, rule_notes)
    }

    /// Reading the party tells its characters apart, so this looks at what is written.
    fn copied_ids(path: PathBuf) -> Option<Self> {
        let written = read::conform(
            &path,
            &disk::read(&path, Party::LIMIT).ok()?.body,
            Party::shape(),
        )
        .ok()?;
        let (written, party) = (
            Party::deserialize(&written).ok()?,
            document::open::<Party>(&path).ok()?.1,
        );
        let mut rule_notes = RuleNotes::default();
        for (sheet, id) in written
            .characters
            .iter()
            .filter_map(|own| Some((own, own.id.as_ref()?)))
        {
            if let Some(owner) = party.get(id).filter(|owner| owner.name != sheet.name) {
                let message = format!(
                    "{} has the `id` of {}, who keeps it. Delete that line from {0}'s block.",
                    sheet.name, owner.name
                );
                rule_notes.warn(Warning::DuplicateId, Topic::Leader, message);
            }
        }
        (!rule_notes.warnings.is_empty()).then_some(Self::Warned(path, rule_notes))
    }

    fn fails(&self) -> bool {
        match self {
            Self::Ritual(_, rule_notes) => !rule_notes.problems.is_empty(),
            Self::Sound(_) | Self::Warned(..) => false,
            Self::Unreadable(_) => true,
        }
    }

    fn json(&self) -> json::Checked {
        let (path, name, error, review) = match self {
            Self::Ritual(item, rule_notes) => (
                item.path.as_ref(),
                Some(item.ritual.name().to_owned()),
                None,
                rule_notes.into(),
            ),
            Self::Warned(path, rule_notes) => (Some(path), None, None, rule_notes.into()),
            Self::Sound(path) => (Some(path), None, None, json::Review::default()),
            Self::Unreadable(error) => (
                Some(&error.path),
                error.name.clone(),
                Some(error.to_string()),
                json::Review::default(),
            ),
        };
        json::Checked {
            path: path.map(|path| path.display().to_string()),
            name,
            error,
            review,
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Ritual(item, rule_notes) => match &item.path {
                Some(path) => lines(&path.display().to_string(), rule_notes),
                None => lines(&format!("{} (starter)", item.ritual.name()), rule_notes),
            },
            Self::Warned(path, rule_notes) => lines(&path.display().to_string(), rule_notes),
            Self::Sound(_) => String::new(),
            Self::Unreadable(error) => format!("{error}\n"),
        }
    }
}

fn lines(place: &str, rule_notes: &RuleNotes) -> String {
    let problems = rule_notes
        .problems
        .iter()
        .map(|own| format!("{place}: problem [{}]: {}\n", own.code, own.message));
    let warnings = rule_notes
        .warnings
        .iter()
        .map(|own| format!("{place}: warning [{}]: {}\n", own.code, own.message));
    problems.chain(warnings).collect()
}
