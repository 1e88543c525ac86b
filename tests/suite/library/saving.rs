//! What a save keeps, and what it does when the file has changed since it was read.

use std::fs;

use ritual_workbench::library::{Change, CommitError, Committed, Edit, OnClash};
use ritual_workbench::rules::core::words::Word;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::toll::TollAbilityDamage;
use ritual_workbench::rules::design::{Design, SkillNeed, System};
use ritual_workbench::rules::party::character::Character;
use ritual_workbench::rules::spell::catalogue::Catalogue;

use super::*;

/// The file's bytes after one edit.
fn resaved(file: impl AsRef<[u8]>, change: impl FnOnce(&mut Design)) -> Vec<u8> {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/own.toml", file);
    let mut library = open(&sandbox);
    let name = own_names(&library)[0].to_owned();
    fs::read(saved(edit_ritual(
        &mut library,
        &name,
        OnClash::Ask,
        change,
    )))
    .unwrap()
}

fn resaved_text(file: &str, change: impl FnOnce(&mut Design)) -> String {
    String::from_utf8(resaved(file, change)).unwrap()
}

fn comments(text: &str) -> Vec<&str> {
    text.lines()
        .filter_map(|line| Some(line.split_once('#')?.1.trim()))
        .collect()
}

#[test]
fn only_the_changed_value_changes() {
    let text = resaved_text(CURSE, |design| design.casting.max_helpers = Some(5));
    assert_eq!(text, CURSE.replace("max_helpers = 3", "max_helpers = 5"));
}

#[test]
fn any_encoding_is_read_and_utf_8_is_written_with_the_usual_line_end() {
    let forms: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").replace('\n', "\r\n").into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
    ];
    for (form, end) in forms.into_iter().zip(["\r\n", "\n", "\r\n", "\n", "\r\n"]) {
        let bytes = resaved(form(WARD), |design| design.toll.disease = "ague".into());
        assert_eq!(
            bytes,
            format!("{WARD}disease = \"ague\"\n")
                .replace('\n', end)
                .into_bytes()
        );
    }
}

#[test]
fn the_users_own_spelling_and_order_are_kept() {
    let file = "Name='Ward'\n[Toll]\n'Ability Damage'   =   1 # ouch\n[casting]\nmaterials_gp = \"5,000 gp\"\n[spell]\nname='alarm'\n";
    assert_eq!(
        resaved_text(file, |design| design.toll.ability_damage =
            TollAbilityDamage::Points(2)),
        file.replace("1 #", "2 #")
    );
}

#[test]
fn a_save_with_no_change_leaves_the_file_alone() {
    let sandbox = Sandbox::new();
    let ritual = sandbox.write(
        "rituals/ward.toml",
        "name  =  ' Ward '\r\nspell = 'alarm'\n\n# no line end",
    );
    let party = sandbox.write("party.toml", "characters = [ {name='Ada'} ]");
    let times = || [&ritual, &party].map(|path| path.metadata().unwrap().modified().unwrap());
    let (before, mut library) = ((contents(&sandbox), times()), open(&sandbox));
    edit_ritual(&mut library, "Ward", OnClash::Ask, |_| {}).unwrap();
    edit_party(&mut library, |_| {}).unwrap();
    assert_eq!((contents(&sandbox), times()), before);
}

#[test]
fn comments_outlive_the_lines_that_they_were_on() {
    let text = resaved_text(CURSE, |design| {
        design.casting.skills = vec![SkillNeed::new("Heal", 4)];
        design.casting.max_helpers = None;
        design.effects = Default::default();
        design.adjustments.clear();
    });
    let mut kept = [comments(&text), comments(CURSE)];
    kept.iter_mut().for_each(|comments| comments.sort());
    assert_eq!(kept[0], kept[1]);
    assert_lacks(&text, "max_helpers");
}

#[test]
fn a_file_with_its_defaults_written_out_can_change_its_system() {
    for system in System::ALL {
        let text = resaved_text(CURSE, |design| {
            let spells = Catalogue::default();
            *design = Ritual::resolve(design.clone(), &spells)
                .unwrap()
                .convert(*system, &spells)
                .unwrap()
                .ritual
                .design;
        });
        assert_has(&text, &format!("system = \"{system}\""));
        assert_eq!(comments(&text).len(), comments(CURSE).len());
    }
}

