//! Every spell's and every starter's ending, searched for sentences that were glued together.

use ritual_workbench::library::builtin;
use ritual_workbench::report::Dcs;
use ritual_workbench::report::play::{ending, summary};
use ritual_workbench::rules::advice::starting;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::{SpellFacts, System};
use ritual_workbench::rules::party::target::Target;

use super::world::{SPELLS, World, lineup};
use crate::sandbox::rounds;

const GLUE: [&str; 14] = [
    ".,",
    "..",
    ",,",
    " ,",
    " .",
    "is rid of any",
    "has Lost",
    "is Lost",
    "under Lost",
    "ee text ×",
    ",500 days",
    "gp, 5,000 gp",
    "{",
    "()",
];

#[test]
fn no_ending_has_a_glued_sentence() {
    let mut world = World::of_starters();
    world.party = builtin::sample_party();
    let spells = SPELLS.all().iter().step_by(rounds(7, 1)).map(|spell| {
        starting::design(
            SpellFacts::of(spell, spell.usual_level()),
            System::Ritual,
            &world.party,
            world.context(),
        )
    });
    let rituals: Vec<Ritual> = spells
        .map(|design| Ritual::resolve(design, &SPELLS).unwrap())
        .chain(world.rituals.clone())
        .collect();
    let mut circle = lineup(&["Odile Varrow", "Maud Fennick"]);
    circle.targets = vec![
        Target::Member("Ilo Tarn".into()),
        Target::Named("the miller".into()),
    ];
    for (seed, ritual) in rituals.into_iter().enumerate() {
        world.rituals.insert(0, ritual);
        world.party.characters[3].harm.damage =
            if world.rite().success().is_some_and(|does| does.revives) {
                99
            } else {
                5
            };
        for passed in [true, false] {
            let mut casting = world.begin(&circle, seed as u64);
            while casting.progress().awaiting() == ritual_workbench::rules::casting::Awaiting::Check
            {
                let attempt = casting.progress().suggestion().unwrap();
                casting
                    .make(
                        ritual_workbench::rules::casting::Move::Roll(
                            attempt,
                            ritual_workbench::rules::core::roll::Throw::Ruled { passed },
                        ),
                        world.party.clock,
                        &world.party,
                        world.context(),
                    )
                    .unwrap();
            }
            world.step(&mut casting, |play| play.run(&[], None, &world.party));
            let aloud = ending::read_aloud(&casting, &world.party, &world.rules.harm, Dcs::Shown)
                .to_text(10_000);
            let text = aloud.clone() + &summary::page(&casting, Dcs::Shown).to_text(10_000);
            assert_eq!(
                GLUE.into_iter().find(|glue| text.contains(glue)),
                None,
                "{text}"
            );
            for paragraph in aloud.trim().lines().skip(1).filter(|line| !line.is_empty()) {
                assert!(
                    paragraph.starts_with(|c: char| !c.is_lowercase())
                        && paragraph.ends_with(['.', '!', '?', '"']),
                    "{paragraph}"
                );
            }
        }
    }
}
