//! Reads the files that keep a character's final totals, and names the kinds of file that don't.

use std::path::Path;

use serde_json::Value;

use super::{Missing, PastedSheet};
use crate::library::toml::document;
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::limits::{MAX_HP, MAX_SMALL, MAX_XP};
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
        let whole = |character: Character| PastedSheet {
            character: Character {
                id: None,
                ..character
            },
            missing: Vec::new(),
        };
        return Some(
            document::parse::<Party>(Path::new("party.toml"), text)
                .map(|party| party.characters.into_iter().map(whole).collect())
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

fn whole(json: &Value, least: i32, most: i32) -> Option<i32> {
    let number = json
        .as_i64()
        .or_else(|| json.as_str()?.trim().parse().ok())?;
    i32::try_from(number)
        .ok()
        .filter(|number| (least..=most).contains(number))
}

fn small(json: &Value) -> Option<i32> {
    whole(json, -MAX_SMALL, MAX_SMALL)
}

/// A sheet with the figures that both formats have, each marked if it is absent.
fn sheet(
    name: &Value,
    [level, hp, xp]: [&Value; 3],
    score: impl Fn(&str) -> Option<i32>,
    save: impl Fn(&str) -> Option<i32>,
) -> Option<PastedSheet> {
    let name = name
        .as_str()
        .map(str::trim)
        .filter(|name| !name.is_empty())?;
    let mut sheet = PastedSheet::default();
    sheet.take(
        Some(name.to_owned()),
        whole(level, 1, MAX_SMALL),
        whole(hp, 1, MAX_HP),
    );
    sheet.take_scores(
        std::array::from_fn(|at| score(Ability::ALL[at].word()).filter(|score| *score >= 0)),
        std::array::from_fn(|at| save(SaveKind::ALL[at].word())),
    );
    sheet.character.xp = whole(xp, 0, MAX_XP);
    Some(sheet)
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
    let level = [&attributes["hd"]["total"], &details["level"]["value"]]
        .into_iter()
        .max_by_key(|level| small(level))?;
    let mut sheet = sheet(
        &json["name"],
        [level, &attributes["hp"]["max"], &details["xp"]["value"]],
        |ability| small(&data["abilities"][ability]["total"]),
        |save| small(&attributes["savingThrows"][save]["total"]),
    )?;
    if json["type"] != "character" {
        sheet.character.xp = None;
    }
    let mut take = |name: String, skill: &Value| {
        if let Some(bonus) = small(&skill["mod"])
            && skill["rank"].as_f64().is_none_or(|ranks| ranks > 0.0)
        {
            sheet.character.set_skill(&name, Some(bonus));
        }
    };
    for (key, name) in FOUNDRY_SKILLS
        .split(',')
        .filter_map(|entry| entry.split_once(' '))
    {
        let skill = &data["skills"][key];
        take(name.to_owned(), skill);
        for kind in skill["subSkills"]
            .as_object()
            .into_iter()
            .flat_map(|kinds| kinds.values())
            .take(20)
        {
            take(
                format!(
                    "{name} ({})",
                    kind["name"].as_str().unwrap_or_default().to_lowercase()
                ),
                kind,
            );
        }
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
    let books = attributes["spells"]["spellbooks"]
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| *key != "spelllike")
        .map(|own| own.1);
    if let Some(book) = books
        .filter(|book| small(&book["cl"]["total"]) > Some(0))
        .max_by_key(|book| small(&book["cl"]["total"]))
    {
        sheet.character.caster_level = small(&book["cl"]["total"]).unwrap_or(0);
        sheet.character.casting_ability = book["ability"]
            .as_str()
            .and_then(Ability::parse)
            .unwrap_or_default();
    }
    if sheet.character.skills.is_empty() {
        sheet.missing.push(Missing::Skills);
    }
    Some(sheet)
}

/// One character of what `ritual party --json` prints.
fn our_own(json: &Value) -> Option<PastedSheet> {
    let skills = json["skills"].as_object()?;
    small(&json["saves"]["fort"]).and(small(&json["abilities"]["str"]))?;
    let mut sheet = sheet(
        &json["name"],
        [&json["level"], &json["hp"], &json["xp"]],
        |ability| small(&json["abilities"][ability]),
        |save| small(&json["saves"][save]),
    )?;
    let character = &mut sheet.character;
    skills
        .iter()
        .take(200)
        .for_each(|(skill, bonus)| character.set_skill(skill, small(bonus)));
    character.feats = json["feats"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .take(200)
        .map(String::from)
        .collect();
    (character.npc, character.caster_level) = (
        json["npc"] == true,
        whole(&json["caster_level"], 0, MAX_SMALL).unwrap_or(0),
    );
    character.casting_ability = json["casting_ability"]
        .as_str()
        .and_then(Ability::parse)
        .unwrap_or_default();
    Some(sheet)
}
