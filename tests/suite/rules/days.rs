//! A season's days, each of which holds one piece of work, and the needs that rhyme.

use ritual_workbench::rules::core::dice::{Purpose, Roller};
use ritual_workbench::rules::core::identity::Identified;
use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::core::time::{DAY, HOUR, Moment};
use ritual_workbench::rules::party::lineup::{Lead, Lineup};
use ritual_workbench::rules::party::need::Need;
use ritual_workbench::rules::party::standing::Standing;
use ritual_workbench::rules::settlement::activity::{Activity, Downtime};
use ritual_workbench::rules::solo::draw::DrawKind;
use ritual_workbench::rules::solo::errand::ErrandGoal;
use ritual_workbench::rules::solo::scene::Scene;
use ritual_workbench::rules::solo::story_log::Ending;
use ritual_workbench::rules::solo::terms::{Engagement, TooEarly};
use ritual_workbench::rules::solo::{answer, door, season};
use ritual_workbench::rules::spell::kind::EffectKind;
use ritual_workbench::rules::study::{Lesson, Study};
use ritual_workbench::rules::systems::profile::Goal;

use super::solo_player::Game;
use super::world::{World, character, ritual};
use crate::sandbox::rounds;

fn with_rite(seed: u64, keys: &str) -> World {
    let mut world = Game::new(3, seed).world;
    world.rituals.insert(0, ritual("Rite", keys));
    world.party.needs.clear();
    world
}

/// A new caller who wants a ward, and the lineup for them.
fn ward_wanted(world: &mut World, name: &str) -> Lineup {
    let need = Need::plain(name, EffectKind::Ward, world.party.clock.plus(3 * DAY));
    let mut lineup = Lineup::led_by(Lead::Named(world.party.characters[0].id()));
    lineup.aim_at(&need);
    world.party.needs.push(need);
    lineup
}

fn missed_lesson(world: &World) -> Result<Study, TooEarly> {
    let (leader, rite) = (&world.party.characters[0], world.rite());
    let lesson = Lesson::plan(Goal::Learn, leader, rite, world.context());
    assert!(lesson.is_open());
    let study = lesson.attempt(leader, rite, Throw::Ruled { passed: false }, 1);
    study.unwrap().made_in(&world.party)
}

#[test]
fn in_any_order_and_at_any_hour_a_season_has_no_more_work_than_dawns() {
    for seed in 0..rounds(6, 60) {
        let mut world = with_rite(seed, "spell.name = 'Alarm'");
        let (mut roller, first_day) =
            (Roller::new(seed, Purpose::Need, 0), world.party.clock.day());
        let (before, mut settlements, mut work) = (world.party.clone(), Vec::new(), 0);
        for step in 0..16 {
            let activity = match roller.die(5) {
                1 => match missed_lesson(&world) {
                    Ok(study) => Activity::Study(study),
                    Err(_) => continue,
                },
                2 => {
                    let goal = ErrandGoal::SeekClue {
                        adversary: String::new(),
                    };
                    Activity::Scene(Scene::Errand(goal.attempt(
                        &world.party.characters[0],
                        &world.party,
                        1,
                    )))
                }
                3 => Activity::Downtime(
                    Downtime::Wait {
                        seconds: HOUR * i64::from(roller.die(20)),
                    },
                    Vec::new(),
                ),
                _ => {
                    let lineup = ward_wanted(&mut world, &format!("Tam {step}"));
                    let (party, context) = (&world.party, world.context());
                    if Engagement::of(&lineup, world.rite(), party, context)
                        .ready(world.rite(), party, context)
                        .is_err()
                    {
                        continue;
                    }
                    let mut casting = world.begin(&lineup, 1);
                    world.step(&mut casting, |play| {
                        play.roll(None, Throw::Ruled { passed: true })?;
                        play.land_the_rest(&[])
                    });
                    Activity::Casting(Box::new(casting))
                }
            };
            work += i64::from(!matches!(activity, Activity::Downtime(..)));
            settlements.push(world.settle(activity));
            assert!(
                work <= world.party.clock.day() - first_day + 1,
                "seed {seed}, step {step}"
            );
        }
        settlements
            .iter()
            .rev()
            .for_each(|own| own.take_back(&mut world.party, &World::default()));
        assert!(work > 0 && world.party.season() == before.season());
    }
}

#[test]
fn a_casting_on_the_last_day_leaves_the_night_free() {
    let mut world = with_rite(1, "spell.name = 'Alarm'");
    let season = world.party.season().unwrap().clone();
    world.party.clock = Moment::at(season.ends().day(), 8 * HOUR);
    let lineup = ward_wanted(&mut world, "Tam");
    world.cast_and_pay(&lineup, &[20]);
    assert_eq!(world.party.work_begins(), season.dusk());
}

