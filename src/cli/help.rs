//! The commands in groups, for `ritual --help` and for the manual's page of commands.

use clap::{Command, CommandFactory};

/// Every command is in one of these.
const GROUPS: [(&str, &[&str]); 6] = [
    (
        "Look things up",
        &["list", "show", "spells", "party", "diff"],
    ),
    ("Design", &["tune", "convert", "found"]),
    (
        "Play",
        &[
            "cast", "learn", "master", "need", "watch", "journal", "recap",
        ],
    ),
    ("Share", &["export", "import"]),
    ("Keep a library", &["check", "rules", "schema", "path"]),
    ("The program itself", &["completions", "licence"]),
];

/// The command line's grammar. Clap has no groups of commands, so its list of them is replaced.
pub fn grammar() -> Command {
    let grammar = super::args::Cli::command();
    let mut list = String::new();
    for (heading, names) in GROUPS {
        list += &format!("{heading}:\n");
        for command in names
            .iter()
            .filter_map(|name| grammar.find_subcommand(name))
        {
            list += &format!(
                "  {:<13}{}\n",
                command.get_name(),
                command.get_about().unwrap_or_default()
            );
        }
        list.push('\n');
    }
    grammar.help_template(format!("{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}Options:\n{{options}}{{after-help}}"))
}

/// Each command's own help, as Markdown.
pub fn manual() -> String {
    let mut grammar = grammar().term_width(100).mut_args(|flag| flag.hide(true));
    grammar.build();
    let mut page = String::new();
    for (heading, names) in GROUPS {
        page += &format!("\n## {heading}\n");
        for name in names {
            let help = grammar
                .find_subcommand_mut(name)
                .map(|command| command.render_help().to_string())
                .unwrap_or_default();
            page += &format!(
                "\n### {name}\n\n```text\n{}\n```\n",
                help.trim_end()
                    .lines()
                    .map(str::trim_end)
                    .collect::<Vec<_>>()
                    .join("\n")
            );
        }
    }
    page
}
