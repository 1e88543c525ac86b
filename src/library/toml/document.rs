//! The kinds of TOML file in a library, and loading and saving any of them.

use std::path::Path;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::shape::{KeyShape, Shape};
use super::{merge, patch, read};
use crate::library::fs::disk::{self, MIB, Text};
use crate::library::fs::error::FileError;
use crate::rules::core::rule_note::BadValue;
use crate::rules::core::words::a;
use crate::rules::design::Design;
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::spell::Spell;

/// A kind of TOML file.
pub trait Document: Serialize + DeserializeOwned + JsonSchema + Default + PartialEq {
    /// In bytes.
    const LIMIT: u64;

    fn shape() -> &'static Shape;

    /// What the shape can't express. `written` holds only the keys that the file has.
    fn finish(&mut self, _written: &Value) -> Result<(), BadValue> {
        Ok(())
    }

    /// Dotted keys that the file may not have, even at their defaults.
    fn forbidden_keys(&self) -> &'static [&'static str] {
        &[]
    }
}

macro_rules! shaped {
    ($limit:expr) => {
        const LIMIT: u64 = $limit;

        fn shape() -> &'static Shape {
            static SHAPE: std::sync::OnceLock<Shape> = std::sync::OnceLock::new();
            SHAPE.get_or_init(Shape::of::<Self>)
        }
    };
}

pub(crate) use shaped;

impl Document for Design {
    shaped!(MIB);

    fn finish(&mut self, written: &Value) -> Result<(), BadValue> {
        let is_written = |key: &&str| {
            key.split('.')
                .try_fold(written, |table, key| table.get(key))
                .is_some()
        };
        match self.forbidden_keys().iter().copied().find(is_written) {
            Some(key) => Err(BadValue::at(
                key,
                format!("{} has no use for `{key}`", a(self.system.terms().noun)),
            )),
            None => Ok(()),
        }
    }

    fn forbidden_keys(&self) -> &'static [&'static str] {
        self.system.foreign_keys()
    }
}

impl Document for Party {
    shaped!(8 * MIB);

    fn finish(&mut self, _: &Value) -> Result<(), BadValue> {
        // The clock may have been moved by hand.
        self.set_clock(self.clock);
        self.tell_apart();
        self.check()
    }
}

impl Document for HouseRules {
    shaped!(8 * MIB);
}

/// Homebrew and imported spells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpellFile {
    pub spells: Vec<Spell>,
}

impl Document for SpellFile {
    shaped!(8 * MIB);

    fn finish(&mut self, _: &Value) -> Result<(), BadValue> {
        match self
            .spells
            .iter()
            .position(|spell| spell.level.is_none() && spell.levels.is_empty())
        {
            Some(i) => Err(BadValue::at(
                format!("spells.{i}.name"),
                "a spell needs a `level`, or `levels`",
            )),
            None => Ok(()),
        }
    }
}

pub fn parse<D: Document>(path: &Path, text: &str) -> Result<D, FileError> {
    let written = read::conform(path, text, D::shape())?;
    let mut document = D::deserialize(&written).map_err(|error| FileError::new(path, error))?;
    document
        .finish(&written)
        .map_err(|bad_value| read::locate(path, text, &bad_value))?;
    Ok(document)
}

/// A file's text and what it says. A file that isn't there is an empty one.
pub fn open<D: Document>(path: &Path) -> Result<(Text, D), FileError> {
    if !disk::exists(path) {
        return Ok((Text::default(), D::default()));
    }
    let text = disk::read(path, D::LIMIT)?;
    let document = parse(path, &text.body)?;
    Ok((text, document))
}

pub fn json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

/// The bytes that make a file say `new`. They are read back first, so nothing unreadable is ever written.
pub fn rewritten<D: Document>(
    path: &Path,
    text: &Text,
    old: &D,
    new: &D,
) -> Result<Vec<u8>, FileError> {
    // `finish` may have changed `old` since it was read, and the patch must start from what is written.
    let written = read::conform(path, &text.body, D::shape())
        .ok()
        .and_then(|own| D::deserialize(&own).ok());
    let old = json(written.as_ref().unwrap_or(old));
    let body = patch::patch(
        &text.body,
        &old,
        &json(new),
        D::shape(),
        new.forbidden_keys(),
    )
    .map_err(|e| FileError::new(path, e.message()))?;
    let text = text.with_body(body);
    let bytes = text.encode();
    if bytes.len() as u64 > D::LIMIT {
        return Err(disk::too_large(path, D::LIMIT));
    }
    parse::<D>(path, &text.body).map_err(|error| FileError::new(path, error.cause))?;
    Ok(bytes)
}

/// Leaves the file alone if nothing changed.
pub fn save<D: Document>(path: &Path, text: &Text, old: &D, new: &D) -> Result<(), FileError> {
    if old == new {
        Ok(())
    } else {
        disk::write(path, &rewritten(path, text, old, new)?)
    }
}

/// A document as it was loaded, and as the user wants it.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit<D> {
    pub base: D,
    pub edited: D,
}

impl<D: Document + Clone> Edit<D> {
    pub fn of(base: &D, change: impl FnOnce(&mut D)) -> Self {
        let mut edited = base.clone();
        change(&mut edited);
        Self {
            base: base.clone(),
            edited,
        }
    }

    pub fn reversed(&self) -> Self {
        Self {
            base: self.edited.clone(),
            edited: self.base.clone(),
        }
    }

    /// This edit laid over what is on disk now, and the fields that both sides changed.
    pub fn over(&self, theirs: &D) -> (D, Vec<String>) {
        let mut clashes = Vec::new();
        let merged = merge::merge(
            &json(&self.base),
            &json(&self.edited),
            &json(theirs),
            "",
            &mut clashes,
        );
        match D::deserialize(&merged) {
            Ok(merged) => (merged, clashes),
            Err(_) => (self.edited.clone(), vec!["the whole file".into()]),
        }
    }
}

/// The house rules in force as a file, with what each key means.
pub fn house_rules_text(values: &Value) -> String {
    let line = |field: &KeyShape, value: &Value| {
        let help = if field.help.is_empty() {
            String::new()
        } else {
            format!("# {}\n", field.help)
        };
        let changed = if *value == field.default || field.help.is_empty() {
            ""
        } else {
            "  # house rule"
        };
        format!(
            "{help}{} = {}{changed}\n",
            field.name,
            patch::fresh(value, &field.shape)
        )
    };
    let mut text = String::new();
    for section in HouseRules::shape().fields() {
        let value = &values[&section.name];
        if !value.is_object() {
            text += &line(section, value);
            continue;
        }
        text += &format!("\n# {}\n[{}]\n", section.help, section.name);
        for field in section.shape.fields() {
            if section.name != "tables" || value[&field.name] != field.default {
                text += &line(field, &value[&field.name]);
            }
        }
    }
    text
}

/// Each house rule that bears on a ritual's figures and is not the usual one, with its value.
pub fn changed_prices(rules: &HouseRules) -> Vec<(&'static KeyShape, Value)> {
    let values = json(rules);
    let sections = HouseRules::shape()
        .fields()
        .iter()
        .filter(|own| !["harm", "calendar", "solo", "tables"].contains(&own.name.as_str()));
    let fields = sections.flat_map(|section| {
        section
            .shape
            .fields()
            .iter()
            .map(move |field| (section, field))
    });
    let fields = fields.filter_map(|(section, field)| {
        Some((field, values[&section.name].get(&field.name)?.clone()))
    });
    fields
        .filter(|(field, value)| *value != field.default)
        .collect()
}
