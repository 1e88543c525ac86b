//! A character's sheet, and its numbers as harm leaves them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::consequence::Weariness;
use crate::rules::consequence::condition::{self, Condition};
use crate::rules::consequence::harm::Harm;
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::abilities::Scores;
use crate::rules::core::identity::Identity;
use crate::rules::core::limits::{MAX_HP, MAX_SMALL, MAX_XP};
use crate::rules::core::name;
use crate::rules::core::skill::{self, Ability};
use crate::rules::core::time::Moment;
use crate::rules::core::words::typed_number;
use crate::rules::house::numbers::HarmNumbers;

pub const RITUAL_MAGIC: &str = "Ritual Magic";
pub const RITUAL_MASTERY: &str = "Ritual Mastery";
pub const RITUAL_CASTER: &str = "Ritual Caster";

/// A character's sheet, unharmed, and the harm that they have taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["name"]))]
pub struct Character {
    #[schemars(length(min = 1))]
    pub name: String,
    /// The workbench writes this, so that the journal follows a change of name.
    pub id: Option<Identity>,
    /// NPCs are listed apart, and not offered as helpers unasked.
    pub npc: bool,
    #[schemars(range(min = 1, max = MAX_SMALL))]
    pub level: i32,
    /// They help with one casting, and then leave the party.
    pub owes_favour: bool,
    /// Unharmed. Without it, damage is still counted.
    #[schemars(range(min = 1, max = MAX_HP))]
    pub hp: Option<i32>,
    pub abilities: Scores,
    /// Totals, unharmed. One that is left out is the Con, Dex or Wis modifier.
    pub saves: Saves,
    /// Left out, XP is not counted.
    #[schemars(range(min = 0, max = MAX_XP))]
    pub xp: Option<i32>,
    pub casting_ability: Ability,
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub caster_level: i32,
    /// Ritual Magic, Ritual Mastery and Ritual Caster matter here.
    pub feats: Vec<String>,
    /// Total bonuses, unharmed.
    #[schemars(extend("additionalProperties" = { "type": "integer", "minimum": -MAX_SMALL, "maximum": MAX_SMALL }))]
    pub skills: BTreeMap<String, i32>,
    pub learned: Vec<String>,
    /// Mastered implies learned.
    pub mastered: Vec<String>,
    /// Rituals that the character has led to their end.
    pub performed: Vec<String>,
    /// Rituals that can't be studied again until the GM grants a clue.
    pub needs_clue: Vec<String>,
    /// A channeler's Spellcasting feats.
    pub schools: Vec<String>,
    /// A channeler's known spells.
    pub spells: Vec<String>,
    pub notes: String,
    pub thaumaturge: Option<Thaumaturge>,
    pub conditions: Vec<Condition>,
    pub harm: Harm,
    /// The workbench writes this. They sleep at dawn if eight hours lie between it and the dawn.
    pub free_from: Option<Moment>,
}

identified!(Character, name);

/// A character's saving throws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Saves {
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub fort: Option<i32>,
    #[serde(rename = "ref")]
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub reflex: Option<i32>,
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub will: Option<i32>,
}

impl Saves {
    pub fn get(mut self, kind: SaveKind) -> Option<i32> {
        *self.at(kind)
    }

    pub fn at(&mut self, kind: SaveKind) -> &mut Option<i32> {
        match kind {
            SaveKind::Fortitude => &mut self.fort,
            SaveKind::Reflex => &mut self.reflex,
            SaveKind::Will => &mut self.will,
        }
    }
}

impl Default for Character {
    fn default() -> Self {
        Self {
            name: String::new(),
            id: None,
            npc: false,
            level: 1,
            owes_favour: false,
            hp: None,
            abilities: Scores::default(),
            saves: Saves::default(),
            xp: None,
            casting_ability: Ability::Int,
            caster_level: 0,
            feats: Vec::new(),
            skills: BTreeMap::new(),
            learned: Vec::new(),
            mastered: Vec::new(),
            performed: Vec::new(),
            needs_clue: Vec::new(),
            schools: Vec::new(),
            spells: Vec::new(),
            notes: String::new(),
            thaumaturge: None,
            conditions: Vec::new(),
            harm: Harm::default(),
            free_from: None,
        }
    }
}

/// What a character who can weave has besides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Thaumaturge {
    /// The highest level that they can weave.
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub art_level: i32,
    #[schemars(length(min = 1))]
    pub understanding: String,
    #[schemars(length(min = 1))]
    pub shaping: String,
    /// Words matched against a weaving's tags, school, subschool and descriptors.
    pub path: Vec<String>,
    /// Part of the path without being repeated there.
    pub focus: Vec<String>,
}

impl Default for Thaumaturge {
    fn default() -> Self {
        let (understanding, shaping) = (skill::ARCANA.into(), skill::SPELLCRAFT.into());
        Self {
            art_level: 0,
            understanding,
            shaping,
            path: Vec::new(),
            focus: Vec::new(),
        }
    }
}

/// A bonus in a skill, and whether the sheet lists it or it is only the key ability.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bonus {
    pub value: i32,
    pub listed: bool,
}

impl Character {
    pub fn as_told(&self) -> Self {
        let mut sheet = self.clone();
        sheet.conditions.retain(|own| !own.is_hidden());
        sheet
    }

    /// Whether their casting ability means anything.
    pub fn is_caster(&self) -> bool {
        self.caster_level > 0
            || self.thaumaturge.is_some()
            || self.casting_ability != Ability::default()
    }

    pub fn has_feat(&self, feat: &str) -> bool {
        name::listed(&self.feats, feat)
    }

