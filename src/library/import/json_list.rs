//! A spell list in JSON, laid out as the rows of a spreadsheet so that it is read as one.

use csv::StringRecord;
use serde_json::{Map, Value};

use crate::rules::core::name;
use crate::rules::core::words::{listing, only_if};

/// More keys than this are not a list of spells.
const MOST_COLUMNS: usize = 200;

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => only_if(!text.eq_ignore_ascii_case("null"), text),
        Value::Array(items) => listing(items.iter().map(cell), ", "),
        // Levels by class.
        Value::Object(keys)
            if keys
                .values()
                .all(|level| cell(level).is_empty() || cell(level).parse::<u8>().is_ok()) =>
        {
            listing(
                keys.iter()
                    .filter(|own| !cell(own.1).is_empty())
                    .map(|(class, level)| format!("{class} {}", cell(level))),
                ", ",
            )
        }
        Value::Object(keys) => match (keys.get("name").or(keys.get("class")), keys.get("level")) {
            (Some(class), Some(level)) => format!("{} {}", cell(class), cell(level)),
            (Some(name), None) => cell(name),
            _ => listing(keys.values().map(cell), " "),
        },
        other => other.to_string(),
    }
}

/// Each spell's keys, and the name that it is filed under, if any. Lists may be wrapped, or kept by class.
fn spells<'a>(
    json: &'a Value,
    filed_as: Option<&'a str>,
) -> Vec<(Option<&'a str>, &'a Map<String, Value>)> {
    let keys = match json {
        Value::Array(items) => return items.iter().flat_map(|item| spells(item, None)).collect(),
        Value::Object(keys) => keys,
        _ => return Vec::new(),
    };
    let has = |wanted: &[&str]| {
        keys.keys()
            .any(|key| wanted.iter().any(|own| name::same(own, key)))
    };
    let is_wrapper = keys.iter().any(|(key, value)| {
        ["spells", "spell"].iter().any(|own| name::same(own, key)) && !value.is_string()
    });
    let is_spell = has(&["level", "levels", "school", "range", "duration"])
        || keys
            .values()
            .all(|value| !value.is_object() && !value.is_array());
    if is_spell && !is_wrapper {
        return vec![(filed_as, keys)];
    }
    let within: Vec<_> = keys
        .iter()
        .filter(|(key, _)| !key.starts_with('_'))
        .flat_map(|(key, value)| spells(value, Some(key)))
        .collect();
    if within.is_empty() && !is_wrapper {
        vec![(filed_as, keys)]
    } else {
        within
    }
}

/// The headings, and then a row for each spell. Nothing, if there are no spells.
pub fn rows(json: &Value) -> Vec<StringRecord> {
    let spells = spells(json, None);
    let mut headings: Vec<&str> = Vec::new();
    for key in spells.iter().flat_map(|spell| spell.1.keys()) {
        if headings.len() < MOST_COLUMNS && !headings.iter().any(|own| name::same(own, key)) {
            headings.push(key);
        }
    }
    if spells.iter().any(|spell| spell.0.is_some())
        && !headings.iter().any(|own| name::same(own, "name"))
    {
        headings.push("name");
    }
    let row = |(filed_as, keys): &(Option<&str>, &Map<String, Value>)| -> StringRecord {
        let under = |heading: &&str| match keys.iter().find(|(key, _)| name::same(key, heading)) {
            Some((_, value)) => cell(value),
            None => only_if(name::same(heading, "name"), filed_as.unwrap_or_default()),
        };
        headings.iter().map(under).collect()
    };
    let head = (!spells.is_empty()).then(|| StringRecord::from(headings.clone()));
    head.into_iter().chain(spells.iter().map(row)).collect()
}
