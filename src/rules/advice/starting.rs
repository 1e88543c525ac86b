//! What a new design starts with: a skill that suits its spell, and the spell's costly component.

use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::core::skill;
use crate::rules::design::context::RulesContext;
use crate::rules::design::{Design, SkillNeed, SpellFacts, System};
use crate::rules::party::Party;
use crate::rules::spell::Spell;
use crate::rules::spell::kind::EffectKind;
use crate::rules::systems::profile::Part;

pub fn design(facts: SpellFacts, system: System, party: &Party, context: RulesContext) -> Design {
    let successes = facts.level.unwrap_or(1).max(1);
    let mut design = Design::new(facts, system);
    let spell = context.spells.named(&design.spell.name);
    let skill = match (system.profile().first_skill, spell) {
        (Some(skill), _) => skill,
        (None, Some(spell)) if system.has(Part::Skills) || system.has(Part::PrintedSkills) => {
            suitable_skill(spell, party, context)
        }
        _ => skill::ARCANA,
    };
    // That one is the default, which a file needn't name.
    if skill != skill::ARCANA {
        design.casting.skills = vec![SkillNeed::new(skill, successes)];
    }
    if system.profile().wants_two_skills && successes > 1 {
        design.add_skill(successes, second_skill(skill, party, context));
    }
    take_component(&mut design, spell);
    design
}

/// Gives a design another spell. Materials that were only the old spell's component give way to the new one's.
pub fn replace_spell(design: &mut Design, facts: SpellFacts, context: RulesContext) {
    let old = context
        .spells
        .named(&design.spell.name)
        .and_then(Spell::component)
        .map_or(("", 0), |own| (own.what, own.gp));
    if old == (&design.casting.materials, design.casting.materials_gp) {
        take_component(design, context.spells.named(&facts.name));
    }
    design.set_spell(facts);
}

fn take_component(design: &mut Design, spell: Option<&Spell>) {
    let component = spell.and_then(Spell::component);
    (design.casting.materials, design.casting.materials_gp) =
        component.map_or((String::new(), 0), |own| (own.what.to_owned(), own.gp));
}

/// Heal for a cure, unless the party has no healer. Otherwise the Knowledge that goes with the classes
/// who have the spell, and among several the party's best.
fn suitable_skill(spell: &Spell, party: &Party, context: RulesContext) -> &'static str {
    const HEAL: &str = "Heal";
    let players = || party.characters.iter().filter(|character| !character.npc);
    let is_a_cure = spell.kinds().iter().any(|kind| {
        matches!(
            kind,
            EffectKind::Healing | EffectKind::Cure | EffectKind::Antidote
        )
    });
    let has_a_healer =
        players().next().is_none() || players().any(|own| own.listed_skill(HEAL).is_some());
    if is_a_cure && has_a_healer && !spell.kinds().contains(&EffectKind::Raising) {
        return HEAL;
    }
    let [arcana, religion, nature] = skill::STUDY_SKILLS;
    let lores = [
        (arcana, &["Sor", "Wiz", "Brd"][..]),
        (religion, &["Clr", "Pal"]),
        (nature, &["Drd", "Rgr"]),
    ];
    let has = |classes: &[&str]| {
        spell
            .levels
            .keys()
            .any(|own| classes.iter().any(|class| own.contains(class)))
    };
    let best = |skill: &str| {
        players()
            .map(|character| character.bonus(skill, &context.rules.harm).value)
            .max()
    };
    let suitable = lores
        .into_iter()
        .filter(|(_, classes)| has(classes))
        .map(|(skill, _)| skill);
    suitable
        .min_by_key(|skill| std::cmp::Reverse(best(skill)))
        .unwrap_or(arcana)
}

/// Whichever of the usual ritual skills the party is best at, beside the first.
fn second_skill(first: &str, party: &Party, context: RulesContext) -> &'static str {
    let best = |skill: &str| {
        party
            .characters
            .iter()
            .filter(|character| !character.npc)
            .map(|character| character.bonus(skill, &context.rules.harm).value)
            .max()
    };
    let others = [skill::SPELLCRAFT]
        .into_iter()
        .chain(skill::STUDY_SKILLS)
        .filter(|skill| *skill != first);
    others
        .min_by_key(|skill| std::cmp::Reverse(best(skill)))
        .unwrap_or(skill::SPELLCRAFT)
}

/// The best skill bonus in a typical party: full ranks, and an ability that starts at +4 and grows with items.
pub fn typical_bonus(level: i32) -> i32 {
    (level + 3) + (4 + level / 4)
}

/// The level of the highest typical party whose bonus is no more than this.
pub fn typical_level(bonus: i32) -> Option<i32> {
    if bonus > typical_bonus(MAX_LEVEL) {
        return None;
    }
    (1..=MAX_LEVEL)
        .rev()
        .find(|level| typical_bonus(*level) <= bonus)
}
