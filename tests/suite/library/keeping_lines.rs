//! A save changes only the lines whose values changed.

use ritual_workbench::library::toml::document;

use super::*;

fn saved_as(text: &str, change: impl FnOnce(&mut Design)) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/a.toml", text);
    edit_ritual(&mut open(&sandbox), "A", OnClash::Ask, change).unwrap();
    sandbox.read("rituals/a.toml")
}

#[test]
fn one_changed_value_is_one_changed_line() {
    let files = [
        "toll.damage = \"2d6\"\nname = 'A'\n# why\n\"toll\" . weariness='fatigued' # tired\nspell.name = 'Alarm'\ncasting.materials_gp = 5\nspell.level = 2\n",
        "name = 'A'\nspell = 'Alarm'\n[casting]\nmaterials_gp = 5",
        "name = 'A'\r\nspell = 'Alarm'\r\n\r\n[casting]\r\nmaterials_gp = 5\r\n",
        "name = 'A'\nspell = 'Alarm'\nsuccess = { ability_damage.str = '1', text = 'x', ability_damage.dex = '2' }\n[ 'casting' ]\nmaterials_gp = 5\n",
    ];
    for file in files {
        assert_eq!(
            saved_as(file, |design| design.casting.materials_gp = 7),
            file.replace("gp = 5", "gp = 7")
        );
    }
}

#[test]
fn a_new_key_joins_its_dotted_table_and_moves_nothing() {
    let file = "toll.damage = '2d6'\nname = 'A'\ntoll.ability_damage = 1\nspell = 'Alarm'\n";
    assert_eq!(
        saved_as(file, |design| design.toll.xp = 9),
        file.replace("= 1\n", "= 1\ntoll.xp = 9\n")
    );
}

#[test]
fn a_new_entry_of_a_list_leaves_the_lines_above_it() {
    let lists = [
        (
            "[\n  'a', # one\n  'b' # two\n]",
            "[\n  'a', # one\n  'b', # two\n  \"c\"\n]",
        ),
        (
            "[\n  'a',\n  'b', # two\n]",
            "[\n  'a',\n  'b', # two\n  \"c\",\n]",
        ),
        ("['a'\n  ,'b']", "['a'\n  ,'b', \"c\"]"),
    ];
    for (before, after) in lists {
        let file = |tags: &str| format!("name = 'A'\ntags = {tags}\nspell = 'Alarm'\n");
        assert_eq!(
            saved_as(&file(before), |design| design.tags.push("c".into())),
            file(after)
        );
    }
}

#[test]
fn a_schema_line_stays_first() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "party.toml",
        "#:schema party.json\n[[characters]]\nname = 'Ada'\n",
    );
    edit_party(&mut open(&sandbox), |party| party.gp = Some(5)).unwrap();
    assert_eq!(
        sandbox.read("party.toml"),
        "#:schema party.json\ngp = 5\n\n[[characters]]\nname = 'Ada'\n"
    );
}

#[test]
fn odd_spaces_and_deep_nesting_get_advice_that_fits() {
    let cause = |text: &str| {
        document::parse::<Party>(Path::new("party.toml"), text)
            .unwrap_err()
            .cause
    };
    for space in ['\u{a0}', '\u{2009}', '\u{3000}', '\u{200b}'] {
        assert_has(
            &cause(&format!("clock ={space}\"Day 12, 21:40\"\n")),
            "no-break",
        );
    }
    assert_has(
        &cause(&format!("gp = {}{}", "[".repeat(500), "]".repeat(500))),
        "nested too deeply",
    );
}
