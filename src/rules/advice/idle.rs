//! The modifiers that would change nothing about a spell, and so are not offered for it.

use crate::rules::core::limits::MAX_XP;
use crate::rules::core::rule_note::Topic;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::TollAbilityDamage;
use crate::rules::house::HouseRules;
use crate::rules::spell::ladder::Duration;
use crate::rules::systems::profile::Part;

/// Why a modifier does nothing for this ritual, if it does nothing.
pub fn why(ritual: &Ritual, topic: Topic) -> Option<&'static str> {
    let spell = &ritual.spell;
    // An effect of the user's own has no stat lines to go by.
    let is_described =
        !spell.target.is_empty() || !spell.area.is_empty() || !spell.effect.is_empty();
    let is_on_a_thing = ["door", "object", "weapon", "armor", "portal"]
        .iter()
        .any(|thing| spell.target.contains(thing))
        && !spell.target.to_lowercase().contains("creature");
    let is_welcome = spell.is_harmless()
        || ritual
            .success()
            .is_some_and(|does| does.revives || does.heal.is_some());
    match topic {
        Topic::Duration if spell.duration_rung() == Some(Duration::Instantaneous) => {
            Some("It is over in an instant, so it has no duration to change.")
        }
        Topic::Area if is_described && !spell.has_area() => {
            Some("It has no area to make larger or smaller.")
        }
        Topic::Targets if spell.target.is_empty() && !spell.area.is_empty() => {
            Some("It already reaches everyone in its area.")
        }
        Topic::Helpless if is_welcome || is_on_a_thing => {
            Some("Nobody resists it, so a helpless target would be no limit.")
        }
        _ => None,
    }
}

/// What a ritual has, or could have, that its book's tables put no price on.
pub fn without_a_price(ritual: &Ritual, rules: &HouseRules) -> Vec<Topic> {
    if ritual.is_printed() || !ritual.system().has(Part::PricedBy) {
        return Vec::new();
    }
    // With each of these set, the ledger shows which of them count.
    let mut probe = ritual.clone();
    let (needs, toll) = (&mut probe.design.casting, &mut probe.design.toll);
    (needs.hour_per_check, needs.minutes) = (true, None);
    (toll.ability_damage, toll.xp, toll.curse) =
        (TollAbilityDamage::Points(1), MAX_XP, "A curse".into());
    let Some(ledger) = ritual.system().rules().by_its_tables(&probe, rules) else {
        return Vec::new();
    };
    let mut topics = vec![Topic::Hour, Topic::AbilityDamage, Topic::Xp, Topic::Curse];
    topics.extend(ritual.design.toll.weariness.map(|_| Topic::Weariness));
    topics.extend(ritual.design.toll.fate.map(|_| Topic::Fate));
    topics.retain(|topic| ledger.on(*topic).is_none_or(|line| line.amount == 0));
    topics
}
