//! The bounds on what a file may say. Tightening one would refuse files that are already saved.

pub const MAX_LEVEL: i32 = 20;

pub const MAX_SKILLS: usize = 12;

pub const MAX_SUCCESSES: i32 = 100;

pub const MAX_CROWD: i32 = 100_000;

pub const MAX_GP: i32 = 1_000_000_000;

pub const MAX_XP: i32 = 1_000_000_000;
/// A century.
pub const MAX_MINUTES: i32 = 52_560_000;
/// The most hit points that anyone can have, lose or be healed of.
pub const MAX_HP: i32 = 1_000_000;
/// The most that a need pays in wages, or costs when it is missed.
pub const MAX_NEED_GP: i32 = 1_000_000;
/// The largest fixed number among some dice.
pub const MAX_FIXED_TERM: i32 = 1_000_000;
/// The most that pauses can add to a DC.
pub const MAX_PAUSE_DC: i32 = 1_000_000;
/// After this many solo draws of one kind, the count starts again.
pub const MAX_DRAWS: i32 = 1_000_000;
pub const MAX_DAYS_IN_BED: i32 = 1_000_000;

/// The bound on bonuses, DCs, scores and every other small number.
pub const MAX_SMALL: i32 = 1000;

/// The most times that a channeled effect, a doubling or a halving can be taken.
pub const MAX_REPEATS: i32 = 100;
