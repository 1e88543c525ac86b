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
        Value::String(text) => text.clone(),
        Value::Array(items) => listing(items.iter().map(cell), ", "),
        // Levels by class.
        Value::Object(keys) if keys.values().all(|level| cell(level).parse::<u8>().is_ok()) => {
            listing(
                keys.iter()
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

/// Each spell's keys, and the name that it is filed under, if any.
fn spells(json: &Value) -> Vec<(Option<&str>, &Map<String, Value>)> {
    match json {
        Value::Array(items) => items
            .iter()
            .filter_map(|item| Some((None, item.as_object()?)))
            .collect(),
        Value::Object(keys) => {
            let list = keys
                .iter()
                .find(|(key, _)| name::same(key, "spells") || name::same(key, "spell"));
            let is_list = |value: &&Value| value.get(0).is_some_and(Value::is_object);
            match list.map(|list| list.1).or(keys.values().find(is_list)) {
                Some(list) if list.is_array() || list.is_object() => spells(list),
                _ if keys
                    .iter()
                    .any(|(key, value)| name::same(key, "name") && value.is_string()) =>
                {
                    vec![(None, keys)]
                }
                _ => keys
                    .iter()
                    .filter_map(|(name, spell)| Some((Some(name.as_str()), spell.as_object()?)))
                    .collect(),
            }
        }
        _ => Vec::new(),
    }
}

/// The headings, and then a row for each spell. Nothing, if there are no spells.
pub fn rows(json: &Value) -> Vec<StringRecord> {
    let spells = spells(json);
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
