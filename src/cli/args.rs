//! The command line's grammar.

use std::marker::PhantomData;
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use encoding_rs::Encoding;

use super::circle::CircleArgs;
use super::values::{OneOf, encoding, number, percent, seed};
use crate::library::search::query::SortKey;
use crate::rules::core::limits::{MAX_CROWD, MAX_GP, MAX_LEVEL, MAX_SMALL};
use crate::rules::design::{System, Timing};
use crate::rules::systems::profile::LearnedFrom;

const EXAMPLES: &str = "\
Examples:
  ritual                                          open the workbench
  ritual show \"Cinder Brand\" --bonus 12           its stat block, ledger and odds
  ritual cast \"Cinder Brand\" --bonus 12 --seed 7  roll it, the same each time
  ritual tune \"Cinder Brand\" --bonus 8 --odds 80 --max-gp 500 --max-toll 4
  ritual export --format html --players > grimoire.html
  ritual import spells.csv

The spell facts are Open Game Content: see `ritual licence`.";

/// Design and cast ritual magic for 3.5-edition fantasy games. With no command, opens the workbench.
#[derive(Parser)]
#[command(name = "ritual", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The library's folder [default: the platform's data folder]
    #[arg(long, global = true, env = "RITUAL_LIBRARY", hide_env_values = true, value_name = "DIR", value_parser = OsStringValueParser::new().map(PathBuf::from))]
    pub library: Option<PathBuf>,
    /// Use this campaign's party, clock, journal and house rules
    #[arg(long, global = true, value_name = "NAME")]
    pub campaign: Option<String>,
    /// Answer in JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Draw the workbench in ASCII only, for this run
    #[arg(long)]
    pub ascii: bool,
}

/// Each variant's comment is its line in `ritual --help`.
#[derive(Subcommand)]
pub enum Command {
    /// List rituals, or search them by name or purpose
    List(ListArgs),

    /// List spells, or search them by name or purpose
    Spells {
        /// Words, and school: or level:
        query: Vec<String>,
        /// Work out what each does at this caster level
        #[arg(long, value_name = "N", value_parser = number(1, MAX_SMALL))]
        caster_level: Option<i32>,
    },
    /// Print the characters' sheets as they stand
    Party {
        /// Only this character
        name: Option<String>,
        /// Print a short sheet for a player to fill in, which `import` always reads right
        #[arg(long, conflicts_with = "name")]
        blank: bool,
    },
    /// Print a ritual's stat block, how its DC adds up, and its odds
    Show {
        /// A name, or a file's path
        ritual: String,
        #[command(flatten)]
        circle: CircleArgs,
    },
    /// Roll a whole casting
    Cast(CastArgs),
    /// Roll a character's try at learning a ritual
    Learn(StudyArgs),
    /// Roll a try at mastering a ritual, or at changing to its variant
    Master(StudyArgs),
    /// Suggest ways to cast a ritual or a spell with better odds
    Tune(TuneArgs),
    /// Compare two rituals
    Diff {
        /// A name, or a file's path
        ritual: String,
        /// The one to compare it with [default: its parent or its starter]
        other: Option<String>,
    },
    /// Print a ritual's file as it would be in another system
    Convert {
        /// A name, or a file's path
        ritual: String,
        /// The system to convert it to
        #[arg(long, value_name = "SYSTEM", value_parser = OneOf::<System>(PhantomData))]
        to: System,
        #[command(flatten)]
        circle: CircleArgs,
    },
    /// Look for files that can't be read, and for broken rules
    Check {
        /// The files to check [default: the whole library]
        files: Vec<PathBuf>,
    },
    /// Write rituals as a handout, a book, a set or a vault
    Export(ExportArgs),
    /// Add rituals, characters or spells from a file or a folder
    Import(ImportArgs),
    /// Write the journal as Markdown
    Journal {
        /// Give only what the players have been told, with no DCs or notes
        #[arg(long)]
        players: bool,
        /// Tell it as a story by day, without the dice
        #[arg(long)]
        story: bool,
    },
    /// Make up someone who needs a ritual
    Need {
        /// The character whom they come to
        #[arg(long, value_name = "NAME")]
        leader: String,
        /// Makes the same one again
        #[arg(long, value_name = "N", value_parser = seed)]
        seed: Option<u64>,
    },
    /// Make up a ritual, and print its file
    Found(FoundArgs),
    /// Print the rules in force, as a house-rules.toml
    Rules {
        /// Also print the workbench's solo tables
        #[arg(long)]
        tables: bool,
    },
    /// Print a JSON Schema, for completion in a TOML editor
    Schema {
        /// The kind of file
        #[arg(value_enum, default_value = "ritual")]
        file: FileKind,
    },
    /// Show the players what is being cast, in a terminal or a web page
    Watch(WatchArgs),
    /// Print where the last evening left off
    Recap,
    /// Print where the library is
    Path,
    /// Print a shell's completion script
    Completions {
        /// The shell that it is for
        shell: clap_complete::Shell,
    },
    /// Print the Open Game License, and what it covers
    #[command(alias = "license")]
    Licence,
}

