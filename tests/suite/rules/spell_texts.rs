//! What goes on a sheet, held against the spells' own texts in the SRD.

use ritual_workbench::rules::casting::Move;
use ritual_workbench::rules::consequence::Weariness::{Exhausted, Fatigued};
use ritual_workbench::rules::consequence::line::{Aspect, RollLine};
use ritual_workbench::rules::consequence::rolls::ConsequenceRolls;
use ritual_workbench::rules::consequence::save::SaveKind;
use ritual_workbench::rules::core::formula::Formula;
use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::core::time::{DAY, HOUR, MINUTE};
use ritual_workbench::rules::party::character::Character;
use ritual_workbench::rules::party::health::{Health, Rest};
use ritual_workbench::rules::party::lineup::Lineup;
use ritual_workbench::rules::party::target::Target;
use ritual_workbench::rules::settlement::activity::{Activity, Downtime};

use super::world::{SPELLS, World, character, codes, lineup};
use crate::sandbox::rounds;

/// Ann, who can't miss, and Bo, on whom she casts a spell.
pub fn table(spell: &str, bo: &str) -> World {
    World::of(
        &format!("spell.name = '{spell}'; toll.other = 'a song'; printed_dc = 1"),
        &[
            (
                "Ann",
                "hp = 50; mastered = ['Rite']; skills = { 'Knowledge (arcana)' = 50 }",
            ),
            ("Bo", bo),
        ],
    )
}

pub fn on_bo() -> Lineup {
    Lineup {
        targets: vec![Target::Member("Bo".into())],
        ..lineup(&["Ann"])
    }
}

/// Casts it on Bo, whose first d20 is `face`, and gives his sheet.
pub fn cast(world: &mut World, face: i32) -> Character {
    let mut casting = world.begin(&on_bo(), 1);
    world.step(&mut casting, |play| {
        play.make(Move::RollToEnd, &world.party)
    });
    let rolls = casting.progress().consequence_rolls.unwrap_or_default();
    if let Some(line) = rolls
        .slots()
        .into_iter()
        .find(|line| rolls.stakes(*line).is_some())
    {
        world.step(&mut casting, |play| {
            play.make(Move::Land(line, Throw::Face(face)), &world.party)
        });
    }
    world.step(&mut casting, |play| play.land_the_rest(&[]));
    world.settle(Activity::Casting(Box::new(casting)));
    world.sheet("Bo").clone()
}

pub fn after(spell: &str, bo: &str, face: i32) -> Character {
    cast(&mut table(spell, bo), face)
}

pub fn health(sheet: &Character) -> Health {
    sheet.health(&World::default().rules.harm)
}

fn hp(sheet: &Character) -> i32 {
    sheet.present_hp(&World::default().rules.harm).unwrap()
}

fn hurt_bo(world: &mut World, damage: i32) {
    let bo = world.sheet("Bo").as_recipient(&world.rules.harm);
    world.settle(Activity::HarmOrHealing(Box::new(
        ConsequenceRolls::of_damage(damage, bo),
    )));
}

fn wait(world: &mut World, seconds: i64) {
    world.party.set_clock(world.party.clock.plus(seconds));
}

#[test]
fn death_knell_takes_only_the_dying_and_harm_leaves_a_hit_point() {
    assert_eq!(health(&after("Death Knell", "hp = 30", 1)), Health::Fit);
    assert_eq!(
        health(&after("Death Knell", "hp = 30; harm.damage = 31", 1)),
        Health::Dead
    );
    assert_eq!(
        [1, 20].map(|face| hp(&after("Harm", "hp = 40", face))),
        [1, 1]
    );
    assert_eq!(
        [100, 101].map(|most| health(&after("Power Word Kill", &format!("hp = {most}"), 1))),
        [Health::Dead, Health::Fit]
    );
}

