//! The commands that take files in and give files out.

use std::io::IsTerminal;
use std::path::Path;

use serde_json::json;

use super::Call;
use super::args::{ExportArgs, ExportFormat, FileKind, FoundArgs, ImportArgs};
use super::output::{Failure, Outcome, note, print_json};
use crate::library::fs::disk::Text;
use crate::library::fs::scan::has_ending;
use crate::library::import::spell_list;
use crate::library::journal::ids::IdSource;
use crate::library::toml::document::{self, SpellFile};
use crate::library::toml::shape;
use crate::library::{Change, Committed, OnNamesake, Refusal, builtin};
use crate::report::handout::{Format, Handout};
use crate::report::{self, Audience, journal};
use crate::rules::design::Design;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::solo::found::{self, FoundRequest};

pub fn schema(file: FileKind) -> Outcome {
    print_json(&match file {
        FileKind::Ritual => shape::schema::<Design>(),
        FileKind::Party => shape::schema::<Party>(),
        FileKind::Spells => shape::schema::<SpellFile>(),
        FileKind::HouseRules => shape::schema::<HouseRules>(),
    })
}

fn audience(players: bool, with_dc: bool) -> Audience {
    if players {
        Audience::Players { with_dc }
    } else {
        Audience::Gm
    }
}

/// `None` if there is nobody to ask, or they decline.
fn ask_about_namesake(refusal: &Refusal) -> Option<OnNamesake> {
    if !std::io::stdin().is_terminal() {
        return None;
    }
    note(format!(
        "{refusal} Keep [b]oth, [r]eplace yours, or [c]ancel?"
    ));
    match std::io::stdin()
        .lines()
        .next()?
        .ok()?
        .trim()
        .to_lowercase()
        .as_str()
    {
        "b" | "both" => Some(OnNamesake::KeepBoth),
        "r" | "replace" => Some(OnNamesake::Replace),
        _ => None,
    }
}

impl Call {
    pub fn export(&self, args: &ExportArgs) -> Outcome {
        self.need_house_rules()?;
        let (library, context) = (&self.library, self.library.context());
        let named: Vec<Ritual> = args
            .rituals
            .iter()
            .map(|wanted| self.ritual(wanted))
            .collect::<Result<_, _>>()?;
        let mut rituals: Vec<&Ritual> = named.iter().collect();
        if named.is_empty() {
            library.faults.rituals.iter().for_each(note);
            let wanted = library
                .shelf
                .items()
                .iter()
                .filter(|item| item.path.is_some() || args.known_by.is_some());
            rituals = wanted.map(|item| &item.ritual).collect();
        }
        let mut owner = None;
        if let Some(name) = &args.known_by {
            self.need_party()?;
            let character = library.party.find(name).map_err(Failure::wrong_call)?;
            rituals.retain(|ritual| character.knows(ritual, context));
            owner = Some(character.name.as_str());
        }
        if rituals.is_empty() {
            note("The handout is empty. Starters are included only by name, or with --known-by.");
        }
        let format = match args.format {
            ExportFormat::Markdown => Format::Markdown,
            ExportFormat::Html => Format::Html,
        };
        self.output.document(
            Handout {
                rituals,
                owner,
                format,
                audience: audience(args.players, args.with_dc),
            }
            .text(context),
        )
    }

    pub fn import(&mut self, args: &ImportArgs) -> Outcome {
        if has_ending(&args.file, "toml") {
            self.import_ritual(args)
        } else {
            self.import_spells(args)
        }
    }

    fn import_ritual(&mut self, args: &ImportArgs) -> Outcome {
        let mut import = |on_namesake| {
            self.library.commit(Change::ImportRitual {
                path: args.file.clone(),
                on_namesake,
            })
        };
        let first = match (args.keep_both, args.replace) {
            (true, _) => OnNamesake::KeepBoth,
            (_, true) => OnNamesake::Replace,
            _ => OnNamesake::Ask,
        };
        let receipt = match import(first) {
            Err(clash @ Refusal::Namesake(_)) => match ask_about_namesake(&clash) {
                Some(answer) => import(answer)?,
                None => {
                    return Err(Failure::Failed(format!(
                        "{clash} Nothing was imported: use --keep-both or --replace."
                    )));
                }
            },
            other => other?,
        };
        match receipt {
            Committed::AlreadyThere(name) => self.output.either(
                || json!({ "added": [], "skipped": [{ "line": null, "name": name, "reason": "it is already in the library" }] }),
                || format!("{name} is already in the library.\n"),
            ),
            Committed::Saved(path) | Committed::Replaced { path, .. } => {
                let name = self.library.shelf.at(&path).map_or("", |item| item.ritual.name());
                self.output.either(
                    || json!({ "added": [name], "skipped": [], "path": path.to_string_lossy() }),
                    || format!("Added {name}, as {}\n", path.display()),
                )
            }
            _ => Ok(()),
        }
    }

    fn import_spells(&mut self, args: &ImportArgs) -> Outcome {
        let list = spell_list::spell_list(&args.file, args.encoding, &self.library.spells)?;
        if let Some(change) = Change::adding(&list, &args.file) {
            self.library.commit(change)?;
        }
        let added = list.added.iter().map(|spell| &spell.name);
        let skipped = list.skipped.iter().map(
            |row| json!({ "line": row.line, "name": row.name, "reason": row.reason.to_string() }),
        );
        self.output.page(
            || json!({ "added": added.collect::<Vec<_>>(), "skipped": skipped.collect::<Vec<_>>() }),
            || report::imported(&list),
        )
    }

    pub fn journal(&mut self, players: bool) -> Outcome {
        self.library.load_journal();
        self.library.faults.journal.iter().for_each(note);
        let entries = self.library.journal.iter().flatten().map(|entry| &**entry);
        self.output.document(journal::to_markdown(
            self.library.folder.campaign.as_deref(),
            entries,
            audience(players, false),
        ))
    }

    pub fn found(&self, args: &FoundArgs) -> Outcome {
        self.need_house_rules()?;
        let request = FoundRequest {
            level: args.level,
            school: args.school.clone(),
            system: args.system,
        };
        let seed = args.seed.unwrap_or_else(|| IdSource::new().seed());
        let design =
            found::find(&request, seed, self.library.context()).map_err(Failure::wrong_call)?;
        let file = document::rewritten(
            Path::new(&design.name),
            &Text::default(),
            &Design::default(),
            &design,
        )?;
        let text = String::from_utf8_lossy(&file);
        self.output.either(
            || json!({ "name": design.name, "seed": seed, "text": text }),
            || text.to_string(),
        )
    }

    pub fn rules(&self, with_tables: bool) -> Outcome {
        self.need_house_rules()?;
        let mut rules = document::json(&self.library.rules);
        if with_tables {
            let builtin = document::json(builtin::tables());
            for (name, table) in rules["tables"]
                .as_object_mut()
                .into_iter()
                .flatten()
                .filter(|(_, table)| table[0].is_null())
            {
                *table = builtin[name].clone();
            }
        }
        self.output
            .either(|| &rules, || document::house_rules_text(&rules))
    }
}
