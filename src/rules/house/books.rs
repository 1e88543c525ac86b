//! The tables by which Unearthed Arcana prices a new incantation, and Pathfinder a new occult ritual.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::numbers::{EffectPrices, LimitationPrices, Tier, TollPrices, section};
use crate::rules::core::name;
use crate::rules::spell::ladder::{Duration, Range};

/// The prices that every system with a DC has. A book's are read from its own section of the house rules.
#[derive(Clone, Debug)]
pub struct Prices {
    pub effects: EffectPrices,
    pub limitations: LimitationPrices,
    pub materials: Vec<Tier>,
    pub focus: Vec<Tier>,
    pub toll: TollPrices,
    pub hour_per_check: i32,
    pub slow_check_seconds: i32,
    pub energy_per_effect: i32,
}

impl Prices {
    /// The ledger's line for a channeled effect that is taken so many times.
    pub fn energy(&self, label: String, times: i32) -> Option<(String, i32)> {
        (times != 0).then_some((label, times * self.energy_per_effect))
    }
}

impl super::HouseRules {
    /// The prices of our own rituals.
    pub fn prices(&self) -> Prices {
        Prices {
            effects: self.effects.clone(),
            limitations: self.limitations.clone(),
            materials: self.casting.materials.clone(),
            focus: self.casting.focus.clone(),
            toll: self.toll.clone(),
            hour_per_check: self.casting.hour_per_check,
            slow_check_seconds: self.casting.slow_check_seconds,
            energy_per_effect: self.channeled.energy_per_effect,
        }
    }
}