/// The kinds of TOML file that have a schema.
#[derive(Clone, Copy, ValueEnum)]
pub enum FileKind {
    Ritual,
    Party,
    Spells,
    HouseRules,
    Book,
}

/// The arguments of `list`.
#[derive(Args)]
pub struct ListArgs {
    /// Words, and filters such as tag:ward, level:3-5, dc:-20 or -source:coast
    pub query: Vec<String>,
    /// What to sort by
    #[arg(long, value_name = "KEY", value_parser = OneOf::<SortKey>(PhantomData))]
    pub sort: Option<SortKey>,
    /// Answer as CSV, for a spreadsheet
    #[arg(long)]
    pub csv: bool,
}

/// The flags of every command that rolls dice.
#[derive(Args)]
pub struct RollArgs {
    /// Replays the same dice
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
    /// Faces of the d20, in order; the generator takes over when they run out
    #[arg(long, value_name = "12,3,20", value_delimiter = ',', value_parser = number(1, 20))]
    pub rolls: Vec<i32>,
    /// Go ahead although a rule is broken
    #[arg(long)]
    pub force: bool,
    /// Put the result on the sheets, the clock and the journal
    #[arg(long)]
    pub record: bool,
}

/// The arguments of `cast`.
#[derive(Args)]
pub struct CastArgs {
    /// A name, or a file's path
    pub ritual: String,
    #[command(flatten)]
    pub roll: RollArgs,
    /// Interrupt it after so many checks, unless it has ended by then
    #[arg(long, value_name = "CHECKS")]
    pub interrupt_after: Option<usize>,
    /// Someone to cast it on, or such as "12 soldiers"; may be repeated
    #[arg(long, value_name = "NAME")]
    pub target: Vec<String>,
    /// Say that each target meets the ritual's limits on targets
    #[arg(long)]
    pub fits: bool,
    /// Roll what it does, as every casting does; only --record writes it
    #[arg(long)]
    pub apply: bool,
    /// Faces of the d20 for saving throws, in the order of the targets or the circle
    #[arg(long, value_name = "12,3", value_delimiter = ',', value_parser = number(1, 20))]
    pub saves: Vec<i32>,
    #[command(flatten)]
    pub circle: CircleArgs,
}

/// The arguments of `learn` and `master`.
#[derive(Args)]
pub struct StudyArgs {
    /// A name, or a file's path
    pub ritual: String,
    /// The character who studies
    #[arg(long, value_name = "NAME")]
    pub leader: String,
    /// What an occult ritual is studied from
    #[arg(long, default_value = "teacher", value_parser = OneOf::<LearnedFrom>(PhantomData))]
    pub from: LearnedFrom,
    /// Who teaches a channeled ritual, and at what price, for the journal
    #[arg(
        long,
        value_name = "WORDS",
        default_value = "",
        hide_default_value = true
    )]
    pub teacher: String,
    #[command(flatten)]
    pub roll: RollArgs,
}

/// The arguments of `tune`.
#[derive(Args)]
pub struct TuneArgs {
    /// A ritual's name or file, or else a spell's name
    pub ritual: String,
    /// Whom the suggested ways are cast on; by default, whoever most needs it
    #[arg(long, value_name = "NAME", conflicts_with = "odds")]
    pub target: Option<String>,
    /// The chance of success wanted; without it, up to three ways are suggested for today
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    pub odds: Option<f64>,
    /// The most gold, for materials and focus together
    #[arg(long, value_name = "N", value_parser = number(0, MAX_GP))]
    pub max_gp: Option<i32>,
    /// The most helpers, named or not
    #[arg(long, value_name = "N", value_parser = number(0, MAX_CROWD))]
    pub max_helpers: Option<i32>,
    /// The most toll points; for a channeled ritual, the most spell damage
    #[arg(long, alias = "max-damage", value_name = "N", value_parser = number(0, MAX_SMALL))]
    pub max_toll: Option<i32>,
    /// The rarest timing
    #[arg(long, value_name = "T", default_value = "very-rare", value_parser = OneOf::<Timing>(PhantomData))]
    pub max_timing: Timing,
    #[command(flatten)]
    pub circle: CircleArgs,
}

