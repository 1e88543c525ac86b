//! `ritual check`: every file that can't be read, and every rule that is broken.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::output::{Failure, Outcome};
use super::{Call, json};
use crate::library::fs::disk;
use crate::library::journal::Entry;
use crate::library::toml::document::{self, Document, SpellFile};
use crate::library::{Fault, Item};
use crate::report::journal;
use crate::rules::core::finding::{Findings, Topic, Warning};
use crate::rules::core::words::{count, only_if};
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::party::circle::Lineup;
use crate::rules::systems::assessment::Assessment;

impl Call {
    fn review(&self, item: Arc<Item>) -> Verdict {
        let circle = Lineup::default().gather_present(&item.ritual, &self.library.party);
        let mut findings = Assessment::of(&item.ritual, &circle, self.library.context()).findings;
        if let same @ [_, _, ..] = self.library.shelf.called(item.ritual.name()) {
            findings.warn(
                Warning::DuplicateName,
                Topic::Spell,
                super::browse::namesakes(same),
            );
        }
        Verdict::Ritual(item, findings)
    }

    /// A file's kind is told from its name, or its folder's.
    fn check_file(&self, path: &Path) -> Verdict {
        fn reads<D: Document>(path: &Path) -> Result<Verdict, Fault> {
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
        } else if is(&folder, "spells") {
            reads::<SpellFile>(path)
        } else {
            Item::read(path, &self.library.spells).map(|item| self.review(Arc::new(item)))
        };
        verdict.unwrap_or_else(Verdict::Unreadable)
    }

    pub fn check(&mut self, files: &[PathBuf]) -> Outcome {
        let verdicts: Vec<Verdict> = if files.is_empty() {
            let faults = self.library.audit();
            let rituals = self
                .library
                .shelf
                .items()
                .iter()
                .map(|item| self.review(item.clone()));
            faults
                .into_iter()
                .map(Verdict::Unreadable)
                .chain(self.library.owed().into_iter().map(Verdict::owed))
                .chain(rituals)
                .collect()
        } else {
            let broken_rules = self.library.faults.house_rules.clone().filter(|fault| {
                !files
                    .iter()
                    .any(|f| f.file_name() == fault.path.file_name())
            });
            files
                .iter()
                .map(|path| self.check_file(path))
                .chain(broken_rules.map(Verdict::Unreadable))
                .collect()
        };
        let failed = verdicts.iter().filter(|verdict| verdict.fails()).count() as i64;
        let all_well = only_if(
            failed == 0,
            format!(
                "{} checked, with no errors or problems.\n",
                count(verdicts.len() as i64, "file")
            ),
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
            Err(Failure::Failed(format!(
                "{failed} of {} had an error or a problem.",
                count(verdicts.len() as i64, "file")
            )))
        }
    }
}

/// What `check` found in one file.
enum Verdict {
    Ritual(Arc<Item>, Findings),
    /// A party, house-rules or spell file that reads.
    Sound(PathBuf),
    Unreadable(Fault),
    /// A journal entry that a crash kept off the sheets.
    Owed(PathBuf, Findings),
}

impl Verdict {
    fn owed((path, entry): (PathBuf, Entry)) -> Self {
        let mut findings = Findings::default();
        findings.warn(Warning::Owed, Topic::Leader, journal::owed(&entry));
        Self::Owed(path, findings)
    }

    fn fails(&self) -> bool {
        match self {
            Self::Ritual(_, findings) => !findings.problems.is_empty(),
            Self::Sound(_) | Self::Owed(..) => false,
            Self::Unreadable(_) => true,
        }
    }

    fn json(&self) -> json::Checked {
        let (path, name, error, review) = match self {
            Self::Ritual(item, findings) => (
                item.path.as_ref(),
                Some(item.ritual.name().to_owned()),
                None,
                findings.into(),
            ),
            Self::Owed(path, findings) => (Some(path), None, None, findings.into()),
            Self::Sound(path) => (Some(path), None, None, json::Review::default()),
            Self::Unreadable(fault) => (
                Some(&fault.path),
                fault.name.clone(),
                Some(fault.to_string()),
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
            Self::Ritual(item, findings) => match &item.path {
                Some(path) => lines(&path.display().to_string(), findings),
                None => lines(&format!("{} (starter)", item.ritual.name()), findings),
            },
            Self::Owed(path, findings) => lines(&path.display().to_string(), findings),
            Self::Sound(_) => String::new(),
            Self::Unreadable(fault) => format!("{fault}\n"),
        }
    }
}

fn lines(place: &str, findings: &Findings) -> String {
    let problems = findings
        .problems
        .iter()
        .map(|own| format!("{place}: problem [{}]: {}\n", own.code, own.message));
    let warnings = findings
        .warnings
        .iter()
        .map(|own| format!("{place}: warning [{}]: {}\n", own.code, own.message));
    problems.chain(warnings).collect()
}
