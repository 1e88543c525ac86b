//! A ritual as its file has it: flat, with inherited facts left out. The designer edits this.

pub mod context;
pub mod ritual;
mod shaping;
pub mod toll;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toll::Toll;

use crate::rules::consequence::{Consequence, Hits};
use crate::rules::core::dice::Dice;
use crate::rules::core::limits::{
    MAX_CROWD, MAX_GP, MAX_LEVEL, MAX_MINUTES, MAX_REPEATS, MAX_SKILLS, MAX_SMALL, MAX_SUCCESSES,
};
use crate::rules::core::name;
use crate::rules::core::skill::{self, Rarity};
use crate::rules::core::words::listing;
use crate::rules::spell::Spell;
use crate::rules::spell::ladder::{Duration, Range};

words! {
    /// How often a ritual can be cast.
    #[derive(Default)]
    Timing { #[default] Any = "any", Rare = "rare", VeryRare = "very-rare" }
}

words! {
    /// Which rules a design is cast by.
    #[derive(Default)]
    System { #[default] Ritual = "ritual", Mundane = "mundane", Weaving = "weaving", Channeled = "channeled", Incantation = "incantation", Occult = "occult" }
}

words! {
    /// Where an incantation or an occult ritual gets its DCs.
    #[derive(Default)]
    PricedBy { #[default] Print = "print", Tables = "tables" }
}

/// A ritual of any system.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["name"]))]
pub struct Design {
    #[schemars(length(min = 1))]
    pub name: String,
    pub system: System,
    /// For an incantation or an occult ritual: each skill's printed `dc`, or its book's tables.
    pub priced_by: PricedBy,
    pub tags: Vec<String>,
    /// For the players.
    pub description: String,
    /// Never shown to players.
    pub gm_notes: String,
    pub culture: String,
    /// The book and page that it is from.
    pub source: String,
    /// The ritual that this one was changed from.
    pub variant_of: String,
    /// Earlier names, which sheets and variants still follow.
    pub formerly: Vec<String>,
    /// A book's DC, in place of the sum. Standing and adjustments still count.
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub printed_dc: Option<i32>,
    /// Rolled on success, such as "1d8+5".
    pub effect_roll: Option<Dice>,
    pub spell: SpellFacts,
    pub effects: Effects,
    pub limitations: Limitations,
    pub casting: CastingNeeds,
    pub toll: Toll,
    /// What it does to each target. By default, what the catalogue says of its spell.
    pub success: Option<Consequence>,
    pub backlash: BacklashList,
    /// The GM's own changes to the DC.
    pub adjustments: Vec<Adjustment>,
}

/// A catalogue name, or else a level. Facts left out come from the catalogue.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpellFacts {
    pub name: String,
    #[schemars(range(min = 0, max = MAX_LEVEL))]
    pub level: Option<i32>,
    pub school: Option<String>,
    /// An incantation's further schools, which raise its DC by the tables.
    #[schemars(length(max = 8))]
    pub also_schools: Vec<String>,
    pub subschool: Option<String>,
    pub descriptors: Option<Vec<String>>,
    /// A stat line, or just a rung.
    pub range: Option<String>,
    /// A stat line, or just a rung.
    pub duration: Option<String>,
    pub target: Option<String>,
    pub area: Option<String>,
    pub effect: Option<String>,
    pub save: Option<String>,
}

impl SpellFacts {
    /// Every fact written out, so that a shared file stands alone.
    pub fn of(spell: &Spell, level: i32) -> Self {
        let fact = |text: &String| (!text.is_empty()).then(|| text.clone());
        Self {
            name: spell.name.clone(),
            level: Some(level),
            school: fact(&spell.school),
            also_schools: Vec::new(),
            subschool: fact(&spell.subschool),
            descriptors: (!spell.descriptors.is_empty()).then(|| spell.descriptors.clone()),
            range: fact(&spell.range),
            duration: fact(&spell.duration),
            target: fact(&spell.target),
            area: fact(&spell.area),
            effect: fact(&spell.effect),
            save: fact(&spell.save),
        }
    }
}

/// How the spell is stretched or shrunk.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Effects {
    /// The rung that the range ends on.
    pub range: Option<Range>,
    /// The rung that the duration ends on.
    pub duration: Option<Duration>,
    /// Doublings; negative for halvings.
    #[schemars(range(min = -MAX_REPEATS, max = MAX_REPEATS))]
    pub area: i32,
    pub multiple_targets: bool,
    /// Channeled: times that the spell's own duration is added again.
    #[schemars(range(min = 0, max = MAX_REPEATS))]
    pub extra_duration: i32,
    /// Channeled: times that the spell's own area is added again.
    #[schemars(range(min = 0, max = MAX_REPEATS))]
    pub extra_area: i32,
    /// Channeled: targets added.
    #[schemars(range(min = 0, max = MAX_REPEATS))]
    pub extra_targets: i32,
    /// Channeled: caster levels taken off the aura.
    #[schemars(range(min = 0, max = MAX_REPEATS))]
    pub aura_reduction: i32,
}

/// When, where and on whom it works.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Limitations {
    pub timing: Timing,
    /// Any words. The calendar knows the full and new moon, the solstices and the equinoxes.
    pub when: String,
    /// Words only: no DC.
    pub place: String,
    /// The one option of the spell that this ritual does.
    pub option: String,
    pub helpless_target: bool,
    pub limited_target: String,
    /// -3 unless given.
    #[schemars(range(min = -MAX_SMALL, max = 0))]
    pub limited_target_dc: Option<i32>,
}

