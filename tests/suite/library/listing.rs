//! `list`: searching by purpose, filters, sorting and CSV.

use ritual_workbench::library::builtin;

use super::*;

fn names(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    each(&sandbox.json(&[&["list"], args].concat()), "name")
        .into_iter()
        .map(String::from)
        .collect()
}

#[test]
fn every_spell_has_a_line_of_at_most_ninety_characters() {
    for spell in builtin::catalogue([]).all().to_vec() {
        assert!(
            (10..=90).contains(&spell.summary().chars().count()) && !spell.keywords().is_empty(),
            "{}",
            spell.name
        );
    }
}

#[test]
fn nine_phrases_in_ten_find_a_right_spell_in_the_first_five() {
    let library = open(&Sandbox::new());
    let is_missed = |line: &&str| {
        let (phrase, right) = line.split_once('|').unwrap();
        let found = library
            .search()
            .find_spells(&library.search().query(phrase))
            .unwrap();
        !found.iter().take(5).any(|at| {
            right
                .split(';')
                .any(|name| name == library.spells.all()[*at].name)
        })
    };
    let missed: Vec<&str> = include_str!("../../phrases.txt")
        .lines()
        .skip(1)
        .filter(is_missed)
        .collect();
    assert!(missed.len() <= 8, "{missed:#?}");
}

#[test]
fn rituals_are_found_by_purpose_and_by_school() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "rituals/gills.toml",
        "name = 'Gills'\nspell = 'Water Breathing'\ngm_notes = 'xylophone'\n",
    );
    let wants = [
        ("bring back the dead", "Wade the Cold Ford"),
        ("breathing under water", "Gills"),
        ("brethe underwater", "Gills"),
        ("find a lost object", "Jackdaw's Errand"),
        ("keep the camp safe", "Thread the Camp"),
        ("necromancy", "Empty Chair"),
    ];
    for (phrase, ritual) in wants {
        let found = names(&sandbox, &[phrase]);
        assert!(
            found.iter().take(5).any(|name| name == ritual),
            "{phrase}: {found:?}"
        );
    }
    assert_eq!(names(&sandbox, &["Ink Mirror"]), ["Ink Mirror"]);
    assert_eq!(names(&sandbox, &["xylophone"]), [""; 0]);
}

#[test]
fn filters_read_as_people_type_them() {
    let sandbox = Sandbox::new();
    sandbox.write("house-rules.toml", "hide_starters = true");
    sandbox.write(
        "party.toml",
        "[[characters]]\nname = 'Ysolde Marr'\nmastered = ['B']\n",
    );
    sandbox.write(
        "rituals/a.toml",
        "name = 'A'\nspell = 'Alarm'\ntags = ['ward', 'old hat']\n",
    );
    sandbox.write(
        "rituals/b.toml",
        "name = 'B'\nspell = 'Fear'\ntags = ['war']\ncasting.skills = ['Sense Motive']\n",
    );
    sandbox.write(
        "rituals/c.toml",
        "name = 'C'\nsystem = 'channeled'\nspell = 'Fireball'\n",
    );
    let queries = [
        ("level:3-5", "BC"),
        ("level:5-3", "BC"),
        ("Level: 4", "B"),
        ("level:1,3", "AC"),
        ("level:4+", "B"),
        ("school:Necromancy", "B"),
        ("school:abj school:evoc", "AC"),
        ("system:chan", "C"),
        ("tag:war", "B"),
        ("tag:wa", "AB"),
        ("tag:old hat", "A"),
        ("tag:\"old hat\" tag:ward", "A"),
        ("tag:none", ""),
        ("skill:arcana", "A"),
        ("skill:Knowledge (arcana)", "A"),
        ("skill:sense motive", "B"),
        ("known-by:ysolde", "B"),
        ("known-by:Ysolde Marr level:4", "B"),
        ("fire level:3", "C"),
        ("level:", "ABC"),
        (
            "level 3 to 5 necromancy that Ysolde knows, cheapest first",
            "B",
        ),
        ("highest first", "BCA"),
        ("sort:dc", "ABC"),
        ("sort:-dc", "BAC"),
        ("sort:-level", "BCA"),
        ("sort:school", "ACB"),
        ("sort:system", "CAB"),
    ];
    let library = open(&sandbox);
    for (typed, wanted) in queries {
        let query = library.search().query(typed);
        let found: String = library
            .search()
            .find_rituals(&query)
            .iter()
            .map(|at| library.shelf.items()[*at].ritual.name())
            .collect();
        assert_eq!((found.as_str(), query.error), (wanted, None), "{typed}");
    }
    assert_eq!(
        names(&sandbox, &["level:3-5", "--sort", "level"]),
        ["C", "B"]
    );
    for wrong in ["level:high", "system:druid", "known-by:Nobody", "sort:size"] {
        assert_eq!(sandbox.run(&["list", wrong]).code, Some(2), "{wrong}");
    }
}

#[test]
fn csv_keeps_a_formula_as_text_and_marks_its_encoding() {
    let sandbox = Sandbox::new();
    sandbox.write("house-rules.toml", "hide_starters = true");
    sandbox.write("rituals/a.toml", "name = '=1+1'\nspell = 'Alarm'\ntags = ['@fée', 'a \"b\"']\nadjustments = [{ label = 'x', dc = -30 }]\n");
    let out = sandbox.run(&["list", "--csv"]).out;
    let start = "\u{feff}name,system,level,spell,school,dc,materials_gp,focus_gp,tags,path,skills,toll,description\r\n'=1+1,ritual,1,Alarm,Abjuration,-8,0,0,\"'@fée, a \"\"b\"\"\",";
    assert!(
        out.starts_with(start) && out.ends_with("a.toml,Knowledge (arcana),none,\r\n"),
        "{out}"
    );
}

#[test]
fn completions_have_the_values_of_fixed_words() {
    let script = Sandbox::new().run(&["completions", "bash"]).out;
    for values in [
        "mastered learned faked",
        "ritual mundane weaving",
        "best listed",
        "any rare very-rare",
        "name level dc",
    ] {
        assert_has(&script, values);
    }
}
