//! Arguments, printing and exit codes.

mod args;
mod browse;
mod check;
mod circle;
mod convert;
mod exchange;
pub mod help;
mod import;
mod import_set;
mod json;
mod json_cast;
mod json_list;
mod output;
mod party;
mod play;
mod solo;
mod table;
mod tune;
mod values;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::Path;
use std::process::ExitCode;

use args::{Cli, Command};
use circle::CircleArgs;
use clap::FromArgMatches;
pub use help::grammar;
use output::{CommandError, CommandResult, Output, note};
use serde::Serialize;

use crate::library::fs::scan::has_ending;
use crate::library::{Folder, Item, Library, builtin};
use crate::report::format::Page;
use crate::rules::core::name;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::lineup::Lineup;
use crate::rules::systems::profile::{Goal, Part};
use crate::tui;

pub fn run() -> ExitCode {
    let matches = grammar().get_matches_from(with_filters_as_words(std::env::args_os()));
    match dispatch(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => error.report(),
    }
}

/// Puts a space before a filter such as -tag:found, which would otherwise be taken for a flag.
fn with_filters_as_words(args: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let is_a_filter = |word: &str| {
        word.strip_prefix('-')
            .and_then(|rest| rest.split_once(':'))
            .is_some_and(|(key, _)| key.starts_with(char::is_alphabetic))
    };
    args.map(move |arg| match arg.to_str() {
        Some(word) if is_a_filter(word) => format!(" {word}").into(),
        _ => arg,
    })
}

fn dispatch(cli: Cli) -> CommandResult {
    let output = Output { json: cli.json };
    let folder = || {
        let root = cli
            .library
            .clone()
            .filter(|path| !path.as_os_str().is_empty());
        Folder::new(root)
            .and_then(|folder| folder.in_campaign(cli.campaign.as_deref()))
            .map_err(CommandError::wrong_call)
    };
    let open = || Ok::<_, CommandError>(Call::new(folder()?, output));
    match &cli.command {
        None => workbench(folder()?, cli.ascii),
        Some(Command::List(args)) => open()?.list(args),
        Some(Command::Diff { ritual, other }) => open()?.diff(ritual, other.as_deref()),
        Some(Command::Spells {
            query,
            caster_level,
        }) => open()?.spells(&query.join(" "), *caster_level),
        Some(Command::Party { blank: true, .. }) => open()?.blank_sheet(),
        Some(Command::Party { name, .. }) => open()?.party(name.as_deref()),
        Some(Command::Show { ritual, circle }) => open()?.show(ritual, circle),
        Some(Command::Convert { ritual, to, circle }) => open()?.convert(ritual, *to, circle),
        Some(Command::Cast(args)) => open()?.cast(args),
        Some(Command::Learn(args)) => open()?.study(Goal::Learn, args),
        Some(Command::Master(args)) => open()?.study(Goal::Master, args),
        Some(Command::Tune(args)) => open()?.tune(args),
        Some(Command::Check { files }) => open()?.check(files),
        Some(Command::Export(args)) => open()?.export(args),
        Some(Command::Import(args)) => open()?.import(args),
        Some(Command::Journal { players, story }) => open()?.journal(*players, *story),
        Some(Command::Need { leader, seed }) => open()?.need(leader, *seed),
        Some(Command::Found(args)) => open()?.found(args),
        Some(Command::Rules { tables }) => open()?.rules(*tables),
        Some(Command::Schema { file }) => exchange::schema(*file),
        Some(Command::Watch(args)) => table::watch(folder()?, args, cli.ascii, output),
        Some(Command::Recap) => table::recap(&folder()?, output),
        Some(Command::Path) => {
            let folder = folder()?;
            let paths = || serde_json::json!({ "path": folder.root.to_string_lossy(), "campaigns": folder.campaigns() });
            output.either(paths, || format!("{}\n", folder.root.display()))
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut grammar(), "ritual", &mut script);
            output.document(String::from_utf8_lossy(&script).into_owned())
        }
        Some(Command::Licence) => output.document(builtin::OPEN_GAME_LICENSE.into()),
    }
}

/// A terminal that says it is dumb would show the escape codes as they are.
fn need_cursor_control() -> CommandResult {
    if std::env::var("TERM").is_ok_and(|term| term == "dumb") {
        let why = "This terminal (TERM=dumb) can't draw a screen. The other commands work here: see `ritual --help`.";
        return Err(CommandError::WrongCall(why.into()));
    }
    Ok(())
}

