//! Learning, mastering and changing.

use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::party::standing::Standing;
use ritual_workbench::rules::settlement::activity::Activity;
use ritual_workbench::rules::study::Lesson;
use ritual_workbench::rules::systems::profile::Goal::{self, Learn, Master};

use super::world::{World, codes, ritual};

const SLEEP: &str = "spell.name = 'Sleep'";
const VARIANT: &str = "spell.name = 'Sleep'; variant_of = 'Parent'";
const CHANNELED: &str = "system = 'channeled'; spell.name = 'Web'";

/// A code and a goal, then the ritual and the student's sheet, in which `@` stands for the words that raise
/// the code and then for those that don't.
#[rustfmt::skip]
pub const STUDY_CODES: &[(&str, Goal, [&str; 2], &str, &str)] = &[
    ("needs-clue", Learn, [SLEEP, "needs_clue = ['@']"], "Rite", "Parent"),
    ("already-known", Learn, [SLEEP, "mastered = ['@']"], "Rite", "Parent"),
    ("already-known", Master, [SLEEP, "@ = ['Rite']"], "mastered", "learned"),
    ("not-learned", Master, [SLEEP, "learned = [@]"], "", "'Rite'"),
    ("no-feat", Master, [SLEEP, "feats = ['@']"], "Ritual Mastery", "Ritual Magic"),
    ("no-feat", Learn, [CHANNELED, "feats = ['@']"], "Ritual Magic", "Ritual Caster"),
    ("spell-unknown", Learn, [CHANNELED, "spells = ['@']"], "Sleep", "Web"),
    ("no-slot", Master, [SLEEP, "feats = ['Ritual Magic']; mastered = ['A', 'B', @]"], "'C'", ""),
    ("no-slot", Master, [SLEEP, "feats = ['Ritual Magic', 'Ritual Mastery']; mastered = ['A', 'B', 'C', 'D', 'E', @]"], "'F'", ""),
    ("parent-not-mastered", Master, [VARIANT, "@ = ['Parent']"], "learned", "mastered"),
    ("variant", Master, ["spell.name = '@'; variant_of = 'Parent'", ""], "Web", "Sleep"),
    ("nothing-to-study", Learn, ["system = '@'; spell.level = 1", ""], "weaving", "channeled"),
    ("nothing-to-study", Master, ["system = '@'; spell.level = 1", ""], "channeled", "mundane"),
    ("unfit", Learn, [SLEEP, "harm = { @ }"], "fate = 'dying'", ""),
];

fn school(rite: &str, sheet: &str) -> World {
    let mut world = World::of(rite, &[("Ann", sheet)]);
    world.rituals.push(ritual("Parent", SLEEP));
    world
}

fn lesson(world: &World, goal: Goal) -> Lesson {
    Lesson::plan(goal, world.sheet("Ann"), world.rite(), world.context())
}

fn obstacles(world: &World, goal: Goal) -> Vec<&'static str> {
    codes(&lesson(world, goal).rule_notes)
}

fn standing(world: &World) -> Standing {
    world.sheet("Ann").standing(world.rite(), world.context())
}

fn study(world: &mut World, goal: Goal, face: i32) {
    let study = lesson(world, goal).attempt(
        &world.party.characters[0],
        world.rite(),
        Throw::Face(face),
        0,
    );
    world.settle(Activity::Study(study.unwrap()));
}

#[test]
fn each_obstacle_is_raised_just_when_it_stands() {
    for (code, goal, files, raises, spares) in STUDY_CODES {
        for (words, raised) in [(raises, true), (spares, false)] {
            let [rite, sheet] = files.map(|keys| keys.replace('@', words));
            assert_eq!(
                obstacles(&school(&rite, &sheet), *goal).contains(code),
                raised,
                "{code}: {rite} | {sheet}"
            );
        }
    }
}

