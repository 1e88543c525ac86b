//! The types that the journal and the drafts are written in.
//!
//! Their names are the format. When a field of the rules is renamed, the compiler points here: write
//! `old_name from new_name`, and no file changes. A new field needs `#[serde(default)]`. Any other change
//! needs a migration in `versions.rs`.

use crate::rules::casting::{Exposure, Novelty, Origin, RulingKind};
use crate::rules::consequence::Consequence;
use crate::rules::consequence::condition::Condition;
use crate::rules::consequence::harm::Harm;
use crate::rules::consequence::line::Aspect;
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::identity::Identity;
use crate::rules::core::odds::Order;
use crate::rules::core::roll::Source;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::Moment;
use crate::rules::design::{Design, System};
use crate::rules::house::tables::Cost;
use crate::rules::party::standing::Standing;
use crate::rules::systems::profile::Goal;
use std::collections::BTreeMap;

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

/// The same for an enum. A tuple variant names its values, for the macro's sake alone.
macro_rules! choice {
    ($name:ident for $live:ident { $(
        $variant:ident $(($($value:ident: $of:ty),+))? $({ $($field:ident: $stored:ty),+ })?
    ),+ $(,)? }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            $($variant $(($($of),+))? $({ $($field: $stored),+ })?),+
        }

        impl Stored for $name {
            type Live = $live;

            fn of(live: &$live) -> Self {
                match live {$(
                    $live::$variant $(($($value),+))? $({ $($field),+ })? =>
                        Self::$variant $(($(Stored::of($value)),+))? $({ $($field: Stored::of($field)),+ })?,
                )+}
            }

            fn live(self) -> $live {
                match self {$(
                    Self::$variant $(($($value),+))? $({ $($field),+ })? =>
                        $live::$variant $(($($value.live()),+))? $({ $($field: $field.live()),+ })?,
                )+}
            }
        }
    };
}

/// Types that are stored as they are: plain values, and those whose keys a TOML file has fixed already.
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
pub mod plan;
pub mod story;

/// A type that a file is written in, for one that the rules work with.
pub trait Stored {
    type Live;

    fn of(live: &Self::Live) -> Self;

    fn live(self) -> Self::Live;
}

as_it_is!(
    Aspect,
    Exposure,
    [i32; 3],
    Design,
    Consequence,
    Condition,
    Harm,
    AbilityDamage
);
as_it_is!(bool, i32, i64, u64, usize, String, Identity, Moment);
as_it_is!(
    Ability, Cost, Goal, Novelty, Order, Origin, RulingKind, Source, Standing, System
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

impl<S: Stored> Stored for Box<S> {
    type Live = Box<S::Live>;

    fn of(live: &Self::Live) -> Self {
        Box::new(S::of(live))
    }

    fn live(self) -> Self::Live {
        Box::new(S::live(*self))
    }
}
