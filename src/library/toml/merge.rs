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

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    fn merged(base: Value, ours: Value, theirs: Value) -> (Value, Vec<String>) {
        let mut clashes = Vec::new();
        (
            super::merge(&base, &ours, &theirs, "", &mut clashes),
            clashes,
        )
    }

    #[test]
    fn changes_to_different_keys_are_both_kept() {
        let (result, clashes) = merged(
            json!({"a": 1, "b": 1, "c": 1}),
            json!({"a": 2, "b": 1}),
            json!({"a": 1, "b": 3, "c": 1}),
        );
        assert_eq!((result, clashes.len()), (json!({"a": 2, "b": 3}), 0));
    }

    #[test]
    fn ours_wins_a_clash_which_is_named() {
        let toll = |xp| json!({"toll": {"xp": xp}});
        assert_eq!(
            merged(toll(1), toll(2), toll(3)),
            (toll(2), vec!["toll.xp".to_owned()])
        );
    }

    #[test]
    fn a_character_is_followed_through_a_change_of_name() {
        let party = |sheet| json!({"characters": [sheet]});
        let base = party(json!({"name": "Ada", "hp": 5}));
        let renamed = party(json!({"name": "Bea", "id": "ada", "hp": 5}));
        let (result, clashes) = merged(base, renamed, party(json!({"name": "Ada", "hp": 9})));
        assert_eq!(
            (result, clashes.len()),
            (party(json!({"name": "Bea", "hp": 9, "id": "ada"})), 0)
        );
    }
}
