//! Lays our changes over a file that someone else may have changed too.

use serde_json::{Map, Value};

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
                let at = if at.is_empty() {
                    key.clone()
                } else {
                    format!("{at}.{key}")
                };
                (
                    key.clone(),
                    merge(&base[key], &ours[key], &theirs[key], &at, clashes),
                )
            });
            Value::Object(fields.filter(|(_, value)| !value.is_null()).collect())
        }
        _ if at == "characters" => match merge(
            &by_name(base),
            &by_name(ours),
            &by_name(theirs),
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

fn by_name(characters: &Value) -> Value {
    let named = |sheet: &Value| {
        (
            sheet["name"].as_str().unwrap_or_default().to_owned(),
            sheet.clone(),
        )
    };
    Value::Object(
        characters
            .as_array()
            .into_iter()
            .flatten()
            .map(named)
            .collect::<Map<_, _>>(),
    )
}
