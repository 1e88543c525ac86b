//! Whole seasons, played by seeded players, which hold the game's balance.

use ritual_workbench::library::builtin;
use ritual_workbench::rules::advice::way::WayLabel;
use ritual_workbench::rules::casting::Move;
use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::core::rule_note::Problem;
use ritual_workbench::rules::core::time::{DAY, Moment};
use ritual_workbench::rules::design::SkillNeed;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::house::approach::Approach;
use ritual_workbench::rules::house::tables::{NeedEntry, Sacrifice};
use ritual_workbench::rules::party::Party;
use ritual_workbench::rules::party::lineup::{Lead, Lineup};
use ritual_workbench::rules::party::need::{Demands, Need};
use ritual_workbench::rules::party::season::Stage;
use ritual_workbench::rules::party::standing::Standing;
use ritual_workbench::rules::settlement::Settlement;
use ritual_workbench::rules::settlement::activity::{Activity, Downtime};
use ritual_workbench::rules::solo::scene::Scene;
use ritual_workbench::rules::solo::standing::STRENGTH;
use ritual_workbench::rules::solo::story_log::Ending;
use ritual_workbench::rules::solo::terms::{self, Engagement};
use ritual_workbench::rules::solo::{answer, demands, finale, meeting, season, ways};
use ritual_workbench::rules::spell::kind::EffectKind;
use ritual_workbench::rules::systems::assessment::Assessment;

use super::solo_player::{Game, Taste, Temper};
use super::world::World;
use crate::sandbox::rounds;
use ritual_workbench::rules::core::{identity::Identified, words::Word};
use ritual_workbench::rules::party::season::{Act, Answer, Caller};

type Player = fn(&mut Game);

fn hold_the_balance(level: i32) {
    // A quick run has too few seasons to hold the narrow bounds.
    let seasons = rounds(2, 64);
    let lazy = (0..seasons)
        .filter(|seed| Game::new(level, *seed).wins(Game::play_lazily))
        .count() as f64
        / seasons as f64;
    let (mut won, mut needs, mut dilemmas) = (0, 0, 0);
    for seed in 0..seasons {
        let mut game = Game::new(level, seed);
        won += usize::from(game.wins(Game::play_with_sense));
        (needs, dilemmas) = (needs + game.seen.len(), dilemmas + game.dilemmas);
    }
    let sensible = won as f64 / seasons as f64;
    let figures = format!(
        "level {level}: the lazy player wins {lazy:.2}, the sensible one {sensible:.2}; {dilemmas} of {needs} needs are dilemmas"
    );
    println!("{figures}");
    assert!(
        lazy < 1.0 / 3.0
            && rounds(0.0..=1.0, 0.6..=0.85).contains(&sensible)
            && dilemmas * rounds(4, 2) >= needs,
        "{figures}"
    );
}

#[test]
fn sense_wins_most_seasons_at_level_3() {
    hold_the_balance(3);
}

#[test]
fn sense_wins_most_seasons_at_level_9() {
    hold_the_balance(9);
}

#[test]
fn no_loophole_wins_a_fifth_of_its_seasons() {
    let seasons = rounds(1, 16);
    let players: [(&str, Player); 5] = [
        ("gambler", Game::play_without_rituals),
        ("hermit", Game::play_as_a_hermit),
        ("bed", Game::play_in_bed),
        ("recipe", Game::play_one_recipe),
        ("toll", Game::play_with_toll),
    ];
    for (name, player) in players {
        let won = (0..seasons)
            .filter(|seed| Game::new(if seed % 8 < 4 { 3 } else { 9 }, *seed).wins(player))
            .count();
        println!("{name}: {won} of {seasons}");
        assert!(won * 5 < seasons as usize, "{name} wins {won} of {seasons}");
    }
}

