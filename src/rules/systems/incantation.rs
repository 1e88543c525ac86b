//! Incantations, as Unearthed Arcana and its heirs print them: a ritual's checks, with no standing and no discounts.

use super::profile::{Learning, Part, Profile, Strength, Terms};
use super::{SystemRules, published, ritual};
use crate::rules::consequence::Hits;
use crate::rules::core::limits::MAX_CROWD;
use crate::rules::core::name;
use crate::rules::core::rule_note::{BadValue, RuleNotes, Topic, Warning};
use crate::rules::core::skill::{self, ARCANA, Ability};
use crate::rules::core::words::{Word, count, thousands};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::{Book, Ritual, Usual};
use crate::rules::design::{Design, System};
use crate::rules::house::HouseRules;
use crate::rules::house::books::{Prices, School};
use crate::rules::modifiers::manner::HOUR_A_CHECK;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Method;
use crate::rules::pricing::checks::{Pausing, Sequence, Task};
use crate::rules::pricing::ledger::Ledger;
use crate::rules::pricing::review::Case;

const PROFILE: Profile = Profile {
    terms: Terms {
        noun: "incantation",
        ..Terms::PUBLISHED
    },
    parts: &[
        Part::Spell,
        Part::Effects,
        Part::Limitations,
        Part::PricedBy,
        Part::FurtherSchools,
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

/// The book's incantations are of this level and above, and of this DC and above.
const LOWEST_LEVEL: i32 = 6;
const LEAST_DC: i32 = 20;

/// The rules of incantations.
pub(super) struct Incantations;

impl SystemRules for Incantations {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn check(&self, design: &Design) -> Result<(), BadValue> {
        published::check(design)
    }

    fn usual(&self, design: &Design) -> Usual {
        published::usual(
            design,
            Hits::Roller,
            Book {
                counts_from_school: true,
                is_slow_for_a_year: false,
            },
        )
    }

    fn standing(&self, _: &Ritual, _: &Character, _: RulesContext) -> Standing {
        Standing::Mastered
    }

    fn standing_label(&self, _: Standing) -> &'static str {
        "open to all"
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
        if !case.ritual.is_printed() && case.price.ledger().total() < LEAST_DC {
            found.warn(
                Warning::AgainstTheBook,
                Topic::Level,
                format!("The book keeps an incantation's DC at {LEAST_DC} or more."),
            );
        }
    }

    fn prices(&self, rules: &HouseRules) -> Prices {
        Prices {
            hour_per_check: rules.incantation.hour_per_check,
            ..rules.incantation.prices(None)
        }
    }

    fn by_its_tables(&self, ritual: &Ritual, rules: &HouseRules) -> Option<Ledger> {
        let (numbers, needs, school) = (
            &rules.incantation,
            &ritual.design.casting,
            School::named(&ritual.spell.school),
        );
        let mut ledger = Ledger::default();
        let own = ritual.spell.plain_school().to_lowercase();
        ledger.add(
            Topic::Level,
            format!(
                "Base for {}",
                if own.is_empty() { "no school" } else { &own }
            ),
            school.dc + numbers.base,
        );
        for further in &ritual.design.spell.also_schools {
            ledger.add(
                Topic::Spell,
                format!("Also {}", further.to_lowercase()),
                School::named(further).dc / 3,
            );
        }
        if ritual.level < LOWEST_LEVEL {
            ledger.add(
                Topic::LowLevel,
                format!("Level {}, below {LOWEST_LEVEL}", ritual.level),
                (LOWEST_LEVEL - ritual.level) * numbers.low_level,
            );
        }
        let skills = ritual.skills();
        if skills
            .iter()
            .any(|need| !name::same_skill(&need.name, &skills[0].name))
        {
            ledger.add(Topic::Skills, "More than one skill", numbers.several_skills);
        }
        if skills
            .iter()
            .any(|need| !need.names().any(|own| is_a_wizards(own)))
        {
            ledger.add(
                Topic::Rarity,
                "A skill that is not a wizard's",
                numbers.other_skill,
            );
        }
        let prices = self.prices(rules);
        ledger.add_modifiers(&[HOUR_A_CHECK], ritual, &prices);
        let helpers = match needs.min_helpers {
            ..=0 => 0,
            1..=10 => numbers.few_helpers,
            11..=100 => numbers.many_helpers,
            _ => numbers.host_of_helpers,
        };
        ledger.add(
            Topic::Helpers,
            format!("{} required", count(needs.min_helpers, "helper")),
            helpers,
        );
        let xp = ritual.design.toll.xp;
        ledger.add(
            Topic::Xp,
            format!("{} XP", thousands(xp)),
            -(xp / numbers.xp_per_point).min(numbers.most_from_xp),
        );
        published::add_shared_lines(&mut ledger, ritual, &prices, numbers.shared_toll);
        Some(ledger)
    }

    fn crowds_that_count(&self, ritual: &Ritual, named: i32, _: &HouseRules) -> Vec<i32> {
        let most = ritual.design.casting.max_helpers.unwrap_or(MAX_CROWD);
        [0, 1, 11, 101]
            .into_iter()
            .filter(|helpers| !ritual.is_printed() && (named..=most).contains(helpers))
            .map(|helpers| helpers - named)
            .collect()
    }

    fn helper_steps(&self, _: &HouseRules) -> Vec<i32> {
        vec![1, 11, 101]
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

fn is_a_wizards(own: &str) -> bool {
    [
        "Concentration",
        "Craft",
        "Decipher Script",
        "Knowledge",
        "Profession",
        "Spellcraft",
    ]
    .iter()
    .any(|skill| name::same(skill::family(own), skill))
}
