//! The commands that give files out.

use super::Call;
use super::args::{ExportArgs, ExportFormat, FileKind};
use super::output::{CommandResult, note, print_json};
use crate::cli::output::CommandError;
use crate::library::book::Book;
use crate::library::builtin;
use crate::library::toml::document::{self, SpellFile};
use crate::library::toml::shape;
use crate::library::vault::Vault;
use crate::report::play::journal;
use crate::report::players::Audience;
use crate::report::ritual::handout::{Format, Handout};
use crate::report::ritual::{book, vault};
use crate::rules::core::words::count;
use crate::rules::design::Design;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::party::Party;

pub fn schema(file: FileKind) -> CommandResult {
    print_json(&match file {
        FileKind::Ritual => shape::schema::<Design>(),
        FileKind::Book => shape::schema::<Book>(),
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

impl Call {
    pub fn export(&self, args: &ExportArgs) -> CommandResult {
        self.need_house_rules()?;
        let (library, context) = (&self.library, self.library.context());
        let audience = audience(args.players, args.with_dc);
        let format = match (args.format, &args.out) {
            (ExportFormat::Markdown, None) => Format::Markdown,
            (ExportFormat::Html, None) => Format::Html,
            (ExportFormat::Toml, Some(_)) if args.players => {
                return Err(CommandError::WrongCall("A set holds each ritual whole, GM notes included, so it can't be made with --players.".into()));
            }
            (ExportFormat::Toml, Some(_)) => Format::Markdown,
            _ => {
                return Err(CommandError::WrongCall(
                    "--format toml and --out go together. The other formats are printed.".into(),
                ));
            }
        };
        if let Some(path) = &args.book {
            let shelved = library.folder.books().join(path).with_extension("toml");
            let gathered = library.gather_book(if !path.exists() && shelved.exists() {
                &shelved
            } else {
                path
            })?;
            book::warnings(&gathered).iter().for_each(note);
            return self
                .output
                .document(book::text(&gathered, format, audience, context));
        }
        let named: Vec<Ritual> = args
            .rituals
            .iter()
            .map(|wanted| self.ritual(wanted))
            .collect::<Result<_, _>>()?;
        let mut rituals: Vec<&Ritual> = named.iter().collect();
        if let Some(query) = &args.query {
            library.errors.rituals.iter().for_each(note);
            let found = library
                .search()
                .items(query)
                .map_err(CommandError::wrong_call)?;
            rituals.extend(
                found
                    .into_iter()
                    .map(|item| &item.ritual)
                    .filter(|ritual| !named.contains(ritual)),
            );
        } else if named.is_empty() {
            library.errors.rituals.iter().for_each(note);
            let wanted = library
                .shelf
                .items()
                .iter()
                .filter(|item| item.path.is_some() || args.known_by.is_some());
            rituals = wanted.map(|item| &item.ritual).collect();
        }
        let mut owner = None;
        if let Some(name) = &args.known_by {
            let character = self.character(name)?;
            rituals.retain(|ritual| character.knows(ritual, context));
            owner = Some(character.name.as_str());
        }
        if rituals.is_empty() {
            note(
                "There is nothing to export. Starters are included only by name, with --query or with --known-by.",
            );
        }
        if let Some(folder) = &args.out {
            let written = library.export_set(&rituals, folder)?;
            let paths = || serde_json::json!({ "written": written.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>() });
            return self.output.either(paths, || {
                format!(
                    "Wrote {} in {}.\n",
                    count(written.len() as i64, "ritual"),
                    folder.display()
                )
            });
        }
        if let Some(folder) = &args.vault {
            let vault = Vault::open(folder)?;
            let notes = vault::notes(&rituals, &vault, audience, context);
            let exported = vault.write(&notes)?;
            return self
                .output
                .either(|| &exported, || vault::outcome(&exported, folder) + "\n");
        }

        self.output.document(
            Handout {
                rituals,
                owner,
                format,
                audience,
                title: args
                    .title
                    .as_deref()
                    .filter(|title| !title.trim().is_empty()),
            }
            .text(context),
        )
    }

    pub fn journal(&mut self, players: bool, as_story: bool) -> CommandResult {
        self.library.load_journal();
        self.library.errors.journal.iter().for_each(note);
        let owed = self.library.owed();
        owed.iter()
            .for_each(|(_, entry)| note(journal::owed(entry)));
        let settled = self.library.journal.iter().flatten().map(|entry| &**entry);
        let entries = settled.chain(owed.iter().map(|(_, entry)| entry));
        let audience = audience(players, false);
        self.output.document(if as_story {
            audience.chronicle(&self.library, entries).to_markdown(1)
        } else {
            audience.journal(&self.library, entries)
        })
    }

    pub fn rules(&self, with_tables: bool) -> CommandResult {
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
