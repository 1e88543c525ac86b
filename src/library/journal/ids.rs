//! Entry ids and seeds, so that the screens need neither a clock nor a generator.

use std::cell::Cell;

use crate::rules::core::dice::derived_seed;
use crate::rules::core::time::Moment;

/// Hands out entry ids and seeds. Counting through a `Cell` lets a screen draw one from a shared context.
#[derive(Clone, Debug)]
pub struct IdSource {
    millis: u128,
    seed: u64,
    issued: Cell<usize>,
}

impl IdSource {
    pub fn new() -> Self {
        use rand::TryRng;
        let millis = std::time::UNIX_EPOCH
            .elapsed()
            .map_or(0, |since| since.as_millis());
        let fallback = millis as u64 ^ u64::from(std::process::id());
        let seed = rand::rngs::SysRng.try_next_u64().unwrap_or(fallback);
        Self {
            millis,
            seed,
            issued: Cell::new(0),
        }
    }

    /// The same ids and seeds on every run.
    pub fn fixed(seed: u64) -> Self {
        Self {
            millis: seed.into(),
            seed,
            issued: Cell::new(0),
        }
    }

    pub fn seed(&self) -> u64 {
        self.issued.update(|issued| issued + 1);
        derived_seed(self.seed, self.issued.get())
    }

    /// The seed for one moment of game time, so that undoing a day's study doesn't bring a new die.
    pub fn seed_at(&self, now: Moment) -> u64 {
        derived_seed(!self.seed, now.since(Moment::at(1, 0)) as usize)
    }

    pub fn id(&self) -> String {
        let tag = self.seed() & 0xffff;
        format!("{:013}-{:05}-{tag:04x}", self.millis, self.issued.get())
    }
}

impl Default for IdSource {
    fn default() -> Self {
        Self::new()
    }
}