#[test]
fn whatever_is_offered_after_a_day_of_mastering_is_still_in_time() {
    let mut world = with_rite(
        1,
        "spell.name = 'Alarm'; toll.weariness = 'fatigued'; limitations.timing = 'rare'; limitations.when = 'full moon'",
    );
    world.party.characters[0].learned.push("Rite".into());
    let mut offers = 0;
    for day in 1..30 {
        world.party.clock = Moment::at(day, 8 * HOUR);
        let need = Need::plain("Tam", EffectKind::Ward, world.party.clock.plus(3 * DAY));
        let prospect = |world: &World| {
            let all = answer::candidates(
                &need,
                &[&world.party.characters[0]],
                &world.party,
                world.context(),
            );
            let own = all.iter().find(|own| own.ritual.name() == "Rite").unwrap();
            (own.mastered.is_some(), own.is_in_time(need.deadline))
        };
        let (is_offered, _) = prospect(&world);
        world.party.clock = world.party.clock.plus(DAY);
        assert_eq!(is_offered, prospect(&world).1, "day {day}");
        offers += usize::from(is_offered);
    }
    assert!(offers > 0);
}

#[test]
fn a_favour_is_called_in_only_for_a_skill_that_the_leader_is_worse_at() {
    for (skill, is_called) in [("Knowledge (arcana)", false), ("Perform (oboe)", true)] {
        let mut world = with_rite(
            1,
            &format!(
                "spell.name = 'Alarm'; casting.skills = [{{ name = '{skill}', successes = 1 }}]; casting.min_helpers = 4"
            ),
        );
        let una = character(
            "Una",
            &format!("owes_favour = true; skills = {{ '{skill}' = 10 }}"),
        );
        let mut lineup = Lineup {
            helpers: vec![una.id()],
            ..ward_wanted(&mut world, "Tam")
        };
        world.party.characters.push(una);
        lineup.rally(
            world.party.needs.last().unwrap(),
            world.rite(),
            &world.party,
        );
        assert_eq!(
            (lineup.helpers.len(), lineup.crowd),
            if is_called {
                (1, Some(3))
            } else {
                (0, Some(4))
            }
        );
    }
}

#[test]
fn rivals_come_together_and_fall_due_together() {
    let pair = (0..200).find_map(|seed| {
        let mut game = Game::new(3, seed);
        game.world.party.needs.clear();
        game.night();
        Some(game.world.party).filter(|party| party.needs.len() == 2)
    });
    let party = pair.unwrap();
    assert_eq!(party.needs[0].deadline, party.needs[1].deadline);
    assert!(party.needs[0].deadline.since(party.clock) < 3 * DAY);
}

#[test]
fn a_refusal_takes_the_bribe_keeps_the_thread_and_hears_no_more_of_the_dead() {
    let mut game = Game::new(3, 1);
    let world = &mut game.world;
    world.settle(Activity::Scene(Scene::OpenThread(
        "the well is sour".into(),
    )));
    let need = Need {
        bribe: 70,
        gone_if_missed: true,
        from_thread: "the well is sour".into(),
        ..Need::plain("Tam", EffectKind::Ward, Moment::at(9, 0))
    };
    let (id, name, ending) = (need.id(), need.name.clone(), Ending::TurnedAway);
    (world.party.needs, world.party.gp) = (vec![need], Some(0));
    world.settle(Activity::Scene(Scene::Parting { id, name, ending }));
    assert_eq!((world.party.gp, world.party.threads.len()), (Some(70), 1));
    for day in 2..20 {
        world.party.clock = Moment::at(day, 0);
        assert!(!matches!(
            season::morning(&world.party, world.context()),
            Some(Scene::Tidings(_))
        ));
    }
}

#[test]
fn goodwill_cancels_troubles_as_far_as_needs_have_been_met() {
    let mut world = with_rite(1, "spell.name = 'Alarm'");
    let is_open = |world: &World| {
        ErrandGoal::open(&world.party, &world.rules).contains(&ErrandGoal::WinGoodwill)
    };
    assert!(!is_open(&world));
    let lineup = ward_wanted(&mut world, "Tam");
    world.cast_and_pay(&lineup, &[20]);
    world.party.story.season.as_mut().unwrap().blood = 1;
    let (before, mut given) = (world.party.clone(), Vec::new());
    while is_open(&world) {
        let errand = ErrandGoal::WinGoodwill.attempt(&world.party.characters[0], &world.party, 1);
        given.push(world.settle(Activity::Scene(Scene::Errand(errand))));
    }
    let mut party = before.clone();
    let season = party.story.season.as_mut().unwrap();
    season.goodwill = world.party.season().unwrap().goodwill;
    assert_eq!((season.goodwill, season.troubles(&before)), (1, 0));
    given
        .iter()
        .rev()
        .for_each(|own| own.take_back(&mut world.party, &World::default()));
    assert_eq!(world.party, before);
}