/// A section with the keys that both books have, and then its own.
macro_rules! book { ($(#[$meta:meta])* $name:ident { $($own:tt)* }) => {
    section! {
        $(#[$meta])*
        $name {
            /// Each step of range.
            range_step = 2 in -1000..=1000,
            /// Up from rounds to minutes.
            rounds_to_minutes = 2 in -1000..=1000,
            /// Up from minutes to hours.
            minutes_to_hours = 4 in -1000..=1000,
            /// Up from hours to days.
            hours_to_days = 6 in -1000..=1000,
            /// Up from days to permanent or instantaneous.
            days_to_permanent = 10 in -1000..=1000,
            /// Down from permanent or instantaneous to days.
            down_to_days = -4 in -1000..=1000,
            /// Each other step down in duration.
            step_down = -2 in -1000..=1000,
            /// Each doubling of the area.
            area = 3 in -1000..=1000,
            /// One target becomes several.
            multiple_targets = 4 in -1000..=1000,
            /// Rare timing, such as the full moon.
            rare = -4 in -1000..=1000,
            /// Very rare timing, such as a solstice.
            very_rare = -8 in -1000..=1000,
            /// An unwilling target must be helpless.
            helpless_target = -2 in -1000..=1000,
            /// A limited target, unless the ritual gives its own number.
            limited_target = -3 in -1000..=0,
            /// The d6s of damage that take 1 off the DC.
            dice_per_point = 2 in 1..=10,
            /// Exhaustion.
            exhausted = -2 in -100..=0,
            /// Each temporary negative level.
            negative_level = -2 in -100..=0,
            /// Being reduced to -1 hp.
            dying = -3 in -100..=0,
            /// A disease.
            disease = -4 in -100..=0,
            /// The helpers pay a priced toll too.
            shared_toll = -1 in -100..=0,
            $($own)*;
            /// Materials worth at least `gp` add `dc`.
            #[schemars(length(max = 10))]
            materials: Vec<Tier> = tiers(&[(500, -1), (5000, -2), (25_000, -4)]),
            /// A focus worth at least `gp` adds `dc`.
            #[schemars(length(max = 10))]
            focus: Vec<Tier> = tiers(&[(5000, -1), (25_000, -2)])
        }
    }

    impl $name {
        /// `band` is the least and the most that range, area or duration may each add.
        pub fn prices(&self, band: Option<[i32; 2]>) -> Prices {
            let effects = EffectPrices {
                range_step: self.range_step,
                rounds_to_minutes: self.rounds_to_minutes,
                minutes_to_hours: self.minutes_to_hours,
                hours_to_days: self.hours_to_days,
                days_to_permanent: self.days_to_permanent,
                area: self.area,
                multiple_targets: self.multiple_targets,
                steps_down: Some([self.step_down, self.step_down, self.step_down, self.down_to_days]),
                band,
            };
            let limitations = LimitationPrices {
                rare: self.rare,
                very_rare: self.very_rare,
                helpless_target: self.helpless_target,
                limited_target: self.limited_target,
            };
            let toll = TollPrices {
                dc_per_point: -1,
                least_points: 0,
                dice_per_point: self.dice_per_point,
                ability_damage: 0,
                fatigued: 0,
                exhausted: -self.exhausted,
                negative_level: -self.negative_level,
                disease: -self.disease,
                dying: -self.dying,
                dead: 0,
                permanent_negative_level: -self.permanent_negative_level,
                curse: -self.curse,
                con_when_exhausted: 0,
            };
            Prices { effects, limitations, materials: self.materials.clone(), focus: self.focus.clone(), toll, hour_per_check: 0, slow_check_seconds: 3600, energy_per_effect: 0 }
        }
    }
}; }

fn tiers(prices: &[(i32, i32)]) -> Vec<Tier> {
    prices.iter().map(|&(gp, dc)| Tier { gp, dc }).collect()
}

book! {
    /// Incantations. The prices are for those that are priced by the tables.
    IncantationNumbers {
        /// Each permanent negative level.
        permanent_negative_level = -2 in -100..=0,
        /// A curse.
        curse = 0 in -100..=0,
        /// Added to every school's base DC.
        base = 0 in -1000..=1000,
        /// Each level below 6.
        low_level = -2 in -1000..=1000,
        /// More than one skill.
        several_skills = -1 in -1000..=1000,
        /// Any skill that is not a wizard's.
        other_skill = -1 in -1000..=1000,
        /// An hour for each check.
        hour_per_check = -1 in -1000..=1000,
        /// The XP that take 1 off the DC.
        xp_per_point = 100 in 1..=100_000,
        /// The most that XP take off.
        most_from_xp = 10 in 0..=1000,
        /// From 1 to 10 required helpers.
        few_helpers = -2 in -1000..=0,
        /// From 11 to 100 required helpers.
        many_helpers = -6 in -1000..=0,
        /// More than 100 required helpers.
        host_of_helpers = -10 in -1000..=0,
        /// DC added to later checks by each round of pause.
        pause_dc = 1 in 0..=100
    }
}

book! {
    /// Occult rituals. The prices are for those that are priced by the tables.
    OccultNumbers {
        /// Each permanent negative level.
        permanent_negative_level = -4 in -100..=0,
        /// A curse.
        curse = -4 in -100..=0,
        /// The base DC, before the level.
        base = 28 in -1000..=1000,
        /// The most that range, area or duration each take off.
        least_for_effect = -4 in -1000..=0,
        /// The most that range, area or duration each add.
        most_for_effect = 6 in 0..=1000,
        /// DC added to later checks by each round of pause.
        pause_dc = 1 in 0..=100,
        /// The longest pause that doesn't fail it, in rounds.
        pause_rounds = 10 in 0..=1000,
        /// Helpers for each +1 on every check.
        helpers_per_bonus = 4 in 1..=1000,
        /// The most that helpers add.
        most_from_helpers = 5 in 0..=1000,
        /// Caster levels for each +1 beyond a caster's first.
        levels_per_bonus = 5 in 1..=1000,
        /// The most that being a caster adds.
        most_from_casting = 5 in 0..=1000,
        /// DC to learn from a willing teacher, before the level.
        taught_dc = 10 in -1000..=1000,
        /// DC to learn from a forced teacher or from clues, before the level.
        untaught_dc = 15 in -1000..=1000,
        /// Days a level with a teacher.
        taught_days = 1 in 1..=1000,
        /// Days a level from clues.
        clue_days = 7 in 1..=1000,
        /// Days a level from obscure clues.
        obscure_days = 30 in 1..=1000
    }
}

/// What Unearthed Arcana gives an incantation of a school to start from.
pub struct School {
    pub dc: i32,
    pub range: Range,
    pub duration: Duration,
    pub has_several_targets: bool,
}

impl School {
    /// Any other school, or none, counts as transmutation.
    pub fn named(school: &str) -> Self {
        let school = name::fold(school);
        let school = school.rsplit(' ').next().unwrap_or_default();
        let (dc, range, duration) = match school {
            "abjuration" | "enchantment" => (32, Range::Close, Duration::Minutes),
            "conjuration" => (30, Range::Close, Duration::Hours),
            "divination" => (30, Range::Long, Duration::Minutes),
            "evocation" => (34, Range::Medium, Duration::Instantaneous),
            "illusion" => (32, Range::Touch, Duration::Minutes),
            "necromancy" => (34, Range::Close, Duration::Instantaneous),
            _ => (32, Range::Medium, Duration::Rounds),
        };
        Self {
            dc,
            range,
            duration,
            has_several_targets: matches!(school, "abjuration" | "necromancy"),
        }
    }
}