    /// The sheet's own spelling of a skill, and its unharmed bonus.
    pub fn listed_skill(&self, skill: &str) -> Option<(&String, &i32)> {
        if let Some(same) = self
            .skills
            .iter()
            .find(|own| name::same_skill(own.0, skill))
        {
            return Some(same);
        }
        if let Some(family) = skill::any_of(skill) {
            return self
                .skills
                .iter()
                .filter(|own| skill::family(own.0).eq_ignore_ascii_case(family))
                .max_by_key(|own| own.1);
        }
        if !skill::is_perform(skill) {
            return None;
        }
        self.skills
            .iter()
            .find(|own| skill::same_instruments(own.0, skill))
    }

    /// The sheet's skill that stands in for one of another edition.
    pub fn stand_in_for(&self, skill: &str) -> Option<&String> {
        if self.listed_skill(skill).is_some() {
            return None;
        }
        let other = skill::other_name(skill)?;
        Some(self.listed_skill(other)?.0)
    }

    pub fn set_skill(&mut self, skill: &str, bonus: Option<i32>) {
        let spelling = self
            .listed_skill(skill)
            .map_or(skill, |listed| listed.0)
            .to_owned();
        match bonus {
            Some(bonus) => self.skills.insert(spelling, bonus),
            None => self.skills.remove(&spelling),
        };
    }

    /// Takes a line such as "arcana 14, spellcraft +12, conc 9". A skill with no number keeps its own, or has 0.
    pub fn enter_skills(&mut self, line: &str, known: &[String]) {
        let has_numbers = line.contains(|c: char| c.is_ascii_digit());
        for entry in line
            .split(|c| has_numbers && matches!(c, ',' | ';'))
            .map(str::trim)
        {
            let stem = entry.trim_end_matches(|c: char| c.is_ascii_digit() || "+-− ".contains(c));
            let bonus = typed_number(&entry[stem.len()..])
                .map(|bonus| bonus.clamp((-MAX_SMALL).into(), MAX_SMALL.into()) as i32);
            let typed = stem.trim_end_matches([':', '=', ' ']);
            if !typed.is_empty() {
                let skill = skill::meant(typed, known).unwrap_or_else(|| typed.to_owned());
                self.set_skill(
                    &skill,
                    bonus
                        .or(self.listed_skill(&skill).map(|own| *own.1))
                        .or(Some(0)),
                );
            }
        }
    }

    /// Their own weariness, or a condition's if that is worse.
    pub fn weariness(&self) -> Option<Weariness> {
        let named = self
            .conditions
            .iter()
            .filter_map(|own| own.meaning().weariness);
        named.chain(self.harm.weariness).max()
    }

    pub fn score(&self, ability: Ability, numbers: &HarmNumbers) -> i32 {
        let other_loss = match (ability, self.weariness()) {
            (Ability::Con, _) => self.harm.spell_damage,
            (Ability::Str | Ability::Dex, Some(Weariness::Fatigued)) => numbers.fatigued,
            (Ability::Str | Ability::Dex, Some(Weariness::Exhausted)) => numbers.exhausted,
            _ => 0,
        };
        let harmed =
            self.abilities.get(ability) - self.harm.ability_damage.get(ability) - other_loss;
        // A condition alone never takes a score to 0.
        let least = harmed.clamp(0, 1);
        if self
            .conditions
            .iter()
            .any(|own| own.meaning().abilities_at_one.contains(&ability))
        {
            return least;
        }
        let by_conditions = condition::total(&self.conditions, |own| own.on_ability(ability));
        harmed
            .saturating_add(by_conditions)
            .clamp(least, 2 * MAX_SMALL)
    }

    pub fn modifier(&self, ability: Ability, numbers: &HarmNumbers) -> i32 {
        skill::modifier(self.score(ability, numbers))
    }

    pub fn modifier_lost(&self, ability: Ability, numbers: &HarmNumbers) -> i32 {
        skill::modifier(self.abilities.get(ability)) - self.modifier(ability, numbers)
    }

    pub fn casting_modifier(&self, numbers: &HarmNumbers) -> i32 {
        self.modifier(self.casting_ability, numbers)
    }

    fn drain(&self, numbers: &HarmNumbers) -> i32 {
        self.harm.negative_levels * numbers.negative_level_penalty
    }

    pub fn present_level(&self, numbers: &HarmNumbers) -> i32 {
        (self.level - self.drain(numbers)).max(1)
    }

    pub fn present_caster_level(&self, numbers: &HarmNumbers) -> i32 {
        (self.caster_level - self.drain(numbers)).max(0)
    }

    pub fn unharmed_save(&self, kind: SaveKind) -> i32 {
        self.saves
            .get(kind)
            .unwrap_or_else(|| skill::modifier(self.abilities.get(kind.ability())))
    }

    pub fn save(&self, kind: SaveKind, numbers: &HarmNumbers) -> i32 {
        self.unharmed_save(kind) - self.modifier_lost(kind.ability(), numbers) - self.drain(numbers)
            + condition::total(&self.conditions, |own| own.on_save(kind))
    }

    pub fn bonus(&self, skill: &str, numbers: &HarmNumbers) -> Bonus {
        let key = || skill::key_ability(skill);
        let listed = self
            .listed_skill(skill)
            .or_else(|| self.listed_skill(skill::other_name(skill)?));
        let value = match listed {
            // The usual case, which every what-if meets for each member and skill.
            Some((_, bonus)) if self.harm == Harm::default() && self.conditions.is_empty() => {
                *bonus
            }
            Some((_, bonus)) => bonus - key().map_or(0, |key| self.modifier_lost(key, numbers)),
            None => key().map_or(0, |key| self.modifier(key, numbers)),
        };
        Bonus {
            value: value - self.drain(numbers)
                + condition::total(&self.conditions, Condition::on_checks),
            listed: listed.is_some() || Ability::checked_by(skill).is_some(),
        }
    }
}
