//! For each problem and warning, a case that raises it beside one that just doesn't.
//! The codes of study are in `study`.

use ritual_workbench::rules::core::rule_note::{Problem, Warning};
use ritual_workbench::rules::core::words::Word;
use ritual_workbench::rules::party::target::Target;

use super::study::STUDY_CODES;
use super::world::{World, codes, lineup, ritual};
use crate::sandbox::Sandbox;

/// A code, then the ritual, Ann's sheet as leader and Bob's as helper, in which `@` stands for the words
/// that raise the code and then for those that don't.
type Row = (&'static str, [&'static str; 3], &'static str, &'static str);

const LIGHT: &str = "spell.name = 'Light'";
const WOVEN: &str = "system = 'weaving'; spell.name = 'Fireball'";
const CHANNELED: &str = "system = 'channeled'; spell.name = 'Web'";

#[rustfmt::skip]
const ROWS: &[Row] = &[
    ("no-toll", ["spell.level = 1; toll.damage = '@'", "", ""], "1d6", "2d6"),
    ("no-toll", ["spell.level = 1; @", "", ""], "toll.other = '400 XP'", "printed_dc = 20"),
    ("off-ladder", ["spell = { level = 1, range = '@' }; effects.range = 'long'", "", ""], "60 ft.", "close"),
    ("off-ladder", ["spell = { level = 1, duration = 'See text' }; effects.duration = 'days'; @", "", ""], "", "printed_dc = 20"),
    ("too-few-helpers", ["spell.level = 1; casting.min_helpers = @", "", ""], "2", "1"),
    ("too-many-helpers", ["spell.level = 1; casting.max_helpers = @", "", ""], "0", "1"),
    ("successes", ["spell.level = 2; casting.skills = [{ name = 'Heal', successes = @ }]", "", ""], "3", "2"),
    ("successes", ["spell.level = 2; casting.skills = [{ name = 'Heal' }]; @", "", ""], "", "printed_dc = 20"),
    ("variant", ["variant_of = 'Parent'; spell.name = '@'; limitations.limited_target = 'elves'", "", ""], "Web", "Sleep"),
    ("variant", ["variant_of = 'Parent'; spell.name = 'Sleep'; limitations.limited_target = '@'", "", ""], "", "Elves"),
    ("variant-level", ["variant_of = 'Parent'; spell.name = 'Sleep'; spell.level = @; limitations.limited_target = 'elves'", "", ""], "2", "1"),
    ("unfit", [LIGHT, "hp = 5; harm.damage = @", ""], "6", "5"),
    ("unfit", [LIGHT, "", "abilities.str = @; harm.weariness = 'exhausted'"], "6", "7"),
    ("unfit", [CHANNELED, "", "level = @; harm.negative_levels = 2"], "2", "3"),
    ("not-thaumaturge", [WOVEN, "@", ""], "", "thaumaturge.art_level = 0"),
    ("art-level", [WOVEN, "thaumaturge.art_level = @", ""], "2", "3"),
    ("ability-score", [WOVEN, "thaumaturge = {}; abilities.int = 14; harm.ability_damage.int = @", ""], "2", "1"),
    ("off-path", [WOVEN, "thaumaturge.path = ['@']", ""], "cold", "Fire"),
    ("off-path", ["system = 'weaving'; spell.name = 'Fire Shield'", "thaumaturge.focus = ['@']", ""], "air", "cold"),
    ("beyond-weaving", ["system = 'weaving'; spell.name = '@'", "", ""], "Create Water", "Light"),
    ("beyond-weaving", ["system = 'weaving'; spell.name = 'Mount'; tags = [@]", "", ""], "", "'binding'"),
    ("beyond-weaving", ["system = 'weaving'; spell.name = 'Jump'; tags = [@]", "", ""], "'transformation'", ""),
    ("beyond-weaving", ["system = 'weaving'; spell.name = '@'", "", ""], "Polymorph", "Jump"),
    ("beyond-weaving", ["system = 'weaving'; spell.name = '@'", "", ""], "Reincarnate", "Jump"),
    ("beyond-weaving", ["system = 'weaving'; spell.name = '@'", "", ""], "Goodberry", "Jump"),
    ("beyond-weaving", ["system = 'weaving'; spell.name = '@'", "", ""], "Flesh to Stone", "Jump"),
    ("too-many-targets", ["spell.name = 'Slay Living'; effects.multiple_targets = @", "", ""], "false", "true"),
    ("too-many-targets", ["system = 'channeled'; spell.name = 'Cure Light Wounds'; effects.extra_targets = @", "", ""], "0", "1"),
    ("no-caster-level", [WOVEN, "thaumaturge = {}; caster_level = @", ""], "0", "5"),
    ("cheaper-than-spell", ["spell.name = 'Raise Dead'; casting.materials_gp = @", "", ""], "0", "5000"),
    ("personal-spell", ["spell.name = '@'", "", ""], "Shield", "Haste"),
    ("no-feat", [CHANNELED, "feats = ['@']", ""], "Ritual Magic", "ritual caster"),
    ("spell-unknown", [CHANNELED, "spells = ['@']", ""], "Sleep", "web"),
    ("not-learned", [CHANNELED, "learned = ['@']", ""], "Web", "Rite"),
    ("too-many-assistants", [CHANNELED, "abilities.int = @", ""], "11", "12"),
    ("assistant-school", [CHANNELED, "", "schools = ['@']; spells = ['Web']"], "Illusion", "Lesser Conjuration"),
    ("assistant-school", ["system = 'channeled'; spell = { level = 3, school = 'Greater Evocation' }", "", "schools = ['@']"], "Evocation", "greater evocation"),
    ("assistant-school", ["system = 'channeled'; spell.name = '@'", "", ""], "Light", "Arcane Mark"),
    ("assistant-level", [CHANNELED, "", "level = 5; caster_level = 3; harm.negative_levels = @"], "2", "1"),
    ("free-discount", ["spell.name = '@'; effects.duration = 'rounds'", "", ""], "Fireball", "Light"),
    ("free-discount", ["spell.name = '@'; effects.area = -1", "", ""], "Light", "Fireball"),
    ("free-discount", ["spell.name = '@'; limitations.helpless_target = true", "", ""], "Mage Armor", "Sleep"),
    ("free-discount", ["spell.name = 'Light'; effects.area = -1; @", "", ""], "", "printed_dc = 20"),
    ("limited-target", ["spell.level = 1; limitations = { limited_target = 'elves', limited_target_dc = @ }", "", ""], "-2", "-4"),
    ("missing-parent", ["variant_of = '@'; spell.name = 'Sleep'", "", ""], "Lost", "Parent"),
    ("mundane-toll", ["system = '@'; spell.level = 1; toll.negative_levels = 1", "", ""], "mundane", "ritual"),
    ("mundane-toll", ["system = 'mundane'; spell.level = 1; toll.fate = '@'", "", ""], "dead", "dying"),
    ("untrained", [LIGHT, "", "skills = { '@' = 1 }"], "Spellcraft", "knowledge: arcana"),
    ("mastery", [LIGHT, "mastered = ['Rite']; feats = ['@']", ""], "Ritual Mastery", "Ritual Magic"),
    ("mastery", [LIGHT, "mastered = ['Rite', 'A', 'B', 'C']; feats = ['Ritual Magic', @]", ""], "", "'Ritual Mastery'"),
    ("disabled", ["spell.level = 1; toll.weariness = 'fatigued'", "", "hp = 5; harm.damage = @"], "5", "4"),
    ("could-drop", ["spell.level = 1; toll.damage = '2d6'", "", "hp = @"], "12", "13"),
    ("could-drop", ["spell.level = 1; toll.weariness = 'fatigued'", "", "hp = 5; harm.damage = 5; abilities.dex = @"], "2", "3"),
    ("could-kill", ["spell.level = 1; toll.damage = '2d6'", "hp = @", ""], "2", "3"),
    ("could-kill", [CHANNELED, "", "abilities.con = @"], "2", "3"),
    ("short-of-gold", ["spell.level = 1; casting.materials_gp = @", "", ""], "101", "100"),
    ("no-focus", ["spell.level = 1; casting.focus_gp = @", "", ""], "1", "0"),
    ("short-of-xp", ["spell.level = 1; toll.xp = @", "xp = 50", ""], "51", "50"),
    ("no-dc", ["system = 'occult'; casting.skills = [{ name = 'Heal'@ }]", "", ""], "", ", dc = 20"),
    ("not-learned", ["system = 'occult'; casting.skills = [{ name = 'Heal', dc = 20 }]", "learned = ['@']", ""], "Other", "Rite"),
    ("other-edition", ["spell.level = 1; casting.skills = ['Perception']", "skills.@ = 5", ""], "Spot", "Perception"),
    ("no-occasion", ["spell.level = 1; limitations = { timing = 'rare', when = '@' }", "", ""], "", "a royal wedding"),
    ("wrong-time", ["spell.level = 1; limitations.when = '@'", "", ""], "full moon", "a royal wedding"),
];