#[test]
fn only_outside_a_season_does_a_missed_lesson_need_a_clue() {
    for is_a_season in [true, false] {
        let mut world = with_rite(1, "spell.name = 'Alarm'");
        if !is_a_season {
            world.party.story.season = None;
        }
        world.settle(Activity::Study(missed_lesson(&world).unwrap()));
        assert_eq!(world.party.characters[0].needs_clue.is_empty(), is_a_season);
    }
}

#[test]
fn an_ally_who_was_refused_is_not_offered_again_by_the_next_caller() {
    let offers_an_ally = |need: &Need| need.approaches.iter().any(|own| !own.ally.is_empty());
    let mut compared = 0;
    for seed in 0..8 {
        let mut world = Game::new(3, seed).world;
        let first = world.party.needs.remove(0);
        let (party, context) = (&world.party, world.context());
        if !offers_an_ally(&first) {
            continue;
        }
        for index in 1..5 {
            let mut draw = party.story.next_draw(DrawKind::Needs, seed);
            draw.index = index;
            let next = door::knock(draw, &[&party.characters[0]], party, context).unwrap();
            assert!(!offers_an_ally(&next.need), "seed {seed}, draw {index}");
            compared += 1;
        }
    }
    assert!(compared > 0);
}

#[test]
fn the_next_season_never_has_the_same_adversary() {
    for seed in 0..8 {
        let world = Game::new(3, seed / 4).world;
        let party = &world.party;
        let next = ritual_workbench::rules::solo::season::next(
            &party.characters[0],
            seed,
            party,
            world.context(),
        )
        .unwrap();
        assert_ne!(next.adversary(), party.season().unwrap().adversary());
    }
}

#[test]
fn callers_come_for_what_is_mastered_and_a_narrow_design_says_why_it_will_not_do() {
    let callers = |standing, limit: &str| {
        let mut world = with_rite(
            1,
            &format!(
                "spell.name = 'Cure Moderate Wounds'; toll.weariness = 'fatigued'; effects.range = 'medium'; casting.skills = [{{ name = 'Heal', successes = 2 }}]; limitations.limited_target = '{limit}'"
            ),
        );
        let mut leader = world.party.characters[0].clone();
        leader.grant(world.rite(), standing, world.context());
        leader.performed.push("Rite".into());
        world.party.characters[0] = leader.clone();
        let (party, context) = (&world.party, world.context());
        let (mut served, mut regretted) = (0, 0);
        for index in 0..40 {
            let mut draw = party.story.next_draw(DrawKind::Needs, 1);
            draw.index = index;
            let need = door::knock(draw, &[&leader], party, context).unwrap().need;
            served += usize::from(
                answer::candidates(&need, &[&leader], party, context)
                    .iter()
                    .any(|own| own.ritual.name() == "Rite"),
            );
            regretted += usize::from(
                answer::near_miss(&need, party, context)
                    .is_some_and(|own| own.1.contains("only on giants")),
            );
        }
        (served, regretted)
    };
    let (mastered, learned) = (
        callers(Standing::Mastered, ""),
        callers(Standing::Learned, ""),
    );
    assert!(
        mastered.0 >= 8 && mastered.0 > learned.0,
        "{mastered:?} {learned:?}"
    );
    assert_eq!(callers(Standing::Mastered, "giants"), (0, mastered.0));
}

#[test]
fn only_a_new_broad_design_that_works_cancels_a_trouble_and_only_once_for_its_spell() {
    let narrow = "limitations.limited_target = 'wolves'";
    for (limit, face, shared) in [("", 20, 1), ("", 1, 0), (narrow, 20, 0)] {
        let mut world = with_rite(1, &format!("spell.name = 'Alarm'; {limit}"));
        world.party.story.season.as_mut().unwrap().blood = 5;
        let (before, mut settlements) = (world.party.clone(), Vec::new());
        for name in ["Tam", "Una"] {
            world.party.story.season.as_mut().unwrap().rests_until = None;
            let lineup = ward_wanted(&mut world, name);
            let mut casting = world.begin(&lineup, 1);
            world.step(&mut casting, |play| {
                while play.now.outcome.is_none() {
                    play.roll(None, Throw::Ruled { passed: face > 1 })?;
                }
                play.land_the_rest(&[])
            });
            settlements.push(world.settle(Activity::Casting(Box::new(casting))));
        }
        let season = world.party.season().unwrap();
        assert_eq!(season.shared.len(), shared, "{limit} {face}");
        assert!(face == 1 || season.troubles(&world.party) == 5 - shared);
        for settlement in settlements.iter().rev() {
            settlement.take_back(&mut world.party, &World::default());
        }
        assert_eq!(world.party.season(), before.season());
    }
}
