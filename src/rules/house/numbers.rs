//! Every price and threshold of the rules, with the bounds within which a house rule may move it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::core::limits::{MAX_GP, MAX_SMALL};
use crate::rules::core::odds::Order;

macro_rules! section {
    ($(#[$meta:meta])* $name:ident {
        $($(#[$doc:meta])* $field:ident = $value:literal in $min:literal..=$max:literal),+;
        $($(#[$other_doc:meta])* $other:ident: $ty:ty = $other_value:expr),*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$doc])* #[schemars(range(min = $min, max = $max))] pub $field: i32,)+
            $($(#[$other_doc])* pub $other: $ty,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $value,)+ $($other: $other_value,)* }
            }
        }
    };
}

pub(super) use section;

/// A price that earns a discount.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    #[schemars(range(min = 1, max = MAX_GP))]
    pub gp: i32,
    #[schemars(range(min = -MAX_SMALL, max = 0))]
    pub dc: i32,
}

/// The DC of the dearest tier that `gp` reaches.
pub fn tier_dc(tiers: &[Tier], gp: i32) -> i32 {
    tiers
        .iter()
        .filter(|tier| tier.gp <= gp)
        .max_by_key(|tier| tier.gp)
        .map_or(0, |tier| tier.dc)
}

fn tiers(prices: &[i32]) -> Vec<Tier> {
    prices
        .iter()
        .zip(1..)
        .map(|(&gp, n)| Tier { gp, dc: -n })
        .collect()
}

section! {
    /// Where the DC starts, and what the leader's standing adds.
    Dc {
        /// DC of a level 0 ritual.
        base = 20 in -1000..=1000,
        /// DC for each spell level.
        per_level = 2 in -1000..=1000,
        /// A mastered ritual, or a weaving in focus.
        mastered = 0 in -1000..=1000,
        /// A learned ritual, or a weaving on the path.
        learned = 5 in -1000..=1000,
        /// A ritual that the leader never learned.
        faked = 10 in -1000..=1000;
    }
}

section! {
    /// DC added going up, and taken off going down.
    EffectPrices {
        /// Each step of range.
        range_step = 2 in -1000..=1000,
        /// Between rounds and minutes.
        rounds_to_minutes = 2 in -1000..=1000,
        /// Between minutes and hours.
        minutes_to_hours = 4 in -1000..=1000,
        /// Between hours and days.
        hours_to_days = 6 in -1000..=1000,
        /// Between days and permanent or instantaneous.
        days_to_permanent = 10 in -1000..=1000,
        /// Each doubling of the area.
        area = 3 in -1000..=1000,
        /// One target becomes several.
        multiple_targets = 4 in -1000..=1000;
        /// A book's steps down in duration, where they are not the steps up turned round.
        #[serde(skip)]
        steps_down: Option<[i32; 4]> = None,
        /// The least and the most that a book lets range, area or duration each add.
        #[serde(skip)]
        band: Option<[i32; 2]> = None
    }
}

section! {
    /// DC for each limitation.
    LimitationPrices {
        /// Rare timing, such as the full moon.
        rare = -4 in -1000..=1000,
        /// Very rare timing, such as a solstice.
        very_rare = -8 in -1000..=1000,
        /// An unwilling target must be helpless.
        helpless_target = -2 in -1000..=1000,
        /// A limited target, unless the ritual gives its own number.
        limited_target = -3 in -1000..=0;
    }
}

section! {
    /// DC for the manner of casting, and its time.
    CastingPrices {
        /// Slow checks.
        hour_per_check = -1 in -1000..=1000,
        /// Each skill beyond the first.
        extra_skill = -1 in -1000..=1000,
        /// Any unusual skill.
        unusual_skill = -1 in -1000..=1000,
        /// Any rare skill.
        rare_skill = -2 in -1000..=1000,
        /// Each step of the square root of the helpers.
        helper_step = -1 in -1000..=0,
        /// The most such steps.
        helper_steps = 11 in 0..=30,
        /// Seconds that a check takes.
        check_seconds = 600 in 1..=1_000_000,
                /// What each point of Con adds to the check after a miss. At 0, blood can be given only in a season, for 2.
        blood_bonus = 0 in 0..=100,
        /// Seconds that a slow check takes.
        slow_check_seconds = 3600 in 1..=1_000_000;
        /// The order of checks, unless the circle says otherwise.
        order: Order = Order::Best,
        /// Materials worth at least `gp` add `dc`.
        #[schemars(length(max = 10))]
        materials: Vec<Tier> = tiers(&[500, 5000, 15_000, 25_000]),
        /// A focus worth at least `gp` adds `dc`.
        #[schemars(length(max = 10))]
        focus: Vec<Tier> = tiers(&[5000, 25_000])
    }
}

section! {
    /// Points for each kind of toll.
    TollPrices {
        /// DC for each point.
        dc_per_point = -1 in -100..=0,
        /// The fewest points that a ritual may have.
        least_points = 1 in 0..=100,
        /// The d6s of damage that make one point.
        dice_per_point = 2 in 1..=10,
        /// Each point of ability damage.
        ability_damage = 1 in 0..=100,
        /// Fatigue.
        fatigued = 1 in 0..=100,
        /// Exhaustion.
        exhausted = 2 in 0..=100,
        /// Each temporary negative level.
        negative_level = 2 in 0..=100,
        /// A disease.
        disease = 4 in 0..=100,
        /// Being reduced to -1 hp.
        dying = 3 in 0..=100,
        /// Con damage for each point of weariness, from someone who is exhausted already.
        con_when_exhausted = 1 in 0..=100,
        /// Death.
        dead = 5 in 0..=100;
        /// Only a book has these two.
        #[serde(skip)]
        permanent_negative_level: i32 = 0,
        #[serde(skip)]
        curse: i32 = 0
    }
}

section! {
    /// The strength of the spell that results.
    SpellNumbers {
        /// Caster levels for each spell level.
        caster_level_per_level = 2 in 0..=100,
        /// Save DC before the level and the modifier.
        save_dc = 10 in -1000..=1000,
        /// Close range, in feet.
        close_feet = 25 in 0..=100_000,
        /// Feet more for every two caster levels.
        close_step = 5 in 0..=1000,
        /// Medium range, in feet.
        medium_feet = 100 in 0..=100_000,
        /// Feet more for each caster level.
        medium_step = 10 in 0..=1000,
        /// Long range, in feet.
        long_feet = 400 in 0..=100_000,
        /// Feet more for each caster level.
        long_step = 40 in 0..=1000;
    }
}

section! {
    /// Learning, mastering and changing.
    StudyNumbers {
        /// DC to learn, before the level.
        learn_dc = 15 in -1000..=1000,
        /// DC to master or change, before the level.
        master_dc = 20 in -1000..=1000,
        /// Days that a try takes.
        days = 1 in 0..=1000,
        /// Mastery slots with Ritual Magic.
        slots = 3 in 0..=1000,
        /// Mastery slots with Ritual Mastery as well.
        mastery_slots = 6 in 0..=1000;
    }
}

section! {
    /// Weaving.
    WeavingNumbers {
        /// Seconds that a check takes.
        check_seconds = 6 in 1..=1_000_000,
        /// Bonus on checks within the focus.
        focus_bonus = 2 in -1000..=1000,
        /// Casting ability score needed, before the level.
        ability_score = 10 in -1000..=1000,
        /// The level from which a shaping success is needed.
        shaping_from_level = 2 in 2..=21;
    }
}

section! {
    /// Channeled rituals.
    ChanneledNumbers {
        /// Energy for each effect.
        energy_per_effect = 1 in 0..=10,
        /// Energy saved by each assistant.
        energy_per_assistant = 1 in 1..=10,
        /// Minutes for each point of energy.
        minutes_per_energy = 10 in 0..=120,
        /// The shortest ritual, in minutes.
        least_minutes = 10 in 1..=1000,
        /// The share of the time that may be preparation.
        preparation_percent = 25 in 0..=100,
        /// Concentration DC, before the level.
        concentration_dc = 10 in -1000..=1000,
        /// Concentration bonus of a nameless assistant.
        crowd_concentration = 0 in -1000..=1000,
        /// DC to learn, before the level.
        learn_dc = 10 in -1000..=1000;
    }
}

section! {
    /// Harm and healing.
    HarmNumbers {
        /// Str and Dex lost while fatigued.
        fatigued = 2 in 0..=100,
        /// Str and Dex lost while exhausted.
        exhausted = 6 in 0..=100,
        /// Taken off checks and caster level by each negative level.
        negative_level_penalty = 1 in 0..=100,
        /// Hit points lost to each negative level.
        negative_level_hp = 5 in 0..=100,
        /// Hours that a temporary negative level lasts.
        negative_level_hours = 24 in 1..=100_000,
        /// Hit points at which a character is dead.
        dead_at_hp = -10 in -1000..=-2,
        /// Hit points of each of the crowd.
        crowd_hp = 4 in 1..=1000,
        /// Con of each of the crowd.
        crowd_con = 10 in 1..=1000,
        /// Hours in a night's rest.
        night_hours = 8 in 1..=24,
        /// Hit points healed in a night, for each level.
        hp_per_level = 1 in 0..=100,
        /// Points of each ability healed in a night.
        ability_per_night = 1 in 0..=100,
        /// How many nights a day in bed is worth.
        bed_rest_nights = 2 in 1..=10;
    }
}

section! {
    /// The moon and the year.
    Calendar {
        /// The hour of dawn.
        dawn_hour = 6 in 0..=23,
        /// Days from new moon to new moon. It is full halfway.
        moon_days = 28 in 2..=10_000,
        /// Days since the new moon on the eve of day 1.
        moon_offset = 0 in 0..=10_000,
        /// Days from winter solstice to winter solstice. The other three fall on the quarters.
        year_days = 364 in 4..=100_000,
        /// Days since the winter solstice on the eve of day 1.
        year_offset = 0 in 0..=100_000;
    }
}

section! {
    /// The workbench as GM.
    SoloNumbers {
        /// Chance of a complication between two checks.
        complication_percent = 0 in 0..=100,
        /// Chance that the first performance of a learned ritual surprises.
        first_surprise_percent = 100 in 0..=100,
        /// Taken off a check that a complication makes harder.
        harder = 2 in 0..=100,
        /// Taken off a check that a complication makes much harder.
        much_harder = 5 in 0..=100,
        /// Minutes that a complication's distraction lasts.
        distraction_minutes = 3 in 1..=100,
        /// Chance that an open thread intrudes between two checks, in a casting for a need.
        thread_complication_percent = 10 in 0..=100,
        /// Chance that a new need comes of an open thread.
        returning_percent = 30 in 0..=100,
        /// Chance that a new need is chosen to be within reach.
        within_reach_percent = 67 in 0..=100,
        /// Gold offered for a need of level 1. It grows with the square of the level.
        reward_gp = 60 in 0..=100_000,
        /// Gold for each of a crowd that is hired for a need of level 1. It grows as the reward does.
        wage_gp = 8 in 0..=1000,
        /// Chance that the oracle's answer has a twist.
        twist_percent = 15 in 0..=100;
    }
}
