//! Every spell that the workbench knows.

use std::collections::HashMap;

use super::Spell;
use crate::rules::core::name;

/// All known spells, by name. A later spell wins over an earlier one of the same name.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    spells: Vec<Spell>,
    by_name: HashMap<String, usize>,
}

impl Catalogue {
    pub fn new(spells: impl IntoIterator<Item = Spell>) -> Self {
        let latest: HashMap<String, Spell> = spells
            .into_iter()
            .map(|s| (name::key(&s.name), s))
            .collect();
        let mut keyed: Vec<(String, Spell)> = latest.into_iter().collect();
        keyed.sort_by_cached_key(|(_, spell)| name::fold(&spell.name));
        let mut catalogue = Self::default();
        for (key, spell) in keyed {
            catalogue.by_name.insert(key, catalogue.spells.len());
            catalogue.spells.push(spell);
        }
        catalogue
    }

    pub fn all(&self) -> &[Spell] {
        &self.spells
    }

    pub fn named(&self, name: &str) -> Option<&Spell> {
        self.by_name
            .get(&name::key(name))
            .and_then(|at| self.spells.get(*at))
    }
}
