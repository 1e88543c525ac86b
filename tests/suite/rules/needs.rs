//! Needs, threads and the oracle.

use std::collections::HashSet;

use ritual_workbench::library::builtin;
use ritual_workbench::rules::casting::Event;
use ritual_workbench::rules::core::time::{HOUR, MINUTE, Moment};
use ritual_workbench::rules::core::words::Word;
use ritual_workbench::rules::design::context::Rituals;
use ritual_workbench::rules::party::health::Rest;
use ritual_workbench::rules::party::lineup::Lineup;
use ritual_workbench::rules::party::need::{Favour, Need};
use ritual_workbench::rules::party::story::Story;
use ritual_workbench::rules::party::target::Target;
use ritual_workbench::rules::settlement::activity::{Activity, Downtime};
use ritual_workbench::rules::solo::answer::{self, Candidate};
use ritual_workbench::rules::solo::draw::DrawKind;
use ritual_workbench::rules::solo::oracle::{Consultation, Likelihood, Oracle};
use ritual_workbench::rules::solo::scene::{Scene, Visit};
use ritual_workbench::rules::solo::story_log::Ending;
use ritual_workbench::rules::solo::{door, ritualist};
use ritual_workbench::rules::spell::kind::EffectKind;

use super::world::{SPELLS, World, lineup};
use crate::sandbox::rounds;

fn solo(level: i32, seed: u64) -> World {
    let mut world = World::of_starters();
    let scene = ritualist::beginning(level, &world.party, seed, world.context());
    world.settle(Activity::Scene(scene));
    world
}

fn knock(world: &World, fresh_seed: u64) -> Visit {
    let draw = world.party.story.next_draw(DrawKind::Needs, fresh_seed);
    door::knock(
        draw,
        &world.party.ritualists(&world.rules.harm),
        &world.party,
        world.context(),
    )
    .unwrap()
}

/// Ann, who has mastered a ward, and Tam, who needs one by the evening.
fn ward_wanted() -> World {
    let keys = "mastered = ['Rite']; feats = ['Ritual Magic']; needs_clue = ['Ink Mirror']";
    let mut world = World::of(
        "spell.name = 'Alarm'; toll.weariness = 'fatigued'",
        &[("Ann", keys)],
    );
    world.party.characters[0].set_skill("Knowledge (arcana)", Some(15));
    (world.party.gp, world.party.story.solo) = (Some(100), Some(true));
    world.party.needs = vec![Need {
        gp: 40,
        forfeit: 30,
        clue: "Ink Mirror".into(),
        favour: Some(Favour {
            skill: "Heal".into(),
            bonus: 11,
        }),
        thread: "the wolves are bolder".into(),
        ..Need::plain("Tam", EffectKind::Ward, Moment::at(1, 18 * HOUR))
    }];
    world
}

fn for_tam() -> Lineup {
    Lineup {
        targets: vec![Target::Named("tam".into())],
        ..lineup(&["Ann"])
    }
}

#[test]
fn the_tables_have_needs_of_every_kind_and_a_spell_for_each() {
    for kind in EffectKind::ALL {
        assert!(
            builtin::tables()
                .needs
                .iter()
                .filter(|entry| entry.kind == *kind)
                .count()
                >= 9,
            "{kind}"
        );
        assert!(
            SPELLS
                .all()
                .iter()
                .any(|spell| spell.kinds().contains(kind)),
            "{kind}"
        );
    }
}

#[test]
fn a_ready_made_ritualist_knows_two_rituals_well() {
    for level in [1, 2, 3, 5, 10, 15, 20] {
        for seed in 0..rounds(2, 10) {
            let world = solo(level, seed);
            let sheet = &world.party.characters[0];
            assert_eq!(sheet.mastered.len(), 2, "{sheet:?}");
            for known in &sheet.mastered {
                let ritual = world.named(known).unwrap();
                let candidate =
                    Candidate::of(ritual, sheet, &world.party, world.context()).unwrap();
                assert!(
                    candidate.is_practical(),
                    "{known} at {}: {sheet:?}",
                    candidate.success
                );
            }
        }
    }
}

