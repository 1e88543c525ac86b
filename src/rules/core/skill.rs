//! Abilities, and the skills keyed to them.

use super::name;
use super::words::Word;

words! {
    /// One of the six ability scores.
    #[derive(Default)]
    Ability { Str = "str", Dex = "dex", Con = "con", #[default] Int = "int", Wis = "wis", Cha = "cha" }
}

impl Ability {
    pub fn label(self) -> &'static str {
        ["Str", "Dex", "Con", "Int", "Wis", "Cha"][self as usize]
    }

    pub fn full_name(self) -> &'static str {
        [
            "Strength",
            "Dexterity",
            "Constitution",
            "Intelligence",
            "Wisdom",
            "Charisma",
        ][self as usize]
    }

    /// The ability that a check of this name is, if it is one and not a skill.
    pub fn checked_by(check: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|ability| check.eq_ignore_ascii_case(ability.full_name()))
    }
}

pub fn modifier(score: i32) -> i32 {
    (score - 10).div_euclid(2)
}

words! {
    /// How few people have a skill.
    Rarity { Common = "common", Unusual = "unusual", Rare = "rare" }
}

pub const ARCANA: &str = "Knowledge (arcana)";
pub const CONCENTRATION: &str = "Concentration";
pub const SPELLCRAFT: &str = "Spellcraft";
/// The skills that any ritual can be learned with.
pub const STUDY_SKILLS: [&str; 3] = [ARCANA, "Knowledge (religion)", "Knowledge (nature)"];

const KEYED: [(Ability, &[&str]); 6] = [
    (
        Ability::Int,
        &[
            "Knowledge",
            SPELLCRAFT,
            "Craft",
            "Appraise",
            "Decipher Script",
            "Disable Device",
            "Forgery",
            "Search",
        ],
    ),
    (
        Ability::Cha,
        &[
            "Perform",
            "Bluff",
            "Diplomacy",
            "Disguise",
            "Gather Information",
            "Handle Animal",
            "Intimidate",
            "Use Magic Device",
        ],
    ),
    (
        Ability::Wis,
        &[
            "Heal",
            "Listen",
            "Profession",
            "Sense Motive",
            "Spot",
            "Survival",
        ],
    ),
    (Ability::Con, &[CONCENTRATION]),
    (
        Ability::Dex,
        &[
            "Balance",
            "Escape Artist",
            "Hide",
            "Move Silently",
            "Open Lock",
            "Ride",
            "Sleight of Hand",
            "Tumble",
            "Use Rope",
        ],
    ),
    (Ability::Str, &["Climb", "Jump", "Swim"]),
];

/// Skills of Pathfinder's, which are known and not suggested.
const PATHFINDER: [(Ability, &[&str]); 3] = [
    (Ability::Dex, &["Acrobatics", "Fly", "Stealth"]),
    (Ability::Int, &["Linguistics"]),
    (Ability::Wis, &["Perception"]),
];

/// One skill under the names of two editions.
const RENAMED: [[&str; 2]; 3] = [
    ["Perception", "Spot"],
    ["Linguistics", "Decipher Script"],
    ["Knowledge (arcane lore)", ARCANA],
];

const SPECIALTIES: [(&str, &[&str]); 4] = [
    (
        "Knowledge",
        &[
            "arcana",
            "religion",
            "nature",
            "history",
            "the planes",
            "geography",
            "local",
            "dungeoneering",
        ],
    ),
    ("Perform", &["dance", "drums", "oratory", "sing", "strings"]),
    (
        "Craft",
        &[
            "alchemy",
            "carpentry",
            "calligraphy",
            "smithing",
            "stonemasonry",
        ],
    ),
    ("Profession", &["engineer", "herbalist", "sailor", "miner"]),
];

/// `text` up to an ASCII mark. Going by bytes is several times quicker than `split`, on words this short.
fn before(text: &str, is_mark: impl Fn(u8) -> bool) -> &str {
    text.bytes()
        .position(is_mark)
        .map_or(text, |at| &text[..at])
}

/// "Perform" of "Perform (drums)" or "Perform: drums".
pub fn family(skill: &str) -> &str {
    let stem = before(skill, |byte| matches!(byte, b'(' | b':' | b',')).trim();
    let first = before(stem, |byte| byte == b' ');
    if SPECIALTIES
        .iter()
        .any(|(family, _)| first.eq_ignore_ascii_case(family))
    {
        first
    } else {
        stem
    }
}

/// "Perform" of "Perform (any)", which any kind of it will do for.
pub fn any_of(skill: &str) -> Option<&str> {
    let kind = short(skill);
    (has_specialties(skill) && (kind == "any" || kind.starts_with("any "))).then(|| family(skill))
}

