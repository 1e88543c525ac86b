//! What a new design starts with: a skill that suits its spell, and the spell's costly component.

use super::suits;
use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::core::skill;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Design, SkillNeed, SpellFacts, System};
use crate::rules::party::Party;
use crate::rules::spell::Spell;
use crate::rules::systems::profile::Part;

pub fn design(facts: SpellFacts, system: System, party: &Party, context: RulesContext) -> Design {
    let successes = facts.level.unwrap_or(1).max(1);
    let mut design = Design::new(facts, system);
    let spell = context.spells.named(&design.spell.name);
    let mut skills = Vec::new();
    if (system.has(Part::Skills) || system.has(Part::PrintedSkills))
        && let Ok(ritual) = Ritual::resolve(design.clone(), context.spells)
    {
        skills = suits::suitable_skills(&ritual, context);
    }
    // The party's best comes first, and with no party the most fitting.
    let best = |skill: &String| {
        party
            .characters
            .iter()
            .filter(|own| !own.npc)
            .filter_map(|own| Some(*own.listed_skill(skill)?.1))
            .max()
    };
    skills.sort_by_cached_key(|skill| std::cmp::Reverse(best(skill)));
    let skill = system
        .profile()
        .first_skill
        .or(skills.first().map(String::as_str))
        .unwrap_or(skill::ARCANA);
    // That one is the default, which a file needn't name.
    if skill != skill::ARCANA {
        design.casting.skills = vec![SkillNeed::new(skill, successes)];
    }
    if system.profile().wants_two_skills && successes > 1 {
        design.add_skill(
            successes,
            skills
                .iter()
                .map(String::as_str)
                .chain([skill::SPELLCRAFT, skill::ARCANA])
                .find(|own| *own != skill)
                .unwrap_or_default(),
        );
    }
    take_component(&mut design, spell);
    if system.allows("toll.xp") {
        design.toll.xp = spell.map_or(0, Spell::xp);
    }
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