#[test]
fn the_best_allowed_skill_is_rolled() {
    let sheet =
        "abilities.dex = 18; skills = { 'Knowledge (nature)' = 3, Spellcraft = 9, Heal = 12 }";
    for (rite, goal, expected) in [
        (SLEEP, Learn, ("Knowledge (nature)", 3, 16)),
        (
            "spell.level = 4; casting.learn_with = ['Spellcraft']",
            Master,
            ("Spellcraft", 9, 24),
        ),
        (
            "spell.level = 1; casting.skills = [{ name = 'Heal' }]",
            Learn,
            ("Knowledge (nature)", 3, 16),
        ),
        (
            "system = 'mundane'; spell.level = 1; casting.skills = [{ name = 'Heal' }]",
            Learn,
            ("Heal", 12, 16),
        ),
        (
            "system = 'mundane'; spell.level = 1; casting.skills = [{ name = 'Ride' }]",
            Learn,
            ("Ride", 4, 16),
        ),
        (CHANNELED, Learn, ("Knowledge (arcana)", 0, 12)),
    ] {
        let lesson = lesson(&school(rite, sheet), goal);
        assert_eq!(
            (lesson.skill.as_str(), lesson.bonus, lesson.dc),
            expected,
            "{rite}"
        );
    }
}

#[test]
fn a_failed_learning_waits_for_a_clue_and_a_failed_mastering_does_not() {
    let mut world = school(
        SLEEP,
        "feats = ['Ritual Magic']; skills = { 'Knowledge (arcana)' = 5 }",
    );
    study(&mut world, Learn, 10);
    assert_eq!(
        (standing(&world), obstacles(&world, Learn)),
        (Standing::Faked, vec!["needs-clue"])
    );
    let mut ann = world.sheet("Ann").clone();
    ann.grant_clue(world.rite(), world.context());
    world.party.characters[0] = ann;
    assert!(obstacles(&world, Learn).is_empty());
    study(&mut world, Learn, 11);
    study(&mut world, Master, 15);
    assert_eq!(
        (standing(&world), obstacles(&world, Master)),
        (Standing::Learned, vec![])
    );
    study(&mut world, Master, 16);
    assert_eq!(
        (standing(&world), world.party.clock.day()),
        (Standing::Mastered, 5)
    );
}

#[test]
fn a_teacher_can_try_again_and_the_lesson_does_no_harm() {
    let mut world = school(CHANNELED, "feats = ['Ritual Caster']; spells = ['Web']");
    let before = world.sheet("Ann").clone();
    study(&mut world, Learn, 11);
    assert_eq!(*world.sheet("Ann"), before);
    study(&mut world, Learn, 12);
    assert_eq!(
        (standing(&world), &world.sheet("Ann").harm),
        (Standing::Learned, &before.harm)
    );
}

#[test]
fn dropping_a_mastery_frees_its_slot_and_leaves_it_learned() {
    let mut world = school(
        SLEEP,
        "feats = ['Ritual Magic']; learned = ['Rite']; mastered = ['A', 'B', 'C']",
    );
    assert_eq!(obstacles(&world, Master), ["no-slot"]);
    world.party.characters[0].drop_mastery("b");
    assert!(obstacles(&world, Master).is_empty());
    assert_eq!(world.sheet("Ann").learned.len(), 2);
}

#[test]
fn a_variant_shares_the_slot_and_the_standing_of_its_parent() {
    let mut world = school(
        VARIANT,
        "feats = ['Ritual Magic']; mastered = ['Parent', 'B', 'C']",
    );
    assert_eq!(
        (standing(&world), obstacles(&world, Master)),
        (Standing::Faked, vec![])
    );
    world.party.characters[0].set_skill("Knowledge (arcana)", Some(1));
    study(&mut world, Master, 20);
    assert_eq!(
        (
            standing(&world),
            world.sheet("Ann").slot_holders(world.context()).len()
        ),
        (Standing::Mastered, 3)
    );
    world.party.characters[0].drop_mastery("Parent");
    assert_eq!(standing(&world), Standing::Learned);
}

#[test]
fn variants_in_a_ring_are_only_learned() {
    let mut world = school(VARIANT, "mastered = ['Rite', 'Parent']");
    world.rituals[1].design.variant_of = "Rite".into();
    assert_eq!(standing(&world), Standing::Learned);
}

#[test]
fn a_sheet_follows_a_former_name_until_another_ritual_takes_it() {
    let mut world = school("spell.level = 1; formerly = ['Old']", "mastered = ['old']");
    assert_eq!(standing(&world), Standing::Mastered);
    world.rituals.push(ritual("Old", SLEEP));
    assert_eq!(standing(&world), Standing::Faked);
}
