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

/// A first line such as `# party.toml` tells an example's kind. Without one, it is a ritual.
#[test]
fn every_toml_example_loads() {
    let docs = disk::names_in(&repository().join("docs"))
        .into_iter()
        .map(|name| format!("docs/{name}"));
    let pages = docs
        .chain(["README.md".into()])
        .filter(|name| name.ends_with(".md") && repository().join(name).exists());
    let (library, mut loaded) = (open(&Sandbox::new()), 0);
    for name in pages {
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
    let page = page("docs/files.md");
    let shapes = [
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
    let page = page("docs/files.md");
    let list = examples(&page).max_by_key(|text| text.len()).unwrap();
    assert_has(list, "[calendar]");
    assert_eq!(
        document::parse(Path::new("house-rules.toml"), list),
        Ok(HouseRules::default())
    );
}

#[test]
fn the_command_line_page_has_every_command_and_flag() {
    let (page, grammar) = (
        page("docs/command-line.md"),
        ritual_workbench::cli::grammar(),
    );
    for command in grammar.get_subcommands() {
        assert_has(&page, &format!("ritual {}", command.get_name()));
    }
    for command in grammar.get_subcommands().chain([&grammar]) {
        command
            .get_arguments()
            .filter_map(|argument| argument.get_long())
            .for_each(|flag| assert_has(&page, &format!("--{flag}")));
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
    let (page, sandbox) = (page("docs/command-line.md"), Sandbox::copy_of("format-1"));
    beside(&sandbox, "list.csv", "Name,Level\nZap,1\nZap,1\n");
    let calls = [
        "list",
        "spells",
        "check",
        "path",
        "found",
        "import list.csv",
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