#[test]
fn no_fixed_choice_of_way_or_approach_beats_weighing_them_by_much() {
    let seasons = rounds(1, 32);
    let habits = [
        (Taste::Weighs, Temper::Weighs),
        (Taste::Surest, Temper::Weighs),
        (Taste::Weighs, Temper::Kind),
        (Taste::Always(WayLabel::Narrow), Temper::Weighs),
        (Taste::Always(WayLabel::Study), Temper::Weighs),
    ];
    let won = |habit: &(Taste, Temper)| {
        let wins = |seed: &u64| {
            let mut game = Game::new(3, 100 + seed);
            (game.taste, game.temper) = *habit;
            game.wins(Game::play_with_sense)
        };
        let won = (0..seasons).filter(wins).count() as u64;
        println!("of {seasons}: {habit:?} wins {won}");
        won
    };
    let won = Vec::from_iter(habits.iter().take(rounds(3, habits.len())).map(won));
    assert!(won.iter().all(|own| *own <= won[0] + (seasons / 8).max(1)));
}

/// A season on its last day, with so many clues found and two people helped.
fn on_the_last_day(seed: u64, clues: usize) -> Game {
    let mut game = Game::new(3, seed);
    game.world.party.needs.clear();
    let season = game.world.party.story.season.as_mut().unwrap();
    season.clues_found = clues;
    season.callers = ["Tam", "Una"]
        .map(|name| Caller {
            name: name.into(),
            was_helped: true,
            ..Caller::default()
        })
        .into();
    game.world.party.clock = Moment::at(season.ends().day(), 0);
    game.world.settle(Activity::Remark("The day comes.".into()));
    game
}

fn answer_with(game: &mut Game, answer: Answer) -> Settlement {
    let stages = finale::stages(&game.world.party, game.world.context());
    let stage = stages
        .into_iter()
        .find(|stage| stage.answer == answer)
        .unwrap();
    game.world
        .settle(Activity::Scene(Scene::Stage(Box::new(stage))))
}

#[test]
fn the_last_night_spends_each_ally_and_clue_once_and_can_be_taken_back() {
    let mut game = on_the_last_day(1, 1);
    let before = game.world.party.clone();
    let first = [Answer::Ally, Answer::Clue].map(|answer| answer_with(&mut game, answer));
    let open: Vec<Answer> = finale::stages(&game.world.party, game.world.context())
        .iter()
        .map(|stage| stage.answer)
        .collect();
    assert_eq!(open, [Answer::Bear, Answer::Ally, Answer::GiveWay]);
    assert_eq!(
        (game.world.party.allies().len(), game.world.party.clock),
        (1, before.season().unwrap().dusk())
    );
    let last = answer_with(&mut game, Answer::Bear);
    assert!(
        game.world.party.allies().is_empty()
            && finale::stages(&game.world.party, game.world.context()).is_empty()
    );
    for settlement in first.iter().chain([&last]).rev() {
        settlement.take_back(&mut game.world.party, &World::default());
    }
    assert_eq!(game.world.party, before);
}

#[test]
fn gold_answers_any_act_for_what_it_says_and_leaves_enough_for_the_ritual() {
    for seed in 0..rounds(9, 60) {
        let mut game = on_the_last_day(seed % 4, 3);
        let spell =
            &meeting::easiest_first(&game.world.party.needs[0], game.world.context())[0].name;
        let keys = format!(
            "spell.name = '{spell}'; toll.weariness = 'fatigued'; casting.materials_gp = 500"
        );
        let purse = 500 + 310 * seed as i32 % 3100;
        let rite = super::world::ritual("Rite", &keys);
        let rite = meeting::stretched_for(&game.world.party.needs[0], &rite, game.world.context());
        game.world.rituals = vec![rite.unwrap()];
        game.world.party.story.season.as_mut().unwrap().known = None;
        game.world.party.characters[0].mastered = vec!["Rite".into()];
        game.world.party.gp = Some(purse);
        (0..seed % 3).for_each(|_| drop(answer_with(&mut game, Answer::Bear)));
        let (before, hands) = (game.world.party.clone(), ((purse - 500) / 240).min(8));
        let stages = finale::stages(&before, game.world.context());
        let Some(stage) = stages.iter().find(|own| own.answer == Answer::Gold) else {
            assert!(hands < 3, "seed {seed}");
            continue;
        };
        assert!(
            hands >= 3 && !stage.abandons && stage.passing <= stages[0].passing,
            "{:?} {:?}",
            ritual_workbench::rules::solo::answer::assess_as_learned(
                game.world.rite(),
                &before.characters[0],
                game.world.context()
            )
            .rule_notes
            .problems,
            (
                game.world.rite().level,
                &before.needs[0].spells,
                before.needs[0].level
            )
        );
        assert_eq!(
            (stage.shaken, stage.paid),
            (hands, 240 * hands),
            "seed {seed}"
        );
        let settlement = answer_with(&mut game, Answer::Gold);
        assert_eq!(game.world.party.gp, Some(purse - stage.paid));
        assert_eq!(game.world.party.allies().len(), 2);
        settlement.take_back(&mut game.world.party, &World::default());
        assert_eq!(game.world.party, before);
    }
}

