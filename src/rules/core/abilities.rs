//! A number for each of the six abilities.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::limits::MAX_SMALL;
use super::skill::Ability;

/// Declares a number for each ability, `$base` where none is given.
macro_rules! by_ability {
    ($name:ident, $base:literal, $least:literal) => {
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            #[schemars(range(min = $least, max = MAX_SMALL))]
            pub str: i32,
            #[schemars(range(min = $least, max = MAX_SMALL))]
            pub dex: i32,
            #[schemars(range(min = $least, max = MAX_SMALL))]
            pub con: i32,
            #[schemars(range(min = $least, max = MAX_SMALL))]
            pub int: i32,
            #[schemars(range(min = $least, max = MAX_SMALL))]
            pub wis: i32,
            #[schemars(range(min = $least, max = MAX_SMALL))]
            pub cha: i32,
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    str: $base,
                    dex: $base,
                    con: $base,
                    int: $base,
                    wis: $base,
                    cha: $base,
                }
            }
        }

        impl $name {
            pub fn get(mut self, ability: Ability) -> i32 {
                *self.at(ability)
            }

            pub fn at(&mut self, ability: Ability) -> &mut i32 {
                match ability {
                    Ability::Str => &mut self.str,
                    Ability::Dex => &mut self.dex,
                    Ability::Con => &mut self.con,
                    Ability::Int => &mut self.int,
                    Ability::Wis => &mut self.wis,
                    Ability::Cha => &mut self.cha,
                }
            }
        }
    };
}

by_ability!(Scores, 10, 0);
by_ability!(AbilityDamage, 0, 0);
by_ability!(AbilityChange, 0, -1000);
