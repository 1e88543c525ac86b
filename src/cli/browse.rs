//! The commands that only look: list, spells, show and check.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::args::CircleArgs;
use super::output::{Failure, Outcome, note};
use super::{Call, json};
use crate::library::fs::disk;
use crate::library::search::Index;
use crate::library::toml::document::{self, Document, SpellFile};
use crate::library::{Fault, Item};
use crate::report::layout::{is_plain, pad};
use crate::report::stat_block::{self, Detail};
use crate::report::{Audience, harmless};
use crate::rules::core::finding::{Findings, Topic, Warning};
use crate::rules::core::formula::Levels;
use crate::rules::core::words::{count, join, only_if};
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::party::circle::Lineup;
use crate::rules::spell::Spell;
use crate::rules::systems::assessment::Assessment;

pub fn namesakes(items: &[Arc<Item>]) -> String {
    let paths = items
        .iter()
        .filter_map(|item| item.path.as_ref())
        .map(|path| path.display().to_string());
    format!(
        "{} rituals are called \"{}\": {}.",
        items.len(),
        items.first().map_or("", |item| item.ritual.name()),
        join(paths)
    )
}

/// A name in a column, which a long one overruns so as to stay whole.
fn column(name: &str, width: usize) -> String {
    let mut name = if is_plain(name) {
        name.to_owned()
    } else {
        harmless(name).replace('\n', " ")
    };
    name.extend(std::iter::repeat_n(' ', width.saturating_sub(name.width())));
    name
}

/// What `check` found in one file.
enum Verdict {
    Ritual(Arc<Item>, Findings),
    /// A party, house-rules or spell file that reads.
    Sound(PathBuf),
    Unreadable(Fault),
}

impl Call {
    pub fn list(&self, query: &str) -> Outcome {
        let (shelf, faults) = (&self.library.shelf, &self.library.faults);
        faults.all().for_each(note);
        shelf.namesakes().map(namesakes).for_each(note);
        let items: Vec<&Item> = shelf
            .search(query)
            .into_iter()
            .map(|i| &*shelf.items()[i])
            .collect();
        let listed = items.iter().map(|item| json::Listed {
            name: item.ritual.name(),
            system: item.ritual.system(),
            level: item.ritual.level,
            path: item.path.as_deref().map(Path::to_string_lossy),
        });
        let line = |item: &&Item| {
            let (ritual, starter) = (&item.ritual, only_if(item.path.is_none(), " (starter)"));
            format!(
                "{} {:<9} {:>2}  {}{starter}\n",
                column(ritual.name(), 28),
                ritual.system(),
                ritual.level,
                ritual.spell.name.replace('\n', " ")
            )
        };
        if items.is_empty() {
            note("No ritual matches.");
        }
        self.output.either(
            || listed.collect::<Vec<_>>(),
            || items.iter().map(line).collect(),
        )
    }

    pub fn spells(&self, query: &str, caster_level: Option<i32>) -> Outcome {
        self.library.faults.spells.iter().for_each(note);
        let all = self.library.spells.all();
        let spells: Vec<_> = Index::of_spells(all)
            .find(query)
            .into_iter()
            .map(|i| &all[i])
            .collect();
        let line = |spell: &&Spell| {
            let range = spell
                .range_rung()
                .map_or(spell.range.clone(), |rung| rung.to_string());
            let origin = spell
                .origin
                .as_ref()
                .map(|file| format!(" (from {file})"))
                .unwrap_or_default();
            let (name, school) = (column(&spell.name, 32), pad(&spell.school, 13));
            let does = spell.does().map(|does| {
                does.at(Levels {
                    caster: caster_level,
                    spell: spell.usual_level(),
                })
            });
            let does = does
                .map(|does| format!("; {}", does.words(None)))
                .unwrap_or_default();
            format!(
                "{name} {school} {}  {} {}{does}{origin}\n",
                spell.usual_level(),
                pad(&range, 9),
                spell.duration.replace('\n', " ")
            )
        };
        if spells.is_empty() {
            note("No spell matches.");
        }
        self.output.either(
            || {
                spells
                    .iter()
                    .map(|spell| json::Spell::of(spell, caster_level))
                    .collect::<Vec<_>>()
            },
            || spells.iter().map(line).collect(),
        )
    }

    pub fn show(&self, wanted: &str, args: &CircleArgs) -> Outcome {
        let (ritual, context) = (self.ritual(wanted)?, self.library.context());
        let (_, circle) = self.circle(&ritual, args)?;
        let assessment = Assessment::at(&ritual, &circle, self.library.party.clock, context);
        self.output.page(
            || json::Show::of(&ritual, &assessment, context),
            || {
                stat_block::page(
                    &ritual,
                    &circle,
                    &assessment,
                    Audience::Gm,
                    Detail::Screen,
                    context,
                )
            },
        )
    }

    fn review(&self, item: Arc<Item>) -> Verdict {
        let circle = Lineup::default().gather_present(&item.ritual, &self.library.party);
        let mut findings = Assessment::of(&item.ritual, &circle, self.library.context()).findings;
        if let same @ [_, _, ..] = self.library.shelf.called(item.ritual.name()) {
            findings.warn(Warning::DuplicateName, Topic::Spell, namesakes(same));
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

impl Verdict {
    fn fails(&self) -> bool {
        match self {
            Self::Ritual(_, findings) => !findings.problems.is_empty(),
            Self::Sound(_) => false,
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
            Self::Ritual(item, findings) => {
                let place = item
                    .path
                    .as_ref()
                    .map_or(format!("{} (starter)", item.ritual.name()), |path| {
                        path.display().to_string()
                    });
                let problems = findings
                    .problems
                    .iter()
                    .map(|p| format!("{place}: problem [{}]: {}\n", p.code, p.message));
                problems
                    .chain(
                        findings
                            .warnings
                            .iter()
                            .map(|w| format!("{place}: warning [{}]: {}\n", w.code, w.message)),
                    )
                    .collect()
            }
            Self::Sound(_) => String::new(),
            Self::Unreadable(fault) => format!("{fault}\n"),
        }
    }
}
