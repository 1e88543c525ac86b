//! Search forgives slips without listing what merely shares letters.

use ritual_workbench::library::builtin;
use ritual_workbench::library::search::names::Index;

use super::*;

fn found(query: &str) -> Vec<String> {
    let spells = builtin::catalogue([]).all().to_vec();
    Index::of_spells(&spells)
        .find(query)
        .into_iter()
        .map(|i| spells[i].name.clone())
        .collect()
}

#[test]
fn a_typo_finds_the_spell_and_no_junk() {
    for query in [
        "fierball",
        "firebal",
        "fireballl",
        "firaball",
        "ifreball",
        "frieblal",
    ] {
        assert_eq!(
            found(query),
            ["Fireball", "Delayed Blast Fireball"],
            "{query}"
        );
    }
    for query in [
        "magicmissile",
        "mgaicmissile",
        "mgaic misile",
        "missle magic",
        "mgc msl",
    ] {
        assert_eq!(found(query), ["Magic Missile"], "{query}");
    }
    assert_eq!(found("fier ball"), ["Fireball"]);
    assert_eq!(found("wsih"), ["Wish", "Limited Wish"]);
    assert_eq!(found("invisable")[0], "Invisibility");
    assert_eq!(found("teleported")[0], "Teleport");
    assert_eq!([found("xyzzy"), found("--/")].concat(), [""; 0]);
}

#[test]
fn names_that_begin_with_the_query_come_first() {
    let found = found("fire");
    let opening = found
        .iter()
        .take_while(|name| name.starts_with("Fire"))
        .count();
    assert_eq!(
        opening,
        found.iter().filter(|name| name.starts_with("Fire")).count()
    );
    let place = |name: &str| found.iter().position(|own| own == name).unwrap();
    assert!(
        place("Wall of Fire") < place("Burning Hands"),
        "a name comes before a descriptor"
    );
}

#[test]
fn a_mistyped_school_finds_its_spells() {
    assert_eq!(found("necromancey").len(), found("necromancy").len());
}

#[test]
fn rituals_are_found_by_name_spell_and_tag() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "rituals/a.toml",
        WARD.replace("\"Ward\"", "\"Fée’s Ward\"\ntags = [\"Огонь\"]"),
    );
    sandbox.write("house-rules.toml", "hide_starters = true");
    let library = open(&sandbox);
    let search = |query| {
        library
            .search()
            .find_rituals(&library.search().query(query))
    };
    for query in ["fees", "WARD fée's", "alarm", "alram", "огонь", "огнь"] {
        assert_eq!(search(query), [0], "{query}");
    }
    assert!(search("zzz").is_empty());
}
