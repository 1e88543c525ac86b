//! Which skills suit a ritual, by the `suits` table. A GM may still choose any skill.

use crate::rules::casting::drawing::Traits;
use crate::rules::core::name;
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::spell::kind::EffectKind;
use crate::rules::systems::profile::Part;

const CLASSES: [(&str, &str); 6] = [
    ("Clr", "cleric"),
    ("Drd", "druid"),
    ("Brd", "bard"),
    ("Wiz", "wizard"),
    ("Rgr", "ranger"),
    ("Pal", "paladin"),
];

/// Magic that is on no class's list takes this one's skills.
const ANY_CASTER: &str = "wizard";

/// The most fitting come first.
pub fn suitable_skills(ritual: &Ritual, context: RulesContext) -> Vec<String> {
    let mut traits = Traits::of(ritual);
    let listed = context.spells.named(&ritual.spell.name);
    // Only an effect of one's own is known by the ritual's name and tags. A spell is what it is, whatever it is called.
    let (name, tags) = (ritual.name(), &ritual.design.tags);
    let mut names = vec![ritual.spell.name.as_str()];
    match listed {
        Some(spell) => {
            traits.0.retain(|word| !name::listed(tags, word));
            traits.0.extend(ritual.spell.words());
            traits
                .0
                .extend(spell.kinds().iter().map(|kind| kind.word().to_owned()));
            let classes = CLASSES
                .iter()
                .filter(|own| spell.levels.keys().any(|list| list.contains(own.0)));
            traits.0.extend(classes.map(|own| own.1.to_owned()));
        }
        None => names.push(name),
    }
    if listed.is_none_or(|spell| spell.levels.is_empty()) && ritual.system().has(Part::Spell) {
        traits.0.push(ANY_CASTER.into());
    }
    let words = names
        .into_iter()
        .flat_map(|name| name.split([' ', ',', '/']));
    traits.0.extend(
        words
            .flat_map(|word| [word, word.trim_end_matches('s')])
            .map(String::from),
    );
    fitting(&traits, context)
}

/// For an effect of which nothing is known but its kind.
pub fn skills_for(kind: EffectKind, context: RulesContext) -> Vec<String> {
    fitting(
        &Traits(vec![kind.word().into(), ANY_CASTER.into()]),
        context,
    )
}

fn fitting(traits: &Traits, context: RulesContext) -> Vec<String> {
    let mut skills = Vec::new();
    for entry in traits.fitting(context.table(|tables| &tables.suits)) {
        entry
            .text
            .split(", ")
            .for_each(|skill| name::add(&mut skills, skill));
    }
    skills
}
