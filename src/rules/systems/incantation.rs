//! Incantations, as Unearthed Arcana and its heirs print them: a ritual's checks, with no standing and no discounts.

use super::profile::{Learning, Part, Profile, Strength, Terms};
use super::{SystemRules, published, ritual};
use crate::rules::consequence::Hits;
use crate::rules::core::name;
use crate::rules::core::rule_note::{BadValue, RuleNotes};
use crate::rules::core::skill::{self, ARCANA, Ability};
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::{Ritual, Usual};
use crate::rules::design::{Design, System};
use crate::rules::house::HouseRules;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Method;
use crate::rules::pricing::checks::{Pausing, Sequence, Task};
use crate::rules::pricing::review::Case;

const PROFILE: Profile = Profile {
    terms: Terms {
        noun: "incantation",
        ..Terms::RITUAL
    },
    parts: &[
        Part::Spell,
        Part::PrintedSkills,
        Part::InOrder,
        Part::Costs,
        Part::Toll,
        Part::BookToll,
        Part::Adjustments,
        Part::Backlash,
        Part::BacklashAim,
    ],
    learning: Learning::Never,
    has_standing: false,
    ..Profile::PUBLISHED
};

/// The rules of incantations.
pub(super) struct Incantations;

impl SystemRules for Incantations {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn check(&self, design: &Design) -> Result<(), BadValue> {
        ritual::check_successes(design)
    }

    fn usual(&self, design: &Design) -> Usual {
        published::usual(design, Hits::Roller)
    }

    fn standing(&self, _: &Ritual, _: &Character, _: RulesContext) -> Standing {
        Standing::Mastered
    }

    fn standing_label(&self, _: Standing) -> &'static str {
        "as printed"
    }

    fn strength(
        &self,
        ritual: &Ritual,
        leader: Option<&Character>,
        rules: &HouseRules,
    ) -> Strength {
        let modifier = leader.map_or(0, |leader| leader.modifier(Ability::Cha, &rules.harm));
        Strength {
            save_dc: Some(published::save_dc(ritual, rules) + modifier),
            ..ritual::strength(ritual, leader, rules)
        }
    }

    fn method(&self, ritual: &Ritual, circle: &Circle, _: Standing, rules: &HouseRules) -> Method {
        let sequence = if ritual.design.casting.in_order {
            Sequence::InOrder
        } else {
            Sequence::Free(circle.order.unwrap_or(rules.casting.order))
        };
        let pausing = Pausing {
            dc_per_round: rules.incantation.pause_dc,
            most_rounds: None,
        };
        Method::Checks(published::checks(
            ritual,
            circle,
            sequence,
            pausing,
            rules,
            bar_helpers,
        ))
    }

    fn review(&self, case: &Case, found: &mut RuleNotes) {
        published::review(case, found);
    }

    fn table_word(&self, _: &Ritual) -> &'static str {
        System::Ritual.word()
    }
}

/// A helper rolls only with a higher bonus than the leader's, and never the lore of magic itself.
fn bar_helpers(task: &mut Task) {
    let is_lore =
        |skill: &str| name::same_skill(skill, ARCANA) || skill::other_name(skill) == Some(ARCANA);
    let is_barred = |helper: &usize| {
        task.bonuses[*helper] <= task.bonuses[0] || is_lore(task.skill_of(*helper))
    };
    task.barred = (1..task.bonuses.len()).filter(is_barred).collect();
}
