//! The keys of each part of a design, and what a design is without that part.

use std::sync::LazyLock;

use super::profile::Part;
use crate::rules::consequence::Weariness;
use crate::rules::core::dice::TollDice;
use crate::rules::core::words::Word;
use crate::rules::design::toll::{Toll, TollAbilityDamage};
use crate::rules::design::{
    BacklashList, Design, Effects, Limitations, PricedBy, SpellFacts, System,
};
use crate::rules::modifiers::Modifier;
use crate::rules::modifiers::effects::{CHANNELED, EFFECTS};
use crate::rules::modifiers::toll::OF_BOOKS;

/// Each part's dotted keys, besides those of its modifiers. A file may have those of its system's parts, and no others of these.
const KEYS: &[(Part, &[&str])] = &[
    (Part::PrintedDc, &["printed_dc"]),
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
    (Part::BookToll, &["toll.helpers"]),
    (Part::Backlash, &["backlash"]),
    (Part::Adjustments, &["adjustments"]),
    (Part::BacklashOnHelpers, &["backlash.hits_helpers"]),
    (Part::BacklashAim, &["backlash.hits"]),
    (
        Part::PrintedSkills,
        &[
            "casting.skills",
            "casting.minutes",
            "casting.save_dc",
            "casting.hour_per_check",
        ],
    ),
    (Part::PricedBy, &["priced_by"]),
    (Part::FurtherSchools, &["spell.also_schools"]),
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
    pub fn foreign_keys(self) -> &'static [&'static str] {
        // Every file that is read asks for these.
        static FOREIGN: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
            System::ALL
                .iter()
                .map(|system| system.find_foreign_keys())
                .collect()
        });
        &FOREIGN[self as usize]
    }

    fn find_foreign_keys(self) -> Vec<&'static str> {
        let (mut own, mut foreign) = (Vec::new(), Vec::new());
        let of_rows = |rows: &[Modifier]| rows.iter().map(|own| own.row.key).collect::<Vec<_>>();
        let mut keys = vec![
            (Part::ChanneledEffects, of_rows(CHANNELED)),
            (Part::Effects, of_rows(EFFECTS)),
        ];
        keys.extend(KEYS.iter().map(|(part, keys)| (*part, keys.to_vec())));
        keys.push((
            Part::BookToll,
            OF_BOOKS.iter().map(|kind| kind.row.key).collect(),
        ));
        for (part, keys) in &keys {
            if self.has(*part) {
                own.extend_from_slice(keys);
            } else {
                foreign.extend_from_slice(keys);
            }
        }
        foreign.retain(|key| !own.contains(key));
        foreign
    }

    pub fn allows(self, key: &str) -> bool {
        !self.foreign_keys().contains(&key)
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
        if system.has(Part::PricedBy) {
            design.priced_by = PricedBy::Tables;
        }
        design
    }

    pub(super) fn clear(&mut self, part: Part) {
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
                (casting.minutes, casting.save_dc, casting.hour_per_check) = (None, None, false);
            }
            Part::InOrder => casting.in_order = false,
            Part::PricedBy => self.priced_by = PricedBy::default(),
            Part::FurtherSchools => self.spell.also_schools.clear(),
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
}
