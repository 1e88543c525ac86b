//! Every spell that the workbench knows.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::Spell;
use crate::rules::core::name;

/// All known spells, by name. A later spell wins over an earlier one of the same name, in the facts that it gives.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    built_in: Option<&'static HashMap<String, Spell>>,
    added: Arc<HashMap<String, Spell>>,
    sorted: OnceLock<Vec<Spell>>,
    places: OnceLock<HashMap<String, usize>>,
}

impl Catalogue {
    pub fn new(spells: impl IntoIterator<Item = Spell>) -> Self {
        Self::over(None, spells)
    }

    /// The built-in spells, with others laid over them.
    pub fn over(
        built_in: Option<&'static HashMap<String, Spell>>,
        spells: impl IntoIterator<Item = Spell>,
    ) -> Self {
        let mut added: HashMap<String, Spell> = HashMap::new();
        for mut spell in spells {
            let key = name::key(&spell.name);
            if let Some(earlier) = added.get(&key).or_else(|| built_in?.get(&key)) {
                spell.inherit(earlier);
            }
            added.insert(key, spell);
        }
        Self {
            built_in,
            added: Arc::new(added),
            ..Self::default()
        }
    }

    /// In the order of their names.
    pub fn all(&self) -> &[Spell] {
        self.sorted.get_or_init(|| {
            let mut spells: Vec<Spell> = self.added.values().cloned().collect();
            for (key, spell) in self.built_in.into_iter().flatten() {
                if !self.added.contains_key(key) {
                    spells.push(spell.clone());
                }
            }
            spells.sort_by_cached_key(|spell| name::fold(&spell.name));
            spells
        })
    }

    /// Its place in [`Self::all`].
    pub fn place_of(&self, name: &str) -> Option<usize> {
        let keys = || {
            self.all()
                .iter()
                .map(|spell| name::key(&spell.name))
                .zip(0..)
                .collect()
        };
        self.places.get_or_init(keys).get(&name::key(name)).copied()
    }

    pub fn named(&self, name: &str) -> Option<&Spell> {
        let key = name::key(name);
        self.added.get(&key).or_else(|| self.built_in?.get(&key))
    }
}
