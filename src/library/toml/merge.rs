//! Lays our changes over a file that someone else may have changed too.

use serde_json::{Map, Value};

use crate::rules::core::name;

/// `theirs` with every change from `base` to `ours`. Where both changed a field, ours wins and the
/// field is named in `clashes`.
pub fn merge(
    base: &Value,
    ours: &Value,
    theirs: &Value,
    at: &str,
    clashes: &mut Vec<String>,
) -> Value {
    if ours == base || ours == theirs {
        return theirs.clone();
    }
    if theirs == base {
        return ours.clone();
    }
    match (ours, theirs) {
        (Value::Object(our_map), Value::Object(their_map)) => {
            let keys = their_map
                .keys()
                .chain(our_map.keys().filter(|key| !their_map.contains_key(*key)));
            let fields = keys.map(|key| {
                // A character is keyed by identity, and a clash names them as the user does.
                let sheet = [&ours[key], &theirs[key]]
                    .into_iter()
                    .find(|own| own.get("harm").is_some());
                let label = sheet
                    .and_then(|sheet| sheet["name"].as_str())
                    .unwrap_or(key);
                let at = if at.is_empty() {
                    label.to_owned()
                } else {
                    format!("{at}.{label}")
                };
                (
                    key.clone(),
                    merge(&base[key], &ours[key], &theirs[key], &at, clashes),
                )
            });
            Value::Object(fields.filter(|(_, value)| !value.is_null()).collect())
        }
        _ if at == "characters" => match merge(
            &by_identity(base),
            &by_identity(ours),
            &by_identity(theirs),
            "",
            clashes,
        ) {
            Value::Object(characters) => characters.into_values().collect(),
            other => other,
        },
        _ => {
            clashes.push(at.to_owned());
            ours.clone()
        }
    }
}

fn by_identity(characters: &Value) -> Value {
    let mut sheets = Map::new();
    for sheet in characters.as_array().into_iter().flatten() {
        let id = sheet["id"].as_str().or(sheet["name"].as_str());
        sheets.insert(name::key(id.unwrap_or_default()), sheet.clone());
    }
    Value::Object(sheets)
}