#[test]
fn what_no_sheet_can_tell_waits_for_the_gm() {
    let mut world = table("Holy Smite", "hp = 90");
    assert_eq!(cast(&mut world, 1).harm.damage, 0);
    let mut casting = world.cast(&on_bo(), 1, &[]);
    assert_eq!(
        casting
            .progress()
            .consequence_rolls
            .unwrap()
            .why_not(0)
            .unwrap(),
        "The target must be evil."
    );
    world.step(&mut casting, |play| {
        play.make(Move::Spare(0), &world.party)?;
        play.land_the_rest(&[1])
    });
    world.settle(Activity::Casting(Box::new(casting)));
    assert!(world.sheet("Bo").harm.damage >= 4);
}

#[test]
fn a_lasting_spell_with_no_numbers_has_its_save_unless_it_is_harmless() {
    assert_eq!(
        [1, 20].map(|face| after("Dominate Person", "", face).conditions.len()),
        [1, 0]
    );
    assert_eq!(after("Mage Armor", "", 20).conditions.len(), 1);
}

#[test]
fn weariness_and_negative_levels_last_as_the_spell_says() {
    assert_eq!(
        after("Waves of Fatigue", "harm.weariness = 'fatigued'", 1)
            .harm
            .weariness,
        Some(Fatigued)
    );
    assert_eq!(
        [1, 20].map(|face| after("Ray of Exhaustion", "", face).harm.weariness),
        [Some(Exhausted), Some(Fatigued)]
    );
    let mut world = table("Ray of Exhaustion", "harm.weariness = 'fatigued'");
    assert_eq!(cast(&mut world, 20).harm.weariness, Some(Exhausted));
    wait(&mut world, 6 * MINUTE);
    assert_eq!(world.sheet("Bo").harm.weariness, Some(Fatigued));

    let mut world = table("Enervation", "level = 10");
    assert_eq!(
        cast(&mut world, 1).harm.negative_levels_end[0].since(world.party.clock),
        8 * HOUR
    );
}

#[test]
fn cloudkill_goes_by_hit_dice_and_a_passed_save_leaves_something() {
    let at = |level: i32, face| {
        after(
            "Cloudkill",
            &format!("level = {level}; abilities.con = 18"),
            face,
        )
    };
    assert_eq!(
        [at(3, 20), at(6, 1), at(6, 20), at(7, 1)].map(|bo| health(&bo)),
        [Health::Dead, Health::Dead, Health::Fit, Health::Fit]
    );
    let [full, passed, halved] =
        [at(7, 1), at(6, 20), at(7, 20)].map(|bo| bo.harm.ability_damage.con);
    assert!((1..=4).contains(&full) && (passed, halved) == (full, full / 2));
}

#[test]
fn contagion_strikes_at_once_and_raise_dead_leaves_mummy_rot() {
    assert!(
        after("Contagion", "abilities.con = 18", 1)
            .harm
            .ability_damage
            .con
            >= 1
    );
    let raised = after(
        "Raise Dead",
        "level = 5; hp = 30; harm = { fate = 'dead', diseases = ['mummy rot', 'shakes'] }",
        1,
    );
    assert_eq!(
        (hp(&raised), raised.harm.diseases),
        (5, vec!["mummy rot".to_owned()])
    );
    assert_eq!(
        after("Resurrection", "hp = 30; harm.damage = 9", 1)
            .harm
            .damage,
        9
    );
}

#[test]
fn break_enchantment_makes_a_caster_level_check_against_each_spell() {
    let bo =
        "conditions = [{ name = 'Dominate Person', caster_level = 10 }, { name = 'Mage Armor' }]";
    let world = table("Break Enchantment", bo);
    let rolls = world
        .cast(&on_bo(), 1, &[])
        .progress()
        .consequence_rolls
        .unwrap();
    assert_eq!(
        (
            rolls.slots().len(),
            rolls.stakes(RollLine::of(0, Aspect::Lift))
        ),
        (1, Some((10, 21)))
    );
    assert_eq!(
        [10, 11].map(|face| after("Break Enchantment", bo, face).conditions.len()),
        [2, 1]
    );
}

