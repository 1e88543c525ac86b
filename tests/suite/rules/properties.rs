//! What holds for every ritual.

use proptest::collection::vec;
use ritual_workbench::library::journal::Entry;
use ritual_workbench::rules::casting::{Awaiting, CastError, Casting, Outcome, Play, Progress};
use ritual_workbench::rules::consequence::Consequence;
use ritual_workbench::rules::core::odds::{self, Order};
use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::core::words::Word;
use ritual_workbench::rules::design::System;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::house::HouseRules;
use ritual_workbench::rules::party::Party;
use ritual_workbench::rules::party::standing::Standing;
use ritual_workbench::rules::settlement::activity::Activity;
use ritual_workbench::rules::spell::ladder::Duration;

use super::random::{WITH_CHECKS, for_all};
use super::world::World;
use crate::rules::random::case;

/// The DC as one sum, written apart from the ledger.
fn dc(ritual: &Ritual, helpers: i32, standing: Standing) -> i32 {
    let (design, spell, level) = (&ritual.design, &ritual.spell, ritual.level);
    let (effects, limits, manner, toll) = (
        &design.effects,
        &design.limitations,
        &design.casting,
        &design.toll,
    );
    let height = |rung: Duration| [0, 2, 6, 12, 22, 22][rung as usize];
    let tiers =
        |gp: i32, prices: &[i32]| prices.iter().filter(|price| gp >= **price).count() as i32;
    let has = |family| {
        manner
            .skills
            .iter()
            .any(|skill| skill.name.starts_with(family))
    };
    let weaving = design.system == System::Weaving;
    let raised = [
        20 + 2 * level,
        effects
            .range
            .zip(spell.range_rung())
            .map_or(0, |(to, from)| 2 * (to as i32 - from as i32)),
        effects
            .duration
            .zip(spell.duration_rung())
            .map_or(0, |(to, from)| height(to) - height(from)),
        3 * effects.area + 4 * i32::from(effects.multiple_targets),
        [0, 5, if weaving { 5 } else { 10 }][standing as usize],
        design.adjustments.iter().map(|own| own.dc).sum(),
    ];
    let lowered = [
        4 * limits.timing as i32 + 2 * i32::from(limits.helpless_target),
        3 * i32::from(!limits.limited_target.is_empty()) + i32::from(manner.hour_per_check),
        if weaving {
            i32::from(level >= 2)
        } else {
            manner.skills.len() as i32 - 1
        },
        if has("Craft") {
            2
        } else {
            i32::from(has("Perform"))
        },
        tiers(manner.materials_gp, &[500, 5000, 15_000, 25_000])
            + tiers(manner.focus_gp, &[5000, 25_000]),
        helpers.isqrt().min(11),
        toll.damage.d6s() / 2
            + toll.ability_damage.points()
            + toll.weariness.map_or(0, |w| w as i32 + 1),
        2 * toll.negative_levels + 4 * i32::from(!toll.disease.is_empty()),
        toll.fate.map_or(0, |fate| [3, 5][fate as usize]),
    ];
    raised.iter().sum::<i32>() - lowered.iter().sum::<i32>()
}

#[test]
fn the_ledger_adds_up_to_the_dc() {
    for_all(400, case(WITH_CHECKS), |case| {
        let world = case.world();
        let helpers = case
            .lineup
            .gather(world.rite(), &world.party)
            .unwrap()
            .helper_count();
        let price = world.assess(&case.lineup).price;
        let expected = dc(world.rite(), helpers, price.standing);
        assert_eq!(
            price.ledger().0.iter().map(|line| line.amount).sum::<i32>(),
            expected
        );
        assert_eq!(price.checks().unwrap().dc(), expected);
    });
}

#[test]
fn a_books_ledger_adds_up_to_what_its_tables_give_whoever_casts_it() {
    for_all(400, case(&[System::Incantation, System::Occult]), |case| {
        let world = case.world();
        let (ritual, price) = (world.rite(), world.assess(&case.lineup).price);
        let sum = price.ledger().0.iter().map(|line| line.amount).sum::<i32>();
        assert_eq!(price.checks().unwrap().dc(), sum);
        if !ritual.is_printed() {
            assert_eq!(ritual.tables_dc(&HouseRules::default()), Some(sum));
        }
    });
}

/// The best chance over every choice of next check, made afresh after every result.
fn search(chances: &[f64], missed: bool) -> f64 {
    let passed =
        |i: usize| chances[i] * search(&[&chances[..i], &chances[i + 1..]].concat(), false);
    let passes: Vec<f64> = (0..chances.len()).map(passed).collect();
    let retry = if missed {
        0.0
    } else {
        passes.iter().copied().fold(0.0, f64::max)
    };
    passes
        .iter()
        .zip(chances)
        .map(|(pass, p)| pass + (1.0 - p) * retry)
        .reduce(f64::max)
        .unwrap_or(1.0)
}

