//! Notes for Obsidian, and Markdown that reads as it was written.

use ritual_workbench::report::format::{Page, Piece};
use serde_json::json;

use super::*;

const EXPORT: [&str; 3] = ["export", "--vault", "library/vault"];

fn with_description(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "rituals/ward.toml",
        format!("description = '''{text}'''\n{WARD}"),
    );
    sandbox
}

#[test]
fn notes_have_properties_and_link_to_each_other() {
    let sandbox = with_description("See [[Old Mill|the mill]] and [[<b>]].");
    sandbox.write(
        "rituals/v.toml",
        "name = '../Ward: far'\nvariant_of = 'Ward'\nspell = 'Alarm'\ntags = ['old hat']\n",
    );
    sandbox.json(&EXPORT);
    let (ward, variant) = (
        sandbox.read("vault/Ward.md"),
        sandbox.read("vault/-Ward- far.md"),
    );
    assert!(
        ward.starts_with("---\nname: \"Ward\"\nsystem: \"ritual\"\nlevel: 1\n"),
        "{ward}"
    );
    assert_has(
        &ward,
        "See [[Old Mill|the mill]] and \\[\\[&lt;b&gt;\\]\\].",
    );
    for (note, parts) in [
        (&ward, ["dc: 21\n", "[[-Ward- far]]"]),
        (
            &variant,
            ["variant_of: \"[[Ward]]\"", "tags: [\"old-hat\"]"],
        ),
    ] {
        parts
            .iter()
            .chain(&["[[Ritual index]]", "Open Game Content"])
            .for_each(|part| assert_has(note, part));
    }
    assert_has(&sandbox.read("vault/Ritual index.md"), "- [[Ward]]: Alarm");
}

#[test]
fn a_second_export_leaves_what_the_user_changed_or_made() {
    let sandbox = with_description("First.");
    for name in ["Mine", "Edited"] {
        sandbox.write(format!("rituals/{name}.toml"), WARD.replace("Ward", name));
    }
    sandbox.write("vault/mine.md", "my own note");
    assert_eq!(sandbox.json(&EXPORT)["kept"], json!(["mine.md"]));
    let edited = sandbox.read("vault/Edited.md") + "My thoughts.";
    sandbox.write("vault/Edited.md", &edited);
    sandbox.write(
        "rituals/ward.toml",
        format!("description = 'Second.'\n{WARD}"),
    );
    for written in [json!(["Ward.md"]), json!([])] {
        let answer = sandbox.json(&EXPORT);
        assert_eq!(
            (&answer["written"], &answer["kept"]),
            (&written, &json!(["Edited.md", "mine.md"]))
        );
    }
    assert_eq!(
        (
            sandbox.read("vault/Edited.md"),
            sandbox.read("vault/mine.md")
        ),
        (edited, "my own note".into())
    );
    let earlier =
        sandbox.json(&["export", "Ink Mirror", "--vault", "library/vault"])["earlier"].take();
    assert_eq!(earlier, json!(["Edited.md", "Ward.md"]));
    ["[[Ward]]", "[[Ink Mirror]]"]
        .iter()
        .for_each(|link| assert_has(&sandbox.read("vault/Ritual index.md"), link));
}

#[test]
fn a_note_that_was_filed_elsewhere_is_updated_there() {
    let sandbox = with_description("First.");
    sandbox.json(&EXPORT);
    sandbox.write("vault/Wards/Ward.md", sandbox.read("vault/Ward.md"));
    fs::remove_file(sandbox.library().join("vault/Ward.md")).unwrap();
    sandbox.write(
        "rituals/ward.toml",
        format!("description = 'Second.'\n{WARD}"),
    );
    sandbox.json(&EXPORT);
    assert_has(&sandbox.read("vault/Wards/Ward.md"), "Second.");
    assert!(!sandbox.library().join("vault/Ward.md").exists());
}

#[test]
fn addresses_and_rules_read_as_written_and_nothing_becomes_html() {
    let lines = [
        (
            "At https://example.org/a_b?x=1&y=2#top.",
            "At https://example.org/a_b?x=1&y=2#top.",
        ),
        (
            "(https://example.org/~me/_x_*)",
            "(<https://example.org/~me/_x_*>)",
        ),
        (
            "https://example.org/<b>x",
            "<https://example.org/>&lt;b&gt;x",
        ),
        (
            "www.example.org/~me#top",
            "[www\\.example.org/\\~me\\#top](<http://www.example.org/~me#top>)",
        ),
        ("snake_case and _this_", "snake_case and \\_this\\_"),
        ("A head\n:-:", "A head  \n\\:-:"),
        ("[[Not a link]]", "\\[\\[Not a link\\]\\]"),
    ];
    for (text, markdown) in lines {
        assert_eq!(
            Page(vec![Piece::Text(text.into())]).to_markdown(1),
            format!("{markdown}\n")
        );
    }
}

#[test]
fn a_grimoire_has_its_title_numbered_contents_and_the_licence() {
    let sandbox = with_description("Words.");
    let html = sandbox
        .run(&[
            "export",
            "Ward",
            "Ink Mirror",
            "--format",
            "html",
            "--title",
            "Odile's <Book>",
        ])
        .out;
    for part in [
        "<h1>Odile&#x27;s &lt;Book&gt;</h1>",
        "<span>Ward</span><i></i><b>1</b>",
        "<b>2</b></footer>",
        "Unearthed Arcana Copyright",
    ] {
        assert_has(&html, part);
    }
    for format in ["html", "markdown"] {
        let one = sandbox.run(&["export", "Ward", "--format", format]).out;
        assert!(one.contains("Open Game Content") && one.contains("COPYRIGHT NOTICE"));
    }
    assert_has(
        &sandbox.run(&["export", "Ward", "Ink Mirror"]).out,
        "COPYRIGHT NOTICE",
    );
}
