//! Reads the files that keep a character's final totals, and names the kinds of file that don't.

use std::path::Path;

use serde_json::Value;

use super::clue::{self, Key};
use super::{Candidate, PastedSheet};
use crate::library::toml::document;
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::name;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::Word;
use crate::rules::party::Party;
use crate::rules::party::character::Character;

/// Foundry's D35E keys for the skills.
const FOUNDRY_SKILLS: &str = "apr Appraise,aut Autohypnosis,blc Balance,blf Bluff,clm Climb,coc Concentration,crf Craft,dsc Decipher Script,dev Disable Device,dip Diplomacy,dis Disguise,esc Escape Artist,fog Forgery,gif Gather Information,han Handle Animal,hea Heal,hid Hide,int Intimidate,jmp Jump,kar Knowledge (arcana),kdu Knowledge (dungeoneering),ken Knowledge (architecture and engineering),kge Knowledge (geography),khi Knowledge (history),klo Knowledge (local),kna Knowledge (nature),kno Knowledge (nobility and royalty),kpl Knowledge (the planes),kps Knowledge (psionics),kre Knowledge (religion),lis Listen,mos Move Silently,opl Open Lock,prf Perform,pro Profession,psi Psicraft,rid Ride,src Search,sen Sense Motive,slt Sleight of Hand,spl Spellcraft,spt Spot,sur Survival,swm Swim,tmb Tumble,umd Use Magic Device,upd Use Psionic Device,uro Use Rope";

/// What a file is, where it is of a kind that is known and can't be read.
pub fn unreadable_kind(bytes: &[u8]) -> Option<&'static str> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(2000)]);
    let start = start.trim_start_matches('\u{feff}').trim_start();
    let kinds = [
        ("%PDF", "a PDF"),
        (
            "PK\u{3}\u{4}",
            "a zip archive, such as a Hero Lab portfolio or a word processor's document",
        ),
        ("PCGVERSION", "a PCGen character, which keeps no totals"),
        ("<?xml", "an XML file"),
        ("{\\rtf", "a rich text document"),
    ];
    kinds
        .into_iter()
        .find(|(mark, _)| start.starts_with(mark))
        .map(|(_, kind)| kind)
}

/// The characters of a structured file, or what kind of file it is if it holds characters that can't be read.
/// `None` for any other text.
pub fn characters(text: &str) -> Option<Result<Vec<PastedSheet>, String>> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if pattern!(r"(?m)^\s*\[\[\s*characters\s*\]\]").is_match(text) {
        return Some(
            document::parse::<Party>(Path::new("party.toml"), text)
                .map(|party| party.characters.into_iter().map(as_it_is).collect())
                .map_err(|error| format!("a party file with an error in it ({error})")),
        );
    }
    if !text.starts_with(['{', '[']) {
        return None;
    }
    let json: Value = serde_json::from_str(text).ok()?;
    let items = json
        .as_array()
        .map_or(std::slice::from_ref(&json), Vec::as_slice);
    let read: Option<Vec<PastedSheet>> = items
        .iter()
        .map(|item| actor(item).or_else(|| our_own(item)))
        .collect();
    match read {
        Some(sheets) if !sheets.is_empty() => Some(Ok(sheets)),
        _ => other_kind(items.first()?).map(|kind| Err(kind.to_owned())),
    }
}

fn other_kind(json: &Value) -> Option<&'static str> {
    let has = |keys: &[&str]| {
        json.as_object().is_some_and(|own| {
            own.keys()
                .any(|key| keys.iter().any(|wanted| name::same(wanted, key)))
        })
    };
    let system = if json["system"].is_object() {
        &json["system"]
    } else {
        &json["data"]
    };
    if system["abilities"].is_object() && system["attributes"].is_object() {
        Some("a Foundry actor with no D35E totals in it")
    } else if has(&["build"]) {
        Some("a Pathbuilder character")
    } else if has(&["attribs", "oldId"]) {
        Some("a Roll20 character")
    } else if has(&["sheetdata", "sheet_data"]) {
        Some("a Myth-Weavers sheet")
    } else if has(&[
        "hp",
        "hitpoints",
        "abilities",
        "abilityscores",
        "strength",
        "str",
        "race",
        "stats",
    ]) {
        Some("a character in a format that the workbench doesn't know")
    } else {
        None
    }
}

fn small(json: &Value) -> Option<i32> {
    let number = json
        .as_i64()
        .or_else(|| json.as_str()?.trim().parse().ok())?;
    i32::try_from(number).ok()
}

fn as_it_is(character: Character) -> PastedSheet {
    PastedSheet {
        character: Character {
            id: None,
            ..character
        },
        ..PastedSheet::default()
    }
}