#[test]
fn a_suggested_way_has_the_same_odds_and_price_once_it_is_learned_whoever_helps() {
    let mut crowds = 0;
    for seed in 0..rounds(5, 48) {
        let mut game = match seed % 2 {
            0 => Game::new(3, seed),
            _ => on_the_last_day(seed / 2, 3),
        };
        let party = &mut game.world.party;
        let favour =
            "owes_favour = true\nhp = 20\nskills = { Heal = 13, 'Knowledge (nature)' = 13 }";
        party
            .characters
            .push(super::world::character("Rue", favour));
        party.gp = Some(3000);
        let need = party.needs[0].clone();
        let ways = ways::from_its_easiest_spell(&need, &game.world.party, game.world.context());
        for way in ways.iter().filter(|way| way.wait == 0) {
            let mut world = World {
                party: game.world.party.clone(),
                ..World::default()
            };
            let rite = Ritual::resolve(way.design.clone(), world.context().spells).unwrap();
            world.rituals = vec![rite.clone()];
            let mut leader = game.leader();
            leader.grant(&rite, way.lineup.standing.unwrap(), world.context());
            world.party.characters[0] = leader;
            let figures = |world: &World| {
                let leaders = [&world.party.characters[0]];
                let own = &answer::candidates(&need, &leaders, &world.party, world.context())[0];
                (own.odds(), own.wages)
            };
            assert_eq!(
                figures(&world),
                (way.success, way.wages),
                "seed {seed}, {}",
                way.label
            );
            crowds += usize::from(way.wages > 0);
            // Ways to better a known ritual bring the helpers that their odds count on.
            let (party, context) = (&world.party, world.context());
            for next in ways::ways_to_meet(&need, &rite, &way.lineup, party, context).ways {
                let own = Ritual::resolve(next.design, context.spells).unwrap();
                let circle = next.lineup.gather_present(&own, party);
                let odds = Assessment::of(&own, &circle, context).odds.unwrap();
                assert_eq!(
                    (odds.success, circle.wages()),
                    (next.success, next.wages),
                    "seed {seed}, {}",
                    next.label
                );
            }
            // Sending an ally away leaves no place to be paid for.
            let stages = finale::stages(&world.party, world.context());
            if let Some(stage) = stages.into_iter().find(|own| own.answer == Answer::Ally) {
                world.settle(Activity::Scene(Scene::Stage(Box::new(stage))));
                assert!(figures(&world).1 <= way.wages, "seed {seed}, {}", way.label);
            }
        }
    }
    assert!(crowds > 0);
}

#[test]
fn odds_after_a_lesson_do_not_count_harm_that_will_have_passed_by_then() {
    let mut compared = 0;
    for seed in 0..rounds(4, 24) {
        let mut game = Game::new(3, seed);
        let need = game.world.party.needs[0].without_its_catch();
        let odds = |world: &World| -> Vec<f64> {
            let (party, context) = (&world.party, world.context());
            let ways = ways::from_its_easiest_spell(&need, party, context);
            let known = answer::candidates(&need, &[&party.characters[0]], party, context);
            let to_learn = known
                .iter()
                .filter(|own| own.study_days > 0)
                .map(|own| own.success);
            let studied = ways
                .iter()
                .filter(|way| way.lineup.standing == Some(Standing::Learned));
            to_learn
                .chain(studied.take(1).map(|way| way.success))
                .collect()
        };
        let (well, now) = (odds(&game.world), game.world.party.clock);
        for (hours, is_felt) in [(1, false), (100, true)] {
            let harm = &mut game.world.party.characters[0].harm;
            (harm.negative_levels, harm.negative_levels_end) = (2, vec![now.plus(hours * 3600); 2]);
            if !well.is_empty() {
                assert_eq!(odds(&game.world) != well, is_felt, "seed {seed}, {hours} h");
                compared += 1;
            }
        }
    }
    assert!(compared > 0);
}

