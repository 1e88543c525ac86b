//! Handouts: who sees what, and the user's text staying text.

use super::*;

const FORMATS: [&str; 2] = ["markdown", "html"];

fn export(sandbox: &Sandbox, args: &[&str]) -> String {
    let ran = sandbox.run(&[&["export"], args].concat());
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    ran.out
}

/// A library with `text` in every place that takes the user's words, and one casting in its journal.
fn saying(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let ritual = "name = @\ntags = [@]\ndescription = @\ngm_notes = @\nculture = @\nvariant_of = @\n\
        spell = { name = @, level = 1, school = @, range = @, duration = @, target = @, save = @ }\n\
        limitations = { when = @, place = @, option = @, limited_target = @ }\n\
        casting = { skills = [@], materials = @, focus = @ }\n\
        toll = { disease = @, other = @ }\nbacklash.outcomes = [@]\nadjustments = [{ label = @, dc = 1 }]\n";
    let quoted = serde_json::to_string(text).unwrap();
    let files = [
        ("rituals/a.toml", ritual),
        ("rituals/ward.toml", WARD),
        (
            "party.toml",
            "[[characters]]\nname = @\nlearned = [@, \"Ward\"]\n",
        ),
        (
            "spells/a.toml",
            "[[spells]]\nname = @\nlevel = 1\nschool = @\nrange = @\nduration = @\n",
        ),
    ];
    files
        .iter()
        .for_each(|(file, content)| drop(sandbox.write(file, content.replace('@', &quoted))));
    sandbox.json(&[
        "cast", text, "--leader", text, "--rolls", "1,1", "--force", "--record",
    ]);
    sandbox
}

#[test]
fn players_see_no_secrets() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/curse.toml", CURSE);
    let secrets = [
        "Never shown to players",
        "settles on the leader",
        "Lock of the target",
        "Ledger",
    ];
    for format in FORMATS {
        let gm = export(&sandbox, &["--format", format]);
        let players = export(&sandbox, &["--format", format, "--players"]);
        let with_dc = export(&sandbox, &["--format", format, "--players", "--with-dc"]);
        for secret in secrets {
            assert_has(&gm, secret);
            assert_lacks(&players, secret);
            assert_lacks(&with_dc, secret);
        }
        assert_has(&players, "For the players.");
        assert_lacks(&players, "DC");
        assert_eq!(
            with_dc.matches("DC").count(),
            3,
            "the check's, the effect's and the save's"
        );
    }
}

#[test]
fn no_system_shows_players_a_dc() {
    let names = [
        "Ink Mirror",
        "Comfrey Vigil",
        "Cinder Brand",
        "Trestle by Morning",
        "--players",
    ];
    assert_lacks(&export(&Sandbox::new(), &names), "DC");
}

#[test]
fn a_handout_holds_the_users_own_or_those_named_or_known() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/curse.toml", CURSE);
    sandbox.write("rituals/ward.toml", WARD);
    sandbox.write(
        "party.toml",
        "[[characters]]\nname = \"Ada\"\nlearned = [\"ward\"]\nmastered = [\"Ink Mirror\"]\n",
    );
    let titles = |args: &[&str]| -> Vec<String> {
        let text = export(&sandbox, args);
        text.lines()
            .filter(|line| line.starts_with("# ") || line.starts_with("## "))
            .map(String::from)
            .collect()
    };
    assert_eq!(titles(&[]), ["# Grimoire", "## Moonlit Curse", "## Ward"]);
    assert_eq!(
        titles(&["ward", "empty chair"]),
        ["# Grimoire", "## Ward", "## Empty Chair"]
    );
    assert_eq!(titles(&["ward", "--players"]), ["# Ward"]);
    assert_eq!(
        titles(&["--known-by", "ada"]),
        ["# The Grimoire of Ada", "## Ink Mirror", "## Ward"]
    );
}