fn workbench(folder: Folder, ascii: bool) -> CommandResult {
    if !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
        let names: Vec<String> = grammar()
            .get_subcommands()
            .map(|command| command.get_name().to_owned())
            .collect();
        let commands = names.join(", ");
        return Err(CommandError::WrongCall(format!(
            "The workbench needs a terminal, and this is not one. These commands work anywhere: {commands}. See `ritual --help`."
        )));
    }
    need_cursor_control()?;
    tui::run(folder, ascii)
        .map_err(|error| CommandError::Failed(format!("The terminal failed: {error}")))
}

/// One command's library, and how it answers.
struct Call {
    /// Never dropped: the process is about to end, and freeing thousands of rituals takes time.
    library: std::mem::ManuallyDrop<Library>,
    output: Output,
}

impl Call {
    fn new(folder: Folder, output: Output) -> Self {
        if let Some(campaign) = &folder.campaign
            && !folder.campaign_folder().is_dir()
        {
            let hint = name::hint(campaign, folder.campaigns().iter().map(String::as_str));
            note(format!(
                "There is no campaign \"{campaign}\" yet, so it starts empty.{hint}"
            ));
        }
        Self {
            library: std::mem::ManuallyDrop::new(Library::open(folder)),
            output,
        }
    }

    /// Numbers worked out without the group's house rules would be silently wrong.
    fn need_house_rules(&self) -> CommandResult {
        self.library
            .errors
            .house_rules
            .clone()
            .map_or(Ok(()), |error| Err(error.into()))
    }

    /// A command that has changed the library has not failed, even if its answer can't be printed.
    fn answer_after_change<T: Serialize>(
        &self,
        has_changed: bool,
        json: T,
        page: Page,
    ) -> CommandResult {
        match self.output.page(|| json, || page) {
            Err(CommandError::Failed(why)) if has_changed => {
                note(format!("{why}. The library was changed all the same."));
                Ok(())
            }
            answered => answered,
        }
    }

    fn need_party(&self) -> CommandResult {
        self.library
            .errors
            .party
            .clone()
            .map_or(Ok(()), |error| Err(error.into()))
    }

    fn character(&self, name: &str) -> Result<&Character, CommandError> {
        self.need_party()?;
        self.library
            .party
            .find(name)
            .map_err(CommandError::wrong_call)
    }

    /// A ritual by its name, or by its file's path.
    fn ritual(&self, wanted: &str) -> Result<Ritual, CommandError> {
        self.need_house_rules()?;
        let (library, path) = (&self.library, Path::new(wanted));
        library.errors.spells.iter().for_each(note);
        let named = library.shelf.answering_to(wanted);
        if (path.is_file() && (named.is_empty() || has_ending(path, "toml")))
            || (named.is_empty() && has_ending(path, "toml"))
        {
            return Ok(Item::read(path, &library.spells)?.ritual);
        }
        // A starter must not stand in for the user's own broken copy of it.
        let broken = library.errors.rituals.iter().find(|error| {
            name::same(
                error
                    .name
                    .as_deref()
                    .unwrap_or(&error.path.file_stem().unwrap_or_default().to_string_lossy()),
                wanted,
            )
        });
        match (named, broken) {
            (_, Some(error)) if named.iter().all(|item| item.path.is_none()) => {
                Err(error.clone().into())
            }
            ([item], _) => Ok(item.ritual.clone()),
            ([], _) => {
                library.errors.rituals.iter().for_each(note);
                let hint = name::hint(
                    wanted,
                    library.shelf.items().iter().map(|item| item.ritual.name()),
                );
                Err(CommandError::WrongCall(format!(
                    "No ritual is called \"{wanted}\".{hint}"
                )))
            }
            (namesakes, _) => Err(CommandError::WrongCall(format!(
                "{} Give the path of one.",
                browse::namesakes(namesakes)
            ))),
        }
    }

    fn circle(
        &self,
        ritual: &Ritual,
        args: &CircleArgs,
    ) -> Result<(Lineup, Circle<'_>), CommandError> {
        if args.distraction.is_some() && !ritual.system().has(Part::ChanneledEffects) {
            return Err(CommandError::WrongCall(
                "--distraction is only for a channeled ritual.".into(),
            ));
        }
        let party = &self.library.party;
        let gathered = args
            .lineup(party)
            .and_then(|lineup| Ok((lineup.clone(), lineup.gather(ritual, party)?)));
        match gathered {
            Ok(gathered) => Ok(gathered),
            Err(message) => self
                .need_party()
                .and(Err(CommandError::wrong_call(message))),
        }
    }
}
