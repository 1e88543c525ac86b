//! The version of each kind of JSON file, and the steps that bring an old file up to date.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::library::toml::read::newer_format;
use crate::rules::consequence::Consequence;
use crate::rules::spell::ladder::Duration;

/// Turns a file of one version into the next. It works on plain JSON, so old shapes need no types.
pub type Migration = fn(&mut Value);

/// A kind of stored file. Its version is 1, and one more for each migration.
pub struct Versions(pub &'static [Migration]);

pub const JOURNAL: Versions = Versions(&[journal_2, journal_3, journal_4]);
pub const DRAFTS: Versions = Versions(&[outcomes_become_consequences, zeros_become_unsaid]);
pub const SETTINGS: Versions = Versions(&[]);

/// A file that a later release wrote.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{}", newer_format(*.found, *.newest))]
pub struct TooNew {
    found: i64,
    newest: i64,
}

impl Versions {
    pub fn newest(&self) -> i64 {
        self.0.len() as i64 + 1
    }

    /// Runs the migrations that the file's `format` has yet to go through. The file itself is left alone.
    pub fn upgrade(&self, file: &mut Value) -> Result<(), TooNew> {
        let (found, newest) = (file["format"].as_i64().unwrap_or(1).max(1), self.newest());
        if found > newest {
            return Err(TooNew { found, newest });
        }
        for migrate in &self.0[found as usize - 1..] {
            migrate(file);
        }
        Ok(())
    }
}

/// Calls `change` on the value under each key of that name, however deep it is.
fn each_under(json: &mut Value, key: &str, change: &dyn Fn(&mut Value)) {
    match json {
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| each_under(item, key, change)),
        Value::Object(map) => {
            for (own, value) in map {
                if own == key {
                    change(value)
                } else {
                    each_under(value, key, change)
                }
            }
        }
        _ => {}
    }
}

/// A backlash's outcomes were words alone.
fn outcomes_become_consequences(file: &mut Value) {
    each_under(file, "outcomes", &|outcomes| {
        for outcome in outcomes.as_array_mut().into_iter().flatten() {
            *outcome = serde_json::json!({ "text": outcome.take() });
        }
    });
}

/// Rituals do things, and a backlash's victims are told apart from a character of the same name.
fn journal_2(file: &mut Value) {
    outcomes_become_consequences(file);
    each_under(file, "caught", &|caught| {
        for victim in caught.as_array_mut().into_iter().flatten() {
            *victim = match victim.as_str() {
                Some("the crowd") => "crowd".into(),
                Some("a bystander") => "bystander".into(),
                Some("everyone near") => "everyone_near".into(),
                _ => serde_json::json!({ "member": victim.take() }),
            };
        }
    });
    // It had no secret mode to hide a finished casting from the players' journal.
    if file["status"] != "in_play" {
        for key in ["casting", "castings"] {
            each_under(&mut file["deed"], key, &|found| {
                let castings = match found {
                    Value::Array(several) => several.as_mut_slice(),
                    one => std::slice::from_mut(one),
                };
                for casting in castings.iter_mut().filter(|own| own["steps"].is_array()) {
                    casting["exposure"] = "open".into();
                }
            });
        }
    }
    // What is finished stays as it was. What is still in play goes on by today's rules.
    if file["status"] == "in_play"
        && let Some(Value::Object(casting)) = file.pointer_mut("/deed/casting")
    {
        casting.insert("applies".into(), true.into());
    }
}

/// People, needs and threads are referred to by identity. Until then, each one's name was its identity.
fn journal_3(file: &mut Value) {
    each_object(file, &|map| {
        let text = |key: &str| {
            map.get(key)
                .filter(|value| value.as_str().is_some_and(|text| !text.is_empty()))
                .cloned()
        };
        let (key, id) = if map.get("has_sheet") == Some(&Value::Bool(true)) {
            ("sheet", text("name"))
        } else if map.contains_key("student") {
            ("student_id", text("student"))
        } else if map.contains_key("lineup") {
            ("need_id", text("need"))
        } else if map.contains_key("after") {
            ("id", text("who"))
        } else if map.contains_key("ending") {
            ("id", text("name"))
        } else {
            (
                "close_thread",
                text("close_thread").map(|text| serde_json::json!({ "id": text, "text": text })),
            )
        };
        if let Some(id) = id {
            map.insert(key.into(), id);
        }
    });
}

/// Calls `change` on each object, the innermost first.
fn each_object(json: &mut Value, change: &dyn Fn(&mut Map<String, Value>)) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| each_object(item, change)),
        Value::Object(map) => {
            map.values_mut()
                .for_each(|value| each_object(value, change));
            change(map);
        }
        _ => {}
    }
}

