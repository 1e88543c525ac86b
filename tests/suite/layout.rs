//! Holds the code to the layout in docs/architecture.md.

use std::fs;
use std::path::Path;

/// Each folder's parts, which import only from those before them. Other files stand after them all.
const ORDERS: [(&str, &[&str]); 4] = [
    ("", &["rules", "library", "report", "web", "tui", "cli"]),
    (
        "rules",
        &[
            "core",
            "consequence",
            "spell",
            "house",
            "design",
            "modifiers",
            "party",
            "pricing",
            "systems",
            "casting",
            "study",
            "advice",
            "solo",
            "settlement",
        ],
    ),
    ("library", &["fs", "toml", "journal", "import"]),
    (
        "tui",
        &[
            "widgets", "keys", "state", "dialogs", "screens", "chrome", "runtime",
        ],
    ),
];

/// Each source file's module path, and its code without its own tests.
fn sources() -> Vec<(Vec<String>, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for file in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
        if file.path().extension().is_some_and(|ending| ending == "rs") {
            let path = file.path().strip_prefix(&root).unwrap().with_extension("");
            let parts = path.iter().map(|part| part.to_string_lossy().into_owned());
            let text = fs::read_to_string(file.path()).unwrap();
            let code = text.split("#[cfg(test)]").next().unwrap().to_owned();
            sources.push((parts.filter(|part| part != "mod").collect(), code));
        }
    }
    sources
}

/// Every path in the code that starts from `crate` or `super`, made absolute.
fn paths_named(module: &[String], code: &str) -> Vec<Vec<String>> {
    let is_gap = |c: char| !c.is_alphanumeric() && !matches!(c, '_' | ':');
    let mut paths = Vec::new();
    for written in code.split(is_gap) {
        let (mut path, mut rest) = (module.to_vec(), written);
        if let Some(after) = rest.strip_prefix("crate::") {
            (path, rest) = (Vec::new(), after);
        }
        while let Some(after) = rest.strip_prefix("super::") {
            path.pop();
            rest = after;
        }
        if rest != written {
            path.extend(rest.split("::").map(String::from));
            paths.push(path);
        }
    }
    paths
}

#[test]
fn no_folder_imports_from_one_that_comes_after_it() {
    let mut seen = 0;
    for (module, code) in sources() {
        for path in paths_named(&module, &code) {
            for (folder, order) in ORDERS {
                let rank = |path: &[String]| {
                    let inside = if folder.is_empty() {
                        path
                    } else {
                        path.strip_prefix(&[folder.to_owned()])?
                    };
                    let part = inside.first().map_or("", String::as_str);
                    Some(
                        order
                            .iter()
                            .position(|own| *own == part)
                            .unwrap_or(order.len()),
                    )
                };
                if let Some((from, to)) = rank(&module).zip(rank(&path)) {
                    assert!(
                        to <= from,
                        "{} imports {}",
                        module.join("::"),
                        path.join("::")
                    );
                    seen += 1;
                }
            }
        }
    }
    assert!(seen > 500, "only {seen} imports were found");
}

#[test]
fn only_the_systems_and_the_readers_of_books_name_a_system() {
    use ritual_workbench::rules::core::words::Word;
    for (module, code) in sources() {
        let module = module.join("::");
        if !module.starts_with("rules::systems") && !module.starts_with("library::import") {
            for system in ritual_workbench::rules::design::System::ALL {
                assert!(
                    !code.contains(&format!("System::{system:?}")),
                    "{module} names {system:?}"
                );
            }
        }
    }
}

#[test]
fn each_module_and_shared_type_says_what_it_is_for() {
    let mut silent = Vec::new();
    for (module, code) in sources() {
        if !code.starts_with("//!") {
            silent.push(module.join("::"));
        }
        let mut above = "";
        for line in code.lines() {
            let is_shared = ["pub struct ", "pub enum ", "pub trait "]
                .iter()
                .any(|start| line.starts_with(start));
            if is_shared && !above.starts_with("///") {
                silent.push(format!("{}: {line}", module.join("::")));
            }
            if line.is_empty() || line.starts_with("///") {
                above = line;
            }
        }
    }
    assert_eq!(silent, [""; 0]);
}

#[test]
fn a_condition_that_ignores_the_value_is_written_as_an_if() {
    for (module, code) in sources() {
        for disguise in [".filter(|_|", ".take_if(|_|"] {
            assert!(
                !code.contains(disguise),
                "{} has `{disguise}`, which should be an `if`",
                module.join("::")
            );
        }
    }
}