#[test]
fn a_curse_lowers_saves_and_a_saved_checks_key_does_not() {
    let numbers = World::default().rules.harm;
    assert_eq!(
        after("Bestow Curse", "saves.will = 5", 1).save(SaveKind::Will, &numbers),
        1
    );
    assert_eq!(
        character(
            "Bo",
            "saves.will = 5; conditions = [{ name = 'Cursed', checks = -4 }]"
        )
        .save(SaveKind::Will, &numbers),
        5
    );
}

#[test]
fn someone_who_cannot_act_cannot_lead() {
    for spell in ["Flesh to Stone", "Hold Person", "Sleep"] {
        let mut world = table(spell, "hp = 9");
        cast(&mut world, 1);
        assert!(
            codes(&world.assess(&lineup(&["Bo"])).rule_notes).contains(&"unfit"),
            "{spell}"
        );
    }
}

#[test]
fn raise_dead_at_caster_level_10_reaches_back_ten_days() {
    for (days, is_raised) in [(9, true), (13, false)] {
        let mut world = table("Raise Dead", "level = 5; hp = 30");
        hurt_bo(&mut world, 50);
        wait(&mut world, days * DAY);
        assert_eq!(
            codes(&world.assess(&on_bo()).rule_notes).contains(&"dead-too-long"),
            !is_raised
        );
        assert_eq!(health(&cast(&mut world, 1)) == Health::Fit, is_raised);
    }
}

#[test]
fn a_focus_that_the_party_lacks_is_a_warning_and_keeps_its_discount() {
    let mut world = World::of(
        "spell.name = 'Alarm'; toll.weariness = 'fatigued'; casting.focus_gp = 25000",
        &[(
            "Ann",
            "mastered = ['Rite']; feats = ['Ritual Magic']; skills = { 'Knowledge (arcana)' = 5 }",
        )],
    );
    let assess = |world: &World| {
        let assessed = world.assess(&lineup(&["Ann"]));
        (assessed.price.ledger().total(), codes(&assessed.rule_notes))
    };
    assert_eq!(assess(&world), (19, vec![]));
    world.party.gp = Some(8000);
    assert_eq!(assess(&world), (19, vec!["no-focus"]));
    world.party.foci.insert("rite".into(), 25_000);
    assert_eq!(assess(&world), (19, vec![]));
}

#[test]
fn temporary_hit_points_are_lost_first_never_healed_and_end_with_their_spell() {
    let mut world = table("False Life", "hp = 20");
    let temporary = cast(&mut world, 1).temporary_hp();
    assert!((5..=14).contains(&temporary));
    hurt_bo(&mut world, 3);
    world.party.characters[1].heal(9, &world.rules.harm);
    assert_eq!(
        (hp(world.sheet("Bo")), world.sheet("Bo").temporary_hp()),
        (20, temporary - 3)
    );
    hurt_bo(&mut world, temporary);
    assert_eq!(hp(world.sheet("Bo")), 17);
    cast(&mut world, 1);
    wait(&mut world, 4 * HOUR);
    assert_eq!(
        (hp(world.sheet("Bo")), world.sheet("Bo").temporary_hp()),
        (17, 0)
    );
}

#[test]
fn a_long_sleep_runs_every_disease_to_its_end() {
    let sick = "abilities.wis = 1000; harm = { diseases = ['cackle fever'], courses = [{ disease = 'cackle fever', caught = 'day 1' }] }; saves.fort = -50";
    let mut world = World::of(
        "spell.name = 'Alarm'",
        &[("A", sick), ("B", sick), ("C", sick), ("D", sick)],
    );
    world.rules.diseases = vec![ritual_workbench::rules::consequence::disease::Disease {
        saves_to_cure: 0,
        ..ritual_workbench::rules::consequence::disease::Disease::named("cackle fever", &[])
            .unwrap()
    }];
    assert_eq!(
        world
            .settle(Activity::Downtime(
                Downtime::Rest(Rest::DaysInBed(300)),
                Vec::new()
            ))
            .sick_days
            .len(),
        1200
    );
    assert!(
        world
            .settle(Activity::Downtime(
                Downtime::Rest(Rest::DaysInBed(1100)),
                Vec::new()
            ))
            .sick_days
            .last()
            .unwrap()
            .note
            .contains("passes over the rest")
    );
}

