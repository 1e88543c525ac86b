//! Books, sets, and the filters that choose their rituals.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const WARD: &str = "# Mine.\nname = 'Salt Ward'\nspell = 'Alarm'\ntags = ['found']\nsource = 'Rites of the Coast, p. 4'\nculture = 'Dwarven'\ndescription = '''A *thin* line.\n\n- **salt**\n- <img src=x> 2 * 3'''\ngm_notes = 'It leaks.'\n[casting]\nmaterials = 'whale oil'\nmaterials_gp = 50\n[toll]\nweariness = 'fatigued'\n";
const VARIANT: &str = "name = 'Wide Ward'\nspell = 'Alarm'\nvariant_of = 'Salt Ward'\n[effects]\narea = 1\n[casting]\nmaterials_gp = 500\n";

fn author() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("house-rules.toml", "hide_starters = true\n");
    sandbox.write("rituals/wards/old/salt-ward.toml", WARD);
    sandbox.write("rituals/wide-ward.toml", VARIANT);
    sandbox
}

fn names(rows: Value) -> Vec<String> {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| row["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn each_filter_and_its_opposite() {
    let sandbox = author();
    for filter in [
        "tag:found",
        "source:coast",
        "cost:0-100",
        "dc:-21",
        "folder:wards",
        "folder:wards/old",
        "culture:dwar",
    ] {
        assert_eq!(
            names(sandbox.json(&["list", filter])),
            ["Salt Ward"],
            "{filter}"
        );
        assert_eq!(
            names(sandbox.json(&["list", &format!("-{filter}")])),
            ["Wide Ward"],
            "-{filter}"
        );
    }
    for word in ["whale", "dwarven"] {
        assert_eq!(
            names(sandbox.json(&["list", word])),
            ["Salt Ward"],
            "{word}"
        );
    }
    assert!(
        sandbox
            .run(&["list", "colour:red"])
            .err
            .contains("colour: is no filter")
    );
    assert!(
        sandbox
            .run(&["list", "--csv"])
            .out
            .contains(",Knowledge (arcana),fatigued,\"A *thin* line.")
    );
}

#[test]
fn a_book_has_its_authors_licence_and_marks_but_no_html_of_theirs() {
    let sandbox = author();
    let book = "title = 'Brine'\nauthor = 'A. Writer'\ncopyright = '2026'\n[[chapters]]\ntitle = 'Wards'\nquery = 'ward sort:dc'\n";
    let export = |text: &str, more: &[&str]| {
        sandbox.run(
            &[
                &[
                    "export",
                    "--book",
                    sandbox.write("book.toml", text).to_str().unwrap(),
                    "--format",
                ],
                more,
            ]
            .concat(),
        )
    };
    let ran = export(book, &["html"]);
    for wanted in [
        "Brine Copyright 2026, A. Writer.",
        "href=\"#r1.2\"",
        "id=\"r1.2\"",
        "Index by school",
        "<em>thin</em>",
        "<ul><li><strong>salt</strong></li><li>&lt;img src=x&gt; 2 * 3</li></ul>",
        "It leaks.",
    ] {
        assert!(ran.out.contains(wanted), "{wanted}");
    }
    assert!(
        ran.err
            .contains("Salt Ward is from \"Rites of the Coast, p. 4\""),
        "{}",
        ran.err
    );
    let ran = export(
        &format!("notices = ['Rites of the Coast Copyright 2020, B. Other.']\n{book}"),
        &["markdown", "--players"],
    );
    assert!(
        ran.err.is_empty()
            && ran.out.contains("A *thin* line.\n\n* **salt**\n* &lt;img")
            && ran.out.contains("B. Other")
            && !ran.out.contains("It leaks."),
        "{}{}",
        ran.err,
        ran.out
    );
    assert!(
        export(
            "title = 'X'\n[[chapters]]\ntitle = 'Y'\nrituals = ['Salt Wart']\n",
            &["html"]
        )
        .err
        .contains("in the chapter \"Y\": no ritual is called \"Salt Wart\"")
    );
}

#[test]
fn a_set_goes_to_a_friend_is_changed_and_comes_back_with_nothing_lost() {
    let (mine, theirs, post) = (author(), Sandbox::new(), tempfile::tempdir().unwrap());
    mine.write(
        "spells/own.toml",
        "[[spells]]\nname = 'Tide Call'\nlevel = 4\nrange = 'Long'\n",
    );
    mine.write("rituals/tide.toml", "name = 'Tide'\nspell = 'Tide Call'\n");
    let (there, back) = (post.path().join("there"), post.path().join("back"));
    let (there, back) = (there.to_str().unwrap(), back.to_str().unwrap());
    mine.json(&[
        "export",
        "Tide",
        "--query",
        "-tag:found",
        "--format",
        "toml",
        "--out",
        there,
    ]);
    assert_eq!(
        theirs.json(&["import", there]),
        json!({ "added": ["Tide", "Salt Ward", "Wide Ward"], "changed": [], "unchanged": [] })
    );
    assert_eq!(
        theirs.json(&["show", "Tide"])["dc"],
        mine.json(&["show", "Tide"])["dc"]
    );

    let changed = WARD.replace("= 50", "= 500");
    theirs.write("rituals/wards/old/salt-ward.toml", &changed);
    theirs.json(&["export", "--format", "toml", "--out", back]);
    assert_eq!(
        mine.json(&["import", back, "--dry-run"]),
        json!({ "added": [], "changed": ["Salt Ward"], "unchanged": ["Tide", "Wide Ward"] })
    );
    let refused = mine.run(&["import", back]);
    assert!(
        refused.code == Some(1) && refused.err.contains("Price of the materials: 50 → 500"),
        "{}",
        refused.err
    );
    mine.json(&["import", back, "--keep-both"]);
    assert!(
        mine.read("rituals/wards/old/salt-ward-2.toml")
            .contains("= 500")
    );
    mine.json(&["import", back, "--replace"]);
    assert_eq!(
        (
            mine.read("rituals/wards/old/salt-ward.toml"),
            mine.read("trash/salt-ward.toml")
        ),
        (changed, WARD.to_owned())
    );
    assert!(
        mine.run(&["export", "--format", "toml", "--out", there])
            .err
            .contains("it is there already, and differs")
    );
}

#[test]
fn on_screen_a_set_is_one_undo_and_a_renamed_parent_is_followed() {
    let (sandbox, set) = (author(), tempfile::tempdir().unwrap());
    std::fs::write(set.path().join("a.toml"), WARD.replace("= 50", "= 500")).unwrap();
    std::fs::write(
        set.path().join("b.toml"),
        "name = 'Knocker'\nspell = 'Knock'\n",
    )
    .unwrap();
    let mut player = crate::app::player::Player::in_sandbox(sandbox);
    player
        .press("?import<enter>")
        .paste(set.path().to_str().unwrap())
        .press("<enter>")
        .sees("1 new, 1 different, 0 the same")
        .sees("50 → 500")
        .press("<right>")
        .sees("take theirs")
        .press("<enter>")
        .sees("Knocker");
    assert!(
        player
            .sandbox
            .read("rituals/wards/old/salt-ward.toml")
            .contains("= 500")
    );
    player.press("u").sees_no("Knocker");
    assert_eq!(
        player.sandbox.read("rituals/wards/old/salt-ward.toml"),
        WARD
    );
    player
        .row("Salt Ward")
        .press("?rename<enter>Brine Ward<enter>");
    assert!(
        player
            .sandbox
            .read("rituals/wide-ward.toml")
            .contains("Brine Ward")
    );
    player.press("?book<enter>nBrine<enter>Ann<enter>m");
    assert!(
        player
            .sandbox
            .read("handouts/brine-gm.html")
            .contains("Chapter 1")
    );
    assert!(
        player
            .sandbox
            .read("books/brine.toml")
            .contains("is:mine school:abjuration")
    );
    player.press("<esc>?book<enter><enter>m<esc>?book<enter><enter>p");
    assert_eq!(
        ritual_workbench::library::fs::disk::names_in(&player.sandbox.library().join("handouts")),
        ["brine-gm.html", "brine-players.html"]
    );
}

#[test]
fn a_vault_has_only_tags_that_obsidian_takes_and_knows_its_notes_after_an_interruption() {
    let sandbox = author();
    sandbox.write(
        "rituals/odd.toml",
        "name = 'A 100%% Odd'\nspell = 'Knock'\ntags = ['1999', \"witch's-brew\", '%%']\n",
    );
    let vault = sandbox.state().join("vault");
    let export = || sandbox.run(&["export", "--vault", vault.to_str().unwrap()]);
    // No note is written until the record can be.
    std::fs::create_dir_all(vault.join(".ritual-workbench.json")).unwrap();
    assert_eq!(
        (export().code, std::fs::read_dir(&vault).unwrap().count()),
        (Some(1), 1)
    );
    std::fs::remove_dir(vault.join(".ritual-workbench.json")).unwrap();
    export();
    let note = std::fs::read_to_string(vault.join("A 100- Odd.md")).unwrap();
    assert!(
        note.contains(r#"tags: ["_1999","witchs-brew"]"#) && !note.contains('☐'),
        "{note}"
    );

    // The record as it stands while notes are being written: each one's old mark, and then its new one.
    let record = std::fs::read_to_string(vault.join(".ritual-workbench.json")).unwrap();
    std::fs::write(
        vault.join(".ritual-workbench.json"),
        record.replace("\": \"", "\": \"0123456789abcdef "),
    )
    .unwrap();
    sandbox.write("rituals/wide-ward.toml", VARIANT.replace("500", "600"));
    assert!(export().out.starts_with("Wrote 1 note"));
}

#[test]
fn a_starter_in_a_set_keeps_its_spell_though_the_user_has_replaced_it() {
    let (sandbox, place) = (Sandbox::new(), tempfile::tempdir().unwrap());
    sandbox.write("spells/own.toml", "[[spells]]\nname = 'Alarm'\nlevel = 1\n");
    let set = place.path().join("set").display().to_string();
    sandbox.run(&[
        "export",
        "Thread the Camp",
        "--format",
        "toml",
        "--out",
        &set,
    ]);
    assert_eq!(
        sandbox.json(&["import", &set, "--dry-run"])["unchanged"][0],
        "Thread the Camp"
    );
}

#[test]
fn a_book_holds_no_starter_unasked_and_is_not_made_with_a_ritual_broken() {
    let sandbox = author();
    sandbox.write("house-rules.toml", "[dc]\nbase = 22\n");
    let described = "name = 'Œil'\nspell = 'Alarm'\ndescription = \"## Omens\\n\\n| d2 | Sign |\\n|---|---|\\n| 1 | *Rain* |\\n\\n1. Sit.\\n\\n   Wait.\\n2. Look.\"\n[toll]\nweariness = 'fatigued'\n";
    sandbox.write("rituals/oeil.toml", described);
    sandbox.write("books/brine.toml", "title = 'Brine'\nproduct_identity = 'The coast.'\n[[chapters]]\ntitle = 'Wards'\nquery = 'school:abjuration'\n");
    let export = || sandbox.run(&["export", "--book", "brine", "--format", "html"]);
    let ran = export();
    assert!(
        !ran.out.contains("Thread the Camp")
            && ran.err.contains("is:starter")
            && ran.out.find("Œil") < ran.out.find("Salt Ward")
    );
    for wanted in [
        "Product Identity: The coast.",
        "Here it is 22, in place of 20.",
        "<h4>Omens</h4>",
        "<td>1</td><td><em>Rain</em></td></tr></table>",
        "<li>Sit.<p>Wait.</p></li><li>Look.",
    ] {
        assert!(ran.out.contains(wanted), "{wanted}");
    }
    assert!(
        sandbox
            .run(&["check"])
            .out
            .contains("brine.toml: warning [left-out]")
    );
    sandbox.write("rituals/oeil.toml", "name = ");
    let ran = export();
    assert!(ran.code == Some(1) && ran.out.is_empty() && ran.err.contains("oeil.toml"));
}

#[test]
fn a_set_merges_key_by_key_follows_a_renaming_and_adds_nothing_twice() {
    let (mine, theirs) = (author(), author());
    mine.write(
        "rituals/wards/old/salt-ward.toml",
        WARD.replace("It leaks.", "It holds."),
    );
    theirs.write(
        "rituals/wards/old/salt-ward.toml",
        WARD.replace(
            "name = 'Salt Ward'",
            "name = 'Brine Ward'\nformerly = ['Salt Ward']",
        )
        .replace("thin", "thick"),
    );
    theirs.write(
        "rituals/rituals/knocker.toml",
        "name = 'Knocker'\nspell = 'Knock'\n",
    );
    theirs.write("rituals/wide-ward.toml", VARIANT.replace("500", "600"));
    theirs.write("house-rules.toml", "[dc]\nbase = 22\n");
    let set = theirs.state().join("set").display().to_string();
    theirs.json(&["export", "--format", "toml", "--out", &set]);
    #[cfg(unix)]
    std::os::unix::fs::symlink(
        theirs.write("far.toml", "name = 'Far'\nspell = 'Knock'\n"),
        format!("{set}/far.toml"),
    )
    .unwrap();
    assert!(
        std::fs::read_to_string(format!("{set}/LICENSE-OGL"))
            .unwrap()
            .contains("Jonathan Tweet")
    );
    assert!(
        mine.run(&["import", &set, "--take", "nonsense"])
            .err
            .contains("These keys differ: casting.materials_gp")
    );
    assert!(
        mine.run(&["import", &set, "--take", "description", "--take", "name"])
            .err
            .contains("moves 3 DCs")
    );
    let merged = mine.read("rituals/wards/old/salt-ward.toml");
    assert!(
        ["# Mine.", "Brine Ward", "thick", "It holds."]
            .iter()
            .all(|words| merged.contains(words)),
        "{merged}"
    );
    for _ in 0..2 {
        mine.json(&["import", &set, "--keep-both"]);
        assert_eq!(
            names(mine.json(&["list"])),
            [
                "Brine Ward",
                "Brine Ward 2",
                "Knocker",
                "Wide Ward",
                "Wide Ward 2"
            ]
        );
    }
    assert_eq!(mine.json(&["show", "Salt Ward"])["name"], "Brine Ward");
    assert_eq!(mine.read(".gitignore"), ".lock\n");
}

#[test]
fn an_incantation_is_printed_with_its_books_words_and_its_licence() {
    let handout = Sandbox::new().run(&["export", "Notice to Quit"]).out;
    assert!(
        ["**Backlash:** 2d6", "## Failure", "COPYRIGHT NOTICE"]
            .iter()
            .all(|words| handout.contains(words))
            && !handout.contains("**Toll"),
        "{handout}"
    );
}
