//! `ritual import`: a ritual's file, a spell list, or a ritual or a character as a book prints it.

use std::io::{IsTerminal, Read};
use std::path::Path;

use serde::Serialize;

use super::Call;
use super::args::{ImportArgs, ImportKind};
use super::output::{self, CommandError, note};
use crate::library::diff::Repriced;
use crate::library::fs::disk;
use crate::library::import::file::{self, Contents};
use crate::library::import::pasted::{self, Reading, Subject, Told, Unread};
use crate::library::import::remarks::Remarks;
use crate::library::import::sheet::PastedSheet;
use crate::library::import::spell_list::{self, SpellList};
use crate::library::{
    Change, CommitError, Committed, Edit, FileError, FileStep, Incoming, Item, OnClash, OnNamesake,
};
use crate::report::format::{Page, Piece};
use crate::report::{self, reading};
use crate::rules::core::words::Word;
use crate::rules::design::System;

/// The answer of `import`.
#[derive(Default, Serialize)]
struct Imported {
    added: Vec<String>,
    skipped: Vec<SkippedJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    guessed: Vec<String>,
    unsure: Vec<Unsure>,
    unread: Vec<String>,
    changes: Vec<String>,
    repriced: Vec<Repriced>,
}

/// A value that was not found, or is not certain, and whose it is.
#[derive(Serialize)]
struct Unsure {
    name: String,
    key: String,
}

#[derive(Serialize)]
struct SkippedJson {
    line: Option<u64>,
    name: String,
    reason: String,
}

/// A line from the user, in lower case. `None` if there is nobody to ask.
pub(super) fn ask(question: String) -> Option<String> {
    if !std::io::stdin().is_terminal() {
        return None;
    }
    note(question);
    Some(std::io::stdin().lines().next()?.ok()?.trim().to_lowercase())
}

fn ask_about_namesake(refused: &CommitError) -> Option<OnNamesake> {
    match ask(format!(
        "{refused} Keep [b]oth, [r]eplace yours, or [c]ancel?"
    ))?
    .as_str()
    {
        "b" | "both" => Some(OnNamesake::KeepBoth),
        "r" | "replace" => Some(OnNamesake::Replace),
        _ => None,
    }
}

fn ask_about_system() -> Option<System> {
    let answer = ask(format!(
        "{} [i]ncantation or [o]ccult?",
        Unread::WhichSystem
    ))
    .filter(|answer| !answer.is_empty())?;
    pasted::SYSTEMS
        .iter()
        .map(|own| own.0)
        .find(|system| system.word().starts_with(&answer))
}

fn told(kind: Option<ImportKind>) -> Told {
    let [(incantation, _), (occult, _)] = pasted::SYSTEMS;
    match kind {
        Some(ImportKind::Ritual) => Told::Ritual,
        Some(ImportKind::Character) => Told::Character,
        Some(ImportKind::Incantation) => Told::System(incantation),
        Some(ImportKind::Occult) => Told::System(occult),
        Some(ImportKind::Spells) | None => Told::Nothing,
    }
}

fn bytes_of(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    if path != Path::new("-") {
        return disk::read_bytes(path, limit);
    }
    let mut bytes = Vec::new();
    let read = std::io::stdin().take(limit + 1).read_to_end(&mut bytes);
    read.map_err(|error| FileError::new(path, format!("it can't be read: {error}")))?;
    if bytes.len() as u64 > limit {
        Err(disk::too_large(path, limit))
    } else {
        Ok(bytes)
    }
}

impl Call {
    pub fn import(&mut self, args: &ImportArgs) -> output::CommandResult {
        let path = &args.file;
        if path.is_dir() {
            return self.import_set(args);
        }
        if spell_list::is_ritual_file(path) && matches!(args.kind, None | Some(ImportKind::Ritual))
        {
            let name = Item::read(path, &self.library.spells)?.ritual.design.name;
            let (mut answer, mut page) = (Imported::default(), Page::default());
            self.import_ritual(
                args,
                &name,
                Incoming::File(path.clone()),
                &mut answer,
                &mut page,
            )?;
            return self.answer_after_change(!args.dry_run, answer, page);
        }
        spell_list::refuse_workbook(path)?;
        let bytes = bytes_of(path, spell_list::LIMIT)?;
        if args.kind == Some(ImportKind::Spells) {
            return self.import_spells(
                args,
                &spell_list::spell_list_in(path, &bytes, args.encoding, &self.library.spells)?,
            );
        }
        match file::contents(
            path,
            &bytes,
            args.encoding,
            told(args.kind),
            &self.library.spells,
        )? {
            Contents::Spells(list) => self.import_spells(args, &list),
            Contents::Text { text, not_spells } => self.import_text(args, &text, not_spells),
        }
    }

