//! Arithmetic on the house's prices: the steps of the ladders, of helpers and of damage dice.

use super::numbers::{CastingPrices, EffectPrices, SpellNumbers, TollPrices};
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::spell::ladder::{Duration, Range};

impl EffectPrices {
    fn within_band(&self, dc: i32) -> i32 {
        self.band
            .map_or(dc, |[least, most]| dc.max(least).min(most))
    }

    pub fn of_range(&self, from: Range, to: Range) -> i32 {
        self.within_band((to as i32 - from as i32) * self.range_step)
    }

    pub fn of_area(&self, doublings: i32) -> i32 {
        self.within_band(doublings * self.area)
    }

    pub fn of_duration(&self, from: Duration, to: Duration) -> i32 {
        let steps = [
            self.rounds_to_minutes,
            self.minutes_to_hours,
            self.hours_to_days,
            self.days_to_permanent,
        ];
        let steps = match self.steps_down {
            Some(down) if to < from => down.map(|step| -step),
            _ => steps,
        };
        let height = |rung: Duration| steps.iter().take(rung as usize).sum::<i32>();
        self.within_band(height(to) - height(from))
    }
}

impl SpellNumbers {
    /// `None` for touch.
    pub fn feet(&self, range: Range, caster_level: i32) -> Option<i32> {
        match range {
            Range::Touch => None,
            Range::Close => Some(self.close_feet + self.close_step * (caster_level / 2)),
            Range::Medium => Some(self.medium_feet + self.medium_step * caster_level),
            Range::Long => Some(self.long_feet + self.long_step * caster_level),
        }
    }
}

impl CastingPrices {
    pub fn helpers_dc(&self, helpers: i32) -> i32 {
        helpers.max(0).isqrt().min(self.helper_steps) * self.helper_step
    }

    /// The numbers of helpers at which the DC drops.
    pub fn helper_thresholds(&self) -> impl Iterator<Item = i32> + use<> {
        let steps = if self.helper_step == 0 {
            0
        } else {
            self.helper_steps
        };
        (1..=steps).map(|step| step * step)
    }

    /// No crowd, and each size that lowers the DC further beside the named helpers.
    pub fn crowds_that_count(&self, named: i32, most: Option<i32>) -> Vec<i32> {
        let allowed = self
            .helper_thresholds()
            .filter(|n| most.is_none_or(|most| *n <= most));
        allowed
            .map(|n| n - named)
            .chain([0])
            .filter(|n| *n >= 0)
            .collect()
    }
}

impl TollPrices {
    /// The nearest numbers of damage dice, below and above, that leave no die uncounted.
    pub fn dice_that_count_beside(&self, dice: i32) -> [i32; 2] {
        let each = self.dice_per_point;
        [
            (dice - 1).max(0) / each * each,
            ((dice / each + 1) * each).min(MAX_SMALL),
        ]
    }
}
