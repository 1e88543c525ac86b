//! The law that whatever is priced happens.

use proptest::sample::select;
use ritual_workbench::rules::core::dice::TollDice;
use ritual_workbench::rules::core::time::{DAY, HOUR, MINUTE};
use ritual_workbench::rules::core::words::Word;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::{Design, System};
use ritual_workbench::rules::modifiers::row::Control;
use ritual_workbench::rules::modifiers::{self, Reach, toll};
use ritual_workbench::rules::party::Party;
use ritual_workbench::rules::party::health::Health;
use ritual_workbench::rules::party::lineup::Lineup;
use ritual_workbench::rules::party::passage::{Busy, Passage};
use ritual_workbench::rules::party::target::Target;
use ritual_workbench::rules::spell::Spell;
use ritual_workbench::rules::spell::ladder::Duration;
use ritual_workbench::rules::systems::profile::Part;

use super::random::for_all;
use super::spell_texts::{cast, health, on_bo};
use super::world::{SPELLS, World, codes, lineup};

/// These change only what is read out, since no sheet says where anybody stands.
const ONLY_WORDS: [&str; 4] = [
    "effects.range",
    "effects.area",
    "effects.extra_area",
    "effects.aura_reduction",
];
const ANN: &str = "level = 12; hp = 90; caster_level = 12; thaumaturge = {}; mastered = ['Rite']; skills = { 'Knowledge (arcana)' = 90, Spellcraft = 90 }";
const BO: &str = "level = 4; hp = 200";

fn table(keys: &str, bo: &str) -> World {
    let mut world = World::of(keys, &[("Ann", ANN), ("Bo", bo)]);
    world.party.gp = Some(9000);
    world
}

/// Moves a row one step from where a new design has it.
fn turn<T>(control: &Control<T>, of: &mut T) {
    match control {
        Control::Tick(lens) => *lens(of) = true,
        Control::Named(words) => *words.0(of) = "ague".into(),
        Control::Count(dial, _) | Control::Choice(dial, ..) => dial(of).set(1),
        Control::Ladder { step, .. } => step(of).set(4),
        Control::Gold(dial, ..) => dial(of).set(5000),
        Control::Dice(lens) => *lens(of) = TollDice::d6(2),
    }
}

/// The sheets, clock and purse after a success on Bo, what was asked of the GM, and the problems with more and more targets.
fn what_happens(mut world: World) -> (Party, Option<String>, Vec<Vec<&'static str>>) {
    let with = |targets| Lineup {
        targets: vec![Target::Nameless(format!("{targets} soldiers"))],
        ..lineup(&["Ann"])
    };
    let problems = (1..40)
        .map(|targets| codes(&world.assess(&with(targets)).rule_notes))
        .collect();
    let rolls = world.cast(&on_bo(), 1, &[]).progress().consequence_rolls;
    cast(&mut world, 1);
    (
        world.party,
        rolls.and_then(|rolls| rolls.doubt_about(0)),
        problems,
    )
}

#[test]
fn each_priced_row_changes_the_sheets_the_clock_the_purse_or_the_problems() {
    let single = |spell: &&Spell| {
        spell.most_targets(Some(12)) == Some(1)
            && !spell.is_personal()
// The next test has those whose riders have times of their own.
&& spell.does().is_none_or(|does| !does.condition.is_empty() && does.lasts.is_none())
            && matches!(
                spell.duration_rung(),
                Some(Duration::Rounds | Duration::Minutes)
            )
    };
    let spells: Vec<&Spell> = SPELLS.all().iter().filter(single).collect();
    for_all(
        12,
        (select(spells), select(System::ALL)),
        |(spell, system)| {
            let keys = format!(
                "system = '{system}'; spell.name = \"{}\"; {}",
                spell.name,
                if system.has(Part::PrintedSkills) {
                    "priced_by = 'tables'"
                } else {
                    ""
                }
            );
            let changed = |change: &dyn Fn(&mut Design)| {
                let mut world = table(&keys, BO);
                let mut design = world.rite().design.clone();
                change(&mut design);
                // A system that has no such row refuses it.
                if let Ok(ritual) = Ritual::resolve(design, &SPELLS) {
                    world.rituals[0] = ritual;
                }
                world
            };
            let (plain, price) = (what_happens(changed(&|_| {})), |world: &World| {
                world.assess(&on_bo()).price.ledger().total()
            });
            let assert_happens = |key: &str, world: World| {
                // A mundane work has no caster level for these to grow with.
                let has_no_number = system == System::Mundane && key.starts_with("effects");
                let is_refused = system == System::Weaving && key == "casting.hour_per_check";
                if price(&world) != price(&changed(&|_| {}))
                    && !ONLY_WORDS.contains(&key)
                    && !has_no_number
                    && !is_refused
                {
                    assert_ne!(what_happens(world), plain, "{key} with {keys}");
                }
            };
            for modifier in
                modifiers::all().filter(|own| (own.idle)(changed(&|_| {}).rite()).is_none())
            {
                assert_happens(
                    modifier.row.key,
                    changed(&|design| turn(&modifier.row.control, design)),
                );
            }
            for kind in toll::USUAL.iter().chain(toll::OF_BOOKS) {
                assert_happens(
                    kind.row.key,
                    changed(&|design| turn(&kind.row.control, &mut design.toll)),
                );
            }
        },
    );
}

