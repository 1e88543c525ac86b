//! The tables that the workbench draws from when it plays GM.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::approach::Approach;
use super::numbers::SoloNumbers;
use crate::rules::consequence::Consequence;
use crate::rules::core::limits::MAX_LEVEL;
use crate::rules::spell::kind::EffectKind;

words! {
    /// Whom a backlash falls on besides the leader.
    #[derive(Default)]
    Caught { #[default] Circle = "circle", Leader = "leader", Bystander = "bystander", Area = "area" }
}

/// One thing that a table can give.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["text"]))]
pub struct TableEntry {
    /// May hold {leader}, {helper}, {spell}, {other}, {dice} and {level}.
    #[schemars(length(min = 1))]
    pub text: String,
    /// Words that must all hold for the entry to be drawn.
    pub fits: Vec<String>,
    /// For backlash and mishaps.
    pub caught: Caught,
    /// For backlash and mishaps: what lands on those who are caught.
    pub does: Option<Consequence>,
    /// For backlash: it is made from a spell's own numbers.
    pub twist: Option<Twist>,
    /// The loose end that it leaves, in a few words.
    pub thread: String,
    /// For complications and distractions.
    #[schemars(length(max = 9))]
    pub choices: Vec<Choice>,
    /// For found works.
    pub name: String,
    /// For found works.
    pub description: String,
    /// For found works.
    pub skills: Vec<String>,
    /// For found works.
    pub materials: String,
}

/// A table that is given replaces the workbench's own of that name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tables {
    pub backlash: Vec<TableEntry>,
    pub mishaps: Vec<TableEntry>,
    pub first_surprises: Vec<TableEntry>,
    pub faked_surprises: Vec<TableEntry>,
    pub work_surprises: Vec<TableEntry>,
    pub complications: Vec<TableEntry>,
    pub distractions: Vec<TableEntry>,
    pub found_openings: Vec<TableEntry>,
    pub found_endings: Vec<TableEntry>,
    pub found_descriptions: Vec<TableEntry>,
    pub found_origins: Vec<TableEntry>,
    pub found_cultures: Vec<TableEntry>,
    pub found_materials: Vec<TableEntry>,
    pub found_foci: Vec<TableEntry>,
    pub found_places: Vec<TableEntry>,
    pub found_targets: Vec<TableEntry>,
    pub found_diseases: Vec<TableEntry>,
    pub found_skills: Vec<TableEntry>,
    pub found_works: Vec<TableEntry>,
    pub customary_forms: Vec<TableEntry>,
    pub customary_materials: Vec<TableEntry>,
    /// Each `text` is skills, with commas between.
    pub suits: Vec<TableEntry>,
    pub found_signs: Vec<TableEntry>,
    pub needs: Vec<NeedEntry>,
    pub returning_needs: Vec<NeedEntry>,
    pub second_needs: Vec<NeedEntry>,
    pub adversaries: Vec<Adversary>,
    pub kindnesses: Vec<TableEntry>,
    pub lessons: Vec<TableEntry>,
    pub grudges: Vec<TableEntry>,
    pub names: Vec<TableEntry>,
    pub thread_complications: Vec<TableEntry>,
    pub twists: Vec<TableEntry>,
    pub loose_ends: Vec<TableEntry>,
    pub thread_twists: Vec<TableEntry>,
    pub oracle_actions: Vec<TableEntry>,
    pub oracle_qualities: Vec<TableEntry>,
    pub oracle_subjects: Vec<TableEntry>,
}

