//! `ritual party`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Call;
use super::output::{self, CommandError};
use crate::report::format::{Page, Piece};
use crate::report::gold;
use crate::report::play::sheet;
use crate::rules::consequence::condition::Condition;
use crate::rules::consequence::harm::Harm;
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::Moment;
use crate::rules::core::words::{Word, thousands};
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::character::{Character, Thaumaturge};
use crate::rules::party::health::Health;

/// One character in the answer of `party`. Abilities, saves and skills are the unharmed totals.
#[derive(Serialize)]
struct SheetJson<'a> {
    name: &'a str,
    npc: bool,
    level: i32,
    hp: Option<i32>,
    hp_now: Option<i32>,
    state: &'static str,
    abilities: BTreeMap<&'static str, i32>,
    saves: BTreeMap<&'static str, i32>,
    skills: &'a BTreeMap<String, i32>,
    feats: &'a [String],
    caster_level: i32,
    casting_ability: Ability,
    xp: Option<i32>,
    harm: String,
    diseases: &'a [String],
    conditions: Vec<SheetCondition<'a>>,
    learned: &'a [String],
    mastered: &'a [String],
    schools: &'a [String],
    spells: &'a [String],
    thaumaturge: &'a Option<Thaumaturge>,
    /// The rest of the sheet as the party's file has it, so that `import` loses nothing.
    stored: serde_json::Value,
}

#[derive(Serialize)]
struct SheetCondition<'a> {
    name: &'a str,
    from: &'a str,
    ends: Option<Moment>,
    checks: i32,
    saves: i32,
    temporary_hp: i32,
}

impl<'a> SheetJson<'a> {
    fn of(character: &'a Character, numbers: &HarmNumbers) -> Self {
        let condition = |own: &'a Condition| SheetCondition {
            name: &own.name,
            from: &own.from,
            ends: own.ends,
            checks: own.on_checks(),
            saves: own.on_all_saves(),
            temporary_hp: own.temporary_hp,
        };
        Self {
            name: &character.name,
            npc: character.npc,
            level: character.level,
            hp: character.hp,
            hp_now: character.present_hp(numbers),
            state: match character.health(numbers) {
                Health::Fit => "well",
                Health::Disabled | Health::Helpless => "disabled",
                Health::Dying => "dying",
                Health::Dead => "dead",
            },
            abilities: Ability::ALL
                .iter()
                .map(|own| (own.word(), character.abilities.get(*own)))
                .collect(),
            saves: SaveKind::ALL
                .iter()
                .map(|own| (own.word(), character.unharmed_save(*own)))
                .collect(),
            skills: &character.skills,
            feats: &character.feats,
            caster_level: character.caster_level,
            casting_ability: character.casting_ability,
            xp: character.xp,
            harm: sheet::harm_words(&character.harm),
            diseases: &character.harm.diseases,
            conditions: character.conditions.iter().map(condition).collect(),
            learned: &character.learned,
            mastered: &character.mastered,
            schools: &character.schools,
            spells: &character.spells,
            thaumaturge: &character.thaumaturge,
            stored: serde_json::json!({ "performed": character.performed, "needs_clue": character.needs_clue, "owes_favour": character.owes_favour, "notes": character.notes, "harm": character.harm, "conditions": character.conditions }),
        }
    }
}

impl Call {
    pub fn blank_sheet(&self) -> output::CommandResult {
        let blank = crate::library::import::sheet::BLANK;
        self.output.page(
            || serde_json::json!({ "text": blank }),
            || Page(vec![Piece::Verbatim(blank.trim_end().into())]),
        )
    }
    pub fn party(&self, name: Option<&str>) -> output::CommandResult {
        self.need_party()?;
        self.need_house_rules()?;
        let (party, context) = (&self.library.party, self.library.context());
        let characters: Vec<&Character> = match name {
            Some(name) => vec![party.find(name).map_err(CommandError::wrong_call)?],
            None => party.characters.iter().collect(),
        };
        let page = || {
            let mut page = Page::default();
            page.fact("Clock", party.clock.to_string());
            page.fact("Purse", party.gp.map(gold).unwrap_or_default());
            for character in &characters {
                page.append(sheet::state(character, context));
                // Harm is told above, so these are the unharmed figures, as `import` needs them.
                let unharmed = Character {
                    harm: Harm::default(),
                    conditions: Vec::new(),
                    ..(*character).clone()
                };
                page.fact(
                    "Max HP",
                    character
                        .hp
                        .filter(|hp| character.most_hp(&context.rules.harm) != Some(*hp))
                        .map(thousands)
                        .unwrap_or_default(),
                );
                page.append(sheet::details(&unharmed, context));
                page.append(sheet::gm_details(character));
            }
            page
        };
        let sheets = characters
            .iter()
            .map(|character| SheetJson::of(character, &context.rules.harm));
        self.output.page(|| sheets.collect::<Vec<_>>(), page)
    }
}