#[test]
fn what_a_spell_leaves_for_its_duration_lasts_the_rituals() {
    let units = [
        (Duration::Rounds, 6),
        (Duration::Minutes, MINUTE),
        (Duration::Hours, HOUR),
        (Duration::Days, DAY),
    ];
    for_all(
        300,
        (select(SPELLS.all()), select(units.to_vec())),
        |(spell, (rung, unit))| {
            let left = |effects: &str| {
                let mut world = table(&format!("spell.name = \"{}\"; {effects}", spell.name), BO);
                let price = world.assess(&on_bo()).price;
                let stated = Reach::of(world.rite(), price.caster_level, &world.rules).seconds;
                let lasts = cast(&mut world, 1)
                    .conditions
                    .first()
                    .map(|own| own.ends.map(|ends| ends.since(world.party.clock)));
                (lasts, stated, i64::from(price.caster_level.unwrap()))
            };
            let (plain, stated, caster_level) = left("");
            if plain == Some(stated)
                && !spell.duration.starts_with("Concentration")
                && spell.duration_rung().is_some_and(|own| own != rung)
            {
                assert_eq!(
                    left(&format!("effects.duration = '{rung}'")).0,
                    Some(Some(unit * caster_level)),
                    "{}",
                    spell.name
                );
            }
        },
    );
}

#[test]
fn fear_stretched_and_stasis_cut_short_last_as_priced() {
    for (keys, seconds) in [
        (
            "spell.name = 'Fear'; spell.level = 4; effects.duration = 'hours'",
            8 * HOUR,
        ),
        (
            "spell.name = 'Temporal Stasis'; effects.duration = 'rounds'",
            16 * 6,
        ),
    ] {
        let mut world = table(keys, BO);
        assert_eq!(
            cast(&mut world, 1).conditions[0].ends,
            Some(world.party.clock.plus(seconds))
        );
    }
}

#[test]
fn a_raising_or_a_cure_that_is_cut_short_comes_undone() {
    let after_days = |keys: &str, harm: &str, days: i64| {
        let mut world = table(
            &format!("{keys}; effects.duration = 'days'"),
            &format!("{BO}; {harm}"),
        );
        cast(&mut world, 1);
        let then = world.party.clock.plus(days * DAY);
        Passage::new(&world.rules, &[]).pass(&mut world.party, then, Busy::Nobody);
        world.sheet("Bo").clone()
    };
    let raised = |days| {
        health(&after_days(
            "spell.name = 'Raise Dead'",
            "harm.fate = 'dead'",
            days,
        )) == Health::Dead
    };
    assert_eq!([raised(9), raised(10)], [false, true]);
    let diseases = |days| {
        after_days(
            "spell.name = 'Remove Disease'",
            "harm.diseases = ['ague']",
            days,
        )
        .harm
        .diseases
        .len()
    };
    assert_eq!([diseases(5), diseases(6)], [0, 1]);
}

#[test]
fn the_books_tables_know_teleportation_several_targets_and_a_year() {
    let price = |keys: &str| {
        table(&format!("priced_by = 'tables'; {keys}"), BO)
            .assess(&on_bo())
            .price
    };
    let lines = |keys: &str| price(keys).ledger().total();
    let own = "system = 'incantation'; spell = { level = 6, school = 'Conjuration'";
    assert_eq!(lines(&format!("{own}, subschool = 'Teleportation' }}")), 30);
    assert_eq!(
        lines(&format!(
            "{own}, subschool = 'Teleportation' }}; effects.duration = 'days'"
        )),
        26
    );
    assert_eq!(
        lines(&format!("{own} }}; effects.multiple_targets = true")),
        34
    );
    assert_eq!(
        lines(
            "system = 'incantation'; spell = { level = 6, school = 'Necromancy' }; effects.multiple_targets = true"
        ),
        34
    );
    assert_eq!(
        price("system = 'occult'; spell = { level = 6, duration = '1 year' }").seconds_at_best()
            % HOUR,
        0
    );
}