#[test]
fn each_code_is_raised_just_when_its_rule_is_broken() {
    for (code, files, raises, spares) in ROWS {
        for (words, times) in [(raises, 1), (spares, 0)] {
            let [rite, ann, bob] = files.map(|keys| keys.replace('@', words));
            let mut world = World::of(&rite, &[("Ann", &ann), ("Bob", &bob)]);
            world.party.gp = Some(100);
            world.rituals.push(ritual(
                "Parent",
                "spell.name = 'Sleep'; limitations.limited_target = 'elves'",
            ));
            let mut lineup = lineup(&["Ann", "Bob"]);
            if ["too-many-targets", "personal-spell"].contains(code) {
                lineup.targets = ["Ann", "Bob"]
                    .map(|name| Target::typed(name, &world.party))
                    .into();
            }
            let found = codes(&world.assess(&lineup).rule_notes);
            let raised = found.iter().filter(|found| *found == code).count();
            assert_eq!(
                raised, times,
                "{code} with {rite} | {ann} | {bob}: {found:?}"
            );
        }
    }
}

#[test]
fn two_rituals_of_one_name_are_a_warning() {
    for (second, warned) in [("TWIN", true), ("Other", false)] {
        let sandbox = Sandbox::new();
        for (file, name) in [("rituals/a.toml", "Twin"), ("rituals/b.toml", second)] {
            sandbox.write(
                file,
                format!("name = '{name}'\n{LIGHT}\ntoll.weariness = 'fatigued'"),
            );
        }
        assert_eq!(
            sandbox
                .run(&["check", "--json"])
                .out
                .contains("duplicate-name"),
            warned
        );
    }
}

