//! How well a character knows a ritual.

use super::character::{Character, RITUAL_MAGIC, RITUAL_MASTERY};
use crate::rules::core::name;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::numbers::StudyNumbers;
use crate::rules::modifiers::Likeness;

words! {
    /// For a weaving the three mean in focus, on the path and off it.
    Standing { Mastered = "mastered", Learned = "learned", Faked = "faked" }
}

/// Whether an entry on a sheet means this ritual. A former name does, until another ritual takes it.
pub fn means(entry: &str, ritual: &Ritual, context: RulesContext) -> bool {
    let retaken = || {
        context
            .rituals
            .named(entry)
            .is_some_and(|other| name::same(other.name(), entry))
    };
    name::same(entry, ritual.name()) || (name::listed(&ritual.design.formerly, entry) && !retaken())
}

pub fn lists(list: &[String], ritual: &Ritual, context: RulesContext) -> bool {
    list.iter().any(|entry| means(entry, ritual, context))
}

impl Character {
    pub fn knows(&self, ritual: &Ritual, context: RulesContext) -> bool {
        lists(&self.mastered, ritual, context) || lists(&self.learned, ritual, context)
    }

    /// How far a design has moved from the saved ritual of its name, if that is one that they know.
    pub fn likeness(&self, ritual: &Ritual, context: RulesContext) -> Likeness {
        let saved = context.rituals.named(ritual.name());
        match saved
            .filter(|saved| self.knows(ritual, context) && name::same(saved.name(), ritual.name()))
        {
            Some(saved) => ritual.likeness_to(saved),
            None => Likeness::Same,
        }
    }

    pub fn standing(&self, ritual: &Ritual, context: RulesContext) -> Standing {
        let mastered = || match ritual.design.variant_of.as_str() {
            "" => lists(&self.mastered, ritual, context),
            parent => self.has_mastered(parent, context),
        };
        match self.likeness(ritual, context) {
            _ if !self.knows(ritual, context) => Standing::Faked,
            Likeness::Other => Standing::Faked,
            Likeness::Same if mastered() => Standing::Mastered,
            Likeness::Same | Likeness::Variant => Standing::Learned,
        }
    }

    /// After its first lesson. A variant is then as good as its parent.
    pub fn standing_once_learned(&self, ritual: &Ritual, context: RulesContext) -> Standing {
        let parent = &ritual.design.variant_of;
        if !parent.is_empty() && !self.knows(ritual, context) && self.has_mastered(parent, context)
        {
            Standing::Mastered
        } else {
            Standing::Learned
        }
    }

    /// Follows variants up to the ritual that holds the slot.
    pub fn has_mastered<'a>(&self, mut name: &'a str, context: RulesContext<'a>) -> bool {
        // Bounded, since files can name each other in a ring.
        for _ in 0..32 {
            let Some(ritual) = context.rituals.named(name) else {
                return name::listed(&self.mastered, name);
            };
            match ritual.design.variant_of.as_str() {
                "" => return lists(&self.mastered, ritual, context),
                parent if self.knows(ritual, context) => name = parent,
                _ => return false,
            }
        }
        false
    }

    pub fn slots(&self, numbers: &StudyNumbers) -> i32 {
        match (self.has_feat(RITUAL_MAGIC), self.has_feat(RITUAL_MASTERY)) {
            (false, _) => 0,
            (true, false) => numbers.slots,
            (true, true) => numbers.mastery_slots,
        }
    }

    /// Puts a standing on the sheet, with no roll.
    pub fn grant(&mut self, ritual: &Ritual, standing: Standing, context: RulesContext) {
        for list in [&mut self.learned, &mut self.mastered, &mut self.needs_clue] {
            list.retain(|entry| !means(entry, ritual, context));
        }
        match standing {
            Standing::Mastered => self.mastered.push(ritual.name().to_owned()),
            Standing::Learned => self.learned.push(ritual.name().to_owned()),
            Standing::Faked => {}
        }
    }

    pub fn grant_clue(&mut self, ritual: &Ritual, context: RulesContext) {
        self.needs_clue
            .retain(|entry| !means(entry, ritual, context));
    }

    /// Frees a slot: the ritual drops back to learned.
    pub fn drop_mastery(&mut self, name: &str) {
        name::remove(&mut self.mastered, name);
        name::add(&mut self.learned, name);
    }
}
