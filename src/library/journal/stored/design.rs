//! A ritual as a journal entry or a draft keeps it.

use super::Stored;
use super::consequence::StoredConsequence;
use crate::rules::consequence::{Fate, Hits, Weariness};
use crate::rules::core::dice::{Dice, TollDice};
use crate::rules::core::skill::Rarity;
use crate::rules::design::toll::{Toll, TollAbility, TollAbilityDamage};
use crate::rules::design::{
    Adjustment, BacklashList, CastingNeeds, Design, Effects, Limitations, PricedBy, SkillNeed,
    SpellFacts, System, Timing,
};
use crate::rules::spell::ladder::{Duration, Range};

record! {
    StoredDesign for Design {
        name: String,
        system: System,
        #[serde(default)]
        priced_by: PricedBy,
        tags: Vec<String>,
        description: String,
        gm_notes: String,
        culture: String,
        #[serde(default)]
        source: String,
        variant_of: String,
        formerly: Vec<String>,
        printed_dc: Option<i32>,
        effect_roll: Option<Dice>,
        spell: StoredSpell,
        effects: StoredEffects,
        limitations: StoredLimitations,
        casting: StoredNeeds,
        toll: StoredToll,
        success: Option<StoredConsequence>,
        backlash: StoredBacklash,
        adjustments: Vec<StoredAdjustment>,
    }
}

record! {
    StoredSpell for SpellFacts {
        name: String,
        level: Option<i32>,
        school: Option<String>,
        #[serde(default)]
        also_schools: Vec<String>,
        subschool: Option<String>,
        descriptors: Option<Vec<String>>,
        range: Option<String>,
        duration: Option<String>,
        target: Option<String>,
        area: Option<String>,
        effect: Option<String>,
        save: Option<String>,
    }
}

record! {
    StoredEffects for Effects {
        range: Option<Range>,
        duration: Option<Duration>,
        area: i32,
        multiple_targets: bool,
        extra_duration: i32,
        extra_area: i32,
        extra_targets: i32,
        aura_reduction: i32,
    }
}

record! {
    StoredLimitations for Limitations {
        timing: Timing,
        when: String,
        place: String,
        option: String,
        helpless_target: bool,
        limited_target: String,
        limited_target_dc: Option<i32>,
    }
}

record! {
    StoredNeeds for CastingNeeds {
        skills: Vec<StoredSkill>,
        learn_with: Vec<String>,
        hour_per_check: bool,
        materials: String,
        materials_gp: i32,
        focus: String,
        focus_gp: i32,
        min_helpers: i32,
        max_helpers: Option<i32>,
        understanding: String,
        #[serde(default)]
        in_order: bool,
        minutes: Option<i32>,
        save_dc: Option<i32>,
    }
}

record! {
    StoredSkill for SkillNeed {
        name: String,
        successes: i32,
        rarity: Option<Rarity>,
        #[serde(default)]
        or: Vec<String>,
        dc: Option<i32>,
    }
}

record! {
    StoredToll for Toll {
        damage: TollDice,
        ability_damage: TollAbilityDamage,
        ability: TollAbility,
        weariness: Option<Weariness>,
        negative_levels: i32,
        disease: String,
        fate: Option<Fate>,
        #[serde(default)]
        xp: i32,
        other: String,
        leader_only: Option<bool>,
        #[serde(default)] permanent_negative_levels: i32,
        #[serde(default)] curse: String,
        helpers: Option<Box<StoredToll>>,
    }
}

record! {
    StoredBacklash for BacklashList {
        outcomes: Vec<StoredConsequence>,
        hits_helpers: bool,
        hits: Option<Hits>,
    }
}

record! {
    StoredAdjustment for Adjustment {
        label: String,
        dc: i32,
    }
}

// It is stored as a ritual's file has it.
as_it_is!(TollAbilityDamage, PricedBy);
