//! Which skills suit a ritual, by the `suits` table. A GM may still choose any skill.

use crate::rules::casting::drawing::Traits;
use crate::rules::core::name;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;

const CLASSES: [(&str, &str); 6] = [
    ("Clr", "cleric"),
    ("Drd", "druid"),
    ("Brd", "bard"),
    ("Wiz", "wizard"),
    ("Rgr", "ranger"),
    ("Pal", "paladin"),
];

/// The most fitting come first.
pub fn suitable_skills(ritual: &Ritual, context: RulesContext) -> Vec<String> {
    let mut traits = Traits::of(ritual);
    let lists = context
        .spells
        .named(&ritual.spell.name)
        .into_iter()
        .flat_map(|spell| spell.levels.keys());
    traits.0.extend(lists.flat_map(|list| {
        CLASSES
            .iter()
            .filter(|own| list.contains(own.0))
            .map(|own| own.1.to_owned())
    }));
    let names = [ritual.name(), &ritual.spell.name]
        .into_iter()
        .flat_map(|name| name.split([' ', ',', '/']));
    traits.0.extend(
        names
            .flat_map(|word| [word, word.trim_end_matches('s')])
            .map(String::from),
    );
    let mut skills = Vec::new();
    for entry in traits.fitting(context.table(|tables| &tables.suits)) {
        entry
            .text
            .split(", ")
            .for_each(|skill| name::add(&mut skills, skill));
    }
    skills
}