#[test]
fn few_needs_are_met_by_a_ritual_that_is_ready_made() {
    for &level in rounds(&[5][..], &[3, 5, 9]) {
        let mut within = 0;
        for seed in 0..100 {
            let mut world = solo(level, seed % 8);
            world.party.story = Story::default();
            let need = knock(&world, seed).need;
            assert!(
                !need.text.contains('{') && need.deadline > world.party.clock,
                "{need:?}"
            );
            let leaders = world.party.ritualists(&world.rules.harm);
            within += usize::from(
                answer::candidates(&need, &leaders, &world.party, world.context())
                    .iter()
                    .any(|own| own.is_within_reach(need.deadline)),
            );
        }
        assert!((5..=50).contains(&within), "level {level}: {within} of 100");
    }
}

#[test]
fn no_text_or_name_comes_twice_in_forty_needs_and_threads_come_back() {
    for level in [1, 7] {
        let mut world = solo(level, 5);
        let (mut marks, mut names, mut returned) = (HashSet::new(), HashSet::new(), 0);
        for _ in 0..40 {
            let visit = knock(&world, 0);
            assert!(
                marks.insert(visit.mark.clone()) && names.insert(visit.need.name.clone()),
                "{visit:?}"
            );
            returned += usize::from(!visit.need.from_thread.is_empty());
            world.settle(Activity::Scene(Scene::Visit(visit)));
            world.settle(Activity::Downtime(
                Downtime::Rest(Rest::DaysInBed(1)),
                Vec::new(),
            ));
        }
        assert!(returned > 2, "level {level}: {returned}");
    }
}

#[test]
fn a_success_in_time_lands_the_reward_and_can_be_taken_back() {
    let mut world = ward_wanted();
    let before = world.party.clone();
    let settlement = world.cast_and_pay(&for_tam(), &[20]);
    assert_eq!((world.party.needs.len(), world.party.gp), (0, Some(140)));
    assert_eq!(
        (
            &world.sheet("Ann").learned,
            world.sheet("Ann").needs_clue.len()
        ),
        (&vec!["Ink Mirror".to_owned()], 0)
    );
    assert!(world.sheet("Tam").owes_favour);
    settlement.take_back(&mut world.party, &World::default());
    assert_eq!(world.party, before);
}

#[test]
fn a_favour_is_good_for_one_casting() {
    let mut world = ward_wanted();
    world.cast_and_pay(&for_tam(), &[20]);
    let settlement = world.cast_and_pay(&lineup(&["Ann", "Tam"]), &[20]);
    assert!(world.party.named("Tam").is_none());
    settlement.take_back(&mut world.party, &World::default());
    assert!(world.sheet("Tam").owes_favour);
}

#[test]
fn only_the_right_ritual_on_the_right_person_in_time_meets_it() {
    let mut untargeted = ward_wanted();
    untargeted.cast_and_pay(&lineup(&["Ann"]), &[20]);
    let mut too_weak = ward_wanted();
    too_weak.party.needs[0].level = 2;
    too_weak.cast_and_pay(&for_tam(), &[20]);
    let mut failed = ward_wanted();
    failed.cast_and_pay(&for_tam(), &[1, 1]);
    assert_eq!(failed.party.threads.len(), 1);
    for world in [untargeted, too_weak, failed] {
        assert_eq!((world.party.needs.len(), world.party.gp), (1, Some(100)));
    }

    let mut late = ward_wanted();
    late.party.clock = Moment::at(1, 18 * HOUR - MINUTE);
    late.cast_and_pay(&for_tam(), &[20]);
    assert_eq!((late.party.needs.len(), late.party.gp), (0, Some(70)));
    assert_eq!(late.party.threads[0].text, "the wolves are bolder");
}

