//! Spells as facts.

use crate::rules::core::words::Word;
pub mod aim;
pub mod catalogue;
pub mod gloss;
pub mod kind;
pub mod ladder;
pub mod measure;

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::consequence::Consequence;
use crate::rules::consequence::meaning::Hazard;
use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::core::name;
use gloss::{Gloss, SpellTrait};
use ladder::{Duration, Range};

pub const SCHOOLS: [&str; 9] = [
    "Abjuration",
    "Conjuration",
    "Divination",
    "Enchantment",
    "Evocation",
    "Illusion",
    "Necromancy",
    "Transmutation",
    "Universal",
];

/// In the order in which a spell's level is taken.
pub const CLASSES: [&str; 6] = ["Sor/Wiz", "Clr", "Drd", "Brd", "Pal", "Rgr"];

/// A spell's stat lines.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    #[schemars(length(min = 1))]
    pub name: String,
    /// Needed unless `levels` is given.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_LEVEL))]
    pub level: Option<i32>,
    /// The level for each class, such as { "Sor/Wiz" = 2, Clr = 3 }.
    #[serde(default)]
    #[schemars(extend("additionalProperties" = { "type": "integer", "minimum": 0, "maximum": MAX_LEVEL }))]
    pub levels: BTreeMap<String, i32>,
    #[serde(default)]
    pub school: String,
    #[serde(default)]
    pub subschool: String,
    #[serde(default)]
    pub descriptors: Vec<String>,
    #[serde(default)]
    pub range: String,
    #[serde(default)]
    pub duration: String,
    #[serde(default)]
    pub target: String,
    #[serde(default)]
    pub area: String,
    #[serde(default)]
    pub effect: String,
    #[serde(default)]
    pub save: String,
    /// What it does to a target, as a ritual's [success] says it. An empty table does nothing to a sheet.
    #[serde(default, rename = "does")]
    pub own_does: Option<Box<Consequence>>,
    /// One line on what it does, which the picker shows and searches.
    #[serde(default, rename = "summary")]
    pub own_summary: String,
    #[serde(skip)]
    pub gloss: Option<Arc<Gloss>>,
    /// The file that a homebrew spell is from.
    #[serde(skip)]
    pub origin: Option<String>,
}

impl Spell {
    pub fn level_for(&self, class: &str) -> Option<i32> {
        let own = self
            .levels
            .iter()
            .find(|(listed, _)| name::same(listed, class))
            .map(|(_, level)| *level);
        // A few spells are for wizards alone.
        if own.is_none() && class == CLASSES[0] {
            return self.levels.get("Wiz").copied();
        }
        own
    }

    /// The level that a ritual takes unless it says otherwise.
    pub fn usual_level(&self) -> i32 {
        let by_class = || CLASSES.iter().find_map(|class| self.level_for(class));
        self.level
            .or_else(by_class)
            .or_else(|| self.levels.values().copied().min())
            .unwrap_or(0)
    }

    /// Every level that some class has it at, lowest first.
    pub fn level_choices(&self) -> Vec<i32> {
        let mut levels: Vec<i32> = self
            .levels
            .values()
            .copied()
            .chain([self.usual_level()])
            .collect();
        levels.sort_unstable();
        levels.dedup();
        levels
    }

    /// Where it is from: the SRD, or one of the library's files.
    pub fn source(&self) -> &str {
        self.origin.as_deref().unwrap_or("SRD")
    }

    pub fn range_rung(&self) -> Option<Range> {
        Range::of(&self.range)
    }

    pub fn duration_rung(&self) -> Option<Duration> {
        Duration::of(&self.duration)
    }

    pub fn is_instantaneous(&self) -> bool {
        self.duration_rung() == Some(Duration::Instantaneous)
    }

    pub fn is_on_a_creature(&self) -> bool {
        let target = self.target.to_lowercase();
        ["creature", "humanoid", "animal"]
            .iter()
            .any(|word| target.contains(word))
    }

    pub fn is_on_a_thing(&self) -> bool {
        let target = self.target.to_lowercase();
        let things = ["door", "object", "weapon", "armor", "portal"];
        things.iter().any(|thing| target.contains(thing)) && !self.is_on_a_creature()
    }

    /// Whether it harms, as far as its stat lines tell.
    pub fn is_hostile(&self) -> bool {
        let save = self.save.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| save.contains(word));
        let is_resisted =
            has(&["will", "fortitude", "reflex"]) && !has(&["harmless", "disbelief", "(object)"]);
        is_resisted || self.is_a_shot() || self.has_trait(SpellTrait::Hostile)
    }

    pub fn has_area(&self) -> bool {
        let sized = [
            "radius", "cube", "square", "wall", "spread", "sphere", "line", "cloud",
        ];
        let effect = self.effect.to_lowercase();
        !self.area.is_empty() || sized.iter().any(|word| effect.contains(word))
    }

    /// What a ward could stop it as.
    pub fn nature(&self) -> Vec<Hazard> {
        self.words()
            .iter()
            .filter_map(|word| Hazard::parse(word))
            .collect()
    }

    /// Takes every fact that it doesn't give from an earlier spell of its name.
    pub(super) fn inherit(&mut self, earlier: &Self) {
        fn fill<T: Clone + Default + PartialEq>(own: &mut T, earlier: &T) {
            if *own == T::default() {
                own.clone_from(earlier);
            }
        }
        fill(&mut self.levels, &earlier.levels);
        fill(&mut self.school, &earlier.school);
        fill(&mut self.subschool, &earlier.subschool);
        fill(&mut self.descriptors, &earlier.descriptors);
        fill(&mut self.range, &earlier.range);
        fill(&mut self.duration, &earlier.duration);
        fill(&mut self.save, &earlier.save);
        fill(&mut self.own_does, &earlier.own_does);
        fill(&mut self.own_summary, &earlier.own_summary);
        // What it is aimed at is one fact, however it is said.
        if self.target.is_empty() && self.area.is_empty() && self.effect.is_empty() {
            Self {
                target: self.target,
                area: self.area,
                effect: self.effect,
                ..
            } = earlier.clone();
        }
        self.gloss.clone_from(&earlier.gloss);
    }

    /// Whether nobody would resist it.
    pub fn is_harmless(&self) -> bool {
        self.save.to_lowercase().contains("harmless") || self.target.eq_ignore_ascii_case("you")
    }

    /// The school without "greater" or "lesser", in lower case.
    pub fn plain_school(&self) -> String {
        let school = name::fold(&self.school);
        let words = school
            .split([' ', ','])
            .filter(|word| !matches!(*word, "" | "greater" | "lesser"));
        words.collect::<Vec<_>>().join(" ")
    }

    /// School, subschool and descriptors in lower case. "Fire or Cold" is both words.
    pub fn words(&self) -> Vec<String> {
        let mut words = vec![self.plain_school(), name::fold(&self.school)];
        for fact in std::iter::once(&self.subschool).chain(&self.descriptors) {
            words.extend(
                name::fold(fact)
                    .replace(" or ", ",")
                    .split(',')
                    .map(|word| word.trim().to_owned()),
            );
        }
        words.retain(|word| !word.is_empty());
        words.dedup();
        words
    }
}
