//! The table of figures, and the arithmetic behind them.

use std::process::ExitCode;
use std::time::{Duration, Instant};

pub struct Table {
    missed: usize,
}

fn print(verdict: &str, what: &str, target: &str, figure: &str) {
    println!("{verdict:<7} {what:<42} {target:<18} {figure}");
}

impl Table {
    pub fn start() -> Self {
        print("", "What", "Target", "Measured");
        Self { missed: 0 }
    }

    pub fn row(&mut self, what: &str, target: &str, met: bool, figure: String) {
        self.missed += usize::from(!met);
        print(if met { "met" } else { "MISSED" }, what, target, &figure);
    }

    /// A row for a time that may be at most so many times another.
    pub fn ratio(&mut self, what: &str, most: f64, time: Duration, base: Duration) {
        let ratio = time.div_duration_f64(base);
        let figure = format!("{ratio:.2}x ({} against {})", ms(time), ms(base));
        self.row(what, &format!("at most {most}x"), ratio <= most, figure);
    }

    pub fn skip(&self, what: &str, why: &str) {
        print("skipped", what, "", why);
    }

    pub fn finish(self) -> ExitCode {
        if self.missed == 0 {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        }
    }
}

pub fn ms(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}

pub fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times = Vec::from_iter(times);
    times.sort();
    times[times.len() / 2]
}

/// The median of each thing that a round times. Taking turns, they all meet the same noise.
pub fn medians<const N: usize>(
    rounds: usize,
    mut round: impl FnMut() -> [Duration; N],
) -> [Duration; N] {
    // The first round fills the file cache.
    round();
    let rounds: Vec<_> = (0..rounds).map(|_| round()).collect();
    std::array::from_fn(|i| median(rounds.iter().map(|round| round[i])))
}