#[test]
fn reordered_tables_take_their_comments_along() {
    let (a, b) = (
        "\n[[adjustments]]\nlabel = \"A\" # a\ndc = 1\n",
        "\n[[adjustments]]\nlabel = \"B\" # b\ndc = 2\n",
    );
    let text = resaved_text(&format!("{WARD}{a}{b}"), |design| {
        design.adjustments.reverse()
    });
    assert_eq!(text, format!("{WARD}{b}{a}"));
}

#[test]
fn a_new_file_has_no_key_at_its_default() {
    let sandbox = Sandbox::new();
    let mut ward = Design {
        name: "Ward".into(),
        ..Design::default()
    };
    (ward.spell.name, ward.toll.ability_damage) = ("Alarm".into(), TollAbilityDamage::Points(1));
    save_new(&mut open(&sandbox), ward);
    assert_eq!(sandbox.read("rituals/ward.toml"), WARD);
}

#[test]
fn editing_a_starter_saves_a_copy_that_hides_it() {
    let sandbox = Sandbox::new();
    let mut library = open(&sandbox);
    let path = saved(edit_ritual(&mut library, "Ink Mirror", OnClash::Ask, |d| {
        d.culture = "Ours".into()
    }));
    let [copy] = library.shelf.called("Ink Mirror") else {
        panic!("the starter still shows")
    };
    assert_eq!(
        (copy.path.as_ref(), copy.ritual.design.culture.as_str()),
        (Some(&path), "Ours")
    );
}

#[test]
fn a_rename_carries_to_the_file_and_the_sheets() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    sandbox.write(
        "party.toml",
        "[[characters]]\nname = \"Ada\"\nlearned = [\"ward\"] # at last\n",
    );
    let path = saved(edit_ritual(
        &mut open(&sandbox),
        "Ward",
        OnClash::Ask,
        |d| d.name = "Watch".into(),
    ));
    assert!(path.ends_with("rituals/watch.toml") && !path.with_file_name("ward.toml").exists());
    assert_has(
        &sandbox.read("party.toml"),
        "learned = [\"Watch\"] # at last",
    );
    assert_eq!(sandbox.json(&["show", "Ward"])["name"], "Watch");
}

#[test]
fn a_rename_to_the_same_file_name_keeps_the_file() {
    let sandbox = Sandbox::new();
    let path = sandbox.write("rituals/ward.toml", WARD);
    assert_eq!(
        saved(edit_ritual(
            &mut open(&sandbox),
            "Ward",
            OnClash::Ask,
            |d| d.name += "!"
        )),
        path
    );
}

#[test]
fn a_hand_edit_to_another_field_is_merged() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    let mut library = open(&sandbox);
    sandbox.write(
        "rituals/ward.toml",
        format!("{WARD}disease = \"ague\" # by hand\n"),
    );
    edit_ritual(&mut library, "Ward", OnClash::Ask, |design| {
        design.toll.ability_damage = TollAbilityDamage::Points(2)
    })
    .unwrap();
    assert_has(
        &sandbox.read("rituals/ward.toml"),
        "ability_damage = 2\ndisease = \"ague\" # by hand\n",
    );
}

#[test]
fn a_field_changed_on_both_sides_asks_and_loses_neither() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    let mut library = open(&sandbox);
    let edit = Box::new(Edit::of(&design(&library, "Ward"), |design| {
        design.toll.ability_damage = TollAbilityDamage::Points(2)
    }));
    let source = library.shelf.called("Ward")[0].source();
    let mut save = |on_clash| {
        library.commit(Change::Ritual {
            source: source.clone(),
            edit: edit.clone(),
            on_clash,
        })
    };
    let theirs = WARD.replace("= 1", "= 30");
    sandbox.write("rituals/ward.toml", &theirs);

    assert_eq!(
        save(OnClash::Ask),
        Err(CommitError::Clash(vec!["toll.ability_damage".into()]))
    );
    assert_eq!(sandbox.read("rituals/ward.toml"), theirs);
    save(OnClash::KeepOurs).unwrap();
    assert_eq!(
        sandbox.read("rituals/ward.toml"),
        WARD.replace("= 1", "= 2")
    );
    assert_eq!(sandbox.read("trash/ward.toml"), theirs);
}