/// "drums" of "Perform (drums)", for narrow places.
pub fn short(skill: &str) -> &str {
    let specialty = skill
        .split_once(['(', ':'])
        .map(|(_, rest)| rest.trim_end_matches(')').trim());
    specialty.filter(|s| !s.is_empty()).unwrap_or(skill)
}

/// `None` for a skill of the GM's own.
pub fn key_ability(skill: &str) -> Option<Ability> {
    let family = family(skill);
    // Every what-if asks this for each member and skill, and the spelling is nearly always exact.
    let exact = KEYED.iter().find(|(_, skills)| skills.contains(&family));
    let loose = || {
        KEYED
            .iter()
            .chain(&PATHFINDER)
            .find(|(_, skills)| skills.iter().any(|s| name::same(s, family)))
    };
    exact
        .or_else(loose)
        .map(|keyed| keyed.0)
        .or_else(|| Ability::checked_by(skill))
}

/// What another edition calls a skill.
pub fn other_name(skill: &str) -> Option<&'static str> {
    RENAMED
        .iter()
        .find_map(|pair| Some(pair[1 - pair.iter().position(|own| name::same_skill(own, skill))?]))
}

/// Whether two skills differ only in the word that "Perform (wind instruments)" can do without.
pub fn same_instruments(a: &str, b: &str) -> bool {
    let bare = |skill: &str| {
        name::skill_key(skill)
            .trim_end_matches("instruments")
            .trim_end_matches('s')
            .to_owned()
    };
    is_perform(a) && is_perform(b) && bare(a) == bare(b)
}

pub fn is_perform(skill: &str) -> bool {
    skill
        .get(..7)
        .is_some_and(|start| start.eq_ignore_ascii_case("Perform"))
}

/// Whether a skill comes in kinds, as Knowledge does, so that what is in its brackets is part of its name.
pub fn has_specialties(skill: &str) -> bool {
    SPECIALTIES
        .iter()
        .any(|(own, _)| family(skill).eq_ignore_ascii_case(own))
}

/// The skills in "Heal or Survival", or in "Knowledge (nature or local)".
pub fn alternatives(label: &str) -> Vec<String> {
    let mut skills: Vec<String> = Vec::new();
    let mut open_family = None;
    for part in label
        .split(" or ")
        .map(str::trim)
        .filter(|part| !part.is_empty())
    {
        let mut skill = match open_family {
            Some(family) => format!("{family} ({part}"),
            None => part.to_owned(),
        };
        if skill.ends_with(')') {
            open_family = None;
        } else if skill.contains('(') {
            open_family = open_family.or(part.split_once('(').map(|(family, _)| family.trim()));
            skill.push(')');
        }
        skills.push(skill);
    }
    skills
}

/// The one known skill that a few letters mean: "arcana", "conc" or "know religion".
pub fn meant(typed: &str, known: &[String]) -> Option<String> {
    if let Some(exact) = known.iter().find(|skill| name::same_skill(skill, typed)) {
        return Some(exact.clone());
    }
    let mut fitting = known.iter().filter(|skill| name::is_begun_by(skill, typed));
    fitting
        .next()
        .filter(|first| fitting.all(|other| name::same_skill(first, other)))
        .cloned()
}

pub fn usual_rarity(skill: &str) -> Rarity {
    let family = family(skill);
    let is = |name: &str| family.eq_ignore_ascii_case(name);
    if is("Craft") || is("Profession") {
        Rarity::Rare
    } else if is("Perform") {
        Rarity::Unusual
    } else {
        Rarity::Common
    }
}

pub fn is_arcane(skill: &str) -> bool {
    [ARCANA, SPELLCRAFT, "Use Magic Device"]
        .iter()
        .any(|arcane| name::same_skill(arcane, skill))
}

/// Every skill of 3.5's and of Pathfinder's, without its kinds.
pub fn families() -> impl Iterator<Item = &'static str> {
    KEYED
        .iter()
        .chain(&PATHFINDER)
        .flat_map(|keyed| keyed.1)
        .copied()
}

/// The skills to offer while one is being typed.
pub fn known() -> Vec<String> {
    let spelled = |family: &&str| match SPECIALTIES.iter().find(|s| s.0 == *family) {
        Some((_, kinds)) => kinds
            .iter()
            .map(|kind| format!("{family} ({kind})"))
            .collect(),
        None => vec![(*family).to_owned()],
    };
    KEYED
        .iter()
        .flat_map(|keyed| keyed.1)
        .flat_map(spelled)
        .collect()
}