#[test]
fn the_other_ending_takes_six_clues_and_a_night_that_has_gained_them_nothing() {
    for (clues, offer, is_open) in [
        (6, [false, false], true),
        (6, [true, false], false),
        (5, [false, false], false),
    ] {
        let mut game = at_the_last_stage(1, clues, offer);
        game.world.party.gp = Some(5000);
        let stages = finale::stages(&game.world.party, game.world.context());
        assert_eq!(stages.iter().any(|own| own.truce.is_some()), is_open);
    }
}

/// The adversary has passed both checks of the attack, and has made these in the offer.
fn at_the_last_stage(seed: u64, clues: usize, offer: [bool; 2]) -> Game {
    let mut game = on_the_last_day(seed, clues);
    for (act, checks) in [(Act::Attack, [true; 2]), (Act::Offer, offer)] {
        let stage = Stage {
            act,
            checks: checks.into(),
            ..Stage::default()
        };
        game.world
            .settle(Activity::Scene(Scene::Stage(Box::new(stage))));
    }
    game
}

#[test]
fn each_adversarys_other_ending_has_its_own_price() {
    let mut prices = Vec::new();
    for seed in 0..4 {
        let mut game = at_the_last_stage(seed, 6, [false; 2]);
        let is_open = |game: &Game| {
            finale::stages(&game.world.party, game.world.context())
                .iter()
                .any(|own| own.truce.is_some())
        };
        game.world.party.gp = Some(0);
        let is_free = is_open(&game);
        game.world.party.gp = Some(5000);
        answer_with(&mut game, Answer::Truce);
        let (party, left) = (&game.world.party, game.world.party.characters.first());
        let season = party.story.season.as_ref().unwrap();
        let price = season.truce().unwrap().price;
        assert!(
            season.was_won == Some(true)
                && match price {
                    Sacrifice::Purse => party.gp == Some(0) && !is_free,
                    Sacrifice::Rituals => left.unwrap().mastered.is_empty(),
                    Sacrifice::Level => left.unwrap().level == 3,
                    Sacrifice::Ritualist => left.is_none(),
                },
            "{price}"
        );
        prices.push(price);
    }
    assert!(Sacrifice::ALL.iter().all(|price| prices.contains(price)));
}

#[test]
fn no_design_settles_the_last_night_and_toll_counts_only_so_far() {
    let mut world = on_the_last_day(1, 3).world;
    let need = world.party.needs[0].clone();
    let mut lineup = Lineup::led_by(Lead::Named(world.party.characters[0].id()));
    lineup.aim_at(&need);
    let mut face_with = |keys: &str| {
        let keys = format!("spell.name = '{}'; spell.level = 3; {keys}", need.spells[0]);
        world.rituals.insert(0, super::world::ritual("Rite", &keys));
        let engaged = Engagement::of(&lineup, world.rite(), &world.party, world.context());
        let circle = engaged.lineup.gather_present(world.rite(), &world.party);
        let assessed = terms::assess(
            Some(&need),
            world.rite(),
            &circle,
            world.party.clock,
            world.context(),
        );
        let is_idle = super::world::codes(&assessed.rule_notes).contains(&"idle-toll");
        (assessed.price.checks().unwrap().faces_needed()[0], is_idle)
    };
    let (face, _) = face_with("toll.ability_damage = 3");
    assert_eq!(
        ["toll.ability_damage = 4", "toll.ability_damage = 9"].map(&mut face_with),
        [(face - 1, false), (face - 1, true)]
    );

    assert_eq!(
        face_with("adjustments = [{ label = 'Everything', dc = -60 }]").0,
        4 + STRENGTH + 1
    );
}