/// What a handout is written as.
#[derive(Clone, Copy, ValueEnum)]
pub enum ExportFormat {
    #[value(alias = "md")]
    Markdown,
    Html,
    /// A folder of ritual files, for another library
    Toml,
}

/// The arguments of `export`.
#[derive(Args)]
pub struct ExportArgs {
    /// Names, or files' paths [default: all your own]
    pub rituals: Vec<String>,
    /// Also the rituals that this search finds, as in `list`
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    pub query: Option<String>,
    /// Make the book that this file describes, or the one of this name in the library's books folder
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rituals", "query", "known_by", "title", "vault", "out"])]
    pub book: Option<PathBuf>,
    /// What to write it as
    #[arg(long, value_enum, ignore_case = true, default_value = "markdown")]
    pub format: ExportFormat,
    /// The folder for --format toml
    #[arg(long, value_name = "DIR", required_if_eq("format", "toml"), conflicts_with_all = ["vault", "title"])]
    pub out: Option<PathBuf>,
    /// Leave out GM notes, backlash outcomes and DCs
    #[arg(long)]
    pub players: bool,
    /// Keep the DCs in a handout for players
    #[arg(long)]
    pub with_dc: bool,
    /// Only the rituals that this character knows
    #[arg(long, value_name = "NAME")]
    pub known_by: Option<String>,
    /// The grimoire's title
    #[arg(long, value_name = "WORDS")]
    pub title: Option<String>,
    /// Write a linked note for each in this folder, for Obsidian
    #[arg(long, value_name = "DIR", conflicts_with_all = ["format", "title"])]
    pub vault: Option<PathBuf>,
}

/// What `import` can be told that a file is.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ImportKind {
    Ritual,
    Character,
    Spells,
    Incantation,
    Occult,
}

/// The arguments of `import`.
#[derive(Args)]
pub struct ImportArgs {
    /// A file, a folder of rituals, or - for standard input
    pub file: PathBuf,
    /// What it is, in place of the guess
    #[arg(long = "as", value_enum, value_name = "KIND")]
    pub kind: Option<ImportKind>,
    /// Show what would be read, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// A spell list's encoding, if it is not UTF-8 and has no BOM
    #[arg(long, default_value = "utf-8", value_parser = encoding)]
    pub encoding: &'static Encoding,
    /// If the ritual's name is taken, add a number to it
    #[arg(long, conflicts_with = "replace")]
    pub keep_both: bool,
    /// If the ritual's name is taken, move the old one to the trash
    #[arg(long)]
    pub replace: bool,
    /// Where a set's ritual differs from yours, take only this key from it, such as description. It can be repeated
    #[arg(long, value_name = "KEY", conflicts_with_all = ["replace", "keep_both"])]
    pub take: Vec<String>,
}

/// The arguments of `found`.
#[derive(Args)]
pub struct FoundArgs {
    /// Fit it to this character's level and skills
    #[arg(long, value_name = "NAME")]
    pub leader: Option<String>,
    /// The level of its spell
    #[arg(long, value_name = "N", value_parser = number(0, MAX_LEVEL))]
    pub level: Option<i32>,
    /// The school of its spell
    #[arg(long)]
    pub school: Option<String>,
    /// Its system, which can't be incantation or occult
    #[arg(long, default_value = "ritual", value_parser = OneOf::<System>(PhantomData))]
    pub system: System,
    /// Makes the same one again
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
}

/// The arguments of `watch`.
#[derive(Args)]
pub struct WatchArgs {
    /// Serve a web page, and print its address
    #[arg(long)]
    pub serve: bool,
    /// Let phones on the local network reach the page, and not only this computer
    #[arg(long, requires = "serve")]
    pub lan: bool,
    /// The page's port. 0 takes any that is free
    #[arg(long, value_name = "N", requires = "serve", default_value_t = crate::web::USUAL_PORT)]
    pub port: u16,
    /// Give the page a new address, so that the old one stops working
    #[arg(long, requires = "serve")]
    pub renew: bool,
}