/// A condition's name now brings its own numbers, and a 0 would overrule them.
fn zeros_become_unsaid(file: &mut Value) {
    each_object(file, &|map| {
        map.retain(|key, value| !matches!(key.as_str(), "checks" | "saves") || *value != 0)
    });
}

/// A casting keeps what its success does, its lineup keeps what an adversary adds, a find is no remark,
/// and each kind of deed has the name that the rules give it.
fn journal_4(file: &mut Value) {
    zeros_become_unsaid(file);
    let renamed = file["deed"].as_object().and_then(|deed| deed.iter().next()).and_then(|(kind, own)| Some(match kind.as_str() {
"landing" => json!({ "harm_or_healing": own }),
"rest" => json!({ "downtime": [{ "rest": own }, []] }),
"sickbed" => {
let is_a_wait = own["rest"].is_null();
let mut saves = own["saves"].clone();
each_under(&mut saves, "ruled", &|passed| *passed = json!({ "passed": passed.take() }));
let time = match own["seconds"].as_i64() {
Some(0) if !is_a_wait => json!({ "rest": own["rest"] }),
seconds => json!({ (if is_a_wait { "wait" } else { "overnight" }): { "seconds": seconds } }),
};
json!({ "downtime": [time, saves] })
}
"harm_by_hand" => json!({ "by_hand": { "harm": own } }),
"purse" | "focus" => json!({ "by_hand": { (kind): own } }),
_ => return None,
}));
    if let Some(deed) = renamed {
        file["deed"] = deed;
    }
    let pair = |line: &mut Value| *line = json!([line, line["answer"]]);
    each_under(file, "landed", &pair);
    each_under(file, "answers", &|lines| {
        lines.as_array_mut().into_iter().flatten().for_each(pair)
    });
    let found = file["deed"]["remark"]
        .as_str()
        .and_then(|text| text.strip_prefix("Found ")?.rsplit_once(", from seed "));
    if let Some((ritual, Ok(seed))) = found.map(|(ritual, seed)| (ritual, seed.parse::<u64>())) {
        file["deed"] = json!({ "found": { "ritual": ritual, "seed": seed } });
    }
    each_object(file, &|map| {
        if map.contains_key("caught")
            && map
                .get("does")
                .is_some_and(|does| does["condition"] == "Sure of a lie")
        {
            map.insert("is_secret".into(), true.into());
        }
        if let Some(design) = map.get("design")
            && map.contains_key("steps")
        {
            let does = what_landed(design, map.get("spell_save"));
            map.insert("does".into(), does);
        }
        let ledger = map
            .get("price")
            .and_then(|price| price.pointer("/method/checks/ledger")?.as_array());
        let against = ledger.into_iter().flatten().find_map(|line| {
            let name = line["label"].as_str()?.strip_prefix("Against ")?;
            Some(json!({ "name": name, "against": line["amount"] }))
        });
        if let Some(against) = against
            && map.get("need").is_some_and(|need| against["name"] == *need)
        {
            map["lineup"]["commission"] = against;
        }
    });
}

/// Until then it was the design's own success, or for a lasting spell with no numbers a condition of its name.
fn what_landed(design: &Value, save: Option<&Value>) -> Value {
    let (own, spell) = (&design["success"], &design["spell"]);
    let has_numbers = Consequence::deserialize(own).is_ok_and(|own| !own.is_only_words());
    let rung = design["effects"]["duration"]
        .as_str()
        .or(spell["duration"].as_str())
        .and_then(Duration::of);
    if has_numbers || rung.is_none_or(|rung| rung == Duration::Instantaneous) {
        return own.clone();
    }
    let name = if spell["name"] == "" {
        &design["name"]
    } else {
        &spell["name"]
    };
    json!({ "condition": name, "save": save, "text": own["text"].as_str().unwrap_or_default() })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_file_goes_through_just_the_steps_that_it_has_missed() {
        let versions = Versions(&[|file| file["a"] = 1.into(), |file| file["b"] = 2.into()]);
        let upgraded = |format: i64| {
            let mut file = json!({ "format": format });
            versions
                .upgrade(&mut file)
                .map(|()| (file["a"].as_i64(), file["b"].as_i64()))
        };
        assert_eq!(upgraded(1), Ok((Some(1), Some(2))));
        assert_eq!(upgraded(2), Ok((None, Some(2))));
        assert_eq!(upgraded(3), Ok((None, None)));
        assert_eq!(
            upgraded(4),
            Err(TooNew {
                found: 4,
                newest: 3
            })
        );
    }
}
