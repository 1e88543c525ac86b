//! Holds the manual to the program.

use std::fs;

use ritual_workbench::library::Item;
use ritual_workbench::library::fs::disk;
use ritual_workbench::library::toml::document::{self, Document, SpellFile};
use ritual_workbench::library::toml::shape::Shape;
use ritual_workbench::rules::house::HouseRules;

use super::*;

fn page(name: &str) -> String {
    fs::read_to_string(repository().join(name))
        .unwrap()
        .replace("\r\n", "\n")
}

fn examples(page: &str) -> impl Iterator<Item = &str> {
    page.split("```toml\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
}

fn pages() -> impl Iterator<Item = String> {
    disk::names_in(&repository().join("docs"))
        .into_iter()
        .filter(|name| name.ends_with(".md"))
        .map(|name| format!("docs/{name}"))
        .chain(["README.md".into()])
}

/// A first line such as `# party.toml` tells an example's kind. Without one, it is a ritual.
#[test]
fn every_toml_example_loads() {
    let (library, mut loaded) = (open(&Sandbox::new()), 0);
    for name in pages() {
        for text in examples(&page(&name)) {
            let comment = text
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .unwrap_or_default();
            let file = comment
                .find(".toml")
                .map_or("rituals/", |end| &comment[..end]);
            let path = Path::new(&name);
            let error = match file {
                _ if file.contains("rituals/") => Item::parse(path, text, &library.spells).err(),
                _ if file.contains("spells/") => document::parse::<SpellFile>(path, text).err(),
                _ if file.contains("books/") => {
                    document::parse::<ritual_workbench::library::book::Book>(path, text).err()
                }
                _ if file.ends_with("party") => document::parse::<Party>(path, text).err(),
                _ if file.ends_with("house-rules") => {
                    document::parse::<HouseRules>(path, text).err()
                }
                _ => text.parse::<toml::Table>().map(|_| None).unwrap(),
            };
            assert_eq!(error.map(|error| error.to_string()), None, "in:\n{text}");
            loaded += 1;
        }
    }
    assert!(loaded >= 6);
}

fn keys(shape: &Shape) -> Vec<&str> {
    match shape {
        Shape::List { item, .. } => keys(item),
        _ => shape
            .fields()
            .iter()
            .flat_map(|field| [vec![field.name.as_str()], keys(&field.shape)].concat())
            .collect(),
    }
}

#[test]
fn the_files_page_has_every_key() {
    let page = page("docs/files.md") + &page("docs/house-rules.md");
    let shapes = [
        ritual_workbench::library::book::Book::shape(),
        Design::shape(),
        Party::shape(),
        SpellFile::shape(),
        HouseRules::shape(),
    ];
    let given = |key: &&str| {
        [format!("`{key}`"), format!("{key} = "), format!("{key}]")]
            .iter()
            .any(|form| page.contains(form))
    };
    assert_eq!(
        shapes
            .into_iter()
            .flat_map(keys)
            .filter(|key| !given(key))
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn the_listed_house_rules_are_the_standard_ones() {
    let page = page("docs/house-rules.md");
    let list = examples(&page).max_by_key(|text| text.len()).unwrap();
    assert_has(list, "[calendar]");
    assert_eq!(
        document::parse(Path::new("house-rules.toml"), list),
        Ok(HouseRules::default())
    );
}

#[test]
fn the_commands_page_is_the_programs_own_help() {
    let (path, now) = (
        repository().join("docs/commands.md"),
        page("docs/commands.md"),
    );
    let wanted = now[..now.find("\n## ").unwrap_or(now.len())].to_owned()
        + &ritual_workbench::cli::help::manual();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &wanted).unwrap();
    }
    assert!(
        page("docs/commands.md") == wanted,
        "run `UPDATE_DOCS=1 cargo test`"
    );
}

#[test]
fn every_command_is_in_a_group_and_every_flag_has_help() {
    let (help, grammar) = (
        Sandbox::new().run(&["--help"]).out,
        ritual_workbench::cli::grammar(),
    );
    for command in grammar.get_subcommands() {
        assert_eq!(
            help.matches(&format!("\n  {:<13}", command.get_name()))
                .count(),
            1,
            "{}",
            command.get_name()
        );
    }
    for command in grammar.get_subcommands().chain([&grammar]) {
        for flag in command.get_arguments() {
            assert!(
                flag.get_help().is_some(),
                "{} {}",
                command.get_name(),
                flag.get_id()
            );
        }
    }
}

/// Each block starts from the starters and the sample party. One that runs only cargo is the way to this very test.
#[cfg(unix)]
#[test]
fn every_shell_block_works_as_printed() {
    let folder = Path::new(crate::sandbox::BINARY).parent().unwrap();
    let mut ran = 0;
    for name in pages() {
        for block in page(&name)
            .split("```sh\n")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap())
            .filter(|block| !block.starts_with("cargo "))
        {
            let (sandbox, here) = (Sandbox::new(), tempfile::tempdir().unwrap());
            sandbox.write("party.toml", page("src/library/data/sample-party.toml"));
            let mut shell = std::process::Command::new("sh");
            shell
                .args(["-ec", block])
                .current_dir(&here)
                .env("PATH", format!("{}:/usr/bin:/bin", folder.display()))
                .env("RITUAL_LIBRARY", sandbox.library())
                .env("RITUAL_STATE", sandbox.state());
            let output = shell.output().unwrap();
            assert!(
                output.status.success(),
                "{name}:\n{block}\n{}",
                String::from_utf8_lossy(&output.stderr)
            );
            ran += 1;
        }
    }
    assert!(ran >= 5);
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    for name in pages() {
        for link in page(&name)
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.starts_with("http"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                Path::new(&name).to_owned()
            } else {
                Path::new(&name).with_file_name(file)
            };
            assert!(repository().join(&target).exists(), "{name}: {link}");
            let anchor = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(['\'', ','], "")
                    .replace(' ', "-")
            };
            assert!(
                heading.is_empty()
                    || page(target.to_str().unwrap())
                        .lines()
                        .any(|line| line.starts_with('#') && anchor(line) == heading),
                "{name}: {link}"
            );
        }
    }
}

