//! Ending other spells by a caster level check, as dispel magic does.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::meaning;
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::name;
use crate::rules::core::time::Moment;

/// Which conditions a consequence may lift. Each gets its own check.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Lifting {
    /// It needs no check.
    pub certain: bool,
    /// The most that the caster level adds to the check.
    #[schemars(range(min = 0, max = MAX_SMALL))]
    pub most: Option<i32>,
    /// It lifts what spells of these schools left. With none, it lifts what any lasting spell left.
    pub schools: Vec<String>,
    /// It lifts these too, whatever left them.
    pub conditions: Vec<String>,
    /// It never lifts these.
    pub except: Vec<String>,
}

/// A condition on someone that a check could lift.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Liftable {
    pub condition: String,
    /// Tells two of one name apart.
    pub ends: Option<Moment>,
    pub dc: i32,
}

/// What is known of the magic that left a condition.
pub struct LeftBy<'a> {
    pub school: &'a str,
    pub is_instantaneous: bool,
}

impl Lifting {
    /// `left_by` is `None` for a condition that no spell is known to have left.
    pub fn reaches(&self, condition: &str, left_by: Option<LeftBy>) -> bool {
        let by_spell = match left_by {
            None => false,
            Some(spell) if self.schools.is_empty() => !spell.is_instantaneous,
            Some(spell) => name::listed(&self.schools, spell.school),
        };
        (by_spell || meaning::is_among(condition, &self.conditions))
            && !meaning::is_among(condition, &self.except)
    }

    pub fn bonus(&self, caster_level: i32) -> i32 {
        caster_level.min(self.most.unwrap_or(i32::MAX))
    }
}