#[test]
fn no_order_of_checks_beats_the_best_order() {
    for_all(300, vec(0..=20, 1..=6), |twentieths| {
        let chances: Vec<f64> = twentieths
            .into_iter()
            .map(|n| f64::from(n) / 20.0)
            .collect();
        for missed in [false, true] {
            assert!(
                (odds::odds(&chances, Order::Best, missed).success - search(&chances, missed))
                    .abs()
                    < 1e-12
            );
        }
    });
}

/// The chance of success and the checks to expect, by playing out every run of passes and misses.
fn played_out(world: &World, casting: &Casting) -> (f64, f64) {
    let now = casting.progress();
    if let Some(outcome) = now.outcome {
        return (f64::from(outcome == Outcome::Success), 0.0);
    }
    let attempt = now.suggestion().unwrap_or_default();
    if now.awaiting() == Awaiting::Time {
        assert_eq!(now.chance_from_here(attempt), Some(1.0));
        return (1.0, 0.0);
    }
    let (bonus, dc) = now.stakes(attempt).unwrap();
    let p = (1..=20).filter(|face| face + bonus >= dc).count() as f64 / 20.0;
    let [pass, miss] = [true, false].map(|passed| {
        let mut next = casting.clone();
        world.step(&mut next, |play| play.roll(None, Throw::Ruled { passed }));
        played_out(world, &next)
    });
    let success = p * pass.0 + (1.0 - p) * miss.0;
    assert!((now.chance_from_here(attempt).unwrap() - success).abs() < 1e-12);
    (success, 1.0 + p * pass.1 + (1.0 - p) * miss.1)
}

#[test]
fn the_odds_at_every_step_are_those_of_playing_it_out() {
    for_all(60, case(System::ALL), |mut case| {
        let level = case.design.spell.level.unwrap().min(4);
        case.design.spell.level = Some(level);
        case.design.share_out(level);
        if case.design.system != System::Channeled {
            // Spares drawing from the tables at each of the many endings.
            case.design.backlash.outcomes = vec![Consequence::of_words("It fails.")];
        }
        let world = case.world();
        let odds = world.assess(&case.lineup).odds.unwrap();
        let (success, checks) = played_out(&world, &world.begin(&case.lineup, case.seed));
        assert!(
            (odds.success - success).abs() < 1e-12 && (odds.expected_checks - checks).abs() < 1e-9
        );
    });
}

fn one_step(play: &mut Play, party: &Party) -> Result<(), CastError> {
    match play.now.awaiting() {
        Awaiting::Choice(_) => play.choose(0, party),
        Awaiting::Time => play.advance(10),
        _ => play.roll(None, Throw::Dice),
    }
}

#[test]
fn undo_returns_to_the_same_state_and_redo_rolls_the_same_die() {
    for_all(60, case(System::ALL), |case| {
        let mut world = case.world();
        world.rules.solo.complication_percent = 25;
        let mut casting = world.begin(&case.lineup, case.seed);
        while casting.progress().awaiting() != Awaiting::Nothing {
            let before = casting.progress();
            world.step(&mut casting, |play| one_step(play, &world.party));
            let undone = casting.steps.pop();
            assert_eq!(casting.progress(), before);
            world.step(&mut casting, |play| one_step(play, &world.party));
            assert_eq!(casting.steps.last(), undone.as_ref());
        }
    });
}

#[test]
fn a_seed_replays_a_casting_however_it_is_stepped_or_stored() {
    for_all(100, case(System::ALL), |case| {
        let world = case.world();
        let whole = world.cast(&case.lineup, case.seed, &[]);
        assert_eq!(world.cast(&case.lineup, case.seed, &[]), whole);
        let mut stepped = world.begin(&case.lineup, case.seed);
        while stepped.progress().awaiting() != Awaiting::Nothing {
            world.step(&mut stepped, |play| one_step(play, &world.party));
        }

        let ending = |now: Progress| (now.outcome.is_some(), now.checks, now.seconds, now.backlash);
        assert_eq!(ending(stepped.progress()), ending(whole.progress()));
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("1.json");
        Entry::new(
            "1".into(),
            whole.began,
            Activity::Casting(Box::new(whole.clone())),
        )
        .write(&path)
        .unwrap();
        let stored = Entry::read(&path).unwrap().casting().unwrap().clone();
        let mut progress = stored.progress();
        // A ledger line's topic is not stored.
        progress.plan = whole.plan.clone();
        assert_eq!((progress, stored.steps), (whole.progress(), whole.steps));
    });
}

#[test]
fn taking_a_casting_back_restores_the_party() {
    for_all(100, case(System::ALL), |case| {
        let mut world = case.world();
        let before = world.party.clone();
        let settlement = world.settle(Activity::Casting(Box::new(world.cast(
            &case.lineup,
            case.seed,
            &[],
        ))));
        assert_ne!(world.party, before);
        settlement.take_back(&mut world.party, &World::default());
        assert_eq!(world.party, before);
    });
}