#[test]
fn the_command_line_page_has_every_json_key() {
    fn assert_listed(page: &str, answer: &Value) {
        answer
            .as_array()
            .into_iter()
            .flatten()
            .take(3)
            .for_each(|item| assert_listed(page, item));
        for (key, value) in answer.as_object().into_iter().flatten() {
            assert!(page.contains(&format!("`{key}`")), "{key}");
            if ![
                "levels",
                "does",
                "skills",
                "abilities",
                "saves",
                "ability_damage",
            ]
            .contains(&key.as_str())
                || value.is_array()
            {
                assert_listed(page, value);
            }
        }
    }
    let (page, sandbox) = (page("docs/scripts.md"), Sandbox::copy_of("format-1"));
    beside(&sandbox, "list.csv", "Name,Level\nZap,1\nZap,1\n");
    let calls = [
        "list",
        "spells",
        "check",
        "path",
        "found",
        "import list.csv",
        "convert moonlit-curse --to occult",
        "need --leader ilo-tarn",
        "watch",
        "tune knock --leader ilo-tarn",
        "show moonlit-curse --bonus 5",
        "show comfrey-vigil --bonus 5",
        "cast moonlit-curse --bonus 0 --rolls 1,1",
        "learn moonlit-curse --leader ilo-tarn",
        "tune moonlit-curse --bonus 5 --odds 80 --max-toll 1 --max-gp 500",
        "tune comfrey-vigil --bonus 5 --max-toll 5",
    ];
    for call in calls {
        assert_listed(&page, &sandbox.json(&call.split(' ').collect::<Vec<_>>()));
    }
}
