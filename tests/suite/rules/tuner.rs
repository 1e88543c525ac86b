//! The tuner, against trying everything.

use std::collections::{BTreeSet, HashMap};

use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use ritual_workbench::rules::advice::search::Setting;
use ritual_workbench::rules::advice::stretch::{self, Stretch};
use ritual_workbench::rules::advice::tuner::{Advice, Budget, Cap, Merit, tune};
use ritual_workbench::rules::consequence::Weariness;
use ritual_workbench::rules::core::words::Word;
use ritual_workbench::rules::design::toll::Toll;
use ritual_workbench::rules::design::{System, Timing};
use ritual_workbench::rules::party::lineup::Lineup;
use ritual_workbench::rules::pricing::Price;

use super::random::{WITH_CHECKS, for_all};
use super::world::{World, lineup, nameless};
use crate::rules::random::case;

const OPEN: Budget = Budget {
    odds: 0.8,
    gp: None,
    helpers: None,
    toll: None,
    timing: Timing::VeryRare,
};
const FIREBALL: &str = "spell.name = 'Fireball'";

/// Gold, helpers, toll, slowness and timing.
type Costs = [i32; 5];

fn costs(tuning: &Setting) -> Costs {
    [
        tuning.gp(),
        tuning.helpers,
        tuning.toll_points,
        tuning.hour_per_check.into(),
        tuning.timing as i32,
    ]
}

fn advice(world: &World, lineup: &Lineup, budget: &Budget) -> Advice {
    tune(
        world.rite(),
        &lineup.gather(world.rite(), &world.party).unwrap(),
        budget,
        world.context(),
    )
}

fn options(world: &World, lineup: &Lineup, budget: &Budget) -> Vec<(Setting, Vec<Merit>)> {
    match advice(world, lineup, budget) {
        Advice::Options(options) => options,
        other => panic!("{other:?}"),
    }
}

/// Every setting of the six levers within the caps, with its chance of success.
fn everything(world: &World, lineup: &Lineup, budget: &Budget) -> Vec<(Costs, f64)> {
    let mut bare = world.rite().clone();
    let manner = &mut bare.design.casting;
    (manner.materials_gp, manner.focus_gp, manner.hour_per_check) = (0, 0, false);
    let fewest = manner.min_helpers.max(lineup.helpers.len() as i32);
    let most = budget
        .helpers
        .unwrap()
        .min(manner.max_helpers.unwrap_or(i32::MAX));
    (bare.design.toll, bare.design.limitations.timing) = (Toll::default(), Timing::Any);
    let circle = Lineup {
        crowd: Some(0),
        ..lineup.clone()
    }
    .gather(&bare, &world.party)
    .unwrap();
    let price = Price::of(&bare, &circle, world.context());
    let checks = price.checks().unwrap();
    let bare_dc = checks.dc() + (circle.helpers.len() as i32).isqrt();
    let (mut all, mut chances) = (Vec::new(), HashMap::new());
    for (materials, materials_off) in [0, 500, 5000, 15_000, 25_000].into_iter().zip(0..) {
        for (focus, focus_off) in [0, 5000, 25_000].into_iter().zip(0..) {
            for helpers in fewest..=most {
                for toll in 1..=budget.toll.unwrap() {
                    for slow in 0..=i32::from(bare.system() != System::Weaving) {
                        for timing in 0..=budget.timing as i32 {
                            let off = materials_off
                                + focus_off
                                + helpers.isqrt()
                                + toll
                                + slow
                                + 4 * timing;
                            let odds = || checks.odds_at(bare_dc - off).unwrap().success;
                            let chance = *chances.entry(off).or_insert_with(odds);
                            all.push(([materials + focus, helpers, toll, slow, timing], chance));
                        }
                    }
                }
            }
        }
    }
    all.retain(|(costs, _)| budget.gp.is_none_or(|most| costs[0] <= most));
    all
}

prop_compose! {
    fn budget()(
        percent in 1..=100, gp in option::of(select(&[0, 500, 9999, 30_000])), helpers in 0..11, toll in 1..7,
        timing in select(Timing::ALL),
    ) -> Budget {
        Budget { odds: f64::from(percent) / 100.0, gp, helpers: Some(helpers), toll: Some(toll), timing }
    }
}

#[test]
fn the_tuner_equals_a_search_of_every_setting() {
    for_all(150, (case(WITH_CHECKS), budget()), |(case, budget)| {
        let world = case.world();
        let all = everything(&world, &case.lineup, &budget);
        let reaching: BTreeSet<Costs> = all
            .iter()
            .filter(|(_, chance)| *chance >= budget.odds - 1e-12)
            .map(|one| one.0)
            .collect();
        let beats = |a: &Costs, b: &Costs| a != b && (0..5).all(|i| a[i] <= b[i]);
        let unbeaten: Vec<Costs> = reaching
            .iter()
            .copied()
            .filter(|own| !reaching.iter().any(|rival| beats(rival, own)))
            .collect();
        match advice(&world, &case.lineup, &budget) {
            Advice::Options(options) => {
                let mut listed: Vec<Costs> =
                    options.iter().map(|option| costs(&option.0)).collect();
                listed.sort_unstable();
                assert_eq!(listed, unbeaten);
            }
            Advice::OutOfReach { best, .. } => {
                assert!(unbeaten.is_empty());
                assert_eq!(
                    best.map(|best| best.success),
                    all.iter().map(|one| one.1).reduce(f64::max)
                );
            }
            other => panic!("{other:?}"),
        }
    });
}

