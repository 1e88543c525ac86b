//! Two rituals' differences, in words.

use serde_json::Value;

use crate::library::diff::{Diff, Difference};
use crate::report::format::{Page, Piece};
use crate::rules::core::words::{listing, only_if, signed};

/// A value of a file, without the parts that say nothing.
fn words(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".into(),
        Value::String(text) if text == "0d6" => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Array(items) => listing(items.iter().map(words), "; "),
        Value::Object(keys) => {
            let part = |(key, value): (&String, &Value)| match words(value) {
                own if own.is_empty() || own == "0" => String::new(),
                own if ["name", "text", "label"].contains(&key.as_str()) => own,
                own => format!("{} {own}", key.replace('_', " ")),
            };
            listing(keys.iter().map(part), ", ")
        }
    }
}

/// These keys, left out, mean what the spell or the system has.
const INHERITED: [&str; 3] = ["effects.range", "effects.duration", "casting.skills"];

fn shown(key: &str, value: &Value) -> String {
    match words(value) {
        own if own.is_empty() && INHERITED.contains(&key) => "the usual".into(),
        own if own.is_empty() && value.is_boolean() => "no".into(),
        own if own.is_empty() => "none".into(),
        own => own,
    }
}

pub fn page(diff: &Diff) -> Page {
    let (from, to) = (diff.from, diff.to);
    let title = if from.name() == to.name() {
        format!("{}, against the original", to.name())
    } else {
        format!("From {} to {}", from.name(), to.name())
    };
    let [before, after] = diff.totals;
    let (old_total, total) = (from.system().terms().total, to.system().terms().total);
    let totals = format!("{old_total} {before} → {total} {after}, as mastered");
    let mut page = Page(vec![Piece::Title(title), Piece::Subtitle(totals)]);
    let (priced, others): (Vec<_>, Vec<_>) = diff
        .differences
        .iter()
        .partition(|own| own.change.is_some_and(|change| change != 0));
    let line = |own: &Difference| {
        format!(
            "{}: {} → {}",
            own.key,
            shown(&own.key, &own.before),
            shown(&own.key, &own.after)
        )
    };
    if !priced.is_empty() {
        page.heading(&format!("What moves the {total}"));
    }
    for own in priced {
        page.fact(&signed(own.change.unwrap_or(0)), line(own));
    }
    if !others.is_empty() {
        page.heading("Other differences");
    }
    page.0
        .extend(others.into_iter().map(|own| Piece::Bullet(line(own))));
    page.text(only_if(diff.differences.is_empty(), "They are the same."));
    page
}
