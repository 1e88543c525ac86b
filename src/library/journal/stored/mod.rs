//! The types that the journal and the drafts are written in.
//!
//! Their names are the format. When a field of the rules is renamed, the compiler points here: write
//! `old_name from new_name`, and no file changes. A new field needs `#[serde(default)]`. Any other change
//! needs a migration in `versions.rs`.

use std::collections::BTreeMap;

use crate::rules::casting::{Exposure, Novelty, Origin, RulingKind};
use crate::rules::consequence::line::Aspect;
use crate::rules::consequence::save::Save;
use crate::rules::consequence::{Fate, Healing, Hits, Removal, Weariness};
use crate::rules::core::dice::{Dice, TollDice};
use crate::rules::core::formula::{Formula, Lasting};
use crate::rules::core::identity::Identity;
use crate::rules::core::odds::Order;
use crate::rules::core::roll::Source;
use crate::rules::core::skill::{Ability, Rarity};
use crate::rules::core::time::Moment;
use crate::rules::design::toll::TollAbility;
use crate::rules::design::{System, Timing};
use crate::rules::house::tables::Cost;
use crate::rules::party::standing::Standing;
use crate::rules::spell::ladder::{Duration, Range};
use crate::rules::systems::profile::Goal;

/// Declares a stored struct, and how it is made from its twin in the rules and turned back.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident for $live:ident {
        $($(#[$own:meta])* $field:ident $(from $source:ident)?: $stored:ty),+ $(,)?
    } $(unstored { $($extra:ident),+ })?) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub struct $name { $($(#[$own])* $field: $stored),+ }

        impl Stored for $name {
            type Live = $live;

            fn of(live: &Self::Live) -> Self {
                Self { $($field: Stored::of(record!(@field live $field $($source)?))),+ }
            }

            fn live(self) -> Self::Live {
                record!(@build $live [$($($extra: Default::default(),)+)?] $(($field $($source)? = self.$field))+)
            }
        }
    };
    (@field $live:ident $field:ident) => { &$live.$field };
    (@field $live:ident $field:ident $source:ident) => { &$live.$source };
    (@build $live:ident [$($done:tt)*]) => { $live { $($done)* } };
    (@build $live:ident [$($done:tt)*] ($field:ident = $value:expr) $($rest:tt)*) => {
        record!(@build $live [$($done)* $field: $value.live(),] $($rest)*)
    };
    (@build $live:ident [$($done:tt)*] ($field:ident $source:ident = $value:expr) $($rest:tt)*) => {
        record!(@build $live [$($done)* $source: $value.live(),] $($rest)*)
    };
}

/// Types that are stored as they are: plain values, and those that spell out their own words.
macro_rules! as_it_is {
    ($($name:ty),+ $(,)?) => {$(
        impl Stored for $name {
            type Live = Self;

            fn of(live: &Self) -> Self {
                live.to_owned()
            }

            fn live(self) -> Self {
                self
            }
        }
    )+};
}

pub(crate) use record;

pub mod activity;
pub mod casting;
pub mod consequence;
pub mod design;
pub mod plan;
pub mod story;

/// A type that a file is written in, for one that the rules work with.
pub trait Stored {
    type Live;

    fn of(live: &Self::Live) -> Self;

    fn live(self) -> Self::Live;
}

as_it_is!(
    Aspect, Exposure, Formula, Healing, Hits, Lasting, Removal, Save, [i32; 3]
);
as_it_is!(
    bool, i32, i64, u64, usize, String, Identity, Moment, Dice, TollDice
);
as_it_is!(
    Ability, Cost, Duration, Fate, Goal, Novelty, Order, Origin, Range, Rarity
);
as_it_is!(
    RulingKind,
    Source,
    Standing,
    System,
    Timing,
    TollAbility,
    Weariness
);

impl<S: Stored> Stored for Vec<S> {
    type Live = Vec<S::Live>;

    fn of(live: &Self::Live) -> Self {
        live.iter().map(S::of).collect()
    }

    fn live(self) -> Self::Live {
        self.into_iter().map(S::live).collect()
    }
}

impl<S: Stored> Stored for Option<S> {
    type Live = Option<S::Live>;

    fn of(live: &Self::Live) -> Self {
        live.as_ref().map(S::of)
    }

    fn live(self) -> Self::Live {
        self.map(S::live)
    }
}

impl<S: Stored> Stored for BTreeMap<String, S> {
    type Live = BTreeMap<String, S::Live>;

    fn of(live: &Self::Live) -> Self {
        live.iter()
            .map(|(key, value)| (key.clone(), S::of(value)))
            .collect()
    }

    fn live(self) -> Self::Live {
        self.into_iter()
            .map(|(key, value)| (key, value.live()))
            .collect()
    }
}

/// Marks a stored type that holds its own kind.
pub trait Nested: Stored {}

impl Nested for consequence::StoredConsequence {}
impl Nested for design::StoredToll {}

impl<S: Nested> Stored for Box<S> {
    type Live = Box<S::Live>;

    fn of(live: &Self::Live) -> Self {
        Box::new(S::of(live))
    }

    fn live(self) -> Self::Live {
        Box::new((*self).live())
    }
}
