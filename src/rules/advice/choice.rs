//! Picks the few settings that are worth suggesting, out of all that were tried.

use super::way::WayLabel;
use crate::rules::design::toll::Toll;

/// Odds above these are not worth paying more for.
const SURE_ENOUGH: f64 = 0.95;
/// The odds that a gentler or quicker way aims for, if the surest is that good.
const FAIR: f64 = 0.6;

/// One setting of what a way may change.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub helpers: usize,
    pub gp: i32,
    pub is_slow: bool,
    pub toll: &'a Toll,
    pub points: i32,
    pub dc: i32,
    pub success: f64,
}

impl Setting<'_> {
    /// How far it falls short of some odds, in thousandths.
    fn short_of(&self, odds: f64) -> i64 {
        ((odds - self.success).max(0.0) * 1000.0).round() as i64
    }

    fn is_much_like(&self, other: &Self) -> bool {
        (self.gp, self.is_slow, self.helpers == 0) == (other.gp, other.is_slow, other.helpers == 0)
            && self.points.abs_diff(other.points) < 2
    }
}

/// The best setting for each label, as far as they are really different.
pub(super) fn choose<'a>(settings: &[Setting<'a>]) -> Vec<(WayLabel, Setting<'a>)> {
    let best = |rank: &dyn Fn(&Setting) -> [i64; 6]| {
        settings.iter().min_by_key(|setting| rank(setting)).copied()
    };
    // Where nothing has any chance, the lowest DC is at least the nearest to one.
    let nearness = |own: &Setting| {
        if own.success > 0.0 {
            i64::MIN
        } else {
            own.dc.into()
        }
    };
    let Some(surest) = best(&|own| {
        [
            own.short_of(SURE_ENOUGH),
            nearness(own),
            own.gp.into(),
            own.points.into(),
            own.is_slow.into(),
            own.helpers as i64,
        ]
    }) else {
        return Vec::new();
    };
    let fair = FAIR * surest.success / SURE_ENOUGH;
    let others = [
        (
            WayLabel::Gentlest,
            best(&|own| {
                [
                    own.short_of(fair),
                    own.points.into(),
                    own.gp.into(),
                    own.short_of(SURE_ENOUGH),
                    own.is_slow.into(),
                    own.helpers as i64,
                ]
            }),
        ),
        (
            WayLabel::Quickest,
            best(&|own| {
                [
                    own.is_slow.into(),
                    own.short_of(fair),
                    own.gp.into(),
                    own.points.into(),
                    own.short_of(SURE_ENOUGH),
                    own.helpers as i64,
                ]
            }),
        ),
        (
            WayLabel::Cheapest,
            best(&|own| {
                [
                    own.gp.into(),
                    own.short_of(fair),
                    own.points.into(),
                    own.short_of(SURE_ENOUGH),
                    own.is_slow.into(),
                    own.helpers as i64,
                ]
            }),
        ),
        (
            WayLabel::Alone,
            best(&|own| {
                [
                    own.helpers as i64,
                    own.short_of(fair),
                    own.gp.into(),
                    own.points.into(),
                    own.short_of(SURE_ENOUGH),
                    own.is_slow.into(),
                ]
            }),
        ),
    ];
    let mut chosen = vec![(WayLabel::Surest, surest)];
    for (label, setting) in others {
        let Some(setting) = setting else {
            continue;
        };
        let earns_its_label = match label {
            WayLabel::Quickest => chosen.iter().any(|(_, other)| other.is_slow) && !setting.is_slow,
            WayLabel::Cheapest => setting.gp < surest.gp,
            WayLabel::Alone => setting.helpers == 0,
            WayLabel::Surest | WayLabel::Gentlest | WayLabel::Hired => {
                setting.points < surest.points
            }
        };
        let is_new = chosen.iter().all(|(_, other)| !setting.is_much_like(other));
        if earns_its_label && is_new && setting.success >= surest.success / 10.0 && chosen.len() < 3
        {
            chosen.push((label, setting));
        }
    }
    chosen
}