#[test]
fn each_enemy_adds_1_to_the_adversarys_checks_and_is_named() {
    let mut world = on_the_last_day(1, 1).world;
    let with_a_clue = |world: &World| finale::stages(&world.party, world.context()).remove(2);
    let before = with_a_clue(&world).passing;
    let bargain = |enemy: &str| Approach {
        enemy: enemy.into(),
        ..Approach::default()
    };
    world.party.story.season.as_mut().unwrap().bargains =
        vec![bargain("the widow"), bargain("the reeve")];
    let stage = with_a_clue(&world);
    assert!(stage.passing == before + 10 && stage.threat.contains("the widow and the reeve"));
}

#[test]
fn the_last_castings_dc_is_the_same_before_and_after_the_allies_come() {
    for favours in 0..4 {
        let mut world = Game::new(3, 1).world;
        world.party.needs.clear();
        let season = world.party.story.season.as_mut().unwrap();
        for name in ["Rue", "Sim", "Tam", "Una"] {
            season.callers.push(Caller {
                name: name.into(),
                was_helped: true,
                ..Caller::default()
            });
        }
        season.bargains = vec![Approach {
            ally: "the raider".into(),
            ..Approach::default()
        }];
        (season.deeds, world.party.clock) = (Vec::new(), season.dusk());
        let owing = ["Una", "Tam", "Sim"].iter().take(favours);
        world
            .party
            .characters
            .extend(owing.map(|name| super::world::character(name, "owes_favour = true")));
        let dc =
            |party: &Party| party.season().unwrap().resistance(party) - party.allies().len() as i32;
        let before = dc(&world.party);
        world.settle(Activity::Remark("The day comes.".into()));
        assert_eq!(
            (dc(&world.party), world.party.allies().len()),
            (before, favours.max(2) + 1)
        );
    }
}

#[test]
fn an_ally_who_is_turned_away_goes_home() {
    let mut world = on_the_last_day(1, 0).world;
    let need = Need::plain("Tam", EffectKind::Ward, Moment::at(99, 0));
    let (id, name, ending) = (need.id(), need.name.clone(), Ending::TurnedAway);
    world.party.needs.push(need);
    world.settle(Activity::Scene(Scene::Parting { id, name, ending }));
    assert_eq!(
        Vec::from_iter(world.party.allies().iter().map(|own| &own.name)),
        ["Una"]
    );
}

#[test]
fn the_last_stage_can_undo_the_other_two() {
    let swing = |act, passed: bool| {
        Stage {
            act,
            checks: vec![passed; 2],
            ..Stage::default()
        }
        .swing()
    };
    for passed in [true, false] {
        let hold =
            swing(Act::Attack, passed) + swing(Act::Offer, passed) + swing(Act::Hostage, !passed);
        assert_eq!(hold, 0);
    }
}

#[test]
fn blood_for_a_need_is_trouble_whatever_comes_of_it_and_undo_takes_it_back() {
    for (con, given, troubles) in [(0, 0, 0), (4, 0, 1), (5, 0, 2), (0, 1, 1), (3, 1, 1)] {
        let mut world = Game::new(9, 1).world;
        let mut need = Need::plain("Tam", EffectKind::Ward, Moment::at(9, 0));
        need.spells = vec!["Alarm".into()];
        let mut lineup = Lineup::led_by(Lead::Named(world.party.characters[0].id()));
        lineup.aim_at(&need);
        world.party.needs = vec![need];
        let keys = format!(
            "spell.name = 'Alarm'; toll.weariness = 'exhausted'; toll.ability_damage = {con}"
        );
        world.rituals.insert(0, super::world::ritual("Rite", &keys));
        let (mut casting, before) = (world.begin(&lineup, 1), world.party.clone());
        world.step(&mut casting, |play| {
            play.roll(None, Throw::Ruled { passed: false })
        });
        for _ in 0..given {
            casting
                .make(Move::Bleed(0), before.clock, &before, world.context())
                .unwrap();
        }
        world.step(&mut casting, |play| {
            play.roll(None, Throw::Ruled { passed: true })?;
            play.land_the_rest(&[])
        });
        let settlement = world.settle(Activity::Casting(Box::new(casting)));
        assert_eq!(
            world.party.season().unwrap().blood,
            troubles,
            "{con} and {given}"
        );
        settlement.take_back(&mut world.party, &World::default());
        assert_eq!(world.party.season(), before.season());
    }
}

