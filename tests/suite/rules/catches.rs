//! The catches in callers' stories: that each is a choice, and that its terms are the ones that land.

use ritual_workbench::library::builtin;
use ritual_workbench::rules::casting::Move;
use ritual_workbench::rules::core::dice::{Purpose, Roller};
use ritual_workbench::rules::core::identity::Identified;
use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::core::time::{DAY, Moment};
use ritual_workbench::rules::house::approach::Approach;
use ritual_workbench::rules::party::Party;
use ritual_workbench::rules::party::lineup::{Lead, Lineup};
use ritual_workbench::rules::party::need::Need;
use ritual_workbench::rules::settlement::Settlement;
use ritual_workbench::rules::settlement::activity::Activity;
use ritual_workbench::rules::solo::draw::DrawKind;
use ritual_workbench::rules::solo::scene::Scene;
use ritual_workbench::rules::solo::story_log::Ending;
use ritual_workbench::rules::solo::{catch, door};
use ritual_workbench::rules::spell::kind::EffectKind;

use super::solo_player::Game;
use super::world::{World, ritual};
use crate::sandbox::rounds;

/// Each term's worth, in troubles.
fn worth(own: &Approach) -> [f64; 10] {
    let has = |words: &str| i32::from(!words.is_empty());
    [
        (own.dc, -0.5),
        (own.later_dc, -2.0),
        (own.fees, 1.0),
        (own.clues, 2.0),
        (own.troubles, -1.0),
        (has(&own.ally), 4.5),
        (has(&own.enemy), -4.0),
        (has(&own.thread), -1.0),
        (own.takes_the_day.into(), -1.25),
        (own.betrays.into(), -1.0),
    ]
    .map(|(amount, each)| f64::from(amount) * each)
}

#[test]
fn every_built_in_need_has_approaches_of_like_worth_that_differ_in_something_big() {
    let tables = builtin::tables();
    let mut people = Vec::new();
    for entry in [&tables.needs, &tables.returning_needs, &tables.second_needs]
        .into_iter()
        .flatten()
    {
        let (all, catch) = (&entry.approaches, &entry.catch);
        assert!(all.len() > 1 && !catch.is_empty(), "{}", entry.text);
        assert!(
            !all[0].betrays && !all[0].takes_the_day && all[0].fees >= 0,
            "{catch}"
        );
        let mut widest: f64 = 0.0;
        for (at, own) in all.iter().enumerate() {
            for other in &all[..at] {
                let gaps =
                    Vec::from_iter(worth(own).into_iter().zip(worth(other)).map(|(a, b)| a - b));
                let is_a_trade =
                    gaps.iter().any(|gap| *gap > 0.0) && gaps.iter().any(|gap| *gap < 0.0);
                assert!(
                    is_a_trade && gaps.iter().sum::<f64>().abs() <= 1.5,
                    "{catch}"
                );
                widest = gaps.iter().fold(widest, |most, gap| most.max(gap.abs()));
            }
        }
        assert!(widest >= 3.0, "{catch}");
        // Two allies of one name would be one sheet.
        let mut own = Vec::from_iter(
            all.iter()
                .flat_map(|own| [&own.ally, &own.enemy])
                .filter(|who| !who.is_empty()),
        );
        own.sort();
        own.dedup();
        assert!(own.iter().all(|who| !people.contains(who)), "{own:?}");
        people.extend(own);
    }
}

fn any_approach(roller: &mut Roller) -> Approach {
    let mut maybe = |words: &str| {
        if roller.percent(40) {
            words.to_owned()
        } else {
            String::new()
        }
    };
    let (ally, enemy, thread) = (
        maybe("the raider"),
        maybe("the widow"),
        maybe("the sons are asking"),
    );
    let betrays = roller.percent(20);
    Approach {
        label: "Do it".into(),
        met: "It is done.".into(),
        missed: String::new(),
        dc: roller.between(-4, 4),
        later_dc: roller.between(-2, 2),
        fees: roller.between(-3, 4),
        clues: roller.between(0, 2),
        troubles: roller.between(-4, 4),
        takes_the_day: !betrays && roller.percent(30),
        parts_ways: roller.percent(30),
        ally,
        enemy,
        thread,
        betrays,
    }
}

