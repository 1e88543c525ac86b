//! How well a character knows a ritual.

use super::character::{Character, RITUAL_MAGIC, RITUAL_MASTERY};
use super::numbers::{Dc, StudyNumbers};
use super::ritual::Ritual;
use super::system::System;
use super::{Lore, name};

words! {
    /// For a weaving the three mean in focus, on the path and off it.
    Standing { Mastered = "mastered", Learned = "learned", Faked = "faked" }
}

impl Standing {
    pub fn label(self, system: System) -> &'static str {
        match (system, self) {
            (System::Weaving, Self::Mastered) => "in focus",
            (System::Weaving, Self::Learned) => "on the path",
            (System::Weaving, Self::Faked) => "off the path",
            (System::Channeled, Self::Faked) => "not learned",
            (System::Channeled, _) => "learned",
            _ => super::Word::word(self),
        }
    }

    pub fn dc(self, system: System, prices: &Dc) -> i32 {
        match self {
            Self::Mastered => prices.mastered,
            Self::Faked if system != System::Weaving => prices.faked,
            _ => prices.learned,
        }
    }
}

/// Whether an entry on a sheet means this ritual. A former name does, until another ritual takes it.
pub fn means(entry: &str, ritual: &Ritual, lore: Lore) -> bool {
    let retaken = || lore.rituals.named(entry).is_some_and(|other| name::same(other.name(), entry));
    name::same(entry, ritual.name()) || (name::listed(&ritual.design.formerly, entry) && !retaken())
}

pub fn lists(list: &[String], ritual: &Ritual, lore: Lore) -> bool {
    list.iter().any(|entry| means(entry, ritual, lore))
}

impl Character {
    pub fn knows(&self, ritual: &Ritual, lore: Lore) -> bool {
        lists(&self.mastered, ritual, lore) || lists(&self.learned, ritual, lore)
    }

    pub fn standing(&self, ritual: &Ritual, lore: Lore) -> Standing {
        if !self.knows(ritual, lore) {
            return Standing::Faked;
        }
        let mastered = match ritual.design.variant_of.as_str() {
            "" => lists(&self.mastered, ritual, lore),
            parent => self.has_mastered(parent, lore),
        };
        if mastered { Standing::Mastered } else { Standing::Learned }
    }

    /// Follows variants up to the ritual that holds the slot.
    pub fn has_mastered<'a>(&self, mut name: &'a str, lore: Lore<'a>) -> bool {
        // Bounded, since files can name each other in a ring.
        for _ in 0..32 {
            let Some(ritual) = lore.rituals.named(name) else { return name::listed(&self.mastered, name) };
            match ritual.design.variant_of.as_str() {
                "" => return lists(&self.mastered, ritual, lore),
                parent if self.knows(ritual, lore) => name = parent,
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

    /// The mastered rituals that take a slot: a variant shares its parent's.
    pub fn slot_holders(&self, lore: Lore) -> Vec<&String> {
        let takes_slot = |name: &&String| {
            lore.rituals
                .named(name)
                .is_none_or(|r| r.design.variant_of.is_empty() && r.system().lists_skills())
        };
        self.mastered.iter().filter(takes_slot).collect()
    }

    /// Puts a standing on the sheet, with no roll.
    pub fn grant(&mut self, ritual: &Ritual, standing: Standing, lore: Lore) {
        for list in [&mut self.learned, &mut self.mastered, &mut self.needs_clue] {
            list.retain(|entry| !means(entry, ritual, lore));
        }
        match standing {
            Standing::Mastered => self.mastered.push(ritual.name().to_owned()),
            Standing::Learned => self.learned.push(ritual.name().to_owned()),
            Standing::Faked => {}
        }
    }

    pub fn grant_clue(&mut self, ritual: &Ritual, lore: Lore) {
        self.needs_clue.retain(|entry| !means(entry, ritual, lore));
    }

    /// Frees a slot: the ritual drops back to learned.
    pub fn drop_mastery(&mut self, name: &str) {
        name::remove(&mut self.mastered, name);
        name::add(&mut self.learned, name);
    }
}