#[test]
fn an_adversary_who_makes_the_save_is_not_beaten() {
    for (save, is_won) in [(20, false), (1, true)] {
        let is_the_auditor =
            |game: &Game| game.world.party.season().unwrap().adversary() == "the Auditor";
        let mut game = (0..4)
            .map(|seed| on_the_last_day(seed, 3))
            .find(is_the_auditor)
            .unwrap();
        game.face_the_night();
        let world = &mut game.world;
        world.rituals.insert(0, super::world::ritual("Sway", "spell.name = 'Charm Person'; spell.level = 2; effects.range = 'long'; toll.weariness = 'fatigued'"));
        let mut lineup = Lineup::led_by(Lead::Named(world.party.characters[0].id()));
        lineup.aim_at(&world.party.needs[0]);
        world.rituals[0].design.casting.skills = vec![SkillNeed::new("Diplomacy", 2)];
        let mut casting = world.begin(&lineup, 1);
        world.step(&mut casting, |play| {
            (0..2).try_for_each(|_| play.roll(None, Throw::Ruled { passed: true }))?;
            play.land_the_rest(&[save])
        });
        world.settle(Activity::Casting(Box::new(casting)));
        assert_eq!(
            world.party.story.season.as_ref().unwrap().was_won,
            Some(is_won)
        );
    }
}

#[test]
fn a_season_ends_with_a_level_and_all_of_it_can_be_taken_back() {
    let mut game = Game::new(3, 1);
    let before = game.world.party.clone();
    let settlement = game.world.settle(Activity::Downtime(
        Downtime::Wait { seconds: 45 * DAY },
        Vec::new(),
    ));
    assert_eq!(
        (
            game.world.party.story.season.as_ref().unwrap().was_won,
            game.leader().level
        ),
        (Some(false), 4)
    );
    let next = season::next(&game.leader(), 1, &game.world.party, game.world.context()).unwrap();
    assert!(next.number == 2 && next.adversary() != before.season().unwrap().adversary());
    settlement.take_back(&mut game.world.party, &World::default());
    assert_eq!(game.world.party, before);
}

#[test]
fn three_needs_in_four_make_a_demand_and_each_can_be_met() {
    let (world, tables) = (World::of_starters(), builtin::tables());
    let entries: Vec<&NeedEntry> = tables
        .needs
        .iter()
        .chain(&tables.returning_needs)
        .chain(&tables.second_needs)
        .chain(tables.adversaries.iter().map(|own| &own.confrontation))
        .collect();
    let mut demanding = 0;
    for entry in &entries {
        let demands = Demands {
            range: entry.range,
            duration: entry.duration,
            area: entry.area,
            targets: entry.targets,
        };
        demanding += usize::from(demands != Demands::default());
        let need = Need {
            demands,
            ..Need::plain("Tam", entry.kind, Moment::default())
        };
        assert!(
            !entry.spells.is_empty() && !entry.text.contains("{thread}"),
            "{}",
            entry.text
        );
        for spell in &entry.spells {
            assert!(
                meeting::bare_dc(
                    &need,
                    world.context().spells.named(spell).unwrap(),
                    world.context()
                )
                .is_some(),
                "{spell}: {}",
                entry.text
            );
        }
    }
    assert!(demanding * 4 >= entries.len() * 3 && tables.adversaries.len() == 4);
}