#[test]
fn the_page_stands_alone_and_has_a_box_for_each_check() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/curse.toml", CURSE);
    let html = export(&sandbox, &["--format", "html"]);
    assert_eq!(html.matches("type=\"checkbox\"").count(), 4 + 2);
    for outside in ["http", "src=", "url(", "@import", "<link", "<script"] {
        assert_lacks(&html, outside);
    }
    for tag in ["div", "section", "article", "table", "ol", "dl"] {
        assert_eq!(
            html.matches(&format!("<{tag}")).count(),
            html.matches(&format!("</{tag}>")).count(),
            "{tag}"
        );
    }
    assert_has(
        &export(&sandbox, &[]),
        "Knowledge (arcana) ☐☐, Perform (drums) ☐☐, Misses in a row ☐☐",
    );
}

#[test]
fn text_stays_text_in_html() {
    let text = "</title><b onclick=\"x\">&amp;";
    let html = export(&saying(text), &["--format", "html", "--known-by", text]);
    assert_has(&html, "&lt;b onclick=&quot;x&quot;&gt;&amp;amp;");
    assert_lacks(&html, "<b ");
    assert_lacks(&html, "onclick=\"");
    assert_eq!(html.matches("</title>").count(), 1);
}

#[test]
fn text_stays_text_in_markdown() {
    let sandbox = saying("<b> *x* [[y]] `z` %%w%% $v$\n# one\n- two\n3. three\n===");
    for markdown in [export(&sandbox, &[]), sandbox.run(&["journal"]).out] {
        assert_has(
            &markdown,
            r"&lt;b&gt; \*x\* \[\[y\]\] \`z\` \%\%w\%\% \$v\$",
        );
        for mark in ["<b", "[[", "`z`", "%%", "$v$"] {
            assert_lacks(&markdown, mark);
        }
        let opens_block = |line: &str| {
            ["# one", "- two", "="]
                .iter()
                .any(|mark| line.starts_with(mark))
        };
        assert_eq!(
            markdown
                .lines()
                .map(str::trim)
                .find(|line| opens_block(line)),
            None
        );
    }
}

#[test]
fn escape_codes_never_reach_the_terminal() {
    let text = "a\u{1b}[2J\u{7}\u{9b}1m\u{202e}\rb";
    let sandbox = saying(text);
    sandbox.write("rituals/broken.toml", format!("name = \"x\" {text}\n"));
    sandbox.write("rituals/key.toml", "\"\\u001b[2J\" = 1\n");
    beside(
        &sandbox,
        "list.csv",
        format!("Name,Level\n\"{text} 2\",1\n\"{text} 3\",\"{text}\"\n"),
    );
    let calls: [&[&str]; 9] = [
        &["list"],
        &["spells", "2J"],
        &["check"],
        &["show", text],
        &["cast", text, "--leader", text, "--force"],
        &["export"],
        &["export", "--format", "html"],
        &["journal"],
        &["import", "list.csv"],
    ];
    for args in calls
        .iter()
        .flat_map(|args| [args.to_vec(), [args, &["--json"][..]].concat()])
    {
        let ran = sandbox.run(&args);
        let printed = ran.out + &ran.err;
        assert_has(&printed.to_uppercase(), "[2J");
        assert_eq!(
            printed
                .chars()
                .find(|c| (c.is_control() && *c != '\n') || *c == '\u{202e}'),
            None,
            "{args:?}"
        );
    }
    assert_eq!(
        sandbox.json(&["show", text])["name"],
        text,
        "JSON keeps the text whole"
    );
}

#[test]
fn the_players_journal_has_no_dcs_verdicts_or_notes() {
    let sandbox = Sandbox::copy_of("format-1");
    let (gm, players) = (
        sandbox.run(&["journal"]).out,
        sandbox.run(&["journal", "--players"]).out,
    );
    for secret in ["DC", ", pass", "MISS", "failed to", "The miller saw"] {
        assert_has(&gm, secret);
        assert_lacks(&players, secret);
    }
}