/// A ritualist who has mastered a ward, and Tam, who wants one and has these approaches.
fn with_a_catch(seed: u64, approaches: Vec<Approach>) -> (World, Lineup) {
    let mut world = Game::new(3, seed).world;
    let keys = "spell.name = 'Alarm'; spell.level = 4; toll.weariness = 'fatigued'";
    world.rituals.insert(0, ritual("Rite", keys));
    world.party.characters[0].mastered.push("Rite".into());
    world.party.story.season.as_mut().unwrap().blood = 8;
    let need = Need {
        approaches,
        fee: 100,
        ..Need::plain("Tam", EffectKind::Ward, world.party.clock.plus(3 * DAY))
    };
    let mut lineup = Lineup::led_by(Lead::Named(world.party.characters[0].id()));
    lineup.aim_at(&need);
    (world.party.needs, world.party.gp) = (vec![need], Some(1000));
    (world, lineup)
}

fn choose(world: &mut World, at: usize) -> Settlement {
    let (_, goal) = world.party.needs[0].choices().nth(at).unwrap();
    let errand = goal.attempt(&world.party.characters[0], &world.party, 1);
    world.settle(Activity::Scene(Scene::Errand(errand)))
}

#[test]
fn whatever_the_terms_they_land_once_with_a_success_or_a_betrayal_and_can_be_taken_back() {
    for seed in 0..rounds(24, 400) {
        let mut roller = Roller::new(seed, Purpose::Need, 0);
        let own = any_approach(&mut roller);
        let (mut world, lineup) = with_a_catch(seed % 4, vec![Approach::default(), own.clone()]);
        let dc = |world: &World, lineup: &Lineup| {
            world.assess(&world.ready(lineup)).price.ledger().total()
        };
        let (before, plain) = (world.party.clone(), dc(&world, &lineup));
        let shown = catch::prospects(&before.needs[0], &before, world.context()).unwrap();
        let shown = shown.known.map(|name| (name == "Rite", shown.odds[1]));
        let mut settlements = vec![choose(&mut world, 1)];
        assert_eq!(world.party.clock > before.clock, own.takes_the_day);
        let endings = [
            Ending::Met,
            Ending::Met,
            Ending::TurnedAway,
            Ending::OtherWay,
            Ending::Missed,
        ];
        let ending = if own.betrays {
            Ending::TurnedAway
        } else {
            *roller.pick(&endings).unwrap()
        };
        if !own.betrays {
            // A second choice changes nothing.
            settlements.push(choose(&mut world, 0));
            assert_eq!(dc(&world, &lineup), plain + own.dc, "seed {seed}");
            let odds = world.assess(&world.ready(&lineup)).odds.unwrap().success;
            assert!(shown.is_none_or(|(is_rite, shown)| !is_rite || shown == odds));
            let (id, name) = (before.needs[0].id(), "Tam".into());
            settlements.push(world.settle(Activity::Scene(Scene::Parting { id, name, ending })));
        }
        let landed = if own.betrays || ending == Ending::Met {
            own.clone()
        } else {
            Approach::default()
        };
        let (party, season) = (&world.party, world.party.season().unwrap());
        let ordinary = match ending {
            Ending::TurnedAway => 2,
            Ending::Missed => 3,
            _ => 0,
        };
        let later = Need::plain("Una", EffectKind::Ward, party.clock);
        assert_eq!(
            (
                party.gp,
                season.clues_found as i32,
                season.troubles(party) as i32,
                party.bargained_dc(&later)
            ),
            (
                Some(1000 + 100 * (own.fees.min(0) + landed.fees.max(0))),
                landed.clues,
                8 + ordinary + landed.troubles + i32::from(!landed.thread.is_empty()),
                landed.later_dc
            ),
            "seed {seed}"
        );
        assert_eq!(season.enemies().is_empty(), landed.enemy.is_empty());
        assert_eq!(party.bargained_dc(&season.confrontation), 0);
        world.party.clock = season.dusk();
        settlements.push(world.settle(Activity::Remark("The night comes.".into())));
        assert_eq!(
            world.party.named("the raider").is_some(),
            !landed.ally.is_empty()
        );
        let is_a_friend = ending == Ending::Met && !landed.parts_ways;
        assert_eq!(world.party.named("Tam").is_some(), is_a_friend);
        for settlement in settlements.iter().rev() {
            settlement.take_back(&mut world.party, &World::default());
        }
        assert_eq!(
            (world.party.season(), world.party.gp),
            (before.season(), before.gp),
            "seed {seed}"
        );
        assert!(world.party.needs.len() == 1 && world.party.needs[0].is_undecided());
    }
}

