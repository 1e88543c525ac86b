//! Writes a set: rituals that stand alone, with the licence and the house rules behind their DCs.

use super::Library;
use super::set::{HOUSE_RULES, LICENCE};
use crate::library::fs::disk::{self, Text};
use crate::library::toml::document::{self, Document};
use crate::library::{FileError, builtin};
use crate::rules::core::name;
use crate::rules::design::Design;
use crate::rules::design::context::Rituals;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::house::tables::Tables;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

impl Library {
    /// Writes these rituals, and the parents of any variants, with their comments. Gives the files. It writes over nothing.
    pub fn export_set(&self, rituals: &[&Ritual], to: &Path) -> Result<Vec<PathBuf>, FileError> {
        let (mut wanted, mut files, mut taken) = (rituals.to_vec(), Vec::new(), HashSet::new());
        let mut names: HashSet<&str> = wanted.iter().map(|ritual| ritual.name()).collect();
        while let Some(&ritual) = wanted.get(files.len()) {
            wanted.extend(
                self.shelf
                    .named(&ritual.design.variant_of)
                    .filter(|parent| names.insert(parent.name())),
            );
            let own = self
                .shelf
                .called(ritual.name())
                .iter()
                .find(|item| item.ritual == *ritual);
            let source = own.and_then(|item| item.path.as_deref());
            // The text to start from, and what it says. A starter may have had its spell pinned since.
            let (text, old) = match (own, source) {
                (_, Some(path)) => (disk::read(path, Design::LIMIT)?, ritual.design.clone()),
                (Some(_), None) => {
                    let old = builtin::starter(ritual.name()).map(|own| own.ritual.design.clone());
                    (
                        builtin::starter_text(ritual.name()),
                        old.unwrap_or_default(),
                    )
                }
                (None, _) => (Text::default(), Design::default()),
            };
            let mut alone = ritual.clone();
            if ritual.spell.origin.is_some() {
                alone.pin_spell();
            }
            let stem = name::numbered(&disk::slug(ritual.name()), |stem| taken.contains(stem));
            let path = to
                .join(self.folder_of(source))
                .join(format!("{}.toml", stem.replace(' ', "-")));
            taken.insert(stem);
            let bytes = if old == alone.design {
                text.encode()
            } else {
                document::rewritten(&path, &text, &old, &alone.design)?
            };
            if disk::exists(&path) && disk::read_bytes(&path, Design::LIMIT)? != bytes {
                return Err(FileError::new(
                    &path,
                    "it is there already, and differs. Nothing was written: export to an empty folder",
                ));
            }
            files.push((path, bytes));
        }
        disk::write(&to.join(LICENCE), builtin::OPEN_GAME_LICENSE.as_bytes())?;
        if !document::changed_prices(&self.rules).is_empty() {
            let prices = HouseRules {
                tables: Tables::default(),
                ..self.rules.clone()
            };
            disk::write(
                &to.join(HOUSE_RULES),
                document::house_rules_text(&document::json(&prices)).as_bytes(),
            )?;
        }
        files
            .into_iter()
            .map(|(path, bytes)| disk::write(&path, &bytes).map(|()| path))
            .collect()
    }
}