#[test]
fn a_thousand_targets_each_get_their_save() {
    let world = table("Fireball", "");
    let crowd = Lineup {
        targets: (0..1000)
            .map(|at| Target::Named(format!("Soldier {at}")))
            .collect(),
        ..lineup(&["Ann"])
    };
    let mut casting = world.cast(&crowd, 1, &[]);
    world.step(&mut casting, |play| play.land_the_rest(&[]));
    let rolls = casting.progress().consequence_rolls.unwrap();
    assert!((0..1000).all(|person| rolls.save_of(person).is_some()));
}

#[test]
fn too_many_dice_names_the_limit() {
    assert_eq!(
        "1001d6".parse::<Formula>().unwrap_err().to_string(),
        "there can be at most 1,000 dice, of at most 1,000 sides"
    );
}

#[test]
fn every_spells_numbers_hold_together() {
    for spell in SPELLS.all() {
        if let Some(does) = spell.does() {
            assert!(does.check().is_ok(), "{}", spell.name);
        }
    }
}

#[test]
fn no_backlash_kills_the_healthy_with_a_spell_that_could_not() {
    const DEADLY: [&str; 12] = [
        "Circle of Death",
        "Cloudkill",
        "Destruction",
        "Finger of Death",
        "Implosion",
        "Power Word Kill",
        "Slay Living",
        "Wail of the Banshee",
        "Disintegrate",
        "Energy Drain",
        "Enervation",
        "Poison",
    ];
    let mut world = World::of_starters();
    world.party.characters = vec![character(
        "Ann",
        "level = 9; hp = 60; abilities = { con = 14 }",
    )];
    world.rituals.push(super::world::ritual(
        "Borrowed",
        "spell.name = 'False Life'",
    ));
    let mut drew_death_knell = 0;
    for mut ritual in world
        .rituals
        .clone()
        .into_iter()
        .filter(|ritual| ritual.skill_names().next().is_some())
    {
        ritual.design.toll = Default::default();
        let seeds = if ritual.name() == "Borrowed" {
            300
        } else {
            rounds(4, 60)
        };
        world.rituals.insert(0, ritual);
        for seed in 0..seeds {
            let mut casting = world.cast(&lineup(&["Ann"]), seed, &[1; 20]);
            world.step(&mut casting, |play| play.land_the_rest(&[1]));
            let Some(ruling) = casting.progress().backlash else {
                continue;
            };
            let mut party = world.party.clone();
            Activity::Casting(Box::new(casting)).settle(&mut party, world.context());
            drew_death_knell += i32::from(ruling.spell.as_deref() == Some("Death Knell"));
            if health(&party.characters[0]) == Health::Dead {
                let (does, spell) = (
                    ruling.does.unwrap(),
                    ruling.spell.unwrap_or(world.rite().spell_name().to_owned()),
                );
                let by_wounds = party.characters[0].harm.damage >= 70
                    && does.leaves_hp.is_none()
                    && does.damage_type != "nonlethal";
                let says_so = ["die", "dead", "death", "kill", "Con"]
                    .iter()
                    .any(|word| ruling.text.contains(word));
                assert!(
                    by_wounds
                        || DEADLY.contains(&spell.as_str())
                        || (says_so && spell != "Death Knell"),
                    "{spell}: {}",
                    ruling.text
                );
            }
        }
    }
    assert!(drew_death_knell > 0);
}