/// How it is cast.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CastingNeeds {
    /// By default, every success is in Knowledge (arcana).
    #[schemars(length(max = MAX_SKILLS))]
    pub skills: Vec<SkillNeed>,
    /// Skills to learn it with, beyond the usual three.
    pub learn_with: Vec<String>,
    /// What is done and seen for each success, in the story's order.
    #[schemars(length(max = MAX_SUCCESSES))]
    pub steps: Vec<Step>,
    pub hour_per_check: bool,
    pub materials: String,
    #[schemars(range(min = 0, max = MAX_GP))]
    pub materials_gp: i32,
    pub focus: String,
    #[schemars(range(min = 0, max = MAX_GP))]
    pub focus_gp: i32,
    #[schemars(range(min = 0, max = MAX_CROWD))]
    pub min_helpers: i32,
    /// No limit unless given.
    #[schemars(range(min = 0, max = MAX_CROWD))]
    pub max_helpers: Option<i32>,
    /// An incantation's checks must be made as they are listed.
    pub in_order: bool,
    /// A published ritual's casting time. By default, ten minutes a check.
    #[schemars(range(min = 1, max = MAX_MINUTES))]
    pub minutes: Option<i32>,
    /// A published ritual's save DC, before the leader's modifier.
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub save_dc: Option<i32>,
    /// A weaving's own first skill.
    pub understanding: String,
}

/// A skill, and the successes needed in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkillNeed {
    #[schemars(length(min = 1))]
    pub name: String,
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = MAX_SUCCESSES))]
    pub successes: i32,
    /// By default Craft and Profession are rare, and Perform is unusual.
    #[serde(default)]
    pub rarity: Option<Rarity>,
    /// In a published ritual, other skills that will do as well.
    #[serde(default)]
    #[schemars(length(max = MAX_SKILLS))]
    pub or: Vec<String>,
    /// In a published ritual, this skill's own DC.
    #[serde(default)]
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub dc: Option<i32>,
}

fn one() -> i32 {
    1
}

impl CastingNeeds {
    /// Whether each check takes an hour, by its tick or by a printed casting time.
    pub fn is_slow(&self) -> bool {
        let checks = self
            .skills
            .iter()
            .map(|need| need.successes)
            .sum::<i32>()
            .max(1);
        self.minutes
            .map_or(self.hour_per_check, |minutes| minutes / checks >= 60)
    }
}

/// The words for one check. Any that are left out are drawn from the tables.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("type" = ["object", "string"]))]
pub struct Step {
    /// What the roller does.
    pub text: String,
    /// What is seen on a pass, and on a miss.
    pub pass: String,
    pub miss: String,
}

impl SkillNeed {
    pub fn new(name: &str, successes: i32) -> Self {
        Self {
            name: name.to_owned(),
            successes,
            rarity: None,
            or: Vec::new(),
            dc: None,
        }
    }

    /// The skill, and those that will do in its place.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.or)
    }

    /// "Heal or Survival".
    pub fn label(&self) -> String {
        listing(self.names(), " or ")
    }

    /// Takes "Heal or Survival" as a skill and its alternative.
    pub fn rename(&mut self, label: &str) {
        self.or = skill::alternatives(label);
        self.or.truncate(MAX_SKILLS);
        if !self.or.is_empty() {
            self.name = self.or.remove(0);
        }
    }

    pub fn rarity(&self) -> Rarity {
        self.rarity
            .unwrap_or_else(|| skill::usual_rarity(&self.name))
    }
}

/// What a failure can bring, and to whom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BacklashList {
    /// One is drawn when the casting fails.
    pub outcomes: Vec<Consequence>,
    pub hits_helpers: bool,
    /// Whom a published ritual's failure falls on, if not on those whom its rules name.
    pub hits: Option<Hits>,
}

impl Default for BacklashList {
    fn default() -> Self {
        Self {
            outcomes: Vec::new(),
            hits_helpers: true,
            hits: None,
        }
    }
}

/// A labelled change to the DC.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Adjustment {
    pub label: String,
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub dc: i32,
}

impl Design {
    /// Keeps the old name, so that sheets and variants still find the ritual.
    pub fn remember_name(&mut self, old: &str) {
        let present = &self.name;
        name::remove(&mut self.formerly, present);
        if !name::same(old, present) {
            name::add(&mut self.formerly, old);
        }
    }

    /// Adds to or takes from the skills' counts until they come to `successes`.
    pub fn share_out(&mut self, successes: i32) {
        let skills = &mut self.casting.skills;
        // Counts that come with their own DCs are a book's, and owe nothing to the level.
        if skills.iter().any(|skill| skill.dc.is_some()) {
            return;
        }
        skills.truncate(successes.max(1) as usize);
        while !skills.is_empty() {
            let spare = skills.iter().map(|skill| skill.successes).sum::<i32>() - successes.max(1);
            let chosen = match spare {
                0 => return,
                1.. => skills.iter_mut().max_by_key(|skill| skill.successes),
                _ => skills.iter_mut().min_by_key(|skill| skill.successes),
            };
            if let Some(skill) = chosen {
                skill.successes -= spare.signum();
            }
        }
    }
}
