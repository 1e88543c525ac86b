//! Exact odds, against the Python library icepool.

use std::hint::black_box;
use std::process::Command;
use std::time::Duration;

use ritual_workbench::rules::core::odds::{self, Odds, Order};

use crate::libraries::Libraries;
use crate::table::{Table, medians, ms, timed};

const DC: i32 = 24;
/// Each skill's bonus and successes.
const SKILLS: [(i32, usize); 3] = [(19, 4), (16, 3), (13, 2)];
const SPEED: &str = "Odds, 9 successes, 3 skills, and icepool";

fn ours(dc: i32, skills: &[(i32, usize)]) -> Odds {
    let checks = |&(bonus, successes)| std::iter::repeat_n(odds::chance(bonus, dc), successes);
    odds::odds(
        &skills.iter().flat_map(checks).collect::<Vec<_>>(),
        Order::Best,
        false,
    )
}

/// icepool's version, its chance of success, and its time.
fn theirs() -> Option<(String, f64, Duration)> {
    let output = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()))
        .arg(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/benches/icepool_odds.py"
        ))
        .arg(DC.to_string())
        .args(SKILLS.map(|(bonus, successes)| format!("{bonus}:{successes}")))
        .output();
    let answer: serde_json::Value = serde_json::from_slice(&output.ok()?.stdout).ok()?;
    let time = Duration::from_secs_f64(answer["seconds"].as_f64()?);
    Some((
        answer["version"].as_str()?.to_owned(),
        answer["success"].as_f64()?,
        time,
    ))
}

pub fn measure(_: &Libraries, table: &mut Table) {
    const CALLS: u32 = 10_000;
    let call = |_| _ = black_box(ours(black_box(DC), black_box(&SKILLS)));
    let [time] = medians(31, || [timed(|| (0..CALLS).for_each(call)) / CALLS]);
    let Some((version, success, their_time)) = theirs() else {
        return table.skip(
            SPEED,
            &format!("{time:?}; to compare, `pip install icepool` or set PYTHON"),
        );
    };
    let ratio = their_time.div_duration_f64(time);
    let figure = format!(
        "{ratio:.0}x faster ({time:?} against {} for icepool {version})",
        ms(their_time)
    );
    table.row(SPEED, "at least 1,000x", ratio >= 1e3, figure);
    let gap = (ours(DC, &SKILLS).success - success).abs();
    table.row(
        "Odds, difference from icepool",
        "within 1e-9",
        gap <= 1e-9,
        format!("{gap:.1e} in {success:.9}"),
    );
}
