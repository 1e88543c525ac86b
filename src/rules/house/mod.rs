//! The numbers and tables in force: the standard ones, with a group's own laid over them.

pub mod approach;
pub mod books;
pub mod calendar;
pub mod numbers;
mod prices;
pub mod tables;

use std::sync::LazyLock;

use numbers::{
    Calendar, CastingPrices, ChanneledNumbers, Dc, EffectPrices, HarmNumbers, LimitationPrices,
    SoloNumbers, SpellNumbers, StudyNumbers, TollPrices, WeavingNumbers,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tables::Tables;

use crate::rules::consequence::disease::Disease;
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::house::books::{IncantationNumbers, OccultNumbers};

pub static STANDARD: LazyLock<HouseRules> = LazyLock::new(HouseRules::default);

/// What a group changes in the rules. Everything left out keeps its standard value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HouseRules {
    /// Leave the starter rituals out of the library.
    pub hide_starters: bool,
    /// Leave out just these starters. Deleting a starter adds it here.
    pub hidden_starters: Vec<String>,
    /// The group's own modifiers, offered as rows in the designer.
    pub modifiers: Vec<HouseModifier>,
    /// Diseases of the group's own, with their numbers.
    pub diseases: Vec<Disease>,
    pub dc: Dc,
    pub effects: EffectPrices,
    pub limitations: LimitationPrices,
    pub casting: CastingPrices,
    pub toll: TollPrices,
    pub spell: SpellNumbers,
    pub study: StudyNumbers,
    pub weaving: WeavingNumbers,
    pub channeled: ChanneledNumbers,
    pub incantation: IncantationNumbers,
    pub occult: OccultNumbers,
    pub harm: HarmNumbers,
    pub calendar: Calendar,
    pub solo: SoloNumbers,
    pub tables: Tables,
}

/// Saved in a ritual as a plain adjustment, so that the file works in any library.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HouseModifier {
    #[schemars(length(min = 1))]
    pub label: String,
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub dc: i32,
    /// Shown under the designer while the row is highlighted.
    #[serde(default)]
    pub help: String,
}
