//! Exact odds of getting through a list of checks without two misses in a row.

words! {
    /// Best tries the hardest check left, and the easiest after a miss. Listed retries a missed check.
    Order { Best = "best", Listed = "listed" }
}

/// The chance of success, and how many checks it takes on average to end either way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub success: f64,
    pub expected_checks: f64,
}

const DONE: Odds = Odds {
    success: 1.0,
    expected_checks: 0.0,
};

/// The lowest face of a d20 that passes.
pub fn face_needed(bonus: i32, dc: i32) -> i32 {
    dc.saturating_sub(bonus)
}

pub fn chance(bonus: i32, dc: i32) -> f64 {
    f64::from(21 - face_needed(bonus, dc).clamp(1, 21)) / 20.0
}

pub fn failure(success: f64) -> f64 {
    Some(1.0 - success)
        .filter(|chance| *chance > 1e-12)
        .unwrap_or(0.0)
}

impl Odds {
    /// A check that must pass, and then `self`.
    pub fn after_last_chance(self, p: f64) -> Self {
        Self {
            success: p * self.success,
            expected_checks: 1.0 + p * self.expected_checks,
        }
    }

    /// A check that leads to `self` on a pass and to `missed` on a miss.
    pub fn after_check(self, p: f64, missed: Self) -> Self {
        Self {
            success: p * self.success + (1.0 - p) * missed.success,
            expected_checks: 1.0 + p * self.expected_checks + (1.0 - p) * missed.expected_checks,
        }
    }

    /// Whether the odds reach a wanted chance, allowing for rounding in the last bits.
    pub fn reach(self, chance: f64) -> bool {
        self.success >= chance - 1e-12
    }
}

/// The odds of passing every check in `chances`, with or without a miss outstanding.
pub fn odds(chances: &[f64], order: Order, missed: bool) -> Odds {
    let mut chances = chances.to_vec();
    if order == Order::Best {
        chances.sort_by(f64::total_cmp);
    }
    let solve = if order == Order::Best { best } else { listed };
    let retry = if order == Order::Best {
        chances.split_last()
    } else {
        chances.split_first()
    };
    match retry {
        Some((p, rest)) if missed => solve(rest).after_last_chance(*p),
        _ => solve(&chances),
    }
}

/// The odds of rolling each check once with at most `spare` misses. It ends early only on one miss too many.
pub fn majority(chances: &[f64], spare: i32) -> Odds {
    // The chance of having got this far with each number of misses.
    let mut alive = vec![0.0; (spare + 1).max(0) as usize];
    if let Some(none) = alive.first_mut() {
        *none = 1.0;
    }
    let mut expected_checks = 0.0;
    for p in chances {
        expected_checks += alive.iter().sum::<f64>();
        for misses in (0..alive.len()).rev() {
            let one_fewer = misses.checked_sub(1).map_or(0.0, |fewer| alive[fewer]);
            alive[misses] = alive[misses] * p + one_fewer * (1.0 - p);
        }
    }
    Odds {
        success: alive.iter().sum::<f64>().min(1.0),
        expected_checks,
    }
}

fn listed(chances: &[f64]) -> Odds {
    chances.iter().rev().fold(DONE, |rest, &p| {
        rest.after_check(p, rest.after_last_chance(p))
    })
}

/// With the chances sorted, the checks left are always an interval. `left[a]` holds the odds for the one
/// that starts at `a`, and each pass makes the intervals one longer.
fn best(sorted: &[f64]) -> Odds {
    let mut left = vec![DONE; sorted.len() + 1];
    for length in 1..=sorted.len() {
        for a in 0..=sorted.len() - length {
            let missed = left[a].after_last_chance(sorted[a + length - 1]);
            left[a] = left[a + 1].after_check(sorted[a], missed);
        }
    }
    left[0]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn best_order_beats_listed_order() {
        let chances = [0.5, 0.5, 0.9, 0.9];
        assert_eq!(
            format!("{:.3}", odds(&chances, Order::Listed, false).success),
            "0.551"
        );
        assert_eq!(
            format!("{:.3}", odds(&chances, Order::Best, false).success),
            "0.734"
        );
    }
}