#[test]
fn turning_someone_away_leaves_the_thread_and_costs_no_gold() {
    let mut world = ward_wanted();
    world.settle(Activity::Scene(Scene::Parting {
        id: "Tam".into(),
        name: "Tam".into(),
        ending: Ending::TurnedAway,
    }));
    assert_eq!((world.party.threads.len(), world.party.gp), (1, Some(100)));
}

#[test]
fn an_open_thread_can_intrude_on_a_casting_for_a_need_alone() {
    let mut world = ward_wanted();
    world.rules.solo.thread_complication_percent = 100;
    world.settle(Activity::Scene(Scene::OpenThread(
        "a rival has the method".into(),
    )));
    let intrudes = |lineup: &Lineup| {
        let casting = world.cast(lineup, 1, &[1, 20]);
        let mut events = casting.events();
        events.any(|event| matches!(event, Event::Complication(own) if own.text.contains(" rival has the method")))
    };
    assert!(intrudes(&for_tam()) && !intrudes(&lineup(&["Ann"])));
}

#[test]
fn undoing_a_draw_cannot_fish_for_another() {
    let mut world = World::of_starters();
    let ask = |world: &World, fresh_seed| {
        let oracle = Oracle {
            party: &world.party,
            fresh_seed,
            context: world.context(),
        };
        [
            oracle.ask("Is it locked?", Likelihood::Even),
            oracle.inspire(""),
            oracle.roll("20d20").unwrap(),
        ]
    };
    let first = ask(&world, 1);
    let settlement = world.settle(Activity::Scene(Scene::Oracle(first[0].clone())));
    assert_eq!(ask(&world, 2)[1..], first[1..]);
    settlement.take_back(&mut world.party, &World::default());
    assert_eq!(ask(&world, 3), first);
}

#[test]
fn the_oracle_follows_the_likelihood_with_riders_and_twists_from_threads() {
    let mut world = World::default();
    world.settle(Activity::Scene(Scene::OpenThread(
        "a rival has the method".into(),
    )));
    for likelihood in Likelihood::ALL {
        let ask = |fresh_seed| {
            Oracle {
                party: &world.party,
                fresh_seed,
                context: world.context(),
            }
            .ask("", *likelihood)
        };
        let answers: Vec<Consultation> = (0..2000).map(ask).collect();
        let share = |word: &str| {
            answers
                .iter()
                .filter(|said| format!("{} {}", said.answer, said.twist).contains(word))
                .count() as i32
                / 20
        };
        assert!(
            (share("Yes") - likelihood.percent()).abs() <= 4,
            "{likelihood}"
        );
        assert!((16..=24).contains(&share(", and…")) && (16..=24).contains(&share(", but…")));
        assert!((11..=19).contains(&share(" rival has the method")));
    }
}

#[test]
fn a_crowd_is_hired_for_a_need_and_for_nothing_else() {
    for (lineup, gp) in [(for_tam(), 140 - 72), (lineup(&["Ann"]), 100)] {
        let mut world = ward_wanted();
        world.cast_and_pay(
            &Lineup {
                crowd: Some(9),
                ..lineup
            },
            &[20],
        );
        assert_eq!(world.party.gp, Some(gp));
    }
}

#[test]
fn a_day_ends_at_the_next_dawn_or_after_a_whole_nights_rest() {
    for (now, then) in [
        ("day 1, 08:30", "Day 2, 06:00"),
        ("day 1, 23:00", "Day 2, 07:00"),
        ("day 2, 03:00", "Day 2, 11:00"),
    ] {
        let mut world = World::of(
            "spell.name = 'Alarm'",
            &[("Ann", "harm.weariness = 'exhausted'")],
        );
        world.party.clock = now.parse().unwrap();
        world.settle(Activity::Downtime(
            Downtime::until_morning(world.party.clock, &world.rules),
            Vec::new(),
        ));
        assert_eq!(
            (
                world.party.clock.to_string().as_str(),
                world.sheet("Ann").harm.weariness
            ),
            (then, None)
        );
    }
}
