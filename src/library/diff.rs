//! What differs between two rituals, and what each difference does to the DC.

use serde::{Deserialize, Serialize};
use std::collections::HashSet;

use serde_json::Value;

use super::toml::document;
use super::{Item, Library};
use crate::library::builtin;
use crate::rules::core::name;
use crate::rules::design::Design;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::spell::Spell;

/// One key of the file that differs.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub key: String,
    pub before: Value,
    pub after: Value,
    /// What it adds to the DC or the energy, once those before it are made. `None` where the two don't compare.
    pub change: Option<i32>,
}

/// Two rituals side by side. The changes add up to the difference between the totals.
pub struct Diff<'a> {
    pub from: &'a Ritual,
    pub to: &'a Ritual,
    /// Each one's DC or energy, with no circle.
    pub totals: [i32; 2],
    pub differences: Vec<Difference>,
}

/// These say which ritual it is, and not what it is.
const IDENTITY: [&str; 3] = ["name", "variant_of", "formerly"];

/// Each key of the file, as "toll.damage" and as a pointer into its JSON. The system and the spell come first.
fn keys(design: &Value) -> Vec<(String, String)> {
    let mut keys = Vec::new();
    for (key, value) in design.as_object().into_iter().flatten() {
        match value.as_object() {
            Some(section) if key != "success" => {
                keys.extend(
                    section
                        .keys()
                        .map(|inner| (format!("{key}.{inner}"), format!("/{key}/{inner}"))),
                );
            }
            _ if IDENTITY.contains(&key.as_str()) => {}
            _ => keys.push((key.clone(), format!("/{key}"))),
        }
    }
    keys.sort_by_key(|(key, _)| (key != "system", !key.starts_with("spell.")));
    keys
}

impl<'a> Diff<'a> {
    pub fn between(from: &'a Ritual, to: &'a Ritual, context: RulesContext) -> Self {
        let total = |ritual: &Ritual| ritual.list_price(context).ledger().total();
        let totals = [total(from), total(to)];
        let do_compare = from.system().terms().total == to.system().terms().total;
        let (mut working, goal) = (
            document::json(&from.standalone()),
            document::json(&to.standalone()),
        );
        let (original, mut differences, mut last) = (working.clone(), Vec::new(), totals[0]);
        for (key, pointer) in keys(&goal) {
            let (Some(before), Some(after)) =
                (original.pointer(&pointer).cloned(), goal.pointer(&pointer))
            else {
                continue;
            };
            if before == *after {
                continue;
            }
            // A change of system answers for all that a conversion would change.
            if key == "system"
                && let Ok(converted) = from.convert(to.system(), context.spells)
            {
                working = document::json(&converted.ritual.standalone());
                for (_, same) in keys(&goal)
                    .iter()
                    .filter(|(_, own)| original.pointer(own) == goal.pointer(own))
                {
                    if let (Some(slot), Some(value)) =
                        (working.pointer_mut(same), goal.pointer(same))
                    {
                        *slot = value.clone();
                    }
                }
            }
            if let Some(slot) = working.pointer_mut(&pointer) {
                *slot = after.clone();
            }
            // A halfway design that can't be priced leaves its share to the next difference.
            let halfway = Design::deserialize(&working)
                .ok()
                .and_then(|design| Ritual::resolve(design, context.spells).ok());
            let now = halfway.as_ref().map_or(last, total);
            differences.push(Difference {
                key,
                before,
                after: after.clone(),
                change: do_compare.then_some(now - last),
            });
            last = now;
        }
        Self {
            from,
            to,
            totals,
            differences,
        }
    }
}

/// One of the user's rituals whose DC would move.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Repriced {
    pub name: String,
    pub dc_before: i32,
    pub dc_after: i32,
}

impl Library {
    /// What adding these spells would do to the rituals that take their facts from the catalogue.
    pub fn repriced_by(&self, added: &[Spell]) -> Vec<Repriced> {
        let homebrew = added.iter().map(|spell| Spell {
            origin: Some(String::new()),
            ..spell.clone()
        });
        let (then, context) = (builtin::catalogue(homebrew), self.context());
        let names: HashSet<String> = added.iter().map(|spell| name::key(&spell.name)).collect();
        let repriced = |Item { ritual, .. }: &Item| {
            names.get(&name::key(&ritual.design.spell.name))?;
            let after = Ritual::resolve(ritual.design.clone(), &then).ok()?;
            let (dc_before, dc_after) = (ritual.list_dc(context)?, after.list_dc(context)?);
            (dc_before != dc_after).then(|| Repriced {
                name: ritual.name().to_owned(),
                dc_before,
                dc_after,
            })
        };
        self.shelf
            .items()
            .iter()
            .filter(|item| item.path.is_some())
            .filter_map(|item| repriced(item))
            .collect()
    }
}