/// An actor of Foundry's D35E system.
fn actor(json: &Value) -> Option<PastedSheet> {
    let data = if json["system"].is_object() {
        &json["system"]
    } else {
        &json["data"]
    };
    let (attributes, details) = (&data["attributes"], &data["details"]);
    small(&attributes["savingThrows"]["fort"]["total"])?;
    let name = json["name"]
        .as_str()
        .map(str::trim)
        .filter(|name| !name.is_empty())?;
    let mut sheet = PastedSheet::blank();
    let given = |value| {
        vec![Candidate {
            value,
            words: String::new(),
        }]
    };
    sheet.take(Key::Name, given(clue::Value::Name(name.into())), None);
    let mut take = |key, json: &Value| {
        sheet.take(
            key,
            small(json)
                .map(clue::Value::Number)
                .map(given)
                .unwrap_or_default(),
            None,
        )
    };
    take(
        Key::Level,
        [&attributes["hd"]["total"], &details["level"]["value"]]
            .into_iter()
            .max_by_key(|level| small(level))?,
    );
    take(Key::HitPoints, &attributes["hp"]["max"]);
    Ability::ALL
        .iter()
        .for_each(|own| take(Key::Score(*own), &data["abilities"][own.word()]["total"]));
    SaveKind::ALL.iter().for_each(|own| {
        take(
            Key::Save(*own),
            &attributes["savingThrows"][own.word()]["total"],
        )
    });
    if json["type"] == "character" {
        take(Key::Xp, &details["xp"]["value"]);
    }
    let mut take_skill = |name: String, skill: &Value| {
        if skill["rank"].as_f64().is_none_or(|ranks| ranks > 0.0) {
            take(Key::Skill(name), &skill["mod"]);
        }
    };
    for (key, skill) in data["skills"].as_object().into_iter().flatten().take(200) {
        let standard = FOUNDRY_SKILLS
            .split(',')
            .find_map(|entry| entry.strip_prefix(key.as_str())?.strip_prefix(' '));
        // A custom skill has its name in it.
        let Some(name) = standard
            .or(skill["name"].as_str())
            .filter(|name| !name.trim().is_empty())
        else {
            continue;
        };
        take_skill(name.to_owned(), skill);
        for kind in skill["subSkills"]
            .as_object()
            .into_iter()
            .flat_map(|kinds| kinds.values())
            .take(20)
        {
            take_skill(
                format!(
                    "{name} ({})",
                    kind["name"].as_str().unwrap_or_default().to_lowercase()
                ),
                kind,
            );
        }
    }
    let books = attributes["spells"]["spellbooks"]
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| *key != "spelllike")
        .map(|own| own.1);
    if let Some(book) = books.max_by_key(|book| small(&book["cl"]["total"])) {
        take(Key::CasterLevel, &book["cl"]["total"]);
        sheet.character.casting_ability = book["ability"]
            .as_str()
            .and_then(Ability::parse)
            .unwrap_or_default();
    }
    let feats = json["items"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|item| {
            item["type"] == "feat"
                && [&item["system"], &item["data"]]
                    .iter()
                    .any(|own| own["featType"] == "feat")
        });
    sheet.character.feats = feats
        .filter_map(|feat| feat["name"].as_str())
        .take(200)
        .map(String::from)
        .collect();
    sheet.check();
    Some(sheet)
}

/// One character of what `ritual party --json` prints. It has their sheet's keys, and some that are worked out from them.
fn our_own(json: &Value) -> Option<PastedSheet> {
    small(&json["saves"]["fort"])
        .and(small(&json["abilities"]["str"]))
        .and(json["skills"].as_object())?;
    let mut keys = json.as_object()?.clone();
    keys.retain(|key, value| {
        !value.is_null()
            && ![
                "hp_now",
                "state",
                "harm",
                "diseases",
                "conditions",
                "stored",
            ]
            .contains(&key.as_str())
    });
    keys.extend(json["stored"].as_object().cloned().unwrap_or_default());
    let character: Character = serde_json::from_value(keys.into()).ok()?;
    // By way of the party's file, so that its limits are checked.
    let party = toml::to_string(&Party {
        characters: vec![character],
        ..Party::default()
    })
    .ok()?;
    document::parse::<Party>(Path::new("party.toml"), &party)
        .ok()?
        .characters
        .pop()
        .map(as_it_is)
}

/// A Foundry item that holds a ritual's text as HTML, as that text under its name.
pub fn ritual_text(text: &str) -> Option<String> {
    let json: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    let places = [&json["system"], &json["data"]]
        .map(|data| [&data["shortDescription"], &data["description"]["value"]]);
    let html = places
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .find(|html| html.contains("Skill Check"))?;
    Some(format!("{}\n{html}", json["name"].as_str()?))
}