#[test]
fn applying_an_option_gives_what_it_promised() {
    for_all(40, case(WITH_CHECKS), |case| {
        let world = case.world();
        let circle = case.lineup.gather(world.rite(), &world.party).unwrap();
        let Advice::Options(options) = advice(&world, &case.lineup, &OPEN) else {
            return assert_eq!(
                case.design.casting.max_helpers,
                Some(0),
                "only a named helper too many bars it"
            );
        };
        for (option, _) in options.iter().take(4) {
            let (mut tuned, mut lineup) = (case.world(), case.lineup.clone());
            option.apply(
                &mut tuned.rituals[0].design,
                &mut lineup,
                &circle,
                &world.rules.toll,
                &world.rules,
            );
            let (toll, after) = (&tuned.rite().design.toll, tuned.assess(&lineup));
            assert_eq!(
                (toll.points(&world.rules.toll), toll.fate),
                (option.toll_points, None)
            );
            assert_eq!(after.price.ledger().total(), option.dc);
            assert_eq!(after.odds.unwrap().success, option.success);
            assert_eq!(lineup.helpers, case.lineup.helpers);
        }
    });
}

#[test]
fn the_cheapest_gentlest_and_soonest_come_first() {
    let options = options(&World::of(FIREBALL, &[]), &nameless(2), &OPEN);
    let named = options
        .iter()
        .take_while(|option| !option.1.is_empty())
        .count();
    let holder = |merit| {
        options[..named]
            .iter()
            .find(|option| option.1.contains(&merit))
            .unwrap()
            .0
    };
    let (cheapest, gentlest, soonest) = (
        holder(Merit::Cheapest),
        holder(Merit::Gentlest),
        holder(Merit::Soonest),
    );
    assert_eq!((cheapest.gp(), gentlest.toll_points), (0, 1));
    assert_eq!(
        (soonest.timing, soonest.hour_per_check),
        (Timing::Any, false)
    );
}

#[test]
fn it_names_the_cap_that_is_in_the_way() {
    // DC 26 must fall to 15: the hour and a point of toll give 2, gold at most 6, and timing at most 8.
    let world = World::of(&format!("{FIREBALL}; casting.max_helpers = 0"), &[]);
    let budget = Budget {
        odds: 1.0,
        gp: Some(0),
        helpers: None,
        toll: Some(1),
        timing: Timing::Any,
    };
    let Advice::OutOfReach { best, caps } = advice(&world, &nameless(14), &budget) else {
        panic!()
    };
    assert_eq!((best.unwrap().dc, caps), (24, vec![Cap::Toll]));
}

#[test]
fn a_printed_dc_or_no_leader_cannot_be_tuned() {
    let printed = World::of(&format!("printed_dc = 20; {FIREBALL}"), &[]);
    assert_eq!(advice(&printed, &nameless(5), &OPEN), Advice::PrintedDc);
    assert_eq!(
        advice(&World::of(FIREBALL, &[]), &Lineup::default(), &OPEN),
        Advice::NoLeader
    );
}

#[test]
fn the_gentlest_toll_is_weariness_and_then_what_the_circle_survives() {
    let world = World::of(
        FIREBALL,
        &[(
            "Ann",
            "level = 9; hp = 90; abilities = { con = 4, int = 4 }",
        )],
    );
    let circle = lineup(&["Ann"]).gather(world.rite(), &world.party).unwrap();
    let option = Setting {
        helpers: 0,
        ..options(&world, &nameless(2), &OPEN)[0].0
    };
    let toll = |toll_points| {
        Setting {
            toll_points,
            ..option
        }
        .toll(&circle, &world.rules.toll, &world.rules)
    };
    assert_eq!(
        toll(1),
        Toll {
            weariness: Some(Weariness::Fatigued),
            ..Toll::default()
        }
    );
    assert_eq!(
        toll(2),
        Toll {
            weariness: Some(Weariness::Exhausted),
            ..Toll::default()
        }
    );
    assert!(toll(9).ability_damage.points() < 4);
    assert_eq!(
        Setting {
            toll_points: 9,
            ..option
        }
        .danger(&circle, &world.rules.toll, &world.rules),
        None
    );
}

#[test]
fn a_channeled_ritual_is_stretched_as_far_as_the_spell_damage_allows() {
    let most = |spell: &str, crowd, limit| -> Vec<(Stretch, i32)> {
        let world = World::of(
            &format!("system = 'channeled'; spell.name = '{spell}'"),
            &[],
        );
        let circle = Lineup {
            crowd: Some(crowd),
            ..nameless(0)
        }
        .gather(world.rite(), &world.party)
        .unwrap();
        let stretched = stretch::stretch(world.rite(), &circle, limit, world.context()).into_iter();
        let effects = stretched.map(|(most, ritual)| (most, ritual.design.effects));
        effects
            .map(|(most, e)| (most, e.extra_duration + e.extra_area + e.extra_targets))
            .collect()
    };
    assert_eq!(
        most("Mage Armor", 0, 3),
        [(Stretch::Duration, 2), (Stretch::Targets, 2)]
    );
    assert_eq!(most("Fireball", 4, 0), [(Stretch::Area, 1)]);
    assert_eq!(most("Ray of Frost", 0, 2), [(Stretch::Targets, 2)]);
    assert_eq!(most("Fireball", 0, 2), []);
}