#[test]
fn a_casting_with_no_choice_made_takes_the_first_approach_and_a_late_ally_comes_at_once() {
    let first = Approach {
        ally: "the raider".into(),
        ..Approach::default()
    };
    let (mut world, lineup) = with_a_catch(1, vec![first, Approach::default()]);
    world.party.story.season.as_mut().unwrap().friends_came = true;
    world.cast_and_pay(&lineup, &[20; 4]);
    assert_eq!(world.party.allies()[0].name, "the raider");
}

#[test]
fn a_catch_is_put_only_in_a_season_and_no_price_that_is_set_for_it_changes_sides() {
    let mut posed = 0;
    for seed in 0..rounds(12, 200) {
        let mut world = Game::new(3, seed).world;
        let day = 2 + seed as i64 % 25;
        (world.party.clock, world.party.gp) = (Moment::at(day, 0), Some(seed as i32 % 3 * 300));
        let knock = |world: &World| {
            let (party, draw) = (
                &world.party,
                world.party.story.next_draw(DrawKind::Needs, seed),
            );
            door::knock(draw, &[&party.characters[0]], party, world.context())
                .unwrap()
                .need
        };
        let need = knock(&world);
        let tables = builtin::tables();
        let entry = tables
            .needs
            .iter()
            .find(|own| own.catch.replace("{name}", &need.name) == need.catch);
        for (own, written) in need.approaches.iter().zip(&entry.unwrap().approaches) {
            let sides = |own: &Approach| {
                (
                    own.fees.signum(),
                    own.troubles.signum(),
                    own.dc,
                    own.later_dc,
                    own.clues,
                )
            };
            assert_eq!(sides(own), sides(written));
        }
        let open = need
            .approaches
            .iter()
            .filter(|own| need.bar_to(own, &world.party).is_none());
        posed += usize::from(open.count() > 1 && need.bribe == 0);
        world.party.story.season = None;
        assert!(knock(&world).approaches.is_empty());
    }
    assert!(posed * 10 > rounds(12, 200) * 9);
}

#[test]
fn those_who_wait_never_promise_more_clues_than_are_left() {
    let mut promised = 0;
    for seed in 0..rounds(4, 40) {
        let mut world = Game::new(3, seed).world;
        world.party.needs.clear();
        let season = world.party.story.season.as_mut().unwrap();
        season.clues.truncate(1 + seed as usize % 2);
        let (left, mut most) = (season.clues.len() as i32, 0);
        for _ in 0..5 {
            let party = &world.party;
            let draw = party.story.next_draw(DrawKind::Needs, seed);
            let visit = door::knock(draw, &[&party.characters[0]], party, world.context()).unwrap();
            let clues = visit.need.approaches.iter().map(|own| own.clues);
            most += clues.max().unwrap() + i32::from(visit.need.knows_of_adversary);
            world.settle(Activity::Scene(Scene::Visit(visit)));
        }
        assert!(most <= left, "seed {seed}");
        promised += most;
    }
    assert!(promised > 0);
}

#[test]
fn a_needs_dice_stay_the_same_from_day_to_day_until_it_has_been_tried() {
    let (mut world, lineup) = with_a_catch(1, Vec::new());
    let seed = |world: &World| world.party.season_seed(world.party.needs.first());
    let first = seed(&world);
    world.party.clock = world.party.clock.plus(DAY);
    assert!(first.is_some() && seed(&world) == first);
    let mut casting = world.begin(&lineup, 1);
    world.step(&mut casting, |play| {
        play.roll(None, Throw::Ruled { passed: false })?;
        play.make(Move::Stop("It is broken off"), &Party::default())?;
        play.land_the_rest(&[])
    });
    let settlement = world.settle(Activity::Casting(Box::new(casting)));
    assert_ne!(seed(&world), first);
    settlement.take_back(&mut world.party, &World::default());
    assert_eq!(seed(&world), first);
}