#[test]
fn in_a_solo_game_a_need_holds_a_ritual_to_its_story() {
    let cases = [
        ("", true),
        ("effects.area = -8", false),
        ("effects.duration = 'rounds'", false),
        ("effects.range = 'touch'", true),
        ("limitations.limited_target = 'children'", true),
        ("limitations.limited_target = 'dwarves'", false),
        ("limitations.helpless_target = true", false),
        (
            "limitations.timing = 'rare'; limitations.when = 'a wet Tuesday'",
            false,
        ),
        ("adjustments = [{ label = 'Luck', dc = -9 }]", false),
        ("spell.level = 0", false),
        ("casting.materials_gp = 500", false),
    ];
    for (keys, is_met) in cases {
        for is_solo in [true, false] {
            let mut world = World::of(
                &format!("spell.name = 'Alarm'; toll.weariness = 'fatigued'; {keys}"),
                &[("Ann", "mastered = ['Rite']")],
            );
            (world.party.gp, world.party.story.solo) = (Some(100), Some(is_solo));
            let demands = Demands {
                duration: Some(120),
                area: Some(20),
                ..Demands::default()
            };
            world.party.needs = vec![Need {
                demands,
                spells: vec!["Alarm".into()],
                traits: vec!["children".into()],
                ..Need::plain("Tam", EffectKind::Ward, Moment::at(3, 0))
            }];
            let mut lineup = super::world::lineup(&["Ann"]);
            lineup.aim_at(&world.party.needs[0]);
            let notes = terms::assess(
                Engagement::of(&lineup, world.rite(), &world.party, world.context()).strict_need(),
                world.rite(),
                &lineup.gather_present(world.rite(), &world.party),
                world.party.clock,
                world.context(),
            )
            .rule_notes;
            assert_eq!(
                (
                    !notes.has(Problem::NeedUnmet),
                    world.ready(&lineup).commission.unwrap().is_met
                ),
                (is_met || !is_solo, is_met || !is_solo),
                "{keys}"
            );
        }
    }
}

#[test]
fn in_a_season_a_toll_must_hurt_the_leader_and_spare_the_lives_of_the_hired() {
    for (keys, crowd, is_met) in [
        ("toll.disease = 'filth fever'", 0, true),
        ("toll.disease = 'sniffles'", 0, false),
        ("toll.disease = 'slimy doom'", 0, false),
        ("toll.negative_levels = 2", 0, true),
        ("toll.negative_levels = 2", 4, false),
    ] {
        let mut world = Game::new(9, 1).world;
        let keys = format!(
            "spell.name = 'Alarm'; casting.skills = [{{ name = 'Spellcraft', successes = 1 }}]; {keys}"
        );
        world.rituals.insert(0, super::world::ritual("Rite", &keys));
        world.party.characters[0]
            .harm
            .diseases
            .push("Slimy doom".into());
        let mut need = Need::plain("Tam", EffectKind::Ward, Moment::at(9, 0));
        need.spells = vec!["Alarm".into()];
        let mut lineup = Lineup::led_by(Lead::Named(world.party.characters[0].id()));
        lineup.aim_at(&need);
        (lineup.crowd, world.party.needs) = (Some(crowd), vec![need]);
        assert_eq!(
            world.ready(&lineup).commission.unwrap().is_met,
            is_met,
            "{keys}"
        );
    }
}

#[test]
fn a_design_that_is_changed_past_meeting_its_need_says_so() {
    for (keys, why) in [
        ("spell.name = 'Alarm'; spell.level = 1", "level 2 or more"),
        ("spell.name = 'Light'; spell.level = 2", "Light would not"),
    ] {
        let mut world = World::of(keys, &[("Ann", "mastered = ['Rite']")]);
        world.party.story.solo = Some(true);
        world.party.needs = vec![Need {
            level: 2,
            spells: vec!["Alarm".into()],
            ..Need::plain("Tam", EffectKind::Ward, Moment::at(3, 0))
        }];
        let mut lineup = super::world::lineup(&["Ann"]);
        lineup.aim_at(&world.party.needs[0]);
        let need =
            Engagement::of(&lineup, world.rite(), &world.party, world.context()).strict_need();
        let circle = lineup.gather_present(world.rite(), &world.party);
        let notes = terms::assess(
            need,
            world.rite(),
            &circle,
            world.party.clock,
            world.context(),
        )
        .rule_notes;
        assert!(
            notes.problem_messages().concat().contains(why)
                && !world.ready(&lineup).commission.unwrap().is_met
        );
    }
}