words! {
    /// How long a need can wait.
    #[derive(Default)]
    Urgency { Hours = "hours", #[default] Days = "days", Weeks = "weeks" }
}

/// A need as a table has it, with nobody's name, and no deadline or reward yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NeedEntry {
    pub kind: EffectKind,
    /// Such as "a ferryman".
    #[serde(default)]
    pub who: String,
    /// What is wrong. It may hold {name}, and in a returning need {Thread}.
    #[schemars(length(min = 1))]
    pub text: String,
    /// Whom the ritual is cast on, if not on the one who asks.
    #[serde(default)]
    pub subject: String,
    #[serde(default)]
    pub urgency: Urgency,
    /// The lowest level of ritual that will do, where the story asks for one.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_LEVEL))]
    pub level: i32,
    /// The least range in feet.
    #[serde(default)]
    #[schemars(range(min = 1, max = 100_000_000))]
    pub range: Option<i64>,
    /// The least duration in minutes.
    #[serde(default)]
    #[schemars(range(min = 1, max = 100_000_000))]
    pub duration: Option<i64>,
    /// The least radius in feet.
    #[serde(default)]
    #[schemars(range(min = 1, max = 100_000_000))]
    pub area: Option<i64>,
    /// The least number of creatures.
    #[serde(default)]
    #[schemars(range(min = 1, max = 100_000_000))]
    pub targets: Option<i64>,
    /// The built-in spells that the story allows. Left out, any of its kind will do.
    #[serde(default)]
    pub spells: Vec<String>,
    /// What a ritual for it may be limited to, such as "children".
    #[serde(default)]
    pub traits: Vec<String>,
    /// The story has an unwilling target who can be made helpless.
    #[serde(default)]
    pub helpless: bool,
    /// If it is not met, the caller is dead or gone, and is not heard from again.
    #[serde(default)]
    pub gone_if_missed: bool,
    /// How gold would meet it, if gold would.
    #[serde(default)]
    pub bought: String,
    /// How it is met with no ritual, if the oracle says so.
    #[serde(default)]
    pub other_way: String,
    /// What happens when it is met.
    #[serde(default)]
    pub met: String,
    /// What follows if it is not.
    #[serde(default)]
    pub missed: String,
    /// The loose end that missing it leaves.
    #[serde(default)]
    pub thread: String,
    /// Missing it costs the party gold.
    #[serde(default)]
    pub costs_gold: bool,
    /// What the caller left out, which makes a choice of it in a season.
    #[serde(default)]
    pub catch: String,
    /// The ways to take it, given the catch. The first must be open to anyone.
    #[serde(default)]
    #[schemars(length(max = 9))]
    pub approaches: Vec<Approach>,
    /// minor, major or mighty: the size of ritual that it suits.
    #[serde(default)]
    pub fits: Vec<String>,
}

/// Whom a season is played against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Adversary {
    #[schemars(length(min = 1))]
    pub name: String,
    /// How the trouble begins.
    pub opening: String,
    /// The signs of their ritual, which come in order through the season.
    pub omens: Vec<String>,
    /// What can be learned of them, in order.
    pub clues: Vec<String>,
    /// What it takes to stop them, and what follows either way.
    pub confrontation: NeedEntry,
    /// What they do during the season.
    #[serde(default)]
    pub deeds: Vec<Deed>,
    /// Their attack, their offer and their taking of {hostage}.
    #[serde(default)]
    pub last_night: Vec<String>,
    #[serde(default)]
    pub truce: Option<Truce>,
}

/// One way to meet a complication.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub label: String,
    pub price: Cost,
}

words! {
    /// What a choice costs the casting.
    Cost {
        Harder = "harder",
        MuchHarder = "much-harder",
        Delay = "delay",
        LoseHelper = "lose-helper",
        Interrupt = "interrupt",
        Distraction = "distraction",
        Disruption = "disruption",
    }
}

impl Cost {
    /// What it takes off the next check.
    pub fn penalty(self, numbers: &SoloNumbers) -> i32 {
        match self {
            Self::Harder => numbers.harder,
            Self::MuchHarder => numbers.much_harder,
            _ => 0,
        }
    }
}

/// Picks one table out of them all.
pub type TablePick = fn(&Tables) -> &Vec<TableEntry>;

words! {
    /// The ritual's spell lands on the circle, its healing wounds, or another spell lands.
    Twist { Turned = "turned", Reversed = "reversed", Other = "other" }
}

/// Something that an adversary does to the ritualist during the season.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Deed {
    pub text: String,
    /// The loose end that it leaves. With none, it takes a quarter of the purse.
    #[serde(default)]
    pub thread: String,
}

/// The other ending, which an adversary's clues open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Truce {
    /// What the ritualist would do.
    pub label: String,
    /// What comes of it.
    pub text: String,
    pub price: Sacrifice,
}

words! {
    /// What a truce costs: all the gold, every known ritual, the season's level, or the ritualist's place in the story.
    Sacrifice { Purse = "purse", Rituals = "rituals", Level = "level", Ritualist = "ritualist" }
}