#[test]
fn every_code_has_a_test() {
    let tested: Vec<&str> = ROWS
        .iter()
        .map(|row| row.0)
        .chain(STUDY_CODES.iter().map(|row| row.0))
        .collect();
    let warnings = Warning::ALL
        .iter()
        .filter(|code| {
            !matches!(
                code,
                Warning::DuplicateName
                    | Warning::DuplicateId
                    | Warning::LeftOut
                    | Warning::IdleToll
                    | Warning::Blood
                    | Warning::Owed
                    | Warning::DeadTooLong
                    | Warning::AgainstTheBook
            )
        })
        .map(|code| code.word());
    for code in Problem::ALL
        .iter()
        .filter(|code| **code != Problem::NeedUnmet)
        .map(|code| code.word())
        .chain(warnings)
    {
        assert!(tested.contains(&code), "{code}");
    }
}

#[test]
fn a_code_appears_once_and_names_every_offender() {
    let world = World::of(CHANNELED, &[("Ann", ""), ("Bob", ""), ("Cy", "")]);
    let problems = world
        .assess(&lineup(&["Ann", "Bob", "Cy"]))
        .rule_notes
        .problems;
    let found: Vec<_> = problems
        .iter()
        .filter(|found| found.code == Problem::AssistantSchool)
        .collect();
    assert!(
        matches!(found[..], [one] if one.message.contains("Bob") && one.message.contains("Cy"))
    );
}