#[test]
fn a_need_is_offered_a_hired_crowd_that_the_purse_can_pay() {
    let mut world = World::of(
        "spell.name = 'Sending'; toll.weariness = 'fatigued'",
        &[(
            "Ann",
            "hp = 30; skills = { 'Knowledge (arcana)' = 15 }; learned = ['Rite']",
        )],
    );
    (world.party.gp, world.party.story.solo) = (Some(900), Some(true));
    world.party.needs = vec![Need {
        spells: vec!["Sending".into()],
        gp: 2000,
        ..Need::plain("Tam", EffectKind::Message, Moment::at(3, 0))
    }];
    let mut lineup = super::world::lineup(&["Ann"]);
    lineup.aim_at(&world.party.needs[0]);
    let found = ways::ways_to_meet(
        &world.party.needs[0],
        world.rite(),
        &lineup,
        &world.party,
        world.context(),
    );
    let hired = found.ways.iter().find(|way| way.wages > 0).unwrap();
    assert_eq!((hired.lineup.crowd, hired.wages), (Some(4), 800));
    let ritual = Ritual::resolve(hired.design.clone(), world.context().spells).unwrap();
    let circle = hired.lineup.gather_present(&ritual, &world.party);
    let cast = Assessment::at(&ritual, &circle, world.party.clock, world.context());
    assert_eq!(
        (
            cast.price.ledger().total(),
            cast.rule_notes.problem_messages().len()
        ),
        (hired.dc, 0)
    );
}

#[test]
fn each_clue_that_is_spent_halves_the_next() {
    let mut game = on_the_last_day(1, 7);
    for _ in Act::ALL {
        answer_with(&mut game, Answer::Clue);
    }
    let night = &game.world.party.season().unwrap().night;
    assert_eq!(
        Vec::from_iter(night.iter().map(|own| own.shaken)),
        [11, 5, 2]
    );
}

#[test]
fn after_a_miss_stopping_is_a_trouble_and_a_backlash_loses_the_need() {
    for (stops, left) in [(true, (1, 0, 1)), (false, (0, 1, 3))] {
        let mut world = Game::new(9, 1).world;
        let need = Need::plain("Tam", EffectKind::Ward, Moment::at(9, 0));
        let mut lineup = Lineup::led_by(Lead::Named(world.party.characters[0].id()));
        lineup.aim_at(&need);
        world.party.needs = vec![need];
        world
            .rituals
            .insert(0, super::world::ritual("Rite", "spell.name = 'Alarm'"));
        let mut casting = world.begin(&lineup, 1);
        world.step(&mut casting, |play| {
            play.roll(None, Throw::Ruled { passed: false })?;
            if stops {
                play.make(Move::Stop("It is broken off"), &Party::default())?
            } else {
                play.roll(None, Throw::Ruled { passed: false })?
            }
            play.land_the_rest(&[])
        });
        world.settle(Activity::Casting(Box::new(casting)));
        let party = &world.party;
        assert_eq!(
            (
                party.needs.len(),
                party.threads.len(),
                party.season().unwrap().troubles(party)
            ),
            left
        );
    }
}

#[test]
fn a_way_waits_only_for_a_moon_that_is_still_there_after_the_study() {
    let mut world = Game::new(3, 1).world;
    let full = world
        .rules
        .calendar
        .next_window("full moon", world.party.clock);
    let opens = full.unwrap().opens.unwrap();
    let ritual = super::world::ritual("Rite", "spell.name = 'Arcane Lock'");
    let mut moons = 0;
    for days in -2..4 {
        world.party.clock = opens.plus(days * DAY);
        let mut need = Need::plain("Tam", EffectKind::Ward, world.party.clock.plus(4 * DAY));
        need.spells = vec!["Arcane Lock".into()];
        let lineup = Lineup::led_by(Lead::Named(world.party.characters[0].id()));
        let found = ways::ways_to_meet(&need, &ritual, &lineup, &world.party, world.context());
        for way in found
            .ways
            .iter()
            .filter(|way| !way.design.limitations.when.is_empty())
        {
            let ritual = Ritual::resolve(way.design.clone(), world.context().spells).unwrap();
            let studied = world.party.clock.plus(DAY);
            assert!(demands::soonest(&need, &ritual, studied, &world.rules) < need.deadline);
            moons += 1;
        }
    }
    assert!(moons > 0);
}
