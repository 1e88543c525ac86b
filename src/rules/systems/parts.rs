//! The keys of each part of a design, and moving a design from one system's parts to another's.

use super::profile::Part;
use crate::rules::consequence::Weariness;
use crate::rules::core::dice::TollDice;
use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::core::name;
use crate::rules::design::toll::Toll;
use crate::rules::design::toll::TollAbilityDamage;
use crate::rules::design::{
    BacklashList, Design, Effects, Limitations, SkillNeed, SpellFacts, System,
};

/// Each part's dotted keys. A file may have those of its system's parts, and no others of these.
const KEYS: &[(Part, &[&str])] = &[
    (
        Part::ChanneledEffects,
        &[
            "effects.extra_duration",
            "effects.extra_area",
            "effects.extra_targets",
            "effects.aura_reduction",
        ],
    ),
    (Part::PrintedDc, &["printed_dc"]),
    (
        Part::Effects,
        &[
            "effects.range",
            "effects.duration",
            "effects.area",
            "effects.multiple_targets",
        ],
    ),
    (Part::Limitations, &["limitations"]),
    (
        Part::Costs,
        &[
            "casting.focus",
            "casting.focus_gp",
            "casting.min_helpers",
            "casting.max_helpers",
        ],
    ),
    (Part::Toll, &["toll"]),
    (
        Part::BookToll,
        &[
            "toll.helpers",
            "toll.permanent_negative_levels",
            "toll.curse",
        ],
    ),
    (Part::Backlash, &["backlash"]),
    (Part::Adjustments, &["adjustments"]),
    (Part::BacklashOnHelpers, &["backlash.hits_helpers"]),
    (Part::BacklashAim, &["backlash.hits"]),
    (
        Part::PrintedSkills,
        &["casting.skills", "casting.minutes", "casting.save_dc"],
    ),
    (Part::InOrder, &["casting.in_order"]),
    (
        Part::Skills,
        &[
            "casting.skills",
            "casting.learn_with",
            "casting.hour_per_check",
        ],
    ),
    (Part::FirstSkill, &["casting.understanding"]),
];

impl System {
    /// The keys that it has no use for.
    pub fn foreign_keys(self) -> Vec<&'static str> {
        let (mut own, mut foreign) = (Vec::new(), Vec::new());
        for (part, keys) in KEYS {
            if self.has(*part) {
                own.extend_from_slice(keys);
            } else {
                foreign.extend_from_slice(keys);
            }
        }
        foreign.retain(|key| !own.contains(key));
        foreign
    }
}

impl Design {
    /// A new design: named after its spell, and tolling fatigue where there is a toll.
    pub fn new(spell: SpellFacts, system: System) -> Self {
        let mut design = Self {
            name: spell.name.clone(),
            system,
            spell,
            ..Self::default()
        };
        if system.has(Part::Toll) && !system.has(Part::PrintedSkills) {
            design.toll.weariness = Some(Weariness::Fatigued);
        }
        design
    }

    /// Moves to another system, and names what could not come along.
    pub fn switch_to(&mut self, system: System) -> Vec<&'static str> {
        let old = self.clone();
        self.system = system;
        for part in old.system.profile().parts {
            if !system.has(*part) {
                self.clear(*part);
            }
        }
        self.carry_skills(&old);
        let lost = self.lost_since(&old);
        if system.has(Part::Toll) && !old.system.has(Part::Toll) {
            self.toll.weariness = Some(Weariness::Fatigued);
        }
        lost
    }

    /// Skills go between a sum and a book with their counts, and one printed DC goes with them.
    fn carry_skills(&mut self, old: &Self) {
        let (from, to) = (old.system, self.system);
        if from.has(Part::Skills) && to.has(Part::PrintedSkills) {
            let printed = |need: &SkillNeed| SkillNeed {
                dc: old.printed_dc,
                ..need.clone()
            };
            self.casting.skills = old.casting.skills.iter().map(printed).collect();
        } else if from.has(Part::PrintedSkills) && !to.has(Part::PrintedSkills) {
            let successes: i32 = old.casting.skills.iter().map(|need| need.successes).sum();
            self.spell.level.get_or_insert(successes.min(MAX_LEVEL));
            self.toll.leader_only = None;
            if !to.has(Part::Skills) {
                return;
            }
            for need in &old.casting.skills {
                match self
                    .casting
                    .skills
                    .iter_mut()
                    .find(|own| name::same_skill(&own.name, &need.name))
                {
                    Some(own) => own.successes += need.successes,
                    None => self
                        .casting
                        .skills
                        .push(SkillNeed::new(&need.name, need.successes)),
                }
            }
        }
    }

    fn clear(&mut self, part: Part) {
        let casting = &mut self.casting;
        match part {
            Part::Spell | Part::Feat | Part::Customs => {}
            Part::Effects | Part::ChanneledEffects => self.effects = Effects::default(),
            Part::Limitations => self.limitations = Limitations::default(),
            Part::Skills => {
                casting.skills.clear();
                casting.learn_with.clear();
                casting.hour_per_check = false;
            }
            Part::PrintedSkills => {
                casting.skills.clear();
                (casting.minutes, casting.save_dc) = (None, None);
            }
            Part::InOrder => casting.in_order = false,
            Part::BacklashOnHelpers => self.backlash.hits_helpers = true,
            Part::BacklashAim => self.backlash.hits = None,
            Part::FirstSkill => casting.understanding.clear(),
            Part::Costs => {
                casting.focus.clear();
                (casting.focus_gp, casting.min_helpers, casting.max_helpers) = (0, 0, None);
            }
            Part::Toll => self.toll = Toll::default(),
            Part::BookToll => {
                let toll = &mut self.toll;
                (toll.helpers, toll.permanent_negative_levels, toll.curse) =
                    (None, 0, String::new());
                (toll.damage, toll.ability_damage) = (
                    TollDice::d6(toll.damage.d6s()),
                    TollAbilityDamage::Points(toll.ability_damage.points()),
                );
            }
            Part::PrintedDc => self.printed_dc = None,
            Part::Adjustments => self.adjustments.clear(),
            Part::Backlash => self.backlash = BacklashList::default(),
        }
    }

    fn lost_since(&self, old: &Self) -> Vec<&'static str> {
        let (a, b) = (&self.casting, &old.casting);
        let parts = [
            ("the effects", self.effects != old.effects),
            ("the limitations", self.limitations != old.limitations),
            (
                "the skills",
                a.skills != b.skills || a.understanding != b.understanding,
            ),
            ("the skills to learn it with", a.learn_with != b.learn_with),
            (
                "the printed time and save",
                (a.minutes, a.save_dc) != (b.minutes, b.save_dc),
            ),
            ("the fixed order", a.in_order != b.in_order),
            ("the hour a check", a.hour_per_check != b.hour_per_check),
            ("the focus", a.focus != b.focus || a.focus_gp != b.focus_gp),
            (
                "the limits on helpers",
                (a.min_helpers, a.max_helpers) != (b.min_helpers, b.max_helpers),
            ),
            ("the toll", self.toll != old.toll),
            (
                "the outcomes of failure",
                self.backlash.outcomes != old.backlash.outcomes,
            ),
            ("the adjustments", self.adjustments != old.adjustments),
            ("the printed DC", self.printed_dc != old.printed_dc),
        ];
        parts
            .into_iter()
            .filter(|part| part.1)
            .map(|part| part.0)
            .collect()
    }
}