#[test]
fn a_file_broken_since_it_was_read_is_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    let mut library = open(&sandbox);
    sandbox.write("rituals/ward.toml", "name = \"Ward");
    sandbox.write("party.toml", "[[characters");
    let before = contents(&sandbox);
    let ritual = edit_ritual(&mut library, "Ward", OnClash::KeepOurs, |d| {
        d.culture = "Ours".into()
    });
    let party = edit_party(&mut library, |party| party.clock = party.clock.plus(60));
    assert!(matches!(
        (ritual, party),
        (
            Err(CommitError::FileError(_)),
            Err(CommitError::FileError(_))
        )
    ));
    assert_eq!(contents(&sandbox), before);
}

#[test]
fn two_copies_keep_each_others_characters() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "party.toml",
        "# Thursdays\n\n[[characters]]\nname = \"Ada\"\n",
    );
    let (mut first, mut second) = (open(&sandbox), open(&sandbox));
    let bo = Character {
        name: "Bo".into(),
        ..Character::default()
    };
    edit_party(&mut first, |party| party.characters.insert(0, bo)).unwrap();
    edit_party(&mut second, |party| party.characters[0].level = 4).unwrap();
    assert_eq!(
        sandbox.read("party.toml"),
        "# Thursdays\n\n[[characters]]\nname = \"Bo\"\n\n[[characters]]\nname = \"Ada\"\nlevel = 4\n"
    );
}

#[test]
fn text_saved_with_a_stray_space_does_not_clash_with_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("party.toml", "[[characters]]\nname = \"Ada\"\n");
    let mut library = open(&sandbox);
    for notes in ["Owes ", "Owes Bo"] {
        assert_eq!(
            edit_party(&mut library, |party| party.characters[0].notes =
                notes.into()),
            Ok(Committed::Done)
        );
    }
}

#[test]
fn a_negative_level_that_has_lapsed_is_not_taken_off_twice() {
    let sandbox = Sandbox::new();
    let harm = "harm = { negative_levels = 1, negative_levels_end = [\"Day 2, 08:00\"] }";
    sandbox.write(
        "party.toml",
        format!("clock = \"Day 9\"\n[[characters]]\nname = \"Ada\"\n{harm}\n"),
    );
    edit_party(&mut open(&sandbox), |party| {
        party.characters[0].harm.negative_levels += 2
    })
    .unwrap();
    assert_eq!(open(&sandbox).party.characters[0].harm.negative_levels, 2);
}

#[test]
fn a_value_beyond_a_limit_is_never_written() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/ward.toml", WARD);
    let changes: [fn(&mut Design); 2] = [
        |d| d.casting.min_helpers = 100_001,
        |d| d.gm_notes = "x".repeat(1 << 20),
    ];
    for change in changes {
        assert!(edit_ritual(&mut open(&sandbox), "Ward", OnClash::Ask, change).is_err());
        assert_eq!(sandbox.read("rituals/ward.toml"), WARD);
    }
}

#[test]
fn a_read_only_file_is_refused_in_so_many_words() {
    let sandbox = Sandbox::new();
    let path = sandbox.write("rituals/ward.toml", WARD);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let refused = edit_ritual(&mut open(&sandbox), "Ward", OnClash::Ask, |d| {
        d.culture = "Ours".into()
    });
    assert_has(&refused.unwrap_err().to_string(), "it is read-only");
    assert_eq!(sandbox.read("rituals/ward.toml"), WARD);
}

#[cfg(unix)]
#[test]
fn permissions_and_symlinks_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new();
    let real = beside(&sandbox, "real.toml", WARD);
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    fs::create_dir_all(sandbox.library().join("rituals")).unwrap();
    let link = sandbox.library().join("rituals/ward.toml");
    symlink("../../real.toml", &link).unwrap();
    edit_ritual(&mut open(&sandbox), "Ward", OnClash::Ask, |design| {
        design.toll.ability_damage = TollAbilityDamage::Points(2)
    })
    .unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        fs::read_to_string(&real).unwrap(),
        WARD.replace("= 1", "= 2")
    );
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