    fn import_text(
        &mut self,
        args: &ImportArgs,
        text: &str,
        as_spells: Option<FileError>,
    ) -> output::CommandResult {
        let reading = match pasted::read(text, told(args.kind)) {
            Err(Unread::WhichSystem) if let Some(system) = ask_about_system() => {
                pasted::read(text, Told::System(system))
            }
            Err(Unread::Neither | Unread::NoRitual)
                if let Ok(item) = Item::parse(&args.file, text, &self.library.spells) =>
            {
                Ok(vec![Reading {
                    subject: Subject::Ritual(Box::new(item.ritual.design)),
                    remarks: Remarks::default(),
                }])
            }
            other => other,
        };
        let readings = reading.map_err(|why| {
            let advice = match why {
                Unread::WhichSystem => " Say which, with --as incantation or --as occult.".into(),
                Unread::Neither if let Some(error) = &as_spells => {
                    format!(" Nor is it a spell list: {}.", error.cause)
                }
                _ => String::new(),
            };
            CommandError::Failed(format!("{}: {why}{advice}", args.file.display()))
        })?;
        let (mut answer, mut page, are_several) =
            (Imported::default(), Page::default(), readings.len() > 1);
        for reading in readings {
            page.append(reading::page(
                &reading,
                &self.library.party,
                self.library.context(),
            ));
            page.add(Piece::Gap);
            let name = match &reading.subject {
                Subject::Ritual(design) => design.name.clone(),
                Subject::Character(sheet) => sheet.name_in(&self.library.party),
            };
            let unsure = &reading.remarks.unsure;
            if !unsure.is_empty() {
                note(format!(
                    "Check these values of {name}: {}.",
                    unsure.join(", ")
                ));
            }
            answer.unsure.extend(unsure.iter().map(|key| Unsure {
                name: name.clone(),
                key: key.clone(),
            }));
            let whose = |remark: String| {
                if are_several {
                    format!("{name}: {remark}")
                } else {
                    remark
                }
            };
            answer
                .guessed
                .extend(reading.remarks.guessed.into_iter().map(whose));
            answer
                .unread
                .extend(reading.remarks.unread.into_iter().map(whose));
            match reading.subject {
                Subject::Ritual(design) => {
                    self.import_ritual(args, &name, Incoming::Read(design), &mut answer, &mut page)?
                }
                Subject::Character(sheet) => {
                    self.import_character(args, &sheet, &mut answer, &mut page)?
                }
            }
        }
        self.answer_after_change(!args.dry_run, answer, page)
    }

    fn import_character(
        &mut self,
        args: &ImportArgs,
        sheet: &PastedSheet,
        answer: &mut Imported,
        page: &mut Page,
    ) -> output::CommandResult {
        self.need_party()?;
        let name = sheet.name_in(&self.library.party);
        answer.added.push(name.clone());
        answer
            .changes
            .extend(reading::changes(sheet, &self.library.party));
        if args.dry_run {
            page.text(DRY_RUN);
        } else {
            let edit = Edit::of(&self.library.party, |party| sheet.enter(party));
            self.library.commit(Change::Party {
                edit: Box::new(edit),
                on_clash: OnClash::Ask,
            })?;
            let path = self.library.folder.party();
            page.text(format!("{name} is in {}", path.display()));
            answer.path = Some(path.to_string_lossy().into_owned());
        }
        Ok(())
    }

    fn import_ritual(
        &mut self,
        args: &ImportArgs,
        name: &str,
        incoming: Incoming,
        answer: &mut Imported,
        page: &mut Page,
    ) -> output::CommandResult {
        if args.dry_run {
            answer.added.push(name.to_owned());
            page.text(format!("{name} can be read. {DRY_RUN}"));
            return Ok(());
        }
        let mut import = |on_namesake| {
            self.library.commit(Change::ImportRitual {
                incoming: incoming.clone(),
                on_namesake,
            })
        };
        let first = match (args.keep_both, args.replace) {
            (true, _) => OnNamesake::KeepBoth,
            (_, true) => OnNamesake::Replace,
            _ => OnNamesake::Ask,
        };
        let receipt = match import(first) {
            Err(clash @ CommitError::Namesake(_)) => match ask_about_namesake(&clash) {
                Some(answer) => import(answer)?,
                None => {
                    return Err(CommandError::Failed(format!(
                        "{clash} Nothing was imported: use --keep-both or --replace."
                    )));
                }
            },
            other => other?,
        };
        if let Committed::Files(steps) = &receipt
            && let Some(path) = steps.last().map(FileStep::path)
        {
            let name = self
                .library
                .shelf
                .at(path)
                .map_or(name, |item| item.ritual.name());
            page.add(Piece::Verbatim(format!(
                "Added {name}, as {}",
                path.display()
            )));
            answer.added.push(name.to_owned());
            answer
                .path
                .get_or_insert(path.to_string_lossy().into_owned());
        } else {
            page.text(format!("{name} is already in the library."));
            answer.skipped.push(SkippedJson {
                line: None,
                name: name.to_owned(),
                reason: "it is already in the library".into(),
            });
        }
        Ok(())
    }

    fn import_spells(&mut self, args: &ImportArgs, list: &SpellList) -> output::CommandResult {
        if let Some(why) = list.why_empty() {
            return Err(FileError::new(&args.file, why).into());
        }
        self.need_house_rules()?;
        let skipped = |row: &spell_list::Skipped| SkippedJson {
            line: Some(row.line),
            name: row.name.clone(),
            reason: row.reason.to_string(),
        };
        let mut answer = Imported {
            added: list.added.iter().map(|spell| spell.name.clone()).collect(),
            skipped: list.skipped.iter().map(skipped).collect(),
            unread: list.unread.clone(),
            repriced: self.library.repriced_by(&list.added),
            ..Imported::default()
        };
        let mut page = report::spell_import::imported(
            list,
            &answer.repriced,
            if args.dry_run { "Would add" } else { "Added" },
        );
        page.add(Piece::Gap);
        let source = if args.file == Path::new("-") {
            Path::new("imported")
        } else {
            &args.file
        };
        if args.dry_run {
            page.text(DRY_RUN);
        } else if let Some(change) = Change::adding(list, source)
            && let Committed::Files(steps) = self.library.commit(change)?
        {
            let files: Vec<String> = steps
                .iter()
                .map(|step| step.path().display().to_string())
                .collect();
            page.text("To undo the import, delete:");
            page.0.extend(files.iter().cloned().map(Piece::Verbatim));
            answer.path = files.into_iter().next();
        }
        self.answer_after_change(!args.dry_run, answer, page)
    }
}

pub(super) const DRY_RUN: &str = "This was a dry run, and nothing was written.";
