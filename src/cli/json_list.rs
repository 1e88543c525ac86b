//! The JSON answers of `list`, `spells` and `diff`. These names are the public interface.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::json::does;
use crate::library::Item;
use crate::library::diff::{Diff, Difference};
use crate::library::toml::document;
use crate::rules::advice::balance::Balance;
use crate::rules::core::formula::Levels;
use crate::rules::design::System;
use crate::rules::design::context::RulesContext;
use crate::rules::spell;
use crate::rules::spell::kind::EffectKind;
use crate::rules::spell::ladder::{Duration, Range};

/// One ritual in the answer of `list`.
#[derive(Serialize)]
pub struct RitualRowJson<'a> {
    pub name: &'a str,
    pub system: System,
    pub level: i32,
    pub path: Option<std::borrow::Cow<'a, str>>,
    pub spell: Option<&'a str>,
    pub school: Option<&'a str>,
    pub tags: &'a [String],
    pub dc: Option<i32>,
    pub materials_gp: i32,
    pub focus_gp: i32,
    #[serde(flatten)]
    pub balance: Balance,
}

/// The answer of `diff`.
pub fn diff(diff: &Diff, context: RulesContext) -> Value {
    let has_dc = diff.to.list_dc(context).is_some();
    let difference = |own: &Difference| {
        let (dc, energy) = if has_dc {
            (own.change, None)
        } else {
            (None, own.change)
        };
        json!({ "key": own.key, "before": own.before, "after": own.after, "dc": dc, "energy": energy })
    };
    json!({
        "from": diff.from.name(),
        "to": diff.to.name(),
        "dc_before": diff.from.list_dc(context),
        "dc_after": diff.to.list_dc(context),
        "differences": diff.differences.iter().map(difference).collect::<Vec<_>>(),
    })
}

/// One spell in the answer of `spells`.
#[derive(Serialize)]
pub struct SpellJson<'a> {
    name: &'a str,
    school: Option<&'a str>,
    subschool: Option<&'a str>,
    descriptors: &'a [String],
    level: i32,
    levels: &'a std::collections::BTreeMap<String, i32>,
    range: Option<&'a str>,
    range_rung: Option<Range>,
    duration: Option<&'a str>,
    duration_rung: Option<Duration>,
    target: Option<&'a str>,
    area: Option<&'a str>,
    effect: Option<&'a str>,
    save: Option<&'a str>,
    source: &'a str,
    summary: Option<&'a str>,
    kinds: &'a [EffectKind],
    does: Option<Value>,
}

impl<'a> RitualRowJson<'a> {
    pub const HEADINGS: [&'static str; 10] = [
        "name",
        "system",
        "level",
        "spell",
        "school",
        "dc",
        "materials_gp",
        "focus_gp",
        "tags",
        "path",
    ];

    pub fn of(item: &'a Item, context: RulesContext) -> Self {
        let (ritual, design) = (&item.ritual, &item.ritual.design);
        let fact = |text: &'a String| Some(text.as_str()).filter(|text| !text.is_empty());
        Self {
            name: &design.name,
            system: design.system,
            level: ritual.level,
            path: item.path.as_deref().map(Path::to_string_lossy),
            spell: fact(&ritual.spell.name),
            school: fact(&ritual.spell.school),
            tags: &design.tags,
            dc: ritual.list_dc(context),
            balance: Balance::of(ritual, context),
            materials_gp: design.casting.materials_gp,
            focus_gp: design.casting.focus_gp,
        }
    }

    /// Its values under [`Self::HEADINGS`].
    pub fn cells(&self) -> Vec<Value> {
        let mut keys = document::json(self);
        keys["tags"] = self.tags.join(", ").into();
        Self::HEADINGS
            .iter()
            .map(|heading| keys[heading].take())
            .collect()
    }
}

impl<'a> SpellJson<'a> {
    pub fn of(spell: &'a spell::Spell, caster_level: Option<i32>) -> Self {
        let levels = Levels {
            caster: caster_level,
            spell: spell.usual_level(),
        };
        let fact = |text: &'a String| Some(text.as_str()).filter(|text| !text.is_empty());
        Self {
            name: &spell.name,
            school: fact(&spell.school),
            subschool: fact(&spell.subschool),
            descriptors: &spell.descriptors,
            level: spell.usual_level(),
            levels: &spell.levels,
            range: fact(&spell.range),
            range_rung: spell.range_rung(),
            duration: fact(&spell.duration),
            duration_rung: spell.duration_rung(),
            target: fact(&spell.target),
            area: fact(&spell.area),
            effect: fact(&spell.effect),
            save: fact(&spell.save),
            source: spell.source(),
            summary: Some(spell.summary()).filter(|summary| !summary.is_empty()),
            kinds: spell.kinds(),
            does: spell.does().map(|own| does(own, levels)),
        }
    }
}
