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
        let mut spells: Vec<Spell> = spells.into_iter().collect();
        let mut by_name: HashMap<String, usize> = HashMap::with_capacity(spells.len());
        for at in 0..spells.len() {
            // A namesake is still found by what the catalogue's spell is for.
            if let Some(earlier) = by_name.insert(name::key(&spells[at].name), at) {
                spells[at].gloss = spells[earlier].gloss.clone();
            }
        }
        let mut order: Vec<&mut usize> = by_name.values_mut().collect();
        order.sort_by_cached_key(|at| name::fold(&spells[**at].name));
        let mut sorted = Vec::with_capacity(order.len());
        for at in order {
            let spell = std::mem::take(&mut spells[*at]);
            *at = sorted.len();
            sorted.push(spell);
        }
        Self {
            spells: sorted,
            by_name,
        }
    }

    pub fn all(&self) -> &[Spell] {
        &self.spells
    }

    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.by_name.get(&name::key(name)).copied()
    }

    pub fn named(&self, name: &str) -> Option<&Spell> {
        self.spells.get(self.place_of(name)?)
    }
}
