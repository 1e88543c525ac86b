//! Random rituals and circles, the same on every run.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use proptest::{collection, option};
use ritual_workbench::rules::core::dice::TollDice;
use ritual_workbench::rules::core::words::Word;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::toll::{Toll, TollAbilityDamage};
use ritual_workbench::rules::design::{Adjustment, Design, Effects, SkillNeed, SpellFacts, System};
use ritual_workbench::rules::party::Party;
use ritual_workbench::rules::party::character::{Character, Thaumaturge};
use ritual_workbench::rules::party::lineup::Lineup;

use super::world::{SPELLS, World, lineup};

const SKILLS: [&str; 5] = [
    "Knowledge (arcana)",
    "Spellcraft",
    "Perform (drums)",
    "Craft (bone)",
    "Heal",
];

pub const WITH_CHECKS: &[System] = &[System::Ritual, System::Mundane, System::Weaving];

#[derive(Debug)]
pub struct Case {
    pub design: Design,
    pub characters: Vec<Character>,
    pub lineup: Lineup,
    pub seed: u64,
}

impl Case {
    pub fn world(&self) -> World {
        let party = Party {
            characters: self.characters.clone(),
            ..Party::default()
        };
        let rituals = vec![Ritual::resolve(self.design.clone(), &SPELLS).unwrap()];
        World {
            rituals,
            party,
            ..World::default()
        }
    }
}

pub fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases,
        failure_persistence: None,
        max_shrink_iters: 8,
        ..Config::default()
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]));
    let run = runner.run(&strategy, |value| {
        test(value);
        Ok(())
    });
    run.unwrap();
}

fn word<W: Word + std::fmt::Debug>() -> impl Strategy<Value = W> {
    select(W::ALL)
}

prop_compose! {
    fn toll()(
        dice in 0..5, ability_damage in 0..3, ability in word(), weariness in option::of(word()),
        negative_levels in 0..2, diseased in prop::bool::weighted(0.1), fate in option::weighted(0.1, word()),
    ) -> Toll {
        let disease = if diseased { "mindfire".into() } else { String::new() };
        Toll { damage: TollDice::d6(dice), ability_damage: TollAbilityDamage::Points(ability_damage), ability, weariness, negative_levels, disease, fate, ..Toll::default() }
    }
}

prop_compose! {
    fn effects()(
        range in option::weighted(0.3, word()), duration in option::weighted(0.2, word()),
        area in -1..3, multiple_targets in any::<bool>(),
    ) -> Effects {
        Effects { range, duration, area, multiple_targets, ..Effects::default() }
    }
}

prop_compose! {
    fn design(systems: &'static [System])(
        (system, spell, level) in (select(systems), 0..SPELLS.all().len(), 0..8),
        (effects, toll, adjustment) in (effects(), toll(), -8..3),
        (timing, helpless, limited) in (word(), any::<bool>(), select(&["", "elves"])),
        (skills, slow) in (subsequence(&SKILLS, 1..=3), any::<bool>()),
        (materials_gp, focus_gp) in (select(&[0, 499, 500, 14_999, 25_000]), select(&[0, 5000, 30_000])),
        (min_helpers, spare) in (select(&[0, 0, 2, 5]), option::of(0..12)),
    ) -> Design {
        let mut design = Design::new(SpellFacts::of(&SPELLS.all()[spell], level), System::Ritual);
        (design.name, design.effects, design.toll) = ("Rite".into(), effects, toll);
        design.adjustments = vec![Adjustment { label: "The GM's".into(), dc: adjustment }];
        let (limits, manner) = (&mut design.limitations, &mut design.casting);
        (limits.timing, limits.helpless_target, limits.limited_target) = (timing, helpless, limited.into());
        manner.skills = skills.into_iter().map(|skill| SkillNeed::new(skill, 1)).collect();
        (manner.hour_per_check, manner.materials_gp, manner.focus_gp) = (slow, materials_gp, focus_gp);
        (manner.min_helpers, manner.max_helpers) = (min_helpers, spare.map(|spare| min_helpers + spare));
        design.share_out(level);
        let spells = ritual_workbench::rules::spell::catalogue::Catalogue::default();
let mut design = ritual_workbench::rules::design::ritual::Ritual::resolve(design, &spells).unwrap().convert(system, &spells).unwrap().ritual.design;
            if system.has(ritual_workbench::rules::systems::profile::Part::PrintedSkills) && helpless {
                design.priced_by = ritual_workbench::rules::design::PricedBy::Print;
            design.edit_skills(level, |skills| skills.iter_mut().zip(18..).for_each(|(need, dc)| need.dc = Some(dc + 2 * level)));
            design.casting.in_order = slow && system == System::Incantation;
        }
        design
    }
}

prop_compose! {
    fn sheet(name: &'static str)(bonuses in collection::btree_map(select(&SKILLS), 4..22, 2..=5)) -> Character {
        let mut skills: std::collections::BTreeMap<_, _> = bonuses.into_iter().map(|(skill, n)| (skill.into(), n)).collect();
        skills.insert("Concentration".into(), 12);
        let thaumaturge = Some(Thaumaturge::default());
        Character { name: name.into(), level: 9, hp: Some(50), skills, thaumaturge, ..Character::default() }
    }
}

prop_compose! {
    pub fn case(systems: &'static [System])(
        design in design(systems), ann in sheet("Ann"), bob in sheet("Bob"), members in 1..=2_usize,
        crowd in option::of(0..10), standing in word(), order in word(), distraction in 0..4,
        seed in 0..1_u64 << 53,
    ) -> Case {
        let circle = lineup(&["Ann", "Bob"][..members]);
        let lineup = Lineup { crowd, standing: Some(standing), order: Some(order), distraction, ..circle };
        Case { design, characters: vec![ann, bob], lineup, seed }
    }
}
